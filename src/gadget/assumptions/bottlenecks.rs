//! A bottleneck is a vertex on every path from the start to the vertex that is farthest from it. In
//! a board for a formula, there is one after each variable.

/// The bottlenecks between those two, in order. It takes linear time.
pub(super) fn bottlenecks(successors: &[Vec<usize>], start: usize) -> Vec<usize> {
    let path = path_to_farthest(successors, start);
    let mut place_on_path = vec![None; successors.len()];
    path.iter().enumerate().for_each(|(place, &vertex)| place_on_path[vertex] = Some(place));
    let mut is_seen = vec![false; successors.len()];
    // The last place on the path that a detour from an earlier one comes back to.
    let mut farthest = 0;
    let mut found = Vec::new();
    for (place, &vertex) in path[..path.len() - 1].iter().enumerate() {
        if place > 0 && farthest == place {
            found.push(vertex);
        }
        let mut pending = vec![vertex];
        while let Some(from) = pending.pop() {
            for &to in &successors[from] {
                match place_on_path[to] {
                    Some(place) => farthest = farthest.max(place),
                    None if !std::mem::replace(&mut is_seen[to], true) => pending.push(to),
                    None => {}
                }
            }
        }
    }
    found
}

fn path_to_farthest(successors: &[Vec<usize>], start: usize) -> Vec<usize> {
    let mut parents = vec![None; successors.len()];
    let (mut queue, mut next) = (vec![start], 0);
    while let Some(&from) = queue.get(next) {
        next += 1;
        for &to in &successors[from] {
            if to != start && parents[to].is_none() {
                parents[to] = Some(from);
                queue.push(to);
            }
        }
    }
    let mut path: Vec<usize> =
        std::iter::successors(queue.pop(), |&vertex| parents[vertex]).collect();
    path.reverse();
    path
}
