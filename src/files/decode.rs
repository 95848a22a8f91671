//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::size::{MAX_BYTES, refuse_if_too_large, reserve};
use crate::{Error, Result};

pub(crate) const NOT_UTF8: &str = "this is not valid UTF-8: save the file as UTF-8";

const NOT_TEXT: &str = "a NUL byte, so this is not UTF-8 text: save the file as UTF-8, or unpack it if it is an archive";

/// The text that a file's bytes stand for, with `\n` at the end of each line.
///
/// The bytes are UTF-8, or UTF-16 with a byte-order mark, and may be gzipped. An invalid byte
/// becomes U+FFFD, which the parsers allow in a comment but not in a name.
///
/// ```
/// assert_eq!(reductio::files::decode(b"\xff\xfea\0\r\0\n\0".to_vec())?, "a\n");
/// # Ok::<(), reductio::Error>(())
/// ```
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    decode_within(bytes, MAX_BYTES)
}

/// As [`decode`], for at most `limit` bytes, packed or unpacked. Unpacking stops at the limit.
pub fn decode_within(bytes: Vec<u8>, limit: u64) -> Result<String> {
    refuse_if_too_large(bytes.len() as u64, limit, "")?;
    let bytes = if bytes.starts_with(b"\x1f\x8b") { gunzip(&bytes, limit)? } else { bytes };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(offset) = text.find('\0') {
        return Err(Error::new(NOT_TEXT).at_offset(&text, offset));
    }
    Ok(plain_lines(&text).into_owned())
}

/// Whether invalid bytes stood here. Two such names may have become one, so a parser refuses them.
pub(crate) fn is_garbled(name: &str) -> bool {
    // A large board has millions of names, and the first test is much the quicker.
    !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER)
}

/// The text with no byte-order mark, and `\n` at the end of each line.
pub(crate) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Measures before it keeps anything, so that a small file cannot fill the memory.
fn gunzip(packed: &[u8], limit: u64) -> Result<Vec<u8>> {
    let damaged = |error| Error::new(format!("the gzip data is damaged or cut off: {error}"));
    let unpacked = || MultiGzDecoder::new(packed).take(limit + 1);
    let size = io::copy(&mut unpacked(), &mut io::sink()).map_err(damaged)?;
    refuse_if_too_large(size, limit, " once unpacked")?;
    let mut bytes = Vec::new();
    reserve(&mut bytes, size)?;
    unpacked().read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}
