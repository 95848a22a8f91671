//! `learning` against `memo` on boards with no gadgets in them.

use reductio::Random;
use reductio::game::{Board, Player, Rules};

use crate::support::{Bench, Fallible, print_header, print_row, ratio};

fn random_graph(rules: Rules, vertices: usize, edges: usize, seed: u64) -> Board {
    let mut random = Random::new(seed, 0);
    Board::new(
        rules,
        vertices,
        (0..edges).map(|_| (random.below(vertices), random.below(vertices))).collect(),
    )
}

fn complete(rules: Rules, vertices: usize) -> Board {
    Board::new(
        rules,
        vertices,
        (0..vertices).flat_map(|one| (0..one).map(move |other| (one, other))).collect(),
    )
}

fn grid(rules: Rules, rows: usize, columns: usize, start: usize) -> Board {
    let cells = rows * columns;
    let across = (0..cells).filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell));
    let mut board = Board::new(
        rules,
        cells,
        across.chain((columns..cells).map(|cell| (cell - columns, cell))).collect(),
    );
    board.start = start;
    if rules.has_goals() {
        board.goals = vec![(0, Player::First), (cells - 1, Player::Second)];
    }
    board
}

pub fn compare(bench: &Bench) -> Fallible<()> {
    use Rules::{
        DirectedEdgeGeography, DirectedVertexGeography, SlimeTrail, SlimeTrailTaylor,
        UndirectedEdgeGeography, UndirectedVertexGeography,
    };
    let random = |rules, vertices, edges| {
        (0..5).map(|seed| random_graph(rules, vertices, edges, seed)).collect()
    };
    let families: [(&str, Vec<Board>); 9] = [
        ("undirected edge: 20 edges on 3 vertices", random(UndirectedEdgeGeography, 3, 20)),
        ("directed edge: 30 arcs on 4 vertices", random(DirectedEdgeGeography, 4, 30)),
        (
            "undirected edge: K7, K8",
            vec![complete(UndirectedEdgeGeography, 7), complete(UndirectedEdgeGeography, 8)],
        ),
        (
            "undirected vertex: K17, K18",
            vec![complete(UndirectedVertexGeography, 17), complete(UndirectedVertexGeography, 18)],
        ),
        (
            "undirected edge: 6×6 grid",
            (0..3).map(|start| grid(UndirectedEdgeGeography, 6, 6, start)).collect(),
        ),
        ("undirected edge: 60 edges on 30 vertices", random(UndirectedEdgeGeography, 30, 60)),
        ("directed vertex: 240 arcs on 80 vertices", random(DirectedVertexGeography, 80, 240)),
        ("Slime Trail: 7×7 grid", (23..26).map(|start| grid(SlimeTrail, 7, 7, start)).collect()),
        (
            "Taylor's rules: 7×7 grid",
            (23..26).map(|start| grid(SlimeTrailTaylor, 7, 7, start)).collect(),
        ),
    ];
    print_header("Other boards", &["Boards", "learning ÷ memo"]);
    for (name, boards) in families {
        let (mut learning, mut memo) = (Some(0.0), Some(0.0));
        for board in boards {
            let path = bench.scrambled("unlike.json", &board)?;
            let (learned, remembered) =
                (bench.solve(&path, "learning")?, bench.solve(&path, "memo")?);
            assert!(
                learned
                    .as_ref()
                    .zip(remembered.as_ref())
                    .is_none_or(|(one, other)| one.1 == other.1),
                "the solvers disagree on {name}"
            );
            learning = learning.zip(learned).map(|(total, run)| total + run.0);
            memo = memo.zip(remembered).map(|(total, run)| total + run.0);
        }
        let cell = match (learning, memo) {
            (Some(learning), Some(memo)) => format!("{:.2}×", learning / memo),
            (Some(learning), None) => {
                format!("memo timed out, at over {}", ratio(bench.limit as f64 / learning))
            }
            (None, _) => "learning timed out".to_owned(),
        };
        print_row(&[name.to_owned(), cell]);
    }
    Ok(())
}
