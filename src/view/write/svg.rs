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
use crate::view::scene::edges::Edge;
use crate::view::scene::geometry::{angle, at_angle};
use crate::view::scene::{Scene, Trace};

const STYLE: &str = include_str!("svg/style.css");

/// A number for each mark that some step shows.
pub(super) type MarkNumbers = BTreeMap<Marked, usize>;

/// The picture, with a key and the caption under it.
pub(super) fn figure(scene: &Scene) -> String {
    let bounds = scene.bounds();
    let (footer, size) = footer::under(scene, bounds);
    document(bounds.low, size, &(Board::of(scene, &MarkNumbers::new()).whole() + &footer))
}

/// The picture with no key and no caption, and with these marks ready to be shown.
pub(super) fn bare(scene: &Scene, numbers: &MarkNumbers) -> String {
    let bounds = scene.bounds();
    document(bounds.low, bounds.size(), &Board::of(scene, numbers).whole())
}

/// The key to these marks, as a picture of its own.
pub(super) fn key(scene: &Scene, numbers: &MarkNumbers) -> String {
    let marks = numbers.keys().chain(&scene.marks).copied().collect();
    let (key, [width, height]) = footer::key(scene, &marks, [0.1, 0.3], 30.0);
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
        Self { scene, shown: scene.last_marks(), numbers }
    }

    fn whole(&self) -> String {
        let layers = [self.ground(), self.moves(), self.edges(), self.vertices(), self.marks()];
        layers.concat().into_iter().map(|element| element + "\n").collect()
    }

    /// Cells, gadgets, faults and sets.
    fn ground(&self) -> Vec<String> {
        let scene = self.scene;
        let mut svg = scene.cells().map(|corners| path("cell", &polygon(corners))).collect_vec();
        for outline in &scene.outlines {
            svg.push(if outline.along.is_empty() {
                path(
                    "gadget",
                    &polygon(outline.hull.iter().map(|&corner| scene.vertices[corner].at)),
                )
            } else {
                path("gadget along", &outline.along.iter().map(|part| line(part)).join(""))
            });
        }
        let faults = scene.vertices.iter().filter(|vertex| vertex.marked);
        svg.extend(faults.map(|vertex| circle("fault", vertex.at, 15.0)));
        svg.extend(scene.guides.iter().map(|ends| path("guide", &line(ends))));
        for set in &scene.sets {
            svg.push(path("set", &set.paths.iter().map(|part| line(part)).join("")));
            svg.extend(set.hub.map(|hub| circle("hub", hub, 3.2)));
        }
        svg
    }

    fn moves(&self) -> Vec<String> {
        let drawn = self.scene.strokes().filter_map(|stroke| {
            let shape = match self.scene.trace(stroke.step)? {
                Trace::Along(points) => path("band", &line(&points)),
                Trace::At(at) => path("halo", &line(&[at; 2])),
            };
            let off = if stroke.step.leaves_route { " off-route" } else { "" };
            Some(format!(
                "<g class=\"move by-{}{off}\" data-move=\"{}\">{shape}{}</g>",
                hue(stroke.colour),
                stroke.number,
                text(stroke.label, "number"),
            ))
        });
        drawn.collect()
    }

    fn edges(&self) -> Vec<String> {
        let (scene, mut svg) = (self.scene, Vec::new());
        for (index, edge) in scene.edges.iter().enumerate() {
            let (data, deleting) = (line(&scene.path(edge)), scene.deleting(index));
            svg.extend(edge.marked.then(|| path("marked", &data)));
            svg.push(format!("<path {} d=\"{data}\"/>", self.deletable("edge", &deleting)));
            if scene.arrows {
                let class = self.deletable("head", &deleting);
                svg.push(format!("<path {class} d=\"{}\"/>", arrowhead(scene, edge)));
            }
        }
        svg
    }

    fn vertices(&self) -> Vec<String> {
        let scene = self.scene;
        let mut svg =
            Vec::from_iter(scene.start.map(|start| circle("start", scene.vertices[start].at, 8.0)));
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
        svg
    }

    fn marks(&self) -> Vec<String> {
        let scene = self.scene;
        let all: BTreeSet<_> = self.shown.iter().chain(self.numbers.keys()).copied().collect();
        let drawn = all
            .into_iter()
            .filter(|&marked| marked.mark != Mark::Deleted && !scene.is_shape(marked));
        let element = |marked: Marked| {
            let shape = match (marked.spot, marked.mark) {
                (Spot::Edge(edge), Mark::Colour(side)) => path(
                    &format!("claimed by-{}", hue(side)),
                    &line(&scene.path(&scene.edges[edge])),
                ),
                (Spot::Vertex(vertex), mark @ Mark::Colour(_)) => {
                    scene.vertices[vertex].places().map(|at| shapes::mark(mark, at)).join("")
                }
                (spot, mark) => shapes::mark(mark, scene.point(spot)),
            };
            let Some(number) = self.numbers.get(&marked) else { return shape };
            let class = if self.shown.contains(&marked) { "mark" } else { "mark ahead" };
            format!("<g class=\"{class}\" data-mark=\"{number}\">{shape}</g>")
        };
        drawn.sorted_by_key(|marked| marked.is_token()).map(element).collect()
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
    let corners = [(0.0, 0.0), (0.38, 0.22), (0.0, 0.16), (-0.38, 0.22)];
    polygon(corners.map(|(turn, length)| at_angle(tip, back + turn, length)))
}
