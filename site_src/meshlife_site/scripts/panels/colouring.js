// The menu that chooses how the cells are coloured.

import { computed, effect } from "@preact/signals";
import { menu, onChange } from "../shell/dom.js";
import { remark } from "../shell/notices.js";

/** Chooses another colouring, as the menu would. @param {number} places forwards or back, round the end */
export function shiftColouring(places) {
  const views = menu("view");
  views.selectedIndex = (views.selectedIndex + places + views.length) % views.length;
  views.dispatchEvent(new Event("change"));
}

/** @param {import("../explorer/explorer.js").Explorer} explorer */
export function setUpColouring({ state, stepping }) {
  const name = computed(() => state.frame.value.view.name);
  const show = () => {
    menu("view").value = name.value;
  };
  effect(show);
  onChange("view", async (chosen) => {
    if (chosen === "damage")
      remark("A copy of the universe has one cell flipped. Click another cell to flip that one.");
    await stepping.colourBy(chosen, state.inspected);
    // The choice may have been cancelled or refused.
    if (menu("view").value === chosen) show();
  });
}
