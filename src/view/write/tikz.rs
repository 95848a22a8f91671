//! TikZ to edit by hand: styles at the top, and a named node for each vertex.
//!
//! TeX holds a whole picture in a memory of fixed size, and a node takes much of it. So in a picture
//! that would not fit, plain vertices are dots with no name, and many dots or lines share one path.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::svg::shapes::hue;
use crate::diagram::Point;
use crate::games::{Mark, Spot};
use crate::latex::escape;
use crate::view::line::step::Marked;
use crate::view::scene::edges::Edge;
use crate::view::scene::frames::Frames;
use crate::view::scene::geometry::{Bounds, rounded};
use crate::view::scene::label::{Label, printable};
use crate::view::scene::shape::{Look, Shape};
use crate::view::scene::strokes::Trace;
use crate::view::scene::tiling::Block;
use crate::view::scene::{Kind, STONE_RADIUS, Scene, Vertex};
use crate::{Error, ErrorKind, Result};

const PREAMBLE: &str = include_str!("tikz/preamble.tex");
/// A dot is a line of no length, with round ends.
const DOT_STYLES: &str = "  \\tikzset{
    vertex dot/.style={double=white, double distance=1.76mm},
    deleted vertex dot/.style={vertex dot, black!45, double=black!20},
    black stone dot/.style={line width=STONEmm},
    white stone dot/.style={double=white, double distance=STONEmm},
    to dot/.style={shorten >=1mm},
  }
";
/// Centimetres between neighbours. The preamble is written for this.
const UNIT: f64 = 0.8;
/// Small boards are so much smaller.
const ROW_SCALE: f64 = 0.55;
/// TeX has no length above 575 cm, so a picture larger than this many units is shrunk.
const MAX_EXTENT: f64 = 600.0;
/// TeX Live gives pdflatex 5 million words of memory. The rest is for LaTeX, and for a paper's packages.
const MAX_WORDS: usize = 3_000_000;
/// TeX Live's buffer holds 200,000 bytes.
const MAX_LINE_BYTES: usize = 190_000;
/// TikZ's time grows with the square of a path's length.
const PARTS_IN_A_PATH: usize = 100;

/// The words of memory that each thing takes, by `\tracingstats` in TeX Live 2022, rounded up.
mod words {
    pub(super) const NODE: usize = 860;
    pub(super) const TEXT: usize = 360;
    pub(super) const LETTER: usize = 6;
    pub(super) const PATH: usize = 130;
    pub(super) const POINT: usize = 32;
    pub(super) const BEND: usize = 120;
    pub(super) const ARROWHEAD: usize = 230;
}

struct Figure<'a> {
    scene: &'a Scene,
    marks: BTreeSet<Marked>,
    /// The name of each vertex's node. A dot has none.
    nodes: Vec<Option<String>>,
    has_dots: bool,
    origin: Point,
    scale: f64,
    tex: String,
    /// The memory that `tex` takes.
    words: usize,
}

pub(super) fn figure(frames: &Frames) -> Result<String> {
    for has_dots in [false, true] {
        let Figure { tex, words, .. } = Figure::of(frames, has_dots);
        if words <= MAX_WORDS && tex.lines().all(|line| line.len() <= MAX_LINE_BYTES) {
            return Ok(tex);
        }
    }
    let (scene, count) = (frames.first(), frames.boards.len());
    let (vertices, edges) = (count * scene.vertices.len(), count * scene.edges.len());
    let cause = format!(
        "this picture, of {vertices} vertices and {edges} edges, is more than pdflatex can hold: \
         draw it as SVG"
    );
    Err(Error::of_kind(ErrorKind::TooLarge, cause))
}

impl<'a> Figure<'a> {
    fn of(frames: &'a Frames, has_dots: bool) -> Self {
        let bounds = frames.bounds;
        let scale = (MAX_EXTENT / bounds.size()[0].max(bounds.size()[1])).min(1.0);
        // Labels do not shrink with the picture.
        let frame = bounds.padded(if scale < 1.0 { 4.0 / scale } else { 0.1 });
        // The board's own coordinates are easier to edit, so they are kept wherever TeX can take them.
        let is_near = frame.low.iter().chain(&frame.high).all(|edge| edge.abs() <= MAX_EXTENT);
        let mut figure = Self {
            scene: frames.first(),
            marks: BTreeSet::new(),
            nodes: Vec::new(),
            has_dots,
            origin: if is_near { [0.0; 2] } else { frame.low },
            scale,
            tex: String::new(),
            words: 0,
        };
        figure.head(frames, frame);
        if let [(scene, _)] = &frames.boards[..] {
            figure.board(scene);
            figure.tex += "\\end{tikzpicture}%\n";
        } else {
            for (scene, shift) in &frames.boards {
                let [x, y] = shift.map(|length| rounded(length * scale, 3));
                figure.tex += &format!("\\begin{{scope}}[shift={{({x}, {})}}]\n", 0.0 - y);
                figure.board(scene);
                figure.tex += "\\end{scope}\n";
            }
            figure.tex += "\\end{tikzpicture}}%\n";
        }
        figure.tex += "\\csname reductioend\\endcsname\n";
        figure
    }

    fn head(&mut self, frames: &Frames, frame: Bounds) {
        let (scene, is_row) = (self.scene, frames.boards.len() > 1);
        let unit = self.scale * UNIT * if is_row { ROW_SCALE } else { 1.0 };
        let [width, height] = frame.size().map(|side| rounded(side * unit + 0.8, 1));
        self.tex.extend(scene.caption.iter().map(|text| format!("% {}\n", printable(text))));
        self.tex += &PREAMBLE
            .replace("PAPER", &format!("{width}cm, {height}cm"))
            .replace(
                "SMALL",
                &if is_row { format!("\\scalebox{{{ROW_SCALE}}}{{") } else { String::new() },
            )
            .replace("PIECE", &rounded(scene.piece * self.scale, 2).to_string())
            .replace("TARGET", &rounded(20.0 * UNIT * scene.target_radius(), 1).to_string())
            .replace("TIP", if scene.arrows { ", -stealth" } else { "" });
        if self.has_dots {
            let stone = rounded(20.0 * UNIT * STONE_RADIUS * scene.piece * self.scale, 2);
            self.tex += &DOT_STYLES.replace("STONE", &stone.to_string());
        }
        let strokes = frames.boards.iter().flat_map(|(board, _)| &board.strokes);
        let shapes = scene.shapes.iter().chain(strokes.flat_map(|stroke| &stroke.shapes));
        self.tex.extend(shapes.map(|shape| shape.look).unique_by(|look| look.name).map(style));
        // TikZ would count the control points of curves, and so outgrow the page.
        let (low, high) = (self.point(frame.low), self.point(frame.high));
        self.tex += &format!("  \\useasboundingbox {low} rectangle {high};\n");
    }

    fn board(&mut self, scene: &'a Scene) {
        (self.scene, self.marks) = (scene, scene.shown_marks());
        self.nodes = node_names(scene).into_iter().map(Some).collect();
        let dots = self.vertices();
        self.edges();
        self.dots(&dots);
        self.shapes(true);
        self.pieces();
        self.behind();
        self.moves();
    }

    fn colour(&self, spot: Spot) -> Option<&'static str> {
        Scene::owner(&self.marks, spot).map(hue)
    }

    /// Writes the nodes, and gives the style and the place of each dot.
    fn vertices(&mut self) -> Vec<(String, Point)> {
        self.tex += "  % Vertices\n";
        let mut dots = Vec::new();
        for (index, vertex) in self.scene.vertices.iter().enumerate() {
            let is_deleted = self.marks.contains(&Marked::on_vertex(index, Mark::Deleted));
            let colour = self.colour(Spot::Vertex(index));
            let style = match (vertex.kind, colour) {
                (Kind::Plain, Some(colour)) => &format!("{colour} vertex"),
                (Kind::Plain, None) if is_deleted => "deleted vertex",
                (Kind::Plain, None) => "vertex",
                (Kind::Bare, _) => "coordinate",
                (Kind::Port, Some(colour)) => &format!("port, {colour} port"),
                (Kind::Port, None) => "port",
                (Kind::Blue, _) => "blue goal",
                (Kind::Red, _) => "red goal",
            };
            let is_plain = vertex.kind == Kind::Plain && colour.is_none();
            if self.has_dots && (is_plain || vertex.kind == Kind::Bare) {
                self.nodes[index] = None;
                dots.extend(
                    vertex.places().filter(|_| is_plain).map(|at| (format!("{style} dot"), at)),
                );
                vertex.label.iter().for_each(|label| self.text("vertex name", label));
            } else {
                self.named_node(style, &self.place(Spot::Vertex(index)), vertex);
            }
        }
        dots
    }

    fn named_node(&mut self, style: &str, node: &str, vertex: &Vertex) {
        self.tex += &format!("  \\node[{style}] {node} at {} {{}};", self.point(vertex.at));
        self.words += words::NODE;
        if let Some(label) = &vertex.label {
            let [x, y] = [0, 1].map(|axis| label.at[axis] - vertex.at[axis]);
            let (x, y, text) = (rounded(x, 2), rounded(-y, 2), escape(&label.text));
            self.tex += &format!(" \\path {node} +({x}, {y}) node[vertex name] {{{text}}};");
            self.words += words::TEXT + words::LETTER * text.len();
        }
        self.tex.push('\n');
        vertex.repeats.iter().for_each(|&at| self.node(style, &self.point(at)));
    }

    fn edges(&mut self) {
        self.tex += "  % Edges\n";
        let (scene, mut lines) = (self.scene, Vec::new());
        for (index, edge) in scene.drawn_edges() {
            let is_deleted = scene.deleting(index).iter().any(|marked| self.marks.contains(marked));
            let style = match self.colour(Spot::Edge(index)) {
                Some(colour) => &format!("{colour} link"),
                None if edge.marked => "marked link",
                None if is_deleted => "deleted link",
                None => ["link", "light link", "heavy link"][usize::from(edge.weight)],
            };
            // A path has one arrowhead.
            if self.has_dots && !scene.arrows && edge.via.is_empty() {
                lines.push((style.to_owned(), self.path(edge)));
                continue;
            }
            let edge = &if Scene::is_reversed(&self.marks, index) {
                edge.reversed()
            } else {
                edge.clone()
            };
            let end = if self.nodes[edge.to].is_none() { ", to dot" } else { "" };
            self.along_edge("  ", &format!("{style}{end}"), edge);
            self.words += if scene.arrows { words::ARROWHEAD } else { 0 };
        }
        self.draw_by_style(lines, 2);
    }

    /// They cover the ends of their edges.
    fn dots(&mut self, dots: &[(String, Point)]) {
        let dots = dots.iter().map(|(style, at)| (style.clone(), self.through(&[*at; 2])));
        // A double line is drawn twice.
        self.draw_by_style(dots.collect(), 4);
    }

    fn pieces(&mut self) {
        let scene = self.scene;
        self.tex += "  % The start, the pieces and the fault\n";
        let (mut dots, marks) = (Vec::new(), self.marks.clone());
        scene.start.into_iter().for_each(|start| self.piece("start", Spot::Vertex(start)));
        for marked in marks.iter().sorted_by_key(|marked| marked.is_token()) {
            let is_bare =
                marked.vertex().is_some_and(|vertex| scene.vertices[vertex].kind == Kind::Bare);
            match marked.mark {
                mark if scene.is_target(mark) => self.node("target", &self.place(marked.spot)),
                Mark::Black | Mark::White if self.has_dots => {
                    dots.push((stone_style(marked.mark) + " dot", scene.point(marked.spot)));
                }
                Mark::Black | Mark::White => self.piece(&stone_style(marked.mark), marked.spot),
                Mark::Colour(_) if is_bare => self.piece(&stone_style(marked.mark), marked.spot),
                Mark::SharedToken => self.piece("token", marked.spot),
                Mark::Token(side) => {
                    self.piece(&format!("{} token", hue(side)), marked.spot);
                    self.piece("token", marked.spot);
                }
                Mark::Goal(side) if !scene.is_shape(*marked) => {
                    self.piece(&format!("{} goal", hue(side)), marked.spot)
                }
                _ => {}
            }
        }
        self.dots(&dots);
        for Marked { spot, mark } in &marks {
            let Some(label) = mark.label() else { continue };
            let style = if Scene::is_dark(&marks, *spot) {
                "clue, on dark"
            } else if scene.needs_box(&marks, *spot) {
                "clue, boxed"
            } else {
                "clue"
            };
            self.text(style, &Label { at: scene.point(*spot), ..Label::new(label) });
        }
        scene.notes.iter().for_each(|note| self.text("note", note));
        for vertex in scene.vertices.iter().positions(|vertex| vertex.marked) {
            self.node("fault", &self.place(Spot::Vertex(vertex)));
        }
    }

    fn piece(&mut self, style: &str, spot: Spot) {
        let size = if self.scene.is_tiled { ", on cell" } else { "" };
        self.node(&format!("{style}{size}"), &self.place(spot));
    }

    fn shapes(&mut self, over: bool) {
        for shape in self.scene.shapes.iter().filter(|shape| shape.look.over == over) {
            let is_deleted =
                |vertex| self.marks.contains(&Marked::on_vertex(vertex, Mark::Deleted));
            self.shape(shape, if shape.vertex.is_some_and(is_deleted) { ", faded" } else { "" });
        }
    }

    fn shape(&mut self, Shape { look, points, .. }: &Shape, options: &str) {
        let end = if look.fill.is_some() { " -- cycle" } else { "" };
        self.draw(
            &format!("{}{options}", look.name),
            &(self.through(points) + end),
            2 * points.len(),
        );
    }

    /// What a move draws over the pieces.
    fn moves(&mut self) {
        for ghost in self.scene.strokes.iter().flat_map(|stroke| &stroke.ghosts) {
            self.piece(&(stone_style(ghost.mark) + ", faded"), ghost.spot);
        }
        for stroke in &self.scene.strokes {
            stroke
                .shapes
                .iter()
                .for_each(|shape| self.shape(shape, if stroke.loops { ", looping" } else { "" }));
            let player = ["first", "second"][stroke.colour as usize];
            let style =
                if stroke.is_on_dark { "stone number" } else { &format!("{player} number") };
            stroke.label.iter().for_each(|label| self.text(style, label));
        }
    }

    fn cells(&mut self) {
        let scene = self.scene;
        let cell = |(index, corners): (usize, Vec<Point>)| {
            let is_deleted =
                scene.is_tiled && self.marks.contains(&Marked::on_vertex(index, Mark::Deleted));
            let style = if is_deleted { "deleted cell" } else { "cell" };
            (style.to_owned(), self.through(&corners) + " -- cycle")
        };
        let (mut cells, points) =
            (scene.cells().enumerate().map(cell).collect_vec(), scene.cell.len() + 1);
        if !self.has_dots {
            return cells.iter().for_each(|(style, cell)| self.draw(style, cell, points));
        }
        if let Some(blocks) = scene.blocks_of_cells() {
            for Block { bounds, rulings } in blocks {
                let [low, high] = bounds.corners().map(|corner| self.point(corner));
                self.draw("cell", &format!("{low} rectangle {high}"), points);
                self.draw_lines("cell", &rulings);
            }
            cells.retain(|(style, _)| style != "cell");
        }
        self.draw_by_style(cells, points);
    }

    fn behind(&mut self) {
        let scene = self.scene;
        self.tex += "  % Cells, gadgets, sets, and the line of play\n";
        self.tex += "  \\begin{scope}[on background layer]\n";
        self.cells();
        for outline in &scene.outlines {
            if outline.is_hull() {
                let corners = outline.hull.iter().map(|&vertex| self.centre(vertex)).join(" -- ");
                // It is both filled and drawn.
                self.draw("gadget", &format!("{corners} -- cycle"), 2 * outline.hull.len());
            }
            self.draw_lines("gadget along", &outline.along);
        }
        self.shapes(false);
        scene.guides.iter().for_each(|ends| self.draw("guide", &self.through(ends), 2));
        for set in &scene.sets {
            self.draw_lines("set", &set.paths);
            set.hub.into_iter().for_each(|hub| self.node("hub", &self.point(hub)));
            self.text("gadget name", &set.label);
        }
        scene.outlines.iter().for_each(|outline| self.text("gadget name", &outline.label));
        for stroke in &scene.strokes {
            let player = ["first", "second"][stroke.colour as usize];
            let style = format!("{} move", if stroke.leaves_route { "off route" } else { player });
            match stroke.trace {
                Trace::Along(edge) => {
                    let style = style + if stroke.loops { ", looping" } else { "" };
                    self.along_edge("    ", &style, &scene.edges[edge]);
                }
                Trace::At(spot) => self.piece(&format!("{style}, halo"), spot),
                Trace::Arrow(_) => {}
            }
        }
        self.tex += "  \\end{scope}\n";
    }

    fn node(&mut self, style: &str, place: &str) {
        self.tex += &format!("    \\node[{style}] at {place} {{}};\n");
        self.words += words::NODE;
    }

    fn text(&mut self, style: &str, label: &Label) {
        let text = escape(&label.text);
        let size =
            if label.size == 1.0 { String::new() } else { format!(", scale={:.1}", label.size) };
        self.tex += &format!("    \\node[{style}{size}] at {} {{{text}}};\n", self.point(label.at));
        self.words += words::TEXT + words::LETTER * text.len();
    }

    fn draw(&mut self, style: &str, path: &str, points: usize) {
        self.tex += &format!("    \\draw[{style}] {path};\n");
        self.words += words::PATH + words::POINT * points;
    }

    fn draw_lines(&mut self, style: &str, lines: &[Vec<Point>]) {
        for lines in lines.chunks(PARTS_IN_A_PATH) {
            let path = lines.iter().map(|line| self.through(line)).join(" ");
            self.draw(style, &path, lines.iter().map(Vec::len).sum());
        }
    }

    /// Draws parts of paths, each with its style and of so many points, in few paths.
    fn draw_by_style(&mut self, parts: Vec<(String, String)>, points: usize) {
        for (style, parts) in parts.into_iter().into_group_map().into_iter().sorted() {
            for parts in parts.chunks(PARTS_IN_A_PATH) {
                self.draw(&style, &parts.join(" "), points * parts.len());
            }
        }
    }

    fn along_edge(&mut self, indent: &str, style: &str, edge: &Edge) {
        self.tex += &format!("{indent}\\draw[{style}] {};\n", self.path(edge));
        let bends = if edge.curve.is_some() { 1 } else { edge.via.len() };
        self.words += words::PATH + 2 * words::POINT + words::BEND * bends;
    }

    fn path(&self, edge: &Edge) -> String {
        let between = match edge.curve {
            Some([one, other]) => {
                format!(".. controls {} and {} ..", self.point(one), self.point(other))
            }
            None if edge.via.is_empty() => "--".to_owned(),
            None => format!("[bent] -- {} --", self.through(&edge.via)),
        };
        let [from, to] = [edge.from, edge.to].map(|end| self.place(Spot::Vertex(end)));
        format!("{from} {between} {to}")
    }

    fn through(&self, points: &[Point]) -> String {
        points.iter().map(|&point| self.point(point)).join(" -- ")
    }

    fn place(&self, spot: Spot) -> String {
        if let Spot::Vertex(vertex) = spot
            && let Some(node) = &self.nodes[vertex]
        {
            return format!("({node})");
        }
        self.point(self.scene.point(spot))
    }

    fn centre(&self, vertex: usize) -> String {
        match &self.nodes[vertex] {
            Some(node) => format!("({node}.center)"),
            None => self.point(self.scene.vertices[vertex].at),
        }
    }

    fn point(&self, point: Point) -> String {
        let [x, y] = [0, 1].map(|axis| (point[axis] - self.origin[axis]) * self.scale);
        format!("({}, {})", rounded(x, 3), rounded(-y, 3))
    }
}

fn stone_style(stone: Mark) -> String {
    match stone {
        Mark::Colour(side) => format!("{} vertex", hue(side)),
        _ => format!("{} stone", <&str>::from(stone)),
    }
}

/// The definition of a look's style.
fn style(look: Look) -> String {
    let colour = |hex: Option<&str>| {
        let Some(rgb) = hex.and_then(|hex| u32::from_str_radix(&hex[1..], 16).ok()) else {
            return "none".to_owned();
        };
        let [_, red, green, blue] = rgb.to_be_bytes();
        format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
    };
    let (fill, draw, width) =
        (colour(look.fill), colour(look.stroke), rounded(10.0 * UNIT * look.width, 2));
    format!(
        "  \\tikzset{{{}/.style={{fill={fill}, draw={draw}, line width={width}mm}}}}\n",
        look.name
    )
}

/// Each vertex's name in letters, digits and hyphens, with a number added where two would agree.
fn node_names(scene: &Scene) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let node = |(index, vertex): (usize, &Vertex)| {
        let mut name: String = vertex.name.chars().take(60).map(plain).collect();
        if !name.starts_with(|first: char| first.is_ascii_alphanumeric()) {
            name.insert(0, 'v');
        }
        while !taken.insert(name.clone()) {
            name += &format!("-{index}");
        }
        name
    };
    scene.vertices.iter().enumerate().map(node).collect()
}
