//! No certificate proves a wrong result.
//!
//! Random text proves nothing, so each forgery starts from the true certificate of a random game.
//! It is tried on games that differ in one byte, and on its own game with an edit and a false claim.
//! A misfitting lemma seldom changes the result, so lemmas are also cited where they are false.
#![no_main]

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use reductio::Limits;
use reductio::certificate::{Certificate, verify};
use reductio::game::{Board, Game, Outcome, Player, TokenGame, legal_moves};
use reductio::games::RulesBoard;
use reductio::solve::{Search, Solver};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, change, bytes @ ..] = bytes else { return };
    let search = if kind & 2 == 0 { Search::Learning } else { Search::Memo };
    if kind & 1 == 0 {
        let game =
            |input: Unstructured| TokenGame::new(&Board::arbitrary_take_rest(input).ok()?).ok();
        forge(game, bytes, *change, search);
    } else {
        let game = |input: Unstructured| RulesBoard::arbitrary_take_rest(input).ok()?.game().ok();
        forge(game, bytes, *change, search);
    }
});

fn forge<G: Game + Clone>(
    game_of: impl Fn(Unstructured) -> Option<G>,
    bytes: &[u8],
    change: u8,
    search: Search,
) -> Option<()> {
    let solver = |game: &G, search| Solver::new(game.clone(), search, &Limits::nodes(5000));
    let test = |game: &mut G, certificate: &Certificate| {
        if let Ok(proved) = verify(game, certificate)
            && let Ok(Some(truth)) = solver(game, Search::Plain).outcome()
        {
            assert_eq!(proved, truth, "{}", certificate.to_json());
        }
    };
    let mut game = game_of(Unstructured::new(bytes))?;
    let honest = solver(&game, search).certificate().ok()??;
    miscite(&mut game, &honest, Player::BOTH[usize::from(change % 2)]);
    for place in (usize::from(change % 4)..bytes.len().min(64)).step_by(4) {
        let mut changed = bytes.to_vec();
        changed[place] ^= change;
        test(&mut game_of(Unstructured::new(&changed))?, &honest);
    }
    for forged in forgeries(&honest, change) {
        test(&mut game, &forged);
    }
    Some(())
}

/// The certificate with each other claim, and with one edit at each of its first steps.
fn forgeries(honest: &Certificate, edit: u8) -> Vec<Certificate> {
    let file: Value = serde_json::from_str(&honest.to_json()).unwrap();
    let words: Vec<&str> = file["walks"][0].as_str().unwrap().split_whitespace().collect();
    let number = usize::from(edit / 8);
    let (removed, inserted) = match edit % 8 {
        0 => (number, String::new()),
        1 => (1, number.to_string()),
        2 => (1, format!("@{number}")),
        3 => (number, ".".to_owned()),
        4 => (0, "!".to_owned()),
        5 => (0, format!("f{number}")),
        6 => (0, format!("{number} .")),
        _ => (0, String::new()),
    };
    let mut forgeries = Vec::new();
    for place in 0..words.len().min(12) {
        let after = &words[words.len().min(place + removed)..];
        let walk = format!("{} {inserted} {}", words[..place].join(" "), after.join(" "));
        for winner in ["first", "second", "tie"].into_iter().filter(|&it| file["winner"] != it) {
            let mut forged = file.clone();
            forged["walks"] = json!(vec![&walk; if winner == "tie" { 2 } else { 1 }]);
            forged["winner"] = winner.into();
            forgeries.extend(forged.to_string().parse());
        }
    }
    forgeries
}

/// A position, with a proof of its answer that uses no lemma.
struct Settled {
    line: Vec<usize>,
    key: Vec<u64>,
    /// The mover, and the token's vertex.
    address: (Player, Option<usize>),
    hero_wins: bool,
    proof: String,
}

/// Proves a lemma in one position, and cites it in another whose answer differs.
fn miscite(game: &mut impl Game, honest: &Certificate, hero: Player) {
    let mut settled = Vec::new();
    settle(game, hero, &mut Vec::new(), &mut settled);
    settled.sort_by_key(|it| (it.address, it.key.clone()));
    settled.dedup_by_key(|it| (it.address, it.key.clone()));
    let mut file: Value = serde_json::from_str(&honest.to_json()).unwrap();
    // With no fact in the place, the zone alone must tell the positions apart.
    (file["winner"], file["place"]) = (json!(hero), json!([]));

    // Closing the first position would end the walk.
    let lemmas = settled.iter().filter(|lemma| !lemma.line.is_empty());
    let pairs = lemmas.flat_map(|lemma| settled.iter().map(move |other| (lemma, other)));
    let pairs = pairs.filter(|(a, b)| a.address == b.address && a.hero_wins != b.hero_wins);
    for (lemma, other) in pairs.take(50) {
        let [there, onward] =
            [lemma, other].map(|it| it.line.iter().map(|mv| format!("{mv} ")).collect::<String>());
        let back = ". ".repeat(lemma.line.len() - 1);
        file["walks"] = json!([format!("{there}{} ! {back}{onward}@0", lemma.proof)]);
        let verdict = verify(game, &file.to_string().parse().unwrap());
        assert!(verdict.is_err_and(|why| why.to_string().contains("does not fit")), "{file}");
    }
}

/// Settles the position and all below it, each after its children. It gives up at 200.
fn settle(
    game: &mut impl Game,
    hero: Player,
    line: &mut Vec<usize>,
    settled: &mut Vec<Settled>,
) -> Option<()> {
    let hero_moves = game.mover() == hero;
    let (mut good, mut bad) = (None, String::new());
    for mv in legal_moves(game) {
        game.play(mv);
        line.push(mv);
        let finished = settle(game, hero, line, settled);
        line.pop();
        game.undo(mv);
        let child = finished.and(settled.last())?;
        let step = format!("{mv} {} ", child.proof);
        if child.hero_wins == hero_moves {
            good.get_or_insert(step);
        } else {
            bad += &step;
        }
    }
    let hero_wins = match good {
        Some(_) => hero_moves,
        None if bad.is_empty() => game.outcome() == Outcome::win_for(hero),
        None => !hero_moves,
    };
    let address = (game.mover(), game.items().map(|items| items.place()));
    let proof = good.unwrap_or(bad) + ".";
    settled.push(Settled { line: line.clone(), key: game.key(), address, hero_wins, proof });
    (settled.len() < 200).then_some(())
}
