// The gliders that Identify found: their list, their paths on the field, and following one with the view.

import { effect, signal } from "@preact/signals";
import { colourOfKind } from "../field/outlines.js";
import { all, byId, element, ignoreSecondClick, onPointedAt, reducedMotion } from "../shell/dom.js";
import { remark } from "../shell/notices.js";

const RECENT = 40; // generations of a path that are bright
const STEADYING = 3; // generations on each side, over which a glider's wobble is averaged
const MOST_POINTS = 6000; // in all paths together, beyond which they skip some generations
const LONGEST_SKIP = 4;
const CELLS_IN_VIEW = 40; // across the shorter side, at most, when following begins

/**
 * A glider's middle cell in each generation from one to another, leaving out those in which it is absent.
 * @param {ShownGlider} glider
 * @param {number} from
 * @param {number} to
 */
function middlesOf({ first, period, middles }, from, to) {
  const last = middles.length - 1;
  const cells = [];
  for (let index = Math.max(0, from - first); index <= to - first; index++) {
    if (index <= last) cells.push(middles[index]);
    else if (period) cells.push(middles[last - period + ((index - last) % period)]);
  }
  return cells;
}

/** @type {(glider: ShownGlider, generation: number) => boolean} */
const isPresent = (glider, generation) => middlesOf(glider, generation, generation).length > 0;

/**
 * Cells whose mean is a glider's position, or none if it is absent.
 * @param {ShownGlider} glider
 * @param {number} generation
 */
const positionOf = (glider, generation) =>
  isPresent(glider, generation) ? middlesOf(glider, generation - STEADYING, generation + STEADYING) : [];

/** A glider's entry in the list. @param {ShownGlider} glider @param {number} number from 0 */
function itemOf({ entries: { from, to, cells, distance, speed, fate } }, number) {
  const name = `Glider ${number + 1}`;
  const facts = { Size: `${cells} cells`, Distance: distance, Speed: speed, Seen: `${from}–${to}` };
  const item = element(
    "li",
    {},
    element("p", {}, element("strong", {}, name), ` ${fate}`),
    element("button", { type: "button", ariaLabel: `Follow ${name.toLowerCase()}` }, "Follow"),
    element(
      "dl",
      {},
      ...Object.entries(facts).map(([term, text]) =>
        element("div", {}, element("dt", {}, term), element("dd", {}, text)),
      ),
    ),
  );
  item.style.setProperty("--outline", colourOfKind(number));
  return item;
}

export class Gliders {
  /** What was found, and of which universe. */
  found = signal(/** @type {(ShownGliders & {link: string}) | null} */ (null));
  /** The glider that the view follows, with its index in the list. Closing the list does not end that. */
  #followed = signal(/** @type {{glider: ShownGlider, number: number} | null} */ (null));
  #pointedAt = signal(-1);
  #explorer;
  #playback;
  #field;

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("../panels/playback.js").Playback} playback
   * @param {import("../field/field.js").Field} field
   */
  constructor(explorer, playback, field) {
    this.#explorer = explorer;
    this.#playback = playback;
    this.#field = field;
    const [list, { onFollowing }] = [byId("glider-list"), field];
    field.onFollowing = (following) => {
      onFollowing(following);
      if (!field.gliderCells) this.#followed.value = null;
    };
    onPointedAt(list, (target) => {
      this.#pointedAt.value = all("li", list).findIndex((item) => item.contains(target));
    });
    this.found.subscribe((found) => this.#list(found));
    effect(() => {
      byId("identity-gliders").hidden = this.found.value?.link !== explorer.state.universe.value.link;
      for (const [number, button] of all("button", list).entries())
        button.ariaPressed = String(this.found.value?.gliders[number] === this.#followed.value?.glider);
    });
    effect(() => this.#drawPaths());
    explorer.state.frame.subscribe(({ generation }) => this.#letGoIfOver(generation));
  }

  /** @param {ShownGliders | null} found */
  #list(found) {
    byId("glider-summary").textContent = found?.summary ?? "";
    byId("glider-list").replaceChildren(...(found?.gliders.map(itemOf) ?? []));
    this.#pointedAt.value = -1;
    for (const [number, button] of all("button", byId("glider-list")).entries()) {
      ignoreSecondClick(button);
      button.addEventListener("click", () => found && this.#toggle(found.gliders[number], number));
    }
  }

  #drawPaths() {
    const { state } = this.#explorer;
    const [found, followed, { generation }] = [this.found.value, this.#followed.value, state.frame.value];
    const listed = found?.link === state.universe.value.link ? found.gliders : [];
    const shown =
      listed.length || !followed ? listed.map((glider, number) => ({ glider, number })) : [followed];
    if (!shown.length && !this.#field.marks.paths?.length) return;
    const chosen = this.#pointedAt.value < 0 ? followed?.number : this.#pointedAt.value;
    const points = shown.reduce((sum, { glider }) => sum + glider.middles.length, 0);
    const skip = Math.min(LONGEST_SKIP, Math.ceil(points / MOST_POINTS));
    const paths = shown.map(({ glider, number }) => ({
      colour: colourOfKind(number),
      isFaded: number !== (chosen ?? number),
      cells: glider.middles.filter((_, index) => index % skip === 0),
      recent: middlesOf(glider, generation - RECENT, generation),
      here: positionOf(glider, generation),
      width: 1.5 * Math.sqrt(glider.size),
    }));
    this.#field.mark({ paths });
  }

  /**
   * Starts or stops following a glider. To start, it seeks the glider's first generation if need be, zooms in and
   * plays.
   * @param {ShownGlider} glider
   * @param {number} number
   */
  async #toggle(glider, number) {
    const [{ state, stepping }, field] = [this.#explorer, this.#field];
    const [wasFollowed, { link, generation }] = [this.#followed.value?.glider === glider, state.position];
    field.follow(false);
    if (wasFollowed) return;
    if (!isPresent(glider, generation) || !isPresent(glider, generation + 1)) {
      this.#playback.pause();
      stepping.seek(glider.first);
      await this.#explorer.idle();
      if (state.position.link !== link) return;
    }
    field.follow(true, () => positionOf(glider, state.position.generation));
    this.#followed.value = { glider, number };
    const { width, height, scale } = field.viewport;
    const cellsInView = Math.min(width, height) / (scale * field.tiling.pitch);
    if (cellsInView > CELLS_IN_VIEW) field.zoom(cellsInView / CELLS_IN_VIEW);
    byId("field").scrollIntoView({ block: "nearest" });
    if (!reducedMotion.matches) this.#playback.play();
  }

  /** Stops following a glider whose track has ended, and says why it ended. @param {number} generation */
  #letGoIfOver(generation) {
    const glider = this.#followed.peek()?.glider;
    if (!glider || glider.period || generation < glider.first + glider.middles.length) return;
    this.#field.follow(false);
    remark(glider.farewell);
  }
}
