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
mod boards;
mod documents;
mod drafts;
mod formulas;
mod gadgets;
mod http;
mod origin;
mod reductions;
mod rows;
mod saving;
mod secret;
mod server;

use std::time::{Duration, SystemTime};

use serde_json::Value;

use self::reductions::Offered;
pub use self::server::Server;
use crate::check::AnySource;
use crate::gadget::BoardOptions;
use crate::game::Player;
use crate::reduce::AnyReduction;
use crate::reduce::program::Program;
use crate::view::Subject;
use crate::{Limits, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// The most searches that the page runs at once: a formula and three of its boards.
const SEARCHES: usize = 4;

/// What the page is served with. Name the program of an external game before anything that needs it.
#[must_use]
pub struct Playground {
    /// For each request.
    limits: Limits,
    /// The side that the user takes at first.
    side: Player,
    rules: Option<Program>,
    reductions: Vec<Offered>,
    /// What the page opens on, the name of its file, and what was said beside that.
    document: Value,
    file: String,
    options: BoardOptions,
    /// Tells this run of the server from others, whose handles mean nothing to it.
    run: String,
    /// The games that have no file.
    subjects: Vec<Subject>,
}

impl Playground {
    /// A playground that opens on the formula builder. The limits are for each search; with no timeout
    /// among them, it is 30 seconds.
    pub fn new(mut limits: Limits) -> Self {
        limits.timeout.get_or_insert(DEFAULT_TIMEOUT);
        limits.memory /= SEARCHES;
        Self {
            limits,
            side: Player::First,
            rules: None,
            reductions: Offered::shipped(),
            document: Value::Null,
            file: "board".to_owned(),
            options: BoardOptions::default(),
            run: format!("{:?}", SystemTime::now()),
            subjects: Vec::new(),
        }
    }

    /// Has the user take this side, where no counterexample says which.
    pub fn with_side(mut self, side: Player) -> Self {
        self.side = side;
        self
    }

    /// Names the program that has the rules of external boards.
    pub fn with_rules(mut self, rules: Option<Program>) -> Self {
        self.rules = rules;
        self
    }

    /// Offers a reduction from QBF in the Formula view, before the shipped ones. As in a check, each
    /// formula is first brought into the shape of `source`.
    pub fn with_reduction(mut self, reduction: AnyReduction, source: AnySource) -> Self {
        self.reductions.insert(0, Offered::of(reduction, source, "Your own reduction"));
        self
    }

    /// Has the page open on a subject, after any that were added before. One that cannot be shown is an error.
    pub fn with_subject(mut self, subject: Subject) -> Result<Self> {
        let board = self.host(subject.clone())?;
        let subject = documents::described(&subject, board)?;
        match self.document.get_mut("subjects").and_then(Value::as_array_mut) {
            Some(earlier) => earlier.push(subject),
            None => self.document = serde_json::json!({ "subjects": [subject] }),
        }
        Ok(self)
    }

    /// Has the page open on a file: a board, a graph, a formula, a gadget, a report or a corpus entry.
    pub fn with_file(mut self, name: &str, text: &str, options: &BoardOptions) -> Result<Self> {
        self.document = documents::open(&self, text, &options.for_file(name), &self.limits)?;
        (self.file, self.options) = (name.to_owned(), options.clone());
        Ok(self)
    }

    /// Starts to serve the page at 127.0.0.1. Port 0 picks a free one. The address holds a secret,
    /// without which nothing is served.
    pub fn serve(self, port: u16) -> Result<Server> {
        Server::start(self, port)
    }
}
