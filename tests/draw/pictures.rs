//! Pictures, judged by what is in their files.

use reductio::Random;
use reductio::check::{Formulas, Source};
use reductio::gadget::Gadget;
use reductio::game::{Board, Rules};
use reductio::games::Setup;
use reductio::qbf::Formula;
use reductio::reduce::Recipe;
use reductio::view::{Format, Subject};
use serde_json::{Value, json};

use crate::geometry::Drawing;

const EXAMPLE: &str = "∃x ∀y ∃z (x ∨ y ∨ ¬z)(¬x ∨ z)(¬y ∨ z)";

pub fn reduced(reduction: Recipe, formula: &Formula) -> Setup {
    reduction.board(&formula.clone().into(), &Default::default()).unwrap()
}

fn along(board: &Setup, line: &str) -> Subject {
    Subject::of_board(board.clone()).with_line(line.split_whitespace().map(str::to_owned).collect())
}

fn render(subject: &Subject, format: Format) -> reductio::Result<String> {
    subject.render(format, &Default::default())
}

/// Read back from the SVG, so that rounding and rounded corners count too.
fn drawing(diagram: &Setup) -> Drawing {
    let drawing = Drawing::read(&render(&along(diagram, ""), Format::Svg).unwrap());
    assert_eq!(drawing.size(), (diagram.graph().names().len(), diagram.graph().edges().len()));
    drawing
}

fn formulas(count: u64) -> Vec<Formula> {
    let special = [
        EXAMPLE,
        "⊤",
        "∃x ()",
        "∀x (x)(x)(x)(x)(¬x)(¬x)(¬x)()",
        "∃a ∃b ∃c ∃d (a ∨ b ∨ c ∨ d ∨ ¬a ∨ ¬b ∨ ¬c ∨ ¬d)(a)",
    ];
    let random =
        (0..count).filter_map(|case| Formulas::default().generate(&mut Random::new(7, case), 0.4));
    special.iter().map(|text| text.parse().unwrap()).chain(random).collect()
}

fn board(rules: Rules, vertex_count: usize, edges: Vec<(usize, usize)>) -> Setup {
    Board::new(rules, vertex_count, edges).into()
}

#[test]
fn slime_trail_boards_are_drawn_with_no_crossings() {
    let mut crossovers = 0;
    for formula in formulas(60) {
        for reduction in [Recipe::SLIME_TRAIL, Recipe::SLIME_TRAIL_AS_DESCRIBED] {
            let diagram = reduced(reduction, &formula);
            crossovers +=
                diagram.graph().groups().iter().filter(|group| group.role == "crossover").count();
            // Through its file, as `reduce | draw` has it.
            let drawing = drawing(&diagram.to_json().parse().unwrap());
            assert_eq!(drawing.crossing(), None, "{reduction:?} of {formula}");
            assert_eq!(drawing.vertex_near_an_edge(8.0), None, "{reduction:?} of {formula}");
        }
    }
    assert!(crossovers > 500, "only {crossovers} crossovers were drawn");
}

#[test]
fn the_geometric_test_sees_crossings_and_grazes() {
    let placed = |points: [[f64; 2]; 4]| {
        let mut diagram = board(Rules::SlimeTrail, 4, vec![(0, 1), (2, 3)]);
        points
            .into_iter()
            .enumerate()
            .for_each(|(vertex, at)| diagram.graph_mut().set_position(vertex, at));
        drawing(&diagram)
    };
    assert_eq!(placed([[0., 0.], [1., 1.], [0., 1.], [1., 0.]]).crossing(), Some((1, 0)));
    assert_eq!(
        placed([[0., 0.], [2., 0.], [1., 0.1], [1., 1.]]).vertex_near_an_edge(8.0),
        Some((2, 0))
    );
}

#[test]
fn geography_boards_keep_their_links_clear_of_vertices() {
    for formula in formulas(25) {
        for reduction in [Recipe::DIRECTED_GEOGRAPHY, Recipe::UNDIRECTED_GEOGRAPHY] {
            let drawing = drawing(&reduced(reduction, &formula));
            assert_eq!(drawing.vertex_near_an_edge(7.0), None, "{reduction:?} of {formula}");
        }
    }
}

#[test]
fn a_slime_trail_board_with_few_positions_or_none_has_no_crossings() {
    for text in ["∃x (x)(x)", "∃x ∀y (x ∨ ¬y)(¬x ∨ y)(x)"] {
        let mut bare = Setup::from(
            reduced(Recipe::SLIME_TRAIL, &text.parse().unwrap()).token_board().unwrap(),
        );
        assert_eq!(drawing(&bare).crossing(), None, "{text}");
        bare.graph_mut().set_position(0, [0.0, 0.0]);
        assert_eq!(drawing(&bare).crossing(), None, "{text}");
    }
}

/// Planar by construction: triangles are split at random, and some edges are dropped.
fn random_planar_board(random: &mut Random) -> Board {
    let count = random.between(4, 26);
    let (mut edges, mut faces) = (vec![(0, 1), (1, 2), (2, 0)], vec![[0, 1, 2]; 2]);
    for new in 3..count {
        let [a, b, c] = faces.swap_remove(random.below(faces.len()));
        edges.extend([(a, new), (b, new), (c, new)]);
        faces.extend([[a, b, new], [b, c, new], [c, a, new]]);
    }
    let rarity = random.between(2, 12);
    edges.retain(|_| !random.one_in(rarity));
    Board::new(Rules::SlimeTrail, count, edges).scrambled(random)
}

#[test]
fn any_planar_graph_is_laid_out_with_no_crossings() {
    for case in 0..25 {
        let board = random_planar_board(&mut Random::new(3, case));
        assert_eq!(drawing(&board.clone().into()).crossing(), None, "{board:?}");
    }
}

#[test]
fn deeply_nested_triangles_are_laid_out_with_no_crossings() {
    let ring = (0..48).map(|vertex| (vertex, vertex / 3 * 3 + (vertex + 1) % 3));
    let edges = ring.chain((3..48).map(|vertex| (vertex, vertex - 3))).collect();
    assert_eq!(drawing(&board(Rules::SlimeTrail, 48, edges)).crossing(), None);
}

#[test]
fn odd_graphs_get_a_finite_layout_with_vertices_apart() {
    let complete = (0..7).flat_map(|from| (0..from).map(move |to| (from, to))).collect();
    let multiple = vec![(0, 0), (0, 0), (0, 1), (1, 0), (0, 1)];
    for (count, edges) in [(1, vec![]), (30, vec![]), (7, complete), (2, multiple)] {
        let mut diagram = board(Rules::DirectedEdgeGeography, count, edges);
        assert!(drawing(&diagram).closest_vertices() > 15.0, "{diagram:?}");
        diagram.graph_mut().set_position(0, [f64::NAN, 1e300]);
        assert!(drawing(&diagram).closest_vertices() > 15.0, "{diagram:?}");
    }
    assert!(render(&along(&board(Rules::SlimeTrail, 1, vec![(0, 1)]), ""), Format::Svg).is_err());
}

#[test]
fn given_positions_stay_while_the_rest_are_placed() {
    let mut diagram = board(Rules::UndirectedEdgeGeography, 3, vec![(0, 1), (1, 2)]);
    diagram.graph_mut().set_position(0, [1.0, 1.0]);
    diagram.graph_mut().set_position(2, [4.0, 1.0]);
    let x = |vertex: usize| drawing(&diagram).vertex(vertex)[0] / 40.0;
    assert_eq!((x(0), x(2)), (1.0, 4.0));
    assert!((x(1) - 2.5).abs() < 0.3, "{}", x(1));
}

/// The steps of a line, as its page holds them.
pub fn narrated(board: &Setup, line: &str) -> Vec<Value> {
    let html = render(&along(board, line), Format::Html).unwrap();
    let data = html.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    let data: Value = serde_json::from_str(data).unwrap();
    data["steps"].as_array().unwrap()[..data["length"].as_u64().unwrap() as usize].to_vec()
}

fn departures(steps: &[Value]) -> Vec<usize> {
    (0..steps.len()).filter(|&number| steps[number]["leaves_route"] == true).collect()
}

#[test]
fn a_line_sets_variables_and_marks_only_its_first_departure() {
    let diagram = reduced(Recipe::SLIME_TRAIL, &"∃x (x)".parse().unwrap());
    let steps = narrated(&diagram, "x.b1 x.b2 x.b3 x.b5 x.out wire-1.start wire-1.b1 wire-1.b2");
    let assigned: Value =
        steps.iter().map(|step| step["sets"].clone()).filter(Value::is_array).collect();
    assert_eq!((assigned, departures(&steps)), (json!([[0, true]]), vec![7]));
    assert_eq!(steps[1]["sentence"], "Blue moves to x.b1, which sets x to true.");
    assert_eq!(steps[1]["mover"], "second");
    let tex = render(&along(&diagram, "x.b1"), Format::Tikz).unwrap();
    let start = diagram.graph().names()[diagram.start().unwrap()].replace('.', "-");
    assert!(tex.contains(&format!("[deleted vertex] ({start})")));
    assert_eq!(tex.matches("[deleted vertex]").count(), 1);
}

#[test]
fn a_harmless_detour_is_no_departure_but_turning_back_at_a_tap_is() {
    let diagram = reduced(Recipe::SLIME_TRAIL_AS_DESCRIBED, &"∃x (x)(x)".parse().unwrap());
    let steps = narrated(
        &diagram,
        "x.a1 x.a2 x.a3 x.a4 x.a5 x.out wire-1.start wire-1.b1 wire-1.b2 wire-1.b4 wire-1.out
         clause-choice.start clause-choice.c0 clause-1.c x.b2 clause-2.c clause-2.c:red",
    );
    assert_eq!(departures(&steps), [16]);
    assert!(
        steps[4]["sentence"].as_str().unwrap().contains("harmless")
            && steps[17]["sentence"].as_str().unwrap().ends_with("so Red wins.")
    );
}

#[test]
fn an_illegal_line_is_an_error() {
    let diagram = board(Rules::DirectedEdgeGeography, 2, vec![(0, 1)]);
    let error = render(&along(&diagram, "v1 v1"), Format::Svg).unwrap_err();
    assert_eq!(error.to_string(), "move 2 of the line: the game is over");
}

#[test]
fn a_move_deletes_an_edge_or_a_vertex_as_the_rules_say() {
    for (rules, deleted) in
        [(Rules::DirectedEdgeGeography, [1, 0]), (Rules::DirectedVertexGeography, [2, 1])]
    {
        let picture = along(&board(rules, 3, vec![(0, 1), (2, 0)]), "v1");
        let counts = |format, needles: [&str; 2]| {
            needles.map(|needle| render(&picture, format).unwrap().matches(needle).count())
        };
        assert_eq!(counts(Format::Svg, ["\"edge deleted\"", "\"vertex deleted\""]), deleted);
        assert_eq!(counts(Format::Tikz, ["[deleted link]", "[deleted vertex]"]), deleted);
        assert_eq!(counts(Format::Dot, ["style=dashed", "fillcolor=gray80"]), deleted);
    }
}

#[test]
fn a_gadget_shows_its_ports_and_its_goals_by_shape() {
    let gadget: Gadget = include_str!("../../gadgets/crossover.toml").parse().unwrap();
    let dot = render(&Subject::of_gadget(&gadget), Format::Dot).unwrap();
    let counts = ["shape=diamond", "shape=square", "shape=triangle", "peripheries"]
        .map(|look| dot.matches(look).count());
    assert_eq!(counts, [4, 2, 3, 0]);
}

#[test]
fn names_stay_text() {
    let mut diagram = Setup::new(Rules::UndirectedEdgeGeography.into());
    for name in ["</script><b>&\u{1}", "\\input{x}%\n\\bad", "\"]; x [\\", "a.b", "a-b"] {
        let vertex = diagram.graph_mut().add_vertex(name);
        diagram.graph_mut().add_edge(0, vertex);
    }
    let picture = along(&diagram, "").with_caption("<b>\n\\bad");
    let [svg, html, tex, dot] = [Format::Svg, Format::Html, Format::Tikz, Format::Dot]
        .map(|format| render(&picture, format).unwrap());
    assert!(svg.contains("&lt;/script&gt;&lt;b&gt;&amp;") && !svg.contains(['\u{1}']));
    assert!(!svg.contains("<b>") && !html.contains("<b>"));
    let mut commands = tex.lines().filter(|line| !line.starts_with('%'));
    assert!(!commands.any(|line| line.contains("\\input") || line.contains("\\bad")));
    assert!(tex.contains("] (a-b) at") && tex.contains("] (a-b-4) at"));
    assert!(dot.contains(r#"  <"]; x [\> [pos"#), "{dot}");
}
