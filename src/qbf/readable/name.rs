//! Variable names, with their subscripts, primes and bars.
//!
//! A name never holds `-` or `.`, which join the parts of a gadget's vertex names.

use super::token::keyword;

/// Letters that Unicode composes with a bar.
const BARRED: [(char, char); 7] =
    [('ā', 'a'), ('ē', 'e'), ('ḡ', 'g'), ('ī', 'i'), ('ō', 'o'), ('ū', 'u'), ('ȳ', 'y')];

pub(super) const SUPERSCRIPT: &str = "a superscript may be an index or a sign: write an index as \
                                      `x^{(1)}` or as a subscript, and a negation as `\\neg x`";

pub(super) fn can_start(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

/// Whether the readable syntax reads this as a variable of the same name.
pub(in crate::qbf) fn is_plain(name: &str) -> bool {
    let mut read = String::new();
    name.starts_with(can_start)
        && keyword(name).is_none()
        && extend(&mut read, name).is_ok_and(|(_, barred)| !barred && read == name)
}

/// Adds the start of `rest` to a name. Gives what is left, and whether the name has a bar over it.
pub(super) fn extend<'a>(
    name: &mut String,
    mut rest: &'a str,
) -> Result<(&'a str, bool), &'static str> {
    let (mut barred, mut superscript) = (false, String::new());
    loop {
        if let Some(raised) = rest.strip_prefix("^{") {
            let (index, after) = raised.split_once('}').unwrap_or_default();
            superscript += &raised_index(index).ok_or(SUPERSCRIPT)?;
            rest = after;
            continue;
        }
        if let Some(braced) = rest.strip_prefix("_{") {
            let is_index = |index: &str| {
                !index.is_empty() && index.chars().all(|sign| sign.is_ascii_alphanumeric())
            };
            let (indices, after) = braced.split_once('}').unwrap_or_default();
            for index in indices.split(',').map(str::trim) {
                if !is_index(index) {
                    return Err("a subscript in braces holds letters, digits and commas");
                }
                name.extend(["_", index]);
            }
            rest = after;
            continue;
        }
        let Some(sign) = rest.chars().next() else { break };
        match sign {
            '\u{304}' | '\u{305}' => barred = true,
            '\'' | '′' | '’' => name.push('\''),
            '₀'..='₉' => name.extend(char::from_digit(sign as u32 - '₀' as u32, 10)),
            _ if sign.is_alphanumeric() || sign == '_' => {
                let bare = BARRED.iter().find(|pair| pair.0 == sign);
                barred |= bare.is_some();
                name.push(bare.map_or(sign, |pair| pair.1));
            }
            _ => break,
        }
        rest = &rest[sign.len_utf8()..];
    }
    // It goes last, so that `x^{(1)}_2` is `x_2^{(1)}`.
    *name += &superscript;
    Ok((rest, barred))
}

/// `¹²` for `(12)`. With no brackets, papers also write `x^{0}` for the negation of `x`.
fn raised_index(index: &str) -> Option<String> {
    let digits = index.trim().strip_prefix('(')?.strip_suffix(')')?.trim();
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    digits.chars().map(raised).collect::<Option<_>>().filter(|_| !digits.is_empty())
}

/// `x1` for `x_1`. Between digits the mark stays, as `x_1_2` is not `x12`.
pub(super) fn without_subscript_mark(name: &str) -> String {
    match name.split_once('_') {
        Some((stem, index))
            if stem.ends_with(char::is_alphabetic)
                && index.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            format!("{stem}{index}")
        }
        _ => name.to_owned(),
    }
}
