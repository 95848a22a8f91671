//! The playground: a web page, and the local server that answers its questions about rules and winners.
//!
//! The server keeps no state. Each request carries its board and its line of play.
//!
//! ```
//! use reductio::playground::Playground;
//!
//! let server = Playground::new(Default::default()).serve(0)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! # Ok::<(), reductio::Error>(())
//! ```

mod api;
mod assets;
mod documents;
mod drafts;
mod formulas;
mod gadgets;
mod http;
mod saving;
mod secret;
mod server;
mod shelf;

use serde_json::Value;

pub use self::server::Server;
use self::shelf::{Offered, Shelf};
use crate::check::Source;
use crate::exhibit::Exhibit;
use crate::game::Player;
use crate::games::BoardOptions;
use crate::program::Program;
use crate::reduce::Reduction;
use crate::{Limits, Result};

/// What the page is served with. Name the program of an external game before anything that needs it.
#[must_use]
pub struct Playground(Shelf);

impl Playground {
    /// A playground that opens on the formula builder. The limits are for each search; with no timeout
    /// among them, it is 30 seconds.
    pub fn new(limits: Limits) -> Self {
        Self(Shelf::new(limits))
    }

    /// Has the user take this side, where no counterexample says which.
    pub fn with_side(mut self, side: Player) -> Self {
        self.0.side = side;
        self
    }

    /// Names the program that has the rules of external boards.
    pub fn with_rules(mut self, rules: Option<Program>) -> Self {
        self.0.rules = rules;
        self
    }

    /// Offers a reduction from QBF in the Formula view, before the shipped ones. As in a check, each
    /// formula is first brought into the shape of `source`.
    pub fn with_reduction<R, S>(mut self, reduction: std::sync::Arc<R>, source: S) -> Self
    where
        R: Reduction<Game: 'static> + Send + ?Sized + 'static,
        S: Source<Instance = R::Instance> + Send + 'static,
    {
        self.0.reductions.insert(0, Offered::of(reduction, source, "Your own reduction"));
        self
    }

    /// Has the page open on an exhibit, after any that were added before. One that cannot be shown is an error.
    pub fn with_exhibit(mut self, exhibit: Exhibit) -> Result<Self> {
        let board = self.0.host(exhibit.clone())?;
        let subject = documents::subject(&exhibit, board)?;
        match self.0.document.get_mut("exhibits").and_then(Value::as_array_mut) {
            Some(earlier) => earlier.push(subject),
            None => self.0.document = serde_json::json!({ "exhibits": [subject] }),
        }
        Ok(self)
    }

    /// Has the page open on a file: a board, a graph, a formula, a gadget, a report or a corpus entry.
    pub fn with_file(mut self, name: &str, text: &str, options: &BoardOptions) -> Result<Self> {
        self.0.document = documents::open(&self.0, text, options, &self.0.limits)?;
        (self.0.file, self.0.options) = (name.to_owned(), options.clone());
        Ok(self)
    }

    /// Starts to serve the page at 127.0.0.1. Port 0 picks a free one. The address holds a secret,
    /// without which nothing is served.
    pub fn serve(self, port: u16) -> Result<Server> {
        Server::start(self.0, port)
    }
}
