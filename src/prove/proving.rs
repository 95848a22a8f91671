//! Proving a gadget, by whichever way its file states its job.

use super::budget::Budget;
use super::contract::judge::ContractJudge;
use super::example::judge::ExampleJudge;
use super::judge::Judge;
use super::options::Options;
use super::report::{Evidence, GadgetCertificate, Proof};
use crate::Result;
use crate::certificate::Rejection;
use crate::gadget::{Gadget, Role};
use crate::games::Setup;

/// Proves or refutes that a gadget meets its contract, and that the play it states is right; or that
/// it acts as its model.
///
/// It is an error if the gadget has neither, if no host can meet its contract, or if it has a model in
/// a game that is known not to be local.
pub fn prove(gadget: &Gadget, options: &Options) -> Result<Proof> {
    let budget = Budget::start(&options.limits);
    if gadget.is_by_example() {
        return ExampleJudge::new(gadget, budget)?.prove(gadget);
    }
    Ok(ContractJudge::new(gadget, &options.others, budget)?.prove(gadget))
}

/// The prover, for a search that judges on every core and keeps half of the memory for itself.
pub(super) fn prover_for_search(like: &Gadget, options: &Options) -> Result<Box<dyn Judge>> {
    let mut budget = Budget::start(&options.limits);
    budget.memory /= 2 * rayon::current_num_threads();
    if like.is_by_example() {
        return Ok(Box::new(ExampleJudge::new(like, budget)?));
    }
    Ok(Box::new(ContractJudge::new(like, &options.others, budget)?))
}

impl Gadget {
    /// Checks that the certificate proves this gadget, from the rules alone.
    ///
    /// What is an error for [`prove`] is one here too.
    pub fn verify(
        &self,
        certificate: &GadgetCertificate,
        options: &Options,
    ) -> Result<Result<(), Rejection>> {
        let budget = Budget::start(&options.limits);
        Ok(match &*certificate.0 {
            Evidence::Contract(_) if self.is_by_example() => Err(Rejection::new(
                "it is a proof by contract, and this gadget has `acts-as`".into(),
            )),
            Evidence::Contract(parts) => {
                ContractJudge::new(self, &options.others, budget)?.verify(self, parts)
            }
            Evidence::Simulation(certificate) if self.is_by_example() => {
                ExampleJudge::new(self, budget)?.verify(self, certificate)?
            }
            Evidence::Simulation(_) => Err(Rejection::new(
                "it is a proof by example, and this gadget has no `acts-as`".into(),
            )),
        })
    }

    /// A board on which a row of the case analysis can be played, and the row as its moves.
    ///
    /// `line` is the port, and then where each move goes. A first word such as `spent:` names the
    /// state. A gadget with no contract is played alone, from the first move on.
    #[doc(hidden)]
    pub fn board_for_line(&self, line: &[String]) -> Result<(Setup, Vec<String>)> {
        let options = Options::default();
        if self.contract.is_none() && Role::named(self.role()).is_err() {
            return Ok((self.to_setup(), line.to_vec()));
        }
        let judge = ContractJudge::new(self, &options.others, Budget::start(&options.limits))?;
        judge.board_for_line(self, line)
    }
}
