//! A flow of least cost, by successive shortest paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

struct Arc {
    from: usize,
    to: usize,
    cost: i64,
    capacity: i64,
    flow: i64,
}

/// How a search came to a node: by which arc, and at what cost.
#[derive(Clone, Copy)]
struct Arrival {
    arc: usize,
    cost: i64,
}

pub(super) const UNBOUNDED: i64 = i64::MAX;

pub(super) struct Network {
    arcs: Vec<Arc>,
    arcs_at: Vec<Vec<usize>>,
    /// What each node has yet to send; negative where it still needs some.
    pub(super) surplus: Vec<i64>,
    /// No arc with room may cost less than the rise in price along it, and none with flow more.
    pub(super) prices: Vec<i64>,
    arrivals: Vec<Option<Arrival>>,
}

impl Network {
    pub(super) fn new(node_count: usize) -> Self {
        Self {
            arcs: Vec::new(),
            arcs_at: vec![Vec::new(); node_count],
            surplus: vec![0; node_count],
            prices: vec![0; node_count],
            arrivals: vec![None; node_count],
        }
    }

    /// Adds an arc, and gives its number.
    pub(super) fn add_arc(&mut self, from: usize, to: usize, cost: i64, capacity: i64) -> usize {
        self.arcs_at[from].push(self.arcs.len());
        self.arcs_at[to].push(self.arcs.len());
        self.arcs.push(Arc { from, to, cost, capacity, flow: 0 });
        self.arcs.len() - 1
    }

    pub(super) fn flow(&self, arc: usize) -> i64 {
        self.arcs[arc].flow
    }

    /// Sends every surplus. There must be a way to.
    pub(super) fn settle(&mut self) {
        for sender in 0..self.surplus.len() {
            while self.surplus[sender] > 0 {
                self.send_from(sender);
            }
        }
    }

    /// Sends one unit to the nearest node that needs one.
    fn send_from(&mut self, sender: usize) {
        let (reached, receiver) = self.search(sender);
        let arrival = |arrivals: &[Option<Arrival>], node: usize| arrivals[node].expect("reached");
        let mut here = receiver;
        while here != sender {
            let arc = &mut self.arcs[arrival(&self.arrivals, here).arc];
            let is_forwards = arc.to == here;
            arc.flow += if is_forwards { 1 } else { -1 };
            here = if is_forwards { arc.from } else { arc.to };
        }
        self.surplus[sender] -= 1;
        self.surplus[receiver] += 1;
        let furthest = arrival(&self.arrivals, receiver).cost;
        for node in reached {
            self.prices[node] += (arrival(&self.arrivals, node).cost - furthest).min(0);
            self.arrivals[node] = None;
        }
    }

    /// Dijkstra's search, breadth first among equal costs. Gives the nodes reached, and the receiver.
    fn search(&mut self, sender: usize) -> (Vec<usize>, usize) {
        let mut reached = vec![sender];
        self.arrivals[sender] = Some(Arrival { arc: usize::MAX, cost: 0 });
        let mut queue = BinaryHeap::from([Reverse((0, 0, sender))]);
        loop {
            let Reverse((cost, _, here)) = queue.pop().expect("the surpluses add up");
            if self.surplus[here] < 0 {
                return (reached, here);
            }
            if self.arrivals[here].is_some_and(|best| best.cost < cost) {
                continue;
            }
            for &number in &self.arcs_at[here] {
                let (there, toll) = match self.arcs[number] {
                    Arc { from, to, cost, capacity, flow } if from == here && flow < capacity => {
                        (to, cost)
                    }
                    Arc { from, to, cost, flow: 1.., .. } if to == here => (from, -cost),
                    _ => continue,
                };
                let cost = cost + toll + self.prices[here] - self.prices[there];
                if self.arrivals[there].is_none_or(|best| cost < best.cost) {
                    let earlier = self.arrivals[there].replace(Arrival { arc: number, cost });
                    reached.extend(earlier.is_none().then_some(there));
                    queue.push(Reverse((cost, reached.len(), there)));
                }
            }
        }
    }
}
