//! `reductio list`

use itertools::Itertools;
use reductio::Result;
use reductio::gadget::Gadgets;
use reductio::games::Ruleset;
use reductio::reduce::Recipe;

use super::{Status, output};

pub(super) fn run() -> Result<Status> {
    let reductions = Recipe::ALL.iter().map(|&recipe| {
        let (source, target) = (recipe.source(), recipe.target());
        let misere = if recipe.is_misere() { "misère " } else { "" };
        let (summary, citation) = (recipe.summary(), recipe.citation());
        format!("  {recipe:<25} {summary}\n  {:<25} {source} → {misere}{target}, {citation}\n", "")
    });
    let games = Ruleset::named().map(|game| format!("  {game:<28} {}\n", game.summary()));
    let roles = Gadgets::shipped().map(|gadget| {
        format!("  {:<14} {}; ports {}\n", gadget.role(), gadget.game(), gadget.ports().join(", "))
    });
    let (reductions, games, roles): (String, String, String) =
        (reductions.collect(), games.collect(), roles.collect());
    output::print(format!(
        "Reductions\n{reductions}\nGames\n{games}\nGadget roles (`reductio gadget show ROLE` prints the shipped one)\n{roles}"
    ))?;
    Ok(Status::Done)
}
