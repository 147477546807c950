// The clock. It runs on animation frames, which a hidden tab does not get.

import { signal } from "@preact/signals";
import { control } from "../shell/dom.js";
import { onTab, stageIsShown } from "../shell/tabs.js";

const FLAT_OUT_MILLISECONDS = 40; // of stepping between pictures
const LONGEST_CATCH_UP = 0.1; // seconds

export class Playback {
  playing = signal(false);
  #explorer;
  #request = 0;
  #lastTick = 0;
  /** Generations that are due and have not been asked for. */
  #owed = 0;
  /** The most generations to ask for at once. */
  #stride = 1;
  #askedAt = 0;

  /** @param {import("../explorer/explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    explorer.state.universe.subscribe(() => {
      this.#stride = 1;
    });
    explorer.state.frame.subscribe(() => this.#adjustStride());
    explorer.stepping.onFailure = () => this.pause();
    onTab(() => this.#schedule());
  }

  /** Generations a second; Infinity for as many as there is time for. */
  get speed() {
    return Number(control("speed").value);
  }

  play() {
    this.#set(true);
  }

  pause() {
    if (!this.playing.peek()) return;
    this.#set(false);
    this.#explorer.stepping.halt();
  }

  /** @param {boolean} playing */
  #set(playing) {
    this.#lastTick = performance.now();
    this.#owed = 0;
    this.playing.value = playing;
    this.#schedule();
  }

  #schedule() {
    cancelAnimationFrame(this.#request);
    if (this.playing.peek() && stageIsShown())
      this.#request = requestAnimationFrame((time) => this.#tick(time));
  }

  /** @param {number} now */
  #tick(now) {
    const [{ speed }, { queue, state, stepping }] = [this, this.#explorer];
    const most = Math.max(1, speed * LONGEST_CATCH_UP);
    this.#owed = Math.min(this.#owed + (speed * Math.max(1, now - this.#lastTick)) / 1000, most + 1);
    this.#lastTick = now;
    // Rounded, so that where the speed is the screen's own, a tick that comes a little early still has its generation.
    const due = Math.min(Math.round(this.#owed), this.#stride);
    const free = !queue.requests.length && !state.stroking.value;
    if (due > 0 && free && stepping.canShow(state.position.generation + due)) {
      this.#owed -= due;
      this.#askedAt = due === this.#stride ? performance.now() : 0;
      stepping.step(due, true);
    }
    this.#schedule();
  }

  /** Finds how many generations fit between two pictures. Drawing has a cost of its own, so never fewer than a few. */
  #adjustStride() {
    if (!this.#askedAt) return;
    const ratio = FLAT_OUT_MILLISECONDS / Math.max(1, performance.now() - this.#askedAt);
    this.#stride = Math.max(4, Math.round(this.#stride * Math.min(2, Math.sqrt(ratio))));
    this.#askedAt = 0;
  }
}
