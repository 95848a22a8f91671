//! Schaefer's game on a positive CNF to Arc Kayles, after Bonnet. True means that the first player wins.
//!
//! A hub s has a leaf t, a path s–a–b for each clause, and a pool of paths s–y–z. A second pool has the
//! edges v–t, and every clause's b is joined to every v. For each variable, one of those v has a further
//! neighbour f, which is joined to the b of the clauses that hold the variable.
//! This is the construction alone. That it keeps the winner is checked, and not argued here.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::Result;
use crate::diagram::Graph;
use crate::gadget::Gadgets;
use crate::games::{Ruleset, Setup};
use crate::qbf::PositiveCnf;
use crate::reduce::{Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    Recipe::from_positive_cnf("arc-kayles", Ruleset::ARC_KAYLES, build)
        .with_summary("positive CNF to Arc Kayles")
        .reconstructed("after Bonnet (arXiv 2609.23777)")
        .with_claims(&["simple", "connected", "size<=25n + 7m + 2l + 65 + (m + 1)(m + 2n + 5)"])
        .with_max_size(3);

/// The variables' names, and an odd number of clauses with the same winner. A clause that holds another
/// is left out: it cannot matter, and each clause makes the board far harder to solve.
fn normalised(cnf: &PositiveCnf) -> (Vec<String>, Vec<BTreeSet<usize>>) {
    let formula = cnf.formula();
    let mut names =
        (0..formula.prefix().len()).map(|variable| formula.name(variable)).collect_vec();
    let given =
        formula.clauses().iter().map(|clause| clause.iter().map(|literal| literal.variable()));
    let mut clauses: Vec<BTreeSet<usize>> = Vec::new();
    for clause in given.map(BTreeSet::from_iter).sorted_by_key(BTreeSet::len) {
        if !clauses.iter().any(|shorter| shorter.is_subset(&clause)) {
            clauses.push(clause);
        }
    }
    if clauses.is_empty() {
        // There is none to repeat. True starts, and so wins a clause of one variable.
        clauses.push(BTreeSet::from([names.len()]));
        names.push("new-x".to_owned());
    } else if clauses.len().is_multiple_of(2) {
        clauses.push(clauses[0].clone());
    }
    (names, clauses)
}

fn build(cnf: &PositiveCnf, _: &Gadgets) -> Result<Setup> {
    let (n, m) = (cnf.formula().prefix().len(), cnf.formula().clauses().len());
    refuse_if_too_large((m + 1).saturating_mul(m + 2 * n + 5), "edges")?;
    let (variables, clauses) = normalised(cnf);
    let (paths, pool) = (4 * variables.len() + 6, clauses.len() + 2 * variables.len() + 2);

    let mut graph = Graph::undirected();
    let width = 1.5 * paths.max(pool) as f64;
    let gap = width / 6.0;
    let mut row = |names: Vec<String>, y: f64| {
        let pitch = width / names.len() as f64;
        let place = |(index, name)| {
            let vertex = graph.add_vertex(name);
            graph.set_position(vertex, [(index as f64 + 0.5) * pitch, y]);
            vertex
        };
        names.into_iter().enumerate().map(place).collect_vec()
    };
    let numbered = |word: &str, count: usize, end: &str| {
        (1..=count).map(|number| format!("{word}-{number}.{end}")).collect_vec()
    };
    let in_pool = |end: &str| {
        let own = variables.iter().map(|name| format!("{name}.{end}"));
        own.chain(numbered("spare", pool - variables.len(), end)).collect_vec()
    };
    let z = row(numbered("path", paths, "z"), -gap - 1.5);
    let y = row(numbered("path", paths, "y"), -gap);
    let hub = row(vec!["s".to_owned()], 0.0)[0];
    let a = row(numbered("clause", clauses.len(), "a"), gap);
    let b = row(numbered("clause", clauses.len(), "b"), gap + 1.5);
    let v = row(in_pool("v"), 3.0 * gap);
    let t = row(in_pool("t"), 3.0 * gap + 1.5);

    let leaf = graph.add_vertex("t");
    graph.set_position(leaf, [width / 2.0 + gap, 0.0]);
    graph.add_edge(hub, leaf);
    for (&near, &far) in y.iter().zip(&z).chain(a.iter().zip(&b)) {
        graph.add_edge(hub, near);
        graph.add_edge(near, far);
    }
    for (&member, &leaf) in v.iter().zip(&t) {
        graph.add_edge(member, leaf);
        b.iter().for_each(|&clause| graph.add_edge(clause, member));
    }
    let mut f = Vec::new();
    for (variable, name) in variables.iter().enumerate() {
        let vertex = graph.add_vertex(format!("{name}.f"));
        graph.set_position(vertex, [variable as f64 * width / pool as f64, 3.0 * gap - 1.5]);
        graph.add_edge(v[variable], vertex);
        f.push(vertex);
    }
    for (clause, &vertex) in clauses.iter().zip(&b) {
        clause.iter().for_each(|&variable| graph.add_edge(vertex, f[variable]));
    }
    Ok(Setup::on(Ruleset::ARC_KAYLES, graph))
}
