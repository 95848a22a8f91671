//! The playground's server, spoken to over its socket. `tests/browser` tests the page.

mod forms;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use crate::support::Desk;
use reductio::Limits;
use reductio::game::{AnyGame, Game, Move, Player};
use reductio::playground::Playground;
use reductio::reduce::{AnyInstance, Instance, Reduced, Reduction};
use reductio::view::Subject;
use serde_json::{Value, json};

struct Server {
    process: Child,
    /// `127.0.0.1:PORT`
    host: String,
    secret: String,
    desk: Desk,
}

impl Server {
    fn start(flags: &str) -> Self {
        Self::run(Desk::new(), &format!("exec reductio play --port 0 --no-open {flags}"))
    }

    fn run(desk: Desk, line: &str) -> Self {
        desk.write("secret.js", "a file in the working folder");
        let mut command = desk.command(line);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, secret) = host_and_secret(&url);
        Self { process, host, secret, desk }
    }

    /// `HOST` and `SECRET` in the request stand for this server's.
    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        // The server may refuse a request before all of it is sent.
        let request = request.replace("HOST", &self.host).replace("SECRET", &self.secret);
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn status(&self, request_line: &str, headers: &str) -> String {
        response(self.send(&format!("{request_line} HTTP/1.1\r\n{headers}\r\n\r\n")))[9..12]
            .to_owned()
    }

    fn post(&self, question: &str, body: &str) -> TcpStream {
        let length = body.len();
        self.send(&format!(
            "POST /SECRET/api/{question} HTTP/1.1\r\nHost: HOST\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn host_and_secret(url: &str) -> (String, String) {
    let parts: Vec<_> = url.split('/').collect();
    (parts[2].to_owned(), parts[3].to_owned())
}

fn response(mut stream: TcpStream) -> String {
    let mut text = String::new();
    // A refusal may be followed by a reset, as the rest of the request is not read.
    let _ = stream.read_to_string(&mut text);
    text
}

fn answer(stream: TcpStream) -> Value {
    serde_json::from_str(response(stream).split_once("\r\n\r\n").unwrap().1).unwrap()
}

/// A question about a board that is far beyond the solver.
fn hard_question() -> String {
    let arcs =
        (0..151).flat_map(|from| [2, 3, 5, 7].map(|factor| [from, (from * factor + 1) % 151]));
    let board =
        json!({ "game": "directed-edge-geography", "start": 0, "edges": arcs.collect::<Vec<_>>() });
    json!({ "board": board.to_string() }).to_string()
}

#[test]
fn it_listens_on_loopback_and_names_a_port_that_is_taken() {
    let server = Server::start("");
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(server.status("GET /SECRET/", &format!("Host: localhost:{port}")), "200");
    let head = response(server.send("HEAD /SECRET/ HTTP/1.1\r\nHost: HOST\r\n\r\n"));
    assert!(head.starts_with("HTTP/1.1 200") && head.ends_with("\r\n\r\n"), "{head}");
    server
        .desk
        .run(&format!("reductio play --no-open --port {port}"))
        .complains(&format!("cannot listen on {}", server.host));
}

#[test]
fn nothing_is_served_without_the_secret_of_this_run() {
    let (server, other) = (Server::start(""), Server::start(""));
    let (short, last) = server.secret.split_at(31);
    let altered = format!("{short}{}", if last == "0" { 1 } else { 0 });
    for prefix in
        ["", "/", &format!("/{short}"), &format!("/{altered}"), &format!("/{}", other.secret)]
    {
        for (method, path) in
            [("GET", ""), ("GET", "main.js"), ("POST", "api/start"), ("POST", "api/open")]
        {
            let request = format!("{method} {prefix}/{path} HTTP/1.1\r\nHost: HOST\r\n\r\n");
            let refusal = response(server.send(&request));
            assert!(refusal.starts_with("HTTP/1.1 403") && !refusal.contains(short), "{request}");
        }
    }
    let page = response(server.send("GET /SECRET/ HTTP/1.1\r\nHost: HOST\r\n\r\n"));
    assert!(page.contains("referrer-policy: same-origin") && !page.contains("set-cookie"));
    let onward = response(server.send("GET /SECRET HTTP/1.1\r\nHost: HOST\r\n\r\n"));
    assert!(onward.contains(&format!("location: /{}/", server.secret)), "{onward}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_secret_in_a_private_file_and_not_on_its_command_line() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("browser", "#!/bin/sh\necho \"$@\" > part && mv part arguments\n");
    let line = "chmod +x browser && BROWSER=./browser TMPDIR=$PWD exec reductio play";
    let server = Server::run(desk, line);
    let has_started = |_| {
        std::thread::sleep(Duration::from_millis(20));
        server.desk.path("arguments").exists()
    };
    assert!((0..3000).any(has_started));
    let arguments = server.desk.read("arguments");
    assert!(!arguments.contains(&server.secret));
    let file = std::path::Path::new(arguments.trim().strip_prefix("file://").unwrap());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let onward = format!("url=http://{}/{}/", server.host, server.secret);
    assert!(std::fs::read_to_string(file).unwrap().contains(&onward));
    assert_eq!(server.status("GET /SECRET/", "Host: HOST"), "200");
    assert!(!file.exists());
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    assert_eq!(server.status("POST /SECRET/api/start", "Host: HOST\r\nOrigin: http://HOST"), "200");
    for headers in [
        "Accept: */*",
        "Host: example.invalid",
        "Host: HOST.example.invalid",
        "Host: HOST\r\nHost: example.invalid",
        "Host: HOST\r\nOrigin: http://example.invalid",
        "Host: HOST\r\nOrigin: http://127.0.0.1:1",
        "Host: HOST\r\nOrigin: null",
    ] {
        assert_eq!(server.status("GET /SECRET/", headers), "403", "{headers}");
        assert_eq!(server.status("POST /SECRET/api/start", headers), "403", "{headers}");
    }
}

#[test]
fn it_serves_its_own_files_and_no_others() {
    let server = Server::start("");
    for entry in std::fs::read_dir(crate::support::project("src/playground/web")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let expected = if name.ends_with(".ts") { "404" } else { "200" };
        assert_eq!(server.status(&format!("GET /SECRET/{name}"), "Host: HOST"), expected, "{name}");
    }
    assert_eq!(server.status("GET /SECRET/stepper.js", "Host: HOST"), "200");
    let secret = server.desk.path("secret.js");
    for path in
        ["/secret.js", "/x/../secret.js", "/%2e/secret.js", "/api/start", secret.to_str().unwrap()]
    {
        assert_eq!(server.status(&format!("GET /SECRET{path}"), "Host: HOST"), "404", "{path}");
    }
}

#[test]
fn oversized_and_malformed_requests_are_refused() {
    let server = Server::start("");
    let status =
        |header: &str| server.status("POST /SECRET/api/open", &format!("Host: HOST\r\n{header}"));
    assert_eq!(status("Content-Length: 17000000"), "413");
    let mut chunked = server.send(
        "POST /SECRET/api/open HTTP/1.1\r\nHost: HOST\r\nTransfer-Encoding: chunked\r\n\r\n1000001\r\n",
    );
    chunked.write_all(&vec![b' '; (16 << 20) + 1]).unwrap();
    assert_eq!(&response(chunked)[9..12], "413");
    assert_eq!(status(&format!("Cookie: {}", "a".repeat(300_000))), "431");
    assert_eq!(status("no header"), "400");
    let board = r#"{ "game": "directed-edge-geography", "start": 0, "edges": [[0, 1]] }"#;
    let illegal = json!({ "board": board, "line": [99] }).to_string();
    assert_eq!(answer(server.post("solve", &illegal))["error"], "move 1 of the line is illegal");
    assert_eq!(answer(server.post("solve", &illegal.replace("99", "0")))["outcome"], "first");
}

#[test]
fn a_search_ends_as_unknown_at_the_time_limit() {
    let server = Server::start("--timeout 0.2");
    for question in ["solve", "line"] {
        let unknown = answer(server.post(question, &hard_question()));
        assert_eq!(unknown.get("outcome"), Some(&Value::Null));
        assert_eq!(unknown["limit"], "the time limit (--timeout) was hit");
    }
    let server = Server::start("--max-nodes 0");
    let formula = json!({ "formula": "∃x ∀y (x ∨ y)", "reduction": "directed-geography" });
    for question in ["truth", "winner"] {
        let unknown = answer(server.post(question, &formula.to_string()));
        assert!(unknown["limit"].as_str().unwrap().contains("--max-nodes"), "{unknown}");
    }
}

#[test]
fn the_limit_on_a_file_holds_once_it_is_unpacked() {
    let server = Server::start("");
    let open = |padding: usize| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        write!(packer, "∃x (x){}", " ".repeat(padding)).unwrap();
        let packed = packer.finish().unwrap();
        let length = packed.len();
        let mut stream = server.send(&format!(
            "POST /SECRET/api/open HTTP/1.1\r\nHost: HOST\r\nContent-Length: {length}\r\n\r\n"
        ));
        stream.write_all(&packed).unwrap();
        answer(stream)
    };
    assert_eq!(open(1000)["formula"]["clauses"], json!([[1]]));
    let refusal = open(16 << 20)["error"].to_string();
    assert!(refusal.contains("once unpacked") && refusal.contains("16 MiB"), "{refusal}");
}

#[test]
fn a_short_text_for_a_vast_board_is_refused_before_the_board_is_built() {
    let server = Server::start("");
    let cells =
        json!({ "game": "col", "lattice": "square", "cells": vec![".".repeat(2000); 2000] });
    let question = json!({ "board": cells.to_string(), "format": "json" }).to_string();
    let bodies = [("open", cells.to_string()), ("open", ":~~??~~~~".to_owned())];
    for (name, body) in
        bodies.into_iter().chain(["scene", "save"].map(|name| (name, question.clone())))
    {
        let refusal = answer(server.post(name, &body))["error"].to_string();
        // The check of a finished board would give its size instead.
        assert!(refusal.contains("too large: the limit is 200000"), "{name}: {refusal}");
    }
}

#[test]
fn an_opened_file_is_read_as_its_extension_says() {
    let server = Server::start("");
    let edges = |name: &str| {
        let opened = answer(server.post(&format!("open?{name}"), "a b c\n"));
        let draft: Value = serde_json::from_str(opened["draft"].as_str()?).unwrap();
        Some(draft["edges"].clone())
    };
    assert_eq!(edges("my%20graph.adjlist"), Some(json!([["a", "b"], ["a", "c"]])));
    assert_eq!(edges("graph.dot"), None);
}

/// Take one or two counters. Its key gives no two lines of play the same position.
struct Heap {
    size: usize,
    taken: Vec<Move>,
    /// Told when the game has been played in, and when it is dropped.
    news: Option<Sender<&'static str>>,
}

impl Heap {
    fn start(size: usize, news: Option<Sender<&'static str>>) -> Reduced<Self> {
        Reduced::new(Self { size, taken: Vec::new(), news })
            .with_move_names(|_, mv| format!("take {mv}"))
    }
}

impl Game for Heap {
    fn mover(&self) -> Player {
        Player::BOTH[self.taken.len() % 2]
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend((1..=2).filter(|&count| count <= self.size));
    }

    fn play(&mut self, mv: Move) {
        if let Some(news) = self.news.as_ref().filter(|_| self.taken.is_empty()) {
            let _ = news.send("played");
        }
        self.size -= mv;
        self.taken.push(mv);
    }

    fn undo(&mut self, mv: Move) {
        self.size += mv;
        self.taken.pop();
    }

    fn key(&self) -> Vec<u64> {
        self.taken.iter().map(|&mv| mv as u64).collect()
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        let _ = self.news.as_ref().map(|news| news.send("dropped"));
    }
}

fn post_to(server: &reductio::playground::Server, question: &str, body: &Value) -> TcpStream {
    let ((host, secret), body) = (host_and_secret(server.url()), body.to_string());
    let mut stream = TcpStream::connect(&host).unwrap();
    let length = body.len();
    write!(
        stream,
        "POST /{secret}/api/{question} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    stream
}

#[test]
fn a_search_holds_up_nothing_and_stops_when_its_client_hangs_up() {
    let ((sender, news), mut limits) = (channel(), Limits::default());
    limits.timeout = Some(Duration::from_secs(1000));
    let subject = Subject::of_game(move || Ok(Heap::start(300, Some(sender.clone())).into_any()));
    let server = Playground::new(limits).with_subject(subject).unwrap().serve(0).unwrap();
    let hears = |what| {
        std::iter::from_fn(|| news.recv_timeout(Duration::from_secs(60)).ok())
            .any(|heard| heard == what)
    };
    let waiting = post_to(&server, "solve", &json!({ "board": "subject 0" }));
    assert!(hears("played"));
    assert_eq!(answer(post_to(&server, "truth", &json!({ "formula": "∃x (x)" })))["truth"], true);
    drop(waiting);
    assert!(hears("dropped"));
}

struct ToHeap;

impl Reduction for ToHeap {
    type Instance = AnyInstance;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "to-heap"
    }

    fn reduce(&self, formula: &AnyInstance) -> reductio::Result<Reduced> {
        Ok(Heap::start(formula.as_formula().unwrap().prefix().len(), None).into_any())
    }
}

#[test]
fn a_reduction_to_a_game_with_no_file_is_played_from_its_moves() {
    let server = Playground::new(Limits::default())
        .with_reduction(
            Arc::new(ToHeap),
            reductio::check::SourceChoice::default().for_own_reduction().unwrap(),
        )
        .serve(0)
        .unwrap();
    let ask = |question, body| answer(post_to(&server, question, &body));
    assert_eq!(ask("start", json!({}))["reductions"][0]["name"], "to-heap");
    let formula = json!({ "formula": "∃x ∃y (x)", "reduction": "to-heap" });
    // The formula is padded to alternate, so the heap has three counters.
    assert_eq!(ask("winner", formula.clone())["agrees"], json!([true, false]));
    let board = &ask("reduce", formula)["board"];
    assert_eq!(ask("position", json!({ "board": board }))["moves"][1]["name"], "take 2");
    let line = ask("line", json!({ "board": board, "line": [1] }));
    assert_eq!((&line["line"], &line["outcome"]), (&json!([1, 2]), &json!("second")));
    assert_eq!(line["steps"][1]["reason"], "The other move loses too: take 2 (to take 1).");
}

#[test]
fn a_board_is_built_opened_played_and_saved() {
    let server = Server::start("");
    let ask = |question: &str, body: Value| answer(server.post(question, &body.to_string()));
    let game = &ask("start", json!({}))["games"][0];
    assert_eq!((&game["directed"], &game["has_goals"]), (&json!(true), &json!(false)));
    assert_eq!(ask("table", json!({ "formula": "∃x (¬x)" }))["clauses"], json!([[-1]]));
    let board =
        ask("reduce", json!({ "formula": "∃x (x)", "reduction": "directed-geography" }))["board"]
            .take();
    assert_eq!(answer(server.post("open", board.as_str().unwrap()))["board"], board);
    assert_eq!(ask("save", json!({ "board": board, "format": "json" }))["text"], board);
    assert_eq!(ask("scene", json!({ "board": board }))["players"][1], "The second player");
    let first = ask("position", json!({ "board": board }))["moves"][0].take();
    let step = &ask("position", json!({ "board": board, "line": [first["id"]] }))["steps"][1];
    let token = json!({ "vertex": first["spot"]["vertex"], "mark": "token" });
    assert_eq!(step["added"], json!([token, { "edge": first["edge"], "mark": "deleted" }]));
    assert_eq!(
        ask("solve", json!({ "board": board, "marks": true }))["marks"],
        json!(["first", "second"])
    );
    assert_eq!(ask("line", json!({ "board": board }))["outcome"], "first");
    let picture = ask(
        "save",
        json!({ "board": board, "line": [first["id"]], "format": "svg", "caption": ["Mine"] }),
    );
    assert!(
        ["data-move=\"1\"", "Mine"]
            .iter()
            .all(|part| picture["text"].as_str().unwrap().contains(part))
    );
}

#[test]
fn a_corpus_entry_with_no_board_is_rebuilt_and_names_the_side_that_should_win() {
    let server = Server::start("");
    for (formula, side) in [("∃x (x)(x)", "first"), ("∀x (x)", "second")] {
        let entry = json!({ "format": 1, "reduction": "slime-trail-as-described", "property": "winner", "formula": formula });
        let subject = &answer(server.post("open", &entry.to_string()))["subjects"][0];
        assert_eq!(subject["challenge"]["side"], side);
        assert!(subject["caveat"].as_str().unwrap().contains("without its figures"));
    }
}

#[test]
fn a_file_that_cannot_be_opened_is_an_error_before_anything_listens() {
    let desk = Desk::new();
    desk.write("board.json", "{ \"game\": 3,").write("formula.txt", "∃x (x ∨");
    desk.run("reductio play board.json --no-open").complains("board.json: line 1");
    desk.run("reductio play formula.txt --no-open").complains("formula.txt: line 1");
    desk.run("reductio check directed-geography --cases 20 --json | reductio play - --no-open")
        .complains("no counterexample");
}
