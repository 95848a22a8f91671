//! The writers: one for each kind of picture file.

pub(crate) mod dot;
pub(crate) mod html;
mod svg;
mod tikz;

use std::path::Path;

use super::scene::Scene;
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
    pub(crate) fn write(self, scene: &Scene) -> Result<String> {
        match self {
            Self::Svg => Ok(svg::figure(scene)),
            Self::Tikz => tikz::figure(scene),
            Self::Dot => Ok(dot::figure(scene)),
            Self::Html => Ok(html::page(scene)),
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
