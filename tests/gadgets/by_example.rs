//! Proofs by example: `acts-as`.

use reductio::Limits;
use reductio::gadget::Gadget;
use reductio::game::{MoveRule, Outcome, Player};
use reductio::games::{Pieces, RulesBoard, Ruleset, Setup};
use reductio::prove::{Bounds, Fate, Options, Verdict, find, mutate, prove, repair};
use reductio::solve::solve;

use super::proof;

fn file(game: &str, ports: &str, gadget: &str, model: &str) -> String {
    let (game, misere) = game.strip_prefix("misère ").map_or((game, false), |game| (game, true));
    let key = if game.contains("maker") || game.contains("avoider") { "sets" } else { "edges" };
    let ports: Vec<&str> = ports.split(' ').collect();
    format!(
        "role = 'x'\ngame = '{game}'\nmisere = {misere}\nports = {ports:?}\n{key} = {gadget}\nacts-as = {model}\n"
    )
}

#[track_caller]
fn assert_refuted_by_a_host(text: &str) {
    let proof = proof(text);
    assert_eq!(proof.verdict, Verdict::Refuted, "{text}{proof}");
    let witness = proof.breach.unwrap().witness.unwrap();
    let winner = |board: &serde_json::Value| -> Outcome {
        let board: Setup = board.to_string().parse().unwrap();
        solve(board.game().unwrap(), &Limits::default()).unwrap().unwrap()
    };
    let winners = [witness.model_board.as_ref().unwrap(), &witness.board].map(winner);
    assert_eq!(winners, [witness.expected, witness.actual]);
    assert_ne!(witness.expected, witness.actual);
}

#[test]
fn in_each_local_game_a_right_pair_is_proved_and_a_wrong_one_refuted() {
    let (one, two, three) = ("['p z']", "['a p b']", "['a p b', 'p c']");
    for (game, ports, model, right, wrong) in [
        ("node-kayles", "p", one, three, two),
        ("misère node-kayles", "p", one, three, two),
        ("snort", "p", one, "['p z', 'a', 'b']", "['p z', 'a']"),
        ("snort", "p", one, "['p z', 'a b', 'c d']", three),
        ("col", "p", one, "['p z', 'a b']", two),
        ("col", "p", "['p', 'z']", "['p', 'a', 'b', 'c']", "['p', 'a', 'b']"),
        // With two threats at p, it is as good as a set alone. One can be met.
        ("maker-breaker", "p", "['p']", "['p a', 'p b']", "['p a']"),
        ("maker-breaker", "p", "['p y', 'p z']", "['p a', 'p b', 'c d']", "['p a']"),
        ("maker-breaker", "p q", "[]", "['p a b', 'q c d']", "['p a b', 'q a b', 'p q a']"),
        ("maker-maker", "p", "['p z']", "['p z', 'p z a']", "['p z a']"),
        ("avoider-enforcer", "p", "['p z']", "['p z', 'p z a b']", "['p z a']"),
        ("directed-edge-geography", "p q", "['p > q']", "['p > a > b > q']", "['p > a > q']"),
        ("undirected-edge-geography", "p q", "['p q']", "['p a b q']", "['p a q']"),
        ("directed-vertex-geography", "p", "['p > z']", "['p > a > b > c']", "['p > a > b']"),
        ("misère undirected-vertex-geography", "p", "['p z']", "['p a b c']", "['p a b']"),
        ("slime-trail-taylor", "p", "['p z']", "['p a b']", "['p a']\nblue-guards = ['a']"),
        ("undirected-tron", "p", "['p y z']", "['p a b', 'a c']", "['p a b c']"),
        ("directed-tron", "p q", "['p > z > q']", "['p > a > q', 'p > b > q']", "['p > q']"),
    ] {
        let text = file(game, ports, right, model);
        assert_eq!(proof(&text).verdict, Verdict::Proved, "{text}{}", proof(&text));
        assert_refuted_by_a_host(&file(game, ports, wrong, model));
    }
}

#[test]
fn colours_are_part_of_a_gadget_and_of_its_model() {
    let model = "{ edges = ['p z'], blue = ['z'] }";
    let text = file("col", "p", "['a p b']\nblue = ['a', 'b']", model);
    assert_eq!(proof(&text).verdict, Verdict::Proved);
    assert_eq!(proof(&text.parse::<Gadget>().unwrap().to_toml()), proof(&text));
    assert_refuted_by_a_host(&file("col", "p", "['a p b']\nblue = ['a']\nred = ['b']", model));
}

#[test]
fn a_game_whose_rules_are_not_local_is_refused_with_the_reason() {
    for (game, edges, reason) in [
        ("slime-trail", "['p a']", "a goal stays in reach"),
        ("poset", "['p > a']", "all that lies above it"),
        ("rules", "['p a']", "does not say what the rules are"),
    ] {
        let gadget = file(game, "p", edges, edges).parse().unwrap();
        let error = prove(&gadget, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_limit_gives_unknown_and_so_does_a_pair_that_no_small_host_tells_apart() {
    let mut options = Options::default();
    options.limits = Limits::nodes(5);
    let gadget = file("node-kayles", "p", "['a p b', 'p c']", "['p z']").parse().unwrap();
    assert_eq!(prove(&gadget, &options).unwrap().verdict, Verdict::Unknown);
    // Only an opponent with a long trail of their own can tell these apart.
    let trail = |length: usize| {
        (0..length).fold("p".to_owned(), |trail, step| format!("{trail} > v{step}"))
    };
    let [long, longer] = [20, 21].map(|length| format!("['{}']", trail(length)));
    let proof = proof(&file("directed-tron", "p", &long, &longer));
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.limit.unwrap().contains("no small host"));
}

#[test]
fn a_ruleset_of_ones_own_is_proved_from_its_rules() {
    fn rules(setup: &Setup) -> reductio::Result<RulesBoard> {
        let (graph, mut rules) = (setup.graph(), RulesBoard::new());
        let present = rules.deletable_vertices(graph);
        for vertex in graph.vertices() {
            let take = MoveRule::by_either().needs([present[vertex]]).removes([present[vertex]]);
            rules.add_move_at(graph, vertex, take)?;
        }
        Ok(rules)
    }
    let verdict = |game: Ruleset, edges: &str| {
        let gadget = Gadget::parse_for(&file("one-by-one", "p", edges, "['p']"), game)?;
        prove(&gadget, &Options::default()).map(|proof| proof.verdict)
    };
    let game = Ruleset::new("one-by-one", rules);
    assert_eq!(
        ["['p a b']", "['p a']"].map(|edges| verdict(game, edges).unwrap()),
        [Verdict::Proved, Verdict::Refuted]
    );
}

#[test]
fn gadgets_by_example_are_mutated_repaired_and_found() {
    let options = Options::default();
    let three: Gadget = file("node-kayles", "p", "['a p b', 'p c']", "['p z']").parse().unwrap();
    let mutation = mutate(&three, &Default::default(), &options).unwrap();
    assert_eq!((mutation.original, mutation.mutants.len()), (Verdict::Proved, 9));
    assert!(mutation.count(Fate::Caught) >= 6, "{mutation}");

    for text in
        [file("snort", "p", "['a p b']", "['p z']"), file("maker-breaker", "p", "['p a']", "['p']")]
    {
        let mended = repair(&text.parse().unwrap(), 1, &options).unwrap();
        assert_eq!(mended.edits.len(), 1);
        assert_eq!(proof(&mended.to_string()).verdict, Verdict::Proved);
    }

    let like = file("maker-breaker", "p", "[]", "['p a', 'p b', 'c d']").parse().unwrap();
    let found = find(&like, &Bounds::new(2), &options).unwrap().to_string();
    assert!(found.contains("sets = [\"p\"]"), "{found}");
}

/// A path from the port p, or for a game of sets its pairs and triples, with these inner names.
fn strip(game: &str, names: impl Iterator<Item = String>) -> Vec<String> {
    let names: Vec<String> = ["p".to_owned()].into_iter().chain(names).collect();
    if game.contains("maker") {
        return names.windows(3).map(|set| set.join(" ")).collect();
    }
    vec![names.join(if game.starts_with("directed") { " > " } else { " " })]
}

#[test]
fn a_large_gadget_acts_as_itself_under_any_names() {
    for game in
        ["node-kayles", "col", "maker-breaker", "directed-tron", "undirected-edge-geography"]
    {
        for size in [17, 200] {
            let gadget = strip(game, (0..size).map(|step| format!("v{step}")));
            let mut renamed = strip(game, (0..size).map(|step| format!("v{}", step * 7 % size)));
            renamed.reverse();
            for model in [&gadget, &renamed] {
                let text = file(game, "p", &format!("{gadget:?}"), &format!("{model:?}"));
                assert_eq!(proof(&text).verdict, Verdict::Proved, "{text}");
            }
        }
    }
}

#[test]
fn large_gadgets_are_judged_by_where_they_differ() {
    let with_leaves = |letter: char, leaves: usize| {
        let mut paths = strip("node-kayles", (0..60).map(|step| format!("{letter}{step}")));
        paths.extend((0..leaves).map(|leaf| format!("{letter}30 leaf{leaf}")));
        format!("{paths:?}")
    };
    let mut options = Options::default();
    options.limits = Limits::nodes(300_000);
    let verdict = |leaves: usize| {
        let text = file("node-kayles", "p", &with_leaves('v', leaves), &with_leaves('w', 1));
        prove(&text.parse().unwrap(), &options).unwrap().verdict
    };
    assert_eq!(verdict(3), Verdict::Proved);
    assert_ne!(verdict(2), Verdict::Proved);

    // Two lone vertices are all that differs, and the model has nothing in their place.
    let (with_two, without) =
        ("['p a b p', 'q c d', 'q e', 'y', 'z']", "['p a b p', 'q c d', 'q e']");
    assert_refuted_by_a_host(&file("misère snort", "p q", with_two, without));

    // The edges are all common, and the colours are not.
    let path = "['p a b c d e f']";
    let model = format!("{{ edges = {path}, red = ['f'] }}");
    assert_refuted_by_a_host(&file("col", "p", &format!("{path}\nblue = ['f']"), &model));
}

#[test]
fn the_smallest_hosts_are_all_tried() {
    let edges = "['p i0 i1 n6 n7', 'i0 n8 n9', 'i2', 'n4', 'n5']\nblue = ['i2']";
    let model = "{ edges = ['p i0 i1', 'i2'], blue = ['i2'] }";
    assert_refuted_by_a_host(&file("col", "p", edges, model));
}

#[test]
fn a_ruleset_is_not_taken_at_its_word() {
    /// Tron, except that a token may also go back to its own start, once.
    fn returning(setup: &Setup) -> reductio::Result<RulesBoard> {
        let mut rules = tron(setup)?;
        for (player, colour) in [(Player::First, "blue"), (Player::Second, "red")] {
            let (unused, names) = (rules.true_fact(format!("{colour} can")), setup.graph().names());
            let home = &names[setup.pieces_of(player).next().unwrap()];
            let at: Vec<_> =
                names.iter().map(|name| rules.fact(format!("{colour} at {name}"))).collect();
            let back = MoveRule::by(player).needs([unused]).removes(at).removes([unused]);
            let at_home = rules.fact(format!("{colour} at {home}"));
            rules.add_move("back", back.adds([at_home]))?;
        }
        Ok(rules)
    }
    fn tron(setup: &Setup) -> reductio::Result<RulesBoard> {
        let mut tron = Setup::on(Ruleset::UNDIRECTED_TRON, setup.graph().clone());
        for player in Player::BOTH {
            setup.pieces_of(player).for_each(|vertex| tron.add_piece(vertex, player));
        }
        tron.rules()
    }
    /// Taking a vertex deletes all within two steps of it.
    fn far_kayles(setup: &Setup) -> reductio::Result<RulesBoard> {
        let (graph, mut rules) = (setup.graph(), RulesBoard::new());
        let (present, beside) = (rules.deletable_vertices(graph), graph.neighbours());
        for vertex in graph.vertices() {
            let near =
                beside[vertex].iter().flat_map(|&next| beside[next].iter().copied().chain([next]));
            let deleted = near.chain([vertex]).map(|other| present[other]);
            rules.add_move_at(
                graph,
                vertex,
                MoveRule::by_either().needs([present[vertex]]).removes(deleted),
            )?;
        }
        Ok(rules)
    }
    let verdict = |game: Ruleset, gadget: &str, model: &str| {
        let gadget = Gadget::parse_for(&file(game.name(), "p", gadget, model), game).unwrap();
        prove(&gadget, &Options::default()).unwrap().verdict
    };
    let trails = |name, rules| Ruleset::new(name, rules).with_pieces(Pieces::Tokens);
    assert_eq!(verdict(trails("mine", tron), "['p a b', 'a c']", "['p y z']"), Verdict::Proved);
    // A second leaf is of use only to a token that can go back.
    let (two, one) = ("['a p b']", "['p z']");
    assert_eq!(verdict(trails("mine", tron), two, one), Verdict::Proved);
    for name in ["mine", "undirected-tron"] {
        assert_eq!(verdict(trails(name, returning), two, one), Verdict::Refuted);
    }
    let far = Ruleset::new("far", far_kayles);
    assert_eq!(verdict(far, "['p a b']", "['p y', 'p z']"), Verdict::Refuted);
}
