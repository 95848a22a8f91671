//! A family is the assemblies that must all be proved for a gadget of some role.

use std::sync::Arc;

use itertools::Either;

use super::assembly::Assembly;
use super::slime_trail::Sizes;
use crate::gadget::contract::Contract;
use crate::gadget::{Gadget, Gadgets};
use crate::{Error, Result};

pub(in crate::prove) enum Family {
    /// The gadget has a contract of its own.
    Itself(Arc<Contract>),
    /// It is a part of a larger one, which comes in these sizes.
    Part(Sizes),
}

impl Family {
    pub(in crate::prove) fn of(gadget: &Gadget, others: &Gadgets) -> Result<Self> {
        if let Some(contract) = &gadget.contract {
            return Ok(Self::Itself(Arc::clone(contract)));
        }
        let role = gadget.role();
        Sizes::of_part(role, others).map(Self::Part).ok_or_else(|| {
            let cause = format!("the new role `{role}` needs a `[contract]` to be proved against");
            Error::new(cause).at_line(gadget.role_line)
        })
    }

    /// What the sizes add to the contract's assumptions.
    pub(super) fn scope(&self) -> Option<String> {
        match self {
            Self::Itself(_) => None,
            Self::Part(sizes) => Some(sizes.in_words()),
        }
    }

    pub(super) fn assemblies<'a>(
        &'a self,
        gadget: &'a Gadget,
    ) -> impl Iterator<Item = Assembly<'a>> {
        match self {
            Self::Itself(contract) => {
                Either::Left(std::iter::once(Assembly::of_one(gadget, contract)))
            }
            Self::Part(sizes) => Either::Right(sizes.assemblies(gadget)),
        }
    }

    /// The assembly whose contract and cases are shown.
    pub(in crate::prove) fn shown<'a>(&'a self, gadget: &'a Gadget) -> Assembly<'a> {
        self.assemblies(gadget).next().expect("a family has a size")
    }
}
