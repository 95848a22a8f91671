//! The corpus: a folder of JSON files, each with one instance to replay.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Counterexample;
use crate::files::json_files;
use crate::reduce::{Claim, Stored};
use crate::{Error, Result, files, json};

const FORMAT: u32 = 1;

/// One file of a corpus. Read one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    format: u32,
    /// The name of the reduction that it was found for. Any other with its source runs it too.
    pub reduction: String,
    /// The property that the instance broke.
    pub property: String,
    /// Whether it is meant to go on breaking it, in the reduction of that name.
    #[serde(default)]
    pub expected_to_fail: bool,
    /// Any remark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The instance.
    #[serde(flatten)]
    pub instance: Stored,
    /// The board that was built from it then, to play on. Replay builds its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduced: Option<Value>,
}

/// An entry's keys. Beside a flattened field, serde would let a misspelt or repeated one pass.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a corpus entry: a JSON object")]
struct Fields {
    format: u32,
    reduction: String,
    property: String,
    #[serde(default)]
    expected_to_fail: bool,
    note: Option<String>,
    formula: Option<String>,
    board: Option<Value>,
    #[serde(default, deserialize_with = "even_null")]
    instance: Option<Value>,
    reduced: Option<Value>,
}

fn even_null<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(input).map(Some)
}

impl std::str::FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = json::with_lowercase_keywords(text, &["board", "instance", "reduced"]);
        let fields: Fields = json::versioned(&text, FORMAT)?;
        let instance = match (fields.formula, fields.board, fields.instance) {
            (Some(formula), None, None) => Stored::Formula(formula),
            (None, Some(board), None) => Stored::Board(board),
            (None, None, Some(instance)) => Stored::Instance(instance),
            _ => {
                return Err(Error::new(
                    "an entry needs exactly one of `formula`, `board` and `instance`",
                ));
            }
        };
        let Fields { format, reduction, expected_to_fail, note, reduced, .. } = fields;
        let properties = ["winner"].into_iter().chain(Claim::PROPERTIES);
        let property =
            Error::choose("property", &fields.property, properties, |name| name)?.to_owned();
        Ok(Self { format, reduction, property, expected_to_fail, note, instance, reduced })
    }
}

impl Entry {
    /// Every `.json` file in a folder, by name. A folder that does not exist yet has none.
    pub fn read_all(folder: &Path) -> Result<Vec<(PathBuf, Self)>> {
        let entries = json_files(folder)?.into_iter().map(|path| (read(&path), path));
        // Another run may have replaced an entry by its shrunk form since the folder was listed.
        entries
            .filter(|(entry, path)| entry.is_ok() || path.symlink_metadata().is_ok())
            .map(|(entry, path)| Ok((path, entry?)))
            .collect()
    }
}

fn read(path: &Path) -> Result<Entry> {
    // Opening a pipe would wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::new("a corpus entry must be a file").in_file(path.display()));
    }
    files::read(path, str::parse)
}

/// A counterexample's file in the corpus.
pub(super) struct Saved {
    pub(super) path: PathBuf,
    /// False if it was there before.
    pub(super) is_new: bool,
}

/// Adds a counterexample, unless it is there already. The name comes from the contents, so two runs
/// that find the same one write the same file.
pub(super) fn store(
    folder: &Path,
    reduction: &str,
    found: &Counterexample,
    expected_to_fail: bool,
) -> Result<Saved> {
    let entry = Entry {
        format: FORMAT,
        reduction: reduction.to_owned(),
        property: found.property.clone(),
        expected_to_fail,
        note: Some(found.message.clone()),
        instance: found.instance.clone(),
        reduced: found.reduced.clone(),
    };
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::new(format!("cannot create the corpus: {error}")).in_file(folder.display())
    })?;
    let is_same = |other: &Entry| {
        (&other.reduction, &other.property, &other.instance)
            == (&entry.reduction, &entry.property, &entry.instance)
    };
    // A broken entry beside it is no reason to lose a counterexample.
    let same = |path: PathBuf| read(&path).ok().filter(is_same).map(|known| (path, known));
    if let Some((path, known)) = json_files(folder)?.into_iter().find_map(same) {
        let completed = Entry {
            expected_to_fail: expected_to_fail || known.expected_to_fail,
            reduced: known.reduced.clone().or(entry.reduced),
            ..known.clone()
        };
        // An entry that was saved before it was explained has no board yet.
        let was_unexplained = known.reduced.is_none() && known.note == entry.note;
        if completed.expected_to_fail != known.expected_to_fail || was_unexplained {
            files::write(&path, &json::pretty(&completed))?;
        }
        return Ok(Saved { path, is_new: false });
    }
    let stem: String = reduction
        .chars()
        .take(60)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' })
        .collect();
    let mut digest = super::Campaign::digest([reduction, &entry.instance.to_text()]);
    loop {
        let path = folder.join(format!("{stem}-{}-{digest}.json", entry.property));
        // In this order, another run's rename between the two looks does no harm.
        if !path.exists() || read(&path).is_ok_and(|other| is_same(&other)) {
            return files::write(&path, &json::pretty(&entry))
                .map(|()| Saved { path, is_new: true });
        }
        digest = super::Campaign::digest([digest.as_str()]);
    }
}
