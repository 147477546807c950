// A canvas that shows a field at the size of the element that holds it. Clips and compared fields are drawn on one.

import { Camera } from "../field/camera.js";
import { Raster } from "../field/raster.js";
import { shows } from "../field/rectangles.js";
import { element } from "../shell/dom.js";

/** @import { Tiling } from "../field/tilings.js" */

const MOST_PIXELS_TO_A_CSS_PIXEL = 2;
const SHARPEN_AFTER = 120; // milliseconds
/** The view stops following a growing pattern before its cells become specks. */
const FEWEST_PIXELS_TO_A_CELL = 2;

export class Screen {
  canvas = element("canvas", { ariaHidden: "true" });
  /** @type {Raster | undefined} */
  raster;
  /** On the plane, whether the view keeps every cell in sight, however small that makes them. */
  keepsAllInSight = false;
  onDraw = () => {};
  #crop;
  /** @type {{tiling: Tiling, colouring: ColouredCells} | undefined} */
  #shown;
  #sharpening = 0;

  /**
   * @param {HTMLElement} holder its first child, if it has one, is a still picture that the canvas covers
   * @param {Rectangle} [crop] the part of the drawing to show, if not the whole space or pattern
   */
  constructor(holder, crop) {
    this.holder = holder;
    this.#crop = crop;
  }

  /** @param {Tiling} tiling @param {ColouredCells} colouring */
  show(tiling, colouring) {
    this.#shown = { tiling, colouring };
    this.redraw();
  }

  /** Draws the last field again, at the holder's present size. */
  redraw() {
    if (!this.#shown) return;
    const [{ tiling, colouring }, { holder, canvas }] = [this.#shown, this];
    if (holder.clientWidth) {
      this.#rasterFor(tiling, colouring).draw(canvas, colouring);
      if (!canvas.isConnected) holder.insertBefore(canvas, holder.children[1] ?? null);
    }
    this.onDraw();
  }

  /** Takes the canvas out of the page, and uncovers the still picture. */
  remove() {
    this.#shown = undefined;
    this.canvas.remove();
  }

  /** Fits the view to the field afresh, and draws it exactly. */
  refit() {
    this.raster = undefined;
    this.redraw();
  }

  /** Turns a sphere as if the view had moved so far over it. @param {Point} by in the drawing's units */
  turn({ x, y }) {
    this.#shown?.tiling.turn(x, y);
    this.redraw();
  }

  /**
   * Turns a sphere with a pointer's drag, and returns the angle in radians.
   * @param {PointerEvent} from
   * @param {PointerEvent} to
   */
  turnByDrag(from, to) {
    const scale = this.#shown ? this.#scaleFor(this.#shown.tiling.bounds()) : 1;
    const by = { x: (from.clientX - to.clientX) / scale, y: (from.clientY - to.clientY) / scale };
    this.turn(by);
    return Math.hypot(by.x, by.y);
  }

  /** The CSS pixels to a unit at which a rectangle just fits the holder. @param {Rectangle} rectangle */
  #scaleFor({ width, height }) {
    return Math.min(this.holder.clientWidth / width, this.holder.clientHeight / height);
  }

  /**
   * The last raster, or a new one if the holder has changed size, a sphere has turned or the pattern has left the view.
   * @param {Tiling} tiling
   * @param {ColouredCells} colouring
   */
  #rasterFor(tiling, { cells }) {
    const bounds = this.#crop ?? tiling.bounds(cells);
    const scale = this.#scaleFor(bounds);
    // Like the still picture under it, a whole space keeps its own shape within the holder.
    const sides = tiling.isUnbounded
      ? [this.holder.clientWidth, this.holder.clientHeight]
      : [bounds.width * scale, bounds.height * scale];
    const ratio = Math.min(MOST_PIXELS_TO_A_CSS_PIXEL, devicePixelRatio);
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * ratio)));
    const losesPattern = (/** @type {Viewport} */ view) =>
      !this.#crop && (this.keepsAllInSight || scale * tiling.pitch >= FEWEST_PIXELS_TO_A_CELL)
        ? cells?.some((cell) => !shows(view, tiling.centreOf(cell)))
        : !shows(view, bounds);

    const last = this.raster?.tiling === tiling ? this.raster : undefined;
    const hasTurned = Boolean(last) && last?.orientation !== tiling.orientation;
    if (last?.view.width === width && last.view.height === height && !hasTurned && !losesPattern(last.view))
      return last;
    // A sphere that turns is drawn as a draft, and sharpened once it rests.
    clearTimeout(this.#sharpening);
    if (hasTurned) this.#sharpening = window.setTimeout(() => this.refit(), SHARPEN_AFTER);
    this.raster = new Raster(tiling, new Camera(tiling, bounds).viewport(width, height), hasTurned);
    this.raster.mapFor();
    return this.raster;
  }
}
