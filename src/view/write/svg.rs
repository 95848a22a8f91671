//! SVG. Looks are in one style sheet. For the HTML page, whatever play changes carries the number of
//! its mark or its move, so that the page can show any step.

mod footer;
pub(super) mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use self::shapes::{circle, escape, hue, line, path, pixels, polygon, text};
use crate::diagram::Point;
use crate::games::{Mark, Spot};
use crate::view::line::step::Marked;
use crate::view::scene::Scene;
use crate::view::scene::edges::Edge;
use crate::view::scene::frames::Frames;
use crate::view::scene::geometry::{Bounds, angle, at_angle};
use crate::view::scene::label::Label;
use crate::view::scene::shape::Shape;
use crate::view::scene::strokes::{Stroke, Trace};

const STYLE: &str = include_str!("svg/style.css");

/// A number for each mark that some step shows.
pub(super) type MarkNumbers = BTreeMap<Marked, usize>;

/// The picture, with a key and the caption under it.
pub(super) fn figure(frames: &Frames) -> String {
    let (footer, size) = footer::under(frames);
    let board = |(scene, shift): &(Scene, Point)| {
        let board = Board::of(scene, &MarkNumbers::new()).whole(&scene.strokes);
        if frames.boards.len() == 1 {
            return board;
        }
        format!("<g transform=\"translate({})\">\n{board}</g>\n", shapes::pair(*shift))
    };
    document(frames.bounds.low, size, &(frames.boards.iter().map(board).join("") + &footer))
}

/// The picture with no key and no caption, and with these marks ready to be shown. Arrows and the moves
/// of a puzzle would pile up, so the page draws just the latest of those, with [`trail`].
pub(super) fn bare(scene: &Scene, numbers: &MarkNumbers) -> String {
    let bounds = scene.bounds();
    let kept = scene.strokes.iter().filter(|stroke| !scene.puzzle && stroke.shapes.is_empty());
    document(
        bounds.low,
        bounds.size(),
        &Board::of(scene, numbers).whole(&kept.cloned().collect_vec()),
    )
}

/// What a move draws under the edges, and what over the pieces.
pub(super) fn trail(scene: &Scene, stroke: &Stroke) -> [String; 2] {
    let under = match stroke.trace {
        Trace::Along(edge) => path("band", &line(&scene.path(&scene.edges[edge]))),
        Trace::At(spot) => {
            shapes::sized(scene.point(spot), scene.piece.min(1.7 * scene.scale.max(1.0)), |at| {
                path("halo", &line(&[at; 2]))
            })
        }
        Trace::Arrow(_) => String::new(),
    };
    let ghost = |marked: &Marked| {
        format!("<g class=\"ghost\">{}</g>", piece(scene, marked.mark, scene.point(marked.spot)))
    };
    let number = if stroke.is_on_dark { "number on-dark" } else { "number" };
    let under = under + &stroke.ghosts.iter().map(ghost).join("");
    let over = (stroke.shapes.iter().map(|shape| shapes::shape(shape, "class=\"arrow\"")))
        .chain(stroke.label.iter().map(|label| text(label, number)))
        .join("");
    let off = if stroke.leaves_route { " off-route" } else { "" };
    let class =
        format!("by-{}{off}{}", hue(stroke.colour), if stroke.loops { " loop" } else { "" });
    [under, over].map(|part| format!("<g class=\"{class}\">{part}</g>"))
}

/// A mark at the size that the scene gives to pieces.
fn piece(scene: &Scene, mark: Mark, at: Point) -> String {
    if scene.is_target(mark) {
        return circle("target", at, pixels([scene.target_radius(); 2])[0]);
    }
    shapes::sized(at, scene.piece, |at| shapes::mark(mark, at))
}

/// The key to these marks, as a picture of its own.
pub(super) fn key(scene: &Scene, numbers: &MarkNumbers) -> String {
    let marks = numbers.keys().chain(&scene.marks).copied().collect();
    let (key, [width, height]) = footer::key(scene, &marks, &scene.strokes, [0.1, 0.3], 30.0);
    document([0.0; 2], [width + 0.2, height + 0.6], &key)
}

fn document(corner: Point, size: Point, body: &str) -> String {
    let ([x, y], [width, height]) = (pixels(corner), pixels(size));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"reductio\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n<style>\n{STYLE}</style>\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

struct Board<'a> {
    scene: &'a Scene,
    shown: BTreeSet<Marked>,
    numbers: &'a MarkNumbers,
}

impl<'a> Board<'a> {
    fn of(scene: &'a Scene, numbers: &'a MarkNumbers) -> Self {
        Self { scene, shown: scene.shown_marks(), numbers }
    }

    fn whole(&self, strokes: &[Stroke]) -> String {
        let (mut under, mut over) = (Vec::new(), Vec::new());
        for stroke in strokes {
            let ([low, high], number) = (trail(self.scene, stroke), stroke.number);
            under.push(format!("<g class=\"move\" data-move=\"{number}\">{low}</g>"));
            over.push(format!("<g class=\"move\" data-over=\"{number}\">{high}</g>"));
        }
        // The page draws the latest move in these.
        for layer in [&mut under, &mut over].into_iter().filter(|_| !self.numbers.is_empty()) {
            layer.push("<g class=\"latest\"></g>".to_owned());
        }
        let layers = [
            self.ground(),
            under,
            self.edges(),
            self.marks(true),
            self.shapes(true),
            self.vertices(),
            self.marks(false),
            over,
        ];
        layers.concat().into_iter().map(|element| element + "\n").collect()
    }

    fn shapes(&self, over: bool) -> Vec<String> {
        let element = |shape: &Shape| {
            let deleting = shape.vertex.map(|vertex| Marked::on_vertex(vertex, Mark::Deleted));
            let class = format!("shape {}", shape.look.name.replace(' ', "-"));
            shapes::shape(shape, &self.deletable(&class, deleting.as_slice()))
        };
        self.scene.shapes.iter().filter(|shape| shape.look.over == over).map(element).collect()
    }

    /// Cells, gadgets, faults and sets.
    fn ground(&self) -> Vec<String> {
        let scene = self.scene;
        let cell = |(index, corners)| {
            let deleting = scene.is_tiled.then_some(Marked::on_vertex(index, Mark::Deleted));
            format!(
                "<path {} d=\"{}\"/>",
                self.deletable("cell", deleting.as_slice()),
                polygon(corners)
            )
        };
        let mut svg = scene.cells().enumerate().map(cell).collect_vec();
        for outline in scene.outlines.iter().filter(|outline| !outline.hull.is_empty()) {
            svg.push(if outline.along.is_empty() {
                path(
                    "gadget",
                    &polygon(outline.hull.iter().map(|&corner| scene.vertices[corner].at)),
                )
            } else {
                path("gadget along", &outline.along.iter().map(|part| line(part)).join(""))
            });
        }
        svg.extend(self.shapes(false));
        let faults = scene.vertices.iter().filter(|vertex| vertex.marked);
        svg.extend(
            faults
                .map(|vertex| circle("fault", vertex.at, if scene.is_tiled { 19.0 } else { 15.0 })),
        );
        svg.extend(scene.guides.iter().map(|ends| path("guide", &line(ends))));
        for set in &scene.sets {
            svg.push(path("set", &set.paths.iter().map(|part| line(part)).join("")));
            svg.extend(set.hub.map(|hub| circle("hub", hub, 3.2)));
        }
        svg
    }

    fn edges(&self) -> Vec<String> {
        let (scene, mut svg) = (self.scene, Vec::new());
        for (index, edge) in scene.drawn_edges() {
            let (data, deleting) = (line(&scene.path(edge)), scene.deleting(index));
            let weight = ["", " light", " heavy"][usize::from(edge.weight)];
            svg.extend(edge.marked.then(|| path("marked", &data)));
            svg.push(format!(
                "<path {} d=\"{data}\"/>",
                self.deletable(&format!("edge{weight}"), &deleting)
            ));
            if !scene.arrows {
                continue;
            }
            let class = self.deletable(&format!("head{weight}"), &deleting);
            let head = |is_reversed| {
                format!(
                    "<path {class} d=\"{}\"/>",
                    arrowhead(scene, &if is_reversed { edge.reversed() } else { edge.clone() })
                )
            };
            let is_reversed = Scene::is_reversed(&self.shown, index);
            match self.numbers.get(&Marked { spot: Spot::Edge(index), mark: Mark::Reversed }) {
                None => svg.push(head(is_reversed)),
                Some(number) => {
                    svg.extend([("unless", false), ("mark", true)].map(|(key, reversed)| {
                        let ahead = if reversed == is_reversed { "" } else { " ahead" };
                        format!(
                            "<g class=\"mark{ahead}\" data-{key}=\"{number}\">{}</g>",
                            head(reversed)
                        )
                    }))
                }
            }
        }
        svg
    }

    fn vertices(&self) -> Vec<String> {
        let scene = self.scene;
        let ring = |start: usize| {
            shapes::sized(scene.vertices[start].at, scene.piece, |at| circle("start", at, 8.0))
        };
        let mut svg = Vec::from_iter(scene.start.map(ring));
        for (index, vertex) in scene.vertices.iter().enumerate() {
            svg.push(format!(
                "<g {}><title>{}</title>{}{}</g>",
                self.deletable("vertex", &[Marked::on_vertex(index, Mark::Deleted)]),
                escape(&vertex.name),
                vertex.places().map(|at| shapes::vertex(vertex.kind, at)).join(""),
                vertex.label.as_ref().map_or(String::new(), |label| text(label, "name")),
            ));
        }
        let titles = scene.outlines.iter().map(|outline| &outline.label);
        svg.extend(
            titles.chain(scene.sets.iter().map(|set| &set.label)).map(|label| text(label, "title")),
        );
        svg.extend(scene.notes.iter().map(|note| text(note, "note")));
        svg
    }

    /// The colours of edges lie under the vertices, and all other marks over them.
    fn marks(&self, under: bool) -> Vec<String> {
        let scene = self.scene;
        let all: BTreeSet<_> = self.shown.iter().chain(self.numbers.keys()).copied().collect();
        let drawn = all.into_iter().filter(|&marked| {
            !matches!(marked.mark, Mark::Deleted | Mark::Reversed) && !scene.is_shape(marked)
        });
        let is_under = |marked: &Marked| {
            matches!((marked.spot, marked.mark), (Spot::Edge(_), Mark::Colour(_)))
        };
        let drawn = drawn.filter(|marked| is_under(marked) == under);
        let element = |marked: Marked| {
            let shape = match (marked.spot, marked.mark) {
                (Spot::Edge(edge), Mark::Colour(side)) => path(
                    &format!("claimed by-{}", hue(side)),
                    &line(&scene.path(&scene.edges[edge])),
                ),
                (Spot::Vertex(vertex), mark @ Mark::Colour(_)) => {
                    scene.vertices[vertex].places().map(|at| piece(scene, mark, at)).join("")
                }
                (spot, mark @ Mark::Text(_)) if Scene::is_dark(&self.shown, spot) => {
                    format!("<g class=\"on-dark\">{}</g>", piece(scene, mark, scene.point(spot)))
                }
                (spot, mark @ Mark::Text(_)) if scene.needs_box(&self.shown, spot) => {
                    let (at, label) =
                        (scene.point(spot), Label::new(mark.label().unwrap_or_default()));
                    let Bounds { low, high } = label.bounds_at(at).padded(0.07);
                    let corners = [low, [high[0], low[1]], high, [low[0], high[1]]];
                    path("box", &polygon(corners)) + &shapes::mark(mark, at)
                }
                (spot, mark) => piece(scene, mark, scene.point(spot)),
            };
            let Some(number) = self.numbers.get(&marked) else { return shape };
            let class = if self.shown.contains(&marked) { "mark" } else { "mark ahead" };
            format!("<g class=\"{class}\" data-mark=\"{number}\">{shape}</g>")
        };
        drawn
            .sorted_by_key(|marked| (marked.mark.label().is_some(), marked.is_token()))
            .map(element)
            .collect()
    }

    /// The attributes of something that any of these marks has shown deleted.
    fn deletable(&self, class: &str, marks: &[Marked]) -> String {
        let state =
            if marks.iter().any(|marked| self.shown.contains(marked)) { " deleted" } else { "" };
        match marks.iter().filter_map(|marked| self.numbers.get(marked)).join(" ") {
            numbers if numbers.is_empty() => format!("class=\"{class}{state}\""),
            numbers => format!("class=\"{class}{state}\" data-deleted=\"{numbers}\""),
        }
    }
}

fn arrowhead(scene: &Scene, edge: &Edge) -> String {
    let end = scene.vertices[edge.to].at;
    let back = angle(end, edge.via.last().copied().unwrap_or(scene.vertices[edge.from].at));
    let tip = at_angle(end, back, if scene.start == Some(edge.to) { 0.21 } else { 0.13 });
    let size = [1.0, 1.25, 1.7][usize::from(edge.weight)];
    let corners = [(0.0, 0.0), (0.38, 0.22), (0.0, 0.16), (-0.38, 0.22)];
    polygon(corners.map(|(turn, length)| at_angle(tip, back + turn, size * length)))
}
