//! Placing text: each label tries a few spots, and takes the one with the least ink on it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Scene;
use super::geometry::{Bounds, at_angle, centre, distance, middle, towards};
use super::ink::Ink;
use super::label::Label;
use super::outlines::MARGIN;
use super::strokes::{Stroke, Trace};
use crate::diagram::Point;
use crate::games::{Mark, Spot};

/// In a longer line on cells, the moves that were forced get no numbers.
const MAX_NUMBERED: usize = 40;
/// A gate of so many cells has room for its name inside.
const ROOMY_GATE: usize = 16;
/// The directions in which a label is tried, in eighths of a turn: above, below, right, left, and between.
const DIRECTIONS: [f64; 16] =
    [6.0, 2.0, 0.0, 4.0, 7.0, 5.0, 1.0, 3.0, 6.5, 5.5, 1.5, 2.5, 7.5, 0.5, 3.5, 4.5];

/// Places the names of vertices and gadgets, and numbers the moves. Gives the number of vertices and
/// names that overlap another.
pub(super) fn place(scene: &mut Scene) -> usize {
    let mut ink = Ink::default();
    for vertex in &scene.vertices {
        for at in vertex.places().filter(|_| vertex.radius > 0.0) {
            ink.add_solid(Bounds::of([at]).padded(vertex.radius));
        }
    }
    for path in scene.drawn_edges().map(|(_, edge)| scene.path(edge)) {
        ink.trace(&path, 0.0);
        if let (true, [.., before, end]) = (scene.arrows, &path[..]) {
            ink.blot(Bounds::of([towards(*end, *before, 0.27)]).padded(0.07));
        }
    }
    scene.sets.iter().flat_map(|set| &set.paths).for_each(|path| ink.trace(path, 0.0));
    // A port's name may stand on its cell.
    for shape in scene.shapes.iter().filter(|shape| !scene.is_tiled || shape.look.fill.is_none()) {
        ink.trace(&shape.points, shape.look.width / 2.0);
    }
    scene.notes.iter().for_each(|note| ink.blot(note.bounds()));
    let targets = scene.marks.iter().filter(|marked| scene.is_target(marked.mark));
    for on_edge in targets.filter(|marked| marked.vertex().is_none()) {
        ink.add_solid(Bounds::of([scene.point(on_edge.spot)]).padded(0.8 * scene.target_radius()));
    }
    let mut strokes = scene.bare_strokes();
    for stroke in &strokes {
        course(scene, stroke).inspect(|course| ink.trace(course, 0.06));
        for cross in stroke.shapes.iter().filter(|shape| shape.look.fill.is_none()) {
            ink.trace(&cross.points, 0.04);
        }
    }
    name_vertices(scene, &mut ink);
    name_gadgets(scene, &mut ink);
    for set in &mut scene.sets {
        let spots = around(&set.label, set.anchor, 0.2);
        ink.settle(&mut set.label, &[spots[3]], &spots);
    }
    let overlaps = ink.overlaps;
    number_moves(scene, &mut strokes, &mut ink);
    scene.strokes = strokes;
    overlaps
}

fn around(label: &Label, anchor: Point, gap: f64) -> [Point; 16] {
    DIRECTIONS.map(|eighths| label.beside(anchor, eighths * FRAC_PI_4, gap))
}

fn name_gadgets(scene: &mut Scene, ink: &mut Ink) {
    let margin = if scene.is_tiled { 0.45 * scene.scale } else { MARGIN };
    for outline in &mut scene.outlines {
        let corners: Vec<_> =
            outline.corners.iter().map(|&vertex| scene.vertices[vertex].at).collect();
        let Bounds { low, high } = Bounds::of(corners.iter().copied());
        let middle = centre(&corners);
        let is_clear = |&member: &usize| distance(middle, scene.vertices[member].at) > 0.6;
        let has_room = outline.is_hull() && outline.members.iter().all(is_clear);
        let mut spots = Vec::from_iter(has_room.then_some(middle));
        if outline.hull.is_empty() && outline.members.len() >= ROOMY_GATE {
            // Inside a border, from its upper left corner on.
            let cells = outline.members.iter().map(|&member| scene.vertices[member].at);
            let cells = cells.sorted_by(|one, other| {
                one[1].total_cmp(&other[1]).then(one[0].total_cmp(&other[0]))
            });
            let [width, height] = outline.label.bounds().size();
            spots.extend(
                cells
                    .take(ROOMY_GATE)
                    .map(|[x, y]| [x + width / 2.0 - 0.2, y + height / 2.0 - 0.1]),
            );
        }
        for gap in [margin + 0.2, margin + 0.4] {
            for (y, direction) in [(low[1], -FRAC_PI_2), (high[1], FRAC_PI_2)] {
                let rim = Bounds::of(corners.iter().copied().filter(|corner| corner[1] == y));
                for slide in [0.0, 1.0, -1.0] {
                    let x = rim.low[0].midpoint(rim.high[0])
                        + slide * (outline.label.width() / 2.0 + 0.2);
                    spots.push(outline.label.beside([x, y], direction, gap));
                }
            }
        }
        let far = corners.iter().flat_map(|&corner| around(&outline.label, corner, margin + 0.2));
        let far: Vec<_> = far.collect();
        ink.settle(&mut outline.label, &spots, &far);
    }
}

fn name_vertices(scene: &mut Scene, ink: &mut Ink) {
    for vertex in &mut scene.vertices {
        let Some(label) = &mut vertex.label else { continue };
        let [near, far] = [0.1, 0.3].map(|gap| around(label, vertex.at, vertex.radius + gap));
        if scene.has_rows {
            ink.settle(label, &[near[3], near[2]], &[]);
        } else if vertex.radius == 0.0 {
            let beside = around(label, vertex.at, 0.2);
            ink.settle(label, &[&[vertex.at], &beside[..]].concat(), &far);
        } else {
            ink.settle(label, &near, &far);
        }
    }
}

/// The line that a move is drawn along, if it has one.
fn course(scene: &Scene, stroke: &Stroke) -> Option<Vec<Point>> {
    match &stroke.trace {
        Trace::Along(edge) => Some(scene.path(&scene.edges[*edge])),
        Trace::Arrow(course) => Some(course.clone()),
        Trace::At(_) => None,
    }
}

fn number_moves(scene: &Scene, strokes: &mut [Stroke], ink: &mut Ink) {
    let (marks, count) = (scene.shown_marks(), strokes.len());
    let texts = marks.iter().filter(|marked| marked.mark.label().is_some());
    let mut written_on: FxHashSet<Spot> = texts.map(|marked| marked.spot).collect();
    if scene.is_tiled {
        for marked in marks.iter().filter(|marked| marked.mark != Mark::Deleted) {
            ink.blot(Bounds::of([scene.point(marked.spot)]).padded(0.15 * scene.piece));
        }
    }
    for (index, stroke) in strokes.iter_mut().enumerate() {
        let was_forced = scene.steps[stroke.number - 1].choices == 1 && index + 1 < count;
        if scene.is_tiled && count > MAX_NUMBERED && was_forced {
            continue;
        }
        let warning = if stroke.leaves_route { "!" } else { "" };
        let mut label = Label::new(&format!("{}{warning}", stroke.number));
        match (&stroke.trace, course(scene, stroke)) {
            // As in a diagram of Go, the number of a move on a cell stands in the middle of it.
            (&Trace::At(spot), _) if scene.is_tiled && written_on.insert(spot) => {
                label.at = scene.point(spot);
                stroke.is_on_dark = Scene::is_dark(&marks, spot);
            }
            (&Trace::At(spot), _) => {
                let at = scene.point(spot);
                let radius = if let Spot::Vertex(vertex) = spot {
                    scene.vertices[vertex].radius
                } else {
                    0.15
                };
                let [near, far] =
                    [0.15, 0.35].map(|gap| around(&label, at, radius.max(0.15) + gap));
                ink.settle(&mut label, &near, &far);
            }
            (_, course) => {
                let (halfway, direction) = middle(&course.unwrap_or_default());
                // The middle of a jump is taken by its capture.
                let reach = if stroke.shapes.len() > 2 { 0.3 * scene.piece } else { 0.15 };
                let spots = [0.0, -reach, reach].map(|slide| {
                    let anchor = at_angle(halfway, direction, slide);
                    [FRAC_PI_2, -FRAC_PI_2].map(|side| label.beside(anchor, direction + side, 0.15))
                });
                let far = around(&label, halfway, 0.5);
                ink.settle(&mut label, spots.as_flattened(), &far);
            }
        }
        stroke.label = Some(label);
    }
}
