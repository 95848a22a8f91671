//! Gadgets that are patches of a lattice: their files, and the search of a window.

use itertools::Itertools;
use reductio::diagram::Lattice;
use reductio::gadget::{BoardOptions, Gadget, Gadgets};
use reductio::prove::{Bounds, Options, Verdict, Window, find, repair};

use super::{assert_passes_check, gadget, proof};

/// Blue passes one way and moves out, and loses the other way.
const DIODE: &str = r#"
[[contract.states]]
name = "fresh"
goals = "in"
entries = [
  { at = "in", by = "blue", exits = [{ at = "out", by = "blue" }] },
  { at = "out", by = "blue", winner = "red" },
]"#;

fn diode(lattice: &str, rows: &[&str]) -> String {
    let head = "role = 'diode'\ngame = 'slime-trail'\nports = ['in', 'out']";
    format!("{head}\nlattice = '{lattice}'\ncells = {rows:?}\n{DIODE}")
}

fn smallest(like: &Gadget, lattice: Lattice, size: &str) -> Option<Gadget> {
    let bounds = Bounds::in_window(Window::new(lattice, size).unwrap());
    let discovery = find(like, &bounds, &Options::default()).unwrap();
    assert_ne!(discovery.verdict, Verdict::Unknown);
    discovery.gadget
}

#[test]
fn a_patch_is_written_as_it_was_read_and_stamped_as_its_cells() {
    for lattice in Lattice::ALL {
        let patch: Gadget = diode(lattice.name(), &["#bR", "1..", " 2BB"]).parse().unwrap();
        assert_eq!(patch.to_toml().parse::<Gadget>().unwrap().to_toml(), patch.to_toml());
        assert!(
            patch.to_toml().contains("\"#BR\",\n  \"1..\",\n  \"#2BB\""),
            "{}",
            patch.to_toml()
        );
        let board = patch.to_setup();
        assert_eq!((board.graph().names().len(), patch.vertex_count()), (8, 8));
        assert_eq!(board.graph().lattice_fault(lattice), None);
    }
}

#[test]
fn a_goal_cell_guards_all_that_it_touches() {
    let verdict = |lattice| proof(&diode(lattice, &["12", "#R"])).verdict;
    // On the hexagonal lattice the goal touches `in` too, where Red is to move.
    assert_eq!([verdict("square"), verdict("hex")], [Verdict::Proved, Verdict::Refuted]);
}

#[test]
fn a_goal_cell_counts_against_planarity() {
    let verdict = |rows| {
        let planar = "[contract]\nplanar = 'in out'\n[[contract";
        proof(&diode("king", rows).replace("[[contract", planar)).verdict
    };
    assert_eq!(verdict(&["12R"]), Verdict::Proved);
    assert_eq!(verdict(&["12RRR", "##RRR", "##RRR", "##RRR"]), Verdict::Refuted);
}

#[test]
fn a_bad_patch_is_refused_with_its_place() {
    let fault = |text: String| text.parse::<Gadget>().unwrap_err().to_string();
    for (text, cause) in [
        (diode("hex", &["1.2", "#x"]), "cell 1,1, `x`, is none of"),
        (diode("hex", &["1.3"]), "a port's number (1 to 2)"),
        (diode("hex", &["1.1", "2"]), "the port `in` needs one cell marked 1, not 2"),
        (diode("hex", &["1."]), "the port `out` needs one cell marked 2, not 0"),
        (diode("hexx", &["1.2"]), "unknown lattice"),
        (diode("hex", &["1.2"]).replace("lattice", "#"), "`cells` needs a `lattice`"),
        (diode("hex", &["1.2"]).replace("cells", "edges"), "missing field `cells`"),
        (format!("edges = ['a b']\n{}", diode("hex", &["1.2"])), "stands in place of"),
        (diode("hex", &["1B2"]).replace("slime-trail", "node-kayles"), "has neither"),
        (diode("hex", &["1.2"]).replace("slime-trail", "maker-breaker"), "not played on a lattice"),
    ] {
        let message = fault(text);
        assert!(message.contains(cause) && message.contains("line"), "{message}");
    }
    for size in ["5", "0x5", "9x9", "5x5x5", "-1x2", "999x1"] {
        assert!(Window::new(Lattice::King, size).is_err(), "{size}");
    }
}

/// The fewest cells of any 3×2 signs with which the file is proved.
fn fewest_by_trying_every_text(file: impl Fn(&[&str]) -> String) -> Option<usize> {
    let others = std::iter::repeat_n("#.BR".chars(), 4).multi_cartesian_product();
    let texts = others.cartesian_product((0..6).cartesian_product(0..5)).map(|(mut signs, at)| {
        signs.insert(at.1, '2');
        signs.insert(at.0, '1');
        String::from_iter(signs)
    });
    let cells = |text: &String| text.chars().filter(|&sign| sign != '#').count();
    let is_proved = |text: &String| {
        let patch = file(&[&text[..3], &text[3..]]).parse().unwrap();
        repair(&patch, 0, &Options::default()).unwrap().verdict == Verdict::Proved
    };
    texts.sorted_by_key(cells).find(is_proved).as_ref().map(cells)
}

#[test]
fn the_search_agrees_with_trying_every_text() {
    let extra_entries = [
        "",
        "{ at = 'in', by = 'red', winner = 'red' },",
        "{ at = 'in', by = 'red', winner = 'blue' },",
        "{ at = 'out', by = 'red', exits = [{ at = 'in', by = 'red' }] },",
        "{ at = 'out', by = 'red', winner = 'blue' },",
    ];
    let mut sizes = Vec::new();
    for (extra, lattice) in extra_entries.into_iter().cartesian_product(Lattice::ALL) {
        let entries = format!("entries = [{extra}");
        let file = |rows: &[&str]| diode(lattice.name(), rows).replace("entries = [", &entries);
        let found = smallest(&file(&["12"]).parse().unwrap(), lattice, "3x2");
        sizes.push(found.map(|found| found.vertex_count()));
        assert_eq!(sizes[sizes.len() - 1], fewest_by_trying_every_text(file), "{lattice} {extra}");
    }
    assert!(sizes.iter().unique().count() > 2, "{sizes:?}");
}

#[test]
fn a_game_with_no_token_is_searched_too() {
    let text =
        "role = 'pair'\ngame = 'node-kayles'\nports = ['p']\nedges = ['p']\nacts-as = ['p', 'q']";
    let found = smallest(&text.parse().unwrap(), Lattice::Square, "3x1").unwrap();
    assert!(found.to_toml().contains("\"1#.\""), "{}", found.to_toml());
}

#[test]
fn the_kings_wire_is_proved_and_works_in_the_reduction() {
    let wire = gadget("alternatives/wire-king");
    assert_eq!(proof(&wire.to_toml()).verdict, Verdict::Proved);
    assert_passes_check(&wire, 150);
    assert_eq!(smallest(&wire, Lattice::King, "3x2"), None);
}

#[test]
fn a_copy_of_a_patch_lies_on_a_lattice_board() {
    let gadgets = Gadgets::default().with(diode("square", &["1.2", "#RB"]).parse().unwrap());
    let text = r#"{"game": "slime-trail", "lattice": "square", "start": "s",
        "positions": {"s": [9, 0]}, "copies": [{"role": "diode", "name": "d", "at": [10, 0]}]}"#;
    let board = BoardOptions::of_gadgets(gadgets).read(text).unwrap();
    assert_eq!((board.graph().names().len(), board.graph().edges().len()), (6, 6));
    assert_eq!(board.graph().lattice_fault(Lattice::Square), None);
}
