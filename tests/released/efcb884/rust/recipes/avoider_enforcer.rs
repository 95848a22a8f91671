//! QBF to Avoider–Enforcer with sets of at most 6, after Gledel and Oijid. True means that the first
//! player, Avoider, wins.
//!
//! Each pair ∀x ∃y has a round, with its four literals and six vertices u. With j = 6 in the first
//! round, 12 in the second and so on, it is meant to run:
//!
//! ```text
//! Avoider   u(j−5)   u(j−3)           the other   u(j−1)   a literal of y
//! Enforcer  u(j−4)   a literal of x   u(j−2)      u(j)     the other
//! ```
//!
//! Enforcer's literals are true. Avoider ends with every odd u, and so holds the set of a clause exactly
//! if it is false.

use itertools::Itertools;

use reductio::Result;
use reductio::diagram::Graph;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Quantifier::{Exists, Forall};
use reductio::qbf::{Formula, Literal};
use reductio::reduce::{Padded, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    Recipe::from_qbf("avoider-enforcer", Ruleset::AVOIDER_ENFORCER, build)
        .with_summary("QBF to Avoider–Enforcer with sets of at most 6")
        .reconstructed("after Gledel and Oijid (STACS 2023)")
        .with_claims(&["max-set-size=6", "size<=41n + 47l + 45"])
        .with_usual_prefix(Forall)
        .with_max_size(5);

fn build(formula: &Formula, _: &Gadgets) -> Result<Setup> {
    let formula = Padded::new(formula, Forall, Exists).with_clauses_of_three();
    refuse_if_too_large(5 * formula.names().len(), "vertices")?;
    let rounds = formula.names().len() / 2;
    let u_name = |number: usize| format!("u-{number}");
    let j_of = |variable: usize| 6 * (variable / 2 + 1);

    let mut graph = Graph::undirected();
    let (mut us, mut literals) = (Vec::new(), Vec::new());
    for round in 0..rounds {
        us.extend((1..=6).map(|place| graph.add_vertex(u_name(6 * round + place))));
        for variable in [2 * round, 2 * round + 1] {
            let names =
                [true, false].map(|sign| formula.literal_name(Literal::new(variable, sign)));
            literals.push(names.map(|name| graph.add_vertex(name)));
        }
        let own = (us[6 * round]..graph.names().len()).collect();
        graph.add_group(&format!("round-{}", round + 1), "round", own);
    }

    // A u beyond the last one is left out.
    let mut add_set = |literals: &[usize], numbers: &[usize]| {
        let us = numbers.iter().filter_map(|number| us.get(number - 1));
        graph.add_set(literals.iter().chain(us).copied().unique());
    };
    for round in 0..rounds {
        let (j, xs, ys) = (j_of(2 * round), literals[2 * round], literals[2 * round + 1]);
        add_set(&xs, &[j - 1]);
        add_set(&ys, &[j + 1, j + 3]);
        for (x, y) in xs.into_iter().zip(ys) {
            add_set(&[x], &[j - 4, j - 3, j - 1]);
            add_set(&[y], &[j - 2, j - 1, j + 1]);
            add_set(&[y], &[j, j + 1, j + 3]);
        }
    }
    for clause in formula.clauses() {
        let member = |literal: &Literal| {
            let variable = literal.variable();
            let companion = match formula.quantifier(variable) {
                Forall => j_of(variable) - 1,
                Exists => j_of(variable) + 1,
            };
            (literals[variable][usize::from(!literal.is_positive())], companion)
        };
        let (members, companions): (Vec<_>, Vec<_>) = clause.iter().map(member).unzip();
        add_set(&members, &companions);
    }

    graph.set_legend(formula.legend(|literal| {
        let u = |back: usize| u_name(j_of(literal.variable()) - back);
        let [enforcers, avoiders] =
            [literal, !literal].map(|literal| formula.literal_name(literal));
        match formula.quantifier(literal.variable()) {
            Forall => vec![u(5), u(4), u(3), enforcers, avoiders],
            Exists => vec![u(2), u(1), u(0), avoiders, enforcers],
        }
    }));
    Ok(Setup::on(Ruleset::AVOIDER_ENFORCER, graph))
}
