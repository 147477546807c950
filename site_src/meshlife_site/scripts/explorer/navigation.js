// Going to another universe: by a link, a file, a change of the settings, or Undo.

import { EngineStopped, SpaceNeeded } from "../engine/errors.js";
import { withCommas } from "../shell/wording.js";
import { plainView, withFlippedCell } from "./state.js";

/**
 * Changes that count as one, such as those of one drag of a slider. Each is made to the universe `from` which
 * the first set out, so that nothing is lost on the way, and Undo and Back return there.
 * @typedef {{from?: string, reached?: string}} Gesture
 *
 * @typedef {Omit<Destination, "comparison" | "look"> & {comparison?: string, look?: Look | null, revises?: boolean}} Target
 */

export class Navigation {
  #parts;
  /** @type {Target | null} where the requests so far lead, until it is on screen */
  #pending = null;
  /** @type {Changed["memory"]} settings that a change has put aside, for a change back */
  #memory = {};
  /** Only Cancel stops the reading of a file, since a later request may build on it. */
  #reading = new AbortController();
  /** @type {{digest: string, find: () => Promise<Target | null>} | null} a link that waits for its space's file */
  #unopened = null;

  /** @param {import("./explorer.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * @param {string} link
   * @param {number} [horizon] that of the hunt, card or census in which the link stands
   */
  open(link, horizon) {
    const { engine, state } = this.#parts;
    if (!engine.ready) this.#await(link);
    return this.#go(async () => {
      const destination = await engine.call("read_link", { link });
      state.carried.value = horizon ? { link: destination.link, horizon } : null;
      return destination;
    });
  }

  /**
   * Opens what the page's address names, or `first` if it names no universe.
   * @param {string} address
   * @param {string} first
   */
  openAddress(address, first) {
    const { engine } = this.#parts;
    this.#await(address);
    return this.#go(() => engine.call("read_address", { address, first }), true);
  }

  /**
   * Opens text that was pasted, dropped or read from a file.
   * @param {string} text a pattern, a space, a law, a saved universe or a link
   * @param {boolean} keepSettings whether a pattern goes onto the grid and law on screen
   * @param {boolean} isFile whether the text is a file's bytes, in base64
   * @param {string | null} columns to read, if it is a table
   * @returns {Promise<Calls["read_text"]["result"] | null>} what it held, unless it was refused
   */
  async openText(text, keepSettings, isFile = false, columns = null) {
    const { engine, caller, notices, state } = this.#parts;
    /** @type {Calls["read_text"]["result"] | null} */
    let found = null;
    await this.#go(async () => {
      this.#reading = new AbortController();
      const [unopened, onto] = [this.#unopened, keepSettings ? this.#latestLink : null];
      const link = state.universe.peek().law.written ? this.#latestLink : null;
      const args = { text, onto, is_file: isFile, columns, wanted: unopened?.digest, written: link };
      found = await engine.call("read_text", args, caller.withProgress(this.#reading.signal));
      if ("table" in found || "law" in found) return this.#pending;
      state.file.value = { link: found.link, generation: found.saved_at, comments: found.comments };
      if (found.remark) notices.remark(found.remark);
      if (found.saved_at) {
        const saved = withCommas(found.saved_at);
        notices.remark(
          `This file was saved at generation ${saved}. Steps count from there, and RLE files add them to it.`,
        );
      }
      if (!unopened || !found.is_wanted) return found;
      this.#unopened = null;
      return unopened.find();
    });
    return found;
  }

  /**
   * Applies one of the changes in page/settings.py to the universe that was last asked for.
   * @template {keyof UniverseChanges} Name
   * @param {Name} name
   * @param {UniverseChanges[Name]} values
   * @param {Gesture} gesture
   */
  change(name, values, gesture = {}) {
    const { engine, notices } = this.#parts;
    return this.#go(async () => {
      const latest = this.#latestLink;
      if (gesture.reached !== latest) gesture.from = undefined;
      const [link, revises] = [gesture.from ?? latest, gesture.from !== undefined && !this.#pending];
      const changed = await engine.call("change", { link, name, values, memory: this.#memory });
      this.#memory = changed.memory;
      if (changed.remark) notices.remark(changed.remark);
      // A change that changes nothing does not restart the run.
      if (changed.link === latest) return this.#pending;
      Object.assign(gesture, { from: link, reached: changed.link });
      return {
        link: changed.link,
        generation: 0,
        view: null,
        revises,
        comparison: this.#pending?.comparison,
      };
    });
  }

  /**
   * Changes what the Compare tab compares. The universe and its run stay as they are.
   * @param {(link: string) => Promise<string>} change gives the new keys, from the link with the present ones
   */
  compare(change) {
    const { queue, notices, state } = this.#parts;
    return queue.add("edit", async () => {
      const keys = await change(state.position.link + state.comparison.peek());
      state.origin = "visitor";
      state.comparison.value = keys;
      notices.clearRefusal();
    });
  }

  /** Brings the link's keys up to date, once the visitor has turned a sphere or chosen its other view. */
  async noteLook() {
    const { state } = this.#parts;
    const tiling = state.tiling.peek();
    // If the engine has failed, the page has said so.
    const keys = await this.#lookKeys(tiling).catch(() => state.look.peek());
    if (tiling === state.tiling.peek()) state.look.value = keys;
  }

  /** @param {import("../field/tilings.js").Tiling} tiling */
  async #lookKeys(tiling) {
    const { look } = tiling;
    return tiling === tiling.views.usual && !look[1] ? "" : this.#parts.engine.call("spell_look", { look });
  }

  /** @param {"past" | "future"} direction */
  undo(direction) {
    const { queue, notices, state, undoStack } = this.#parts;
    if (state.stroking.value) return;
    return queue.add("edit", async (signal) => {
      const [target, left] = [undoStack[direction].value.at(-1), state.step];
      if (!target) return;
      state.show(await this.#load({ ...target, view: null }, signal), "undo");
      state.selection.value = target.selection;
      notices.clearRefusal();
      undoStack.moved(direction, left);
    });
  }

  /** Gives up what is being built or computed, and stays with what is shown. */
  cancel() {
    const { queue } = this.#parts;
    this.#reading.abort();
    queue.requests[0]?.stop.abort();
    queue.abortUnneeded();
    return queue.add("wait", () => {
      this.#pending = null;
    });
  }

  /**
   * Notes that a link is on its way, so that the page hides the facts of the universe on screen.
   * @param {string} link
   */
  #await(link) {
    const { state } = this.#parts;
    state.sought.value = link;
    state.awaited.value = true;
  }

  get #latestLink() {
    return this.#pending?.link ?? this.#parts.state.position.link;
  }

  /**
   * Queues a request to find a target and show it, and aborts the requests that it makes needless.
   * @param {() => Promise<Target | null>} find called even if a later request aborts this one, since that one may
   *   build on its result
   * @returns {Promise<void>} resolves when this request and those that replaced it are over
   */
  async #go(find, fromAddress = false) {
    const { queue, state, undoStack } = this.#parts;
    queue.abortUnneeded();
    let found = false;
    await queue.add("open", async (signal) => {
      // After a crash this runs again, and must not apply a change twice.
      if (!found) await this.#find(find, fromAddress);
      found = true;
      if (!this.#pending) return;
      const scene = await this.#load(this.#pending, signal).catch((error) => {
        if (!signal.aborted && !(error instanceof EngineStopped)) this.#pending = null;
        throw error;
      });
      const { revises, comparison } = this.#pending;
      this.#pending = null;
      if (scene.universe.link !== state.position.link && !revises) undoStack.record(state.step);
      state.show(scene, fromAddress ? "address" : revises ? "revision" : "visitor", comparison);
    });
    await queue.without("open");
    state.awaited.value = false;
  }

  /**
   * Makes what `find` returns the pending target. If it fails, the error is shown and the earlier target stands.
   * @param {() => Promise<Target | null>} find
   * @param {boolean} fromAddress
   */
  async #find(find, fromAddress) {
    const { notices } = this.#parts;
    try {
      this.#pending = await find();
      notices.clearRefusal();
    } catch (/** @type {any} */ error) {
      if (error instanceof EngineStopped) throw error;
      if (error instanceof SpaceNeeded) this.#unopened = { digest: error.digest, find };
      if (fromAddress)
        error.message = `This link cannot be opened, so another universe is shown. ${error.message}`;
      notices.report(error);
    }
  }

  /**
   * Asks the engine for all that is needed to show a target.
   * @param {Target} destination
   * @param {AbortSignal} signal
   * @returns {Promise<import("./state.js").Scene>}
   */
  async #load({ link, generation, view, look }, signal) {
    const { engine, caller, notices, state, tilingOf } = this.#parts;
    const args = { link, drawn_space: state.universe.value.space.key };
    const opened = await engine.call("open", args, caller.withProgress(signal));
    const { universe } = opened;
    const { digest } = universe.space;
    if (opened.tiling && digest && !(await engine.keepSpace(digest, link)))
      notices.remark("This browser will not store the space, so after a reload its file is needed again.");
    const tiling = opened.tiling ? tilingOf(opened.tiling) : state.tiling.value;
    // Cell numbers mean nothing on another space.
    const cell = opened.tiling ? null : state.inspected;
    const kept = opened.tiling ? plainView(state.view.name) : { ...state.view, at: 0 };
    const frame = await caller.frame(
      universe,
      { generation, cell, view: withFlippedCell(view ?? kept, tiling) },
      signal,
    );
    state.inspected = cell;
    // A link says how a sphere is seen. After any other change, it is seen as the last one was.
    const last = state.tiling.peek();
    const wanted = view ? look : last.orientation && (opened.tiling ? [last.look[0], null] : last.look);
    const seen = tiling.seenAs(/** @type {Look} */ (wanted ?? [tiling.views.usual.look[0], null]));
    return { universe, tiling: seen, frame, look: await this.#lookKeys(seen) };
  }
}
