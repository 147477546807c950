// The trajectories of the chosen square, and beside them what this browser measures.

import { ignoreSecondClick } from "../shell/dom.js";
import { agree } from "./sweep.js";

/** @import { Outcome, Trajectory } from "./sweep.js" */

const ROWS_AT_ONCE = 200;

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`atlas-${name}`));

/** @param {number | null} count */
const written = (count) => count?.toLocaleString("en") ?? "–";

export class Listing {
  #engine;
  #gens;
  #table = /** @type {HTMLTableElement} */ (part("trajectories"));
  #progress = /** @type {HTMLProgressElement} */ (part("progress"));
  /** @type {Trajectory[]} */
  #trajectories = [];
  /** @type {Outcome[] | undefined} */
  #measured;
  /** @type {AbortController | undefined} */
  #measuring;

  /** @param {import("../engine/client.js").Engine} engine @param {number} gens */
  constructor(engine, gens) {
    this.#engine = engine;
    this.#gens = gens;
    ignoreSecondClick(part("measure"));
    part("measure").addEventListener("click", () =>
      this.#measuring ? this.#stop("Stopped.") : this.#measure(),
    );
    part("more").addEventListener("click", () => this.#addRows());
  }

  /** @param {string} title @param {Trajectory[]} trajectories @param {"score" | "period"} order */
  show(title, trajectories, order) {
    this.#trajectories = trajectories.sort((a, b) => (b[order] ?? 0) - (a[order] ?? 0));
    this.#measured = undefined;
    part("law").textContent = title;
    const count = trajectories.length;
    this.#stop(
      count === 1 ? "One trajectory." : `${written(count)} trajectories, by ${order}. Each opens in Life.`,
    );
    this.#redraw();
  }

  /** @param {string} status */
  #stop(status) {
    this.#measuring?.abort();
    this.#measuring = undefined;
    this.#progress.hidden = true;
    part("measure").textContent = "Measure again";
    part("status").textContent = status;
  }

  async #measure() {
    this.#measuring = new AbortController();
    const { signal } = this.#measuring;
    const trajectories = this.#trajectories;
    part("measure").textContent = "Stop";
    part("status").textContent = "Measuring in this browser…";
    this.#progress.removeAttribute("value");
    this.#progress.hidden = false;
    const onUpdate = (/** @type {{share: number}} */ { share }) => {
      this.#progress.value = share;
    };
    try {
      const links = trajectories.map(({ link }) => link);
      const call = this.#engine.call("measure_links", { links, gens: this.#gens }, { onUpdate, signal });
      const measured = /** @type {Outcome[]} */ (await call);
      const same = trajectories.filter((baked, place) => agree(baked, measured[place])).length;
      this.#measured = measured;
      this.#stop(`${written(same)} of ${written(trajectories.length)} measured here agree with the build.`);
      this.#redraw();
    } catch (error) {
      if (!signal.aborted) this.#stop(/** @type {Error} */ (error).message);
    }
  }

  #redraw() {
    part("measured").hidden = !this.#measured;
    this.#table.tBodies[0].replaceChildren();
    this.#table.parentElement?.scrollTo({ top: 0 });
    this.#addRows();
  }

  #addRows() {
    const body = this.#table.tBodies[0];
    const end = Math.min(body.rows.length + ROWS_AT_ONCE, this.#trajectories.length);
    for (let place = body.rows.length; place < end; place++) {
      fillRow(body.insertRow(), this.#trajectories[place], this.#measured?.[place]);
    }
    part("more").hidden = end === this.#trajectories.length;
  }
}

/** @param {Outcome} outcome */
const numbers = ({ score, period, transient }) => [score.toFixed(3), written(period), written(transient)];

/** @param {HTMLTableRowElement} row @param {Trajectory} baked @param {Outcome} [measured] */
function fillRow(row, baked, measured) {
  const link = Object.assign(document.createElement("a"), {
    href: `?${baked.link}`,
    textContent: baked.name,
  });
  row.insertCell().append(link);
  const dot = document.createElement("i");
  dot.dataset.shade = baked.kind;
  row.insertCell().append(dot, baked.kind);
  for (const textContent of numbers(baked))
    Object.assign(row.insertCell(), { className: "number", textContent });
  if (!measured) return;
  const same = agree(baked, measured);
  Object.assign(row.insertCell(), {
    className: same ? "agrees" : "differs",
    textContent: `${same ? "✓" : "✗ differs:"} ${[measured.kind, ...numbers(measured)].join(" · ")}`,
  });
}
