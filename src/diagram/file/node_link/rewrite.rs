//! Editing networkx's JSON in place.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::{Attributes, NodeLink, Raw, as_strict_json, has_places};
use crate::Result;
use crate::diagram::file::python;
use crate::diagram::file::rewrite::{Edit, Patches, ends, range_of};

struct Writer<'a> {
    source: &'a str,
    /// The source as JSON, in which every byte has the same place.
    json: &'a str,
    edit: &'a Edit<'a>,
    /// Each new vertex's `id`.
    ids: Vec<String>,
    is_multigraph: bool,
}

pub(in crate::diagram::file) fn rewrite(source: &str, edit: &Edit) -> Result<String> {
    let json = &as_strict_json(source);
    let (file, whole): (NodeLink, Raw) = (serde_json::from_str(json)?, serde_json::from_str(json)?);
    let (new, keys) = (edit.new, Attributes::of(whole));
    let has_parallels = !new.edges.iter().map(|&edge| ends(new, edge)).all_unique();
    let is_multigraph = file.multigraph == Some(true) || has_parallels;
    let mut writer = Writer { source, json, edit, ids: Vec::new(), is_multigraph };
    writer.ids = writer.ids(&file.nodes);
    let mut patches = Patches::default();
    for (key, value) in [("directed", new.is_directed), ("multigraph", is_multigraph)] {
        if keys.get(key).is_some() {
            writer.set(&mut patches, whole, key, value.to_string());
        }
    }
    let has_axes = |&node: &Raw| {
        let node = Attributes::of(node);
        node.position().is_some() && node.get("pos").is_none()
    };
    let has_axes = file.nodes.iter().any(has_axes);
    let nodes = new.vertices().map(|vertex| writer.node(&file.nodes, vertex, has_axes)).collect();
    let links = match &file.adjacency {
        Some(lists) => writer.adjacency(&file.nodes, lists),
        None => writer.links(&file),
    };
    let link_list = ["links", "edges", "adjacency"].into_iter().find_map(|key| keys.get(key));
    for (list, items) in [(keys.get("nodes"), nodes), (link_list, links)] {
        let list = list.expect("the file was read");
        patches.put(writer.range(list), writer.list(list, items));
    }
    Ok(patches.apply(source, 0..source.len()))
}

impl Writer<'_> {
    fn range(&self, raw: Raw) -> Range<usize> {
        range_of(self.json, raw.get())
    }

    fn set(&self, patches: &mut Patches, object: Raw, key: &str, value: String) {
        match Attributes::of(object).get(key) {
            Some(old) => patches.put(self.range(old), value),
            None => {
                let inside = object.get().strip_suffix('}').expect("it is an object").trim_end();
                let end = range_of(self.json, inside).end;
                patches.put(end..end, format!(", \"{key}\": {value}"));
            }
        }
    }

    /// An object of the file with these keys set, or else a new one with just these.
    fn object(&self, old: Option<Raw>, entries: Vec<(&str, String)>) -> String {
        let Some(old) = old else {
            let mut entries = entries.iter().map(|(key, value)| format!("\"{key}\": {value}"));
            return format!("{{{}}}", entries.join(", "));
        };
        let mut patches = Patches::default();
        entries.into_iter().for_each(|(key, value)| self.set(&mut patches, old, key, value));
        patches.apply(self.source, self.range(old))
    }

    /// A list that is spaced as this one of the file is.
    fn list(&self, old: Raw, items: Vec<String>) -> String {
        let inside = &old.get()[1..old.get().len() - 1];
        let before = &inside[..inside.len() - inside.trim_start().len()];
        let after = &inside[inside.trim_end().len()..];
        let joint = format!(",{}", if before.is_empty() { " " } else { before });
        format!("[{before}{}{after}]", items.join(&joint))
    }

    /// A new name is a number or a tuple if it reads as one, and the file has such nodes.
    fn ids(&self, nodes: &[Raw]) -> Vec<String> {
        let id = |node: Raw| {
            &self.source[self.range(Attributes::of(node).get("id").expect("it was read"))]
        };
        let has_values = nodes.iter().any(|node| !id(node).starts_with('"'));
        let of_vertex = |(name, former): (&String, &Option<usize>)| match *former {
            Some(old) if self.edit.renamed(old).is_none() => id(nodes[old]).to_owned(),
            _ => python::as_value(name).filter(|_| has_values).unwrap_or(json!(name).to_string()),
        };
        self.edit.new.names.iter().zip(&self.edit.former).map(of_vertex).collect()
    }

    fn node(&self, nodes: &[Raw], vertex: usize, has_axes: bool) -> String {
        let mut entries = vec![("id", self.ids[vertex].clone())];
        match self.edit.moved(vertex) {
            Some([x, y]) if has_axes => {
                entries.extend([("x", x.to_string()), ("y", y.to_string())])
            }
            Some([x, y]) => entries.push(("pos", format!("[{x}, {y}]"))),
            None => {}
        }
        self.object(self.edit.former[vertex].map(|old| nodes[old]), entries)
    }

    fn links(&self, file: &NodeLink) -> Vec<String> {
        let (edit, by_place) = (self.edit, has_places(file, self.edit.old));
        let end =
            |vertex: usize| if by_place { vertex.to_string() } else { self.ids[vertex].clone() };
        let old = file.links.iter().flatten().zip(&edit.kept);
        let kept = old.filter_map(|(&link, &edge)| Some((Some(link), edge?)));
        let link =
            |(old, (from, to))| self.object(old, vec![("source", end(from)), ("target", end(to))]);
        kept.chain(edit.added.iter().map(|&edge| (None, edge))).map(link).collect()
    }

    fn adjacency(&self, nodes: &[Raw], lists: &[Vec<Raw>]) -> Vec<String> {
        let (edit, new) = (self.edit, self.edit.new);
        let id_of = |object: Raw| python::repr(Attributes::of(object).get("id")?);
        let present: FxHashMap<_, _> =
            nodes.iter().map(|node| id_of(node)).zip(&edit.present).collect();
        let mut neighbours = vec![Vec::new(); new.names.len()];
        for &(from, to) in &new.edges {
            neighbours[from].push(to);
            if !new.is_directed && from != to {
                neighbours[to].push(from);
            }
        }
        let list = |(former, neighbours): (&Option<usize>, &Vec<usize>)| {
            let old = former.iter().flat_map(|&old| &lists[old]);
            let old = old.filter_map(|&entry| Some(((**present.get(&id_of(entry))?)?, entry)));
            let (old, mut counts) = (old.into_group_map(), FxHashMap::default());
            let mut entries = neighbours.iter().map(|&to| {
                let earlier = *counts.entry(to).and_modify(|count| *count += 1).or_insert(0);
                let entry = old.get(&to).and_then(|entries| entries.get(earlier)).copied();
                let mut fields = vec![("id", self.ids[to].clone())];
                // By its key, networkx knows the edge again in the list of its other end.
                if self.is_multigraph && entry.is_none() {
                    fields.push(("key", earlier.to_string()));
                }
                self.object(entry, fields)
            });
            format!("[{}]", entries.join(", "))
        };
        edit.former.iter().zip(&neighbours).map(list).collect()
    }
}
