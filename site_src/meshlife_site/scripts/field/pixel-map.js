// The map from pixels to cells. An entry holds a cell's number and, in its low bits, how much of the pixel the
// cell covers. So 0 is bare ground.

/** @import { Polygons } from "./polygons.js" */

export const SHADE_BITS = 4;
export const FULL = (1 << SHADE_BITS) - 1;

const OUTLINED_FROM = 7; // pixels to a cell
/** Pixels are tested just off their centres, which edges often run exactly through. */
export const MIDDLE = 0.5 + Math.PI / 4096;

// These buffers hold the corners of the current polygon, in pixels, and where its edges cross one row.
let xs = new Float64Array(64);
let ys = new Float64Array(64);
let crossings = new Float64Array(64);

/**
 * Sets the pixels inside the current polygon. It fills by the even-odd rule, so the polygon need not be convex.
 * @type {(map: Uint32Array, width: number, height: number, count: number, entry: number) => void}
 */
function fill(map, width, height, count, entry) {
  let [top, bottom] = [Infinity, -Infinity];
  for (let corner = 0; corner < count; corner++) {
    if (ys[corner] < top) top = ys[corner];
    if (ys[corner] > bottom) bottom = ys[corner];
  }
  const end = Math.min(height, Math.ceil(bottom)) | 0;
  for (let y = Math.max(0, Math.ceil(top)) | 0; y < end; y++) {
    let found = 0;
    for (let to = 0, from = count - 1; to < count; from = to++) {
      if (ys[from] <= y === ys[to] <= y) continue;
      const x = xs[from] + ((y - ys[from]) / (ys[to] - ys[from])) * (xs[to] - xs[from]);
      let slot = found++;
      for (; slot && crossings[slot - 1] > x; slot--) crossings[slot] = crossings[slot - 1];
      crossings[slot] = x;
    }
    for (let pair = 0; pair < found; pair += 2) {
      const stop = y * width + (Math.min(width, Math.ceil(crossings[pair + 1])) | 0);
      for (let pixel = y * width + (Math.max(0, Math.ceil(crossings[pair])) | 0); pixel < stop; pixel++)
        map[pixel] = entry;
    }
  }
}

/**
 * Shades the pixels just inside one edge of the current polygon, which lies to the edge's right.
 * @type {(map: Uint32Array, width: number, height: number, from: number, to: number, gap: number) => void}
 */
function shade(map, width, height, from, to, gap) {
  const x0 = xs[from];
  const y0 = ys[from];
  const dx = xs[to] - x0;
  const dy = ys[to] - y0;
  const length = Math.sqrt(dx * dx + dy * dy);
  if (!length) return;
  const alongX = dx / length;
  const alongY = dy / length;
  const reach = gap / 2 + 0.5;
  const left = Math.max(0, Math.min(x0, x0 + dx) - reach);
  const right = Math.min(width - 1, Math.max(x0, x0 + dx) + reach);
  const bottom = Math.min(height - 1, Math.max(y0, y0 + dy) + reach);
  // In each row, this visits the pixels whose depth inside the edge's line is between 0 and `reach`.
  const run = 1 / (Math.abs(alongY) < 1e-9 ? 1e-9 : alongY);
  const low = x0 + Math.min(0.01 * run, -reach * run);
  const high = x0 + Math.max(0.01 * run, -reach * run);
  for (let y = Math.ceil(Math.max(0, Math.min(y0, y0 + dy) - reach)) | 0; y <= bottom; y++) {
    const rise = y - y0;
    const shift = rise * alongX * run;
    const last = Math.min(right, high + shift);
    for (let x = Math.ceil(Math.min(width, Math.max(left, low + shift))) | 0; x <= last; x++) {
      const depth = rise * alongX - (x - x0) * alongY;
      const along = (x - x0) * alongX + rise * alongY;
      const beyond = along < 0 ? along : along > length ? along - length : 0;
      const cover = (beyond ? Math.sqrt(depth * depth + beyond * beyond) : depth) - reach + 1;
      const level = cover > 0 ? (cover * FULL + 0.5) | 0 : 0;
      const entry = map[y * width + x];
      if (level < (entry & FULL)) map[y * width + x] = (entry & ~FULL) | level;
    }
  }
}

/**
 * Draws every copy that meets a rectangle into a map of it.
 * @param {Pick<Polygons, "corners" | "starts" | "areas" | "bridges" | "eachIn">} polygons
 * @param {Rectangle} rectangle
 * @param {Uint32Array} map
 * @param {number} width in pixels
 * @param {number} gap pixels between cells
 * @param {(polygon: number, i: number, j: number) => number} numberOf
 */
export function scan(polygons, rectangle, map, width, gap, numberOf) {
  const { starts, areas, bridges } = polygons;
  const height = map.length / width;
  const [scaleX, scaleY] = [width / rectangle.width, height / rectangle.height];
  polygons.eachIn(rectangle, (polygon, i, j, dx, dy) => {
    const { corners } = polygons;
    const first = starts[polygon];
    const count = starts[polygon + 1] - first;
    if (count > xs.length) [xs, ys, crossings] = [xs, ys, crossings].map(() => new Float64Array(2 * count));
    for (let corner = 0; corner < count; corner++) {
      xs[corner] = (corners[2 * (first + corner)] + (dx - rectangle.left)) * scaleX - MIDDLE;
      ys[corner] = (corners[2 * (first + corner) + 1] + (dy - rectangle.top)) * scaleY - MIDDLE;
    }
    fill(map, width, height, count, (numberOf(polygon, i, j) << SHADE_BITS) | FULL);
    if (!gap) return;
    // A cell far smaller than the rest must not vanish in its own gap.
    const ownGap = Math.min(gap, (Math.sqrt(Math.abs(areas[polygon])) * scaleX) / 4);
    for (let to = 0, from = count - 1; to < count; from = to++) {
      if (bridges.size && bridges.has(first + from)) continue;
      if (areas[polygon] > 0) shade(map, width, height, from, to, ownGap);
      else shade(map, width, height, to, from, ownGap);
    }
  });
}

/** The gap, in pixels, between cells that are so many pixels wide. @param {number} cellPixels */
export const gapFor = (cellPixels) =>
  cellPixels < OUTLINED_FROM ? 0 : Math.min(0.3 + cellPixels / 16, 3 + cellPixels / 100);

/**
 * The part of the drawing that some rows show.
 * @type {(view: Viewport, firstRow: number, endRow: number) => Rectangle}
 */
export const bandOf = ({ left, top, width, scale }, firstRow, endRow) => ({
  left,
  top: top + firstRow / scale,
  width: width / scale,
  height: (endRow - firstRow) / scale,
});
