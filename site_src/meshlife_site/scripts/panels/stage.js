// Around the field: caption, transport, and the progress of long work.

import { effect } from "@preact/signals";
import { all, byId, onClick, showPlayIcon } from "../shell/dom.js";
import { clearRefusal, showProblem } from "../shell/notices.js";
import { showSwatches } from "./legend.js";

/**
 * Shows a progress bar over the field, or hides it.
 * @param {{share?: number, label: string} | null} progress
 * @param {boolean} cancellable
 */
export function showWork(progress, cancellable = false) {
  byId("work").hidden = !progress;
  byId("work-cancel").hidden = !cancellable;
  byId("work-label").textContent = progress?.label ?? "";
  byId("work-share").setAttribute("value", String(progress?.share ?? 0));
}

/** @param {{legend: ColouredCells["legend"], remark: string}} colouring */
export function showLegend({ legend, remark }) {
  Object.assign(byId("view-remark"), { hidden: !remark, textContent: remark });
  showSwatches(byId("legend"), legend);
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
 * On the plane the view follows a pattern from its opening, until the visitor moves the view, draws or says no.
 * @param {import("../explorer/state.js").State} state
 * @param {import("../field/field.js").Field} field
 */
function setUpFollowing(state, field) {
  let wanted = true;
  field.onFollowing = (following) => {
    byId("follow").setAttribute("aria-pressed", String(following));
    byId("follow").hidden = !following && !state.tiling.peek().isUnbounded;
  };
  onClick("follow", () => {
    if (field.gliderCells) return field.follow(false);
    wanted = !field.following;
    field.follow(wanted && state.tiling.value.isUnbounded);
  });
  state.universe.subscribe(() => {
    const [tiling, frame] = [state.tiling.value, state.frame.value];
    field.follow(false);
    if (!tiling.isUnbounded || state.origin === "edit") return;
    field.show(tiling, frame);
    // Another pattern may lie anywhere, but undoing a stroke should leave the view alone.
    if (state.origin === "undo" && field.showsPattern) return;
    field.fit();
    field.follow(wanted);
  });
}

/**
 * A sphere is seen as a globe or as a map, and its link says how once the view has come to rest.
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../field/field.js").Field} field
 */
function setUpViews({ state, navigation }, field) {
  state.tiling.subscribe((tiling) => {
    const [button, { globe }] = [byId("other-view"), tiling.views];
    Object.assign(button, { hidden: !globe, textContent: tiling === globe ? "Map" : "Globe" });
  });
  onClick("other-view", () => {
    const tiling = state.tiling.value;
    if (!tiling.views.globe || tiling !== field.tiling) return;
    const [projection, orientation] = tiling.look;
    state.tiling.value = tiling.seenAs([projection === "globe" ? "map" : "globe", orientation]);
    field.show(state.tiling.value, state.frame.value);
  });
  field.onRested = () => state.tiling.value.views.globe && navigation.noteLook();
}

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 * @param {import("../field/field.js").Field} field
 * @param {import("../field/tools.js").Tools} tools
 */
export function setUpStage(explorer, playback, field, tools) {
  const { state, stepping } = explorer;
  const moves = {
    step: () => stepping.step(1),
    "step-back": () => stepping.step(-1),
    reset: () => stepping.reset(),
  };
  for (const [id, move] of Object.entries(moves)) {
    onClick(id, () => {
      playback.pause();
      tools.inspector.announceNext();
      move();
    });
  }
  onClick("play", () => (playback.playing.value ? playback.pause() : playback.play()));
  onClick("zoom-in", () => field.zoom(1.5));
  onClick("zoom-out", () => field.zoom(1 / 1.5));
  onClick("zoom-fit", () => field.fit());
  onClick("work-cancel", () => {
    playback.pause();
    explorer.navigation.cancel();
  });
  setUpFullScreen();
  setUpFollowing(state, field);
  setUpViews(explorer, field);

  playback.playing.subscribe((playing) => {
    all("span", byId("play"))[0].textContent = playing ? "Pause" : "Play";
    showPlayIcon(byId("play"), playing);
    byId("motion").textContent = playing ? "Running" : "Paused";
  });
  effect(() => {
    const progress = state.progress.value;
    if (!progress) return;
    showWork(progress, true);
    return () => showWork(null);
  });
  /** @type {number | undefined} the generation past which the run was refused */
  let limit;
  state.frame.subscribe((frame) => {
    field.show(state.tiling.value, frame);
    showLegend(frame);
    if (limit !== undefined && frame.generation !== limit) {
      limit = undefined;
      clearRefusal();
    }
    if (!frame.stopped) return;
    limit = frame.generation;
    playback.pause();
    showProblem(frame.stopped);
  });
  effect(() => {
    const [{ space }, awaited] = [state.universe.value, state.awaited.value];
    byId("surface").textContent = awaited ? "–" : space.surface;
    byId("space-name").textContent = awaited ? "Opening the link" : space.description;
  });
  effect(() => {
    const { generation, population, changed } = state.frame.value;
    const awaited = state.awaited.value;
    for (const [id, fact] of Object.entries({ generation, population, activity: changed }))
      byId(id).textContent = awaited ? "–" : String(fact);
    byId("status-generation").textContent = awaited ? "" : ` · generation ${generation}`;
  });
}
