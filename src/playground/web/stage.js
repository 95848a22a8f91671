// The stage shows one scene, and turns the pointer into panning, zooming and a view's gestures.

import { Camera } from "./camera.js";
import { attempt, element, say } from "./dom.js";
import { keyOf, paint } from "./paint.js";
import { Pen, SHAPES_SCALE } from "./pen.js";
import { distance, extentOf, pointOf, spotAt } from "./plane.js";

/** With more than this in view, a moving camera slides the last painting, and repaints at rest. */
const HEAVY_PAINTING = 1500;
const REST_TIME = 120;
/** The most milliseconds between the halves of a double click. */
const DOUBLE_CLICK = 500;
/** The pixels between neighbours at which a line of play can be followed. */
const READING_SCALE = 38;

const surface = element("stage");
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export const camera = new Camera();
/** @type {{ scene: Scene | null, overlay: Overlay, gestures: Gestures, badges: ReturnType<typeof paint> }} */
export const stage = { scene: null, overlay: {}, gestures: {}, badges: [] };
let painting = { scale: 1, offset: camera.offset, weight: 0 };
let frame = 0;
let restTimer = 0;

function paintNow() {
  [canvas.width, canvas.height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
  canvas.style.transform = "";
  context.scale(devicePixelRatio, devicePixelRatio);
  const pen = new Pen(context, camera);
  stage.badges = stage.scene ? paint(pen, stage.scene, stage.overlay) : [];
  painting = { scale: camera.scale, offset: camera.offset, weight: pen.painted };
}

function repaint() {
  clearTimeout(restTimer);
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(paintNow);
}

/** @param {() => void} move */
function moveCamera(move) {
  move();
  if (painting.weight < HEAVY_PAINTING) return repaint();
  const ratio = camera.scale / painting.scale;
  const [x, y] = camera.offset.map((offset, axis) => offset - painting.offset[axis] * ratio);
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${ratio})`;
  clearTimeout(restTimer);
  restTimer = setTimeout(repaint, REST_TIME);
}

/** @param {Scene | null} scene @param {Overlay} overlay */
export function show(scene, overlay = {}) {
  Object.assign(stage, { scene, overlay });
  say("key", scene ? keyOf(scene) : "");
  element("no-picture").hidden = scene?.vertices.length !== 0;
  repaint();
}

export function fit() {
  const points = stage.scene ? extentOf(stage.scene) : [];
  if (points.length > 0) camera.fit(points);
  repaint();
}

/** Where the tokens stand; with none, where the last move was made, or else the first vertex. @returns {Spot[]} */
function focalSpots() {
  const { scene, overlay } = stage;
  const tokens = (overlay.marks ?? scene?.marks ?? []).filter(({ mark }) => mark.endsWith("token"));
  const [mover, last] = [overlay.steps?.at(-1)?.mover, overlay.steps?.at(-1)?.spot];
  const own =
    tokens.find(({ mark }) => mark === (mover === "second" ? "red-token" : "blue-token")) ??
    tokens[0] ??
    last;
  return own ? [own] : scene?.vertices.length ? [{ vertex: scene.start ?? 0 }] : [];
}

/** Shows a whole board if it can then be read or has no start, and else the part around that. @param {Scene} scene */
export function showForPlay(scene) {
  show(scene);
  fit();
  if (camera.scale > 0.7 * READING_SCALE || scene.start === null) return;
  camera.scale = READING_SCALE;
  camera.put(scene.vertices[scene.start].at, [3 * READING_SCALE, camera.middle()[1]]);
}

/** Centres the camera on these spots, as closely as they allow. @param {Spot[]} spots */
export function goToSpots(spots) {
  const { scene } = stage;
  if (!scene || spots.length === 0) return;
  const { scale, minScale } = camera;
  camera.fit(spots.map((spot) => pointOf(scene, spot)));
  camera.minScale = minScale;
  camera.zoom(Math.min(1, Math.max(scale, READING_SCALE) / camera.scale));
  repaint();
}

export const goToToken = () => goToSpots(focalSpots());

/** @param {Point} point */
export const reveal = (point) => moveCamera(() => camera.reveal(point));

/** @param {Spot | null} spot */
export const revealSpot = (spot) => spot && stage.scene && reveal(pointOf(stage.scene, spot));

/** @param {number} factor */
export const zoom = (factor) => moveCamera(() => camera.zoom(factor));

/** @param {number} x @param {number} y */
export const pan = (x, y) => moveCamera(() => camera.pan(x, y));

/** @param {MouseEvent} event @returns {Point} */
function pixelOf(event) {
  const { left, top } = surface.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** Whether the board is so far away that the user cannot see what the pointer is on. */
const isTooSmall = () => camera.scale < 1.5 * SHAPES_SCALE;

/** @param {MouseEvent} event @returns {Spot} */
function spotUnder(event) {
  if (!stage.scene || isTooSmall()) return {};
  const { cell } = stage.scene;
  const reach = Math.max(
    cell.length > 0 ? distance(cell[0], cell[1]) / 2 : 0,
    0.3,
    8 / camera.scale,
  );
  return spotAt(stage.scene, camera.toBoard(pixelOf(event)), reach);
}

/** @param {Spot} spot */
const vertexOf = ({ vertex }) => stage.scene?.vertices[vertex ?? -1];

/** @param {Vertex} vertex @param {Point} to */
function drag(vertex, to) {
  const { label, at } = vertex;
  if (label) label.at = [label.at[0] + to[0] - at[0], label.at[1] + to[1] - at[1]];
  vertex.at = to;
  repaint();
}

/** The press in progress. @type {{ pixel: Point, spot: Spot, vertex?: Vertex, hasMoved: boolean } | undefined} */
let press;
let lastClick = { pixel: /** @type {Point} */ ([0, 0]), time: -Infinity };

surface.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  surface.setPointerCapture(event.pointerId);
  const spot = spotUnder(event);
  press = { pixel: pixelOf(event), spot, vertex: vertexOf(spot), hasMoved: false };
});
surface.addEventListener("pointermove", (event) => {
  const pixel = pixelOf(event);
  if (!press) surface.title = vertexOf(spotUnder(event))?.name ?? "";
  if (!press || !event.isPrimary || (!press.hasMoved && distance(press.pixel, pixel) < 4)) return;
  if (press.vertex && stage.gestures.canDrag?.()) drag(press.vertex, camera.toBoard(pixel));
  else pan(pixel[0] - press.pixel[0], pixel[1] - press.pixel[1]);
  Object.assign(press, { pixel, hasMoved: true });
});
surface.addEventListener("pointerup", ({ timeStamp }) => {
  if (!press) return;
  const { pixel, spot, vertex, hasMoved } = press;
  const isSecond =
    timeStamp - lastClick.time < DOUBLE_CLICK && distance(lastClick.pixel, pixel) < 4;
  [press, lastClick] = [undefined, { pixel, time: timeStamp }];
  if (hasMoved) {
    if (vertex && stage.gestures.canDrag?.())
      attempt(() => stage.gestures.drop?.(vertex, vertex.at));
  } else if (isTooSmall()) moveCamera(() => camera.zoom(READING_SCALE / camera.scale, pixel));
  else attempt(() => stage.gestures.click?.(spot, camera.toBoard(pixel), isSecond));
});
// A key between two clicks, as one that changes the view, makes them no double click.
addEventListener("keydown", () => (lastClick.time = -Infinity), { capture: true });
surface.addEventListener("pointercancel", () => (press = undefined));
surface.addEventListener("contextmenu", (event) => {
  const vertex = vertexOf(spotUnder(event));
  if (!vertex || !stage.gestures.rightClick) return;
  event.preventDefault();
  attempt(() => stage.gestures.rightClick?.(vertex));
});
surface.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl held.
  moveCamera(() => camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pixelOf(event)));
});

function resize() {
  const point = camera.toBoard(camera.middle());
  camera.size = [surface.clientWidth, surface.clientHeight];
  camera.put(point);
  repaint();
}
resize();
new ResizeObserver(resize).observe(surface);
