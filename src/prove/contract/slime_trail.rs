//! The variable and choice gadgets of the Slime Trail reduction, which are made of parts.
//!
//! A part has no contract. It is put together with the other parts in each of several sizes, and
//! every such assembly must meet the contract of a variable or of a choice.

use std::borrow::Cow;
use std::sync::Arc;

use super::assembly::Assembly;
use crate::gadget::contract::Contract;
use crate::gadget::slime_trail::{CHOICE_PARTS, VARIABLE_PARTS};
use crate::gadget::{Gadget, Gadgets, Guard};
use crate::game::{Player, Rules};
use crate::games::{Ruleset, Setup};
use crate::qbf::Quantifier;
use crate::reduce::{Reading, VariableGadget};

const MAX_OCCURRENCES: usize = 3;
const MAX_CLAUSES: usize = 3;
const MAX_CLAUSE_LINKS: usize = 3;
const MAX_CHOICE_LINKS: usize = 6;

enum Size {
    Variable(Quantifier, [usize; 2]),
    /// The number of links of each clause.
    Choice(Vec<usize>),
}

/// The assemblies to be proved for one part. The first is the one whose cases are shown.
pub(in crate::prove) struct Sizes {
    sizes: Vec<Size>,
    others: Gadgets,
}

impl Sizes {
    pub(super) fn of_part(role: &str, others: &Gadgets) -> Option<Self> {
        let both = [Quantifier::Exists, Quantifier::Forall];
        let sizes = match role {
            "exists" => variables(&both[..1], [1, 1]),
            "forall" => variables(&both[1..], [1, 1]),
            "tap" => variables(&both, [1, 1]),
            "joint" => variables(&both, [2, 1]),
            "stub" => variables(&both, [1, 0]),
            "choice" | "clause" => choices(),
            _ => return None,
        };
        Some(Self { sizes, others: others.clone() })
    }

    pub(super) fn in_words(&self) -> String {
        let (kind, sizes, parts) = match self.sizes[0] {
            Size::Variable(..) => (
                "variable",
                format!("0 to {MAX_OCCURRENCES} occurrences of each literal"),
                VARIABLE_PARTS,
            ),
            Size::Choice(_) => (
                "choice",
                format!(
                    "0 to {MAX_CLAUSES} clauses of 0 to {MAX_CLAUSE_LINKS} links, with at most {MAX_CHOICE_LINKS} links in all"
                ),
                CHOICE_PARTS,
            ),
        };
        let is_mixed = parts.iter().any(|role| self.others.is_replaced(role));
        let others =
            if is_mixed { "the given ones, or else the shipped ones" } else { "the shipped ones" };
        format!("it is part of a {kind} gadget with {sizes}, whose other parts are {others}")
    }

    pub(super) fn assemblies<'a>(&'a self, part: &'a Gadget) -> impl Iterator<Item = Assembly<'a>> {
        let gadgets = self.others.clone().with(part.clone());
        self.sizes.iter().map(move |size| match size {
            Size::Variable(quantifier, occurrences) => {
                variable(Reading::Repaired, &gadgets, part.role(), *quantifier, *occurrences)
            }
            Size::Choice(links) => choice(&gadgets, links),
        })
    }
}

fn variables(quantifiers: &[Quantifier], shown: [usize; 2]) -> Vec<Size> {
    let counts = || 0..=MAX_OCCURRENCES;
    let mut sizes: Vec<[usize; 2]> = counts().flat_map(|a| counts().map(move |b| [a, b])).collect();
    sizes.sort_by_key(|&size| (size != shown, size[0] + size[1]));
    let each = |size| quantifiers.iter().map(move |&quantifier| Size::Variable(quantifier, size));
    sizes.into_iter().flat_map(each).collect()
}

/// Clauses are alike, so their links need be listed in one order only.
fn choices() -> Vec<Size> {
    let mut sizes: Vec<Vec<usize>> = vec![Vec::new()];
    let mut done = 0;
    while let Some(size) = sizes.get(done).cloned() {
        let room = MAX_CHOICE_LINKS - size.iter().sum::<usize>();
        let most = size.last().map_or(MAX_CLAUSE_LINKS, |&last| last).min(room);
        sizes.extend(
            (0..=most)
                .filter(|_| size.len() < MAX_CLAUSES)
                .map(|links| [&size[..], &[links]].concat()),
        );
        done += 1;
    }
    sizes.sort_by_key(|size| size[..] != [1, 1]);
    sizes.into_iter().map(Size::Choice).collect()
}

/// A variable gadget, built by the reduction's own code. `role` is that of the part in question.
pub(super) fn variable(
    reading: Reading,
    gadgets: &Gadgets,
    role: &str,
    quantifier: Quantifier,
    occurrences: [usize; 2],
) -> Assembly<'static> {
    let mut board = Setup::new(Ruleset::SLIME_TRAIL);
    let built =
        VariableGadget::stamp(&mut board, gadgets, reading, "x", quantifier, occurrences, 0.0);
    let (mut gadget, image) = flattened(&board);
    let mapped =
        |vertices: &[usize]| vertices.iter().map(|&vertex| image[vertex]).collect::<Vec<_>>();
    let taps = built.taps.each_ref().map(|side| mapped(side));
    gadget.ports =
        [mapped(&["start", "out"].map(|port| built.frame.port(port))), taps.concat()].concat();
    gadget.ports.dedup();
    for (name, route) in ["false", "true"].into_iter().zip(&built.routes) {
        gadget.routes.extend(route.as_ref().map(|route| (name.to_owned(), mapped(route))));
    }
    let (frame, owner) = match quantifier {
        Quantifier::Exists => ("exists", Player::First),
        Quantifier::Forall => ("forall", Player::Second),
    };
    if [frame, "joint"].iter().all(|role| gadgets.get(role).declares_its_play()) {
        let moves = built.joints.iter().chain([&built.frame]).flat_map(|stamp| stamp.harmless());
        gadget.harmless = Some(moves.map(|(from, to)| (image[from], image[to])).collect());
    }
    let part = built.joints.first().filter(|_| role == "joint").unwrap_or(&built.frame);
    Assembly {
        label: format!(
            "the `{frame}` variable with {} on side a and {} on side b",
            links(occurrences[0]),
            occurrences[1]
        ),
        contract: Arc::new(Contract::of_variable(&gadget, owner, &taps)),
        part: mapped(&part.vertices),
        gadget: Cow::Owned(gadget),
    }
}

fn choice(gadgets: &Gadgets, link_counts: &[usize]) -> Assembly<'static> {
    let mut board = Setup::new(Ruleset::SLIME_TRAIL);
    let hub = gadgets.get("choice").stamp(&mut board, "x", &[], |point| point);
    let mut ports = vec![hub.port("start")];
    for number in 1..=link_counts.len() {
        let (name, glued) = (format!("clause-{number}"), [("c0", hub.port("c0"))]);
        ports.push(gadgets.get("clause").stamp(&mut board, &name, &glued, |point| point).port("c"));
    }
    let (mut gadget, image) = flattened(&board);
    gadget.ports = ports.into_iter().map(|port| image[port]).collect();
    let ends: Vec<usize> = gadget.ports[1..]
        .iter()
        .zip(link_counts)
        .flat_map(|(&port, &count)| vec![port; count])
        .collect();
    let clauses: Vec<String> =
        link_counts.iter().map(|&count| format!("a clause of {}", links(count))).collect();
    Assembly {
        label: format!(
            "the choice with {}",
            if clauses.is_empty() { "no clause".to_owned() } else { clauses.join(" and ") }
        ),
        contract: Arc::new(Contract::of_choice(&gadget, &ends)),
        part: Vec::new(),
        gadget: Cow::Owned(gadget),
    }
}

fn links(count: usize) -> String {
    format!("{count} link{}", if count == 1 { "" } else { "s" })
}

/// Stamped gadgets as one, with their goals as guards again; and where each other vertex went.
fn flattened(board: &Setup) -> (Gadget, Vec<usize>) {
    let mut gadget = Gadget::empty("assembly", Rules::SlimeTrail.into());
    let mut owners = vec![None; board.graph().names.len()];
    board.owned.iter().for_each(|&(goal, owner)| owners[goal] = Some(owner));
    let add = |(name, owner): (&String, &Option<Player>)| match owner {
        Some(_) => usize::MAX,
        None => gadget.add_vertex(name.strip_prefix("x.").unwrap_or(name)),
    };
    let image: Vec<usize> = board.graph().names.iter().zip(&owners).map(add).collect();
    for &(from, to) in &board.graph().edges {
        match owners[to] {
            // Two goal cells may touch, which is nothing to play.
            Some(_) if owners[from].is_some() => {}
            Some(owner) => gadget.guards.push(Guard { vertex: image[from], owner, position: None }),
            None => gadget.edges_mut().push((image[from], image[to])),
        }
    }
    (gadget, image)
}
