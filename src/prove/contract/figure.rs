//! A board on which one row of the case analysis can be played, and so drawn.

use super::arena::{ArenaPosition, GadgetArena};
use super::cases::Analysis;
use super::outside::Outside;
use crate::error::excerpt;
use crate::gadget::Gadget;
use crate::gadget::contract::{Contract, Entry, State};
use crate::game::Player;
use crate::games::Setup;
use crate::prove::report::Case;
use crate::prove::set::{Set, only};
use crate::{Error, Result};

/// `line` is a port and the moves after it. A first word such as `spent:` names the state.
pub(super) fn board_for_line(
    gadget: &Gadget,
    arena: &GadgetArena,
    analysis: &Analysis,
    line: &[String],
) -> Result<(Setup, Vec<String>)> {
    let named_state = line.first().and_then(|word| word.strip_suffix(':'));
    let line = &line[usize::from(named_state.is_some())..];
    let states =
        analysis.reached.iter().map(|&(state, left)| (&arena.contract.states[state], left));
    let arrivals = states.filter(|(state, _)| named_state.is_none_or(|name| name == state.name));
    let arrivals = arrivals.flat_map(|(state, left)| {
        state.entries.iter().map(move |entry| EntryInState { state, entry, left })
    });
    let playable = arrivals.filter(|arrival| arrival.can_play(gadget, arena, line));
    let is_in_the_table = |arrival: &EntryInState| {
        let is_of_arrival = |case: &&Case| {
            case.state == arrival.state.name && case.entry == arrival.entry.in_words(gadget)
        };
        let is_row = |case: &Case| {
            let row = case.line.iter().chain(&case.deviation).chain(&case.reply);
            row.take(line.len()).eq(line)
        };
        analysis.cases.iter().filter(is_of_arrival).any(is_row)
    };
    let arrival = playable.min_by_key(|arrival| !is_in_the_table(arrival)).ok_or_else(|| {
        let line = excerpt(&line.join(" "));
        Error::new(format!(
            "no entry that the contract allows can go `{line}`; begin with the port"
        ))
    })?;
    Ok(arrival.board(gadget, arena, line))
}

struct EntryInState<'a> {
    state: &'a State,
    entry: &'a Entry,
    left: Set,
}

impl EntryInState<'_> {
    fn can_play(&self, gadget: &Gadget, arena: &GadgetArena, line: &[String]) -> bool {
        let Some((port, moves)) = line.split_first() else { return false };
        let outside = Outside::open(arena.contract, self.state, self.entry, self.left);
        let after = |position: ArenaPosition, name: &String| {
            let mut legal = arena.moves(position, &outside).into_iter();
            legal.find(|(step, _)| step.name(gadget) == *name).map(|(_, next)| next)
        };
        let start = arena.enter(self.entry, self.left, &outside);
        *port == gadget.names()[self.entry.port]
            && (moves.is_empty()
                || start.is_some_and(|start| moves.iter().try_fold(start, after).is_some()))
    }

    /// What is left of the gadget, with such vertices of a host as the line needs.
    fn board(&self, gadget: &Gadget, arena: &GadgetArena, line: &[String]) -> (Setup, Vec<String>) {
        let (contract, port): (&Contract, _) = (arena.contract, self.entry.port);
        let is_left = |item: usize| self.left & only(item) != 0;
        // A line names a goal after the vertex that it guards.
        let mut rest = Gadget { patch: None, ..gadget.clone() };
        let edges = gadget.edges().iter().enumerate().filter(|&(edge, &(from, to))| {
            if contract.rules.deletes_edges() {
                is_left(edge)
            } else {
                is_left(from) && is_left(to)
            }
        });
        *rest.edges_mut() = edges.map(|(_, &ends)| ends).collect();
        let mut board = rest.to_setup();
        let beside = |board: &mut Setup, vertex: usize, name: String, dx: f64| {
            let added = board.graph.add_vertex(name);
            board.graph.positions[added] = board.graph.positions[vertex].map(|[x, y]| [x + dx, y]);
            added
        };
        for &exit in gadget.ports.iter().filter(|_| !contract.rules.deletes_edges()) {
            let name = format!("{}:link", gadget.names()[exit]);
            let leads_to_a_goal =
                contract.rules.has_goals() && exit != port && contract.doors.contains(&exit);
            if leads_to_a_goal || line.contains(&name) {
                let end = beside(&mut board, exit, name.clone(), 1.0);
                board.graph.add_edge(exit, end);
                if contract.rules.has_goals() {
                    let goal = beside(&mut board, end, format!("{name}:goal"), 1.0);
                    board.graph.add_edge(end, goal);
                    board.add_piece(goal, self.state.guard_beyond(exit).unwrap_or(Player::First));
                }
            }
        }
        let by = self.entry.by;
        let mover_at_port = if arena.shared_door(port).is_some() { by } else { by.opponent() };
        if mover_at_port == Player::First {
            board.start = port;
            return (board, line[1..].to_vec());
        }
        board.start = beside(&mut board, port, format!("{}:before", gadget.names()[port]), -1.0);
        board.graph.add_edge(board.start, port);
        (board, line.to_vec())
    }
}
