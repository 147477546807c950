// What pointing at the field does, and the same by keyboard.

import { effect } from "@preact/signals";
import { all, byId, choose, control, onClick } from "../shell/dom.js";
import { remark } from "../shell/notices.js";
import { copy } from "../shell/transfer.js";
import { listenToPointers } from "./gestures.js";
import { hintFor } from "./hints.js";
import { Inspector } from "./inspector.js";
import { Palette } from "./palette.jsx";
import { Selection } from "./selection.js";
import { Stamp } from "./stamp.js";
import { Stroke } from "./stroke.js";

const PAN_PIXELS = 60;
const FEWEST_PIXELS_TO_PAINT = { plane: 1, elsewhere: 1 / 20 }; // to a cell
const GRID_TOOLS = ["select", "stamp"];

/** A cell drawn on a running field would be gone before the next, so these pause it. */
const DRAWING_TOOLS = ["flip", "paint", "erase", "select", "stamp"];
/** @type {Symmetry[]} */
const SYMMETRIES = ["rotate", "mirror", "flip"];

export class Tools {
  name = "flip";
  #explorer;
  #field;
  #playback;
  #stamp;
  #palette;
  /** What Esc returns to from the stamp. */
  #beforeStamp = "flip";

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("./field.js").Field} field
   * @param {import("../panels/playback.js").Playback} playback
   */
  constructor(explorer, field, playback) {
    this.#playback = playback;
    this.#explorer = explorer;
    this.#field = field;
    this.#stamp = new Stamp(explorer, field);
    this.#palette = new Palette(explorer.state, () => this.take("paint"));
    this.selection = new Selection(explorer, field);
    this.inspector = new Inspector(explorer, field);
    listenToPointers(field, {
      press: (point) => {
        // The pointer takes over from the keyboard's cursor.
        if (DRAWING_TOOLS.includes(this.name)) this.inspector.close();
        return this.#press(point);
      },
      hover: (point) => this.#hover(point),
    });
    // A click, unlike a change, also comes from the tool that is in hand.
    for (const radio of all("input", byId("tool"))) {
      radio.addEventListener("click", ({ detail }) => {
        this.take(radio.value);
        // After a pointer has chosen a tool, the arrow keys and Space are the field's.
        if (detail) field.overlay.focus({ preventScroll: true });
      });
    }
    onClick("undo", () => this.#undo("past"));
    onClick("redo", () => this.#undo("future"));
    onClick("clear", () => this.clear());
    onClick("copy-selection", () => this.copy());
    onClick("draw-own", () => this.#drawOwn());
    for (const symmetry of SYMMETRIES) onClick(`piece-${symmetry}`, () => this.#turn(symmetry));
    // Undo may bring back a selection, which needs its tool.
    explorer.state.selection.subscribe((box) => box && this.name !== "select" && this.#use("select"));
    this.#palette.paint.subscribe(() => this.#showHint());
    explorer.state.tiling.subscribe(() => this.#fitSpace());
    effect(() => {
      control("undo").disabled = !explorer.undoStack.past.value.length;
      control("redo").disabled = !explorer.undoStack.future.value.length;
    });
  }

  /** Takes up a tool, and pauses the run if it draws. @param {string} name of a tool that the visitor has chosen */
  take(name) {
    if (DRAWING_TOOLS.includes(name)) this.#playback.pause();
    if (name !== this.name) this.#use(name);
  }

  /** @param {string} name */
  #use(name) {
    if (this.name !== "stamp") this.#beforeStamp = this.name;
    this.name = name;
    choose("tool", name);
    this.#field.overlay.dataset.tool = name;
    this.#showHint();
    for (const part of all("[data-tools]")) part.hidden = !part.dataset.tools?.split(" ").includes(name);
    if (name !== "select") this.selection.box = null;
    this.inspector.showReport(name === "inspect");
    this.#stamp.preview(null);
    if (name === "stamp") this.#stamp.load();
  }

  #showHint() {
    const isSphere = Boolean(this.#explorer.state.tiling.peek().orientation);
    byId("tool-hint").textContent = hintFor(this.name, this.#palette.paint.peek()?.name, isSphere);
  }

  /** Disables the tools that the space cannot have, and drops any selection and ink. */
  #fitSpace() {
    const onGrid = this.#explorer.state.universe.value.space.lattice;
    for (const radio of all("input", byId("tool")))
      radio.disabled = !onGrid && GRID_TOOLS.includes(radio.value);
    if (onGrid) this.#stamp.suit(onGrid);
    this.selection.box = null;
    this.#field.mark({ ink: new Map() });
    this.#use(onGrid || !GRID_TOOLS.includes(this.name) ? this.name : "flip");
  }

  /** @param {"past" | "future"} direction */
  #undo(direction) {
    this.#playback.pause();
    this.#explorer.navigation.undo(direction);
  }

  /** @param {Symmetry} symmetry */
  #turn(symmetry) {
    if (this.name === "stamp") this.#stamp.turn(symmetry);
    if (this.name === "select") this.selection.move({ x: 0, y: 0 }, symmetry);
  }

  /** Clears the selection, or else the whole field. */
  clear() {
    this.#playback.pause();
    if (this.selection.box) this.selection.clear();
    else this.#explorer.navigation.change("clear", {});
  }

  #drawOwn() {
    this.take("paint");
    this.#explorer.navigation.open(byId("draw-own").dataset.universe ?? "");
    byId("tool").scrollIntoView({ block: "nearest" });
  }

  /** @param {Point} point */
  #cellAt({ x, y }) {
    return this.#explorer.state.tiling.value.locate(x, y);
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (this.name === "stamp") this.#stamp.preview(point && this.#cellAt(point));
  }

  /**
   * Begins to use the tool at a point, and returns what the rest of the gesture does.
   * @param {Point} point
   * @returns {import("./gestures.js").Press}
   */
  #press(point) {
    const { queue, state } = this.#explorer;
    // A slow edit leaves the cells where they are, so a further one can wait behind it.
    const isSeeking = state.progress.value && queue.requests[0]?.kind !== "edit";
    // What is on screen is about to be replaced, or is a replay from Anatomy.
    if (queue.holds("open") || isSeeking || state.tiling.value !== this.#field.tiling) return {};
    // Whatever the tool, a drag that starts beside a sphere turns it.
    if (!this.#field.tiling.covers(point)) return {};
    const located = this.#cellAt(point);
    // The view must hold still under a hand that is at work.
    if (this.name !== "pan") this.#field.follow(false);
    // Flip waits to see a tap, since a drag with it only pans.
    if (DRAWING_TOOLS.includes(this.name) && this.name !== "flip") this.#playback.pause();
    switch (this.name) {
      case "flip":
        return { tap: () => this.#flip(located.cell) };
      case "paint":
      case "erase":
        return this.#stroke(point, this.name === "paint");
      case "inspect":
        this.inspector.select(point);
        return { drag: (to) => this.inspector.select(to) };
      case "select":
        return this.selection.grab(located, (to) => this.#cellAt(to));
      case "stamp":
        return { tap: () => this.#stamp.press(located) };
      default:
        return {};
    }
  }

  /** @param {number} cell */
  async #flip(cell) {
    const { stepping, editing } = this.#explorer;
    if (stepping.colouring === "damage") return stepping.colourBy("damage", cell);
    this.#playback.pause();
    if (document.documentElement.dataset.engine !== "ready") this.#field.ink([cell], true);
    const { state } = this.#palette;
    await editing.apply("paint", () => ({ cells: [cell], alive: null, state }));
    this.#field.ink([cell], null);
  }

  /**
   * @param {Point} start
   * @param {boolean} alive
   * @returns {import("./gestures.js").Press}
   */
  #stroke(start, alive) {
    const [field, { state, editing }] = [this.#field, this.#explorer];
    const { viewport, tiling } = field;
    if (viewport.scale * tiling.pitch < FEWEST_PIXELS_TO_PAINT[tiling.isUnbounded ? "plane" : "elsewhere"]) {
      remark("The cells are too small to draw on. Zoom in first.");
      return {};
    }
    const settings = { alive, brush: Number(control("brush").value), state: this.#palette.state };
    const [group, numbers] = [{}, (/** @type {LocatedCell[]} */ cells) => cells.map(({ cell }) => cell)];
    state.stroking.value = true;
    const stroke = new Stroke(
      {
        cellsAlong: (from, to) =>
          field.tiling.pointsAlong(from, to).map(({ x, y }) => field.tiling.locate(x, y)),
        addInk: (cells) => field.ink(numbers(cells), alive && settings.state > 0),
        removeInk: (cells) => field.ink(numbers(cells), null),
        paint: (takeCells) => editing.apply("paint", () => ({ cells: takeCells(), ...settings }), { group }),
      },
      start,
    );
    const end = () => {
      state.stroking.value = false;
    };
    return { drag: (to) => stroke.drag(to), end };
  }

  /**
   * Handles an arrow key, which moves the cursor, the selection or the view.
   * @param {Point} direction
   * @param {{shiftKey: boolean, altKey: boolean}} keys
   */
  arrow(direction, { shiftKey, altKey }) {
    const field = this.#field;
    field.overlay.focus({ preventScroll: true });
    if (altKey) {
      // The cursor would be left behind. The next arrow starts from the selection's corner.
      this.inspector.close();
      return this.selection.move(direction);
    }
    if (this.name === "pan" || (shiftKey && this.name !== "select")) {
      return field.pan(-direction.x * PAN_PIXELS, -direction.y * PAN_PIXELS);
    }
    const { from, to } = this.inspector.moveCursor(direction, this.selection.corner);
    if (shiftKey) this.selection.stretch(from, to);
    this.#hover(to);
    field.reveal(to);
  }

  /** Does what a click on the cursor would do. Without a cursor, it shows one. */
  enter() {
    if (this.name === "pan") return;
    const { cursor } = this.inspector;
    if (!cursor) return this.arrow({ x: 0, y: 0 }, { shiftKey: false, altKey: false });
    this.inspector.announceNext();
    const press = this.#press(cursor);
    press.tap?.();
    press.end?.();
  }

  /** Drops the selection, the inspected cell and the stamp, and says whether there was any. */
  deselect() {
    const had =
      Boolean(this.selection.box) || this.#explorer.state.inspected !== null || this.name === "stamp";
    this.selection.box = null;
    this.inspector.close();
    if (this.name === "stamp") this.#use(this.#beforeStamp);
    return had;
  }

  copy() {
    const text = this.selection.text();
    if (!text) return;
    copy(
      text.then((cells) => this.#stamp.offer(cells)),
      "Selection",
    );
  }

  cut() {
    this.copy();
    this.selection.clear();
  }

  /** Makes pasted text the stamp if it was copied from a selection, and says whether it was. @param {string} text */
  takePaste(text) {
    if (!this.#explorer.state.universe.value.space.lattice || !this.#stamp.takeBack(text)) return false;
    this.#playback.pause();
    this.#use("stamp");
    return true;
  }
}
