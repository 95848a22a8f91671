//! How building boards and running `check` scale.

use reductio::Random;
use reductio::check::Report;
use reductio::games::Setup;
use reductio::qbf::{Formula, Literal, Quantifier};
use reductio::reduce::Recipe;

use crate::support::{Bench, Fallible, REDUCTIO, print_header, print_row, ratio};

fn random_formula(variables: usize) -> Fallible<Formula> {
    let mut random = Random::new(1, 0);
    let prefix =
        [Quantifier::Exists, Quantifier::Forall].into_iter().cycle().take(variables).collect();
    let clauses = (0..variables)
        .map(|_| (0..3).map(|_| Literal::new(random.below(variables), random.one_in(2))).collect())
        .collect();
    Ok(Formula::new(prefix, clauses)?)
}

pub fn building(bench: &Bench) -> Fallible<()> {
    print_header(
        "A larger board ÷ a smaller one, in `reduce`",
        &["Reduction", "Size", "Time", "Peak memory"],
    );
    for (&shipped, variables) in
        Recipe::DEFAULT.iter().zip([[10_000, 100_000], [1000, 10_000], [64, 200]])
    {
        let mut measures = Vec::new();
        for count in variables {
            let path = bench.path("formula.qdimacs");
            std::fs::write(&path, random_formula(count)?.to_qdimacs())?;
            let command = [REDUCTIO, "reduce", shipped.name(), &path];
            let run = bench.time(&command)?;
            measures.push([
                run.output.parse::<Setup>()?.graph().size() as f64,
                run.seconds,
                bench.peak_memory(&command)?,
            ]);
        }
        let [size, time, memory] =
            [0, 1, 2].map(|measure| ratio(measures[1][measure] / measures[0][measure]));
        print_row(&[shipped.name().to_owned(), size, time, memory]);
    }
    Ok(())
}

pub fn checking(bench: &Bench) -> Fallible<()> {
    print_header("`check`", &["Measure", "Result"]);
    let [one, two] =
        ["1", "2"].map(|jobs| bench.time(&[REDUCTIO, "check", "--json", "--jobs", jobs]));
    let (one, two) = (one?, two?);
    print_row(&["the default run, on two cores".to_owned(), format!("{:.1} s", two.wall_seconds)]);
    for results in two.output.parse::<Report>()?.results {
        print_row(&[
            format!("cases a second, {}", results.reduction),
            format!("{:.0}", results.cases.total() as f64 / results.seconds),
        ]);
    }
    print_row(&[
        "time on one core ÷ time on two".to_owned(),
        format!("{:.2}×", one.wall_seconds / two.wall_seconds),
    ]);
    let [few, many] = ["10000", "100000"].map(|cases| {
        bench.peak_memory(&[REDUCTIO, "check", "undirected-geography", "--cases", cases])
    });
    print_row(&[
        "peak memory at 100,000 cases ÷ at 10,000, undirected-geography".to_owned(),
        format!("{:.2}×", many? / few?),
    ]);
    Ok(())
}
