// Where cells are. Every space is drawn as a Voronoi diagram repeated over the plane: a cell is known by
// the vectors from its site to the sites across its edges.

const HEXAGON_ROW = Math.sqrt(3) / 2;

/**
 * @param {number} value
 * @param {number} period
 */
const wrapped = (value, period) => ((value % period) + period) % period;

export class Tiling {
  width = 1;
  height = 1;
  /** The side of a square with a cell's mean area. */
  pitch = 1;
  /** @type {ArrayLike<number>} x and y for each edge, in order round each cell */
  vectors = [];

  /** @param {number} _cell */
  firstEdge(_cell) {
    return 0;
  }

  /** One past its last edge. @param {number} _cell */
  endEdge(_cell) {
    return this.vectors.length / 2;
  }

  /**
   * @abstract
   * @type {(cell: number, edge: number) => number}
   */
  across(_cell, _edge) {
    throw new Error("abstract");
  }

  /**
   * The image of a cell that is nearest to a point.
   * @abstract
   * @type {(cell: number, near: Point) => Place}
   */
  placeOf(_cell, _near) {
    throw new Error("abstract");
  }

  /**
   * The cell under a point, found by walking to ever nearer sites.
   * @param {number} x
   * @param {number} y
   * @param {Place} from
   * @returns {Place}
   */
  locate(x, y, from = this.placeOf(0, { x, y })) {
    for (let place = from; ; ) {
      let [best, most] = [-1, 1e-9 * this.pitch ** 2];
      for (let edge = this.firstEdge(place.cell); edge < this.endEdge(place.cell); edge++) {
        const [dx, dy] = [this.vectors[2 * edge], this.vectors[2 * edge + 1]];
        const gain = (x - place.x - dx / 2) * dx + (y - place.y - dy / 2) * dy;
        if (gain > most) [best, most] = [edge, gain];
      }
      if (best < 0) return place;
      place = this.beyond(place, best);
    }
  }

  /**
   * @param {Place} place
   * @param {number} edge
   */
  beyond({ cell, x, y }, edge) {
    return {
      cell: this.across(cell, edge),
      x: x + this.vectors[2 * edge],
      y: y + this.vectors[2 * edge + 1],
    };
  }

  /** Each edge of a cell, with its two ends. @param {Place} place */
  *edges(place) {
    const first = this.firstEdge(place.cell);
    const count = this.endEdge(place.cell) - first;
    const corner = (/** @type {number} */ turn) => {
      const [a, b] = [turn, turn + 1].map((each) => 2 * (first + wrapped(each, count)));
      const [ax, ay, bx, by] = [a, a + 1, b, b + 1].map((index) => this.vectors[index]);
      const [aa, bb, twice] = [ax * ax + ay * ay, bx * bx + by * by, 2 * (ax * by - ay * bx)];
      return { x: place.x + (aa * by - bb * ay) / twice, y: place.y + (bb * ax - aa * bx) / twice };
    };
    for (let turn = 0; turn < count; turn++)
      yield { edge: first + turn, from: corner(turn - 1), to: corner(turn) };
  }
}

class Mesh extends Tiling {
  #data;

  /** @param {MeshData} data */
  constructor(data) {
    super();
    this.#data = data;
    this.vectors = data.vectors;
    this.pitch = Math.sqrt(2 / data.sites.length);
  }

  /** @param {number} cell */
  firstEdge(cell) {
    return this.#data.starts[cell];
  }

  /** @param {number} cell */
  endEdge(cell) {
    return this.#data.starts[cell + 1];
  }

  /** @type {Tiling["across"]} */
  across(_cell, edge) {
    return this.#data.neighbours[edge];
  }

  /** @type {Tiling["placeOf"]} */
  placeOf(cell, near) {
    const [x, y] = this.#data.sites.subarray(2 * cell);
    return { cell, x: x + Math.round(near.x - x), y: y + Math.round(near.y - y) };
  }
}

/** A square or hexagonal grid. Hexagonal rows slide left as they go down, about the middle row. */
export class Lattice extends Tiling {
  #steps;

  /** @param {LatticeData} data */
  constructor({ kind, columns, rows }) {
    super();
    this.columns = columns;
    this.rows = rows;
    const hexagonal = kind === "hexagonal";
    this.slide = hexagonal ? -0.5 : 0;
    this.rowHeight = hexagonal ? HEXAGON_ROW : 1;
    this.width = columns;
    this.height = rows * this.rowHeight;
    this.pitch = Math.sqrt(this.rowHeight);
    this.#steps = hexagonal ? [1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 0, -1] : [1, 0, 0, 1, -1, 0, 0, -1];
    this.vectors = Float32Array.from(this.#steps, (step, index) =>
      index % 2 ? step * this.rowHeight : step + this.slide * this.#steps[index + 1],
    );
  }

  /**
   * Columns and rows may lie outside the grid, and between whole numbers.
   * @param {number} column
   * @param {number} row
   */
  centre(column, row) {
    return { x: column + 0.5 + this.slide * (row - (this.rows >> 1)), y: (row + 0.5) * this.rowHeight };
  }

  /** The column and row whose centre is about nearest, not wrapped. @param {Point} point */
  indices({ x, y }) {
    const row = Math.floor(y / this.rowHeight);
    return { x: Math.floor(x - this.slide * (row - (this.rows >> 1))), y: row };
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  cellAt(column, row) {
    return wrapped(row, this.rows) * this.columns + wrapped(column, this.columns);
  }

  /** @type {Tiling["across"]} */
  across(cell, edge) {
    const row = Math.floor(cell / this.columns);
    return this.cellAt(cell - row * this.columns + this.#steps[2 * edge], row + this.#steps[2 * edge + 1]);
  }

  /** @type {Tiling["placeOf"]} */
  placeOf(cell, near) {
    let row = Math.floor(cell / this.columns);
    row += this.rows * Math.round((near.y - this.centre(0, row).y) / this.height);
    const { x, y } = this.centre(cell % this.columns, row);
    return { cell, x: x + this.width * Math.round((near.x - x) / this.width), y };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  locate(x, y) {
    const near = this.indices({ x, y });
    return super.locate(x, y, { cell: this.cellAt(near.x, near.y), ...this.centre(near.x, near.y) });
  }
}

/** @param {MeshData | LatticeData} data @returns {Tiling} */
export const tilingOf = (data) => (data.kind === "mesh" ? new Mesh(data) : new Lattice(data));
