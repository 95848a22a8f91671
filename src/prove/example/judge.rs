//! Judging gadgets against the model that they should act as.

use std::sync::Arc;

use super::facts::OpenFactGame;
use super::locality::{keeps_its_word, why_not_local};
use super::open_game::OpenGame;
use super::overlap::Overlap;
use super::simulation::simulates;
use super::walk::OpenWalk;
use super::witness::witness;
use crate::gadget::Gadget;
use crate::game::{Player, Rules};
use crate::games::{Locality, Pieces};
use crate::prove::budget::{Budget, Stop};
use crate::prove::judge::Judge;
use crate::prove::report::{Breach, Proof, Verdict};
use crate::{Error, Result};

/// With fewer vertices in either, it is quicker to prove the whole than to look for what is common.
const FEW_VERTICES: usize = 6;

pub(in crate::prove) struct ExampleJudge {
    model: Arc<Gadget>,
    budget: Budget,
}

impl ExampleJudge {
    /// A game whose rules are not local is an error.
    pub(in crate::prove) fn new(model: &Arc<Gadget>, budget: Budget) -> Result<Self> {
        match why_not_local(model.game()) {
            None => Ok(Self { model: Arc::clone(model), budget }),
            Some(reason) => {
                let cause = format!("`acts-as` cannot be proved in {}: {reason}", model.game());
                Err(Error::new(cause).at_line(model.role_line))
            }
        }
    }

    pub(in crate::prove) fn prove(&self, gadget: &Gadget) -> Proof {
        let mut proof = Proof::unknown(gadget);
        proof.assumptions = self.assumptions(gadget);
        proof.promises = vec![format!(
            "every host has the same winner with it as with {}",
            self.model.in_brief()
        )];
        let simulated = self.accepts(gadget);
        if simulated == Ok(true) {
            proof.verdict = Verdict::Proved;
            return proof;
        }
        match (witness(gadget, &self.model, &mut self.budget.clone()), simulated) {
            (Ok(Some(witness)), _) => {
                let breach =
                    Breach::new(Breach::MODEL, "a host tells it from its model".to_owned());
                proof.verdict = Verdict::Refuted;
                proof.breach = Some(Breach { witness: Some(witness), ..breach });
            }
            (_, Err(stop)) | (Err(stop), _) => proof.limit = Some(format!("No verdict: {stop}.")),
            _ => {
                let cause = "there is no simulation, and no small host tells it from its model";
                proof.limit = Some(format!("No verdict: {cause}."));
            }
        }
        proof
    }

    /// Tries first where the two differ, then with more and more around that, and last the whole.
    fn is_simulated(&self, gadget: &Gadget) -> Result<bool, Stop> {
        let budget = &mut self.budget.clone();
        budget.check_clock()?;
        if gadget.names().len().min(self.model.names().len()) >= FEW_VERTICES {
            let mut overlap = Overlap::new(gadget, &self.model);
            for steps in std::iter::successors(Some(1), |steps| Some(2 * steps)) {
                let [ours, theirs] = overlap.remainders();
                if ours.names().len() == gadget.names().len()
                    && ours.ports.len() == gadget.ports.len()
                {
                    break;
                } else if acts_as(&ours, &theirs, budget)? {
                    return Ok(true);
                } else if (0..steps).take_while(|_| overlap.grow()).count() == 0 {
                    break;
                }
            }
        }
        acts_as(gadget, &self.model, budget)
    }
}

fn acts_as(gadget: &Gadget, model: &Gadget, budget: &mut Budget) -> Result<bool, Stop> {
    let (real, model) = (open_game(gadget)?, open_game(model)?);
    // Telling a tie from a loss costs two more runs, and only these games can need it.
    let can_tie = gadget.has_sets() || real.stuck(Player::First).winner().is_none();
    simulates([&*real, &*model], can_tie, budget)
}

fn open_game(gadget: &Gadget) -> Result<Box<dyn OpenGame>, Stop> {
    Ok(match (gadget.game().token_rules(), gadget.game().locality) {
        (Some(rules), _) => Box::new(OpenWalk::new(gadget, rules, false)?),
        // Each token moves as in vertex geography.
        (_, Some(Locality::Trails)) if gadget.is_directed() => {
            Box::new(OpenWalk::new(gadget, Rules::DirectedVertexGeography, true)?)
        }
        (_, Some(Locality::Trails)) => {
            Box::new(OpenWalk::new(gadget, Rules::UndirectedVertexGeography, true)?)
        }
        (_, Some(locality)) => Box::new(OpenFactGame::new(gadget, locality)?),
        (None, None) => return Err(Stop::NotLocal),
    })
}

impl Judge for ExampleJudge {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Stop> {
        if !self.is_simulated(gadget)? {
            return Ok(false);
        } else if !gadget.game().is_shipped() {
            keeps_its_word(gadget, &self.model, &mut self.budget.clone())?;
        }
        Ok(true)
    }

    fn acceptance(&self) -> &'static str {
        "can be proved"
    }

    fn assumptions(&self, gadget: &Gadget) -> Vec<String> {
        let (misere, ports) =
            (if gadget.is_misere() { "misère " } else { "" }, gadget.listed(&gadget.ports));
        let mut lines = vec![
            format!("the game is {misere}{}", gadget.game()),
            format!(
                "the host touches the gadget only at its ports, which are different vertices: {ports}"
            ),
        ];
        let pieces = match gadget.game().pieces() {
            Pieces::Start | Pieces::Tokens => Some("play starts at a port, or outside the gadget"),
            Pieces::StartAndGoals => {
                Some("play starts at a port or outside, and no port is a goal")
            }
            Pieces::Colours => Some("no port is coloured at the start"),
            _ => None,
        };
        lines.extend(pieces.map(str::to_owned));
        if !gadget.game().is_shipped() {
            lines.push(
                "its rules are as local as its ruleset says, which small hosts bear out".into(),
            );
        }
        lines
    }
}
