//! An unsolvable puzzle of 19 million positions, against a breadth-first search in Python.

use itertools::Itertools;
use reductio::game::MoveRule;
use reductio::games::Puzzle;

use crate::support::{Bench, Fallible, REDUCTIO, print_header, print_row, ratio, seconds};

/// Sliding tokens on this grid, with a goal that is not on it.
const SIDES: (usize, usize) = (5, 10);
const STONES: [usize; 7] = [0, 2, 4, 6, 8, 20, 22];

/// It knows the game, and keeps a position as one integer.
const SEARCH: &str = "
import json, sys
near, start = json.loads(sys.argv[1])
blocks = [sum(1 << u for u in ring) | 1 << v for v, ring in enumerate(near)]
steps = {1 << v: [(1 << u, blocks[u]) for u in ring] for v, ring in enumerate(near)}
queue = [sum(1 << v for v in start)]
seen = set(queue)
for stones in queue:
    left = stones
    while left:
        stone = left & -left
        left ^= stone
        others = stones ^ stone
        for cell, block in steps[stone]:
            if not others & block and (new := others | cell) not in seen:
                seen.add(new)
                queue.append(new)
print(len(seen))
";

pub fn against_python(bench: &Bench) -> Fallible<()> {
    let cells = (0..SIDES.0).cartesian_product(0..SIDES.1).collect_vec();
    let ring = |&(y, x): &(usize, usize)| {
        cells.iter().positions(|cell| cell.0.abs_diff(y) + cell.1.abs_diff(x) == 1).collect_vec()
    };
    let near = cells.iter().map(ring).collect_vec();
    let mut puzzle = Puzzle::new();
    let stone = (0..=cells.len()).map(|cell| puzzle.fact(cell.to_string())).collect_vec();
    STONES.iter().for_each(|cell| _ = puzzle.true_fact(cell.to_string()));
    for (to, ring) in near.iter().enumerate() {
        for &from in ring {
            let others = ring.iter().filter(|&&cell| cell != from).map(|&cell| stone[cell]);
            let slide = MoveRule::default().needs([stone[from]]).forbids(others);
            puzzle
                .add_move(format!("{from}-{to}"), slide.removes([stone[from]]).adds([stone[to]]))?;
        }
    }
    puzzle.add_goal([stone[cells.len()]], [])?;

    let board = bench.scrambled_rules(&puzzle)?;
    let own = bench.confirm(&board, "second")?.ok_or("the puzzle took too long")?;
    let bytes = bench.peak_memory(&[REDUCTIO, "solve", &board])? * 1024.0 * 1024.0;
    let python =
        bench.time(&["python3", "-c", SEARCH, &serde_json::to_string(&(near, STONES))?])?;
    let positions: f64 = python.output.trim().parse()?;
    print_header("Sliding tokens", &["Positions", "Time", "Python over that", "Bytes for each"]);
    let each = format!("{:.0}", bytes / positions);
    print_row(&[positions.to_string(), seconds(Some(own)), ratio(python.seconds / own), each]);
    Ok(())
}
