// A sphere as a tiling: its cells as one projection shows them from its present orientation. The picture stays
// where it is, and moving the view turns the sphere under it.

import { Cube } from "./cube.js";
import { Lens } from "./lens.js";
import { axesOf, dot, mix, rolled, swivelled, toSphere, toViewer, unit } from "./orientation.js";
import { bandOf, gapFor, scan } from "./pixel-map.js";
import { Projected, pointsOnArc } from "./projected.js";
import { Tiling } from "./tiling.js";

/**
 * @import { Vector } from "./orientation.js"
 * @import { Sphere } from "./sphere.js"
 */

const MARGIN = 0.07; // round the sphere, as in meshlife/spaces/projections.py
/** With fewer cells than this in view, drawing each of them is quick enough for a view that moves. */
const MOST_DRAWN_IN_A_DRAFT = 1200;
/** A draft uses the cube only while a sample covers at most this many pixels. */
const MOST_ENLARGED = 1.4;
const LENSES_KEPT = 4;
const LINE_STEP = 0.03; // radians
const MARK_SCALE = 2000; // pixels to the radius, at which a cell's outline is smooth enough for any view
/** Cells within this share of the picture's radii are not much foreshortened. */
const WELL_SEEN = 0.7;
/** Edges often run exactly through a pole or along the seam, so the sphere is turned by a hair. */
const ASKEW = [2e-6, 3e-6, 1e-6];

/** @param {Orientation} orientation */
const askewAxesOf = ([east, north, roll]) => axesOf([east + ASKEW[0], north + ASKEW[1], roll + ASKEW[2]]);

/** @type {WeakMap<Sphere, Cube>} */
const cubes = new WeakMap();

export class Globe extends Tiling {
  /** @type {Orientation} */
  orientation;
  #axes;
  #sphere;
  #projection;
  #data;
  #middle;
  /** @type {Map<string, Lens>} the last used comes last */
  #lenses = new Map();

  /**
   * @param {GlobeData} data
   * @param {Sphere} sphere
   * @param {import("./projections.js").Projection} projection
   */
  constructor(data, sphere, projection) {
    const middle = { x: projection.radii.x + MARGIN, y: projection.radii.y + MARGIN };
    const [corners, centres, starts] = [new Float32Array(), new Float32Array(), new Int32Array(1)];
    const none = { repeats: null, bridges: null, lines: null, globe: null };
    super({ corners, centres, starts, extent: [2 * middle.x, 2 * middle.y], ...none });
    this.pitch = sphere.pitch;
    this.orientation = data.front;
    this.#axes = askewAxesOf(data.front);
    this.wellSeen = { x: WELL_SEEN * projection.radii.x, y: WELL_SEEN * projection.radii.y };
    this.#sphere = sphere;
    this.#projection = projection;
    this.#data = data;
    this.#middle = middle;
  }

  /** @returns {Look} */
  get look() {
    return [this.#projection.name, this.orientation === this.#data.front ? null : this.orientation];
  }

  /** @param {Orientation | null} orientation */
  face(orientation) {
    this.orientation = orientation ?? this.#data.front;
    this.#axes = askewAxesOf(this.orientation);
  }

  /** @type {Tiling["turn"]} */
  turn(dx, dy) {
    if (dx || dy) this.face((this.#data.has_north ? swivelled : rolled)(this.orientation, dx, dy));
  }

  /** Where a point is drawn. @param {Vector} point in the viewer's coordinates */
  #positionOf(point) {
    const { x, y } = this.#projection.place(...point);
    return { x: this.#middle.x + x, y: this.#middle.y + y };
  }

  /** The point of the sphere that is drawn at a position. @type {(x: number, y: number) => Vector} */
  #pointAt(x, y) {
    return toSphere(this.#axes, this.#projection.pointAt(x - this.#middle.x, y - this.#middle.y));
  }

  /** @param {Point} point */
  covers({ x, y }) {
    const { radii } = this.#projection;
    return Math.hypot((x - this.#middle.x) / radii.x, (y - this.#middle.y) / radii.y) <= 1;
  }

  /** Where a cell's centre is drawn. One behind the globe is put on the globe's outline. @param {number} cell */
  centreOf(cell) {
    return this.#positionOf(toViewer(this.#axes, this.#sphere.centre(cell)));
  }

  /** @param {ArrayLike<number>} cells */
  middleOf(cells) {
    const sum = Array.from(cells, (cell) => this.#sphere.centre(cell)).reduce((a, b) => mix(1, a, 1, b));
    return this.#positionOf(toViewer(this.#axes, unit(sum)));
  }

  /**
   * Joins points by great circles. The line is broken wherever it is out of sight or crosses the map's seam.
   * @param {Vector[]} points
   */
  #linesAlong(points) {
    const turned = points.map((point) => toViewer(this.#axes, point));
    const fine = turned.flatMap((tail, index) => pointsOnArc(tail, turned[index + 1] ?? tail, LINE_STEP));
    /** @type {Point[][]} */
    const lines = [];
    fine.forEach((point, index) => {
      if (this.#projection.hides(point[0], 0)) return;
      if (!index || !this.#projection.joins(fine[index - 1], point)) lines.push([]);
      lines[lines.length - 1].push(this.#positionOf(point));
    });
    return lines;
  }

  /** @param {ArrayLike<number>} cells */
  linesThrough(cells) {
    return this.#linesAlong(Array.from(cells, (cell) => this.#sphere.centre(cell)));
  }

  /** @type {Tiling["borderOf"]} */
  borderOf(members) {
    const [sphere, axes] = [this.#sphere, this.#axes];
    const isHidden = (/** @type {LocatedCell} */ { cell }) =>
      this.#projection.hides(dot(axes[0], sphere.centre(cell)), sphere.reaches[cell]);
    if (members.every(isHidden)) return [];
    return sphere
      .border(new Set(members.map(({ cell }) => cell)))
      .flatMap((edge) => this.#linesAlong(edge))
      .flatMap((line) => line.slice(1).map((to, index) => [line[index], to]));
  }

  /** A cell's outline, which is empty if the cell is out of sight. @param {LocatedCell} located */
  cornersOf({ cell }) {
    const polygon = this.#projected(MARK_SCALE);
    return Array.from({ length: polygon.take(cell) }, (_, corner) => ({
      x: polygon.corners[2 * corner],
      y: polygon.corners[2 * corner + 1],
    }));
  }

  /** @type {Tiling["pointsAlong"]} */
  pointsAlong(from, to) {
    return super.pointsAlong(from, to).filter((point) => this.covers(point));
  }

  /** @type {Tiling["under"]} */
  under(x, y) {
    const cell = this.covers({ x, y }) ? this.#sphere.cellAt(this.#pointAt(x, y)) : undefined;
    return cell === undefined ? undefined : { cell, ...this.centreOf(cell) };
  }

  /** @type {Tiling["locate"]} */
  locate(x, y) {
    const point = this.#pointAt(x, y);
    const cell = this.#sphere.cellAt(point) ?? this.#sphere.nearest(point);
    return { cell, ...this.centreOf(cell) };
  }

  /** @param {number} scale */
  #projected(scale) {
    return new Projected(this.#sphere, this.#projection, this.#axes, this.#middle, scale);
  }

  /** The lens for a view. The last few are kept, since a turn does not change them. @param {Viewport} view */
  #lensOf(view) {
    const key = Object.values(view).join();
    const centred = { ...view, left: view.left - this.#middle.x, top: view.top - this.#middle.y };
    const lights = this.#projection.name === "globe" ? this.#data.lights : [];
    const lens = this.#lenses.get(key) ?? new Lens(this.#projection, lights, centred);
    this.#lenses.delete(key);
    this.#lenses = new Map([...this.#lenses, /** @type {const} */ ([key, lens])].slice(-LENSES_KEPT));
    return lens;
  }

  /** @type {Tiling["mapping"]} */
  mapping(view, _, isDraft) {
    const { width, height, scale } = view;
    const [sphere, axes, lens] = [this.#sphere, this.#axes, this.#lensOf(view)];
    const [gap, light] = [gapFor(this.pitch * scale), lens.light.bind(lens)];
    const inView = Math.min(sphere.count, (width * height) / (this.pitch * scale) ** 2);
    if (!isDraft || inView <= MOST_DRAWN_IN_A_DRAFT || scale > MOST_ENLARGED * Cube.scaleFor(sphere)) {
      const polygons = this.#projected(scale);
      return {
        mapRows: (pixels, first, end) =>
          scan(polygons, bandOf(view, first, end), pixels, width, gap, (_, cell) => cell),
        light,
      };
    }
    const cube = cubes.get(sphere) ?? new Cube(sphere);
    cubes.set(sphere, cube);
    return {
      mapRows: (pixels, first) => cube.lookUp(pixels, lens.points.subarray(3 * first * width), axes, gap > 0),
      light,
      isRough: true,
    };
  }
}
