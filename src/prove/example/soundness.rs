//! Tests of the soundness argument, against the usual solvers on whole boards.

use std::sync::Arc;

use itertools::Itertools;

use super::judge::ExampleJudge;
use super::witness::{around, outcomes, random_host};
use crate::gadget::Gadget;
use crate::games::Ruleset;
use crate::prove::budget::{Budget, Stop};
use crate::prove::editing::choices;
use crate::prove::editing::edit::Edit;
use crate::prove::judge::Judge;
use crate::{Limits, Random};

/// The pairs that must be proved in each game.
const PAIRS: usize = 170;
const HOSTS: usize = 20;
/// A large pair that takes more is passed over.
const LARGE_NODES: u64 = 5000;

fn edited(gadget: &Gadget, edits: usize, random: &mut Random) -> Gadget {
    (0..edits).fold(gadget.clone(), |gadget, _| {
        // By kind first, or nearly every edit would add an edge or a set.
        let mut kinds = choices::repairs(&gadget)
            .into_iter()
            .into_group_map_by(std::mem::discriminant)
            .into_values()
            .collect_vec();
        kinds.sort_by_key(|kind| format!("{:?}", kind[0]));
        let kind = &kinds[random.below(kinds.len())];
        kind[random.below(kind.len())].apply(&gadget)
    })
}

fn ports_alone(game: Ruleset, random: &mut Random) -> Gadget {
    let mut gadget = Gadget::empty("x", game);
    gadget.ports =
        (0..random.between(1, 3)).map(|port| gadget.add_vertex(format!("p{port}"))).collect();
    gadget.set_misere(game.has_misere() && random.one_in(3));
    gadget
}

/// Each pair differs by a few random edits, so that many are nearly alike without being so.
#[test]
fn no_gadget_that_is_proved_by_example_changes_a_winner() {
    let budget = Budget::start(&Limits::default());
    let pairs = std::env::var("SOUNDNESS_PAIRS").map_or(PAIRS, |pairs| pairs.parse().unwrap());
    let mut games = 0;
    for (stream, &game) in (0..).zip(Ruleset::ALL).filter(|(_, game)| !game.is_puzzle()) {
        // Each proof there reads the rules in many hosts.
        let pairs = if game.name() == "arc-kayles" { pairs / 10 } else { pairs };
        let mut random = Random::new(3, stream);
        let (mut proved, mut unproved) = (0, 0);
        while proved < pairs {
            let mut model = ports_alone(game, &mut random);
            // A larger model has enough in common with its gadget to leave some to the host.
            let is_large = (proved + unproved) % 4 == 0;
            let limits = if is_large { Limits::nodes(LARGE_NODES) } else { Limits::default() };
            while is_large && model.names().len() < 6 {
                model = Edit::AddLeaf(random.below(model.names().len())).apply(&model);
            }
            let model = edited(&model, random.between(1, 5), &mut random);
            let mut gadget = edited(&model, random.between(1, 3), &mut random);
            if gadget == model {
                continue;
            }
            gadget.model = Some(Arc::new(model.clone()));
            let Ok(judge) = ExampleJudge::new(&gadget, Budget::start(&limits)) else { break };
            let is_accepted = judge.accepts(&gadget);
            assert_ne!(is_accepted, Err(Stop::Uncertified), "{}", gadget.to_toml());
            if is_accepted != Ok(true) {
                unproved += 1;
                continue;
            }
            proved += 1;
            for index in 0..HOSTS {
                let host = random_host(&gadget, index % 5, &mut random);
                let both = outcomes(&host, &gadget, &model, &mut budget.clone()).unwrap();
                assert!(
                    both.is_none_or(|both| both.expected == both.actual),
                    "{}acts as\n{}in {}",
                    gadget.to_toml(),
                    model.to_toml(),
                    around(&host, &gadget).to_json()
                );
            }
        }
        assert!(proved == 0 || unproved > pairs / 10, "{game}: only {unproved} unproved");
        games += usize::from(proved > 0);
    }
    let all = Ruleset::ALL.iter().filter(|game| !game.is_puzzle()).count();
    assert_eq!(games, all - 2, "all but Slime Trail and posets");
}
