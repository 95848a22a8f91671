//! `reductio play`

use std::path::PathBuf;
use std::sync::Arc;

use reductio::check::{Clauses, Parity, Prefix, SourceChoice};
use reductio::game::Player;
use reductio::playground::{Playground, Server};
use reductio::{Error, Result, files};

use super::exec::ExecFlags;
use super::pictures::SubjectFlags;
use super::{Status, output, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  reductio play                           build a formula, and play its boards
  reductio play --exec 'python3 mine.py'  the same, with your own reduction
  reductio play report.json               play the side that should have won
  reductio play board.json --port 8080 --no-open
  reductio play board.json --terminal

In the browser, each search stops after 30 seconds unless --timeout says otherwise.")]
#[command(mut_args(ExecFlags::need_exec), mut_arg("exec", |flag| {
    flag.help("Your own reduction from QBF, for the Formula view").conflicts_with("terminal")
}))]
pub(super) struct Arguments {
    /// A board, a report or a corpus entry; for the browser also a formula or a gadget file
    file: Option<PathBuf>,
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", conflicts_with = "terminal")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Play in the terminal; the default for a file with --game-exec
    #[arg(long, requires = "file")]
    terminal: bool,
    /// Play a file with --game-exec in the browser, as --port does too
    #[arg(long, conflicts_with = "terminal")]
    browser: bool,
    /// Play the second player's side
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    exec: ExecFlags,
    /// The quantifiers that --exec gets, as in `check` [default: alternating]
    #[arg(long, requires = "exec")]
    prefix: Option<Prefix>,
    /// The number of variables that --exec gets: even or odd
    #[arg(long, requires = "exec")]
    parity: Option<Parity>,
    /// The clauses that --exec gets: any or tidy [default: tidy]
    #[arg(long, requires = "exec")]
    clauses: Option<Clauses>,
    #[command(flatten)]
    flags: SubjectFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let side = if self.second { Player::Second } else { Player::First };
        let asks_for_browser = self.browser || self.port.is_some() || self.exec.is_given();
        let is_in_terminal = self.terminal || self.flags.rules().is_some() && !asks_for_browser;
        if let Some(file) = self.file.as_ref().filter(|_| is_in_terminal) {
            let (reduced, subject) = files::read(file, |text| {
                let subject = self.flags.read(file, text)?;
                Ok((super::board::checked(subject.start()?)?, subject))
            })?;
            subject
                .caption()?
                .iter()
                .try_for_each(|paragraph| output::print(format_args!("{paragraph}\n")))?;
            let challenge = subject.challenge()?;
            let side = challenge.side.filter(|_| !self.second).unwrap_or(side);
            if challenge.side == Some(side) {
                output::print(format_args!("{}\n", challenge.sentence))?;
            }
            return terminal::play(
                reduced,
                &subject.prescribed_moves()[..challenge.moves],
                side,
                self.flags.limits.limits(),
            );
        }
        let server = self.playground()?.with_side(side).serve(self.port.unwrap_or(0))?;
        output::print(format!("{}\n", server.url()))?;
        output::note("The playground is running. Ctrl-C stops it.");
        if !self.no_open
            && let Err(error) = open_browser(&server)
        {
            output::note(format_args!("cannot start a browser ({error}): open {}", server.url()));
        }
        loop {
            std::thread::park();
        }
    }

    fn playground(&self) -> Result<Playground> {
        let flags = &self.flags;
        let mut playground = Playground::new(flags.limits.limits()).with_rules(flags.rules());
        if self.exec.is_given() {
            let mut reduction = self.exec.reduction(&flags.limits.limits())?;
            let mut shape = SourceChoice::default();
            (shape.prefix, shape.parity, shape.clauses) = (self.prefix, self.parity, self.clauses);
            reduction.rules = flags.rules();
            playground = playground.with_reduction(Arc::new(reduction), shape.for_own_reduction()?);
        }
        let Some(file) = &self.file else { return Ok(playground) };
        let name = file
            .file_name()
            .filter(|name| *name != "-")
            .map_or("board".into(), |name| name.to_string_lossy());
        files::read(file, |text| {
            if flags.picks_one() {
                return playground.with_subject(flags.read(file, text)?);
            }
            playground.with_file(&name, text, &flags.board.options())
        })
    }
}

fn open_browser(server: &Server) -> Result<()> {
    webbrowser::open(&server.launch_file()?.to_string_lossy()).map_err(Error::new)
}
