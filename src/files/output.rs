//! A place to write a result. No output replaces an input, or a file of another kind.

use std::path::{Component, Path, PathBuf};

use same_file::Handle;

use super::write::{is_stream, unwritable};
use super::{Kind, json_files, label, read, write};
use crate::{Error, ErrorKind, Result};

/// A path that may take a result of one kind. Make it before the work starts, and write at the end.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

impl Output {
    /// Refuses a path that cannot be written, that holds anything but a file of this kind, or that
    /// is one of the `inputs` by any name. Among those, `-` is standard input, and a folder stands
    /// for its `.json` files.
    pub fn new(path: impl AsRef<Path>, kind: Kind, inputs: &[&Path]) -> Result<Self> {
        let output = Self { path: path.as_ref().to_owned(), kind };
        if !output.is_stream() {
            let file = resolved(&output.path);
            output.refuse_inputs(&file, inputs)?;
            output.refuse_other_kinds(&file)?;
            try_writing(&file).map_err(|error| unwritable(&output.path, &error))?;
        }
        Ok(output)
    }

    /// Whether this is standard output, a pipe or a device, which takes one document only.
    pub fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// Refuses two outputs of which one would replace the other.
    pub fn refuse_clash(&self, other: &Self) -> Result<()> {
        if self.is_stream() || resolved(&self.path) != resolved(&other.path) {
            return Ok(());
        }
        Err(self.refusal(format!("this file is also to hold {}", other.kind)))
    }

    /// Writes the file whole or not at all, as [`write()`] does.
    pub fn write(&self, contents: &str) -> Result<()> {
        // Something else may have been put there while the work went on.
        if !self.is_stream() {
            self.refuse_other_kinds(&resolved(&self.path))?;
        }
        write(&self.path, contents)
    }

    fn refuse_inputs(&self, file: &Path, inputs: &[&Path]) -> Result<()> {
        let Some(target) = identity(file) else { return Ok(()) };
        for &input in inputs {
            let listed = if input.is_dir() { json_files(input)? } else { vec![input.to_owned()] };
            if let Some(same) = listed.iter().find(|path| identity(path).as_ref() == Some(&target))
            {
                return Err(self.refusal(format!("this file is an input ({})", label(same))));
            }
        }
        Ok(())
    }

    fn refuse_other_kinds(&self, file: &Path) -> Result<()> {
        if !file.is_file() {
            return Ok(());
        }
        let kind_of =
            |text: &str| if text.trim().is_empty() { Some(self.kind) } else { Kind::of(text) };
        match read(file, |text| Ok(kind_of(text))) {
            Ok(Some(kind)) if kind == self.kind => Ok(()),
            Ok(Some(kind)) => Err(self.refusal(format!("this file holds {kind}"))),
            _ => Err(self.refusal("this file holds something else")),
        }
    }

    fn refusal(&self, reason: impl std::fmt::Display) -> Error {
        let cause = format!("{reason}, so {} may not replace it; choose another path", self.kind);
        Error::of_kind(ErrorKind::WouldReplace, cause).in_file(self.path.display())
    }
}

/// `None` for anything but a file, since opening a pipe may wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        Handle::stdin().ok()
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

/// Where a path will lead once its missing folders are made: `new/../old` is `old`.
fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
        }
        if matches!(part, Component::Normal(_)) {
            place = place.canonicalize().unwrap_or(place);
        }
    }
    place
}

/// Fails as writing the file would, and changes nothing.
fn try_writing(file: &Path) -> std::io::Result<()> {
    if file.exists() {
        std::fs::OpenOptions::new().append(true).open(file)?;
    }
    let folder = file.ancestors().skip(1).find(|folder| folder.exists());
    tempfile::tempfile_in(folder.ok_or(std::io::ErrorKind::NotFound)?).map(drop)
}
