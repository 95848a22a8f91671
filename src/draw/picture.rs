//! A picture: a board that is laid out, ready to be written in any format.

use super::format::Format;
use super::layout::Layout;
use super::narrator::Narrator;
use super::scene::{Kind, Scene};
use super::sheet::Sheet;
use super::step::Step;
use super::story::Story;
use super::{dot, html, lettering, svg, tikz};
use crate::gadget::Gadget;
use crate::game::{Move, Player};
use crate::games::{Mark, Setup, Spot};
use crate::{Error, Result};

/// A crowded layout is enlarged by this factor, up to so many times, if it has no more vertices than so.
const ENLARGEMENT: f64 = 1.3;
const MAX_ENLARGEMENTS: usize = 5;
const MAX_ENLARGED: usize = 3000;

/// A diagram that is laid out, perhaps with a line of play and a caption.
///
/// ```
/// use reductio::games::Setup;
/// use reductio::draw::{Format, Picture};
/// use reductio::game::legal_moves;
///
/// let board = r#"{ "game": "directed-edge-geography", "start": "a", "edges": [["a", "b"]] }"#;
/// let diagram: Setup = board.parse()?;
/// let picture = Picture::of_board(&diagram)?.with_line(&legal_moves(&diagram.game()?))?;
/// assert!(picture.render(Format::Html).contains("The first player moves to b."));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    /// The board on which [`Picture::with_line`] plays.
    diagram: Option<Setup>,
    scene: Scene,
}

impl Picture {
    /// A board at its start. Vertices stay where the diagram puts them, and the rest are laid out.
    ///
    /// The board need not be playable, but an edge to a vertex that does not exist is an error.
    pub fn of_board(diagram: &Setup) -> Result<Self> {
        Self::of_diagram(diagram, &Sheet::of_setup(diagram))
    }

    /// A graph with no start, such as the one that an external game draws.
    pub fn of_graph(diagram: &Setup) -> Result<Self> {
        Self::of_diagram(diagram, &Sheet::of_setup(diagram).without_start())
    }

    /// A gadget on its own, with its ports marked.
    pub fn of_gadget(gadget: &Gadget) -> Self {
        let diagram = gadget.to_setup();
        let mut sheet = Sheet::of_setup(&diagram).without_start();
        sheet.ports = gadget.ports().map(str::to_owned).collect();
        Self { scene: roomy_scene(&sheet), diagram: Some(diagram) }
    }

    fn of_diagram(diagram: &Setup, sheet: &Sheet) -> Result<Self> {
        Ok(Self { diagram: Some(diagram.clone()), ..Self::of_sheet(sheet)? })
    }

    pub(crate) fn of_sheet(sheet: &Sheet) -> Result<Self> {
        sheet.graph.check_vertices(sheet.marks.iter().filter_map(|marked| marked.vertex()))?;
        Ok(Self { diagram: None, scene: roomy_scene(sheet) })
    }

    /// Shows these moves from the start, and what they delete. An illegal one is an error.
    pub fn with_line(self, line: &[Move]) -> Result<Self> {
        let diagram = self.diagram.as_ref();
        let mut narrator =
            Narrator::new(diagram.ok_or_else(|| Error::new("the line is the exhibit's"))?)?;
        line.iter().try_for_each(|&mv| narrator.play(mv))?;
        let steps = narrator.steps().to_vec();
        Ok(self.with_steps(steps))
    }

    /// Shows the line so far of a story, whose sheet this is a picture of.
    pub(crate) fn with_story(mut self, story: &Story) -> Self {
        self.scene.formula = story.formula().cloned();
        self.with_steps(story.steps().to_vec())
    }

    fn with_steps(mut self, steps: Vec<Step>) -> Self {
        self.scene.steps = steps;
        self.loosen_goals();
        lettering::place(&mut self.scene);
        self
    }

    /// Lets the page's reader play one side. See [`Scene::branches`].
    pub(crate) fn with_branches(mut self, reader: Player, branches: Vec<(usize, Step)>) -> Self {
        (self.scene.reader, self.scene.branches) = (Some(reader), branches);
        self.loosen_goals();
        self
    }

    /// A goal that play removes is a mark on its vertex, and not the vertex's shape.
    fn loosen_goals(&mut self) {
        let Scene { steps, branches, vertices, .. } = &mut self.scene;
        let steps = steps.iter().chain(branches.iter().map(|(_, step)| step));
        for marked in steps.flat_map(|step| &step.removed) {
            if let (Spot::Vertex(vertex), Mark::Goal(_)) = (marked.spot, marked.mark) {
                vertices[vertex].kind = Kind::Plain;
            }
        }
    }

    /// Marks the spots where a fault shows, and the step of the line at which it does.
    pub(crate) fn with_fault(mut self, spots: &[Spot], step: Option<usize>) -> Self {
        self.scene.fault_step = step;
        for &spot in spots {
            match spot {
                Spot::Vertex(vertex) => self.scene.vertices[vertex].marked = true,
                Spot::Edge(edge) => self.scene.edges[edge].marked = true,
            }
        }
        self
    }

    /// Adds a paragraph to the caption.
    #[must_use]
    pub fn with_caption(mut self, paragraph: impl Into<String>) -> Self {
        self.scene.caption.push(paragraph.into());
        self
    }

    /// Marks the edges between these pairs of named vertices, such as a Kuratowski subgraph.
    #[must_use]
    pub fn with_marked_edges(mut self, pairs: &[[String; 2]]) -> Self {
        let Scene { vertices, edges, .. } = &mut self.scene;
        let pairs: rustc_hash::FxHashSet<_> =
            pairs.iter().flat_map(|[one, other]| [(one, other), (other, one)]).collect();
        for edge in edges {
            edge.marked |= pairs.contains(&(&vertices[edge.from].name, &vertices[edge.to].name));
        }
        self
    }

    /// The text of the picture's file.
    pub fn render(&self, format: Format) -> String {
        self.write(format).unwrap_or_else(|error| format!("% {error}\n"))
    }

    pub(crate) fn write(&self, format: Format) -> Result<String> {
        match format {
            Format::Svg => Ok(svg::figure(&self.scene)),
            Format::Tikz => tikz::figure(&self.scene),
            Format::Dot => Ok(dot::figure(&self.scene)),
            Format::Html => Ok(html::page(&self.scene)),
        }
    }

    /// Where everything stands, for a viewer of your own. Points are `[x, y]`, with y growing
    /// downwards, and vertices are referred to by index.
    ///
    /// | Field | Contents |
    /// |---|---|
    /// | `directed`, `start` | whether edges are arcs; the start, or `null` |
    /// | `vertices` | `name`, `at`, `kind` (`plain`, `port`, `blue`, `red`), and a `label` with `text` and `at`, or `null` |
    /// | `edges` | `from`, `to`, the points `via` which it runs, and two Bézier control points under `curve`, or `null` |
    /// | `outlines` | the vertices of each gadget's convex `hull`, and its `label`. If the hull holds other vertices, shade the paths under `along`. |
    /// | `variables`, `players` | the names of the legend's variables, and of the two players |
    pub fn geometry(&self) -> serde_json::Value {
        serde_json::to_value(&self.scene).expect("our types have string keys")
    }
}

/// The scene, enlarged for as long as that takes names off each other.
fn roomy_scene(sheet: &Sheet) -> Scene {
    let lettered = |layout: &Layout| {
        let mut scene = Scene::of(sheet, layout);
        (lettering::place(&mut scene), scene)
    };
    let mut layout = Layout::of(sheet);
    let (mut overlaps, mut best) = lettered(&layout);
    let may_enlarge = sheet.scale.is_none() && best.vertices.len() <= MAX_ENLARGED;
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
    best
}
