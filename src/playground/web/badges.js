// Rings on the spots where something can be done, each with a badge that says what.

import { distance, pointOf } from "./plane.js";

/** @import { Pen } from "./pen.js" */
/** @typedef {{ text: string, colour: string, spot: Spot, corner: Point, size: Point }} Badge */

const HEIGHT = 17;
/** Of a larger crowd, only the colours can be read. */
const MAX_BADGES = 200;

/** @param {Badge} one @param {Badge} other */
const overlap = (one, other) =>
  [0, 1].every(
    (axis) =>
      one.corner[axis] < other.corner[axis] + other.size[axis] + 1 &&
      other.corner[axis] < one.corner[axis] + one.size[axis] + 1,
  );

/** @param {Pen} pen @param {Scene} scene @param {Spot} spot */
const radiusOf = (pen, scene, { vertex }) =>
  vertex === undefined ? 5 : Math.max(8, Math.min(0.24 * scene.piece, 0.44) * pen.scale);

/**
 * Each badge hangs centred under its ring, in the first of so many rows that is free. One that would
 * cover another badge, or begin nearer to another ring, is left out.
 * @param {Pen} pen @param {Scene} scene @param {Ring[]} rings @param {"text" | "brief"} wording @param {number} rows
 */
function place(pen, scene, rings, wording, rows) {
  const centres = rings.map(({ spot }) => pen.camera.toStage(pointOf(scene, spot)));
  /** @type {Badge[]} */
  const badges = [];
  for (const [index, ring] of rings.entries()) {
    const [{ spot, colour }, text, [x, y]] = [ring, ring[wording] ?? ring.text, centres[index]];
    const [width, drop] = [pen.badgeWidth(text), Math.max(12, radiusOf(pen, scene, spot))];
    if (centres.some((centre) => distance(centre, [x, y + drop]) < drop - 0.01)) continue;
    /** @type {(row: number) => Badge} */
    const inRow = (row) => ({
      text,
      colour,
      spot,
      size: [width, HEIGHT],
      corner: [x - width / 2, y + drop - 5 + (HEIGHT + 2) * row],
    });
    const candidates = [...Array(rows).keys()].map(inRow);
    const free = candidates.find((badge) => !badges.some((other) => overlap(badge, other)));
    if (free) badges.push(free);
  }
  return badges;
}

/** Gives the badges that it paints. @param {Pen} pen @param {Scene} scene @param {Ring[]} rings */
export function paintRings(pen, scene, rings) {
  const inView = rings.filter(({ spot }) => pen.inView([pointOf(scene, spot)]));
  for (const { spot, colour } of inView)
    pen.disc(pointOf(scene, spot), radiusOf(pen, scene, spot), "", colour, 2.5);
  const named = inView.filter(({ text }) => text).slice(0, MAX_BADGES);
  const full = place(pen, scene, named, "text", 1);
  const badges = full.length === named.length ? full : place(pen, scene, named, "brief", 3);
  badges.forEach(({ corner, size, text, colour }) => pen.badge(corner, size, text, colour));
  return badges;
}
