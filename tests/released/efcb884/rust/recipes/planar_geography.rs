//! QBF to directed vertex geography that is planar and bipartite, with degree at most 3, after
//! Lichtenstein and Sipser.
//!
//! At each variable's diamond its owner visits one side, which makes that literal true. Then the second
//! player picks a clause, and the first a link. The link of a true literal leaves the second player
//! stuck: for ∃ it leads to the other side, whose way on is the visited join, and for ∀ to a pad before
//! the visited side. Only one link is played, so a small crossover will do.
//!
//! A vertex of higher degree is built as a chain of nodes two arcs apart, which keeps the mover.

use reductio::Result;
use reductio::diagram::{Graph, Point};
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Quantifier::{Exists, Forall};
use reductio::qbf::{Formula, Literal};
use reductio::reduce::{ClauseLinks, Padded, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    Recipe::from_qbf("planar-geography", Ruleset::DIRECTED_VERTEX_GEOGRAPHY, build)
        .with_summary("QBF to planar, bipartite directed vertex geography of degree at most 3")
        .reconstructed("after Lichtenstein and Sipser (JACM 27, 1980)")
        .with_roles(&["arc-crossover"])
        .with_claims(&[
            "planar",
            "bipartite",
            "max-degree=3",
            "simple",
            "connected",
            "size<=13(l + 2)^2 + 11l + 6m + 18n + 44",
            "deviation",
        ]);

fn build(formula: &Formula, gadgets: &Gadgets) -> Result<Setup> {
    // The second player must be the one to pick a clause.
    let formula = Padded::new(formula, Exists, Exists);
    let count = formula.names().len();
    let links = ClauseLinks::plan(count, formula.clauses(), |literal| {
        usize::from(literal.is_positive() == (formula.quantifier(literal.variable()) == Forall))
    });
    let crossover = gadgets.get("arc-crossover");
    let literals: usize = formula.clauses().iter().map(Vec::len).sum();
    let in_crossovers = links.crossings().saturating_mul(crossover.vertex_count());
    refuse_if_too_large(in_crossovers.saturating_add(4 * count + 7 * literals), "vertices")?;

    let mut board = Setup::new(Ruleset::DIRECTED_VERTEX_GEOGRAPHY);
    let graph = board.graph_mut();
    let (mut diamonds, mut x) = (Vec::new(), 0.0);
    for variable in 0..count {
        let diamond = Diamond::add(graph, &formula, variable, links.occurrences(variable), x);
        x += diamond.width + 1.5;
        diamonds.push(diamond);
    }

    let heights: Vec<f64> = links.clauses().map(|(_, tracks)| links.height(tracks.start)).collect();
    let (choice, exits) = add_fork(graph, "clause-choice", x, &heights);
    let mut starts = Vec::new();
    for ((index, tracks), exit) in links.clauses().zip(exits) {
        let heights: Vec<f64> = tracks.map(|track| links.height(track)).collect();
        let (clause, exits) = add_fork(graph, &formula.clause_names()[index], x + 2.0, &heights);
        add_arc_round_a_corner(graph, exit, clause);
        starts.extend(exits);
    }
    let nexts: Vec<usize> = diamonds[1..].iter().map(|next| next.top).chain([choice]).collect();
    diamonds
        .iter()
        .zip(&nexts)
        .for_each(|(diamond, &next)| add_arc_round_a_corner(graph, diamond.join, next));

    let legend = formula.legend(|literal| {
        let diamond = &diamonds[literal.variable()];
        let side = &diamond.sides[usize::from(literal.is_positive())];
        let route = side.iter().chain([&diamond.join, &nexts[literal.variable()]]);
        route.map(|&vertex| graph.names()[vertex].clone()).collect()
    });
    graph.set_legend(legend);
    let ends: Vec<_> = diamonds.into_iter().map(|diamond| diamond.link_ends).collect();
    links.build(&mut board, crossover, &starts, &ends, x + 4.5)?;
    Ok(board)
}

/// One variable. Its sides are that of the negative literal, and that of the positive one.
struct Diamond {
    top: usize,
    sides: [Vec<usize>; 2],
    link_ends: [Vec<usize>; 2],
    join: usize,
    width: f64,
}

impl Diamond {
    /// Adds it with its top at `x`, and a node on each side for each of so many links.
    fn add(
        graph: &mut Graph,
        formula: &Padded,
        variable: usize,
        links: [usize; 2],
        x: f64,
    ) -> Self {
        let name = &formula.names()[variable];
        let width = 3.0 * links[0].max(links[1]).max(1) as f64;
        let top = add(graph, format!("{name}.top"), [x, 0.0]);
        let join = add(graph, format!("{name}.join"), [x + width, 0.0]);
        let mut diamond =
            Self { top, sides: Default::default(), link_ends: Default::default(), join, width };
        for (side, outwards) in [-1.0, 1.0].into_iter().enumerate() {
            let literal = formula.literal_name(Literal::new(variable, side == 1));
            let at = |node: usize, y: f64| [x + 1.5 + 3.0 * node as f64, outwards * y];
            let nodes: Vec<Point> = (0..links[side].max(1)).map(|node| at(node, 1.5)).collect();
            let chain = add_chain(graph, &literal, &nodes);
            graph.add_edge(top, chain[0]);
            graph.add_edge(chain[chain.len() - 1], join);
            for (number, &node) in chain.iter().step_by(2).take(links[side]).enumerate() {
                let mut end = node;
                if formula.quantifier(variable) == Forall {
                    end = add(graph, format!("{literal}.pad-{}", number + 1), at(number, 3.0));
                    graph.add_edge(end, node);
                }
                diamond.link_ends[side].push(end);
            }
            diamond.sides[side] = chain;
        }
        graph.add_group(name, "variable", (top..graph.names().len()).collect());
        diamond
    }
}

/// A vertex with one arc in, and an arc out at each of these heights. Gives the node for the arc in,
/// and the one for each arc out.
fn add_fork(graph: &mut Graph, name: &str, x: f64, heights: &[f64]) -> (usize, Vec<usize>) {
    // The last node has room for two arcs out.
    let mut nodes: Vec<Point> = heights.iter().map(|&y| [x, y]).collect();
    nodes.resize(heights.len().saturating_sub(1).max(1), [x, 0.0]);
    let chain = add_chain(graph, name, &nodes);
    let exits = (0..heights.len()).map(|exit| chain[(2 * exit).min(chain.len() - 1)]);
    (chain[0], exits.collect())
}

/// A path through `nodes`, with one more vertex between each two. Its first vertex is called `name`.
fn add_chain(graph: &mut Graph, name: &str, nodes: &[Point]) -> Vec<usize> {
    let mut chain = vec![add(graph, name.to_owned(), nodes[0])];
    for pair in nodes.windows(2) {
        let halfway = [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis]));
        for position in [halfway, pair[1]] {
            let vertex = add(graph, format!("{name}.{}", chain.len() + 1), position);
            graph.add_edge(chain[chain.len() - 1], vertex);
            chain.push(vertex);
        }
    }
    chain
}

/// An arc that is drawn up or down first, and then across.
fn add_arc_round_a_corner(graph: &mut Graph, from: usize, to: usize) {
    graph.add_edge(from, to);
    let ends = graph.position(from).zip(graph.position(to));
    if let Some(([x, _], [_, y])) = ends.filter(|(from, to)| from[1] != to[1]) {
        graph.set_bends(from, to, vec![[x, y]]);
    }
}

fn add(graph: &mut Graph, name: String, position: Point) -> usize {
    let vertex = graph.add_vertex(name);
    graph.set_position(vertex, position);
    vertex
}
