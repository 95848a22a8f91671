//! What stands under an SVG picture: a key to the symbols that it uses, and the caption.

use std::collections::BTreeSet;

use super::shapes::{self, circle, hue, line, path, text};
use crate::diagram::Point;
use crate::game::Player;
use crate::games::Mark;
use crate::view::line::step::Marked;
use crate::view::scene::geometry::Bounds;
use crate::view::scene::label::{Label, TYPE_SIZE};
use crate::view::scene::{Kind, Scene};

const LETTER_WIDTH: f64 = 0.52 * TYPE_SIZE;
const LINE_HEIGHT: f64 = 0.42;
/// The key and the caption are wrapped to the picture, but within these widths.
const WIDTHS: (f64, f64) = (10.0, 24.0);

type Symbol = Box<dyn Fn(Point) -> String>;

/// The footer, and the size of the picture with it.
pub(super) fn under(scene: &Scene, bounds: Bounds) -> (String, Point) {
    let (left, top) = (bounds.low[0] + 0.2, bounds.high[1] + 0.3);
    let room = bounds.size()[0].clamp(WIDTHS.0, WIDTHS.1);
    let (mut svg, [key_width, key_height]) = key(scene, &scene.last_marks(), [left, top], room);
    let (mut width, mut y) = (bounds.size()[0].max(key_width + 0.4), top + key_height);
    for paragraph in &scene.caption {
        width = width.max(room);
        y += 0.15;
        for line in wrap(paragraph, ((room - 0.4) / LETTER_WIDTH) as usize) {
            y += LINE_HEIGHT;
            svg += &(text(&Label { text: line, at: [left, y] }, "caption") + "\n");
        }
    }
    (svg, [width, y + 0.4 - bounds.low[1]])
}

/// The key, in rows no wider than `room`; its width, and how far its last row is below its first.
pub(super) fn key(
    scene: &Scene,
    marks: &BTreeSet<Marked>,
    [left, top]: Point,
    room: f64,
) -> (String, Point) {
    let (mut svg, [mut x, mut y], mut widest) = (String::new(), [0.0; 2], 0.0_f64);
    for (meaning, symbol) in entries(scene, marks) {
        let width = 1.1 + LETTER_WIDTH * meaning.chars().count() as f64;
        if x > 0.0 && x + width > room {
            (x, y) = (0.0, y + 0.55);
        }
        svg += &symbol([left + x + 0.25, top + y]);
        svg += &(text(&Label { text: meaning, at: [left + x + 0.65, top + y] }, "caption") + "\n");
        x += width;
        widest = widest.max(x);
    }
    (svg, [widest, y])
}

fn entries(scene: &Scene, marks: &BTreeSet<Marked>) -> Vec<(String, Symbol)> {
    let dash = |[x, y]: Point| line(&[[x - 0.2, y], [x + 0.2, y]]);
    let name = |player: Player| scene.players.capitalised(player).trim_start_matches("The ");
    let mut entries: Vec<(String, Symbol)> = Vec::new();
    let mut add = |is_used: bool, meaning: &str, symbol: Symbol| {
        entries.extend(is_used.then(|| (meaning.to_owned(), symbol)));
    };
    let start = |at| circle("start", at, 8.0) + &shapes::vertex(Kind::Plain, at);
    add(scene.start.is_some(), "start", Box::new(start));
    let has_ports = scene.vertices.iter().any(|vertex| vertex.kind == Kind::Port);
    add(has_ports, "port", Box::new(|at| shapes::vertex(Kind::Port, at)));
    add(!scene.sets.is_empty(), "set", Box::new(move |at| path("set", &dash(at))));
    for mark in marks.iter().map(|marked| marked.mark).collect::<BTreeSet<_>>() {
        let meaning = match mark {
            Mark::Goal(side) => format!("{}'s goal", name(scene.colour_of(side))),
            Mark::Token(side) => format!("{}'s token", name(scene.colour_of(side))),
            Mark::Colour(side) => format!("taken by {}", name(scene.colour_of(side))),
            Mark::SharedToken if scene.facts => "true fact".to_owned(),
            Mark::SharedToken => "token".to_owned(),
            _ => continue,
        };
        add(true, &meaning, Box::new(move |at| shapes::mark(mark, at)));
    }
    let deleted = || marks.iter().filter(|marked| marked.mark == Mark::Deleted);
    let has_deleted_vertex = deleted().any(|marked| marked.vertex().is_some());
    let sample = move |at| {
        let vertex = has_deleted_vertex.then(|| shapes::mark(Mark::Deleted, at));
        path("sample deleted", &dash(at)) + &vertex.unwrap_or_default()
    };
    add(deleted().next().is_some(), "deleted", Box::new(sample));
    let band = |class: String| -> Symbol {
        Box::new(move |at| format!("<g class=\"move {class}\">{}</g>", path("band", &dash(at))))
    };
    for player in Player::BOTH {
        let colour = scene.colour_of(player);
        let has_moved = scene.strokes().any(|stroke| stroke.colour == colour);
        add(has_moved, &format!("{} moves", name(player)), band(format!("by-{}", hue(colour))));
    }
    let leaves_route = scene.steps.iter().any(|step| step.leaves_route);
    add(leaves_route, "! leaves the intended route", band("off-route".to_owned()));
    let is_marked = scene.vertices.iter().any(|vertex| vertex.marked)
        || scene.edges.iter().any(|edge| edge.marked);
    add(is_marked, "the fault", Box::new(|at| circle("fault", at, 7.0)));
    entries
}

fn wrap(paragraph: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < letters => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
