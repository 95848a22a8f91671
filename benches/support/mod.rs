//! What the benchmarks share: the ladder's formulas, the timer, and the printing of tables.

// Neither benchmark uses all of it.
#![allow(dead_code, unused_imports)]

mod formulas;
mod measure;

pub use formulas::{RUNGS, formulas};
pub use measure::{Bench, REDUCTIO};

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

pub fn seconds(seconds: Option<f64>) -> String {
    match seconds {
        Some(seconds) => format!("{seconds:.*} s", if seconds < 0.1 { 3 } else { 2 }),
        None => "past the limit".to_owned(),
    }
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}×", usize::from(ratio < 10.0))
}
