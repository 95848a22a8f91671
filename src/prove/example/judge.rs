//! Judging gadgets against the model that they should act as.

use std::sync::OnceLock;

use super::overlap::Overlap;
use super::{ncl, walk, witness};
use crate::certificate::Rejection;
use crate::certificate::simulation::{Certificate, Ends, Exhausted, HostLaws, Statement};
use crate::gadget::Gadget;
use crate::gadget::interface::hosts::Pair;
use crate::gadget::interface::{Effort, Fault, Interface, Reading};
use crate::games::{Links, Pieces, Ruleset};
use crate::prove::budget::{Budget, Stop};
use crate::prove::judge::Judge;
use crate::prove::on_rules::refutation;
use crate::prove::report::{Breach, Proof};
use crate::prove::simulation::simulate;
use crate::{Error, Result};

/// With fewer vertices in either, it is quicker to prove the whole than to look for what is common.
const FEW_VERTICES: usize = 6;

/// It judges a gadget against that gadget's own `acts-as`.
pub(in crate::prove) struct ExampleJudge {
    budget: Budget,
    /// Whether the rules are known to split in every host, wherever the ports are.
    is_local: bool,
    /// The first error of the game's own function.
    failure: OnceLock<Error>,
}

/// A gadget and its model, as open games.
enum Opened {
    /// With what was read off the rules, unless it holds in every host.
    Stated(Box<Statement>, Option<String>),
    NoBoard(Fault),
}

impl ExampleJudge {
    /// A game that is known not to be local is an error.
    pub(in crate::prove) fn new(like: &Gadget, budget: Budget) -> Result<Self> {
        if let Some(reason) = why_not_local(like.game()).or_else(|| why_unknown(like)) {
            let cause = format!("`acts-as` cannot be proved in {}: {reason}", like.game());
            return Err(Error::new(cause).at_line(like.role_line));
        }
        let is_plain = || {
            let ports = like.ports_alone();
            let reading = Interface::read(&ports, &ports, Effort::Glance, &|| false);
            matches!(reading, Ok(Reading::Split(interface)) if interface.hosts_tried.is_none())
        };
        let is_local =
            like.model.is_some() && (like.is_walked() || like.game().is_shipped() && is_plain());
        Ok(Self { budget, is_local, failure: OnceLock::new() })
    }

    /// It is an error if the game has no such board as the gadget, or if its function gives one.
    pub(in crate::prove) fn prove(&self, gadget: &Gadget) -> Result<Proof> {
        let (proof, fault) = self.judged(gadget);
        self.failure()?;
        match fault {
            Some(fault) => Err(Error::new(fault).at_line(gadget.role_line)),
            None => Ok(proof),
        }
    }

    /// As [`prove`](Self::prove), for one of many gadgets: an error gives "unknown".
    pub(in crate::prove) fn verdict_on(&self, gadget: &Gadget) -> Proof {
        self.judged(gadget).0
    }

    /// The proof, and why the gadget cannot be judged at all, if so.
    fn judged(&self, gadget: &Gadget) -> (Proof, Option<String>) {
        let mut proof = Proof::unknown(gadget);
        proof.assumptions = assumptions_about_the_graph(gadget);
        let model = match (&gadget.model, gadget.ncl_vertex) {
            (Some(model), _) => model.in_brief(),
            (None, vertex) => format!("an `{}` vertex", vertex.expect("it is stated by example")),
        };
        proof.promises = vec![format!("every host has the same winner with it as with {model}")];
        let (mut last_statement, mut fault) = (None, None);
        let found = self.first_in_parts(gadget, Effort::Full, |opened, budget| match opened {
            Opened::Stated(statement, read) => {
                proof.assumptions.extend(read);
                last_statement = gadget.ncl_vertex.map(|_| statement.clone());
                simulate(*statement, budget)
            }
            Opened::NoBoard(cause) => {
                fault = Some(cause.to_owned());
                Ok(None)
            }
        });
        if found == Err(Stop::Endless) {
            fault = Some(Stop::Endless.to_string());
        }
        match &fault {
            Some(fault) => proof.limit = Some(format!("No verdict: {fault}.")),
            None => proof.conclude(found, || self.refutation(gadget, last_statement.as_deref())),
        }
        (proof, fault)
    }

    fn refutation(
        &self,
        gadget: &Gadget,
        statement: Option<&Statement>,
    ) -> Result<Option<Breach>, Stop> {
        let budget = &mut self.budget.clone();
        let Some(model) = &gadget.model else {
            return statement.map_or(Ok(None), |statement| refutation(statement, budget));
        };
        if gadget.own_game.is_none() && gadget.piece_kinds.is_empty() {
            return witness::in_graph_hosts(gadget, model, budget);
        }
        let Ok(pair) = Pair::new(gadget, model) else { return Ok(None) };
        witness::in_hosts_with_pieces(&pair, |error| self.keep(error), budget)
    }

    /// Checks that the certificate is about this gadget and its model, and that it proves its statement.
    pub(in crate::prove) fn verify(
        &self,
        gadget: &Gadget,
        certificate: &Certificate,
    ) -> Result<Result<(), Rejection>> {
        let is_about_it = self.first_in_parts(gadget, Effort::Full, |opened, _| match opened {
            Opened::Stated(statement, _) if statement.is_same_as(&certificate.statement) => {
                Ok(Some(()))
            }
            _ => Ok(None),
        });
        self.failure()?;
        Ok(match is_about_it {
            Ok(Some(())) => certificate.verify(),
            Err(stop @ Stop::At(_)) => Err(Rejection::inconclusive(stop.to_string())),
            _ => Err(Rejection::new("its rules are not those of this gadget and its model".into())),
        })
    }

    /// What `try_one` first finds: where the two differ, then with more and more around that, and
    /// last in the whole.
    fn first_in_parts<T>(
        &self,
        gadget: &Gadget,
        effort: Effort,
        mut try_one: impl FnMut(Opened, &mut Budget) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let budget = &mut self.budget.clone();
        budget.check_clock()?;
        let Some(model) = &gadget.model else {
            return try_one(self.as_vertex(gadget, effort)?, budget);
        };
        if self.is_local && gadget.names().len().min(model.names().len()) >= FEW_VERTICES {
            let mut overlap = Overlap::new(gadget, model);
            for steps in std::iter::successors(Some(1), |steps| Some(2 * steps)) {
                let [ours, theirs] = overlap.remainders();
                if ours.names().len() == gadget.names().len()
                    && ours.ports.len() == gadget.ports.len()
                {
                    break;
                } else if let Some(found) = try_one(self.opened(&ours, &theirs, effort)?, budget)? {
                    return Ok(Some(found));
                } else if (0..steps).take_while(|_| overlap.grow()).count() == 0 {
                    break;
                }
            }
        }
        try_one(self.opened(gadget, model, effort)?, budget)
    }

    fn opened(&self, gadget: &Gadget, model: &Gadget, effort: Effort) -> Result<Opened, Stop> {
        if gadget.is_walked() {
            return Ok(Opened::Stated(Box::new(walk::statement(gadget, model)), None));
        }
        let reading = Interface::read(gadget, model, effort, &|| self.should_stop());
        match reading.map_err(|error| self.keep(error))? {
            Reading::Split(it) => Ok(Opened::Stated(Box::new(it.statement()), assumed(&it))),
            other => self.unopened(other),
        }
    }

    fn as_vertex(&self, gadget: &Gadget, effort: Effort) -> Result<Opened, Stop> {
        let vertex = gadget.ncl_vertex.expect("it is stated by example");
        let statement = ncl::statement(gadget, vertex, effort, &|| self.should_stop());
        match statement.map_err(|error| self.keep(error))? {
            Ok(statement) => Ok(Opened::Stated(Box::new(statement), None)),
            Err(reading) => self.unopened(reading),
        }
    }

    fn unopened(&self, reading: Reading) -> Result<Opened, Stop> {
        match reading {
            Reading::NoBoard(fault) => Ok(Opened::NoBoard(fault)),
            Reading::Tangled(fault) => Err(Stop::NotLocal(fault)),
            _ => Err(self.budget.check_clock().err().unwrap_or(Stop::Failed)),
        }
    }

    fn should_stop(&self) -> bool {
        self.failure.get().is_some() || self.budget.check_clock().is_err()
    }

    fn keep(&self, error: Error) -> Stop {
        self.failure.get_or_init(|| error);
        Stop::Failed
    }

    fn certificate(&self, gadget: &Gadget, effort: Effort) -> Result<Option<Certificate>, Stop> {
        let found = self.first_in_parts(gadget, effort, |opened, budget| match opened {
            Opened::Stated(statement, _) => simulate(*statement, budget),
            Opened::NoBoard(_) => Ok(None),
        });
        // That gadget cannot be proved, but another may.
        if let Err(Stop::NotLocal(_)) = found { Ok(None) } else { found }
    }
}

impl Judge for ExampleJudge {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Stop> {
        if self.failure.get().is_some() {
            return Err(Stop::Failed);
        } else if !self.is_local && self.certificate(gadget, Effort::Glance)?.is_none() {
            return Ok(false);
        }
        let Some(certificate) = self.certificate(gadget, Effort::Full)? else { return Ok(false) };
        certificate.verify().map(|()| true).map_err(|_| Stop::Uncertified)
    }

    fn failure(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn acceptance(&self) -> &'static str {
        "can be proved"
    }

    fn assumptions(&self, gadget: &Gadget) -> Vec<String> {
        let mut lines = assumptions_about_the_graph(gadget);
        if !self.is_local && gadget.model.is_some() {
            lines.push(format!("{SPLIT}, as they do in sample hosts"));
        }
        lines
    }
}

fn why_not_local(game: Ruleset) -> Option<&'static str> {
    if game.token_rules().is_some_and(|rules| rules.keeps_a_goal_in_reach()) {
        Some(
            "its rules are not local, as a move is legal only if a goal stays in reach, \
             however far away. State a `[contract]`",
        )
    } else if game.links() == Links::Order {
        Some(
            "its rules are not local, as a move reaches all that lies above it, \
             out through the host and back in",
        )
    } else {
        None
    }
}

fn why_unknown(like: &Gadget) -> Option<&'static str> {
    if like.names_its_pieces() && like.own_game.is_none() {
        Some("the file does not say what the rules are. In Python, give them as `game=`")
    } else if like.game().pieces() == Pieces::Weights {
        Some("a gadget's file has no weights")
    } else if like.ncl_vertex.is_some() && like.piece_kinds.is_empty() {
        Some("a vertex of constraint logic needs a puzzle with pieces, to stand on its ports")
    } else {
        None
    }
}

const SPLIT: &str = "the rules split into the gadget's and the host's";

fn assumed(interface: &Interface) -> Option<String> {
    let (hosts, kinds, laws) = (interface.hosts_tried?, interface.shared_count(), interface.laws());
    let law = match laws.once_stuck {
        _ if laws == HostLaws::PUZZLE => "; the board is a puzzle",
        Exhausted::Nobody => "",
        _ if laws.ends == [Ends::Never; 2] => {
            "; a move that is illegal stays so, and play ends only when a player is stuck"
        }
        _ => "; the players claim things in turn, and endings ask only for what is claimed",
    };
    Some(format!(
        "{SPLIT}, as they do in {hosts} sample hosts: they meet in {kinds} kinds of move{law}"
    ))
}

fn assumptions_about_the_graph(gadget: &Gadget) -> Vec<String> {
    let (misere, ports) =
        (if gadget.is_misere() { "misère " } else { "" }, gadget.listed(&gadget.ports));
    let mut lines = vec![
        match gadget.own_game {
            Some(_) => "the game is the one given, whatever its vertices are called".to_owned(),
            None => format!("the game is {misere}{}", gadget.game()),
        },
        format!(
            "the host touches the gadget only at its ports, which are different vertices: {ports}"
        ),
    ];
    let pieces = match gadget.game().pieces() {
        _ if gadget.ncl_vertex.is_some() => Some(
            "the host may allow, forbid and see a move onto a port or off it, but itself moves no \
             piece to or from the gadget",
        ),
        _ if !gadget.piece_kinds.is_empty() => {
            Some("a port has the piece that the file gives it, or none")
        }
        Pieces::Start | Pieces::Tokens => Some("play starts at a port, or outside the gadget"),
        Pieces::StartAndGoals => Some("play starts at a port or outside, and no port is a goal"),
        Pieces::Colours => Some("no port is coloured at the start"),
        _ => None,
    };
    lines.extend(pieces.map(str::to_owned));
    if gadget.is_played_on_cells() && gadget.model.is_some() {
        lines.push(
            "no cell of the host touches an inner cell of the gadget, or of the model".into(),
        );
    }
    lines
}
