//! A whole variable gadget: the fixed frame, and on each side a row of taps with joints between them.

use super::Reading;
use crate::gadget::{Gadgets, Stamp};
use crate::games::Setup;
use crate::qbf::Quantifier;

// The frame's file leaves room for one tap on each side. Each further tap stretches it.
const FRAME_WIDTH: f64 = 5.2;
const FIRST_TAP: [f64; 2] = [2.0, 2.0];
const TAP_SPACING: f64 = 2.0;

pub(crate) struct VariableGadget<'a> {
    pub(crate) frame: Stamp<'a>,
    pub(crate) joints: Vec<Stamp<'a>>,
    /// For sides a and b, the tap of each occurrence, in the order of play.
    pub(crate) taps: [Vec<usize>; 2],
    /// The routes through side a and through side b.
    pub(crate) routes: [Option<Vec<usize>>; 2],
    pub(crate) width: f64,
}

impl<'a> VariableGadget<'a> {
    /// Adds the gadget, with its left end at `x`, for literals with so many `occurrences` on each side.
    pub(crate) fn stamp(
        board: &mut Setup,
        gadgets: &'a Gadgets,
        reading: Reading,
        name: &str,
        quantifier: Quantifier,
        occurrences: [usize; 2],
        x: f64,
    ) -> Self {
        let (role, gaps, tap_names) = match quantifier {
            Quantifier::Exists => ("exists", [["a1", "a3"], ["b1", "b3"]], ["a2", "b2"]),
            Quantifier::Forall => ("forall", [["q0", "a2"], ["q0", "b2"]], ["a1", "b1"]),
        };
        // A user's frame may have a vertex of that name already.
        let tap_names = tap_names.map(|name| {
            let mut name = name.to_owned();
            while gadgets.get(role).vertex(&name).is_some() {
                name.push('\'');
            }
            name
        });
        let tap_counts =
            occurrences.map(|count| if reading == Reading::Repaired { count.max(1) } else { 1 });
        let stretch = TAP_SPACING * (tap_counts[0].max(tap_counts[1]) - 1) as f64;
        let frame = gadgets.get(role).stamp(board, name, &[], |[dx, dy]| {
            [x + dx + if dx > FIRST_TAP[0] { stretch } else { 0.0 }, dy]
        });
        // One route alone is not proved, so not even a padding variable may follow it.
        let routes = frame
            .route("false")
            .zip(frame.route("true"))
            .map_or([None, None], |(a, b)| [Some(a), Some(b)]);
        let mut gadget = Self {
            frame,
            joints: Vec::new(),
            taps: Default::default(),
            routes,
            width: FRAME_WIDTH + stretch,
        };

        for side in 0..2 {
            // The small gadgets are drawn for side a, and mirrored for side b.
            let mirror = [1.0, -1.0][side];
            let at_tap = |index: usize| {
                move |[dx, dy]: [f64; 2]| {
                    [
                        x + FIRST_TAP[0] + TAP_SPACING * index as f64 + dx,
                        mirror * (dy - FIRST_TAP[1]),
                    ]
                }
            };
            let tap_name = |index: usize| {
                format!(
                    "{name}.{}{}",
                    tap_names[side],
                    if index == 0 { String::new() } else { format!("-{}", index + 1) }
                )
            };
            let [before, after] = gaps[side].map(|port| gadget.frame.port(port));
            let mut taps: Vec<usize> = Vec::new();
            let mut row = Some(Vec::new());
            for index in 0..tap_counts[side] {
                let tap = gadgets
                    .get("tap")
                    .stamp(board, &tap_name(index), &[], at_tap(index))
                    .port("tap");
                board.graph_mut().names[tap] = tap_name(index);
                let mut approach = Some(vec![before, tap]);
                if let Some(&previous) = taps.last() {
                    let ends = [("before", previous), ("after", tap)];
                    let joint = gadgets.get("joint").stamp(
                        board,
                        &format!("{}-joint", tap_name(index)),
                        &ends,
                        at_tap(index - 1),
                    );
                    approach = joint.route("through");
                    gadget.joints.push(joint);
                }
                row = row.zip(approach).map(|(mut row, approach)| {
                    row.extend(&approach[1..]);
                    row
                });
                taps.push(tap);
            }
            board.graph_mut().add_edge(before, taps[0]);
            board.graph_mut().add_edge(taps[taps.len() - 1], after);
            if occurrences[side] == 0 && reading == Reading::Repaired {
                gadgets.get("stub").stamp(
                    board,
                    &format!("{}-stub", tap_name(0)),
                    &[("tap", taps[0])],
                    at_tap(0),
                );
            }
            gadget.routes[side] = gadget.routes[side]
                .take()
                .zip(row)
                .map(|(route, row)| spliced(route, [before, after], row));
            gadget.taps[side] = (0..occurrences[side])
                .map(|occurrence| taps[occurrence.min(taps.len() - 1)])
                .collect();
        }
        gadget
    }
}

/// The frame's route, with the row of taps put into its gap.
fn spliced(mut route: Vec<usize>, gap: [usize; 2], row: Vec<usize>) -> Vec<usize> {
    if let Some(place) = route.windows(2).position(|step| step == gap) {
        route.splice(place + 1..place + 1, row);
    }
    route
}
