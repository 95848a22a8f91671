//! Copies in board files, stamping by a call, and uncrossing.

use reductio::Random;
use reductio::diagram::Graph;
use reductio::gadget::{BoardOptions, Gadget, Gadgets};
use reductio::games::{Ruleset, Setup};
use reductio::reduce::Recipe;
use rustworkx_core::petgraph::graph::UnGraph;
use rustworkx_core::planar::is_planar;

use super::files::DELAY;

fn read(board: &str, gadget: &str) -> reductio::Result<Setup> {
    let gadgets = Gadgets::default().with(gadget.parse().unwrap());
    BoardOptions::of_gadgets(gadgets).read(board)
}

fn edges(graph: &Graph) -> Vec<String> {
    graph
        .edges()
        .iter()
        .map(|&(from, to)| format!("{} {}", graph.names()[from], graph.names()[to]))
        .collect()
}

const TWO_DELAYS: &str = r#"{"game": "directed-edge-geography", "start": "u", "edges": [["d2.out", "end"]],
"copies": [{"role": "delay", "name": "d1", "ports": {"In": "u", "out": "v"}},
           {"role": "delay", "name": "d2", "ports": {"In": "v"}}]}"#;

#[test]
fn copies_are_stamped_as_the_board_is_read_and_become_groups() {
    let board = read(TWO_DELAYS, DELAY).unwrap();
    assert_eq!(edges(board.graph()), ["u d1.m", "d1.m v", "v d2.m", "d2.m d2.out", "d2.out end"]);
    let groups: Vec<_> = board
        .graph()
        .groups()
        .iter()
        .map(|group| (&*group.name, &*group.role, group.vertices.len()))
        .collect();
    assert_eq!(groups, [("d1", "delay", 1), ("d2", "delay", 2)]);
    assert_eq!(board.to_json().parse::<Setup>().unwrap(), board);
    let declared = TWO_DELAYS
        .replace("\"start\"", "\"vertices\": [\"u\", \"v\", \"d2.out\", \"end\"], \"start\"");
    assert_eq!(edges(read(&declared, DELAY).unwrap().graph()), edges(board.graph()));
}

#[test]
fn a_copy_brings_its_goals_colours_and_sets_and_a_shipped_role_needs_no_file() {
    let wire = r#"{"game": "slime-trail", "start": "s", "copies": [{"role": "wire", "name": "w", "ports": {"start": "s"}}]}"#;
    assert_eq!(wire.parse::<Setup>().unwrap().to_value()["goals"]["red"][0], "w.a2:red");
    for (game, graph, key, expected) in [
        ("col", "edges = ['p a']\nblue = ['a']", "colours", r#"{"blue":["c.a"],"red":[]}"#),
        ("maker-breaker", "sets = ['p a b']", "sets", r#"[["u","c.a","c.b"]]"#),
    ] {
        let board = format!(
            r#"{{"game": "{game}", "copies": [{{"role": "x", "name": "c", "ports": {{"p": "u"}}}}]}}"#
        );
        let board =
            read(&board, &format!("role = 'x'\ngame = '{game}'\nports = ['p']\n{graph}")).unwrap();
        assert_eq!(board.to_value()[key].to_string(), expected);
    }
}

#[test]
fn a_bad_copy_is_an_error_with_its_place() {
    for (old, new, line, cause) in [
        (
            "\"delay\", \"name\": \"d2\"",
            "\"dally\", \"name\": \"d2\"",
            3,
            "no gadget has the role `dally`",
        ),
        ("\"delay\", \"name\": \"d2\"", "\"wire\", \"name\": \"d2\"", 3, "is for slime-trail"),
        ("\"d2\", ", "\"d1\", ", 3, "a name of its own"),
        ("\"out\": \"v\"", "\"m\": \"v\"", 2, "unknown port `m`"),
        ("\"In\": \"u\"", "\"In\": \"d1.m\"", 2, "has a vertex `d1.m`, and so has the board"),
        ("\"start\"", "\"vertices\": [\"u\"], \"start\"", 2, "\"v\" is not among"),
        (
            "\"start\"",
            "\"uncross\": {\"role\": \"delay\", \"edges\": []}, \"start\"",
            1,
            "four ports",
        ),
        (
            "\"start\"",
            "\"uncross\": {\"role\": \"delay\", \"edges\": [[\"u\", \"v\"]]}, \"start\"",
            1,
            "must be in `edges`",
        ),
    ] {
        let error = read(&TWO_DELAYS.replace(old, new), DELAY).unwrap_err();
        assert!(error.to_string().contains(cause) && error.line() == Some(line), "{error}");
    }
}

#[test]
fn a_gadget_is_stamped_on_the_graph_of_a_game_of_ones_own() {
    let fork: Gadget =
        "role = 'fork'\ngame = 'rules'\nports = ['p']\nedges = ['p > a', 'p > b']".parse().unwrap();
    let mut graph = Graph::directed();
    let u = graph.add_vertex("u");
    let copy = fork.add_copy(&mut graph, "f", &[("p", u)]).unwrap();
    assert_eq!((copy.port("p"), copy.vertex("b")), (u, Some(2)));
    assert_eq!(edges(&graph), ["u f.a", "u f.b"]);
    let before = graph.clone();
    for (name, port) in [("f", ("p", u)), ("g", ("a", u)), ("g", ("p", 9))] {
        assert!(fork.add_copy(&mut graph, name, &[port]).is_err());
    }
    assert!(fork.add_copy(&mut Graph::undirected(), "f", &[]).is_err());
    assert_eq!(graph, before);
}

#[test]
fn no_two_vertices_of_a_reduced_board_share_a_name() {
    let clashing =
        [include_str!("faults/clash-exists.toml"), include_str!("faults/clash-tap.toml")];
    let gadgets =
        clashing.iter().fold(Gadgets::default(), |all, file| all.with(file.parse().unwrap()));
    for shipped in Recipe::DEFAULT {
        let formula: reductio::qbf::Formula = "∃x ∀y ∃z (x ∨ y) (x ∨ ¬z) (¬y ∨ z)".parse().unwrap();
        let board = shipped.board(&formula.into(), &gadgets).unwrap();
        assert_eq!(
            board.to_json().parse::<Setup>().unwrap().graph().names(),
            board.graph().names()
        );
    }
}

fn planar(graph: &Graph) -> bool {
    let ends = graph.edges().iter().map(|&(from, to)| (from.min(to) as u32, from.max(to) as u32));
    let simple: std::collections::BTreeSet<_> = ends.filter(|(from, to)| from != to).collect();
    is_planar(&UnGraph::<(), ()>::from_edges(simple))
}

/// Where each arc from `tail` leads, through any crossovers.
fn heads(graph: &Graph, tail: usize) -> Vec<usize> {
    let named = |name: String| graph.names().iter().position(|known| *known == name);
    let neighbours =
        |from: usize| graph.edges().iter().filter(move |edge| edge.0 == from).map(|edge| edge.1);
    let follow = |mut head: usize| {
        while let Some((copy, lane)) = graph.names()[head].split_once(".in_") {
            let out = named(format!("{copy}.out_{lane}")).unwrap();
            head = neighbours(out)
                .find(|&next| !graph.names()[next].starts_with(&format!("{copy}.")))
                .unwrap();
        }
        head
    };
    let mut heads: Vec<usize> = neighbours(tail).map(follow).collect();
    heads.sort_unstable();
    heads
}

#[test]
fn uncrossing_gives_a_planar_board_in_which_each_arc_leads_where_it_did() {
    let crossover = super::gadget("arc-crossover");
    let (mut random, mut crossed, mut refused) = (Random::new(4, 0), 0, 0);
    for _ in 0..150 {
        let mut board = Setup::new(Ruleset::DIRECTED_VERTEX_GEOGRAPHY);
        let (count, graph) = (random.between(5, 9), board.graph_mut());
        (0..count).for_each(|vertex| _ = graph.add_vertex(format!("v{vertex}")));
        let fixed = random.below(2 * count);
        (0..fixed + 2 * count)
            .for_each(|_| graph.add_edge(random.below(count), random.below(count)));
        let before = board.clone();
        let Ok(copies) = crossover.uncross(&mut board, &Vec::from_iter(fixed..fixed + 2 * count))
        else {
            assert!(board == before && fixed > count, "{}", before.to_json());
            refused += 1;
            continue;
        };
        let (old, new) = (before.graph(), board.graph());
        assert!(planar(new), "{}", before.to_json());
        assert_eq!((new.groups().len(), &new.edges()[..fixed]), (copies, &old.edges()[..fixed]));
        assert!((0..count).all(|tail| heads(new, tail) == heads(old, tail)));
        crossed += usize::from(copies > 0);
    }
    assert!(crossed > 25 && refused < 15, "{crossed} uncrossed, {refused} refused");
}

#[test]
fn a_gadget_whose_lanes_do_not_cross_in_the_plane_is_no_crossover() {
    let straight =
        "role = 'x'\ngame = 'rules'\nports = ['a', 'b', 'c', 'd']\nedges = ['a c', 'b d']";
    let error =
        straight.parse::<Gadget>().unwrap().uncross(&mut Graph::undirected(), &[]).unwrap_err();
    assert!(error.to_string().contains("cannot be drawn"), "{error}");
}
