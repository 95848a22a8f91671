//! Reading and writing gadget files and their contracts.

use reductio::gadget::{Gadget, Role};
use reductio::prove::{Options, Verdict, prove};

use super::{proof, text};

/// Two moves, after which the entrant is to move again.
pub const DELAY: &str = r#"role = "delay"
game = "directed-edge-geography"
ports = ["In", "out"]
edges = ["In > m > out"]
[[contract.states]]
name = "fresh"
entries = [{ at = "In", exits = [{ at = "out", by = "opponent" }] }]
"#;

#[test]
fn a_written_gadget_reads_back_as_the_same_one() {
    let others = ["faults/shared-tap", "faults/dead-end", "alternatives/arc-with-loop"];
    for name in Role::ALL.iter().map(|role| role.name).chain(others) {
        let gadget: Gadget = text(name).parse().unwrap();
        let written = gadget.to_toml();
        let (before, after) = (gadget.to_setup(), written.parse::<Gadget>().unwrap().to_setup());
        let edges = |diagram: &reductio::games::Setup| {
            let ends = |&(from, to): &(usize, usize)| {
                let mut ends = [from, to].map(|end| diagram.graph().names()[end].clone());
                ends[..if diagram.graph().is_directed() { 0 } else { 2 }].sort();
                ends
            };
            let mut edges: Vec<_> = diagram.graph().edges().iter().map(ends).collect();
            edges.sort();
            edges
        };
        assert_eq!(edges(&before), edges(&after), "{written}");
        let (old, new) = (proof(&text(name)), proof(&written));
        assert_eq!(
            (old.verdict, old.promises, old.assumptions),
            (new.verdict, new.promises, new.assumptions)
        );
        for key in ["harmless", "[routes]", "[positions]"] {
            assert_eq!(text(name).contains(key), written.contains(key), "{written}");
        }
    }
}

#[test]
fn keywords_may_be_in_any_case_but_names_may_not() {
    let mut wire = text("wire");
    for word in ["role", "\"wire\"", "edges", "blue-guards", "[routes]", "through", "[positions]"] {
        wire = wire.replace(word, &word.to_uppercase());
    }
    assert_eq!(wire.parse::<Gadget>().unwrap(), text("wire").parse().unwrap());
    let mut shouted = text("faults/dead-end");
    for word in
        ["contract", "states", "game", "slime-trail", "links", "at =", "\"either\"", "route-by"]
    {
        shouted = shouted.replace(word, &word.to_uppercase());
    }
    assert_eq!(proof(&shouted), proof(&text("faults/dead-end")));
    assert!(DELAY.replace("at = \"In\"", "at = \"in\"").parse::<Gadget>().is_err());
}

#[test]
fn a_users_contract_is_proved_or_refuted() {
    assert_eq!(proof(DELAY).verdict, Verdict::Proved);
    assert_eq!(proof(&DELAY.replace("opponent", "entrant")).verdict, Verdict::Refuted);
}

#[test]
fn a_bad_contract_is_an_error_with_its_line() {
    let entries = DELAY.lines().last().unwrap();
    let edits = [
        (entries, "", 1, "allows no entry"),
        ("at = \"In\"", "at = \"\"", 1, "allows no entry"),
        ("\"fresh\"", "\" \"", 6, "a state needs a name"),
        ("at = \"In\"", "at = \"m\"", 7, "unknown port `m`"),
        ("\"opponent\"", "\"green\"", 7, "unknown player `green`"),
        ("by = ", "then = \"later\", by = ", 7, "unknown state `later`"),
        ("exits", "winner = \"first\", exits", 7, "either a `winner` or `exits`"),
        ("exits = [", "exits = [{ at = \"out\", by = \"first\" }, ", 7, "needs a `chooser`"),
        (
            "entries = [",
            "entries = [{ at = \"In\", winner = \"first\" }, ",
            7,
            "has this entry already",
        ),
        ("entries", "goals = \"In\"\nentries", 7, "no meaning in directed-edge-geography"),
        ("entries", "colour = 1\nentries", 7, "unknown field `colour`"),
        ("[[", "routes = { x = \"In m out\" }\n[[", 5, "names this route"),
    ];
    for (old, new, line, cause) in edits {
        let error = DELAY.replacen(old, new, 1).parse::<Gadget>().unwrap_err();
        assert!(error.to_string().contains(cause) && error.line() == Some(line), "{error}");
    }
    let (without, contract) = DELAY.split_at(DELAY.find("[[").unwrap());
    assert!(
        prove(&without.parse().unwrap(), &Options::default())
            .unwrap_err()
            .to_string()
            .contains("needs a `[contract]`")
    );
    assert!(
        (text("arc") + contract)
            .parse::<Gadget>()
            .unwrap_err()
            .to_string()
            .contains("has its own contract")
    );
}
