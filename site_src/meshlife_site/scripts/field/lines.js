// The edges of a graph, as faint lines behind its discs.

import { baked } from "../engine/baked.js";

const CELLS_TO_A_WIDTH = 16;

/**
 * The pixels of the ground with its lines, or nothing where the space has none.
 * @param {import("./tilings.js").Tiling} tiling
 * @param {Viewport} view
 */
export function linedGround({ lines, pitch, polygons: { centres } }, { left, top, width, height, scale }) {
  const context = lines && new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  context.fillStyle = baked.ground;
  context.fillRect(0, 0, width, height);
  context.strokeStyle = baked.line;
  context.lineWidth = Math.min((pitch * scale) / CELLS_TO_A_WIDTH, 2 * devicePixelRatio);
  // One path of many crossing lines takes far longer to stroke than each line alone.
  for (let end = 0; end < lines.length; end += 2) {
    context.beginPath();
    for (const cell of [lines[end], lines[end + 1]])
      context.lineTo((centres[2 * cell] - left) * scale, (centres[2 * cell + 1] - top) * scale);
    context.stroke();
  }
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}
