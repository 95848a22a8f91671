//! Reading gadget files, which are TOML.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::cells::Sign;
use super::contract::Contract;
use super::contract::file::ContractFile;
use super::definition::{Gadget, UNNAMED_GAME, goal_suffix};
use super::keys;
use super::own_game::{OwnGame, PieceBoard};
use super::reader::{Reader, Word};
use super::role::Role;
use super::shape::{GadgetBuilder, ModelFile, Shape};
use crate::diagram::graph::Point;
use crate::games::{Links, RulesBoard, Ruleset};
use crate::{Error, Result};

pub(super) const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct GadgetFile {
    format: Option<Spanned<u32>>,
    role: Word,
    game: Option<Word>,
    #[serde(alias = "misère")]
    misere: Option<Spanned<bool>>,
    ports: Option<Spanned<Vec<String>>>,
    vertices: Option<Vec<Word>>,
    edges: Option<Spanned<Vec<Word>>>,
    sets: Option<Spanned<Vec<Word>>>,
    lattice: Option<Word>,
    cells: Option<Spanned<Vec<Word>>>,
    blue_guards: Option<Vec<Word>>,
    red_guards: Option<Vec<Word>>,
    blue: Option<Vec<Word>>,
    red: Option<Vec<Word>>,
    stones: Option<Vec<Word>>,
    #[serde(default)]
    pieces: BTreeMap<Word, Word>,
    harmless: Option<Vec<Word>>,
    #[serde(default)]
    routes: BTreeMap<Word, Word>,
    #[serde(default)]
    positions: BTreeMap<Word, Point>,
    contract: Option<ContractFile>,
    acts_as: Option<ModelFile>,
}

impl GadgetFile {
    fn shape(&self) -> Shape {
        let list = |words: Option<&Vec<Word>>| words.cloned().unwrap_or_default();
        Shape {
            vertices: list(self.vertices.as_ref()),
            edges: list(self.edges.as_ref().map(Spanned::get_ref)),
            sets: list(self.sets.as_ref().map(Spanned::get_ref)),
            blue_guards: list(self.blue_guards.as_ref()),
            red_guards: list(self.red_guards.as_ref()),
            blue: list(self.blue.as_ref()),
            red: list(self.red.as_ref()),
            stones: list(self.stones.as_ref()),
            pieces: self.pieces.clone(),
            cells: None,
        }
    }

    /// The game `rules`, with such links as the file has.
    fn unnamed_game(&self) -> Ruleset {
        let in_model = self.acts_as.as_ref().map(|model| model.shape(false).edges);
        let mut paths =
            self.edges.iter().flat_map(Spanned::get_ref).chain(in_model.iter().flatten());
        if self.sets.is_some() {
            UNNAMED_GAME.with_links(Links::Sets)
        } else if paths.any(|path| path.get_ref().contains(['>', '→'])) {
            UNNAMED_GAME.with_links(Links::Arcs)
        } else {
            UNNAMED_GAME
        }
    }
}

impl std::str::FromStr for Gadget {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text, None, None)
    }
}

impl Gadget {
    /// Reads a gadget file whose `game` may name this ruleset of one's own.
    #[doc(hidden)]
    pub fn parse_for(text: &str, game: Ruleset) -> Result<Self> {
        read(text, Some(game), None)
    }

    /// Reads a gadget file for a game of one's own, whatever its `game` says. `rules` states the
    /// facts and moves of a board, or gives `None` for one that the game does not have.
    pub fn parse_in(
        text: &str,
        rules: impl Fn(&PieceBoard) -> Result<Option<RulesBoard>> + Send + Sync + 'static,
    ) -> Result<Self> {
        read(text, None, Some(OwnGame(Arc::new(rules))))
    }

    /// The gadget as its file would be read, which fits a contract to its vertices anew.
    pub(crate) fn read_back(&self) -> Result<Self> {
        read(&self.to_toml(), Some(self.game()), self.own_game.clone())
    }
}

fn read(text: &str, ruleset: Option<Ruleset>, function: Option<OwnGame>) -> Result<Gadget> {
    let mut file: GadgetFile = toml::from_str(&keys::lowered(text)).map_err(|error| {
        Error::new(error.message()).at_offset(text, error.span().map_or(0, |span| span.start))
    })?;
    let reader = Reader { text };
    if function.is_some() {
        if Role::named(file.role.get_ref()).is_ok() {
            return reader
                .fail(&file.role, "this role is built in, and has its game; name a new one");
        } else if let Some(misere) = file.misere.as_ref().filter(|it| *it.get_ref()) {
            return reader.fail(misere, "in a game of your own, say misère by the rules' `stuck`");
        }
        file.game = Some(Spanned::new(file.role.span(), UNNAMED_GAME.name().to_owned()));
    }
    reader.gadget(&file, ruleset, function)
}

impl Reader<'_> {
    fn gadget(
        &self,
        file: &GadgetFile,
        ruleset: Option<Ruleset>,
        function: Option<OwnGame>,
    ) -> Result<Gadget> {
        if let Some(format) = &file.format {
            Error::unless_format(*format.get_ref(), FORMAT)
                .map_err(|error| self.at(format, error))?;
        }
        let role = Role::named(file.role.get_ref()).ok();
        let (mut empty, ports) = self.role(file, role, ruleset)?;
        empty.own_game = function;
        let shape = file.shape();
        let mut builder = GadgetBuilder::begin(self, empty.clone(), &shape)?;
        match (&file.lattice, &file.cells, file.edges.as_ref().or(file.sets.as_ref())) {
            (Some(lattice), Some(rows), _) if shape.is_empty() && file.positions.is_empty() => {
                builder.add_ports(&file.role, &ports)?;
                builder.add_cells(lattice, rows)?;
            }
            (Some(lattice), None, _) => return self.fail(lattice, "missing field `cells`"),
            (_, Some(rows), _) => {
                let cause = "`cells` needs a `lattice`, and stands in place of vertices, edges, \
                             guards, colours and positions";
                return self.fail(rows, cause);
            }
            (None, None, None) => {
                let key = if empty.has_sets() { "sets" } else { "edges" };
                return self.fail(&file.role, format!("missing field `{key}`"));
            }
            (None, None, Some(links)) => {
                // A vertex alone in a list of sets would be a set.
                if let Some(port) =
                    ports.iter().find(|port| !empty.has_sets() && !builder.has(port))
                {
                    let hint = format!("if it has no edge, list it alone, as \"{port}\"");
                    return self.fail(links, format!("the port `{port}` is missing; {hint}"));
                }
                builder.add_ports(&file.role, &ports)?;
            }
        }
        builder.add_pieces(&shape)?;
        self.add_routes(&mut builder, file, role)?;
        self.add_positions(&mut builder, file)?;
        let mut gadget = builder.gadget;
        gadget.contract = self.contract(&gadget, file, role)?.map(Arc::new);
        if let Some(model) = &file.acts_as {
            if role.is_some() || gadget.contract.is_some() {
                return self.fail(&file.role, "`acts-as` is for a new role that has no contract");
            }
            if let ModelFile::Vertex(vertex) = *model {
                if ports.len() != 3 {
                    let cause =
                        format!("an `{vertex}` vertex has three arcs, so it needs three ports");
                    return self.fail(&file.role, cause);
                }
                gadget.ncl_vertex = Some(vertex);
            } else {
                let mut model =
                    self.model(file, &model.shape(gadget.has_sets()), &gadget, empty)?;
                gadget.piece_kinds.append(&mut model.piece_kinds);
                gadget.model = Some(Arc::new(model));
            }
        }
        Ok(gadget)
    }

    fn model(
        &self,
        file: &GadgetFile,
        shape: &Shape,
        gadget: &Gadget,
        empty: Gadget,
    ) -> Result<Gadget> {
        let mut builder = GadgetBuilder::begin(self, empty, shape)?;
        builder.add_ports(&file.role, &gadget.ports().map(str::to_owned).collect_vec())?;
        match (&shape.cells, &file.lattice) {
            (Some(rows), Some(lattice)) if shape.is_empty() => builder.add_cells(lattice, rows)?,
            (Some(rows), _) => {
                let cause = "a model has `cells` only if the gadget has, and then in place of \
                             vertices, edges, guards and colours";
                return self.fail(rows, cause);
            }
            (None, _) => {}
        }
        builder.add_pieces(shape)?;
        let model = builder.gadget;
        let is_ports_alone = model.inner_vertices().next().is_none() && model.edges().is_empty();
        Ok(match &gadget.patch {
            // The game's function may need cells, and the ports have theirs.
            Some(patch) if is_ports_alone && model.patch.is_none() && gadget.names_its_pieces() => {
                let cell = |(place, &port)| (gadget.cell(port), Sign::Port(place));
                let cells = gadget.ports.iter().enumerate().map(cell).collect_vec();
                let placed = model.on_cells(patch.lattice, &cells);
                if placed.edges().is_empty() { placed } else { model }
            }
            _ => model,
        })
    }

    fn contract(
        &self,
        gadget: &Gadget,
        file: &GadgetFile,
        role: Option<&Role>,
    ) -> Result<Option<Contract>> {
        let Some(stated) = &file.contract else { return Ok(Contract::of_role(gadget)) };
        if role.is_some() {
            let cause = "a built-in role has its own contract; to state another, name a new role";
            return self.fail(&file.role, cause);
        }
        let mut contract = stated.read(self, &file.role, gadget)?;
        let is_named =
            |name: &str| contract.exits().any(|exit| exit.route.as_deref() == Some(name));
        if let Some(name) = file.routes.keys().find(|name| !is_named(name.get_ref())) {
            return self.fail(name, "no exit of the contract names this route");
        }
        contract.written = Some(stated.to_toml()?);
        Ok(Some(contract))
    }

    /// A gadget with no vertices yet, and the names of its ports. A built-in role fixes the game and
    /// the ports. A new one states them.
    fn role(
        &self,
        file: &GadgetFile,
        role: Option<&Role>,
        own_game: Option<Ruleset>,
    ) -> Result<(Gadget, Vec<String>)> {
        let games = own_game.into_iter().chain(Ruleset::ALL.iter().copied());
        let games = games.chain([file.unnamed_game()]).unique_by(|game| game.name()).collect_vec();
        let game = |word: &Word| {
            Error::choose("game", word.get_ref(), games.iter().copied(), |game| game.name())
                .map_err(|error| error.followed_by("For a game of your own, write \"rules\"."))
                .map_err(|error| self.at(word, error))
        };
        let (name, game, ports) = match (role, &file.game, &file.ports) {
            (Some(role), Some(word), _) if game(word)? != role.game => {
                return self.fail(word, format!("the role `{}` is for {}", role.name, role.game));
            }
            (Some(role), _, Some(ports)) if ports.get_ref() != role.ports => {
                let (name, known) = (role.name, role.ports.join(", "));
                return self.fail(ports, format!("the ports of the role `{name}` are: {known}"));
            }
            (Some(role), ..) => {
                (role.name, role.game, role.ports.iter().map(|&port| port.into()).collect())
            }
            (None, Some(word), Some(ports)) => {
                if ports.get_ref().is_empty() || !ports.get_ref().iter().all_unique() {
                    return self.fail(ports, "a role needs at least one port, and each only once");
                }
                (file.role.get_ref().as_str(), game(word)?, ports.get_ref().clone())
            }
            (None, ..) => {
                let known = Role::ALL.iter().map(|role| role.name);
                let unknown = Error::unknown("role", file.role.get_ref(), known);
                let cause = format!("{unknown}. A new role must state its `game` and `ports`");
                return self.fail(&file.role, cause);
            }
        };
        let misere = file.misere.as_ref().filter(|misere| *misere.get_ref());
        if let Some(misere) = misere.filter(|_| role.is_some() || !game.has_misere()) {
            let what = role.map_or(game.name(), |role| role.name);
            return self.fail(misere, format!("`{what}` has no misère form"));
        }
        let mut gadget = Gadget { role_line: self.line(&file.role), ..Gadget::empty(name, game) };
        gadget.set_misere(misere.is_some());
        Ok((gadget, ports))
    }

    /// Whether a route can be played is not checked here: a proof, or `check`, reports that.
    fn add_routes(
        &self,
        builder: &mut GadgetBuilder,
        file: &GadgetFile,
        role: Option<&Role>,
    ) -> Result<()> {
        let known_path = |builder: &GadgetBuilder, path: &Word| -> Result<Vec<usize>> {
            let spaced = path.get_ref().replace('>', " ");
            spaced.split_whitespace().map(|name| builder.known_vertex(path, name)).collect()
        };
        for (name, path) in &file.routes {
            let route = known_path(builder, path)?;
            let mut key = name.get_ref().as_str();
            if let Some(role) = role {
                let [known, first, last] =
                    Error::choose("route", key, role.routes, |route| route[0])
                        .map_err(|error| self.at(name, error))?;
                let ends = [first, last].map(|end| builder.gadget.vertex(end));
                if [route.first().copied(), route.last().copied()] != ends {
                    let cause = format!("this route must lead from `{first}` to `{last}`");
                    return self.fail(path, cause);
                }
                key = known;
            }
            builder.gadget.routes.insert(key.to_owned(), route);
        }
        let as_move = |path: &Word| match known_path(builder, path)?[..] {
            [from, to] => Ok((from, to)),
            _ => self.fail(path, "a harmless move is two vertices, like \"a b\""),
        };
        builder.gadget.harmless =
            file.harmless.as_ref().map(|moves| moves.iter().map(as_move).collect()).transpose()?;
        Ok(())
    }

    fn add_positions(&self, builder: &mut GadgetBuilder, file: &GadgetFile) -> Result<()> {
        for (key, &position) in &file.positions {
            if !position.iter().all(|coordinate| coordinate.abs() < 1e6) {
                return self.fail(key, "a position is two numbers between -1e6 and 1e6");
            }
            let (name, suffix) =
                key.get_ref().split_at(key.get_ref().find(':').unwrap_or(key.get_ref().len()));
            let (vertex, gadget) = (builder.known_vertex(key, name)?, &mut builder.gadget);
            match suffix {
                "" => gadget.positions_mut()[vertex] = Some(position),
                // A guard that was taken out of the list may keep its position.
                ":blue" | ":red" => {
                    let guards = gadget.guards.iter_mut();
                    guards
                        .filter(|guard| {
                            guard.vertex == vertex && goal_suffix(guard.owner) == suffix
                        })
                        .for_each(|guard| guard.position = Some(position));
                }
                _ => {
                    let keys = format!("\"{name}:blue\" or \"{name}:red\"");
                    return self.fail(key, format!("a guard's position is keyed {keys}"));
                }
            }
        }
        Ok(())
    }
}
