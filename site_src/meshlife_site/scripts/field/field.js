// The two canvases of the stage: cells below, marks above.

import { byId, reducedMotion } from "../shell/dom.js";
import { Camera } from "./camera.js";
import { drawMarks } from "./marks.js";
import { Raster } from "./raster.js";
import { intersection, rectangleOf, shows } from "./rectangles.js";

const FEWEST_DRAFT_PIXELS = 120_000;
const SHARPEN_AFTER = 80; // milliseconds without a change of view
const SLICE = 10; // milliseconds of drawing at a time
const OUTLINED_PIXELS = 9; // to a cell
const GLIDE = 250; // milliseconds in which the view closes most of its distance from a glider
const FURTHEST_BEHIND = 0.25; // of the view's shorter side

export class Field {
  /** @type {import("./marks.js").Marks} */
  marks = { rings: [], ink: new Map() };
  overlay = /** @type {HTMLCanvasElement} */ (byId("overlay"));
  /** Whether the view keeps a glider, or else the plane's pattern, in sight. Moving the view by hand ends it. */
  following = false;
  /** @type {(() => ArrayLike<number>) | null} returns the cells of the followed glider, or none while it is absent */
  gliderCells = null;
  /** @type {(following: boolean) => void} */
  onFollowing = () => {};
  /** Called when the marks have been drawn, and so whenever they or the view have moved. */
  onMarked = () => {};
  /** Called when the view has come to rest. */
  onRested = () => {};
  #cells = /** @type {HTMLCanvasElement} */ (byId("cells"));
  #size = { width: 0, height: 0 };
  #colouring;
  /** @type {Raster | undefined} */
  #raster;
  #stale = { view: true, cells: true, marks: true };
  #request = 0;
  #sharpening = 0;
  #glidedAt = 0;
  #draftPixels = 4 * FEWEST_DRAFT_PIXELS;

  /**
   * @param {import("./tilings.js").Tiling} tiling
   * @param {ColouredCells} colouring
   */
  constructor(tiling, colouring) {
    this.camera = new Camera(tiling, tiling.bounds(colouring.cells));
    this.#colouring = colouring;
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: contentRect.width, height: contentRect.height };
      this.viewChanged();
    }).observe(this.overlay);
    for (const canvas of [this.#cells, this.overlay]) {
      canvas.addEventListener("contextrestored", () => this.viewChanged());
    }
    this.#watchPixelRatio();
  }

  #watchPixelRatio() {
    const changed = () => {
      this.viewChanged();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  get tiling() {
    return this.camera.tiling;
  }

  /** What is in view, measured in CSS pixels. */
  get viewport() {
    return this.camera.viewport(this.#size.width, this.#size.height);
  }

  /** The part of the space that is in view, without the veiled repeats of a torus. It is null on another tab. */
  get partInView() {
    if (!this.#size.width || !this.#size.height) return null;
    const [seen, { isUnbounded, isTorus, width, height }] = [rectangleOf(this.viewport), this.tiling];
    if (isUnbounded) return seen;
    const { x, y } = this.camera.centre;
    const corner = isTorus ? { left: x - width / 2, top: y - height / 2 } : { left: 0, top: 0 };
    return intersection(seen, { ...corner, width, height });
  }

  /**
   * Shows a frame. The view is fitted again if the space has another shape or size.
   * @param {import("./tilings.js").Tiling} tiling
   * @param {ColouredCells} colouring
   */
  show(tiling, colouring) {
    this.#colouring = colouring;
    if (tiling !== this.tiling) {
      const { width, height, pitch, views } = this.tiling;
      const isAlike =
        tiling.width === width && tiling.height === height && Math.abs(tiling.pitch / pitch - 1) < 1e-4;
      this.camera.tiling = tiling;
      if (!isAlike) {
        this.#draftPixels = 2 * FEWEST_DRAFT_PIXELS;
        // A glider is still followed in the other view of its sphere.
        if (tiling.views === views) this.camera.fit(tiling.bounds());
        else this.fit();
      }
      this.viewChanged();
    }
    if (tiling.orientation !== this.#raster?.orientation && tiling === this.#raster?.tiling)
      this.viewChanged();
    if (this.following) this.#keepInSight();
    this.#redraw({ cells: true });
  }

  /**
   * Starts or stops following a glider or, if none is given, the plane's pattern.
   * @param {boolean} following
   * @param {Field["gliderCells"]} gliderCells
   */
  follow(following, gliderCells = null) {
    this.following = following;
    this.gliderCells = gliderCells;
    this.onFollowing(following);
    if (following) this.#keepInSight();
  }

  /** Whether the box round the pattern, if there is one, reaches into the view. */
  get showsPattern() {
    const { cells } = this.#colouring;
    return !cells?.length || shows(this.viewport, this.tiling.bounds(cells));
  }

  #keepInSight() {
    if (this.gliderCells) return this.#redraw({});
    const [{ cells }, { width, height }] = [this.#colouring, this.#size];
    if (cells?.length && width && this.camera.follow(this.tiling.bounds(cells), width, height))
      this.viewChanged();
  }

  /** Moves the view part of the way to the followed glider, and says whether it moved. */
  #glide() {
    const [cells, { centre }, { width, height, scale }] = [this.gliderCells?.(), this.camera, this.viewport];
    if (!cells?.length) return false;
    const { x, y } = this.tiling.middleOf(cells, centre);
    const [pixels, now] = [Math.hypot(x - centre.x, y - centre.y) * scale, performance.now()];
    const eased = 1 - Math.exp(-Math.min(now - this.#glidedAt, GLIDE / 4) / GLIDE);
    const isFarBehind = pixels > FURTHEST_BEHIND * Math.min(width, height);
    // For those who prefer less motion, the view holds still until it must jump.
    if (reducedMotion.matches ? !isFarBehind : pixels < 2) return false;
    const catchingUp = 1 - (FURTHEST_BEHIND * Math.min(width, height)) / pixels;
    const share = reducedMotion.matches ? 1 : Math.max(eased, catchingUp);
    this.camera.move((x - centre.x) * share, (y - centre.y) * share);
    this.#glidedAt = now;
    return true;
  }

  #movedByHand() {
    this.follow(false);
    this.viewChanged();
  }

  /** The point of the drawing under a pointer. @param {{clientX: number, clientY: number}} pointer */
  pointAt({ clientX, clientY }) {
    const [bounds, { left, top, scale }] = [this.overlay.getBoundingClientRect(), this.viewport];
    return { x: left + (clientX - bounds.left) / scale, y: top + (clientY - bounds.top) / scale };
  }

  /**
   * Slides the picture.
   * @param {number} dx in CSS pixels
   * @param {number} dy
   */
  pan(dx, dy) {
    const { scale } = this.viewport;
    this.camera.move(-dx / scale, -dy / scale);
    this.#movedByHand();
  }

  /** @param {number} factor */
  zoom(factor, fixed = this.camera.centre) {
    // A glider stays in the middle, and is still followed.
    this.camera.magnify(factor, this.gliderCells ? this.camera.centre : fixed, this.viewport.scale);
    if (this.gliderCells) this.viewChanged();
    else this.#movedByHand();
  }

  /** Shows the whole space or, on the plane, the whole pattern. */
  fit() {
    if (this.gliderCells) this.follow(false);
    this.camera.fit(this.tiling.bounds(this.#colouring.cells));
    this.viewChanged();
  }

  /** Pans as little as brings a point well inside the view. @param {Point} point */
  reveal({ x, y }) {
    const { width, height, scale } = this.viewport;
    const [{ centre }, { wellSeen }] = [this.camera, this.tiling];
    /** @type {(offset: number, pixels: number, most: number) => number} */
    const excess = (offset, pixels, most) =>
      Math.sign(offset) * Math.max(0, Math.abs(offset) - Math.min(most, (0.45 * pixels) / scale));
    const [dx, dy] = [excess(x - centre.x, width, wellSeen.x), excess(y - centre.y, height, wellSeen.y)];
    if (dx || dy) this.pan(-dx * scale, -dy * scale);
  }

  viewChanged() {
    clearTimeout(this.#sharpening);
    this.#redraw({ view: true, cells: true, marks: true });
  }

  /** Replaces some of the marks, and draws them all again. @param {Partial<import("./marks.js").Marks>} marks */
  mark(marks) {
    Object.assign(this.marks, marks);
    this.#redraw({ marks: true });
  }

  /**
   * Marks cells that are about to be painted.
   * @param {number[]} cells
   * @param {boolean | null} alive what they will be, or null to remove their marks
   */
  ink(cells, alive) {
    for (const cell of cells) {
      if (alive === null) this.marks.ink.delete(cell);
      else this.marks.ink.set(cell, alive);
    }
    this.mark({});
  }

  /**
   * Marks some parts as stale, to be drawn in the browser's next frame.
   * @param {{view?: boolean, cells?: boolean, marks?: boolean}} parts
   */
  #redraw(parts) {
    Object.assign(this.#stale, parts);
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      if (this.#size.width && this.#size.height) this.#draw();
    });
  }

  /** @param {number} ratio pixels to a CSS pixel */
  #viewportAt(ratio) {
    const { width, height } = this.#size;
    return this.camera.viewport(
      Math.max(1, Math.round(width * ratio)),
      Math.max(1, Math.round(height * ratio)),
    );
  }

  #draw() {
    // A change of view asks for another frame too, in which the glide goes on.
    if (this.#glide()) this.viewChanged();
    if (this.#stale.view) {
      // A moving view is drawn coarsely, and sharpened a slice at a time once it rests.
      const [began, area] = [performance.now(), this.#size.width * this.#size.height];
      // Drafts keep to a few sizes, so that what a sphere works out for each size serves again.
      // A view that follows a glider never rests, so it keeps enough pixels for the cells' outlines.
      const outlined = OUTLINED_PIXELS / (this.tiling.pitch * this.viewport.scale);
      const least = this.gliderCells && outlined <= 1 ? outlined : 0;
      const draft = Math.max(least, 2 ** (Math.floor(2 * Math.log2(this.#draftPixels / area)) / 4));
      this.#raster = new Raster(this.tiling, this.#viewportAt(Math.min(draft, devicePixelRatio)), true);
      this.#raster.mapFor();
      this.#raster.draw(this.#cells, this.#colouring);
      const affordable = (this.#raster.map.length * SLICE) / Math.max(1, performance.now() - began);
      this.#draftPixels = Math.max(FEWEST_DRAFT_PIXELS, Math.min(affordable, 2 * this.#draftPixels));
      const isRough = draft < devicePixelRatio || this.#raster.mapping.isRough;
      this.#sharpening = window.setTimeout(() => {
        this.onRested();
        if (isRough) this.#sharpen();
      }, SHARPEN_AFTER);
    } else if (this.#stale.cells) this.#raster?.draw(this.#cells, this.#colouring);
    if (this.#stale.marks) {
      drawMarks(this.overlay, this.camera, this.#viewportAt(devicePixelRatio), this.marks);
      this.onMarked();
    }
    this.#stale = { view: false, cells: false, marks: false };
    document.getElementById("first-picture")?.remove();
  }

  /** Maps the view at full resolution, a slice at a time, and then shows it in place of the draft. */
  #sharpen(sharp = new Raster(this.tiling, this.#viewportAt(devicePixelRatio))) {
    if (!sharp.mapFor(SLICE)) {
      this.#sharpening = window.setTimeout(() => this.#sharpen(sharp));
      return;
    }
    this.#raster = sharp;
    this.#redraw({ cells: true });
  }
}
