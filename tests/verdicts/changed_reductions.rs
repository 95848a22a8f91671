//! `--resume` and `merge` know a reduction by the boards that it builds.

use reductio::check::{Report, Request, Stage, Verdict};
use reductio::games::Setup;
use reductio::reduce::{Instance, Recipe, Reduced};

use crate::in_process::{cut, geography, request, step};

fn run(request: &Request) -> reductio::Result<Report> {
    request.run(|_, _| {})
}

/// It differs from geography only on the few formulas with more than 12 clauses.
fn slipped() -> Stage {
    step(|instance| geography(&cut(instance, 12)))
}

/// The boards of geography, listed backwards.
fn reordered() -> Stage {
    step(|instance| {
        let board = Recipe::DIRECTED_GEOGRAPHY.board(instance, &Default::default())?;
        let mut file: serde_json::Value = serde_json::from_str(&board.store().to_text())?;
        for key in ["vertices", "edges"] {
            file[key].as_array_mut().unwrap().reverse();
        }
        Reduced::from_board(file.to_string().parse::<Setup>()?)
    })
}

fn campaign(own: Stage, then: Option<Stage>) -> Request {
    let mut request = request(own, then, Some(400));
    request.source.max_vars = Some(6);
    request
}

#[test]
fn a_run_is_resumed_only_by_the_same_reduction() {
    let whole = run(&campaign(step(geography), None)).unwrap();
    let resumed_by = |own| {
        let mut request = campaign(own, None);
        request.resume = Some(whole.clone());
        run(&request)
    };
    assert_eq!(resumed_by(reordered()).unwrap(), whole);
    assert!(resumed_by(slipped()).unwrap_err().to_string().contains("the reduction has changed"));
}

#[test]
fn a_change_in_a_later_stage_or_in_a_game_that_is_code_is_noticed() {
    let as_code = |is_misere| {
        step(move |instance| {
            let mut board: Setup = instance.store().to_text().parse()?;
            board.set_misere(is_misere);
            Ok(Reduced::new(board.game()?))
        })
    };
    let mut request = campaign(step(geography), Some(as_code(false)));
    request.cases = Some(30);
    request.resume = run(&request).ok();
    assert_eq!(run(&request).unwrap().verdict(), Verdict::Agreed);
    request.then = vec![as_code(true)];
    assert!(run(&request).unwrap_err().to_string().contains("the reduction has changed"));
}

#[test]
fn shards_are_merged_only_if_one_reduction_made_them() {
    let shard = |own, shard: &str| {
        let mut request = campaign(own, None);
        request.options.shard = shard.parse().unwrap();
        (format!("shard {shard}"), run(&request).unwrap())
    };
    let first = shard(step(geography), "1/2");
    let merged = Report::merge(vec![first.clone(), shard(reordered(), "2/2")]);
    assert_eq!(merged.unwrap().verdict(), Verdict::Agreed);
    let error = Report::merge(vec![first, shard(slipped(), "2/2")]).unwrap_err().to_string();
    assert!(error.starts_with("shard 2/2: the reduction has changed"), "{error}");
}

#[test]
fn a_report_of_an_earlier_release_is_not_resumed() {
    let mut request = campaign(step(geography), None);
    request.resume = include_str!("../released/format-1/reports/shard-1.json").parse().ok();
    assert!(run(&request).unwrap_err().to_string().contains("from an earlier release"));
}
