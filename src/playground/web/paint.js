// Painting a scene and its marks, in the look of the SVG pictures. Details go as they become too
// small to see.

import { SHAPES_SCALE } from "./pen.js";
import { beside, direction, pathOf, pointOf } from "./plane.js";

/** @import { Pen } from "./pen.js" */

const INK = "#1f2933";
const FADED = "#8b939e";
const SHADE = "#eef0f3";
const FAULT = "#d97706";
const COLOURS = { blue: "#2b7bd6", red: "#d9402f" };
const BANDS = { blue: "#a9cdf5", red: "#f6b8ae", offRoute: "#fbc531" };
/** The pixels between neighbours from which text can be read. */
const TEXT_SCALE = 22;

/** @type {[Mark | "port", string, Point[]][]} */
// prettier-ignore
const POLYGONS = [
  ["blue-goal", COLOURS.blue, [[-0.15, -0.15], [0.15, -0.15], [0.15, 0.15], [-0.15, 0.15]]],
  ["red-goal", COLOURS.red, [[0, -0.225], [0.2, 0.125], [-0.2, 0.125]]],
  ["port", INK, [[0, -0.175], [0.175, 0], [0, 0.175], [-0.175, 0]]],
];

/** @param {Point} at @param {Point[]} corners @returns {Point[]} */
const around = ([x, y], corners) => corners.map(([across, down]) => [x + across, y + down]);

/** @param {(Mark | "port")[]} looks @returns {"blue" | "red" | undefined} */
const ownerOf = (looks) =>
  looks.includes("blue") ? "blue" : looks.includes("red") ? "red" : undefined;

/** @param {Pen} pen @param {Scene} scene @param {Overlay} overlay */
export function paint(pen, scene, overlay) {
  const { marks = scene.marks, steps = [], rings = [], fault = [] } = overlay;
  const { scale } = pen;
  /** @type {(Mark | "port")[][][]} */
  const [onVertices, onEdges] = [scene.vertices, scene.edges].map((items) => items.map(() => []));
  for (const { vertex, edge = 0, mark } of marks)
    (vertex === undefined ? onEdges[edge] : onVertices[vertex])?.push(mark);
  scene.vertices.forEach(({ kind }, vertex) => kind === "port" && onVertices[vertex].push(kind));

  paintBackground(pen, scene, overlay);
  for (const { vertex } of fault)
    if (vertex !== undefined)
      pen.disc(scene.vertices[vertex].at, Math.max(11, 0.38 * scale), "#fde0b5", FAULT, 2);
  steps.slice(1).forEach(({ spot, edge, leaves_route }, index) => {
    const isBlue = (steps[index].mover === "first") !== scene.swapped;
    const band = BANDS[leaves_route ? "offRoute" : isBlue ? "blue" : "red"];
    if (edge !== null) pen.line(pathOf(scene, edge), band, Math.max(3, scale / 5));
    else if (spot) pen.disc(pointOf(scene, spot), 0.27 * scale, band, "");
  });
  for (const { edge } of fault)
    if (edge !== undefined) pen.line(pathOf(scene, edge), FAULT, Math.max(2.5, 0.09 * scale));
  scene.edges.forEach(({ from, to }, edge) => {
    const looks = [onEdges[edge], onVertices[from], onVertices[to]];
    paintEdge(pen, scene, edge, looks.flat().includes("deleted"), ownerOf(looks[0]));
  });
  if (scene.start !== null)
    pen.disc(scene.vertices[scene.start].at, Math.max(3, 0.2 * scale), "#fff", INK);
  scene.vertices.forEach(({ at, repeats }, vertex) =>
    [at, ...repeats].forEach((point) => paintVertex(pen, point, onVertices[vertex])),
  );
  if (scale >= TEXT_SCALE) {
    pen.labels(scene.vertices, "", INK);
    pen.labels([...scene.outlines, ...scene.sets], "italic", "#52606d");
  }
  for (const token of marks.filter(({ mark }) => mark.endsWith("token"))) {
    const colour = { "blue-token": COLOURS.blue, "red-token": COLOURS.red }[String(token.mark)];
    const at = pointOf(scene, token);
    if (colour) pen.disc(at, Math.max(6, 0.2 * scale), colour, INK);
    pen.disc(at, Math.max(colour ? 2 : 4.5, (colour ? 0.06 : 0.1) * scale), INK, "#fff");
  }
  paintRings(pen, scene, rings);
}

/** Cells, gadgets and sets. @param {Pen} pen @param {Scene} scene @param {Overlay} overlay */
function paintBackground(pen, { vertices, cell, outlines, guides, sets }, { chosenSet }) {
  const { scale } = pen;
  if (cell.length > 0)
    vertices.forEach(({ at }) => pen.polygon(around(at, cell), "#f6f1e4", "#cdc3a8"));
  for (const { hull, along } of scale >= SHAPES_SCALE / 2 ? outlines : []) {
    along.forEach((path) => pen.line(path, SHADE, 0.55 * scale));
    const corners = along.length > 0 ? [] : hull.map((vertex) => vertices[vertex].at);
    pen.polygon(corners, SHADE, SHADE, 0.72 * scale);
  }
  guides.forEach((ends) => pen.line(ends, "#dfe3e8", 1));
  sets.forEach(({ paths, hub }, index) => {
    const colour = index === chosenSet ? "#6d28d9" : "#7c9c8b";
    paths.forEach((path) => pen.line(path, colour, Math.max(1, 0.06 * scale)));
    if (hub) pen.disc(hub, 0.08 * scale, colour, "");
  });
}

/**
 * @param {Pen} pen @param {Scene} scene @param {number} edge
 * @param {boolean} isDeleted @param {"blue" | "red" | undefined} owner
 */
function paintEdge(pen, scene, edge, isDeleted, owner) {
  const [{ scale }, path] = [pen, pathOf(scene, edge)];
  const colour = owner ? COLOURS[owner] : isDeleted ? FADED : INK;
  const width = Math.max(0.3, Math.min(1, scale / 8), 0.03 * scale);
  pen.line(path, colour, owner ? 3 * width : width, isDeleted && !owner);
  if (!scene.arrows || scale < SHAPES_SCALE) return;
  const [before, end] = path.slice(-2);
  const back = direction(end, before);
  const tip = beside(end, back, scene.edges[edge].to === scene.start ? 0.21 : 0.13);
  pen.polygon([tip, ...[0.38, -0.38].map((turn) => beside(tip, back + turn, 0.22))], colour);
}

/** @param {Pen} pen @param {Point} at @param {(Mark | "port")[]} looks */
function paintVertex(pen, at, looks) {
  const [{ scale }, owner] = [pen, ownerOf(looks)];
  const [, fill, corners] = POLYGONS.find(([look]) => looks.includes(look)) ?? [];
  if (scale < SHAPES_SCALE) {
    if (fill || owner) pen.disc(at, 1.2, owner ? COLOURS[owner] : (fill ?? INK), "");
  } else if (fill && corners) pen.polygon(around(at, corners), fill);
  else if (owner) pen.disc(at, 0.15 * scale, COLOURS[owner], INK);
  else if (looks.includes("deleted")) pen.disc(at, 0.12 * scale, "#c9ced6", FADED);
  else pen.disc(at, 0.12 * scale, "#fff", INK);
}

/** Badges on one spot stand under each other. @param {Pen} pen @param {Scene} scene @param {NonNullable<Overlay["rings"]>} rings */
function paintRings(pen, scene, rings) {
  /** @type {Map<string, number>} */
  const taken = new Map();
  for (const { spot, colour, text } of rings) {
    const at = pointOf(scene, spot);
    const radius = spot.vertex === undefined ? 5 : Math.max(8, 0.24 * pen.scale);
    const [[x, y], row] = [pen.camera.toStage(at), taken.get(String(at)) ?? 0];
    taken.set(String(at), row + 1);
    pen.disc(at, radius, "", colour, 2.5);
    if (text) pen.badge([x + 0.8 * radius, y + 0.5 * radius + 19 * row], text, colour);
  }
}
