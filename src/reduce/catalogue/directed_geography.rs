//! QBF to directed edge geography.
//!
//! A diamond for each variable lets its owner pick a branch. Then the second player picks a clause,
//! and the first one of its literals. If that branch was played, the second player is stuck on it.

use crate::Result;
use crate::diagram::Point;
use crate::gadget::Gadgets;
use crate::games::{Ruleset, Setup};
use crate::qbf::{Formula, Literal, Quantifier, distinct_literals};
use crate::reduce::itinerary::Itinerary;
use crate::reduce::{Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    Recipe::from_qbf("directed-geography", Ruleset::DIRECTED_EDGE_GEOGRAPHY, build)
        .with_summary("QBF to directed edge geography")
        .with_citation("after Høivik's Geography Playground")
        .with_roles(&["diamond"])
        .with_claims(&["simple", "size<=11n + 2m + l + 3", "connected", "deviation"]);

const DIAMOND_WIDTH: f64 = 3.5;
/// The length of the arcs between diamonds, which leaves room for the names at their ends.
const STRIDE: f64 = 1.5;
/// The gap between links that run side by side: room for a pseudoarc on each.
const LANE: f64 = 0.5;

pub(super) fn build(formula: &Formula, gadgets: &Gadgets) -> Result<Setup> {
    let diamond = gadgets.get("diamond");
    refuse_if_too_large(
        formula.prefix().len() * diamond.vertex_count() + formula.clauses().len(),
        "vertices",
    )?;
    let mut chain = Chain::new();
    let mut branches = Vec::new();
    let clauses: Vec<_> =
        formula.clauses().iter().map(|clause| distinct_literals(clause)).collect();
    let mut occurrences = vec![[0_usize; 2]; formula.prefix().len()];
    for &literal in clauses.iter().flatten() {
        occurrences[literal.variable()][side(literal)] += 1;
    }
    for (variable, &quantifier) in formula.prefix().iter().enumerate() {
        chain.hand_turn_to(quantifier);
        let (name, x) = (formula.name(variable), chain.x);
        // A diamond is at least as wide as the links that come down on it.
        let [negative, positive] = occurrences[variable];
        let stretch = ((negative.max(positive) as f64 * LANE - 2.0) / 2.0).max(0.0);
        let stamp = diamond.stamp(&mut chain.board, &name, &[("cur", chain.end)], |[dx, dy]| {
            [x + dx.min(2.0) * (1.0 + stretch) + (dx - 2.0).max(0.0) * STRIDE, dy]
        });
        chain.itinerary.choose(name, [stamp.route("false"), stamp.route("true")]);
        chain.itinerary.allow_harmless_moves(&stamp);
        chain.advance_to(stamp.port("next"), DIAMOND_WIDTH + 2.0 * stretch);
        branches.push([stamp.port("F"), stamp.port("T")]);
    }
    chain.hand_turn_to(Quantifier::Forall);

    let Chain { mut board, itinerary, end: hub, x: length, .. } = chain;
    let mut wiring = Wiring::new(length, clauses.len(), &occurrences);
    for (index, clause) in clauses.iter().enumerate() {
        let vertex = board.graph_mut().add_vertex(format!("clause-{}", index + 1));
        board.graph_mut().add_edge(hub, vertex);
        wiring.place_clause(&mut board, hub, vertex, clause);
        for &literal in clause {
            let branch = branches[literal.variable()][side(literal)];
            board.graph_mut().add_edge(vertex, branch);
            let corners = wiring.link(literal, board.graph().positions[branch].unwrap_or_default());
            board.graph_mut().bends.insert((vertex, branch), corners);
        }
    }
    itinerary.attach_to(&mut board);
    Ok(board)
}

/// The row of diamonds, and whose turn it is at its end.
struct Chain {
    board: Setup,
    itinerary: Itinerary,
    end: usize,
    x: f64,
    mover: Quantifier,
    pads: usize,
}

impl Chain {
    fn new() -> Self {
        let mut board = Setup::new(Ruleset::DIRECTED_EDGE_GEOGRAPHY);
        let end = board.graph_mut().add_vertex("start");
        board.graph_mut().set_position(end, [0.0, 0.0]);
        Self { board, itinerary: Itinerary::new(), end, x: 0.0, mover: Quantifier::Exists, pads: 0 }
    }

    fn advance_to(&mut self, vertex: usize, width: f64) {
        (self.end, self.x, self.mover) = (vertex, self.x + width, self.mover.dual());
    }

    fn hand_turn_to(&mut self, owner: Quantifier) {
        if self.mover != owner {
            self.pads += 1;
            let pad = self.board.graph_mut().add_vertex(format!("pad-{}", self.pads));
            self.board.graph_mut().add_edge(self.end, pad);
            self.itinerary.step_to(pad);
            self.advance_to(pad, STRIDE);
            self.board.graph_mut().set_position(pad, [self.x, 0.0]);
        }
    }
}

/// 0 for the false branch, which is drawn below the chain, and 1 for the true one, above it.
fn side(literal: Literal) -> usize {
    usize::from(literal.is_positive())
}

/// Where the clauses and their links are drawn. The clauses go down a stair to the right of the hub.
/// Each link runs up or down to a lane of its own, and back along the chain to its branch.
struct Wiring<'a> {
    occurrences: &'a [[usize; 2]],
    /// For each branch, its first lane, and how many of its links are drawn.
    lanes: Vec<[(usize, usize); 2]>,
    /// Where the arcs from the hub have fanned out.
    fan_end: f64,
    /// The distance of the first lane from the chain's axis.
    reach: f64,
    /// The latest clause, and the x of its next link on each side.
    clause: Point,
    columns: [f64; 2],
    /// The x of the rightmost link so far.
    right: f64,
}

impl<'a> Wiring<'a> {
    fn new(hub_x: f64, clause_count: usize, occurrences: &'a [[usize; 2]]) -> Self {
        // Nearer branches take the inner lanes, so that no links cross above or below the chain.
        let mut lanes = vec![[(0, 0); 2]; occurrences.len()];
        let mut used = [0; 2];
        for (first, counts) in lanes.iter_mut().zip(occurrences).rev() {
            *first = used.map(|lane| (lane, 0));
            used = [used[0] + counts[0], used[1] + counts[1]];
        }
        let height = (clause_count as f64 - 1.0) / 2.0;
        let fan_end = hub_x + 0.5 + height / 2.0;
        let (reach, clause) = ((height + 1.0).max(2.0), [0.0, -height - 1.0]);
        Self { occurrences, lanes, fan_end, reach, clause, columns: [0.0; 2], right: fan_end - 0.3 }
    }

    fn place_clause(&mut self, board: &mut Setup, hub: usize, vertex: usize, clause: &[Literal]) {
        let positive = clause.iter().filter(|literal| literal.is_positive()).count();
        let spans =
            [clause.len() - positive, positive].map(|count| (count.max(1) - 1) as f64 * LANE);
        let half_width = spans[0].max(spans[1]) / 2.0;
        let [x, y] = [self.right + 1.8 + half_width, self.clause[1] + 1.0];
        self.right = x + half_width;
        (self.clause, self.columns) = ([x, y], spans.map(|span| x + span / 2.0));
        board.graph_mut().set_position(vertex, [x, y]);
        // The second corner ends the stretch that no link crosses.
        board
            .graph_mut()
            .bends
            .insert((hub, vertex), vec![[self.fan_end, y], [self.fan_end + 1.0, y]]);
    }

    /// The corners of the latest clause's next link. Its literals must come in prefix order.
    fn link(&mut self, literal: Literal, branch: Point) -> Vec<Point> {
        let (side, variable) = (side(literal), literal.variable());
        let (outwards, column) = ([1.0, -1.0][side], self.columns[side]);
        let (first, drawn) = &mut self.lanes[variable][side];
        let lane = outwards * (self.reach + (*first + *drawn) as f64 * LANE);
        let offset = (self.occurrences[variable][side] as f64 - 1.0) / 2.0 - *drawn as f64;
        let drop = branch[0] + offset * LANE;
        *drawn += 1;
        self.columns[side] -= LANE;
        let (fan_out, fan_in) = (self.clause[1] + outwards * LANE, branch[1] + outwards * LANE);
        vec![[column, fan_out], [column, lane], [drop, lane], [drop, fan_in]]
    }
}
