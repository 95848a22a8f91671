//! Gadgets, which Python holds as the text of their files.

use std::sync::Arc;

use pyo3::prelude::*;
use reductio::diagram::Graph;
use reductio::gadget::{Gadget, Gadgets, PieceBoard, test_own_copies};
use reductio::games::RulesBoard;
use reductio::{Error, Result};

use crate::board::File;
use crate::host::Host;
use crate::{raised, without_place};

/// Of two files for one role, the later counts.
pub(crate) fn with_gadgets<'a>(
    gadgets: Gadgets,
    files: impl IntoIterator<Item = &'a String>,
) -> Result<Gadgets> {
    files.into_iter().try_fold(gadgets, |gadgets, text| Ok(gadgets.with(text.parse()?)))
}

/// A gadget's file, and perhaps a function from a `Shape` to a `File` or `None`.
#[derive(FromPyObject)]
pub(crate) struct Subject(String, Option<Py<PyAny>>);

impl Subject {
    pub(crate) fn read(self, host: &Arc<Host>) -> Result<Gadget> {
        let Self(text, Some(game)) = self else { return self.0.parse() };
        let (host, game) = (Arc::clone(host), Arc::new(game));
        Gadget::parse_in(&text, move |board| {
            let (shape, game) = (Shape::of(board), Arc::clone(&game));
            let file: Option<File> =
                host.call(move |py| game.bind(py).call1((shape,))?.extract())?;
            file.map(|file| file.read(&[])?.rules()).transpose()
        })
    }
}

/// `_own_game.Shape`: a graph with pieces.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Shape {
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
    sets: Vec<Vec<usize>>,
    pieces: Vec<Option<String>>,
    /// Empty unless it lies on a lattice.
    cells: Vec<[i64; 2]>,
    /// From a cell to its neighbours.
    steps: Vec<[i64; 2]>,
    is_directed: bool,
}

impl Shape {
    fn of(PieceBoard { graph, pieces }: &PieceBoard) -> Self {
        let on_lattice = graph.vertices().filter(|_| graph.lattice().is_some());
        Self {
            names: graph.names().to_vec(),
            edges: graph.edges().to_vec(),
            sets: graph.sets().to_vec(),
            pieces: pieces.clone(),
            cells: on_lattice.filter_map(|vertex| graph.cell(vertex)).collect(),
            steps: graph.lattice().map_or(Vec::new(), |lattice| lattice.steps().to_vec()),
            is_directed: graph.is_directed(),
        }
    }

    fn into_board(self) -> PieceBoard {
        let mut graph = if self.is_directed { Graph::directed() } else { Graph::undirected() };
        for name in self.names {
            graph.add_vertex(name);
        }
        for (vertex, cell) in self.cells.into_iter().enumerate() {
            graph.set_position(vertex, cell.map(|coordinate| coordinate as f64));
        }
        self.edges.into_iter().for_each(|(from, to)| graph.add_edge(from, to));
        self.sets.into_iter().for_each(|set| graph.add_set(set));
        PieceBoard { graph, pieces: self.pieces }
    }
}

/// A gadget that has been read. It remembers what was read off its game's rules.
#[pyclass(frozen)]
pub(crate) struct ReadGadget {
    gadget: Gadget,
    host: Arc<Host>,
}

/// Each assumption with whether it was tested, and the first that is broken.
pub(crate) type Tested = (Vec<(String, bool)>, Option<String>);

#[pymethods]
impl ReadGadget {
    #[new]
    fn new(subject: Subject) -> PyResult<Self> {
        let host = Host::new();
        Ok(Self { gadget: subject.read(&host).map_err(raised)?, host })
    }

    fn role(&self) -> &str {
        self.gadget.role()
    }

    fn ports(&self) -> Vec<&str> {
        self.gadget.ports().collect()
    }

    fn is_by_example(&self) -> bool {
        self.gadget.is_by_example()
    }

    fn to_toml(&self) -> String {
        self.gadget.to_toml()
    }

    fn shape(&self) -> Shape {
        Shape::of(&self.gadget.to_piece_board())
    }

    /// Tests copies on a board. Each is a gadget, a name, and the board's vertices.
    #[staticmethod]
    fn test_copies(
        board: Shape,
        copies: Vec<(Py<Self>, String, Vec<usize>)>,
        rules: File,
    ) -> PyResult<Tested> {
        let stamped =
            copies.iter().map(|(it, name, at)| (&it.get().gadget, name.clone(), at.clone()));
        let stamped: Vec<_> = stamped.collect();
        let rules = rules.read(&[]).and_then(|board| board.rules()).map_err(raised)?;
        match test_own_copies(board.into_board(), &stamped, &rules) {
            Ok(tested) => Ok((tested.lines, tested.broken)),
            Err(error) => {
                let mut hosts = copies.iter().map(|copy| &copy.0.get().host);
                Err(hosts.find_map(|host| host.take_exit()).unwrap_or_else(|| raised(error)))
            }
        }
    }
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
