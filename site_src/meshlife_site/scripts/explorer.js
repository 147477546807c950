// The universe on screen, and the queue of what the visitor has asked of it.
//
// Requests run one at a time and in order, so nothing pressed while the engine loads or works is
// lost. A new universe cuts short the ones still being built. All that the engine needs to carry on,
// after a crash too, is the link and the generation kept here.

import { baked } from "./engine/baked.js";
import { EngineStopped } from "./engine/client.js";
import { tilingOf } from "./field/tilings.js";
import { clearProblem, remark, report } from "./shell/notices.js";

const PLOT_INTERVAL = 120; // milliseconds, while playing
const UNDO_CHARACTERS = 32 << 20;
const UNDO_STEPS = 500;

/**
 * @typedef {"visitor" | "address" | "hunt" | "undo" | "stroke"} Origin
 * @typedef {{link: string, generation: number}} Moment
 * @typedef {object} Request
 * @property {"open" | "frame" | "edit" | "ask" | "wait"} kind
 * @property {(signal: AbortSignal) => Promise<unknown>} run
 * @property {AbortController} stop
 * @property {any} [detail] what a later request of the same kind may add to
 */

/**
 * Events: "world" for a new universe, "frame", "progress", "refused" when a request failed, and
 * "settled" when no change of universe is waiting.
 */
export class Explorer {
  /** @type {World} */
  world = baked.opening.world;
  /** @type {Frame} */
  frame = baked.opening.frames[0];
  tiling = tilingOf(baked.tilings[this.world.space.key]);
  /** @type {Origin} what brought the present universe */
  origin = "address";
  /** @type {View} */
  view = { name: "usual" };
  /** @type {number | null} */
  inspected = null;
  /** @type {{share: number, label: string} | null} */
  progress = null;
  /** @type {{past: Moment[], future: Moment[]}} */
  undoable = { past: [], future: [] };
  horizon = 1;

  #engine;
  #events = new EventTarget();
  /** @type {Request[]} the first is running */
  #queue = [];
  #wanted = this.world.link;
  #attached = false;
  #stroking = false;
  #plottedAt = 0;
  #restarted = () => {};

  /** @param {import("./engine/client.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * @param {"world" | "frame" | "progress" | "refused" | "settled"} name
   * @param {() => unknown} listener
   */
  on(name, listener) {
    this.#events.addEventListener(name, listener);
  }

  /** @param {string} name */
  #emit(name) {
    this.#events.dispatchEvent(new Event(name));
  }

  /** Tells every listener of the first universe. */
  announce() {
    this.#emit("world");
    this.#emit("frame");
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** Whether another universe is on its way, so that this one's cells are not worth editing. */
  get leaving() {
    return this.#queue.some((request) => request.kind === "open");
  }

  get editing() {
    return this.#queue.slice(1).some((request) => request.kind === "edit");
  }

  /** Whether a generation can be shown without waiting for the engine to load. @param {number} generation */
  canShow(generation) {
    return this.#engineIsReady || Boolean(this.#bakedFrame(generation));
  }

  get #engineIsReady() {
    return document.documentElement.dataset.engine === "ready";
  }

  /** @param {number} generation @returns {Frame | undefined} */
  #bakedFrame(generation) {
    const plain = this.view.name === "usual" && this.inspected === null;
    return plain && this.world.link === baked.opening.world.link
      ? baked.opening.frames[generation]
      : undefined;
  }

  /**
   * @param {string} link
   * @param {{origin?: Origin, generation?: number}} options
   */
  open(link, options = {}) {
    this.#travel(async () => ({ link }), options);
  }

  /**
   * A change of the controls, by its name in meshlife.page.settings.
   * @param {string} name
   * @param {object} values
   */
  change(name, values) {
    this.#travel(async () => ({ link: this.#wanted, changes: [[name, values]] }), {});
  }

  /**
   * @param {string} text a pattern file, a saved universe or a link
   * @param {boolean} ontoScreen
   */
  openText(text, ontoScreen) {
    this.#travel(async () => {
      if (ontoScreen) await this.#attach();
      return { link: await this.#engine.call("link_of_text", { text, onto_screen: ontoScreen }) };
    }, {});
  }

  /**
   * @param {() => Promise<object>} destination
   * @param {{origin?: Origin, generation?: number}} options
   */
  #travel(destination, { origin = "visitor", generation }) {
    this.#cutShort();
    this.#enqueue("open", async (signal) => {
      let resolved = { link: this.#wanted, generation: 0, view: null, remark: "" };
      try {
        resolved = await this.#engine.call("resolve", await destination());
        if (origin !== "address") clearProblem();
      } catch (error) {
        if (error instanceof EngineStopped) throw error;
        this.#refuse(
          error,
          origin === "address" ? "This link cannot be opened, so another universe is shown. " : "",
        );
        // An earlier change that this one cut short still stands.
        if (this.#wanted === this.world.link) return;
      }
      this.#wanted = resolved.link;
      if (resolved.remark) remark(resolved.remark);
      await this.#load(generation ?? resolved.generation, resolved.view, origin, signal);
    });
  }

  /**
   * @param {number} generation
   * @param {string | null} viewName
   * @param {Origin} origin
   * @param {AbortSignal} signal
   */
  async #load(generation, viewName, origin, signal) {
    signal.throwIfAborted();
    this.#attached = false;
    const args = { link: this.#wanted, drawn_space: this.world.space.key };
    const { world, tiling } = await this.#call("open", args, signal);
    const inspected = tiling ? null : this.inspected;
    const view = viewName ? { name: viewName } : tiling ? { name: this.view.name } : this.view;
    const newTiling = tiling ? tilingOf(tiling) : this.tiling;
    const complete = this.#completed({ ...view, at: 0 }, newTiling, 0);
    const frame = await this.#call(
      "frame",
      { generation, view: complete, plots: true, cell: inspected },
      signal,
    );
    Object.assign(this, { tiling: newTiling, view: complete, inspected });
    this.#attached = true;
    this.#adopt(world, frame, origin);
  }

  /**
   * @param {World} world
   * @param {Frame} frame
   * @param {Origin} origin
   */
  #adopt(world, frame, origin) {
    if (world.link !== this.world.link && origin !== "undo" && origin !== "stroke") {
      const { past } = this.undoable;
      past.push(this.#moment);
      const characters = () => past.reduce((sum, moment) => sum + moment.link.length, 0);
      while (past.length > UNDO_STEPS || characters() > UNDO_CHARACTERS) past.shift();
      this.undoable.future = [];
    }
    Object.assign(this, { world, frame, origin });
    this.#wanted = world.link;
    this.announce();
  }

  get #moment() {
    return { link: this.world.link, generation: this.frame.generation };
  }

  /** @param {"past" | "future"} direction */
  revisit(direction) {
    this.#enqueue("edit", async (signal) => {
      const [moment, left] = [this.undoable[direction].at(-1), this.#moment];
      if (!moment) return;
      this.#wanted = moment.link;
      await this.#load(moment.generation, null, "undo", signal);
      this.undoable[direction].pop();
      this.undoable[direction === "past" ? "future" : "past"].push(left);
    });
  }

  /**
   * @param {number} by generations, forwards or back
   * @param {boolean} playing
   */
  step(by, playing = false) {
    this.#wind({ by, playing });
  }

  /** @param {number} generation */
  seek(generation) {
    if (this.progress && this.#queue[0]?.kind === "frame") this.#queue[0].stop.abort();
    this.#wind({ to: generation, by: 0 });
  }

  /** Drops a frame that playback asked for and has not had, so that a pause stops on what is shown. */
  halt() {
    for (const { stop, detail } of this.#queue) if (detail?.playing) stop.abort();
    this.step(0);
  }

  /** @param {View} view */
  look(view) {
    this.view = this.#completed(view, this.tiling, this.frame.generation);
    this.step(0);
  }

  /**
   * @param {View} view
   * @param {import("./field/tilings.js").Tiling} tiling
   * @param {number} generation
   */
  #completed(view, tiling, generation) {
    const cell = view.cell ?? tiling.locate(tiling.width / 2, tiling.height / 2).cell;
    return { at: generation, ...view, cell, gens: this.horizon };
  }

  /** @param {number | null} cell */
  inspect(cell) {
    if (cell === this.inspected) return;
    this.inspected = cell;
    this.step(0);
  }

  /** @param {{to?: number, by: number, playing?: boolean}} wish */
  #wind(wish) {
    const target = () => Math.max(0, (wish.to ?? this.frame.generation) + wish.by);
    const bakedFrame = !this.busy && !this.#engineIsReady && this.#bakedFrame(target());
    if (bakedFrame) return this.#show(bakedFrame);
    const waiting = this.#lastWaiting("frame");
    if (waiting && !waiting.playing) {
      Object.assign(waiting, wish, wish.to === undefined ? { by: waiting.by + wish.by } : {});
      return;
    }
    const run = async (/** @type {AbortSignal} */ signal) => {
      await this.#attach(signal);
      this.#show(await this.#frameAt(target(), signal, wish.playing));
    };
    this.#enqueue("frame", run, wish);
  }

  /**
   * @param {number} generation
   * @param {AbortSignal} [signal]
   * @returns {Promise<Frame>}
   */
  #frameAt(generation, signal, playing = false) {
    const plots = !playing || performance.now() - this.#plottedAt > PLOT_INTERVAL;
    if (plots) this.#plottedAt = performance.now();
    return this.#call("frame", { generation, view: this.view, plots, cell: this.inspected }, signal);
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.#emit("frame");
  }

  /** Gives the session the universe on screen, if it does not have it. @param {AbortSignal} [signal] */
  async #attach(signal) {
    if (this.#attached) return;
    await this.#call("open", { link: this.world.link, drawn_space: this.world.space.key }, signal);
    await this.#frameAt(this.frame.generation, signal);
    this.#attached = true;
  }

  /**
   * Changes cells. Edits that share a `stroke` are undone together, and its waiting cells go as one.
   * @param {string} method
   * @param {() => any} args asked for when its turn comes
   * @param {{stroke?: {begun?: boolean}, onBox?: (box: Box) => void}} options
   */
  edit(method, args, { stroke, onBox } = {}) {
    if (stroke && this.#lastWaiting("edit") === stroke) return;
    /** @type {object | undefined} kept, in case the engine stops and this runs again */
    let taken;
    const run = async () => {
      await this.#attach();
      taken ??= args();
      const { world, box } = await this.#engine.call(method, taken);
      onBox?.(box);
      if (!world) return this.#emit("frame");
      // Finding the periods again after every dab of paint would make drawing crawl.
      this.view = this.view.name === "period" ? { ...this.view, name: "usual" } : { ...this.view, at: 0 };
      this.#adopt(world, await this.#frameAt(0), stroke?.begun ? "stroke" : "visitor");
      if (stroke) stroke.begun = true;
    };
    this.#enqueue("edit", run, stroke);
  }

  /** While a stroke lasts, the universe is not settled. */
  set stroking(stroking) {
    this.#stroking = stroking;
    if (!stroking) this.#enqueue("wait", async () => {});
  }

  get stroking() {
    return this.#stroking;
  }

  /**
   * A question about the universe on screen, put once earlier requests are done. It holds up no later ones.
   * @param {string} method
   * @param {object} args
   * @param {{onUpdate?: (update: any) => void, signal?: AbortSignal}} [options]
   * @returns {Promise<any>}
   */
  ask(method, args, options) {
    return new Promise((resolve, reject) => {
      this.#enqueue("ask", () =>
        this.#attach().then(() => resolve(this.#engine.call(method, args, options)), reject),
      );
    });
  }

  /** Resolves once the requests made so far are done. @returns {Promise<void>} */
  idle() {
    return new Promise((resolve) => this.#enqueue("wait", async () => resolve()));
  }

  /** Gives up what is being built or wound, and stays with what is shown. */
  cancel() {
    this.#queue[0]?.stop.abort();
    this.#cutShort();
    this.#enqueue("wait", async () => {
      this.#wanted = this.world.link;
      this.#attached = false;
      if (this.view.name === "period") this.view = { ...this.view, name: "usual" };
      this.#emit("refused");
    });
  }

  /** A new engine has been started. What the old one's end interrupted is tried again. */
  resume() {
    this.#attached = false;
    this.#restarted();
  }

  /** Stops building and winding, except where a later edit or question counts on the result. */
  #cutShort() {
    const needed = this.#queue.findLastIndex(({ kind }) => kind === "edit" || kind === "ask");
    for (const { stop } of this.#queue.slice(needed + 1)) stop.abort();
  }

  /** @param {Request["kind"]} kind */
  #lastWaiting(kind) {
    const last = this.#queue.length > 1 ? this.#queue.at(-1) : undefined;
    return last?.kind === kind && !last.stop.signal.aborted ? last.detail : undefined;
  }

  /**
   * @param {Request["kind"]} kind
   * @param {Request["run"]} run
   * @param {any} [detail]
   */
  async #enqueue(kind, run, detail) {
    if (this.#queue.push({ kind, run, detail, stop: new AbortController() }) > 1) return;
    while (this.busy) {
      const request = this.#queue[0];
      try {
        await request.run(request.stop.signal);
      } catch (/** @type {any} */ error) {
        // The session may have got further than the screen.
        this.#attached = false;
        if (error instanceof EngineStopped) {
          await new Promise((resolve) => {
            this.#restarted = () => resolve(undefined);
          });
          continue;
        }
        if (error.name !== "AbortError") this.#wanted = this.world.link;
        this.#refuse(error);
      }
      this.#queue.shift();
      if (this.progress) this.#report(null);
      const changing =
        this.#stroking || this.#queue.some((each) => each.kind === "open" || each.kind === "edit");
      if (request.kind !== "frame" && !changing) this.#emit("settled");
    }
  }

  /** @param {any} error */
  #refuse(error, preface = "") {
    if (error.name === "AbortError") return;
    error.message = preface + error.message;
    report(error);
    this.#emit("refused");
  }

  /**
   * @param {string} method
   * @param {object} args
   * @param {AbortSignal} [signal]
   */
  #call(method, args, signal) {
    return this.#engine.call(method, args, { signal, onUpdate: (progress) => this.#report(progress) });
  }

  /** @param {Explorer["progress"]} progress */
  #report(progress) {
    this.progress = progress;
    this.#emit("progress");
  }
}
