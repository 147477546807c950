// The browser's history. An entry holds all that was on screen, so Back, Forward and reload return to it.

// Browsers ignore or refuse more than about ten writes a second.
const BURST = 6;
const BURST_MILLISECONDS = 1000;

/**
 * @typedef {object} Entry
 * @property {string} link whole, however large the drawing
 * @property {string} keys the link's keys for the generation and the colouring
 * @property {boolean} playing
 */

/** Null for an address that was typed or followed. Release 0.1.0 stored only the link. @returns {Entry | null} */
export const currentEntry = () => history.state && { keys: "", playing: false, ...history.state };

/** Rewrites the current entry, at once where the browser's limit allows, and otherwise a little later. */
export class EntryWriter {
  /** @type {number[]} */
  #times = [];
  /** @type {(() => void) | undefined} */
  #unwritten;
  #timer = 0;
  #due = Infinity;

  /**
   * @param {() => void} write replaces any write that is still waiting
   * @param {number} delay the milliseconds that it may wait
   */
  request(write, delay = 0) {
    this.#unwritten = write;
    const now = performance.now();
    const allowed = this.#times.length < BURST ? now : this.#times[0] + BURST_MILLISECONDS;
    const due = Math.max(now + delay, allowed);
    if (due <= now) return this.flush();
    if (due >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = due;
    this.#timer = window.setTimeout(() => this.flush(), due - now);
  }

  /** Call this before leaving the entry. */
  flush() {
    const write = this.#unwritten;
    this.discard();
    if (!write) return;
    this.#times = [...this.#times, performance.now()].slice(-BURST);
    write();
  }

  /** Call this once the browser has moved to another entry. */
  discard() {
    clearTimeout(this.#timer);
    this.#unwritten = undefined;
    this.#due = Infinity;
  }
}
