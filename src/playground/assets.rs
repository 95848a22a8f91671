//! The page's files, embedded in the binary. Nothing is ever served from the disk.

use crate::view::write::html::STEPPER;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "style.css",
    "api.js",
    "badges.js",
    "builder.js",
    "camera.js",
    "dom.js",
    "draft.js",
    "editing.js",
    "editor.js",
    "files.js",
    "formula.js",
    "gadget.js",
    "games.js",
    "history.js",
    "keys.js",
    "links.js",
    "main.js",
    "paint.js",
    "pen.js",
    "plane.js",
    "play.js",
    "position.js",
    "stage.js",
    "steps.js",
    "subjects.js",
    "tools.js",
    "workspace.js",
];

/// The media type and the text of the file at a URL's path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let mut files = FILES.iter().chain(&[("stepper.js", STEPPER)]);
    let &(name, text) = files.find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        _ => "text/javascript",
    };
    Some((kind, text))
}
