//! Claims and legends: each property can fail, and what fails is shrunk inside the source's shape.

#[path = "claims/gates.rs"]
mod gates;
#[path = "claims/gates_soundness.rs"]
mod gates_soundness;
#[path = "claims/sketch.rs"]
mod sketch;
mod support;

use reductio::check::{Counterexample, Formulas, Options, Parity, Source, Verdict, check, examine};
use reductio::diagram::{Alternative, Legend};
use reductio::game::{AnyGame, Board, Rules};
use reductio::games::Setup;
use reductio::qbf::Formula;
use reductio::reduce::{Claim, Instance, Polynomial, Recipe, Reduced, Reduction};

/// Directed geography, with a bug planted in the formula before, or in the legend after.
struct Planted(fn(&Formula) -> Formula, fn(&mut Legend));

impl Reduction for Planted {
    type Instance = Formula;
    type Game = AnyGame;
    fn name(&self) -> &str {
        "planted"
    }
    fn reduce(&self, formula: &Formula) -> reductio::Result<Reduced> {
        let mut diagram =
            Recipe::DIRECTED_GEOGRAPHY.board(&self.0(formula).into(), &Default::default())?;
        let mut legend = diagram.legend().unwrap().clone();
        self.1(&mut legend);
        diagram.graph_mut().set_legend(legend);
        Reduced::from_board(diagram)
    }
}

fn refutation(
    source: &Formulas,
    reduction: &(impl Reduction<Instance = Formula> + ?Sized),
    options: &Options,
    property: &str,
) -> (Formula, Counterexample) {
    let results = check(source, reduction, options).unwrap();
    let found = results
        .counterexamples
        .iter()
        .find(|found| found.property == property)
        .unwrap_or_else(|| panic!("{results}"));
    let formula = Formula::parse(&found.instance.to_text()).unwrap();
    assert_eq!(source.admit(formula.clone()), Ok(formula.clone()));
    for simpler in source.shrink(&formula) {
        assert!(
            examine(source, reduction, &simpler, options)
                .unwrap()
                .violations
                .iter()
                .all(|violation| violation.property != property),
            "{simpler}"
        );
    }
    (formula, found.clone())
}

fn requiring(claim: &str) -> Options {
    let mut options = Options::with_cases(500);
    options.require = vec![claim.parse().unwrap()];
    options
}

fn with_clauses(formula: &Formula, clauses: Vec<Vec<reductio::qbf::Literal>>) -> Formula {
    Formula::new(formula.prefix().to_vec(), clauses).unwrap()
}

fn drop_third_occurrences(formula: &Formula) -> Formula {
    let mut seen = Vec::new();
    let mut clauses = formula.clauses().to_vec();
    for clause in &mut clauses {
        clause.retain(|&literal| {
            seen.push(literal);
            seen.iter().filter(|&&other| other == literal).count() != 3
        });
    }
    with_clauses(formula, clauses)
}

#[test]
fn a_bug_in_third_occurrences_is_found() {
    let (formula, _) = refutation(
        &Formulas::tidy(),
        &Planted(drop_third_occurrences, |_| {}),
        &Options::default(),
        "winner",
    );
    assert_eq!(formula.to_string(), "∃x1 (x1)(x1)(x1)");
}

#[test]
fn a_bug_from_the_sixth_variable_on_is_found() {
    let drop_late = |formula: &Formula| {
        with_clauses(
            formula,
            formula
                .clauses()
                .iter()
                .map(|clause| {
                    clause.iter().copied().filter(|literal| literal.variable() < 5).collect()
                })
                .collect(),
        )
    };
    let (formula, found) =
        refutation(&Formulas::tidy(), &Planted(drop_late, |_| {}), &Options::default(), "winner");
    assert_eq!((formula.prefix().len(), formula.literal_count(), found.minimal), (7, 1, true));
}

#[test]
fn shrinking_stays_inside_a_narrow_shape() {
    let mut shape = Formulas::tidy();
    (shape.width, shape.parity, shape.max_occurrences, shape.require) =
        (3..=3, Some(Parity::Even), 4, vec![Claim::Planar]);
    let (formula, _) = refutation(
        &shape,
        &Planted(drop_third_occurrences, |_| {}),
        &Options::default(),
        "strategy",
    );
    assert!(
        formula.prefix().len().is_multiple_of(2)
            && formula.clauses().iter().all(|clause| clause.len() == 3),
        "{formula}"
    );
}

#[test]
fn a_users_formula_is_shrunk_too() {
    let mut options = Options::default();
    options.instances = vec![(
        "big".to_owned(),
        include_str!("../benches/formulas/true/n024-1.qdimacs").to_owned(),
    )];
    let (formula, found) = refutation(
        &Formulas::default(),
        &*Recipe::SLIME_TRAIL_AS_DESCRIBED.reduction(&Default::default()),
        &options,
        "winner",
    );
    assert_eq!(
        (formula.to_string().as_str(), found.file.as_deref()),
        ("∃x1 (x1)(x1)", Some("big"))
    );
}

#[test]
fn faults_in_a_legend_violate_strategy() {
    type Fault = fn(&mut Legend);
    let faults: [(Fault, &str); 3] = [
        (
            |legend| {
                legend.variables.iter_mut().skip(5).for_each(|variable| {
                    std::mem::swap(&mut variable.when_true, &mut variable.when_false)
                })
            },
            "the formula is",
        ),
        (
            |legend| legend.variables[0].when_false.push("nowhere".to_owned()),
            "the legend's move nowhere is illegal",
        ),
        (
            |legend| drop(legend.variables.pop()),
            "the legend has 0 variables, but the formula has 1",
        ),
    ];
    for (fault, message) in faults {
        let (_, found) = refutation(
            &Formulas::tidy(),
            &Planted(Formula::clone, fault),
            &Options::default(),
            "strategy",
        );
        assert!(found.message.contains(message), "{found}");
    }
}

#[test]
fn an_undeclared_or_wrongly_declared_move_violates_deviation() {
    let hide_false: fn(&mut Legend) =
        |legend| legend.variables[0].when_false = legend.variables[0].when_true.clone();
    let (_, found) = refutation(
        &Formulas::tidy(),
        &Planted(Formula::clone, hide_false),
        &requiring("deviation"),
        "deviation",
    );
    assert!(
        found.message.contains("undeclared move x1.F should lose") && found.verified,
        "{found}"
    );
    let call_it_harmless: fn(&mut Legend) = |legend| {
        legend.variables[0].when_false = legend.variables[0].when_true.clone();
        legend.variables[0].harmless.push(Alternative::Anywhere("x1.F".to_owned()));
    };
    let (_, found) = refutation(
        &Formulas::tidy(),
        &Planted(Formula::clone, call_it_harmless),
        &requiring("deviation"),
        "deviation",
    );
    assert!(found.message.contains("x1.F is declared harmless"), "{found}");
}

#[test]
fn each_structural_claim_can_fail() {
    let directed = Recipe::DIRECTED_GEOGRAPHY.reduction(&Default::default());
    for (claim, property, message) in [
        ("bipartite", "bipartite", "odd cycle"),
        ("max-degree=3", "max-degree", "degree above 3"),
        ("size<=20+n", "size", "but 20+n is"),
    ] {
        let (_, found) = refutation(&Formulas::tidy(), &*directed, &requiring(claim), property);
        assert!(found.message.contains(message), "{found}");
    }
    assert_eq!(
        check(&Formulas::tidy(), &*directed, &requiring("size<=11(n+1) + 2*clauses + l"))
            .unwrap()
            .verdict,
        Verdict::Agreed
    );
    let admits = |claim: Claim, vertices, edges: &[_]| {
        let mut source = reductio::check::Setups::new(Rules::UndirectedEdgeGeography.into());
        source.require = vec![claim];
        source
            .admit(Setup::from(Board::new(
                Rules::UndirectedEdgeGeography,
                vertices,
                edges.to_vec(),
            )))
            .is_ok()
    };
    assert!(
        admits(Claim::Simple, 2, &[(0, 1)])
            && !admits(Claim::Simple, 2, &[(0, 1), (1, 0)])
            && !admits(Claim::Simple, 1, &[(0, 0)])
    );
    assert!(admits(Claim::Connected, 2, &[(1, 0)]) && !admits(Claim::Connected, 3, &[(1, 0)]));
    assert!(
        admits(Claim::Bipartite, 2, &[(0, 1), (0, 1)]) && !admits(Claim::Bipartite, 2, &[(1, 1)])
    );
}

#[test]
fn a_non_planar_board_comes_with_a_kuratowski_subgraph() {
    let (_, found) = refutation(
        &Formulas::tidy(),
        &*Recipe::UNDIRECTED_GEOGRAPHY.reduction(&Default::default()),
        &requiring("planar"),
        "planar",
    );
    let edges = found.reduced.as_ref().unwrap()["edges"].as_array().unwrap();
    assert!(found.kuratowski.iter().all(|edge| edges.contains(&serde_json::json!(edge))));
    let mut ends: Vec<&String> = found.kuratowski.iter().flatten().collect();
    ends.sort();
    let branch_degrees: Vec<usize> = ends
        .chunk_by(|one, next| one == next)
        .map(<[_]>::len)
        .filter(|&degree| degree != 2)
        .collect();
    assert!(branch_degrees == [3; 6] || branch_degrees == [4; 5], "{branch_degrees:?}");
}

#[test]
fn polynomials_read_as_people_write_them() {
    let value = |text: &str| {
        text.parse::<Polynomial>()
            .and_then(|polynomial| polynomial.value(&[("variables", 2), ("clauses", 3)]))
    };
    assert_eq!(
        [value("1 + 2n^3"), value("2 * (n + clauses)^2"), value("n m"), value("9^99")],
        [Ok(17), Ok(50), Ok(6), Ok(u64::MAX)]
    );
    for bad in ["", "n -", "(n", "n^m", "edges", "1 2"] {
        assert!(value(bad).is_err(), "{bad}");
    }
}
