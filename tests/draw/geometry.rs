//! The vertices and edges of an SVG picture, in pixels. It shares no code with the drawing.

type Point = [f64; 2];
type Segment = [Point; 2];

pub struct Drawing {
    vertices: Vec<Point>,
    has_cells: bool,
    edges: Vec<Vec<Point>>,
    /// The text of each label, and the middle of its baseline.
    labels: Vec<(String, Point)>,
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// The points of a path of `M`, `L` and `Q`. A curve is given by its middle and its end.
fn points(data: &str) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for command in data.split(['M', 'L', 'Q']).skip(1) {
        let numbers: Vec<f64> = command.split(' ').map(|number| number.parse().unwrap()).collect();
        assert!(numbers.iter().all(|number| number.is_finite()), "{data}");
        match (&numbers[..], points.last()) {
            (&[cx, cy, x, y], Some(&[x0, y0])) => {
                points.extend([[(x0 + 2.0 * cx + x) / 4.0, (y0 + 2.0 * cy + y) / 4.0], [x, y]]);
            }
            _ => points.push(numbers.try_into().unwrap()),
        }
    }
    points.dedup();
    points
}

fn side([a, b]: Segment, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn gap(point: Point, [a, b]: Segment) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy).max(1e-12);
    let along = along.clamp(0.0, 1.0);
    (a[0] + along * dx - point[0]).hypot(a[1] + along * dy - point[1])
}

fn is_far(one: Segment, other: Segment, margin: f64) -> bool {
    let is_before = |[a, b]: Segment, [c, d]: Segment, axis: usize| {
        a[axis].max(b[axis]) + margin < c[axis].min(d[axis])
    };
    (0..2).any(|axis| is_before(one, other, axis) || is_before(other, one, axis))
}

impl Drawing {
    pub fn read(svg: &str) -> Self {
        let starting =
            |start: &'static str| svg.lines().filter(move |line| line.starts_with(start));
        let vertex = |element: &str| match attribute(element, "d") {
            Some(shape) => points(shape.split('m').next().unwrap())[0],
            None => ["cx", "cy"].map(|name| attribute(element, name).unwrap().parse().unwrap()),
        };
        let edges =
            starting("<path class=\"edge").map(|edge| points(attribute(edge, "d").unwrap()));
        let label = |element: &str| {
            let text = element.split(['>', '<']).nth(1).unwrap().to_owned();
            let at = ["x", "y"].map(|name| attribute(element, name).unwrap().parse().unwrap());
            (!element.starts_with(" class=\"caption")).then_some((text, at))
        };
        Self {
            labels: svg.split("<text").skip(1).filter_map(label).collect(),
            vertices: starting("<g class=\"vertex").map(vertex).collect(),
            has_cells: svg.contains("class=\"cell") && svg.contains("class=\"bare"),
            edges: edges.collect(),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.vertices.len(), self.edges.len())
    }

    pub fn vertex(&self, index: usize) -> Point {
        self.vertices[index]
    }

    /// Two vertices or labels that lie on each other. A letter is taken to be 6 by 8 pixels.
    pub fn overlap(&self) -> Option<String> {
        // A name may stand in the middle of a cell.
        let vertices = self
            .vertices
            .iter()
            .filter(|_| !self.has_cells)
            .map(|&[x, y]| ("a vertex", [[x - 5.0, y - 5.0], [x + 5.0, y + 5.0]]));
        let labels = self.labels.iter().map(|(text, [x, y])| {
            let reach = 3.0 * text.chars().count() as f64;
            (text.as_str(), [[x - reach, y - 8.0], [x + reach, *y]])
        });
        let mut boxes: Vec<(&str, Segment)> = vertices.chain(labels).collect();
        boxes.sort_by(|one, other| one.1[0][0].total_cmp(&other.1[0][0]));
        boxes.iter().enumerate().find_map(|(index, &(one, area))| {
            let mut near =
                boxes[index + 1..].iter().take_while(|other| other.1[0][0] <= area[1][0]);
            let (other, _) = near.find(|other| !is_far(area, other.1, 0.0))?;
            Some(format!("{one} and {other}, at {:?}", area[0]))
        })
    }

    fn segments(&self) -> Vec<(usize, Segment)> {
        let paths = self.edges.iter().enumerate();
        paths
            .flat_map(|(edge, path)| path.windows(2).map(move |ends| (edge, [ends[0], ends[1]])))
            .collect()
    }

    fn ends_at(&self, edge: usize, point: Point) -> bool {
        [self.edges[edge].first(), self.edges[edge].last()].contains(&Some(&point))
    }

    /// Two edges that cross, touch or overlap anywhere but at a common vertex.
    pub fn crossing(&self) -> Option<(usize, usize)> {
        let segments = self.segments();
        segments.iter().enumerate().find_map(|(index, &(edge, one))| {
            let meets = |&&(other_edge, other): &&(usize, Segment)| {
                let straddles =
                    |line: Segment, [a, b]: Segment| side(line, a) * side(line, b) < 0.0;
                let touches = |line: Segment, ends: Segment| {
                    let is_common = |end| self.ends_at(edge, end) && self.ends_at(other_edge, end);
                    ends.into_iter().any(|end| gap(end, line) < 1e-6 && !is_common(end))
                };
                other_edge != edge
                    && !is_far(one, other, 0.0)
                    && (straddles(one, other) && straddles(other, one)
                        || touches(one, other)
                        || touches(other, one))
            };
            segments[..index].iter().find(meets).map(|other| (edge, other.0))
        })
    }

    /// A vertex, and an edge that passes it without ending there.
    pub fn vertex_near_an_edge(&self, pixels: f64) -> Option<(usize, usize)> {
        self.segments().into_iter().find_map(|(edge, segment)| {
            let is_near = |&at: &Point| {
                !is_far([at; 2], segment, pixels)
                    && gap(at, segment) < pixels
                    && !self.ends_at(edge, at)
            };
            self.vertices.iter().position(is_near).map(|vertex| (vertex, edge))
        })
    }

    /// The vertices around the outer face of a connected drawing with straight edges and no crossing.
    pub fn outer_face(&self) -> Vec<usize> {
        let at = |vertex: usize| self.vertices[vertex];
        let number = |point: &Point| self.vertices.iter().position(|other| other == point).unwrap();
        let ends = self.edges.iter().map(|path| [number(&path[0]), number(&path[path.len() - 1])]);
        let sides: Vec<_> = ends.flat_map(|[one, other]| [(one, other), (other, one)]).collect();
        let angle =
            |from: usize, to: usize| (at(to)[1] - at(from)[1]).atan2(at(to)[0] - at(from)[0]);
        let turn = |here: usize, back: f64| {
            let swept =
                |to: usize| (angle(here, to) - back - 1e-9).rem_euclid(std::f64::consts::TAU);
            let out = sides.iter().filter(|side| side.0 == here);
            *out.min_by(|one, other| swept(one.1).total_cmp(&swept(other.1))).unwrap()
        };
        let leftmost =
            (0..self.vertices.len()).min_by(|&one, &other| at(one)[0].total_cmp(&at(other)[0]));
        let first = turn(leftmost.unwrap(), std::f64::consts::PI);
        let next = |&(from, to): &(usize, usize)| {
            Some(turn(to, angle(to, from))).filter(|&side| side != first)
        };
        std::iter::successors(Some(first), next).map(|side| side.0).collect()
    }

    pub fn closest_vertices(&self) -> f64 {
        let pairs = self.vertices.iter().enumerate().flat_map(|(index, &one)| {
            self.vertices[..index].iter().map(move |&other| gap(one, [other; 2]))
        });
        pairs.fold(f64::INFINITY, f64::min)
    }
}
