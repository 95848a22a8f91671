//! Instances: what reductions start from, and how one is stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;
use crate::game::Player;
use crate::games::{Links, Pieces, Setup};
use crate::qbf::{Formula, PositiveCnf};

/// An instance as a report, a corpus entry or a batch request holds it: one key, and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stored {
    /// The text of a formula, in QDIMACS when reductio writes it.
    Formula(String),
    /// A board file.
    Board(Value),
    /// Anything else.
    Instance(Value),
}

impl Stored {
    /// The instance as a file of its own.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        match self {
            Self::Formula(text) => text.clone(),
            Self::Board(value) | Self::Instance(value) => format!("{value}\n"),
        }
    }
}

/// Something that is true or false, and can be reduced to a game.
pub trait Instance: Clone + Send + Sync + 'static {
    /// The instance, for a report or a corpus.
    fn store(&self) -> Stored;

    /// Reads what [`Stored::to_text`] wrote, or a user's file.
    fn parse(text: &str) -> Result<Self>;

    /// The instance on one line, for people.
    fn show(&self) -> String {
        self.store().to_text().trim_end().to_owned()
    }

    /// Its measures, under the names that a size bound can use.
    fn sizes(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    /// The formula whose variables a legend speaks of, if there is one.
    fn as_formula(&self) -> Option<&Formula> {
        None
    }
}

impl Instance for Formula {
    fn store(&self) -> Stored {
        Stored::Formula(self.to_qdimacs())
    }

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("variables", self.prefix().len()),
            ("clauses", self.clauses().len()),
            ("literals", self.literal_count()),
        ]
    }

    fn as_formula(&self) -> Option<&Formula> {
        Some(self)
    }
}

impl Instance for PositiveCnf {
    fn store(&self) -> Stored {
        Stored::Formula(self.to_dimacs())
    }

    fn parse(text: &str) -> Result<Self> {
        Self::new(text.parse()?)
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        self.formula().sizes()
    }
}

impl Instance for Setup {
    fn store(&self) -> Stored {
        Stored::Board(self.to_value())
    }

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn show(&self) -> String {
        if self.states_its_rules() {
            return self.to_value().to_string();
        }
        if let Some(circuit) = self.circuit() {
            return circuit.to_string();
        }
        let (graph, names) = (self.graph(), self.graph().names());
        let joint = match self.ruleset().links() {
            Links::Order => "<",
            Links::Arcs => "→",
            _ => "–",
        };
        let mut is_mentioned = vec![false; names.len()];
        let mut name = |vertex: usize| {
            is_mentioned[vertex] = true;
            names[vertex].as_str()
        };
        let mut parts = Vec::from_iter(self.is_misere().then(|| "misère".to_owned()));
        let players = self.players().filter(|_| self.is_swapped);
        parts.extend(players.map(|[first, _]| format!("{first} starts")));
        parts.extend(self.start().map(|start| format!("start {}", name(start))));
        for (edge, &(from, to)) in graph.edges().iter().enumerate() {
            let joint = if self.weights().get(edge) == Some(&2) { "⇒" } else { joint };
            let is_target = self.target() == Some(edge) && !self.weights().is_empty();
            let role = if is_target { "target " } else { "" };
            parts.push(format!("{role}{}{joint}{}", name(from), name(to)));
        }
        for set in graph.sets() {
            let members: Vec<&str> = set.iter().map(|&member| name(member)).collect();
            parts.push(format!("{{{}}}", members.join(" ")));
        }
        let [blue, red] = match self.ruleset().pieces() {
            Pieces::Tokens => ["first token", "second token"],
            Pieces::Colours => ["blue", "red"],
            Pieces::Stones => ["stone"; 2],
            _ => ["blue goal", "red goal"],
        };
        for &(vertex, owner) in &self.owned {
            let piece = if owner == Player::First { blue } else { red };
            parts.push(format!("{piece} {}", name(vertex)));
        }
        let target = self.target().filter(|_| self.ruleset().pieces() == Pieces::Stones);
        parts.extend(target.map(|vertex| format!("target {}", name(vertex))));
        let alone = graph.vertices().filter(|&vertex| !is_mentioned[vertex]);
        parts.extend(alone.map(|vertex| names[vertex].clone()));
        parts.join(", ")
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        if self.states_its_rules() {
            return Vec::new();
        }
        if let Some(circuit) = self.circuit() {
            return vec![
                ("variables", circuit.variables().count()),
                ("gates", circuit.gates().len()),
                ("wires", circuit.wires().len()),
            ];
        }
        let graph = self.graph();
        let vertices = ("vertices", graph.names().len());
        if self.ruleset().links() == Links::Sets {
            let members = graph.sets().iter().map(Vec::len).sum();
            return vec![vertices, ("sets", graph.sets().len()), ("members", members)];
        }
        vec![vertices, ("edges", graph.edges().len())]
    }
}
