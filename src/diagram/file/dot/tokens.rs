//! The words and signs of DOT.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use crate::error::excerpt;
use crate::{Error, Result};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 10] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];

enum Token<'a> {
    Id(Cow<'a, str>),
    /// A sign, or a keyword in lower case.
    Fixed(&'static str),
    End,
}

/// A reader that stands on one token.
pub(super) struct Tokens<'a> {
    text: &'a str,
    token: Token<'a>,
    /// The text from the token's start, and from its end.
    here: &'a str,
    rest: &'a str,
    /// Where the token before it ends.
    passed: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Self { text, token: Token::End, here: text, rest: text, passed: 0 };
        tokens.advance().and(Ok(tokens))
    }

    pub(super) fn is_at(&self, wanted: &str) -> bool {
        matches!(self.token, Token::Fixed(found) if found == wanted)
    }

    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.token, Token::End)
    }

    /// Takes the token if it is this sign or keyword.
    pub(super) fn skip(&mut self, wanted: &str) -> Result<bool> {
        if self.is_at(wanted) { self.advance().and(Ok(true)) } else { Ok(false) }
    }

    pub(super) fn require(&mut self, wanted: &str) -> Result<()> {
        if self.skip(wanted)? { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub(super) fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Token::Id(id) = &mut self.token else { return Ok(None) };
        let id = std::mem::take(id);
        self.advance().and(Ok(Some(id)))
    }

    pub(super) fn id(&mut self) -> Result<Cow<'a, str>> {
        self.optional_id()?.ok_or_else(|| self.expected("a name"))
    }

    /// Where the token stands, for [`Self::error_at`].
    pub(super) fn place(&self) -> &'a str {
        self.here
    }

    /// From a place to the end of the last token that was taken.
    pub(super) fn span_from(&self, place: &str) -> Range<usize> {
        self.text.len() - place.len()..self.passed
    }

    pub(super) fn error_at(&self, place: &str, cause: impl Display) -> Error {
        self.placed(Error::new(cause), place)
    }

    /// The error, of the same kind, at a place.
    pub(super) fn placed(&self, error: Error, place: &str) -> Error {
        error.at_slice(self.text, place)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let cause = match &self.here[..self.here.len() - self.rest.len()] {
            "" => format!("expected {what}, but the DOT file ends"),
            found => format!("expected {what}, found `{}`", excerpt(found)),
        };
        self.error_at(self.here, cause)
    }

    fn advance(&mut self) -> Result<()> {
        self.passed = self.text.len() - self.rest.len();
        self.skip_blanks()?;
        self.here = self.rest;
        self.token = self.read().map_err(|cause| self.error_at(self.here, cause))?;
        Ok(())
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            if let Some(comment) = self.rest.strip_prefix("/*") {
                let unclosed = || self.error_at(self.rest, "a comment is not closed");
                self.rest = comment.split_once("*/").ok_or_else(unclosed)?.1;
            } else if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|sign| sign != '\n');
            } else {
                return Ok(());
            }
        }
    }

    fn read(&mut self) -> Result<Token<'a>, &'static str> {
        if let Some(sign) = SIGNS.into_iter().find(|sign| self.rest.starts_with(sign)) {
            self.take(sign.len());
            return Ok(Token::Fixed(sign));
        }
        let is_letter = |sign: char| {
            sign.is_ascii_alphanumeric()
                || sign == '_'
                || !(sign.is_ascii() || sign.is_whitespace())
        };
        let length = |text: &str, after: &str| text.len() - after.len();
        match self.rest.chars().next() {
            None => Ok(Token::End),
            Some('"') => self.joined_strings().map(Token::Id),
            Some('<') => self.html().map(|inside| Token::Id(inside.into())),
            Some('-' | '.' | '0'..='9') => {
                let is_digit = |sign: char| sign.is_ascii_digit() || sign == '.';
                let after = self.rest[1..].trim_start_matches(is_digit);
                let numeral = self.take(length(self.rest, after));
                // Graphviz would split `1a` into two nodes, with a warning.
                if after.starts_with(is_letter) || numeral.parse::<f64>().is_err() {
                    return Err("this is no number, and as a name it needs quotation marks");
                }
                Ok(Token::Id(numeral.into()))
            }
            Some(first) if is_letter(first) => {
                let word = self.take(length(self.rest, self.rest.trim_start_matches(is_letter)));
                if word.contains(['→', '–', '—', '“', '”']) {
                    return Err("a typographic sign: DOT has `->`, `--` and straight quotes");
                }
                let keyword = KEYWORDS.into_iter().find(|known| known.eq_ignore_ascii_case(word));
                Ok(keyword.map_or(Token::Id(word.into()), Token::Fixed))
            }
            Some(_) => Err("this sign may stand in DOT only between quotation marks"),
        }
    }

    /// `"a" + "b"` is `"ab"`.
    fn joined_strings(&mut self) -> Result<Cow<'a, str>, &'static str> {
        let mut joined = self.string()?;
        while let Some(next) = self.rest.trim_start().strip_prefix('+').map(str::trim_start)
            && next.starts_with('"')
        {
            self.rest = next;
            joined.to_mut().push_str(&self.string()?);
        }
        Ok(joined)
    }

    /// Only `\"` and a backslash at the end of a line are escapes. `\\` stays as it is.
    fn string(&mut self) -> Result<Cow<'a, str>, &'static str> {
        let length =
            crate::json::string_length(self.rest).ok_or("a quotation mark is not closed")?;
        let inside = &self.take(length)[1..length - 1];
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        let parts = inside.split("\\\\").map(|part| part.replace("\\\"", "\"").replace("\\\n", ""));
        Ok(parts.collect::<Vec<_>>().join("\\\\").into())
    }

    fn html(&mut self) -> Result<&'a str, &'static str> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        end.map(|end| &self.take(end + 1)[1..end]).ok_or("a `<` is not closed")
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}
