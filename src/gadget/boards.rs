//! Reading a board file whose `copies` are stamped from our gadgets.

use super::library::Gadgets;
use crate::games::file::ReadOptions;
use crate::games::{RulesBoard, Setup};
use crate::{Error, Result};

/// What a graph file does not say, and the gadgets for the `copies` of a board file.
pub type BoardOptions = ReadOptions<Gadgets>;

impl std::str::FromStr for Setup {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        BoardOptions::default().read_json(text.trim_start_matches('\u{feff}'))
    }
}

impl std::str::FromStr for RulesBoard {
    type Err = Error;

    /// A board of a ruleset gives the rules that its ruleset states.
    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Setup>()?.rules()
    }
}
