//! Mutation: every single change to a gadget is judged.
//!
//! A mutant that breaks its contract, and that `check` lets pass, has *survived*. Either the
//! reduction does not need all of the contract, or the harness is blind to the fault.

use std::cell::LazyCell;
use std::sync::atomic::Ordering;

use itertools::Itertools;

use super::choices::{TOO_LARGE_TO_EDIT, can_edit, mutations};
use super::edit::{self, Edit};
use super::mutation::{Fate, Mutant, Mutation};
use crate::gadget::{Gadget, Gadgets};
use crate::prove::budget::{Budget, Stop};
use crate::prove::contract::judge::ContractJudge;
use crate::prove::contract::witness::witness;
use crate::prove::example::judge::ExampleJudge;
use crate::prove::harness::{Harness, HarnessJudge, Ruling};
use crate::prove::judge::Judge;
use crate::prove::options::Options;
use crate::prove::report::{Breach, Verdict};
use crate::reduce::Recipe;
use crate::{Error, ErrorKind, Result, check};

/// Applies every single change: an edge dropped, added or subdivided; a set dropped, or given one
/// member more or less; a guard or a colour dropped or changed.
///
/// A refuted mutant is put into the shipped reductions that use its role, which are checked with
/// the settings in `harness`: first without routes, so that a changed winner is what catches it, and
/// then with the gadget's own. A new role has no reductions, so random hosts stand in for them.
///
/// At the timeout, the mutants that are left are listed as unknown. A gadget too large to edit is an error.
pub fn mutate(gadget: &Gadget, harness: &check::Options, options: &Options) -> Result<Mutation> {
    refuse_if_too_large(gadget)?;
    let budget = Budget::start(&options.limits);
    if gadget.is_by_example() {
        let judge = ExampleJudge::new(gadget, budget)?;
        let mut mutation = Mutation::new(gadget, judge.prove(gadget)?.verdict);
        add_mutants(
            &mut mutation,
            gadget,
            &judge,
            options,
            Verdict::Unknown,
            |edited, _, mutant| {
                by_example(&judge, edited, mutant);
            },
        );
        return judge.failure().map(|()| mutation);
    }
    let recipes = recipes_with_a_place_for(gadget);
    let harnesses = recipes.iter().map(|&recipe| Harness::of_recipe(recipe, harness));
    let harnesses = harnesses.collect::<Result<Vec<_>>>()?;
    let checker = HarnessJudge::new(&harnesses, options);
    // A reduction that refuses any gadget without routes has caught nothing by refusing a mutant.
    let needs_routes =
        LazyCell::new(|| matches!(checker.check(&edit::bare(gadget)), Ruling::Failed(_)));
    let check_mutant = |edited: &Gadget, edit: &Edit, mutant: &mut Mutant| {
        let mut ruling = checker.check(edited);
        let lacks_routes = matches!(ruling, Ruling::Failed(_)) && *needs_routes;
        if lacks_routes || matches!(ruling, Ruling::Agreed(_)) {
            if let Some(with_play) = edit.apply_with_play(gadget) {
                mutant.file = with_play.to_toml();
                ruling = checker.check(&with_play);
            } else if lacks_routes {
                ruling = checker.check(&edit.apply(gadget));
            }
        }
        note(ruling, Fate::Survived, mutant);
    };
    let judge = ContractJudge::new(gadget, &options.others, budget)?;
    let original = match judge.accepts(gadget) {
        Ok(true) => Verdict::Proved,
        Ok(false) => Verdict::Refuted,
        Err(_) => Verdict::Unknown,
    };
    let mut mutation = Mutation::new(gadget, original);
    mutation.reductions = recipes.iter().map(|recipe| recipe.name()).collect();
    add_mutants(
        &mut mutation,
        gadget,
        &judge,
        options,
        Verdict::Unknown,
        |edited, edit, mutant| {
            let check = |mutant: &mut Mutant| check_mutant(edited, edit, mutant);
            let check = Some(check).filter(|_| !recipes.is_empty());
            if let Err(stop) = by_contract(&judge, check, edited, mutant) {
                mutant.limit = Some(format!("No verdict: {stop}."));
            }
        },
    );
    Ok(mutation)
}

/// As [`mutate`], with a reduction as the only judge: a mutant is caught, or it agrees.
pub fn mutate_against(
    gadget: &Gadget,
    harness: &Harness,
    options: &Options,
) -> Result<Mutation<check::Verdict>> {
    refuse_if_too_large(gadget)?;
    let (judge, original) = HarnessJudge::starting_from(gadget, harness, options)?;
    let mut mutation = Mutation::new(gadget, original.verdict());
    mutation.is_judged_by_a_reduction = true;
    let unknown = check::Verdict::Inconclusive;
    add_mutants(&mut mutation, gadget, &judge, options, unknown, |edited, _, mutant| {
        let ruling = judge.rule(edited);
        mutant.verdict = ruling.verdict();
        if let Ruling::Agreed(cases) = ruling {
            mutant.cases = Some(cases);
        }
        note(ruling, Fate::Agreed, mutant);
    });
    Ok(mutation)
}

fn refuse_if_too_large(gadget: &Gadget) -> Result<()> {
    if can_edit(gadget) {
        return Ok(());
    }
    let cause = format!("`{}` cannot be mutated: {TOO_LARGE_TO_EDIT}", gadget.role());
    Err(Error::of_kind(ErrorKind::TooLarge, cause))
}

/// The sound reductions of the catalogue that use the gadget's role. A gadget that has the name of a
/// shipped role, but not its game and ports, is of a new one.
fn recipes_with_a_place_for(gadget: &Gadget) -> Vec<Recipe> {
    let fits = Gadgets::shipped().any(|shipped| {
        (shipped.role(), shipped.game(), shipped.is_misere())
            == (gadget.role(), gadget.game(), gadget.is_misere())
            && shipped.ports().eq(gadget.ports())
    });
    let uses_it =
        |recipe: &Recipe| recipe.should_agree() && recipe.roles().contains(&gadget.role());
    let recipes = Recipe::ALL.iter().copied().filter(|recipe| fits && uses_it(recipe));
    // With fewer other gadgets about, a counterexample is easier to read.
    recipes.sorted_by_key(|recipe| recipe.roles().len()).collect()
}

/// The mutants state no routes. Each is `unknown` until `settle` says otherwise.
fn add_mutants<V: Copy>(
    mutation: &mut Mutation<V>,
    gadget: &Gadget,
    judge: &dyn Judge,
    options: &Options,
    unknown: V,
    settle: impl Fn(&Gadget, &Edit, &mut Mutant<V>),
) {
    let bare = edit::bare(gadget);
    for edit in mutations(&bare) {
        let mut mutant = Mutant::new(edit.in_words(&bare), unknown);
        if let Err(stop) = judge.budget().check_clock() {
            mutant.limit = Some(format!("Not tried: {stop}."));
        } else {
            options.progress.fetch_add(1, Ordering::Relaxed);
            let edited = edit.apply(&bare);
            mutant.file = edited.to_toml();
            settle(&edited, &edit, &mut mutant);
        }
        mutation.mutants.push(mutant);
    }
}

/// Gives the mutant its fate by a ruling of the harness.
fn note<V>(ruling: Ruling, if_agreed: Fate, mutant: &mut Mutant<V>) {
    mutant.fate = match ruling {
        Ruling::Agreed(_) => if_agreed,
        Ruling::Refuted(_) | Ruling::Failed(_) => Fate::Caught,
        Ruling::GaveUp(_) | Ruling::Inconclusive(_) | Ruling::Stopped(_) => Fate::Unknown,
    };
    match ruling {
        Ruling::Agreed(_) => {}
        Ruling::Refuted(found) => mutant.counterexample = Some(*found),
        Ruling::Failed(error) => mutant.error = Some(error.to_string()),
        Ruling::GaveUp(error) => mutant.limit = Some(format!("No verdict: {error}")),
        Ruling::Inconclusive(reasons) => {
            let reasons = reasons.iter().unique().join("; ");
            mutant.limit = Some(format!("No verdict, as `check` is inconclusive: {reasons}."));
        }
        Ruling::Stopped(stop) => mutant.limit = Some(format!("No verdict: {stop}.")),
    }
}

fn by_example(judge: &ExampleJudge, gadget: &Gadget, mutant: &mut Mutant) {
    let proof = judge.verdict_on(gadget);
    (mutant.verdict, mutant.breach, mutant.limit) = (proof.verdict, proof.breach, proof.limit);
    mutant.fate = match proof.verdict {
        Verdict::Proved => Fate::Proved,
        Verdict::Refuted => Fate::Caught,
        Verdict::Unknown => Fate::Unknown,
    };
}

/// `check` gives a refuted mutant its fate in the reductions of its role. A new role has none.
fn by_contract(
    judge: &ContractJudge,
    check: Option<impl FnOnce(&mut Mutant)>,
    gadget: &Gadget,
    mutant: &mut Mutant,
) -> Result<(), Stop> {
    let Some((breach, assembly)) = judge.breach(gadget)? else {
        (mutant.fate, mutant.verdict) = (Fate::Proved, Verdict::Proved);
        mutant.file = judge.with_play(gadget.clone()).to_toml();
        return Ok(());
    };
    mutant.verdict = Verdict::Refuted;
    let is_new_role = check.is_none();
    if let Some(check) = check {
        check(mutant);
    }
    let breach = mutant.breach.insert(breach);
    if breach.property == Breach::CONTRACT && (is_new_role || mutant.fate == Fate::Survived) {
        breach.witness = witness(&assembly, &mut judge.budget().clone())?;
    }
    if is_new_role {
        let is_caught = breach.witness.is_some() || breach.property == Breach::PLANAR;
        mutant.fate = if is_caught { Fate::Caught } else { Fate::Survived };
    }
    Ok(())
}
