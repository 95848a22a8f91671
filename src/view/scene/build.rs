//! Making a scene: of a bare graph, a board, a gadget or a line of play.

use rustc_hash::FxHashSet;

use super::label::Label;
use super::layout::{self, Layout};
use super::{Kind, Scene, Vertex, edges, lettering, outlines, sets};
use crate::Result;
use crate::diagram::{Graph, Legend};
use crate::gadget::Gadget;
use crate::game::Player;
use crate::games::{Mark, Ruleset, Setup, Spot};
use crate::view::line::Line;
use crate::view::line::step::{Marked, Step};
use crate::view::line::words::{Players, variable_name};

/// A crowded layout is enlarged by this factor, up to so many times, if it has no more vertices than so.
const ENLARGEMENT: f64 = 1.3;
const MAX_ENLARGEMENTS: usize = 5;
const MAX_ENLARGED: usize = 3000;

impl Scene {
    /// A graph with nothing on it. With a `scale`, vertices stay where they were in an earlier scene.
    #[cfg(feature = "playground")]
    pub(crate) fn of_graph(
        graph: &Graph,
        game: Option<Ruleset>,
        scale: Option<f64>,
    ) -> Result<Self> {
        Self::empty(game.and_then(Ruleset::roles), graph.legend()).laid_out(graph, game, scale)
    }

    /// A board at its start. It need not be playable.
    pub(crate) fn of_board(board: &Setup) -> Result<Self> {
        Self::empty(board.players(), board.legend()).with_board(board, board.marks())
    }

    /// A gadget on its own, where play has no start.
    pub(crate) fn of_gadget(gadget: &Gadget) -> Result<Self> {
        let board = gadget.to_setup();
        let mut marks = board.marks();
        marks.retain(|&(_, mark)| mark != Mark::SharedToken);
        Ok(Self::empty(board.players(), None).with_board(&board, marks)?.with_ports(gadget))
    }

    /// The board on which a line starts, without the line.
    pub(crate) fn of_start(line: &Line) -> Result<Self> {
        let (notation, marks) = (&line.notation, line.steps()[0].added.clone());
        let mut scene = Self::empty(notation.players(), notation.legend());
        scene.swapped = notation.board().is_some_and(|board| board.is_swapped);
        scene.facts = line.shows_facts();
        let graph = if scene.facts { &layout::in_columns(line.graph()) } else { line.graph() };
        scene.with_marks(marks).laid_out(graph, notation.board().map(Setup::ruleset), None)
    }

    /// The position after a line, if its game draws each position anew.
    pub(crate) fn of_redrawn(line: &Line) -> Result<Option<Self>> {
        let scene = Self::empty(None, line.notation.legend());
        line.redrawn()?.map(|graph| scene.laid_out(&graph, None, None)).transpose()
    }

    /// Shows a line of play that starts on this board.
    pub(crate) fn with_line(mut self, line: &Line) -> Self {
        self.formula.clone_from(&line.formula);
        self.steps = line.steps().to_vec();
        self.loosen_goals();
        lettering::place(&mut self);
        self
    }

    /// Lets the page's reader play one side. See [`Scene::branches`].
    pub(crate) fn with_branches(mut self, reader: Player, branches: Vec<(usize, Step)>) -> Self {
        (self.reader, self.branches) = (Some(reader), branches);
        self.loosen_goals();
        self
    }

    /// Marks the spots where a fault shows, and the step of the line at which it does.
    pub(crate) fn with_fault(mut self, spots: &[Spot], step: Option<usize>) -> Self {
        self.fault_step = step;
        for &spot in spots {
            match spot {
                Spot::Vertex(vertex) => self.vertices[vertex].marked = true,
                Spot::Edge(edge) => self.edges[edge].marked = true,
            }
        }
        self
    }

    pub(crate) fn with_ports(mut self, gadget: &Gadget) -> Self {
        let ports: FxHashSet<&str> = gadget.ports().collect();
        for vertex in &mut self.vertices {
            if vertex.kind == Kind::Plain && ports.contains(&*vertex.name) {
                vertex.kind = Kind::Port;
            }
        }
        self
    }

    fn empty(roles: Option<[&str; 2]>, legend: Option<&Legend>) -> Self {
        let variables = legend.map_or(&[][..], |legend| &legend.variables);
        Self {
            players: Players::new(roles),
            variables: (0..variables.len()).map(|index| variable_name(variables, index)).collect(),
            ..Self::default()
        }
    }

    fn with_board(mut self, board: &Setup, marks: Vec<(Spot, Mark)>) -> Result<Self> {
        self.swapped = board.is_swapped;
        let scene = self.with_marks(marks.into_iter().map(Marked::from).collect());
        scene.laid_out(board.graph(), Some(board.ruleset()), None)
    }

    fn with_marks(mut self, mut marks: Vec<Marked>) -> Self {
        self.start = Marked::start(&marks).filter(|_| !self.facts);
        if self.start.is_some() {
            marks.retain(|marked| marked.mark != Mark::SharedToken);
        }
        Self { marks, ..self }
    }

    /// The same scene with the graph in it, enlarged for as long as that takes names off each other.
    fn laid_out(self, graph: &Graph, game: Option<Ruleset>, scale: Option<f64>) -> Result<Self> {
        graph.check_vertices(
            self.marks.iter().filter_map(|marked| marked.vertex()).chain(self.start),
        )?;
        let lettered = |layout: &Layout| {
            let mut scene = self.with_graph(graph, layout);
            (lettering::place(&mut scene), scene)
        };
        let mut layout = Layout::of(graph, game, scale);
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
    fn with_graph(&self, graph: &Graph, layout: &Layout) -> Self {
        let at = &layout.positions;
        let (outlines, short_names) = outlines::of(graph, layout);
        let vertex = |((name, &at), short): ((&String, _), &str)| Vertex {
            name: name.clone(),
            at,
            kind: Kind::Plain,
            // A cell that is named after its place needs no label.
            label: (layout.cell.is_empty() || !is_place(short)).then(|| Label::new(short)),
            repeats: Vec::new(),
            marked: false,
        };
        let mut vertices: Vec<_> =
            graph.names.iter().zip(at).zip(short_names).map(vertex).collect();
        let neighbours = graph.neighbours();
        for marked in &self.marks {
            let (Spot::Vertex(index), Mark::Goal(owner)) = (marked.spot, marked.mark) else {
                continue;
            };
            let goal = &mut vertices[index];
            goal.kind = if owner == Player::First { Kind::Blue } else { Kind::Red };
            // A name such as `a:blue`, beside `a`, says nothing that the shape does not.
            let stem = goal.name.rsplit_once(':').map(|(stem, _)| stem);
            goal.label.take_if(
                |_| matches!(neighbours[index][..], [only] if Some(&*graph.names[only]) == stem),
            );
        }
        let (sets, mut guides) = sets::of(graph, at);
        for (member, repeat) in sets.iter().flat_map(|set| &set.repeats) {
            vertices[*member].repeats.push(*repeat);
        }
        let is_upwards =
            layout.is_order && graph.edges.iter().all(|&(from, to)| at[to][1] < at[from][1]);
        guides.extend(layout.levels());
        Self {
            directed: graph.is_directed,
            arrows: graph.is_directed && !is_upwards,
            vertices,
            edges: edges::of(graph, layout),
            outlines,
            sets,
            guides,
            cell: layout.cell.clone(),
            scale: layout.scale.unwrap_or(1.0),
            axes: [[1.0, 0.0], [0.0, 1.0]].map(|unit| layout.drawn(unit)),
            ..self.clone()
        }
    }

    /// A goal that play removes is a mark on its vertex, and not the vertex's shape.
    fn loosen_goals(&mut self) {
        let Self { steps, branches, vertices, .. } = self;
        let steps = steps.iter().chain(branches.iter().map(|(_, step)| step));
        for marked in steps.flat_map(|step| &step.removed) {
            if let (Spot::Vertex(vertex), Mark::Goal(_)) = (marked.spot, marked.mark) {
                vertices[vertex].kind = Kind::Plain;
            }
        }
    }
}

fn is_place(name: &str) -> bool {
    name.split_once(',').is_some_and(|(x, y)| [x, y].iter().all(|part| part.parse::<i64>().is_ok()))
}
