// Points, and where the parts of a scene are.

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(other[0] - one[0], other[1] - one[1]);

/** @param {Point} from @param {Point} to */
export const direction = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** @param {Point} from @param {number} angle @param {number} length @returns {Point} */
export const beside = ([x, y], angle, length) => [
  x + length * Math.cos(angle),
  y + length * Math.sin(angle),
];

/** An edge from the centre of one end to the centre of the other. @param {Scene} scene @param {number} edge */
export function pathOf({ vertices, edges }, edge) {
  const { from, via, to } = edges[edge];
  return [vertices[from].at, ...via, vertices[to].at];
}

/** A vertex's centre, or the middle of an edge. @param {Scene} scene @param {Spot} spot @returns {Point} */
export function pointOf(scene, { vertex, edge = 0 }) {
  if (vertex !== undefined) return scene.vertices[vertex].at;
  const path = pathOf(scene, edge);
  const [from, to] = path.slice(Math.floor(path.length / 2) - 1);
  return beside(from, direction(from, to), distance(from, to) / 2);
}

/** The vertex within `reach` of a point, or else the edge whose middle is, or neither.
 * @param {Scene} scene @param {Point} point @param {number} reach @returns {Spot} */
export function spotAt(scene, point, reach) {
  /** @param {Point[][]} places */
  const nearest = (places) => {
    const gaps = places.map((points) => Math.min(...points.map((at) => distance(at, point))));
    const least = gaps.reduce((one, other) => Math.min(one, other), reach);
    return least < reach ? gaps.indexOf(least) : undefined;
  };
  const vertex = nearest(scene.vertices.map(({ at, repeats }) => [at, ...repeats]));
  if (vertex !== undefined) return { vertex };
  return { edge: nearest(scene.edges.map((_, edge) => [pointOf(scene, { edge })])) };
}

/** Points that span all that a scene draws. @param {Scene} scene */
export const extentOf = ({ vertices, edges, sets, shapes }) => [
  ...shapes.flatMap(({ points }) => points),
  ...vertices.map(({ at }) => at),
  ...edges.flatMap(({ via }) => via),
  ...sets.flatMap(({ paths, label }) => [...paths.flat(), label.at]),
];

/** Where a point in a board file's coordinates is drawn. @param {Scene} scene @param {Point} point @returns {Point} */
export const toScene = ({ axes: [[a, b], [c, d]] }, [x, y]) => [a * x + c * y, b * x + d * y];

/** @param {Scene} scene @param {Point} point @returns {Point} */
export function toFile({ axes: [[a, b], [c, d]] }, [x, y]) {
  const area = a * d - b * c;
  return [(d * x - c * y) / area, (a * y - b * x) / area];
}
