// What is drawn over the cells: the veil on repeats of the torus, outlines, the selection, wet ink.

import { baked } from "../engine/baked.js";
import { sized } from "./raster.js";
import { Lattice } from "./tilings.js";

const RING_COLOURS = ["#7ef0c8", "#ff9fe0"];

/**
 * @typedef {object} Marks
 * @property {number | null} [cell] the selected one
 * @property {Int32Array[]} rings its neighbourhoods
 * @property {Box | null} [box]
 * @property {Map<number, boolean>} ink cells that are about to be alive or dead
 */

/**
 * Traces the border of a connected set of cells, by walking it from one of them.
 * @param {Path2D} path
 * @param {import("./tilings.js").Tiling} tiling
 * @param {Place} start
 * @param {Iterable<number>} others
 */
function traceBorder(path, tiling, start, others) {
  const members = new Set([start.cell, ...others]);
  const reached = new Map([[start.cell, start]]);
  for (const place of reached.values()) {
    for (const { edge, from, to } of tiling.edges(place)) {
      const next = tiling.beyond(place, edge);
      if (!members.has(next.cell)) {
        path.moveTo(from.x, from.y);
        path.lineTo(to.x, to.y);
      } else if (!reached.has(next.cell)) reached.set(next.cell, next);
    }
  }
  return path;
}

/** @param {Point[]} corners */
function polygon(corners) {
  const path = new Path2D();
  for (const { x, y } of corners) path.lineTo(x, y);
  path.closePath();
  return path;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {Viewport} view
 * @param {Marks} marks
 */
export function drawMarks(canvas, { tiling, centre }, view, { cell, rings, box, ink }) {
  const { left, top, width, height, scale } = view;
  const context = sized(canvas, view);
  if (!context) return;
  context.reset();
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  context.lineCap = "round";

  /** A dark line under a light one shows on any cell. @param {Path2D} path @param {string} colour */
  const outline = (path, colour) => {
    for (const [strokeStyle, pixels] of [
      [baked.ground, 4],
      [colour, 2],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth: (Number(pixels) * devicePixelRatio) / scale }).stroke(
        path,
      );
    }
  };

  const veil = new Path2D();
  veil.rect(left, top, width / scale, height / scale);
  const [across, down] = [Math.min(tiling.width, width / scale), Math.min(tiling.height, height / scale)];
  veil.rect(centre.x - across / 2, centre.y - down / 2, across, down);
  context.fillStyle = `${baked.ground}a8`;
  context.fill(veil, "evenodd");

  for (const [inked, alive] of ink) {
    context.fillStyle = alive ? "#ffffffc0" : `${baked.ground}e0`;
    context.fill(polygon(Array.from(tiling.edges(tiling.placeOf(inked, centre)), ({ to }) => to)));
  }

  if (box && tiling instanceof Lattice) {
    const [x, y] = [box.x - 0.5, box.y - 0.5];
    const corners = [
      [0, 0],
      [box.width, 0],
      [box.width, box.height],
      [0, box.height],
    ];
    outline(polygon(corners.map(([dx, dy]) => tiling.centre(x + dx, y + dy))), RING_COLOURS[0]);
  }

  if (typeof cell !== "number") return;
  const place = tiling.placeOf(cell, centre);
  for (const [gate, ring] of [...rings.entries()].reverse()) {
    outline(traceBorder(new Path2D(), tiling, place, ring), RING_COLOURS[gate]);
  }
  outline(traceBorder(new Path2D(), tiling, place, []), "#ffffff");
}
