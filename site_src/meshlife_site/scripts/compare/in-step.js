// Several universes that play in step. The engine gives all their fields in one frame, so none can fall behind.

import { batch, signal } from "@preact/signals";
import { EngineError } from "../engine/errors.js";
import { reportingTo } from "../explorer/caller.js";
import { Queue } from "../explorer/queue.js";
import { Seeker } from "../explorer/seeker.js";
import { tilingOf } from "../field/tilings.js";
import { Playback } from "../panels/playback.js";
import { report } from "../shell/notices.js";

/**
 * @import { Signal } from "@preact/signals"
 * @import { Tiling } from "../field/tilings.js"
 * @typedef {{link: string, comparison: ComparedSpaces, tilings: Map<string, Tiling>}} Opened
 *   Its tilings are indexed by their spaces' keys.
 */

export class InStep extends Seeker {
  /** Generations a second. */
  speed = signal(10);
  /** The named state whose share is plotted. */
  plotted = signal(1);
  /** Why the last link could not be opened. */
  problem = signal("");
  /** Whether the work under way is a run to some generation. That can be cancelled, unlike the building of a space. */
  isSeeking = false;
  #engine;
  #wanted = "";

  /**
   * @param {import("../engine/client.js").Engine} engine
   * @param {Element} holder it plays only while this is in sight
   * @param {Signal<boolean>} playing
   */
  constructor(engine, holder, playing) {
    const state = {
      universe: signal(/** @type {Opened | null} */ (null)),
      frame: signal(/** @type {FrameInStep} */ ({ generation: 0, keys: "", fields: [], plots: null })),
      progress: signal(/** @type {Progress | null} */ (null)),
    };
    const queue = new Queue({
      onError: report,
      onDone() {
        state.progress.value = null;
      },
    });
    super(state, queue);
    this.#engine = engine;
    this.state = state;
    this.queue = queue;

    let inSight = false;
    const screen = { speed: () => this.speed.peek(), isShown: () => inSight };
    this.playback = new Playback({ state, queue, stepping: this }, screen, playing);
    new IntersectionObserver((entries) => {
      inSight = Boolean(entries.at(-1)?.isIntersecting);
      this.playback.wake();
    }).observe(holder);
    document.addEventListener("restart", () => queue.resume());
  }

  /**
   * Opens a comparison. Slow work that is under way is aborted, but quick work is finished first, so that the fields
   * keep up with a moving slider.
   * @param {string} link a universe's, with the comparison's keys
   * @param {number} generation at which new fields open. Fields that are on screen already keep theirs
   */
  open(link, generation) {
    this.#wanted = link;
    if (this.state.progress.peek()) this.queue.abortUnneeded();
    return this.queue.add("open", async (signal) => {
      if (link !== this.#wanted) return;
      try {
        await this.#load(link, generation, signal);
      } catch (error) {
        if (!(error instanceof EngineError)) throw error;
        this.problem.value = error.message;
        this.state.universe.value = null;
      }
    });
  }

  /** Chooses the state whose share is plotted. @param {number} state */
  plotState(state) {
    this.plotted.value = state;
    this.step(0);
  }

  /** Gives up a long run. Fields that were on their way open at their start instead. */
  cancel() {
    this.playback.pause();
    this.queue.abortUnneeded();
    this.open(this.#wanted, 0);
  }

  canShow() {
    return Boolean(this.state.universe.peek());
  }

  /** @type {Seeker["show"]} */
  async show(wanted, signal) {
    const opened = this.state.universe.peek();
    if (opened) this.#showFrame(await this.#frame(opened.comparison, wanted, signal));
  }

  /** @param {string} link @param {number} generation @param {AbortSignal} signal */
  async #load(link, generation, signal) {
    const [before, options] = [this.state.universe.peek(), reportingTo(this.state.progress, signal)];
    this.isSeeking = false;
    const comparison = await this.#engine.call("comparison", { link }, { signal });
    /** @type {Map<string, Tiling>} */
    const tilings = new Map();
    for (const { key, link } of comparison.spaces.filter((space) => space.link))
      tilings.set(
        key,
        before?.tilings.get(key) ?? tilingOf(await this.#engine.call("tiling", { link }, options)),
      );
    if (String(comparison.states) !== String(before?.comparison.states)) this.plotted.value = 1;
    const goesOn = before && String(linksOf(comparison)) === String(linksOf(before.comparison));
    const wanted = { generation: goesOn ? this.state.frame.peek().generation : generation, plots: true };
    const frame = await this.#frame(comparison, wanted, signal);
    batch(() => {
      this.problem.value = "";
      this.state.universe.value = { link, comparison, tilings };
      this.#showFrame(frame);
    });
  }

  /** @param {ComparedSpaces} comparison @param {Parameters<Seeker["show"]>[0]} wanted @param {AbortSignal} signal */
  #frame(comparison, wanted, signal) {
    this.isSeeking = wanted.generation > 0;
    const args = { ...wanted, links: linksOf(comparison), state: this.plotted.peek() };
    return this.#engine.call("frame_in_step", args, reportingTo(this.state.progress, signal));
  }

  /**
   * Shows a frame. During playback most frames come without a plot, and then the last plot stays.
   * @param {FrameInStep} frame
   */
  #showFrame(frame) {
    this.state.frame.value = { ...frame, plots: frame.plots ?? this.state.frame.peek().plots };
  }
}

/** @param {ComparedSpaces} comparison */
const linksOf = ({ spaces }) => spaces.map(({ link }) => link);
