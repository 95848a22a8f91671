//! Reading a rules board: `"game": "rules"`.

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::fields::{EndingFields, Fields, MarkFields, MoveFields, Name, Pair, word};
use super::read_graph::GraphReader;
use crate::diagram::file::resolver::name;
use crate::error::{ErrorKind, excerpt};
use crate::game::{Ending, Fact, MoveRule, Outcome, Player, Winner};
use crate::games::marks::{Mark, Spot};
use crate::games::{Pieces, RulesBoard};
use crate::{Error, Result};

const KEYS: [&str; 13] = [
    "facts", "moves", "endings", "stuck", "endless", "vertices", "edges", "sets", "lattice",
    "cells", "directed", "marks", "players",
];
const MOVERS: [(&str, Option<Player>); 3] =
    [("first", Some(Player::First)), ("second", Some(Player::Second)), ("either", None)];

pub(super) fn read<'a>(text: &'a str, mut fields: Fields<'a>) -> Result<RulesBoard> {
    fields.refuse_foreign_keys(text, "rules", |key| KEYS.contains(&key))?;
    let missing = |key: &str| Error::new(format!("missing field `{key}`"));
    let facts = fields.facts.take().ok_or_else(|| missing("facts"))?.0;
    let moves = fields.moves.take().ok_or_else(|| missing("moves"))?.0;
    let is_directed = fields.directed == Some(true);
    let graph = GraphReader::begin(text, &fields, Some(is_directed), None)?;
    graph.placed.refuse_unless_in("a rules board", Pieces::None)?;
    let mut reader = Reader { text, graph, edges: FxHashMap::default(), board: RulesBoard::new() };
    for fact in facts {
        reader.board.true_fact(name(text, fact)?);
    }
    for mv in &moves {
        reader.add_move(mv)?;
    }
    for ending in fields.endings.iter().flat_map(|endings| &endings.0) {
        reader.add_ending(ending)?;
    }
    for mark in fields.marks.iter().flatten() {
        reader.add_mark(mark)?;
    }
    let Reader { graph, mut board, .. } = reader;
    if let Some(stuck) = fields.stuck {
        board.set_stuck(word(text, stuck, str::parse::<Winner>)?);
    }
    if let Some(endless) = fields.endless {
        board.set_endless(word(text, endless, endless_result)?);
    }
    board.players = fields.players.take();
    board.has_graph = fields.vertices.is_some()
        || fields.edges.is_some()
        || fields.sets.is_some()
        || fields.lattice.is_some();
    board.graph = graph.finish(fields)?.graph;
    if let Some(error) = board.clash_at_start() {
        let ErrorKind::SameName([_, later]) = *error.kind() else { return Err(error) };
        return Err(error.at_slice(text, moves[later].name.get()));
    }
    Ok(board)
}

pub(super) fn endless_result(name: &str) -> Result<Outcome> {
    name.parse().map_err(|error| Error::new(format!("`endless`: {error}")))
}

struct Reader<'a> {
    text: &'a str,
    graph: GraphReader<'a>,
    /// The first edge between each two vertices, once one has been asked for.
    edges: FxHashMap<(usize, usize), usize>,
    board: RulesBoard,
}

impl<'a> Reader<'a> {
    fn facts(&mut self, names: &[Name]) -> Result<Vec<Fact>> {
        names.iter().map(|fact| Ok(self.board.fact(name(self.text, fact)?))).collect()
    }

    fn add_move(&mut self, fields: &MoveFields<'a>) -> Result<()> {
        let mover = |name: &str| Error::choose("player", name, MOVERS, |mover| mover.0);
        let by = fields.by.map(|by| word(self.text, by, mover)).transpose()?;
        let rule =
            MoveRule { by: by.and_then(|by| by.1), again: fields.again, ..MoveRule::default() }
                .needs(self.facts(&fields.needs)?)
                .forbids(self.facts(&fields.forbids)?)
                .removes(self.facts(&fields.removes)?)
                .adds(self.facts(&fields.adds)?);
        let mv = word(self.text, fields.name, |name| self.board.add_move(name, rule))?;
        let namesake = self.graph.resolver.draft.indices.get(self.board.move_names[mv].as_str());
        let namesake = namesake.copied().map(Spot::Vertex);
        self.board.spots[mv] = self.spot(fields.vertex, fields.edge)?.or(namesake);
        if let [only] = fields.path[..] {
            let cause = "a move's `path` needs at least two vertices";
            return Err(Error::new(cause).at_slice(self.text, only.get()));
        }
        if !fields.path.is_empty() {
            let path = fields.path.iter().map(|vertex| self.graph.known_vertex(vertex));
            self.board.set_path(mv, path.collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    fn add_ending(&mut self, fields: &EndingFields) -> Result<()> {
        let ending = Ending::won_by(word(self.text, fields.winner, str::parse::<Winner>)?)
            .needs(self.facts(&fields.needs)?)
            .forbids(self.facts(&fields.forbids)?);
        word(self.text, fields.winner, |_| self.board.add_ending(ending))
    }

    fn add_mark(&mut self, fields: &MarkFields<'a>) -> Result<()> {
        let text = self.text;
        let label = fields.label.map(|label| name(text, label)).transpose()?;
        let mark = word(text, fields.show, |show| Mark::named(show, label.as_deref()))?;
        let refusal = |cause: &str| Error::new(cause).at_slice(text, fields.show.get());
        let spot = self.spot(fields.vertex, fields.edge)?;
        let spot = spot.ok_or_else(|| refusal("a mark needs one of `vertex` and `edge`"))?;
        if mark == Mark::Reversed && matches!(spot, Spot::Vertex(_)) {
            return Err(refusal("the mark `reversed` is for an `edge`"));
        }
        match (fields.when, fields.unless) {
            (Some(fact), None) => {
                let fact = self.board.fact(name(text, fact)?);
                self.board.show_when(fact, spot, mark);
            }
            (None, Some(fact)) => {
                let fact = self.board.fact(name(text, fact)?);
                self.board.show_unless(fact, spot, mark);
            }
            (None, None) => self.board.show(spot, mark),
            (Some(_), Some(_)) => return Err(refusal("a mark has `when` or `unless`, not both")),
        }
        Ok(())
    }

    fn spot(
        &mut self,
        vertex: Option<Name<'a>>,
        edge: Option<&'a RawValue>,
    ) -> Result<Option<Spot>> {
        match (vertex, edge) {
            (None, None) => Ok(None),
            (Some(vertex), None) => Ok(Some(Spot::Vertex(self.graph.known_vertex(vertex)?))),
            (None, Some(edge)) => Ok(Some(Spot::Edge(self.edge(edge)?))),
            (Some(vertex), Some(_)) => Err(Error::new("give a `vertex` or an `edge`, not both")
                .at_slice(self.text, vertex.get())),
        }
    }

    /// An edge is its two ends or, to tell parallel edges apart, its place in `edges` from 0.
    fn edge(&mut self, raw: &'a RawValue) -> Result<usize> {
        let found = match serde_json::from_str(raw.get()) {
            Ok(Pair([from, to])) => {
                let (from, to) = (self.graph.known_vertex(from)?, self.graph.known_vertex(to)?);
                let draft = &self.graph.resolver.draft;
                if self.edges.is_empty() {
                    let numbered = draft.graph.edges.iter().enumerate().rev();
                    self.edges.extend(numbered.map(|(edge, &(a, b))| (draft.ends(a, b), edge)));
                }
                self.edges.get(&draft.ends(from, to)).copied()
            }
            Err(_) => {
                let count = self.graph.resolver.draft.graph.edges.len();
                raw.get().parse().ok().filter(|&edge| edge < count)
            }
        };
        found.ok_or_else(|| {
            Error::new(format!("{} is not among the board's edges", excerpt(raw.get())))
                .at_slice(self.text, raw.get())
        })
    }
}
