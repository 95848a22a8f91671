//! Proofs and searches stay within their limits, and name the one that stopped them.

use super::support::Desk;

/// The paths of a grid, in which play has more positions than any table can hold.
fn grid() -> String {
    let line = |name: &dyn Fn(usize) -> String| (0..9).map(name).collect::<Vec<_>>().join(" ");
    let rows = (0..9).map(|row| line(&|column| format!("v{row}_{column}")));
    let columns = (0..9).map(|column| line(&|row| format!("v{row}_{column}")));
    let ports = ["start v0_0".to_owned(), "v8_8 out".to_owned()];
    let edges: Vec<String> = rows.chain(columns).chain(ports).collect();
    format!("{edges:?}")
}

/// With no bound on its tables, each of these runs out of the 12 MB that it is given.
#[test]
fn peak_memory_stays_under_a_cap() {
    let desk = Desk::new();
    let grid = grid();
    desk.write("wire.toml", &format!("role = 'wire'\nedges = {grid}\nblue-guards = ['out']"));
    let example = "role = 'x'\ngame = 'undirected-vertex-geography'\nports = ['start', 'out']";
    desk.write("example.toml", &format!("{example}\nedges = {grid}\nacts-as = ['start a out']"));
    for (command, cause) in [
        ("prove wire.toml --max-nodes 500000", "--max-nodes"),
        ("prove example.toml --max-nodes 500000", "--memory"),
        ("repair wire.toml --max-nodes 500000", "--max-nodes"),
        ("find exists --max-vertices 9 --port-edges 9", "--memory"),
    ] {
        let capped = "ulimit -d 12000; RAYON_NUM_THREADS=1";
        let memory = if command.starts_with("find") { "64K" } else { "1M" };
        desk.run(&format!("{capped} reductio gadget {command} --memory {memory}"))
            .exits(3)
            .says(cause);
    }
}

fn path(length: usize, separator: &str) -> String {
    (0..length).map(|step| format!("v{step}")).collect::<Vec<_>>().join(separator)
}

/// Each of these would run for many minutes, or for ever.
#[test]
fn every_command_stops_at_its_timeout() {
    let desk = Desk::new();
    let (long, head) = (path(120, " "), "role = 'x'\ngame = 'node-kayles'\nports = ['v0']");
    desk.write("same.toml", &format!("{head}\nedges = ['{long}']\nacts-as = ['{long}']"));
    let other = path(120 - 34, " ");
    desk.write("hard.toml", &format!("{head}\nedges = ['{long}']\nacts-as = ['{other}']"));
    let hangs = "--exec 'sleep 1000' --source node-kayles";
    for command in [
        "mutate same.toml".to_owned(),
        "prove hard.toml".to_owned(),
        "repair hard.toml".to_owned(),
        "find hard.toml --max-vertices 30".to_owned(),
        format!("mutate same.toml {hangs}"),
        format!("repair same.toml {hangs}"),
        format!("find same.toml --max-vertices 3 {hangs}"),
    ] {
        desk.run(&format!("timeout 120 reductio gadget {command} --timeout 0.3"))
            .exits(3)
            .says("the time limit (--timeout) was hit");
    }
}

#[test]
fn a_gadget_that_is_too_large_is_called_so() {
    let desk = Desk::new();
    let (edges, ports) = (path(132, " > "), "ports = ['v0', 'v131']");
    let entry = "{ at = 'v0', exits = [{ at = 'v131', by = 'entrant' }] }";
    let file = |edges: &str| {
        format!(
            "role = 'delay'\ngame = 'directed-vertex-geography'\n{ports}\nedges = ['{edges}']\n\
             [contract]\nlinks = {{ v0 = 0, v131 = 1 }}\n\
             [[contract.states]]\nname = 'a'\nentries = [{entry}]"
        )
    };
    desk.write("long.toml", &file(&edges));
    desk.run("reductio gadget prove long.toml").exits(3).says("it is too large");
    desk.run("reductio gadget repair long.toml").exits(3).says("it is too large");
    desk.run("reductio gadget mutate long.toml").complains("it is too large");
    desk.write("short.toml", &file("v0 > v131"));
    desk.run("reductio gadget prove short.toml").exits(0);
}
