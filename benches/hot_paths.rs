//! Criterion benchmarks of the paths that profiles show to be hot.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use reductio::certificate::verify;
use reductio::check::{Formulas, Options, examine};
use reductio::game::TokenGame;
use reductio::games::Setup;
use reductio::qbf::{Formula, evaluate};
use reductio::reduce::Recipe;
use reductio::solve::{Search, Solver, solve};
use reductio::{Limits, Random};

fn hot_paths(criterion: &mut Criterion) {
    let [small, medium, large]: [Formula; 3] = [
        include_str!("formulas/true/n012-1.qdimacs"),
        include_str!("formulas/true/n032-1.qdimacs"),
        include_str!("formulas/true/n128-1.qdimacs"),
    ]
    .map(|text| text.parse().unwrap());
    let limits = Limits::default();
    criterion.bench_function("evaluate", |bencher| bencher.iter(|| evaluate(&large, &limits)));
    for shipped in Recipe::DEFAULT {
        let reduction = shipped.reduction(&Default::default());
        let build = || shipped.board(&medium.clone().into(), &Default::default()).unwrap();
        let board = build().token_board().unwrap().scrambled(&mut Random::new(1, 0));
        let (game, file) = (TokenGame::new(&board).unwrap(), Setup::from(board).to_json());
        let certificate =
            Solver::new(game.clone(), Search::Learning, &limits).certificate().unwrap().unwrap();

        let mut group = criterion.benchmark_group(shipped.name());
        group.bench_function("reduce", |bencher| bencher.iter(build));
        group.bench_function("read", |bencher| bencher.iter(|| file.parse::<Setup>()));
        group.bench_function("solve", |bencher| bencher.iter(|| solve(game.clone(), &limits)));
        group.bench_function("verify", |bencher| {
            bencher.iter(|| verify(&mut game.clone(), &certificate))
        });
        group.bench_function("examine", |bencher| {
            bencher.iter(|| examine(&Formulas::default(), &*reduction, &small, &Options::default()))
        });
        group.finish();
    }
}

criterion_group!(benches, hot_paths);
criterion_main!(benches);
