//! The graph of a board file, which boards of every game write in the same way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{BendFields, Fields, GroupFields, Name, Pair, WithLegend, word};
use super::read_cells::{self, Placed};
use super::read_copies::Stamper;
use crate::diagram::file::draft::Draft;
use crate::diagram::file::resolver::{Resolver, name};
use crate::diagram::graph::Group;
use crate::diagram::legend::Legend;
use crate::error::excerpt;
use crate::{Error, Result};

/// Reads a graph in two steps, between which the game's own fields may name vertices.
pub(super) struct GraphReader<'a> {
    pub(super) resolver: Resolver<'a>,
    /// Without a list of `vertices`, naming one adds it.
    may_add: bool,
    /// What the characters of `cells` put on the board.
    pub(super) placed: Placed,
}

impl<'a> GraphReader<'a> {
    /// Reads the vertices, copies, start, edges and sets. That order numbers the vertices.
    pub(super) fn begin(
        text: &'a str,
        fields: &Fields<'a>,
        is_directed: Option<bool>,
        stamper: Option<&mut Stamper>,
    ) -> Result<Self> {
        let resolver = Resolver { text, draft: Draft::new(is_directed, fields.max_size) };
        let may_add = fields.vertices.is_none() && fields.cells.is_none();
        let mut reader = Self { resolver, may_add, placed: Placed::default() };
        let lattice = fields.lattice.map(|name| word(text, name, str::parse)).transpose()?;
        reader.resolver.draft.graph.lattice = lattice;
        if let Some(rows) = &fields.cells {
            let has_lists = fields.vertices.is_some() || fields.edges.is_some();
            if lattice.is_none() || has_lists || fields.positions.is_some() {
                return Err(Error::new(
                    "`cells` needs a `lattice`, and stands in place of `vertices`, `edges` and `positions`",
                ));
            }
            reader.placed = read_cells::read(&mut reader.resolver, rows)?;
        }
        let edges = fields.edges.as_deref().unwrap_or_default();
        let expected = fields.vertices.as_ref().map_or(edges.len(), Vec::len);
        reader.resolver.draft.indices.reserve(expected);
        for vertex in fields.vertices.iter().flatten() {
            reader.resolver.declare(vertex)?;
        }
        if lattice.is_some() && fields.edges.is_none() {
            for (vertex, _) in fields.positions.iter().flat_map(|positions| &positions.0) {
                reader.vertex(vertex)?;
            }
        }
        if let Some((stamper, copies)) = stamper.zip(fields.copies.as_ref()) {
            stamper.add_copies(&mut reader.resolver, copies, reader.may_add)?;
        }
        if let Some(start) = fields.start {
            reader.vertex(start)?;
        }
        let ends: Vec<Name> = edges.iter().flat_map(|&Pair(ends)| ends).collect();
        for &[from, to] in reader.resolver.vertices(&ends, may_add)?.as_chunks().0 {
            reader.resolver.draft.edge(from, to)?;
        }
        for set in fields.sets.iter().flatten() {
            let members = set.iter().map(|member| reader.vertex(member)).collect::<Result<_>>()?;
            reader.resolver.draft.set(members)?;
        }
        Ok(reader)
    }

    pub(super) fn vertex(&mut self, name: Name<'a>) -> Result<usize> {
        self.resolver.vertex(name, self.may_add)
    }

    pub(super) fn known_vertex(&mut self, name: Name<'a>) -> Result<usize> {
        self.resolver.vertex(name, false)
    }

    /// Reads the positions, bends, groups, legend and `meta`. A lattice gives any edges that are not listed.
    pub(super) fn finish(mut self, fields: Fields<'a>) -> Result<Draft> {
        for (vertex, position) in fields.positions.into_iter().flat_map(|positions| positions.0) {
            let vertex = self.known_vertex(vertex)?;
            self.resolver.draft.graph.set_position(vertex, position);
        }
        let graph = &mut self.resolver.draft.graph;
        graph.is_directed = self.resolver.draft.is_directed == Some(true);
        if let Some(lattice) = graph.lattice.filter(|_| fields.edges.is_none()) {
            graph.join_neighbours(lattice)?;
            self.resolver.draft.admit(0, 0)?;
        }
        for BendFields { edge: Pair([from, to]), through } in fields.bends {
            let (from, to) = (self.known_vertex(from)?, self.known_vertex(to)?);
            self.resolver.draft.graph.set_bends(from, to, through);
        }
        for GroupFields { name, role, vertices } in fields.groups {
            let vertices = vertices.into_iter().map(|vertex| self.known_vertex(vertex));
            let vertices = vertices.collect::<Result<_>>()?;
            self.resolver.draft.graph.groups.push(Group { name, role, vertices });
        }
        if fields.legend.as_ref().is_some_and(Legend::is_of_circuit) {
            self.check_legend()?;
        }
        let mut draft = self.resolver.draft;
        (draft.graph.legend, draft.graph.meta) = (fields.legend, fields.meta);
        Ok(draft)
    }

    /// Reads the legend's gates and wires again, since a [`Legend`] keeps no places and no repeats.
    fn check_legend(&mut self) -> Result<()> {
        let text = self.resolver.text;
        let legend = serde_json::from_str::<WithLegend>(text)?.legend;
        let gates = legend.gates.map(|gates| gates.0).unwrap_or_default();
        let wires = legend.wires.map(|wires| wires.0).unwrap_or_default();
        let tracks = legend.tracks.map(|tracks| tracks.0).unwrap_or_default();
        refuse_repeats(text, "track", tracks.iter().map(|track| track.0))?;
        refuse_repeats(text, "gate", gates.iter().map(|gate| gate.0))?;
        refuse_repeats(text, "wire", wires.iter().map(|wire| wire.0))?;
        let mut owners = FxHashMap::default();
        for (gate, vertices) in gates {
            for vertex in vertices {
                let owner = *owners.entry(self.known_vertex(vertex)?).or_insert(gate.get());
                if owner != gate.get() {
                    let fault = format!("belongs to gate {} already", excerpt(owner));
                    return Err(self.resolver.error_at(vertex, &fault));
                }
            }
        }
        let along = tracks.into_iter().flat_map(|track| track.1);
        wires
            .into_iter()
            .map(|wire| wire.1)
            .chain(along)
            .try_for_each(|vertex| self.known_vertex(vertex).map(drop))
    }
}

fn refuse_repeats<'a>(text: &str, what: &str, keys: impl Iterator<Item = Name<'a>>) -> Result<()> {
    let mut seen = FxHashSet::default();
    for key in keys {
        if !seen.insert(name(text, key)?) {
            let cause = format!("the legend has {what} {} twice", excerpt(key.get()));
            return Err(Error::new(cause).at_slice(text, key.get()));
        }
    }
    Ok(())
}
