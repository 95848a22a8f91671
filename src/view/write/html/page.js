// The stand-alone page: it shows each step in its drawing, and pans and zooms that. The moves that its
// reader may make, and the replies, were worked out beforehand.

import { Stepper, describe, element, isPuzzle, make, marksAfter, nameOf } from "./stepper.js";

/** @type {PageData} */
const { steps, length, variables, formula, players, reader, fault } = JSON.parse(
  element("line").textContent ?? "",
);
const svg = /** @type {SVGSVGElement} */ (element("board").querySelector("svg"));
/** How moves are drawn: for each, its part under the edges, and then its part over the pieces. */
const trails = /** @type {HTMLTemplateElement} */ (element("trails")).content.children[0].children;
const view = svg.viewBox.baseVal;
const whole = { x: view.x, y: view.y, width: view.width, height: view.height };
/** Steps with equal positions have the same moves. @param {Step<number>} step */
const positionOf = (step) => step.position ?? step;
/** For each position, the steps that can follow it. @type {Map<unknown, PageStep[]>} */
const following = new Map(steps.map((step) => [positionOf(step), []]));
for (const step of steps) {
  const siblings = step.before === null ? undefined : following.get(positionOf(steps[step.before]));
  const isTwin = (/** @type {PageStep} */ { name, edge }) =>
    name === step.name && edge === step.edge;
  if (!siblings?.some(isTwin)) siblings?.push(step);
}
/** @param {Step<number>} step */
const movesAfter = (step) => following.get(positionOf(step)) ?? [];
const stepper = new Stepper("", draw);

/** @param {Step<number>[]} played */
function draw(played) {
  const marks = new Set(marksAfter(played).map(String));
  toggle("deleted", "deleted", (numbers) => numbers.split(" ").some((mark) => marks.has(mark)));
  toggle("mark", "ahead", (mark) => !marks.has(mark));
  toggle("unless", "ahead", (mark) => marks.has(mark));
  for (const layer of ["move", "over"])
    toggle(layer, "ahead", (move) => played[Number(move)] !== steps[Number(move)]);
  const step = /** @type {PageStep} */ (played.at(-1));
  svg.querySelectorAll(".latest").forEach((layer, index) => {
    const parts = step.trail === null ? [] : [trails[2 * step.trail + index].cloneNode(true)];
    layer.replaceChildren(...parts);
  });
  const [x, y] = step.at ?? [view.x, view.y];
  if (x < view.x || x > view.x + view.width) view.x = x - view.width / 2;
  if (y < view.y || y > view.y + view.height) view.y = y - view.height / 2;
  describe(played, variables, formula);
  offer(step.mover === reader ? movesAfter(step) : [], step.choices);
}

/** @param {string} data @param {string} className @param {(value: string) => boolean} applies */
function toggle(data, className, applies) {
  for (const item of svg.querySelectorAll(`[data-${data}]`))
    item.classList.toggle(className, applies(item.getAttribute(`data-${data}`) ?? ""));
}

/** Lets the reader make these moves, of so many legal ones. @param {PageStep[]} moves @param {number} choices */
function offer(moves, choices) {
  svg.querySelectorAll(".offer").forEach((ring) => ring.remove());
  const buttons = moves.map((move) => {
    const { name, at } = move;
    const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    const attributes = { class: "offer", cx: at?.[0], cy: at?.[1], r: 10 };
    Object.entries(attributes).forEach(([key, value]) =>
      ring.setAttribute(key, String(value ?? 0)),
    );
    if (at) svg.append(ring);
    const button = make("button", {}, name);
    button.onclick = ring.onclick = () => play(move);
    return button;
  });
  const lead = isPuzzle(players)
    ? "Your move:"
    : `Play as ${nameOf({ players }, reader ?? "first")}:`;
  const rest = moves.length < choices ? ["This page holds no other move from here."] : [];
  element("moves").replaceChildren(...(moves.length ? [lead, ...buttons, ...rest] : []));
}

/** Makes a move, and shows the position after the reply. @param {PageStep} move */
function play(move) {
  const { current } = stepper;
  const line = stepper.steps.slice(0, current + 1);
  /** @type {PageStep | undefined} */
  let step = move;
  while (step) {
    const position = positionOf(step);
    const earlier = line.findIndex((other) => positionOf(other) === position);
    const repeats = earlier < 0 ? null : earlier;
    line.push(repeats === step.repeats ? step : { ...step, repeats });
    // The reader has every move of a puzzle, and any other line goes on until it ends or loops.
    const awaitsReply = !line.slice(current + 1).some(({ mover }) => mover === reader);
    const goesOn = repeats === null || (awaitsReply && line.length - current < steps.length);
    step = goesOn && !isPuzzle(players) ? movesAfter(step)[0] : undefined;
  }
  const next = line.findIndex(({ mover }, index) => index > current && mover === reader);
  stepper.load(line, players, next < 0 ? Infinity : next);
}

/** Goes back to the drawn line. @param {number} step */
const restart = (step) => stepper.load(steps.slice(0, length), players, step);

function goToFault() {
  restart(fault.step ?? 0);
  if (fault.points.length === 0) return;
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const sorted = fault.points.map((point) => point[axis]).sort((one, other) => one - other);
    const [low, high] = [sorted[0], sorted[sorted.length - 1]];
    return [low - 180, high - low + 360];
  });
  Object.assign(view, { x, y, width, height });
}

/** Zooms in on the token, or on the latest move. */
function goToMove() {
  const { at } = /** @type {PageStep} */ (stepper.steps[stepper.current] ?? {});
  if (!at) return;
  const [width, height] = [Math.min(whole.width, 900), Math.min(whole.height, 500)];
  Object.assign(view, { x: at[0] - width / 2, y: at[1] - height / 2, width, height });
}

/** Where a pointer is, in the drawing's own coordinates. @param {MouseEvent} event */
const pointed = (event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());

/** @param {number} factor @param {{ x: number, y: number }} fixed */
function zoom(factor, fixed = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  const width = Math.max(60, Math.min(4 * whole.width, view.width / factor));
  const shrink = width / view.width;
  view.x = fixed.x + (view.x - fixed.x) * shrink;
  view.y = fixed.y + (view.y - fixed.y) * shrink;
  view.height *= shrink;
  view.width = width;
}

stepper.keys.Home = () => restart(0);
/** @type {Record<string, () => void>} */
const keys = {
  ...stepper.keys,
  j: (element("fault").onclick = goToFault),
  t: (element("find").onclick = goToMove),
  "+": () => zoom(1.3),
  "=": () => zoom(1.3),
  "-": () => zoom(1 / 1.3),
  0: () => Object.assign(view, whole),
};
document.onkeydown = (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
};
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 400), pointed(event));
});
svg.addEventListener("pointerdown", (down) => {
  if (down.target instanceof Element && down.target.matches(".offer")) return;
  const grabbed = pointed(down);
  svg.setPointerCapture(down.pointerId);
  svg.onpointermove = (event) => {
    const now = pointed(event);
    view.x += grabbed.x - now.x;
    view.y += grabbed.y - now.y;
  };
});
svg.addEventListener("lostpointercapture", () => (svg.onpointermove = null));
element("fault").hidden = fault.step === null && fault.points.length === 0;
element("find").hidden = steps.every(({ at }) => !at);
element("stepper").hidden = length === 0;
restart(0);
