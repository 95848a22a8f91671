//! `verify` accepts what the solvers prove, and nothing that is false.

mod support;

use proptest::prelude::*;
use reductio::certificate::{Certificate, verify};
use reductio::game::{Board, Game, Item, Items, Move, Outcome, Player, Rules, TokenGame};
use reductio::generators::any_board;
use reductio::solve::{Search, Solver};
use reductio::{Limits, Random};
use serde_json::{Value, json};
use support::{Desk, outcome, seeded};

fn certificate(search: Search, game: impl Game) -> Certificate {
    Solver::new(game, search, &Limits::default()).certificate().unwrap().unwrap()
}

fn alter_board(board: &mut Board, random: &mut Random) {
    let (vertex, other) = (random.below(board.vertex_count), random.below(board.vertex_count));
    let edge = random.below(board.edges.len());
    match random.below(6) {
        0 => board.start = vertex,
        1 => board.edges.push((vertex, other)),
        2 if !board.edges.is_empty() => drop(board.edges.remove(edge)),
        3 if !board.edges.is_empty() => board.edges[edge].1 = vertex,
        4 => board.rules = Rules::ALL[random.below(Rules::ALL.len())],
        _ => board
            .goals
            .iter_mut()
            .filter(|_| random.one_in(2))
            .for_each(|goal| goal.1 = goal.1.opponent()),
    }
}

fn alter_certificate(file: &mut Value, random: &mut Random) {
    let mut words: Vec<String> =
        file["walks"][0].as_str().unwrap().split_whitespace().map(str::to_owned).collect();
    let (start, end) = (random.below(words.len()), random.below(words.len()));
    let word = [
        format!("{}", random.below(20)),
        format!("@{}", random.below(4)),
        ".".to_owned(),
        "!".to_owned(),
    ][random.below(4)]
    .clone();
    match random.below(7) {
        0 | 1 => file["winner"] = json!(["first", "second", "tie"][random.below(3)]),
        2 => file["sharing"] = json!(["zones", "keys"][random.below(2)]),
        3 => words.insert(start, word),
        4 => drop(words.splice(start.min(end)..start.max(end), [word])),
        5 => drop(words.drain(start..words.len().min(start + 2))),
        _ if !words.is_empty() => words.swap(start, end),
        _ => {}
    }
    file["walks"][0] = json!(words.join(" "));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_solver_proves_its_answer(board in any_board(12, 16)) {
        let mut game = TokenGame::new(&board).unwrap();
        for search in [Search::Learning, Search::Memo] {
            let written = certificate(search, game.clone()).to_json();
            prop_assert_eq!(verify(&mut game, &written.parse().unwrap()), Ok(outcome(Search::Memo, &board)));
        }
    }

    #[test]
    fn no_alteration_proves_what_the_plain_solver_contradicts(board in any_board(8, 11), seed: u64) {
        let mut random = Random::new(seed, 0);
        let search = [Search::Learning, Search::Memo][random.below(2)];
        let original: Value = serde_json::from_str(&certificate(search, TokenGame::new(&board).unwrap()).to_json()).unwrap();
        for _ in 0..30 {
            let (mut board, mut file) = (board.clone(), original.clone());
            for _ in 0..random.between(1, 3) {
                if random.one_in(2) { alter_board(&mut board, &mut random) } else { alter_certificate(&mut file, &mut random) }
            }
            if let Ok(mut game) = TokenGame::new(&board) && let Ok(proved) = verify(&mut game, &file.to_string().parse().unwrap()) {
                prop_assert_eq!(proved, outcome(Search::Plain, &board), "{:?} {}", board, file);
            }
        }
    }
}

/// A deliberately unsound zone rule, planted between the rules and the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    LossesForgetAbsentItems,
    WinsForgetTheirMove,
    DeadRegionsHaveNoWalls,
    MovesUseNothing,
}

struct Flawed(TokenGame, Flaw, Board);

impl Game for Flawed {
    fn mover(&self) -> Player {
        self.0.mover()
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        self.0.moves(moves);
    }
    fn play(&mut self, mv: Move) {
        self.0.play(mv);
    }
    fn undo(&mut self, mv: Move) {
        self.0.undo(mv);
    }
    fn outcome(&self) -> Outcome {
        self.0.outcome()
    }
    fn key(&self) -> Vec<u64> {
        self.0.key()
    }
    fn can_repeat(&self) -> bool {
        false
    }
    fn items(&self) -> Option<&dyn Items> {
        Some(self)
    }
}

impl Items for Flawed {
    fn item_count(&self) -> usize {
        self.0.item_count()
    }
    fn is_present(&self, item: Item) -> bool {
        self.0.is_present(item)
    }
    fn place(&self) -> usize {
        self.0.place()
    }
    fn needs(&self, mv: Move, items: &mut Vec<Item>) {
        if self.1 != Flaw::WinsForgetTheirMove {
            self.0.needs(mv, items);
        }
    }
    fn uses(&self, mv: Move, items: &mut Vec<Item>) {
        if self.1 != Flaw::MovesUseNothing {
            self.0.uses(mv, items);
        }
    }
    fn blockers(&self, items: &mut Vec<Item>) {
        self.0.blockers(items);
        let is_neighbour = |&vertex: &Item| {
            self.2
                .edges
                .iter()
                .any(|&edge| edge == (vertex, self.place()) || edge == (self.place(), vertex))
        };
        match self.1 {
            Flaw::LossesForgetAbsentItems => items.clear(),
            Flaw::DeadRegionsHaveNoWalls => items.retain(is_neighbour),
            Flaw::WinsForgetTheirMove | Flaw::MovesUseNothing | Flaw::None => {}
        }
    }
}

#[test]
fn an_unsound_zone_rule_misleads_the_solver_but_no_certificate() {
    for flaw in
        [Flaw::LossesForgetAbsentItems, Flaw::WinsForgetTheirMove, Flaw::DeadRegionsHaveNoWalls]
    {
        let mut random = Random::new(1, 0);
        let mut wrong_answers = 0;
        for _ in 0..4000 {
            if wrong_answers == 3 {
                break;
            }
            let mut board = Board::new(
                Rules::SlimeTrail,
                30,
                (0..52).map(|_| (random.below(30), random.below(30))).collect(),
            );
            board.goals = vec![(1, Player::First), (2, Player::Second)];
            let Ok(honest) = TokenGame::new(&board) else { continue };
            let flawed = || Flawed(honest.clone(), flaw, board.clone());
            let expected = outcome(Search::Memo, &board);
            if support::outcome_by(Search::Learning, flawed()) != expected {
                wrong_answers += 1;
                let proof = certificate(Search::Learning, flawed());
                assert!(proof.to_json().contains(r#""sharing": "keys""#));
                assert_eq!(verify(&mut flawed(), &proof), Ok(expected), "{flaw:?} on {board:?}");
                assert_eq!(outcome(Search::Learning, &board), outcome(Search::Memo, &board));
            }
        }
        assert!(wrong_answers > 0, "{flaw:?} went unnoticed");
    }
}

/// A token game's proof is what release 0.1 stored for a game of one's own with the same `Items`.
#[test]
fn stored_zones_of_a_games_own_items_still_verify_and_prove_nothing_false() {
    let (mut random, mut cites) = (Random::new(1, 0), 0);
    for &rules in Rules::ALL.iter().cycle().take(300) {
        let edges = (0..36).map(|_| (random.below(20), random.below(20))).collect();
        let mut board = Board::new(rules, 20, edges);
        if rules.has_goals() {
            board.goals = vec![(1, Player::First), (2, Player::Second)];
        }
        let Ok(game) = TokenGame::new(&board) else { continue };
        let proof = certificate(Search::Learning, game.clone());
        cites += proof.to_json().matches('@').count();
        for flaw in [Flaw::None, Flaw::MovesUseNothing] {
            let verdict = verify(&mut Flawed(game.clone(), flaw, board.clone()), &proof);
            assert_eq!(verdict, Ok(outcome(Search::Memo, &board)), "{board:?}");
        }
        alter_board(&mut board, &mut random);
        if let Ok(game) = TokenGame::new(&board)
            && let Ok(proved) = verify(&mut Flawed(game, Flaw::None, board.clone()), &proof)
        {
            assert_eq!(proved, outcome(Search::Memo, &board), "{board:?}");
        }
    }
    assert!(cites > 100, "{cites}");
}

/// The second player picks item 0 or 1, and then the first has two moves. After item 1 the last of them
/// is illegal, which its `Items` hide. They keep every law until that very position.
struct Trap(Vec<Move>);

impl Game for Trap {
    fn mover(&self) -> Player {
        if self.0.is_empty() || self.0.len() == 3 { Player::Second } else { Player::First }
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        match self.0[..] {
            [] => moves.extend([0, 1]),
            [_] | [0, _] => moves.push(2),
            _ => {}
        }
    }
    fn play(&mut self, mv: Move) {
        self.0.push(mv);
    }
    fn undo(&mut self, _: Move) {
        self.0.pop();
    }
    fn key(&self) -> Vec<u64> {
        self.0.iter().map(|&mv| mv as u64).collect()
    }
    fn items(&self) -> Option<&dyn Items> {
        Some(self)
    }
}

impl Items for Trap {
    fn item_count(&self) -> usize {
        2
    }
    fn is_present(&self, item: Item) -> bool {
        self.0.first() != Some(&item)
    }
    fn place(&self) -> usize {
        self.0.len()
    }
    fn needs(&self, _: Move, _: &mut Vec<Item>) {}
    fn uses(&self, mv: Move, items: &mut Vec<Item>) {
        items.extend((mv < 2).then_some(mv));
    }
    fn blockers(&self, _: &mut Vec<Item>) {}
}

#[test]
fn items_that_are_wrong_only_where_the_proof_does_not_look_prove_nothing() {
    assert_eq!(support::outcome_by(Search::Plain, Trap(Vec::new())), Outcome::Second);
    let proof = json!({"format": 1, "winner": "first", "sharing": "zones", "walks": ["0 2 2 . . . ! 1 @0 ."]});
    let rejection = verify(&mut Trap(Vec::new()), &proof.to_string().parse().unwrap()).unwrap_err();
    assert!(
        rejection.to_string().contains("does not show that the first player wins"),
        "{rejection}"
    );
    assert!(!rejection.is_inconclusive());
}

#[test]
fn the_command_tells_valid_from_invalid_from_unreadable() {
    let desk = Desk::new();
    desk.run(
        "reductio reduce slime-trail $PROJECT/benches/formulas/true/n008-1.qdimacs > board.json",
    )
    .exits(0);
    desk.run("reductio solve board.json --certificate proof.json --json")
        .exits(0)
        .says(r#""winner":"first""#);
    desk.run("reductio verify board.json proof.json").exits(0).says("valid: the first player wins");
    let proof = desk.read("proof.json");
    let verify =
        |text: &str| desk.write("other.json", text).run("reductio verify board.json other.json");
    verify(&proof.replace("first", "second")).exits(1).says("invalid");
    verify(&proof.replace(" .\"]", "\"]").replace(" . !\"]", "\"]")).exits(1).says("cut off");
    verify(&proof[..proof.len() / 2]).complains("other.json: line 5").complains("cut off");
    verify(&proof.replacen(" . ", " x ", 1)).complains("`x` is not a move");
    verify(&proof.replace("\"format\": 1", "\"format\": 2")).complains("format 2 is not supported");
    desk.run("reductio solve board.json --max-nodes 5 --certificate none.json --json")
        .exits(3)
        .says("unknown");
    assert!(!desk.path("none.json").exists());
}
