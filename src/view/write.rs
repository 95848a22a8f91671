//! The writers: one for each kind of picture file.

pub(crate) mod dot;
pub(crate) mod html;
mod svg;
mod tikz;

use std::path::Path;

use super::scene::Scene;
use super::scene::frames::{Frames, Show};
use crate::{Error, Result};

/// A kind of picture file. [`str::parse`] reads one from its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `svg`
    Svg,
    /// `tex`: TikZ, to compile on its own or to `\input`.
    Tikz,
    /// `dot`: Graphviz, with the layout pinned.
    Dot,
    /// `html`: one file that steps through the line of play, offline.
    Html,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: Error| error.in_file(path.display()))
    }

    /// The text of a scene's file.
    #[cfg(feature = "playground")]
    pub(crate) fn write(self, scene: &Scene) -> Result<String> {
        self.write_showing(scene, Show::Last)
    }

    pub(crate) fn write_showing(self, scene: &Scene, show: Show) -> Result<String> {
        match (self, show) {
            (Self::Html, Show::Last) => Ok(html::page(scene)),
            (Self::Html, _) => {
                Err(Error::new("a page shows every position of its line, one at a time"))
            }
            (Self::Dot, Show::Each) => {
                Err(Error::new("DOT holds one board: draw a row of them as SVG or TikZ"))
            }
            (Self::Dot, _) => Ok(dot::figure(Frames::of(scene, show)?.first())),
            (Self::Svg, _) => Ok(svg::figure(&Frames::of(scene, show)?)),
            (Self::Tikz, _) => tikz::figure(&Frames::of(scene, show)?),
        }
    }
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "tex" | "tikz" => Ok(Self::Tikz),
            "dot" | "gv" => Ok(Self::Dot),
            "html" | "htm" => Ok(Self::Html),
            _ => Err(Error::unknown("picture format", extension, ["svg", "tex", "dot", "html"])),
        }
    }
}
