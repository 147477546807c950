// Around the field: caption, transport, timeline, and word of work in progress.

import { all, byId, control, element, onChange, onClick, showMarkup } from "../shell/dom.js";

/**
 * @param {{share?: number, label: string} | null} progress
 * @param {boolean} cancellable
 */
export function showWork(progress, cancellable = false) {
  byId("work").hidden = !progress;
  byId("work-cancel").hidden = !cancellable;
  byId("work-label").textContent = progress?.label ?? "";
  byId("work-share").setAttribute("value", String(progress?.share ?? 0));
}

let shownLegend = "";

/** @param {Colouring} colouring */
export function showLegend({ legend, remark }) {
  Object.assign(byId("view-remark"), { hidden: !remark, textContent: remark });
  if (shownLegend === String(legend)) return;
  shownLegend = String(legend);
  const items = legend
    .filter(([label]) => label)
    .map(([label, colour]) => {
      const swatch = element("i");
      swatch.style.background = colour;
      return element("li", {}, swatch, label);
    });
  byId("legend").replaceChildren(...items);
}

/** The stage fills the window, and the screen too where the browser allows it. */
function setUpFullScreen() {
  const root = document.documentElement;
  onClick("full-screen", () => {
    if (root.classList.toggle("filled")) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () =>
    root.classList.toggle("filled", !!document.fullscreenElement),
  );
}

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 * @param {import("../field/field.js").Field} field
 * @param {import("../field/tools.js").Tools} tools
 */
export function setUpStage(explorer, playback, field, tools) {
  const scrubber = control("scrubber");
  /** @param {() => void} wind */
  const byHand = (wind) => () => {
    playback.pause();
    tools.announceNext();
    wind();
  };
  onClick("play", () => (playback.playing ? playback.pause() : playback.play()));
  onClick(
    "step",
    byHand(() => explorer.step(1)),
  );
  onClick(
    "step-back",
    byHand(() => explorer.step(-1)),
  );
  onClick(
    "reset",
    byHand(() => explorer.seek(0)),
  );
  scrubber.addEventListener("input", () => {
    const generation = scrubber.valueAsNumber;
    playback.pause();
    explorer.seek(generation);
  });
  playback.speed = Number(control("speed").value);
  onChange("speed", (speed) => {
    playback.speed = Number(speed);
  });
  onClick("zoom-in", () => field.zoom(1.5));
  onClick("zoom-out", () => field.zoom(1 / 1.5));
  onClick("zoom-fit", () => field.fit());
  onClick("work-cancel", () => {
    playback.pause();
    explorer.cancel();
  });
  setUpFullScreen();

  playback.addEventListener("change", () => {
    all("span", byId("play"))[0].textContent = playback.playing ? "Pause" : "Play";
    all("use", byId("play"))[0].setAttribute("href", playback.playing ? "#icon-pause" : "#icon-play");
    byId("motion").textContent = playback.playing ? "Running" : "Paused";
  });
  explorer.on("progress", () => showWork(explorer.progress, true));
  explorer.on("world", () => {
    byId("space-name").textContent = explorer.world.space.description;
  });
  explorer.on("frame", () => {
    const { frame } = explorer;
    field.show(explorer.tiling, frame);
    showLegend(frame);
    byId("generation").textContent = String(frame.generation);
    byId("status-generation").textContent = `generation ${frame.generation}`;
    byId("population").textContent = String(frame.population);
    byId("activity").textContent = String(frame.changed);
    if (frame.plots) {
      showMarkup(byId("series-plot"), frame.plots.series);
      showMarkup(byId("levels-plot"), frame.plots.levels);
      // An axis that grew under a held pointer would run away from it.
      if (!scrubber.matches(":active")) scrubber.max = String(frame.span);
      byId("span").textContent = frame.span.toLocaleString("en");
    }
    if (!scrubber.matches(":active")) scrubber.valueAsNumber = frame.generation;
  });
}
