// The universe on screen, and what can be asked of it. All that the engine needs to carry on, after a
// crash too, is the link and the generation kept here.

import { baked } from "../engine/baked.js";
import { EngineStopped } from "../engine/client.js";
import { tilingOf } from "../field/tilings.js";
import { clearProblem, remark, report } from "../shell/notices.js";
import { Queue } from "./queue.js";
import { Moments } from "./undo.js";

const PLOT_INTERVAL = 120; // milliseconds, while playing

/** @typedef {"visitor" | "address" | "undo" | "stroke"} Origin */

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
  undoable = new Moments();
  horizon = 1;

  #engine;
  #events = new EventTarget();
  #queue = new Queue({ onError: (error) => this.#failed(error), onDone: ({ kind }) => this.#done(kind) });
  /** The link that the changes so far lead to, which may not be built yet. */
  #wanted = this.world.link;
  /** Whether the session is known to hold what is on screen. */
  #attached = false;
  #stroking = false;
  #plottedAt = 0;
  #explained = false;

  /** @param {import("../engine/client.js").Engine} engine */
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
    return this.#queue.requests.length > 0;
  }

  /** Whether another universe is on its way, so that this one's cells are not worth editing. */
  get leaving() {
    return this.#queue.holds("open");
  }

  get editing() {
    return this.#queue.requests.slice(1).some((request) => request.kind === "edit");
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
   * @param {{origin?: Origin}} options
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
   * @param {{origin?: Origin}} options
   */
  #travel(destination, { origin = "visitor" }) {
    this.#queue.cutShort();
    this.#queue.add("open", async (signal) => {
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
      await this.#load(resolved.generation, resolved.view, origin, signal);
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
    if (world.link !== this.world.link && origin !== "undo" && origin !== "stroke")
      this.undoable.leave(this.#moment);
    Object.assign(this, { world, frame, origin });
    this.#wanted = world.link;
    this.announce();
  }

  get #moment() {
    return { link: this.world.link, generation: this.frame.generation };
  }

  /** @param {"past" | "future"} direction */
  revisit(direction) {
    if (this.#stroking) return;
    this.#queue.add("edit", async (signal) => {
      const [moment, left] = [this.undoable[direction].at(-1), this.#moment];
      if (!moment) return;
      this.#wanted = moment.link;
      await this.#load(moment.generation, null, "undo", signal);
      this.undoable.arrived(direction, left);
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
    if (this.progress && this.#queue.requests[0]?.kind === "frame") this.#queue.requests[0].stop.abort();
    this.#wind({ to: generation, by: 0 });
  }

  /** Drops a frame that playback asked for and has not had, so that a pause stops on what is shown. */
  halt() {
    for (const { stop, detail } of this.#queue.requests) if (detail?.playing) stop.abort();
    this.step(0);
  }

  /** @param {View} view */
  look(view) {
    this.#queue.add("wait", async () => {
      this.view = this.#completed(view, this.tiling, this.frame.generation);
    });
    this.step(0);
  }

  /**
   * @param {View} view
   * @param {import("../field/tilings.js").Tiling} tiling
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
    const waiting = this.#queue.lastWaiting("frame");
    if (waiting && !waiting.playing) {
      Object.assign(waiting, wish, wish.to === undefined ? { by: waiting.by + wish.by } : {});
      return;
    }
    const run = async (/** @type {AbortSignal} */ signal) => {
      await this.#attach(signal);
      this.#show(await this.#frameAt(target(), signal, wish.playing));
    };
    this.#queue.add("frame", run, wish);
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
    if (stroke && this.#queue.lastWaiting("edit") === stroke) return;
    /** @type {object | undefined} kept, in case the engine stops and this runs again */
    let taken;
    const run = async () => {
      await this.#attach();
      taken ??= args();
      const { world, box } = await this.#engine.call(method, taken);
      onBox?.(box);
      if (!world) return this.#emit("frame");
      if (this.frame.generation && !this.#explained) {
        this.#explained = true;
        remark("What you draw becomes generation 0 of a new universe. Undo, or Ctrl+Z, goes back.");
      }
      // Finding the periods again after every dab of paint would make drawing crawl.
      this.view = this.view.name === "period" ? { ...this.view, name: "usual" } : { ...this.view, at: 0 };
      this.#adopt(world, await this.#frameAt(0), stroke?.begun ? "stroke" : "visitor");
      if (stroke) stroke.begun = true;
    };
    this.#queue.add("edit", run, stroke);
  }

  /** While a stroke lasts, the universe is not settled. */
  set stroking(stroking) {
    this.#stroking = stroking;
    if (!stroking) this.#queue.add("wait", async () => {});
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
      this.#queue.add("wait", () =>
        this.#attach().then(() => resolve(this.#engine.call(method, args, options)), reject),
      );
    });
  }

  /** Resolves once the requests made so far are done. @returns {Promise<void>} */
  idle() {
    return new Promise((resolve) => this.#queue.add("wait", async () => resolve()));
  }

  /** Gives up what is being built or wound, and stays with what is shown. */
  cancel() {
    this.#queue.requests[0]?.stop.abort();
    this.#queue.cutShort();
    this.#queue.add("wait", async () => {
      this.#wanted = this.world.link;
      this.#attached = false;
      if (this.view.name === "period") this.view = { ...this.view, name: "usual" };
      this.#emit("refused");
    });
  }

  /** A new engine has been started, and knows nothing. */
  resume() {
    this.#attached = false;
    this.#queue.resume();
  }

  /** @param {any} error */
  #failed(error) {
    // The session may have got further than the screen.
    this.#attached = false;
    if (error.name !== "AbortError") this.#wanted = this.world.link;
    this.#refuse(error);
  }

  /** @param {string} kind */
  #done(kind) {
    if (this.progress) this.#report(null);
    if (kind !== "frame" && !this.#stroking && !this.#queue.holds("open", "edit")) this.#emit("settled");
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
