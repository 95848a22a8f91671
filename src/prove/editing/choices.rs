//! The edits that a gadget can take.

use itertools::{Itertools, iproduct};

use super::edit::{Edit, smoothed};
use crate::gadget::Gadget;
use crate::game::Player;
use crate::prove::budget::Stop;

/// The edits grow with the square of the vertices, so a larger gadget is not edited.
const MAX_VERTICES: usize = 128;
const MAX_LINKS: usize = 1024;
pub(super) const TOO_LARGE_TO_EDIT: Stop =
    Stop::TooLarge("a gadget is edited up to 128 vertices, and 1,024 edges or sets");
/// A repair adds sets of up to this many vertices, or as many as the gadget's largest set has.
const NEW_SET_SIZE: usize = 3;
/// It tries no more new sets than this in one step.
const NEW_SETS: usize = 5000;

pub(super) fn can_edit(gadget: &Gadget) -> bool {
    gadget.names().len() <= MAX_VERTICES && gadget.edges().len() + gadget.sets().len() <= MAX_LINKS
}

/// Each edge dropped, added or subdivided; each set dropped, or given one member more or less; and
/// each guard or colour dropped or changed; and each piece put, taken or changed.
pub(in crate::prove) fn mutations(gadget: &Gadget) -> Vec<Edit> {
    if gadget.is_played_on_cells() {
        return piece_edits(gadget).chain(cell_edits(gadget)).collect();
    }
    let (edges, guards, colours) =
        (0..gadget.edges().len(), 0..gadget.guards.len(), 0..gadget.colours().len());
    let can_recolour = |&guard: &usize| {
        !has_guard(gadget, gadget.guards[guard].vertex, gadget.guards[guard].owner.opponent())
    };
    let mut edits: Vec<Edit> = edges.clone().map(Edit::DropEdge).collect();
    edits.extend(new_edges(gadget).into_iter().map(|(from, to)| Edit::AddEdge(from, to)));
    edits.extend(edges.map(Edit::Subdivide));
    edits.extend(guards.clone().map(Edit::DropGuard));
    edits.extend(guards.filter(can_recolour).map(Edit::Recolour));
    for (vertex, owner) in colours.map(|index| gadget.colours()[index]) {
        edits.extend([None, Some(owner.opponent())].map(|colour| Edit::Colour(vertex, colour)));
    }
    for (set, members) in gadget.sets().iter().enumerate() {
        edits.push(Edit::DropSet(set));
        let toggled = (0..gadget.names().len()).filter(|&vertex| members[..] != [vertex]);
        edits.extend(toggled.map(|vertex| Edit::ToggleMember(set, vertex)));
    }
    edits.extend(piece_edits(gadget));
    edits
}

/// What stands on a port is the host's business too, so it stays.
fn piece_edits(gadget: &Gadget) -> impl Iterator<Item = Edit> {
    iproduct!(gadget.inner_vertices(), gadget.piece_choices())
        .filter(|&(vertex, piece)| gadget.piece_on(vertex) != piece)
        .map(|(vertex, piece)| Edit::Piece(vertex, piece.map(str::to_owned)))
}

/// Each inner cell dropped, and each cell added that touches the gadget.
fn cell_edits(gadget: &Gadget) -> impl Iterator<Item = Edit> {
    let lattice = gadget.patch.as_ref().expect("a gadget of cells").lattice;
    let cells = (0..gadget.names().len()).map(|vertex| gadget.cell(vertex)).collect_vec();
    let beside = cells.iter().flat_map(|&cell| lattice.around(cell)).unique();
    let beside = beside.filter(|cell| !cells.contains(cell)).collect_vec();
    let added = iproduct!(beside, gadget.piece_choices())
        .map(|(cell, piece)| Edit::AddCell(cell, piece.map(str::to_owned)));
    gadget.inner_vertices().map(Edit::DropCell).chain(added)
}

/// Loops and parallel edges are added only in edge geography, since elsewhere they change nothing.
/// They come last: a repair takes the first that works, and should keep a gadget simple if it can.
fn new_edges(gadget: &Gadget) -> Vec<(usize, usize)> {
    let (vertices, directed) = (0..gadget.names().len(), gadget.is_directed());
    let has = |from: usize, to: usize| gadget.edges().contains(&(from, to));
    let is_new = |&(from, to): &(usize, usize)| {
        let is_there = has(from, to) || !directed && has(to, from);
        (directed || from <= to) && (gadget.counts_every_edge() || from != to && !is_there)
    };
    let pairs = iproduct!(vertices.clone(), vertices).filter(|_| !gadget.has_sets());
    pairs
        .filter(is_new)
        .sorted_by_cached_key(|&(from, to)| from == to || has(from, to) || has(to, from))
        .collect()
}

/// The mutations, and the edits that it takes to undo them all.
pub(in crate::prove) fn repairs(gadget: &Gadget) -> Vec<Edit> {
    if gadget.is_played_on_cells() {
        return mutations(gadget);
    }
    let vertices = || 0..gadget.names().len();
    let inner = || vertices().filter(|vertex| !gadget.ports.contains(vertex));
    // Smoothing goes first: where a subdivision would do as well, it gives the smaller gadget.
    let smoothable = vertices().filter(|&vertex| smoothed(gadget, vertex).is_some());
    let mut edits: Vec<Edit> = smoothable.map(Edit::Smooth).chain(mutations(gadget)).collect();
    if gadget.has_goals() {
        let unguarded = iproduct!(vertices(), Player::BOTH)
            .filter(|&(vertex, owner)| !has_guard(gadget, vertex, owner));
        edits.extend(unguarded.map(|(vertex, owner)| Edit::AddGuard(vertex, owner)));
    } else if gadget.has_colours() {
        let empty = inner()
            .filter(|&vertex| gadget.colours().iter().all(|&(coloured, _)| coloured != vertex));
        edits.extend(
            iproduct!(empty, Player::BOTH).map(|(vertex, owner)| Edit::Colour(vertex, Some(owner))),
        );
    }
    edits.extend(vertices().map(Edit::AddLeaf));
    if gadget.has_sets() {
        let largest = gadget.sets().iter().map(Vec::len).fold(NEW_SET_SIZE, usize::max);
        let sets = (1..=largest).flat_map(|size| vertices().combinations(size));
        edits.extend(sets.take(NEW_SETS).map(Edit::AddSet));
        edits.extend((0..gadget.sets().len()).map(Edit::AddNewMember));
    }
    // Where no token walks, a vertex is a move even if it has no edge.
    if !gadget.game().pieces().has_start() {
        edits.extend(inner().map(Edit::DropVertex).chain([Edit::AddVertex]));
    }
    edits
}

fn has_guard(gadget: &Gadget, vertex: usize, owner: Player) -> bool {
    gadget.guards.iter().any(|guard| (guard.vertex, guard.owner) == (vertex, owner))
}
