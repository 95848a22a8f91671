//! The flags that bring the user's own programs, and chain reductions.

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use reductio::check::{Request, Stage};
use reductio::reduce::Recipe;

use crate::cli::exec::ExecFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own program")]
pub(super) struct OwnFlags {
    #[command(flatten)]
    exec: ExecFlags,
    /// The rules of the game that the last program reduces to, if they cannot be listed
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    /// What the first program is called in reports and in the corpus [default: exec]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    then: LaterStages,
}

impl OwnFlags {
    pub(super) fn fill(&self, request: &mut Request) {
        self.exec.fill(request);
        (request.name, request.game_exec) = (self.name.clone(), self.game_exec.clone());
        request.then.clone_from(&self.then.0);
    }
}

/// `--then` and `--then-exec`, in the order in which they were typed.
struct LaterStages(Vec<Stage>);

impl clap::Args for LaterStages {
    fn augment_args(command: Command) -> Command {
        let flag =
            |name| Arg::new(name).long(name).action(ArgAction::Append).help_heading("Chains");
        command.args([
            flag("then")
                .value_name("REDUCTION")
                .value_parser(value_parser!(Recipe))
                .help("Reduce each board further, by this shipped reduction"),
            flag("then-exec")
                .value_name("COMMAND")
                .help("Reduce each board further, by this program"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for LaterStages {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |flag| matches.indices_of(flag).into_iter().flatten();
        let shipped = matches.get_many("then").into_iter().flatten().copied().map(Stage::Shipped);
        let programs =
            matches.get_many("then-exec").into_iter().flatten().cloned().map(Stage::Exec);
        let mut stages: Vec<_> =
            places("then").zip(shipped).chain(places("then-exec").zip(programs)).collect();
        stages.sort_by_key(|(place, _)| *place);
        Ok(Self(stages.into_iter().map(|(_, stage)| stage).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|stages| *self = stages)
    }
}
