// The borders of the objects that Identify found, in a colour for each kind.

const COLOURS = ["#7ef0c8", "#56b4e9", "#ff9fe0", "#f0e442", "#b49bff", "#8fdc5a", "#ff7a6b", "#ffffff"];
const FADED = "#59637a";
/** Borders are drawn again whenever the view moves, so they are limited. The rarest kinds are drawn first. */
const MOST_CELLS_IN_VIEW = 4000;

/** @param {number} kind its index in the list */
export const colourOfKind = (kind) => COLOURS[kind % COLOURS.length];

export class Outlines {
  /** @type {number | null} the one kind that keeps its colour, if not all do */
  chosen = null;
  #tiling;
  #found;
  /** @type {Orientation | undefined} the sphere's orientation when the objects were placed */
  #orientation;
  /** @type {{kind: number, members: LocatedCell[], reach: number, border?: Point[][]}[]} */
  #objects = [];

  /**
   * @param {import("./tilings.js").Tiling} tiling
   * @param {FoundObjects} found
   */
  constructor(tiling, found) {
    this.#tiling = tiling;
    this.#found = found;
    this.#place();
  }

  /** Finds where each object's cells are drawn. On a torus they are put together in one copy. */
  #place() {
    const [tiling, { kinds, lengths, cells }] = [this.#tiling, this.#found];
    [this.#objects, this.#orientation] = [[], tiling.orientation];
    let end = 0;
    for (const [index, kind] of kinds.entries()) {
      const own = cells.subarray(end, end + lengths[index]);
      // Under birth on zero, an object may have no cells in some phase.
      if (!own.length) continue;
      const first = tiling.centreOf(own[0]);
      const members = Array.from(own, (cell) => tiling.copyNear(cell, first));
      const reach = members.reduce(
        (most, { x, y }) => Math.max(most, Math.hypot(x - first.x, y - first.y)),
        0,
      );
      this.#objects.push({ kind, members, reach: reach + 2 * tiling.pitch });
      end += own.length;
    }
    this.#objects.sort((a, b) => b.kind - a.kind);
  }

  /**
   * The borders of the objects in view.
   * @param {import("./tilings.js").Tiling} shown the tiling on screen, which a replay from Anatomy replaces
   * @param {Point} centre of the view
   * @param {Viewport} view
   * @returns {Map<string, Point[][]>} lines by their colour
   */
  inView(shown, centre, { width, height, scale }) {
    if (shown.views !== this.#tiling.views) return new Map();
    if (shown !== this.#tiling || shown.orientation !== this.#orientation) {
      this.#tiling = shown;
      this.#place();
    }
    const [across, down] = [width / scale / 2, height / scale / 2];
    // An object on a torus's seam shows at both sides, so each corner of the view gets its nearest copy.
    const corners = [-1, 1].flatMap((x) =>
      [-1, 1].map((y) => ({ x: centre.x + x * across, y: centre.y + y * down })),
    );
    /** @type {Map<string, Point[][]>} */
    const lines = new Map([FADED, ...COLOURS].map((colour) => [colour, []]));
    const isChosen = (/** @type {{kind: number}} */ { kind }) => kind === (this.chosen ?? kind);
    let room = MOST_CELLS_IN_VIEW;
    for (const object of [
      ...this.#objects.filter(isChosen),
      ...this.#objects.filter((each) => !isChosen(each)),
    ]) {
      const { kind, members, reach } = object;
      if (members.length > room) continue;
      const copies = [centre, ...corners].map((near) => this.#tiling.copyNear(members[0].cell, near));
      for (const [index, { x, y }] of copies.entries()) {
        const isRepeat = copies.findIndex((copy) => copy.x === x && copy.y === y) < index;
        if (isRepeat || Math.max(Math.abs(x - centre.x) - across, Math.abs(y - centre.y) - down) > reach)
          continue;
        object.border ??= this.#tiling.borderOf(members);
        if (object.border.length) room -= members.length;
        const [dx, dy] = [x - members[0].x, y - members[0].y];
        const drawn = lines.get(isChosen(object) ? colourOfKind(kind) : FADED);
        for (const edge of object.border) drawn?.push(edge.map((end) => ({ x: end.x + dx, y: end.y + dy })));
      }
    }
    return lines;
  }
}
