//! Names in JSON. They stay slices of the text until they are resolved, so an error can point at one.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::draft::Draft;
use crate::error::excerpt;
use crate::files::{NOT_UTF8, is_garbled};
use crate::{Error, Result};

/// A string, or an integer as its digits.
pub(crate) fn name<'a>(text: &str, raw: &'a RawValue) -> Result<Cow<'a, str>> {
    let json = raw.get();
    if is_garbled(json) {
        return Err(Error::new(format!("{}: {NOT_UTF8}", excerpt(json))).at_slice(text, json));
    }
    let name = match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.into()),
        Some(_) => serde_json::from_str::<String>(json).ok().map(Cow::from),
        None => json
            .trim_start_matches('-')
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| json.into()),
    };
    name.ok_or_else(|| {
        Error::new(format!("expected a string or an integer, found `{}`", excerpt(json)))
            .at_slice(text, json)
    })
}

/// Turns the JSON for a name into a vertex.
pub(crate) struct Resolver<'a> {
    pub(crate) text: &'a str,
    pub(crate) draft: Draft,
}

impl<'a> Resolver<'a> {
    pub(crate) fn declare(&mut self, raw: &'a RawValue) -> Result<()> {
        let count = self.draft.indices.len();
        if self.vertex(raw, true)? < count {
            return Err(self.error_at(raw, "is declared twice"));
        }
        Ok(())
    }

    pub(crate) fn vertex(&mut self, raw: &'a RawValue, may_add: bool) -> Result<usize> {
        let name = name(self.text, raw)?;
        if may_add {
            return self.draft.vertex(&name).map_err(|error| error.at_slice(self.text, raw.get()));
        }
        let known = self.draft.indices.get(&*name).copied();
        known.ok_or_else(|| self.error_at(raw, "is not among the board's vertices"))
    }

    /// As `vertex`, for each name. Lookups that follow each other closely wait for memory together.
    pub(crate) fn vertices(&mut self, raws: &[&'a RawValue], may_add: bool) -> Result<Vec<usize>> {
        let mut vertices = Vec::with_capacity(raws.len());
        for batch in raws.chunks(256) {
            let names: Vec<_> = batch.iter().map(|raw| name(self.text, raw).ok()).collect();
            let look_up = |name: Option<Cow<str>>| self.draft.indices.get(&*name?).copied();
            let known: Vec<Option<usize>> = names.into_iter().map(look_up).collect();
            for (raw, known) in batch.iter().zip(known) {
                vertices.push(known.map_or_else(|| self.vertex(raw, may_add), Ok)?);
            }
        }
        Ok(vertices)
    }

    pub(crate) fn error_at(&self, vertex: &RawValue, fault: &str) -> Error {
        Error::new(format!("vertex {} {fault}", excerpt(vertex.get())))
            .at_slice(self.text, vertex.get())
    }
}
