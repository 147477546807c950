// The paths of gliders, drawn over the cells.

import { baked } from "../engine/baked.js";
import { inPixels } from "./rectangles.js";

/**
 * @typedef {object} Path
 * @property {string} colour
 * @property {boolean} isFaded because another is being pointed at
 * @property {ArrayLike<number>} cells those that the whole path passes through, in order
 * @property {ArrayLike<number>} recent those that the glider has just passed
 * @property {ArrayLike<number>} here cells whose mean is the glider's position, or none while it is absent
 * @property {number} width of the glider, in cells
 */

/**
 * A smooth curve through the middle of each step, since a line from centre to centre would zigzag.
 * @param {Point[][]} lines in pixels
 */
function curveAlong(lines) {
  const curve = new Path2D();
  for (const points of lines) {
    for (const [index, { x, y }] of points.entries()) {
      const next = points[index + 1] ?? { x, y };
      if (index) curve.quadraticCurveTo(x, y, (x + next.x) / 2, (y + next.y) / 2);
      else curve.moveTo(x, y);
    }
  }
  return curve;
}

/**
 * Each whole path is a thin line. A glider that is there now has a ring round it, and a brighter line behind.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Camera} camera
 * @param {Viewport} view
 * @param {Path[]} paths
 */
export function drawPaths(context, { tiling, centre }, view, paths) {
  /**
   * The curve through some cells. Repeats are dropped, since they would put corners in it.
   * @param {ArrayLike<number>} cells
   */
  function through(cells) {
    const steps = Array.from(cells).filter((cell, index) => cell !== cells[index - 1]);
    const lines = tiling.linesThrough(steps, centre);
    return curveAlong(lines.map((points) => points.map((point) => inPixels(view, point))));
  }
  /** @type {(curve: Path2D, strokeStyle: string, width: number, globalAlpha: number) => void} */
  const stroke = (curve, strokeStyle, width, globalAlpha) =>
    Object.assign(context, { strokeStyle, lineWidth: width * devicePixelRatio, globalAlpha }).stroke(curve);

  context.save();
  context.lineJoin = "round";
  for (const { colour, isFaded, cells, recent, here, width } of paths) {
    stroke(through(cells), colour, 1.25, isFaded ? 0.12 : 0.5);
    if (isFaded || !here.length) continue;
    const marks = through(recent);
    // On a globe, a cell behind the horizon has no line.
    if (tiling.linesThrough(here, centre).length) {
      const { x, y } = inPixels(view, tiling.middleOf(here, centre));
      const radius = Math.max(7 * devicePixelRatio, (width / 2 + 1) * tiling.pitch * view.scale);
      marks.moveTo(x + radius, y);
      marks.arc(x, y, radius, 0, 2 * Math.PI);
    }
    stroke(marks, baked.ground, 4, 0.6);
    stroke(marks, colour, 2, 1);
  }
  context.restore();
}
