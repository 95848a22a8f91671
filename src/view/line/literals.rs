//! Which literal of a challenged clause a move picks. A link leads from the clause to a vertex that
//! is on just one of its variable's two routes, so the legend and the formula tell.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Line;
use crate::diagram::{Graph, Variable};
use crate::games::Spot;
use crate::qbf::Literal;
use crate::reduce::commentary;

/// The literal that a move reaches or, if it starts a link at the spot `link`, makes for.
pub(super) fn picked(
    clause: &[Literal],
    line: &Line,
    name: &str,
    link: Option<Spot>,
) -> Option<Literal> {
    reached(clause, line.variables(), [name]).or_else(|| match link? {
        Spot::Vertex(start) => ahead(clause, line.variables(), line.graph(), start),
        Spot::Edge(_) => None,
    })
}

/// The literal whose variable has one of these moves on just one route, if there is exactly one.
fn reached<'a>(
    clause: &[Literal],
    variables: &[Variable],
    moves: impl IntoIterator<Item = &'a str>,
) -> Option<Literal> {
    let moves: FxHashSet<&str> = moves.into_iter().collect();
    let is_reached = |variable: &Variable| {
        let [one, other] = [false, true].map(|value| variable.moves(value));
        one.iter()
            .chain(other)
            .any(|name| moves.contains(&**name) && one.contains(name) != other.contains(name))
    };
    let reached =
        clause.iter().filter(|literal| variables.get(literal.variable()).is_some_and(is_reached));
    reached.copied().dedup().exactly_one().ok()
}

/// The literal that the link from `start` on leads to, unless it meets links to other literals.
fn ahead(
    clause: &[Literal],
    variables: &[Variable],
    graph: &Graph,
    start: usize,
) -> Option<Literal> {
    let routes = variables.iter().flat_map(|variable| [&variable.when_false, &variable.when_true]);
    let on_route: FxHashSet<&String> = routes.flatten().collect();
    let is_end =
        |name: &String| on_route.contains(name) || commentary::picking_clause(name).is_some();
    let (neighbours, mut seen, mut open) =
        (graph.neighbours(), FxHashSet::from_iter([start]), vec![start]);
    while let Some(vertex) = open.pop() {
        if !is_end(&graph.names[vertex]) {
            open.extend(neighbours[vertex].iter().filter(|&&next| seen.insert(next)));
        }
    }
    reached(clause, variables, seen.iter().map(|&vertex| &*graph.names[vertex]))
}
