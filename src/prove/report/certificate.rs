//! The certificate of a gadget proof, as a file. `docs/certificates.md` gives the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::certificate::{Rejection, contract, simulation};
use crate::games::RulesBoard;
use crate::prove::on_rules::statement_of;
use crate::{Error, Result, json};

const FORMAT: u32 = 1;

/// The certificate of a gadget proof. Read one with [`str::parse`], and check it with
/// [`Gadget::verify`](crate::gadget::Gadget::verify).
#[derive(Clone, Debug, PartialEq)]
pub struct GadgetCertificate(pub(in crate::prove) Arc<Evidence>);

/// What a checker reads.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::prove) enum Evidence {
    /// One for the gadget or, if it is a part, one for each size of the whole.
    Contract(Vec<contract::Certificate>),
    Simulation(Box<simulation::Certificate>),
}

#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    #[serde(flatten)]
    evidence: &'a Evidence,
}

/// Unlike a flattened `Evidence`, this keeps the place of an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "format")]
    _format: u32,
    contract: Option<Vec<contract::Certificate>>,
    simulation: Option<Box<simulation::Certificate>>,
}

impl GadgetCertificate {
    /// Checks a proof on rules, or by example, against the two boards that it holds. A proof by
    /// contract needs its gadget, so that is an error.
    pub fn verify_alone(&self) -> Result<Result<(), Rejection>> {
        match &*self.0 {
            Evidence::Simulation(certificate) => Ok(certificate.verify()),
            Evidence::Contract(_) => {
                Err(Error::new("a proof by contract is verified with its gadget"))
            }
        }
    }

    /// Checks that this is a proof on rules for these two, with the shared moves that it names.
    pub fn verify_rules(
        &self,
        gadget: &RulesBoard,
        model: &RulesBoard,
    ) -> Result<Result<(), Rejection>> {
        let Evidence::Simulation(certificate) = &*self.0 else {
            return Ok(Err(Rejection::new("it is a proof by contract".into())));
        };
        let shared: Vec<&str> = certificate.statement.shared.iter().map(String::as_str).collect();
        gadget.game().and(model.game())?;
        Ok(match statement_of(gadget, model, &shared) {
            Ok(statement) if statement.is_same_as(&certificate.statement) => certificate.verify(),
            _ => {
                Err(Rejection::new("its rules are not those of this gadget and this model".into()))
            }
        })
    }

    /// The certificate as a JSON file.
    pub fn to_json(&self) -> String {
        let file = Written { format: FORMAT, evidence: &self.0 };
        serde_json::to_string(&file).expect("our types have string keys") + "\n"
    }
}

impl std::str::FromStr for GadgetCertificate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Stored { contract, simulation, .. } = json::versioned(text, FORMAT)?;
        let evidence = match (contract, simulation) {
            (Some(parts), None) => Evidence::Contract(parts),
            (None, Some(simulation)) => Evidence::Simulation(simulation),
            _ => return Err(Error::new("expected one of `contract` and `simulation`")),
        };
        Ok(Self(Arc::new(evidence)))
    }
}
