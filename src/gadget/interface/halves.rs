//! Cutting each rule of a whole board into the gadget's half and the host's.
//!
//! The host may keep its own copy of a fact at a port. That spares the gadget a shared move for each set
//! of ports that a move of the host might touch. Any choice of such facts is sound.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::laws::order_of_endings_matters;
use super::{Fault, Sample};
use crate::game::{Condition, Ending, Fact, MoveRule, Player, Rulebook};
use crate::games::RulesBoard;

/// What a rule does with a fact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Use {
    Needs,
    Forbids,
    Removes,
    Adds,
}

impl Use {
    fn writes(self) -> bool {
        matches!(self, Self::Removes | Self::Adds)
    }
}

fn uses_in(condition: &Condition) -> impl Iterator<Item = (Use, Fact)> {
    condition.demands().map(|(fact, value)| (if value { Use::Needs } else { Use::Forbids }, fact))
}

fn uses_of(rule: &MoveRule) -> impl Iterator<Item = (Use, Fact)> {
    let effects =
        rule.effects().map(|(fact, value)| (if value { Use::Adds } else { Use::Removes }, fact));
    uses_in(&rule.condition).chain(effects)
}

/// The gadget's half of one player's move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half {
    by: Player,
    again: bool,
    /// In order.
    uses: Vec<(Use, Fact)>,
}

impl Half {
    pub(super) fn to_rule(&self) -> MoveRule {
        let facts = |wanted: Use| self.uses.iter().filter(move |it| it.0 == wanted).map(|it| it.1);
        let rule = MoveRule { again: self.again, ..MoveRule::by(self.by) };
        let rule = rule.needs(facts(Use::Needs)).forbids(facts(Use::Forbids));
        rule.removes(facts(Use::Removes)).adds(facts(Use::Adds))
    }
}

/// The host's half. Its facts have the same names on both boards.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HostsHalf<'a> {
    by: Player,
    again: bool,
    uses: Vec<(Use, &'a str)>,
}

/// The gadget's halves, and the model's, of the moves that have the same host's half.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group(pub(super) [BTreeSet<Half>; 2]);

impl Group {
    fn is_within(&self, other: &Self) -> bool {
        (0..2).all(|side| self.0[side].is_subset(&other.0[side]))
    }

    /// Whether a host can allow just these moves, by allowing some of the `known`, or a move of its own.
    pub(super) fn is_a_union_of<'a>(&self, known: impl Iterator<Item = &'a Self>) -> bool {
        let parts = known.filter(|part| part.is_within(self)).collect_vec();
        let is_covered = |side: usize, half: &Half| {
            half.uses.is_empty() && self.0[1 - side].contains(half)
                || parts.iter().any(|part| part.0[side].contains(half))
        };
        (0..2).all(|side| self.0[side].iter().all(|half| is_covered(side, half)))
    }
}

/// A group on one board.
#[derive(Clone, Default)]
pub(super) struct Found {
    pub(super) group: Group,
    /// The least name of its moves.
    pub(super) name: String,
    /// Whether the host's half has no condition.
    is_free: bool,
}

impl Found {
    /// Parts come before their unions.
    pub(super) fn rank(&self) -> (usize, &Group, &str) {
        (self.group.0.iter().map(BTreeSet::len).sum(), &self.group, &self.name)
    }

    fn add(&mut self, side: usize, half: Half, name: &str) {
        self.group.0[side].insert(half);
        if self.name.is_empty() || name < self.name.as_str() {
            name.clone_into(&mut self.name);
        }
    }
}

/// One host's two boards, cut.
pub(super) struct Split {
    /// The moves whose host's half is empty, with their names.
    pub(super) unseen: [BTreeMap<Half, String>; 2],
    seen: Vec<Found>,
    /// The start of the gadget's facts.
    pub(super) start: [Vec<bool>; 2],
}

impl Split {
    /// A move that is not inner is shared even where this host has no part in it.
    pub(super) fn groups(&self, inner: &[BTreeMap<Half, String>; 2]) -> Vec<Found> {
        let mut others = BTreeMap::<_, Found>::new();
        for (side, inner) in inner.iter().enumerate() {
            for (half, name) in self.unseen[side].iter().filter(|it| !inner.contains_key(it.0)) {
                others.entry((half.by, half.again)).or_default().add(side, half.clone(), name);
            }
        }
        let others = others.into_values().map(|found| Found { is_free: true, ..found });
        self.seen.iter().cloned().chain(others).collect()
    }

    /// Whether the host has all these shared moves, and can never forbid one.
    pub(super) fn allows_all<'a>(
        &self,
        inner: &[BTreeMap<Half, String>; 2],
        mut shared: impl Iterator<Item = &'a Group>,
    ) -> bool {
        let groups = self.groups(inner);
        shared
            .all(|group| groups.iter().any(|found| found.is_free && group.is_within(&found.group)))
    }
}

/// What the host keeps of one of the gadget's facts.
#[derive(Clone, Copy, PartialEq)]
enum HostsCopy {
    Nothing,
    /// A copy that every move keeps up to date, and that the host reads.
    Mirror,
    /// For a fact that is only ever needed and removed: whether the *host* has left it so far. The
    /// gadget's fact says whether the gadget has, and a move needs both.
    Latch,
}

/// How the sample boards use one of the gadget's facts.
#[derive(Clone, Copy, Default)]
struct Usage {
    is_read_by_host: bool,
    is_written_by_host: bool,
    is_in_hosts_ending: bool,
    cannot_latch: bool,
    /// By a move that could be inner, and that a copy would make shared.
    is_needed_inside: bool,
    is_written_inside: bool,
}

/// What the gadget, or the model, has with no host.
#[derive(Default)]
struct Alone {
    moves: BTreeSet<Half>,
    uses_by_name: FxHashMap<String, FxHashSet<(Use, Fact)>>,
    /// Those that it has in every host too.
    endings: Vec<Ending>,
}

/// Where to cut.
pub(super) struct Cut {
    /// The gadget's facts, in order.
    pub(super) fact_names: Vec<String>,
    facts: FxHashMap<String, Fact>,
    copies: Vec<HostsCopy>,
    alone: [Alone; 2],
    /// It has only `stuck` and `endless`.
    frame: Rulebook,
}

/// A board, with the gadget's number for each of its facts that is the gadget's.
struct Numbered<'a> {
    board: &'a RulesBoard,
    own: Vec<Option<Fact>>,
}

impl<'a> Numbered<'a> {
    fn own_uses(&self, rule: &MoveRule) -> Vec<(Use, Fact)> {
        uses_of(rule)
            .filter_map(|(how, fact)| Some((how, self.own[fact.index()]?)))
            .sorted()
            .collect()
    }

    /// The ending in the gadget's numbers, if it has only the gadget's facts.
    fn own_ending(&self, ending: &Ending) -> Option<Ending> {
        let own = |facts: &[Fact]| {
            facts.iter().map(|fact| self.own[fact.index()]).collect::<Option<Vec<_>>>()
        };
        let Condition { needs, forbids } = &ending.condition;
        let mut own = Ending::won_by(ending.winner).needs(own(needs)?).forbids(own(forbids)?);
        own.tidy();
        Some(own)
    }

    fn moves(&self) -> impl Iterator<Item = (&'a MoveRule, &'a String)> + use<'a> {
        self.board.book.moves.iter().zip(&self.board.move_names)
    }

    fn name(&self, fact: Fact) -> &'a str {
        &self.board.fact_names[fact.index()]
    }
}

fn players_of(rule: &MoveRule) -> impl Iterator<Item = Player> {
    Player::BOTH.into_iter().filter(|&player| rule.is_for(player))
}

impl Cut {
    pub(super) fn read(alone: &Sample, samples: &[Sample]) -> Self {
        let names = alone.iter().flat_map(|board| &board.fact_names);
        let fact_names = names.sorted().dedup().cloned().collect_vec();
        let Rulebook { stuck, endless, .. } = *samples[0][0].book;
        let mut cut = Self {
            facts: fact_names.iter().cloned().zip((0..).map(Fact)).collect(),
            copies: Vec::new(),
            fact_names,
            alone: Default::default(),
            frame: Rulebook { stuck, endless, ..Rulebook::default() },
        };
        cut.alone =
            [0, 1].map(|side| cut.read_alone(&alone[side], samples.iter().map(|it| &*it[side])));
        let copy = |usage: Usage| match (usage.is_read_by_host, usage.is_written_by_host) {
            _ if usage.is_in_hosts_ending => HostsCopy::Mirror,
            (true, false) if !usage.is_written_inside => HostsCopy::Mirror,
            (false, true) if !usage.cannot_latch && !usage.is_needed_inside => HostsCopy::Latch,
            _ => HostsCopy::Nothing,
        };
        cut.copies = cut.usage(samples).into_iter().map(copy).collect();
        cut
    }

    fn numbered<'a>(&self, board: &'a RulesBoard) -> Numbered<'a> {
        let own = board.fact_names.iter().map(|name| self.facts.get(name).copied()).collect();
        Numbered { board, own }
    }

    fn read_alone<'a>(
        &self,
        board: &RulesBoard,
        hosted: impl Iterator<Item = &'a RulesBoard>,
    ) -> Alone {
        let (board, mut alone) = (self.numbered(board), Alone::default());
        for (rule, name) in board.moves() {
            let uses = board.own_uses(rule);
            alone.uses_by_name.entry(name.clone()).or_default().extend(&uses);
            alone.moves.extend(players_of(rule).map(|by| Half {
                by,
                again: rule.again,
                uses: uses.clone(),
            }));
        }
        let own_endings = |board: &Numbered| {
            board.board.book.endings.iter().filter_map(|it| board.own_ending(it)).collect_vec()
        };
        alone.endings = own_endings(&board);
        for board in hosted {
            let present = FxHashSet::from_iter(own_endings(&self.numbered(board)));
            alone.endings.retain(|ending| present.contains(ending));
        }
        alone
    }

    /// What a move does with the gadget's facts that it does not do with no host.
    fn hosts_uses(
        &self,
        side: usize,
        board: &Numbered,
        rule: &MoveRule,
        name: &str,
    ) -> Vec<(Use, Fact)> {
        let alone = &self.alone[side];
        let half = Half {
            by: rule.by.unwrap_or(Player::First),
            again: rule.again,
            uses: board.own_uses(rule),
        };
        if half.uses.len() == uses_of(rule).count() && alone.moves.contains(&half) {
            return Vec::new();
        }
        let own = alone.uses_by_name.get(name);
        half.uses.into_iter().filter(|it| own.is_none_or(|own| !own.contains(it))).collect()
    }

    /// A board's endings without the gadget's, if it has all those.
    fn hosts_endings<'a>(&self, side: usize, board: &Numbered<'a>) -> Option<Vec<&'a Ending>> {
        let mut missing = self.alone[side].endings.iter().cloned().counts();
        let mut hosts = Vec::new();
        for ending in &board.board.book.endings {
            match board.own_ending(ending).and_then(|own| missing.get_mut(&own)) {
                Some(count) if *count > 0 => *count -= 1,
                _ => hosts.push(ending),
            }
        }
        missing.values().all(|&count| count == 0).then_some(hosts)
    }

    fn usage(&self, samples: &[Sample]) -> Vec<Usage> {
        let mut usage = vec![Usage::default(); self.fact_names.len()];
        for side in 0..2 {
            let mut reach_out = FxHashSet::default();
            for board in samples.iter().map(|sample| self.numbered(&sample[side])) {
                for (rule, name) in board.moves() {
                    if uses_of(rule).any(|(_, fact)| board.own[fact.index()].is_none()) {
                        reach_out.insert(name);
                    }
                    for (how, fact) in self.hosts_uses(side, &board, rule, name) {
                        usage[fact.index()].is_read_by_host |= !how.writes();
                        usage[fact.index()].is_written_by_host |= how.writes();
                    }
                }
                unfit_to_latch(&board).for_each(|fact| usage[fact.index()].cannot_latch = true);
                let endings = self.hosts_endings(side, &board).unwrap_or_default();
                let read = endings.iter().flat_map(|ending| ending.condition.demands());
                for fact in read.filter_map(|(fact, _)| board.own[fact.index()]) {
                    usage[fact.index()].is_in_hosts_ending = true;
                }
            }
            for (name, uses) in &self.alone[side].uses_by_name {
                if reach_out.contains(name) && self.alone[1 - side].uses_by_name.contains_key(name)
                {
                    continue;
                }
                for &(how, fact) in uses {
                    usage[fact.index()].is_needed_inside |= how == Use::Needs;
                    usage[fact.index()].is_written_inside |= how.writes();
                }
            }
        }
        usage
    }

    pub(super) fn split(&self, sample: &Sample) -> Result<Split, Fault> {
        let boards = sample.each_ref().map(|board| self.numbered(board));
        let frame = |book: &Rulebook| (book.stuck, book.endless);
        if sample.iter().any(|board| frame(&board.book) != frame(&self.frame)) {
            return Err("`stuck` or `endless` depends on the board");
        } else if boards
            .iter()
            .flat_map(unfit_to_latch)
            .any(|it| self.copies[it.index()] == HostsCopy::Latch)
        {
            return Err("a fact at a port is used as in none of the sample hosts");
        } else if self.hosts_start(&boards[0]) != self.hosts_start(&boards[1]) {
            return Err("the host starts otherwise with the gadget than with the model");
        } else if self.spelt_endings(0, &boards[0])? != self.spelt_endings(1, &boards[1])? {
            return Err("the host has other endings with the gadget than with the model");
        }
        // One side may lack alone what the other has, as when both get an edge between two ports.
        let mut by_host = FxHashSet::default();
        for (side, board) in boards.iter().enumerate() {
            for (rule, name) in board.moves() {
                by_host.extend(
                    self.hosts_uses(side, board, rule, name).into_iter().map(|it| (name, it)),
                );
            }
        }
        let (mut unseen, mut seen) =
            (<[BTreeMap<_, _>; 2]>::default(), BTreeMap::<_, Found>::new());
        for (side, board) in boards.iter().enumerate() {
            for (rule, name) in board.moves() {
                let only_by_host = self.hosts_uses(side, board, rule, name);
                let (mut ours, mut hosts) = (Vec::new(), Vec::new());
                for (how, fact) in uses_of(rule) {
                    let Some(own) = board.own[fact.index()] else {
                        hosts.push((how, board.name(fact)));
                        continue;
                    };
                    let (is_ours, is_hosts) = match self.copies[own.index()] {
                        HostsCopy::Nothing => (true, false),
                        HostsCopy::Mirror if how.writes() => (true, true),
                        HostsCopy::Latch if !how.writes() => (true, true),
                        _ => (
                            !only_by_host.contains(&(how, own)),
                            by_host.contains(&(name, (how, own))),
                        ),
                    };
                    ours.extend(is_ours.then_some((how, own)));
                    hosts.extend(is_hosts.then_some((how, board.name(fact))));
                }
                ours.sort_unstable();
                hosts.sort_unstable();
                for by in players_of(rule) {
                    let half = Half { by, again: rule.again, uses: ours.clone() };
                    if hosts.is_empty() {
                        let known: &mut String =
                            unseen[side].entry(half).or_insert_with(|| name.clone());
                        *known = name.min(known).clone();
                    } else {
                        let found = seen
                            .entry(HostsHalf { by, again: rule.again, uses: hosts.clone() })
                            .or_default();
                        found.is_free = hosts.iter().all(|(how, _)| how.writes());
                        found.add(side, half, name);
                    }
                }
            }
        }
        let start = boards.each_ref().map(|board| {
            let mut start = vec![false; self.fact_names.len()];
            for (own, &is_true) in board.own.iter().zip(&board.board.book.start) {
                own.iter().for_each(|own| start[own.index()] = is_true);
            }
            start
        });
        Ok(Split { unseen, seen: seen.into_values().collect(), start })
    }

    fn is_known_to_host(&self, board: &Numbered, fact: usize) -> bool {
        board.own[fact].is_none_or(|own| self.copies[own.index()] == HostsCopy::Mirror)
    }

    fn hosts_start<'a>(&self, board: &Numbered<'a>) -> FxHashSet<&'a str> {
        let true_facts = board.board.book.start.iter().positions(|&is_true| is_true);
        let hosts = true_facts.filter(|&fact| self.is_known_to_host(board, fact));
        hosts.map(|fact| board.name(Fact(fact as u32))).collect()
    }

    /// The host's endings, by the names of their facts. They are in order, if that matters.
    fn spelt_endings<'a>(
        &self,
        side: usize,
        board: &Numbered<'a>,
    ) -> Result<Vec<SpeltEnding<'a>>, Fault> {
        let hosts = self
            .hosts_endings(side, board)
            .ok_or("the host has a part in an ending of the gadget")?;
        let mut facts = hosts.iter().flat_map(|ending| ending.condition.demands());
        if !facts.all(|(fact, _)| self.is_known_to_host(board, fact.index())) {
            return Err("an ending reads a fact of the gadget that none did in the sample hosts");
        }
        let spelt = |ending: &&Ending| -> SpeltEnding {
            let uses = uses_in(&ending.condition).map(|(how, fact)| (how, board.name(fact)));
            (ending.winner.into(), uses.sorted().collect())
        };
        let (book, own) = (&board.board.book, &self.alone[side].endings);
        if !order_of_endings_matters(book) {
            return Ok(hosts.iter().map(spelt).sorted().dedup().collect());
        }
        let first = book.endings.iter().take(own.len()).map(|ending| board.own_ending(ending));
        if first.eq(own.iter().cloned().map(Some)) {
            Ok(hosts.iter().map(spelt).collect())
        } else {
            Err("an ending of the host may come before one of the gadget, with another winner")
        }
    }

    /// Whether each of the group's moves is one that its side has with no host.
    pub(super) fn has_alone(&self, group: &Group, name: &str) -> bool {
        let has = |(halves, alone): (&BTreeSet<Half>, &Alone)| {
            halves.is_subset(&alone.moves) && alone.uses_by_name.contains_key(name)
        };
        group.0.iter().zip(&self.alone).all(has)
    }

    /// A side's rules, but for its start and its moves.
    pub(super) fn frame(&self, side: usize) -> Rulebook {
        Rulebook { endings: self.alone[side].endings.clone(), ..self.frame.clone() }
    }
}

/// The winner, and the condition.
type SpeltEnding<'a> = (&'static str, Vec<(Use, &'a str)>);

/// The gadget's facts that a move adds or forbids, or that an ending reads.
fn unfit_to_latch(board: &Numbered) -> impl Iterator<Item = Fact> {
    let book = &board.board.book;
    let in_moves =
        book.moves.iter().flat_map(|rule| rule.adds.iter().chain(&rule.condition.forbids));
    let in_endings = book.endings.iter().flat_map(|ending| ending.condition.demands());
    let facts = in_moves.copied().chain(in_endings.map(|(fact, _)| fact));
    facts.filter_map(|fact| board.own[fact.index()])
}
