//! A heading: a first row that names the columns of a list of edges.

use super::draft::Draft;
use crate::error::excerpt;
use crate::{Error, Result};

const ENDS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["tail", "head"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
];

pub(super) struct Heading {
    titles: Vec<String>,
    /// The columns of an edge's tail and head.
    pub(super) ends: [usize; 2],
    is_known: bool,
}

impl Heading {
    /// The heading, if its titles say which columns hold the ends.
    pub(super) fn known(cells: &[&str]) -> Option<Self> {
        let column = |title: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        let ends = ENDS.iter().find_map(|[tail, head]| Some([column(tail)?, column(head)?]))?;
        Some(Self { ends, is_known: true, ..Self::any(cells)? })
    }

    /// The ends are in the first two columns with a title. R and pandas number the rows under none.
    pub(super) fn any(cells: &[&str]) -> Option<Self> {
        let mut titled = (0..cells.len()).filter(|&column| !cells[column].is_empty());
        let ends = [titled.next()?, titled.next()?];
        Some(Self {
            titles: cells.iter().map(|&cell| cell.into()).collect(),
            ends,
            is_known: false,
        })
    }

    pub(super) fn width(&self) -> usize {
        self.titles.len()
    }

    /// The two ends of the edge in a row.
    pub(super) fn ends<'a>(&self, cells: &[&'a str]) -> Result<[&'a str; 2]> {
        if cells.iter().skip(self.width()).any(|cell| !cell.is_empty()) {
            return Err(Error::new(
                "this row has more cells than the heading; quote a name that holds a separator",
            ));
        }
        let titles = self.ends.map(|column| &*self.titles[column]);
        let names = self.ends.map(|column| cells.get(column).copied().unwrap_or_default());
        if let Some(end) = names.iter().position(|name| name.is_empty()) {
            let title = excerpt(titles[end]);
            return Err(Error::new(format!("a name is missing in the column `{title}`")));
        }
        if self.is_known && names == titles {
            return Err(Error::new("the heading stands here again: remove it"));
        }
        Ok(names)
    }

    /// Whether it could as well be an edge of this graph.
    pub(super) fn may_be_edge(&self, draft: &Draft) -> bool {
        self.width() == 2 && self.titles.iter().any(|title| draft.indices.contains_key(&**title))
    }
}

/// The error for a first line that may be `what`, and no edge.
pub(super) fn doubt(text: &str, line: &str, what: &str) -> Error {
    Error::new(format!(
        "`{}` may be an edge or {what}. `--heading no` reads it as an edge, and `--heading yes` \
         skips it; or have the file start with the heading `source,target`",
        excerpt(line)
    ))
    .at_slice(text, line)
}
