// Other frames of the universe on screen: another generation, colouring or inspected cell.

import { EngineError } from "../engine/errors.js";
import { withFlippedCell } from "./state.js";

const PLOT_INTERVAL = 120; // milliseconds, while playing

/**
 * @typedef {object} Move
 * @property {number} [to] the generation to count from, if not the one on screen
 * @property {number} by
 * @property {boolean} [playing]
 * @property {boolean} [reset]
 */

export class Stepping {
  /** Called when a frame cannot be had, so that playback does not ask for it again and again. */
  onFailure = () => {};
  #parts;
  #plottedAt = 0;
  /** @type {string[]} the colourings that are yet to show, in order */
  #chosen = [];

  /** @param {import("./explorer.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {number} by generations, forwards or back */
  step(by, playing = false) {
    this.#request({ by, playing });
  }

  /** @param {number} generation */
  seek(generation, reset = false) {
    const { state, queue } = this.#parts;
    const [running] = queue.requests;
    if (state.progress.value && running?.kind === "frame") running.stop.abort();
    this.#request({ to: generation, by: 0, ...(reset && { reset }) });
  }

  /** Goes to generation 0, and clears the timeline. */
  reset() {
    this.seek(0, true);
  }

  /** Drops a frame that playback asked for and has not had, so that a pause stops on what is shown. */
  halt() {
    for (const { stop, detail } of this.#parts.queue.requests) if (detail?.playing) stop.abort();
    this.step(0);
  }

  /**
   * @param {string} name of a colouring
   * @param {number | null} cell for the damage view, the one to flip at the generation on screen
   */
  async colourBy(name, cell = null) {
    const { state, queue } = this.#parts;
    this.#chosen.push(name);
    await queue.add("frame", (signal) => {
      const { generation } = state.position;
      const view = withFlippedCell({ name, cell, at: generation }, state.tiling.value);
      return this.#fetch({ generation, view }, signal);
    });
    this.#chosen.shift();
  }

  /** The name of the colouring that was chosen last, which may not be on screen yet. */
  get colouring() {
    return this.#chosen.at(-1) ?? this.#parts.state.view.name;
  }

  /** @param {number | null} cell */
  inspect(cell) {
    if (cell === this.#parts.state.inspected) return;
    this.#parts.state.inspected = cell;
    this.step(0);
  }

  /** Whether a generation can be shown without waiting for the engine to load. @param {number} generation */
  canShow(generation) {
    return this.#parts.engine.ready || Boolean(this.#bakedFrame(generation));
  }

  /** @param {number} generation @returns {Frame | undefined} */
  #bakedFrame(generation) {
    const { state, opening } = this.#parts;
    const plain = state.view.name === "usual" && state.inspected === null;
    return plain && state.position.link === opening.universe.link ? opening.frames[generation] : undefined;
  }

  /** @param {Move} move */
  #request(move) {
    const { state, queue, engine } = this.#parts;
    const target = () => Math.max(0, (move.to ?? state.position.generation) + move.by);
    const baked = !queue.requests.length && !engine.ready && this.#bakedFrame(target());
    if (baked) {
      state.frame.value = baked;
      return;
    }
    /** @type {Move | undefined} */
    const waiting = queue.lastWaiting("frame");
    if (waiting && !waiting.playing) {
      Object.assign(waiting, move, move.to === undefined ? { by: waiting.by + move.by } : {});
      return;
    }
    const run = (/** @type {AbortSignal} */ signal) => {
      const plots = !move.playing || performance.now() - this.#plottedAt > PLOT_INTERVAL;
      if (plots) this.#plottedAt = performance.now();
      const args = { generation: target(), view: state.view, plots, reset: move.reset };
      return this.#fetch(args, signal).catch((error) => {
        if (move.playing && error instanceof EngineError) this.onFailure();
        throw error;
      });
    };
    queue.add("frame", run, move);
  }

  /**
   * @param {Parameters<import("./caller.js").Caller["frame"]>[1]} args
   * @param {AbortSignal} signal
   */
  async #fetch(args, signal) {
    const { state, caller } = this.#parts;
    state.frame.value = await caller.frame(state.universe.value, args, signal);
  }
}
