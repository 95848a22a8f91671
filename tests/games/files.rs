//! Board files of rules and of rulesets: what they mean, and how they are refused.

use reductio::gadget::BoardOptions;
use reductio::game::{Game, Outcome, Player, legal_moves};
use reductio::games::{Mark, RulesBoard, Ruleset, Setup, Spot};
use reductio::generators::random_rules;
use reductio::reduce::Reduced;
use reductio::solve::Search;
use reductio::{ErrorKind, Random};

use crate::support::outcome_by;

fn winner(board: Setup) -> Outcome {
    outcome_by(Search::Plain, Reduced::from_board(board).unwrap().into_parts().0)
}

fn rules(fields: &str) -> Setup {
    format!(r#"{{"game": "rules", {fields}}}"#).parse().unwrap()
}

#[test]
fn each_key_of_a_rules_board_has_its_meaning() {
    let take = r#"{"name": "a", "needs": [1], "removes": ["1"]"#;
    let cases = [
        (r#""facts": [], "moves": []"#.to_owned(), Outcome::Second),
        (r#""facts": [], "moves": [], "stuck": "mover""#.to_owned(), Outcome::First),
        (r#""facts": [], "moves": [], "STUCK": "Tie""#.to_owned(), Outcome::Tie),
        (format!(r#""facts": [1], "moves": [{take}}}]"#), Outcome::First),
        (format!(r#""facts": [1], "moves": [{take}, "by": "second"}}]"#), Outcome::Second),
        (format!(r#""facts": [1], "moves": [{take}, "again": true}}]"#), Outcome::Second),
        (format!(r#""facts": [1, 2], "moves": [{take}, "forbids": [2]}}]"#), Outcome::Second),
        // What a move adds stands, though it also removes it.
        (
            r#""facts": [1], "moves": [{"name": "a", "needs": [1], "removes": [1, 2], "adds": [2]}],
               "endings": [{"needs": [2], "winner": "tie"}]"#
                .to_owned(),
            Outcome::Tie,
        ),
        // Endings come before moves, and the first that holds counts.
        (
            format!(
                r#""facts": [1], "moves": [{take}}}], "endings": [{{"forbids": [1], "winner": "tie"}},
                   {{"winner": "opponent"}}, {{"winner": "first"}}]"#
            ),
            Outcome::Second,
        ),
    ];
    for (fields, expected) in cases {
        assert_eq!(winner(rules(&fields)), expected, "{fields}");
    }
}

#[test]
fn a_rules_board_reads_back_and_scrambles_to_the_same_game() {
    let mut random = Random::new(1, 0);
    for _ in 0..300 {
        let board = random_rules(&mut random);
        let read: RulesBoard = board.to_json().parse().unwrap();
        assert_eq!(read.to_json(), board.to_json());
        let scrambled = board.scrambled(&mut random);
        assert_eq!(winner(scrambled.into()), winner(board.into()));
    }
}

#[test]
fn marks_follow_the_facts() {
    let board = rules(
        r#""facts": ["open"], "edges": [["a", "b"], ["b", "c"]],
           "moves": [{"name": "b", "needs": ["open"], "removes": ["open"], "adds": ["made"]},
                     {"name": "cut", "needs": ["open"], "removes": ["open"], "edge": ["c", "b"]}],
           "marks": [{"show": "red", "when": "made", "vertex": "b"},
                     {"show": "deleted", "unless": "open", "edge": 1}]"#,
    );
    let board: Setup = board.to_json().parse().unwrap();
    let (mut game, notation) = Reduced::from_board(board).unwrap().into_parts();
    let spots: Vec<_> = legal_moves(&game).iter().map(|&mv| notation.spot(&game, mv)).collect();
    assert_eq!(spots, [Some(Spot::Vertex(1)), Some(Spot::Edge(1))]);
    assert_eq!(notation.marks(&game), []);
    game.play(notation.find_move(&game, "b").unwrap());
    let red = Mark::Colour(Player::Second);
    assert_eq!(notation.marks(&game), [(Spot::Vertex(1), red), (Spot::Edge(1), Mark::Deleted)]);
}

#[test]
fn bad_boards_are_refused_at_their_place() {
    // Each fault is on the second line.
    let cases = [
        (r#""rules", "facts": [], "moves": [{"name": "a","#, r#""need": []}]"#, "`need`"),
        (r#""rules", "facts": [], "moves": [{"name": "a","#, r#""by": "blue"}]"#, "player `blue`"),
        (r#""rules", "facts": [], "moves": [],"#, r#""stuck": "me""#, "winner `me`"),
        (r#""rules", "facts": [], "moves": [],"#, r#""endings": [{}]"#, "`winner`"),
        (r#""rules", "moves": [], "facts": ["#, "1.5]", "a string or an integer"),
        (r#""rules", "facts": [], "moves": [],"#, r#""start": "a""#, "has no `start`"),
        (
            r#""rules", "facts": [], "moves": [{"name": "a"},"#,
            r#"{"name": "a"}]"#,
            "same name, `a`",
        ),
        (r#""rules", "facts": [], "moves": [{"name": "a","#, r#""vertex": "v"}]"#, "not among"),
        (r#""poset", "edges": [["a", "b"], ["b", "c"],"#, r#"["c", "a"]]"#, "cycle: a < b < c < a"),
        (r#""poset", "edges": [["a", "b"],"#, r#"["b", "b"]]"#, "cycle: b < b"),
        (r#""directed-tron", "edges": [], "tokens": ["a","#, r#""a"]"#, "both tokens"),
        (r#""directed-tron", "edges": [],"#, r#""tokens": ["a"]"#, "two vertices"),
        (r#""snort", "edges": [], "colours": {"blue": [1],"#, r#""red": [1]}"#, "blue and red"),
        (r#""snort", "edges": [],"#, r#""first": "green""#, "role `green`"),
        (r#""maker-breaker", "sets": [],"#, r#""misere": true"#, "has no `misere`"),
        (r#""maker-breaker","#, r#""edges": []"#, "has no `edges`"),
        (r#""maker-maker", "vertices": [1], "sets": [[1,"#, "2]]", "not among"),
        (r#""node-kayles", "edges": [],"#, r#""tokens": [1, 2]"#, "has no `tokens`"),
    ];
    for (first_line, second_line, cause) in cases {
        let text = format!("{{\"game\": {first_line}\n{second_line}}}");
        let error = text.parse::<Setup>().expect_err(&text);
        assert!(error.to_string().contains(cause) && error.line() == Some(2), "{text}: {error}");
    }
}

#[test]
fn a_needed_fact_that_is_never_true_gets_a_warning() {
    let board = rules(
        r#""facts": ["free"], "endings": [{"needs": ["made", "dome"], "winner": "tie"}],
           "moves": [{"name": "a", "needs": ["fre"], "forbids": ["idle"], "adds": ["made"]}]"#,
    );
    let warnings = Reduced::from_board(board).unwrap().notation().warnings();
    let never = "which can never be true";
    assert_eq!(
        warnings,
        [format!("the move `a` needs `fre`, {never}"), format!("ending 1 needs `dome`, {never}")]
    );
}

#[test]
fn rules_past_the_limit_are_refused() {
    // A chain has a small file, and quadratically many pairs.
    let mut chain = Setup::new(Ruleset::POSET);
    for element in 0..7000_usize {
        chain.graph_mut().add_vertex(element.to_string());
        element.checked_sub(1).inspect(|&below| chain.graph_mut().add_edge(below, element));
    }
    assert_eq!(chain.rules().err().unwrap().kind(), &ErrorKind::TooLarge);
    let facts =
        format!(r#"{{"game": "rules", "moves": [], "facts": [{}0]}}"#, "0,".repeat(1_000_000));
    let error = facts.parse::<Setup>().err().unwrap();
    assert!(error.to_string().contains("the limit is 1000000 facts"), "{error}");
}

#[test]
fn every_ruleset_takes_graph_files() {
    let undirected = [
        "graph { 0 -- 1 -- 2 }",
        "0 1\n1 2\n",
        "Bg\n",
        r#"{"directed": false, "nodes": [{"id": 0}, {"id": 1}, {"id": 2}],
            "links": [{"source": 0, "target": 1}, {"source": 1, "target": 2}]}"#,
    ];
    let directed = ["digraph { 0 -> 1 -> 2 }", "0 1\n1 2\n", "&BP?\n"];
    // Each is played on a path of three vertices, with any tokens at its ends.
    let winners = [
        ("node-kayles", Outcome::First),
        ("poset", Outcome::First),
        ("snort", Outcome::First),
        ("col", Outcome::Second),
        ("directed-tron", Outcome::First),
        ("undirected-tron", Outcome::First),
        ("maker-breaker", Outcome::First),
        ("maker-maker", Outcome::First),
        ("avoider-enforcer", Outcome::Second),
    ];
    for (name, expected) in winners {
        let game: Ruleset = name.parse().unwrap();
        let mut options = BoardOptions::of_game(game);
        options.tokens = name.ends_with("tron").then(|| ["0".into(), "2".into()]);
        for text in if game.links().is_directed() { &directed[..] } else { &undirected } {
            assert_eq!(winner(options.read(text).unwrap()), expected, "{name} on {text}");
        }
    }
}

#[test]
fn edges_of_arc_kayles_that_spell_one_name_are_two_moves() {
    let board = r#"{"game": "arc-kayles", "edges": [["a-b", "c"], ["a", "b-c"], ["c", "a-b"]]}"#;
    let (game, notation) =
        Reduced::from_board(board.parse::<Setup>().unwrap()).unwrap().into_parts();
    let moves = reductio::game::legal_moves(&game);
    let names: Vec<_> = moves.into_iter().map(|mv| notation.name(&game, mv)).collect();
    assert_eq!(names, ["a-b-c", "a-b-c'"]);
}
