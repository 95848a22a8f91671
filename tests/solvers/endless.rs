//! Puzzles, and games that can go on for ever.

use std::collections::HashMap;

use itertools::Itertools;
use reductio::certificate::{Certificate, verify};
use reductio::game::{Ending, Game, Move, MoveRule, Outcome, Player};
use reductio::games::{Puzzle, RulesBoard};
use reductio::generators::endless_rules;
use reductio::solve::{Limit, Search, Solver, solve};
use reductio::{Limits, Random};

use crate::retrograde::{compare, results};
use crate::support::Desk;

fn sample(seed: u64) -> RulesBoard {
    let mut random = Random::new(seed, 0);
    endless_rules(|bound| random.below(bound))
}

#[test]
fn every_search_agrees_with_a_separate_analysis_on_rules_with_loops() {
    let mut seen = HashMap::new();
    for seed in 0..3000 {
        let game = sample(seed).game().unwrap();
        *seen.entry((game.is_puzzle(), compare(&game))).or_insert(0) += 1;
    }
    // Each result by an end and by a loop, and both of a puzzle.
    assert!(seen.len() == 8 && seen.values().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn no_damaged_certificate_proves_a_wrong_result() {
    let (mut rejected, mut closed_sets) = (0, 0);
    for seed in 0..1500 {
        let mut random = Random::new(seed, 1);
        let mut rules = sample(seed);
        let mut solver = Solver::new(rules.game().unwrap(), Search::Learning, &Limits::default());
        let honest = solver.certificate().unwrap().unwrap().to_json();
        closed_sets += usize::from(honest.contains('?'));
        // The proof of one game, for another.
        rules.set_endless([Outcome::First, Outcome::Second, Outcome::Tie][random.below(3)]);
        let mut game = rules.game().unwrap();
        let truth = results(&game)[&(game.mover(), game.key())].0;
        for _ in 0..6 {
            let mut file: serde_json::Value = serde_json::from_str(&honest).unwrap();
            let mut words = file["walks"][0].as_str().unwrap().split(' ').collect_vec();
            let at = random.below(words.len());
            match random.below(3) {
                0 => words.insert(at, ["?", "!", "@0", "."][random.below(4)]),
                1 => drop(words.drain(at..words.len().min(at + 2))),
                _ => {}
            }
            file["walks"][0] = words.join(" ").into();
            if random.one_in(2) {
                file["winner"] = ["first", "second"][random.below(2)].into();
            }
            match verify(&mut game, &file.to_string().parse().unwrap()) {
                Ok(outcome) => assert_eq!(outcome, truth, "seed {seed}: {file}"),
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(rejected > 3000 && closed_sets > 300, "{rejected}, {closed_sets}");
}

/// Lamps that are switched one at a time. The goal is to light the first `goal` of them.
fn lamps(count: usize, goal: usize) -> Puzzle {
    let mut puzzle = Puzzle::new();
    let lamps = (0..count.max(goal)).map(|lamp| puzzle.fact(format!("lit {lamp}"))).collect_vec();
    for (number, &lamp) in lamps[..count].iter().enumerate() {
        let [on, off] = ["on", "off"].map(|verb| format!("{verb}{number}"));
        puzzle.add_move(on, MoveRule::default().forbids([lamp]).adds([lamp])).unwrap();
        puzzle.add_move(off, MoveRule::default().needs([lamp]).removes([lamp])).unwrap();
    }
    puzzle.add_goal(lamps[..goal].iter().copied(), []).unwrap();
    puzzle
}

#[test]
fn an_assumption_cannot_prove_itself_or_leave_a_move_out() {
    let rejection = |rules: &RulesBoard, sharing: &str, walk: &str| {
        let file = format!(
            r#"{{"format": 1, "winner": "second", "sharing": "{sharing}", "walks": ["{walk}"]}}"#
        );
        let certificate: Certificate = file.parse().unwrap();
        verify(&mut rules.game().unwrap(), &certificate).err().map(|it| it.to_string())
    };
    let (solvable, unsolvable) = (lamps(1, 1), lamps(1, 2));
    assert_eq!(rejection(&unsolvable, "keys", "? 0 1 @0 . ."), None);
    assert!(rejection(&solvable, "keys", "? @0").unwrap().contains("shown by its moves"));
    for walk in ["? .", "? 0 . .", "? 0 ? . ."] {
        assert!(rejection(&solvable, "keys", walk).unwrap().contains("is not shown"), "{walk}");
    }
    assert!(rejection(&unsolvable, "facts", "? 0 1 @0 . .").unwrap().contains("keys"));
    let ending = unsolvable.to_json().replace(r#""endless": "second""#, r#""players": ["a", "b"]"#);
    let refusal = rejection(&ending.parse().unwrap(), "keys", "? 0 1 @0 . .");
    assert!(refusal.unwrap().contains("no `endless`"));
}

#[test]
fn a_near_goal_is_found_among_countless_positions_and_a_far_one_meets_the_memory_limit() {
    let mut limits = Limits::default();
    limits.memory = 4 << 20;
    for search in [Search::Learning, Search::Memo] {
        let mut near = Solver::new(lamps(70, 2).game().unwrap(), search, &Limits::default());
        assert_eq!(near.best_line().unwrap().map(|line| line.len()), Some(2));
        let mut far = Solver::new(lamps(70, 71).game().unwrap(), search, &limits);
        assert_eq!((far.outcome().unwrap(), far.limit()), (None, Some(Limit::Memory)));
        assert_eq!((far.certificate().unwrap(), far.best_line().unwrap()), (None, None));
    }
    let mut far = Solver::new(lamps(12, 13).game().unwrap(), Search::Learning, &Limits::nodes(999));
    assert_eq!((far.outcome().unwrap(), far.limit()), (None, Some(Limit::Nodes)));
}

/// A number that either player raises or lowers by one or two, without bound. Who reaches 7 wins.
struct Counter(Vec<i64>);

impl Game for Counter {
    fn mover(&self) -> Player {
        Player::BOTH[(self.0.len() + 1) % 2]
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend((0..4).filter(|_| self.0.last() != Some(&7)));
    }
    fn play(&mut self, mv: Move) {
        self.0.push(self.0.last().unwrap() + [-2, -1, 1, 2][mv]);
    }
    fn undo(&mut self, _: Move) {
        self.0.pop();
    }
    fn key(&self) -> Vec<u64> {
        vec![self.0.last().unwrap().cast_unsigned()]
    }
    fn endless(&self) -> Option<Outcome> {
        Some(Outcome::Tie)
    }
}

#[test]
fn a_game_in_code_is_solved_from_a_part_of_its_positions() {
    let result = |start| solve(Counter(vec![start]), &Limits::nodes(100_000)).unwrap();
    let mut solver = Solver::new(Counter(vec![5]), Search::Learning, &Limits::default());
    assert_eq!(solver.second_opinion().unwrap(), None, "the same search again confirms nothing");
    assert_eq!([5, 7, 0].map(result), [Outcome::First, Outcome::Second, Outcome::Tie].map(Some));
}

/// The cop chooses a vertex, then the robber does, and then they move or stay in turn.
fn cops_and_robber(near: &[u8]) -> RulesBoard {
    let mut rules = RulesBoard::new();
    let places = Player::BOTH.map(|player| {
        let outside = rules.true_fact(format!("{player} outside"));
        let at =
            (0..near.len()).map(|vertex| rules.fact(format!("{player} {vertex}"))).collect_vec();
        for (to, &there) in at.iter().enumerate() {
            let neighbours = (0..near.len()).filter(|from| near[to] >> from & 1 == 1);
            for (number, here) in neighbours.map(|from| at[from]).chain([outside]).enumerate() {
                let step = MoveRule::by(player).needs([here]).removes([here]).adds([there]);
                rules.add_move(format!("{to} {number}"), step).unwrap();
            }
        }
        at
    });
    for (&cop, &robber) in places[0].iter().zip(&places[1]) {
        rules.add_ending(Ending::won_by(Player::First).needs([cop, robber])).unwrap();
    }
    rules.set_endless(Outcome::Second);
    rules
}

/// Whether deleting dominated vertices leaves just one.
fn is_dismantlable(near: &[u8]) -> bool {
    let mut left = u8::MAX >> (8 - near.len());
    while let Some((corner, _)) = (0..near.len())
        .cartesian_product(0..near.len())
        .find(|&(u, v)| u != v && left >> u & left >> v & 1 == 1 && near[u] & left & !near[v] == 0)
    {
        left ^= 1 << corner;
    }
    left.count_ones() == 1
}

/// The least list of closed neighbourhoods, over the numberings by rising degree.
fn canonical(near: &[u8]) -> Vec<u8> {
    let by_degree = (0..near.len()).into_group_map_by(|&vertex| near[vertex].count_ones());
    let classes = by_degree
        .into_iter()
        .sorted()
        .map(|(_, class)| class.iter().copied().permutations(class.len()).collect_vec());
    let renumbered = |order: Vec<usize>| {
        let row = |&u: &usize| order.iter().rfold(0, |row, v| row << 1 | near[u] >> v & 1);
        order.iter().map(row).collect_vec()
    };
    classes.multi_cartesian_product().map(|order| renumbered(order.concat())).min().unwrap()
}

#[test]
fn the_cop_wins_on_just_the_dismantlable_graphs() {
    let (mut graphs, mut counts) = (vec![vec![1_u8]], Vec::new());
    for size in 1..=7 {
        let mut cop_wins = 0;
        for near in &graphs {
            let winner = solve(cops_and_robber(near).game().unwrap(), &Limits::default()).unwrap();
            let expected = if is_dismantlable(near) { Outcome::First } else { Outcome::Second };
            assert_eq!(winner, Some(expected), "{near:?}");
            cop_wins += usize::from(expected == Outcome::First);
        }
        counts.push((graphs.len(), cop_wins));
        // Every connected graph has a vertex without which it is still connected.
        let larger = |(near, new): (&Vec<u8>, u8)| {
            let old =
                near.iter().enumerate().map(|(vertex, row)| row | (new >> vertex & 1) << size);
            canonical(&old.chain([new | 1 << size]).collect_vec())
        };
        let choices = graphs.iter().filter(|_| size < 7).cartesian_product(1..1 << size);
        graphs = choices.map(larger).unique().collect();
    }
    assert_eq!(counts, [(1, 1), (1, 1), (2, 2), (6, 5), (21, 16), (112, 68), (853, 403)]);
}

#[test]
fn the_command_speaks_of_puzzles_and_of_loops() {
    let desk = Desk::new();
    desk.write("yes.json", &lamps(3, 2).to_json());
    desk.write("no.json", &lamps(3, 4).to_json());
    desk.run("reductio solve yes.json --line").exits(0).says("the puzzle is solvable\non0 on1\n");
    desk.run("reductio solve no.json --json --certificate proof.json")
        .exits(0)
        .says(r#""solvable":false"#);
    desk.run("reductio verify no.json proof.json").exits(0).says("valid: the puzzle is unsolvable");
    desk.run("reductio verify yes.json proof.json").exits(1);

    let passing = |keys: &str| {
        let board =
            format!(r#"{{"game": "rules", "facts": [], "moves": [{{"name": "pass"}}]{keys}}}"#);
        desk.write("pass.json", &board);
    };
    passing("");
    desk.run("reductio solve pass.json").complains("give its result as `endless`");
    passing(r#", "endless": "draw""#);
    desk.run("reductio solve pass.json")
        .complains("pass.json")
        .complains("column 72")
        .complains("tie");
    passing(r#", "endless": "Tie""#);
    desk.run("reductio solve pass.json --line").exits(0).says("a tie").says("for ever: pass pass");
    desk.run("reductio solve pass.json --nimber").complains("for ever");
}
