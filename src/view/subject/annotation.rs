//! An annotation: all that is said of a subject besides its board, such as its line and its fault.

use serde::{Deserialize, Serialize};

use crate::check::Counterexample;
use crate::game::{Outcome, Player};
use crate::reduce::Stored;

const FORMAT: u32 = 1;

/// A board file holds one under `meta.counterexample`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Annotation {
    format: u32,
    pub(crate) reduction: String,
    /// The property that is broken. It is empty for anything but a counterexample.
    pub(crate) property: String,
    /// The instance, for people.
    pub(crate) shown: String,
    pub(crate) message: String,
    pub(crate) caveat: Option<String>,
    /// The formula that the board was built from.
    pub(crate) formula: Option<String>,
    pub(crate) line: Vec<String>,
    /// How many moves of the line were given. The rest are perfect play.
    pub(crate) prescribed: usize,
    /// Who should win from there, if the fault is about that.
    pub(crate) side: Option<Player>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) kuratowski: Vec<[String; 2]>,
}

impl Default for Annotation {
    fn default() -> Self {
        Self {
            format: FORMAT,
            reduction: String::new(),
            property: String::new(),
            shown: String::new(),
            message: String::new(),
            caveat: None,
            formula: None,
            line: Vec::new(),
            prescribed: 0,
            side: None,
            kuratowski: Vec::new(),
        }
    }
}

impl Annotation {
    pub(super) fn of(reduction: &str, found: &Counterexample) -> Self {
        Self {
            format: FORMAT,
            reduction: reduction.to_owned(),
            property: found.property.clone(),
            shown: found.shown.trim().to_owned(),
            message: found.message.clone(),
            caveat: found.caveat.clone(),
            formula: matches!(found.instance, Stored::Formula(_)).then(|| found.instance.to_text()),
            line: found.line.clone(),
            prescribed: found.prescribed_moves.min(found.line.len()),
            side: found.expected.and_then(Outcome::winner),
            kuratowski: found.kuratowski.clone(),
        }
    }

    pub(super) fn refuse_if_newer(&self) -> crate::Result<()> {
        crate::Error::unless_format(self.format, FORMAT)
    }

    pub(crate) fn is_counterexample(&self) -> bool {
        !self.property.is_empty()
    }

    pub(crate) fn title(&self) -> String {
        format!("{}, property {}: {}", self.reduction, self.property, self.shown)
    }

    /// A name for its files.
    pub(crate) fn stem(&self) -> String {
        let name = format!("{}-{}", self.reduction, self.property);
        name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
            .chars()
            .take(120)
            .collect()
    }

    /// The message as a sentence, with the players called as the picture calls them.
    pub(crate) fn sentence(&self, name: impl Fn(Player) -> String) -> String {
        let renamed =
            |text: String, player: Player| text.replace(&player.to_string(), &name(player));
        let message = Player::BOTH.into_iter().fold(self.message.clone(), renamed);
        let mut letters = message.trim_end_matches('.').chars();
        // A message may begin with a vertex's name, whose case must stay.
        let is_word = ["the ", "with ", "its "].iter().any(|word| message.starts_with(word));
        let first =
            letters.next().map(|first| if is_word { first.to_ascii_uppercase() } else { first });
        first.map_or(String::new(), |first| format!("{first}{}.", letters.as_str()))
    }
}
