//! QBF to Node Kayles, after Schaefer.
//!
//! Each variable has a level, and the clauses form the last one. A level is a clique, so it allows one
//! move. A literal deletes the clauses that it satisfies, so the second player gets the last move
//! exactly if a clause is left. For each later level j, a level holds a *punisher* that is joined to all
//! the other later levels: it ends the game if the opponent has jumped ahead to j, and loses otherwise.

use itertools::Itertools;

use crate::Result;
use crate::diagram::Graph;
use crate::gadget::Gadgets;
use crate::games::{Ruleset, Setup};
use crate::qbf::Quantifier::Exists;
use crate::qbf::{Formula, Literal};
use crate::reduce::{Padded, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe = Recipe::from_qbf("node-kayles", Ruleset::NODE_KAYLES, build)
    .with_summary("QBF to Node Kayles")
    .reconstructed("after Schaefer (JCSS 16, 1978)")
    .with_claims(&["simple", "connected", "size<=(2n^2 + 7n + m + 5)^2", "deviation"])
    .with_max_size(8);

fn build(formula: &Formula, _: &Gadgets) -> Result<Setup> {
    // The first player must set the last variable.
    let formula = Padded::new(formula, Exists, Exists);
    let last = formula.names().len();
    let vertices = last * (last + 5) / 2 + formula.clauses().len() + 1;
    refuse_if_too_large(vertices.saturating_pow(2) / 2, "edges")?;

    let mut graph = Graph::undirected();
    let mut levels = Vec::new();
    for variable in 0..last {
        let literals = [false, true].map(|sign| Literal::new(variable, sign));
        levels
            .push(literals.map(|literal| graph.add_vertex(formula.literal_name(literal))).to_vec());
    }

    // A clause that always holds keeps the last level from being empty before its time.
    let tautology = [false, true].map(|sign| Literal::new(last - 1, sign)).to_vec();
    let given = formula.clauses().iter().zip(formula.clause_names());
    let mut clauses = Vec::new();
    for (clause, name) in given.chain([(&tautology, &"clause-true".to_owned())]) {
        let vertex = graph.add_vertex(name);
        for literal in clause {
            graph.add_edge(vertex, levels[literal.variable()][usize::from(literal.is_positive())]);
        }
        clauses.push(vertex);
    }
    levels.push(clauses);

    for level in (0..last).rev() {
        for spared in level + 1..=last {
            let punisher = graph.add_vertex(format!("punish-{}-{}", level + 1, spared + 1));
            for later in (level + 1..=last).filter(|&later| later != spared) {
                levels[later].iter().for_each(|&other| graph.add_edge(punisher, other));
            }
            levels[level].push(punisher);
        }
    }

    for (level, vertices) in levels.into_iter().enumerate() {
        vertices.iter().array_combinations().for_each(|[&one, &other]| graph.add_edge(one, other));
        graph.add_group(&format!("level-{}", level + 1), "level", vertices);
    }
    graph.set_legend(formula.legend(|literal| vec![formula.literal_name(literal)]));
    Ok(Setup::on(Ruleset::NODE_KAYLES, graph))
}
