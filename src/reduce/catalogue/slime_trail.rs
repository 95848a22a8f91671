//! QBF to planar Slime Trail, after Ferland and Burke. The gadgets are rebuilt from the paper's prose,
//! without its figures.
//!
//! Play runs through a variable gadget and a wire for each variable, and deletes one side of each.
//! Then Red picks a clause, and Blue follows a link to a tap. Blue wins if the tap's side survived.

pub(crate) mod variable;

use self::variable::VariableGadget;
use crate::Result;
use crate::gadget::{Gadgets, SLIME_TRAIL_CAVEAT};
use crate::games::{Ruleset, Setup};
use crate::qbf::{Formula, Literal, Quantifier};
use crate::reduce::itinerary::Itinerary;
use crate::reduce::{ClauseLinks, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    recipe("slime-trail", |formula, gadgets| build(formula, gadgets, Reading::Repaired))
        .with_summary("QBF to planar Slime Trail")
        .with_roles(&[
            "exists",
            "forall",
            "tap",
            "joint",
            "stub",
            "wire",
            "choice",
            "clause",
            "crossover",
        ]);

pub(super) const AS_DESCRIBED: Recipe =
    recipe("slime-trail-as-described", |formula, gadgets| build(formula, gadgets, Reading::AsDescribed))
        .with_summary("known to fail: its gadgets are rebuilt from the paper's prose, without its figures, so its faults are those of our reading")
        .with_roles(&["exists", "forall", "tap", "wire", "choice", "clause", "crossover"])
        .known_to_fail();

const fn recipe(name: &'static str, build: fn(&Formula, &Gadgets) -> Result<Setup>) -> Recipe {
    Recipe::from_qbf(name, Ruleset::SLIME_TRAIL, build)
        .with_citation("after Ferland and Burke (arXiv 1712.04496)")
        .with_caveat(SLIME_TRAIL_CAVEAT)
        .with_claims(&[
            "planar",
            "assumptions",
            "simple",
            "size<=15l^2 + 8l + 4m + 150n + 80",
            "connected",
            "deviation",
        ])
}

/// Which reading of the prose to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Repaired,
    /// With three faults of our reading: shared taps, inverted polarity and dead ends.
    AsDescribed,
}

impl Reading {
    /// The side whose taps a literal is linked to. Playing side b (1) sets the variable true and
    /// deletes that side, so a positive literal belongs on side a (0).
    fn side(self, literal: Literal) -> usize {
        usize::from(literal.is_positive() == (self == Self::AsDescribed))
    }
}

const WIRE_WIDTH: f64 = 5.0;

fn build(formula: &Formula, gadgets: &Gadgets, reading: Reading) -> Result<Setup> {
    let padded = formula.alternating_from(Quantifier::Exists);
    let links =
        ClauseLinks::plan(padded.prefix().len(), padded.clauses(), |literal| reading.side(literal));
    let count =
        |roles: &[&str]| roles.iter().map(|role| gadgets.get(role).vertex_count()).sum::<usize>();
    refuse_if_too_large(
        links.crossings().saturating_mul(count(&["crossover"]))
            + padded.prefix().len() * count(&["exists", "wire", "stub", "stub"])
            + padded.literal_count() * count(&["tap", "joint"])
            + padded.clauses().len() * count(&["clause"]),
        "vertices",
    )?;
    let mut names = vec![None; padded.prefix().len()];
    formula
        .alternating_places(Quantifier::Exists)
        .into_iter()
        .enumerate()
        .for_each(|(variable, place)| names[place] = Some(formula.name(variable)));

    let mut board = Setup::new(Ruleset::SLIME_TRAIL);
    let mut itinerary = Itinerary::new();
    let mut taps = Vec::new();
    let (mut last_out, mut x) = (None, 0.0);
    for (place, (name, &quantifier)) in names.into_iter().zip(padded.prefix()).enumerate() {
        let label = name.clone().unwrap_or_else(|| format!("pad-{}", place + 1));
        let variable = VariableGadget::stamp(
            &mut board,
            gadgets,
            reading,
            &label,
            quantifier,
            links.occurrences(place),
            x,
        );
        match last_out {
            Some(out) => connect(&mut board, &mut itinerary, out, variable.frame.port("start")),
            None => board.set_start(variable.frame.port("start")),
        }
        match name {
            Some(name) => itinerary.choose(name, variable.routes),
            None => itinerary.pad(variable.routes),
        }
        x += variable.width + 1.0;
        let wire = gadgets.get("wire").stamp(
            &mut board,
            &format!("wire-{}", place + 1),
            &[],
            |[dx, dy]| [x + dx, dy],
        );
        connect(&mut board, &mut itinerary, variable.frame.port("out"), wire.port("start"));
        itinerary.follow(wire.route("through"));
        variable
            .joints
            .iter()
            .chain([&variable.frame, &wire])
            .for_each(|stamp| itinerary.allow_harmless_moves(stamp));
        taps.push(variable.taps);
        (last_out, x) = (Some(wire.port("out")), x + WIRE_WIDTH + 1.0);
    }

    let choice =
        gadgets.get("choice").stamp(&mut board, "clause-choice", &[], |[dx, dy]| [x + dx, dy]);
    board
        .graph_mut()
        .add_edge(last_out.expect("the prefix is padded to one variable"), choice.port("start"));
    // With no clauses the choice reaches no goal, so Red may not enter it.
    if !padded.clauses().is_empty() {
        itinerary.step_to(choice.port("start"));
    }
    add_clauses(&mut board, gadgets, &links, choice.port("c0"), &taps, x + 1.0)?;
    itinerary.attach_to(&mut board);
    Ok(board)
}

/// `taps` holds, for each variable and side, the tap of each occurrence. `hub` stands at `hub_x`.
fn add_clauses(
    board: &mut Setup,
    gadgets: &Gadgets,
    links: &ClauseLinks,
    hub: usize,
    taps: &[[Vec<usize>; 2]],
    hub_x: f64,
) -> Result<()> {
    let widths = || links.clauses().map(|(_, tracks)| tracks.len());
    let x = hub_x + 2.0 + widths().map(|width| width.max(1)).sum::<usize>() as f64 / 2.0;
    let mut starts = Vec::new();
    for (index, tracks) in links.clauses() {
        let last = tracks.clone().last().unwrap_or(tracks.start);
        let y = links.height(tracks.start).midpoint(links.height(last));
        let name = format!("clause-{}", index + 1);
        let clause =
            gadgets.get("clause").stamp(board, &name, &[("c0", hub)], |[dx, dy]| [x + dx, y + dy]);
        starts.extend(tracks.map(|_| clause.port("c")));
    }
    let fan_width = 2.0 + widths().max().unwrap_or(0) as f64 / 2.0;
    links.build(board, gadgets.get("crossover"), &starts, taps, x + fan_width)
}

fn connect(board: &mut Setup, itinerary: &mut Itinerary, out: usize, start: usize) {
    board.graph_mut().add_edge(out, start);
    itinerary.step_to(start);
}
