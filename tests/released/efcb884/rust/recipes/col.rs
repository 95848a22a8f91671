//! Schaefer's game on a positive CNF to Col, after Fenner, Grier, Messner, Schaeffer and Thierauf.
//! True means that the second player, Red, wins.
//!
//! Each variable is an edge x–y, which gives each player one move: who colours y leaves x to the other.
//! The clauses form a clique, and each is joined to the x of its variables, among them a new one, h.
//! Blue opens with the y of h. Then each y that Red colours sets a variable true, and each of Blue's
//! sets one false. Blue gets the one move more that wins, in the clique, by holding no x of some clause.

use itertools::Itertools;

use reductio::Result;
use reductio::diagram::Graph;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::PositiveCnf;
use reductio::reduce::{Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe = Recipe::from_positive_cnf("col", Ruleset::COL, build)
    .with_summary("positive CNF to Col, with no vertex coloured; true means second")
    .reconstructed("after Fenner, Grier, Messner, Schaeffer and Thierauf (ISAAC 2015)")
    .with_outcomes("true=second,false=first")
    .with_claims(&["simple", "size<=3n + m^2 + 3m + l + 5"])
    .with_max_size(6);

fn build(cnf: &PositiveCnf, _: &Gadgets) -> Result<Setup> {
    let formula = cnf.formula();
    // Red could colour an empty clause at no cost, so Blue gets a second one.
    let mut clauses: Vec<_> = formula.clauses().iter().collect();
    clauses.extend(formula.clauses().iter().find(|clause| clause.is_empty()));
    let (h, clause_count) = (formula.prefix().len(), clauses.len());
    refuse_if_too_large(clause_count.saturating_pow(2) / 2, "edges")?;
    let width = 2.0 * (h + 1).max(clause_count) as f64;
    // From -1 at the left to 1 at the right.
    let across = |index: usize, count: usize| (2 * index + 1) as f64 / count as f64 - 1.0;

    let mut graph = Graph::undirected();
    let mut xs = Vec::new();
    let names = (0..h).map(|variable| formula.name(variable)).chain(["new-h".to_owned()]);
    for (variable, name) in names.enumerate() {
        let [x, y] = ["x", "y"].map(|end| graph.add_vertex(format!("{name}.{end}")));
        graph.add_edge(x, y);
        graph.add_group(&name, "variable", vec![x, y]);
        let column = across(variable, h + 1) * width / 2.0;
        graph.set_position(x, [column, 0.0]);
        graph.set_position(y, [column, -1.5]);
        xs.push(x);
    }

    let mut clique = Vec::new();
    for (index, clause) in clauses.into_iter().enumerate() {
        let vertex = graph.add_vertex(format!("clause-{}", index + 1));
        for variable in clause.iter().map(|literal| literal.variable()).unique().chain([h]) {
            graph.add_edge(vertex, xs[variable]);
        }
        clique.iter().for_each(|&other| graph.add_edge(other, vertex));
        clique.push(vertex);
        // On a bow, so that the clique's edges pass beside its vertices.
        let place = across(index, clause_count);
        graph.set_position(vertex, [place * width / 2.0, width / 4.0 * (2.0 - place * place)]);
    }
    Ok(Setup::on(Ruleset::COL, graph))
}
