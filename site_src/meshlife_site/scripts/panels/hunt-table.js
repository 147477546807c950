// The table of a hunt's tries. Thousands may come at once, so they are added a few to an animation frame.

import { all, byId, element } from "../shell/dom.js";

const ROWS_TO_A_BODY = 25;
const BODIES_TO_A_FRAME = 6;

export class TryTable {
  listed = 0;
  /** Resolves when the rows given so far are in the table. */
  complete = Promise.resolve();
  #rolled;
  #signal;
  #bodies = 0;

  /**
   * Empties the table.
   * @param {{roll_rule: boolean, roll_density: boolean}} rolled
   * @param {AbortSignal} signal
   */
  constructor(rolled, signal) {
    this.#rolled = rolled;
    this.#signal = signal;
    for (const body of all("tbody", byId("tries"))) body.remove();
  }

  /** @param {TryRow[]} tries */
  add(tries) {
    this.complete = this.complete.then(async () => {
      for (let first = 0; first < tries.length && !this.#signal.aborted; first += ROWS_TO_A_BODY) {
        const rows = tries.slice(first, first + ROWS_TO_A_BODY).map((each) => this.#row(each));
        byId("tries").append(element("tbody", {}, ...rows));
        byId("hunt-results").hidden = false;
        this.listed += rows.length;
        if (++this.#bodies % BODIES_TO_A_FRAME === 0 && !document.hidden)
          await new Promise(requestAnimationFrame);
      }
    });
  }

  /** @param {number} number */
  markWinner(number) {
    byId(`try-${number}`).className = "winner";
  }

  /** @param {TryRow} attempt */
  #row({ number, link, soup, rule, density, objects, outcome: { score, kind, period, transient } }) {
    const { roll_rule, roll_density } = this.#rolled;
    const notes = [roll_rule && rule, roll_density && `${density} ‰`, objects].filter(Boolean).join(" · ");
    const named = element("td", {}, element("a", { href: `?${link}` }, soup));
    if (notes) named.append(element("small", {}, notes));
    const texts = [score?.toFixed(3) ?? "–", kind, period ?? "–", transient ?? "–"];
    const cells = texts.map((text) => element("td", {}, `${text}`));
    return element(
      "tr",
      { id: `try-${number}` },
      element("th", { scope: "row" }, `${number}`),
      named,
      ...cells,
    );
  }
}
