//! Following a line of play along the legend's intended route.

use crate::diagram::Variable;

/// How a move stands to the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bearing {
    Follows,
    /// It gives the legend's variable of this index a value.
    Sets(usize, bool),
    /// It starts an alternative that the legend declares harmless.
    Detours,
    Leaves,
    /// The legend has nothing to say of it: play is on a detour, has left the route, or is past its end.
    Unknown,
}

/// How far along the route play has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    /// The variable whose moves are being played, and how many of them were.
    current: usize,
    played: usize,
    /// Its value, once a move has told.
    value: Option<bool>,
    is_on_detour: bool,
    /// Whether detours have handed the route's moves to the other player. The legend does not say
    /// how the turn is then restored, so a move off the route counts as more of the detour.
    is_out_of_step: bool,
    has_left: bool,
}

impl Route {
    /// Whether play has followed the route to its end.
    pub(super) fn is_complete(self, variables: &[Variable]) -> bool {
        !variables.is_empty() && self.current == variables.len()
    }

    /// Takes the move `name`, which comes right after `previous`.
    pub(super) fn advance(
        &mut self,
        variables: &[Variable],
        previous: &str,
        name: &str,
    ) -> Bearing {
        let Some(variable) = variables.get(self.current).filter(|_| !self.has_left) else {
            return Bearing::Unknown;
        };
        let reach = if self.is_on_detour { usize::MAX } else { 1 };
        let place_for = |value: bool| {
            let mut ahead = variable.moves(value).iter().enumerate().skip(self.played).take(reach);
            let place = ahead.find(|(_, intended)| *intended == name)?.0;
            (self.value != Some(!value)).then_some((value, place))
        };
        let (when_false, when_true) = (place_for(false), place_for(true));
        let Some((value, place)) = when_false.or(when_true) else {
            let is_excused = self.is_on_detour || self.is_out_of_step;
            self.is_out_of_step ^= true;
            if is_excused {
                self.is_on_detour = true;
                return Bearing::Unknown;
            }
            self.is_on_detour = variable.harmless_after(previous).any(|harmless| harmless == name);
            self.has_left = !self.is_on_detour;
            return if self.has_left { Bearing::Leaves } else { Bearing::Detours };
        };
        self.is_out_of_step ^= (place - self.played) % 2 == 1;
        (self.played, self.is_on_detour) = (place + 1, false);
        let mut bearing = Bearing::Follows;
        if self.value.is_none() && when_false.xor(when_true).is_some() {
            (self.value, bearing) = (Some(value), Bearing::Sets(self.current, value));
        }
        if self.played == variable.moves(value).len() {
            (self.current, self.played, self.value) = (self.current + 1, 0, None);
        }
        bearing
    }
}
