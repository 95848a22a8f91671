//! The limits on the size of a file and of a line.

use std::io;

use crate::{Error, ErrorKind, Result};

/// The most bytes in a file, before or after decompression.
pub(super) const MAX_BYTES: u64 = 1 << 30;

/// The most bytes in one line of a stream. The stream itself may be of any length.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 26;

pub(super) fn refuse_if_too_large(size: u64, limit: u64, when: &str) -> Result<()> {
    if size <= limit {
        return Ok(());
    }
    let limit = if limit >= 1 << 30 {
        format!("{} GiB", limit >> 30)
    } else {
        format!("{} MiB", limit >> 20)
    };
    let cause = format!("the file is too large{when}: the limit is {limit}");
    Err(Error::of_kind(ErrorKind::TooLarge, cause))
}

pub(crate) fn refuse_if_too_long(line: &[u8]) -> Result<()> {
    if line.len() <= MAX_LINE_BYTES {
        return Ok(());
    }
    Err(Error::of_kind(ErrorKind::TooLarge, "a line is too long: the limit in a stream is 64 MiB"))
}

/// Makes room for `size` bytes in all. Lack of memory is an error here, not an abort.
pub(super) fn reserve(bytes: &mut Vec<u8>, size: u64) -> Result<()> {
    let more = (size as usize).saturating_sub(bytes.len());
    bytes.try_reserve_exact(more).map_err(|error| unreadable(error.into()))
}

pub(super) fn unreadable(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::OutOfMemory {
        Error::of_kind(ErrorKind::TooLarge, "the file is too large for the memory available")
    } else {
        Error::new(format!("cannot read: {error}"))
    }
}
