//! A shell command with all the processes that it starts, so that they can be stopped together.
//! They are a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

pub(super) struct Tree {
    #[cfg(unix)]
    shell: std::process::Child,
    #[cfg(windows)]
    shell: Box<dyn process_wrap::std::ChildWrapper>,
}

pub(super) struct Pipes {
    pub(super) stdin: ChildStdin,
    pub(super) stdout: ChildStdout,
    pub(super) stderr: ChildStderr,
}

impl Pipes {
    fn take(
        stdin: Option<ChildStdin>,
        stdout: Option<ChildStdout>,
        stderr: Option<ChildStderr>,
    ) -> Self {
        let ((stdin, stdout), stderr) = stdin.zip(stdout).zip(stderr).expect("all three are piped");
        Self { stdin, stdout, stderr }
    }
}

fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[cfg(unix)]
impl Tree {
    pub(super) fn start(command: &str) -> io::Result<(Self, Pipes)> {
        use std::os::unix::process::CommandExt;

        let mut shell = piped("sh").args(["-c", command]).process_group(0).spawn()?;
        crate::reduce::program::watchdog::watch(&shell);
        let pipes = Pipes::take(shell.stdin.take(), shell.stdout.take(), shell.stderr.take());
        Ok((Self { shell }, pipes))
    }

    /// How the shell has ended, even if its children live on.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.shell.try_wait()
    }

    pub(super) fn kill(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        let _ = kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
        crate::reduce::program::watchdog::forget(&self.shell);
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}

#[cfg(windows)]
impl Tree {
    pub(super) fn start(command: &str) -> io::Result<(Self, Pipes)> {
        use std::os::windows::process::CommandExt;

        use process_wrap::std::{CommandWrap, JobObject};

        // `cmd` does not undo the usual escaping of an argument. With `/S` it strips just the outer quotes.
        let mut cmd = piped("cmd");
        cmd.raw_arg(format!("/S /C \"{command}\""));
        let mut shell = CommandWrap::from(cmd).wrap(JobObject).spawn()?;
        let pipes = Pipes::take(shell.stdin().take(), shell.stdout().take(), shell.stderr().take());
        Ok((Self { shell }, pipes))
    }

    /// How the shell has ended, even if its children live on.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.shell.inner_mut().try_wait()
    }

    pub(super) fn kill(&mut self) {
        let _ = self.shell.kill();
    }
}
