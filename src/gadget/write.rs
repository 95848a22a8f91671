//! Writing gadget files.

use itertools::Itertools;
use toml::Value;

use super::definition::{Gadget, goal_suffix};
use super::file::FORMAT;
use super::role::Role;
use crate::game::Player;

impl Gadget {
    /// The gadget as a gadget file.
    #[doc(hidden)]
    pub fn to_toml(&self) -> String {
        let mut lines =
            vec![format!("format = {FORMAT}"), format!("role = {}", quoted(&self.role))];
        if Role::named(&self.role).is_err() {
            lines.push(format!("game = {}", quoted(self.game().name())));
            lines.extend(self.is_misere().then(|| "misere = true".to_owned()));
            lines.push(format!("ports = {}", list(self.ports())));
        }
        if let Some(patch) = &self.patch {
            let rows: String =
                self.rows().iter().map(|row| format!("  {},\n", quoted(row))).collect();
            lines.push(format!("lattice = \"{}\"\ncells = [\n{rows}]", patch.lattice));
            lines.extend(self.piece_key().map(|(key, table)| format!("{key} = {table}")));
        } else {
            lines.extend(self.shape(true).iter().map(|(key, list)| format!("{key} = {list}")));
        }
        if let Some(model) = &self.model {
            // A model's cells lie on the gadget's lattice.
            let as_graph = Self { patch: None, ..(**model).clone() };
            let model = if self.patch.is_some() { model } else { &as_graph };
            lines.push(match &model.shape(false)[..] {
                [(_, list)] if model.patch.is_none() => format!("acts-as = {list}"),
                _ => format!("acts-as = {{ {} }}", model.in_brief()),
            });
        }
        lines.extend(self.ncl_vertex.map(|vertex| format!("acts-as = \"{vertex}\"")));
        lines.extend(self.harmless.as_ref().map(|moves| {
            let moves = moves.iter().map(|&(from, to)| self.joined(&[from, to], " "));
            format!("harmless = {}", list(moves))
        }));
        let routes = self
            .routes
            .iter()
            .map(|(name, route)| (name.clone(), quoted(&self.joined(route, " "))));
        lines.extend(table("routes", routes));
        let vertices = self.names().iter().cloned().zip(self.positions().iter().copied());
        let guards = self.guards.iter().map(|guard| {
            ([&self.names()[guard.vertex], goal_suffix(guard.owner)].concat(), guard.position)
        });
        let positions = vertices
            .chain(guards)
            .filter_map(|(name, position)| Some((name, format!("{:?}", position?))));
        lines.extend(table("positions", positions).filter(|_| self.patch.is_none()));
        let contract = self.contract.as_ref().and_then(|contract| contract.written.as_ref());
        lines.extend(contract.map(|written| format!("\n{}", written.trim_end())));
        lines.join("\n") + "\n"
    }

    /// Its graph, on one line.
    pub(crate) fn in_brief(&self) -> String {
        let keys = match self.patch {
            Some(_) => [("cells", list(self.rows()))].into_iter().chain(self.piece_key()).collect(),
            None => self.shape(false),
        };
        keys.iter().map(|(key, list)| format!("{key} = {list}")).join(", ")
    }

    /// The pieces that no cell shows, and the kinds that nothing else would name.
    fn piece_key(&self) -> Option<(&'static str, String)> {
        if self.has_stones() {
            let stones = list(self.pieces.keys().map(|&vertex| &self.names()[vertex]).sorted());
            return (!self.pieces.is_empty()).then_some(("stones", stones));
        }
        let row = |kind: &String| {
            let all = self.pieces.iter().filter(|(_, piece)| *piece == kind).map(|(&at, _)| at);
            let unshown = all.clone().filter(|&at| self.letter_on(at).is_none()).collect_vec();
            let is_needed = !unshown.is_empty() || all.count() == 0;
            is_needed.then(|| {
                format!("{} = {}", bare_if_plain(kind), quoted(&self.joined(&unshown, " ")))
            })
        };
        let rows = self.piece_kinds.iter().filter_map(row).join(", ");
        (!rows.is_empty()).then(|| ("pieces", format!("{{ {rows} }}")))
    }

    /// The keys that state the graph, each with its list.
    fn shape(&self, lists_lone_ports: bool) -> Vec<(&'static str, String)> {
        let mut is_lone = vec![true; self.names().len()];
        let ends = self.edges().iter().flat_map(|&(from, to)| [from, to]);
        let implied = self.ports.iter().filter(|_| self.has_sets() || !lists_lone_ports);
        let members = self.sets().iter().flatten().chain(implied).copied();
        ends.chain(members).for_each(|vertex| is_lone[vertex] = false);
        let lone = (0..self.names().len()).filter(|&vertex| is_lone[vertex]);
        let (links, lone) = if self.has_sets() {
            (("sets", list(self.sets().iter().map(|set| self.joined(set, " ")))), lone.collect())
        } else {
            let joiner = if self.is_directed() { " > " } else { " " };
            let paths = self.paths().into_iter().chain(lone.map(|vertex| vec![vertex]));
            (("edges", list(paths.map(|path| self.joined(&path, joiner)))), Vec::new())
        };
        let guards: Vec<_> = self.guards.iter().map(|guard| (guard.vertex, guard.owner)).collect();
        let of = |pieces: &[(usize, Player)], owner: Player| -> Vec<usize> {
            pieces.iter().filter(|piece| piece.1 == owner).map(|piece| piece.0).collect()
        };
        let lists = [
            ("vertices", lone),
            ("blue-guards", of(&guards, Player::First)),
            ("red-guards", of(&guards, Player::Second)),
            ("blue", of(self.colours(), Player::First)),
            ("red", of(self.colours(), Player::Second)),
        ];
        let lists = lists.into_iter().filter(|(_, vertices)| !vertices.is_empty());
        let named =
            |vertices: Vec<usize>| list(vertices.into_iter().map(|vertex| &self.names()[vertex]));
        let lists = lists.map(|(key, vertices)| (key, named(vertices)));
        [links].into_iter().chain(lists).chain(self.piece_key()).collect()
    }

    /// Trails that cover each edge once, from the ports first.
    fn paths(&self) -> Vec<Vec<usize>> {
        let mut ways = vec![Vec::new(); self.names().len()];
        for (edge, &(from, to)) in self.edges().iter().enumerate().rev() {
            ways[from].push((to, edge));
            ways[to].extend((!self.is_directed()).then_some((from, edge)));
        }
        let mut is_written = vec![false; self.edges().len()];
        let mut step_from = |vertex: usize| {
            let mut untried = std::iter::from_fn(|| ways[vertex].pop());
            untried
                .find(|&(_, edge)| !std::mem::replace(&mut is_written[edge], true))
                .map(|way| way.0)
        };
        let mut paths = Vec::new();
        for start in self.ports.iter().copied().chain(0..self.names().len()) {
            while let Some(mut end) = step_from(start) {
                let mut path = vec![start, end];
                while let Some(next) = step_from(end) {
                    path.push(next);
                    end = next;
                }
                paths.push(path);
            }
        }
        paths
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| quoted(item.as_ref())).collect();
    format!("[{}]", items.join(", "))
}

fn bare_if_plain(key: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if !key.is_empty() && key.chars().all(is_plain) { key.to_owned() } else { quoted(key) }
}

fn table(name: &str, rows: impl Iterator<Item = (String, String)>) -> Option<String> {
    let row = |(key, value): (String, String)| format!("\n{} = {value}", bare_if_plain(&key));
    let rows: String = rows.map(row).collect();
    (!rows.is_empty()).then(|| format!("\n[{name}]{rows}"))
}
