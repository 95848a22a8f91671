//! Proof on rules: one set of facts and moves acts as another, given the moves that the host shares.

mod automaton;
mod refutation;

use itertools::Itertools;

pub(super) use self::refutation::refutation;
use super::budget::{Budget, Stop};
use super::host::limits_per_board;
use super::options::Options;
use super::report::Proof;
use super::simulation::simulate;
use crate::certificate::simulation::{HostLaws, NamedRules, Statement};
use crate::error::excerpt;
use crate::games::RulesBoard;
use crate::solve::solve;
use crate::{Error, Result};

/// Proves or refutes that `gadget` gives the same result as `model` in every host.
///
/// A host has facts, moves and endings of its own. It may allow or forbid a move that is named in
/// `shared` at any time, and sees it made. It sees nothing else of the gadget, whose endings come
/// before its own. The host of two puzzles is a puzzle.
///
/// It is an error if neither has a move of a shared name, if the two differ in `stuck` or `endless`,
/// or if play can loop inside one and they state no `endless`.
///
/// ```
/// use reductio::game::MoveRule;
/// use reductio::games::RulesBoard;
/// use reductio::prove::{Options, Verdict, prove_rules};
///
/// let spare_moves = |count: usize| {
///     let mut rules = RulesBoard::new();
///     for name in (0..count).map(|number| number.to_string()) {
///         let left = [rules.true_fact(&name)];
///         rules.add_move(name, MoveRule::by_either().needs(left).removes(left)).unwrap();
///     }
///     rules
/// };
/// let proof = prove_rules(&spare_moves(3), &spare_moves(1), &[], &Options::default())?;
/// assert_eq!(proof.verdict, Verdict::Proved);
/// # Ok::<(), reductio::Error>(())
/// ```
pub fn prove_rules(
    gadget: &RulesBoard,
    model: &RulesBoard,
    shared: &[&str],
    options: &Options,
) -> Result<Proof> {
    let statement = statement_of(gadget, model, shared)?;
    let mut proof = Proof::named("the gadget");
    let names = statement.shared.iter().map(|name| format!("`{name}`")).join(", ");
    proof.assumptions.push(match &names[..] {
        "" => "the host shares no move and no fact with it".to_owned(),
        _ => format!("the host shares no fact with it, and may only allow, forbid and see {names}"),
    });
    if statement.host == HostLaws::PUZZLE {
        proof.assumptions.push("the host is a puzzle".to_owned());
    } else if gadget.book.endless.is_none() {
        proof.assumptions.push("play on the whole board ends".to_owned());
    }
    if !(gadget.book.endings.is_empty() && model.book.endings.is_empty()) {
        proof.assumptions.push("its endings come before the host's".to_owned());
    }
    proof.promises = vec!["every host has the same result with it as with the model".to_owned()];
    let budget = Budget::start(&options.limits);
    for board in [gadget, model].into_iter().filter(|board| board.book.endless.is_none()) {
        solve(board.game()?, &limits_per_board(&budget)).map_err(|error| board.explain(error))?;
    }
    let found = simulate(statement.clone(), &mut budget.clone());
    if found == Err(Stop::Endless) {
        return Err(Error::new(Stop::Endless));
    }
    proof.conclude(found, || refutation(&statement, &mut budget.clone()));
    Ok(proof)
}

pub(super) fn statement_of(
    gadget: &RulesBoard,
    model: &RulesBoard,
    shared: &[&str],
) -> Result<Statement> {
    gadget.game()?;
    model.game()?;
    let names = || gadget.move_names.iter().chain(&model.move_names).map(String::as_str);
    if let Some(name) = shared.iter().find(|name| !names().contains(*name)) {
        let known = names().unique().take(12).map(excerpt).join(", ");
        let name = excerpt(name);
        return Err(Error::new(format!(
            "`shared` has `{name}`, and neither the gadget nor the model has such a move. \
             Their moves include: {known}"
        )));
    }
    let (ours, theirs) = (&gadget.book, &model.book);
    if (ours.stuck, ours.endless) != (theirs.stuck, theirs.endless) {
        let key = if ours.stuck == theirs.stuck { "endless" } else { "stuck" };
        return Err(Error::new(format!(
            "the gadget and the model differ in `{key}`, which is a rule of the whole board"
        )));
    }
    let are_puzzles = gadget.is_puzzle() && model.is_puzzle();
    let host = if are_puzzles { HostLaws::PUZZLE } else { HostLaws::ANY };
    let shared = shared.iter().unique().map(|&name| name.to_owned()).collect();
    Ok(Statement::new([gadget, model].map(named_rules), shared, host))
}

pub(super) fn named_rules(board: &RulesBoard) -> NamedRules {
    NamedRules {
        book: (*board.book).clone(),
        fact_names: board.fact_names.clone(),
        move_names: board.move_names.clone(),
    }
}
