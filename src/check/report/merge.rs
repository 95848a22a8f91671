//! Joining the reports of one campaign's shards.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Report, Results};
use crate::check::Shard;
use crate::files::json_files;
use crate::{Error, Result, files};

impl Report {
    /// Reads and joins all the shards of one campaign. A folder stands for its `.json` files.
    pub fn merge_files(paths: &[PathBuf]) -> Result<Self> {
        let mut shards = Vec::new();
        for path in paths {
            let listed = if path.is_dir() { json_files(path)? } else { vec![path.clone()] };
            if listed.is_empty() {
                return Err(Error::new("the folder has no .json file").in_file(path.display()));
            }
            for file in listed {
                shards.push((files::label(&file), files::read(&file, str::parse)?));
            }
        }
        Self::merge(shards)
    }

    /// Joins all the shards of one campaign, each given with the name of its file.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self> {
        shards.sort_by_key(|(_, report)| report.shard.number);
        let (first_file, first) =
            shards.first().ok_or_else(|| Error::new("there is no report to merge"))?;
        for (file, report) in &shards {
            if let Some(difference) = first.difference_from(report) {
                return Err(Error::new(format!(
                    "this shard is from another campaign than {first_file}: {difference}"
                ))
                .in_file(file));
            }
        }
        if let Some([(file, _), (again, report)]) =
            shards.array_windows().find(|[one, next]| one.1.shard == next.1.shard)
        {
            return Err(Error::new(format!(
                "shard {} is repeated: it is also in {file}",
                report.shard
            ))
            .in_file(again));
        }
        refuse_if_changed(&shards)?;
        let count = first.shard.count;
        let missing = (1..=count)
            .filter(|number| shards.iter().all(|(_, report)| report.shard.number != *number));
        let missing: Vec<String> =
            missing.take(10).map(|number| Shard { number, count }.to_string()).collect();
        if !missing.is_empty() {
            return Err(Error::new(format!(
                "{} of {count} shards are missing, from: {}",
                count - shards.len() as u64,
                missing.join(", ")
            )));
        }
        let (_, mut merged) = shards.remove(0);
        for (_, report) in shards {
            merged.partial |= report.partial;
            merged
                .results
                .iter_mut()
                .zip(report.results)
                .for_each(|(results, more)| results.absorb(more));
        }
        merged.shard = Shard::default();
        for results in &mut merged.results {
            results.sample_fingerprint = None;
            results.settle();
        }
        Ok(merged)
    }

    /// Refuses to go on from a report of another campaign or shard than this one.
    pub(in crate::check) fn admit_earlier(&self, earlier: &Self) -> Result<()> {
        let is_unmarked =
            |results: &Results| results.cases.total() > 0 && results.fingerprint.is_none();
        if earlier.results.iter().any(is_unmarked) {
            return Err(Error::new(
                "the report to resume is from an earlier release, which drew other cases, and kept nothing that shows whether the reduction has changed: start the run again",
            ));
        }
        let other_shard = (self.shard != earlier.shard).then_some("it is of another shard");
        self.difference_from(earlier).or(other_shard).map_or(Ok(()), |difference| {
            Err(Error::new(format!("the report to resume is from another run: {difference}")))
        })
    }

    fn difference_from(&self, other: &Self) -> Option<&'static str> {
        let names = |report: &Self| {
            report.results.iter().map(|results| results.reduction.clone()).collect::<Vec<_>>()
        };
        let differences = [
            (self.seed != other.seed, "its seed differs"),
            (self.shard.count != other.shard.count, "its number of shards differs"),
            (names(self) != names(other), "its reductions differ"),
            (self.campaign.cases != other.campaign.cases, "its number of cases differs"),
            (self.campaign.version != other.campaign.version, "it was run by another release"),
            (
                self.campaign != other.campaign,
                "its limits, claims, source, gadgets or program differ",
            ),
        ];
        differences.into_iter().find(|difference| difference.0).map(|difference| difference.1)
    }
}

/// A shard with no fingerprint was stopped before its cases, or is from an earlier release.
fn refuse_if_changed(shards: &[(String, Report)]) -> Result<()> {
    let mut first_seen = BTreeMap::new();
    for (file, report) in shards {
        for (index, results) in report.results.iter().enumerate() {
            let Some(fingerprint) = results.sample_fingerprint else { continue };
            let (first_file, first) = *first_seen.entry(index).or_insert((file, fingerprint));
            if fingerprint != first {
                let name = &results.reduction;
                return Err(Error::new(format!(
                    "the reduction has changed: {name} built other boards for this shard than for {first_file}"
                ))
                .in_file(file));
            }
        }
    }
    Ok(())
}
