// The selected cell: its outlines on the field, and its report beside it.

import { all, byId, showMarkup } from "../shell/dom.js";

export class Inspector {
  #explorer;
  #field;
  #announcing = false;

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("./field.js").Field} field
   */
  constructor(explorer, field) {
    this.#explorer = explorer;
    this.#field = field;
    explorer.state.frame.subscribe((frame) => this.#show(frame));
  }

  /** @param {number} cell */
  select(cell) {
    this.announceNext();
    byId("tools-drawer").toggleAttribute("open", true);
    this.#explorer.stepping.inspect(cell);
  }

  /** Has a screen reader read the next report. Reading every frame of playback would be noise. */
  announceNext() {
    this.#announcing = true;
  }

  /** @param {Frame} frame */
  #show({ inspection }) {
    const [field, report, { queue, state }] = [this.#field, byId("inspector"), this.#explorer];
    if (field.marks.cell !== inspection?.cell || inspection) {
      field.mark({ cell: inspection?.cell, rings: inspection?.rings ?? [] });
    }
    showMarkup(report, inspection?.html ?? "");
    const editWaiting = queue.requests.slice(1).some(({ kind }) => kind === "edit");
    if (!this.#announcing || editWaiting || inspection?.cell !== state.inspected) return;
    this.#announcing = false;
    // Where the panel lies under the field, scrolling to it would shift the field under the pointer.
    if (report.getBoundingClientRect().left > field.overlay.getBoundingClientRect().right) {
      report.scrollIntoView({ block: "nearest" });
    }
    byId("announcer").textContent = all("dt", report)
      .map((term) => `${term.textContent}: ${term.nextSibling?.textContent}.`)
      .join(" ");
  }
}
