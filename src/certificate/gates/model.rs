//! A board's moves as literals, with the facts that the argument adds.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use rustworkx_core::petgraph::unionfind::UnionFind;

use super::{Layout, Role, Row};
use crate::game::{Fact, Move, MoveRule, Player, Rulebook};

/// A fact with a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal {
    pub(super) fact: Fact,
    pub(super) value: bool,
}

impl Literal {
    pub(super) fn new(fact: Fact, value: bool) -> Self {
        Self { fact, value }
    }

    pub(super) fn opposite(self) -> Self {
        Self::new(self.fact, !self.value)
    }

    fn index(self) -> usize {
        2 * self.fact.index() + usize::from(self.value)
    }
}

/// A move of one player.
#[derive(Clone)]
pub(super) struct Rule {
    pub(super) mv: Move,
    pub(super) demands: Vec<Literal>,
    pub(super) effects: Vec<Literal>,
}

impl Rule {
    pub(super) fn facts(&self) -> impl Iterator<Item = Fact> + Clone {
        self.demands.iter().chain(&self.effects).map(|literal| literal.fact)
    }
}

pub(super) struct Model<'a> {
    pub(super) layout: &'a Layout,
    /// The board's facts, then those of the wires, and two for each gate that only variables use.
    start: Vec<bool>,
    board_facts: usize,
    rules: [Vec<Rule>; 2],
    /// For each wire, the gate at which it starts; and the one at which it ends, with its place there.
    starts: Vec<usize>,
    ends: Vec<(usize, usize)>,
}

impl<'a> Model<'a> {
    pub(super) fn new(book: &Rulebook, layout: &'a Layout) -> Self {
        let added = [vec![false; layout.wires], vec![true; 2 * layout.gates.len()]].concat();
        let start = [&book.start[..], &added].concat();
        let (mut starts, mut ends) = (vec![0; layout.wires], vec![(0, 0); layout.wires]);
        for (number, gate) in layout.gates.iter().enumerate() {
            gate.outputs.iter().for_each(|&wire| starts[wire] = number);
            (0..).zip(&gate.inputs).for_each(|(place, &wire)| ends[wire] = (number, place));
        }
        let (board_facts, rules) = (book.fact_count(), Default::default());
        let mut model = Self { layout, start, board_facts, rules, starts, ends };
        model.rules = Player::BOTH.map(|player| {
            let own = book.moves.iter().enumerate().filter(|(_, rule)| rule.is_for(player));
            own.map(|(mv, rule)| model.rule(player, mv, rule)).collect()
        });
        model
    }

    fn rule(&self, player: Player, mv: Move, rule: &MoveRule) -> Rule {
        let literal = |(fact, value)| Literal::new(fact, value);
        let mut effects = rule.effects().map(literal).collect_vec();
        if player == Player::First {
            let wires = self.layout.wires_of[mv].iter();
            effects.extend(wires.map(|&wire| Literal::new(self.is_on(wire), true)));
        }
        Rule { mv, demands: rule.condition.demands().map(literal).collect(), effects }
    }

    pub(super) fn rules(&self, player: Player) -> &[Rule] {
        &self.rules[player as usize]
    }

    pub(super) fn at_start(&self, fact: Fact) -> bool {
        self.start[fact.index()]
    }

    /// A fact's value if this is the only move that has been made.
    pub(super) fn after_opening(&self, opening: &Rule, fact: Fact) -> bool {
        let effect = opening.effects.iter().find(|effect| effect.fact == fact);
        effect.map_or(self.at_start(fact), |effect| effect.value)
    }

    pub(super) fn start_of(&self, wire: usize) -> usize {
        self.starts[wire]
    }

    pub(super) fn end_of(&self, wire: usize) -> (usize, usize) {
        self.ends[wire]
    }

    pub(super) fn is_legal_at_start(&self, rule: &Rule) -> bool {
        rule.demands.iter().all(|demand| self.at_start(demand.fact) == demand.value)
    }

    pub(super) fn is_added(&self, fact: Fact) -> bool {
        fact.index() >= self.board_facts
    }

    pub(super) fn is_on(&self, wire: usize) -> Fact {
        Fact((self.board_facts + wire) as u32)
    }

    /// A variable's input: the second player has not got it.
    pub(super) fn is_kept(&self, variable: usize) -> Fact {
        self.is_on(self.layout.wires + variable)
    }

    pub(super) fn is_untouched(&self, variable: usize) -> Fact {
        self.is_kept(self.layout.gates.len() + variable)
    }

    /// The inverse of `is_untouched`.
    pub(super) fn untouched_variable(&self, fact: Fact) -> Option<usize> {
        fact.index().checked_sub(self.is_untouched(0).index())
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        self.layout.gates.iter().positions(|gate| gate.role == Role::Variable)
    }

    /// The facts of a gate's inputs, and of its outputs.
    pub(super) fn signals(&self, gate: usize) -> [Vec<Fact>; 2] {
        let of = |wires: &[usize]| wires.iter().map(|&wire| self.is_on(wire)).collect();
        let it = &self.layout.gates[gate];
        let inputs =
            if it.role == Role::Variable { vec![self.is_kept(gate)] } else { of(&it.inputs) };
        [inputs, of(&it.outputs)]
    }

    /// What a row says of its gate's signals.
    pub(super) fn case(&self, gate: usize, row: Row) -> Vec<Literal> {
        let sides = self.signals(gate).into_iter().zip([row.inputs, row.outputs]);
        let literals = |(facts, bits): (Vec<Fact>, u8)| {
            (0..).zip(facts).map(move |(place, fact)| Literal::new(fact, bits >> place & 1 == 1))
        };
        sides.flat_map(literals).collect()
    }

    /// The rules of each gate, and the spare ones.
    pub(super) fn by_gate<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
    ) -> (Vec<Vec<&'r Rule>>, Vec<&'r Rule>) {
        let (mut of_gates, mut spare) = (vec![Vec::new(); self.layout.gates.len()], Vec::new());
        for rule in rules {
            self.layout.gate_of[rule.mv].map_or(&mut spare, |gate| &mut of_gates[gate]).push(rule);
        }
        (of_gates, spare)
    }
}

/// At least the literals that can ever hold. A move that demands another is never legal.
#[derive(Clone)]
pub(super) struct Possible(FixedBitSet);

impl Possible {
    pub(super) fn at_start(model: &Model) -> Self {
        let mut possible = Self(FixedBitSet::with_capacity(2 * model.start.len()));
        for (fact, &value) in (0..).zip(&model.start) {
            possible.admit(Literal::new(Fact(fact), value));
        }
        possible
    }

    /// Says whether it is new.
    pub(super) fn admit(&mut self, literal: Literal) -> bool {
        !self.0.put(literal.index())
    }

    /// Admits whatever these rules can bring about, were every literal to stay true once it is.
    pub(super) fn closed_under<'r>(mut self, rules: impl IntoIterator<Item = &'r Rule>) -> Self {
        let mut waiting: FxHashMap<Literal, Vec<(&Rule, usize)>> = FxHashMap::default();
        // Each rule goes with the number of its demands that are known to be possible.
        let mut woken = rules.into_iter().map(|rule| (rule, 0)).collect_vec();
        while let Some((rule, met)) = woken.pop() {
            if let Some(unmet) = (met..rule.demands.len()).find(|&at| !self.has(rule.demands[at])) {
                waiting.entry(rule.demands[unmet]).or_default().push((rule, unmet));
                continue;
            }
            for &effect in &rule.effects {
                if self.admit(effect) {
                    woken.extend(waiting.remove(&effect).unwrap_or_default());
                }
            }
        }
        self
    }

    pub(super) fn has(&self, literal: Literal) -> bool {
        self.0[literal.index()]
    }

    pub(super) fn allows(&self, rule: &Rule) -> bool {
        rule.demands.iter().all(|&demand| self.has(demand))
    }

    pub(super) fn varies(&self, fact: Fact) -> bool {
        self.has(Literal::new(fact, false)) && self.has(Literal::new(fact, true))
    }

    /// The facts that vary among those of these rules. Facts of one rule stay close together.
    pub(super) fn facts_of<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> Vec<Fact> {
        rules.into_iter().flat_map(Rule::facts).filter(|&fact| self.varies(fact)).unique().collect()
    }

    /// The places of the rules, in groups of which none mentions a fact that another changes.
    /// Each group is in order, and so are their first members.
    pub(super) fn groups(&self, rules: &[&Rule]) -> Vec<Vec<usize>> {
        let mut writers = FxHashMap::default();
        for (place, rule) in rules.iter().enumerate() {
            let facts = rule.effects.iter().map(|effect| effect.fact);
            writers.extend(facts.filter(|&fact| self.varies(fact)).map(|fact| (fact, place)));
        }
        let mut joined = UnionFind::new(rules.len());
        for (place, rule) in rules.iter().enumerate() {
            for &writer in rule.facts().filter_map(|fact| writers.get(&fact)) {
                joined.union(place, writer);
            }
        }
        let mut groups = vec![Vec::new(); rules.len()];
        (0..rules.len()).for_each(|place| groups[joined.find_mut(place)].push(place));
        groups.retain(|group| !group.is_empty());
        groups.sort_unstable_by_key(|group| group[0]);
        groups
    }

    /// The rules themselves, in those groups.
    pub(super) fn grouped<'r>(&self, rules: &[&'r Rule]) -> Vec<Vec<&'r Rule>> {
        let members = |group: Vec<usize>| group.into_iter().map(|place| rules[place]).collect();
        self.groups(rules).into_iter().map(members).collect()
    }
}

/// Rules, by the literals that they demand.
pub(super) struct Readers<'r>(FxHashMap<Literal, Vec<&'r Rule>>);

impl<'r> Readers<'r> {
    /// Of the rules that may be legal.
    pub(super) fn new(rules: &'r [Rule], possible: &Possible) -> Self {
        let mut readers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for rule in rules.iter().filter(|rule| possible.allows(rule)) {
            for &demand in rule.demands.iter().filter(|demand| possible.varies(demand.fact)) {
                readers.entry(demand).or_default().push(rule);
            }
        }
        Self(readers)
    }

    /// Those that demand any of these.
    pub(super) fn of(&self, literals: impl Iterator<Item = Literal>) -> Vec<&'r Rule> {
        let readers = literals.unique().filter_map(|literal| self.0.get(&literal)).flatten();
        readers.copied().unique_by(|rule| rule.mv).collect()
    }

    /// Those that any of these rules may make legal.
    pub(super) fn provoked_by(&self, rules: &[&Rule]) -> Vec<&'r Rule> {
        self.of(rules.iter().flat_map(|rule| &rule.effects).copied())
    }
}
