//! QBF to Maker–Breaker with sets of at most 6, after Rahman and Watson. True means that the second
//! player, Breaker, wins. The sets are our repair of a version that failed at five variables.
//!
//! Each pair ∃x ∀y has a round of ten vertices, and one spare round comes last. A round runs:
//!
//! ```text
//! Maker    a    b                the other   c    a literal of y
//! Breaker  a'   a literal of x   b'          c'   the other
//! ```
//!
//! Breaker's literals are true. A clause's set holds its literals, and the spare round's b, c and y.
//!
//! If the formula is false, Maker plays that line and ends with a whole clause. Each reply is forced,
//! except that Breaker may answer b with b', and let Maker pick x.
//!
//! If it is true, Breaker pairs a–a', b–b', c–c' and opposite literals, which covers the rounds' sets,
//! and picks x when Maker takes b in its turn. Maker may leave the line in two ways:
//!
//! - By passing over a literal. Breaker then imagines it taken and answered, and holds that literal and
//!   the answer as a pair. If it was a literal of y, Breaker first takes the other in reply to a.
//! - By taking any other vertex early. Breaker takes a for a' or b; b for b', c or a literal of x; c for
//!   c' or a literal of y; and the previous c for a. From there on the pairs shift to a–b', b–x, ¬x–c',
//!   c–y and ¬y–next a', which cover every later set, and with the last c–y every clause. (After b for c,
//!   the pair y–¬y stays, and the shift begins at the next a–b'.)

use reductio::Result;
use reductio::diagram::Graph;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Quantifier::{Exists, Forall};
use reductio::qbf::{Formula, Literal};
use reductio::reduce::{Padded, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe = Recipe::from_qbf("maker-breaker", Ruleset::MAKER_BREAKER, build)
    .with_summary("QBF to Maker–Breaker with sets of at most 6; true means second")
    .reconstructed("after Rahman and Watson (STACS 2021)")
    .with_outcomes("true=second,false=first")
    .with_claims(&["max-set-size=6", "size<=55n + 61l + 122"])
    .with_usual_prefix(Exists)
    .with_max_size(8);

/// What the next round, or a clause, needs of a round.
#[derive(Clone, Copy)]
struct Round {
    b: usize,
    c: usize,
    ys: [usize; 2],
}

fn build(formula: &Formula, _: &Gadgets) -> Result<Setup> {
    let formula = Padded::new(formula, Exists, Forall).with_clauses_of_three();
    refuse_if_too_large(5 * formula.names().len(), "vertices")?;
    let literal_names =
        |variable| [true, false].map(|sign| formula.literal_name(Literal::new(variable, sign)));

    let mut graph = Graph::undirected();
    let (mut literals, mut previous) = (Vec::new(), None);
    for round in 0..formula.names().len() / 2 {
        let names = [2 * round, 2 * round + 1].map(literal_names);
        let (xs, added) = add_round(&mut graph, round, names, previous);
        literals.extend([xs, added.ys]);
        previous = Some(added);
    }
    let names = ["x", "y"].map(|letter| ["", "¬"].map(|sign| format!("{sign}spare-{letter}")));
    let (_, spare) = add_round(&mut graph, literals.len() / 2, names, previous);

    for clause in formula.clauses() {
        let vertex =
            |literal: &Literal| literals[literal.variable()][usize::from(!literal.is_positive())];
        graph.add_set(clause.iter().map(vertex).chain([spare.b, spare.c, spare.ys[0]]));
    }

    graph.set_legend(formula.legend(|literal| {
        let helper = |letter| helper_name(literal.variable() / 2, letter);
        let [breakers, makers] = [literal, !literal].map(|literal| formula.literal_name(literal));
        match formula.quantifier(literal.variable()) {
            Exists => vec![helper("a"), helper("a'"), helper("b"), breakers, makers],
            Forall => vec![helper("b'"), helper("c"), helper("c'"), makers, breakers],
        }
    }));
    Ok(Setup::on(Ruleset::MAKER_BREAKER, graph))
}

/// Adds a round, given the names of the literals of x and of y. Gives those of x too.
fn add_round(
    graph: &mut Graph,
    round: usize,
    [x_names, y_names]: [[String; 2]; 2],
    previous: Option<Round>,
) -> ([usize; 2], Round) {
    let helpers = |letters: [&str; 2]| letters.map(|letter| helper_name(round, letter));
    let names =
        [helpers(["a", "a'"]), helpers(["b", "b'"]), x_names, helpers(["c", "c'"]), y_names];
    let [[a, a_reply], [b, b_reply], xs, [c, c_reply], ys] =
        names.map(|pair| pair.map(|name| graph.add_vertex(name)));
    graph.add_group(&format!("round-{}", round + 1), "round", (a..=ys[1]).collect());

    // A round's threats count once Maker has been through the previous one.
    match previous {
        Some(previous) => {
            for y in previous.ys {
                graph.add_set([previous.b, previous.c, y, a, a_reply]);
                graph.add_set([previous.c, y, a, b, xs[0], xs[1]]);
            }
        }
        None => {
            graph.add_set([a, a_reply]);
            graph.add_set([a, b, xs[0], xs[1]]);
        }
    }
    for x in xs {
        graph.add_set(previous.map(|previous| previous.c).into_iter().chain([a, b, x, b_reply]));
        graph.add_set([a, b, x, c, c_reply]);
    }
    graph.add_set([c, ys[0], ys[1]]);
    (xs, Round { b, c, ys })
}

fn helper_name(round: usize, letter: &str) -> String {
    format!("round-{}.{letter}", round + 1)
}
