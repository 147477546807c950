// The cell that was inspected, or that the arrow keys have reached. It is outlined and read aloud with any tool.
// Its neighbourhoods and the card with its report would hide a drawing, so only the Inspect tool shows those.

import { all, byId, onClick, showMarkup } from "../shell/dom.js";
import { placeCard } from "./placing.js";
import { inPixels, shows } from "./rectangles.js";

const STRIDES_TO_A_CELL = 8;
/** An arrow key gives up after so many strides, since beyond a rim no other cell comes. */
const MOST_STRIDES = 80;

export class Inspector {
  #explorer;
  #field;
  #announcing = false;
  #showsReport = false;
  /** Whether a cell has been chosen whose card has not been scrolled into view yet. */
  #revealing = false;
  /** A point in the inspected cell. It lets the arrow keys keep their line through cells that do not line up. */
  #point = { x: 0, y: 0 };

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("./field.js").Field} field
   */
  constructor(explorer, field) {
    this.#explorer = explorer;
    this.#field = field;
    explorer.state.frame.subscribe((frame) => this.#show(frame));
    field.onMarked = () => this.#place();
    onClick("inspector-close", () => {
      this.close();
      field.overlay.focus({ preventScroll: true });
    });
  }

  /** @param {Point} point */
  #cellAt({ x, y }) {
    return this.#explorer.state.tiling.value.locate(x, y);
  }

  /** Inspects the cell at a point. @param {Point} point */
  select(point) {
    this.#point = point;
    this.announceNext();
    this.#revealing = true;
    this.#explorer.stepping.inspect(this.#cellAt(point).cell);
  }

  /** A point in the inspected cell, if that is in view. Keys must not act on a cell that cannot be seen. */
  get cursor() {
    const [{ inspected }, { tiling, camera, viewport }] = [this.#explorer.state, this.#field];
    if (inspected === null) return undefined;
    // A sphere may have turned since, and taken the cell elsewhere or out of sight.
    const holdsIt = () => this.#cellAt(this.#point).cell === inspected;
    if (!holdsIt()) this.#point = tiling.copyNear(inspected, camera.centre);
    return holdsIt() && shows(viewport, this.#point) ? this.#point : undefined;
  }

  /**
   * Inspects the next cell in a direction, and returns the cell that was left and the one that was reached.
   * With nowhere to start from, it inspects the cell in the middle of the view.
   * @param {Point} direction
   * @param {Point | null} fallback where to start from if there is no cursor
   */
  moveCursor(direction, fallback) {
    const start = this.cursor ?? fallback;
    const from = this.#cellAt(start ?? this.#field.camera.centre);
    const stride = this.#field.tiling.pitch / STRIDES_TO_A_CELL;
    let [point, to] = [start ?? from, from];
    for (let strides = 0; start && to.cell === from.cell && strides < MOST_STRIDES; strides++) {
      point = { x: point.x + direction.x * stride, y: point.y + direction.y * stride };
      to = this.#cellAt(point);
    }
    const centred = direction.x ? { x: to.x, y: point.y } : { x: point.x, y: to.y };
    this.select(this.#cellAt(centred).cell === to.cell ? centred : to);
    return { from, to };
  }

  close() {
    this.#explorer.stepping.inspect(null);
  }

  /** Shows or hides the card and the neighbourhoods. @param {boolean} shown */
  showReport(shown) {
    this.#showsReport = shown;
    this.#mark(this.#explorer.state.frame.peek().inspection);
  }

  /** Has a screen reader read the next report. Reading every frame of playback would be noise. */
  announceNext() {
    this.#announcing = true;
  }

  /** @param {CellReport | null} inspection */
  #mark(inspection) {
    if (!inspection && this.#field.marks.cell === undefined) return;
    this.#field.mark({
      cell: inspection?.cell,
      rings: inspection && this.#showsReport ? inspection.rings : [],
    });
  }

  /** @param {Frame} frame */
  #show({ inspection }) {
    const [report, { queue, state }] = [byId("inspector"), this.#explorer];
    this.#mark(inspection);
    showMarkup(report, inspection?.html ?? "");
    const editWaiting = queue.requests.slice(1).some(({ kind }) => kind === "edit");
    if (!this.#announcing || editWaiting || inspection?.cell !== state.inspected) return;
    this.#announcing = false;
    byId("announcer").textContent = all("dt", report)
      .map((term) => `${term.textContent}: ${term.nextSibling?.textContent}.`)
      .join(" ");
  }

  /** Keeps the card off the cell and its neighbourhoods. On a phone, the styles put it under the field instead. */
  #place() {
    const [card, { tiling, camera, marks, viewport }] = [byId("inspector-card"), this.#field];
    card.hidden = !this.#showsReport || marks.cell === undefined;
    if (card.hidden || marks.cell === undefined) return;
    const cell = tiling.copyNear(marks.cell, camera.centre);
    let reach = 0;
    for (const ring of marks.rings) {
      for (const each of ring) {
        const { x, y } = tiling.copyNear(each, cell);
        reach = Math.max(reach, Math.abs(x - cell.x), Math.abs(y - cell.y));
      }
    }
    const spot = { ...inPixels(viewport, cell), reach: (reach + tiling.pitch / 2) * viewport.scale };
    const size = { width: card.offsetWidth, height: byId("inspector").scrollHeight };
    const { x, y, height } = placeCard(spot, size, viewport);
    for (const [name, pixels] of Object.entries({ x, y, height }))
      card.style.setProperty(`--${name}`, `${pixels}px`);
    if (!this.#revealing || marks.cell !== this.#explorer.state.inspected) return;
    this.#revealing = false;
    card.scrollIntoView({ block: "nearest" });
  }
}
