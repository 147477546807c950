// One step of a repeating tiling, drawn once and finely. Where cells are a few pixels or less, and there may be
// millions in view, each pixel is looked up here.

import { FULL, MIDDLE, SHADE_BITS, scan } from "./pixel-map.js";
import { wrapped } from "./polygons.js";

/** @import { Numbering, Polygons } from "./polygons.js" */

const MOST_SAMPLES = 1 << 21;

/** @type {WeakMap<Numbering, StepMap>} */
const stepMaps = new WeakMap();

export class StepMap {
  /** How many of its samples lie across a cell. @param {Polygons} polygons */
  static fineness({ count, pitch, step }) {
    return pitch * Math.sqrt(Math.min(MOST_SAMPLES, 256 * (count + 64)) / (step.x * step.y));
  }

  /**
   * The step map for a numbering, which is drawn when it is first asked for.
   * @param {Polygons} polygons
   * @param {Numbering} numbering
   */
  static of(polygons, numbering) {
    const stepMap = stepMaps.get(numbering) ?? new StepMap(polygons, numbering);
    stepMaps.set(numbering, stepMap);
    return stepMap;
  }

  /**
   * @param {Polygons} polygons
   * @param {Numbering} numbering
   */
  constructor(polygons, numbering) {
    const { step, pitch } = polygons;
    this.step = step;
    this.numbering = numbering;
    this.hasRim = Boolean(polygons.rim);
    this.width = Math.ceil((step.x / pitch) * StepMap.fineness(polygons));
    this.height = Math.ceil((step.y / pitch) * StepMap.fineness(polygons));
    this.samples = new Uint32Array(this.width * this.height);
    const copies = [0, 0, 0];
    const rectangle = { left: 0, top: 0, width: step.x, height: step.y };
    const { columns, rows, origin } = numbering;
    const { corners, starts, areas, bridges, rim } = polygons;
    /** @type {Polygons["eachIn"]} */
    const eachIn = (within, visit) => polygons.eachIn(within, visit, null);
    /** Notes a copy, and returns its place in `copies`. @type {(polygon: number, i: number, j: number) => number} */
    const noteCopy = (polygon, i, j) => {
      if (rim) return copies.push(polygon, i, j) - 3;
      return copies.push(polygon, wrapped(i + origin, columns), wrapped(j + origin, rows)) - 3;
    };
    scan({ corners, starts, areas, bridges, eachIn }, rectangle, this.samples, this.width, 0, noteCopy);
    /** The polygon, column and row of the copy that a sample names. */
    this.copies = Int32Array.from(copies);
  }

  /**
   * Fills some rows of a view's map.
   * @param {Viewport} view
   * @param {Uint32Array} pixels those rows, still blank
   * @param {number} firstRow
   */
  mapRows({ left, top, width, scale }, pixels, firstRow) {
    for (let row = 0; row * width < pixels.length; row++) {
      const line = pixels.subarray(row * width, (row + 1) * width);
      const y = top + (firstRow + row + MIDDLE) / scale;
      if (this.hasRim) this.mapRowWithinRim(line, left, y, scale);
      else this.mapRow(line, left, y, scale);
    }
  }

  /**
   * Fills one row of a view's map by looking up each pixel.
   * @type {(pixels: Uint32Array, left: number, y: number, scale: number) => void}
   */
  mapRow(pixels, left, y, scale) {
    const { step, samples, copies, width, height } = this;
    const { count, columns, rows } = this.numbering;
    const j = Math.floor(y / step.y);
    const line = Math.min(height - 1, Math.floor((y / step.y - j) * height)) * width;
    const baseRow = wrapped(j, rows) | 0;
    // Position and stride are in steps, each split into a whole number and a fraction.
    const [start, stride] = [(left + MIDDLE / scale - j * step.slide) / step.x, 1 / (scale * step.x)];
    const [wholeStride, fractionStride] = [wrapped(Math.floor(stride), columns) | 0, wrapped(stride, 1)];
    let baseColumn = wrapped(Math.floor(start), columns) | 0;
    let fraction = wrapped(start, 1) % 1;
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      const sample = samples[line + ((fraction * width) | 0)];
      const copy = sample >>> SHADE_BITS;
      let column = baseColumn + copies[copy + 1];
      let row = baseRow + copies[copy + 2];
      if (column >= columns) column -= columns;
      if (row >= rows) row -= rows;
      pixels[pixel] = (((row * columns + column) * count + copies[copy]) << SHADE_BITS) | (sample & FULL);
      fraction += fractionStride;
      const carry = fraction | 0;
      fraction -= carry;
      baseColumn += wholeStride + carry;
      if (baseColumn >= columns) baseColumn -= columns;
    }
  }

  /** Like `mapRow`, for a bounded grid, where nothing wraps. @type {StepMap["mapRow"]} */
  mapRowWithinRim(pixels, left, y, scale) {
    const { step, samples, copies, width, height } = this;
    const { columns, rows } = this.numbering;
    const j = Math.floor(y / step.y);
    const line = Math.min(height - 1, Math.floor((y / step.y - j) * height)) * width;
    const [start, stride] = [(left + MIDDLE / scale - j * step.slide) / step.x, 1 / (scale * step.x)];
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      const position = start + pixel * stride;
      const i = Math.floor(position);
      const copy = samples[line + Math.min(width - 1, ((position - i) * width) | 0)] >>> SHADE_BITS;
      const column = i + copies[copy + 1];
      const row = j + copies[copy + 2];
      if (column >= 0 && column < columns && row >= 0 && row < rows)
        pixels[pixel] = ((row * columns + column) << SHADE_BITS) | FULL;
    }
  }
}
