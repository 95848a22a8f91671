//! A gadget of a game in which moves are made at vertices. Its rules are those that the ruleset states
//! for the gadget alone.

use super::open_game::{
    Exhausted, HostLaws, LocalPosition, OUTSIDE, OpenGame, SharedMove, Transition,
};
use crate::gadget::Gadget;
use crate::game::{Condition, Fact, Outcome, Player, Winner};
use crate::games::Locality;
use crate::games::marks::Spot;
use crate::prove::budget::Stop;
use crate::prove::set::{Set, must_fit, set_of};

#[derive(Clone, Copy)]
struct Test {
    needs: Set,
    forbids: Set,
}

impl Test {
    fn of(condition: &Condition) -> Self {
        Self { needs: bits(&condition.needs), forbids: bits(&condition.forbids) }
    }

    fn passes(self, facts: Set) -> bool {
        facts & self.needs == self.needs && facts & self.forbids == 0
    }
}

fn bits(facts: &[Fact]) -> Set {
    set_of(facts.iter().map(|fact| fact.index()))
}

struct Rule {
    label: Option<SharedMove>,
    by: Option<Player>,
    test: Test,
    removes: Set,
    adds: Set,
}

pub(super) struct OpenFactGame {
    start: Set,
    rules: Vec<Rule>,
    endings: Vec<(Test, Winner)>,
    stuck: Winner,
    laws: HostLaws,
}

impl OpenFactGame {
    pub(super) fn new(gadget: &Gadget, locality: Locality) -> Result<Self, Stop> {
        let mut game = Self::with_no_laws(gadget)?;
        if locality == Locality::Claims {
            let endings = endings_by_a_set(gadget)?;
            let helps = |player: Player| {
                endings[player as usize].is_none_or(|ending| ending == Outcome::win_for(player))
            };
            game.laws = HostLaws {
                leaves_ports_free: true,
                endings,
                once_stuck: Exhausted::Both,
                a_move_never_hurts: Player::BOTH.into_iter().all(helps),
            };
        } else if !game.endings.is_empty() {
            return Err(Stop::NotLocal);
        } else {
            // A gadget with no moves says nothing of whether the players have the same ones.
            let sample = if game.rules.is_empty() { &Self::of_one_vertex(gadget)? } else { &game };
            let is_impartial = sample.rules.iter().all(|rule| rule.by.is_none());
            game.laws.once_stuck = if is_impartial { Exhausted::Both } else { Exhausted::One };
        }
        Ok(game)
    }

    /// In a game of sets, the vertex is one.
    fn of_one_vertex(like: &Gadget) -> Result<Self, Stop> {
        let mut gadget = Gadget::empty("", like.game());
        let vertex = gadget.add_vertex("v");
        if like.has_sets() {
            gadget.sets_mut().push(vec![vertex]);
        }
        Self::with_no_laws(&gadget)
    }

    fn with_no_laws(gadget: &Gadget) -> Result<Self, Stop> {
        must_fit(gadget.names().len())?;
        let board = gadget.to_setup().bare_rules().map_err(|_| Stop::NotLocal)?;
        let book = &board.book;
        must_fit(book.fact_count())?;
        let mut moves_at_port = vec![0; gadget.ports.len()];
        let mut rules = Vec::new();
        for (rule, spot) in book.moves.iter().zip(&board.spots) {
            let (Some(Spot::Vertex(vertex)), false) = (*spot, rule.again) else {
                return Err(Stop::NotLocal);
            };
            let label = gadget.ports.iter().position(|&port| port == vertex).map(|port| {
                moves_at_port[port] += 1;
                SharedMove { at: port as u8, how: moves_at_port[port] }
            });
            let (test, removes, adds) =
                (Test::of(&rule.condition), bits(&rule.removes), bits(&rule.adds));
            rules.push(Rule { label, by: rule.by, test, removes, adds });
        }
        rules.sort_by_key(|rule| rule.label.is_some());
        let endings =
            book.endings.iter().map(|ending| (Test::of(&ending.condition), ending.winner));
        Ok(Self {
            start: set_of((0..book.fact_count()).filter(|&fact| book.start[fact])),
            rules,
            endings: endings.collect(),
            stuck: book.stuck,
            laws: HostLaws::default(),
        })
    }
}

/// What comes of each player's holding a whole set, as a board of one vertex shows.
fn endings_by_a_set(like: &Gadget) -> Result<[Option<Outcome>; 2], Stop> {
    let game = OpenFactGame::of_one_vertex(like)?;
    let starts = game.starts();
    Ok([starts[0], starts[1]].map(|start| game.result(game.moves(start)[0].next)))
}

impl OpenGame for OpenFactGame {
    fn starts(&self) -> Vec<LocalPosition> {
        Player::BOTH
            .map(|mover| LocalPosition { mover, bits: self.start, tokens: [OUTSIDE; 2] })
            .into()
    }

    fn result(&self, position: LocalPosition) -> Option<Outcome> {
        let (_, winner) = self.endings.iter().find(|(test, _)| test.passes(position.bits))?;
        Some(winner.outcome(position.mover))
    }

    fn moves(&self, position: LocalPosition) -> Vec<Transition> {
        let LocalPosition { mover, bits, .. } = position;
        let after = |bits: Set| LocalPosition { mover: mover.opponent(), bits, ..position };
        let is_legal =
            |rule: &&Rule| rule.by.is_none_or(|by| by == mover) && rule.test.passes(bits);
        let play = |rule: &Rule| Transition {
            label: rule.label,
            next: after(bits & !rule.removes | rule.adds),
        };
        let elsewhere = Transition { label: Some(SharedMove::ELSEWHERE), next: after(bits) };
        self.rules.iter().filter(is_legal).map(play).chain([elsewhere]).collect()
    }

    fn stuck(&self, mover: Player) -> Outcome {
        self.stuck.outcome(mover)
    }

    fn laws(&self) -> HostLaws {
        self.laws
    }
}
