//! The file of a simulation, which speaks of facts and moves by their names.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Certificate, Claim, Exhausted, HostLaws, Label, NamedRules, Part, Side, State, StateId,
    Statement,
};
use crate::certificate::objective::Objective;
use crate::error::excerpt;
use crate::game::{Condition, Ending, Fact, MoveRule, Outcome, Player, Rulebook, Winner};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CertificateFile {
    gadget: BoardFile,
    model: BoardFile,
    shared: Vec<String>,
    host: HostLaws,
    positions: [Vec<StateFile>; 2],
    starts: Vec<[StateId; 2]>,
    parts: Vec<PartFile>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    facts: Vec<String>,
    moves: Vec<MoveFile>,
    endings: Vec<EndingFile>,
    stuck: Winner,
    endless: Option<Outcome>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveFile {
    name: String,
    by: By,
    needs: Vec<String>,
    forbids: Vec<String>,
    removes: Vec<String>,
    adds: Vec<String>,
    again: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum By {
    First,
    Second,
    Either,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EndingFile {
    needs: Vec<String>,
    forbids: Vec<String>,
    winner: Winner,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StateFile {
    mover: Player,
    facts: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct PartFile {
    player: Player,
    or_tie: bool,
    claims: Vec<ClaimFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a claim is an `alone`, a `pair` or an `owed`, with its fields")]
enum ClaimFile {
    Alone(Kind, Side, StateId, Exhausted),
    Pair(Kind, StateId, StateId),
    Owed(Kind, StateId, StateId, Side, Option<String>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Alone,
    Pair,
    Owed,
}

impl NamedRules {
    fn sorted_names(&self, facts: impl Iterator<Item = usize>) -> Vec<String> {
        facts.map(|fact| self.fact_names[fact].clone()).sorted().collect()
    }

    fn state_file(&self, state: &State) -> StateFile {
        StateFile { mover: state.mover, facts: self.sorted_names(state.facts.ones()) }
    }

    /// It does not depend on the order in which the facts and the moves were made.
    fn to_file(&self) -> BoardFile {
        let names = |facts: &[Fact]| self.sorted_names(facts.iter().map(|fact| fact.index()));
        let move_file = |(rule, name): (&MoveRule, &String)| MoveFile {
            name: name.clone(),
            by: rule.by.map_or(By::Either, |by| [By::First, By::Second][by as usize]),
            needs: names(&rule.condition.needs),
            forbids: names(&rule.condition.forbids),
            removes: names(&rule.removes),
            adds: names(&rule.adds),
            again: rule.again,
        };
        let ending_file = |ending: &Ending| EndingFile {
            needs: names(&ending.condition.needs),
            forbids: names(&ending.condition.forbids),
            winner: ending.winner,
        };
        BoardFile {
            facts: self.sorted_names(self.book.start.iter().positions(|&is_true| is_true)),
            moves: self.book.moves.iter().zip(&self.move_names).map(move_file).sorted().collect(),
            endings: self.book.endings.iter().map(ending_file).collect(),
            stuck: self.book.stuck,
            endless: self.book.endless,
        }
    }
}

impl Statement {
    /// Whether the two say the same, however they number their facts and moves.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let spelt = |statement: &Self| {
            let Self { sides, shared, host, starts } = statement;
            let start = |start: &[State; 2]| [0, 1].map(|at| sides[at].state_file(&start[at]));
            (
                sides.each_ref().map(NamedRules::to_file),
                shared.iter().cloned().sorted().collect_vec(),
                *host,
                starts.iter().map(start).sorted().collect_vec(),
            )
        };
        spelt(self) == spelt(other)
    }
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Statement { sides, shared, host, starts } = &self.statement;
        let claim_file = |claim: &Claim| match *claim {
            Claim::Alone(side, id, exhausted) => ClaimFile::Alone(Kind::Alone, side, id, exhausted),
            Claim::Pair([ours, theirs]) => ClaimFile::Pair(Kind::Pair, ours, theirs),
            Claim::Owed([ours, theirs], side, label) => {
                let name = match label {
                    Label::HostsOwn => None,
                    Label::Named(index) => Some(shared[index as usize].clone()),
                };
                ClaimFile::Owed(Kind::Owed, ours, theirs, side, name)
            }
        };
        let part_file = |part: &Part| PartFile {
            player: part.objective.player,
            or_tie: part.objective.or_tie,
            claims: part.claims.iter().map(claim_file).collect(),
        };
        let id_of = |side: usize, state: &State| {
            let place = self.positions[side].iter().position(|listed| listed == state);
            StateId(place.expect("the starts are listed") as u32)
        };
        let states =
            |side: usize| self.positions[side].iter().map(move |it| sides[side].state_file(it));
        let file = CertificateFile {
            gadget: sides[0].to_file(),
            model: sides[1].to_file(),
            shared: shared.clone(),
            host: *host,
            positions: [0, 1].map(|side| states(side).collect()),
            starts: starts.iter().map(|start| [0, 1].map(|at| id_of(at, &start[at]))).collect(),
            parts: self.parts.iter().map(part_file).collect(),
        };
        file.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Certificate {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_file(CertificateFile::deserialize(input)?).map_err(serde::de::Error::custom)
    }
}

impl Certificate {
    fn from_file(file: CertificateFile) -> Result<Self> {
        let (gadget, ours) = read_side(&file.gadget, &file.positions[0])?;
        let (model, theirs) = read_side(&file.model, &file.positions[1])?;
        let positions = [ours, theirs];
        let listed = |side: usize, id: StateId| match positions[side].get(id.0 as usize) {
            Some(_) => Ok(id),
            None => Err(Error::new(format!("side {side} has no position {}", id.0))),
        };
        let both = |ours, theirs| Ok::<_, Error>([listed(0, ours)?, listed(1, theirs)?]);
        let labels: FxHashMap<&String, u32> = file.shared.iter().zip(0..).collect();
        let label = |name: &Option<String>| {
            let Some(name) = name else { return Ok(Label::HostsOwn) };
            let unshared = || Error::new(format!("the move `{}` is not shared", excerpt(name)));
            labels.get(name).copied().map(Label::Named).ok_or_else(unshared)
        };
        let claim = |claim: &ClaimFile| match *claim {
            ClaimFile::Alone(Kind::Alone, side, id, exhausted) => {
                Ok(Claim::Alone(side, listed(side as usize, id)?, exhausted))
            }
            ClaimFile::Pair(Kind::Pair, ours, theirs) => Ok(Claim::Pair(both(ours, theirs)?)),
            ClaimFile::Owed(Kind::Owed, ours, theirs, side, ref name) => {
                Ok(Claim::Owed(both(ours, theirs)?, side, label(name)?))
            }
            _ => Err(Error::new("a claim has the fields of another kind of claim")),
        };
        let part = |part: &PartFile| {
            let claims = part.claims.iter().map(claim).collect::<Result<_>>()?;
            Ok(Part { objective: Objective { player: part.player, or_tie: part.or_tie }, claims })
        };
        let start = |&[ours, theirs]: &[StateId; 2]| {
            let ids = both(ours, theirs)?;
            Ok([0, 1].map(|side| positions[side][ids[side].0 as usize].clone()))
        };
        let parts = file.parts.iter().map(part).collect::<Result<_>>()?;
        let starts = file.starts.iter().map(start).collect::<Result<_>>()?;
        let statement =
            Statement { sides: [gadget, model], shared: file.shared, host: file.host, starts };
        Ok(Self { statement, positions, parts })
    }
}

fn read_side(board: &BoardFile, states: &[StateFile]) -> Result<(NamedRules, Vec<State>)> {
    let in_moves =
        board.moves.iter().flat_map(|mv| [&mv.needs, &mv.forbids, &mv.removes, &mv.adds]);
    let in_endings = board.endings.iter().flat_map(|ending| [&ending.needs, &ending.forbids]);
    let in_states = states.iter().map(|state| &state.facts);
    let lists = in_moves.chain(in_endings).chain(in_states).chain([&board.facts]);
    let fact_names = lists.flatten().unique().cloned().collect_vec();
    let numbers: FxHashMap<&String, Fact> = fact_names.iter().zip((0..).map(Fact)).collect();
    let facts = |names: &[String]| names.iter().map(|name| numbers[name]).collect_vec();
    let values = |names: &[String]| {
        let mut values = vec![false; fact_names.len()];
        facts(names).into_iter().for_each(|fact| values[fact.index()] = true);
        values
    };
    let condition = |needs, forbids| Condition { needs: facts(needs), forbids: facts(forbids) };
    let mut book = Rulebook { start: values(&board.facts), ..Rulebook::default() };
    (book.stuck, book.endless) = (board.stuck, board.endless);
    for mv in &board.moves {
        let mut rule = MoveRule {
            by: Player::BOTH.get(mv.by as usize).copied(),
            condition: condition(&mv.needs, &mv.forbids),
            removes: facts(&mv.removes),
            adds: facts(&mv.adds),
            again: mv.again,
        };
        rule.tidy();
        book.moves.push(rule);
    }
    for EndingFile { needs, forbids, winner } in &board.endings {
        let mut ending = Ending { condition: condition(needs, forbids), winner: *winner };
        ending.tidy();
        book.endings.push(ending);
    }
    let states = states.iter().map(|it| State::new(it.mover, &values(&it.facts))).collect_vec();
    if !states.iter().all_unique() {
        return Err(Error::new("a position is listed twice"));
    }
    let move_names = board.moves.iter().map(|mv| mv.name.clone()).collect();
    Ok((NamedRules { book, fact_names, move_names }, states))
}
