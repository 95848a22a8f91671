//! Reading the graph of a gadget: its paths, sets or cells, its guards and its colours.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::cells::Sign;
use super::definition::{Gadget, Guard, STONE};
use super::ncl_vertex::NclVertex;
use super::reader::{Reader, Word};
use crate::Result;
use crate::diagram::cells::{cell_name, cells_in};
use crate::error::excerpt;
use crate::files::{NOT_UTF8, is_garbled};
use crate::game::Player;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Shape {
    pub(super) vertices: Vec<Word>,
    pub(super) edges: Vec<Word>,
    pub(super) sets: Vec<Word>,
    pub(super) blue_guards: Vec<Word>,
    pub(super) red_guards: Vec<Word>,
    pub(super) blue: Vec<Word>,
    pub(super) red: Vec<Word>,
    pub(super) stones: Vec<Word>,
    /// For each kind of piece, its vertices.
    pub(super) pieces: BTreeMap<Word, Word>,
    /// Those of a model. The gadget's own are a key of the file.
    pub(super) cells: Option<Spanned<Vec<Word>>>,
}

impl Shape {
    /// Whether it has nothing that `cells` would stand in place of.
    pub(super) fn is_empty(&self) -> bool {
        let Self { vertices, edges, sets, blue_guards, red_guards, blue, red, .. } = self;
        [vertices, edges, sets, blue_guards, red_guards, blue, red].iter().all(|it| it.is_empty())
    }
}

/// The value of `acts-as`.
pub(super) enum ModelFile {
    /// Paths or sets, whichever the game has.
    List(Vec<Word>),
    Table(Box<Shape>),
    /// The name of a vertex of constraint logic.
    Vertex(NclVertex),
}

impl ModelFile {
    pub(super) fn shape(&self, has_sets: bool) -> Shape {
        match self {
            Self::List(sets) if has_sets => Shape { sets: sets.clone(), ..Shape::default() },
            Self::List(paths) => Shape { edges: paths.clone(), ..Shape::default() },
            Self::Table(shape) => (**shape).clone(),
            Self::Vertex(_) => Shape::default(),
        }
    }
}

impl<'de> Deserialize<'de> for ModelFile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct EitherForm;
        impl<'de> Visitor<'de> for EitherForm {
            type Value = ModelFile;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a list of paths or sets, or a table with `edges` or `sets`")
            }

            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<ModelFile, E> {
                let hint =
                    |error| E::custom(format!("{error}. A graph is a list of paths or sets"));
                name.parse().map(ModelFile::Vertex).map_err(hint)
            }

            fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<ModelFile, S::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(ModelFile::List)
            }

            fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<ModelFile, M::Error> {
                Box::deserialize(MapAccessDeserializer::new(table)).map(ModelFile::Table)
            }
        }
        input.deserialize_any(EitherForm)
    }
}

/// A gadget that is being read.
pub(super) struct GadgetBuilder<'a> {
    reader: &'a Reader<'a>,
    pub(super) gadget: Gadget,
    numbers: FxHashMap<String, usize>,
}

impl<'a> GadgetBuilder<'a> {
    /// Reads the vertices, the paths and the sets.
    pub(super) fn begin(reader: &'a Reader, gadget: Gadget, shape: &Shape) -> Result<Self> {
        let (game, has_sets) = (gadget.game(), gadget.has_sets());
        match (shape.edges.first(), shape.sets.first()) {
            (Some(path), _) if has_sets => {
                return reader.fail(path, format!("{game} has `sets`, not `edges`"));
            }
            (_, Some(set)) if !has_sets => {
                return reader.fail(set, format!("{game} has `edges`, not `sets`"));
            }
            _ => {}
        }
        let mut builder = Self { reader, gadget, numbers: FxHashMap::default() };
        shape.edges.iter().try_for_each(|path| builder.add_path(path))?;
        for set in &shape.sets {
            let members = builder.add_all(set)?;
            if members.is_empty() {
                return reader.fail(set, "a set is at least one vertex, like \"a b c\"");
            }
            builder.gadget.sets_mut().push(members);
        }
        shape.vertices.iter().try_for_each(|names| builder.add_all(names).map(drop))?;
        Ok(builder)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    /// The vertex of this name, which is added if it is new.
    pub(super) fn vertex<T>(&mut self, place: &Spanned<T>, name: &str) -> Result<usize> {
        // `a-b` would otherwise pass as one lone vertex.
        let is_barred = |letter: char| ":-–—<>,".contains(letter) || letter.is_whitespace();
        if name.is_empty() || name.contains(is_barred) {
            let name = excerpt(name);
            let rule = "names have none of : - < > , and spaces part them";
            return self.reader.fail(place, format!("`{name}` is not a name: {rule}"));
        }
        if is_garbled(name) {
            return self.reader.fail(place, format!("vertex `{}`: {NOT_UTF8}", excerpt(name)));
        }
        Ok(*self.numbers.entry(name.to_owned()).or_insert_with(|| self.gadget.add_vertex(name)))
    }

    pub(super) fn known_vertex(&self, place: &Word, name: &str) -> Result<usize> {
        match self.numbers.get(name) {
            Some(&vertex) => Ok(vertex),
            None => {
                let links = if self.gadget.has_sets() { "sets" } else { "edges" };
                let key = if self.gadget.patch.is_some() { "cells" } else { links };
                self.reader.fail(place, format!("the vertex `{}` is not in `{key}`", excerpt(name)))
            }
        }
    }

    fn add_all(&mut self, names: &Word) -> Result<Vec<usize>> {
        let each = itertools::Itertools::unique(names.get_ref().split_whitespace());
        each.map(|name| self.vertex(names, name)).collect()
    }

    fn add_path(&mut self, path: &Word) -> Result<()> {
        let spaced = path.get_ref().replace(['>', '→'], " > ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let directed = self.gadget.is_directed();
        let is_well_formed = words
            .iter()
            .enumerate()
            .all(|(index, &word)| (word == ">") == (directed && index % 2 == 1));
        if !is_well_formed || words.last().is_none_or(|&last| last == ">") {
            let (game, example) =
                (self.gadget.game(), if directed { "a > b > c" } else { "a b c" });
            return self
                .reader
                .fail(path, format!("a path in {game} is written like \"{example}\""));
        }
        let mut previous = None;
        for name in words.into_iter().filter(|&word| word != ">") {
            let vertex = self.vertex(path, name)?;
            self.gadget.edges_mut().extend(previous.replace(vertex).map(|from| (from, vertex)));
        }
        Ok(())
    }

    pub(super) fn add_ports(&mut self, place: &Word, names: &[String]) -> Result<()> {
        let ports = names.iter().map(|name| self.vertex(place, name));
        self.gadget.ports = ports.collect::<Result<_>>()?;
        Ok(())
    }

    /// Reads the rows of `cells`, into a gadget that has only its ports.
    pub(super) fn add_cells(&mut self, lattice: &Word, rows: &Spanned<Vec<Word>>) -> Result<()> {
        let reader = self.reader;
        let checked = lattice
            .get_ref()
            .parse()
            .and_then(|lattice| self.gadget.refuse_unless_fit_for_cells().and(Ok(lattice)));
        let lattice = checked.map_err(|error| reader.at(lattice, error))?;
        let mut cells = Vec::new();
        for (cell, letter) in cells_in(rows.get_ref().iter().map(|row| row.get_ref().as_str())) {
            match Sign::read(letter, &self.gadget) {
                Ok(sign) => cells.push((cell, sign)),
                Err(cause) => {
                    let (name, letter) = (cell_name(cell), letter.escape_debug());
                    let row = &rows.get_ref()[cell[1] as usize];
                    return reader.fail(row, format!("cell {name}, `{letter}`, {cause}"));
                }
            }
        }
        for (place, port) in self.gadget.ports().enumerate() {
            let count = cells.iter().filter(|cell| cell.1 == Sign::Port(place)).count();
            if count != 1 {
                let (port, digit) = (excerpt(port), place + 1);
                let cause = format!("the port `{port}` needs one cell marked {digit}, not {count}");
                return reader.fail(rows, cause);
            }
        }
        self.gadget = self.gadget.on_cells(lattice, &cells);
        self.numbers = self.gadget.names().iter().cloned().zip(0..).collect();
        Ok(())
    }

    /// Reads the guards, the colours and the pieces, once the ports are known.
    pub(super) fn add_pieces(&mut self, shape: &Shape) -> Result<()> {
        let (reader, game) = (self.reader, self.gadget.game());
        let mut seen = FxHashSet::default();
        for (names, owner) in [&shape.blue_guards, &shape.red_guards].into_iter().zip(Player::BOTH)
        {
            for name in names {
                if !self.gadget.has_goals() {
                    return reader.fail(name, format!("{game} has no goals, and so no guards"));
                }
                let vertex = self.known_vertex(name, name.get_ref())?;
                if !seen.insert((vertex, owner)) {
                    return reader.fail(name, "this guard is listed twice");
                }
                self.gadget.guards.push(Guard { vertex, owner, position: None });
            }
        }
        let mut coloured = FxHashSet::default();
        for (names, owner) in [&shape.blue, &shape.red].into_iter().zip(Player::BOTH) {
            for name in names {
                if !self.gadget.has_colours() {
                    return reader.fail(name, format!("{game} has no coloured vertices"));
                }
                let vertex = self.known_vertex(name, name.get_ref())?;
                if self.gadget.ports.contains(&vertex) || !coloured.insert(vertex) {
                    return reader
                        .fail(name, "only an inner vertex can be coloured, and only once");
                }
                self.gadget.colours_mut().push((vertex, owner));
            }
        }
        for names in &shape.stones {
            if !self.gadget.has_stones() {
                return reader.fail(names, format!("{game} has no stones"));
            }
            self.add_pieces_of_kind(STONE, names)?;
        }
        for (kind, names) in &shape.pieces {
            if !self.gadget.names_its_pieces() {
                let cause = format!("`pieces` is for a game of your own, and this is {game}");
                return reader.fail(kind, cause);
            }
            self.add_pieces_of_kind(kind.get_ref(), names)?;
        }
        Ok(())
    }

    fn add_pieces_of_kind(&mut self, kind: &str, names: &Word) -> Result<()> {
        self.gadget.piece_kinds.insert(kind.to_owned());
        for name in names.get_ref().split_whitespace() {
            let vertex = self.known_vertex(names, name)?;
            if self.gadget.piece_on(vertex).is_some() {
                return self.reader.fail(names, format!("`{}` has two pieces", excerpt(name)));
            }
            self.gadget.set_piece(vertex, Some(kind));
        }
        Ok(())
    }
}
