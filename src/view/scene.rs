//! A scene is everything in a picture, with its place, in no particular file format.

mod build;
pub(super) mod edges;
pub(super) mod geometry;
mod ink;
pub(super) mod label;
mod layout;
mod lettering;
pub(super) mod outlines;
mod sets;

use std::collections::BTreeSet;

use serde::Serialize;

use self::edges::Edge;
use self::geometry::{Bounds, middle};
use self::label::Label;
use self::outlines::Outline;
use self::sets::Set;
use super::line::step::{Marked, Step};
use super::line::words::Players;
use crate::diagram::Point;
use crate::game::Player;
use crate::games::{Mark, Spot};
use crate::qbf::Formula;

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
    /// What shows before any move, but for the token on the start.
    pub(super) marks: Vec<Marked>,
    /// The names of the legend's variables.
    pub(super) variables: Vec<String>,
    pub(super) players: Players,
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
    /// The number of each move that shows.
    #[serde(skip)]
    pub(super) numbers: Vec<(usize, Label)>,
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
    #[serde(skip)]
    pub(super) marked: bool,
}

impl Vertex {
    pub(super) fn places(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.at).chain(self.repeats.iter().copied())
    }
}

/// Where a move shows.
pub(super) enum Trace {
    Along(Vec<Point>),
    At(Point),
}

/// One move of the line of play.
pub(super) struct Stroke<'a> {
    pub(super) number: usize,
    pub(super) label: &'a Label,
    pub(super) step: &'a Step,
    /// The mover's colour: `First` is blue.
    pub(super) colour: Player,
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

    pub(super) fn trace(&self, step: &Step) -> Option<Trace> {
        let along = step.edge.map(|edge| Trace::Along(self.path(&self.edges[edge])));
        along.or_else(|| Some(Trace::At(self.point(step.spot?))))
    }

    pub(super) fn strokes(&self) -> impl Iterator<Item = Stroke<'_>> {
        self.numbers.iter().filter_map(|(number, label)| {
            let colour = self.colour_of(self.steps[number - 1].mover?);
            Some(Stroke { number: *number, label, step: &self.steps[*number], colour })
        })
    }

    pub(super) fn colour_of(&self, player: Player) -> Player {
        if self.swapped { player.opponent() } else { player }
    }

    /// The marks after the line of play.
    pub(super) fn last_marks(&self) -> BTreeSet<Marked> {
        let mut marks = BTreeSet::from_iter(self.marks.iter().copied());
        for step in &self.steps {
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

    /// The marks any one of which has an edge shown deleted.
    pub(super) fn deleting(&self, edge: usize) -> [Marked; 3] {
        let Edge { from, to, .. } = self.edges[edge];
        let spots = [Spot::Edge(edge), Spot::Vertex(from), Spot::Vertex(to)];
        spots.map(|spot| Marked { spot, mark: Mark::Deleted })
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
            .chain(self.numbers.iter().map(|(_, label)| label));
        let corners = labels.flat_map(|label| {
            let Bounds { low, high } = label.bounds().padded(0.1);
            [low, high]
        });
        let bends = self.edges.iter().map(|edge| &edge.via);
        let lines = bends.chain(self.sets.iter().flat_map(|set| &set.paths)).flatten().copied();
        let graph = Bounds::of(self.vertices.iter().map(|vertex| vertex.at).chain(lines));
        let margin = self.cell.iter().flatten().fold(0.4, |margin, reach| reach.max(margin));
        let Bounds { low, high } = graph.padded(margin + 0.1);
        Bounds::of(corners.chain([low, high]))
    }
}
