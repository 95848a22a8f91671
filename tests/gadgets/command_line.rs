//! The exit codes and the output of `reductio gadget`.

use std::io::Write;
use std::process::{Command, Stdio};

use super::{proof, text};

const BROKEN_ARC: &str = "role = 'arc'\nedges = ['tail a b e head', 'a c d b']";

/// The exit code, standard output and standard error.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reductio"));
    command.arg("gadget").args(arguments.split(' '));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [printed, complaint] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), printed, complaint)
}

#[test]
fn each_verdict_has_its_exit_code() {
    let arc = text("arc");
    for (arguments, input, code, verdict) in [
        ("prove - --json", arc.as_str(), 0, "proved"),
        ("prove - --json", BROKEN_ARC, 1, "refuted"),
        ("prove - --json --timeout 0", &arc, 3, "unknown"),
        ("repair - --json", BROKEN_ARC, 0, "proved"),
        ("repair - --json --max-edits 0", BROKEN_ARC, 1, "refuted"),
        ("repair - --json --timeout 0", BROKEN_ARC, 3, "unknown"),
        ("find arc --json --max-vertices 4", "", 1, "refuted"),
        ("find wire --json --max-vertices 99 --timeout 0", "", 3, "unknown"),
    ] {
        let (status, printed, _) = run(arguments, input);
        let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((status, report["verdict"].as_str()), (code, Some(verdict)), "{arguments}");
    }
    let mutate = |flags: &str| run(&format!("mutate -{flags}"), &arc).0;
    assert_eq!(["", " --cases 4", " --cases 1", " --timeout 0"].map(mutate), [0, 1, 3, 3]);
}

#[test]
fn repair_and_find_print_a_gadget_file_that_is_proved() {
    for (arguments, input) in [("repair -", BROKEN_ARC), ("find arc --max-vertices 5", "")] {
        let (status, printed, _) = run(arguments, input);
        assert_eq!((status, proof(&printed).verdict), (0, reductio::prove::Verdict::Proved));
    }
}

#[test]
fn bad_input_names_the_file_and_the_place() {
    let new_role = "\nrole = 'x'\ngame = 'slime-trail'\nports = ['p']\nedges = ['p']";
    for command in ["prove -", "mutate -", "repair -", "find - --max-vertices 1"] {
        let (status, printed, complaint) = run(command, new_role);
        assert_eq!((status, printed.as_str()), (2, ""));
        assert!(
            complaint.contains("standard input: line 2: the new role `x` needs"),
            "{complaint}"
        );
    }
    assert_eq!(run("find bridge --max-vertices 1", "").0, 2);
}

#[test]
fn a_gadget_is_written_over_no_input_and_only_if_there_is_one() {
    let desk = super::support::Desk::new();
    desk.write("broken.toml", BROKEN_ARC);
    for command in [
        "repair broken.toml -o ./broken.toml",
        "find broken.toml --max-vertices 5 -o broken.toml",
        "find wire --max-vertices 1 --gadget broken.toml -o broken.toml",
    ] {
        desk.run(&format!("reductio gadget {command}")).complains("is an input");
    }
    assert_eq!(desk.read("broken.toml"), BROKEN_ARC);
    desk.run("reductio gadget repair broken.toml -o mended.toml").exits(0);
    desk.run("reductio gadget repair broken.toml --max-edits 0 -o mended.toml")
        .exits(1)
        .says("No gadget");
    desk.run("reductio gadget prove mended.toml").exits(0);
}
