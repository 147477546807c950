// Where cells are: which lies under a point, and where to draw one.

import { borderOf } from "./borders.js";
import { bandOf, gapFor, scan } from "./pixel-map.js";
import { Numbering, Polygons } from "./polygons.js";
import { StepMap } from "./step-map.js";

const MARGIN = 4; // cells round a pattern on the plane, at least
const MARGIN_SHARE = 0.02; // of its longer side
const SMALLEST_PICTURE = 24; // cells
const POINTS_TO_A_CELL = 8; // along a line

export class Tiling {
  /** @type {{usual: Tiling, globe?: Tiling, map: Tiling}} the ways in which its space can be seen, itself among them */
  views = { usual: this, map: this };
  /** @type {Orientation | undefined} only a sphere has one. It is replaced whenever the sphere turns */
  orientation;
  /** How far from the middle of the view a cell is still drawn well. */
  wellSeen = { x: Infinity, y: Infinity };

  /** @param {TilingData} data */
  constructor(data) {
    this.polygons = new Polygons(data);
    this.numbering = new Numbering(this.polygons.count, data.repeats ?? { columns: 1, rows: 1, origin: 0 });
    /** The side of a square with a cell's mean area. */
    this.pitch = this.polygons.pitch;
    /** A graph's edges, as concatenated pairs of cells. */
    this.lines = data.lines;
    this.isUnbounded = !data.extent;
    this.isTorus = Boolean(data.extent && data.repeats && !data.repeats.has_rim);
    /** The size of the box from (0, 0) that shows every cell. It is 0 on the plane, which needs `bounds`. */
    this.width = data.extent?.[0] ?? 0;
    this.height = data.extent?.[1] ?? 0;
  }

  /** @returns {Look} */
  get look() {
    return ["map", null];
  }

  /**
   * The view of this space that a link's `look` names, turned as it says. A flat space returns itself.
   * @param {Look} look
   */
  seenAs([projection, orientation]) {
    const seen = this.views[projection] ?? this;
    seen.face(orientation);
    return seen;
  }

  /** Gives a sphere an orientation, or its usual one. @param {Orientation | null} _orientation */
  face(_orientation) {}

  /** Turns a sphere as if the view had moved so far over it. @type {(dx: number, dy: number) => void} */
  turn(_dx, _dy) {}

  /** Whether a point is on the surface, and not in the room round a sphere. @param {Point} _point */
  covers(_point) {
    return true;
  }

  /**
   * How the pixels of a view find their cells.
   * @param {Viewport} view
   * @param {Numbering} numbering that the map is to use
   * @param {boolean} _isDraft
   * @returns {Mapping}
   */
  mapping(view, numbering, _isDraft) {
    const { polygons } = this;
    const cellPixels = this.pitch * view.scale;
    const gap = gapFor(cellPixels);
    if (polygons.repeats && !gap && 2 * cellPixels <= StepMap.fineness(polygons))
      return { mapRows: (pixels, first) => StepMap.of(polygons, numbering).mapRows(view, pixels, first) };
    /** @type {Numbering["cellOf"]} */
    const cellOf = (polygon, i, j) => numbering.cellOf(polygon, i, j);
    return {
      mapRows: (pixels, first, end) =>
        scan(polygons, bandOf(view, first, end), pixels, view.width, gap, cellOf),
    };
  }

  /** The line round some cells, in straight pieces. @param {LocatedCell[]} members @returns {Point[][]} */
  borderOf(members) {
    return borderOf(this, members);
  }

  /**
   * What a picture shows: the whole space or, on the plane, these cells with a margin.
   * @param {ArrayLike<number> | null} [cells]
   * @returns {Rectangle}
   */
  bounds(cells) {
    if (!this.isUnbounded) return { left: 0, top: 0, width: this.width, height: this.height };
    const shown = cells?.length ? cells : [this.numbering.cellOf(0, 0, 0)];
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let index = 0; index < shown.length; index++) {
      const { x, y } = this.centreOf(shown[index]);
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    }
    const margin = Math.max((MARGIN + 0.5) * this.pitch, MARGIN_SHARE * Math.max(right - left, bottom - top));
    const [width, height] = [right - left, bottom - top].map((side) =>
      Math.max(SMALLEST_PICTURE * this.pitch, side + 2 * margin),
    );
    return { left: (left + right - width) / 2, top: (top + bottom - height) / 2, width, height };
  }

  /** The centre of one copy of a cell. @param {number} cell */
  centreOf(cell) {
    const { polygon, i, j } = this.numbering.copyOf(cell);
    return this.polygons.centre(polygon, i, j);
  }

  /**
   * The copy of a cell in the row of copies nearest a point, and nearest it in that row.
   * @param {number} cell
   * @param {Point} near
   * @returns {LocatedCell}
   */
  copyNear(cell, near) {
    let { x, y } = this.centreOf(cell);
    if (this.isTorus) {
      const [{ step }, { columns, rows }] = [this.polygons, this.numbering];
      const down = rows * Math.round((near.y - y) / (rows * step.y));
      x += down * step.slide;
      y += down * step.y;
      x += columns * step.x * Math.round((near.x - x) / (columns * step.x));
    }
    return { cell, x, y };
  }

  /**
   * The mean of the centres of some cells that lie close together, in their copy nearest a point.
   * @param {ArrayLike<number>} cells
   * @param {Point} near
   * @returns {Point}
   */
  middleOf(cells, near) {
    const first = this.copyNear(cells[0], near);
    const copies = Array.from(cells, (cell) => this.copyNear(cell, first));
    const mean = (/** @type {"x" | "y"} */ axis) =>
      copies.reduce((sum, copy) => sum + copy[axis], 0) / copies.length;
    return { x: mean("x"), y: mean("y") };
  }

  /**
   * A line through the centres of cells in turn, in the copy of a torus that lies round a point. Where it leaves
   * that copy by one side, another line comes in by the other.
   * @param {ArrayLike<number>} cells
   * @param {Point} near
   * @returns {Point[][]}
   */
  linesThrough(cells, near) {
    const points = Array.from(cells, (cell) => this.copyNear(cell, near));
    const lines = points.slice(0, 1).map((first) => [first]);
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const onward = this.copyNear(to.cell, from);
      lines[lines.length - 1].push(onward);
      if (Math.hypot(onward.x - to.x, onward.y - to.y) > this.pitch)
        lines.push([this.copyNear(from.cell, to), to]);
    }
    return lines;
  }

  /** @param {LocatedCell} located @returns {Point[]} */
  cornersOf({ cell, x, y }) {
    const { corners, starts, centres } = this.polygons;
    const { polygon } = this.numbering.copyOf(cell);
    const [dx, dy] = [x - centres[2 * polygon], y - centres[2 * polygon + 1]];
    const points = [];
    for (let corner = starts[polygon]; corner < starts[polygon + 1]; corner++)
      points.push({ x: corners[2 * corner] + dx, y: corners[2 * corner + 1] + dy });
    return points;
  }

  /**
   * A cell's edges, without its bridges.
   * @param {LocatedCell} located
   * @returns {Point[][]} each from and to, clockwise
   */
  edgesOf(located) {
    const { starts, areas, bridges } = this.polygons;
    const [corners, { polygon }] = [this.cornersOf(located), this.numbering.copyOf(located.cell)];
    return corners
      .map((from, index) => [from, corners[(index + 1) % corners.length]])
      .filter((_, index) => !bridges.has(starts[polygon] + index))
      .map((edge) => (areas[polygon] < 0 ? edge.reverse() : edge));
  }

  /**
   * Points on a line, close enough together to find the cells that it crosses, however far a pointer has jumped.
   * @param {Point} from
   * @param {Point} to
   * @returns {Point[]}
   */
  pointsAlong(from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const steps = Math.max(1, Math.ceil((POINTS_TO_A_CELL * Math.hypot(dx, dy)) / this.pitch));
    return Array.from({ length: steps + 1 }, (_, step) => ({
      x: from.x + (dx * step) / steps,
      y: from.y + (dy * step) / steps,
    }));
  }

  /**
   * The cell that holds a point. Beyond a rim, or in a hole, there is none.
   * @param {number} x
   * @param {number} y
   * @returns {LocatedCell | undefined}
   */
  under(x, y) {
    const { polygons, numbering } = this;
    let found;
    polygons.eachIn({ left: x, top: y, width: 0, height: 0 }, (polygon, i, j, dx, dy) => {
      if (polygons.holds(polygon, x - dx, y - dy))
        found = { cell: numbering.cellOf(polygon, i, j), ...polygons.centre(polygon, i, j) };
    });
    return found;
  }

  /**
   * The cell that holds a point, or else one of the closest.
   * @param {number} x
   * @param {number} y
   * @returns {LocatedCell}
   */
  locate(x, y) {
    const { polygons, numbering } = this;
    let [found, least] = [this.under(x, y), Infinity];
    for (let reach = this.pitch / 64; !found && reach < Infinity; reach *= 2) {
      const around = { left: x - reach, top: y - reach, width: 2 * reach, height: 2 * reach };
      polygons.eachIn(around, (polygon, i, j) => {
        const centre = polygons.centre(polygon, i, j);
        const distance = Math.hypot(centre.x - x, centre.y - y);
        if (distance < least)
          [found, least] = [{ cell: numbering.cellOf(polygon, i, j), ...centre }, distance];
      });
    }
    return found ?? { cell: 0, ...this.centreOf(0) };
  }
}
