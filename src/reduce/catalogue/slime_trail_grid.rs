//! QBF to Slime Trail on the hexagonal, the king's and the square grid, with cells out of play allowed.
//! `docs/grids.md` has the argument.
//!
//! A planar board of degree 3 is built first, from two gadgets of a fixed size, and then embedded with
//! corridors of odd length. Each variable is a fork into two rows of taps, one for each occurrence.
//! Setting it walks the row of the false literal, which deletes those taps. Then Red picks a clause,
//! and Blue follows a link to a tap. Blue wins if the tap is still there.
//!
//! Each vertex outside the gadgets has a fixed mover. The square grid's gadgets keep to that inside as
//! well, so its board is bipartite.

use crate::diagram::Lattice;
use crate::gadget::{Gadget, Gadgets, Length, SLIME_TRAIL_CAVEAT, embed, make_names_distinct};
use crate::game::Player::{self, First as Blue, Second as Red};
use crate::games::{Ruleset, Setup};
use crate::qbf::Quantifier::Exists;
use crate::qbf::{Formula, Literal};
use crate::reduce::{ClauseLinks, Padded, Recipe, refuse_if_too_large};
use crate::{Error, Result};

// The planar board's size is at most the polynomial in brackets, and `embed` squares it.
const SIZE: &str = "size<=5000(14(l + 2)^2 + 24(l + 2) + 8m + 40n + 50)^2";
const AREA: &str = "area<=2000(14(l + 2)^2 + 24(l + 2) + 8m + 40n + 50)^2";
const SQUARE_SIZE: &str = "size<=5000(52(l + 2)^2 + 60(l + 2) + 8m + 40n + 50)^2";
const SQUARE_AREA: &str = "area<=2000(52(l + 2)^2 + 60(l + 2) + 8m + 40n + 50)^2";

const ROLES: [&str; 2] = ["grid-tap", "grid-crossover"];
const SQUARE_ROLES: [&str; 2] = ["square-tap", "square-crossover"];

pub(super) const HEX: Recipe =
    recipe("slime-trail-hex", |formula, gadgets| build(formula, gadgets, ROLES, Lattice::Hex))
        .with_summary("QBF to Slime Trail on the hexagonal grid")
        .with_roles(&ROLES)
        .with_claims(&["lattice=hex", SIZE, AREA, "strategy", "assumptions"]);

pub(super) const KING: Recipe =
    recipe("slime-trail-king", |formula, gadgets| build(formula, gadgets, ROLES, Lattice::King))
        .with_summary("QBF to Slime Trail on the king's grid")
        .with_roles(&ROLES)
        .with_claims(&["lattice=king", SIZE, AREA, "strategy", "assumptions"]);

pub(super) const SQUARE: Recipe = recipe("slime-trail-square", |formula, gadgets| {
    build(formula, gadgets, SQUARE_ROLES, Lattice::Square)
})
.with_summary("QBF to Slime Trail on the square grid")
.with_roles(&SQUARE_ROLES)
.with_claims(&["lattice=square", SQUARE_SIZE, SQUARE_AREA, "strategy", "assumptions"])
.with_max_size(4);

const fn recipe(name: &'static str, build: fn(&Formula, &Gadgets) -> Result<Setup>) -> Recipe {
    Recipe::from_qbf(name, Ruleset::SLIME_TRAIL, build)
        .with_citation("our own, not refereed; after Ferland and Burke (arXiv 1712.04496)")
        .with_caveat(SLIME_TRAIL_CAVEAT)
        .with_max_size(6)
}

fn build(
    formula: &Formula,
    gadgets: &Gadgets,
    roles: [&str; 2],
    lattice: Lattice,
) -> Result<Setup> {
    embed(&planar_board(formula, roles.map(|role| gadgets.get(role)))?, lattice, |_| Length::Odd)
}

fn planar_board(formula: &Formula, [tap, crossover]: [&Gadget; 2]) -> Result<Setup> {
    let formula = Padded::new(formula, Exists, formula.prefix().last().copied().unwrap_or(Exists));
    let count = formula.names().len();
    let links =
        ClauseLinks::plan(count, formula.clauses(), |literal| usize::from(literal.is_positive()));
    // A vertex becomes some twenty cells.
    refuse_if_too_large(links.crossings().saturating_mul(20 * crossover.vertex_count()), "cells")?;

    let mut board = Setup::new(Ruleset::SLIME_TRAIL);
    let mut token =
        Token { at: board.graph_mut().add_vertex("start"), mover: Blue, trail: Vec::new() };
    let (mut routes, mut link_ends) = (Vec::new(), Vec::new());
    for (variable, name) in formula.names().iter().enumerate() {
        let owner = if formula.quantifier(variable) == Exists { Blue } else { Red };
        if variable > 0 {
            token.go_to_new(&mut board, &format!("{name}.fork"), owner);
        }
        let join = board.graph_mut().add_vertex(format!("{name}.join"));
        let (mut sides, mut ends) = ([token.clone(), token.clone()], [Vec::new(), Vec::new()]);
        for (side, token) in sides.iter_mut().enumerate() {
            let literal = formula.literal_name(Literal::new(variable, side == 1));
            for number in 1..=links.occurrences(variable)[side] {
                let copy =
                    tap.stamp(&mut board, &format!("{literal}.{number}"), &[], |point| point);
                let route = copy.route("through").ok_or_else(|| {
                    Error::new(format!(
                        "`{}` needs the route `through`, for the legend",
                        tap.role()
                    ))
                })?;
                token.go_to(&mut board, copy.port("in"), Red);
                token.trail.extend(&route[1..]);
                token.at = copy.port("out");
                // Blue leaves a clause or a crossover, and Red must be the one to enter the tap.
                let end = board.graph_mut().add_vertex(format!("{literal}.{number}.end"));
                board.graph_mut().add_edge(end, copy.port("link"));
                ends[side].push(end);
            }
            if ends[side].is_empty() {
                let mover = token.mover.opponent();
                token.go_to_new(&mut board, &format!("{literal}.unused"), mover);
            }
            token.go_to(&mut board, join, Red);
        }
        routes.push(sides.map(|side| side.trail));
        link_ends.push(ends);
        token = Token { at: join, mover: Red, trail: Vec::new() };
    }

    let clauses: Vec<_> = links.clauses().collect();
    let mut link_starts = Vec::new();
    if clauses.is_empty() {
        token.go_to_new(&mut board, "no-clause", Blue);
        board.add_piece(token.at, Blue);
    }
    let choices = token.fork(&mut board, "choice", Red, clauses.len());
    for ((index, tracks), mut token) in clauses.into_iter().zip(choices) {
        let exits = token.fork(&mut board, &format!("clause-{}", index + 1), Blue, tracks.len());
        link_starts.extend(exits.iter().map(|exit| exit.at));
    }
    links.build(&mut board, crossover, &link_starts, &link_ends, 0.0)?;

    make_names_distinct(board.graph_mut());
    let legend = formula.legend(|literal| {
        let route = &routes[literal.variable()][usize::from(!literal.is_positive())];
        route.iter().map(|&vertex| board.graph().names()[vertex].clone()).collect()
    });
    board.graph_mut().set_legend(legend);
    Ok(board)
}

/// The token on its way through the board that is being built.
#[derive(Clone)]
struct Token {
    at: usize,
    mover: Player,
    /// The vertices entered since the last variable's join.
    trail: Vec<usize>,
}

impl Token {
    /// Builds a way to a vertex, of one edge or two, so that `mover` is to move there.
    fn go_to(&mut self, board: &mut Setup, vertex: usize, mover: Player) {
        let graph = board.graph_mut();
        let pad =
            (self.mover == mover).then(|| graph.add_vertex(format!("pad.{}", graph.names().len())));
        for next in pad.into_iter().chain([vertex]) {
            graph.add_edge(std::mem::replace(&mut self.at, next), next);
            self.trail.push(next);
        }
        self.mover = mover;
    }

    fn go_to_new(&mut self, board: &mut Setup, name: &str, mover: Player) {
        let vertex = board.graph_mut().add_vertex(name);
        self.go_to(board, vertex, mover);
    }

    /// Builds a row of forks at which `chooser` picks one of so many ways on. Gives the token at each.
    fn fork(&mut self, board: &mut Setup, name: &str, chooser: Player, ways: usize) -> Vec<Self> {
        let way = |number: usize| {
            // The last fork has room for two ways.
            if number == 1 || number < ways {
                self.go_to_new(board, &format!("{name}.{number}"), chooser);
            }
            Self { trail: Vec::new(), ..*self }
        };
        (1..=ways).map(way).collect()
    }
}
