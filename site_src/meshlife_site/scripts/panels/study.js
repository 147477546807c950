// The "Colour and identify" drawer.

import { computed, effect } from "@preact/signals";
import { all, byId, control, onChange, onClick, onSubmit, showMarkup } from "../shell/dom.js";
import { remark } from "../shell/notices.js";
import { TaskButton } from "../shell/task-button.js";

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
 * @param {(generation: number) => void} jump
 */
function setUpIdentify(explorer, jump) {
  const { state, stepping } = explorer;
  const task = new TaskButton(byId("identify"), "Cancel", byId("identify-share"));
  const field = control("horizon");
  let [subject, cycleStart] = ["", 0];
  const refreshPeriods = () => state.view.name === "period" && stepping.step(0);

  state.horizon = () => Number(field.validity.valid ? field.value : field.defaultValue);
  onChange("horizon", refreshPeriods);
  onClick("jump-to-cycle", () => jump(cycleStart));
  onClick("show-periods", () => stepping.colourBy("period"));
  onSubmit("identify-form", () =>
    task.toggle(async (options) => {
      const horizon = state.horizon();
      const args = () => {
        subject = state.position.link;
        return { horizon };
      };
      const { html, begins, periodic } = await explorer.ask("identify", args, options);
      state.identified = { link: subject, horizon };
      showMarkup(byId("identity"), html);
      cycleStart = begins ?? 0;
      byId("identity-actions").hidden = begins === null;
      byId("show-periods").hidden = !periodic;
      refreshPeriods();
    }),
  );

  state.universe.subscribe(({ link }) => {
    if (!subject || link === subject) return;
    subject = "";
    task.stop();
    showMarkup(byId("identity"), "");
    byId("identity-actions").hidden = true;
  });
}

/**
 * @param {Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 */
export function setUpStudy(explorer, playback) {
  const jump = (/** @type {number} */ generation) => {
    playback.pause();
    explorer.stepping.seek(generation);
  };
  onSubmit("go-form", () => jump(control("go-to").valueAsNumber || 0));
  setUpColouring(explorer);
  setUpIdentify(explorer, jump);
}
