//! Writing board files: JSON with one field on each line.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::FORMAT;
use crate::diagram::graph::{Graph, Point};
use crate::game::{Condition, Fact, Player};
use crate::games::marks::{Mark, Spot};
use crate::games::{Links, Pieces, RulesBoard, Setup};

struct Object(Vec<u8>);

impl Object {
    fn of_game(game: &str) -> Self {
        let mut object = Self(format!("{{ \"format\": {FORMAT}").into());
        object.field("game", Some(game));
        object
    }

    fn field(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.0.extend(format!(",\n  \"{key}\": ").bytes());
            serde_json::to_writer(&mut self.0, &value).expect("our types have string keys");
        }
    }

    fn list(&mut self, key: &str, values: Vec<impl Serialize>) {
        self.field(key, Some(values).filter(|values| !values.is_empty()));
    }

    fn links(&mut self, graph: &Graph, has_sets: bool) {
        let name = |&vertex: &usize| graph.names[vertex].as_str();
        self.field("lattice", graph.lattice);
        self.field("vertices", Some(&graph.names));
        let edges: Vec<_> = graph.edges.iter().map(|(from, to)| [name(from), name(to)]).collect();
        self.field("edges", Some(edges).filter(|edges| !has_sets || !edges.is_empty()));
        let sets = graph.sets.iter().map(|set| set.iter().map(name).collect::<Vec<_>>());
        self.field("sets", has_sets.then(|| sets.collect::<Vec<_>>()));
    }

    fn drawing(&mut self, graph: &Graph) {
        let name = |vertex: usize| graph.names[vertex].as_str();
        let placed = |vertex| Some((name(vertex), rounded(graph.position(vertex)?)));
        let positions = Positions(graph.vertices().filter_map(placed).collect());
        self.field("positions", Some(positions).filter(|positions| !positions.0.is_empty()));
        let bend = |(&(from, to), corners): (_, &Vec<Point>)| NamedBend {
            edge: [name(from), name(to)],
            through: corners.iter().copied().map(rounded).collect(),
        };
        self.list("bends", graph.bends.iter().map(bend).collect());
        let groups = graph.groups.iter().map(|group| NamedGroup {
            name: &group.name,
            role: &group.role,
            vertices: group.vertices.iter().copied().map(name).collect(),
        });
        self.list("groups", groups.collect());
        self.field("legend", graph.legend.as_ref());
        self.field("meta", graph.meta.as_ref());
    }

    fn finish(self) -> String {
        String::from_utf8(self.0).expect("JSON is UTF-8") + " }\n"
    }
}

/// An object in the order of the vertices.
struct Positions<'a>(Vec<(&'a str, Point)>);

impl Serialize for Positions<'_> {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().copied())
    }
}

#[derive(Serialize)]
struct NamedBend<'a> {
    edge: [&'a str; 2],
    through: Vec<Point>,
}

#[derive(Serialize)]
struct NamedGroup<'a> {
    name: &'a str,
    role: &'a str,
    vertices: Vec<&'a str>,
}

impl Setup {
    /// The board as a board file.
    pub fn to_json(&self) -> String {
        if let Some(rules) = &self.own_rules {
            return rules.to_json_on(&self.graph, self.has_graph);
        }
        if let Some(position) = self.position() {
            return self.external_json(position);
        }
        let (game, graph) = (self.ruleset, &self.graph);
        let [blue, red] = Player::BOTH.map(|owner| {
            self.pieces_of(owner).map(|vertex| graph.names[vertex].as_str()).collect::<Vec<_>>()
        });
        let mut object = Object::of_game(game.name());
        if let Some(circuit) = self.circuit() {
            object.field("gates", Some(circuit.gates()));
            object.drawing(graph);
            return object.finish();
        }
        object.field("misere", self.is_misere.then_some(true));
        let players = self.players().filter(|_| self.is_swapped);
        object.field("first", players.map(|[first, _]| first.to_lowercase()));
        object.field("start", self.start().and_then(|start| graph.names.get(start)));
        object.links(graph, game.links() == Links::Sets);
        match game.pieces() {
            Pieces::StartAndGoals => object.field("goals", Some(json!({"blue": blue, "red": red}))),
            Pieces::Colours if !self.owned.is_empty() => {
                object.field("colours", Some(json!({"blue": blue, "red": red})));
            }
            Pieces::Tokens => object.list("tokens", [blue, red].concat()),
            Pieces::Weights => {
                object.field("weights", Some(&self.weights));
                object.field("target", self.target);
            }
            Pieces::Stones => {
                object.field("stones", Some(blue));
                object.field("target", self.target.and_then(|target| graph.names.get(target)));
            }
            _ => {}
        }
        object.drawing(graph);
        object.finish()
    }

    fn external_json(&self, position: &str) -> String {
        let position: &RawValue = serde_json::from_str(position).expect("it was read as JSON");
        let mut object = Object::of_game("external");
        object.field("position", Some(position));
        object.field("endless", self.endless);
        object.field("legend", self.legend());
        object.finish()
    }

    /// The board file, to stand inside another JSON file.
    #[doc(hidden)]
    pub fn to_value(&self) -> Value {
        serde_json::from_str(&self.to_json()).expect("we write valid JSON")
    }
}

impl RulesBoard {
    /// The board as a board file.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        self.to_json_on(&self.graph, self.has_graph)
    }

    /// Unless it `is_shown`, the graph holds only the legend.
    fn to_json_on(&self, graph: &Graph, is_shown: bool) -> String {
        let (book, shown_on) = (&self.book, is_shown.then_some(graph));
        let mut object = Object::of_game("rules");
        object.field("players", self.players.as_ref());
        let named = self.fact_names.iter().zip(&book.start);
        let true_facts: Vec<_> = named.filter(|fact| *fact.1).map(|fact| fact.0).collect();
        object.field("facts", Some(true_facts));
        let moves: Vec<_> =
            (0..book.moves.len()).map(|mv| self.move_fields(mv, shown_on)).collect();
        object.field("moves", Some(moves));
        let endings = book.endings.iter().map(|ending| {
            let mut fields = Map::new();
            self.put_condition(&mut fields, &ending.condition);
            fields.insert("winner".into(), json!(ending.winner));
            fields
        });
        object.list("endings", endings.collect());
        object.field("stuck", Some(book.stuck));
        object.field("endless", book.endless);
        if is_shown {
            object.field("directed", graph.is_directed.then_some(true));
            object.links(graph, !graph.sets.is_empty());
        }
        let changing = self.marks.iter().map(|shown| {
            let mut fields = mark_fields(shown.spot, shown.mark, graph);
            let key = if shown.value { "when" } else { "unless" };
            fields.insert(key.into(), json!(self.fact_names.get(shown.fact.index())));
            fields
        });
        let fixed = self.fixed_marks.iter().map(|&(spot, mark)| mark_fields(spot, mark, graph));
        object.list("marks", changing.chain(fixed).filter(|_| is_shown).collect());
        object.drawing(graph);
        object.finish()
    }

    fn move_fields(&self, mv: usize, graph: Option<&Graph>) -> Map<String, Value> {
        let (rule, name) = (&self.book.moves[mv], &self.move_names[mv]);
        let mut fields = Map::from_iter([("name".into(), json!(name))]);
        fields.extend(rule.by.map(|player| ("by".into(), json!(player))));
        self.put_condition(&mut fields, &rule.condition);
        self.put_facts(&mut fields, "removes", &rule.removes);
        self.put_facts(&mut fields, "adds", &rule.adds);
        fields.extend(rule.again.then(|| ("again".into(), json!(true))));
        if let Some((path, graph)) = self.paths.get(&mv).zip(graph) {
            let names = path.iter().map(|&vertex| json!(graph.names.get(vertex)));
            fields.insert("path".into(), names.collect());
        }
        match self.spots[mv].zip(graph) {
            Some((Spot::Vertex(vertex), graph)) if graph.names.get(vertex) == Some(name) => {}
            Some((spot, graph)) => put_spot(&mut fields, spot, graph),
            None => {}
        }
        fields
    }

    fn put_condition(&self, fields: &mut Map<String, Value>, condition: &Condition) {
        self.put_facts(fields, "needs", &condition.needs);
        self.put_facts(fields, "forbids", &condition.forbids);
    }

    /// By name, so that a board reads back to the same text however its facts are numbered.
    fn put_facts(&self, fields: &mut Map<String, Value>, key: &str, facts: &[Fact]) {
        let mut names: Vec<_> = facts.iter().map(|fact| &self.fact_names[fact.index()]).collect();
        names.sort_unstable();
        fields.extend((!names.is_empty()).then(|| (key.into(), json!(names))));
    }
}

fn mark_fields(spot: Spot, mark: Mark, graph: &Graph) -> Map<String, Value> {
    let mut fields = Map::from_iter([("show".into(), json!(mark))]);
    fields.extend(mark.label().map(|label| ("label".into(), json!(label))));
    put_spot(&mut fields, spot, graph);
    fields
}

fn put_spot(fields: &mut Map<String, Value>, spot: Spot, graph: &Graph) {
    match spot {
        Spot::Vertex(vertex) => fields.insert("vertex".into(), json!(graph.names.get(vertex))),
        Spot::Edge(edge) => fields.insert("edge".into(), json!(edge)),
    };
}

fn rounded(point: Point) -> Point {
    point.map(|coordinate| {
        if coordinate.abs() < 1e12 { (coordinate * 1000.0).round() / 1000.0 } else { coordinate }
    })
}
