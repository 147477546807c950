// The plot under the field, and the slider that lies over it.

import { effect, signal } from "@preact/signals";
import { byId, control, showMarkup } from "../shell/dom.js";
import { written } from "../shell/wording.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 */
export function setUpTimeline({ state, stepping }, playback) {
  const slider = control("scrubber");
  // While the slider is held, frames lag behind it and must not pull it back.
  const held = signal(false);
  slider.addEventListener("pointerdown", () => {
    held.value = true;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      // A tap's "input" is still to come.
      setTimeout(() => {
        held.value = false;
      });
    });
  }
  slider.addEventListener("input", () => {
    const generation = slider.valueAsNumber;
    playback.pause();
    stepping.seek(generation);
  });

  effect(() => {
    const { plots, generation } = state.frame.value;
    // The plot, its label and the slider change scale together.
    if (plots) {
      showMarkup(byId("series-plot"), plots.series);
      showMarkup(byId("levels-plot"), plots.levels);
      slider.max = String(plots.span);
      byId("span").textContent = written(plots.span);
    }
    if (!held.value) slider.valueAsNumber = generation;
  });
}
