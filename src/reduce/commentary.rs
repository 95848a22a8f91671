//! What the names and roles on the shipped reductions' boards mean, for those who draw and narrate them.

use crate::diagram::{Graph, Group};
use crate::games::GateKind;

/// The number, from 1, of the clause that a move challenges: it is named `clause-2`, `clause-2.c` or
/// `clause-2.1`.
pub(crate) fn challenged_clause(move_name: &str) -> Option<usize> {
    let (number, fork) = clause_and_fork(move_name)?;
    (fork == 1).then_some(number)
}

/// The number of the clause at whose vertex of this name a literal is picked.
pub(crate) fn picking_clause(name: &str) -> Option<usize> {
    clause_and_fork(name).map(|(number, _)| number)
}

/// On a grid, a clause is a row of forks: `clause-2.1`, `clause-2.2` and so on.
fn clause_and_fork(name: &str) -> Option<(usize, usize)> {
    let rest = name.strip_prefix("clause-")?;
    let (number, fork) = rest.split_once('.').unwrap_or((rest, "c"));
    let fork = if fork == "c" { 1 } else { fork.parse().ok()? };
    Some((number.parse().ok().filter(|&number| number > 0)?, fork))
}

/// Whether a move between two Slime Trail gadgets runs against a link, which leads from clause to tap.
pub(crate) fn turns_back(from: &Group, to: &Group) -> bool {
    matches!((&*from.role, &*to.role), ("tap", "clause" | "crossover") | ("crossover", "clause"))
}

/// What a picture calls a gadget.
pub(crate) fn title(group: &Group) -> String {
    let sign = match group.role.as_str() {
        "exists" => "∃",
        "forall" => "∀",
        kind if kind.parse::<GateKind>().is_ok() && !group.name.contains(kind) => {
            return format!("{kind} {}", group.name);
        }
        _ => "",
    };
    format!("{sign}{}", group.name)
}

/// The vertices that a gadget's shading covers, given its `members` and an arc into each vertex.
pub(crate) fn shaded(
    graph: &Graph,
    group: &Group,
    members: &[usize],
    tails: &[Option<usize>],
) -> Vec<usize> {
    if group.role != "diamond" {
        return members.to_vec();
    }
    // A diamond's first corner is the `next` of the one before it. Where pseudoarcs stand for its
    // arcs, those are shaded instead.
    let Some(entrance) = tails[members[0]] else { return Vec::new() };
    let corners = members.iter().copied().filter(|&corner| !graph.names[corner].ends_with(".next"));
    corners.chain([entrance]).collect()
}
