// Painting a scene and its marks, in the look of the SVG pictures. Details go as they become too
// small to see.

import { paintRings } from "./badges.js";
import { LEAST_TYPE, SHAPES_SCALE } from "./pen.js";
import { beside, direction, distance, pathOf, pointOf } from "./plane.js";

/** @import { Pen } from "./pen.js" */

const INK = "#1f2933";
const FADED = "#8b939e";
const SHADE = "#eef0f3";
const FAULT = "#d97706";
const TARGET = "#15803d";
const COLOURS = { blue: "#2b7bd6", red: "#d9402f" };
const BANDS = { blue: "#a9cdf5", red: "#f6b8ae", offRoute: "#fbc531" };

/** @type {[Mark | "port", string, Point[]][]} */
// prettier-ignore
const POLYGONS = [
  ["blue-goal", COLOURS.blue, [[-0.15, -0.15], [0.15, -0.15], [0.15, 0.15], [-0.15, 0.15]]],
  ["red-goal", COLOURS.red, [[0, -0.225], [0.2, 0.125], [-0.2, 0.125]]],
  ["port", INK, [[0, -0.175], [0.175, 0], [0, 0.175], [-0.175, 0]]],
];

/** The last so many moves have their arrows and captures shown. */
const RECENT_MOVES = 2;

/** @param {Point} at @param {Point[]} corners @returns {Point[]} */
const around = ([x, y], corners, size = 1) =>
  corners.map(([across, down]) => [x + size * across, y + size * down]);

/** @param {(Mark | "port")[]} looks @returns {"blue" | "red" | undefined} */
const ownerOf = (looks) =>
  looks.includes("blue") ? "blue" : looks.includes("red") ? "red" : undefined;

/** Gives the badges that it paints. @param {Pen} pen @param {Scene} scene @param {Overlay} overlay */
export function paint(pen, scene, overlay) {
  const { marks = scene.marks, steps = [], rings = [], fault = [] } = overlay;
  const { scale } = pen;
  /** @type {(Mark | "port")[][][]} */
  const [onVertices, onEdges] = [scene.vertices, scene.edges].map((items) => items.map(() => []));
  /** @param {Marked} marked */
  const isTarget = ({ mark }) => scene.puzzle && mark === "blue-goal";
  for (const { vertex, edge = 0, mark } of marks.filter((marked) => !isTarget(marked)))
    (vertex === undefined ? onEdges[edge] : onVertices[vertex])?.push(mark);
  scene.vertices.forEach(({ kind }, vertex) => kind === "port" && onVertices[vertex].push(kind));

  paintBackground(pen, scene, overlay, onVertices);
  paintShapes(pen, scene, onVertices, false);
  for (const { vertex } of fault)
    if (vertex !== undefined)
      pen.disc(scene.vertices[vertex].at, Math.max(11, 0.38 * scale), "#fde0b5", FAULT, 2);
  paintBands(pen, scene, steps);
  for (const { edge } of fault)
    if (edge !== undefined) pen.line(pathOf(scene, edge), FAULT, Math.max(2.5, 0.09 * scale));
  scene.edges.forEach(({ from, to, hidden }, edge) => {
    const isDeleted = [onEdges[edge], onVertices[from], onVertices[to]].flat().includes("deleted");
    if (!hidden || ownerOf(onEdges[edge])) paintEdge(pen, scene, edge, isDeleted, onEdges[edge]);
    else if (overlay.isEdited) pen.line(pathOf(scene, edge), "#8b939e40", 1);
  });
  paintShapes(pen, scene, onVertices, true);
  if (scene.start !== null)
    pen.disc(scene.vertices[scene.start].at, Math.max(3, 0.2 * scale), "#fff", INK);
  scene.vertices.forEach(({ at, repeats, kind }, vertex) =>
    [at, ...repeats].forEach((point) =>
      paintVertex(pen, point, onVertices[vertex], scene.piece, kind === "bare"),
    ),
  );
  for (const marked of marks) {
    const at = pointOf(scene, marked);
    if (isTarget(marked)) pen.dashedRing(at, (0.17 * scene.piece + 0.12) * scale, TARGET);
    if (marked.mark.endsWith("token")) paintToken(pen, at, marked.mark, scene.piece);
  }
  const type = 0.26 * scene.piece * scale;
  if (type >= LEAST_TYPE) {
    for (const { label = "", ...marked } of marks.filter(({ mark }) => mark === "text")) {
      const isOnBlack = onVertices[marked.vertex ?? -1]?.includes("black");
      pen.text(pointOf(scene, marked), label, type, isOnBlack ? "#fff" : INK);
    }
  }
  const notes = scene.notes.map((label) => ({ label }));
  pen.labels(scene.vertices, "", INK);
  pen.labels([...scene.outlines, ...scene.sets, ...notes], "italic", "#52606d");
  paintRecentMoves(pen, scene, steps);
  return paintRings(pen, scene, rings);
}

/** The colour of who made the move of this number. @param {Scene} scene @param {Step[]} steps @param {number} number */
const sideOf = (scene, steps, number) =>
  (steps[number - 1].mover === "first") !== scene.swapped ? "blue" : "red";

/** Where the moves so far were made. In a puzzle they undo each other, so only the last shows.
 * @param {Pen} pen @param {Scene} scene @param {Step[]} steps */
function paintBands(pen, scene, steps) {
  steps.forEach(({ spot, edge, path, leaves_route }, number) => {
    if (number === 0 || path.length > 0 || (scene.puzzle && number < steps.length - 1)) return;
    const band = BANDS[leaves_route ? "offRoute" : sideOf(scene, steps, number)];
    if (edge !== null) pen.line(pathOf(scene, edge), band, Math.max(3, pen.scale / 5));
    else if (spot)
      pen.disc(pointOf(scene, spot), Math.min(0.27 * scene.piece, 0.46) * pen.scale, band, "");
  });
}

/** An arrow for each piece that has just moved, and a cross for each that it captured.
 * @param {Pen} pen @param {Scene} scene @param {Step[]} steps */
function paintRecentMoves(pen, scene, steps) {
  const width = Math.max(1.5, 0.05 * pen.scale);
  const first = Math.max(1, steps.length - (scene.puzzle ? 1 : RECENT_MOVES));
  for (let number = first; number < steps.length; number += 1) {
    const [{ path, captured }, colour] = [steps[number], COLOURS[sideOf(scene, steps, number)]];
    for (const { at } of captured.map((vertex) => scene.vertices[vertex]))
      for (const slope of [1, -1])
        pen.line(
          around(
            at,
            [
              [-1, -slope],
              [1, slope],
            ],
            0.1 * scene.piece,
          ),
          colour,
          width,
        );
    const points = path.map((vertex) => scene.vertices[vertex].at);
    if (points.length < 2) continue;
    const [before, end] = points.slice(-2);
    const back = direction(end, before);
    const tip = beside(end, back, Math.min(0.19 * scene.piece, distance(before, end) / 2));
    pen.line([...points.slice(0, -1), beside(tip, back, 0.1)], colour, width);
    paintHead(pen, tip, back, 0.24, colour);
  }
}

/** @param {Pen} pen @param {Point} tip @param {number} back The angle towards its tail. @param {number} length @param {string} colour */
function paintHead(pen, tip, back, length, colour) {
  pen.polygon([tip, ...[0.38, -0.38].map((turn) => beside(tip, back + turn, length))], colour);
}

/** Cliques, joins and gates.
 * @param {Pen} pen @param {Scene} scene @param {(Mark | "port")[][]} onVertices @param {boolean} isOver */
function paintShapes(pen, scene, onVertices, isOver) {
  for (const { points, fill, stroke, width, over, vertex } of scene.shapes) {
    if (over !== isOver) continue;
    const pixels = Math.max(0.5, width * pen.scale);
    pen.canvas.globalAlpha = onVertices[vertex ?? -1]?.includes("deleted") ? 0.3 : 1;
    if (fill) pen.polygon(points, fill, stroke ?? "", pixels);
    else pen.line(points, stroke ?? INK, pixels);
  }
  pen.canvas.globalAlpha = 1;
}

/** Cells, gadgets and sets. @param {Pen} pen @param {Scene} scene @param {Overlay} overlay @param {(Mark | "port")[][]} onVertices */
function paintBackground(
  pen,
  { vertices, cell, outlines, guides, sets },
  { chosenSet },
  onVertices,
) {
  const { scale } = pen;
  if (cell.length > 0)
    vertices.forEach(({ at }, vertex) => {
      const fill = onVertices[vertex].includes("deleted") ? "#cfd3d9" : "#f6f1e4";
      pen.polygon(around(at, cell), fill, "#cdc3a8");
    });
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
 * @param {boolean} isDeleted @param {(Mark | "port")[]} looks
 */
function paintEdge(pen, scene, edge, isDeleted, looks) {
  const [{ scale }, path, { from, to, weight }] = [pen, pathOf(scene, edge), scene.edges[edge]];
  const [owner, isReversed] = [ownerOf(looks), looks.includes("reversed")];
  const plain = [isDeleted ? FADED : INK, COLOURS.red, COLOURS.blue][weight];
  const colour = owner ? COLOURS[owner] : plain;
  const width =
    Math.max(0.3, Math.min(1, scale / 8), 0.03 * scale) * (owner ? 3 : [1, 1.2, 2.4][weight]);
  pen.line(path, colour, width, isDeleted && !owner);
  if (!scene.arrows || scale < SHAPES_SCALE) return;
  const [before, end] = (isReversed ? path.toReversed() : path).slice(-2);
  const back = direction(end, before);
  const tip = beside(end, back, (isReversed ? from : to) === scene.start ? 0.21 : 0.13);
  paintHead(pen, tip, back, weight === 2 ? 0.32 : 0.22, colour);
}

/** @param {Pen} pen @param {Point} at @param {(Mark | "port")[]} looks @param {number} size @param {boolean} isBare */
function paintVertex(pen, at, looks, size, isBare) {
  const [{ scale }, owner] = [pen, ownerOf(looks)];
  const [, fill, corners] = POLYGONS.find(([look]) => looks.includes(look)) ?? [];
  const stone = looks.includes("black") ? INK : looks.includes("white") ? "#fff" : "";
  if (scale < SHAPES_SCALE) {
    if (fill || owner || stone)
      pen.disc(at, 1.2 * size, owner ? COLOURS[owner] : (fill ?? stone), "");
  } else if (stone) pen.disc(at, 0.19 * size * scale, stone, INK);
  else if (fill && corners) pen.polygon(around(at, corners, size), fill);
  else if (owner) pen.disc(at, 0.15 * size * scale, COLOURS[owner], INK);
  else if (isBare) return;
  else if (looks.includes("deleted")) pen.disc(at, 0.12 * scale, "#c9ced6", FADED);
  else pen.disc(at, 0.12 * scale, "#fff", INK);
  if (stone && corners && scale >= SHAPES_SCALE)
    pen.polygon(around(at, corners, 0.7 * size), FADED);
}

/** @param {Pen} pen @param {Point} at @param {Mark} mark @param {number} size */
function paintToken(pen, at, mark, size) {
  const unit = size * pen.scale;
  const colour = { "blue-token": COLOURS.blue, "red-token": COLOURS.red }[String(mark)];
  if (colour) pen.disc(at, Math.max(6, 0.2 * unit), colour, INK);
  pen.disc(at, Math.max(colour ? 2 : 4.5, (colour ? 0.06 : 0.1) * unit), INK, "#fff");
}

/** What the signs of a scene mean. @param {Scene} scene */
export function keyOf({ start, marks, puzzle, edges }) {
  const hasGoals = marks.some(({ mark }) => mark.endsWith("goal"));
  const entries = [
    start !== null && "◎ start · ● token · grey: deleted",
    hasGoals && (puzzle ? "◌ target" : "■ ▲ goals"),
    edges.some(({ weight }) => weight > 0) && "thin red: weight 1 · thick blue: weight 2",
  ];
  return entries.filter(Boolean).join(" · ");
}
