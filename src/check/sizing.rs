//! Sizing: choosing how large a run's instances get, so that it ends in reasonable time on any game.
//!
//! *Work* is nodes searched and board built, weighted by the kind of game. It is counted, never timed,
//! so every machine, worker and shard chooses alike. A few probes measure the work at each size. Most
//! cases then get the largest size that the effort pays for, and a thinning tail gets larger ones.
//!
//! A case's size is settled before it is drawn. One that turns out hard is never replaced, as a broken
//! board is often the hard one.

use crate::Random;
use crate::game::Game;

/// The steps from the smallest instances to those of the full size, and from there to the largest.
const STEPS: usize = 9;
const STEPS_BEYOND: usize = 5;
/// The share of the cases that each step beyond the full size gets, if it is cheap.
const SHARE_BEYOND: f64 = 0.02;
const PROBES: u64 = 16;
/// In efforts: the dearest size that gets any cases, and the most that a probe or a case may cost.
const DEAREST_SIZE: u64 = 25;
const DEAREST_PROBE: u64 = 2 * DEAREST_SIZE;
const DEAREST_CASE: u64 = 1000;
/// In efforts: what a size is taken to cost when its probes were cut short.
const OUT_OF_REACH: u64 = 250;

/// Building a vertex or an edge, and testing claims on it, takes about as long as so many nodes.
pub(super) const WORK_PER_BOARD_PART: u64 = 3;
/// A node of a game of facts takes about as long as so many of the fastest games.
const WORK_PER_FACT_NODE: u64 = 2;

/// The work of one node. `stated` is what the game's maker says that it costs.
pub(super) fn node_cost(game: &impl Game, stated: u64) -> u64 {
    if game.facts().is_some() { stated.max(WORK_PER_FACT_NODE) } else { stated }
}

/// What a run whose sizes are chosen by node counts may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The work that a case should cost.
    pub(super) per_case: u64,
    /// Whether the number of cases is open to choice too.
    pub(super) may_drop_cases: bool,
    /// Whether some cases may be larger than the source's full size.
    pub(super) may_go_beyond: bool,
    /// Whether a case is unknown once it takes far too much, as the user set no limit.
    pub(super) bounds_every_case: bool,
}

impl Effort {
    /// The work of the usual cases. The tail takes as much again.
    pub(super) const PER_RUN: u64 = 150_000_000;

    /// The most that any case may cost.
    pub(super) fn max_work(self) -> u64 {
        if self.bounds_every_case { DEAREST_CASE * self.per_case } else { u64::MAX }
    }
}

/// How far one case goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    /// The reductions of a chain that it goes through.
    pub(super) stages: usize,
    /// The most that its instance has grown, as [`Source::generate`](super::Source::generate) takes it.
    pub(super) growth: f64,
    /// The work after which it is unknown.
    pub(super) max_work: u64,
}

/// A case that is run to measure its work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) number: u64,
    pub(super) reach: Reach,
}

/// The mean work of a case that goes through so many stages, at each step that was measured.
struct Costs {
    stages: usize,
    up_to_full_size: Vec<u64>,
    beyond: Vec<u64>,
}

pub(super) struct Sizing {
    effort: Effort,
    /// For the whole chain, and then for ever fewer stages, until those are cheap at every size.
    costs: Vec<Costs>,
    /// The first probe that ran out of work, though smaller instances were quick. Its size does not
    /// explain that, so it must be decided like a case.
    pub(super) suspect: Option<Probe>,
}

/// Gives a probe's work, or `None` to give up.
type Prober<'a> = dyn FnMut(Probe) -> Option<u64> + 'a;

impl Sizing {
    pub(super) fn measure(effort: Effort, stages: usize, prober: &mut Prober) -> Option<Self> {
        let mut sizing = Self { effort, costs: Vec::new(), suspect: None };
        for stages in (1..=stages).rev() {
            let costs = sizing.costs_through(stages, prober)?;
            let is_cheap = !sizing.is_dear(&costs);
            sizing.costs.push(costs);
            if is_cheap {
                break;
            }
        }
        Some(sizing)
    }

    fn costs_through(&mut self, stages: usize, prober: &mut Prober) -> Option<Costs> {
        let effort = self.effort.per_case;
        let mut costs = Costs { stages, up_to_full_size: Vec::new(), beyond: Vec::new() };
        let smallest = self.cost(stages, 0, Some(0), prober)?;
        let full =
            if smallest <= effort { self.cost(stages, STEPS, None, prober)? } else { smallest };
        if full <= effort {
            costs.up_to_full_size = vec![full; STEPS + 1];
        } else {
            costs.up_to_full_size.push(smallest);
            let mut last = smallest;
            while costs.up_to_full_size.len() <= STEPS && last < DEAREST_SIZE * effort {
                last = self.cost(stages, costs.up_to_full_size.len(), Some(last), prober)?;
                costs.up_to_full_size.push(last);
            }
        }
        // Where the work does not grow, the reduction may be deciding its instances by brute force.
        let may_go_beyond = self.effort.may_go_beyond && full > 2 * smallest;
        let mut last = full;
        while may_go_beyond && last <= effort && costs.beyond.len() < STEPS_BEYOND {
            last = self.cost(stages, STEPS + 1 + costs.beyond.len(), Some(last), prober)?;
            if last < DEAREST_SIZE * effort {
                costs.beyond.push(last);
            }
        }
        Some(costs)
    }

    /// The mean work at a step. `before` is that of the step before it, if that is known.
    fn cost(
        &mut self,
        stages: usize,
        step: usize,
        before: Option<u64>,
        prober: &mut Prober,
    ) -> Option<u64> {
        let effort = self.effort.per_case;
        let reach = Reach { stages, growth: growth(step), max_work: DEAREST_PROBE * effort };
        let out_of_reach = OUT_OF_REACH * effort;
        let (mut total, mut probes) = (0, 0);
        while probes < PROBES && total < 2 * reach.max_work {
            let probe = Probe { number: probes, reach };
            let work = prober(probe)?.min(reach.max_work);
            if work == reach.max_work {
                if before.is_some_and(|before| before < effort / 10) {
                    self.suspect.get_or_insert(probe);
                }
                // Its true work may be anything. The smallest size stays, as there is no other.
                if step > 0 {
                    return Some(out_of_reach);
                }
            }
            total += work;
            probes += 1;
        }
        let mean = total.div_ceil(probes);
        Some(if mean < DEAREST_SIZE * effort { mean } else { out_of_reach })
    }

    fn is_dear(&self, costs: &Costs) -> bool {
        costs.up_to_full_size.iter().any(|&cost| cost > self.effort.per_case)
    }

    /// Whether any case is kept below the full size.
    pub(super) fn is_lowered(&self) -> bool {
        self.is_dear(&self.costs[0])
    }

    fn fewest_stages(&self) -> &Costs {
        self.costs.last().expect("the whole chain is measured")
    }

    /// How many of so many cases can be paid for, when even the smallest are dear.
    pub(super) fn affordable(&self, cases: u64) -> u64 {
        let share = self.share(self.fewest_stages().up_to_full_size[0]);
        if share < 1.0 { (cases as f64 * share).ceil() as u64 } else { cases }
    }

    /// The share of the cases that one effort pays for, at this cost.
    fn share(&self, cost: u64) -> f64 {
        self.effort.per_case as f64 / cost.max(self.effort.per_case) as f64
    }

    /// The reach of a case. One that is not `is_drawn` has its size already.
    pub(super) fn reach(&self, random: &mut Random, is_drawn: bool) -> Reach {
        // A dear stage leaves half the cases to the stages before it, at the sizes that those reach.
        let goes_through = |costs: &&Costs| {
            let half = if is_drawn && self.is_dear(costs) { 0.5 } else { 1.0 };
            fraction(random) < half * self.share(costs.up_to_full_size[0])
        };
        let costs = self.costs.iter().find(goes_through).unwrap_or(self.fewest_stages());
        let step = self.step(costs, random);
        Reach { stages: costs.stages, growth: growth(step), max_work: self.effort.max_work() }
    }

    fn step(&self, costs: &Costs, random: &mut Random) -> usize {
        let (effort, usual) = (self.effort.per_case, &costs.up_to_full_size);
        let base = usual.iter().take_while(|&&cost| cost <= effort).count().max(1) - 1;
        let tail = (base + 1..usual.len()).filter(|&step| usual[step] < DEAREST_SIZE * effort);
        // The steps of the tail share one more effort equally.
        let length = tail.clone().count() as f64;
        let tail = tail.map(|step| (step, self.share(usual[step]) / length));
        let beyond = costs.beyond.iter().map(|&cost| SHARE_BEYOND * self.share(cost));
        let mut left = fraction(random);
        for (step, share) in (STEPS + 1..).zip(beyond).chain(tail.rev()) {
            left -= share;
            if left < 0.0 {
                return step;
            }
        }
        base
    }
}

fn fraction(random: &mut Random) -> f64 {
    random.below(1 << 30) as f64 / f64::from(1 << 30)
}

fn growth(step: usize) -> f64 {
    match step.checked_sub(STEPS) {
        Some(beyond) => 1.0 + beyond as f64 / STEPS_BEYOND as f64,
        None => step as f64 / STEPS as f64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EFFORT: u64 = 1000;

    /// The reaches of a run in which a case costs `work`.
    fn reaches(stages: usize, work: impl Fn(Reach) -> u64) -> Vec<Reach> {
        let effort = Effort {
            per_case: EFFORT,
            may_drop_cases: true,
            may_go_beyond: false,
            bounds_every_case: true,
        };
        let sizing = Sizing::measure(effort, stages, &mut |probe| Some(work(probe.reach))).unwrap();
        (0..sizing.affordable(2500))
            .map(|case| sizing.reach(&mut Random::new(0, case), true))
            .collect()
    }

    #[test]
    fn a_run_costs_about_two_efforts_a_case_however_its_game_grows() {
        for (smallest, factor) in [(1, 1.5), (1, 3.0), (100, 2.0), (900, 10.0), (5000, 1.0)] {
            let work =
                |reach: Reach| (smallest as f64 * f64::powf(factor, reach.growth * 9.0)) as u64;
            let reaches = reaches(1, work);
            let total: u64 = reaches.iter().map(|&reach| work(reach)).sum();
            assert!(!reaches.is_empty() && total <= 2500 * EFFORT * 23 / 10, "{smallest} {factor}");
            let dearest = reaches.iter().map(|&reach| work(reach)).max().unwrap();
            let is_full = reaches.iter().any(|reach| reach.growth == 1.0);
            assert!(is_full || dearest as f64 * factor >= (DEAREST_SIZE * EFFORT) as f64);
        }
        assert_eq!(reaches(1, |_| u64::MAX).len(), 10);
    }

    #[test]
    fn a_stage_out_of_reach_leaves_the_first_its_full_size() {
        let reaches = reaches(2, |reach| if reach.stages == 1 { 1 } else { u64::MAX });
        let (deep, shallow): (Vec<Reach>, Vec<Reach>) =
            reaches.iter().partition(|reach| reach.stages == 2);
        assert!((1..20).contains(&deep.len()) && shallow.len() > 2400);
        assert!(shallow.iter().all(|reach| reach.growth == 1.0));
    }
}
