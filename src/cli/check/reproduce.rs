//! The command that shows a counterexample again. It has no pipe, so that it runs on Windows too.

use reductio::check::{Request, Results, Stage};
use reductio::files;
use reductio::gadget::Gadget;
use reductio::reduce::Recipe;

use super::inline;

/// Flags that decide what fails, as they were typed. The others pick cases or shape the output.
const OF_ANY_RUN: &[&str] =
    &["--require", "--search", "--max-nodes", "--timeout", "--then", "--then-exec"];
const OF_PROGRAMS: &[&str] = &["--game-exec", "--name", "--true-means", "--outcomes"];
const OF_EXEC: &[&str] = &[
    "--exec",
    "--source",
    "--source-require",
    "--width",
    "--prefix",
    "--parity",
    "--clauses",
    "--max-occurrences",
];

/// Double quotes where every shell reads them alike, and else what this system's shell needs.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) || !word.contains(['"', '$', '`', '\\', '%', '!']) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

fn typed(flags: &[&str]) -> Vec<String> {
    let mut words = Vec::new();
    let mut typed = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = typed.next() {
        let flag = word.split('=').next().unwrap_or_default();
        if flags.contains(&flag) {
            let value = if flag == word { typed.next() } else { None };
            words.extend([word].into_iter().chain(value));
        }
    }
    words
}

fn arguments(results: &Results, request: &Request) -> Vec<String> {
    let stages = &results.coverage.stages;
    let first = stages.first().map_or(&results.reduction, |stage| &stage.reduction);
    let first = first.parse::<Recipe>().ok().filter(|_| request.name.as_ref() != Some(first));
    let mut words = Vec::from_iter(first.map(|shipped| shipped.name().to_owned()));
    // A replay finds its chains in the corpus.
    for stage in stages.iter().skip(1).filter(|_| request.then.is_empty()) {
        words.extend(["--then".to_owned(), stage.reduction.clone()]);
    }
    words.extend(typed(OF_ANY_RUN));
    if first.is_none() {
        words.extend(typed(OF_EXEC));
        words.extend(request.source.misere.then(|| "--misere".to_owned()));
    }
    let has_program =
        first.is_none() || request.then.iter().any(|stage| matches!(stage, Stage::Exec(_)));
    if has_program {
        words.extend(typed(OF_PROGRAMS));
        words.extend(request.batch.then(|| "--batch".to_owned()));
    }
    for path in &request.gadgets {
        // Standard input or a pipe cannot be read twice, so its role is taken to be in use.
        let gadget = path.is_file().then(|| files::read(path, str::parse::<Gadget>).ok()).flatten();
        if gadget.is_none_or(|gadget| results.coverage.gadgets.contains_key(gadget.role())) {
            words.extend(["--gadget".to_owned(), path.display().to_string()]);
        }
    }
    words
}

/// Gives each counterexample its command.
pub(super) fn add_commands(results: &mut Results, request: &Request) {
    if results.counterexamples.is_empty() {
        return;
    }
    let words: Vec<String> = arguments(results, request).iter().map(|word| quoted(word)).collect();
    for found in &mut results.counterexamples {
        let instance = inline::encode(&found.instance.to_text());
        found.reproduce =
            Some(format!("reductio check {} --inline \"{instance}\"", words.join(" ")));
    }
}
