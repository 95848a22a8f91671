//! Certificates of gadget proofs. `src/prove/contract/tests.rs` plants bugs in the search.

use reductio::Limits;
use reductio::certificate::Rejection;
use reductio::gadget::{Gadget, Gadgets};
use reductio::prove::{Options, Verdict, prove};
use serde_json::{Value, json};

use super::support::project;
use super::{gadget, proof, text};

fn certificate(name: &str) -> String {
    proof(&text(name)).certificate().unwrap()
}

fn verify_with(gadget: &Gadget, certificate: &str, options: &Options) -> Result<(), Rejection> {
    gadget.verify(&certificate.parse().unwrap(), options).unwrap()
}

fn verify(gadget: &Gadget, certificate: &str) -> Result<(), String> {
    verify_with(gadget, certificate, &Options::default()).map_err(|cause| cause.to_string())
}

/// The names of the files under `gadgets/`, or in a folder of it.
fn names_in(folder: &str) -> Vec<String> {
    let files = project("gadgets").join(folder).read_dir().unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(format!("{folder}/{}", name.strip_suffix(".toml")?))).collect()
}

#[test]
fn every_shipped_gadget_has_a_certificate_that_verifies() {
    let names = [".", "alternatives", "parts"].map(names_in).concat();
    assert!(names.len() >= 25, "{names:?}");
    for name in names {
        assert_eq!(verify(&gadget(&name), &certificate(&name)), Ok(()), "{name}");
    }
}

/// Cases are known by their order, so this fails if the checker's changes.
#[test]
fn stored_certificates_still_verify() {
    for name in ["arc", "crossover", "diamond", "misere-arc", "square-tap", "wire"] {
        let read = |path: String| std::fs::read_to_string(project(&path)).unwrap();
        let gadget = read(format!("tests/released/efcb884/gadgets/{name}.toml")).parse().unwrap();
        let certificate = read(format!("tests/data/certificates/{name}.json"));
        assert_eq!(verify(&gadget, &certificate), Ok(()), "{name}");
    }
}

/// A grid has a perfect matching, so who moves first on it wins, after many choices.
#[test]
fn a_long_strategy_is_certified() {
    let cell = |row, column| format!("v{row}_{column}");
    let rows = (0..4).map(|row| (0..6).map(|column| cell(row, column)).collect::<Vec<_>>());
    let columns = (0..6).map(|column| (0..4).map(|row| cell(row, column)).collect());
    let paths: Vec<String> = rows.chain(columns).map(|path| path.join(" ")).collect();
    let file = format!(
        "role = 'grid'\ngame = 'undirected-vertex-geography'\nports = ['v0_0']\nedges = {paths:?}\n\
         contract.states = [{{ name = 'fresh', entries = [{{ at = 'v0_0', winner = 'opponent' }}] }}]"
    );
    let certificate: Value = proof(&file).certificate().unwrap().parse().unwrap();
    assert!(certificate["contract"][0]["strategies"][0].as_array().unwrap().len() > 32);
    assert_eq!(verify(&file.parse().unwrap(), &certificate.to_string()), Ok(()));
}

#[test]
fn a_refuted_gadget_has_no_certificate() {
    for name in names_in("faults") {
        let proof = proof(&text(&name));
        assert_eq!((proof.verdict, proof.certificate()), (Verdict::Refuted, None), "{name}");
    }
}

#[test]
fn a_certificate_is_for_one_gadget_and_one_contract() {
    let (file, certificate) = (text("misere-arc"), certificate("misere-arc"));
    let rejection = |file: String| verify(&file.parse().unwrap(), &certificate).unwrap_err();
    assert!(rejection(text("alternatives/misere-arc-small")).contains("differ in the graph"));
    assert!(rejection(text("arc")).contains("differ in the game"));
    let other_contract = file.replace("chooser = \"opponent\"", "chooser = \"entrant\"");
    assert!(rejection(other_contract).contains("differ in the contract"));
    assert!(rejection(text("tap")).contains("this role needs 32"));
}

#[test]
fn the_certificate_of_a_part_is_for_the_other_parts_too() {
    let other_tap = "role = 'tap'\nedges = ['tap']\nred-guards = ['tap']";
    let mut options = Options::default();
    options.others = Gadgets::default().with(other_tap.parse().unwrap());
    let rejection = verify_with(&gadget("exists"), &certificate("exists"), &options).unwrap_err();
    assert!(rejection.to_string().contains("on side b: it is for another gadget"), "{rejection}");
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

/// The same gadget and contract, but for one edge, so that only the proof can be at fault.
#[test]
fn a_proof_does_not_carry_over_to_a_refuted_gadget() {
    let file = |edges: &str| {
        let entry = "{ at = 'a', exits = [{ at = 'b', by = 'opponent' }] }";
        format!(
            "role = 'delay'\ngame = 'directed-edge-geography'\nports = ['a', 'b']\n\
             edges = [{edges}]\ncontract.states = [{{ name = 'fresh', entries = [{entry}] }}]"
        )
    };
    let certificate = proof(&file("'a > m > b', 'z > m'")).certificate().unwrap();
    let mut forged: Value = certificate.parse().unwrap();
    list(&mut forged["contract"][0]["statement"]["edges"])[2].as_array_mut().unwrap().reverse();
    let mutant = file("'a > m > b', 'm > z'");
    assert_eq!(proof(&mutant).verdict, Verdict::Refuted);
    let cause = verify(&mutant.parse().unwrap(), &forged.to_string()).unwrap_err();
    assert!(cause.starts_with("lemma 0: "), "{cause}");
}

#[test]
fn each_kind_of_damage_is_rejected_with_its_cause() {
    type Damage = fn(&mut Value);
    let damages: [(&str, Damage, &str); 10] = [
        ("wire", |it| list(&mut it["lemmas"]).clear(), "no lemma covers the start"),
        (
            "arc",
            |it| list(&mut it["lemmas"]).retain(|it| it["situation"]["state"] == 0),
            "lemma allow",
        ),
        ("wire", |it| _ = list(&mut it["lemmas"][0]["cases"]).pop(), "a case has no strategy"),
        ("wire", |it| list(&mut it["lemmas"][0]["cases"]).push(json!(0)), "more cases"),
        ("wire", |it| it["lemmas"][0]["cases"][0] = json!(u32::MAX), "there is no strategy"),
        ("wire", |it| it["route_cases"] = json!([]), "the routes: a case has no strategy"),
        ("wire", |it| list(&mut it["strategies"]).fill(json!([])), "no legal move at vertex"),
        ("wire", |it| it["lemmas"][1]["situation"]["state"] = json!(99), "lemma"),
        (
            "arc",
            |it| {
                let mut lemma = it["lemmas"][0].clone();
                lemma["situation"]["leaving"] = json!({"door": 7, "by": "first"});
                list(&mut it["lemmas"]).push(lemma);
            },
            "no such door",
        ),
        ("wire", |it| it["statement"]["vertex_count"] = json!(u64::MAX), "another gadget"),
    ];
    for (name, damage, cause) in damages {
        let mut file: Value = certificate(name).parse().unwrap();
        damage(&mut file["contract"][0]);
        let rejection = verify(&gadget(name), &file.to_string()).unwrap_err();
        assert!(rejection.contains(cause), "`{rejection}` lacks `{cause}`");
    }
}

#[test]
fn no_changed_digit_makes_the_checker_panic() {
    let (gadget, certificate) = (gadget("arc"), certificate("arc"));
    let digits = certificate.match_indices(|sign: char| sign.is_ascii_digit());
    let mut rejected = 0;
    for ((at, _), number) in digits.zip(["0", "1", "7", "200", "4294967295"].iter().cycle()) {
        let damaged = format!("{}{number}{}", &certificate[..at], &certificate[at + 1..]);
        if let Ok(damaged) = damaged.parse() {
            rejected += usize::from(gadget.verify(&damaged, &Options::default()).unwrap().is_err());
        }
    }
    assert!(rejected > 50, "{rejected}");
}

#[test]
fn a_limit_is_no_verdict() {
    let mut options = Options::default();
    options.limits = Limits::nodes(10);
    let rejection = verify_with(&gadget("wire"), &certificate("wire"), &options).unwrap_err();
    assert!(rejection.is_inconclusive(), "{rejection}");

    options.limits = Limits::default();
    options.limits.memory = 600;
    let proof = prove(&gadget("wire"), &options).unwrap();
    assert_eq!((proof.verdict, proof.certificate()), (Verdict::Unknown, None));
    assert!(proof.limit.unwrap().contains("--memory"));
}

#[cfg(feature = "cli")]
mod command {
    use serde_json::{Value, json};

    use super::super::support::Desk;
    use super::text;

    fn desk() -> Desk {
        let desk = Desk::new();
        desk.write("arc.toml", &text("arc")).write("wire.toml", &text("wire"));
        desk.run("reductio gadget prove arc.toml --certificate arc.json").exits(0).says("proved");
        desk
    }

    #[test]
    fn verify_takes_what_prove_wrote() {
        let desk = desk();
        desk.run("reductio verify arc.toml arc.json").exits(0).says("valid: the gadget `arc`");
        desk.run("reductio gadget prove arc.toml --certificate - | reductio verify arc.toml -")
            .exits(0);
        desk.run("reductio verify wire.toml arc.json").exits(1).says("invalid: it is for another");
        desk.run("reductio verify arc.toml arc.json --max-nodes 3").exits(3).says("--max-nodes");
        desk.run("reductio verify arc.toml arc.json --misere").complains("no flags for boards");
    }

    #[test]
    fn a_proof_by_example_is_for_its_gadget() {
        let desk = Desk::new();
        let head = "role = 'leaves'\ngame = 'node-kayles'\nports = ['p']\nacts-as = ['p z']";
        desk.write("three.toml", &format!("{head}\nedges = ['p a', 'p b', 'p c']"));
        desk.write("two.toml", &format!("{head}\nedges = ['p a', 'p b']"));
        desk.run("reductio gadget prove three.toml --certificate proof.json").exits(0);
        desk.run("reductio verify three.toml proof.json").exits(0).says("`leaves` is proved");
        desk.run("reductio verify two.toml proof.json").exits(1).says("invalid");
    }

    #[test]
    fn a_proof_on_rules_is_verified_with_its_boards_or_alone() {
        let desk = Desk::new();
        for names in ["a", "ab", "abc"] {
            let facts: Vec<char> = names.chars().collect();
            let spare = |name| json!({"name": name, "needs": [name], "removes": [name]});
            let moves: Vec<Value> = facts.iter().map(spare).collect();
            desk.write(
                names,
                &json!({"game": "rules", "facts": facts, "moves": moves}).to_string(),
            );
        }
        desk.run("reductio gadget prove ab --acts-as a --shared a").exits(1);
        desk.run("reductio gadget prove abc --acts-as a --shared a --certificate proof").exits(0);
        desk.run("reductio verify abc proof --acts-as a").exits(0);
        desk.run("reductio verify proof").exits(0).says(r#"the shared moves ["a"]"#);
        desk.run("reductio verify ab proof --acts-as a").exits(1);
        desk.run("reductio gadget prove abc --acts-as a --certificate a").complains("is an input");
        desk.run("reductio gadget prove abc").complains("--acts-as");
    }

    #[test]
    fn a_file_of_the_wrong_kind_is_called_so() {
        let desk = desk();
        desk.write("board.json", r#"{"game": "node-kayles", "edges": [["a", "b"]]}"#);
        desk.run("reductio verify board.json arc.json")
            .complains("board.json: this file holds a board");
        desk.run(
            "reductio solve board.json --certificate won.json && reductio verify arc.toml won.json",
        )
        .complains("the certificate is for a board");
    }

    #[test]
    fn a_damaged_file_is_refused_with_its_place() {
        let desk = desk();
        let whole = desk.read("arc.json");
        for (damaged, cause) in [
            (whole[..whole.len() / 2].to_owned(), "cut off"),
            (whole.replacen("\"format\":1", "\"format\":2", 1), "format 2 is not supported"),
            (whole.replacen("\"left\":\"", "\"left\":\"x", 1), "hexadecimal"),
            (whole.replacen("\"lemmas\"", "\"lemma\"", 1), "unknown field `lemma`"),
        ] {
            let ran = desk.write("bad.json", &damaged).run("reductio verify arc.toml bad.json");
            ran.complains("bad.json: ").complains(cause);
        }
    }

    #[test]
    fn a_certificate_replaces_only_another() {
        let desk = desk();
        let prove = "reductio gadget prove arc.toml --certificate";
        desk.run(&format!("{prove} arc.toml")).complains("is an input");
        desk.run(&format!("{prove} wire.toml")).complains("holds a gadget");
        assert_eq!([desk.read("arc.toml"), desk.read("wire.toml")], ["arc", "wire"].map(text));

        let before = desk.read("arc.json");
        desk.write("wrong.toml", "role = 'arc'\nedges = ['tail head']");
        desk.run("reductio gadget prove wrong.toml --certificate arc.json").exits(1);
        assert_eq!(desk.read("arc.json"), before);
        desk.run("reductio gadget prove wire.toml --certificate arc.json").exits(0);
        desk.run("reductio verify wire.toml arc.json").exits(0);
    }
}
