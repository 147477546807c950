// What the visitor has asked for, done one thing at a time and in order, so that nothing pressed while the
// engine loads, works or restarts is lost.

import { EngineStopped } from "../engine/client.js";

/**
 * @typedef {object} Request
 * @property {"open" | "frame" | "edit" | "wait"} kind
 * @property {(signal: AbortSignal) => Promise<unknown>} run
 * @property {AbortController} stop
 * @property {any} [detail] what a later request of the same kind may add to
 */

export class Queue {
  /** @type {Request[]} the first is running */
  requests = [];
  #listeners;
  #restarted = () => {};

  /** @param {{onError: (error: any) => void, onDone: (request: Request) => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @param {Request["kind"][]} kinds */
  holds(...kinds) {
    return this.requests.some(({ kind }) => kinds.includes(kind));
  }

  /** The detail of the last request, if it is of this kind and has not begun. @param {Request["kind"]} kind */
  lastWaiting(kind) {
    const last = this.requests.length > 1 ? this.requests.at(-1) : undefined;
    return last?.kind === kind && !last.stop.signal.aborted ? last.detail : undefined;
  }

  /** Stops building and winding, except where a later edit counts on the result. */
  cutShort() {
    const needed = this.requests.findLastIndex(({ kind }) => kind === "edit");
    for (const { stop } of this.requests.slice(needed + 1)) stop.abort();
  }

  /** A new engine has been started. What the old one's end interrupted is tried again. */
  resume() {
    this.#restarted();
  }

  /**
   * @param {Request["kind"]} kind
   * @param {Request["run"]} run
   * @param {any} [detail]
   */
  async add(kind, run, detail) {
    if (this.requests.push({ kind, run, detail, stop: new AbortController() }) > 1) return;
    for (let more = true; more; ) {
      const request = this.requests[0];
      try {
        await request.run(request.stop.signal);
      } catch (error) {
        if (error instanceof EngineStopped) {
          await new Promise((resolve) => {
            this.#restarted = () => resolve(undefined);
          });
          continue;
        }
        this.#listeners.onError(error);
      }
      this.requests.shift();
      // Settled first: a request that a listener adds to an empty queue starts its own loop.
      more = this.requests.length > 0;
      this.#listeners.onDone(request);
    }
  }
}
