//! An itinerary is a legend while it is being built, with vertices in place of their names.

use crate::diagram::{Alternative, Legend, Variable};
use crate::gadget::{Stamp, make_names_distinct};
use crate::games::Setup;

#[derive(Default)]
struct Stretch {
    name: String,
    /// The vertices entered, when the variable is false and when it is true.
    routes: [Vec<usize>; 2],
    harmless: Vec<(usize, usize)>,
}

/// Shared moves go to the latest variable, or to the first if there is none yet.
pub(super) struct Itinerary {
    stretches: Vec<Stretch>,
    has_variable: bool,
    lacks_a_route: bool,
}

impl Itinerary {
    pub(super) fn new() -> Self {
        Self { stretches: vec![Stretch::default()], has_variable: false, lacks_a_route: false }
    }

    fn current(&mut self) -> &mut Stretch {
        self.stretches.last_mut().expect("there is always a stretch")
    }

    /// A variable's turn, with its routes for false and for true.
    pub(super) fn choose(&mut self, name: String, routes: [Option<Vec<usize>>; 2]) {
        if std::mem::replace(&mut self.has_variable, true) {
            self.stretches.push(Stretch::default());
        }
        self.current().name = name;
        self.extend(routes);
    }

    /// A padding variable's turn: it is set false, and true is harmless.
    pub(super) fn pad(&mut self, [when_false, when_true]: [Option<Vec<usize>>; 2]) {
        if let Some((taken, other)) = when_false.as_ref().zip(when_true) {
            let fork = taken.windows(2).zip(other.windows(2)).find(|(taken, other)| taken != other);
            self.current().harmless.extend(fork.map(|(_, other)| (other[0], other[1])));
        }
        self.follow(when_false);
    }

    /// A route, from where the token is, that is the same for both values.
    pub(super) fn follow(&mut self, route: Option<Vec<usize>>) {
        self.extend([route.clone(), route]);
    }

    pub(super) fn step_to(&mut self, vertex: usize) {
        self.current().routes.iter_mut().for_each(|route| route.push(vertex));
    }

    pub(super) fn allow_harmless_moves(&mut self, stamp: &Stamp) {
        self.current().harmless.extend(stamp.harmless());
    }

    fn extend(&mut self, routes: [Option<Vec<usize>>; 2]) {
        self.lacks_a_route |= routes.contains(&None);
        for (so_far, route) in self.current().routes.iter_mut().zip(routes) {
            so_far.extend(route.into_iter().flatten().skip(1));
        }
    }

    /// Gives the board its legend, unless some gadget states no route.
    pub(super) fn attach_to(self, board: &mut Setup) {
        make_names_distinct(board.graph_mut());
        let name = |vertex: usize| board.graph().names[vertex].clone();
        let variables = self.stretches.into_iter().filter(|_| self.has_variable).map(|stretch| {
            let [when_false, when_true] =
                stretch.routes.map(|route| route.into_iter().map(name).collect());
            let harmless = stretch
                .harmless
                .into_iter()
                .map(|(from, to)| Alternative::After(name(from), name(to)))
                .collect();
            Variable { name: stretch.name, when_true, when_false, harmless }
        });
        board.graph_mut().legend = (!self.lacks_a_route).then(|| Legend::new(variables.collect()));
    }
}
