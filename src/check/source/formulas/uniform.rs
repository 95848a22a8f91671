//! Uniform formulas: clauses drawn one by one, with no aim.

use crate::Random;
use crate::check::Formulas;
use crate::qbf::{Formula, Literal, Quantifier};

pub(super) fn clauses(
    random: &mut Random,
    shape: &Formulas,
    prefix: &[Quantifier],
    signs: &[bool],
) -> Vec<Vec<Literal>> {
    let style = Style::pick(random, shape, prefix, signs);
    let mut clauses = Vec::new();
    let is_constrained = shape.max_occurrences < usize::MAX || !shape.require.is_empty();
    // Clauses that break a claim are dropped one by one. Connectedness comes only with the last of them.
    let hereditary = Formulas {
        require: shape.require.iter().filter(|claim| claim.is_hereditary()).cloned().collect(),
        ..shape.clone()
    };
    let densest = if prefix.contains(&Quantifier::Forall) || signs.len() == 1 { 3 } else { 10 };
    for _ in 0..random.between(1 + prefix.len() / 4, 2 + prefix.len() * densest / 2) {
        let repeat = (!clauses.is_empty() && random.one_in(30))
            .then(|| Vec::clone(&clauses[random.below(clauses.len())]));
        clauses.push(repeat.unwrap_or_else(|| style.clause(random)));
        if is_constrained
            && hereditary.overload(&Formula::closed(prefix.to_vec(), clauses.clone())).is_some()
        {
            clauses.pop();
        }
    }
    clauses
}

/// How one formula's clauses are drawn. Styles differ, as bugs hide in different kinds of formula.
struct Style<'a> {
    shape: &'a Formulas,
    signs: &'a [bool],
    variables: usize,
    /// Each clause gets one of these, since a clause of universals makes a formula false for a dull reason.
    anchors: Vec<usize>,
    /// A literal that occurs far more often than the others.
    favourite: Option<Literal>,
    is_untidy: bool,
}

impl<'a> Style<'a> {
    fn pick(
        random: &mut Random,
        shape: &'a Formulas,
        prefix: &[Quantifier],
        signs: &'a [bool],
    ) -> Self {
        let variables = prefix.len();
        let is_anchored = !random.one_in(12);
        let anchors = (0..variables)
            .filter(|&variable| is_anchored && prefix[variable] == Quantifier::Exists)
            .collect();
        let favourite = random
            .one_in(5)
            .then(|| Literal::new(random.below(variables), signs[random.below(signs.len())]));
        Self {
            shape,
            signs,
            variables,
            anchors,
            favourite,
            is_untidy: !shape.tidy_clauses && random.one_in(6),
        }
    }

    fn clause(&self, random: &mut Random) -> Vec<Literal> {
        const WIDTHS: [usize; 16] = [1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5];
        let wanted = match random.below(60) {
            0 => random.between(1, self.variables),
            1 | 2 if self.is_untidy => 0,
            _ => WIDTHS[random.below(WIDTHS.len())],
        };
        let width =
            wanted.min(self.variables).min(*self.shape.width.end()).max(*self.shape.width.start());
        let may_repeat = self.is_untidy || width > self.variables;
        let mut clause: Vec<Literal> = Vec::new();
        let mut is_used = vec![false; self.variables];
        while clause.len() < width && self.variables > 0 {
            let sign = self.signs[random.below(self.signs.len())];
            let literal = match self.favourite {
                _ if clause.is_empty() && !self.anchors.is_empty() => {
                    Literal::new(self.anchors[random.below(self.anchors.len())], sign)
                }
                Some(favourite) if random.one_in(3) => favourite,
                _ => Literal::new(random.below(self.variables), sign),
            };
            if may_repeat || !is_used[literal.variable()] {
                is_used[literal.variable()] = true;
                clause.push(literal);
            }
        }
        random.shuffle(&mut clause);
        clause
    }
}
