// What is drawn over the cells: the veil on repeats of a torus, outlines, paths, the selection, wet ink.

import { baked } from "../engine/baked.js";
import { drawPaths } from "./paths.js";
import { sizedContext } from "./raster.js";
import { Lattice } from "./tilings.js";

const RING_COLOURS = ["#7ef0c8", "#ff9fe0"];

/** @type {WeakSet<HTMLCanvasElement>} those that have no marks on them */
const bareCanvases = new WeakSet();

/**
 * @typedef {object} Marks
 * @property {number} [cell] the selected one
 * @property {Iterable<number>[]} rings its neighbourhoods
 * @property {Box | null} [box]
 * @property {import("./outlines.js").Outlines | null} [outlines] of objects
 * @property {import("./paths.js").Path[]} [paths] of gliders
 * @property {Map<number, boolean>} ink cells that are about to be alive or dead
 */

/**
 * Lines as a path in pixels. A canvas's own transform would be too coarse for the far reaches of the plane.
 * @param {Point[][]} lines
 * @param {Viewport} view
 */
function pathOf(lines, { left, top, scale }) {
  const path = new Path2D();
  for (const points of lines) {
    for (const [index, { x, y }] of points.entries())
      path[index ? "lineTo" : "moveTo"]((x - left) * scale, (y - top) * scale);
    if (points.length > 2) path.closePath();
  }
  return path;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {Viewport} view
 * @param {Marks} marks
 */
export function drawMarks(canvas, camera, view, { cell, rings, box, ink, outlines, paths }) {
  const [{ tiling, centre }, { width, height, scale }] = [camera, view];
  const context = sizedContext(canvas, view);
  if (!context) return;
  // The browser copies a canvas that has been touched, which takes longer than turning a globe does.
  const isBare = !(
    tiling.isTorus ||
    ink.size ||
    box ||
    outlines ||
    paths?.length ||
    typeof cell === "number"
  );
  if (isBare && bareCanvases.has(canvas)) return;
  bareCanvases[isBare ? "add" : "delete"](canvas);
  context.clearRect(0, 0, width, height);
  context.lineCap = "round";

  /** Strokes lines over a dark edge, so that they show on any cell. @param {Point[][]} lines @param {string} colour */
  const outline = (lines, colour) => {
    const path = pathOf(lines, view);
    Object.assign(context, { strokeStyle: baked.ground, lineWidth: 4 * devicePixelRatio }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: 2 * devicePixelRatio }).stroke(path);
  };

  drawPaths(context, camera, view, paths ?? []);

  if (tiling.isTorus) {
    const [across, down] = [Math.min(tiling.width * scale, width), Math.min(tiling.height * scale, height)];
    const veil = new Path2D();
    veil.rect(0, 0, width, height);
    veil.rect((width - across) / 2, (height - down) / 2, across, down);
    context.fillStyle = `${baked.ground}a8`;
    context.fill(veil, "evenodd");
  }

  for (const [inked, alive] of ink) {
    context.fillStyle = alive ? "#ffffffc0" : `${baked.ground}e0`;
    context.fill(pathOf([tiling.cornersOf(tiling.copyNear(inked, centre))], view));
  }

  if (box && tiling instanceof Lattice) {
    const [x, y] = [box.x - 0.5, box.y - 0.5];
    const corners = [
      [0, 0],
      [box.width, 0],
      [box.width, box.height],
      [0, box.height],
    ];
    outline([corners.map(([dx, dy]) => tiling.centre(x + dx, y + dy))], RING_COLOURS[0]);
  }

  for (const [colour, lines] of outlines?.inView(tiling, centre, view) ?? []) outline(lines, colour);

  if (typeof cell !== "number") return;
  const selected = tiling.copyNear(cell, centre);
  for (const [index, ring] of [...rings.entries()].reverse()) {
    const members = Array.from(ring, (each) => tiling.copyNear(each, selected));
    outline(tiling.borderOf([selected, ...members]), RING_COLOURS[index]);
  }
  outline(tiling.borderOf([selected]), "#ffffff");
}
