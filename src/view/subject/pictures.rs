//! A picture of each counterexample in a report.

use std::collections::BTreeSet;
use std::path::Path;

use super::Subject;
use super::annotation::Annotation;
use crate::check::Report;
use crate::files::{Kind, Output};
use crate::view::Format;
use crate::{Error, Limits, Result};

/// Writes `REDUCTION-PROPERTY.html` and `.svg` for each counterexample, and says why any got none.
pub fn write_pictures(report: &Report, folder: &Path) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::new(format!("cannot create the folder: {error}")).in_file(folder.display())
    })?;
    let (mut stems, mut notes) = (BTreeSet::new(), Vec::new());
    for results in &report.results {
        for found in &results.counterexamples {
            let mut stem = Annotation::of(&results.reduction, found).stem();
            let drawn = Subject::of_counterexample(&results.reduction, found).and_then(|subject| {
                let render = |format| subject.render(format, &Limits::default());
                Ok([("html", render(Format::Html)?), ("svg", render(Format::Svg)?)])
            });
            let texts = match drawn {
                Ok(texts) => texts,
                Err(error) => {
                    notes.push(format!("no picture of {stem}: {error}"));
                    continue;
                }
            };
            while !stems.insert(stem.to_ascii_lowercase()) {
                stem += &format!("-{}", stems.len());
            }
            for (extension, text) in texts {
                let path = folder.join(format!("{stem}.{extension}"));
                Output::new(path, Kind::Picture, &[])?.write(&text)?;
            }
        }
    }
    Ok(notes)
}
