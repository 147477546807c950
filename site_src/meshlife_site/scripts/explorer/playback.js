// The clock. It runs on animation frames, which a hidden tab does not get.

import { onTab, stageIsShown } from "../shell/tabs.js";

const FLAT_OUT_MILLISECONDS = 40; // of stepping between pictures
const LONGEST_CATCH_UP = 0.1; // seconds

export class Playback extends EventTarget {
  playing = false;
  /** Generations a second; Infinity for as many as there is time for. */
  speed = 10;
  #explorer;
  #request = 0;
  #lastTick = 0;
  #owed = 0;
  #leap = 1;
  #leaptAt = 0;

  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    super();
    this.#explorer = explorer;
    explorer.on("world", () => {
      this.#leap = 1;
    });
    explorer.on("frame", () => this.#measureLeap());
    onTab(() => this.#schedule());
  }

  play() {
    this.#set(true);
  }

  pause() {
    if (!this.playing) return;
    this.#set(false);
    this.#explorer.halt();
  }

  /** @param {boolean} playing */
  #set(playing) {
    this.playing = playing;
    this.#lastTick = performance.now();
    this.#owed = 0;
    this.#schedule();
    this.dispatchEvent(new Event("change"));
  }

  #schedule() {
    cancelAnimationFrame(this.#request);
    if (this.playing && stageIsShown()) this.#request = requestAnimationFrame(() => this.#tick());
  }

  #tick() {
    const [now, explorer] = [performance.now(), this.#explorer];
    const most = Math.max(1, this.speed * LONGEST_CATCH_UP);
    this.#owed = Math.min(this.#owed + (this.speed * Math.max(1, now - this.#lastTick)) / 1000, most + 1);
    this.#lastTick = now;
    const due = Math.min(Math.floor(this.#owed), this.#leap);
    if (due && !explorer.busy && !explorer.stroking && explorer.canShow(explorer.frame.generation + due)) {
      this.#owed -= due;
      this.#leaptAt = due === this.#leap ? now : 0;
      explorer.step(due, true);
    }
    this.#schedule();
  }

  /** Finds how many generations fit between two pictures. Drawing has a cost of its own, so never fewer than a few. */
  #measureLeap() {
    if (!this.#leaptAt) return;
    const ratio = FLAT_OUT_MILLISECONDS / Math.max(1, performance.now() - this.#leaptAt);
    this.#leap = Math.max(4, Math.round(this.#leap * Math.min(2, Math.sqrt(ratio))));
    this.#leaptAt = 0;
  }
}
