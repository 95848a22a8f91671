//! Tron: each player has a token, and no vertex is visited twice.

use crate::Result;
use crate::game::{Fact, MoveRule, Player};
use crate::games::marks::{Mark, Spot};
use crate::games::{Links, Pieces, RulesBoard, Ruleset, Setup};

pub(super) const DIRECTED_TRON: Ruleset = Ruleset::new("directed-tron", rules)
    .with_summary("Move your token along an arc, to a vertex that no token has visited.")
    .with_links(Links::Arcs)
    .with_pieces(Pieces::Tokens);

pub(super) const UNDIRECTED_TRON: Ruleset = Ruleset::new("undirected-tron", rules)
    .with_summary("Move your token along an edge, to a vertex that no token has visited.")
    .with_pieces(Pieces::Tokens);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut rules) = (setup.graph(), RulesBoard::new());
    let mut visited = Vec::new();
    for (vertex, name) in graph.names().iter().enumerate() {
        visited.push(rules.fact(format!("visited {name}")));
        rules.show_when(visited[vertex], Spot::Vertex(vertex), Mark::Deleted);
    }
    let neighbours = graph.neighbours();
    for (player, colour) in Player::BOTH.into_iter().zip(["blue", "red"]) {
        for start in setup.pieces_of(player) {
            rules.true_fact(format!("{colour} at {}", graph.names()[start]));
            rules.true_fact(format!("visited {}", graph.names()[start]));
        }
        let at: Vec<Fact> =
            graph.names().iter().map(|name| rules.fact(format!("{colour} at {name}"))).collect();
        for from in graph.vertices() {
            rules.show_when(at[from], Spot::Vertex(from), Mark::Token(player));
            for &to in &neighbours[from] {
                let step = MoveRule::by(player)
                    .needs([at[from]])
                    .forbids([visited[to]])
                    .removes([at[from]])
                    .adds([at[to], visited[to]]);
                rules.add_move_at(graph, to, step)?;
            }
        }
    }
    Ok(rules)
}
