// Lines, shapes and text on a canvas, in the board's coordinates. Only what is in view is painted.

import { beside, direction, distance } from "./plane.js";

/** @import { Camera } from "./camera.js" */

/** The pixels between neighbours from which shapes can be made out. */
export const SHAPES_SCALE = 7;
/** The smallest type that can be read, in pixels. */
export const LEAST_TYPE = 6;
const BADGE_FONT = "bold 12px system-ui, sans-serif";

export class Pen {
  /** How many things were in view. */
  painted = 0;

  /** @param {CanvasRenderingContext2D} canvas @param {Camera} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.scale = camera.scale;
    canvas.lineJoin = canvas.lineCap = "round";
    canvas.textAlign = "center";
    canvas.textBaseline = "middle";
  }

  /** The points as pixels, unless they are all out of view. @param {Point[]} points */
  inView(points, margin = this.scale) {
    const pixels = points.map((point) => this.camera.toStage(point));
    const isInView = this.camera.size.every(
      (size, axis) =>
        pixels.some((pixel) => pixel[axis] > -margin) &&
        pixels.some((pixel) => pixel[axis] < size + margin),
    );
    this.painted += Number(isInView);
    return isInView ? pixels : undefined;
  }

  /** @param {string} fill @param {string} rim @param {number} width */
  finish(fill, rim, width) {
    Object.assign(this.canvas, { fillStyle: fill, strokeStyle: rim, lineWidth: width });
    if (fill) this.canvas.fill();
    if (rim) this.canvas.stroke();
  }

  /** A line with rounded corners. @param {Point[]} points @param {string} colour @param {number} width */
  line(points, colour, width, isDashed = false) {
    const [{ canvas }, path] = [this, this.inView(points)];
    if (!path) return;
    canvas.beginPath();
    path.forEach((pixel, index) => {
      const [before, after] = [path[index - 1], path[index + 1]];
      if (!before || !after || this.scale < SHAPES_SCALE) return canvas.lineTo(...pixel);
      const room = Math.min(distance(before, pixel), distance(pixel, after)) / 2;
      const radius = Math.min(this.scale / 4, room);
      canvas.lineTo(...beside(pixel, direction(pixel, before), radius));
      canvas.quadraticCurveTo(...pixel, ...beside(pixel, direction(pixel, after), radius));
    });
    if (isDashed) canvas.setLineDash([2, 4]);
    this.finish("", colour, width);
    if (isDashed) canvas.setLineDash([]);
  }

  /** @param {Point[]} corners @param {string} fill */
  polygon(corners, fill, rim = "", width = 1) {
    const pixels = this.inView(corners);
    if (!pixels) return;
    this.canvas.beginPath();
    pixels.forEach((pixel) => this.canvas.lineTo(...pixel));
    this.canvas.closePath();
    this.finish(fill, rim, width);
  }

  /** @param {Point} centre @param {number} radius In pixels. @param {string} fill @param {string} rim */
  disc(centre, radius, fill, rim, width = Math.max(1, 0.03 * this.scale)) {
    const [pixel] = this.inView([centre]) ?? [];
    if (!pixel) return;
    this.canvas.beginPath();
    this.canvas.arc(...pixel, radius, 0, 2 * Math.PI);
    this.finish(fill, rim, width);
  }

  /** @param {Point} centre @param {number} radius In pixels. @param {string} colour */
  dashedRing(centre, radius, colour) {
    this.canvas.setLineDash([radius / 3, radius / 3]);
    this.disc(centre, Math.max(6, radius), "", colour, 2);
    this.canvas.setLineDash([]);
  }

  /** @param {{ label: Label | null }[]} items @param {string} style @param {string} colour */
  labels(items, style, colour) {
    this.canvas.fillStyle = colour;
    for (const label of items.flatMap((item) => item.label ?? [])) {
      const size = 0.28 * label.size * this.scale;
      const [pixel] = (size >= LEAST_TYPE && this.inView([label.at], 10 * size)) || [];
      if (!pixel) continue;
      this.canvas.font = `${style} ${size}px Helvetica, Arial, sans-serif`;
      this.canvas.fillText(label.text, ...pixel);
    }
  }

  /** Text in the middle of a point. @param {Point} at @param {string} text @param {number} size In pixels. @param {string} colour */
  text(at, text, size, colour) {
    const [pixel] = this.inView([at]) ?? [];
    Object.assign(this.canvas, {
      font: `bold ${size}px Helvetica, Arial, sans-serif`,
      fillStyle: colour,
    });
    if (pixel) this.canvas.fillText(text, ...pixel);
  }

  /** @param {string} text */
  badgeWidth(text) {
    this.canvas.font = BADGE_FONT;
    return this.canvas.measureText(text).width + 6;
  }

  /** Text on a coloured patch. @param {Point} corner In pixels. @param {Point} size @param {string} text @param {string} colour */
  badge([x, y], [width, height], text, colour) {
    const { canvas } = this;
    canvas.beginPath();
    canvas.roundRect(x, y, width, height, 4);
    this.finish(colour, "", 1);
    Object.assign(canvas, { font: BADGE_FONT, fillStyle: "#fff" });
    canvas.fillText(text, x + width / 2, y + height / 2 + 0.5);
  }
}
