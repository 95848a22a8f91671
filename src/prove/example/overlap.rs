//! What a gadget and its model have in common can be left to the host.
//!
//! Pair some vertices of the one with vertices of the other, each port with itself, and only vertices
//! with the same colour and guards. The edges and sets that both then have are *common*. Take any of
//! those out of both, and make a port of each vertex that they touch. If what remains of the gadget
//! acts as what remains of the model in every host, then it does in those hosts that hold the common
//! part. That is so for any pairing, so a poor one costs only time.

use itertools::{EitherOrBoth, Itertools};

use super::pairing::{LinkMembers, Pairing, by_name, by_shape, pieces_on};
use crate::gadget::{Gadget, Guard};

/// The gadget and the model under one numbering, in which paired vertices have the same number.
pub(super) struct Overlap<'a> {
    sides: [Numbered<'a>; 2],
    common: Vec<LinkMembers>,
    /// The vertices that remain in the two.
    remains: Vec<bool>,
}

struct Numbered<'a> {
    gadget: &'a Gadget,
    numbers: Vec<usize>,
    /// The links that are not left to the host.
    links: Vec<LinkMembers>,
}

impl<'a> Overlap<'a> {
    /// All that is common goes to the host, by the pairing that leaves least.
    pub(super) fn new(gadget: &'a Gadget, model: &'a Gadget) -> Self {
        let overlaps = [by_name(gadget, model), by_shape(gadget, model)]
            .map(|pairing| Self::paired(gadget, model, &pairing));
        overlaps.into_iter().min_by_key(Self::vertices).expect("there are two")
    }

    fn paired(gadget: &'a Gadget, model: &'a Gadget, pairing: &Pairing) -> Self {
        let in_model = model.names().len();
        let numbers = (in_model..).zip(pairing).map(|(fresh, paired)| paired.unwrap_or(fresh));
        let mut sides = [
            Numbered::new(gadget, numbers.collect()),
            Numbered::new(model, (0..in_model).collect()),
        ];
        let mut common = Vec::new();
        let [ours, theirs] = sides.each_mut().map(|side| std::mem::take(&mut side.links));
        for link in ours.into_iter().merge_join_by(theirs, LinkMembers::cmp) {
            match link {
                EitherOrBoth::Both(link, _) => common.push(link),
                EitherOrBoth::Left(link) => sides[0].links.push(link),
                EitherOrBoth::Right(link) => sides[1].links.push(link),
            }
        }
        let mut remains = vec![true; in_model];
        remains.extend(pairing.iter().map(Option::is_none));
        for (vertex, paired) in pairing.iter().enumerate() {
            if let Some(paired) = *paired {
                remains[paired] = pieces_on(gadget, vertex) != pieces_on(model, paired);
            }
        }
        for &vertex in sides.iter().flat_map(|side| &side.links).flatten() {
            remains[vertex] = true;
        }
        let mut overlap = Self { sides, common, remains };
        overlap.keep_colours_inside();
        overlap
    }

    /// How many vertices remain, in one or in both.
    pub(super) fn vertices(&self) -> usize {
        self.remains.iter().filter(|&&remains| remains).count()
    }

    /// Takes back from the host the links that touch what remains, and says whether there were any.
    pub(super) fn grow(&mut self) -> bool {
        let has_grown = self.take_back(&self.remains.clone());
        self.keep_colours_inside();
        has_grown
    }

    /// A port cannot be coloured.
    fn keep_colours_inside(&mut self) {
        let model = self.sides[1].gadget;
        loop {
            let mut is_coloured = vec![false; self.remains.len()];
            for &(vertex, _) in model.colours() {
                is_coloured[vertex] = self.remains[vertex];
            }
            if !self.take_back(&is_coloured) {
                return;
            }
        }
    }

    fn take_back(&mut self, at: &[bool]) -> bool {
        let touches = |link: &mut LinkMembers| link.iter().any(|&vertex| at[vertex]);
        let taken = self.common.extract_if(.., touches).collect_vec();
        for &vertex in taken.iter().flatten() {
            self.remains[vertex] = true;
        }
        for side in &mut self.sides {
            side.links.extend_from_slice(&taken);
        }
        !taken.is_empty()
    }

    /// What remains of the gadget, and of the model.
    pub(super) fn remainders(&self) -> [Gadget; 2] {
        let touched = self.common.iter().flatten().chain(&self.sides[1].gadget.ports);
        let ports = touched.copied().filter(|&vertex| self.remains[vertex]).unique().collect_vec();
        // A port must have the same name in both, and no name in a file has a hyphen.
        let [ours, theirs] = &self.sides;
        let mut names = vec![String::new(); self.remains.len()];
        for (name, &number) in theirs.gadget.names().iter().zip(&theirs.numbers) {
            names[number] = format!("model-{name}");
        }
        for (name, &number) in ours.gadget.names().iter().zip(&ours.numbers) {
            names[number].clone_from(name);
        }
        self.sides.each_ref().map(|side| side.remainder(&self.remains, &ports, &names))
    }
}

impl<'a> Numbered<'a> {
    fn new(gadget: &'a Gadget, numbers: Vec<usize>) -> Self {
        let mut links = gadget.links();
        for link in &mut links {
            link.iter_mut().for_each(|vertex| *vertex = numbers[*vertex]);
            if !gadget.is_directed() {
                link.sort_unstable();
            }
        }
        links.sort_unstable();
        Self { gadget, numbers, links }
    }

    fn remainder(&self, remains: &[bool], ports: &[usize], names: &[String]) -> Gadget {
        let Self { gadget, numbers, links } = self;
        let mut remainder = Gadget::empty(gadget.role(), gadget.game());
        remainder.set_misere(gadget.is_misere());
        let mut image = vec![None; remains.len()];
        for &number in numbers {
            image[number] = remains[number].then(|| remainder.add_vertex(&names[number]));
        }
        let place = |number: &usize| image[*number].expect("ports and ends of links remain");
        remainder.ports = ports.iter().map(place).collect();
        for link in links {
            if gadget.has_sets() {
                remainder.sets_mut().push(link.iter().map(place).collect());
            } else {
                remainder.edges_mut().push((place(&link[0]), place(&link[1])));
            }
        }
        for &(vertex, owner) in gadget.colours() {
            remainder.colours_mut().extend(image[numbers[vertex]].map(|vertex| (vertex, owner)));
        }
        for guard in &gadget.guards {
            if let Some(vertex) = image[numbers[guard.vertex]] {
                remainder.guards.push(Guard { vertex, ..guard.clone() });
            }
        }
        remainder
    }
}
