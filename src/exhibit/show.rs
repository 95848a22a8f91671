//! The picture of an exhibit, with its line, its fault and its caption.

use itertools::Itertools;

use super::fault::Fault;
use super::subject::Exhibit;
use crate::draw::{Format, Picture, Sheet, Story, listed};
use crate::game::Player;
use crate::{Limits, Result};

/// Unless the limits say otherwise, so many positions are searched for what a page says and offers.
const PAGE_NODES: u64 = 2_000_000;

impl Exhibit {
    /// The text of its picture's file. A page also says why the loser had no better move, and with a
    /// counterexample or a whole game, lets its reader play one side, as far as the limits allow.
    pub fn render(&self, format: Format, limits: &Limits) -> Result<String> {
        let is_bare = self.account.line.is_empty() && !self.account.is_counterexample();
        let setup = self.board().filter(|board| !board.states_its_rules()).filter(|_| is_bare);
        let picture = match (setup, &self.gadget) {
            // Such a board need not be playable.
            (Some(setup), _)
                if format != Format::Html || self.gadget.is_some() || self.start().is_err() =>
            {
                let sheet = Sheet::of_setup(setup);
                self.picture_of(if self.gadget.is_some() { sheet.without_start() } else { sheet })?
            }
            (None, Some(gadget)) => {
                // The board stands in for a host, so who wins on it is beside the point.
                let (board, line) = gadget.board_for_line(&self.account.line)?;
                let mut row = Self::of_board(board).with_line(line);
                row.gadget.clone_from(&self.gadget);
                row.picture_with(&row.story()?)?
            }
            _ if format == Format::Html => self.page(limits)?,
            _ => self.picture_with(&self.story()?)?,
        };
        self.captions.iter().fold(picture, Picture::with_caption).write(format)
    }

    /// What is said of a counterexample, in paragraphs.
    pub fn caption(&self) -> Result<Vec<String>> {
        Ok(self
            .fault_in_words(&self.story_after(&[])?)
            .into_iter()
            .chain(self.account.caveat.clone())
            .collect())
    }

    fn fault_in_words(&self, story: &Story) -> Vec<String> {
        let account = &self.account;
        let paragraphs =
            || vec![account.title(), account.sentence(|player| story.sheet().name(player))];
        account.is_counterexample().then(paragraphs).unwrap_or_default()
    }

    fn page(&self, limits: &Limits) -> Result<Picture> {
        let mut limits = limits.clone();
        limits.max_nodes.get_or_insert(PAGE_NODES);
        let mut table = self.table(self.story()?, &limits)?;
        table.give_reasons()?;
        let picture = self.picture_with(&table.story)?;
        if !self.account.is_counterexample() && table.story.last().mover.is_some() {
            return Ok(picture);
        }
        let reader = self.account.side.unwrap_or(Player::First);
        let first = if self.account.is_counterexample() { self.account.prescribed } else { 0 };
        Ok(picture.with_branches(reader, table.branches(reader, first)?))
    }

    fn picture_of(&self, mut sheet: Sheet) -> Result<Picture> {
        sheet.ports =
            self.gadget.iter().flat_map(|gadget| gadget.ports()).map(str::to_owned).collect();
        Picture::of_sheet(&sheet)
    }

    fn picture_with(&self, story: &Story) -> Result<Picture> {
        let account = &self.account;
        let given = self.prescribed_moves().len();
        // Only its program knows what a move does to an external game's graph.
        let redrawn = match story.redrawn()? {
            Some(_) => self.story_after(&story.line()[..given])?.redrawn()?,
            None => None,
        };
        let fault = Fault::of(account, story);
        let mut caption = self.fault_in_words(story);
        caption.extend(fault.iter().map(|fault| fault.sentence.clone()));
        caption.extend(moves_in_words(story, redrawn.as_ref().map(|_| given)));
        caption.extend(account.caveat.clone());
        let is_placed = redrawn.is_none() || given == 0;
        let mut picture =
            self.picture_of(redrawn.unwrap_or_else(|| story.sheet().clone()))?.with_story(story);
        if let Some(fault) = fault {
            picture = picture.with_fault(if is_placed { &fault.spots } else { &[] }, fault.step);
        }
        Ok(caption
            .into_iter()
            .filter(|paragraph| !paragraph.is_empty())
            .fold(picture, Picture::with_caption))
    }
}

/// The moves, if they do not show on the board. `drawn_after` of them led to the graph that is drawn.
fn moves_in_words(story: &Story, drawn_after: Option<usize>) -> Vec<String> {
    let steps = &story.steps()[1..];
    let paragraph = |lead: &str, steps: &[crate::draw::Step]| {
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
    if steps.iter().any(|step| step.spot.is_none()) {
        return Vec::from_iter(paragraph("The line of play:", steps));
    }
    let moves = story.moves();
    if steps.is_empty() && moves.iter().any(|&(mv, _)| story.place(mv).0.is_none()) {
        return vec![format!(
            "The legal moves: {}.",
            listed(&moves.iter().map(|(_, name)| name).collect_vec())
        )];
    }
    Vec::new()
}
