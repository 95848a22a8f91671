//! Runs that are stopped. The program under test sends the signal, so it cannot come too early.

use crate::support::Desk;

/// A reduction that is wrong on every true formula, and does `action` on its `turn`-th instance.
fn wrong_program(turn: u32, action: &str) -> Desk {
    let desk = Desk::new();
    let lost = r#"{"game": "directed-edge-geography", "start": 1, "edges": []}"#;
    // Programs that run side by side may skip a count, but only one can make the folder.
    let is_turn = format!("[ $(wc -l < turns) -ge {turn} ] && mkdir acted 2> /dev/null");
    let script = format!("echo >> turns; {is_turn} && {{ {action}; }}; echo '{lost}'");
    desk.write("p.sh", &script);
    desk
}

const CHECK: &str = "echo $$ > pid; exec reductio check --exec 'sh p.sh' --cases 40 --max-vars 2";

#[test]
fn a_hang_up_gives_the_partial_report_unless_it_is_ignored() {
    let desk = wrong_program(9, "kill -s HUP $(cat pid)");
    desk.run(&format!("{CHECK} --corpus k")).exits(1).says("partial").says("saved as");
    let ignoring = desk.run(&format!("rm -r turns acted; trap '' HUP; {CHECK} --jobs 1")).exits(1);
    assert!(!ignoring.stdout.contains("partial"));
}

#[test]
fn a_failure_is_saved_at_once_and_later_replaced_by_its_shrunk_form() {
    let desk = wrong_program(9, "kill -s KILL $(cat pid)");
    desk.write("check.sh", &format!("{CHECK} --min-vars 2 --jobs 1 --corpus $1 --junit r.xml"));
    desk.run("sh check.sh k").exits(137);
    desk.run("cat k/*.json").says("p cnf 2");
    assert!(desk.read("r.xml").contains("the run has not finished"));
    desk.run("sh check.sh whole").exits(1);
    assert!(!desk.run("cat whole/*.json").says("p cnf 1 1").stdout.contains("p cnf 2"));
}

#[test]
fn a_program_that_hangs_is_stopped_with_the_run_however_that_ends() {
    for (signal, code) in [("INT", 3), ("KILL", 137)] {
        let desk =
            wrong_program(1, &format!("exec 3> held; kill -s {signal} $(cat pid); sleep 1000"));
        // The program may wait for a day, and `cat` ends only when nothing holds the pipe.
        desk.write("check.sh", &format!("{CHECK} --jobs 1 --timeout 24h"));
        desk.run("mkfifo held; cat held & sh check.sh; code=$?; wait; exit $code").exits(code);
    }
}

#[test]
fn a_stopped_run_resumes_to_the_report_of_a_whole_one() {
    for action in ["kill -s TERM $(cat pid)", "exit 9"] {
        let desk = wrong_program(15, action);
        desk.write("check.sh", &format!("{CHECK} --json \"$@\""));
        let stopped = desk.run("sh check.sh --jobs 1");
        assert_eq!(stopped.json()["partial"], true);
        desk.write("part.json", &stopped.stdout);
        let resumed = desk.run("sh check.sh --resume part.json --jobs 3").exits(1);
        assert_eq!(resumed.timeless(), desk.run("sh check.sh").timeless());

        desk.run("sh check.sh --resume part.json --seed 1").complains("its seed differs");
        desk.run("sh check.sh --resume part.json --shard 1/2").complains("another run");
        let mut edited = stopped.json();
        edited["results"][0]["remaining"]["from"] = 39.into();
        desk.write("edited.json", &edited.to_string());
        desk.run("sh check.sh --resume edited.json").complains("which cases of exec are left");
    }
}

#[test]
fn a_run_of_several_reductions_resumes_in_sittings() {
    let desk = Desk::new();
    let check = "reductio check directed-geography pseudoarc --cases 30 --json";
    desk.run(&format!("{check} --time 0 > part.json")).exits(3);
    let resumed = desk.run(&format!("{check} --resume part.json")).exits(0);
    assert_eq!(resumed.timeless(), desk.run(check).timeless());
}
