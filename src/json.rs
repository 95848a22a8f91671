//! What all stored JSON files have in common.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a `format`")]
pub(crate) struct Version {
    pub(crate) format: u32,
}

/// Reads a file that must carry the format version `known`.
pub(crate) fn versioned<'a, T: Deserialize<'a>>(text: &'a str, known: u32) -> Result<T> {
    // The version goes first, so that a newer file is not blamed for its new keys.
    Error::unless_format(serde_json::from_str::<Version>(text)?.format, known)?;
    Ok(serde_json::from_str(text)?)
}

/// The text with its keys, and words such as `True`, in lower case. Every byte keeps its place.
///
/// What stands under one of the outermost object's `free` keys is the user's, and keeps its keys. A key
/// one level down is written as `legend.gates` is.
pub(crate) fn with_lowercase_keywords(text: &str, free: &[&str]) -> String {
    let (mut lowered, mut rest) = (String::with_capacity(text.len()), text);
    let (mut depth, mut outer_key, mut free_below) = (0_isize, "", None);
    while let Some(sign) = rest.chars().next() {
        let (token, after) = rest.split_at(if sign == '"' {
            string_length(rest).unwrap_or(rest.len())
        } else {
            sign.len_utf8()
        });
        depth += isize::from(matches!(sign, '{' | '[')) - isize::from(matches!(sign, '}' | ']'));
        let is_key = sign == '"' && after.trim_start().starts_with(':');
        let is_free = free_below.is_some_and(|level| depth > level);
        if is_key && !is_free && depth <= 2 {
            let key = token.trim_matches('"');
            outer_key = if depth == 1 { key } else { outer_key };
            let path = if depth == 1 { key.to_owned() } else { format!("{outer_key}.{key}") };
            free_below = free.iter().any(|free| free.eq_ignore_ascii_case(&path)).then_some(depth);
        }
        let start = lowered.len();
        lowered.push_str(token);
        if sign != '"' || is_key && !is_free {
            lowered[start..].make_ascii_lowercase();
        }
        rest = after;
    }
    lowered
}

/// The length of the JSON string that starts a text, with its quotation marks.
pub(crate) fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map(|end| end + 2)
}

/// JSON with a final newline. Objects are indented, but a list with no object in it takes one line.
pub(crate) fn pretty(value: &impl Serialize) -> String {
    indented(&serde_json::to_value(value).expect("our types have string keys"), "\n") + "\n"
}

fn indented(value: &Value, newline: &str) -> String {
    let inner = format!("{newline}  ");
    let lines = |lines: Vec<String>| lines.join(&format!(",{inner}"));
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(key, value): (&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), indented(value, &inner))
            };
            format!("{{{inner}{}{newline}}}", lines(fields.iter().map(field).collect()))
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            format!(
                "[{inner}{}{newline}]",
                lines(items.iter().map(|item| indented(item, &inner)).collect())
            )
        }
        _ => value.to_string(),
    }
}
