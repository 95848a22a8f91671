//! What the targets hold true. Besides, no input may panic, hang or fill the memory.

use reductio::Limits;
use reductio::check::{Findings, Formulas, Options, examine};
use reductio::gadget::BoardOptions;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Formula;
use reductio::reduce::{Recipe, Reduced};
use reductio::solve::solve;

/// The comparison that `reductio check` makes for each case.
pub fn findings(shipped: Recipe, formula: &Formula) -> Findings {
    let reduction = shipped.reduction(&Default::default());
    examine(&Formulas::default(), &*reduction, formula, &Options::default()).unwrap()
}

/// A formula that is read, in any syntax, reads back from each way of writing it.
pub fn formula_round_trips(text: &str) {
    let Ok(formula) = text.parse::<Formula>() else { return };
    for written in [format!("{formula}"), format!("{formula:#}"), formula.to_qdimacs()] {
        assert_eq!(written.parse::<Formula>().as_ref(), Ok(&formula), "{written}");
    }
    let mut names = (0..formula.prefix().len()).map(|variable| formula.name(variable));
    assert!(names.all(|name| !name.contains(['-', '.'])), "{formula}");
}

/// A graph that is read, in any format, starts where it is told to and makes a valid board file.
pub fn graph_round_trips(text: &str) {
    for game in [Ruleset::DIRECTED_EDGE_GEOGRAPHY, Ruleset::UNDIRECTED_EDGE_GEOGRAPHY] {
        let mut options = BoardOptions::of_game(game);
        options.start = Some("0".to_owned());
        if let Ok(board) = options.read(text) {
            assert_eq!(board.graph().names()[board.start().unwrap()], "0");
            token_board_round_trips(&board);
        }
    }
    if let Ok(board) = BoardOptions::of_game(Ruleset::MAKER_BREAKER).read(text) {
        assert_eq!(board.to_json().parse::<Setup>().unwrap().to_json(), board.to_json());
    }
}

/// A board's file reads back to the same text, and to a game with the same winner.
pub fn board_round_trips(board: Setup) {
    let read: Setup = board.to_json().parse().unwrap();
    assert_eq!(read.to_json(), board.to_json());
    let [one, other] = [board, read].map(|board| {
        let (game, _) = Reduced::from_board(board).ok()?.into_parts();
        Some(solve(game, &Limits::nodes(200)).ok().flatten())
    });
    assert_eq!(one.is_some(), other.is_some());
    if let (Some(Some(one)), Some(Some(other))) = (one, other) {
        assert_eq!(one, other);
    }
}

/// The file of a token game's board gives the same board, and the same game or error.
pub fn token_board_round_trips(board: &Setup) {
    let read: Setup = board.to_json().parse().unwrap();
    let (new, old) = (read.graph(), board.graph());
    assert_eq!((new.names(), new.groups()), (old.names(), old.groups()));
    assert_eq!((new.edges(), new.legend()), (old.edges(), old.legend()));
    assert_eq!(read.game().err(), board.game().err());
}
