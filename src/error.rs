//! The one error type: a cause, and where known the file and the place in it.

use std::fmt;

/// What an error about a loop ends with.
#[doc(hidden)]
pub const ENDLESS_HINT: &str = "if play may go on for ever, give its result as `endless`";

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, or a user's program that failed. Prints as `file: line 3, column 7: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: Box<ErrorKind>,
    cause: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

/// What went wrong, for a caller to match. A move is its number in its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad input, or a failure that has no kind of its own.
    #[default]
    Other,
    /// The input is past a stated limit.
    TooLarge,
    /// A board lacks its game, its start or its pieces, which an option could give.
    Incomplete,
    /// An output would replace an input, or a file of another kind.
    WouldReplace,
    /// A user's program did not answer in time.
    NoAnswer,
    /// A position repeats in play.
    #[non_exhaustive]
    Endless {
        /// The moves that lead to the position, from where the search began.
        approach: Vec<usize>,
        /// The moves that return to it.
        cycle: Vec<usize>,
    },
    /// These two moves are legal at once, and have one name.
    SameName([usize; 2]),
}

impl Error {
    /// An error with a cause and no place.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Other, cause)
    }

    pub(crate) fn of_kind(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind: kind.into(), cause: cause.to_string(), file: None, line: None, column: None }
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// `names` has one for each move of the approach, and then of the cycle.
    pub(crate) fn endless(approach: Vec<usize>, cycle: Vec<usize>, names: &[String]) -> Self {
        let (before, around) = names.split_at(approach.len());
        let cause = format!(
            "the game never ends: after the moves [{}], the moves [{}] return to the same position; {ENDLESS_HINT}",
            before.join(", "),
            around.join(", ")
        );
        Self::of_kind(ErrorKind::Endless { approach, cycle }, cause)
    }

    pub(crate) fn same_name(moves: [usize; 2]) -> Self {
        let [one, other] = moves.map(|mv| mv + 1);
        let cause = format!("moves {one} and {other} are legal at once, and have the same name");
        Self::of_kind(ErrorKind::SameName(moves), cause)
    }

    /// The choice of this name, in any letter case.
    pub(crate) fn choose<'a, T>(
        what: &str,
        name: &str,
        choices: impl IntoIterator<Item = T> + Clone,
        name_of: impl Fn(&T) -> &'a str,
    ) -> Result<T> {
        let is_meant = |choice: &T| name_of(choice).eq_ignore_ascii_case(name.trim());
        let known = choices.clone().into_iter().map(|choice| name_of(&choice));
        choices.into_iter().find(is_meant).ok_or_else(|| Self::unknown(what, name, known))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Adds a paragraph to the message.
    #[must_use]
    pub(crate) fn followed_by(mut self, more: impl AsRef<str>) -> Self {
        self.cause = format!("{}\n\n{}", self.cause, more.as_ref().trim_end());
        self
    }

    /// The line of the input at fault, counted from 1.
    #[doc(hidden)]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    #[must_use]
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// As `at_line`, but an error that is about another place keeps it.
    #[must_use]
    pub(crate) fn at_line_unless_placed(self, line: usize) -> Self {
        if self.file.is_some() || self.line.is_some() { self } else { self.at_line(line) }
    }

    /// Points at a byte offset of `text`.
    #[must_use]
    pub(crate) fn at_offset(mut self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.column = Some(before[line_start..].chars().count() + 1);
        self.at_line(before.matches('\n').count() + 1)
    }

    /// Points at `part`, which is a slice of `text`.
    #[must_use]
    pub(crate) fn at_slice(self, text: &str, part: &str) -> Self {
        let offset = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        if offset <= text.len() { self.at_offset(text, offset) } else { self }
    }

    /// Refuses a stored format that this release does not know.
    pub(crate) fn unless_format(found: u32, known: u32) -> Result<()> {
        if found == known {
            return Ok(());
        }
        Err(Self::new(format!(
            "format {found} is not supported: this release reads format {known}"
        )))
    }

    /// A name that is not among those that `what` can have.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<&str> = known.into_iter().collect();
        known.dedup();
        Self::new(format!(
            "unknown {what} `{}`; expected one of: {}",
            excerpt(name),
            known.join(", ")
        ))
    }
}

/// The start of a piece of input, short and printable enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(60) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(60).is_some() {
        shown.push('…');
    }
    shown
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        let text = error.to_string();
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = text.strip_suffix(&place).unwrap_or(&text);
        let mut converted = Self::new(match cause {
            _ if error.is_eof() => format!("the JSON is empty or cut off: {cause}"),
            "recursion limit exceeded" => {
                "the JSON is nested too deeply: the limit is 127 levels".to_owned()
            }
            "expected ident" | "expected value" => {
                "expected a JSON value; JSON has no comments, final commas, single quotes, NaN or Infinity".into()
            }
            "key must be a string" => {
                "expected a key in double quotes; JSON has no comma before a `}`".to_owned()
            }
            _ => cause.to_owned(),
        });
        if error.line() > 0 {
            (converted.line, converted.column) = (Some(error.line()), Some(error.column().max(1)));
        }
        converted
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            _ => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
