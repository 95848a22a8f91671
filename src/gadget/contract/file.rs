//! Reading the `[contract]` table of a gadget file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{Contract, Entry, Exit, State};
use crate::gadget::definition::Gadget;
use crate::gadget::reader::{Reader, Word};
use crate::game::{Outcome, Player, Rules};
use crate::{Error, Result};

const MAX_LINKS: usize = 16;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::gadget) struct ContractFile {
    links: Option<BTreeMap<Word, usize>>,
    inlets: Option<Word>,
    planar: Option<Word>,
    #[serde(default)]
    states: Vec<StateFile>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StateFile {
    name: Word,
    goals: Option<Word>,
    open: Option<Word>,
    blue_guarded: Option<Word>,
    red_guarded: Option<Word>,
    #[serde(default)]
    entries: Vec<EntryFile>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct EntryFile {
    at: Word,
    by: Option<Word>,
    winner: Option<Word>,
    chooser: Option<Word>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exits: Vec<ExitFile>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ExitFile {
    at: Word,
    by: Word,
    then: Option<Word>,
    route: Option<Word>,
    route_by: Option<Word>,
}

impl ContractFile {
    /// The contract, with its ports looked up in `gadget`. `place` is where the table stands.
    pub(in crate::gadget) fn read<T>(
        &self,
        reader: &Reader,
        place: &Spanned<T>,
        gadget: &Gadget,
    ) -> Result<Contract> {
        let Some(rules) = gadget.game().token_rules() else {
            let cause = "a contract follows one token; in this game, state the job with `acts-as`";
            return reader.fail(place, cause);
        };
        let mut tables = ContractReader { reader, gadget, rules, file: self, doors: Vec::new() };
        tables.doors = tables.doors()?;
        let mut states: Vec<State> =
            (0..self.states.len()).map(|index| tables.state(index)).collect::<Result<_>>()?;
        if states.first().is_none_or(|first| first.entries.is_empty()) {
            return reader.fail(
                place,
                "the contract allows no entry in its first state, so every gadget would meet it",
            );
        }
        states.push(State { name: "done".to_owned(), ..State::default() });
        let planar = self.planar.as_ref().map(|order| tables.ports(Some(order))).transpose()?;
        let (misere, doors) = (gadget.is_misere(), tables.doors);
        Ok(Contract { rules, misere, doors, planar, states, written: None }.with_returns())
    }

    pub(in crate::gadget) fn to_toml(&self) -> Result<String> {
        toml::to_string(&BTreeMap::from([("contract", self)])).map_err(Error::new)
    }
}

struct ContractReader<'a> {
    reader: &'a Reader<'a>,
    gadget: &'a Gadget,
    rules: Rules,
    file: &'a ContractFile,
    doors: Vec<usize>,
}

impl ContractReader<'_> {
    fn port(&self, place: &Word, name: &str) -> Result<usize> {
        let port = self.gadget.vertex(name).filter(|vertex| self.gadget.ports.contains(vertex));
        port.ok_or_else(|| self.reader.at(place, Error::unknown("port", name, self.gadget.ports())))
    }

    fn ports(&self, list: Option<&Word>) -> Result<Vec<usize>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        let mut ports = Vec::new();
        for name in list.get_ref().split_whitespace() {
            let port = self.port(list, name)?;
            if ports.contains(&port) {
                return self.reader.fail(list, format!("the port `{name}` is listed twice"));
            }
            ports.push(port);
        }
        Ok(ports)
    }

    /// The ports of a key that only some games have.
    fn ports_if(&self, applies: bool, list: &Option<Word>) -> Result<Vec<usize>> {
        match list {
            Some(list) if !applies => self.misplaced(list),
            _ => self.ports(list.as_ref()),
        }
    }

    fn misplaced<T>(&self, place: &Word) -> Result<T> {
        self.reader.fail(place, format!("this has no meaning in {}", self.rules))
    }

    fn doors(&self) -> Result<Vec<usize>> {
        let rules = self.rules;
        let inlets =
            self.ports_if(rules.deletes_edges() && rules.is_directed(), &self.file.inlets)?;
        let mut counts: BTreeMap<usize, usize> = inlets.into_iter().map(|port| (port, 0)).collect();
        for (name, &count) in self.file.links.iter().flatten() {
            if rules.deletes_edges() {
                return self.misplaced(name);
            } else if count > MAX_LINKS {
                return self.reader.fail(name, format!("a port has at most {MAX_LINKS} links"));
            }
            counts.insert(self.port(name, name.get_ref())?, count);
        }
        let doors = |&port: &usize| vec![port; counts.get(&port).copied().unwrap_or(1)];
        Ok(self.gadget.ports.iter().flat_map(doors).collect())
    }

    /// `None` stands for either player. `entrant` gives the relative words their meaning.
    fn player(&self, word: Option<&Word>, entrant: Option<Player>) -> Result<Option<Player>> {
        let Some(word) = word else { return Ok(None) };
        match word.get_ref().to_ascii_lowercase().as_str() {
            "first" | "blue" => Ok(Some(Player::First)),
            "second" | "red" => Ok(Some(Player::Second)),
            "either" => Ok(None),
            "entrant" if entrant.is_some() => Ok(entrant),
            "opponent" if entrant.is_some() => Ok(entrant.map(Player::opponent)),
            _ => {
                let relative = ["entrant", "opponent"].into_iter().filter(|_| entrant.is_some());
                let known =
                    ["first", "blue", "second", "red", "either"].into_iter().chain(relative);
                Err(self.reader.at(word, Error::unknown("player", word.get_ref(), known)))
            }
        }
    }

    fn state(&self, index: usize) -> Result<State> {
        let (file, rules) = (&self.file.states[index], self.rules);
        if file.name.get_ref().trim().is_empty() {
            return self.reader.fail(&file.name, "a state needs a name");
        }
        if self.file.states[..index].iter().any(|earlier| earlier.name == file.name) {
            return self.reader.fail(&file.name, "a second state of this name");
        }
        let mut state = State {
            name: file.name.get_ref().clone(),
            line: self.reader.line(&file.name),
            goals: self.ports_if(rules.keeps_a_goal_in_reach(), &file.goals)?,
            open: self.ports_if(!rules.deletes_edges(), &file.open)?,
            ..State::default()
        };
        for (list, owner) in
            [(&file.blue_guarded, Player::First), (&file.red_guarded, Player::Second)]
        {
            for port in self.ports_if(rules.has_goals(), list)? {
                if state.guard_beyond(port).is_some() {
                    return self.reader.fail(&file.name, "a port is guarded in both colours");
                }
                state.guarded.push((port, owner));
            }
        }
        for entry in &file.entries {
            let only = self.player(entry.by.as_ref(), None)?;
            for port in self.ports(Some(&entry.at))? {
                for by in only.map_or(Player::BOTH.to_vec(), |by| vec![by]) {
                    if state.entries.iter().any(|other| (other.port, other.by) == (port, by)) {
                        return self.reader.fail(&entry.at, "the state has this entry already");
                    }
                    state.entries.push(self.entry(entry, port, by, index == 0)?);
                }
            }
        }
        Ok(state)
    }

    fn entry(&self, file: &EntryFile, port: usize, by: Player, is_first: bool) -> Result<Entry> {
        if file.winner.is_some() != file.exits.is_empty() {
            return self.reader.fail(&file.at, "an entry needs either a `winner` or `exits`");
        }
        let routes = file.exits.iter().filter(|exit| exit.route.is_some()).count();
        if routes > 0 && !(is_first && routes == file.exits.len()) {
            return self.reader.fail(
                &file.at,
                "routes belong to the first state, and to all of an entry's exits or none",
            );
        }
        let chooser = self.player(file.chooser.as_ref(), Some(by))?;
        if file.exits.len() > 1 && file.chooser.is_none() {
            return self.reader.fail(&file.at, "an entry with several exits needs a `chooser`");
        }
        let outcome = file.winner.as_ref().map(|word| self.outcome(word, by)).transpose()?;
        let exits = file.exits.iter().map(|exit| self.exit(exit, by)).collect::<Result<_>>()?;
        Ok(Entry { port, by, outcome, chooser, exits })
    }

    fn outcome(&self, word: &Word, entrant: Player) -> Result<Outcome> {
        if word.get_ref().eq_ignore_ascii_case("tie") {
            let has_ties = self.rules.can_tie();
            return if has_ties { Ok(Outcome::Tie) } else { self.misplaced(word) };
        }
        match self.player(Some(word), Some(entrant))? {
            Some(winner) => Ok(Outcome::win_for(winner)),
            None => self.reader.fail(word, "the winner must be one player"),
        }
    }

    fn exit(&self, file: &ExitFile, entrant: Player) -> Result<Exit> {
        let port = self.port(&file.at, file.at.get_ref())?;
        if self.rules.deletes_edges() && !self.doors.contains(&port) {
            return self.reader.fail(&file.at, "the token cannot leave at an inlet");
        }
        let names = || self.file.states.iter().map(|state| state.name.get_ref().as_str());
        let then = match &file.then {
            None => self.file.states.len(),
            Some(word) => names().position(|name| name == word.get_ref()).ok_or_else(|| {
                self.reader.at(word, Error::unknown("state", word.get_ref(), names()))
            })?,
        };
        let by = self.player(Some(&file.by), Some(entrant))?;
        let route_by = by.or(self.player(file.route_by.as_ref(), Some(entrant))?);
        let route = file.route.as_ref().map(|name| name.get_ref().clone());
        Ok(Exit { port, by, then, route, route_by })
    }
}
