//! Tests of the soundness argument, against solvers that share no code with the proof.

use super::assembly::Assembly;
use super::judge::{ContractJudge, Explain, search_in};
use super::meaning::possible_entries;
use super::slime_trail;
use super::witness::{bare_hosts, outcomes};
use crate::check::{self, Formulas};
use crate::gadget::{Gadget, Gadgets, Role};
use crate::game::{Outcome, Player, Rules};
use crate::prove::budget::Budget;
use crate::prove::editing::{choices, edit};
use crate::prove::host::Host;
use crate::prove::judge::Judge;
use crate::qbf::Quantifier;
use crate::reduce::{Reading, Recipe};
use crate::{Limits, Random, Result};

fn judge(gadget: &Gadget) -> Result<ContractJudge> {
    ContractJudge::new(gadget, &Gadgets::default(), Budget::start(&Limits::default()))
}

fn shipped(role: &str) -> Gadget {
    Gadgets::default().get(role).clone()
}

fn proved_mutants(gadget: &Gadget) -> Vec<Gadget> {
    let (judge, edits) = (judge(gadget).unwrap(), choices::mutations(gadget));
    let mutants = edits.into_iter().map(|edit| edit.apply(gadget));
    mutants.filter(|mutant| judge.accepts(mutant).unwrap()).collect()
}

/// The results of those hosts that meet the assumptions: the bare gadget, and then random ones.
#[track_caller]
fn agreed_results(assembly: &Assembly, hosts: usize, random: &mut Random) -> Vec<Outcome> {
    let random_hosts = (0..hosts).map(|_| assembly.random_host(random.between(1, 6), random));
    let hosts = bare_hosts(assembly).chain(random_hosts);
    hosts.filter_map(|host| agreed_result(assembly, &host)).collect()
}

#[track_caller]
fn agreed_result(assembly: &Assembly, host: &Host) -> Option<Outcome> {
    let both = outcomes(host, assembly, &mut Budget::start(&Limits::default())).unwrap()?;
    let (gadget, board) = (&assembly.gadget, assembly.board(host));
    assert_eq!(both.expected, both.actual, "{}{}", gadget.to_toml(), board.to_json());
    Some(both.actual)
}

/// A proof must not be empty: some host that forces an entry meets the assumptions, and an exit
/// leads to each state.
#[track_caller]
fn assert_says_something(assembly: &Assembly, random: &mut Random) {
    let Assembly { gadget, contract, .. } = assembly;
    let mut entries = possible_entries(contract, &contract.states[0]).cycle().take(2000);
    let is_met = entries.any(|entry| {
        let host = assembly.random_host(random.between(1, 4), random);
        agreed_result(assembly, &assembly.entered(host, entry)).is_some()
    });
    assert!(is_met, "no host meets {}", gadget.to_toml());
    let first_exits = || contract.states[0].entries.iter().flat_map(|entry| &entry.exits);
    for state in 1..contract.states.len() - 1 {
        assert!(first_exits().any(|exit| exit.then == state), "{}", gadget.to_toml());
    }
}

#[test]
fn a_proved_gadget_and_its_ideal_give_the_same_winner_in_random_hosts() {
    let mut random = Random::new(1, 0);
    for role in Role::ALL {
        let gadget = shipped(role.name);
        let judge = judge(&gadget).unwrap();
        let mut results = agreed_results(&judge.shown(&gadget), 3000, &mut random);
        for assembly in judge.assemblies(&gadget) {
            results.extend(agreed_results(&assembly, 50, &mut random));
        }
        for mutant in proved_mutants(&edit::bare(&gadget)) {
            results.extend(agreed_results(&judge.shown(&mutant), 200, &mut random));
        }
        for winner in [Outcome::First, Outcome::Second] {
            let count = results.iter().filter(|&&result| result == winner).count();
            assert!(count > 100, "{}: {winner} in only {count} hosts", role.name);
        }
    }
}

const VERTICES: [&str; 6] = ["p", "q", "r", "u", "v", "w"];

fn pick<'a>(random: &mut Random, words: &[&'a str]) -> &'a str {
    words[random.below(words.len())]
}

/// A new role with the ports p, q and r, no edges, and a contract that uses every kind of term.
fn random_role(rules: Rules, random: &mut Random) -> Gadget {
    let mut text =
        format!("role = 'x'\ngame = '{rules}'\nports = ['p', 'q', 'r']\nedges = {VERTICES:?}\n");
    if !rules.has_goals() && random.one_in(3) {
        text += "misere = true\n";
    }
    text += "[contract]\n";
    let has_second_state = random.one_in(2);
    if !rules.deletes_edges() {
        // An entry uses up a link, but not an arc out.
        let [p, r] =
            [0, 1].map(|_| 1 + usize::from(random.one_in(4)) - usize::from(rules.is_directed()));
        text +=
            &format!("links = {{ p = {p}, q = {}, r = {r} }}\n", random.between(0, 4).div_ceil(2));
    } else if rules.is_directed() && random.one_in(2) {
        text += "inlets = 'p'\n";
    }
    for (state, entries) in
        [("s", ["p", "r"]), ("t", ["r", "q"])].into_iter().take(1 + usize::from(has_second_state))
    {
        text += &format!("[[contract.states]]\nname = '{state}'\n");
        let keys = [
            ("goals", rules.keeps_a_goal_in_reach()),
            ("open", !rules.deletes_edges()),
            ("red-guarded", rules.has_goals()),
        ];
        for (key, _) in keys.into_iter().filter(|key| key.1) {
            text += &format!("{key} = '{}'\n", pick(random, &["", "", "", "p", "q", "r"]));
        }
        for (index, port) in entries.into_iter().enumerate().take(random.between(1, 2)) {
            text += &format!(
                "[[contract.states.entries]]\nat = '{port}'\nby = '{}'\n",
                pick(random, &["first", "second", "either"])
            );
            let players = ["entrant", "opponent", "either"];
            if (state, index) != ("s", 0) && !random.one_in(4) {
                let winners = &["entrant", "opponent", "tie"][..2 + usize::from(rules.can_tie())];
                text += &format!("winner = '{}'\n", pick(random, winners));
                continue;
            }
            text += &format!("chooser = '{}'\n", pick(random, &players));
            for _ in 0..random.between(1, 2) {
                let (at, by) = (pick(random, &["q", "r"]), pick(random, &players));
                text += &format!(
                    "[[contract.states.entries.exits]]\nat = '{at}'\nby = '{by}'\n{}\n",
                    pick(random, &["", "then = 't'"][..1 + usize::from(has_second_state)])
                );
            }
        }
    }
    text.parse().unwrap()
}

#[test]
fn random_gadgets_that_meet_random_contracts_give_the_ideal_winner_in_every_game() {
    for (stream, &rules) in (0..).zip(Rules::ALL) {
        let mut random = Random::new(2, stream);
        let (mut proved, mut decided) = (0, 0);
        for _ in 0..700 {
            let role = random_role(rules, &mut random);
            let Ok(judge) = judge(&role) else { continue };
            let mut candidates = (0..60).map(|_| {
                let mut gadget = role.clone();
                for _ in 0..random.between(1, 7) {
                    let (one, other) = (random.below(VERTICES.len()), random.below(VERTICES.len()));
                    let edit = if rules.has_goals() && random.one_in(3) {
                        edit::Edit::AddGuard(one, Player::BOTH[other % 2])
                    } else {
                        edit::Edit::AddEdge(one, other)
                    };
                    gadget = edit.apply(&gadget);
                }
                gadget
            });
            if let Some(gadget) = candidates.find(|gadget| judge.accepts(gadget).unwrap()) {
                proved += 1;
                assert_says_something(&judge.shown(&gadget), &mut random);
                decided += agreed_results(&judge.shown(&gadget), 100, &mut random).len();
            }
        }
        assert!(proved > 20 && decided > 800, "{rules}: {proved} proved, {decided} hosts");
    }
}

/// As when a user edits a shipped file, and leaves its routes and harmless moves as they were.
#[test]
fn a_mutant_that_is_proved_with_the_old_routes_passes_check() {
    let mut checked = 0;
    for (role, reduction) in [
        ("wire", Recipe::SLIME_TRAIL),
        ("exists", Recipe::SLIME_TRAIL),
        ("forall", Recipe::SLIME_TRAIL),
        ("diamond", Recipe::UNDIRECTED_GEOGRAPHY),
    ] {
        for mutant in proved_mutants(&shipped(role)) {
            let file = mutant.to_toml();
            let reduction = reduction.reduction(&Gadgets::default().with(mutant));
            let results =
                check::check(&Formulas::default(), &*reduction, &check::Options::with_cases(120))
                    .unwrap();
            assert_eq!(results.verdict, check::Verdict::Agreed, "{file}{results}");
            checked += 1;
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn the_variables_as_described_fail_just_where_a_tap_is_shared_or_unlinked() {
    for quantifier in [Quantifier::Exists, Quantifier::Forall] {
        let fault = |occurrences| {
            let assembly = slime_trail::variable(
                Reading::AsDescribed,
                &Gadgets::default(),
                "tap",
                quantifier,
                occurrences,
            );
            search_in(&assembly, Explain::No, &mut Budget::start(&Limits::default()))
                .unwrap()
                .err()
                .map(|breach| breach.property)
        };
        assert_eq!(
            [[1, 1], [2, 1], [1, 0]].map(fault),
            [None, Some("contract"), Some("deviation")]
        );
    }
}
