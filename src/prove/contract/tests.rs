//! The checker holds when the search is wrong. A bug is planted by giving the search a gadget or a
//! contract that is not quite the real one, as if it had overlooked a move, an entry or a rule.

use std::borrow::Cow;
use std::sync::Arc;

use super::assembly::Assembly;
use super::judge::{ContractJudge, Explain, search_in};
use crate::Limits;
use crate::certificate::contract::{Certificate, verify};
use crate::gadget::contract::Contract;
use crate::gadget::{Gadget, Gadgets, Guard};
use crate::game::Player;
use crate::prove::budget::Budget;
use crate::prove::report::Breach;

fn budget() -> Budget {
    Budget::start(&Limits::default())
}

fn search(assembly: &Assembly) -> Result<Certificate, Box<Breach>> {
    search_in(assembly, Explain::Yes, &mut budget()).unwrap().map_err(Box::new)
}

/// What the checker says of a certificate that is passed off as one for this assembly.
fn passed_off(certificate: &Certificate, assembly: &Assembly) -> Result<(), String> {
    let statement = assembly.statement();
    let certificate = Certificate { statement: statement.clone(), ..certificate.clone() };
    verify(&statement, &certificate, &mut budget().meter).map_err(|cause| cause.to_string())
}

fn shipped() -> Vec<Gadget> {
    let folders = ["", "alternatives", "parts"]
        .map(|folder| format!("{}/gadgets/{folder}", env!("CARGO_MANIFEST_DIR")));
    let paths = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let paths = paths.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let gadgets = paths.map(|path| crate::files::read(path, str::parse::<Gadget>).unwrap());
    gadgets.filter(|gadget| !gadget.is_by_example()).collect()
}

/// Each edge and guard dropped, each guard given to the other player, and some of both added.
fn mutants(gadget: &Gadget) -> Vec<Gadget> {
    let mut mutants = Vec::new();
    let mut add = |change: &dyn Fn(&mut Gadget)| {
        mutants.push(gadget.clone());
        change(mutants.last_mut().unwrap());
    };
    for edge in 0..gadget.edges().len() {
        add(&|mutant| _ = mutant.edges_mut().remove(edge));
    }
    for (index, guard) in gadget.guards.iter().enumerate() {
        add(&|mutant| _ = mutant.guards.remove(index));
        add(&|mutant| mutant.guards[index].owner = guard.owner.opponent());
    }
    let count = gadget.names().len();
    for vertex in 0..count {
        add(&|mutant| mutant.edges_mut().push((vertex, (3 * vertex + 2) % count)));
        if gadget.has_goals() {
            let owner = Player::BOTH[vertex % 2];
            add(&|mutant| mutant.guards.push(Guard { vertex, owner, position: None }));
        }
    }
    mutants
}

#[test]
fn a_search_that_misreads_the_graph_is_caught() {
    let (mut refuted, mut proved) = (0, 0);
    for gadget in shipped() {
        let judge = ContractJudge::new(&gadget, &Gadgets::default(), budget()).unwrap();
        let whole = judge.shown(&gadget);
        let certificate = search(&whole).unwrap();
        assert_eq!(passed_off(&certificate, &whole), Ok(()), "{}", gadget.role());
        let refuted_before = refuted;
        for mutant in mutants(&whole.gadget) {
            let mutant = Assembly::of_one(&mutant, &whole.contract);
            match search(&mutant) {
                Ok(its_own) => {
                    assert_eq!(passed_off(&its_own, &mutant), Ok(()), "{}", gadget.role());
                    proved += 1;
                }
                Err(breach) if breach.property == Breach::PLANAR => {}
                Err(breach) => {
                    assert!(passed_off(&certificate, &mutant).is_err(), "{breach}");
                    refuted += 1;
                }
            }
        }
        assert!(refuted > refuted_before, "{}", gadget.role());
    }
    assert!(refuted > 500 && proved > 100, "{refuted} refuted, {proved} proved");
}

/// The gadget is refuted, a search that sees the contract as `misread` proves it, and the checker
/// rejects that proof.
#[track_caller]
fn assert_caught(file: &str, misread: impl Fn(&mut Contract), cause: &str) {
    let gadget: Gadget = file.parse().unwrap();
    let real = Assembly::of_one(&gadget, gadget.contract.as_ref().unwrap());
    assert!(search(&real).is_err());
    let mut contract = Arc::clone(&real.contract);
    misread(Arc::make_mut(&mut contract));
    let gadget = Cow::Borrowed(&gadget);
    let planted = Assembly { label: String::new(), gadget, contract, part: Vec::new() };
    let rejection = passed_off(&search(&planted).unwrap(), &real).unwrap_err();
    assert!(rejection.contains(cause), "{rejection}");
}

fn file(game: &str, edges: &str, states: &str) -> String {
    format!(
        "role = 'x'\ngame = '{game}'\nports = ['a', 'b']\nedges = {edges}\ncontract.states = [{states}]"
    )
}

#[test]
fn a_search_that_skips_a_case_is_caught() {
    let through = "{ at = 'a', by = 'first', exits = [{ at = 'b', by = 'opponent' }] }";
    let fresh = |more: &str| format!("{{ name = 'fresh', entries = [{through}, {more}] }}");

    // It skips an entry.
    let back = fresh("{ at = 'b', winner = 'entrant' }");
    let text = file("directed-edge-geography", "['a > m > b']", &back);
    assert_caught(&text, |contract| contract.states[0].entries.truncate(1), "not legal");

    // It skips turning back.
    let text = file("undirected-edge-geography", "['a m b z']", &fresh(""));
    let forget = |contract: &mut Contract| {
        contract.states.iter_mut().for_each(|state| state.returns.clear());
    };
    assert_caught(&text, forget, "no exit and lemma allow that");

    // It tries only open links. If that of `b` is closed, the second player is stuck there, and wins.
    let entry = "{ at = 'a', by = 'first', exits = [{ at = 'b', by = 'second' }] }";
    let state = format!("{{ name = 'fresh', entries = [{entry}] }}");
    let text = file("undirected-vertex-geography", "['a m b']\nmisere = true", &state);
    let all_open = |contract: &mut Contract| contract.states[0].open = contract.doors.clone();
    assert_caught(&text, all_open, "a case has no strategy");

    // It forgets that play is misère.
    let dead_end = "{ name = 'fresh', entries = [{ at = 'a', winner = 'entrant' }] }";
    let text = file("directed-edge-geography", "['a > m', 'b > m']\nmisere = true", dead_end);
    assert_caught(&text, |contract| contract.misere = false, "it loses inside the gadget");

    // It does not look at the state after an exit.
    let spent = "{ name = 'fresh', entries = [{ at = 'a', exits = [{ at = 'b', by = 'opponent', then = 'spent' }] }] }, \
                 { name = 'spent', entries = [{ at = 'a', winner = 'entrant' }] }";
    let text = file("directed-edge-geography", "['a > m > b']", spent);
    assert_caught(&text, |contract| contract.states[1].entries.clear(), "not legal");
}
