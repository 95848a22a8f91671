//! The certificate of a gadget proof, as a file. `docs/certificates.md` gives the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::certificate::contract;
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
}

impl GadgetCertificate {
    /// The certificate as a JSON file.
    pub fn to_json(&self) -> String {
        let file = Written { format: FORMAT, evidence: &self.0 };
        serde_json::to_string(&file).expect("our types have string keys") + "\n"
    }
}

impl std::str::FromStr for GadgetCertificate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Stored { contract, .. } = json::versioned(text, FORMAT)?;
        let evidence = match contract {
            Some(parts) => Evidence::Contract(parts),
            None => return Err(Error::new("expected one of `contract` and `simulation`")),
        };
        Ok(Self(Arc::new(evidence)))
    }
}
