//! What a move means for the formula: which variable it sets, which clause it challenges, which
//! literal it picks, or that it leaves the legend's route.

use super::route::Bearing;
use super::step::{Marked, Step};
use super::words::variable_name;
use super::{Line, literals};
use crate::diagram::Group;
use crate::game::Move;
use crate::games::{Mark, Spot};
use crate::reduce::commentary;

impl Line {
    /// Whether a legal move is the next on the legend's route, for either value of its variable.
    pub(super) fn intends(&self, mv: Move) -> bool {
        let mut route = self.last().route;
        let bearing = route.advance(self.variables(), &self.last().name, &self.name(mv));
        matches!(bearing, Bearing::Follows | Bearing::Sets(..))
    }

    /// The value that play has given to a variable.
    pub(super) fn value(&self, variable: usize) -> Option<bool> {
        self.steps
            .iter()
            .filter_map(|step| step.sets)
            .find(|set| set.0 == variable)
            .map(|set| set.1)
    }

    /// Follows the route, fills in what the move means, and gives that as the end of a sentence.
    pub(super) fn meaning(&self, step: &mut Step) -> String {
        let is_past_route = step.route.is_complete(self.variables());
        let previous = self.last();
        let bearing = step.route.advance(self.variables(), &previous.name, &step.name);
        let (from, to) = (self.group(previous.spot), self.group(step.spot));
        let turns_back = is_past_route
            && from.zip(to).is_some_and(|(from, to)| commentary::turns_back(from, to))
            && !self.steps.iter().any(|earlier| earlier.leaves_route);
        step.leaves_route = bearing == Bearing::Leaves || turns_back;
        let of_clause = is_past_route.then(|| self.follow_clause(step)).flatten();
        match bearing {
            Bearing::Sets(index, value) => {
                step.sets = Some((index, value));
                format!(", which sets {} to {value}", variable_name(self.variables(), index))
            }
            Bearing::Detours => ", a detour that the legend declares harmless".to_owned(),
            Bearing::Leaves => ", which leaves the intended route".to_owned(),
            _ if turns_back => ", back along a link, which leaves the intended route".to_owned(),
            _ => of_clause.unwrap_or_else(|| {
                match to.filter(|to| from.is_none_or(|from| from.name != to.name)) {
                    Some(group) if group.role.is_empty() => format!(", in {}", group.name),
                    Some(group) => format!(", in the {} gadget", group.role),
                    None => self
                        .end_of_corridor(step)
                        .map(|end| format!(", towards {end}"))
                        .unwrap_or_default(),
                }
            }),
        }
    }

    /// The legend ends before the clauses. One is challenged, and play goes on to one of its literals.
    fn follow_clause(&self, step: &mut Step) -> Option<String> {
        // A player with a token of their own passes a clause without challenging it.
        let own_token = step.removed.iter().find(|marked| matches!(marked.mark, Mark::Token(_)));
        let from = own_token.and_then(|token| token.vertex());
        let left = commentary::picking_clause(
            from.map_or(&self.last().name, |from| &self.graph().names[from]),
        );
        if let Some(number) = commentary::challenged_clause(&step.name).filter(|_| from.is_none()) {
            (step.clause, step.literal) = (Some(number - 1), None);
            return Some(format!(", and so challenges clause {number}"));
        }
        let number =
            left.or(step.clause.filter(|_| step.literal.is_none()).map(|clause| clause + 1))?;
        let link = step.spot.filter(|_| left.is_some() && from.is_none());
        let clause = self.formula.as_ref().and_then(|formula| formula.clauses().get(number - 1));
        let Some(literal) =
            clause.and_then(|clause| literals::picked(clause, self, &step.name, link))
        else {
            let is_goal = |marked: &Marked| matches!(marked.mark, Mark::Goal(_));
            let gives_up = self.marks.on(link?).iter().any(is_goal);
            let is_passing = self
                .end_of_corridor(step)
                .or(Some(&step.name))
                .and_then(commentary::picking_clause)
                .is_some();
            return (!gives_up && !is_passing)
                .then(|| format!(", and so picks a literal of clause {number}"));
        };
        let (variable, is_positive) = (literal.variable(), literal.is_positive());
        step.clause = Some(number - 1);
        step.literal = Some((variable as isize + 1) * if is_positive { 1 } else { -1 });
        let truth =
            self.value(variable).map(|value| format!(", which is {}", value == is_positive));
        Some(format!(
            ", and so {} clause {number}'s literal {}{}{}",
            if left.is_some() { "picks" } else { "reaches" },
            if is_positive { "" } else { "¬" },
            variable_name(self.variables(), variable),
            truth.unwrap_or_default(),
        ))
    }

    fn group(&self, spot: Option<Spot>) -> Option<&Group> {
        let Some(Spot::Vertex(vertex)) = spot else { return None };
        Some(&self.graph().groups()[self.group_of[vertex]?])
    }
}
