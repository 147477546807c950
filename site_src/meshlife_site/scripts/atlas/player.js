// Plays one trajectory of the Atlas from its soup: large beside the map, and small in its law's square.

import { Clip } from "../clips/clip.js";
import { Screen } from "../clips/screen.js";
import { tilingOf } from "../field/tilings.js";
import { all, byId, onClick, reducedMotion, showPlayIcon } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { withCommas } from "../shell/wording.js";
import { pictureRequestOf } from "./sweep.js";

/** @import { Trajectory } from "./sweep.js" */

const MILLISECONDS_TO_A_FRAME = 100;
/** A field that has stopped is shown for so many more generations, and then starts again. */
const GENERATIONS_AT_REST = 24;

/** The part of the drawing that a miniature shows. @param {Snapshot} picture */
const cropOf = ({ left, top, side }) => ({ left, top, width: side, height: side });

export class AtlasPlayer {
  #engine;
  #gens;
  #clip;
  #poster = /** @type {HTMLImageElement} */ (byId("atlas-poster"));
  /** @type {Screen[]} empty until the chosen trajectory is ready to play */
  #screens = [];
  /** @type {{trajectory: Trajectory, square: HTMLElement} | undefined} */
  #chosen;
  /** @type {{space: number, tiling: import("../field/tilings.js").Tiling} | undefined} the last space that played */
  #drawn;
  #playing = !reducedMotion.matches;
  #loading = new AbortController();

  /** @param {import("../engine/client.js").Engine} engine @param {number} gens the sweep's horizon */
  constructor(engine, gens) {
    this.#engine = engine;
    this.#gens = gens;
    this.#clip = new Clip(engine, MILLISECONDS_TO_A_FRAME, ({ generation, frame }) => {
      for (const screen of this.#screens) if (this.#drawn) screen.show(this.#drawn.tiling, frame);
      byId("atlas-screen").dataset.generation = String(generation);
      byId("atlas-generation").textContent = `Generation ${withCommas(generation)}`;
    });
    this.#clip.onFailure = (error) => {
      this.stop();
      report(error);
    };
    onClick("atlas-play", () => {
      this.#playing = !this.#playing;
      this.#resume();
    });
  }

  /**
   * Shows a trajectory. The one that is shown already goes on.
   * @param {Trajectory} trajectory
   * @param {HTMLElement} square its law's
   */
  choose(trajectory, square) {
    if (this.#chosen?.trajectory.link !== trajectory.link) {
      this.#chosen = { trajectory, square };
      for (const screen of this.#screens.splice(0)) screen.remove();
      // The square's own picture stands in until the engine has drawn a larger one.
      this.#poster.src = all("img", square)[0].src;
      byId("atlas-generation").textContent = "";
      // Share reads the generation here, and the poster shows how the trajectory ends.
      byId("atlas-screen").dataset.generation = String(trajectory.transient ?? this.#gens);
    }
    this.#resume();
  }

  stop() {
    this.#loading.abort();
    this.#clip.setPlaying(false);
  }

  #resume() {
    this.stop();
    this.#loading = new AbortController();
    byId("atlas-play").ariaLabel = this.#playing ? "Pause" : "Play";
    showPlayIcon(byId("atlas-play"), this.#playing);
    if (this.#screens.length) this.#clip.setPlaying(this.#playing);
    else if (this.#chosen) this.#load(this.#chosen, this.#loading.signal).catch(report);
  }

  /**
   * Draws the large poster and then, unless the player is paused, starts the clip.
   * @param {{trajectory: Trajectory, square: HTMLElement}} chosen
   * @param {AbortSignal} signal
   */
  async #load({ trajectory, square }, signal) {
    const { link, space, period, transient } = trajectory;
    /** @param {Calls["miniature"]["args"]["size"]} size */
    const pictureAt = (size) =>
      this.#engine.call("miniature", pictureRequestOf(trajectory, this.#gens, size), { signal });
    const large = await pictureAt("large");
    this.#poster.src = large.url;
    if (!this.#playing) return;
    const small = await pictureAt("square");
    if (this.#drawn?.space !== space)
      this.#drawn = { space, tiling: tilingOf(await this.#engine.call("tiling", { link }, { signal })) };
    this.#screens = [new Screen(byId("atlas-screen"), cropOf(large)), new Screen(square, cropOf(small))];
    const loopsAt = period === 1 ? (transient ?? 0) + GENERATIONS_AT_REST : Infinity;
    this.#clip.setFootage({ link, generation: 0, frames: [], loopsAt });
    this.#clip.setPlaying(true);
  }
}
