// The colouring and "Go to", in the "Colour and identify" drawer.

import { computed, effect } from "@preact/signals";
import { all, byId, control, onChange, onSubmit } from "../shell/dom.js";
import { remark } from "../shell/notices.js";

/** @import { Explorer } from "../explorer/explorer.js" */

/** @param {Explorer} explorer */
function setUpColouring({ state, stepping }) {
  const name = computed(() => state.frame.value.view.name);
  const show = () => {
    control("view").value = name.value;
    const title = all("option:checked", byId("view"))[0].textContent;
    byId("study-summary").textContent = name.value === "usual" ? "" : title;
  };
  effect(show);
  onChange("view", async (chosen) => {
    if (chosen === "damage")
      remark("A copy of the universe has one cell flipped. Click another cell to flip that one.");
    await stepping.colourBy(chosen, state.inspected);
    // The choice may have been cancelled or refused.
    if (control("view").value === chosen) show();
  });
}

/**
 * @param {Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 */
export function setUpStudy(explorer, playback) {
  onSubmit("go-form", () => {
    playback.pause();
    explorer.stepping.seek(control("go-to").valueAsNumber || 0);
  });
  setUpColouring(explorer);
}
