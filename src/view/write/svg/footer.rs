//! What stands under an SVG picture: a key to the symbols that it uses, and the caption.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::shapes::{self, circle, hue, line, path, text};
use crate::diagram::Point;
use crate::game::Player;
use crate::games::Mark;
use crate::view::line::step::Marked;
use crate::view::scene::frames::Frames;
use crate::view::scene::label::{Label, TYPE_SIZE};
use crate::view::scene::strokes::{Stroke, Trace, arrow};
use crate::view::scene::{Kind, Scene};

const LETTER_WIDTH: f64 = 0.52 * TYPE_SIZE;
const LINE_HEIGHT: f64 = 0.42;
/// The key and the caption are wrapped to the picture, but within these widths.
const WIDTHS: (f64, f64) = (10.0, 24.0);

type Symbol = Box<dyn Fn(Point) -> String>;

/// The footer, and the size of the picture with it.
pub(super) fn under(frames: &Frames) -> (String, Point) {
    let (scene, bounds, boards) = (frames.first(), frames.bounds, frames.boards.iter());
    let marks = boards.clone().flat_map(|(board, _)| board.shown_marks()).collect();
    let strokes = boards.flat_map(|(board, _)| board.strokes.clone()).collect_vec();
    let (left, top) = (bounds.low[0] + 0.2, bounds.high[1] + 0.3);
    let room = bounds.size()[0].clamp(WIDTHS.0, WIDTHS.1);
    let (mut svg, [key_width, key_height]) = key(scene, &marks, &strokes, [left, top], room);
    let (mut width, mut y) = (bounds.size()[0].max(key_width + 0.4), top + key_height);
    for paragraph in &scene.caption {
        width = width.max(room);
        y += 0.15;
        for line in wrap(paragraph, ((room - 0.4) / LETTER_WIDTH) as usize) {
            y += LINE_HEIGHT;
            svg += &(text(&Label::whole(line, [left, y]), "caption") + "\n");
        }
    }
    (svg, [width, y + 0.4 - bounds.low[1]])
}

/// The key, in rows no wider than `room`; its width, and how far its last row is below its first.
pub(super) fn key(
    scene: &Scene,
    marks: &BTreeSet<Marked>,
    strokes: &[Stroke],
    [left, top]: Point,
    room: f64,
) -> (String, Point) {
    let (mut svg, [mut x, mut y], mut widest) = (String::new(), [0.0; 2], 0.0_f64);
    for (meaning, symbol) in entries(scene, marks, strokes) {
        let width = 1.1 + LETTER_WIDTH * meaning.chars().count() as f64;
        if x > 0.0 && x + width > room {
            (x, y) = (0.0, y + 0.55);
        }
        svg += &symbol([left + x + 0.25, top + y]);
        svg += &(text(&Label::whole(meaning, [left + x + 0.65, top + y]), "caption") + "\n");
        x += width;
        widest = widest.max(x);
    }
    (svg, [widest, y])
}

fn entries(scene: &Scene, marks: &BTreeSet<Marked>, strokes: &[Stroke]) -> Vec<(String, Symbol)> {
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
    let looks = scene.shapes.iter().map(|shape| shape.look).unique_by(|look| look.name);
    for (look, meaning) in looks.filter_map(|look| Some((look, look.meaning?))) {
        let [x, y] = [
            0.2 - look.width / 4.0,
            if look.fill.is_some() && look.width < 0.1 { 0.1 } else { 0.0 },
        ];
        let corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
        add(true, meaning, Box::new(move |at| shapes::shape(&look.around(at, corners), "")));
    }
    for (weight, class) in [(1, "sample light"), (2, "sample heavy")] {
        let is_used = scene.edges.iter().any(|edge| edge.weight == weight);
        add(is_used, &format!("weight {weight}"), Box::new(move |at| path(class, &dash(at))));
    }
    let has_target = marks.iter().any(|marked| scene.is_target(marked.mark));
    add(has_target, "target", Box::new(|at| circle("target", at, 8.0)));
    for mark in marks.iter().map(|marked| marked.mark).collect::<BTreeSet<_>>() {
        let meaning = match mark {
            Mark::Goal(_) if scene.puzzle => continue,
            Mark::Colour(_) | Mark::Token(_) if scene.puzzle => continue,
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
    let is_tiled = scene.is_tiled;
    let sample = move |at: Point| {
        if is_tiled {
            return path(
                "cell deleted",
                &shapes::polygon(
                    [[-0.15, -0.15], [0.15, -0.15], [0.15, 0.15], [-0.15, 0.15]]
                        .map(|[x, y]| [at[0] + x, at[1] + y]),
                ),
            );
        }
        let vertex = has_deleted_vertex.then(|| shapes::mark(Mark::Deleted, at));
        path("sample deleted", &dash(at)) + &vertex.unwrap_or_default()
    };
    // Among clues, a grey cell is one that is still covered.
    let has_clues = is_tiled && marks.iter().any(|marked| marked.mark.label().is_some());
    add(deleted().next().is_some() && !has_clues, "deleted", Box::new(sample));
    let band = |class: String| -> Symbol {
        Box::new(move |at| format!("<g class=\"move {class}\">{}</g>", path("band", &dash(at))))
    };
    for player in Player::BOTH {
        let colour = scene.colour_of(player);
        let Some(stroke) = strokes.iter().find(|stroke| stroke.colour == colour) else { continue };
        let meaning =
            if scene.puzzle { "move".to_owned() } else { format!("{} moves", name(player)) };
        let pointer = move |[x, y]: Point| {
            arrow(&[[x - 0.25, y], [x + 0.3, y]], colour)
                .iter()
                .map(|part| shapes::shape(part, ""))
                .join("")
        };
        match stroke.trace {
            Trace::Arrow(_) => add(true, &meaning, Box::new(pointer)),
            Trace::At(_) => {
                let halo = move |at| {
                    let halo = shapes::sized(at, 0.6, |at| path("halo", &line(&[at; 2])));
                    format!("<g class=\"by-{}\">{halo}</g>", hue(colour))
                };
                add(true, &meaning, Box::new(halo));
            }
            Trace::Along(_) => add(true, &meaning, band(format!("by-{}", hue(colour)))),
        }
    }
    let leaves_route = strokes.iter().any(|stroke| stroke.leaves_route);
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
