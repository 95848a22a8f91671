//! Reading a shipped puzzle's `weights`, `stones` and `target`.

use super::fields::{Fields, Name};
use super::options::Stated;
use super::read_graph::GraphReader;
use crate::diagram::file::resolver::name;
use crate::error::excerpt;
use crate::game::Player;
use crate::games::{Pieces, Ruleset, Setup};
use crate::{Error, Result};

pub(super) fn read<'a>(
    reader: &mut GraphReader<'a>,
    fields: &Fields<'a>,
    game: Option<Ruleset>,
    stated: &mut Stated,
) -> Result<()> {
    for stone in fields.stones.iter().flatten() {
        stated.owned.push((reader.vertex(stone)?, Player::First));
    }
    if game.is_none_or(|game| game.pieces() != Pieces::Weights) {
        stated.target = fields.target.map(|target| reader.vertex(target)).transpose()?;
        return Ok(());
    }
    let (text, arcs) = (reader.resolver.text, reader.resolver.draft.graph.edges.len());
    let refuse = |raw: Name, cause: String| Error::new(cause).at_slice(text, raw.get());
    let listed = fields.weights.ok_or_else(|| Error::new("missing field `weights`"))?;
    let weights: Vec<Name> = serde_json::from_str(listed.get())
        .map_err(|_| refuse(listed, "`weights` is a list, with 1 or 2 for each arc".to_owned()))?;
    if weights.len() != arcs {
        let cause = format!("`weights` has {} entries, and `edges` has {arcs}", weights.len());
        return Err(refuse(listed, cause));
    }
    for weight in weights {
        let Some(known @ 1..=2) = whole_number(weight.get().trim_matches('"')) else {
            return Err(refuse(
                weight,
                format!("a weight is 1 or 2, not {}", excerpt(weight.get())),
            ));
        };
        stated.weights.push(known as u8);
    }
    if let Some(target) = fields.target {
        let arc = whole_number(target.get()).filter(|&arc| arc < arcs).ok_or_else(|| {
            let given = excerpt(target.get());
            refuse(
                target,
                format!(
                    "`target` is an arc's place among the {arcs} `edges`, from 0, and not {given}"
                ),
            )
        })?;
        stated.target = Some(arc);
    }
    Ok(())
}

/// Tools that keep numbers as floats write `2.0`.
fn whole_number(json: &str) -> Option<usize> {
    json.strip_suffix(".0").unwrap_or(json).parse().ok()
}

/// Refuses a position that is illegal from the start, at the first of `mentions` of the vertex to blame.
pub(super) fn check(text: &str, setup: &Setup, mentions: &[Name]) -> Result<()> {
    if !setup.ruleset.pieces().has_target() {
        return Ok(());
    }
    let Some((vertex, error)) = setup.illegal_vertex() else { return Ok(()) };
    let is_it = |raw: &&Name| name(text, raw).is_ok_and(|name| name == setup.graph.names[vertex]);
    Err(match mentions.iter().find(is_it) {
        Some(raw) => error.at_slice(text, raw.get()),
        None => error,
    })
}

/// Where a file names its stones or, without any, its vertices. There are none unless it is a puzzle's.
pub(super) fn mentions<'a>(fields: &Fields<'a>) -> Vec<Name<'a>> {
    if fields.weights.is_none() {
        return fields.stones.clone().unwrap_or_default();
    }
    let ends = fields.edges.iter().flatten().flat_map(|ends| ends.0);
    fields.vertices.iter().flatten().copied().chain(ends).collect()
}
