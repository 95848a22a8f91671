//! The flags that bound a search, or a user's program.

use std::time::Duration;

use reductio::Limits;
use reductio::reduce::program::Program;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Answer "unknown" after so many seconds (for `check`, on each case)
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// Answer "unknown" after so many positions; unlike the clock, the same on any machine
    #[arg(long, value_name = "N")]
    pub(crate) max_nodes: Option<u64>,
    /// What the solvers may remember in all, such as 512M or 4G; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = bytes)]
    memory: usize,
}

impl LimitFlags {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.timeout, limits.max_nodes, limits.memory) =
            (self.timeout, self.max_nodes, self.memory);
        limits
    }

    pub(crate) fn program(&self, command: &str) -> Program {
        Program::within(command, &self.limits())
    }
}

/// Seconds, or a number with `s`, `m` or `h`.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0)];
    let (number, unit) = units
        .into_iter()
        .find_map(|(letter, unit)| Some((text.strip_suffix(letter)?, unit)))
        .unwrap_or((text, 1.0));
    let duration = number
        .parse::<f64>()
        .ok()
        .and_then(|number| Duration::try_from_secs_f64(number * unit).ok());
    duration.ok_or_else(|| "expected a time such as 0.5, 90, 10m or 2h".to_owned())
}

fn bytes(text: &str) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "" | "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(shift)
        .map(|(number, shift)| (number * f64::from(1 << shift)) as usize);
    size.filter(|&size| size > 0).ok_or_else(|| "expected a size such as 512M or 4G".to_owned())
}
