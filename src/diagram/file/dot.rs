//! Graphviz's DOT. The board has the nodes and edges that Graphviz finds, under their IDs.
//!
//! Attributes are ignored, except a node's `pos`, and those under which the picture shows another
//! graph than that one.

mod outline;
#[cfg(feature = "playground")]
pub(super) mod rewrite;
mod tokens;

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::outline::{Attribute, Node, Outline, Statement};
use self::tokens::Tokens;
use super::draft::{Draft, refuse_if_too_large};
use crate::Result;
use crate::diagram::graph::Point;
use crate::error::excerpt;

const MAX_DEPTH: usize = 100;

pub(super) fn is_meant(text: &str) -> bool {
    let has_keyword =
        |tokens: Tokens| ["strict", "graph", "digraph"].iter().any(|word| tokens.is_at(word));
    text.trim_start().starts_with("/*") || Tokens::new(text).is_ok_and(has_keyword)
}

pub(super) fn parse(text: &str, max_size: Option<usize>) -> Result<Draft> {
    Ok(read(text, max_size, false)?.draft)
}

#[cfg(feature = "playground")]
fn outline(text: &str) -> Result<Outline> {
    Ok(read(text, None, true)?.outline)
}

fn read(text: &str, max_size: Option<usize>, keeps_statements: bool) -> Result<Reader<'_>> {
    let mut tokens = Tokens::new(text)?;
    let is_strict = tokens.skip("strict")?;
    let place = tokens.place();
    let is_directed = tokens.skip("digraph")?;
    if !is_directed {
        tokens.require("graph")?;
    }
    let outline = Outline { is_directed, keyword: tokens.span_from(place), ..Outline::default() };
    tokens.optional_id()?;
    let draft = Draft::new(Some(is_directed), max_size);
    let mut reader = Reader {
        tokens,
        draft,
        is_strict,
        is_directed,
        members: Vec::new(),
        named: FxHashMap::default(),
        open: Vec::new(),
        keyed: FxHashMap::default(),
        edges_written: 0,
        outline,
        keeps_statements,
    };
    reader.body()?;
    reader.outline.end = reader.tokens.span_from(text).end - 1;
    reader.tokens.skip(";")?;
    if !reader.tokens.is_at_end() {
        return Err(reader.tokens.expected("the end of the file after one graph"));
    }
    Ok(reader)
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    draft: Draft,
    is_strict: bool,
    is_directed: bool,
    /// The vertices of each subgraph.
    members: Vec<BTreeSet<usize>>,
    /// A subgraph can be opened again, under its name within the same parent.
    named: FxHashMap<(Option<usize>, Cow<'a, str>), usize>,
    open: Vec<usize>,
    /// Edges with the same ends and the same `key` are one. In a strict graph, all have the same key.
    keyed: FxHashMap<((usize, usize), Cow<'a, str>), usize>,
    edges_written: usize,
    outline: Outline,
    keeps_statements: bool,
}

/// What stands on one side of an edge's sign.
enum Side {
    Nodes(Vec<usize>),
    Subgraph(usize),
}

#[derive(Default)]
struct Attributes<'a> {
    key: Option<Cow<'a, str>>,
    position: Option<Point>,
    /// All of them, if statements are kept.
    written: Vec<Attribute>,
}

/// In DOT y grows upwards.
fn point(pos: &str) -> Option<Point> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    let (x, y) = pos.trim_end_matches('!').split_once(',')?;
    Some([number(x)?, 0.0 - number(y)?])
}

impl<'a> Reader<'a> {
    fn body(&mut self) -> Result<()> {
        self.tokens.require("{")?;
        while !self.tokens.skip("}")? {
            if self.tokens.is_at_end() {
                return Err(self.tokens.expected("`}`"));
            }
            let (place, mut written) = (self.tokens.place(), Statement::default());
            self.statement(&mut written)?;
            self.tokens.skip(";")?;
            if self.keeps_statements {
                written.span = self.tokens.span_from(place);
                self.outline.statements.push(written);
            }
        }
        Ok(())
    }

    fn statement(&mut self, written: &mut Statement) -> Result<()> {
        let place = self.tokens.place();
        for keyword in ["graph", "node", "edge"] {
            if self.tokens.skip(keyword)? {
                if !self.tokens.is_at("[") {
                    return Err(self.tokens.expected("`[` after a keyword"));
                }
                return self.attributes(keyword).map(drop);
            }
        }
        let first = self.tokens.optional_id()?;
        if first.is_some() && self.tokens.skip("=")? {
            return self.tokens.id().map(drop);
        }
        let mut sides = vec![self.side(first, place, written)?];
        let [sign, wrong] = if self.is_directed { ["->", "--"] } else { ["--", "->"] };
        while self.tokens.skip(sign)? {
            let (place, first) = (self.tokens.place(), self.tokens.optional_id()?);
            sides.push(self.side(first, place, written)?);
        }
        if self.tokens.is_at(wrong) {
            return Err(self.tokens.expected(&format!("`{sign}` in this kind of graph")));
        }
        let Attributes { key, position, written: all } =
            self.attributes(if sides.len() > 1 { "edge" } else { "node" })?;
        (written.is_of_edges, written.attributes) = (sides.len() > 1, all);
        if let ([Side::Nodes(nodes)], Some(position)) = (&sides[..], position) {
            nodes.iter().for_each(|&node| self.draft.graph.set_position(node, position));
        }
        let key = if self.is_strict { Some("".into()) } else { key };
        let joined =
            sides.windows(2).try_for_each(|pair| self.join(&pair[0], &pair[1], &key, written));
        joined.map_err(|error| self.tokens.placed(error, place))
    }

    /// A subgraph, or the nodes that start with the name `first`.
    fn side(
        &mut self,
        first: Option<Cow<'a, str>>,
        place: &str,
        written: &mut Statement,
    ) -> Result<Side> {
        let Some(mut name) = first else {
            let subgraph = self.subgraph()?;
            written.subgraphs.push(self.tokens.span_from(place));
            return Ok(Side::Subgraph(subgraph));
        };
        let (mut nodes, mut start) = (Vec::new(), place);
        loop {
            let vertex =
                self.draft.vertex(&name).map_err(|error| self.tokens.placed(error, place))?;
            nodes.push(vertex);
            if self.keeps_statements {
                written.nodes.push(Node { vertex, name: self.tokens.span_from(start) });
            }
            for &subgraph in &self.open {
                self.members[subgraph].insert(vertex);
            }
            // A port only says where on the node an edge is drawn.
            while self.tokens.skip(":")? {
                self.tokens.id()?;
            }
            if !self.tokens.skip(",")? {
                return Ok(Side::Nodes(nodes));
            }
            (start, name) = (self.tokens.place(), self.tokens.id()?);
        }
    }

    fn subgraph(&mut self) -> Result<usize> {
        if self.open.len() == MAX_DEPTH {
            let cause = format!("subgraphs are nested too deeply: the limit is {MAX_DEPTH} levels");
            return Err(self.tokens.error_at(self.tokens.place(), cause));
        }
        let name = if self.tokens.skip("subgraph")? {
            self.tokens.optional_id()?
        } else if self.tokens.is_at("{") {
            None
        } else {
            return Err(self.tokens.expected("a node or a subgraph"));
        };
        let (parent, new) = (self.open.last().copied(), self.members.len());
        let subgraph = name.map_or(new, |name| *self.named.entry((parent, name)).or_insert(new));
        if subgraph == new {
            self.members.push(BTreeSet::new());
        }
        self.open.push(subgraph);
        self.body()?;
        self.open.pop();
        Ok(subgraph)
    }

    /// `owner` is `graph`, `node` or `edge`.
    fn attributes(&mut self, owner: &str) -> Result<Attributes<'a>> {
        let mut found = Attributes::default();
        while self.tokens.skip("[")? {
            while !self.tokens.skip("]")? {
                let (place, name) = (self.tokens.place(), self.tokens.id()?);
                self.tokens.require("=")?;
                let (start, value) = (self.tokens.place(), self.tokens.id()?);
                let value_span = self.tokens.span_from(start);
                let _ = self.tokens.skip(",")? || self.tokens.skip(";")?;
                if name == "bb" && owner == "graph" {
                    self.outline.bounding_boxes.push(value_span);
                } else if self.keeps_statements {
                    let (name, span) = (name.to_string(), self.tokens.span_from(place));
                    found.written.push(Attribute { name, value: value_span, span });
                }
                let misleads = match (&*name, &*value) {
                    ("dir", "back") => true,
                    ("dir", "forward") => !self.is_directed,
                    ("dir", "both" | "none") => self.is_directed,
                    ("style", style) => style.contains("invis"),
                    _ => false,
                };
                if owner == "edge" && misleads {
                    let cause = format!(
                        "with `{name}={}`, an edge is drawn otherwise than it is written: \
                         write the edges as they are played",
                        excerpt(&value)
                    );
                    return Err(self.tokens.error_at(place, cause));
                }
                match &*name {
                    "key" => found.key = Some(value),
                    "pos" => found.position = point(&value),
                    _ => {}
                }
            }
        }
        Ok(found)
    }

    fn join(
        &mut self,
        tails: &Side,
        heads: &Side,
        key: &Option<Cow<'a, str>>,
        written: &mut Statement,
    ) -> Result<()> {
        let count = |side: &Side| match side {
            Side::Nodes(nodes) => nodes.len(),
            Side::Subgraph(subgraph) => self.members[*subgraph].len(),
        };
        let added = count(tails).saturating_mul(count(heads));
        self.edges_written = self.edges_written.saturating_add(added);
        refuse_if_too_large(0, self.edges_written)?;
        let [tails, heads] = [tails, heads].map(|side| match side {
            _ if added == 0 => Vec::new(),
            Side::Nodes(nodes) => nodes.clone(),
            Side::Subgraph(subgraph) => self.members[*subgraph].iter().copied().collect(),
        });
        for &from in &tails {
            for &to in &heads {
                let (ends, next) = (self.draft.ends(from, to), self.draft.graph.edges.len());
                let edge =
                    key.clone().map_or(next, |key| *self.keyed.entry((ends, key)).or_insert(next));
                if edge == next {
                    self.draft.edge(from, to)?;
                }
                if self.keeps_statements {
                    written.edges.push(edge);
                }
            }
        }
        Ok(())
    }
}
