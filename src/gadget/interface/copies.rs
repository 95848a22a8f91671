//! Testing, on a user's board, that the rules split around each copy as its proof assumed.
//!
//! The copies are replaced by their models one after another, as the proofs would be used.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hosts::{Pair, add_vertex};
use super::{Effort, Interface, Reading};
use crate::diagram::lattice::Cell;
use crate::gadget::cells::point_of;
use crate::gadget::definition::{Gadget, STONE};
use crate::gadget::own_game::PieceBoard;
use crate::gadget::placement::Placement;
use crate::game::{Fact, Rulebook};
use crate::games::{RulesBoard, Setup};
use crate::{Error, Result};

/// A gadget by example, whose interface is read once for all its copies.
pub(in crate::gadget) struct Example {
    gadget: Gadget,
    reading: OnceLock<Result<Reading>>,
}

/// A gadget's [`Example`]. A clone of the gadget may be edited, so it starts with none.
#[derive(Default)]
pub(crate) struct ExampleCache(OnceLock<Arc<Example>>);

impl Clone for ExampleCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for ExampleCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for ExampleCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ExampleCache")
    }
}

impl Gadget {
    pub(in crate::gadget) fn example(&self) -> Arc<Example> {
        let new = || Arc::new(Example { gadget: self.clone(), reading: OnceLock::new() });
        Arc::clone(self.example_cache.0.get_or_init(new))
    }
}

/// What the copies on one board showed.
#[derive(Clone, Debug, Default)]
pub struct TestedCopies {
    /// Each assumption, and whether it was tested.
    pub lines: Vec<(String, bool)>,
    /// The first that is broken, and how.
    pub broken: Option<String>,
}

impl TestedCopies {
    /// Leaves it on a board, where the claim `assumptions` finds it.
    pub fn attach_to(self, board: &mut Setup) {
        board.graph.notes.add(self);
    }
}

/// One copy: the names of its vertices on the board, in the gadget's order.
struct Stamped {
    example: Arc<Example>,
    name: String,
    vertices: Vec<String>,
}

/// Tests the copies that were stamped on a board of a ruleset.
pub(in crate::gadget) fn test_copies(setup: &Setup, placements: &[&Placement]) -> TestedCopies {
    let stamped = |placed: &&Placement| {
        let (example, vertices) = placed.example.as_ref()?;
        let name = setup.graph.groups[placed.group].name.clone();
        Some(Stamped { example: Arc::clone(example), name, vertices: names_of(vertices) })
    };
    let copies = placements.iter().filter_map(stamped).collect_vec();
    if copies.is_empty() {
        return TestedCopies::default();
    }
    let mut board = Gadget { setup: setup.clone(), ..Gadget::empty("", setup.ruleset) };
    if board.has_stones() {
        setup.stones().for_each(|vertex| board.set_piece(vertex, Some(STONE)));
    }
    let failed = |error: Error| TestedCopies { lines: Vec::new(), broken: Some(error.to_string()) };
    replace_each(board, &copies, None).unwrap_or_else(failed)
}

/// Tests copies on a board of a game of one's own, whose `rules` should be that game's on the board.
/// Each has its gadget, its name, and the board's vertex for each of the gadget's.
pub fn test_own_copies(
    board: PieceBoard,
    copies: &[(&Gadget, String, Vec<usize>)],
    rules: &RulesBoard,
) -> Result<TestedCopies> {
    let Some((first, ..)) = copies.first() else { return Ok(TestedCopies::default()) };
    let mut whole = Gadget::empty("", first.game());
    whole.setup.graph = board.graph;
    for (vertex, piece) in board.pieces.iter().enumerate() {
        whole.set_piece(vertex, piece.as_deref());
    }
    let stamped = |(gadget, name, vertices): &(&Gadget, String, Vec<usize>)| Stamped {
        example: gadget.example(),
        name: name.clone(),
        vertices: names_of(vertices),
    };
    replace_each(whole, &copies.iter().map(stamped).collect_vec(), Some(rules))
}

/// Names that stay the same while vertices come and go.
fn names_of(vertices: &[usize]) -> Vec<String> {
    vertices.iter().map(usize::to_string).collect()
}

fn replace_each(
    mut board: Gadget,
    copies: &[Stamped],
    mut rules: Option<&RulesBoard>,
) -> Result<TestedCopies> {
    board.setup.graph.names = names_of(&board.setup.graph.vertices().collect_vec());
    let mut tested = TestedCopies::default();
    for (number, copy) in copies.iter().enumerate() {
        let (gadget, role) = (&copy.example.gadget, copy.example.gadget.role());
        let Some(model) = &gadget.model else {
            let line = format!("{role}: the host moves no piece to or from it");
            tested.lines.push((line, false));
            continue;
        };
        let read = || Interface::read(gadget, model, Effort::Full, &|| false);
        let interface =
            match copy.example.reading.get_or_init(read).as_ref().map_err(Error::clone)? {
                Reading::Split(interface) if interface.hosts_tried.is_none() => continue,
                Reading::Split(interface) => Ok(&**interface),
                Reading::NoBoard(fault) | Reading::Tangled(fault) => Err(*fault),
                Reading::Stopped => unreachable!("nothing stops it"),
            };
        tested.lines.push((format!("{role}: the rules split as in the hosts of its proof"), true));
        let replaced = match interface {
            Ok(interface) => replace(&board, copy, interface, rules.take(), number)?,
            Err(fault) => Err(fault),
        };
        match replaced {
            Ok(replaced) => board = replaced,
            Err(fault) => {
                let need = "the rules split into its own and the host's, as in its sample hosts";
                let name = &copy.name;
                tested.broken = Some(format!(
                    "the proof of {name} (`{role}`) assumes that {need}, but {fault}"
                ));
                break;
            }
        }
    }
    tested.lines = tested.lines.into_iter().unique().collect();
    Ok(tested)
}

/// The board with the model in the copy's place, if the interface admits that host.
fn replace(
    board: &Gadget,
    copy: &Stamped,
    interface: &Interface,
    rules: Option<&RulesBoard>,
    number: usize,
) -> Result<Result<Gadget, super::Fault>> {
    let gadget = &copy.example.gadget;
    let pair = Pair::new(gadget, gadget.model.as_ref().expect("it has an interface"));
    let cut = pair.and_then(|pair| Ok((cut_out(board, copy, &pair)?, pair)));
    let (CutOut { host, names, step }, pair) = match cut {
        Ok(cut) => cut,
        Err(fault) => return Ok(Err(fault)),
    };
    let Some(sample) = pair.rules_in(&host)? else {
        return Ok(Err("the game has no such board, with the gadget or with the model"));
    };
    if rules.is_some_and(|rules| fingerprint(&rules.book) != fingerprint(&sample[0].book)) {
        return Ok(Err(
            "the board's rules are not those that the game gives for its graph and pieces",
        ));
    }
    Ok(interface.admits(&sample).map(|()| {
        let mut replaced = pair.model.inside(&host);
        let fresh = (0..).map(|vertex| format!("model {number} {vertex}"));
        let count = replaced.names().len();
        replaced.setup.graph.names = names.into_iter().chain(fresh).take(count).collect();
        if host.patch.is_some() { replaced.moved_by(step) } else { replaced }
    }))
}

/// A copy's host, under the names and in the place that the gadget's file has.
struct CutOut {
    host: Gadget,
    /// Its vertices' names on the board.
    names: Vec<String>,
    /// From the file's cells to the board's.
    step: Cell,
}

fn cut_out(board: &Gadget, copy: &Stamped, pair: &Pair) -> Result<CutOut, super::Fault> {
    const TOUCHED: super::Fault = "the host touches it elsewhere than at its ports";
    const CHANGED: super::Fault = "the copy has been changed since it was stamped";
    let (gadget, graph) = (pair.gadget, &board.setup.graph);
    let numbers: FxHashMap<&String, usize> = graph.names.iter().zip(0..).collect();
    let own: Option<Vec<usize>> =
        copy.vertices.iter().map(|name| numbers.get(name).copied()).collect();
    let own = own.ok_or(TOUCHED)?;
    if !own.iter().all_unique() {
        return Err("two of its ports are one vertex");
    } else if (0..own.len()).any(|vertex| gadget.piece_on(vertex) != board.piece_on(own[vertex])) {
        return Err("it has other pieces than its file has");
    }
    let mut host = pair.empty_host();
    let mut names = gadget.ports.iter().map(|&port| copy.vertices[port].clone()).collect_vec();
    let mut image = vec![None; graph.names.len()];
    gadget.ports.iter().enumerate().for_each(|(place, &port)| image[own[port]] = Some(place));
    let cell = |vertex: usize| graph.cell(vertex).ok_or("a vertex of the board is no cell");
    let mut step = [0, 0];
    if host.patch.is_some() {
        let (there, here) = (cell(own[0])?, gadget.cell(0));
        step = [there[0] - here[0], there[1] - here[1]];
    }
    let is_own = own.iter().collect::<rustc_hash::FxHashSet<_>>();
    for vertex in graph.vertices().filter(|vertex| !is_own.contains(vertex)) {
        let added = add_vertex(&mut host);
        host.set_piece(added, board.piece_on(vertex));
        if host.patch.is_some() {
            let [x, y] = cell(vertex)?;
            if !pair.is_free([x - step[0], y - step[1]]) {
                return Err("a cell of the host touches an inner cell of it, or of its model");
            }
            host.positions_mut()[added] = Some(point_of([x - step[0], y - step[1]]));
        }
        image[vertex] = Some(added);
        names.push(graph.names[vertex].clone());
    }
    let in_host = |vertex: usize| image[vertex].ok_or(TOUCHED);
    let key = |mut members: Vec<usize>| {
        if !gadget.is_directed() {
            members.sort_unstable();
        }
        members
    };
    let on_board =
        |members: Vec<usize>| key(members.into_iter().map(|vertex| own[vertex]).collect());
    let mut missing = gadget.links().into_iter().map(on_board).counts();
    for link in board.links() {
        match missing.get_mut(&key(link.clone())) {
            Some(count) if *count > 0 => *count -= 1,
            _ if gadget.has_sets() => {
                host.sets_mut().push(link.into_iter().map(in_host).try_collect()?)
            }
            _ => host.edges_mut().push((in_host(link[0])?, in_host(link[1])?)),
        }
    }
    if missing.values().any(|&count| count > 0) {
        return Err(CHANGED);
    }
    host.setup.start = image.get(board.setup.start).copied().flatten().unwrap_or(0);
    host.setup.target = board.setup.target.map(in_host).transpose()?;
    let owned = board.setup.owned.iter();
    host.setup.owned = owned.filter_map(|&(vertex, owner)| Some((image[vertex]?, owner))).collect();
    Ok(CutOut { host, names, step })
}

/// A number that does not depend on the names or the order of facts and rules. It comes from a few
/// rounds of colour refinement, so rules that differ nearly always get different ones.
fn fingerprint(book: &Rulebook) -> u64 {
    fn hash(value: impl Hash) -> u64 {
        // The sums below need well-mixed terms.
        let once = FxBuildHasher.hash_one(value);
        FxBuildHasher.hash_one((once >> 29, once))
    }
    let moves = book.moves.iter().map(|rule| {
        let lists = [&rule.condition.needs, &rule.condition.forbids, &rule.removes, &rule.adds];
        (hash((rule.by, rule.again)), lists.to_vec())
    });
    let endings = book.endings.iter().map(|ending| {
        (hash(ending.winner), vec![&ending.condition.needs, &ending.condition.forbids])
    });
    let rules: Vec<(u64, Vec<&Vec<Fact>>)> = moves.chain(endings).collect();
    let (mut colours, mut total) = (book.start.iter().map(hash).collect_vec(), 0);
    for _ in 0..3 {
        let mut next = colours.iter().map(hash).collect_vec();
        total = hash((book.stuck, book.endless));
        for (kind, lists) in &rules {
            let sum = |facts: &&Vec<Fact>| {
                facts.iter().fold(0, |sum: u64, it| sum.wrapping_add(colours[it.index()]))
            };
            let colour = hash((kind, lists.iter().map(sum).collect_vec()));
            total = total.wrapping_add(colour);
            for (place, facts) in lists.iter().enumerate() {
                facts.iter().for_each(|it| {
                    next[it.index()] = next[it.index()].wrapping_add(hash((colour, place)))
                });
            }
        }
        colours = next;
    }
    total
}
