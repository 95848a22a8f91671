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
 * Each badge hangs centred under its ring, in the first of so many rows that is free. If it would be
 * nearer to another ring there, it stands to the left or the right. One that finds no room is left out.
 * @param {Pen} pen @param {Scene} scene @param {Ring[]} rings @param {"text" | "brief"} wording @param {number} rows
 */
function place(pen, scene, rings, wording, rows) {
  const centres = rings.map(({ spot }) => pen.camera.toStage(pointOf(scene, spot)));
  /** @type {Badge[]} */
  const badges = [];
  for (const [index, ring] of rings.entries()) {
    const [{ spot, colour }, text, [x, y]] = [ring, ring[wording] ?? ring.text, centres[index]];
    if (!text || badges.length === MAX_BADGES) continue;
    const [width, reach] = [pen.badgeWidth(text), Math.max(12, radiusOf(pen, scene, spot)) - 4];
    /** @type {(left: number, top: number) => Badge} */
    const at = (left, top) => ({ text, colour, spot, corner: [left, top], size: [width, HEIGHT] });
    /** @param {Badge} badge */
    const isOwn = ({ corner: [left, top] }) => {
      /** @type {Point} */
      const middle = [left + width / 2, top + HEIGHT / 2];
      return centres.every((centre) => distance(centre, middle) >= distance([x, y], middle));
    };
    const below = [...Array(rows).keys()].map((row) =>
      at(x - width / 2, y + reach + (HEIGHT + 2) * row),
    );
    const beside = [x - reach - 4 - width, x + reach + 4].map((left) => at(left, y - HEIGHT / 2));
    // The side away from the vertex's name comes first.
    const vertex = scene.vertices[spot.vertex ?? -1];
    if (vertex?.label && vertex.label.at[0] < vertex.at[0]) beside.reverse();
    const free = [...below, ...beside].find(
      (badge) => isOwn(badge) && !badges.some((other) => overlap(badge, other)),
    );
    if (free) badges.push(free);
  }
  return badges;
}

/** Gives the badges that it paints. @param {Pen} pen @param {Scene} scene @param {Ring[]} rings */
export function paintRings(pen, scene, rings) {
  const inView = rings.filter(({ spot }) => pen.inView([pointOf(scene, spot)]));
  for (const { spot, colour } of inView)
    pen.disc(pointOf(scene, spot), radiusOf(pen, scene, spot), "", colour, 2.5);
  const full = place(pen, scene, inView, "text", 1);
  const fits = full.length === inView.filter(({ text }) => text).length;
  const badges = fits ? full : place(pen, scene, inView, "brief", 3);
  badges.forEach(({ corner, size, text, colour }) => pen.badge(corner, size, text, colour));
  return badges;
}
