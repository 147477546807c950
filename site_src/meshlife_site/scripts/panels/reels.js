// Small moving pictures, on cards and in pages: baked frames first, then the engine's, from where those end.

import { baked } from "../engine/baked.js";
import { Camera } from "../field/camera.js";
import { Raster } from "../field/raster.js";
import { tilingOf } from "../field/tilings.js";
import { all, element, reducedMotion } from "../shell/dom.js";

const MILLISECONDS_TO_A_FRAME = 125;
const FRAMES_TO_ASK_FOR = 8;
const MILLISECONDS_OF_DRAWING = 12;

class Reel {
  playing = !reducedMotion.matches;
  #engine;
  #holder;
  #data;
  #canvas = element("canvas", { ariaHidden: "true" });
  /** @type {Raster | undefined} */
  #raster;
  /** @type {Colouring[]} */
  #coming = [];
  #generation;
  #asking = false;
  dueAt = 0;

  /**
   * @param {import("../engine/client.js").Engine} engine
   * @param {HTMLElement} holder
   */
  constructor(engine, holder) {
    this.#engine = engine;
    this.#holder = holder;
    this.#data = baked.reels[holder.dataset.reel ?? ""];
    const { frames, legend, cells, generation } = this.#data;
    this.#generation = generation - 1;
    for (let first = 0; first < frames.length; first += cells) {
      this.#coming.push({ classes: frames.subarray(first, first + cells), legend });
    }
  }

  advance() {
    const colouring = this.#coming.shift();
    if (colouring) {
      this.#fitted().draw(this.#canvas, colouring);
      if (!this.#canvas.isConnected) this.#holder.firstElementChild?.after(this.#canvas);
      this.#holder.dataset.generation = String(++this.#generation);
    }
    if (this.#coming.length < FRAMES_TO_ASK_FOR && document.documentElement.dataset.engine === "ready")
      this.#ask();
  }

  #fitted() {
    const [width, height] = [this.#holder.clientWidth, this.#holder.clientHeight].map((side) =>
      Math.max(1, Math.round(side * Math.min(2, devicePixelRatio))),
    );
    if (this.#raster?.view.width !== width || this.#raster.view.height !== height) {
      const tiling = tilingOf(baked.tilings[this.#data.tiling]);
      const camera = new Camera(tiling);
      // Like the still picture under it, the torus covers the holder.
      const fits = [width / tiling.width, height / tiling.height];
      camera.zoom = Math.max(...fits) / Math.min(...fits);
      this.#raster = new Raster(tiling, camera.viewport(width, height));
      this.#raster.mapFor();
    }
    return this.#raster;
  }

  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    const generation = this.#generation + this.#coming.length + 1;
    const args = { link: this.#data.link, generation, count: FRAMES_TO_ASK_FOR };
    // If the engine has failed, the page has said so, and the reel waits for the next one.
    this.#coming.push(...(await this.#engine.call("film", args).catch(() => [])));
    this.#asking = false;
  }
}

/** @param {import("../engine/client.js").Engine} engine */
export function setUpReels(engine) {
  /** @type {Map<Element, Reel>} */
  const reels = new Map(all("[data-reel]").map((holder) => [holder, new Reel(engine, holder)]));
  /** @type {Set<Reel>} */
  const inSight = new Set();
  let request = 0;

  function tick() {
    const began = performance.now();
    const moving = [...inSight].filter((reel) => reel.playing).sort((a, b) => a.dueAt - b.dueAt);
    for (const reel of moving) {
      if (reel.dueAt > began || performance.now() - began > MILLISECONDS_OF_DRAWING) break;
      reel.dueAt = began + MILLISECONDS_TO_A_FRAME;
      reel.advance();
    }
    request = moving.length ? requestAnimationFrame(tick) : 0;
  }
  const wake = () => {
    if (!request) request = requestAnimationFrame(tick);
  };

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const reel = /** @type {Reel} */ (reels.get(target));
      if (isIntersecting) inSight.add(reel);
      else inSight.delete(reel);
    }
    wake();
  });

  for (const [holder, reel] of reels) {
    observer.observe(holder);
    if (!holder.hasAttribute("data-controls")) continue;
    const label = () => (reel.playing ? "Pause" : "Play");
    const button = holder.appendChild(element("button", { type: "button" }, label()));
    button.addEventListener("click", () => {
      reel.playing = !reel.playing;
      button.textContent = label();
      wake();
    });
  }
}
