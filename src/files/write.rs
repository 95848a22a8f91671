//! Writing a file whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::{Error, Result};

/// Replaces the file at `path` atomically: a reader, or a crash, sees the old file or the new one.
///
/// A missing folder is made, a symbolic link is followed, and an existing file keeps its
/// permissions. A device or a pipe is written in place, and `-` is standard output.
/// Other hard links keep the old file, and a killed process may leave a `.reductio-*.tmp` beside it.
pub fn write(path: impl AsRef<Path>, contents: &str) -> Result<()> {
    let path = path.as_ref();
    match write_bytes(path, contents.as_bytes()) {
        // A reader that has left wanted no more.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write: {error}")).in_file(path.display())
}

/// Whether the path is written in place. `/dev/stderr` may lead to a log, which must not be replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    path == Path::new("-")
        || descriptors.iter().any(|descriptor| path.starts_with(descriptor))
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn write_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    }
    let open = || OpenOptions::new().create(true).append(true).open(path);
    match fs::metadata(path) {
        Ok(old) if old.is_file() && !is_stream(path) => {
            // Renaming alone would replace a file that the user may not write.
            open()?;
            replace(&path.canonicalize()?, bytes, Some(old.permissions()))
        }
        Err(_) if !path.is_symlink() => replace(&std::path::absolute(path)?, bytes, None),
        _ => open()?.write_all(bytes),
    }
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Created as any new file is, not as a private temporary one.
    let mut draft = tempfile::Builder::new()
        .prefix(".reductio-")
        .suffix(".tmp")
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
