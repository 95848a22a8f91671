//! The open games of a shipped game in which tokens walk: one that both players move, or one for each.
//!
//! A token is at a vertex or outside. Each move of the host takes one from a port or from outside, to
//! a port or to outside. So no host moves while the token is inside.

use itertools::{Itertools, iproduct};

use crate::certificate::simulation::{HostLaws, NamedRules, OwnMove, State, Statement};
use crate::gadget::Gadget;
use crate::game::token::TokenGraph;
use crate::game::{Board, Ending, Fact, MoveRule, Outcome, Player, Rules, Winner};

/// No vertex of a gadget has a hyphen in its name.
const OUTSIDE: &str = "the-host";

pub(super) fn statement(gadget: &Gadget, model: &Gadget) -> Statement {
    let places = gadget.ports().chain([OUTSIDE]);
    let places = places.collect_vec();
    let shared =
        iproduct!(&places, &places).map(|(from, to)| format!("{from} > {to}")).collect_vec();
    let walks = [gadget, model].map(Walk::new);
    let starts =
        walks[0].starts().into_iter().zip(walks[1].starts()).map(<[_; 2]>::from).collect_vec();
    let sides = [0, 1].map(|side| walks[side].rules(&shared, &starts[0][side]));
    let states = |start: &[Vec<bool>; 2]| start.each_ref().map(|it| State::new(Player::First, it));
    let host = HostLaws { own_move: OwnMove::None, ..HostLaws::ANY };
    Statement { sides, shared, host, starts: starts.iter().map(states).collect() }
}

/// Its facts are the items that are left, and then each token's place.
struct Walk {
    graph: TokenGraph,
    /// The vertices, and last the outside.
    names: Vec<String>,
    /// Where the host can put a token: the ports, and the outside.
    places: Vec<usize>,
    /// Who moves each token.
    tokens: Vec<Option<Player>>,
}

impl Walk {
    fn new(gadget: &Gadget) -> Self {
        // In Tron each token moves as in vertex geography.
        let (rules, tokens) = match gadget.game().token_rules() {
            Some(rules) => (rules, vec![None]),
            None if gadget.is_directed() => {
                (Rules::DirectedVertexGeography, Player::BOTH.map(Some).into())
            }
            None => (Rules::UndirectedVertexGeography, Player::BOTH.map(Some).into()),
        };
        let mut names = gadget.names().to_vec();
        let mut board = Board::new(rules, names.len(), gadget.edges().to_vec());
        board.misere = gadget.is_misere();
        // Play ends at a goal, so one for each player can serve all their guards.
        for (owner, name) in Player::BOTH.into_iter().zip(["blue-goal", "red-goal"]) {
            let guards = gadget.guards.iter().filter(|guard| guard.owner == owner).collect_vec();
            if !guards.is_empty() {
                board.goals.push((names.len(), owner));
                board.edges.extend(guards.iter().map(|guard| (guard.vertex, names.len())));
                board.vertex_count += 1;
                names.push(name.to_owned());
            }
        }
        let places = gadget.ports.iter().copied().chain([names.len()]).collect();
        names.push(OUTSIDE.to_owned());
        Self { graph: TokenGraph::new(&board), names, places, tokens }
    }

    fn at(&self, token: usize, place: usize) -> Fact {
        Fact((self.graph.item_count() + token * self.names.len() + place) as u32)
    }

    /// What putting a token there deletes.
    fn item_under(&self, place: usize) -> Option<Fact> {
        let item = self.graph.item_under(place).filter(|_| place + 1 < self.names.len());
        item.map(|item| Fact(item as u32))
    }

    /// Each way to put the tokens, in the same order for any gadget with these ports.
    fn starts(&self) -> Vec<Vec<bool>> {
        let start = |places: Vec<usize>| {
            let mut facts = vec![true; self.graph.item_count()];
            facts.resize(self.at(self.tokens.len(), 0).index(), false);
            for (token, place) in places.into_iter().enumerate() {
                facts[self.at(token, place).index()] = true;
                self.item_under(place).inspect(|item| facts[item.index()] = false);
            }
            facts
        };
        let is_apart =
            |places: &Vec<usize>| places.iter().filter_map(|&it| self.item_under(it)).all_unique();
        let all = self.tokens.iter().map(|_| self.places.clone()).multi_cartesian_product();
        all.filter(is_apart).map(start).collect()
    }

    fn rules(&self, shared: &[String], start: &[bool]) -> NamedRules {
        let (mut rules, graph) = (NamedRules::default(), &self.graph);
        rules.fact_names.extend((0..graph.item_count()).map(|item| match graph.item_under(item) {
            Some(vertex) => format!("unvisited {}", self.names[vertex]),
            None => format!("unused edge {item}"),
        }));
        for (token, &by) in self.tokens.iter().enumerate() {
            let owner = by.map_or("token", |by| ["blue", "red"][by as usize]);
            rules.fact_names.extend(self.names.iter().map(|name| format!("{owner} at {name}")));
            let mut add_move = |name: &String, from: usize, to: usize, item: Option<Fact>| {
                let used = || item.into_iter().chain([self.at(token, from)]);
                let rule = MoveRule { by, ..MoveRule::default() };
                let mut rule = rule.needs(used()).removes(used()).adds([self.at(token, to)]);
                rule.tidy();
                rules.book.moves.push(rule);
                rules.move_names.push(name.clone());
            };
            for from in 0..self.names.len() - 1 {
                for exit in graph.exits_from(from) {
                    let to = exit.to as usize;
                    add_move(&self.names[to], from, to, Some(Fact(exit.item)));
                }
            }
            for (name, (&from, &to)) in shared.iter().zip(iproduct!(&self.places, &self.places)) {
                add_move(name, from, to, self.item_under(to));
            }
        }
        for vertex in 0..self.names.len() - 1 {
            if let Some(winner) = graph.result_at(vertex).and_then(Outcome::winner) {
                rules.book.endings.push(Ending::won_by(winner).needs([self.at(0, vertex)]));
            }
        }
        rules.book.start = start.to_vec();
        rules.book.stuck = match graph.stuck(Player::First) {
            Outcome::First => Winner::Mover,
            Outcome::Second => Winner::Opponent,
            Outcome::Tie => Winner::Tie,
        };
        rules
    }
}
