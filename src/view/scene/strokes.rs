//! How a move shows: as an arrow with its captures, as a band along an edge, or as a halo.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

use rustc_hash::FxHashMap;

use super::geometry::{angle, at_angle, towards};
use super::label::Label;
use super::shape::{Look, Shape};
use super::{STONE_RADIUS, Scene};
use crate::diagram::Point;
use crate::game::Player;
use crate::games::{Mark, Spot};
use crate::view::line::step::{Marked, Step};

/// For each colour, the looks of an arrow's shaft and of its tip.
const ARROWS: [[Look; 2]; 2] = [
    [Look::line("first arrow", "#1f6fd0", 0.07), Look::area("first tip", "#1f6fd0")],
    [Look::line("second arrow", "#d9402f", 0.07), Look::area("second tip", "#d9402f")],
];
const TIP_LENGTH: f64 = 0.3;
/// Arrows between the same vertices run so far apart, in up to so many lanes.
const LANE_WIDTH: f64 = 0.2;
const MAX_LANES: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Trace {
    Along(usize),
    Arrow(Vec<Point>),
    At(Spot),
}

/// One move of the line of play.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub(crate) number: usize,
    pub(crate) trace: Trace,
    /// The mover's colour: `First` is blue.
    pub(crate) colour: Player,
    pub(crate) leaves_route: bool,
    /// Whether it is one of the moves that go round for ever.
    pub(crate) loops: bool,
    /// Its arrow, and a cross on each capture.
    pub(crate) shapes: Vec<Shape>,
    /// The stones that it captured, and that the position does not show.
    pub(crate) ghosts: Vec<Marked>,
    pub(crate) label: Option<Label>,
    /// Whether the label stands on a dark stone.
    pub(crate) is_on_dark: bool,
}

fn arrow_looks(colour: Player) -> [Look; 2] {
    ARROWS[colour as usize]
}

/// The stone on a vertex, among these marks.
fn stone_on(marks: &BTreeSet<Marked>, vertex: usize) -> Option<Mark> {
    let from = marks.range(Marked::on_vertex(vertex, Mark::Deleted)..);
    let own = from.take_while(|marked| marked.vertex() == Some(vertex));
    own.map(|marked| marked.mark).find(|mark| mark.is_stone())
}

impl Scene {
    /// The strokes of the moves that are drawn, without their labels.
    pub(super) fn bare_strokes(&self) -> Vec<Stroke> {
        let marks = self.shown_marks();
        let loop_start = self.steps.last().and_then(|last| last.repeats);
        let mut uses = FxHashMap::<[usize; 2], usize>::default();
        let stroke = |number: usize| {
            let step = &self.steps[number];
            let mut lane = 0;
            if let [from, to, ..] = step.path[..] {
                let back = uses.get(&[to, from]).is_some_and(|_| self.is_tiled);
                let count = uses.entry([from, to]).or_default();
                lane = (*count + usize::from(back)).min(MAX_LANES - 1);
                *count += 1;
            }
            let stroke = self.stroke(step, self.steps[number - 1].mover?, lane, &marks)?;
            Some(Stroke { number, loops: loop_start.is_some_and(|start| number > start), ..stroke })
        };
        self.drawn_moves.clone().filter_map(stroke).collect()
    }

    /// How a move shows on a position that has these marks.
    pub(crate) fn stroke(
        &self,
        step: &Step,
        mover: Player,
        lane: usize,
        marks: &BTreeSet<Marked>,
    ) -> Option<Stroke> {
        let trace = match step.edge {
            _ if !step.path.is_empty() => Trace::Arrow(self.course(&step.path, lane, marks)),
            Some(edge) => Trace::Along(edge),
            None => Trace::At(step.spot?),
        };
        let colour = self.colour_of(mover);
        let [shaft, _] = arrow_looks(colour);
        let mut shapes = if let Trace::Arrow(course) = &trace {
            arrow(course, colour).into()
        } else {
            Vec::new()
        };
        let mut ghosts = Vec::new();
        let is_captured = |marked: &&Marked| {
            marked.mark.is_stone() && marked.vertex().is_some_and(|at| step.captured.contains(&at))
        };
        for &captured in step.removed.iter().filter(is_captured) {
            match captured.vertex().and_then(|vertex| stone_on(marks, vertex)) {
                None => ghosts.push(captured),
                // A cross would seem to be about the stone that stands there now.
                Some(stone) if stone != captured.mark => continue,
                Some(_) => {}
            }
            let (at, reach) = (self.point(captured.spot), 0.11 * self.piece);
            shapes.extend(
                [1.0, -1.0].map(|slope| {
                    shaft.around(at, [[-reach, -reach * slope], [reach, reach * slope]])
                }),
            );
        }
        Some(Stroke {
            number: 0,
            trace,
            colour,
            leaves_route: step.leaves_route,
            loops: false,
            shapes,
            ghosts,
            label: None,
            is_on_dark: false,
        })
    }

    /// On cells an arrow runs through their middles. On a graph it runs beside the edges.
    fn course(&self, path: &[usize], lane: usize, marks: &BTreeSet<Marked>) -> Vec<Point> {
        let mut points: Vec<_> = path.iter().map(|&vertex| self.vertices[vertex].at).collect();
        let sideways = angle(points[0], points[1]) + FRAC_PI_2;
        let offset = LANE_WIDTH * (lane + usize::from(!self.is_tiled)) as f64;
        let (last, gap) =
            (points.len() - 1, if self.is_tiled { 0.3 * STONE_RADIUS * self.piece } else { 0.25 });
        points[0] = towards(points[0], points[1], gap);
        let rim = stone_on(marks, path[last]).map_or(0.0, |_| STONE_RADIUS * self.piece);
        points[last] = towards(points[last], points[last - 1], gap.max(rim));
        points.into_iter().map(|point| at_angle(point, sideways, offset)).collect()
    }
}

/// The shaft and the tip of an arrow through these points.
pub(crate) fn arrow(course: &[Point], colour: Player) -> [Shape; 2] {
    let ([shaft, tip], last) = (arrow_looks(colour), course.len() - 1);
    let (end, back) = (course[last], angle(course[last], course[last - 1]));
    let neck = at_angle(end, back, 0.8 * TIP_LENGTH);
    let barbs = [0.45, -0.45].map(|turn| at_angle(end, back + turn, TIP_LENGTH));
    [
        shaft.through(course[..last].iter().copied().chain([neck])),
        tip.through([end, barbs[0], barbs[1]]),
    ]
}
