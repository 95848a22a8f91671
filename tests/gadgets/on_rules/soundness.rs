//! No pair that is proved differs in any host. The hosts here are any facts and moves, and are put
//! around the two by code that the prover does not share.

use reductio::prove::{Options, Verdict, prove_rules};
use reductio::{Limits, Random};
use serde_json::{Value, json};

use super::{assert_refuted, board, certificate, result, verifies};

const SHARED: [&str; 2] = ["s", "t"];
const FACTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ends,
    Loops,
    Puzzle,
}

/// Draws the parts of one side: the gadget, or the host.
struct Maker<'a> {
    kind: Kind,
    side: &'static str,
    random: &'a mut Random,
}

impl Maker<'_> {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.below(words.len())]
    }

    fn fact(&mut self) -> String {
        format!("{} {}", self.side, self.random.below(FACTS))
    }

    fn facts(&mut self, one_in: usize) -> Vec<String> {
        if self.random.one_in(one_in) { vec![self.fact()] } else { Vec::new() }
    }

    /// Where play must end, each move uses up a fact that none adds.
    fn a_move(&mut self, name: String) -> Value {
        let (mut needs, mut removes) = (self.facts(2), self.facts(2));
        if self.kind == Kind::Ends || self.random.one_in(3) {
            let fuel = format!("{} fuel {}", self.side, self.random.below(FACTS));
            needs.push(fuel.clone());
            removes.push(fuel);
        }
        let is_puzzle = self.kind == Kind::Puzzle;
        json!({
            "name": name, "needs": needs, "forbids": self.facts(4), "removes": removes, "adds": self.facts(2),
            "by": if is_puzzle { "first" } else { self.pick(&["first", "second", "either", "either"]) },
            "again": is_puzzle || self.random.one_in(5),
        })
    }

    fn ending(&mut self) -> Value {
        let winners = ["first", "second", "tie", "mover", "opponent"];
        let winner = if self.kind == Kind::Puzzle { "first" } else { self.pick(&winners) };
        json!({"needs": [self.fact()], "forbids": self.facts(2), "winner": winner})
    }

    fn rules(&mut self, endings: usize) -> Value {
        let own =
            (0..self.random.between(1, 3)).map(|number| format!("{} move {number}", self.side));
        let names: Vec<String> = own.chain(SHARED.map(str::to_owned)).collect();
        let moves: Vec<Value> = names.into_iter().map(|name| self.a_move(name)).collect();
        let mut facts = [self.facts(1), self.facts(3)].concat();
        facts.extend((0..FACTS).map(|number| format!("{} fuel {number}", self.side)));
        let endings: Vec<Value> = (0..endings).map(|_| self.ending()).collect();
        json!({"facts": facts, "moves": moves, "endings": endings})
    }

    fn model(&mut self) -> Value {
        let endings = usize::from(self.random.one_in(3));
        let mut model = self.rules(endings);
        let is_puzzle = self.kind == Kind::Puzzle;
        let stuck = self.pick(&["opponent", "opponent", "mover", "first", "second", "tie"]);
        model["stuck"] = json!(if is_puzzle { "second" } else { stuck });
        if self.kind != Kind::Ends {
            model["endless"] =
                json!(if is_puzzle { "second" } else { self.pick(&["first", "second", "tie"]) });
        }
        model
    }

    /// The same rules with one change, so that many pairs are nearly alike without being so.
    fn changed(&mut self, rules: &Value) -> Value {
        let mut rules = rules.clone();
        let moves = rules["moves"].as_array_mut().unwrap();
        let (at, fresh) = (self.random.below(moves.len()), self.random.below(1 << 30));
        let other = self.a_move(format!("new {fresh}"));
        match self.random.below(6) {
            0 => moves.push(other),
            1 if !SHARED.iter().any(|&name| moves[at]["name"] == name) && moves.len() > 3 => {
                drop(moves.remove(at))
            }
            2 => {
                // The move must now be prepared.
                let ready = format!("ready {fresh}");
                let by = moves[at]["by"].clone();
                moves[at]["needs"].as_array_mut().unwrap().push(json!(ready));
                let fuel = [format!("fuel {fresh}")];
                moves.push(json!({"name": ready, "by": by, "again": true, "needs": fuel, "removes": fuel, "adds": [ready]}));
                rules["facts"].as_array_mut().unwrap().push(json!(fuel[0]));
            }
            3 => moves[at]["by"] = other["by"].clone(),
            _ => {
                let key = self.pick(&["forbids", "adds", "again"]);
                moves[at][key] = other[key].clone();
            }
        }
        rules
    }
}

/// A shared move has the conditions and the effects of both halves.
fn around(host: &Value, inside: &Value) -> Value {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let joined = |one: &Value, other: &Value, key: &str| {
        json!([list(&one[key]), list(&other[key])].concat())
    };
    let is_shared = |mv: &Value| SHARED.iter().any(|&name| mv["name"] == name);
    let mut moves = list(&joined(host, inside, "moves"));
    moves.retain(|mv| !is_shared(mv));
    for ours in list(&inside["moves"]).into_iter().filter(is_shared) {
        for hosts in list(&host["moves"]).iter().filter(|mv| mv["name"] == ours["name"]) {
            let mut both = ours.clone();
            for key in ["needs", "forbids", "removes", "adds"] {
                both[key] = joined(&ours, hosts, key);
            }
            if ours["by"] == "either" {
                both["by"] = hosts["by"].clone();
            }
            if hosts["by"] == "either" || hosts["by"] == both["by"] {
                moves.push(both);
            }
        }
    }
    let mut whole = inside.clone();
    whole["game"] = json!("rules");
    whole["moves"] = json!(moves);
    for key in ["facts", "endings"] {
        whole[key] = joined(inside, host, key);
    }
    whole
}

fn assert_sound(kind: Kind, pairs: usize, hosts: usize) {
    let mut random = Random::new(28, kind as u64);
    let mut options = Options::default();
    options.limits = Limits::nodes(20_000);
    let (mut proved, mut refuted, mut unknown, mut told_apart) = (0, 0, 0, 0);
    while proved < pairs {
        let mut maker = Maker { kind, side: "gadget", random: &mut random };
        let model = maker.model();
        let gadget =
            (0..maker.random.between(1, 2)).fold(model.clone(), |it, _| maker.changed(&it));
        if gadget == model {
            continue;
        }
        let mutant = maker.changed(&gadget);
        let proof = prove_rules(&board(&gadget), &board(&model), &SHARED, &options).unwrap();
        let mut maker = Maker { kind, side: "host", random: &mut random };
        let hosts: Vec<Value> = (0..hosts).map(|number| maker.rules(number % 3)).collect();
        let differs = |inside: &Value| {
            hosts.iter().find(|host| result(&around(host, inside)) != result(&around(host, &model)))
        };
        match proof.verdict {
            Verdict::Proved => proved += 1,
            Verdict::Refuted => {
                assert_refuted(&proof);
                refuted += 1;
                continue;
            }
            Verdict::Unknown => {
                assert!(!proof.to_string().contains("bug"), "{proof}{gadget}\n{model}");
                unknown += 1;
                continue;
            }
        }
        assert_eq!(differs(&gadget), None, "{kind:?}: {gadget}\nacts as {model}");
        // A search with a bug would offer such claims for rules that they do not fit.
        if differs(&mutant).is_some() {
            let mut forged = certificate(&proof);
            forged["simulation"]["gadget"]["moves"] = in_full(&mutant["moves"]);
            assert!(!verifies(&forged), "{kind:?}: {mutant}\nacts as {model}");
            told_apart += 1;
        }
    }
    println!(
        "{kind:?}: {proved} proved, {refuted} refuted, {unknown} unknown, {told_apart} forged"
    );
    assert!(
        refuted > 0 && told_apart > 0 && unknown < proved,
        "{kind:?}: {refuted} {told_apart} {unknown}"
    );
}

fn in_full(moves: &Value) -> Value {
    let mut moves = moves.clone();
    for mv in moves.as_array_mut().unwrap() {
        for key in ["needs", "forbids", "removes", "adds"] {
            if mv[key].is_null() {
                mv[key] = json!([]);
            }
        }
    }
    moves
}

#[test]
fn no_gadget_that_is_proved_on_rules_changes_a_result() {
    for kind in [Kind::Ends, Kind::Loops, Kind::Puzzle] {
        assert_sound(kind, 40, 10);
    }
}

#[test]
#[ignore = "takes minutes"]
fn nor_does_any_of_thousands() {
    for kind in [Kind::Ends, Kind::Loops, Kind::Puzzle] {
        assert_sound(kind, 3000, 40);
    }
}
