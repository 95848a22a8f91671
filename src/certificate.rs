//! Checks a claimed result from the rules alone. There is no search here, and nothing from `solve`.
//!
//! A walk settles one question, "can the hero force a win?". The checker follows it on the real game
//! and derives every answer itself; the walk only says where to look. A position is settled
//!
//! 1. by its outcome, if it has no moves;
//! 2. for the mover, if one legal move is settled for the mover;
//! 3. against the mover, if every legal move is;
//! 4. as a lemma was, if it has the lemma's address and fits its zone.
//!
//! An address is the mover, with a key or a place. A zone lists items or facts that must be present,
//! and those that must be absent. By induction, an answer holds in each position that has its address
//! and fits its zone. In 1, the game is over there too, with the same answer. In 2, what the move needs
//! is there, and playing it gives a position that fits the child's zone: the move itself sets whatever
//! was dropped from that. In 3, the blockers allow no other moves, and each of these leads to a position
//! that fits its child's zone; one of them is kept legal, unless being stuck is itself a loss. In each,
//! an ending that would change the answer is blocked.
//!
//! Lemmas come before their use, so such a proof is a strategy that makes progress. Where play may be
//! endless, the walk may also *assume* that a position has the answer of endless play, and must then
//! settle it so by 1 to 3. Each rule uses only answers like its own, so no other answer rests on an
//! assumption. And the positions with that answer are a closed set: the player whom it suits can stay
//! among them, and the other cannot leave. Play there ends with that answer, or never ends.
//!
//! Zones are derived from a rulebook, or from this crate's token games. Any other game is certified by
//! exact keys, so its [`Items`](crate::game::Items) are not trusted. `docs/certificates.md` gives the
//! file format.

pub(crate) mod contract;
mod facts;
mod format;
pub(crate) mod gates;
mod items;
pub(crate) mod objective;
pub(crate) mod simulation;
mod upgrade;
mod zone;

use std::borrow::Cow;
use std::fmt;

use rustc_hash::FxHashMap;

use self::facts::ByFacts;
pub use self::format::Certificate;
pub(crate) use self::format::{Sharing, Step};
use self::items::ByItems;
use self::zone::{Address, Basis, ByKeys, Zone};
use crate::game::{Game, Move, Outcome, Player, legal_moves};

/// Why a certificate does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    cause: String,
    is_inconclusive: bool,
}

impl Rejection {
    pub(crate) fn new(cause: String) -> Self {
        Self { cause, is_inconclusive: false }
    }

    /// The checker hit a limit.
    pub(crate) fn inconclusive(cause: String) -> Self {
        Self { cause, is_inconclusive: true }
    }

    /// Whether the checker only gave up. It may on a stored proof that shares zones of a game's own
    /// `Items`, as it plays out every position that such a proof stands for.
    pub fn is_inconclusive(&self) -> bool {
        self.is_inconclusive
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Rejection {}

/// Checks that the certificate proves its claim about the game's position, which is left as it was.
pub fn verify(game: &mut dyn Game, certificate: &Certificate) -> Result<Outcome, Rejection> {
    let questions = match certificate.claim.winner() {
        Some(winner) => vec![(winner, true)],
        None => vec![(Player::First, false), (Player::Second, false)],
    };
    if certificate.walks.len() != questions.len() {
        return Err(Rejection::new(format!("this claim needs {} walks", questions.len())));
    }
    for (number, (walk, (hero, claimed))) in certificate.walks.iter().zip(questions).enumerate() {
        let mut walk = Cow::from(walk);
        let basis: Box<dyn Basis> = match &certificate.sharing {
            Sharing::Keys => Box::new(ByKeys),
            Sharing::Zones if game.as_token_game().is_none() && game.items().is_some() => {
                walk = upgrade::with_keys(game, &walk, hero)?.into();
                Box::new(ByKeys)
            }
            Sharing::Zones => Box::new(ByItems::new(game).map_err(Rejection::new)?),
            Sharing::Facts(place) => Box::new(ByFacts::new(game, place).map_err(Rejection::new)?),
        };
        let mut checker =
            Checker { game, hero, basis, line: vec![Node::default()], lemmas: Vec::new() };
        let shown = checker.follow(&walk);
        if let Some(fault) = game.fault() {
            return Err(Rejection::new(fault.to_string()));
        }
        let shown =
            shown.map_err(|cause| Rejection::new(format!("walk {}, {cause}", number + 1)))?;
        if shown.is_none_or(|answer| answer.hero_wins != claimed) {
            let claim = certificate.claim.in_words(game.is_puzzle());
            return Err(Rejection::new(format!("the proof does not show that {claim}")));
        }
    }
    Ok(certificate.claim)
}

#[derive(Clone)]
struct Answer {
    hero_wins: bool,
    zone: Zone,
}

/// A position on the current line, with what its moves have shown so far.
#[derive(Default)]
struct Node {
    /// The move that led here.
    arrival: Option<Move>,
    /// The legal moves in order, once they are asked for.
    legal: Option<Vec<Move>>,
    /// The first move that suits the mover, with its answer.
    good: Option<(Move, Answer)>,
    /// The moves that do not, each with its latest answer, and the first of them.
    bad: FxHashMap<Move, Answer>,
    first_bad: Option<Move>,
    /// What the walk has added to the zone. A larger zone is always sound.
    pinned: Zone,
    /// Whether the hero was assumed to win here, or assumed not to.
    assumed: Option<bool>,
}

impl Node {
    fn legal(&mut self, game: &dyn Game) -> &[Move] {
        self.legal.get_or_insert_with(|| {
            let mut moves = legal_moves(game);
            moves.sort_unstable();
            moves.dedup();
            moves
        })
    }
}

struct Checker<'a> {
    game: &'a mut dyn Game,
    hero: Player,
    basis: Box<dyn Basis>,
    line: Vec<Node>,
    lemmas: Vec<(Address, Answer)>,
}

impl Checker<'_> {
    /// The answer for the first position, if the walk settles it.
    fn follow(&mut self, walk: &[Step]) -> Result<Option<Answer>, String> {
        let mut answer = Err("it is cut off before its first position is closed".to_owned());
        for (index, &step) in walk.iter().enumerate() {
            match self.take(step, walk.get(index + 1) == Some(&Step::Keep)) {
                Ok(Some(root)) => answer = Ok(root),
                Ok(None) => {}
                Err(cause) => {
                    answer = Err(format!("step {}: {cause}", index + 1));
                    break;
                }
            }
        }
        self.line.iter().rev().flat_map(|node| node.arrival).for_each(|mv| self.game.undo(mv));
        answer
    }

    /// Takes one step. Once that closes the first position, gives what is known about it.
    fn take(&mut self, step: Step, keep: bool) -> Result<Option<Option<Answer>>, String> {
        let mut answer = match (step, self.line.last_mut()) {
            (Step::Keep, _) => return Ok(None),
            (_, None) => return Err("the first position is closed already".into()),
            (Step::Pin(fact), Some(node)) => {
                return self.basis.pin(self.game, fact, &mut node.pinned).map(|()| None);
            }
            (Step::Assume, Some(node)) => {
                let endless = self.game.endless().ok_or("the game has no `endless`")?;
                if !self.basis.is_exact() {
                    return Err("an assumption needs lemmas that are shared by keys".into());
                }
                let hero_wins = *node.assumed.insert(endless == Outcome::win_for(self.hero));
                let answer = Answer { hero_wins, zone: Zone::default() };
                self.lemmas.push((self.basis.address(self.game), answer));
                return Ok(None);
            }
            (Step::Play(mv), Some(node)) => {
                node.legal(self.game).binary_search(&mv).map_err(|_| "the move is illegal")?;
                self.line.push(Node { arrival: Some(mv), ..Node::default() });
                self.basis.play(self.game, mv);
                return Ok(None);
            }
            (Step::Cite(_), Some(Node { assumed: Some(_), .. })) => {
                return Err("an assumption must be shown by its moves, not by a lemma".into());
            }
            (Step::Cite(lemma), _) => Some(self.cite(lemma)?),
            (Step::Close, Some(&mut Node { assumed, .. })) => {
                let answer = self.derive();
                if assumed.is_some() && assumed != answer.as_ref().map(|it| it.hero_wins) {
                    return Err("the assumption is not shown".into());
                }
                answer
            }
        };
        if keep {
            let lemma = answer.clone().ok_or("the lemma is not proved")?;
            self.lemmas.push((self.basis.address(self.game), lemma));
        }
        let Some(mv) = self.line.pop().and_then(|node| node.arrival) else {
            return Ok(Some(answer));
        };
        self.basis.undo(
            self.game,
            mv,
            answer.as_mut().map_or(&mut Zone::default(), |it| &mut it.zone),
        );
        if let (Some(answer), Some(parent)) = (answer, self.line.last_mut()) {
            if answer.hero_wins == (self.game.mover() == self.hero) {
                parent.good.get_or_insert((mv, answer));
            } else {
                parent.bad.insert(mv, answer);
                parent.first_bad.get_or_insert(mv);
            }
        }
        Ok(None)
    }

    /// Rule 4.
    fn cite(&self, lemma: usize) -> Result<Answer, &'static str> {
        let (address, answer) = self.lemmas.get(lemma).ok_or("there is no such lemma yet")?;
        let fits = *address == self.basis.address(self.game) && self.basis.fits(&answer.zone);
        fits.then(|| answer.clone()).ok_or("the lemma does not fit this position")
    }

    /// Rules 1 to 3.
    fn derive(&mut self) -> Option<Answer> {
        let (game, node) = (&*self.game, self.line.last_mut()?);
        let hero_moves = game.mover() == self.hero;
        let mut zone = std::mem::take(&mut node.pinned);
        let hero_wins = if let Some((mv, child)) = node.good.take() {
            zone.absorb(child.zone);
            self.basis.keep_legal(game, mv, &mut zone);
            hero_moves
        } else if node.legal(game).len() > node.bad.len() {
            return None;
        } else {
            for (_, child) in node.bad.drain() {
                zone.absorb(child.zone);
            }
            self.basis.keep_illegal(game, &mut zone);
            if let Some(mv) = node.first_bad {
                if !self.basis.is_stuck_a_loss(game) {
                    self.basis.keep_legal(game, mv, &mut zone);
                }
                !hero_moves
            } else {
                game.outcome() == Outcome::win_for(self.hero)
            }
        };
        let agrees = |outcome| (outcome == Outcome::win_for(self.hero)) == hero_wins;
        self.basis.keep_endings(game, &agrees, &mut zone);
        Some(Answer { hero_wins, zone })
    }
}
