//! The lemmas of the claim `gates`: one table for each kind of gate, over all its copies on all boards.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Report;
use super::coverage::add;
use super::text::counted;
use crate::certificate::gates::{Gate, Lemmas, Role, Row};
use crate::files::TABLES_MARK;
use crate::games::GateKind;
use crate::latex;

/// For each kind of gate on the boards that the claim `gates` held of, its table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GateTables(pub BTreeMap<String, GateTable>);

/// What the first player can do in the gates of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GateTable {
    /// How many gates it stands for.
    pub gates: u64,
    /// One for each set of wires that may be on.
    pub rows: Vec<GateRow>,
}

/// A row of a [`GateTable`]. Gates of one kind may differ, so a count is the least and the greatest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GateRow {
    /// The inputs and the outputs, with 1 for a wire that is on, as in `10 → 1`.
    pub row: String,
    /// Whether the kind allows it.
    pub honest: bool,
    /// The most moves of the first player's that get no reply. `None` if the row never comes about.
    pub most: Option<[u32; 2]>,
    /// If it is dishonest, by how much that falls short of the gate's best.
    pub cost: Option<[u32; 2]>,
    /// If the first player may need it, the moves that they are sure of.
    pub sure: Option<[u32; 2]>,
}

pub(in crate::check) fn row_name(gate: &Gate, row: Row) -> String {
    let bits = |bits: u8, count: usize| (0..count).map(|place| bits >> place & 1).join("");
    let inputs = match gate.role {
        Role::Variable if row.inputs == 0 => "spoilt".to_owned(),
        Role::Variable => "taken".to_owned(),
        _ => bits(row.inputs, gate.inputs.len()),
    };
    format!("{inputs} → {}", bits(row.outputs, gate.outputs.len())).trim().to_owned()
}

fn widen(range: &mut Option<[u32; 2]>, more: Option<[u32; 2]>) {
    let both = range.iter().copied().chain(more);
    *range = both.reduce(|[least, most], [low, high]| [least.min(low), most.max(high)]);
}

impl GateRow {
    fn absorb(&mut self, [most, cost, sure]: [Option<[u32; 2]>; 3]) {
        widen(&mut self.most, most);
        widen(&mut self.cost, cost);
        widen(&mut self.sure, sure);
    }

    fn cells(&self, dash: &str) -> [String; 3] {
        let range = |[least, most]: [u32; 2]| {
            if least == most { least.to_string() } else { format!("{least}{dash}{most}") }
        };
        let [cost, sure] = [self.cost, self.sure].map(|it| it.map(range).unwrap_or_default());
        [self.most.map_or("never".to_owned(), range), cost, sure]
    }
}

impl GateTables {
    pub(in crate::check) fn of<'a>(
        gates: impl Iterator<Item = ((&'static str, &'a Gate), &'a Lemmas)>,
    ) -> Self {
        let mut tables = BTreeMap::new();
        for ((kind, gate), lemmas) in gates {
            let blank = |row| {
                let (name, honest) = (row_name(gate, row), gate.is_honest(row));
                GateRow { row: name, honest, most: None, cost: None, sure: None }
            };
            let new = || GateTable { gates: 0, rows: gate.rows().map(blank).collect() };
            let table = tables.entry(kind).or_insert_with(new);
            table.gates += 1;
            for (summary, row) in table.rows.iter_mut().zip(gate.rows()) {
                let counts = [&lemmas.most, &lemmas.cost, &lemmas.sure];
                summary.absorb(counts.map(|counts| counts.get(&row).map(|&count| [count; 2])));
            }
        }
        Self(tables.into_iter().map(|(kind, table)| (kind.to_owned(), table)).collect())
    }

    pub(in crate::check) fn absorb(&mut self, other: Self) {
        for (kind, more) in other.0 {
            let Some(table) = self.0.get_mut(&kind) else {
                self.0.insert(kind, more);
                continue;
            };
            add(&mut table.gates, more.gates);
            for (row, more) in table.rows.iter_mut().zip(more.rows) {
                row.absorb([more.most, more.cost, more.sure]);
            }
        }
    }

    /// Tracks, and then from the variable to the goal.
    fn in_order(&self) -> impl Iterator<Item = (&String, &GateTable)> {
        self.0.iter().sorted_by_key(|(kind, _)| kind.parse::<GateKind>().ok())
    }
}

impl fmt::Display for GateTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, table) in self.in_order() {
            let column = |row: &GateRow| {
                let [most, cost, sure] = row.cells("–");
                [row.row.replace(' ', "") + if row.honest { "" } else { "*" }, most, cost, sure]
            };
            let columns = table.rows.iter().map(column).collect_vec();
            for (place, label) in ["row", "most", "cost", "sure"].into_iter().enumerate() {
                let mut line = format!("  {:<11} {label:<4}", if place == 0 { kind } else { "" });
                for cells in &columns {
                    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
                    write!(line, "  {:<width$}", cells[place], width = width.clamp(5, 40))?;
                }
                if columns.iter().any(|cells| !cells[place].is_empty()) {
                    writeln!(f, "{}", line.trim_end())?;
                }
            }
        }
        Ok(())
    }
}

impl Report {
    /// The tables of the claim `gates`, each as a LaTeX `tabular` that needs no package.
    pub fn to_latex(&self) -> String {
        let mut lines = vec![TABLES_MARK.to_owned()];
        for results in &self.results {
            for (kind, table) in results.coverage.gate_tables.in_order() {
                let (kind, gates) = (latex::escape(kind), counted(table.gates, "gate"));
                let reduction = latex::escape(&results.reduction);
                lines.extend([
                    "\\begin{tabular}{lcrrr}".to_owned(),
                    format!(
                        "\\multicolumn{{5}}{{l}}{{\\textbf{{{kind}}} ({reduction}, {gates})}} \\\\"
                    ),
                    "Row & Honest & Most & Cost & Sure \\\\ \\hline".to_owned(),
                ]);
                for row in &table.rows {
                    let name = row.row.split('→').map(latex::escape).join("$\\to$");
                    let honest = if row.honest { "yes" } else { "no" };
                    lines.push(format!("{name} & {honest} & {} \\\\", row.cells("--").join(" & ")));
                }
                lines.push("\\end{tabular}\n\\par\\medskip".to_owned());
            }
        }
        if lines.len() == 1 {
            lines.push("% There are none, as the claim held of no board.".to_owned());
        }
        lines.join("\n") + "\n"
    }
}
