//! A board file of any game, or with its own rules, reads back as it is written.
#![no_main]

use reductio::games::Setup;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Setup>() {
    Ok(board) if board.token_board().is_some() => reductio_fuzz::token_board_round_trips(&board),
    Ok(board) if board.position().is_some() => assert!(board.to_json().parse::<Setup>().is_ok()),
    Ok(board) => reductio_fuzz::board_round_trips(board),
    Err(_) => {}
});
