//! DOT, with our layout pinned. Without its `layout` line, Graphviz lays the graph out afresh.

mod background;
pub(crate) mod text;

use std::collections::BTreeSet;

use self::text::{SCALE, caption, id, label, point};
use crate::diagram::Point;
use crate::game::Player;
use crate::games::{Mark, Spot};
use crate::view::line::step::Marked;
use crate::view::scene::geometry::{Bounds, between, towards};
use crate::view::scene::outlines::MARGIN;
use crate::view::scene::strokes::Trace;
use crate::view::scene::{Kind, STONE_RADIUS, Scene};

const STYLE: &str = "  layout=nop2; outputorder=edgesfirst; pad=0.2
  graph [fontname=Helvetica, fontsize=11]
  node [shape=circle, label=\"\", width=0.13, fixedsize=true, style=filled, fillcolor=white, fontname=Helvetica, fontsize=10]
  edge [arrowsize=0.6, fontname=\"Helvetica-Bold\", fontsize=10]
";

const WEIGHTS: [&str; 3] = ["", ", color=\"#d9402f\"", ", color=\"#1f5fbf\", penwidth=2.5"];
const BLUE_GOAL: &str = ", shape=square, width=0.17, color=\"#2b7bd6\", fillcolor=\"#2b7bd6\"";
const RED_GOAL: &str =
    ", shape=triangle, width=0.22, height=0.2, color=\"#d9402f\", fillcolor=\"#d9402f\"";

pub(super) fn figure(scene: &Scene) -> String {
    let (kind, joint) = if scene.directed { ("digraph", "->") } else { ("graph", "--") };
    let ids: Vec<_> = scene.vertices.iter().map(|vertex| id(&vertex.name)).collect();
    let (mut bounds, marks) = (scene.bounds(), scene.shown_marks());
    let mut dot = format!("{kind} board {{\n{STYLE}");
    for (index, id) in ids.iter().enumerate() {
        dot += &format!("  {id} [{}]\n", vertex(scene, &marks, index));
    }
    for (index, (edge, look)) in scene.edges.iter().zip(edge_looks(scene, &marks)).enumerate() {
        let look = look + if scene.directed && !scene.arrows { ", arrowhead=none" } else { "" };
        let (mut ends, mut path) = ([&ids[edge.from], &ids[edge.to]], scene.path(edge));
        if !scene.is_tiled && scene.vertices[edge.to].kind == Kind::Bare {
            for gate in [edge.from, edge.to] {
                // Nothing covers an edge here, so a wire stops short of the middle of a symbol.
                if scene.vertices[gate].radius > 0.2 {
                    path.remove(0);
                    path[0] = towards(path[0], path[1], 0.2);
                }
                path.reverse();
            }
        }
        if Scene::is_reversed(&marks, index) {
            ends.reverse();
            path.reverse();
        }
        let [from, to] = ends;
        dot += &format!("  {from} {joint} {to} [pos=\"{}\"{look}]\n", spline(scene, path));
    }
    for (index, outline) in
        scene.outlines.iter().enumerate().filter(|(_, outline)| outline.is_hull())
    {
        let area = Bounds::of(outline.hull.iter().map(|&vertex| scene.vertices[vertex].at));
        let members: Vec<_> = outline.members.iter().map(|&vertex| ids[vertex].as_str()).collect();
        dot += &format!(
            "  subgraph cluster_{index} {{ graph [label={}, lp=\"{}\", bb=\"{}\", style=rounded, color=gray70, fontcolor=gray35]; {} }}\n",
            label(&outline.label.text),
            point(outline.label.at),
            rectangle(area.padded(MARGIN)),
            members.join("; "),
        );
    }
    if !scene.caption.is_empty() {
        let height = 0.4 * scene.caption.len() as f64;
        let below = [bounds.low[0].midpoint(bounds.high[0]), bounds.high[1] + height / 2.0];
        dot += &format!("  graph [label={}, lp=\"{}\"]\n", caption(&scene.caption), point(below));
        let longest = scene.caption.iter().map(|paragraph| paragraph.chars().count()).max();
        let half_width = 0.075 * longest.unwrap_or(0) as f64;
        let corners =
            [-1.0, 1.0].map(|side| [below[0] + side * half_width, below[1] + height / 2.0]);
        bounds = Bounds::of(corners.into_iter().chain([bounds.low, bounds.high]));
    }
    if let Some(drawing) = background::of(scene, &marks) {
        dot += &format!("  graph [_background={}, bb=\"{}\"]\n", id(&drawing), rectangle(bounds));
    }
    dot + "}\n"
}

fn vertex(scene: &Scene, marks: &BTreeSet<Marked>, index: usize) -> String {
    let vertex = &scene.vertices[index];
    let mut attributes = format!("pos=\"{}\"", point(vertex.at));
    let own = || {
        marks
            .range(Marked::on_vertex(index, Mark::Deleted)..)
            .take_while(|marked| marked.vertex() == Some(index))
    };
    let has_piece = scene.start == Some(index)
        || own().any(|marked| {
            !matches!(marked.mark, Mark::Text(_) | Mark::Deleted) && !scene.is_target(marked.mark)
        });
    attributes += match vertex.kind {
        Kind::Plain => "",
        Kind::Bare if has_piece => "",
        Kind::Bare => ", color=transparent, fillcolor=transparent",
        Kind::Port => ", shape=diamond, width=0.19, height=0.19, fillcolor=black",
        Kind::Blue => BLUE_GOAL,
        Kind::Red => RED_GOAL,
    };
    let has = |mark| marks.contains(&Marked::on_vertex(index, mark));
    let looks = [
        (scene.start == Some(index), ", peripheries=2"),
        (has(Mark::Deleted) && !scene.is_tiled, ", color=gray55, fillcolor=gray80"),
        (has(Mark::Colour(Player::First)), ", fillcolor=\"#2b7bd6\""),
        (has(Mark::Colour(Player::Second)), ", fillcolor=\"#d9402f\""),
        (has(Mark::Black), ", fillcolor=black"),
        (vertex.kind == Kind::Bare && !scene.puzzle && has(Mark::Goal(Player::First)), BLUE_GOAL),
        (vertex.kind == Kind::Bare && !scene.puzzle && has(Mark::Goal(Player::Second)), RED_GOAL),
        (has(Mark::SharedToken), ", color=black, penwidth=3"),
        (has(Mark::Token(Player::First)), ", color=\"#2b7bd6\", fillcolor=black, penwidth=5"),
        (has(Mark::Token(Player::Second)), ", color=\"#d9402f\", fillcolor=black, penwidth=5"),
    ];
    attributes.extend(looks.into_iter().filter_map(|(applies, look)| applies.then_some(look)));
    if has(Mark::Black)
        || has(Mark::White)
        || scene.is_tiled && own().any(|marked| marked.mark.is_stone())
    {
        attributes += &format!(", width={:.2}", 2.0 * STONE_RADIUS * scene.piece * SCALE / 72.0);
    }
    if let Some(text) = own().find_map(|marked| marked.mark.label()) {
        let colour = if Scene::is_dark(marks, Spot::Vertex(index)) { "white" } else { "black" };
        let size = 10.0 * scene.piece;
        attributes += &format!(
            ", fixedsize=shape, label={}, fontsize={size:.0}, fontcolor={colour}",
            label(text)
        );
    }
    attributes.extend(
        vertex
            .label
            .iter()
            .map(|name| format!(", xlabel={}, xlp=\"{}\"", label(&name.text), point(name.at))),
    );
    attributes
}

fn edge_looks(scene: &Scene, marks: &BTreeSet<Marked>) -> Vec<String> {
    let look = |edge: usize| match Scene::owner(marks, Spot::Edge(edge)) {
        Some(side) => format!(", penwidth=3, color=\"{}\"", background::colour(side)),
        None if scene.edges[edge].hidden => ", style=invis".to_owned(),
        None if scene.deleting(edge).iter().any(|marked| marks.contains(marked)) => {
            ", style=dashed, color=gray50".to_owned()
        }
        None => WEIGHTS[usize::from(scene.edges[edge].weight)].to_owned(),
    };
    let mut looks: Vec<_> = (0..scene.edges.len()).map(look).collect();
    for stroke in &scene.strokes {
        let Trace::Along(edge) = stroke.trace else { continue };
        // An arc of constraint logic keeps the look of its weight.
        if scene.edges[edge].weight > 0 {
            continue;
        }
        let colour = background::colour(stroke.colour);
        looks[edge] = format!(
            ", style=dashed, penwidth={}, color=\"{colour}\"",
            if stroke.leaves_route { 4 } else { 2 },
        );
    }
    for (look, edge) in looks.iter_mut().zip(&scene.edges) {
        look.push_str(if edge.marked { ", color=orange, penwidth=3" } else { "" });
    }
    looks
}

fn rectangle(Bounds { low, high }: Bounds) -> String {
    format!("{},{}", point([low[0], high[1]]), point([high[0], low[1]]))
}

/// Graphviz takes only cubic splines, so each straight piece is given as one.
fn spline(scene: &Scene, mut path: Vec<Point>) -> String {
    let mut words = Vec::new();
    if let (true, [.., before, end]) = (scene.arrows, &mut path[..]) {
        words.push(format!("e,{}", point(towards(*end, *before, 0.13))));
        *end = towards(*end, *before, 0.28);
    }
    words.push(point(path[0]));
    for ends in path.windows(2) {
        words.extend([1.0, 2.0, 3.0].map(|thirds| point(between(ends[0], ends[1], thirds / 3.0))));
    }
    words.join(" ")
}
