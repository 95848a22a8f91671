//! Mutation, repair and synthesis.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use reductio::check;
use reductio::gadget::{Gadget, Gadgets, Role};
use reductio::prove::{Bounds, Discovery, Fate, Mutation, Options, Verdict, find, mutate, repair};

use super::{assert_passes_check, gadget, proof, text};

fn mutation(gadget: &Gadget, cases: u64) -> Mutation {
    mutate(gadget, &check::Options::with_cases(cases), &Options::default()).unwrap()
}

#[track_caller]
fn sound_gadget(discovery: Discovery) -> Gadget {
    let file = discovery.gadget.expect(&discovery.summary).to_toml();
    assert_eq!(proof(&file).verdict, Verdict::Proved, "{file}");
    file.parse().unwrap()
}

#[test]
fn no_mutant_is_unknown_and_the_proved_ones_pass_check() {
    let mut proved = 0;
    let alternatives = ["arc-with-loop", "crossover-small", "wire-small"]
        .map(|name| format!("alternatives/{name}"));
    for name in Role::ALL.iter().map(|role| role.name.to_owned()).chain(alternatives) {
        for mutant in mutation(&gadget(&name), 1).mutants {
            assert_ne!(mutant.verdict, Verdict::Unknown, "{}", mutant.change);
            if mutant.fate == Fate::Proved {
                assert_passes_check(&mutant.file.parse().unwrap(), 150);
                proved += 1;
            }
        }
    }
    assert_eq!(proved, 94);
}

#[test]
fn check_catches_every_mutant_of_the_pseudoarc_unless_it_is_cut_short() {
    let full = mutation(&gadget("arc"), 2500);
    assert_eq!((full.mutants.len(), full.count(Fate::Caught)), (44, 44));
    assert!(full.mutants.iter().all(|mutant| mutant.counterexample.is_some()));
    assert!(mutation(&gadget("arc"), 4).count(Fate::Survived) > 0);
}

#[test]
fn a_mutant_that_keeps_the_winner_is_caught_on_the_routes_that_it_leaves_playable() {
    for (role, change, route) in [
        ("wire", "drop the edge start b1", "start a1 a3 a4 a5 out"),
        ("wire", "subdivide the edge start a1", "start v1 a1 a3 a4 a5 out"),
        ("diamond", "add the arc T > F", "cur T join next"),
    ] {
        let mutants = mutation(&gadget(role), 40).mutants;
        let mutant = mutants.iter().find(|mutant| mutant.change == change).unwrap();
        assert_eq!(mutant.counterexample.as_ref().unwrap().property, "deviation", "{change}");
        assert!(mutant.file.contains(route), "{}", mutant.file);
    }
}

#[test]
fn every_shipped_role_is_mutated_in_the_reductions_that_use_it() {
    let mut cancelled = Options::default();
    cancelled.limits.cancel = Some(Arc::new(AtomicBool::new(true)));
    let reductions = |gadget: &Gadget| {
        let mutation = mutate(gadget, &Default::default(), &cancelled).unwrap();
        assert_eq!(mutation.count(Fate::Unknown), mutation.mutants.len());
        assert!(mutation.mutants.iter().all(|mutant| mutant.limit.is_some()), "{mutation}");
        mutation.reductions
    };
    for shipped in Gadgets::shipped() {
        assert!(!reductions(shipped).is_empty(), "{}", shipped.role());
    }
    assert_eq!(cancelled.progress.load(Ordering::Relaxed), 0);
    assert_eq!(reductions(&gadget("grid-tap")), ["slime-trail-hex", "slime-trail-king"]);
    let namesake = super::files::DELAY.to_lowercase().replace("delay", "grid-tap");
    assert_eq!(reductions(&namesake.parse().unwrap()), [""; 0]);

    for role in ["grid-tap", "misere-arc"] {
        let mutation = mutation(&gadget(role), 40);
        let found = mutation.mutants.iter().filter(|mutant| mutant.counterexample.is_some());
        assert!(found.count() > 5, "{mutation}");
    }
}

#[test]
fn the_mutants_of_a_new_role_are_caught_by_random_hosts() {
    let mutation = mutation(&super::files::DELAY.parse().unwrap(), 1);
    let fate =
        |change: &str| mutation.mutants.iter().find(|mutant| mutant.change == change).unwrap().fate;
    assert_eq!(fate("subdivide the arc In > m"), Fate::Caught);
    assert_eq!(fate("add the arc In > m"), Fate::Proved);
}

#[test]
fn the_pseudoarc_and_the_wire_are_mended_with_any_edge_removed() {
    for (role, edges) in [("arc", 8), ("wire", 11)] {
        let mutants = mutation(&gadget(role), 1).mutants;
        let broken: Vec<_> =
            mutants.iter().filter(|mutant| mutant.change.starts_with("drop the edge")).collect();
        assert_eq!(broken.len(), edges);
        for mutant in broken {
            let mended = repair(&mutant.file.parse().unwrap(), 3, &Options::default()).unwrap();
            assert_eq!(
                mended.edits.len(),
                usize::from(mutant.verdict == Verdict::Refuted),
                "{}",
                mutant.change
            );
            assert_passes_check(&sound_gadget(mended), 60);
        }
    }
}

#[test]
fn a_repair_takes_the_fewest_edits() {
    let broken: Gadget =
        "role = 'arc'\nedges = ['tail', 'a b e', 'head', 'a c d b', 'd e']".parse().unwrap();
    assert_eq!(repair(&broken, 1, &Options::default()).unwrap().verdict, Verdict::Refuted);
    assert_eq!(repair(&broken, 3, &Options::default()).unwrap().edits.len(), 2);
}

#[test]
fn a_repair_renews_stale_routes_and_drops_a_smoothed_vertex() {
    let stale = text("arc").replace("\"tail a c d e head\"", "'tail a b e head'");
    let mended = sound_gadget(repair(&stale.parse().unwrap(), 0, &Options::default()).unwrap());
    assert!(mended.to_toml().contains("through = \"tail a c d e head\""));
    let long = "role = 'arc'\nedges = ['tail a extra b e head', 'a c d b', 'd e']";
    let mended = sound_gadget(repair(&long.parse().unwrap(), 1, &Options::default()).unwrap());
    assert!(!mended.to_toml().contains("extra"), "{}", mended.to_toml());
}

#[test]
fn the_smallest_gadgets_have_the_sizes_in_the_manual() {
    for (role, inner, port_edges, loops) in [
        ("arc", 5, 1, false),
        ("arc", 4, 1, true),
        ("wire", 4, 2, false),
        ("crossover", 2, 1, false),
        ("joint", 1, 1, false),
    ] {
        let search = |max_vertices| {
            let mut bounds = Bounds::new(max_vertices);
            (bounds.port_edges, bounds.loops) = (port_edges, loops);
            find(&gadget(role), &bounds, &Options::default()).unwrap()
        };
        assert_eq!(search(inner - 1).verdict, Verdict::Refuted, "{role}");
        assert_passes_check(&sound_gadget(search(inner)), 150);
    }
}

#[test]
fn a_gadget_is_found_for_a_new_role_and_keeps_its_contract() {
    let found = sound_gadget(
        find(&super::files::DELAY.parse().unwrap(), &Bounds::new(3), &Options::default()).unwrap(),
    );
    assert!(found.to_toml().contains("edges = [\"In > v1 > out\"]"), "{}", found.to_toml());
}

#[test]
fn find_takes_claims() {
    let search = |role: &str, claims: &[&str]| {
        let mut bounds = Bounds::new(5);
        bounds.require = claims.iter().map(|claim| claim.parse().unwrap()).collect();
        find(&gadget(role), &bounds, &Options::default())
    };
    let largest_degree =
        |gadget: Gadget| gadget.to_setup().graph().neighbours().iter().map(Vec::len).max();
    assert_eq!(
        largest_degree(sound_gadget(search("arc", &["planar", "max-degree=3"]).unwrap())),
        Some(3)
    );
    // A gadget that acts as an arc needs an odd cycle, and a junction.
    for claim in ["bipartite", "max-degree=2"] {
        let none = search("arc", &[claim]).unwrap();
        assert!(
            none.verdict == Verdict::Refuted && none.summary.contains(claim),
            "{}",
            none.summary
        );
    }
    assert!(search("arc", &["strategy"]).is_err());

    let mut bounds = Bounds::new(0);
    let ports = "role = 'x'\ngame = 'node-kayles'\nports = ['a', 'b', 'c', 'd']\nedges = ['a', 'b', 'c', 'd']";
    let clique = format!("{ports}\nacts-as = ['a b c d a c', 'b d']").parse().unwrap();
    bounds.port_edges = 3;
    assert_eq!(find(&clique, &bounds, &Options::default()).unwrap().verdict, Verdict::Proved);
    bounds.require = vec!["planar".parse().unwrap()];
    assert_eq!(find(&clique, &bounds, &Options::default()).unwrap().verdict, Verdict::Refuted);
}
