//! The graph that is laid out: simple, undirected, and made connected by edges that are not drawn.

/// The length of an edge in an automatic layout.
pub(super) const EDGE_LENGTH: f64 = 1.4;

#[derive(Clone)]
pub(super) struct Skeleton {
    pub(super) edges: Vec<(usize, usize)>,
    pub(super) neighbours: Vec<Vec<usize>>,
}

impl Skeleton {
    pub(super) fn of(vertex_count: usize, edges: &[(usize, usize)]) -> Self {
        let mut simple: Vec<_> =
            edges.iter().map(|&(from, to)| (from.min(to), from.max(to))).collect();
        simple.sort_unstable();
        simple.dedup();
        let mut graph = Self { edges: Vec::new(), neighbours: vec![Vec::new(); vertex_count] };
        simple.into_iter().filter(|(from, to)| from != to).for_each(|edge| graph.join(edge));

        let (mut roots, mut seen) = (Vec::new(), vec![false; vertex_count]);
        for vertex in 0..vertex_count {
            if !seen[vertex] {
                roots.push(vertex);
                graph.walk(&[vertex], usize::MAX, &mut seen);
            }
        }
        // In rows that hang from their first members, so that many components fill a square.
        let row = roots.len().isqrt().max(4);
        for index in 1..roots.len() {
            graph.join((roots[index - if index % row == 0 { row } else { 1 }], roots[index]));
        }
        graph
    }

    pub(super) fn join(&mut self, (from, to): (usize, usize)) {
        self.edges.push((from, to));
        self.neighbours[from].push(to);
        self.neighbours[to].push(from);
    }

    /// The unseen vertices nearest to `roots`, at most `limit`, with their distances. Marks them seen.
    pub(super) fn walk(
        &self,
        roots: &[usize],
        limit: usize,
        seen: &mut [bool],
    ) -> Vec<(usize, usize)> {
        let mut found: Vec<_> = roots.iter().map(|&root| (root, 0)).collect();
        roots.iter().for_each(|&root| seen[root] = true);
        let mut next = 0;
        while let Some(&(vertex, hops)) = found.get(next) {
            for &neighbour in &self.neighbours[vertex] {
                if found.len() >= limit {
                    return found;
                }
                if !std::mem::replace(&mut seen[neighbour], true) {
                    found.push((neighbour, hops + 1));
                }
            }
            next += 1;
        }
        found
    }
}
