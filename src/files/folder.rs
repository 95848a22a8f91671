//! A folder of JSON files: a corpus, or the reports of a campaign.

use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// By name, without hidden ones. A folder that does not exist yet has none.
pub(crate) fn json_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|error| {
            Error::new(format!("cannot read the folder: {error}")).in_file(folder.display())
        })?,
    };
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            && !is_hidden(path)
    });
    paths.sort();
    Ok(paths)
}
