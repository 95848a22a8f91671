//! A scene is everything in a picture, with its place, in no particular file format.

mod build;
mod circuit;
mod cliques;
pub(super) mod edges;
pub(super) mod frames;
pub(super) mod geometry;
mod ink;
pub(super) mod label;
mod layout;
mod lettering;
pub(super) mod outlines;
mod sets;
pub(super) mod shape;
pub(super) mod strokes;
pub(super) mod tiling;

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;

pub(super) use self::build::with_ports_outside;
use self::edges::Edge;
use self::geometry::{Bounds, middle};
use self::label::Label;
use self::outlines::Outline;
use self::sets::Set;
use self::shape::Shape;
use self::strokes::Stroke;
use super::line::step::{Marked, Step};
use super::line::words::Players;
use crate::diagram::Point;
use crate::game::Player;
use crate::games::{Mark, Spot};
use crate::qbf::Formula;

/// The radius of a black or white stone, before it is multiplied by [`Scene::piece`].
pub(super) const STONE_RADIUS: f64 = 0.19;

/// Points are `[x, y]`, with y growing downwards. The playground gets it as JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Scene {
    pub(super) directed: bool,
    /// Whether edges have heads. In an order that is drawn upwards, they need none.
    pub(super) arrows: bool,
    pub(super) start: Option<usize>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) edges: Vec<Edge>,
    pub(super) outlines: Vec<Outline>,
    pub(super) sets: Vec<Set>,
    /// Faint lines: the levels of an order, or the columns of a table of sets.
    pub(super) guides: Vec<[Point; 2]>,
    /// The corners of a lattice's cell, around its vertex.
    pub(super) cell: Vec<Point>,
    /// Whether the cells stand for the vertices and edges.
    #[serde(skip)]
    pub(super) is_tiled: bool,
    /// Whether each vertex has a row to itself, in which its name must stay.
    #[serde(skip)]
    pub(super) has_rows: bool,
    /// How many times larger pieces are than on a graph.
    pub(super) piece: f64,
    /// Cliques, joins, the symbols and borders of gates, and the cells of ports.
    pub(super) shapes: Vec<Shape>,
    /// Small texts, such as the numbers of rows.
    pub(super) notes: Vec<Label>,
    /// What shows before any move, but for the token on the start.
    pub(super) marks: Vec<Marked>,
    /// The names of the legend's variables.
    pub(super) variables: Vec<String>,
    pub(super) players: Players,
    /// Whether it is a puzzle, in which a goal is the target.
    pub(super) puzzle: bool,
    /// Whether the first player is the red one.
    pub(super) swapped: bool,
    /// Whether the vertices stand for facts, with a token on each true one.
    pub(super) facts: bool,
    /// What the board's own coordinates were multiplied by.
    pub(super) scale: f64,
    /// Where the board's own `[1, 0]` and `[0, 1]` are drawn.
    pub(super) axes: [Point; 2],
    /// The start, and then one for each move. Empty if no line of play is shown.
    #[serde(skip)]
    pub(super) steps: Vec<Step>,
    /// The position that shows is the one after so many moves.
    #[serde(skip)]
    pub(super) moment: usize,
    /// The numbers of the moves that are drawn on it.
    #[serde(skip)]
    pub(super) drawn_moves: Range<usize>,
    #[serde(skip)]
    pub(super) strokes: Vec<Stroke>,
    #[serde(skip)]
    pub(super) caption: Vec<String>,
    #[serde(skip)]
    pub(super) formula: Option<Formula>,
    /// The step at which a fault shows.
    #[serde(skip)]
    pub(super) fault_step: Option<usize>,
    /// Steps off the line, which a page lets its reader play. They are numbered on from the line's,
    /// and each comes with the number of the step before it.
    #[serde(skip)]
    pub(super) branches: Vec<(usize, Step)>,
    /// The side that the reader then takes.
    #[serde(skip)]
    pub(super) reader: Option<Player>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Plain,
    Port,
    /// A cell or a gate's symbol stands for it.
    Bare,
    /// A goal of the first player.
    Blue,
    /// A goal of the second player.
    Red,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Vertex {
    pub(super) name: String,
    pub(super) at: Point,
    pub(super) kind: Kind,
    pub(super) label: Option<Label>,
    /// Where it is drawn again, in the row of each of its sets.
    pub(super) repeats: Vec<Point>,
    /// Half the side of the square that labels keep off. An empty cell has none.
    #[serde(skip)]
    pub(super) radius: f64,
    #[serde(skip)]
    pub(super) marked: bool,
}

impl Vertex {
    pub(super) fn places(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.at).chain(self.repeats.iter().copied())
    }
}

impl Scene {
    /// An edge from the centre of one end to the centre of the other.
    pub(super) fn path(&self, edge: &Edge) -> Vec<Point> {
        [&[self.vertices[edge.from].at], &edge.via[..], &[self.vertices[edge.to].at]].concat()
    }

    /// The corners of each of a lattice's cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = Vec<Point>> {
        let around = |&Vertex { at, .. }: &Vertex| {
            self.cell.iter().map(|[x, y]| [at[0] + x, at[1] + y]).collect()
        };
        self.vertices.iter().filter(|_| !self.cell.is_empty()).map(around)
    }

    pub(super) fn point(&self, spot: Spot) -> Point {
        match spot {
            Spot::Vertex(vertex) => self.vertices[vertex].at,
            Spot::Edge(edge) => middle(&self.path(&self.edges[edge])).0,
        }
    }

    pub(super) fn colour_of(&self, player: Player) -> Player {
        if self.swapped { player.opponent() } else { player }
    }

    /// The marks of the position that shows.
    pub(super) fn shown_marks(&self) -> BTreeSet<Marked> {
        let mut marks = BTreeSet::from_iter(self.marks.iter().copied());
        for step in self.steps.iter().take(self.moment + 1) {
            step.removed.iter().for_each(|marked| _ = marks.remove(marked));
            marks.extend(&step.added);
        }
        marks
    }

    /// Whose colour a spot has among these marks.
    pub(super) fn owner(marks: &BTreeSet<Marked>, spot: Spot) -> Option<Player> {
        let has = |side: &Player| marks.contains(&Marked { spot, mark: Mark::Colour(*side) });
        Player::BOTH.into_iter().find(has)
    }

    /// Whether a spot has a stone on which text must be light, among these marks.
    pub(super) fn is_dark(marks: &BTreeSet<Marked>, spot: Spot) -> bool {
        Self::owner(marks, spot).is_some() || marks.contains(&Marked { spot, mark: Mark::Black })
    }

    /// Whether a text on this spot needs a box behind it, as it has neither a cell nor a stone.
    pub(super) fn needs_box(&self, marks: &BTreeSet<Marked>, spot: Spot) -> bool {
        let is_on_cell = self.is_tiled && matches!(spot, Spot::Vertex(_));
        !is_on_cell
            && !Self::is_dark(marks, spot)
            && !marks.contains(&Marked { spot, mark: Mark::White })
    }

    /// The marks any one of which has an edge shown deleted.
    pub(super) fn deleting(&self, edge: usize) -> [Marked; 3] {
        let Edge { from, to, .. } = self.edges[edge];
        let spots = [Spot::Edge(edge), Spot::Vertex(from), Spot::Vertex(to)];
        spots.map(|spot| Marked { spot, mark: Mark::Deleted })
    }

    /// Whether a mark is a puzzle's target.
    pub(super) fn is_target(&self, mark: Mark) -> bool {
        self.puzzle && matches!(mark, Mark::Goal(_))
    }

    /// The radius of the ring around a target.
    pub(super) fn target_radius(&self) -> f64 {
        0.17 * self.piece + 0.12
    }

    /// The edges that are drawn, each with its place in the list.
    pub(super) fn drawn_edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges.iter().enumerate().filter(|(_, edge)| !edge.hidden)
    }

    /// Whether an arc points the other way, among these marks.
    pub(super) fn is_reversed(marks: &BTreeSet<Marked>, edge: usize) -> bool {
        marks.contains(&Marked { spot: Spot::Edge(edge), mark: Mark::Reversed })
    }

    /// Whether a mark is drawn as its vertex's own shape.
    pub(super) fn is_shape(&self, marked: Marked) -> bool {
        let kind = marked.vertex().map(|vertex| self.vertices[vertex].kind);
        matches!(
            (marked.mark, kind),
            (Mark::Goal(Player::First), Some(Kind::Blue))
                | (Mark::Goal(Player::Second), Some(Kind::Red))
        )
    }

    pub(super) fn bounds(&self) -> Bounds {
        let names = self.vertices.iter().filter_map(|vertex| vertex.label.as_ref());
        let labels = names
            .chain(self.outlines.iter().map(|outline| &outline.label))
            .chain(self.sets.iter().map(|set| &set.label))
            .chain(&self.notes)
            .chain(self.strokes.iter().flat_map(|stroke| &stroke.label));
        let corners = labels.flat_map(|label| {
            let Bounds { low, high } = label.bounds().padded(0.1);
            [low, high]
        });
        let bends = self.edges.iter().map(|edge| &edge.via);
        let bends =
            bends.chain(self.shapes.iter().filter(|_| !self.is_tiled).map(|shape| &shape.points));
        let lines = bends.chain(self.sets.iter().flat_map(|set| &set.paths)).flatten().copied();
        let graph = Bounds::of(self.vertices.iter().map(|vertex| vertex.at).chain(lines));
        let margin = self.cell.iter().flatten().fold(0.4, |margin, reach| reach.max(margin));
        let Bounds { low, high } = graph.padded(margin + 0.1);
        Bounds::of(corners.chain([low, high]))
    }
}
