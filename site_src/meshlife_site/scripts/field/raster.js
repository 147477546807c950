// Drawing in two steps. When the view changes, each pixel is mapped to its cell, and to how much of it
// the cell covers. A frame is then two table lookups a pixel, however many cells there are, and needs
// no graphics processor.

import { baked } from "../engine/baked.js";
import { Camera } from "./camera.js";
import { linedGround } from "./lines.js";
import { FULL, SHADE_BITS } from "./pixel-map.js";
import { rectangleOf } from "./rectangles.js";

const MOST_SPECKS = 20_000;
const ROWS_AT_ONCE = 64;

/** @param {string} colour */
const channels = (colour) => [1, 3, 5].map((index) => Number.parseInt(colour.slice(index, index + 2), 16));

const ground = channels(baked.ground);
const palette = { key: "", shades: new Uint32Array(256 << SHADE_BITS) };

/** Each class's colour at each shade. @param {ColouredCells["legend"]} legend */
function shadesOf(legend) {
  const key = legend.map(([, colour]) => colour).join();
  if (palette.key !== key) {
    palette.key = key;
    const bytes = new Uint8ClampedArray(palette.shades.buffer);
    legend.forEach(([, colour], index) => {
      const full = channels(colour);
      for (let shade = 0; shade <= FULL; shade++) {
        const mixed = ground.map((dark, channel) => dark + ((full[channel] - dark) * shade) / FULL);
        bytes.set([...mixed, 255], 4 * ((index << SHADE_BITS) | shade));
      }
    });
  }
  return palette.shades;
}

/** @type {(map: Uint32Array, classes: Uint8Array, shades: Uint32Array, pixels: Uint32Array) => void} */
function colourPixels(map, classes, shades, pixels) {
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const entry = map[pixel];
    pixels[pixel] = shades[(classes[entry >>> SHADE_BITS] << SHADE_BITS) | (entry & FULL)];
  }
}

/**
 * Copies the ground into the pixels that no cell covers.
 * @type {(map: Uint32Array, ground: Uint32Array, pixels: Uint32Array) => void}
 */
function showGround(map, ground, pixels) {
  for (let pixel = 0; pixel < pixels.length; pixel++) if (!(map[pixel] & FULL)) pixels[pixel] = ground[pixel];
}

/**
 * The cells whose class has a label in the legend, or nothing if there are too many to draw as specks.
 * @param {Uint8Array} classes
 * @param {ColouredCells["legend"]} legend
 */
function fewLabelled(classes, legend) {
  const lit = [];
  for (let cell = 0; cell < classes.length; cell++) {
    if (classes[cell] && legend[classes[cell]][0] && lit.push(cell) > MOST_SPECKS) return undefined;
  }
  return lit;
}

/**
 * A canvas's context, with the canvas resized only if it must be.
 * @param {HTMLCanvasElement} canvas
 * @param {Viewport} view
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function sizedContext(canvas, { width, height }, settings) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d", settings);
}

/** A view's map, and the picture that is coloured from it. */
export class Raster {
  /** The map's own numbers for cells. The plane's are too large for it, so there it counts only those in view. */
  #numbering;
  /** On the plane, the class of each cell in view. */
  #classesInView;
  /** Whether cells are so small that one can fall between the centres of pixels. */
  #isCoarse;
  /** What shows between the cells of a graph. */
  #ground;

  /**
   * @param {import("./tilings.js").Tiling} tiling
   * @param {Viewport} view
   * @param {boolean} isDraft whether speed counts for more than exactness, as it does while the view moves
   */
  constructor(tiling, view, isDraft = false) {
    const { polygons, isUnbounded } = tiling;
    this.tiling = tiling;
    this.view = view;
    this.map = new Uint32Array(view.width * view.height);
    this.image = new ImageData(view.width, view.height);
    this.#isCoarse = !tiling.orientation && tiling.pitch * view.scale < (isUnbounded ? 1.25 : 1);
    this.#ground = linedGround(tiling, view);
    this.#numbering = isUnbounded ? polygons.numberingWithin(rectangleOf(view)) : tiling.numbering;
    /** The orientation that was mapped. The sphere may have turned since. */
    this.orientation = tiling.orientation;
    this.mapping = tiling.mapping(view, this.#numbering, isDraft);
    const { count, columns, rows } = this.#numbering;
    // From far away the plane is specks on an even ground, and needs no map.
    const needsMap = !(isUnbounded && this.#isCoarse);
    this.#classesInView = new Uint8Array(isUnbounded && needsMap ? count * columns * rows : 0);
    this.mappedRows = needsMap ? 0 : view.height;
  }

  /** Maps further rows for about this long, and says whether all are done. */
  mapFor(milliseconds = Infinity) {
    const deadline = performance.now() + milliseconds;
    while (this.mappedRows < this.view.height && performance.now() < deadline) {
      const end = Math.min(this.view.height, this.mappedRows + ROWS_AT_ONCE);
      const pixels = this.map.subarray(this.mappedRows * this.view.width, end * this.view.width);
      this.mapping.mapRows(pixels, this.mappedRows, end);
      this.mappedRows = end;
    }
    return this.mappedRows === this.view.height;
  }

  /** The picture of a frame. The same image is reused by the next call. @param {ColouredCells} colouring */
  coloured({ classes, legend, cells }) {
    const [shades, pixels] = [shadesOf(legend), new Uint32Array(this.image.data.buffer)];
    if (cells && this.#isCoarse) {
      pixels.fill(shades[FULL]);
      this.#speckle(cells, classes, legend, pixels);
      return this.image;
    }
    colourPixels(this.map, cells ? this.#inView(cells, classes) : classes, shades, pixels);
    if (this.#ground) showGround(this.map, this.#ground, pixels);
    const lit = this.#isCoarse && fewLabelled(classes, legend);
    if (lit) {
      const litClasses = Uint8Array.from(lit, (cell) => classes[cell]);
      this.#speckle(lit, litClasses, legend, pixels);
    }
    this.mapping.light?.(pixels);
    return this.image;
  }

  /**
   * Turns the plane's list of cells into a class for each cell of the map's own numbering.
   * @param {ArrayLike<number>} cells
   * @param {Uint8Array} classes of those cells
   */
  #inView(cells, classes) {
    const { polygons, numbering } = this.tiling;
    const [shown, rectangle] = [this.#classesInView.fill(0), rectangleOf(this.view)];
    for (let index = 0; index < cells.length; index++) {
      const { polygon, i, j } = numbering.copyOf(cells[index]);
      if (polygons.mayReach(polygons.centre(polygon, i, j), rectangle))
        shown[this.#numbering.cellOf(polygon, i, j)] = classes[index];
    }
    return shown;
  }

  /**
   * Where cells are smaller than pixels, a lone glider could fall between them. So each of these cells lights
   * its own pixel, and one that the legend leaves out gives way to any other.
   * @param {ArrayLike<number>} cells
   * @param {Uint8Array} classes of those cells
   * @param {ColouredCells["legend"]} legend
   * @param {Uint32Array} pixels
   */
  #speckle(cells, classes, legend, pixels) {
    const { left, top, width, height, scale } = this.view;
    const shades = shadesOf(legend);
    const middle = { x: left + width / scale / 2, y: top + height / scale / 2 };
    for (let index = 0; index < cells.length; index++) {
      const centre = this.tiling.copyNear(cells[index], middle);
      const x = Math.floor((centre.x - left) * scale);
      const y = Math.floor((centre.y - top) * scale);
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      if (legend[classes[index]][0] || pixels[y * width + x] === shades[FULL])
        pixels[y * width + x] = shades[(classes[index] << SHADE_BITS) | FULL];
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {ColouredCells} colouring
   */
  draw(canvas, colouring) {
    // An opaque canvas is put on the screen sooner.
    sizedContext(canvas, this.view, { alpha: false })?.putImageData(this.coloured(colouring), 0, 0);
  }
}

/**
 * A raster of a whole space or pattern, mapped and ready to draw. It has the shape of what it shows, so that a torus
 * is not drawn again beside itself.
 * @param {import("./tilings.js").Tiling} tiling
 * @param {number} pixels along its longer side
 * @param {Rectangle} bounds of the space or pattern
 */
export function wholeRaster(tiling, pixels, bounds) {
  const [width, height] = [bounds.width, bounds.height].map((side) =>
    Math.ceil((side * pixels) / Math.max(bounds.width, bounds.height)),
  );
  const raster = new Raster(tiling, new Camera(tiling, bounds).viewport(width, height));
  raster.mapFor();
  return raster;
}
