//! The ladder: for each size, three true and three false formulas.

use reductio::game::Board;
use reductio::reduce::{AnyInstance, Recipe};

use crate::plot::Curve;
use crate::support::{Bench, Fallible, REDUCTIO, RUNGS, formulas, print_header, print_row, ratio};

const SEARCHES: [&str; 3] = ["plain", "memo", "learning"];

pub fn board(shipped: Recipe, formula: &str) -> Fallible<Board> {
    let formula = AnyInstance::Formula(reductio::files::read(formula, str::parse)?);
    Ok(shipped.board(&formula, &Default::default())?.token_board().ok_or("not a token game")?)
}

/// The time of the evaluator on a rung, or `None` past the limit.
fn evaluate(bench: &Bench, rung: usize) -> Fallible<Option<f64>> {
    let mut total = 0.0;
    for (formula, truth) in formulas(rung) {
        let Some(run) = bench.attempt(&[REDUCTIO, "eval", &formula])? else { return Ok(None) };
        assert_eq!(run.code, if truth { 10 } else { 20 }, "eval on {formula}");
        total += run.seconds;
    }
    Ok(Some(total))
}

/// The time of a search on a rung's boards, and its slowest board.
fn solve<'a>(
    bench: &Bench,
    boards: &'a [(String, bool)],
    search: &str,
) -> Fallible<Option<(f64, &'a str)>> {
    let (mut total, mut slowest) = (0.0, (0.0, ""));
    for (board, truth) in boards {
        let Some((seconds, winner)) = bench.solve(board, search)? else { return Ok(None) };
        assert_eq!(winner == "first", *truth, "{search} on {board}");
        total += seconds;
        if seconds > slowest.0 {
            slowest = (seconds, board);
        }
    }
    Ok(Some((total, slowest.1)))
}

pub fn climb(bench: &Bench) -> Fallible<Vec<Curve>> {
    let mut curves = vec![Curve::new("depqbf", "")];
    print_header("The evaluator", &["Rung", "depqbf", "eval"]);
    for rung in RUNGS {
        let baseline = bench.depqbf_on_rung(rung)?;
        let own = evaluate(bench, rung)?;
        print_row(&[
            rung.to_string(),
            format!("{:.1} ms", baseline * 1e3),
            own.map_or("–".to_owned(), |own| ratio(own / baseline)),
        ]);
        curves[0].points.push((rung, baseline));
    }
    for &shipped in Recipe::DEFAULT {
        print_header(
            shipped.name(),
            &[
                "Rung",
                "Vertices",
                "plain",
                "memo",
                "learning",
                "memo ÷ learning",
                "Peak memory of learning",
            ],
        );
        let mut own_curves = SEARCHES.map(|search| Curve::new(shipped.name(), search));
        for (step, rung) in RUNGS.into_iter().enumerate() {
            // Slime Trail's boards grow with the square of the rung.
            if shipped == Recipe::SLIME_TRAIL && rung > 128 {
                break;
            }
            let (mut boards, mut vertices) = (Vec::new(), 0);
            for (formula, truth) in formulas(rung) {
                let board = board(shipped, &formula)?;
                vertices = vertices.max(board.vertex_count);
                boards.push((
                    bench.scrambled(&format!("{rung}-{}.json", boards.len()), &board)?,
                    truth,
                ));
            }
            let mut times = [None; 3];
            for (time, curve) in times
                .iter_mut()
                .zip(&mut own_curves)
                .filter(|(_, curve)| curve.points.len() == step)
            {
                *time = solve(bench, &boards, curve.search)?;
                curve.points.extend(time.map(|(seconds, _)| (rung, seconds)));
            }
            let Some((learning, slowest)) = times[2] else { break };
            // A machine's speed drifts, so the two sides of a ratio are timed one after the other.
            let baseline = bench.depqbf_on_rung(rung)?;
            let against = |time: Option<(f64, &str)>, base: f64| {
                time.map_or("–".to_owned(), |(seconds, _)| ratio(seconds / base))
            };
            let memory = format!("{:.0} MiB", bench.peak_memory(&[REDUCTIO, "solve", slowest])?);
            let [plain, memo, own] = times.map(|time| against(time, baseline));
            print_row(&[
                rung.to_string(),
                vertices.to_string(),
                plain,
                memo,
                own,
                against(times[1], learning),
                memory,
            ]);
        }
        curves.extend(own_curves);
    }
    Ok(curves)
}

pub fn certificates(bench: &Bench) -> Fallible<()> {
    let names: Vec<&str> =
        ["Rung"].into_iter().chain(Recipe::DEFAULT.iter().map(|shipped| shipped.name())).collect();
    print_header("Verifying ÷ solving", &names);
    let certificate = bench.path("certificate.json");
    for rung in RUNGS.into_iter().filter(|&rung| rung <= 32) {
        let mut cells = vec![rung.to_string()];
        for &shipped in Recipe::DEFAULT {
            let (mut solving, mut verifying) = (0.0, 0.0);
            for (formula, _) in formulas(rung) {
                let board = bench.scrambled("board.json", &board(shipped, &formula)?)?;
                solving += bench.time(&[REDUCTIO, "solve", &board])?.seconds;
                bench.time(&[REDUCTIO, "solve", &board, "--certificate", &certificate])?;
                verifying += bench.time(&[REDUCTIO, "verify", &board, &certificate])?.seconds;
            }
            cells.push(ratio(verifying / solving));
        }
        print_row(&cells);
    }
    Ok(())
}
