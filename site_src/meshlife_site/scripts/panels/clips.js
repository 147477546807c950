// Small moving pictures, on cards and in pages: baked frames first, then the engine's, from where those end.

import { deferredBaked } from "../engine/baked.js";
import { Camera } from "../field/camera.js";
import { Raster } from "../field/raster.js";
import { tilingOf } from "../field/tilings.js";
import { all, element, reducedMotion } from "../shell/dom.js";
import { report } from "../shell/notices.js";

const MILLISECONDS_TO_A_FRAME = 125;
const FRAMES_TO_ASK_FOR = 8;
const MILLISECONDS_OF_DRAWING = 12;

/**
 * @param {Viewport} view
 * @param {Rectangle} bounds
 */
const overlap = ({ left, top, width, height, scale }, bounds) =>
  bounds.left < left + width / scale &&
  bounds.top < top + height / scale &&
  left < bounds.left + bounds.width &&
  top < bounds.top + bounds.height;

class Clip {
  playing = !reducedMotion.matches;
  #engine;
  #holder;
  /** @type {BakedClip | undefined} */
  #data;
  #canvas = element("canvas", { ariaHidden: "true" });
  /** @type {Raster | undefined} */
  #raster;
  /** @type {import("../field/tilings.js").Tiling | undefined} */
  #tiling;
  /** @type {Colouring[]} */
  #coming = [];
  #generation = 0;
  #asking = false;
  dueAt = 0;

  /**
   * @param {import("../engine/client.js").Engine} engine
   * @param {HTMLElement} holder
   */
  constructor(engine, holder) {
    this.#engine = engine;
    this.#holder = holder;
  }

  /** Until its frames have come, the still picture shows. */
  async load() {
    const { clips, tilings } = await deferredBaked();
    if (this.#data) return;
    this.#data = clips[this.#holder.dataset.clip ?? ""];
    this.#tiling = tilingOf(tilings[this.#data.tiling]);
    const { frames, legend, generation } = this.#data;
    this.#generation = generation - 1;
    this.#coming = frames.map((frame) => ({ ...frame, legend }));
  }

  advance() {
    if (!this.#data || !this.#tiling) return;
    const colouring = this.#coming.shift();
    if (colouring) {
      this.#fitted(this.#tiling, colouring).draw(this.#canvas, colouring);
      if (!this.#canvas.isConnected) this.#holder.firstElementChild?.after(this.#canvas);
      this.#holder.dataset.generation = String(++this.#generation);
    }
    if (this.#coming.length < FRAMES_TO_ASK_FOR && document.documentElement.dataset.engine === "ready")
      this.#ask(this.#data.link);
  }

  /**
   * @param {import("../field/tilings.js").Tiling} tiling
   * @param {Colouring} colouring
   */
  #fitted(tiling, { cells }) {
    const [width, height] = [this.#holder.clientWidth, this.#holder.clientHeight].map((side) =>
      Math.max(1, Math.round(side * Math.min(2, devicePixelRatio))),
    );
    const view = this.#raster?.view;
    const bounds = tiling.bounds(cells);
    // On the plane the view stays put until the pattern has left it.
    if (!this.#raster || view?.width !== width || view.height !== height || !overlap(view, bounds)) {
      const camera = new Camera(tiling, bounds);
      // Like the still picture under it, the field covers the holder.
      const fits = [width / bounds.width, height / bounds.height];
      camera.zoom = Math.max(...fits) / Math.min(...fits);
      this.#raster = new Raster(tiling, camera.viewport(width, height));
      this.#raster.mapFor();
    }
    return this.#raster;
  }

  /** @param {string} link */
  async #ask(link) {
    if (this.#asking) return;
    this.#asking = true;
    const generation = this.#generation + this.#coming.length + 1;
    const args = { link, generation, count: FRAMES_TO_ASK_FOR };
    // If the engine has failed, the page has said so, and the clip waits for the next one.
    this.#coming.push(...(await this.#engine.call("colourings", args).catch(() => [])));
    this.#asking = false;
  }
}

/** @param {import("../engine/client.js").Engine} engine */
export function setUpClips(engine) {
  /** @type {Map<Element, Clip>} */
  const clips = new Map(all("[data-clip]").map((holder) => [holder, new Clip(engine, holder)]));
  /** @type {Set<Clip>} */
  const inSight = new Set();
  let request = 0;

  function tick() {
    const began = performance.now();
    const moving = [...inSight].filter((clip) => clip.playing).sort((a, b) => a.dueAt - b.dueAt);
    for (const clip of moving) {
      if (clip.dueAt > began || performance.now() - began > MILLISECONDS_OF_DRAWING) break;
      clip.dueAt = began + MILLISECONDS_TO_A_FRAME;
      clip.advance();
    }
    request = moving.length ? requestAnimationFrame(tick) : 0;
  }
  const wake = () => {
    if (!request) request = requestAnimationFrame(tick);
  };

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const clip = /** @type {Clip} */ (clips.get(target));
      if (isIntersecting) inSight.add(clip);
      else inSight.delete(clip);
      if (isIntersecting) clip.load().catch(report);
    }
    wake();
  });

  for (const [holder, clip] of clips) {
    observer.observe(holder);
    if (!holder.hasAttribute("data-controls")) continue;
    const label = () => (clip.playing ? "Pause" : "Play");
    const button = holder.appendChild(element("button", { type: "button" }, label()));
    button.addEventListener("click", () => {
      clip.playing = !clip.playing;
      button.textContent = label();
      wake();
    });
  }
}
