//! What is no vertex and no edge, as xdot drawing operations. So the file reads back as the board's graph.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::text::{SCALE, point};
use crate::diagram::Point;
use crate::game::Player;
use crate::games::{Mark, Spot};
use crate::view::line::step::Marked;
use crate::view::scene::Scene;
use crate::view::scene::label::Label;
use crate::view::scene::shape::Shape;

const SET: &str = "#7c9c8b";
const TITLE: &str = "#52606d";

pub(super) fn colour(side: Player) -> &'static str {
    ["#2b7bd6", "#d9402f"][side as usize]
}

/// `None` if there is nothing to draw.
pub(super) fn of(scene: &Scene, marks: &BTreeSet<Marked>) -> Option<String> {
    let cell = |(index, corners): (usize, Vec<Point>)| {
        let is_deleted = scene.is_tiled && marks.contains(&Marked::on_vertex(index, Mark::Deleted));
        pen("#b3a582", if is_deleted { "#cfd3d9" } else { "#f1e6c8" }, 1) + &shape('P', &corners)
    };
    let mut operations = scene.cells().enumerate().map(cell).collect_vec();
    for outline in scene.outlines.iter().filter(|outline| !outline.is_hull()) {
        operations.extend(outline.along.iter().map(|part| line(part, "#eef0f3", 22)));
        operations.push(text(&outline.label, TITLE));
    }
    operations.extend(scene.guides.iter().map(|ends| line(ends, "#dfe3e8", 1)));
    for set in &scene.sets {
        operations.extend(set.paths.iter().map(|part| line(part, SET, 2)));
        operations.extend(set.hub.map(|hub| pen(SET, SET, 1) + &disc('E', hub, 0.08)));
        operations.push(text(&set.label, TITLE));
    }
    for (index, vertex) in scene.vertices.iter().enumerate() {
        let fill = Scene::owner(marks, Spot::Vertex(index)).map_or("white", colour);
        operations
            .extend(vertex.repeats.iter().map(|&at| pen("black", fill, 1) + &disc('E', at, 0.12)));
        operations
            .extend(vertex.marked.then(|| pen("orange", "white", 3) + &disc('e', vertex.at, 0.3)));
    }
    operations.extend(scene.shapes.iter().map(drawn));
    operations.extend(scene.notes.iter().map(|note| text(note, TITLE)));
    for marked in marks {
        let at = scene.point(marked.spot);
        if scene.is_target(marked.mark) {
            operations.push(pen("#15803d", "white", 2) + &disc('e', at, scene.target_radius()));
        } else if let (Spot::Edge(_), Some(label)) = (marked.spot, marked.mark.label()) {
            operations.push(text(&Label { at, ..Label::new(label) }, "black"));
        }
    }
    for stroke in &scene.strokes {
        operations.extend(stroke.shapes.iter().map(drawn));
        // The stone is drawn later, and would cover its number.
        let clear = |label: &Label| Label {
            at: label.at.map(|x| x - if stroke.is_on_dark { 0.2 * scene.piece } else { 0.0 }),
            ..label.clone()
        };
        operations
            .extend(stroke.label.iter().map(|label| text(&clear(label), colour(stroke.colour))));
    }
    (!operations.is_empty()).then(|| operations.join(" "))
}

fn drawn(Shape { look, points, .. }: &Shape) -> String {
    let rim = look.stroke.or(look.fill).unwrap_or("black");
    let pen = pen(rim, look.fill.unwrap_or(rim), (look.width * SCALE).round().max(1.0) as u8);
    pen + &shape(if look.fill.is_some() && points.len() > 2 { 'P' } else { 'L' }, points)
}

/// A string, after its length in bytes.
fn counted(text: &str) -> String {
    format!("{} -{text}", text.len())
}

fn place(at: Point) -> String {
    point(at).replace(',', " ")
}

fn pen(rim: &str, fill: &str, width: u8) -> String {
    let style = counted(&format!("setlinewidth({width})"));
    format!("S {style} c {} C {} ", counted(rim), counted(fill))
}

fn shape(operation: char, points: &[Point]) -> String {
    format!("{operation} {} {}", points.len(), points.iter().map(|&at| place(at)).join(" "))
}

fn line(points: &[Point], colour: &str, width: u8) -> String {
    pen(colour, colour, width) + &shape('L', points)
}

fn disc(operation: char, centre: Point, radius: f64) -> String {
    format!("{operation} {} {size:.1} {size:.1}", place(centre), size = radius * SCALE)
}

fn text(label: &Label, colour: &str) -> String {
    let (baseline, width) = (place([label.at[0], label.at[1] + 0.09]), label.width() * SCALE);
    let words = counted(&label.text.replace('\\', "∖"));
    format!(
        "F {:.0} 9 -Helvetica c {} T {baseline} 0 {width:.0} {words}",
        10.0 * label.size,
        counted(colour)
    )
}
