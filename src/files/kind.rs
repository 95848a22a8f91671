//! The kinds of file that we write, and how each is known again.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;

/// The first line of a report's tables, which tells them from a user's own LaTeX.
pub(crate) const TABLES_MARK: &str = "% The tables of the claim `gates`, written by reductio.";

/// What an output holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A board file.
    Board,
    /// A proof of who wins, or of a gadget.
    Certificate,
    /// A gadget file.
    Gadget,
    /// A report as JUnit XML.
    Junit,
    /// An SVG, or the TikZ, DOT or HTML that reductio draws.
    Picture,
    /// A report as JSON.
    Report,
    /// The tables of a report's gates, as LaTeX.
    Tables,
}

impl Kind {
    /// The kind of a file with this text, if it is one of ours.
    pub(crate) fn of(text: &str) -> Option<Self> {
        if text.starts_with(TABLES_MARK) {
            return Some(Self::Tables);
        }
        if let Ok(keys) = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text) {
            let has = |key: &str| keys.contains_key(key);
            return if has("campaign") && has("results") {
                Some(Self::Report)
            } else if has("winner") && has("walks")
                || has("format") && (has("contract") || has("simulation"))
            {
                Some(Self::Certificate)
            } else if has("game") && !has("reduction") {
                Some(Self::Board)
            } else {
                None
            };
        }
        if text
            .parse::<toml::Table>()
            .is_ok_and(|keys| keys.keys().any(|key| key.eq_ignore_ascii_case("role")))
        {
            return Some(Self::Gadget);
        }
        // Other people's TeX is a paper, their DOT a graph and their HTML a page, so ours is marked.
        let is_picture = match root_element(text) {
            Some("testsuites" | "testsuite") => return Some(Self::Junit),
            Some("svg") => true,
            Some("html") => {
                text.contains("<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"reductio\"")
            }
            Some(_) => false,
            None => {
                text.trim_end().ends_with("\\csname reductioend\\endcsname")
                    || text.lines().nth(1).is_some_and(|line| line.starts_with("  layout=nop2;"))
            }
        };
        is_picture.then_some(Self::Picture)
    }
}

/// The name of the first element, if the text is XML or HTML.
fn root_element(text: &str) -> Option<&str> {
    let mut tags = text.trim_start().strip_prefix('<')?.split('<');
    let tag = tags.find(|tag| !tag.starts_with(['?', '!']))?;
    tag.split(|sign: char| !sign.is_ascii_alphanumeric()).next()
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Board => "a board",
            Self::Certificate => "a certificate",
            Self::Gadget => "a gadget",
            Self::Junit => "a JUnit file",
            Self::Picture => "a picture",
            Self::Report => "a report",
            Self::Tables => "tables in LaTeX",
        })
    }
}
