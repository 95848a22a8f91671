//! QDIMACS, read as solvers read it in practice.
//!
//! Whatever has one meaning is accepted, such as a header that counts too low. Whatever may be a
//! damaged file, such as a header that counts too high, is an error if the answer could depend on it.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::eval::evaluate;
use super::{Formula, Literal, Quantifier};
use crate::error::excerpt;
use crate::{Error, Limits, Result};

impl Formula {
    /// The formula in QDIMACS: variables 1..n in prefix order, one on each prefix line.
    #[doc(hidden)]
    pub fn to_qdimacs(&self) -> String {
        self.to_dimacs(self.prefix())
    }

    pub(super) fn to_dimacs(&self, written_prefix: &[Quantifier]) -> String {
        let mut text = format!("p cnf {} {}\n", self.prefix().len(), self.clauses().len());
        for (variable, quantifier) in written_prefix.iter().enumerate() {
            let letter = if *quantifier == Quantifier::Exists { 'e' } else { 'a' };
            let _ = writeln!(text, "{letter} {} 0", variable + 1);
        }
        for clause in self.clauses() {
            for literal in clause {
                let sign = if literal.is_positive() { "" } else { "-" };
                let _ = write!(text, "{sign}{} ", literal.variable() + 1);
            }
            text.push_str("0\n");
        }
        text
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', 'C']))
}

/// Whether a text starts as QDIMACS does, with its header or without.
pub(super) fn is_meant(text: &str) -> bool {
    let Some((_, line)) = statements(text).next() else {
        // A bare `c` is an empty comment, although it would also read as a variable.
        return text.trim().len() <= 1;
    };
    let mut words = line.split_whitespace();
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    match words.next().unwrap_or_default() {
        "p" | "P" => words.next().is_none_or(|kind| kind.to_ascii_lowercase().contains("cnf")),
        "e" | "E" | "a" | "A" => words.next().is_some_and(is_number),
        first => is_number(first) && words.all(is_number),
    }
}

/// The error for a text in which QDIMACS sees no statement, if this is one.
pub(super) fn only_comments(text: &str) -> Option<Error> {
    let starts_with_comment = matches!(text.split_whitespace().next(), Some("c" | "C"));
    (starts_with_comment && statements(text).next().is_none()).then(|| parse(text).err())?
}

pub(super) fn parse(text: &str) -> Result<Formula> {
    let mut reader = Reader::default();
    let mut last_line = 1;
    for (number, line) in statements(text) {
        last_line = number;
        reader.read_line(line).map_err(|error| error.at_line(last_line))?;
    }
    reader.finish().map_err(|error| error.at_line(last_line))
}

#[derive(Default)]
struct Reader {
    header: Option<(usize, usize)>,
    bound: Vec<(u32, Quantifier)>,
    places: FxHashMap<u32, usize>,
    open_block: Option<Quantifier>,
    clauses: Vec<Vec<i32>>,
    open_clause: Vec<i32>,
    in_trailer: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<()> {
        if self.header.is_none() {
            self.header = Some(read_header(line)?);
            return Ok(());
        }
        line.split_whitespace().try_for_each(|word| self.read_word(word))
    }

    fn read_word(&mut self, word: &str) -> Result<()> {
        match word {
            "0" if self.in_trailer => {}
            _ if self.in_trailer => return Err(Error::new("text after the closing `%`")),
            "%" => self.in_trailer = true,
            "e" | "E" => self.open(Quantifier::Exists)?,
            "a" | "A" => self.open(Quantifier::Forall)?,
            "d" | "D" => {
                return Err(Error::new("dependency (`d`) lines are DQBF, which is not supported"));
            }
            "p" | "P" => return Err(Error::new("a second `p cnf` header")),
            _ => self.read_number(number(word)?)?,
        }
        Ok(())
    }

    fn open(&mut self, quantifier: Quantifier) -> Result<()> {
        if !self.clauses.is_empty() || !self.open_clause.is_empty() {
            return Err(Error::new("a quantifier line after a clause: the prefix must come first"));
        }
        match self.open_block.replace(quantifier) {
            Some(_) => Err(Error::new("the previous quantifier line does not end in 0")),
            None => Ok(()),
        }
    }

    fn read_number(&mut self, number: i32) -> Result<()> {
        match (self.open_block, number) {
            (Some(_), 0) => self.open_block = None,
            (Some(_), ..0) => {
                return Err(Error::new(format!(
                    "a negative number, {number}, in a quantifier line"
                )));
            }
            (Some(quantifier), _) => {
                if self.places.insert(number.unsigned_abs(), self.bound.len()).is_some() {
                    return Err(Error::new(format!("variable {number} is quantified twice")));
                }
                self.bound.push((number.unsigned_abs(), quantifier));
            }
            (None, 0) => self.clauses.push(std::mem::take(&mut self.open_clause)),
            (None, _) => self.open_clause.push(number),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Formula> {
        let (variables, announced) = self
            .header
            .ok_or_else(|| Error::new("no formula: the file is empty, or holds only comments"))?;
        if self.open_block.is_some() || !self.open_clause.is_empty() {
            return Err(Error::new("the file is cut off: its last line does not end in 0"));
        }
        let found = self.clauses.len();
        // Read as an empty clause, a stray 0 would silently make the formula false.
        if found > announced && self.clauses.last().is_some_and(Vec::is_empty) {
            return Err(Error::new(
                "a lone 0 past the header's count of clauses: remove it, or count it as an empty clause",
            ));
        }
        let numbers = self.clauses.iter().flatten().map(|literal| literal.unsigned_abs());
        let mut free: Vec<u32> =
            numbers.filter(|number| !self.places.contains_key(number)).collect();
        free.sort_unstable();
        free.dedup();
        self.bound.splice(..0, free.into_iter().map(|number| (number, Quantifier::Exists)));
        self.places
            .extend(self.bound.iter().enumerate().map(|(place, (number, _))| (*number, place)));
        let literal = |number: &i32| Literal::new(self.places[&number.unsigned_abs()], *number > 0);
        let clauses =
            self.clauses.iter().map(|clause| clause.iter().map(literal).collect()).collect();
        let (names, prefix) =
            self.bound.iter().map(|(number, quantifier)| (number.to_string(), *quantifier)).unzip();
        let formula = Formula::closed(prefix, clauses).named(names);
        if found < announced && !has_harmlessly_stale_header(&formula, variables) {
            return Err(Error::new(format!(
                "the header announces {announced} clauses, but the file ends after {found}"
            )));
        }
        Ok(formula)
    }
}

/// Preprocessors remove variables and clauses, and some leave the header as it was. That cannot be
/// told from a file cut off between clauses, unless what is there is false: more clauses keep it so.
fn has_harmlessly_stale_header(formula: &Formula, announced_variables: usize) -> bool {
    formula.prefix().len() < announced_variables
        && evaluate(formula, &Limits::nodes(100_000)).is_some_and(|evaluation| !evaluation.truth)
}

/// The numbers of variables and of clauses that the header announces.
fn read_header(line: &str) -> Result<(usize, usize)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p" | "P", cnf, variables, clauses] if cnf.eq_ignore_ascii_case("cnf") => {
            let count = |word| {
                usize::try_from(number(word)?)
                    .map_err(|_| Error::new("a negative count in the header"))
            };
            Ok((count(variables)?, count(clauses)?))
        }
        _ => Err(Error::new(format!(
            "expected the header `p cnf VARIABLES CLAUSES`, found `{}`",
            excerpt(line)
        ))),
    }
}

fn number(word: &str) -> Result<i32> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    word.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow | NegOverflow => Error::new(format!(
            "the number {} is too large: the limit is {}",
            excerpt(word),
            i32::MAX
        )),
        _ if word == "-" => Error::new("the clause is cut off after a `-`"),
        _ => Error::new(format!("expected a number, found `{}`", excerpt(word))),
    })
}
