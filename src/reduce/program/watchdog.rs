//! The watchdog: one shell that stops our programs if we die before we can.
//!
//! It reads the list of their process groups, and kills the last list that it read when its input
//! ends. The system ends that input however we end, even by `kill -9`.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use itertools::Itertools;

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

struct Watchdog {
    shell: Option<Child>,
    groups: BTreeSet<u32>,
}

static WATCHDOG: LazyLock<Mutex<Watchdog>> = LazyLock::new(|| {
    let mut shell = Command::new("sh");
    // In a group of its own, it outlives a signal to ours.
    shell.args(["-c", SCRIPT]).process_group(0);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    Mutex::new(Watchdog { shell: shell.ok(), groups: BTreeSet::new() })
});

/// Has a program's process group killed when we end.
pub(super) fn watch(program: &Child) {
    update(|groups| groups.insert(program.id()));
}

/// Forgets a group, whose number may soon be another's.
pub(super) fn forget(program: &Child) {
    update(|groups| groups.remove(&program.id()));
}

fn update(change: impl FnOnce(&mut BTreeSet<u32>) -> bool) {
    let watchdog = &mut *WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut watchdog.groups);
    let line = watchdog.groups.iter().map(|group| format!("-{group}")).join(" ") + "\n";
    // Without a watchdog, programs are still stopped whenever we end in good order.
    let input = watchdog.shell.as_mut().and_then(|shell| shell.stdin.as_mut());
    let _ = input.map(|input| input.write_all(line.as_bytes()));
}
