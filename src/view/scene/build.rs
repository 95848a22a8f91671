//! Making a scene: of a bare graph, a board, a gadget or a line of play.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cliques::Cliques;
use super::label::{Label, place_named};
use super::layout::{self, Layout};
use super::{Kind, STONE_RADIUS, Scene, Vertex, edges, lettering, outlines, sets, tiling};
use crate::Result;
use crate::diagram::{Graph, Group, Legend};
use crate::gadget::Gadget;
use crate::game::Player;
use crate::games::{Mark, Ruleset, Setup, Spot};
use crate::view::line::Line;
use crate::view::line::step::{Marked, Step};
use crate::view::line::words::{Players, variable_name};

/// Half the side of the square that a plain vertex takes.
const VERTEX_RADIUS: f64 = 0.15;
/// Heavy arcs have large heads, so an automatic layout is enlarged by this factor.
const ROOM_FOR_HEAVY_ARCS: f64 = 1.5;
/// A crowded layout is enlarged by this factor, up to so many times, if it has no more vertices than so.
const ENLARGEMENT: f64 = 1.3;
const MAX_ENLARGEMENTS: usize = 5;
const MAX_ENLARGED: usize = 3000;

type FindCliques = fn(&Graph) -> Option<Cliques>;

/// What is settled about a board's picture before anything has its place.
struct Plan<'a> {
    board: &'a Setup,
    is_tiled: bool,
    cliques: Option<Cliques>,
    /// The gates that its legend lists.
    gates: Vec<Group>,
}

impl Scene {
    /// A graph with nothing on it. With a `scale`, vertices stay where they were in an earlier scene.
    #[cfg(feature = "playground")]
    pub(crate) fn of_graph(
        graph: &Graph,
        game: Option<Ruleset>,
        scale: Option<f64>,
    ) -> Result<Self> {
        let board = Setup { graph: graph.clone(), ..Setup::new(game.unwrap_or(Ruleset::RULES)) };
        Self::empty(board.players(), board.is_puzzle(), graph.legend()).laid_out(&board, scale)
    }

    /// A board at its start. It need not be playable.
    pub(crate) fn of_board(board: &Setup) -> Result<Self> {
        Self::empty(board.players(), board.is_puzzle(), board.legend())
            .with_board(board, board.marks())
    }

    /// A gadget on its own, where play has no start.
    pub(crate) fn of_gadget(gadget: &Gadget) -> Result<Self> {
        let board = with_ports_outside(gadget.to_setup(), gadget);
        let mut marks = board.marks();
        marks.retain(|&(_, mark)| mark != Mark::SharedToken);
        marks.extend(pieces_of(gadget, board.graph()));
        let scene = Self::empty(board.players(), board.is_puzzle(), None);
        Ok(scene.with_board(&board, marks)?.with_ports(gadget))
    }

    /// The board on which a line starts, without the line.
    pub(crate) fn of_start(line: &Line) -> Result<Self> {
        Self::of_start_with(line, Cliques::of)
    }

    /// The same with no cliques as shapes, for a fault that lies in single edges.
    pub(crate) fn of_start_edge_by_edge(line: &Line) -> Result<Self> {
        Self::of_start_with(line, |_| None)
    }

    fn of_start_with(line: &Line, cliques: FindCliques) -> Result<Self> {
        let (notation, marks) = (&line.notation, line.steps()[0].added.clone());
        let mut scene =
            Self::empty(notation.players(), line.players.is_puzzle(), notation.legend());
        scene.swapped = notation.board().is_some_and(|board| board.is_swapped);
        scene.facts = line.shows_facts();
        match notation.shown_board() {
            Some(board) => scene.with_marks(marks).laid_out_with(board, None, cliques),
            None => {
                scene.with_marks(marks).laid_out(&bare_board(layout::of_facts(line.graph())), None)
            }
        }
    }

    /// The position after a line, if its game draws each position anew.
    pub(crate) fn of_redrawn(line: &Line) -> Result<Option<Self>> {
        let scene = Self::empty(None, line.players.is_puzzle(), line.notation.legend());
        line.redrawn()?.map(|graph| scene.laid_out(&bare_board(graph), None)).transpose()
    }

    /// Shows a line of play that starts on this board.
    pub(crate) fn with_line(mut self, line: &Line) -> Self {
        self.formula.clone_from(&line.formula);
        self.steps = line.steps().to_vec();
        (self.moment, self.drawn_moves) = (self.steps.len() - 1, 1..self.steps.len());
        self.make_way_for_play();
        lettering::place(&mut self);
        self
    }

    /// Lets the page's reader play one side. See [`Scene::branches`].
    pub(crate) fn with_branches(mut self, reader: Player, branches: Vec<(usize, Step)>) -> Self {
        (self.reader, self.branches) = (Some(reader), branches);
        self.make_way_for_play();
        self
    }

    /// Marks the spots where a fault shows, and the step of the line at which it does.
    pub(crate) fn with_fault(mut self, spots: &[Spot], step: Option<usize>) -> Self {
        self.fault_step = step;
        for &spot in spots {
            match spot {
                Spot::Vertex(vertex) => self.vertices[vertex].marked = true,
                Spot::Edge(edge) => {
                    (self.edges[edge].marked, self.edges[edge].hidden) = (true, false)
                }
            }
        }
        self
    }

    pub(crate) fn with_ports(mut self, gadget: &Gadget) -> Self {
        let ports: FxHashSet<&str> = gadget.ports().collect();
        self.mark_ports(&ports);
        // Among stones, only ports have their names shown.
        let is_port = |vertex: &&mut Vertex| ports.contains(&*vertex.name);
        for port in self.vertices.iter_mut().filter(is_port) {
            port.label.get_or_insert_with(|| Label::new(&port.name));
        }
        lettering::place(&mut self);
        self
    }

    fn mark_ports(&mut self, names: &FxHashSet<&str>) {
        for index in 0..self.vertices.len() {
            match self.vertices[index].kind {
                _ if !names.contains(&*self.vertices[index].name) => {}
                Kind::Plain => self.vertices[index].kind = Kind::Port,
                Kind::Bare => self.shapes.push(self.port_cell(index)),
                _ => {}
            }
        }
    }

    fn empty(roles: Option<[&str; 2]>, puzzle: bool, legend: Option<&Legend>) -> Self {
        let variables = legend.map_or(&[][..], |legend| &legend.variables);
        Self {
            players: Players::of(roles, puzzle),
            puzzle,
            piece: 1.0,
            variables: (0..variables.len()).map(|index| variable_name(variables, index)).collect(),
            ..Self::default()
        }
    }

    fn with_board(mut self, board: &Setup, marks: Vec<(Spot, Mark)>) -> Result<Self> {
        self.swapped = board.is_swapped;
        let scene = self.with_marks(marks.into_iter().map(Marked::from).collect());
        scene.laid_out(board, None)
    }

    fn with_marks(mut self, mut marks: Vec<Marked>) -> Self {
        self.start = Marked::start(&marks).filter(|_| !self.facts);
        if self.start.is_some() {
            marks.retain(|marked| marked.mark != Mark::SharedToken);
        }
        Self { marks, ..self }
    }

    /// The same scene with the graph in it, enlarged for as long as that takes names off each other.
    fn laid_out(self, board: &Setup, scale: Option<f64>) -> Result<Self> {
        self.laid_out_with(board, scale, Cliques::of)
    }

    fn laid_out_with(
        self,
        board: &Setup,
        scale: Option<f64>,
        cliques: FindCliques,
    ) -> Result<Self> {
        let graph = board.graph();
        graph.check_vertices(
            self.marks.iter().filter_map(|marked| marked.vertex()).chain(self.start),
        )?;
        let (plan, mut layout) = Plan::of(board, scale, cliques);
        let lettered = |layout: &Layout| {
            let mut scene = self.with_graph(&plan, layout);
            (lettering::place(&mut scene), scene)
        };
        let (mut overlaps, mut best) = lettered(&layout);
        let may_enlarge = scale.is_none() && best.vertices.len() <= MAX_ENLARGED;
        for _ in (0..MAX_ENLARGEMENTS).filter(|_| may_enlarge) {
            if overlaps == 0 {
                break;
            }
            layout = layout.enlarged(ENLARGEMENT);
            let (left, scene) = lettered(&layout);
            // A heap that stays a heap is no reason to make the rest small.
            if 2 * left <= overlaps {
                (overlaps, best) = (left, scene);
            }
        }
        Ok(best)
    }

    /// The same scene with the graph in it. The labels are yet to be placed.
    fn with_graph(&self, plan: &Plan, layout: &Layout) -> Self {
        let (graph, at) = (plan.board.graph(), &layout.positions);
        let gates = &plan.gates;
        let groups = if gates.is_empty() { graph.groups() } else { gates };
        let (outlines, short_names) = outlines::of(graph, groups, layout);
        // A cell that is named after its place needs no label, and stones and clues leave room for none.
        let is_crowded = plan.is_tiled && has_stones_or_text(plan.board, &self.marks);
        let is_named =
            |name: &str| !is_crowded && (layout.cell.is_empty() || place_named(name).is_none());
        let vertex = |((name, &at), short): ((&String, _), &str)| Vertex {
            name: name.clone(),
            at,
            kind: Kind::Plain,
            label: is_named(short).then(|| Label::new(short)),
            repeats: Vec::new(),
            radius: VERTEX_RADIUS,
            marked: false,
        };
        let mut vertices: Vec<_> =
            graph.names.iter().zip(at).zip(short_names).map(vertex).collect();
        let (sets, mut guides) = sets::of(graph, at);
        for (member, repeat) in sets.iter().flat_map(|set| &set.repeats) {
            vertices[*member].repeats.push(*repeat);
        }
        let is_upwards =
            layout.is_order && graph.edges.iter().all(|&(from, to)| at[to][1] < at[from][1]);
        guides.extend(layout.levels());
        let mut scene = Self {
            directed: graph.is_directed,
            arrows: graph.is_directed && !is_upwards,
            vertices,
            edges: edges::of(graph, layout),
            outlines,
            sets,
            guides,
            cell: layout.cell.clone(),
            has_rows: layout.has_rows,
            scale: layout.scale.unwrap_or(1.0),
            axes: [[1.0, 0.0], [0.0, 1.0]].map(|unit| layout.drawn(unit)),
            ..self.clone()
        };
        scene
            .edges
            .iter_mut()
            .zip(plan.board.weights())
            .for_each(|(edge, &weight)| edge.weight = weight);
        if plan.is_tiled {
            scene.tile(graph);
        }
        plan.cliques
            .iter()
            .for_each(|cliques| scene.draw_cliques(cliques, layout::columns::ROW_HEIGHT));
        plan.board.circuit().inspect(|circuit| scene.draw_gates(circuit));
        scene.fit_to_marks(graph);
        if let Some(legend) = graph.legend().filter(|_| !gates.is_empty()) {
            scene.show_gates(legend);
        }
        scene
    }

    /// Gives goals their shapes, and pieces their room.
    fn fit_to_marks(&mut self, graph: &Graph) {
        let neighbours = LazyCell::new(|| graph.neighbours());
        for marked in &self.marks {
            let Spot::Vertex(index) = marked.spot else { continue };
            let radius = match marked.mark {
                mark if self.is_target(mark) => self.target_radius(),
                Mark::Black | Mark::White => STONE_RADIUS * self.piece,
                Mark::Text(_) if !self.is_tiled => {
                    Label::new(marked.mark.label().unwrap_or_default()).width() / 2.0 + 0.1
                }
                Mark::Deleted => continue,
                _ => VERTEX_RADIUS * self.piece,
            };
            let vertex = &mut self.vertices[index];
            vertex.radius = vertex.radius.max(radius);
            let (Mark::Goal(owner), false) = (marked.mark, self.puzzle) else { continue };
            if vertex.kind == Kind::Plain {
                vertex.kind = if owner == Player::First { Kind::Blue } else { Kind::Red };
            }
            // A name such as `a:blue`, beside `a`, says nothing that the shape does not.
            let stem = vertex.name.rsplit_once(':').map(|(stem, _)| stem);
            let is_guard =
                matches!(neighbours[index][..], [only] if Some(&*graph.names[only]) == stem);
            vertex.label.take_if(|_| is_guard || self.is_tiled && stem.is_some());
        }
    }

    /// A wire's vertex is a port. On cells, a gate has a border in place of its shading.
    fn show_gates(&mut self, legend: &Legend) {
        self.mark_ports(&legend.wires.values().map(String::as_str).collect());
        if self.is_tiled {
            self.border_outlines();
        }
    }

    /// A goal that play removes is a mark on its vertex, and not the vertex's shape. An edge that
    /// play marks is drawn.
    fn make_way_for_play(&mut self) {
        let Self { steps, branches, vertices, edges, .. } = self;
        for step in steps.iter().chain(branches.iter().map(|(_, step)| step)) {
            for marked in &step.removed {
                if let (Spot::Vertex(vertex), Mark::Goal(_)) = (marked.spot, marked.mark)
                    && matches!(vertices[vertex].kind, Kind::Blue | Kind::Red)
                {
                    vertices[vertex].kind = Kind::Plain;
                }
            }
            for marked in &step.added {
                if let Spot::Edge(edge) = marked.spot {
                    edges[edge].hidden = false;
                }
            }
        }
    }
}

impl<'a> Plan<'a> {
    fn of(board: &'a Setup, scale: Option<f64>, cliques: FindCliques) -> (Self, Layout) {
        let (graph, game) = (board.graph(), board.ruleset());
        let needs_edges = LazyCell::new(|| match game.token_rules() {
            Some(rules) => rules.deletes_edges(),
            None => board.bare_rules().is_ok_and(|rules| rules.shows_on_edges()),
        });
        let gates = gates_as_groups(graph);
        // A token is seen to move along edges.
        let cliques = game.token_rules().is_none().then(|| cliques(graph)).flatten();
        let cliques = cliques.filter(|_| !*needs_edges);
        let mut layout = (board.circuit().and_then(|_| Layout::of_circuit(graph)))
            .or_else(|| Layout::of_gates(graph, &gates))
            .or_else(|| Layout::of_cliques(cliques.as_ref()?, graph))
            .unwrap_or_else(|| Layout::of(graph, Some(game), scale));
        if !board.weights().is_empty() && layout.scale.is_none() {
            layout = layout.enlarged(ROOM_FOR_HEAVY_ARCS);
        }
        let is_tiled = !layout.cell.is_empty() && tiling::is_all_cells(graph) && !*needs_edges;
        (Self { board, is_tiled, cliques, gates }, layout)
    }
}

/// A board that has this graph and no rules.
fn bare_board(graph: Graph) -> Setup {
    Setup { graph, ..Setup::new(Ruleset::RULES) }
}

/// The board, with positions that have the gadget's ports on the outside, if it has none and the
/// gadget's contract gives them an order.
pub(crate) fn with_ports_outside(mut board: Setup, gadget: &Gadget) -> Setup {
    let order = gadget.contract.as_ref().and_then(|contract| contract.planar.as_ref());
    let on_board =
        |&port: &usize| board.graph.names.iter().position(|name| *name == gadget.names()[port]);
    if let Some(ports) =
        order.and_then(|order| order.iter().map(on_board).collect::<Option<Vec<_>>>())
    {
        layout::place_with_outside(&mut board.graph, &ports);
    }
    board
}

/// The pieces of a gadget in a game of the user's own, each as its name. Beside a `W`, a `B` is black.
fn pieces_of(gadget: &Gadget, graph: &Graph) -> Vec<(Spot, Mark)> {
    let numbers: FxHashMap<&String, usize> = graph.names.iter().zip(0..).collect();
    let pieces = || {
        gadget
            .names()
            .iter()
            .enumerate()
            .filter_map(|(own, name)| Some((numbers.get(name)?, gadget.piece_on(own)?)))
    };
    let has_white = pieces().any(|(_, piece)| piece == "W");
    let marked = |(&vertex, piece): (&usize, &str)| {
        let mark = match piece {
            "B" if has_white => Mark::Black,
            "black" => Mark::Black,
            "W" | "white" => Mark::White,
            _ => Mark::text(&piece.chars().take(7).collect::<String>()).ok()?,
        };
        Some((Spot::Vertex(vertex), mark))
    };
    pieces().filter_map(marked).collect()
}

fn gates_as_groups(graph: &Graph) -> Vec<Group> {
    let Some(legend) = graph.legend().filter(|legend| !legend.gates.is_empty()) else {
        return Vec::new();
    };
    let numbers: FxHashMap<&String, usize> = graph.names.iter().zip(0..).collect();
    let roles: FxHashMap<_, _> =
        graph.groups().iter().map(|group| (&group.name, &group.role)).collect();
    let group = |(name, members): (&String, &Vec<String>)| Group {
        name: name.clone(),
        role: roles.get(name).map_or(String::new(), |role| role.to_string()),
        vertices: members.iter().filter_map(|member| numbers.get(member).copied()).collect(),
    };
    legend.gates.iter().map(group).collect()
}

fn has_stones_or_text(board: &Setup, marks: &[Marked]) -> bool {
    let possible = board.own_rules.iter().flat_map(|rules| rules.possible_marks());
    let mut marks = marks.iter().map(|marked| marked.mark).chain(possible.map(|(_, mark)| mark));
    marks.any(|mark| matches!(mark, Mark::Black | Mark::White | Mark::Text(_)))
}
