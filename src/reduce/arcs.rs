//! Replacing every arc of a geography board by a copy of a gadget.

mod seat;

use rustc_hash::FxHashMap;

use self::seat::Seat;
use super::{refuse_if_too_large, unused_prefix};
use crate::diagram::translate::{Passage, Translator};
use crate::gadget::Gadget;
use crate::game::Rules;
use crate::games::Setup;
use crate::{Error, Result};

/// A board of the gadget's game, with the source's vertices and start, and a copy for each arc.
///
/// `ports` stand for the arc's tail and head. In edge geography they are those vertices, and in other
/// games each has an edge to one. The drawing grows by `length`, which the gadget's file gives an arc
/// along the x-axis. A legend is carried over along the gadget's route `through`.
pub fn replace_arcs(
    source: &Setup,
    gadget: &Gadget,
    ports: [&str; 2],
    length: f64,
) -> Result<Setup> {
    if let Some(port) = ports.iter().find(|&&port| !gadget.ports().any(|known| known == port)) {
        return Err(Error::unknown("port", port, gadget.ports()));
    }
    let (start, source) = (source.start().unwrap_or(0), source.graph());
    refuse_if_too_large(
        source.names.len() + source.edges.len() * gadget.vertex_count(),
        "vertices",
    )?;
    let (names, positions, groups) =
        (source.names.clone(), source.positions.clone(), source.groups.clone());
    let mut board = Setup::new(gadget.game());
    let graph = board.graph_mut();
    (graph.names, graph.positions, graph.groups) = (names, positions, groups);
    graph.scale(length);
    board.set_start(start);

    let is_glued = gadget.game().token_rules().is_some_and(Rules::deletes_edges);
    let prefix = unused_prefix(source, "arc");
    let (mut passages, mut drawn) = (FxHashMap::default(), FxHashMap::default());
    for (index, &(tail, head)) in source.edges.iter().enumerate() {
        let twins = drawn.entry((tail.min(head), tail.max(head))).or_insert(0);
        let seat = Seat::on(source, (tail, head), *twins, length);
        *twins += 1;
        let first_edge = board.graph().edges.len();
        let ends = [(ports[0], tail), (ports[1], head)];
        let glued = if is_glued { &ends[..] } else { &[] };
        let name = format!("{prefix}{}", index + 1);
        let stamp = gadget.stamp(&mut board, &name, glued, |point| seat.place(point));
        let mut route = stamp.route("through");
        if !is_glued {
            board.graph_mut().add_edge(tail, stamp.port(ports[0]));
            board.graph_mut().add_edge(stamp.port(ports[1]), head);
            route = route.map(|inside| [vec![tail], inside, vec![head]].concat());
        }
        seat.bend_leads(board.graph_mut(), first_edge, [tail, head]);
        if source.legend().is_some() {
            let arc = (source.names[tail].as_str(), source.names[head].as_str());
            passages.entry(arc).or_insert(Passage { route, harmless: stamp.harmless().collect() });
        }
    }

    let graph = board.graph_mut();
    if source.positions.contains(&None) {
        graph.positions.fill(None);
        graph.bends.clear();
    }
    let translator = Translator { names: &graph.names, passages };
    graph.legend =
        source.legend().and_then(|legend| translator.legend(legend, &source.names[start]));
    Ok(board)
}
