//! Each shipped game against a second statement of its rules, which has no facts and reads the file.

use std::collections::BTreeSet;

use itertools::Itertools;
use reductio::Random;
use reductio::check::{Setups, Source};
use reductio::game::{AnyGame, Game, Outcome, Player, legal_moves};
use reductio::games::{Notation, Pieces, Ruleset, Setup};
use reductio::reduce::Reduced;
use serde_json::Value;

/// A board file, and the vertices that have been played.
struct Naive {
    file: Value,
    played: Vec<String>,
}

fn names(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|name| name.as_str().unwrap().to_owned()).collect()
}

impl Naive {
    fn lists(&self, key: &str) -> Vec<Vec<String>> {
        self.file[key].as_array().into_iter().flatten().map(names).collect()
    }

    fn has_arc(&self, from: &str, to: &str) -> bool {
        self.lists("edges").iter().any(|edge| edge[0] == from && edge[1] == to)
    }

    fn has_edge(&self, one: &str, other: &str) -> bool {
        self.has_arc(one, other) || self.has_arc(other, one)
    }

    fn is_above(&self, high: &str, low: &str) -> bool {
        high == low
            || self.lists("edges").iter().any(|arc| arc[0] == low && self.is_above(high, &arc[1]))
    }

    /// 0 for Blue, Maker or Avoider.
    fn role_at(&self, turn: usize) -> usize {
        (turn + usize::from(self.file.get("first").is_some())) % 2
    }

    fn held_by(&self, role: usize) -> Vec<String> {
        let own = (0..self.played.len()).filter(|&turn| self.role_at(turn) == role);
        let given = names(&self.file["colours"][["blue", "red"][role]]);
        given.into_iter().chain(own.map(|turn| self.played[turn].clone())).collect()
    }

    fn holds_a_set(&self, role: usize) -> bool {
        let held = self.held_by(role);
        self.lists("sets").iter().any(|set| set.iter().all(|vertex| held.contains(vertex)))
    }

    /// In Arc Kayles, the edges whose ends are both still there, each under its first spelling.
    fn legal_edges(&self) -> BTreeSet<String> {
        let is_taken =
            |end: &String| self.played.iter().flat_map(|mv| mv.split('-')).any(|it| it == end);
        let edges =
            self.lists("edges").into_iter().unique_by(|edge| BTreeSet::from_iter(edge.clone()));
        edges.filter(|edge| !edge.iter().any(is_taken)).map(|edge| edge.join("-")).collect()
    }

    fn legal_names(&self) -> BTreeSet<String> {
        if self.file["game"] == "arc-kayles" {
            return self.legal_edges();
        }
        names(&self.file["vertices"]).into_iter().filter(|vertex| self.is_legal(vertex)).collect()
    }

    fn is_legal(&self, vertex: &String) -> bool {
        let (turn, game) = (self.played.len(), self.file["game"].as_str().unwrap());
        let (own, others) =
            (self.held_by(self.role_at(turn)), self.held_by(1 - self.role_at(turn)));
        let is_beside = |held: &[String]| held.iter().any(|other| self.has_edge(other, vertex));
        let trail = [names(&self.file["tokens"]), self.played.clone()].concat();
        let is_new = !own.contains(vertex) && !others.contains(vertex) && !trail.contains(vertex);
        is_new
            && match game {
                "node-kayles" => !is_beside(&self.played),
                "poset" => !self.played.iter().any(|taken| self.is_above(vertex, taken)),
                "snort" => !is_beside(&others),
                "col" => !is_beside(&own),
                "directed-tron" => self.has_arc(&trail[turn], vertex),
                "undirected-tron" => self.has_edge(&trail[turn], vertex),
                "maker-breaker" | "avoider-enforcer" => !self.holds_a_set(0),
                "maker-maker" => !self.holds_a_set(0) && !self.holds_a_set(1),
                _ => panic!("{game} needs a second statement of its rules"),
            }
    }

    fn outcome(&self) -> Outcome {
        let stuck = self.role_at(self.played.len());
        let role = match self.file["game"].as_str().unwrap() {
            "maker-breaker" => Some(usize::from(!self.holds_a_set(0))),
            "avoider-enforcer" => Some(usize::from(self.holds_a_set(0))),
            "maker-maker" => (0..2).find(|&role| self.holds_a_set(role)),
            _ if self.file["misere"] == true => Some(stuck),
            _ => Some(1 - stuck),
        };
        match role {
            None => Outcome::Tie,
            Some(role) if role == self.role_at(0) => Outcome::First,
            Some(_) => Outcome::Second,
        }
    }

    /// Both statements have the same moves and the same result, in every position from here on.
    fn assert_same_as(&mut self, game: &mut AnyGame, notation: &Notation) {
        let moves = legal_moves(game);
        let named: Vec<String> = moves.iter().map(|&mv| notation.name(game, mv).into()).collect();
        let place = || format!("after {:?} on {}", self.played, self.file);
        assert_eq!(BTreeSet::from_iter(named.clone()), self.legal_names(), "{}", place());
        assert_eq!(game.mover(), Player::BOTH[self.played.len() % 2], "{}", place());
        assert_eq!(game.fault(), None, "{}", place());
        if moves.is_empty() {
            assert_eq!(game.outcome(), self.outcome(), "{}", place());
        }
        for (mv, name) in moves.into_iter().zip(named) {
            game.play(mv);
            self.played.push(name);
            self.assert_same_as(game, notation);
            self.played.pop();
            game.undo(mv);
        }
    }
}

/// With what the source leaves out: loops, parallel edges, colours, misère and the other role first.
fn untidy(mut setup: Setup, random: &mut Random) -> Setup {
    let game = setup.ruleset();
    if let Some(&(from, to)) = setup.graph().edges().first().filter(|_| random.one_in(3)) {
        setup.graph_mut().add_edge(from, to);
        if game != Ruleset::POSET {
            setup.graph_mut().add_edge(to, to);
        }
    }
    for vertex in setup.graph().vertices().filter(|_| game.pieces() == Pieces::Colours) {
        if random.one_in(5) {
            setup.add_piece(vertex, Player::BOTH[random.below(2)]);
        }
    }
    setup.set_misere(game.has_misere() && random.one_in(3));
    if let Some([_, other]) = game.roles().filter(|_| random.one_in(3)) {
        setup.set_first(other).unwrap();
    }
    setup
}

#[test]
fn every_ruleset_plays_as_its_naive_statement_does() {
    for &game in
        Ruleset::ALL.iter().filter(|game| game.token_rules().is_none() && !game.is_puzzle())
    {
        let mut source = Setups::new(game);
        source.max_vertices = if game.pieces() == Pieces::Tokens { 8 } else { 5 };
        source.require = vec![reductio::reduce::Claim::Uncoloured];
        let mut random = Random::new(1, 0);
        for _ in 0..60 {
            let generated = (0..100).find_map(|_| source.generate(&mut random, 1.0));
            let setup = untidy(generated.unwrap(), &mut random);
            let mut naive = Naive { file: setup.to_value(), played: Vec::new() };
            let read: Setup = setup.to_json().parse().unwrap();
            let as_rules: Setup = read.rules().unwrap().to_json().parse().unwrap();
            for board in [read, as_rules] {
                let (mut game, notation) = Reduced::from_board(board).unwrap().into_parts();
                naive.assert_same_as(&mut game, &notation);
            }
        }
    }
}

#[test]
fn misere_turns_geography_round() {
    for &game in Ruleset::ALL.iter().filter(|game| game.pieces() == Pieces::Start) {
        for (misere, winner) in [(false, Outcome::First), (true, Outcome::Second)] {
            let text = format!(
                r#"{{"game": "{game}", "misere": {misere}, "start": "a", "edges": [["a", "b"]]}}"#
            );
            let setup: Setup = text.parse::<Setup>().unwrap().to_json().parse().unwrap();
            let outcome = reductio::solve::solve(setup.game().unwrap(), &Default::default());
            assert_eq!(outcome, Ok(Some(winner)), "{text}");
        }
    }
}
