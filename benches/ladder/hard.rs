//! Formulas on which DepQBF has to search, and the directed boards made from them.

use itertools::Itertools;
use reductio::Random;
use reductio::qbf::{Formula, Literal, Quantifier};
use reductio::reduce::Recipe;

use crate::support::{Bench, Fallible, print_header, print_row, ratio};

const FORMULAS_PER_ROW: u64 = 3;

/// A universal block and then an existential one. Each clause has three existential literals, and two
/// universal ones if there are any.
fn formula(universal: usize, existential: usize, clauses: usize, seed: u64) -> Fallible<Formula> {
    let mut random = Random::new(seed, 0);
    let mut literals = |block: std::ops::Range<usize>, count| {
        let mut variables = block.collect_vec();
        random.shuffle(&mut variables);
        variables.into_iter().take(count).map(|at| Literal::new(at, random.one_in(2))).collect_vec()
    };
    let clause =
        |_| [literals(0..universal, 2), literals(universal..universal + existential, 3)].concat();
    let prefix = [vec![Quantifier::Forall; universal], vec![Quantifier::Exists; existential]];
    Ok(Formula::new(prefix.concat(), (0..clauses).map(clause).collect())?)
}

pub fn compare(bench: &Bench) -> Fallible<()> {
    print_header("Hard formulas", &["Formulas", "depqbf", "directed geography"]);
    for (name, universal, existential, clauses) in [
        ("3-SAT, 50 variables, 213 clauses", 0, 50, 213),
        ("∀∃, 30 variables, 120 clauses", 15, 15, 120),
        ("∀∃, 40 variables, 160 clauses", 20, 20, 160),
    ] {
        let (mut baseline, mut own) = (0.0, Some(0.0));
        for seed in 0..FORMULAS_PER_ROW {
            let formula = formula(universal, existential, clauses, seed)?;
            let path = bench.write("hard.qdimacs", &formula.to_qdimacs())?;
            let (seconds, truth) = bench.depqbf(&path)?;
            let board = crate::rungs::board(Recipe::DIRECTED_GEOGRAPHY, &path)?;
            let solved = bench.solve(&bench.scrambled("hard.json", &board)?, "learning")?;
            assert!(solved.iter().all(|(_, winner)| (winner == "first") == truth), "{name}");
            baseline += seconds;
            own = own.zip(solved).map(|(total, (seconds, _))| total + seconds);
        }
        let own = own.map_or("–".to_owned(), |own| ratio(own / baseline));
        print_row(&[name.to_owned(), format!("{:.0} ms", baseline * 1e3), own]);
    }
    Ok(())
}
