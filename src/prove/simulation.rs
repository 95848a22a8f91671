//! The search for a simulation. `certificate/simulation.rs` says what one is, and why it is a proof.

mod fixpoint;
pub(super) mod positions;
mod ways;

use rustc_hash::FxHashMap;

use self::fixpoint::claims_for_the_starts;
use self::positions::Positions;
use self::ways::Ways;
use super::budget::{Budget, Stop};
use crate::certificate::objective::Objective;
use crate::certificate::simulation::{Certificate, Claim, Part, Side, StateId, Statement};

/// A certificate of the statement, which is yet to be checked; or `None` if there is no simulation.
pub(super) fn simulate(
    statement: Statement,
    budget: &mut Budget,
) -> Result<Option<Certificate>, Stop> {
    let mut sides = Side::BOTH.map(|side| Positions::new(&statement, side));
    let starts: Vec<[StateId; 2]> =
        statement.starts.iter().map(|start| [0, 1].map(|at| sides[at].id_of(&start[at]))).collect();
    let mut renumbering = Renumbering::default();
    for start in &starts {
        renumbering.pair(*start);
    }
    let (mut parts, mut kept_bytes) = (Vec::new(), 0);
    for objective in Objective::all(statement.can_tie()) {
        let mut ways = Ways::new(&statement, &mut sides, objective);
        let Some(claims) = claims_for_the_starts(&mut ways, &starts, kept_bytes, budget)? else {
            return Ok(None);
        };
        // The checker has an index of the claims, besides their list.
        kept_bytes += 4 * size_of_val(&claims[..]);
        let claims = claims.into_iter().map(|claim| renumbering.claim(claim)).collect();
        parts.push(Part { objective, claims });
    }
    let listed = |at: usize| renumbering.old[at].iter().map(|&id| sides[at].state(id)).collect();
    let positions = [0, 1].map(listed);
    Ok(Some(Certificate { statement, positions, parts }))
}

/// Numbers the positions that the claims speak of, which may be few of those that were searched.
#[derive(Default)]
struct Renumbering {
    old: [Vec<StateId>; 2],
    new: [FxHashMap<StateId, StateId>; 2],
}

impl Renumbering {
    fn id(&mut self, side: Side, id: StateId) -> StateId {
        let old = &mut self.old[side as usize];
        *self.new[side as usize].entry(id).or_insert_with(|| {
            old.push(id);
            StateId(old.len() as u32 - 1)
        })
    }

    fn pair(&mut self, ids: [StateId; 2]) -> [StateId; 2] {
        Side::BOTH.map(|side| self.id(side, ids[side as usize]))
    }

    fn claim(&mut self, claim: Claim) -> Claim {
        match claim {
            Claim::Alone(side, id, exhausted) => Claim::Alone(side, self.id(side, id), exhausted),
            Claim::Pair(ids) => Claim::Pair(self.pair(ids)),
            Claim::Owed(ids, side, label) => Claim::Owed(self.pair(ids), side, label),
        }
    }
}
