//! Gadget files, proofs and searches, through the library and the command line.

mod assumptions;
mod by_example;
mod cells;
mod certificates;
#[cfg(feature = "cli")]
mod command_line;
mod files;
mod holes;
mod in_place;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
mod on_rules;
mod own_reduction;
mod proofs;
mod searches;
mod stamping;
#[path = "../support/mod.rs"]
mod support;
mod tiles;

use reductio::check;
use reductio::gadget::{Gadget, Gadgets};
use reductio::prove::{Options, Proof, prove};
use reductio::reduce::Recipe;

/// The text of a file under `gadgets/`.
fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/gadgets/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn gadget(name: &str) -> Gadget {
    text(name).parse().unwrap()
}

fn proof(text: &str) -> Proof {
    prove(&text.parse().unwrap(), &Options::default()).unwrap()
}

/// Checks each sound reduction that uses the gadget's role.
#[track_caller]
fn assert_passes_check(gadget: &Gadget, cases: u64) {
    let options = check::Options::with_cases(cases);
    for shipped in Recipe::DEFAULT
        .iter()
        .chain(&[Recipe::PSEUDOARC])
        .filter(|shipped| shipped.roles().contains(&gadget.role()))
    {
        let gadgets = Gadgets::default().with(gadget.clone());
        let results = support::check_shipped(*shipped, &gadgets, &options);
        assert_eq!(results.verdict, check::Verdict::Agreed, "{}{results}", gadget.to_toml());
    }
}
