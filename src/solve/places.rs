//! The places of a game of facts and moves, numbered as play meets them. A place is a mover, and which
//! of some chosen facts are true. It lists the moves and endings that those do not rule out.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Condition, Fact, FactGame, Game, Move, Player, Rulebook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlaceId(u32);

impl PlaceId {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

struct Place {
    mover: Player,
    true_facts: Box<[Fact]>,
    exits: Range<u32>,
    endings: Range<u32>,
    /// Whether two of the moves have one name.
    has_namesakes: bool,
}

struct Exit {
    mv: u32,
    target: Option<PlaceId>,
}

/// Conditions, each under the place fact that it needs which the fewest others do, or under `None`.
struct Index(FxHashMap<Option<Fact>, Vec<u32>>);

impl Index {
    fn new<'a>(conditions: impl Iterator<Item = &'a Condition> + Clone, is_place: &[bool]) -> Self {
        let mut readers = vec![0_u32; is_place.len()];
        conditions.clone().flat_map(|it| &it.needs).for_each(|fact| readers[fact.index()] += 1);
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (number, condition) in (0..).zip(conditions) {
            let needs = condition.needs.iter().copied().filter(|fact| is_place[fact.index()]);
            index.entry(needs.min_by_key(|fact| readers[fact.index()])).or_default().push(number);
        }
        Self(index)
    }

    /// In order, the conditions that might hold where these place facts are true.
    fn under(&self, true_facts: &[Fact]) -> Vec<u32> {
        let keys = true_facts.iter().copied().map(Some).chain([None]);
        let mut found: Vec<u32> =
            keys.filter_map(|key| self.0.get(&key)).flatten().copied().collect();
        found.sort_unstable();
        found
    }
}

pub(super) struct Places {
    facts: Vec<Fact>,
    is_place_fact: Vec<bool>,
    move_index: Index,
    ending_index: Index,
    ids: FxHashMap<(Player, Box<[Fact]>), PlaceId>,
    places: Vec<Place>,
    exits: Vec<Exit>,
    endings: Vec<u32>,
}

impl Places {
    pub(super) fn new(book: &Rulebook, mut facts: Vec<Fact>) -> Self {
        facts.sort_unstable();
        let mut is_place_fact = vec![false; book.fact_count()];
        facts.iter().for_each(|fact| is_place_fact[fact.index()] = true);
        Self {
            move_index: Index::new(book.moves.iter().map(|rule| &rule.condition), &is_place_fact),
            ending_index: Index::new(book.endings.iter().map(|it| &it.condition), &is_place_fact),
            facts,
            is_place_fact,
            ids: FxHashMap::default(),
            places: Vec::new(),
            exits: Vec::new(),
            endings: Vec::new(),
        }
    }

    pub(super) fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub(super) fn is_place_fact(&self, fact: Fact) -> bool {
        self.is_place_fact[fact.index()]
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    /// With what the search keeps for each place and each exit, in vectors that may be half empty.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.places.len() * 512 + (self.exits.len() + self.endings.len()) * 64
    }

    #[inline]
    pub(super) fn mover(&self, place: PlaceId) -> Player {
        self.places[place.index()].mover
    }

    #[inline]
    pub(super) fn has_namesakes(&self, place: PlaceId) -> bool {
        self.places[place.index()].has_namesakes
    }

    #[inline]
    pub(super) fn moves(&self, place: PlaceId) -> impl ExactSizeIterator<Item = Move> {
        let Range { start, end } = self.places[place.index()].exits;
        self.exits[start as usize..end as usize].iter().map(|exit| exit.mv as Move)
    }

    #[inline]
    pub(super) fn endings(&self, place: PlaceId) -> impl ExactSizeIterator<Item = usize> {
        let Range { start, end } = self.places[place.index()].endings;
        self.endings[start as usize..end as usize].iter().map(|&ending| ending as usize)
    }

    pub(super) fn of_position(&mut self, game: &FactGame) -> PlaceId {
        let true_facts = self.facts.iter().copied().filter(|&fact| game.holds(fact)).collect();
        self.id(game.mover(), true_facts, game)
    }

    /// The number of one of a place's moves, among those of all places.
    #[inline]
    pub(super) fn exit(&self, place: PlaceId, mv: Move) -> usize {
        let Range { start, end } = self.places[place.index()].exits;
        let exits = &self.exits[start as usize..end as usize];
        start as usize + exits.partition_point(|exit| (exit.mv as Move) < mv)
    }

    /// Where one of a place's exits leads. `game` gives the rules, at any position.
    #[inline]
    pub(super) fn after(&mut self, place: PlaceId, exit: usize, game: &FactGame) -> PlaceId {
        self.exits[exit].target.unwrap_or_else(|| self.follow(place, exit, game))
    }

    #[cold]
    fn follow(&mut self, place: PlaceId, exit: usize, game: &FactGame) -> PlaceId {
        let (from, rule) =
            (&self.places[place.index()], &game.book().moves[self.exits[exit].mv as usize]);
        let kept = from.true_facts.iter().filter(|fact| rule.removes.binary_search(fact).is_err());
        let added = rule.adds.iter().filter(|&&fact| self.is_place_fact(fact));
        let mut true_facts: Vec<Fact> = kept.chain(added).copied().collect();
        true_facts.sort_unstable();
        true_facts.dedup();
        let mover = if rule.again { from.mover } else { from.mover.opponent() };
        let target = self.id(mover, true_facts.into(), game);
        self.exits[exit].target = Some(target);
        target
    }

    fn id(&mut self, mover: Player, true_facts: Box<[Fact]>, game: &FactGame) -> PlaceId {
        let key = (mover, true_facts);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let (book, true_facts) = (game.book(), key.1.clone());
        let allows = |condition: &Condition| {
            condition.demands().all(|(fact, value)| {
                !self.is_place_fact[fact.index()] || true_facts.contains(&fact) == value
            })
        };
        let mut moves = self.move_index.under(&true_facts);
        moves.retain(|&mv| {
            let rule = &book.moves[mv as usize];
            rule.is_for(mover) && allows(&rule.condition)
        });
        let mut endings = self.ending_index.under(&true_facts);
        endings.retain(|&ending| allows(&book.endings[ending as usize].condition));
        let mut names = FxHashSet::default();
        let has_namesakes = moves
            .iter()
            .filter_map(|&mv| game.namesake(mv as Move))
            .any(|name| !names.insert(name));

        let (first_exit, first_ending) = (self.exits.len() as u32, self.endings.len() as u32);
        self.exits.extend(moves.into_iter().map(|mv| Exit { mv, target: None }));
        self.endings.extend(endings);
        let id = PlaceId(self.places.len() as u32);
        self.places.push(Place {
            mover,
            true_facts,
            exits: first_exit..self.exits.len() as u32,
            endings: first_ending..self.endings.len() as u32,
            has_namesakes,
        });
        self.ids.insert(key, id);
        id
    }
}
