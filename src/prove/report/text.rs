//! Proofs as text.

use std::fmt;

use super::{Breach, Proof, Verdict};

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}: {}", self.property, self.message)?;
        if !self.host.is_empty() {
            writeln!(f, "    The host:")?;
            self.host.iter().try_for_each(|line| writeln!(f, "      {line}"))?;
        }
        for visit in &self.visits {
            let has_blanks = visit.moves.iter().any(|name| name.contains(' '));
            let moves = visit.moves.join(if has_blanks { ", " } else { " " });
            let colon = if moves.is_empty() { "" } else { ": " };
            writeln!(f, "    {}{colon}{moves}", visit.entry)?;
        }
        match &self.witness {
            Some(_) if !self.host.is_empty() => Ok(()),
            Some(witness) => writeln!(
                f,
                "  On this board {} with the {}, but {} with the real one:\n    {}",
                witness.expected,
                if self.property == Self::MODEL { "model" } else { "ideal gadget" },
                witness.actual,
                witness.board
            ),
            None if self.property == Self::CONTRACT => {
                writeln!(f, "  The search found no small board on which the winner changes.")
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.role, self.verdict)?;
        if !self.shown_for.is_empty() {
            writeln!(f, "  Shown for {}.", self.shown_for)?;
        }
        self.breach.iter().try_for_each(|breach| write!(f, "{breach}"))?;
        self.limit.iter().chain(&self.caveat).try_for_each(|note| writeln!(f, "  {note}"))?;
        for (title, lines) in [("Assumptions", &self.assumptions), ("Promises", &self.promises)] {
            writeln!(f, "\n{title}:")?;
            lines.iter().try_for_each(|line| writeln!(f, "  - {line}"))?;
        }
        if self.cases.is_empty() { Ok(()) } else { self.write_cases(f) }
    }
}
