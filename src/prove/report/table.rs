//! The case analysis as a table, in which each argument stands once.
//!
//! Rows are merged if they differ only in where they happen, and entries are merged if they have the
//! same rows, or the same with the players swapped.

use std::fmt;

use itertools::Itertools;

use super::{Case, Effect, Proof};
use crate::latex;

const HEADINGS: [&str; 5] = ["after", "player", "deviation", "reply", "result"];
/// Stands for the start of a line that is left out.
const EARLIER: &str = "…";

/// Cases with one argument. A cell has one item for each, unless all are alike.
#[derive(Clone, PartialEq)]
struct Row {
    lines: Vec<Vec<String>>,
    player: String,
    deviations: Vec<String>,
    replies: Vec<String>,
    result: String,
}

struct Section {
    /// Each state and entry that has these rows.
    titles: Vec<(String, String)>,
    rows: Vec<Row>,
}

impl Case {
    fn result(&self) -> String {
        match (self.effect, self.moves) {
            (Effect::Intended, _) => "intended".to_owned(),
            (Effect::Loses, Some(0) | None) => "loses at once".to_owned(),
            (Effect::Loses, Some(1)) => "loses in 1 move".to_owned(),
            (Effect::Loses, Some(moves)) => format!("loses in {moves} moves"),
            (Effect::Harmless, _) => "harmless".to_owned(),
            (Effect::GainsNothing, _) => "gains nothing".to_owned(),
            (Effect::Tie, _) => "a tie".to_owned(),
        }
    }

    /// Whether one sentence of a proof would do for both: the same move with the same answer, or two
    /// moves that are harmless, lose at once or lose to a step onto a guard.
    fn argues_as(&self, other: &Self) -> bool {
        let needs_no_argument = |case: &Self| {
            case.effect == Effect::Harmless || case.moves.is_some_and(|moves| moves <= 1)
        };
        self.deviation.is_some()
            && other.deviation.is_some()
            && (&self.player, self.effect, self.moves) == (&other.player, other.effect, other.moves)
            && (needs_no_argument(self)
                || (&self.deviation, &self.reply) == (&other.deviation, &other.reply))
    }
}

impl Row {
    fn of(cases: &[&Case]) -> Self {
        let line = |case: &&Case| match &case.line[..] {
            [_, _, .., last] if cases.len() > 1 => vec![EARLIER.to_owned(), last.clone()],
            whole => whole.to_vec(),
        };
        let distinct = cases.iter().unique_by(|case| (line(case), &case.deviation)).collect_vec();
        Self {
            lines: one_if_alike(distinct.iter().map(|case| line(case))),
            player: cases[0].player.clone().unwrap_or_default(),
            deviations: one_if_alike(distinct.iter().filter_map(|case| case.deviation.clone())),
            replies: one_if_alike(distinct.iter().filter_map(|case| case.reply.clone())),
            result: cases[0].result(),
        }
    }

    fn cells(&self, name: fn(&str) -> String, words: fn(&str) -> String) -> [String; 5] {
        let list = |names: &[String]| names.iter().map(|item| name(item)).join(", ");
        let line = |line: &Vec<String>| line.iter().map(|item| name(item)).join(" ");
        let lines = self.lines.iter().map(line).join(", ");
        [
            lines,
            words(&self.player),
            list(&self.deviations),
            list(&self.replies),
            words(&self.result),
        ]
    }
}

fn one_if_alike<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = items.collect_vec();
    items.truncate(if items.iter().all_equal() { 1 } else { usize::MAX });
    items
}

impl Section {
    fn of(cases: &[Case]) -> Self {
        let mut groups: Vec<Vec<&Case>> = Vec::new();
        for case in cases {
            match groups.iter_mut().find(|group| group[0].argues_as(case)) {
                Some(group) => group.push(case),
                None => groups.push(vec![case]),
            }
        }
        let titles = vec![(cases[0].state.clone(), cases[0].entry.clone())];
        Self { titles, rows: groups.iter().map(|group| Row::of(group)).collect() }
    }

    /// The section as it reads whoever enters.
    fn for_either_player(&self) -> Option<Self> {
        let (state, entry) = &self.titles[0];
        let (entrant, port) = entry.split_once(" enters ")?;
        let relative = |row: &Row| {
            let player = if row.player == entrant { "entrant" } else { "opponent" };
            Row {
                player: if row.player.is_empty() { "" } else { player }.to_owned(),
                ..row.clone()
            }
        };
        let titles = vec![(state.clone(), format!("either player enters {port}"))];
        Some(Self { titles, rows: self.rows.iter().map(relative).collect() })
    }

    fn title(&self, name: fn(&str) -> String, words: fn(&str) -> String) -> String {
        let title = |(state, entry): &(String, String)| {
            let (who, port) = entry.rsplit_once(' ').unwrap_or((entry, ""));
            format!("{}: {} {}", words(state), words(who), name(port))
        };
        self.titles.iter().map(title).join("; ")
    }
}

impl Proof {
    fn sections(&self) -> Vec<Section> {
        let entries =
            self.cases.chunk_by(|one, next| (&one.state, &one.entry) == (&next.state, &next.entry));
        let for_either = |one: Section, next: Section| match one
            .for_either_player()
            .zip(next.for_either_player())
        {
            Some((either, same))
                if (&either.titles, &either.rows) == (&same.titles, &same.rows) =>
            {
                Ok(either)
            }
            _ => Err((one, next)),
        };
        let mut sections: Vec<Section> = Vec::new();
        for section in entries.map(Section::of).coalesce(for_either) {
            match sections.iter_mut().find(|earlier| earlier.rows == section.rows) {
                Some(earlier) => earlier.titles.extend(section.titles),
                None => sections.push(section),
            }
        }
        sections
    }

    /// The case analysis as a LaTeX `tabular`, which needs no package. It has no rows unless the
    /// gadget is proved against a contract.
    #[doc(hidden)]
    pub fn to_latex(&self) -> String {
        let row = |cells: [String; 5]| format!("  {} \\\\\n", cells.join(" & "));
        let mut text = "\\begin{tabular}{lllll}\n".to_owned() + &row(HEADINGS.map(str::to_owned));
        for section in self.sections() {
            let title = section.title(in_math, latex::escape);
            text += &format!("  \\hline\n  \\multicolumn{{5}}{{l}}{{\\emph{{{title}}}}} \\\\\n");
            text.extend(section.rows.iter().map(|case| row(case.cells(in_math, latex::escape))));
        }
        text + "  \\hline\n\\end{tabular}\n"
    }

    pub(super) fn write_cases(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sections, headings) = (self.sections(), HEADINGS.map(str::to_owned));
        let cells = |row: &Row| row.cells(str::to_owned, str::to_owned);
        let rows = || {
            sections.iter().flat_map(|section| &section.rows).map(cells).chain([headings.clone()])
        };
        let widths: [usize; 5] = std::array::from_fn(|column| {
            rows().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        let padded = |cells: &[String; 5]| {
            let cells = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
            cells.collect::<String>().trim_end().to_owned()
        };
        writeln!(f, "\nCases, with every link open:\n    {}", padded(&headings))?;
        for section in &sections {
            writeln!(f, "  {}", section.title(str::to_owned, str::to_owned))?;
            section.rows.iter().try_for_each(|row| writeln!(f, "    {}", padded(&cells(row))))?;
        }
        Ok(())
    }
}

/// A vertex, or its guard or link, or a few words in the place of one.
fn in_math(step: &str) -> String {
    match step.split_once(':') {
        Some((vertex, kind)) => format!("{}:{}", latex::math(vertex), latex::escape(kind)),
        None if step == EARLIER || step.contains(' ') => latex::escape(step),
        None => latex::math(step),
    }
}
