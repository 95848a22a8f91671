//! Each command's `--help` ends with the pages of the manual that explain it.

use clap::Command;

fn pages(command: &str) -> &'static [&'static str] {
    match command {
        "check" => &["checking", "programs", "ci"],
        "draw" => &["pictures"],
        "eval" => &["formats"],
        "gadget" | "mutate" | "repair" | "find" => &["gadgets", "gadget-files"],
        "merge" => &["ci"],
        "play" => &["playground"],
        "prove" => &["gadgets", "gadget-files", "certificates"],
        "reduce" => &["catalogue"],
        "solve" => &["solving", "formats"],
        "verify" => &["certificates"],
        _ => &[],
    }
}

/// Names the pages after the examples, here and in every subcommand.
pub(super) fn with_pages(command: Command) -> Command {
    let command = command.mut_subcommands(with_pages);
    let paths: Vec<String> =
        pages(command.get_name()).iter().map(|page| format!("docs/{page}.md")).collect();
    if paths.is_empty() {
        return command;
    }
    let examples = command.get_after_help().map(|examples| format!("{examples}\n\n"));
    let manual = format!("The manual, in reductio's repository: {}", paths.join(", "));
    command.after_help(examples.unwrap_or_default() + &manual)
}
