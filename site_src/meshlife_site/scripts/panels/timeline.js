// The plot under the field, the slider that lies over it, and "Go to".

import { effect, signal } from "@preact/signals";
import { byId, control, onSubmit, showMarkup } from "../shell/dom.js";
import { withCommas } from "../shell/wording.js";

/**
 * Makes a slider show a run's generation, and pause and move the run when it is dragged. It returns a function that
 * unbinds it.
 * @param {HTMLInputElement} slider
 * @param {import("@preact/signals").ReadonlySignal<{generation: number, plots: {span: number} | null}>} frame
 * @param {import("../explorer/seeker.js").Seeker} stepping
 * @param {import("./playback.js").Playback} playback
 */
export function bindScrubber(slider, frame, stepping, playback) {
  // While the slider is held, frames lag behind it and must not pull it back.
  const [held, bound] = [signal(false), new AbortController()];
  slider.addEventListener("pointerdown", () => {
    held.value = true;
  });
  // A tap's "input" is still to come.
  const letGo = () =>
    setTimeout(() => {
      held.value = false;
    });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, letGo, { signal: bound.signal });
  slider.addEventListener("input", () => {
    const generation = slider.valueAsNumber;
    playback.pause();
    stepping.seek(generation);
  });

  const stop = effect(() => {
    const { plots, generation } = frame.value;
    if (plots) slider.max = String(plots.span);
    if (!held.value) slider.valueAsNumber = generation;
  });
  return () => {
    bound.abort();
    stop();
  };
}

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 */
export function setUpTimeline({ state, stepping }, playback) {
  bindScrubber(control("scrubber"), state.frame, stepping, playback);
  state.frame.subscribe(({ plots }) => {
    if (!plots) return;
    showMarkup(byId("series-plot"), plots.series);
    showMarkup(byId("levels-plot"), plots.levels);
    byId("span").textContent = withCommas(plots.span);
  });
  onSubmit("go-form", () => {
    playback.pause();
    stepping.seek(control("go-to").valueAsNumber || 0);
    // This gives the keys back to the field, and closes a phone's keyboard.
    byId("overlay").focus({ preventScroll: true });
  });
}
