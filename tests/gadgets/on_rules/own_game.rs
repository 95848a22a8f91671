//! Gadgets in a game that is a function from a graph with pieces to rules.

use reductio::gadget::{Gadget, PieceBoard};
use reductio::game::{MoveRule, Player};
use reductio::games::{Puzzle, RulesBoard, Setup};
use reductio::prove::{GadgetCertificate, Options, Proof, Verdict, prove};
use reductio::solve::solve;
use reductio::{Limits, Random, Result};

use super::assert_refuted;

type Game = fn(&PieceBoard) -> Result<Option<RulesBoard>>;

/// A stone takes the place of one of the other colour beside it.
fn clobber(board: &PieceBoard) -> Result<Option<RulesBoard>> {
    let (names, mut rules) = (board.graph.names(), RulesBoard::new());
    for (name, piece) in names.iter().zip(&board.pieces) {
        piece.as_ref().map(|piece| rules.true_fact(format!("{piece} {name}")));
    }
    for (from, to) in
        board.graph.edges().iter().flat_map(|&(one, other)| [(one, other), (other, one)])
    {
        for (player, own, other) in [(Player::First, "B", "W"), (Player::Second, "W", "B")] {
            let mut fact = |piece: &str, at: usize| rules.fact(format!("{piece} {}", names[at]));
            let (both, after) = ([fact(own, from), fact(other, to)], [fact(own, to)]);
            let name = format!("{} {} {}", names[from], names[to], rules.size());
            rules.add_move(name, MoveRule::by(player).needs(both).removes(both).adds(after))?;
        }
    }
    Ok(Some(rules))
}

/// Node Kayles, in which only Black may take a `B` and only White a `W`.
fn kayles(board: &PieceBoard) -> Result<Option<RulesBoard>> {
    let (graph, mut rules) = (&board.graph, RulesBoard::new());
    let present = rules.deletable_vertices(graph);
    for (vertex, beside) in graph.neighbours().iter().enumerate() {
        let take = match board.pieces[vertex].as_deref() {
            None => MoveRule::by_either(),
            Some(piece) => MoveRule::by(if piece == "B" { Player::First } else { Player::Second }),
        };
        let gone = beside.iter().chain([&vertex]).map(|&other| present[other]);
        rules.add_move_at(graph, vertex, take.needs([present[vertex]]).removes(gone))?;
    }
    Ok(Some(rules))
}

fn sliding(board: &PieceBoard) -> Result<Option<RulesBoard>> {
    let (graph, mut puzzle) = (&board.graph, Puzzle::new());
    let has = |vertex: usize| board.pieces[vertex].is_some();
    if graph.edges().iter().any(|&(one, other)| has(one) && has(other)) {
        return Ok(None);
    }
    let (names, beside) = (graph.names(), graph.neighbours());
    let fact = |vertex| {
        if has(vertex) { puzzle.true_fact(&names[vertex]) } else { puzzle.fact(&names[vertex]) }
    };
    let on: Vec<_> = graph.vertices().map(fact).collect();
    for from in graph.vertices() {
        for &to in &beside[from] {
            let others = beside[to].iter().filter(|&&it| it != from).map(|&it| on[it]);
            let slide = MoveRule::default().needs([on[from]]).forbids(others).removes([on[from]]);
            puzzle.add_move(format!("{} {}", names[from], names[to]), slide.adds([on[to]]))?;
        }
    }
    Ok(Some(puzzle.into()))
}

fn read(game: Game, text: &str) -> Gadget {
    Gadget::parse_in(&format!("role = 'x'\n{text}"), game).unwrap()
}

fn proof(game: Game, text: &str) -> Proof {
    prove(&read(game, text), &Options::default()).unwrap()
}

#[test]
fn a_certificate_fits_only_its_own_gadget_and_game() {
    let file = |edges| {
        format!(
            "ports = ['p']\nedges = {edges}\npieces = {{ B = 'a', W = 'b' }}\nacts-as = ['p z']"
        )
    };
    let (right, wrong) = (file("['p a b p']"), file("['a p b']"));
    assert_refuted(&proof(kayles, &wrong));
    let proved = proof(kayles, &right);
    assert!(proved.to_string().contains("the rules split"), "{proved}");
    let certificate: GadgetCertificate = proved.certificate().unwrap().parse().unwrap();
    let verifies =
        |game, text| read(game, text).verify(&certificate, &Options::default()).unwrap().is_ok();
    assert!(verifies(kayles, &right) && !verifies(kayles, &wrong) && !verifies(clobber, &right));
}

#[test]
fn sliding_tokens_act_as_the_vertices_of_constraint_logic() {
    let file = |inside: &str, stones: &str, kind: &str| {
        format!(
            "ports = ['A', 'B', 'C']\nedges = ['A a', 'B b', 'C c', {inside}]\n\
             pieces = {{ T = '{stones}' }}\nacts-as = '{kind}'"
        )
    };
    let triangle = "'x y z x', 'a x', 'b y', 'c z'";
    for text in [file("'a c b'", "a b C", "and"), file(triangle, "a b C z", "or")] {
        assert_eq!(proof(sliding, &text).verdict, Verdict::Proved, "{text}");
    }
    for text in [
        file("'a c'", "a b C", "and"),
        file("'a c b'", "a b C", "or"),
        file(triangle, "a b C", "or"),
    ] {
        assert_refuted(&proof(sliding, &text));
    }
}

#[test]
fn a_puzzle_with_no_goal_is_not_proved_for_that() {
    let file = |edges| {
        format!("ports = ['p']\nedges = {edges}\npieces = {{ T = '' }}\nacts-as = ['p y z']")
    };
    assert_refuted(&proof(sliding, &file("['p']")));
    assert_eq!(proof(sliding, &file("['p a b', 'c d']")).verdict, Verdict::Proved);
}

#[test]
fn rules_that_look_at_the_whole_board_are_not_proved() {
    /// Only a graph of 30 vertices shows the difference.
    fn counting(board: &PieceBoard) -> Result<Option<RulesBoard>> {
        let mut rules = kayles(board)?.unwrap();
        let size = rules.true_fact(format!("size {}", board.pieces.len()));
        let mut ending = reductio::game::Ending::won_by(Player::First).needs([size]);
        ending = ending.needs([rules.fact("size 30")]);
        rules.add_ending(ending)?;
        Ok(Some(rules))
    }
    let text = "ports = ['p']\nedges = ['a p b', 'p c']\nacts-as = ['p z']";
    assert_eq!(proof(kayles, text).verdict, Verdict::Proved);
    let proof = proof(counting, text);
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.to_string().contains("do not split"), "{proof}");
}

/// Its first vertices are the ports.
fn random_board(
    prefix: &str,
    ports: usize,
    own: usize,
    random: &mut Random,
) -> (Vec<String>, [Vec<String>; 2]) {
    let name = |vertex: usize| {
        if vertex < ports { format!("p{vertex}") } else { format!("{prefix}{vertex}") }
    };
    let (mut paths, mut pieces) =
        ((0..ports + own).map(name).collect::<Vec<_>>(), [vec![], vec![]]);
    for vertex in ports..ports + own {
        paths.extend(
            (0..vertex)
                .filter(|_| random.one_in(3))
                .map(|other| format!("{} {}", name(other), name(vertex))),
        );
        if !random.one_in(4) {
            pieces[random.below(2)].push(name(vertex));
        }
    }
    (paths, pieces)
}

fn assert_sound(game: Game, port_piece: &str, pairs: usize) {
    let (mut random, mut options, mut proved) = (Random::new(28, 7), Options::default(), 0);
    options.limits = Limits::nodes(3000);
    while proved < pairs {
        let ports = random.between(1, 2);
        let port_names: Vec<String> = (0..ports).map(|port| format!("p{port}")).collect();
        let sides =
            ["g", "m"].map(|prefix| random_board(prefix, ports, random.below(4), &mut random));
        let keys = |(paths, [black, white]): &(Vec<String>, [Vec<String>; 2])| {
            let (black, white) = (black.join(" "), white.join(" "));
            [
                format!("edges = {paths:?}"),
                format!("pieces = {{ B = '{black} {port_piece}', W = '{white}' }}"),
            ]
        };
        let head = format!("ports = {port_names:?}");
        let text = format!(
            "{head}\n{}\nacts-as = {{ {} }}",
            keys(&sides[0]).join("\n"),
            keys(&sides[1]).join(", ")
        );
        if prove(&read(game, &text), &options).unwrap().verdict != Verdict::Proved {
            continue;
        }
        proved += 1;
        for _ in 0..20 {
            let (paths, pieces) = random_board("h", ports, random.between(1, 7), &mut random);
            let results = sides.each_ref().map(|(own_paths, own_pieces)| {
                let pieces = [0, 1].map(|kind| [&own_pieces[kind][..], &pieces[kind]].concat());
                let whole = keys(&([&own_paths[..], &paths].concat(), pieces)).join("\n");
                let rules = game(&read(game, &format!("{head}\n{whole}")).to_piece_board())
                    .unwrap()
                    .unwrap();
                solve(Setup::from(rules).game().unwrap(), &Limits::default()).unwrap()
            });
            assert_eq!(results[0], results[1], "{text}\nin {paths:?} {pieces:?}");
        }
    }
}

#[test]
fn no_gadget_that_is_proved_in_a_game_of_ones_own_changes_a_winner() {
    assert_sound(clobber, "p0", 4);
    assert_sound(kayles, "", 2);
}

#[test]
#[ignore = "takes minutes"]
fn nor_does_any_of_hundreds() {
    assert_sound(clobber, "p0", 400);
    assert_sound(kayles, "", 400);
}
