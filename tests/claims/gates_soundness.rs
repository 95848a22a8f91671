//! Whenever the claim `gates` holds of a damaged board, the solver gives its circuit's winner.
//!
//! A damaged board seldom has the right number of spare moves. So it gets the fewest or the most that the
//! claim says would do, and a goal that is just long enough: an error of one move in a count then shows.

use reductio::check::GatesResult;
use reductio::game::{Outcome, Player};
use reductio::games::{Circuit, GateKind, Wiring};
use reductio::solve::solve;
use reductio::{Limits, Random};

use crate::sketch::{Action, Sketch};

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len())]
}

/// Of up to so many variables, and about as many gates between them and the goal.
fn circuit(random: &mut Random, size: usize) -> Circuit {
    use GateKind::{And, Choice, Or, Split, True, Variable};
    let mut wiring = Wiring::default();
    let mut loose: Vec<usize> = Vec::new();
    for _ in 0..random.between(2, size) {
        loose.extend(wiring.add::<1>(Variable, []));
    }
    for _ in 0..random.below(size) {
        random.shuffle(&mut loose);
        match *pick(random, &[And, And, And, Or, Or, Split, Choice, Choice, True]) {
            True => loose.extend(wiring.add::<1>(True, [])),
            kind @ (And | Or) if loose.len() > 1 => {
                let inputs = loose.split_off(loose.len() - 2);
                loose.extend(wiring.add::<1>(kind, inputs));
            }
            And | Or => {}
            kind => {
                let input = loose.pop();
                loose.extend(wiring.add::<2>(kind, input));
            }
        }
    }
    while loose.len() > 1 && !random.one_in(3) {
        let inputs = loose.split_off(loose.len() - 2);
        loose.extend(wiring.add::<1>(*pick(random, &[And, And, Or]), inputs));
    }
    wiring.finish(loose.pop().unwrap()).unwrap()
}

fn lists(action: &mut Action) -> [&mut Vec<String>; 4] {
    [&mut action.needs, &mut action.forbids, &mut action.removes, &mut action.adds]
}

/// Mostly one of a move that is listed nearby, and so in the same gate or the next.
fn fact_near(random: &mut Random, sketch: &Sketch, place: usize) -> String {
    let reach = if random.one_in(4) { sketch.actions.len() } else { 3 };
    let near =
        &sketch.actions[place.saturating_sub(reach)..sketch.actions.len().min(place + reach)];
    let facts = lists(&mut pick(random, near).clone()).map(|list| list.clone()).concat();
    if facts.is_empty() || random.one_in(12) {
        return (*pick(random, &["odd", "odd", "spare", "spare 1", "won"])).to_owned();
    }
    pick(random, &facts).clone()
}

fn damage(random: &mut Random, sketch: &mut Sketch, number: usize) {
    let place = random.below(sketch.actions.len());
    let [fact, other, third] = [(); 3].map(|()| fact_near(random, sketch, place));
    let by =
        *pick(random, &[Some(Player::First), Some(Player::Second), Some(Player::Second), None]);
    let any_gate = Some(random.below(sketch.circuit.gates().len())).filter(|_| !random.one_in(3));
    let (action, name) = (&mut sketch.actions[place], format!("new-{number}"));
    match random.below(15) {
        0 | 1 => lists(action)[random.below(4)].push(fact),
        2 | 3 => {
            let list = &mut lists(action)[random.below(4)];
            random.shuffle(list);
            list.pop();
        }
        4 => action.by = by,
        5 => action.gate = any_gate,
        6 => {
            let wire = random.below(sketch.wires.len());
            sketch.wires[wire].clone_from(&action.name);
        }
        7 if sketch.start.contains(&fact) => sketch.start.retain(|known| *known != fact),
        7 => sketch.start.push(fact),
        8 => {
            let names =
                sketch.actions[place.saturating_sub(2)..=place].iter().map(|it| it.name.clone());
            sketch
                .tracks
                .insert(pick(random, sketch.circuit.wires()).name.clone(), names.collect());
        }
        9 => {
            let mut twin = Action { name, by, ..action.clone() };
            lists(&mut twin)[random.below(4)].push(fact);
            sketch.actions.insert(place, twin);
        }
        10 | 11 => {
            // A capture, which may take what the first player's script counts on.
            let taken = action.needs.first().cloned().into_iter().collect::<Vec<_>>();
            let (gate, by) = (action.gate, Some(Player::Second));
            let (needs, removes) = (taken.clone(), taken);
            sketch.actions.push(Action { name, gate, by, needs, removes, ..Action::default() });
        }
        _ => {
            let gate = if random.one_in(4) { any_gate } else { action.gate };
            let once = vec![name.clone()];
            let mut new = Action { name, gate, by, ..Action::default() };
            (new.forbids, new.adds) = (once.clone(), once);
            for fact in [fact, other, third].into_iter().take(random.below(4)) {
                lists(&mut new)[random.below(4)].push(fact);
            }
            sketch.actions.insert(place, new);
        }
    }
}

fn numbers_after(message: &str, words: &str) -> Option<Vec<i64>> {
    let (_, rest) = message.split_once(words)?;
    Some(rest.split(' ').filter_map(|word| word.parse().ok()).collect())
}

/// Follows the claim's advice, and says whether it holds in the end.
fn is_mended(random: &mut Random, sketch: &mut Sketch) -> bool {
    for _ in 0..4 {
        let message = match sketch.test() {
            Ok(GatesResult::Holds(_)) => return true,
            Ok(GatesResult::Fails(violation)) => violation.message,
            Ok(GatesResult::Unknown(limit)) => panic!("{limit}"),
            Err(error) => {
                assert!(error.to_string().contains("repeated for ever"), "{error}");
                return false;
            }
        };
        if let Some(too_few) = numbers_after(&message, "the goal is worth") {
            sketch.prize += too_few[0] as usize;
        } else if message.contains("the goal gate") {
            sketch.prize += 1;
        } else if let Some(has) = numbers_after(&message, "the second player has") {
            let [has, would_do @ ..] = &has[..] else { return false };
            let sign = if message.contains("none would do") { -1 } else { 1 };
            sketch.spare += sign * pick(random, would_do) - has;
        } else {
            return false;
        }
    }
    false
}

/// The boards on which the claim held and that were solved: those of false circuits, and of true ones.
fn confirmed(seeds: std::ops::Range<u64>) -> [usize; 2] {
    let mut confirmed = [0; 2];
    for seed in seeds {
        let random = &mut Random::new(seed, 0);
        let (is_col, truth) = (seed % 3 > 0, random.one_in(2));
        let circuits = std::iter::repeat_with(|| circuit(random, if is_col { 3 } else { 5 }));
        let has_truth = |it: &Circuit| it.first_player_wins(&Limits::default()) == Some(truth);
        let circuit = circuits.into_iter().find(has_truth).unwrap();
        let mut sketch = if is_col { Sketch::col(&circuit) } else { Sketch::stones(&circuit) };
        sketch.prize *= usize::from(random.one_in(3));
        sketch.spare *= random.below(3) as i64;
        (0..random.between(1, 3).min(random.between(1, 4)))
            .for_each(|number| damage(random, &mut sketch, number));
        if !is_mended(random, &mut sketch) {
            continue;
        }
        let (mut rules, limits) = (sketch.rules(), Limits::nodes(50_000));
        let outcome = solve(rules.game().unwrap(), &limits).unwrap_or_else(|_| {
            // Play can loop, though not against the winner's strategy.
            rules.set_endless(Outcome::Tie);
            solve(rules.game().unwrap(), &limits).unwrap()
        });
        if let Some(outcome) = outcome {
            let winner = if truth { Outcome::First } else { Outcome::Second };
            assert_eq!(outcome, winner, "seed {seed}: {circuit}\n{sketch:#?}");
            confirmed[usize::from(truth)] += 1;
        }
    }
    confirmed
}

#[test]
fn a_damaged_board_of_which_the_claim_holds_has_its_circuits_winner() {
    let confirmed = confirmed(0..360);
    assert!(confirmed.iter().all(|&boards| boards >= 15), "{confirmed:?}");
}

#[test]
#[ignore = "takes minutes"]
fn so_have_tens_of_thousands() {
    let confirmed = confirmed(400..60_000);
    println!("false and true circuits confirmed: {confirmed:?}");
    assert!(confirmed.iter().all(|&boards| boards >= 2000), "{confirmed:?}");
}
