//! Reductions: an instance goes in; a game, and the claims made about it, come out.

mod any;
mod arcs;
mod catalogue;
mod claim;
pub(crate) mod commentary;
mod instance;
mod itinerary;
mod links;
mod outcomes;
mod padded;
mod polynomial;
#[doc(hidden)]
pub mod program;
mod recipe;
mod reduced;
mod size_limit;
mod source_kind;

pub(crate) use any::{DynReduction, Erased};
pub(crate) use catalogue::slime_trail::Reading;
pub(crate) use catalogue::slime_trail::variable::VariableGadget;
pub use claim::Claim;
pub use instance::{Instance, Stored};
pub use outcomes::OutcomeMap;
pub use recipe::Recipe;
pub use reduced::Reduced;
pub use size_limit::refuse_if_too_large;
pub(crate) use size_limit::within_parts;

#[doc(hidden)]
pub use self::{
    any::{AnyInstance, AnyReduction},
    arcs::replace_arcs,
    links::ClauseLinks,
    outcomes::TrueMeans,
    padded::Padded,
    polynomial::Polynomial,
    source_kind::SourceKind,
};

use crate::Result;
use crate::diagram::Graph;
use crate::game::Game;

/// A construction that claims to turn true instances into wins, and false ones into losses.
pub trait Reduction: Sync {
    /// What is reduced, such as a [`Formula`](crate::qbf::Formula).
    type Instance: Instance;

    /// The game that it is reduced to.
    type Game: Game + 'static;

    /// The name under which reports and corpus entries list the reduction.
    fn name(&self) -> &str;

    /// Builds the game for an instance.
    fn reduce(&self, instance: &Self::Instance) -> Result<Reduced<Self::Game>>;

    /// What the proof claims besides the winner.
    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }

    /// Which results each result of the source may have. By default, true means that the first player wins.
    fn outcomes(&self) -> OutcomeMap {
        OutcomeMap::default()
    }

    /// The same for one instance, where it depends on which role starts.
    fn outcomes_for(&self, _instance: &Self::Instance) -> OutcomeMap {
        self.outcomes()
    }

    /// A remark that goes with each counterexample, such as where the gadgets come from.
    fn caveat(&self) -> Option<&str> {
        None
    }

    /// The roles of the gadgets in use, so that a report can say which ones no case reached.
    fn roles(&self) -> Vec<String> {
        Vec::new()
    }

    /// Forgets earlier instances, as a program does when it is started anew. This is called before a
    /// counterexample is confirmed.
    fn restart(&self) {}
}

/// A prefix for the names of new vertices, such as `arc-`, with which no name in the graph begins.
pub fn unused_prefix(graph: &Graph, word: &str) -> String {
    let dashes = |name: &String| {
        name.strip_prefix(word).map(|rest| rest.len() - rest.trim_start_matches('-').len())
    };
    let most = graph.names().iter().filter_map(dashes).max().unwrap_or(0);
    format!("{word}{}", "-".repeat(most + 1))
}
