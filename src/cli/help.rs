//! The details that `--help` prints, and `-h` leaves out. Each command's are a file in `help/`.

use clap::Command;

fn details(command: &str) -> Option<&'static str> {
    Some(match command {
        "check" => include_str!("help/check.txt"),
        "draw" => include_str!("help/draw.txt"),
        "eval" => include_str!("help/eval.txt"),
        "find" => include_str!("help/find.txt"),
        "gadget" => include_str!("help/gadget.txt"),
        "merge" => include_str!("help/merge.txt"),
        "mutate" => include_str!("help/mutate.txt"),
        "play" => include_str!("help/play.txt"),
        "prove" => include_str!("help/prove.txt"),
        "reduce" => include_str!("help/reduce.txt"),
        "repair" => include_str!("help/repair.txt"),
        "solve" => include_str!("help/solve.txt"),
        "verify" => include_str!("help/verify.txt"),
        _ => return None,
    })
}

/// Puts the details after the examples, here and in every subcommand.
pub(super) fn with_details(command: Command) -> Command {
    let command = command.mut_subcommands(with_details);
    let Some(details) = details(command.get_name()) else { return command };
    let examples = command.get_after_help().map(|examples| format!("{examples}\n\n"));
    command.after_long_help(examples.unwrap_or_default() + details)
}
