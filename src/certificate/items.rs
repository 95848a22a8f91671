//! Zones of the edges or vertices of a token game. No other game's [`Items`] are trusted.

use roaring::RoaringBitmap;

use super::zone::{Address, Basis, Zone};
use crate::game::{Game, Item, Items, Move, TokenGame};

pub(super) struct ByItems {
    gone: RoaringBitmap,
    /// For each move played, the items that it removed.
    removed: Vec<Vec<u32>>,
}

impl ByItems {
    pub(super) fn new(game: &dyn Game) -> Result<Self, String> {
        let game =
            game.as_token_game().ok_or("the proof uses zones, but this game has no items")?;
        let gone = (0..game.item_count()).filter(|&item| !game.is_present(item));
        Ok(Self { gone: gone.map(|item| item as u32).collect(), removed: Vec::new() })
    }
}

fn token_game(game: &dyn Game) -> &TokenGame {
    game.as_token_game().expect("a token game stays one")
}

fn ask(game: &dyn Game, question: impl FnOnce(&TokenGame, &mut Vec<Item>)) -> Vec<u32> {
    let mut list = Vec::new();
    question(token_game(game), &mut list);
    list.into_iter().map(|item| item as u32).collect()
}

impl Basis for ByItems {
    fn address(&self, game: &dyn Game) -> Address {
        (game.mover(), vec![token_game(game).place() as u64])
    }

    fn fits(&self, zone: &Zone) -> bool {
        zone.fits(&self.gone)
    }

    fn play(&mut self, game: &mut dyn Game, mv: Move) {
        let mut removed = ask(game, |game, list| game.uses(mv, list));
        removed.retain(|&item| self.gone.insert(item));
        self.removed.push(removed);
        game.play(mv);
    }

    fn undo(&mut self, game: &mut dyn Game, mv: Move, zone: &mut Zone) {
        game.undo(mv);
        for item in self.removed.pop().unwrap_or_default() {
            self.gone.remove(item);
            zone.absent.remove(item);
        }
    }

    fn keep_legal(&self, game: &dyn Game, mv: Move, zone: &mut Zone) {
        zone.present.extend(ask(game, |game, list| game.needs(mv, list)));
    }

    fn keep_illegal(&self, game: &dyn Game, zone: &mut Zone) {
        zone.absent.extend(ask(game, |game, list| game.blockers(list)));
    }
}
