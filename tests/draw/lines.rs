//! What is said of a line of play: of puzzles, loops, sets, grids and deviations.

use reductio::check::{Formulas, Options, check};
use reductio::game::AnyGame;
use reductio::games::Setup;
use reductio::qbf::Formula;
use reductio::reduce::{Claim, Recipe, Reduced, Reduction};
use reductio::view::{Format, Subject};
use serde_json::{Value, json};

use crate::games::{played, render, subject};
use crate::pictures::{narrated, reduced};

fn perfect(mut subject: Subject) -> Subject {
    assert_eq!(subject.play_on(&Default::default()).unwrap(), None);
    subject
}

fn page_data(subject: &Subject) -> Value {
    let html = render(subject, Format::Html);
    let data = html.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    serde_json::from_str(data).unwrap()
}

#[test]
fn a_puzzle_is_solvable_or_not_and_has_no_players() {
    let path = json!([["a", "b"], ["b", "c"], ["c", "d"]]);
    // Either stone would come to stand beside the other.
    let star = json!([["a", "d"], ["b", "d"]]);
    for (edges, stones, verdict) in [
        (path, json!(["a"]), "is solvable, in 3 moves."),
        (star, json!(["a", "b"]), "is unsolvable."),
    ] {
        let board =
            json!({ "game": "sliding-tokens", "edges": edges, "stones": stones, "target": "d" });
        let subject = perfect(subject(board));
        let (svg, steps) = (render(&subject, Format::Svg), page_data(&subject)["steps"].clone());
        assert!(svg.contains(verdict), "{svg}");
        let said = steps
            .as_array()
            .unwrap()
            .iter()
            .map(|step| format!("{} {}", step["sentence"], step["reason"]));
        for text in said.chain([svg]) {
            assert!(!text.contains("player") && !text.contains("wins"), "{text}");
        }
    }
}

/// Either player may switch the light, and the second may also end the game, and lose.
fn switch(endless: &str) -> Value {
    let moves = json!([
        { "name": "quit", "by": "second", "adds": ["over"] },
        { "name": "on", "forbids": ["lit"], "adds": ["lit"] },
        { "name": "off", "needs": ["lit"], "removes": ["lit"] },
    ]);
    json!({ "game": "rules", "facts": [], "moves": moves, "endings": [{ "needs": ["over"], "winner": "first" }], "endless": endless })
}

#[test]
fn perfect_play_that_never_ends_is_shown_as_a_loop() {
    for (endless, result) in [("second", "the second player wins"), ("tie", "tie")] {
        let subject = perfect(subject(switch(endless)));
        let tex = render(&subject, Format::Tikz);
        let caption = tex.lines().find(|line| line.contains("a loop")).unwrap();
        assert!(
            caption.starts_with("% Moves 1 and 2 are a loop, back to the start.")
                && caption.contains(result),
            "{caption}"
        );
        let data = page_data(&subject);
        assert_eq!((&data["length"], &data["steps"][2]["repeats"]), (&json!(3), &json!(0)));
    }
    let slide = json!({ "game": "sliding-tokens", "edges": [["a", "b"], ["b", "c"], ["c", "d"]], "stones": ["a"], "target": "d" });
    assert_eq!(
        played(slide, "a-b b-c c-b", Format::Tikz).matches("[first arrow, looping]").count(),
        2
    );
}

#[test]
fn only_the_set_that_ends_the_game_is_said_to_decide_it() {
    let last = |game: &str, sets: Value, line: &str| {
        let board = json!({ "game": game, "sets": sets }).to_string().parse().unwrap();
        narrated(&board, line).pop().unwrap()["sentence"].as_str().unwrap().to_owned()
    };
    let sets = json!([["a", "f"], ["a", "b", "c"]]);
    assert_eq!(
        last("maker-breaker", sets.clone(), "b a c f"),
        "Breaker claims f. No move is left, so Breaker wins."
    );
    assert_eq!(
        last("avoider-enforcer", sets.clone(), "b a c f"),
        "Enforcer claims f. No move is left, so Avoider wins."
    );
    assert!(
        last("avoider-enforcer", sets.clone(), "a b f")
            .ends_with("completes the set {a, f}, so Enforcer wins.")
    );
    assert!(last("maker-maker", sets, "b a c f").contains("completes the set {a, f}, so"));
}

#[test]
fn a_line_on_a_grid_says_where_it_is_heading_and_names_its_clause() {
    let formula: Formula = "∃x (x)".parse().unwrap();
    let subject = perfect(
        Subject::of_board(reduced(Recipe::SLIME_TRAIL_SQUARE, &formula)).with_formula(&formula),
    );
    let svg = render(&subject, Format::Svg);
    let data = page_data(&subject);
    let line = &data["steps"].as_array().unwrap()[..data["length"].as_u64().unwrap() as usize];
    let said: String = line.iter().map(|step| step["sentence"].as_str().unwrap()).collect();
    for part in
        [", towards ", "and so challenges clause 1.", "clause 1's literal x, which is true."]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(line.len() > 41 && 3 * svg.matches("class=\"number").count() < line.len());
}

/// Any formula's board is one on which the legend's move and `stray` are the first player's two moves.
struct Strays {
    is_declared_harmless: bool,
}

impl Reduction for Strays {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "strays"
    }

    fn reduce(&self, formula: &Formula) -> reductio::Result<Reduced> {
        let harmless = if self.is_declared_harmless { vec!["stray"] } else { vec![] };
        let variable = json!({ "true": ["a"], "false": ["a"], "harmless": harmless });
        let legend = json!({ "variables": vec![variable; formula.prefix().len()] });
        let edges = json!([["s", "a"], ["a", "b"], ["s", "stray"]]);
        let board = json!({ "game": "directed-edge-geography", "start": "s", "edges": edges, "legend": legend });
        Reduced::from_board(board.to_string().parse::<Setup>()?)
    }
}

#[test]
fn a_deviation_is_left_to_the_reader_and_is_called_either_harmless_or_forbidden() {
    for is_declared_harmless in [false, true] {
        let mut options = Options::with_cases(8);
        options.require = vec![Claim::Deviation];
        let results =
            check(&Formulas::default(), &Strays { is_declared_harmless }, &options).unwrap();
        let found =
            results.counterexamples.iter().find(|found| found.property == "deviation").unwrap();
        let subject = Subject::of_counterexample("strays", found).unwrap();
        let html = render(&subject, Format::Html);
        assert_eq!(html.contains("declares harmless"), is_declared_harmless);
        assert_eq!(html.contains("does not allow for"), !is_declared_harmless);
        let data = page_data(&subject);
        let first_moves =
            data["steps"].as_array().unwrap().iter().filter(|step| step["before"] == 0);
        assert_eq!((&data["reader"], first_moves.count()), (&json!("first"), 2));
    }
}
