//! Placing text: each label tries a few spots, and takes the one with the least ink on it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::geometry::{Bounds, at_angle, centre, distance, middle, towards};
use super::ink::Ink;
use super::label::Label;
use super::outlines::MARGIN;
use super::{Scene, Trace};
use crate::diagram::Point;

/// Half the side of the square that a vertex takes.
const VERTEX_RADIUS: f64 = 0.15;
/// The directions in which a label is tried, in eighths of a turn: above, below, right, left, and between.
const DIRECTIONS: [f64; 16] =
    [6.0, 2.0, 0.0, 4.0, 7.0, 5.0, 1.0, 3.0, 6.5, 5.5, 1.5, 2.5, 7.5, 0.5, 3.5, 4.5];

/// Places the names of vertices and gadgets, and numbers the moves. Gives the number of vertices and
/// names that overlap another.
pub(super) fn place(scene: &mut Scene) -> usize {
    let mut ink = Ink::default();
    for vertex in &scene.vertices {
        for at in vertex.places() {
            ink.add_solid(Bounds::of([at]).padded(VERTEX_RADIUS));
        }
    }
    for path in scene.edges.iter().map(|edge| scene.path(edge)) {
        ink.trace(&path, 0.0);
        if let (true, [.., before, end]) = (scene.arrows, &path[..]) {
            ink.blot(Bounds::of([towards(*end, *before, 0.27)]).padded(0.07));
        }
    }
    scene.sets.iter().flat_map(|set| &set.paths).for_each(|path| ink.trace(path, 0.0));
    let traces: Vec<_> = scene.steps.iter().skip(1).map(|step| scene.trace(step)).collect();
    for trace in &traces {
        if let Some(Trace::Along(path)) = trace {
            ink.trace(path, 0.06);
        }
    }
    name_vertices(scene, &mut ink);
    name_gadgets(scene, &mut ink);
    for set in &mut scene.sets {
        let spots = around(&set.label, set.anchor, 0.2);
        ink.settle(&mut set.label, &[spots[3]], &spots);
    }
    let overlaps = ink.overlaps;
    number_moves(scene, traces, &mut ink);
    overlaps
}

fn around(label: &Label, anchor: Point, gap: f64) -> [Point; 16] {
    DIRECTIONS.map(|eighths| label.beside(anchor, eighths * FRAC_PI_4, gap))
}

fn name_gadgets(scene: &mut Scene, ink: &mut Ink) {
    for outline in &mut scene.outlines {
        let corners: Vec<_> =
            outline.hull.iter().map(|&vertex| scene.vertices[vertex].at).collect();
        let Bounds { low, high } = Bounds::of(corners.iter().copied());
        let middle = centre(&corners);
        let is_clear = |&member: &usize| distance(middle, scene.vertices[member].at) > 0.6;
        let has_room = outline.along.is_empty() && outline.members.iter().all(is_clear);
        let mut spots = Vec::from_iter(has_room.then_some(middle));
        for gap in [MARGIN + 0.2, MARGIN + 0.4] {
            for (y, direction) in [(low[1], -FRAC_PI_2), (high[1], FRAC_PI_2)] {
                let rim = Bounds::of(corners.iter().copied().filter(|corner| corner[1] == y));
                for slide in [0.0, 1.0, -1.0] {
                    let x = rim.low[0].midpoint(rim.high[0])
                        + slide * (outline.label.width() / 2.0 + 0.2);
                    spots.push(outline.label.beside([x, y], direction, gap));
                }
            }
        }
        let far = corners.iter().flat_map(|&corner| around(&outline.label, corner, MARGIN + 0.2));
        let far: Vec<_> = far.collect();
        ink.settle(&mut outline.label, &spots, &far);
    }
}

fn name_vertices(scene: &mut Scene, ink: &mut Ink) {
    for vertex in &mut scene.vertices {
        let Some(label) = &mut vertex.label else { continue };
        let [near, far] = [0.25, 0.45].map(|gap| around(label, vertex.at, gap));
        ink.settle(label, &near, &far);
    }
}

fn number_moves(scene: &mut Scene, traces: Vec<Option<Trace>>, ink: &mut Ink) {
    scene.numbers.clear();
    for (number, trace) in (1..).zip(traces) {
        let warning = if scene.steps[number].leaves_route { "!" } else { "" };
        let mut label = Label::new(&format!("{number}{warning}"));
        let (spots, anchor) = match &trace {
            Some(Trace::Along(path)) => {
                let (halfway, direction) = middle(path);
                let spots = [0.0, 0.15, -0.15].map(|slide| {
                    let anchor = at_angle(halfway, direction, slide);
                    [FRAC_PI_2, -FRAC_PI_2].map(|side| label.beside(anchor, direction + side, 0.15))
                });
                (spots.as_flattened().to_vec(), halfway)
            }
            &Some(Trace::At(at)) => (around(&label, at, 0.3).to_vec(), at),
            None => continue,
        };
        let far = around(&label, anchor, 0.5);
        ink.settle(&mut label, &spots, &far);
        scene.numbers.push((number, label));
    }
}
