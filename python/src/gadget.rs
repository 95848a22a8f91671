//! Gadgets, which Python holds as the text of their files.

use pyo3::prelude::*;
use reductio::diagram::Graph;
use reductio::gadget::{Gadget, Gadgets};
use reductio::games::RulesBoard;
use reductio::{Error, Result};

use crate::{raised, without_place};

/// Of two files for one role, the later counts.
pub(crate) fn with_gadgets<'a>(
    gadgets: Gadgets,
    files: impl IntoIterator<Item = &'a String>,
) -> Result<Gadgets> {
    files.into_iter().try_fold(gadgets, |gadgets, text| Ok(gadgets.with(text.parse()?)))
}

#[pyfunction]
pub(crate) fn read_gadget(text: &str) -> PyResult<(String, Vec<String>)> {
    let gadget: Gadget = text.parse().map_err(raised)?;
    Ok((gadget.role().to_owned(), gadget.ports().map(str::to_owned).collect()))
}

#[pyfunction]
pub(crate) fn shipped_gadget(role: &str) -> PyResult<String> {
    Ok(Gadgets::default().find(role).map_err(raised)?.to_toml())
}

fn to_json(graph: Graph) -> String {
    let mut board = RulesBoard::new();
    board.set_graph(graph);
    board.to_json()
}

/// A board file with one copy of a gadget, in which these ports keep their own names.
#[pyfunction]
pub(crate) fn copy_of(
    gadget: &str,
    name: &str,
    ports: Vec<String>,
    is_directed: bool,
) -> PyResult<String> {
    let mut graph = if is_directed { Graph::directed() } else { Graph::undirected() };
    let ports: Vec<_> = ports.iter().map(|port| (port.as_str(), graph.add_vertex(port))).collect();
    gadget.parse::<Gadget>().map_err(raised)?.add_copy(&mut graph, name, &ports).map_err(raised)?;
    Ok(to_json(graph))
}

#[pyfunction]
pub(crate) fn uncross(
    py: Python,
    board: &str,
    edges: Vec<[String; 2]>,
    gadget: &str,
) -> PyResult<String> {
    let uncross = || -> Result<String> {
        let board: RulesBoard = board.parse().map_err(without_place)?;
        let mut graph = board.graph().cloned().unwrap_or_default();
        let edges = edges_named(&graph, &edges)?;
        gadget.parse::<Gadget>()?.uncross(&mut graph, &edges)?;
        Ok(to_json(graph))
    };
    py.detach(uncross).map_err(raised)
}

/// The places in the graph's list of all edges that join one of these pairs.
pub(crate) fn edges_named(graph: &Graph, pairs: &[[String; 2]]) -> Result<Vec<usize>> {
    let key = |from: &str, to: &str| {
        let is_turned = !graph.is_directed() && to < from;
        if is_turned { [to, from] } else { [from, to] }.map(str::to_owned)
    };
    let mut places = rustc_hash::FxHashMap::<_, Vec<usize>>::default();
    for (place, &(from, to)) in graph.edges().iter().enumerate() {
        places.entry(key(&graph.names()[from], &graph.names()[to])).or_default().push(place);
    }
    let mut found = Vec::new();
    for [from, to] in pairs {
        let missing = || Error::new(format!("the graph has no edge from `{from}` to `{to}`"));
        found.append(places.get_mut(&key(from, to)).ok_or_else(missing)?);
    }
    Ok(found)
}
