//! The keys of a gadget file may be in any letter case. The names of vertices may not.

use toml::de::{DeTable, DeValue};

/// The tables whose keys are the user's names.
const NAME_TABLES: [&str; 4] = ["positions", "routes", "links", "pieces"];

/// The text with its keys in lower case. Nothing moves, so a place in it is a place in the file.
pub(super) fn lowered(text: &str) -> String {
    // The parser gives a key one place, however many headers repeat it. So those go first.
    let lower =
        |line: &str| if is_header(line) { line.to_ascii_lowercase() } else { line.to_owned() };
    let text: String = text.split_inclusive('\n').map(lower).collect();
    let mut lowered = text.clone();
    if let Ok(table) = DeTable::parse(&text) {
        lower_table(table.get_ref(), &mut lowered);
    }
    lowered
}

/// Whether the line is one such as `[[Contract.States]]`, which holds keywords alone.
fn is_header(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or(line).trim();
    code.starts_with('[') && code.ends_with(']') && !code.contains(['"', '\'', ','])
}

fn lower_table(table: &DeTable, text: &mut str) {
    for (key, value) in table {
        if let Some(written) = text.get_mut(key.span()) {
            written.make_ascii_lowercase();
        }
        if !NAME_TABLES.iter().any(|name| name.eq_ignore_ascii_case(key.get_ref())) {
            lower_value(value.get_ref(), text);
        }
    }
}

fn lower_value(value: &DeValue, text: &mut str) {
    match value {
        DeValue::Table(table) => lower_table(table, text),
        DeValue::Array(items) => items.iter().for_each(|item| lower_value(item.get_ref(), text)),
        _ => {}
    }
}
