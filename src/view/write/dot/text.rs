//! Names, labels and points as DOT spells them.

use crate::diagram::Point;
use crate::view::scene::geometry::rounded;
use crate::view::scene::label::printable;

/// Points between neighbours.
pub(super) const SCALE: f64 = 40.0;

pub(super) fn point([x, y]: Point) -> String {
    format!("{},{}", rounded(x * SCALE, 1), rounded(-y * SCALE, 1))
}

/// A name as an identifier that reads back as that name, wherever DOT has one.
///
/// Between quotation marks, a backslash is itself, unless it is the odd one out before a quotation
/// mark or a line break. Between `<` and `>` it always is. No identifier can hold a NUL.
pub(crate) fn id(name: &str) -> String {
    let name = &name.replace('\0', "\\0");
    let ends_in_escape = |part: &str| (part.len() - part.trim_end_matches('\\').len()) % 2 == 1;
    if name.split(['"', '\n']).any(ends_in_escape) && !name.contains(['<', '>']) {
        return format!("<{name}>");
    }
    let spelt = |piece: &str| {
        let part = piece.strip_suffix(['"', '\n']).unwrap_or(piece);
        let pair = if ends_in_escape(part) { "\\" } else { "" };
        [part, pair, &piece[part.len()..].replace('"', "\\\"")].concat()
    };
    format!("\"{}\"", name.split_inclusive(['"', '\n']).map(spelt).collect::<String>())
}

pub(super) fn label(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

pub(super) fn caption(paragraphs: &[String]) -> String {
    let lines: Vec<_> = paragraphs.iter().map(|paragraph| escape(paragraph)).collect();
    format!("\"{}\"", lines.join("\\n"))
}

/// Graphviz reads both backslash escapes and entities in a label.
fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
