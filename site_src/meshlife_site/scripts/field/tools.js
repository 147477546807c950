// What pointing at the field does, and the same by keyboard.

import { all, byId, choose, control, onChange, onClick, showMarkup } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { listenToPointers } from "./gestures.js";
import { Pieces } from "./pieces.js";
import { Lattice } from "./tilings.js";

const PAN_PIXELS = 60;
const GRID_TOOLS = ["select", "stamp"];

/** @type {Record<string, string>} */
const HINTS = {
  flip: "Click a cell to flip it, and drag to pan. What you draw becomes generation 0.",
  paint: "Drag to bring cells to life. What you draw becomes generation 0.",
  erase: "Drag to clear cells. What is left becomes generation 0.",
  inspect: "Choose a cell to see what decides its next state.",
  select: "Drag out a box, then drag the box to move its cells.",
  stamp: "Click to set the pattern down.",
  pan: "Drag to pan. The wheel, or two fingers, zoom with any tool.",
};

export class Tools {
  name = "flip";
  #explorer;
  #field;
  #pieces;
  /** @type {Point | undefined} where the keyboard is; it keeps its line through cells that do not line up */
  #cursor;
  #announcing = false;

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("./field.js").Field} field
   */
  constructor(explorer, field) {
    this.#explorer = explorer;
    this.#field = field;
    this.#pieces = new Pieces(explorer, field, () => this.name);
    listenToPointers(field, { press: (point) => this.#press(point), hover: (point) => this.#hover(point) });
    onChange("tool", (name) => this.use(name));
    onClick("undo", () => explorer.revisit("past"));
    onClick("redo", () => explorer.revisit("future"));
    onClick("copy-selection", () => this.copy());
    onClick("clear-selection", () => this.clear());
    explorer.on("world", () => this.#fitSpace());
    explorer.on("frame", () => this.#showInspection());
    explorer.on("refused", () => field.mark({ ink: new Map() }));
    explorer.on("settled", () => {
      control("undo").disabled = !explorer.undoable.past.length;
      control("redo").disabled = !explorer.undoable.future.length;
    });
    this.use(this.name);
  }

  get selection() {
    return this.#field.marks.box;
  }

  /** @param {string} name */
  use(name) {
    this.name = name;
    choose("tool", name);
    this.#field.overlay.dataset.tool = name;
    byId("tool-hint").textContent = HINTS[name];
    byId("tools-summary").textContent = all("input:checked + span", byId("tool"))[0].textContent;
    for (const part of all("[data-tools]")) part.hidden = !part.dataset.tools?.split(" ").includes(name);
    this.#field.mark({ box: null, ink: new Map() });
    if (name === "stamp") this.#pieces.readStamp();
  }

  #fitSpace() {
    const onGrid = this.#explorer.tiling instanceof Lattice;
    for (const radio of all("input", byId("tool"))) {
      radio.disabled = !onGrid && GRID_TOOLS.includes(radio.value);
      radio.parentElement?.toggleAttribute("hidden", radio.disabled);
    }
    if (this.#explorer.tiling === this.#field.tiling) return;
    this.#cursor = undefined;
    this.use(onGrid || !GRID_TOOLS.includes(this.name) ? this.name : "flip");
  }

  #showInspection() {
    const { frame, editing, stroking } = this.#explorer;
    const { inspection } = frame;
    const { marks } = this.#field;
    if (marks.ink.size && !editing && !stroking && this.name !== "stamp")
      this.#field.mark({ ink: new Map() });
    if (marks.cell !== inspection?.cell || inspection) {
      this.#field.mark({ cell: inspection?.cell, rings: inspection?.rings ?? [] });
    }
    showMarkup(byId("inspector"), inspection?.html ?? "");
    // Said once for each choice or step: every frame of playback would be noise.
    if (this.#announcing && !editing && inspection?.cell === this.#explorer.inspected) {
      this.#announcing = false;
      // Where the panel lies under the field, scrolling to it would shift the field under the pointer.
      if (
        byId("inspector").getBoundingClientRect().left > this.#field.overlay.getBoundingClientRect().right
      ) {
        byId("inspector").scrollIntoView({ block: "nearest" });
      }
      byId("announcer").textContent = all("dt", byId("inspector"))
        .map((term) => `${term.textContent}: ${term.nextSibling?.textContent}.`)
        .join(" ");
    }
  }

  announceNext() {
    this.#announcing = true;
  }

  /** @param {Point} point */
  #placeAt({ x, y }) {
    return this.#explorer.tiling.locate(x, y);
  }

  /** @param {Point} point */
  #inspect(point) {
    this.#cursor = point;
    this.announceNext();
    byId("tools-drawer").toggleAttribute("open", true);
    this.#explorer.inspect(this.#placeAt(point).cell);
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (this.name === "stamp") this.#pieces.preview(point && this.#placeAt(point));
  }

  /** @param {Point} point @returns {import("./gestures.js").Press} */
  #press(point) {
    // What is on screen is about to be replaced.
    const { leaving, progress, tiling } = this.#explorer;
    if (leaving || progress || tiling !== this.#field.tiling) return {};
    const place = this.#placeAt(point);
    switch (this.name) {
      case "flip":
        return { tap: () => this.#flip(place.cell) };
      case "paint":
      case "erase":
        return this.#stroke(point, this.name === "paint");
      case "inspect":
        this.#inspect(point);
        return { drag: (to) => this.#inspect(to) };
      case "select":
        return this.#pieces.grab(place, (to) => this.#placeAt(to));
      case "stamp":
        return { tap: () => this.#pieces.stamp(place) };
      default:
        return {};
    }
  }

  /** @param {number} cell */
  #flip(cell) {
    if (this.#explorer.view.name === "damage") return this.#explorer.look({ name: "damage", cell });
    if (document.documentElement.dataset.engine !== "ready") {
      this.#field.mark({ ink: this.#field.marks.ink.set(cell, true) });
    }
    this.#explorer.edit("paint", () => ({ cells: [cell], alive: null }));
  }

  /**
   * @param {Point} start
   * @param {boolean} alive
   * @returns {import("./gestures.js").Press}
   */
  #stroke(start, alive) {
    const [explorer, field, stroke] = [this.#explorer, this.#field, {}];
    const brush = Number(control("brush").value);
    /** @type {Set<number>} */
    const unsent = new Set();
    const take = () => {
      const cells = [...unsent];
      unsent.clear();
      for (const cell of cells) field.marks.ink.delete(cell);
      return { cells, alive, brush };
    };
    let [last, place] = [start, this.#placeAt(start)];

    /** Every cell that the line crosses, however far the pointer jumped. @param {Point} to */
    const drag = (to) => {
      const samples = Math.max(
        1,
        Math.ceil((8 * Math.hypot(to.x - last.x, to.y - last.y)) / field.tiling.pitch),
      );
      for (let sample = 0; sample <= samples; sample++) {
        const share = sample / samples;
        place = field.tiling.locate(last.x + (to.x - last.x) * share, last.y + (to.y - last.y) * share);
        unsent.add(place.cell);
        field.marks.ink.set(place.cell, alive);
      }
      last = to;
      field.mark({});
      explorer.edit("paint", take, { stroke });
    };
    explorer.stroking = true;
    drag(start);
    return {
      drag,
      end: () => {
        explorer.stroking = false;
      },
    };
  }

  /**
   * @param {Point} direction
   * @param {{shiftKey: boolean, altKey: boolean}} keys
   */
  arrow(direction, { shiftKey, altKey }) {
    const field = this.#field;
    field.overlay.focus({ preventScroll: true });
    if (altKey) return this.#pieces.move(direction);
    if (this.name === "pan" || (shiftKey && this.name !== "select")) {
      return field.pan(-direction.x * PAN_PIXELS, -direction.y * PAN_PIXELS);
    }
    const from = this.#placeAt(this.#cursor ?? field.camera.centre);
    let [point, place] = [this.#cursor ?? from, from];
    const stride = field.tiling.pitch / 8;
    while (this.#cursor && place.cell === from.cell) {
      point = { x: point.x + direction.x * stride, y: point.y + direction.y * stride };
      place = this.#placeAt(point);
    }
    field.reveal(place);
    if (this.name === "select") this.#pieces.stretch(from, place, shiftKey);
    this.#hover(place);
    const centred = direction.x ? { x: place.x, y: point.y } : { x: point.x, y: place.y };
    this.#inspect(this.#placeAt(centred).cell === place.cell ? centred : place);
  }

  enter() {
    if (!this.#cursor) return this.arrow({ x: 1, y: 0 }, { shiftKey: false, altKey: false });
    this.announceNext();
    if (["inspect", "pan", "select"].includes(this.name)) return this.#flip(this.#placeAt(this.#cursor).cell);
    const press = this.#press(this.#cursor);
    press.tap?.();
    press.end?.();
  }

  deselect() {
    this.#cursor = undefined;
    this.#field.mark({ box: null });
    this.#explorer.inspect(null);
  }

  copy() {
    this.#pieces.copy();
  }

  cut() {
    this.copy();
    this.clear();
  }

  clear() {
    this.#pieces.clear();
  }

  /** Takes a pasted pattern as the stamp, if that is what the tool in hand suggests. @param {string} text */
  takePaste(text) {
    if (!GRID_TOOLS.includes(this.name)) return false;
    this.#explorer.ask("read_stamp", { text }).then((stamp) => {
      this.#pieces.hold(stamp.text);
      this.use("stamp");
    }, report);
    return true;
  }
}
