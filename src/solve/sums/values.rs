//! Conway's values of short games, in canonical form. The first player is Left.
//!
//! Games of equal value can replace each other in any sum. A form is canonical once it has no dominated
//! and no reversible option, and then equal values have equal forms. Soundness needs only that each of
//! those two steps keeps the value.

use rustc_hash::FxHashMap;

use crate::game::Player;
use crate::limits::Meter;
use crate::solve::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Value(u32);

impl Value {
    pub(super) const ZERO: Self = Self(0);
}

/// Each player's options, sorted.
pub(super) type Options = [Vec<Value>; 2];

struct Form {
    options: Options,
    integer: Option<i64>,
}

pub(super) struct Values {
    forms: Vec<Form>,
    of_options: FxHashMap<Options, Value>,
    /// Forms cannot be forgotten, as other tables name them.
    form_bytes: usize,
    max_form_bytes: usize,
    at_most: Table<(Value, Value), bool>,
    sums: Table<(Value, Value), Value>,
    /// The answers of `compare` for the game that is being simplified.
    compared: FxHashMap<(Player, Value), bool>,
}

impl Values {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            forms: vec![Form { options: Options::default(), integer: Some(0) }],
            of_options: FxHashMap::from_iter([(Options::default(), Value::ZERO)]),
            form_bytes: 0,
            max_form_bytes: (memory / 2).max(1 << 16),
            at_most: Table::new(memory / 8 * 3),
            sums: Table::new(memory / 8),
            compared: FxHashMap::default(),
        }
    }

    /// Whether it has given up for want of room.
    pub(super) fn is_full(&self) -> bool {
        self.form_bytes > self.max_form_bytes
    }

    pub(super) fn options(&self, value: Value, player: Player) -> &[Value] {
        &self.forms[value.0 as usize].options[player as usize]
    }

    pub(super) fn as_integer(&self, value: Value) -> Option<i64> {
        self.forms[value.0 as usize].integer
    }

    pub(super) fn integer(&mut self, integer: i64) -> Option<Value> {
        (0..integer.abs()).try_fold(Value::ZERO, |smaller, _| {
            let mut options = Options::default();
            options[usize::from(integer < 0)].push(smaller);
            self.intern(options)
        })
    }

    fn intern(&mut self, options: Options) -> Option<Value> {
        if let Some(&value) = self.of_options.get(&options) {
            return Some(value);
        }
        self.form_bytes += 448 + 8 * (options[0].len() + options[1].len());
        if self.is_full() {
            return None;
        }
        let integer = match options.each_ref().map(Vec::as_slice) {
            [&[only], []] => self.as_integer(only).filter(|&it| it >= 0).map(|it| it + 1),
            [[], &[only]] => self.as_integer(only).filter(|&it| it <= 0).map(|it| it - 1),
            _ => None,
        };
        let value = Value(self.forms.len() as u32);
        self.of_options.insert(options.clone(), value);
        self.forms.push(Form { options, integer });
        Some(value)
    }

    /// Whether `player` likes `one` at least as much as `other`, in every sum.
    fn is_as_good(
        &mut self,
        player: Player,
        one: Value,
        other: Value,
        meter: &mut Meter,
    ) -> Option<bool> {
        let (low, high) = if player == Player::First { (other, one) } else { (one, other) };
        if low == high {
            return Some(true);
        }
        meter.charge(1)?;
        if let Some(is_at_most) = self.at_most.get(&(low, high)) {
            return Some(is_at_most);
        }
        // It is, unless one player can move in the game that they like less to something as good.
        let mut is_at_most = true;
        for (player, worse, better) in [(Player::First, low, high), (Player::Second, high, low)] {
            for at in 0..self.options(worse, player).len() {
                let option = self.options(worse, player)[at];
                is_at_most = is_at_most && !self.is_as_good(player, option, better, meter)?;
            }
        }
        self.at_most.insert((low, high), 0, is_at_most);
        Some(is_at_most)
    }

    /// Whether `player` likes the game with these options at least as much as `other`.
    fn compare(
        &mut self,
        player: Player,
        game: &Options,
        other: Value,
        meter: &mut Meter,
    ) -> Option<bool> {
        if let Some(&is_as_good) = self.compared.get(&(player, other)) {
            return Some(is_as_good);
        }
        meter.charge(1)?;
        let is_as_good = self.compare_options(player, game, other, meter)?;
        self.compared.insert((player, other), is_as_good);
        Some(is_as_good)
    }

    fn compare_options(
        &mut self,
        player: Player,
        game: &Options,
        other: Value,
        meter: &mut Meter,
    ) -> Option<bool> {
        let opponent = player.opponent();
        for &option in &game[opponent as usize] {
            if self.is_as_good(opponent, option, other, meter)? {
                return Some(false);
            }
        }
        for at in 0..self.options(other, player).len() {
            let option = self.options(other, player)[at];
            if self.compare(opponent, game, option, meter)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The value of the game with these options.
    pub(super) fn of(&mut self, mut game: Options, meter: &mut Meter) -> Option<Value> {
        self.compared.clear();
        for player in Player::BOTH {
            game[player as usize] = self.undominated(player, &game[player as usize], meter)?;
        }
        for player in Player::BOTH {
            let (mut unseen, mut kept) = (game[player as usize].clone(), Vec::new());
            'options: while let Some(option) = unseen.pop() {
                for at in 0..self.options(option, player.opponent()).len() {
                    let reply = self.options(option, player.opponent())[at];
                    if self.compare(player, &game, reply, meter)? {
                        unseen.extend(self.options(reply, player));
                        continue 'options;
                    }
                }
                kept.push(option);
            }
            game[player as usize] = self.undominated(player, &kept, meter)?;
        }
        self.intern(game)
    }

    fn undominated(
        &mut self,
        player: Player,
        options: &[Value],
        meter: &mut Meter,
    ) -> Option<Vec<Value>> {
        let mut best: Vec<Value> = Vec::new();
        'options: for &option in options {
            let mut still_best = Vec::with_capacity(best.len() + 1);
            for &rival in &best {
                if self.is_as_good(player, rival, option, meter)? {
                    continue 'options;
                }
                if !self.is_as_good(player, option, rival, meter)? {
                    still_best.push(rival);
                }
            }
            best = still_best;
            best.push(option);
        }
        best.sort_unstable();
        Some(best)
    }

    pub(super) fn add(&mut self, one: Value, other: Value, meter: &mut Meter) -> Option<Value> {
        let (one, other) = (one.min(other), one.max(other));
        if one == Value::ZERO {
            return Some(other);
        }
        if let Some(sum) = self.sums.get(&(one, other)) {
            return Some(sum);
        }
        meter.charge(4)?;
        let mut game = Options::default();
        for player in Player::BOTH {
            for (moved, kept) in [(one, other), (other, one)] {
                for at in 0..self.options(moved, player).len() {
                    game[player as usize].push(self.add(
                        self.options(moved, player)[at],
                        kept,
                        meter,
                    )?);
                }
            }
        }
        let sum = self.of(game, meter)?;
        self.sums.insert((one, other), 0, sum);
        Some(sum)
    }
}
