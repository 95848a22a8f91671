//! Reading a file whole, or a stream line by line.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::decode::{decode, plain_lines};
use super::size::{self, MAX_BYTES, MAX_LINE_BYTES, unreadable};
use crate::{Error, Result};

/// How a path is named in a message.
pub fn label(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a text file, or standard input for `-`, and parses it. Every error names the file.
///
/// The bytes may be in any form that [`decode`] takes.
pub fn read<T>(path: impl AsRef<Path>, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let path = path.as_ref();
    let text = open(path).and_then(|(input, size)| read_rest(Vec::new(), input, size));
    let parsed = text.and_then(|text| parse(&text).map_err(|error| blame_fence(&text, error)));
    parsed.map_err(|error| error.in_file(label(path)))
}

/// Text that was copied with its Markdown fence fails in a different way in each format.
fn blame_fence(text: &str, error: Error) -> Error {
    let rest = text.trim_start();
    if rest.starts_with("```") {
        return Error::new("a Markdown fence: remove it").at_slice(text, rest);
    }
    error
}

/// As [`read`], but a file whose first line `starts_stream` is handed over line by line, as it
/// arrives. Any other comes in one piece. Of a first line that is too long, only the start is shown.
pub(crate) fn read_pieces(
    path: &Path,
    starts_stream: impl Fn(&str) -> bool,
    mut visit: impl FnMut(&str) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut read = || {
        let (input, size) = open(path)?;
        let is_stream =
            |line: &[u8]| str::from_utf8(line).is_ok_and(|line| starts_stream(&plain_lines(line)));
        let mut input: Box<dyn BufRead> = Box::new(BufReader::new(input));
        // A gzipped stream is unpacked as it goes, and so may be of any length too.
        let start = MultiGzDecoder::new(input.fill_buf().map_err(unreadable)?);
        if read_line(BufReader::new(start)).is_ok_and(|line| is_stream(&line)) {
            input = Box::new(BufReader::new(MultiGzDecoder::new(input)));
        }
        let mut line = read_line(&mut input)?;
        if !is_stream(&line) {
            return visit(&read_rest(line, input, size)?).map(drop);
        }
        for number in 1.. {
            size::refuse_if_too_long(&line).map_err(|error| error.at_line(number))?;
            if line.is_empty() || visit(&plain_lines(&String::from_utf8_lossy(&line)))?.is_break() {
                break;
            }
            line = read_line(&mut input)?;
        }
        Ok(())
    };
    read().map_err(|error| error.in_file(label(path)))
}

/// The file, and its size as far as that is known.
fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((Box::new(file), size))
}

/// The next line, cut off one byte past the limit.
fn read_line(input: impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).map_err(unreadable)?;
    Ok(line)
}

/// The text of a file that starts with `bytes`.
fn read_rest(mut bytes: Vec<u8>, input: impl Read, size: u64) -> Result<String> {
    size::refuse_if_too_large(size, MAX_BYTES, "")?;
    size::reserve(&mut bytes, size)?;
    input.take(MAX_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    decode(bytes)
}
