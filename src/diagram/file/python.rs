//! Python's values, as its `json` module writes them and as it prints them.

use serde_json::value::RawValue;

use crate::json::string_length;

/// What Python writes that is not JSON, and JSON of the same length.
const NOT_JSON: [(&str, &str); 3] =
    [("-Infinity", "-1e999999"), ("Infinity", "1e999999"), ("NaN", "{ }")];

/// The text with JSON in place of `NaN` and `Infinity`. Every byte keeps its place.
pub(super) fn as_json(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(['"', '-', 'I', 'N']) {
        json += &rest[..start];
        rest = &rest[start..];
        let token = match NOT_JSON.iter().find(|(word, _)| rest.starts_with(word)) {
            Some((_, stand_in)) => stand_in,
            None if rest.starts_with('"') => &rest[..string_length(rest).unwrap_or(rest.len())],
            None => &rest[..1],
        };
        json += token;
        rest = &rest[token.len()..];
    }
    json + rest
}

/// Python's `repr` of a value that can be a node. A list was a tuple.
pub(super) fn repr(raw: &RawValue) -> Option<String> {
    repr_within(raw.get(), 32)
}

/// The JSON of the number or the tuple that Python prints so, if there is one.
#[cfg(feature = "playground")]
pub(super) fn as_value(printed: &str) -> Option<String> {
    let json = printed.replace(",)", ")").replace('(', "[").replace(')', "]").replace('\'', "\"");
    let is_value = !json.starts_with('"') && repr(serde_json::from_str(&json).ok()?)? == printed;
    is_value.then_some(json)
}

fn repr_within(json: &str, depth: usize) -> Option<String> {
    Some(match json {
        "true" => "True".to_owned(),
        "false" => "False".to_owned(),
        "null" => "None".to_owned(),
        "1e999999" => "inf".to_owned(),
        "-1e999999" => "-inf".to_owned(),
        "{ }" => "nan".to_owned(),
        _ if json.starts_with('{') => return None,
        _ if json.starts_with('"') => quoted(&serde_json::from_str::<String>(json).ok()?),
        _ if json.starts_with('[') => {
            let depth = depth.checked_sub(1)?;
            let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
            let items: Vec<_> =
                items.iter().map(|item| repr_within(item.get(), depth)).collect::<Option<_>>()?;
            format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
        }
        number => number.to_owned(),
    })
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escaped = text.chars().map(|sign| match sign {
        '\\' | '\n' | '\r' | '\t' => sign.escape_default().to_string(),
        _ if sign == quote => format!("\\{sign}"),
        _ if sign.is_control() => format!("\\x{:02x}", u32::from(sign)),
        _ => sign.to_string(),
    });
    format!("{quote}{}{quote}", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_printed_as_python_prints_them() {
        let json = as_json(
            r#"[["x", true, null], [1], [], 1e-05, -Infinity, "NaN", "x'", "'\"\\\n\u0001",
            1267650600228229401496703205377]"#,
        );
        assert_eq!(
            repr(serde_json::from_str(&json).unwrap()).unwrap(),
            r#"(('x', True, None), (1,), (), 1e-05, -inf, 'NaN', "x'", '\'"\\\n\x01', 1267650600228229401496703205377)"#
        );
    }
}
