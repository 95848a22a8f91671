//! Judging gadgets of one role: planarity, the contract and the stated play, in every size.

use std::sync::Arc;

use super::arena::GadgetArena;
use super::assembly::Assembly;
use super::cases::{Analysis, analyse};
use super::meaning::refuse_if_empty;
use super::simulation::Prover;
use super::slime_trail::Sizes;
use super::witness::witness;
use super::{figure, line, routes};
use crate::certificate::Rejection;
use crate::certificate::contract::{self as checker, Certificate};
use crate::gadget::contract::Contract;
use crate::gadget::{Gadget, Gadgets, Role};
use crate::games::Setup;
use crate::limits::Limit;
use crate::prove::budget::{Budget, Stop};
use crate::prove::judge::Judge;
use crate::prove::report::{Breach, Evidence, Proof, Verdict};
use crate::{Error, Result};

pub(in crate::prove) struct ContractJudge {
    contract: Option<Arc<Contract>>,
    /// For a part of a larger gadget, which has no contract of its own: the sizes of the whole.
    sizes: Option<Sizes>,
    budget: Budget,
    /// What kept us from showing that some host meets the contract. Without that, no gadget is judged.
    stop: Option<Stop>,
}

/// What the search says of a gadget.
enum Finding<'a> {
    /// The first breach, and the assembly that it is in.
    Breach(Box<(Breach, Assembly<'a>)>),
    /// A certificate for each assembly, and what the checker says of them.
    Proof(Vec<Certificate>, Result<(), Rejection>),
}

impl<'a> Finding<'a> {
    /// The breach, or none if the certificates have passed.
    fn into_breach(self, budget: &Budget) -> Result<Option<(Breach, Assembly<'a>)>, Stop> {
        match self {
            Self::Breach(found) => Ok(Some(*found)),
            Self::Proof(_, Ok(())) => Ok(None),
            Self::Proof(_, Err(rejection)) if rejection.is_inconclusive() => {
                Err(budget.check_clock().err().unwrap_or(Stop::At(Limit::Nodes)))
            }
            Self::Proof(..) => Err(Stop::Uncertified),
        }
    }
}

/// Whether a breach of the contract gets its message and its line of play, which is costly.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Explain {
    Yes,
    No,
}

impl ContractJudge {
    pub(in crate::prove) fn new(gadget: &Gadget, others: &Gadgets, budget: Budget) -> Result<Self> {
        if let Some(contract) = &gadget.contract {
            let stop = refuse_if_empty(&Assembly::of_one(gadget, contract), &budget)?;
            return Ok(Self { contract: Some(Arc::clone(contract)), sizes: None, budget, stop });
        }
        let role = gadget.role();
        let Some(sizes) = Sizes::of_part(role, others) else {
            let cause = format!("the new role `{role}` needs a `[contract]` to be proved against");
            return Err(Error::new(cause).at_line(gadget.role_line));
        };
        Ok(Self { contract: None, sizes: Some(sizes), budget, stop: None })
    }

    /// All that must be proved of a gadget.
    pub(super) fn assemblies<'a>(
        &'a self,
        gadget: &'a Gadget,
    ) -> impl Iterator<Item = Assembly<'a>> {
        let itself = self.contract.iter().map(|contract| Assembly::of_one(gadget, contract));
        itself.chain(self.sizes.iter().flat_map(|sizes| sizes.assemblies(gadget)))
    }

    /// The assembly whose contract and cases are shown.
    pub(super) fn shown<'a>(&'a self, gadget: &'a Gadget) -> Assembly<'a> {
        self.assemblies(gadget).next().expect("a gadget has a contract, or is a part")
    }

    fn budget_for_one(&self) -> Result<Budget, Stop> {
        self.stop.map_or_else(|| Ok(self.budget.clone()), Err)
    }

    pub(in crate::prove) fn prove(&self, gadget: &Gadget) -> Proof {
        let mut proof = Proof::unknown(gadget);
        let mut shown = self.shown(gadget);
        match self.search(gadget, Explain::Yes) {
            Ok(Finding::Proof(certificates, checked)) => {
                proof.certify(Evidence::Contract(certificates), checked);
                if proof.verdict == Verdict::Proved {
                    match self.analyse(&shown) {
                        Ok(analysis) => proof.cases = analysis.cases,
                        Err(limit) => proof.limit = Some(format!("No case analysis: {limit}.")),
                    }
                }
            }
            Ok(Finding::Breach(found)) => {
                let (mut breach, assembly) = *found;
                if breach.property == Breach::CONTRACT {
                    breach.witness = witness(&assembly, &mut self.budget.clone()).unwrap_or(None);
                }
                (proof.verdict, proof.breach) = (Verdict::Refuted, Some(breach));
                proof.caveat = crate::gadget::slime_trail::caveat(gadget);
                shown = assembly;
            }
            Err(limit) => proof.limit = Some(format!("No verdict: {limit}.")),
        }
        proof.assumptions = self.assumptions_of(&shown);
        proof.promises = shown.contract.promises(&shown.gadget);
        proof.shown_for = shown.label;
        proof
    }

    fn assumptions_of(&self, assembly: &Assembly) -> Vec<String> {
        let own = assembly.contract.assumptions(&assembly.gadget);
        self.sizes.iter().map(Sizes::in_words).chain(own).collect()
    }

    /// The first breach, and the assembly that it is in. With none, a certificate has passed.
    pub(in crate::prove) fn breach<'a>(
        &'a self,
        gadget: &'a Gadget,
    ) -> Result<Option<(Breach, Assembly<'a>)>, Stop> {
        self.search(gadget, Explain::Yes)?.into_breach(&self.budget)
    }

    fn search<'a>(&'a self, gadget: &'a Gadget, explain: Explain) -> Result<Finding<'a>, Stop> {
        let mut budget = self.budget_for_one()?;
        let (mut assemblies, mut certificates) = (Vec::new(), Vec::new());
        for assembly in self.assemblies(gadget) {
            match search_in(&assembly, explain, &mut budget)? {
                Ok(certificate) => {
                    let bytes = certificate.strategies.iter().map(|it| size_of_val(&it[..])).sum();
                    budget.memory = budget.memory.saturating_sub(bytes);
                    certificates.push(certificate);
                }
                Err(breach) => {
                    let breach = Breach { within: assembly.label.clone(), ..breach };
                    return Ok(Finding::Breach(Box::new((breach, assembly))));
                }
            }
            assemblies.push(assembly);
        }
        let checked = self.check(&assemblies, &certificates);
        Ok(Finding::Proof(certificates, checked))
    }

    /// Checks stored certificates. As in a proof, the gadget must be as planar as its contract asks.
    pub(in crate::prove) fn verify(
        &self,
        gadget: &Gadget,
        certificates: &[Certificate],
    ) -> Result<(), Rejection> {
        let assemblies: Vec<Assembly> = self.assemblies(gadget).collect();
        self.check(&assemblies, certificates)?;
        if !assemblies.iter().all(|it| is_planar(&it.gadget, &it.contract)) {
            return Err(Rejection::new("the gadget is not as planar as its contract asks".into()));
        }
        self.stop.map_or(Ok(()), |stop| Err(Rejection::inconclusive(stop.to_string())))
    }

    /// The checker has as many nodes as the search had, and what is left of its time.
    fn check(
        &self,
        assemblies: &[Assembly],
        certificates: &[Certificate],
    ) -> Result<(), Rejection> {
        if certificates.len() != assemblies.len() {
            let (given, needed) = (certificates.len(), assemblies.len());
            let cause =
                format!("the number of proofs in it is {given}, and this role needs {needed}");
            return Err(Rejection::new(cause));
        }
        let meter = &mut self.budget.meter.clone();
        assemblies.iter().zip(certificates).try_for_each(|(assembly, certificate)| {
            checker::verify(&assembly.statement(), certificate, meter).map_err(|rejection| {
                if assembly.label.is_empty() {
                    rejection
                } else {
                    rejection.within(&assembly.label)
                }
            })
        })
    }

    fn analyse(&self, assembly: &Assembly) -> Result<Analysis, Stop> {
        let arena = GadgetArena::new(&assembly.gadget, &assembly.contract)?;
        analyse(&mut Prover::new(&arena, &mut self.budget.clone()), &assembly.gadget)
    }

    pub(in crate::prove) fn board_for_line(
        &self,
        gadget: &Gadget,
        line: &[String],
    ) -> Result<(Setup, Vec<String>)> {
        let assembly = self.shown(gadget);
        let arena = GadgetArena::new(&assembly.gadget, &assembly.contract).map_err(Error::new)?;
        let analysis = self.analyse(&assembly).map_err(Error::new)?;
        figure::board_for_line(&assembly.gadget, &arena, &analysis, line)
    }
}

impl Judge for ContractJudge {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn acceptance(&self) -> &'static str {
        "meets the contract"
    }

    fn assumptions(&self, like: &Gadget) -> Vec<String> {
        self.assumptions_of(&self.shown(like))
    }

    fn holds_to_the_contract(&self) -> bool {
        true
    }

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Stop> {
        Ok(self.search(gadget, Explain::No)?.into_breach(&self.budget)?.is_none())
    }

    fn with_play(&self, gadget: Gadget) -> Gadget {
        let assembly = self.shown(&gadget);
        let Ok(analysis) = self.analyse(&assembly) else { return gadget };
        let own = |vertex: &usize| assembly.part.iter().position(|place| place == vertex);
        let entries = &assembly.contract.states[0].entries;
        if analysis.routes.len()
            < entries
                .iter()
                .flat_map(|entry| &entry.exits)
                .filter(|exit| exit.route.is_some())
                .count()
        {
            return gadget;
        }
        // A part has only the routes of its own role. A joint's is its stretch of the first route.
        let own_names = Role::named(gadget.role()).map(|role| role.routes);
        let own_route = |(index, (name, route)): (usize, &(String, Vec<usize>))| {
            let name = own_names
                .as_ref()
                .map_or(Some(name.as_str()), |names| Some(names.get(index)?[0]))?;
            Some((name.to_owned(), route.iter().filter_map(own).collect()))
        };
        let routes = analysis.routes.iter().enumerate().filter_map(own_route).collect();
        let routed = Gadget { routes, ..gadget.clone() };
        let mut harmless: Vec<_> =
            analysis.survivable.iter().filter_map(|(from, to)| own(from).zip(own(to))).collect();
        harmless.sort_unstable();
        harmless.dedup();
        let declared = Gadget { harmless: Some(harmless), ..routed.clone() };
        // Reading the file back tests the ends of the routes.
        let is_right = |candidate: &Gadget| {
            !candidate.routes.is_empty()
                && candidate.to_toml().parse::<Gadget>().is_ok()
                && self.accepts(candidate) == Ok(true)
        };
        [declared, routed].into_iter().find(is_right).unwrap_or(gadget)
    }
}

/// A certificate, which is still to be checked, or else the first breach.
pub(super) fn search_in(
    assembly: &Assembly,
    explain: Explain,
    budget: &mut Budget,
) -> Result<Result<Certificate, Breach>, Stop> {
    let Assembly { gadget, contract, .. } = assembly;
    let arena = GadgetArena::new(gadget, contract)?;
    let mut prover = Prover::recording(&arena, budget);
    if let Some(failure) = prover.first_failure()? {
        prover.record = None;
        let mut breach = Breach::new(Breach::CONTRACT, String::new());
        if explain == Explain::Yes {
            line::explain(&mut prover, gadget, failure, 0, &mut breach)?;
        }
        return Ok(Err(breach));
    }
    if !is_planar(gadget, contract) {
        let order = gadget.listed(contract.planar.as_deref().unwrap_or_default());
        let message = format!(
            "it cannot be drawn without crossings with {order} in this order on its outer face"
        );
        return Ok(Err(Breach::new(Breach::PLANAR, message)));
    }
    if let Some(breach) = routes::breach(&mut prover, gadget)? {
        return Ok(Err(breach));
    }
    Ok(Ok(prover.record.ok_or(Stop::MEMORY)?.into_certificate(assembly.statement())))
}

/// Whether the gadget is as planar as the contract asks.
pub(in crate::prove) fn is_planar(gadget: &Gadget, contract: &Contract) -> bool {
    contract.planar.as_ref().is_none_or(|order| gadget.is_planar_around(order))
}
