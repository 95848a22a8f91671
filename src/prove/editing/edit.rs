//! Single changes to a gadget. In a token game no edit renumbers a vertex, so a contract goes on fitting.

use crate::Result;
use crate::diagram::lattice::Cell;
use crate::gadget::{Gadget, Guard};
use crate::game::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::prove) enum Edit {
    DropEdge(usize),
    AddEdge(usize, usize),
    Subdivide(usize),
    DropGuard(usize),
    Recolour(usize),
    AddGuard(usize, Player),
    /// A new vertex, with an edge from this one, or in a set with it.
    AddLeaf(usize),
    /// Undoes a subdivision: the two edges that meet at this vertex become one.
    Smooth(usize),
    Colour(usize, Option<Player>),
    DropSet(usize),
    AddSet(Vec<usize>),
    /// Takes a vertex out of a set, or puts it in.
    ToggleMember(usize, usize),
    /// A new vertex, in this set.
    AddNewMember(usize),
    AddVertex,
    DropVertex(usize),
    /// Puts a named piece on a vertex, or takes it off.
    Piece(usize, Option<String>),
    /// In a game that is played on cells.
    AddCell(Cell, Option<String>),
    DropCell(usize),
}

/// The gadget without its routes and harmless moves, which an edit would leave stale.
pub(in crate::prove) fn bare(gadget: &Gadget) -> Gadget {
    Gadget { routes: Default::default(), harmless: None, ..gadget.clone() }
}

/// The edge that would stand for an inner vertex with just two edges and no guard.
pub(super) fn smoothed(gadget: &Gadget, vertex: usize) -> Option<(usize, usize)> {
    let ends = |pick: fn(&(usize, usize)) -> (usize, usize)| {
        gadget.edges().iter().map(pick).filter(|edge| edge.0 == vertex).map(|edge| edge.1)
    };
    let (before, after): (Vec<usize>, Vec<usize>) =
        (ends(|&(from, to)| (to, from)).collect(), ends(|&edge| edge).collect());
    let &[from, to] = &[&before[..], &after[..]].concat()[..] else { return None };
    let is_plain =
        !gadget.ports.contains(&vertex) && gadget.guards.iter().all(|guard| guard.vertex != vertex);
    (is_plain && from != vertex && (before.len() == 1 || !gadget.is_directed()))
        .then_some((from, to))
}

/// A vertex under the first name of `v1`, `v2`, … that is free.
pub(in crate::prove) fn add_fresh_vertex(gadget: &mut Gadget) -> usize {
    let name = (1..).map(|number| format!("v{number}")).find(|name| gadget.vertex(name).is_none());
    gadget.add_vertex(name.expect("names do not run out"))
}

/// The gadget without the vertices that its `edits` smoothed away. This one does renumber, so it
/// reads the gadget back from its file, which fits the contract anew.
pub(in crate::prove) fn tidied(mut gadget: Gadget, edits: &[Edit]) -> Result<Gadget> {
    for vertex in (0..gadget.names().len()).rev() {
        let is_idle = gadget.game().pieces().has_start()
            && gadget.edges().iter().all(|&(from, to)| from != vertex && to != vertex)
            && gadget.guards.iter().all(|guard| guard.vertex != vertex);
        if is_idle && edits.contains(&Edit::Smooth(vertex)) {
            gadget.remove_vertex(vertex);
        }
    }
    gadget.read_back()
}

fn inner_cells(gadget: &Gadget, but: Option<usize>) -> impl Iterator<Item = (Cell, Option<&str>)> {
    let kept = gadget.inner_vertices().filter(move |&vertex| Some(vertex) != but);
    kept.map(|vertex| (gadget.cell(vertex), gadget.piece_on(vertex)))
}

impl Edit {
    pub(in crate::prove) fn apply(&self, gadget: &Gadget) -> Gadget {
        let mut edited = Gadget { patch: None, ..gadget.clone() };
        match *self {
            Self::DropEdge(edge) => drop(edited.edges_mut().remove(edge)),
            Self::AddEdge(from, to) => edited.edges_mut().push((from, to)),
            Self::Subdivide(edge) => {
                let ((from, to), middle) = (gadget.edges()[edge], add_fresh_vertex(&mut edited));
                edited.edges_mut().splice(edge..=edge, [(from, middle), (middle, to)]);
                let ends = gadget.positions()[from].zip(gadget.positions()[to]);
                edited.positions_mut()[middle] =
                    ends.map(|(from, to)| [0, 1].map(|axis| from[axis].midpoint(to[axis])));
            }
            Self::DropGuard(guard) => drop(edited.guards.remove(guard)),
            Self::Recolour(guard) => {
                edited.guards[guard].owner = gadget.guards[guard].owner.opponent()
            }
            Self::AddGuard(vertex, owner) => {
                edited.guards.push(Guard { vertex, owner, position: None })
            }
            Self::AddLeaf(vertex) => {
                let leaf = add_fresh_vertex(&mut edited);
                if gadget.has_sets() {
                    edited.sets_mut().push(vec![vertex, leaf]);
                } else {
                    edited.edges_mut().push((vertex, leaf));
                }
            }
            Self::Smooth(vertex) => {
                edited.edges_mut().retain(|&(from, to)| from != vertex && to != vertex);
                edited.edges_mut().extend(smoothed(gadget, vertex));
                if !gadget.game().pieces().has_start() {
                    edited.remove_vertex(vertex);
                }
            }
            Self::Colour(vertex, owner) => {
                edited.colours_mut().retain(|&(coloured, _)| coloured != vertex);
                edited.colours_mut().extend(owner.map(|owner| (vertex, owner)));
            }
            Self::DropSet(set) => drop(edited.sets_mut().remove(set)),
            Self::AddSet(ref members) => edited.sets_mut().push(members.clone()),
            Self::ToggleMember(set, vertex) if gadget.sets()[set].contains(&vertex) => {
                edited.sets_mut()[set].retain(|&member| member != vertex);
            }
            Self::ToggleMember(set, vertex) => edited.sets_mut()[set].push(vertex),
            Self::AddNewMember(set) => {
                let member = add_fresh_vertex(&mut edited);
                edited.sets_mut()[set].push(member);
            }
            Self::AddVertex => drop(add_fresh_vertex(&mut edited)),
            Self::DropVertex(vertex) => edited.remove_vertex(vertex),
            Self::Piece(vertex, ref piece) => {
                edited.patch.clone_from(&gadget.patch);
                edited.set_piece(vertex, piece.as_deref());
            }
            Self::AddCell(cell, ref piece) => {
                let cells = inner_cells(gadget, None).chain([(cell, piece.as_deref())]);
                edited = gadget.with_inner_cells(&cells.collect::<Vec<_>>());
            }
            Self::DropCell(vertex) => {
                edited =
                    gadget.with_inner_cells(&inner_cells(gadget, Some(vertex)).collect::<Vec<_>>());
            }
        }
        edited
    }

    /// The mutant with the gadget's routes and harmless moves, as one who edits its file would leave
    /// them. `None` if it has no routes, or one of them can no longer be played.
    pub(in crate::prove) fn apply_with_play(&self, gadget: &Gadget) -> Option<Gadget> {
        let mut edited = self.apply(gadget);
        if let Self::DropEdge(edge) | Self::Subdivide(edge) = *self {
            let (from, to) = gadget.edges()[edge];
            let crosses = |step: (usize, usize)| {
                step == (from, to) || !gadget.is_directed() && step == (to, from)
            };
            let middle = (*self == Self::Subdivide(edge)).then_some(gadget.names().len());
            for route in edited.routes.values_mut() {
                if let Some(step) = route.windows(2).position(|step| crosses((step[0], step[1]))) {
                    route.insert(step + 1, middle?);
                }
            }
            if let Some(harmless) = &mut edited.harmless {
                let moved = |&step: &(usize, usize)| {
                    if crosses(step) { middle.map(|middle| (step.0, middle)) } else { Some(step) }
                };
                *harmless = harmless.iter().filter_map(moved).collect();
            }
        }
        (!edited.routes.is_empty()).then_some(edited)
    }

    pub(in crate::prove) fn in_words(&self, gadget: &Gadget) -> String {
        let edge = |(from, to): (usize, usize)| {
            let (kind, sign) = if gadget.is_directed() { ("arc", " > ") } else { ("edge", " ") };
            format!("the {kind} {}", gadget.joined(&[from, to], sign))
        };
        let guard = |vertex: usize, owner: Player| {
            format!("{} guard on {}", gadget.side(owner), gadget.names()[vertex])
        };
        let listed = |index: usize| guard(gadget.guards[index].vertex, gadget.guards[index].owner);
        let (name, set) = (
            |vertex: usize| &gadget.names()[vertex],
            |members: &[usize]| format!("the set {}", gadget.joined(members, " ")),
        );
        match *self {
            Self::Colour(vertex, None) => format!("take the colour off {}", name(vertex)),
            Self::Colour(vertex, Some(owner)) => {
                format!("give {} the colour of {}", name(vertex), gadget.side(owner))
            }
            Self::DropSet(index) => format!("drop {}", set(&gadget.sets()[index])),
            Self::AddSet(ref members) => format!("add {}", set(members)),
            Self::ToggleMember(index, vertex) if gadget.sets()[index].contains(&vertex) => {
                format!("take {} out of {}", name(vertex), set(&gadget.sets()[index]))
            }
            Self::ToggleMember(index, vertex) => {
                format!("put {} into {}", name(vertex), set(&gadget.sets()[index]))
            }
            Self::AddNewMember(index) => {
                format!("put a new vertex into {}", set(&gadget.sets()[index]))
            }
            Self::AddVertex => "add a lone vertex".to_owned(),
            Self::Piece(vertex, None) => format!("take the piece off {}", name(vertex)),
            Self::Piece(vertex, Some(ref piece)) => format!("put a {piece} on {}", name(vertex)),
            Self::AddCell([x, y], None) => format!("add the cell {x}_{y}"),
            Self::AddCell([x, y], Some(ref piece)) => {
                format!("add the cell {x}_{y}, with a {piece}")
            }
            Self::DropCell(vertex) => format!("drop the cell {}", name(vertex)),
            Self::DropVertex(vertex) => format!("drop the vertex {}", name(vertex)),
            Self::AddLeaf(vertex) if gadget.has_sets() => {
                format!("add a set of {} and a new vertex", name(vertex))
            }
            Self::DropEdge(index) => format!("drop {}", edge(gadget.edges()[index])),
            Self::AddEdge(from, to) => format!("add {}", edge((from, to))),
            Self::Subdivide(index) => format!("subdivide {}", edge(gadget.edges()[index])),
            Self::DropGuard(index) => format!("drop the {}", listed(index)),
            Self::Recolour(index) => format!("recolour the {}", listed(index)),
            Self::AddGuard(vertex, owner) => format!("add a {}", guard(vertex, owner)),
            Self::AddLeaf(vertex) => format!("add a new neighbour of {}", gadget.names()[vertex]),
            Self::Smooth(vertex) => {
                format!("join the two edges at {} into one", gadget.names()[vertex])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::gadget::Gadgets;
    use crate::prove::editing::choices::mutations;

    #[test]
    fn the_stated_play_follows_an_edit_unless_a_route_is_cut() {
        let exists = Gadgets::default().get("exists").clone();
        let after = |change: &str| {
            let edit = mutations(&exists).into_iter().find(|edit| edit.in_words(&exists) == change);
            let mutant = edit.unwrap().apply_with_play(&exists)?;
            let harmless = mutant.harmless.iter().flatten();
            let harmless: Vec<_> =
                harmless.map(|&(from, to)| mutant.joined(&[from, to], " ")).collect();
            Some(format!(
                "{}; {}",
                mutant.joined(&mutant.routes["false"], " "),
                harmless.join(", ")
            ))
        };
        assert_eq!(after("drop the edge a3 a5"), None);
        assert_eq!(after("drop the edge a3 a4").unwrap(), "start a1 a3 a5 out; b3 b4");
        assert_eq!(after("subdivide the edge a3 a4").unwrap(), "start a1 a3 a5 out; a3 v1, b3 b4");
        assert_eq!(
            after("subdivide the edge a3 a5").unwrap(),
            "start a1 a3 v1 a5 out; a3 a4, b3 b4"
        );
    }
}
