//! networkx's node-link and adjacency JSON. Of the attributes, only a node's position is read.

#[cfg(feature = "playground")]
pub(super) mod rewrite;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::draft::{Draft, drop_mirrored};
use super::{python, resolver};
use crate::diagram::graph::Graph;
use crate::error::excerpt;
use crate::{Error, Result, json};

type Raw<'a> = &'a RawValue;

struct Edge<'a> {
    ends: (usize, usize),
    /// Where the file joins them.
    link: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeLink<'a> {
    directed: Option<bool>,
    multigraph: Option<bool>,
    #[serde(borrow)]
    graph: Option<Raw<'a>>,
    nodes: Vec<Raw<'a>>,
    #[serde(alias = "edges")]
    links: Option<Vec<Raw<'a>>>,
    adjacency: Option<Vec<Vec<Raw<'a>>>>,
}

/// The graph, unless the text is a board file or no JSON at all.
pub(crate) fn parse_if_meant(text: &str, max_size: Option<usize>) -> Result<Option<Draft>> {
    #[derive(Deserialize)]
    struct Keys {
        nodes: Option<IgnoredAny>,
        game: Option<IgnoredAny>,
    }
    let text = &as_strict_json(text);
    if !matches!(serde_json::from_str(text), Ok(Keys { nodes: Some(_), game: None })) {
        return Ok(None);
    }
    let file: NodeLink = serde_json::from_str(text)?;
    let mut reader =
        Reader { text, draft: Draft::new(file.directed, max_size), twins: FxHashSet::default() };
    reader.add_nodes(&file.nodes)?;
    let edges = match (&file.links, &file.adjacency) {
        (Some(links), None) => reader.links(links, has_places(&file, &reader.draft.graph))?,
        (None, Some(lists)) if lists.len() == file.nodes.len() => reader.adjacency(lists)?,
        _ => return Err(Error::new("expected `links`, `edges`, or an `adjacency` of each node")),
    };
    let (mut draft, mut seen) = (reader.draft, FxHashSet::default());
    for Edge { ends: (from, to), link } in edges {
        // networkx would merge the two, and other readers would not.
        if file.multigraph == Some(false) && !seen.insert(draft.ends(from, to)) {
            return Err(Error::new("this link is listed twice, but `multigraph` is false")
                .at_slice(text, link.get()));
        }
        draft.edge(from, to)?;
    }
    Ok(Some(draft))
}

/// Every byte keeps its place.
fn as_strict_json(text: &str) -> String {
    json::with_lowercase_keywords(&python::as_json(text), &["nodes", "links", "edges", "adjacency"])
}

/// Whether each end of a link is given as its place among the nodes, as networkx 1 and D3 do.
fn has_places(file: &NodeLink, graph: &Graph) -> bool {
    let is_old = file.graph.is_some_and(|graph| graph.get().starts_with('['));
    let has_numbers = graph.names.iter().any(|name| name.parse::<usize>().is_ok());
    let is_place = |end: Raw| end.get().parse().is_ok_and(|place: usize| place < graph.names.len());
    let joins_places = |&link: &Raw| {
        let link = Attributes::of(link);
        ["source", "target"].into_iter().all(|end| link.get(end).is_some_and(is_place))
    };
    let links = file.links.as_deref().unwrap_or_default();
    (is_old || !has_numbers && !links.is_empty()) && links.iter().all(joins_places)
}

/// The attributes of a node or a link.
struct Attributes<'a>(BTreeMap<String, Raw<'a>>);

impl<'a> Attributes<'a> {
    fn of(object: Raw<'a>) -> Self {
        Self(serde_json::from_str(object.get()).unwrap_or_default())
    }

    /// Another letter case will do, unless the key itself is there: then that is the user's.
    fn get(&self, key: &str) -> Option<Raw<'a>> {
        let alike = || self.0.iter().find(|entry| entry.0.eq_ignore_ascii_case(key));
        self.0.get_key_value(key).or_else(alike).map(|entry| *entry.1)
    }

    /// In networkx y grows upwards.
    fn position(&self) -> Option<[f64; 2]> {
        let number = |key| serde_json::from_str(self.get(key)?.get()).ok();
        let pair = self.get("pos").and_then(|pos| serde_json::from_str(pos.get()).ok());
        pair.or_else(|| Some([number("x")?, number("y")?])).map(|[x, y]: [f64; 2]| [x, 0.0 - y])
    }
}

struct Reader<'a> {
    text: &'a str,
    draft: Draft,
    /// Names that a string shares with another node, as `"1"` does with `1`. It keeps its quotes.
    twins: FxHashSet<String>,
}

impl<'a> Reader<'a> {
    fn add_nodes(&mut self, nodes: &[Raw<'a>]) -> Result<()> {
        let (mut strings, mut others) = (FxHashSet::default(), FxHashSet::default());
        for &node in nodes {
            let id = self.field(node, "id")?;
            let names = if id.get().starts_with('"') { &mut strings } else { &mut others };
            names.insert(self.name(id)?);
        }
        self.twins = &strings & &others;
        for (place, &node) in nodes.iter().enumerate() {
            let id = self.field(node, "id")?;
            let vertex = self.draft.vertex(&self.name(id)?);
            if vertex.map_err(|error| error.at_slice(self.text, id.get()))? != place {
                return Err(self.blame(id, "is declared twice"));
            }
            self.draft.graph.positions[place] = Attributes::of(node).position();
        }
        Ok(())
    }

    fn links(&self, links: &[Raw<'a>], has_places: bool) -> Result<Vec<Edge<'a>>> {
        let vertex = |end: Raw| match end.get().parse() {
            Ok(place) if has_places => Ok(place),
            _ => self.vertex(end),
        };
        let edge = |&link| {
            let (from, to) = (self.field(link, "source")?, self.field(link, "target")?);
            Ok(Edge { ends: (vertex(from)?, vertex(to)?), link: from })
        };
        links.iter().map(edge).collect()
    }

    fn adjacency(&self, lists: &[Vec<Raw<'a>>]) -> Result<Vec<Edge<'a>>> {
        let mut edges = Vec::new();
        for (from, list) in lists.iter().enumerate() {
            for &neighbour in list {
                let to = self.vertex(self.field(neighbour, "id")?)?;
                edges.push(Edge { ends: (from, to), link: neighbour });
            }
        }
        if self.draft.is_directed != Some(true) {
            drop_mirrored(&mut edges, |edge| edge.ends);
        }
        Ok(edges)
    }

    fn field(&self, object: Raw<'a>, key: &str) -> Result<Raw<'a>> {
        Attributes::of(object).get(key).ok_or_else(|| {
            Error::new(format!(
                "expected an object with `{key}`, found `{}`",
                excerpt(object.get())
            ))
            .at_slice(self.text, object.get())
        })
    }

    /// A node is named as Python prints it, such as `a` or `(0, 'a')`.
    fn name(&self, id: Raw) -> Result<String> {
        if id.get().starts_with('"') {
            let name = resolver::name(self.text, id)?;
            if !self.twins.contains(&*name) {
                return Ok(name.into_owned());
            }
        }
        python::repr(id).ok_or_else(|| self.blame(id, "is no string, number or shallow tuple"))
    }

    fn vertex(&self, id: Raw) -> Result<usize> {
        let find = |name: &str| self.draft.indices.get(name).copied();
        let name = self.name(id)?;
        // In Python `1.0` is the node `1`.
        let is_number = !id.get().starts_with('"');
        let equal = || name.strip_suffix(".0").map_or_else(|| find(&format!("{name}.0")), find);
        let known = find(&name).or_else(|| equal().filter(|_| is_number));
        known.ok_or_else(|| self.blame(id, "is not among the board's vertices"))
    }

    fn blame(&self, id: Raw, fault: &str) -> Error {
        let shown = python::repr(id).unwrap_or_else(|| id.get().to_owned());
        Error::new(format!("vertex {} {fault}", excerpt(&shown))).at_slice(self.text, id.get())
    }
}
