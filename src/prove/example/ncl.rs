//! A puzzle's gadget as a vertex of constraint logic. Each port is the far end of an arc, which points
//! in while a piece stands there. So a move onto the port `a` is `a in`, and one off it is `a out`.

use itertools::Itertools;

use crate::Result;
use crate::certificate::simulation::{HostLaws, Statement};
use crate::gadget::interface::hosts::Pair;
use crate::gadget::interface::{Effort, Fault, Interface, Reading};
use crate::gadget::{Gadget, NclVertex};

use crate::game::Fact;
use crate::prove::on_rules::named_rules;

/// The outer error is that of the game's own function.
pub(super) fn statement(
    gadget: &Gadget,
    vertex: NclVertex,
    effort: Effort,
    should_stop: &dyn Fn() -> bool,
) -> Result<Result<Statement, Reading>> {
    let no_board = |fault: Fault| Ok(Err(Reading::NoBoard(fault)));
    let bare_host = match Pair::new(gadget, gadget) {
        Ok(pair) => pair.bare_host(),
        Err(fault) => return no_board(fault),
    };
    let Some(alone) = gadget.inside(&bare_host).rules()? else {
        return no_board("the game has no board that is the gadget alone");
    };
    let inward = [0, 1, 2].map(|arc| gadget.piece_on(gadget.ports[arc]).is_some());
    let arcs = gadget.ports().collect_array().expect("a vertex has three ports");
    if !alone.is_puzzle() {
        return no_board("only a puzzle's gadget can act as a vertex of constraint logic");
    } else if !vertex.allows(inward) {
        return no_board(
            "too few arcs point in at the start; one does if a piece stands on its port",
        );
    }
    let mut ours = named_rules(&alone);
    let mut turns = vec![Vec::new(); ours.move_names.len()];
    for (port, arc) in arcs.into_iter().enumerate() {
        let signs = signs_of_a_piece(&bare_host, port)?;
        for (rule, turns) in ours.book.moves.iter().zip(&mut turns) {
            let sign = |(fact, value): (Fact, bool)| {
                let name = &ours.fact_names[fact.index()];
                signs.iter().find(|sign| sign.0 == *name).map(|sign| sign.1 == value)
            };
            // A move may clear the facts of other kinds of piece as it brings its own.
            if let Some(is_onto) = rule.effects().filter_map(sign).max() {
                turns.push(format!("{arc} {}", if is_onto { "in" } else { "out" }));
            }
        }
    }
    if effort == Effort::Full {
        let interface = match Interface::read(gadget, gadget, effort, should_stop)? {
            Reading::Split(interface) => interface,
            other => return Ok(Err(other)),
        };
        let mut inner = ours.move_names.iter().zip(&turns).filter(|(_, turns)| turns.is_empty());
        if !inner.all(|(name, _)| interface.inner_moves().contains(name)) {
            return Ok(Err(Reading::Tangled("a host has a part in a move that is at no port")));
        }
    }
    let model = named_rules(&vertex.rules(arcs, inward)?);
    let mut shared = model.move_names.clone();
    for (name, turns) in ours.move_names.iter_mut().zip(turns) {
        if turns.is_empty() {
            *name = format!("inner {name}");
        } else {
            *name = turns.join(", ");
            shared.push(name.clone());
        }
    }
    let shared = shared.into_iter().unique().collect();
    Ok(Ok(Statement::new([ours, model], shared, HostLaws::PUZZLE)))
}

/// The facts that a piece on a port changes, each with the value that it then has.
fn signs_of_a_piece(bare_host: &Gadget, port: usize) -> Result<Vec<(String, bool)>> {
    let true_facts = |piece: Option<&str>| -> Result<Vec<String>> {
        let mut board = bare_host.clone();
        board.set_piece(bare_host.ports[port], piece);
        let Some(rules) = board.rules()? else { return Ok(Vec::new()) };
        let true_ones = rules.book.start.iter().positions(|&is_true| is_true);
        Ok(true_ones.map(|fact| rules.fact_names[fact].clone()).collect())
    };
    let (without, mut signs) = (true_facts(None)?, Vec::new());
    for kind in &bare_host.piece_kinds {
        let with = true_facts(Some(kind))?;
        signs.extend(with.iter().filter(|it| !without.contains(it)).map(|it| (it.clone(), true)));
        signs.extend(without.iter().filter(|it| !with.contains(it)).map(|it| (it.clone(), false)));
    }
    Ok(signs)
}
