// Pieces of a grid: the selection, and the pattern on the stamp.

import { all, byId, control, onChange } from "../shell/dom.js";
import { remark, report } from "../shell/notices.js";
import { copy } from "../shell/transfer.js";

const LARGEST_PREVIEW = 2000; // cells

export class Pieces {
  #explorer;
  #field;
  /** @type {Promise<{text: string, columns: Int32Array, rows: Int32Array} | undefined>} */
  #stamp = Promise.resolve(undefined);
  /** @type {Point | undefined} the corner from which the keyboard stretches the selection */
  #anchor;
  /** @type {LocatedCell | null} */
  #hovered = null;
  /** @type {Box | undefined} where the last move left the selection */
  #movedTo;

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("./field.js").Field} field
   * @param {() => string} tool
   */
  constructor(explorer, field, tool) {
    this.#explorer = explorer;
    this.#field = field;
    onChange("stamp-pattern", () => this.readStamp());
    for (const button of all("[data-symmetry]")) {
      const { symmetry } = button.dataset;
      button.addEventListener("click", () =>
        tool() === "stamp"
          ? this.#turnStamp(symmetry)
          : this.#editSelection("move", (again) => ({ again, symmetry })),
      );
    }
  }

  get #lattice() {
    return /** @type {import("./tilings.js").Lattice} */ (this.#explorer.tiling);
  }

  /**
   * @param {Point} a a column and row
   * @param {Point} b
   */
  #select(a, b) {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const width = Math.min(Math.abs(a.x - b.x) + 1, this.#lattice.columns);
    const height = Math.min(Math.abs(a.y - b.y) + 1, this.#lattice.rows);
    this.#field.mark({ box: { x, y, width, height } });
  }

  /**
   * A press inside the selection moves it; one elsewhere begins another.
   * @param {LocatedCell} place
   * @param {(point: Point) => LocatedCell} placeAt
   * @returns {import("./gestures.js").Press}
   */
  grab(place, placeAt) {
    const [from, { box }] = [this.#lattice.indices(place), this.#field.marks];
    const indices = (/** @type {Point} */ point) => this.#lattice.indices(placeAt(point));
    if (
      !box ||
      from.x < box.x ||
      from.y < box.y ||
      from.x >= box.x + box.width ||
      from.y >= box.y + box.height
    ) {
      this.#select(from, from);
      return { drag: (point) => this.#select(from, indices(point)) };
    }
    let offset = { x: 0, y: 0 };
    return {
      drag: (point) => {
        offset = { x: indices(point).x - from.x, y: indices(point).y - from.y };
        this.#field.mark({ box: { ...box, x: box.x + offset.x, y: box.y + offset.y } });
      },
      end: () => {
        this.#field.mark({ box });
        this.move(offset);
      },
    };
  }

  /**
   * @param {LocatedCell} from
   * @param {LocatedCell} to
   * @param {boolean} stretching
   */
  stretch(from, to, stretching) {
    this.#anchor = stretching ? (this.#anchor ?? this.#lattice.indices(from)) : undefined;
    if (this.#anchor) this.#select(this.#anchor, this.#lattice.indices(to));
  }

  /** @param {Point} offset in columns and rows */
  move({ x, y }) {
    this.#editSelection("move", (again) => ({ again, dx: x, dy: y }));
  }

  clear() {
    this.#editSelection("clear", () => ({}));
  }

  #selected() {
    if (!this.#field.marks.box) remark("Nothing is selected yet: drag out a box on the field.");
    return this.#field.marks.box;
  }

  /**
   * @param {string} method
   * @param {(again: boolean) => object} args
   */
  #editSelection(method, args) {
    const box = this.#selected();
    if (!box) return;
    // An edit that waits behind another takes the box where that one left it.
    const selection = () => this.#field.marks.box ?? box;
    this.#explorer.edit(method, () => ({ box: selection(), ...args(selection() === this.#movedTo) }), {
      onBox: (moved) => {
        this.#movedTo = moved;
        if (this.#field.marks.box) this.#field.mark({ box: moved });
      },
    });
  }

  copy() {
    const box = this.#selected();
    if (!box) return;
    this.#explorer.ask("copy", { box }).then((text) => {
      this.hold(text);
      copy(text, "Selection");
    }, report);
  }

  /** Puts a pattern on the stamp. @param {string} text */
  hold(text) {
    Object.assign(byId("stamp-copied"), { value: text, hidden: false, selected: true });
  }

  readStamp() {
    this.#setStamp(this.#explorer.ask("read_stamp", { text: control("stamp-pattern").value }));
  }

  /** @param {string | undefined} symmetry */
  #turnStamp(symmetry) {
    this.#setStamp(
      this.#stamp.then((old) => old && this.#explorer.ask("read_stamp", { text: old.text, symmetry })),
    );
  }

  /** @param {Promise<any>} stamp */
  #setStamp(stamp) {
    this.#stamp = stamp.catch(report);
    this.preview(this.#hovered);
  }

  /** @param {LocatedCell | null} place */
  async preview(place) {
    this.#hovered = place;
    const [stamp, ink] = [await this.#stamp, new Map()];
    if (place !== this.#hovered || !("columns" in this.#lattice)) return;
    if (place && stamp) {
      const { x, y } = this.#lattice.indices(place);
      stamp.columns.subarray(0, LARGEST_PREVIEW).forEach((column, index) => {
        ink.set(this.#lattice.cellAt(x + column, y + stamp.rows[index]), true);
      });
    }
    this.#field.mark({ ink });
  }

  /** @param {LocatedCell} place */
  async stamp(place) {
    const at = this.#lattice.indices(place);
    const stamp = await this.#stamp;
    if (stamp) this.#explorer.edit("stamp", () => ({ text: stamp.text, ...at }));
  }
}
