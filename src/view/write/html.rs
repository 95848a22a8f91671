//! One page, with nothing to fetch, that steps through a line of play and lets its reader leave it.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::svg::shapes::{escape, pixels};
use super::svg::{self, MarkNumbers};
use crate::qbf::{Formula, Literal, Quantifier};
use crate::view::line::step::{Marked, Step};
use crate::view::scene::Scene;

/// The playground steps through a line with it too.
pub(crate) const STEPPER: &str = include_str!("html/stepper.js");

pub(super) fn page(scene: &Scene) -> String {
    let title = escape(scene.caption.first().map_or("A board", String::as_str));
    let caption: String =
        scene.caption.iter().skip(1).map(|text| format!("<p>{}</p>\n", escape(text))).collect();
    let line = scene.steps.iter().enumerate().map(|(number, step)| (number.checked_sub(1), step));
    let steps =
        line.chain(scene.branches.iter().map(|(before, step)| (Some(*before), step))).collect_vec();
    let mut numbers = MarkNumbers::new();
    for &marked in steps.iter().flat_map(|(_, step)| &step.added) {
        let next = numbers.len();
        numbers.entry(marked).or_insert(next);
    }
    let numbered =
        |marks: &[Marked]| marks.iter().filter_map(|marked| numbers.get(marked)).collect_vec();
    let trail = |&(before, step): &(Option<usize>, &Step)| {
        let marks = step.added.iter().copied().collect();
        let stroke = scene.stroke(step, steps[before?].1.mover?, 0, &marks)?;
        Some(svg::trail(scene, &stroke))
    };
    let mut trails = FxHashMap::default();
    let described = |entry @ &(before, step): &(Option<usize>, &Step)| -> Value {
        let mut fields = json!(step);
        let token = step
            .added
            .iter()
            .find(|marked| marked.is_token() && !scene.facts)
            .map(|marked| marked.spot);
        fields["before"] = before.into();
        fields["at"] = json!(step.spot.or(token).map(|spot| pixels(scene.point(spot))));
        fields["trail"] = json!(trail(entry).map(|trail| {
            let next = trails.len();
            *trails.entry(trail).or_insert(next)
        }));
        fields["added"] = json!(numbered(&step.added));
        fields["removed"] = json!(numbered(&step.removed));
        fields
    };
    let vertices = scene.vertices.iter().filter(|vertex| vertex.marked).map(|vertex| vertex.at);
    let edges = scene.edges.iter().filter(|edge| edge.marked).flat_map(|edge| scene.path(edge));
    let points =
        if vertices.clone().next().is_some() { vertices.collect_vec() } else { edges.collect() };
    let described = steps.iter().map(described).collect_vec();
    let trails = trails.into_iter().sorted_by_key(|&(_, number)| number).map(|(trail, _)| trail);
    let data = json!({
        "steps": described,
        "length": scene.steps.len(),
        "variables": scene.variables,
        "formula": scene.formula.as_ref().map(formula_json),
        "players": scene.players,
        "reader": scene.reader,
        "fault": { "step": scene.fault_step, "points": points.into_iter().map(pixels).collect_vec() },
    });
    // The two scripts become one module, in which the page's needs no import.
    let script =
        include_str!("html/page.js").lines().filter(|line| !line.starts_with("import ")).join("\n");
    format!(
        include_str!("html/page.html"),
        title = title,
        caption = caption,
        trails = trails.flatten().join(""),
        find = if scene.start.is_some() { "The token" } else { "The move" },
        style = include_str!("html/page.css"),
        board = svg::bare(scene, &numbers),
        key = svg::key(scene, &numbers),
        // With no `<`, no name can end the script element.
        line = data.to_string().replace('<', "\\u003c"),
        stepper = STEPPER,
        script = script,
    )
}

/// A formula as the scripts hold it. Literals are numbered as in DIMACS.
pub(crate) fn formula_json(formula: &Formula) -> Value {
    let variable = |(index, &quantifier): (usize, &Quantifier)| json!({ "name": formula.name(index), "exists": quantifier == Quantifier::Exists });
    let number = |literal: &Literal| {
        (literal.variable() as isize + 1) * if literal.is_positive() { 1 } else { -1 }
    };
    let clauses = formula.clauses().iter().map(|clause| clause.iter().map(number).collect());
    json!({
        "variables": formula.prefix().iter().enumerate().map(variable).collect::<Vec<_>>(),
        "clauses": clauses.collect::<Vec<Vec<_>>>(),
    })
}
