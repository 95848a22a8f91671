//! Nondeterministic Constraint Logic on and/or graphs to sliding tokens, after Hearn and Demaine.
//!
//! Each arc is an edge with a stone on the end at its tail, so a stone beside a vertex means that the arc
//! points away. At an `and` vertex the heavy arc's end is joined to both light ones. At an `or` vertex
//! each end is joined to a corner of a triangle, whose stone needs one arc that points in.

use itertools::Itertools;

use crate::gadget::Gadgets;
use crate::games::{Ruleset, Setup};
use crate::reduce::Recipe;
use crate::{Error, Result};

pub(super) const RECIPE: Recipe =
    Recipe::from_game("sliding-tokens", Ruleset::NCL, Ruleset::SLIDING_TOKENS, build)
        .with_summary("Nondeterministic Constraint Logic to sliding tokens")
        .reconstructed("after Hearn and Demaine (TCS 343, 2005)")
        .with_claims(&["simple", "max-degree=3", "size<=9v + 3e"]);

/// The vertex of the board that stands for one end of an arc.
#[derive(Clone, Copy)]
struct End {
    vertex: usize,
    weight: u8,
    is_head: bool,
}

fn build(ncl: &Setup, _: &Gadgets) -> Result<Setup> {
    let (names, mut board) = (ncl.graph().names(), Setup::new(Ruleset::SLIDING_TOKENS));
    let mut ends: Vec<Vec<End>> = vec![Vec::new(); names.len()];
    for (arc, (&(tail, head), &weight)) in ncl.graph().edges().iter().zip(ncl.weights()).enumerate()
    {
        if tail == head {
            return Err(Error::new(format!(
                "an and/or graph has no loop, and `{}` has one",
                names[tail]
            )));
        }
        let [at_tail, at_head] = [(tail, false), (head, true)].map(|(at, is_head)| {
            let vertex = board.graph_mut().add_vertex(format!("{}.e{arc}", names[at]));
            ends[at].push(End { vertex, weight, is_head });
            vertex
        });
        board.graph_mut().add_edge(at_tail, at_head);
        board.add_stone(at_tail);
        if ncl.target() == Some(arc) {
            board.set_target(at_head);
        }
    }
    for (name, mut ends) in names.iter().zip(ends) {
        ends.sort_by_key(|end| end.weight);
        let mut vertices = ends.iter().map(|end| end.vertex).collect_vec();
        let role = match ends.iter().map(|end| end.weight).collect_vec()[..] {
            [1, 1, 2] => {
                board.graph_mut().add_edge(vertices[2], vertices[0]);
                board.graph_mut().add_edge(vertices[2], vertices[1]);
                "and"
            }
            [2, 2, 2] => {
                vertices.extend(add_triangle(&mut board, name, &ends));
                "or"
            }
            _ => {
                let cause = "a vertex of an and/or graph has the weights 1, 1, 2 or 2, 2, 2";
                return Err(Error::new(format!("{cause}, and `{name}` has others")));
            }
        };
        board.graph_mut().add_group(name, role, vertices);
    }
    Ok(board)
}

fn add_triangle(board: &mut Setup, name: &str, ends: &[End]) -> [usize; 3] {
    let graph = board.graph_mut();
    let corners = [1, 2, 3].map(|corner| graph.add_vertex(format!("{name}.c{corner}")));
    for (side, end) in ends.iter().enumerate() {
        graph.add_edge(corners[side], end.vertex);
        graph.add_edge(corners[side], corners[(side + 1) % 3]);
    }
    let inward = ends.iter().position(|end| end.is_head).expect("the vertex has an inflow");
    board.add_stone(corners[inward]);
    corners
}
