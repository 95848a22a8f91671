//! One value under two spellings. pandas, R and numpy may write `1` in one column, and `1.0` or
//! `np.int64(1)` in the next. Read as two vertices, they would give another game.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use crate::error::excerpt;
use crate::{Error, Result};

/// A graph that is being read from a list, whose names have no types.
pub(super) struct List {
    pub(super) draft: Draft,
    /// The vertices whose names have a plainer spelling, under that spelling.
    respelt: FxHashMap<String, usize>,
}

impl List {
    pub(super) fn new(max_size: Option<usize>) -> Self {
        Self { draft: Draft::new(None, max_size), respelt: FxHashMap::default() }
    }

    /// The vertex of this name, unless another has the same value.
    pub(super) fn vertex(&mut self, name: &str) -> Result<usize> {
        let count = self.draft.graph.names.len();
        let vertex = self.draft.vertex(name)?;
        if vertex < count {
            return Ok(vertex);
        }
        let twin = match plainer(name) {
            Some(plain) => {
                self.draft.indices.get(&*plain).copied().or(self.respelt.insert(plain, vertex))
            }
            None => self.respelt.get(name).copied(),
        };
        let Some(twin) = twin else { return Ok(vertex) };
        Err(Error::new(format!(
            "`{}` and `{}` may be one vertex or two: spell them alike, or rename one",
            excerpt(&self.draft.graph.names[twin]),
            excerpt(name)
        )))
    }

    pub(super) fn edge(&mut self, [from, to]: [&str; 2]) -> Result<()> {
        let (from, to) = (self.vertex(from)?, self.vertex(to)?);
        self.draft.edge(from, to)
    }
}

/// The name without numpy's types, and with its whole numbers as integers, if that changes it.
fn plainer(name: &str) -> Option<String> {
    if !name.contains(['.', '+']) {
        return None;
    }
    let (mut plain, mut rest) = (String::new(), name);
    while let Some((before, typed)) = rest.split_once("np.")
        && let Some((_, call)) = typed.split_once('(')
        && let Some((value, after)) = call.split_once(')')
    {
        // Python quotes a string only inside a tuple.
        let is_alone = before.is_empty() && after.is_empty();
        plain.extend([before, if is_alone { value.trim_matches('\'') } else { value }]);
        rest = after;
    }
    plain += rest;
    let signs = ['(', ')', ',', ' '];
    let as_integer = |piece: &str| {
        let word = piece.trim_end_matches(signs);
        match word.parse::<f64>() {
            Ok(number) if word.contains(['.', '+']) && number.fract() == 0.0 => {
                format!("{number}{}", &piece[word.len()..])
            }
            _ => piece.to_owned(),
        }
    };
    let plain: String = plain.split_inclusive(signs).map(as_integer).collect();
    (plain != name).then_some(plain)
}
