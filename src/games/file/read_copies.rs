//! The `copies` and `uncross` of a board file. This reads them, and a [`GadgetSource`] stamps them. That
//! happens while the file is read, since its other keys may name the vertices of a copy.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{CopyFields, Name, Pair, UncrossFields, word};
use crate::diagram::file::draft::Draft;
use crate::diagram::file::resolver::{Resolver, name};
use crate::diagram::graph::Point;
use crate::error::excerpt;
use crate::game::Player;
use crate::games::{Ruleset, Setup};
use crate::{Error, Result};

/// One entry of `copies`.
pub struct CopyOf<'a> {
    pub(crate) role: &'a str,
    pub(crate) name: &'a str,
    /// The ports that are vertices of the board already.
    pub(crate) ports: &'a [(&'a str, usize)],
    /// Where the origin of the gadget's drawing goes.
    pub(crate) at: Option<Point>,
}

/// Refuses a board of so many vertices and edges, if that is too large.
pub type Admit<'a> = &'a dyn Fn(usize, usize) -> Result<()>;

/// Whatever has a gadget for each role.
pub trait GadgetSource {
    /// The names of a role's ports. It is an error if its gadget does not fit the game.
    fn ports(&self, role: &str, game: Ruleset) -> Result<Vec<&str>>;

    fn add_copy(&self, board: &mut Setup, copy: &CopyOf) -> Result<()>;

    /// Puts a copy wherever two of these edges cross.
    fn uncross(&self, board: &mut Setup, role: &str, edges: &[usize], admit: Admit) -> Result<()>;
}

/// Has the gadgets of one board stamped, and collects their goals and colours.
pub(super) struct Stamper<'a> {
    pub(super) gadgets: &'a dyn GadgetSource,
    pub(super) game: Option<Ruleset>,
    pub(super) pieces: Vec<(usize, Player)>,
}

impl Stamper<'_> {
    fn game(&self) -> Result<Ruleset> {
        self.game.ok_or_else(|| Error::new("the file names no `game`: give one with --game"))
    }

    /// Lends the graph so far to `stamp`, as a board.
    fn stamp(
        &mut self,
        draft: &mut Draft,
        stamp: impl FnOnce(&mut Setup, Admit) -> Result<()>,
    ) -> Result<()> {
        let mut board = Setup::on(self.game()?, std::mem::take(&mut draft.graph));
        let stamped = stamp(&mut board, &|vertices, edges| draft.admit(vertices, edges));
        draft.graph = board.graph;
        self.pieces.append(&mut board.owned);
        stamped
    }

    /// A port that is given no vertex is the vertex `name.port`. `may_add` allows new vertices.
    pub(super) fn add_copies<'a>(
        &mut self,
        resolver: &mut Resolver<'a>,
        copies: &[CopyFields<'a>],
        may_add: bool,
    ) -> Result<()> {
        let (text, gadgets) = (resolver.text, self.gadgets);
        let mut names = FxHashSet::default();
        for copy in copies {
            let role = name(text, copy.role)?;
            let known_ports = word(text, copy.role, |role| gadgets.ports(role, self.game()?))?;
            let own_name = name(text, copy.name)?;
            let at_name = |error: Error| error.at_slice(text, copy.name.get());
            if own_name.is_empty() || !names.insert(own_name.clone()) {
                return Err(at_name(Error::new("each copy needs a name of its own")));
            }
            let mut ports: Vec<(Cow<str>, usize)> = Vec::new();
            for &(port, vertex) in copy.ports.iter().flat_map(|ports| &ports.0) {
                word(text, port, |port| {
                    if known_ports.contains(&port) {
                        Ok(())
                    } else {
                        Err(Error::unknown("port", port, known_ports.iter().copied()))
                    }
                })?;
                ports.push((name(text, port)?, resolver.vertex(vertex, may_add)?));
            }
            let draft = &mut resolver.draft;
            let declared = known_ports.iter().filter_map(|&port| {
                Some((port, *draft.indices.get(format!("{own_name}.{port}").as_str())?))
            });
            let ports: Vec<_> =
                ports.iter().map(|(port, at)| (&**port, *at)).chain(declared).collect();
            let first_new = draft.graph.names.len();
            let copy = CopyOf { role: &role, name: &own_name, ports: &ports, at: copy.at };
            self.stamp(draft, |board, _| gadgets.add_copy(board, &copy))?;
            register(draft, first_new).map_err(at_name)?;
        }
        Ok(())
    }

    pub(super) fn uncross(
        &mut self,
        draft: &mut Draft,
        text: &str,
        fields: &UncrossFields,
    ) -> Result<()> {
        let mut unlisted: FxHashMap<(usize, usize), Vec<usize>> = FxHashMap::default();
        for (edge, &(from, to)) in draft.graph.edges.iter().enumerate() {
            unlisted.entry(draft.ends(from, to)).or_default().push(edge);
        }
        let mut edges = Vec::new();
        for &Pair(ends) in &fields.edges {
            let vertex = |end: Name| Ok::<_, Error>(draft.indices.get(&*name(text, end)?).copied());
            let known = vertex(ends[0])?.zip(vertex(ends[1])?);
            let parallel = known.and_then(|(from, to)| unlisted.get_mut(&draft.ends(from, to)));
            edges.append(parallel.ok_or_else(|| {
                let cause = "an edge that may cross must be in `edges` too";
                Error::new(cause).at_slice(text, ends[0].get())
            })?);
        }
        let gadgets = self.gadgets;
        word(text, fields.role, |role| {
            self.stamp(draft, |board, admit| gadgets.uncross(board, role, &edges, admit))
        })
    }
}

/// Lets the rest of the file name the vertices from `first` on.
fn register(draft: &mut Draft, first: usize) -> Result<()> {
    draft.admit(0, 0)?;
    for (name, vertex) in draft.graph.names[first..].iter().zip(first..) {
        if draft.indices.insert(name.clone().into(), vertex).is_some() {
            let name = excerpt(name);
            return Err(Error::new(format!(
                "this copy has a vertex `{name}`, and so has the board"
            )));
        }
    }
    Ok(())
}
