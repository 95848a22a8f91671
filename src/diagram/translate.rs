//! The legend of a shared token, after each edge has become a gadget or a path.

use rustc_hash::FxHashMap;

use super::legend::{Alternative, Legend, Variable};

/// The intended way along what was one edge.
pub(crate) struct Passage {
    /// From end to end, if a route is known.
    pub(crate) route: Option<Vec<usize>>,
    pub(crate) harmless: Vec<(usize, usize)>,
}

/// Carries a legend over: each move along an edge becomes that edge's route.
pub(crate) struct Translator<'a> {
    pub(crate) names: &'a [String],
    pub(crate) passages: FxHashMap<(&'a str, &'a str), Passage>,
}

impl<'a> Translator<'a> {
    /// `None` if a route is missing, or the two routes of a variable do not meet before the next one.
    pub(crate) fn legend(&self, legend: &'a Legend, start: &'a str) -> Option<Legend> {
        let mut here = Some(start);
        let mut variables = Vec::new();
        for variable in &legend.variables {
            let (token, mut harmless) = (here?, Vec::new());
            let when_true = self.moves(variable, true, token, &mut harmless)?;
            let when_false = self.moves(variable, false, token, &mut harmless)?;
            variables.push(Variable {
                name: variable.name.clone(),
                when_true,
                when_false,
                harmless,
            });
            let end = |value| variable.moves(value).last().map_or(token, String::as_str);
            here = Some(end(true)).filter(|&one| one == end(false));
        }
        Some(Legend::new(variables))
    }

    fn moves(
        &self,
        variable: &'a Variable,
        value: bool,
        mut token: &'a str,
        harmless: &mut Vec<Alternative>,
    ) -> Option<Vec<String>> {
        let mut allow = |(from, to): (usize, usize)| {
            let alternative = Alternative::After(self.names[from].clone(), self.names[to].clone());
            if !harmless.contains(&alternative) {
                harmless.push(alternative);
            }
        };
        let mut moves = Vec::new();
        for next in variable.moves(value) {
            for other in variable
                .harmless_after(token)
                .filter_map(|other| self.passages.get(&(token, other)))
            {
                other
                    .route
                    .as_ref()?
                    .windows(2)
                    .take(1)
                    .for_each(|entry| allow((entry[0], entry[1])));
            }
            match self.passages.get(&(token, next)) {
                Some(passage) => {
                    moves.extend(
                        passage.route.as_ref()?[1..]
                            .iter()
                            .map(|&vertex| self.names[vertex].clone()),
                    );
                    passage.harmless.iter().copied().for_each(&mut allow);
                }
                // A move that was illegal stays so.
                None => moves.push(next.clone()),
            }
            token = next;
        }
        Some(moves)
    }
}
