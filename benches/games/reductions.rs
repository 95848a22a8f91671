//! Boards that the shipped reductions build.

use itertools::Itertools;
use reductio::game::{Board, MoveRule, Outcome};
use reductio::games::RulesBoard;
use reductio::qbf::{Formula, PositiveCnf};
use reductio::reduce::{AnyInstance, Recipe};
use reductio::{Limits, Random};

use crate::support::{Bench, Fallible, RUNGS, formulas, print_header, ratio, seconds};

fn read(path: &str) -> Fallible<AnyInstance> {
    Ok(AnyInstance::Formula(reductio::files::read(path, str::parse)?))
}

fn outcome_of(truth: bool) -> Outcome {
    if truth { Outcome::First } else { Outcome::Second }
}

/// The time to solve what a chain of reductions makes of an instance.
fn solve(
    bench: &Bench,
    chain: &[&str],
    mut instance: AnyInstance,
    truth: bool,
) -> Fallible<Option<f64>> {
    let mut expected = outcome_of(truth);
    for name in chain {
        let recipe: Recipe = name.parse()?;
        instance = recipe.board(&instance, &Default::default())?.into();
        expected = recipe.outcomes().expected(expected);
    }
    let AnyInstance::Board(setup) = instance else { return Err("not a board of a ruleset".into()) };
    bench.confirm_rules(&setup.rules()?, expected)
}

/// The total time and the longest, unless one is past the limit. That ends the runs.
fn summarise(times: impl Iterator<Item = Fallible<Option<f64>>>) -> Fallible<Option<(f64, f64)>> {
    let times: Option<Vec<f64>> = times.collect::<Fallible<_>>()?;
    Ok(times.map(|times| (times.iter().sum(), times.into_iter().fold(0.0, f64::max))))
}

pub fn ladder(bench: &Bench, only: Option<&str>) -> Fallible<()> {
    print_header("The ladder", &["Game", "Rung", "Slowest board", "All six", "Over depqbf"]);
    let chains: [&[&str]; 5] = [
        &["tron"],
        &["node-kayles"],
        &["maker-breaker"],
        &["maker-breaker", "maker-maker"],
        &["avoider-enforcer"],
    ];
    for chain in chains {
        let game = chain[chain.len() - 1];
        if only.is_some_and(|only| only != game) {
            continue;
        }
        for rung in RUNGS {
            let times =
                formulas(rung).map(|(path, truth)| solve(bench, chain, read(&path)?, truth));
            let Some((total, longest)) = summarise(times)? else {
                println!("| {game} | {rung} | {} | | |", seconds(None));
                break;
            };
            let [longest, all] = [longest, total].map(|time| seconds(Some(time)));
            let over_depqbf = ratio(total / bench.depqbf_on_rung(rung)?);
            println!("| {game} | {rung} | {longest} | {all} | {over_depqbf} |");
        }
    }
    Ok(())
}

/// As many clauses as variables, each of two to four variables, and with this winner.
fn positive_formula(size: usize, truth: bool, random: &mut Random) -> Fallible<PositiveCnf> {
    loop {
        let (mut text, mut variables) =
            (format!("p cnf {size} {size}\n"), (1..=size).collect_vec());
        for _ in 0..size {
            random.shuffle(&mut variables);
            text += &format!("{} 0\n", variables[..random.between(2, 4)].iter().join(" "));
        }
        let formula = PositiveCnf::new(text.parse::<Formula>()?)?;
        if formula.first_player_wins(&Limits::default()) == Some(truth) {
            return Ok(formula);
        }
    }
}

pub fn col(bench: &Bench) -> Fallible<()> {
    print_header("Col", &["Variables, and clauses", "Slowest board", "All six"]);
    for size in [8, 10, 12, 14] {
        let mut random = Random::new(1, size as u64);
        let times = [true, false].repeat(3).into_iter().map(|truth| {
            let formula = positive_formula(size, truth, &mut random)?;
            solve(bench, &["col"], AnyInstance::PositiveCnf(formula), truth)
        });
        let (total, longest) = summarise(times)?.unzip();
        println!("| {size} | {} | {} |", seconds(longest), seconds(total));
        if total.is_none() {
            break;
        }
    }
    Ok(())
}

/// Directed edge geography, as a user would state it.
fn as_rules(board: &Board) -> Fallible<RulesBoard> {
    let mut rules = RulesBoard::new();
    rules.true_fact(format!("at {}", board.start));
    for (arc, &(from, to)) in board.edges.iter().enumerate() {
        let [from, to] = [from, to].map(|vertex| rules.fact(format!("at {vertex}")));
        let needed = [from, rules.true_fact(format!("arc {arc}"))];
        let step = MoveRule::by_either().needs(needed).removes(needed).adds([to]);
        rules.add_move(arc.to_string(), step)?;
    }
    Ok(rules)
}

pub fn geography(bench: &Bench) -> Fallible<()> {
    let columns =
        ["Rung", "Corridors", "Token solver", "As rules", "Rules ÷ tokens", "Rules over depqbf"];
    print_header("Directed geography stated as rules", &columns);
    for (rung, length) in [(128, 1), (256, 1), (128, 21)] {
        let (mut tokens, mut rules) = (Vec::new(), Vec::new());
        for (path, truth) in formulas(rung) {
            let recipe: Recipe = "directed-geography".parse()?;
            let board = recipe
                .board(&read(&path)?, &Default::default())?
                .token_board()
                .ok_or("not a token game")?;
            let board = with_corridors(&board, length).scrambled(&mut Random::new(1, 0));
            rules.push(bench.confirm_rules(&as_rules(&board)?, outcome_of(truth))?);
            tokens
                .push(bench.confirm(&bench.scrambled("tokens.json", &board)?, outcome_of(truth))?);
        }
        let [tokens, rules] = [tokens, rules].map(|times| times.into_iter().sum::<Option<f64>>());
        let over = |base: Option<f64>| rules.zip(base).map_or(String::new(), |(a, b)| ratio(a / b));
        let ratios = [tokens, Some(bench.depqbf_on_rung(rung)?)].map(over).join(" | ");
        println!("| {rung} | {length} | {} | {} | {ratios} |", seconds(tokens), seconds(rules));
    }
    Ok(())
}

/// The board with each arc drawn out to a corridor of so many.
fn with_corridors(board: &Board, length: usize) -> Board {
    let (mut count, mut edges) = (board.vertex_count, Vec::new());
    for &(from, to) in &board.edges {
        let path = [from].into_iter().chain(count..count + length - 1).chain([to]);
        edges.extend(path.tuple_windows::<(usize, usize)>());
        count += length - 1;
    }
    let mut longer = Board::new(board.rules, count, edges);
    longer.start = board.start;
    longer
}
