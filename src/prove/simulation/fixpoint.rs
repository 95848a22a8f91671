//! Finds claims that support each other, and looks at no more of them than it must.
//!
//! This is Liu and Smolka's local algorithm for a greatest fixed point. Each claim takes its first way
//! that rests on no failed claim, and is taken to hold meanwhile. When a claim runs out of ways, those
//! that rest on it choose again. Where inner moves can be undone, the chosen ways may then go round a
//! circle that gets nowhere. Those claims are given ways that do get somewhere, or else fail.

use rustc_hash::FxHashMap;

use super::ways::{Premise, WAYS_ALONE, Ways};
use crate::certificate::simulation::{Claim, StateId};
use crate::prove::budget::{Budget, Stop};

/// A node with its entries in the index and in the final walk, and room for them to grow.
const BYTES_PER_NODE: usize = 160;

/// An index into the nodes.
type NodeId = usize;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// Nothing rests on it yet.
    Idle,
    Standing,
    Failed,
}

struct Node {
    claim: Claim,
    status: Status,
    /// The way that it has taken or, while idle, will try first.
    way: u32,
    /// Whether ways before that one may still be open.
    is_rerouted: bool,
    /// Counts its choices, which tells the premises of its present way from stale ones.
    choices: u32,
    /// The last entry of the list of what rests on it.
    last_support: Option<u32>,
}

/// One choice of a way. The starts are `None`.
type Choice = Option<(u32, u32)>;

struct Support {
    choice: Choice,
    previous: Option<u32>,
}

/// The claims that the starts rest on, each after those of its premises that may not recur.
pub(super) fn claims_for_the_starts(
    ways: &mut Ways,
    starts: &[[StateId; 2]],
    bytes_in_use: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Claim>>, Stop> {
    let Some(roots) = ways.of_starts(starts) else { return Ok(None) };
    let roots: Vec<Claim> = roots.iter().map(|premise| premise.claim).collect();
    let mut fixpoint = Fixpoint {
        ways,
        budget,
        bytes_in_use,
        nodes: Vec::new(),
        ids: FxHashMap::default(),
        supports: Vec::new(),
        to_do: roots.iter().map(|&claim| (claim, None)).collect(),
    };
    while fixpoint.settle()? {
        let Walk { order, on_circles } = fixpoint.walk(&roots)?;
        if on_circles.is_empty() {
            return Ok(Some(order));
        } else if !fixpoint.ways.states_endless_play() {
            return Err(Stop::Endless);
        }
        fixpoint.reroute(on_circles)?;
    }
    Ok(None)
}

struct Fixpoint<'a, 'b, 'c> {
    ways: &'c mut Ways<'a, 'b>,
    budget: &'c mut Budget,
    bytes_in_use: usize,
    nodes: Vec<Node>,
    ids: FxHashMap<Claim, u32>,
    supports: Vec<Support>,
    /// Premises to look at, each with the choice that rests on it.
    to_do: Vec<(Claim, Choice)>,
}

/// What a walk along the chosen ways met.
#[derive(Default)]
struct Walk {
    order: Vec<Claim>,
    /// A node of each circle of premises that may not recur.
    on_circles: Vec<NodeId>,
}

impl Fixpoint<'_, '_, '_> {
    /// Goes on until no standing claim rests on a failed one. False if a start fails.
    fn settle(&mut self) -> Result<bool, Stop> {
        while let Some((claim, choice)) = self.to_do.pop() {
            if choice.is_some_and(|(id, count)| self.nodes[id as usize].choices != count) {
                continue;
            }
            self.spend(0)?;
            let id = self.node_of(claim);
            if self.nodes[id].status == Status::Idle {
                self.choose(id, self.nodes[id].way as usize)?;
            }
            match (self.nodes[id].status, choice) {
                (Status::Failed, None) => return Ok(false),
                (Status::Failed, Some((parent, _))) => self.choose_again(parent as NodeId)?,
                _ => {
                    let previous = self.nodes[id].last_support.replace(self.supports.len() as u32);
                    self.supports.push(Support { choice, previous });
                }
            }
        }
        Ok(true)
    }

    fn choose_again(&mut self, id: NodeId) -> Result<(), Stop> {
        self.choose(id, self.nodes[id].way as usize + 1)
    }

    /// Has a node take its first open way from `first` on, or fail.
    fn choose(&mut self, id: NodeId, first: usize) -> Result<(), Stop> {
        let claim = self.nodes[id].claim;
        let skipped = if self.nodes[id].is_rerouted { first } else { 0 };
        for way in (first..self.ways.count(claim)).chain(0..skipped) {
            let Some(premises) = self.open_way(claim, way)? else { continue };
            let node = &mut self.nodes[id];
            (node.status, node.way) = (Status::Standing, way as u32);
            node.choices += 1;
            let choice = Some((id as u32, node.choices));
            self.to_do.extend(premises.iter().rev().map(|premise| (premise.claim, choice)));
            return Ok(());
        }
        self.fail(id);
        Ok(())
    }

    /// The premises of a way, unless it is closed or one of them has failed.
    fn open_way(&mut self, claim: Claim, way: usize) -> Result<Option<Vec<Premise>>, Stop> {
        let Some(premises) = self.ways.way(claim, way) else { return Ok(None) };
        let has_failed = |premise: &Premise| {
            let id = self.ids.get(&premise.claim);
            id.is_some_and(|&id| self.nodes[id as usize].status == Status::Failed)
        };
        let count = premises.len();
        let open = if premises.iter().any(has_failed) { None } else { Some(premises.to_vec()) };
        self.spend(count.max(1))?;
        Ok(open)
    }

    fn fail(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        node.status = Status::Failed;
        node.choices += 1;
        let mut next = node.last_support.take();
        while let Some(support) = next.map(|entry| &self.supports[entry as usize]) {
            self.to_do.push((node.claim, support.choice));
            next = support.previous;
        }
    }

    fn node_of(&mut self, claim: Claim) -> NodeId {
        *self.ids.entry(claim).or_insert_with(|| {
            self.nodes.push(Node {
                claim,
                status: Status::Idle,
                way: 0,
                is_rerouted: false,
                choices: 0,
                last_support: None,
            });
            self.nodes.len() as u32 - 1
        }) as NodeId
    }

    fn spend(&mut self, nodes: usize) -> Result<(), Stop> {
        let lists = 2 * (size_of_val(&self.supports[..]) + size_of_val(&self.to_do[..]));
        let bytes = self.ways.bytes() + self.nodes.len() * BYTES_PER_NODE + lists;
        if self.bytes_in_use + bytes > self.budget.memory {
            return Err(Stop::MEMORY);
        }
        self.budget.spend(nodes)
    }

    /// Depth first along the premises that may not recur. The others wait their turn.
    fn walk(&mut self, roots: &[Claim]) -> Result<Walk, Stop> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        enum Task {
            Enter(NodeId),
            Leave(NodeId),
        }
        let (mut walk, mut marks) = (Walk::default(), vec![Mark::New; self.nodes.len()]);
        let mut waiting: Vec<NodeId> = roots.iter().map(|root| self.ids[root] as NodeId).collect();
        let mut tasks = Vec::new();
        while let Some(task) = tasks.pop().or_else(|| waiting.pop().map(Task::Enter)) {
            match task {
                Task::Enter(id) if marks[id] == Mark::Open => walk.on_circles.push(id),
                Task::Enter(id) if marks[id] == Mark::Done => {}
                Task::Enter(id) => {
                    self.spend(1)?;
                    marks[id] = Mark::Open;
                    tasks.push(Task::Leave(id));
                    let Node { claim, way, .. } = self.nodes[id];
                    for premise in self.ways.way(claim, way as usize).unwrap_or_default() {
                        let next = self.ids[&premise.claim] as NodeId;
                        if !premise.may_recur {
                            tasks.push(Task::Enter(next));
                        } else if marks[next] == Mark::New {
                            waiting.push(next);
                        }
                    }
                }
                Task::Leave(id) => {
                    marks[id] = Mark::Done;
                    let Node { claim, way, .. } = self.nodes[id];
                    if !matches!(claim, Claim::Pair(_)) || way as usize >= WAYS_ALONE {
                        walk.order.push(claim);
                    }
                }
            }
        }
        Ok(walk)
    }

    /// Takes all that these nodes can come to by premises that may not recur. Among those it finds,
    /// as a least fixed point, a way for each that leads out; a node with none fails.
    fn reroute(&mut self, mut region: Vec<NodeId>) -> Result<(), Stop> {
        struct Candidate {
            node: NodeId,
            way: usize,
            /// How many of its premises have no way out yet.
            missing: usize,
        }
        region.sort_unstable();
        region.dedup();
        // For each node of the region, the candidates that wait for it.
        let mut waiting: FxHashMap<NodeId, Vec<usize>> =
            region.iter().map(|&id| (id, Vec::new())).collect();
        let (mut candidates, mut next) = (Vec::new(), 0);
        let bytes_before = self.bytes_in_use;
        while let Some(&node) = region.get(next) {
            next += 1;
            let claim = self.nodes[node].claim;
            for way in 0..self.ways.count(claim) {
                let Some(mut premises) = self.open_way(claim, way)? else { continue };
                premises.retain(|premise| !premise.may_recur);
                for premise in &premises {
                    let id = self.node_of(premise.claim);
                    let list = waiting.entry(id).or_insert_with(|| {
                        region.push(id);
                        Vec::new()
                    });
                    list.push(candidates.len());
                }
                self.bytes_in_use += 2 * size_of::<Candidate>() + 16 * premises.len();
                candidates.push(Candidate { node, way, missing: premises.len() });
            }
        }
        self.bytes_in_use = bytes_before;
        let mut ready: std::collections::VecDeque<usize> =
            (0..candidates.len()).filter(|&number| candidates[number].missing == 0).collect();
        while let Some(number) = ready.pop_front() {
            let Candidate { node, way, .. } = candidates[number];
            let Some(others) = waiting.remove(&node) else { continue };
            self.take_way(node, way)?;
            for other in others {
                candidates[other].missing -= 1;
                ready.extend((candidates[other].missing == 0).then_some(other));
            }
        }
        region.into_iter().filter(|id| waiting.contains_key(id)).for_each(|id| self.fail(id));
        Ok(())
    }

    fn take_way(&mut self, id: NodeId, way: usize) -> Result<(), Stop> {
        let node = &mut self.nodes[id];
        let has_changed = std::mem::replace(&mut node.way, way as u32) != way as u32;
        node.is_rerouted |= has_changed;
        if has_changed && node.status == Status::Standing { self.choose(id, way) } else { Ok(()) }
    }
}
