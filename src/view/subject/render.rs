//! The picture of a subject, with its line, its fault and its caption.

use itertools::Itertools;

use super::Subject;
use super::fault::Fault;
use crate::game::{Outcome, Player};
use crate::games::Spot;
use crate::view::Format;
use crate::view::line::Line;
use crate::view::line::step::Step;
use crate::view::line::words::listed;
use crate::view::scene::{Scene, with_ports_outside};
use crate::{Limits, Result};

/// Unless the limits say otherwise, so many positions are searched for what a page says and offers.
const PAGE_NODES: u64 = 2_000_000;

impl Subject {
    /// The text of its picture's file. A page also says why the loser had no better move, and with a
    /// counterexample or a whole game, lets its reader play one side, as far as the limits allow.
    pub fn render(&self, format: Format, limits: &Limits) -> Result<String> {
        let is_bare = self.annotation.line.is_empty()
            && self.outcome.is_none()
            && !self.annotation.is_counterexample();
        let board = self.board().filter(|board| is_bare && !board.states_its_rules());
        let mut scene = match (&self.gadget, board) {
            (Some(gadget), _) if is_bare => Scene::of_gadget(gadget)?,
            (Some(gadget), _) => {
                // The board stands in for a host, so who wins on it is beside the point.
                let (board, moves) = gadget.board_for_line(&self.annotation.line)?;
                let row = Self::of_board(with_ports_outside(board, gadget)).with_line(moves);
                row.scene(&row.line()?)?.with_ports(gadget)
            }
            // Such a board need not be playable.
            (None, Some(board)) if format != Format::Html || self.start().is_err() => {
                Scene::of_board(board)?
            }
            _ if format == Format::Html => self.page(limits)?,
            _ => self.scene(&self.line()?)?,
        };
        scene.caption.extend_from_slice(&self.captions);
        format.write_showing(&scene, self.show)
    }

    /// What is said of a counterexample, in paragraphs.
    pub fn caption(&self) -> Result<Vec<String>> {
        Ok(self
            .fault_in_words(&self.line_after(&[])?)
            .into_iter()
            .chain(self.annotation.caveat.clone())
            .collect())
    }

    fn fault_in_words(&self, line: &Line) -> Vec<String> {
        let annotation = &self.annotation;
        let paragraphs =
            || vec![annotation.title(), annotation.sentence(|player| line.players.name(player))];
        annotation.is_counterexample().then(paragraphs).unwrap_or_default()
    }

    fn page(&self, limits: &Limits) -> Result<Scene> {
        let mut limits = limits.clone();
        limits.max_nodes.get_or_insert(PAGE_NODES);
        let mut analysis = self.analysis(self.line()?, &limits)?;
        analysis.give_reasons()?;
        let scene = self.scene(&analysis.line)?;
        let is_whole = analysis.line.last().is_last() || analysis.line.players.is_puzzle();
        if !self.annotation.is_counterexample() && !is_whole {
            return Ok(scene);
        }
        let challenge = self.challenge()?;
        let reader = challenge.side.unwrap_or(Player::First);
        let first = if self.annotation.is_counterexample() { challenge.moves } else { 0 };
        Ok(scene.with_branches(reader, analysis.branches(reader, first)?))
    }

    fn scene(&self, line: &Line) -> Result<Scene> {
        let given = self.prescribed_moves().len();
        // Only its program knows what a move does to an external game's graph.
        let redrawn = match line.redrawn()? {
            Some(_) => Scene::of_redrawn(&self.line_after(&line.moves()[..given])?)?,
            None => None,
        };
        let drawn_after = redrawn.is_some().then_some(given);
        let fault = Fault::of(&self.annotation, line);
        let is_edge = |spot: &Spot| matches!(spot, Spot::Edge(_));
        let start = match redrawn {
            Some(scene) => scene,
            None if fault.iter().flat_map(|fault| &fault.spots).any(is_edge) => {
                Scene::of_start_edge_by_edge(line)?
            }
            None => Scene::of_start(line)?,
        };
        let mut scene = start.with_line(line);
        scene.caption = self.fault_in_words(line);
        if let Some(fault) = fault {
            // Its spots are those of the graph at the start.
            let is_start = drawn_after.is_none_or(|moves| moves == 0);
            scene = scene.with_fault(if is_start { &fault.spots } else { &[] }, fault.step);
            scene.caption.push(fault.sentence);
        }
        scene.caption.extend(self.solution_in_words(line));
        scene.caption.extend(moves_in_words(line, drawn_after));
        scene.caption.extend(line.loop_in_words());
        scene.caption.extend(self.annotation.caveat.clone());
        scene.caption.retain(|paragraph| !paragraph.is_empty());
        Ok(scene)
    }

    /// What perfect play has shown of a puzzle.
    fn solution_in_words(&self, line: &Line) -> Option<String> {
        let outcome = self.outcome.filter(|_| line.players.is_puzzle())?;
        let given = self.prescribed_moves().len();
        let lead = if given == 0 {
            "The puzzle".to_owned()
        } else {
            format!("After move {given}, the puzzle")
        };
        Some(match (outcome, line.moves().len() - given) {
            (Outcome::First, 0) => format!("{lead} is solved."),
            (Outcome::First, 1) => format!("{lead} is solvable, in one move."),
            (Outcome::First, moves) => format!("{lead} is solvable, in {moves} moves."),
            _ => format!("{lead} is unsolvable."),
        })
    }
}

/// The moves, if they do not show on the board. `drawn_after` of them led to the graph that is drawn.
fn moves_in_words(line: &Line, drawn_after: Option<usize>) -> Vec<String> {
    let steps = &line.steps()[1..];
    let paragraph = |lead: &str, steps: &[Step]| {
        let names = steps.iter().map(|step| &step.name).join(", ");
        (!steps.is_empty()).then(|| format!("{lead} {names}."))
    };
    if let Some((given, rest)) =
        drawn_after.map(|count| steps.split_at(count)).filter(|_| !steps.is_empty())
    {
        return paragraph("After", given)
            .into_iter()
            .chain(paragraph("Perfect play:", rest))
            .collect();
    }
    if steps.iter().any(|step| step.spot.is_none() && step.path.is_empty()) {
        return Vec::from_iter(paragraph("The line of play:", steps));
    }
    let moves = line.legal_moves();
    if steps.is_empty()
        && line.notation.graph().is_none()
        && moves.iter().any(|&mv| line.spot(mv).is_none())
    {
        return vec![format!(
            "The legal moves: {}.",
            listed(&moves.iter().map(|&mv| line.name(mv)).collect_vec())
        )];
    }
    Vec::new()
}
