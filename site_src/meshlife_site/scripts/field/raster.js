// Drawing in two steps. When the view changes, each pixel is mapped to its cell, and to how much of it
// the cell covers. A frame is then two table lookups a pixel, however many cells there are, and needs
// no graphics processor.

import { baked } from "../engine/baked.js";
import { Lattice } from "./tilings.js";

const SHADE_BITS = 4;
const FULL = (1 << SHADE_BITS) - 1;
const OUTLINED_FROM = 7; // pixels to a cell
const WALKED_FROM = 3;
const MOST_SPECKS = 20_000;

/**
 * Cells too small to have a shape: plain arithmetic finds them.
 * @param {Lattice} lattice
 * @param {Viewport} view
 * @param {number} y
 * @param {Uint32Array} row
 */
function sampleRow(lattice, { left, scale }, y, row) {
  const first = lattice.indices({ x: left, y });
  const offset = left - lattice.centre(first.x, first.y).x + 0.5;
  const { columns } = lattice;
  const column = lattice.cellAt(first.x, 0);
  const rowStart = lattice.cellAt(0, first.y);
  for (let pixel = 0; pixel < row.length; pixel++) {
    const cell = rowStart + ((column + ((offset + (pixel + 0.5) / scale) | 0)) % columns);
    row[pixel] = (cell << SHADE_BITS) | FULL;
  }
}

/**
 * Follows a line of pixels from cell to cell, leaving each by the first edge that it meets.
 * @param {import("./tilings.js").Tiling} tiling
 * @param {Viewport} view
 * @param {number} y
 * @param {Place} start
 * @param {Uint32Array} row
 * @param {number} gap pixels between cells
 */
function walkRow(tiling, { left, scale }, y, start, row, gap) {
  const { vectors } = tiling;
  let cell = start.cell;
  let siteX = (start.x - left) * scale - 0.5; // in pixels
  let rise = y - start.y;
  for (let from = 0; from < row.length; ) {
    const first = tiling.firstEdge(cell);
    const end = tiling.endEdge(cell);
    let exit = first;
    let reach = Infinity;
    for (let edge = first; edge < end; edge++) {
      const dx = vectors[2 * edge];
      if (dx <= 0) continue;
      const dy = vectors[2 * edge + 1];
      const crossing = ((dx * dx + dy * dy) / 2 - rise * dy) / dx;
      if (crossing < reach) {
        reach = crossing;
        exit = edge;
      }
    }
    const to = Math.min(row.length, Math.ceil(siteX + reach * scale));
    const base = cell << SHADE_BITS;
    for (let pixel = from; pixel < to; pixel++) row[pixel] = base | FULL;

    for (let edge = first; gap && edge < end; edge++) {
      const dx = vectors[2 * edge];
      const dy = vectors[2 * edge + 1];
      const length = Math.sqrt(dx * dx + dy * dy);
      // How much of a pixel is clear of this edge's gap is linear along the row.
      const slope = -dx / length;
      const atSite = (length / 2 - (rise * dy) / length) * scale - gap / 2 + 0.5;
      const direction = slope < 0 ? -1 : 1;
      for (let pixel = slope < 0 ? to - 1 : from; pixel >= from && pixel < to; pixel += direction) {
        const cover = atSite + slope * (pixel - siteX);
        if (cover >= 1) break;
        const shaded = base | (cover > 0 ? cover * FULL + 0.5 : 0);
        if (shaded < row[pixel]) row[pixel] = shaded;
      }
    }
    if (to > from) from = to;
    siteX += vectors[2 * exit] * scale;
    rise -= vectors[2 * exit + 1];
    cell = tiling.across(cell, exit);
  }
}

/**
 * Maps some rows of a view's pixels.
 * @param {import("./tilings.js").Tiling} tiling
 * @param {Viewport} view
 * @param {Uint32Array} map
 * @param {number} firstRow
 * @param {number} endRow
 */
function mapPixels(tiling, view, map, firstRow, endRow) {
  const cellPixels = tiling.pitch * view.scale;
  const gap = cellPixels < OUTLINED_FROM ? 0 : Math.min(0.3 + cellPixels / 16, 3 + cellPixels / 100);
  /** @type {Place | undefined} */
  let start;
  for (let line = firstRow; line < endRow; line++) {
    const y = view.top + (line + 0.5) / view.scale;
    const row = map.subarray(line * view.width, (line + 1) * view.width);
    if (tiling instanceof Lattice && (cellPixels < WALKED_FROM || !(gap || tiling.slide))) {
      sampleRow(tiling, view, y, row);
    } else {
      start = tiling.locate(view.left, y, start);
      walkRow(tiling, view, y, start, row, gap);
    }
  }
}

/** @param {string} colour */
const channels = (colour) => [1, 3, 5].map((place) => Number.parseInt(colour.slice(place, place + 2), 16));

const ground = channels(baked.ground);
const palette = { key: "", shades: new Uint32Array(256 << SHADE_BITS) };

/** Each class's colour at each shade. @param {Swatch[]} legend */
function shadesOf(legend) {
  const key = legend.map(([, colour]) => colour).join();
  if (palette.key !== key) {
    palette.key = key;
    const bytes = new Uint8ClampedArray(palette.shades.buffer);
    legend.forEach(([, colour], place) => {
      const full = channels(colour);
      for (let shade = 0; shade <= FULL; shade++) {
        const mixed = ground.map((dark, channel) => dark + ((full[channel] - dark) * shade) / FULL);
        bytes.set([...mixed, 255], 4 * ((place << SHADE_BITS) | shade));
      }
    });
  }
  return palette.shades;
}

/**
 * @param {Uint32Array} map
 * @param {Colouring} colouring
 * @param {ImageData} image
 */
function colourPixels(map, { classes, legend }, image) {
  const shades = shadesOf(legend);
  const pixels = new Uint32Array(image.data.buffer);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const entry = map[pixel];
    pixels[pixel] = shades[(classes[entry >>> SHADE_BITS] << SHADE_BITS) | (entry & FULL)];
  }
}

/**
 * Where cells are smaller than pixels, a lone glider could fall between them. So the labelled cells of a
 * sparse field each light their own pixel.
 * @param {import("./tilings.js").Tiling} tiling
 * @param {Viewport} view
 * @param {Colouring} colouring
 * @param {ImageData} image
 */
function speckle(tiling, { left, top, width, height, scale }, { classes, legend }, image) {
  const lit = [];
  for (let cell = 0; cell < classes.length; cell++) {
    if (classes[cell] && legend[classes[cell]][0] && lit.push(cell) > MOST_SPECKS) return;
  }
  const [shades, pixels] = [shadesOf(legend), new Uint32Array(image.data.buffer)];
  const middle = { x: left + width / scale / 2, y: top + height / scale / 2 };
  for (const cell of lit) {
    const place = tiling.placeOf(cell, middle);
    const [x, y] = [Math.floor((place.x - left) * scale), Math.floor((place.y - top) * scale)];
    if (x >= 0 && x < width && y >= 0 && y < height)
      pixels[y * width + x] = shades[(classes[cell] << SHADE_BITS) | FULL];
  }
}

/**
 * A canvas's context, with the canvas resized only if it must be.
 * @param {HTMLCanvasElement} canvas
 * @param {Viewport} view
 */
export function sized(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d");
}

/** A view's map, and the picture that is coloured from it. */
export class Raster {
  /**
   * @param {import("./tilings.js").Tiling} tiling
   * @param {Viewport} view
   */
  constructor(tiling, view) {
    this.tiling = tiling;
    this.view = view;
    this.map = new Uint32Array(view.width * view.height);
    this.image = new ImageData(view.width, view.height);
    this.mappedRows = 0;
  }

  /** Maps further rows for about this long, and says whether all are done. */
  mapFor(milliseconds = Infinity) {
    const deadline = performance.now() + milliseconds;
    while (this.mappedRows < this.view.height && performance.now() < deadline) {
      const end = Math.min(this.view.height, this.mappedRows + 32);
      mapPixels(this.tiling, this.view, this.map, this.mappedRows, end);
      this.mappedRows = end;
    }
    return this.mappedRows === this.view.height;
  }

  /** @param {Colouring} colouring */
  coloured(colouring) {
    colourPixels(this.map, colouring, this.image);
    if (this.tiling.pitch * this.view.scale < 1) speckle(this.tiling, this.view, colouring, this.image);
    return this.image;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Colouring} colouring
   */
  draw(canvas, colouring) {
    sized(canvas, this.view)?.putImageData(this.coloured(colouring), 0, 0);
  }
}
