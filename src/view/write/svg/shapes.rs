//! The elements that an SVG picture is made of.

use crate::diagram::Point;
use crate::game::Player;
use crate::games::Mark;
use crate::view::scene::geometry::{distance, rounded, towards};
use crate::view::scene::label::{Label, printable};
use crate::view::scene::shape::Shape;
use crate::view::scene::{Kind, STONE_RADIUS};

/// Pixels between neighbours. The style sheet is written for this.
const SCALE: f64 = 40.0;
const CORNER_RADIUS: f64 = 0.25;

pub(crate) fn pixels(point: Point) -> Point {
    point.map(|coordinate| rounded(coordinate * SCALE, 1))
}

pub(super) fn pair(point: Point) -> String {
    let [x, y] = pixels(point);
    format!("{x} {y}")
}

/// The data of a path through the points, with rounded corners.
pub(super) fn line(points: &[Point]) -> String {
    let mut data = format!("M{}", pair(points[0]));
    for corner in points.windows(3) {
        let radius = (distance(corner[0], corner[1]).min(distance(corner[1], corner[2])) / 2.0)
            .min(CORNER_RADIUS);
        let [before, after] = [0, 2].map(|end| pair(towards(corner[1], corner[end], radius)));
        data += &format!("L{before}Q{} {after}", pair(corner[1]));
    }
    data + "L" + &pair(points[points.len() - 1])
}

pub(super) fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    polyline(&Vec::from_iter(corners)) + "Z"
}

fn polyline(points: &[Point]) -> String {
    format!("M{}", points.iter().copied().map(pair).collect::<Vec<_>>().join("L"))
}

pub(super) fn path(class: &str, data: &str) -> String {
    format!("<path class=\"{class}\" d=\"{data}\"/>")
}

pub(super) fn circle(class: &str, centre: Point, radius: f64) -> String {
    let [x, y] = pixels(centre);
    format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{}\"/>", rounded(radius, 1))
}

pub(super) fn vertex(kind: Kind, at: Point) -> String {
    let (class, outline) = match kind {
        Kind::Plain => return circle("plain", at, 4.8),
        // It cannot be seen, but a pointer that rests on it brings up its name.
        Kind::Bare => return circle("bare", at, 16.0),
        Kind::Port => ("port", "m0-7 7 7-7 7-7-7z"),
        Kind::Blue => ("blue", "m-6-6h12v12h-12z"),
        Kind::Red => ("red", "m0-9 8 14h-16z"),
    };
    path(class, &format!("M{}{outline}", pair(at)))
}

/// The class of a side's colour.
pub(crate) fn hue(side: Player) -> &'static str {
    ["blue", "red"][side as usize]
}

pub(super) fn mark(mark: Mark, at: Point) -> String {
    match mark {
        Mark::Colour(side) => circle(&format!("stone {}", hue(side)), at, 6.0),
        Mark::SharedToken => circle("token", at, 3.6),
        Mark::Token(side) => {
            circle(&format!("stone {}", hue(side)), at, 8.0) + &circle("token", at, 2.8)
        }
        Mark::Goal(side) => vertex([Kind::Blue, Kind::Red][side as usize], at),
        Mark::Deleted => format!("<g class=\"deleted\">{}</g>", vertex(Kind::Plain, at)),
        Mark::Black => circle("stone black", at, STONE_RADIUS * SCALE),
        Mark::White => circle("stone white", at, STONE_RADIUS * SCALE),
        Mark::Text(_) => {
            text(&Label { at, ..Label::new(mark.label().unwrap_or_default()) }, "clue")
        }
        Mark::Reversed => String::new(),
    }
}

/// What `draw` makes at a point, so many times larger.
pub(super) fn sized(at: Point, factor: f64, draw: impl Fn(Point) -> String) -> String {
    if factor == 1.0 {
        return draw(at);
    }
    let (shift, factor) = (pair(at), rounded(factor, 2));
    format!(
        "<g class=\"sized\" transform=\"translate({shift}) scale({factor})\">{}</g>",
        draw([0.0; 2])
    )
}

pub(super) fn shape(Shape { look, points, .. }: &Shape, attributes: &str) -> String {
    let data = if look.fill.is_some() { polygon(points.iter().copied()) } else { polyline(points) };
    let [fill, stroke] = [look.fill, look.stroke].map(|colour| colour.unwrap_or("none"));
    let width = rounded(look.width * SCALE, 1);
    format!(
        "<path {attributes} fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\" d=\"{data}\"/>"
    )
}

pub(super) fn text(label: &Label, class: &str) -> String {
    // Converters disagree on `dominant-baseline`, so the baseline is lowered here.
    let [x, y] = pixels([label.at[0], label.at[1] + 0.095 * label.size]);
    let size = if label.size == 1.0 {
        String::new()
    } else {
        format!(" style=\"font-size: {:.0}px\"", 11.0 * label.size)
    };
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\"{size}>{}</text>", escape(&label.text))
}

/// Text for an element or an attribute, in XML or HTML.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
