//! Laws of a whole game that a proof may lean on. Each is read off the form of the rules.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::certificate::simulation::{Ends, Exhausted, HostLaws};
use crate::game::{Fact, MoveRule, Player, Rulebook, Winner};

/// A set of winners, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Winners(u8);

impl Winners {
    fn only(winner: impl Into<Winner>) -> Self {
        Self(1 << winner.into() as u8)
    }

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What holds of some boards.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    is_puzzle: bool,
    /// Turns alternate, a move that is illegal stays so, and play ends only with a player stuck.
    is_placement: bool,
    is_impartial: bool,
    /// The players claim free things in turn, and endings ask only for what has been claimed.
    is_positional: bool,
    /// Of the endings that each player's moves may bring about.
    winners: [Winners; 2],
    /// Whether the host allows each shared move at all times.
    pub(super) never_forbids: bool,
}

impl Traits {
    pub(super) fn of(book: &Rulebook) -> Self {
        let brought_about = winners_by_effect(book);
        let winners = Player::BOTH.map(|player| {
            let moves = book.moves.iter().filter(|rule| rule.is_for(player));
            moves.map(|rule| winners_after(rule, &brought_about)).fold(Winners(0), Winners::or)
        });
        let alternates = book.moves.iter().all(|rule| !rule.again);
        let last_move_decides = matches!(book.stuck, Winner::Mover | Winner::Opponent);
        Self {
            is_puzzle: book.is_puzzle(),
            is_placement: alternates
                && last_move_decides
                && book.endings.is_empty()
                && only_closes(book),
            is_impartial: book.moves.iter().all(|rule| rule.by.is_none()),
            is_positional: alternates && !last_move_decides && only_claims(book),
            winners,
            never_forbids: true,
        }
    }

    /// What holds of both.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            is_puzzle: self.is_puzzle && other.is_puzzle,
            is_placement: self.is_placement && other.is_placement,
            is_impartial: self.is_impartial && other.is_impartial,
            is_positional: self.is_positional && other.is_positional,
            winners: [0, 1].map(|player| self.winners[player].or(other.winners[player])),
            never_forbids: self.never_forbids && other.never_forbids,
        }
    }

    pub(super) fn laws(self) -> HostLaws {
        if self.is_puzzle {
            HostLaws::PUZZLE
        } else if self.is_placement {
            let once_stuck = if self.is_impartial { Exhausted::Both } else { Exhausted::Mover };
            HostLaws { ends: [Ends::Never; 2], once_stuck, ..HostLaws::ANY }
        // Where no ending was seen, the hosts lacked whatever decides the game.
        } else if self.is_positional && self.winners != [Winners(0); 2] {
            let ends = self.winners.map(|winners| match winners {
                Winners(0) => Ends::Never,
                _ if winners == Winners::only(Player::First) => Ends::First,
                _ if winners == Winners::only(Player::Second) => Ends::Second,
                _ => Ends::Any,
            });
            HostLaws {
                forbids: !self.never_forbids,
                ends,
                once_stuck: Exhausted::Both,
                a_move_never_hurts: matches!(
                    ends,
                    [Ends::Never | Ends::First, Ends::Never | Ends::Second]
                ),
                ..HostLaws::ANY
            }
        } else {
            HostLaws::ANY
        }
    }
}

/// Whether no move brings about what a move asks for.
fn only_closes(book: &Rulebook) -> bool {
    let mut is_asked = vec![[false; 2]; book.fact_count()];
    for (fact, value) in book.moves.iter().flat_map(|rule| rule.condition.demands()) {
        is_asked[fact.index()][usize::from(value)] = true;
    }
    let mut effects = book.moves.iter().flat_map(MoveRule::effects);
    effects.all(|(fact, value)| !is_asked[fact.index()][usize::from(value)])
}

/// Whether each move uses up one fact that nothing else reads, and either player can do so in one way.
fn only_claims(book: &Rulebook) -> bool {
    let mut takers = FxHashMap::<Fact, [usize; 2]>::default();
    for rule in &book.moves {
        match rule.condition.needs[..] {
            [free] if rule.removes == [free] && rule.condition.forbids.is_empty() => {
                for player in Player::BOTH {
                    takers.entry(free).or_default()[player as usize] +=
                        usize::from(rule.is_for(player));
                }
            }
            _ => return false,
        }
    }
    let added = book.moves.iter().flat_map(|rule| &rule.adds);
    let mut read = added.chain(book.endings.iter().flat_map(|ending| &ending.condition.needs));
    takers.values().all(|&counts| counts == [1, 1])
        && read.all(|fact| !takers.contains_key(fact))
        && book.endings.iter().all(|ending| ending.condition.forbids.is_empty())
}

/// For each value of a fact, the winners of the endings that ask for it.
fn winners_by_effect(book: &Rulebook) -> FxHashMap<(Fact, bool), Winners> {
    let mut winners = FxHashMap::<_, Winners>::default();
    for ending in &book.endings {
        for demand in ending.condition.demands() {
            let known = winners.entry(demand).or_default();
            *known = known.or(Winners::only(ending.winner));
        }
    }
    winners
}

fn winners_after(rule: &MoveRule, by_effect: &FxHashMap<(Fact, bool), Winners>) -> Winners {
    rule.effects()
        .filter_map(|effect| by_effect.get(&effect).copied())
        .fold(Winners(0), Winners::or)
}

/// Whether two endings with different winners might come to hold at once.
pub(super) fn order_of_endings_matters(book: &Rulebook) -> bool {
    let by_effect = winners_by_effect(book);
    let at_start = book.endings.iter().filter(|ending| {
        ending.condition.demands().all(|(fact, value)| book.start[fact.index()] == value)
    });
    !at_start.map(|ending| ending.winner).all_equal()
        || book.moves.iter().any(|rule| winners_after(rule, &by_effect).0.count_ones() > 1)
}
