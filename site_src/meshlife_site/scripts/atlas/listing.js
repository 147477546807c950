// The table of the chosen square's trajectories, which this browser can measure again.

import { blankMiniature } from "../panels/miniatures.js";
import { outcomeLabel } from "../panels/outcomes.js";
import { byId, element, onClick } from "../shell/dom.js";
import { TaskButton } from "../shell/task-button.js";
import { withCommas } from "../shell/wording.js";
import { agree, pictureRequestOf } from "./sweep.js";

/** @import { Outcome, Trajectory } from "./sweep.js" */

const ROWS_AT_ONCE = 200;

/** @param {string} name */
const part = (name) => byId(`atlas-${name}`);

/** @param {string} status */
const showStatus = (status) => part("status").replaceChildren(status);

export class Listing {
  #engine;
  #miniatures;
  #gens;
  #play;
  /** The link of the trajectory that plays. */
  #marked = "";
  #table = /** @type {HTMLTableElement} */ (part("trajectories"));
  #measuring = new TaskButton(part("measure"), "Stop", part("progress"));
  /** @type {Trajectory[]} */
  #trajectories = [];
  /** @type {Outcome[] | undefined} */
  #measured;

  /**
   * @param {import("../engine/client.js").Engine} engine
   * @param {import("../panels/miniatures.js").Miniatures} miniatures
   * @param {number} gens
   * @param {(trajectory: Trajectory) => void} play
   */
  constructor(engine, miniatures, gens, play) {
    this.#miniatures = miniatures;
    this.#play = play;
    this.#engine = engine;
    this.#gens = gens;
    onClick("atlas-measure", () => this.#measuring.toggle((options) => this.#measure(options)));
    onClick("atlas-more", () => this.#addRows());
  }

  /**
   * Lists trajectories, with the highest first.
   * @param {Trajectory[]} trajectories
   * @param {"score" | "period" | "travel"} order
   */
  show(trajectories, order) {
    this.#trajectories = trajectories.sort((a, b) => (b[order] ?? 0) - (a[order] ?? 0));
    this.#measured = undefined;
    this.#measuring.stop();
    const count = trajectories.length;
    showStatus(
      count === 1
        ? "One trajectory."
        : `${withCommas(count)} trajectories, by ${order}. A picture plays here, and a name opens in Life.`,
    );
    this.#redraw();
  }

  /** Marks the row of the trajectory that plays. @param {Trajectory} playing */
  mark({ link }) {
    this.#marked = link;
    this.#table.querySelectorAll("button").forEach((button, index) => {
      button.ariaPressed = String(this.#trajectories[index].link === link);
    });
  }

  /** @param {import("../shell/task-button.js").TaskOptions} options */
  async #measure(options) {
    const trajectories = this.#trajectories;
    const links = trajectories.map(({ link }) => link);
    const args = { links, gens: this.#gens, travel: trajectories[0].travel !== null };
    showStatus("Measuring in this browser…");
    part("progress").removeAttribute("value");
    options.signal.addEventListener("abort", () => showStatus("Stopped."));
    try {
      const measured = /** @type {Outcome[]} */ (await this.#engine.call("measure_links", args, options));
      const same = trajectories.filter((baked, index) => agree(baked, measured[index])).length;
      this.#measured = measured;
      showStatus(`${withCommas(same)} of ${withCommas(links.length)} measured here agree with the build.`);
      this.#redraw();
    } catch (error) {
      if (!options.signal.aborted) showStatus(/** @type {Error} */ (error).message);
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
    for (let index = body.rows.length; index < end; index++) {
      const trajectory = this.#trajectories[index];
      fillRow(body.insertRow(), this.#picture(trajectory), trajectory, this.#measured?.[index]);
    }
    part("more").hidden = end === this.#trajectories.length;
  }

  /** @param {Trajectory} trajectory */
  #picture(trajectory) {
    const [image, ariaPressed] = [blankMiniature(), String(trajectory.link === this.#marked)];
    const button = element(
      "button",
      { type: "button", ariaLabel: `Play ${trajectory.name}`, ariaPressed },
      image,
    );
    button.addEventListener("click", () => this.#play(trajectory));
    this.#miniatures.draw(image, pictureRequestOf(trajectory, this.#gens, "sheet"));
    return button;
  }
}

/** The nodes of a line that describes an outcome. @param {Outcome} outcome */
export function outcomeOf({ kind, score, period, transient, travel }) {
  const cycle = period && period > 1 ? ` of period ${withCommas(period)}` : "";
  return [
    ...outcomeLabel(kind),
    `${cycle}${period ? ` from generation ${withCommas(transient)}` : ""}, score ${score.toFixed(3)}`,
    travel ? `, travel ${withCommas(travel)}` : "",
  ];
}

/** @param {Outcome} outcome */
const numbers = ({ score, period, transient, travel }) => [
  score.toFixed(3),
  withCommas(period),
  withCommas(transient),
  ...(travel === null ? [] : [withCommas(travel)]),
];

/**
 * @param {HTMLTableRowElement} row
 * @param {HTMLElement} picture
 * @param {Trajectory} baked
 * @param {Outcome} [measured]
 */
function fillRow(row, picture, baked, measured) {
  row.insertCell().append(picture);
  row.insertCell().append(element("a", { href: `?${baked.link}` }, baked.name));
  row.insertCell().append(...outcomeLabel(baked.kind));
  for (const textContent of numbers(baked))
    Object.assign(row.insertCell(), { className: "number", textContent });
  if (!measured) return;
  const same = agree(baked, measured);
  Object.assign(row.insertCell(), {
    className: same ? "agrees" : "differs",
    textContent: `${same ? "✓" : "✗ differs:"} ${[measured.kind, ...numbers(measured)].join(" · ")}`,
  });
}
