//! Pictures of every game, of every shipped reduction's boards, and of counterexamples.

use reductio::check::{Options, Setups, Source, check};
use reductio::gadget::{BoardOptions, Gadgets};
use reductio::game::{AnyGame, Rules};
use reductio::games::{Ruleset, Setup};
use reductio::qbf::{Formula, Literal, PositiveCnf, Quantifier};
use reductio::reduce::{AnyInstance, Claim, Recipe, Reduced, Reduction, SourceKind};
use reductio::view::{Format, Subject};
use reductio::{Limits, Random};
use serde_json::json;

use crate::geometry::Drawing;

pub fn subject(board: serde_json::Value) -> Subject {
    Subject::of_board(board.to_string().parse::<Setup>().unwrap())
}

pub fn render(subject: &Subject, format: Format) -> String {
    subject.render(format, &Limits::default()).unwrap()
}

pub fn played(board: serde_json::Value, line: &str, format: Format) -> String {
    render(&subject(board).with_line(line.split(' ').map(str::to_owned).collect()), format)
}

fn formula(variables: usize, clauses: usize, has_negations: bool) -> Formula {
    let mut random = Random::new(variables as u64, clauses as u64);
    let mut literal = |_| Literal::new(random.below(variables), !has_negations || random.one_in(2));
    let second = if has_negations { Quantifier::Forall } else { Quantifier::Exists };
    let prefix = [Quantifier::Exists, second].into_iter().cycle().take(variables);
    Formula::new(
        prefix.collect(),
        (0..clauses).map(|_| (0..3).map(&mut literal).collect()).collect(),
    )
    .unwrap()
}

#[test]
fn no_two_vertices_or_labels_of_a_shipped_reduction_overlap() {
    let mut faults = Vec::new();
    for &recipe in Recipe::ALL {
        let mut drawn = 0;
        for (case, (variables, clauses)) in
            (0..).zip([(1, 1), (2, 3), (3, 2), (4, 6), (6, 12), (9, 4), (12, 30)])
        {
            let instance = match recipe.source() {
                SourceKind::Qbf => Some(AnyInstance::Formula(formula(variables, clauses, true))),
                SourceKind::Game(game) => Setups::new(game)
                    .generate(&mut Random::new(5, case), case as f64 / 8.0)
                    .map(AnyInstance::Board),
                _ => Some(AnyInstance::PositiveCnf(
                    PositiveCnf::new(formula(variables, clauses, false)).unwrap(),
                )),
            };
            let Some(instance) = instance else { continue };
            let board = recipe.board(&instance, &Gadgets::default()).unwrap();
            let size = board.graph().size();
            if size < 12_000 {
                let drawing = Drawing::read(&render(&Subject::of_board(board), Format::Svg));
                faults.extend(
                    drawing.overlap().map(|overlap| format!("{recipe}, case {case}: {overlap}")),
                );
                drawn += 1;
            }
            if size > 2500 {
                break;
            }
        }
        assert!(drawn >= 2, "{recipe}");
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_test_for_overlaps_sees_a_heap() {
    let heap = json!({ "game": "node-kayles", "edges": [["a", "b"]], "positions": { "a": [0, 0], "b": [0, 0] } });
    assert!(Drawing::read(&render(&subject(heap), Format::Svg)).overlap().is_some());
}

#[test]
fn every_game_is_drawn_with_perfect_play_in_every_format() {
    for &game in Ruleset::ALL {
        let setup = (0..)
            .find_map(|case| Setups::new(game).generate(&mut Random::new(2, case), 0.3))
            .unwrap();
        let (vertices, mut subject) = (setup.graph().names().len(), Subject::of_board(setup));
        assert_eq!(subject.play_on(&Limits::default()).unwrap(), None);
        let [svg, html, tex, dot] = [Format::Svg, Format::Html, Format::Tikz, Format::Dot]
            .map(|format| render(&subject, format));
        assert_eq!(Drawing::read(&svg).size().0, vertices, "{game}");
        assert_eq!(tex.matches(" number] at").count(), svg.matches("data-move=").count(), "{game}");
        let results = if game.is_puzzle() {
            ["is solvable", "is unsolvable"]
        } else {
            [" wins.", "is a tie."]
        };
        assert!(results.iter().any(|result| html.contains(result)), "{game}");
        let mut options = BoardOptions::default();
        options.game = Some(if dot.starts_with("digraph") {
            Ruleset::DIRECTED_EDGE_GEOGRAPHY
        } else {
            Ruleset::UNDIRECTED_EDGE_GEOGRAPHY
        });
        options.start = Some(subject.board().unwrap().graph().names()[0].clone());
        assert_eq!(options.read(&dot).unwrap().graph().names().len(), vertices, "{game}");
    }
}

#[test]
fn each_kind_of_mark_shows_and_is_told() {
    let path = json!([["a", "b"], ["b", "c"], ["c", "d"]]);
    let kayles = json!({ "game": "node-kayles", "edges": path });
    assert_eq!(played(kayles.clone(), "b", Format::Tikz).matches("[deleted vertex]").count(), 3);
    assert!(
        played(kayles, "b", Format::Html)
            .contains("The first player takes b. That deletes a and c.")
    );

    let col = played(json!({ "game": "col", "edges": path, "first": "red" }), "a", Format::Tikz);
    assert!(col.contains("[red vertex] (a)") && col.contains("[second move, halo]"), "{col}");

    let tron = played(
        json!({ "game": "undirected-tron", "edges": path, "tokens": ["a", "d"] }),
        "b",
        Format::Tikz,
    );
    for part in [
        "[blue token] at (b)",
        "[red token] at (d)",
        "[first move] (a) -- (b)",
        "[deleted vertex] (a)",
        "[vertex] (d)",
    ] {
        assert!(tron.contains(part), "{part}");
    }

    let sets = json!({ "game": "maker-breaker", "sets": [["a", "b"], ["a", "c"]] });
    assert_eq!(played(sets.clone(), "a", Format::Tikz).matches("[blue vertex]").count(), 3);
    assert!(
        played(sets, "a b c", Format::Html)
            .contains("Maker claims c. That completes the set {a, c}, so Maker wins.")
    );
}

#[test]
fn an_order_is_drawn_by_levels_and_a_lattice_as_cells() {
    let svg = render(
        &subject(
            json!({ "game": "poset", "edges": [["a", "b"], ["b", "c"], ["a", "c"], ["d", "c"]] }),
        ),
        Format::Svg,
    );
    let (drawing, count) = (Drawing::read(&svg), |part| svg.matches(part).count());
    let [a, b, c, d] = [0, 1, 2, 3].map(|vertex| drawing.vertex(vertex)[1]);
    assert!(a == d && a > b && b > c);
    assert_eq!(
        (count("class=\"guide\""), count("class=\"head\""), drawing.vertex_near_an_edge(6.0)),
        (3, 0, None)
    );

    let cells = json!({ "a": [0, 0], "b": [1, 0], "c": [1, 1] });
    let hex = json!({ "game": "snort", "lattice": "hex", "vertices": ["a", "b", "c"], "positions": cells });
    let svg = render(&subject(hex), Format::Svg);
    let [a, b, c] = [0, 1, 2].map(|vertex| Drawing::read(&svg).vertex(vertex));
    let sides = [(a, b), (b, c), (c, a)]
        .map(|(one, other)| (one[0] - other[0]).hypot(one[1] - other[1]).round());
    assert_eq!((svg.matches("class=\"cell\"").count(), sides), (3, [sides[0]; 3]));
}

#[test]
fn a_board_with_no_graph_shows_its_facts_and_lists_its_moves() {
    let moves = json!([{ "name": "swap", "needs": ["up"], "removes": ["up"], "adds": ["down"] }]);
    let board = json!({ "game": "rules", "facts": ["up"], "moves": moves });
    assert!(render(&subject(board.clone()), Format::Svg).contains("The legal moves: swap."));
    let tex = played(board, "swap", Format::Tikz);
    assert!(
        tex.contains("The line of play: swap.")
            && tex.contains("[token] at (down)")
            && !tex.contains("[token] at (up)")
    );
}

#[test]
fn a_gadget_around_a_stranger_is_shaded_along_its_edges() {
    let positions = json!({ "a": [0, 0], "b": [4, 0], "c": [2, 4], "stranger": [2, 1] });
    let edges = json!([["a", "b"], ["b", "c"], ["c", "stranger"]]);
    let groups = json!([{ "name": "mine", "vertices": ["a", "b", "c"] }]);
    let board =
        json!({ "game": "snort", "edges": edges, "positions": positions, "groups": groups });
    let svg = render(&subject(board), Format::Svg);
    assert!(svg.contains("class=\"gadget along\"") && svg.contains(">mine<"));
}

#[test]
fn a_dot_picture_reads_back_with_the_same_names() {
    let names = [
        "\\bar{x}",
        "a\\",
        "a\\\\",
        "\\\"",
        "\"",
        "two\nlines",
        "end\\\nline",
        "<b>",
        "é\t",
        "node",
    ];
    let mut diagram = Setup::new(Rules::DirectedEdgeGeography.into());
    names.iter().for_each(|name| _ = diagram.graph_mut().add_vertex(*name));
    (1..names.len()).for_each(|vertex| diagram.graph_mut().add_edge(vertex - 1, vertex));
    let dot = render(&Subject::of_board(diagram.clone()), Format::Dot);
    let mut options = BoardOptions::of_game(diagram.ruleset());
    options.start = Some(names[0].to_owned());
    let read = options.read(&dot).unwrap();
    assert_eq!(
        (read.graph().names(), read.token_board()),
        (diagram.graph().names(), diagram.token_board())
    );
}

/// Gives one board, whatever the instance.
struct Always(Setup);

impl Reduction for Always {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "always"
    }

    fn reduce(&self, _: &Formula) -> reductio::Result<Reduced> {
        Reduced::from_board(self.0.clone())
    }
}

#[test]
fn the_fault_of_each_structural_claim_is_marked_where_it_is() {
    let complete = (0..5)
        .flat_map(|one| (0..one).map(move |other| json!([format!("k{one}"), format!("k{other}")])));
    let edges: Vec<_> = complete.chain([json!(["k4", "a"]), json!(["far", "far"])]).collect();
    let board = json!({ "game": "node-kayles", "edges": edges }).to_string().parse().unwrap();
    let expected = [
        ("planar", 0, 10),
        ("bipartite", 3, 3),
        ("simple", 1, 1),
        ("connected", 1, 0),
        ("max-degree=4", 1, 5),
    ];
    let mut options = Options::with_cases(1);
    options.require = expected.iter().map(|(claim, ..)| claim.parse::<Claim>().unwrap()).collect();
    let results = check(&reductio::check::Formulas::default(), &Always(board), &options).unwrap();
    for ((claim, vertices, edges), required) in expected.into_iter().zip(&options.require) {
        let found = results
            .counterexamples
            .iter()
            .find(|found| found.property == required.property())
            .unwrap();
        let tex = render(&Subject::of_counterexample("always", found).unwrap(), Format::Tikz);
        assert_eq!(
            (tex.matches("[fault]").count(), tex.matches("[marked link]").count()),
            (vertices, edges),
            "{claim}"
        );
        let place = [("simple", "far"), ("connected", "far"), ("max-degree=4", "k4")]
            .into_iter()
            .find(|place| place.0 == claim);
        assert!(
            place.is_none_or(|(_, name)| tex.contains(&format!("[fault] at ({name})"))),
            "{claim}"
        );
    }
}

#[test]
fn a_page_says_which_literal_was_picked_and_why_the_loser_could_do_no_better() {
    let page = |recipe: &str, text: &str| {
        let formula: Formula = text.parse().unwrap();
        let board = recipe
            .parse::<Recipe>()
            .unwrap()
            .board(&AnyInstance::Formula(formula.clone()), &Gadgets::default());
        let mut subject = Subject::of_board(board.unwrap()).with_formula(&formula);
        subject.play_on(&Limits::default()).unwrap();
        let html = render(&subject, Format::Html);
        let data =
            html.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
        let data: serde_json::Value = serde_json::from_str(data).unwrap();
        let line = &data["steps"].as_array().unwrap()[..data["length"].as_u64().unwrap() as usize];
        line.iter()
            .map(|step| format!("{} {}\n", step["sentence"], step["reason"]))
            .collect::<String>()
    };
    let tron = page("tron", "∃x ∀y (¬x ∨ y)(¬x ∨ ¬y)");
    assert!(
        tron.contains("'s literal ¬x, which is true") && !tron.contains("challenges"),
        "{tron}"
    );
    for recipe in ["directed-geography", "undirected-geography", "slime-trail"] {
        let won = page(recipe, "∃x ∀y (¬x ∨ y)(¬x ∨ ¬y)");
        for part in [
            "'s literal ",
            ", which is true.",
            "the formula would be true.",
            "Every clause has a true literal.",
        ] {
            assert!(won.contains(part), "{recipe}: {part}\n{won}");
        }
        let lost = page(recipe, "∀x (x)");
        assert!(
            lost.contains("Clause 1 has no true literal.") && !lost.contains("which is true"),
            "{recipe}\n{lost}"
        );
    }
}
