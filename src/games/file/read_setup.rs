//! Reading a board file of a ruleset. The ruleset says which keys it has.

use rustc_hash::FxHashMap;

use super::fields::{Fields, Name, Pair, word};
use super::options::{ReadOptions, Stated};
use super::read_copies::{GadgetSource, Stamper};
use super::read_graph::GraphReader;
use super::read_puzzle;
use crate::game::Player;
use crate::games::{Links, Ruleset, Setup};
use crate::{Error, Result};

/// `game` is the one that the file names.
pub(super) fn read<'a>(
    text: &'a str,
    mut fields: Fields<'a>,
    game: Option<Ruleset>,
    options: &ReadOptions<impl GadgetSource + Clone + Default + PartialEq>,
) -> Result<Setup> {
    let written_for = game.or(options.game);
    if let Some(game) = written_for {
        fields.refuse_foreign_keys(text, game.name(), |key| game.has_key(key))?;
        if fields.edges.is_none()
            && fields.sets.is_none()
            && fields.lattice.is_none()
            && fields.copies.is_none()
            && fields.cells.is_none()
        {
            let key = if game.links() == Links::Sets { "sets" } else { "edges" };
            return Err(Error::new(format!("missing field `{key}`")));
        }
    }
    // A lattice that gives the edges gives them as the game needs them.
    let linked_for = game.or(options.game.filter(|_| fields.edges.is_none()));
    let is_directed = linked_for.map(|game| game.links().is_directed());
    let mut stamper = Stamper { gadgets: &options.gadgets, game: written_for, pieces: Vec::new() };
    let mut reader = GraphReader::begin(text, &fields, is_directed, Some(&mut stamper))?;
    let mut stated = Stated { game, is_misere: fields.misere == Some(true), ..Stated::default() };
    stated.start = fields.start.map(|start| reader.vertex(start)).transpose()?;
    stated.owned = pieces(&mut reader, &fields)?;
    read_puzzle::read(&mut reader, &fields, written_for, &mut stated)?;
    let mentions = read_puzzle::mentions(&fields);
    if let Some(game) = written_for {
        reader.placed.refuse_unless_in(game.name(), game.pieces())?;
    }
    stated.start = stated.start.or(reader.placed.start);
    stated.owned.append(&mut reader.placed.owned);
    if let Some((role, game)) = fields.first.zip(written_for) {
        let mut empty = Setup::new(game);
        word(text, role, |role| empty.set_first(role))?;
        stated.is_swapped = empty.is_swapped;
    }
    let graph = &reader.resolver.draft.graph;
    if options.game.or(game).is_some_and(|game| game.links() == Links::Order)
        && let (Some(edges), Err(cycle)) = (&fields.edges, graph.bottom_up())
    {
        // The edges of copies come first, and are not in the text.
        let stamped = graph.edges.len() - edges.len();
        let last = cycle.0.iter().max().and_then(|last| edges.get(last.checked_sub(stamped)?));
        let error = cycle.to_error(graph);
        return Err(last
            .into_iter()
            .fold(error, |error, last| error.at_slice(text, last.0[0].get())));
    }
    let uncross = fields.uncross.take();
    let mut draft = reader.finish(fields)?;
    uncross.map_or(Ok(()), |uncross| stamper.uncross(&mut draft, text, &uncross))?;
    stated.owned.append(&mut stamper.pieces);
    let setup = options.complete(draft, stated)?;
    read_puzzle::check(text, &setup, &mentions)?;
    Ok(setup)
}

fn pieces<'a>(reader: &mut GraphReader<'a>, fields: &Fields<'a>) -> Result<Vec<(usize, Player)>> {
    let lists: [&[Name]; 2] =
        match (&fields.tokens, fields.goals.as_ref().or(fields.colours.as_ref())) {
            (Some(Pair(tokens)), _) => [&tokens[..1], &tokens[1..]],
            (None, Some(sides)) => [&sides.blue, &sides.red],
            (None, None) => return Ok(Vec::new()),
        };
    let clash = if fields.tokens.is_some() { "holds both tokens" } else { "is both blue and red" };
    let (mut owned, mut owners) = (Vec::new(), FxHashMap::default());
    for (owner, names) in Player::BOTH.into_iter().zip(lists) {
        for name in names {
            let vertex = reader.vertex(name)?;
            // A board with such goals can be drawn and edited, though not played.
            if owners.insert(vertex, owner) == Some(owner.opponent()) && fields.goals.is_none() {
                return Err(reader.resolver.error_at(name, clash));
            }
            owned.push((vertex, owner));
        }
    }
    Ok(owned)
}
