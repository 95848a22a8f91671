//! Writing an edited graph back into the file that it came from.
//!
//! Only what the edit touched is written anew. So the file keeps its attributes, comments, units and
//! types of names, on which its own tools rely.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::Draft;
use super::{BoardFormat, Hints, dot, edge_list, graph6, node_link, read_unless_json, table};
use crate::diagram::graph::{Graph, Point};
use crate::error::excerpt;
use crate::{Error, Result, files};

/// A board file rounds its positions, so a smaller step is no move.
const LEAST_MOVE: f64 = 0.00051;

/// How a graph differs from the one in its file.
pub(super) struct Edit<'a> {
    pub(super) old: &'a Graph,
    pub(super) new: &'a Graph,
    /// For each new vertex, the old one that it was.
    pub(super) former: Vec<Option<usize>>,
    /// For each old vertex, the new one that it is.
    pub(super) present: Vec<Option<usize>>,
    /// For each old edge, the new vertices that it joins, if it is still there.
    pub(super) kept: Vec<Option<(usize, usize)>>,
    pub(super) added: Vec<(usize, usize)>,
}

impl<'a> Edit<'a> {
    fn new(old: &'a Draft, new: &'a Graph, former_names: &[Option<&str>]) -> Self {
        let index = |name: &Option<&str>| old.indices.get((*name)?).copied();
        let former = former_names.iter().map(index).collect_vec();
        let mut present = vec![None; old.graph.names.len()];
        for (vertex, was) in former.iter().enumerate() {
            if let Some(was) = *was {
                present[was] = Some(vertex);
            }
        }
        let mut unmatched = new.edges.iter().map(|&edge| ends(new, edge)).counts();
        let mut take = |edge: &(usize, usize)| match unmatched.get_mut(&ends(new, *edge)) {
            Some(count @ 1..) => {
                *count -= 1;
                true
            }
            _ => false,
        };
        let edges = old.graph.edges.iter();
        let kept = edges.map(|&(from, to)| present[from].zip(present[to]).filter(&mut take));
        let kept = kept.collect();
        let added = new.edges.iter().copied().filter(take).collect();
        Self { old: &old.graph, new, former, present, kept, added }
    }

    /// The name of an old vertex, if it has a new one.
    pub(super) fn renamed(&self, old: usize) -> Option<&'a str> {
        Some(&*self.new.names[self.present[old]?]).filter(|name| *name != self.old.names[old])
    }

    /// The position of a new vertex, if the file does not have it. As in the files, y grows upwards.
    pub(super) fn moved(&self, new: usize) -> Option<Point> {
        let [x, y] = self.new.position(new)?;
        let was = self.former[new].and_then(|old| self.old.position(old));
        let stays = was.is_some_and(|[u, v]| (x - u).abs().max((y - v).abs()) < LEAST_MOVE);
        (!stays).then(|| [x, 0.0 - y].map(|coordinate| (coordinate * 1e3).round() / 1e3))
    }

    fn changes_nothing(&self) -> bool {
        self.old.names == self.new.names
            && self.old.sets == self.new.sets
            && self.added.is_empty()
            && self.kept.iter().all(Option::is_some)
            && self.new.vertices().all(|vertex| self.moved(vertex).is_none())
    }
}

/// The ends of an edge in an order that is the same for all edges parallel to it.
pub(super) fn ends<T: Ord>(graph: &Graph, (from, to): (T, T)) -> (T, T) {
    if graph.is_directed || from <= to { (from, to) } else { (to, from) }
}

/// Replacements of parts of a text, which must not overlap.
#[derive(Default)]
pub(super) struct Patches(Vec<(Range<usize>, String)>);

impl Patches {
    pub(super) fn put(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// The part `whole` of the text, with the replacements made.
    pub(super) fn apply(mut self, text: &str, whole: Range<usize>) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut patched, mut done) = (String::new(), whole.start);
        for (range, replacement) in self.0 {
            patched.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
        patched + &text[done..whole.end]
    }
}

/// Where a slice of a text lies in it.
pub(super) fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

fn read(text: &str, hints: Hints) -> Result<Draft> {
    let graph = match read_unless_json(text, hints)? {
        None => node_link::parse_if_meant(text, hints.max_size)?,
        graph => graph,
    };
    graph.ok_or_else(|| Error::new("this is a board file, and no graph file"))
}

/// The file `source` with `graph` in place of its own, or an error if its format cannot hold that.
/// `former_names` has each vertex's name in the file, if it is from there.
pub(crate) fn rewrite(
    source: &str,
    hints: Hints,
    mut graph: Graph,
    former_names: &[Option<&str>],
) -> Result<String> {
    let text = &*files::plain_lines(source);
    let format = hints.format_of(text);
    let hints = Hints { format: Some(format), ..hints };
    let old = read(text, hints)?;
    let lists_sets = !old.graph.sets.is_empty();
    if lists_sets {
        graph.sets.extend(graph.edges.drain(..).map(|(from, to)| vec![from, to]));
    } else if !graph.sets.is_empty() {
        let pairs = graph.sets.drain(..).map(|set| set.into_iter().collect_tuple());
        let pairs: Option<Vec<_>> = pairs.collect();
        graph.edges = pairs.ok_or_else(|| cannot_hold("a set, unless it has two members"))?;
        graph.is_directed = old.is_directed == Some(true);
    }
    let edit = Edit::new(&old, &graph, former_names);
    if edit.changes_nothing() && old.is_directed.is_none_or(|is| is == graph.is_directed) {
        return Ok(source.to_owned());
    }
    let written = match format {
        BoardFormat::Json => node_link::rewrite::rewrite(text, &edit)?,
        BoardFormat::Dot => dot::rewrite::rewrite(text, &edit)?,
        // It has no names to read back.
        BoardFormat::Nauty => return graph6::write::write(text, &graph),
        BoardFormat::Adjacency => edge_list::rewrite::adjacency(text, &graph),
        _ if lists_sets => edge_list::rewrite::sets(text, hints, &graph),
        BoardFormat::Csv | BoardFormat::Edges => match table::Table::find(text, hints) {
            Some(table) => table.rewrite(&edit)?,
            None => edge_list::rewrite::edges(text, &edit)?,
        },
    };
    let read_back = read(&written, hints).map_err(|_| cannot_hold("this graph without doubt"))?;
    refuse_unless_same(&graph, &read_back.graph)?;
    Ok(written)
}

fn refuse_unless_same(meant: &Graph, written: &Graph) -> Result<()> {
    fn edges<'a>(graph: &'a Graph, meant: &Graph) -> FxHashMap<(&'a str, &'a str), usize> {
        let named = |&(from, to): &(usize, usize)| (&*graph.names[from], &*graph.names[to]);
        graph.edges.iter().map(|edge| ends(meant, named(edge))).counts().into_iter().collect()
    }
    let names: FxHashSet<_> = written.names.iter().collect();
    if let Some(lost) = meant.vertices().find(|&vertex| !names.contains(&meant.names[vertex])) {
        let is_joined = meant.edges.iter().any(|&(from, to)| from == lost || to == lost);
        let why = if is_joined { "by that name" } else { "as it has no edge" };
        return Err(cannot_hold(&format!("the vertex `{}`, {why}", excerpt(&meant.names[lost]))));
    }
    if names.len() != meant.names.len()
        || written.sets.len() != meant.sets.len()
        || edges(meant, meant) != edges(written, meant)
    {
        return Err(cannot_hold("this graph"));
    }
    Ok(())
}

pub(super) fn cannot_hold(what: &str) -> Error {
    Error::new(format!("The file's own format cannot hold {what}. Save it as a board file."))
}
