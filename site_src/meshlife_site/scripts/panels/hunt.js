// The Hunt tab. It hunts the universe on screen, with the settings that its form shows.

import { effect } from "@preact/signals";
import { all, byId, control, onChange, onClick, onSubmit, reducedMotion } from "../shell/dom.js";
import { currentTab } from "../shell/tabs.js";
import { TaskButton } from "../shell/task-button.js";
import { written } from "../shell/wording.js";
import { TryTable } from "./hunt-table.js";
import { Miniatures } from "./miniatures.js";

/** Read when they are used, since the browser may refill a form without saying so. */
const readSettings = () => ({
  on: /** @type {Calls["hunt"]["args"]["on"]} */ (control("hunt-on").value),
  bar: control("hunt-bar").value === "" ? null : control("hunt-bar").valueAsNumber,
  gens: control("hunt-gens").valueAsNumber,
  tries: control("hunt-tries").valueAsNumber,
  roll_rule: control("hunt-rule").checked,
  roll_density: control("hunt-density").checked,
});

/** @param {import("../explorer/state.js").State} state */
function setUpForm(state) {
  /** @type {Record<string, string>} the bar last typed for each measure */
  const bars = {
    score: control("hunt-bar").defaultValue,
    period: "12",
    transient: "300",
    "object-period": "3",
    rarity: "",
  };

  function takeAdvice() {
    const { advice } = state.universe.value.hunt;
    if (!advice) return;
    control("hunt-on").value = advice.on;
    control("hunt-bar").value = bars[advice.on] = String(advice.bar);
    control("hunt-gens").valueAsNumber = advice.gens;
  }

  function show() {
    // The plane has no score.
    const [score] = all("[value=score]", byId("hunt-on"));
    score.disabled = state.tiling.value.isUnbounded;
    if (score.disabled && control("hunt-on").value === "score") takeAdvice();
    const [{ space, law, hunt }, { on, roll_rule, roll_density }] = [state.universe.value, readSettings()];
    const facts = {
      space: space.description,
      law: roll_rule ? "Rolled for each try" : law.name,
      soups: `“${hunt.seed}~0”, “${hunt.seed}~1” and so on`,
      density: roll_density ? "Rolled for each try" : `${hunt.density} ‰`,
    };
    for (const [name, text] of Object.entries(facts)) {
      byId(`hunted-${name}`).textContent = state.awaited.value ? "–" : text;
    }
    byId("hunt-advice").hidden = state.awaited.value || !hunt.advice || on !== "score";
    byId("hunt-rim").hidden = !hunt.fills_to_rim || !["object-period", "rarity"].includes(on);
    // What is rare is known only when every try has run.
    control("hunt-bar").disabled = on === "rarity";
  }

  effect(show);
  onChange("hunt-form", show);
  addEventListener("pageshow", () => setTimeout(show));
  onChange("hunt-bar", (bar) => {
    bars[control("hunt-on").value] = bar;
  });
  onChange("hunt-on", (on) => {
    control("hunt-bar").value = bars[on];
  });
  onClick("take-advice", () => {
    takeAdvice();
    show();
  });
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 */
export function setUpHunt(engine, explorer, playback) {
  const { state } = explorer;
  const task = new TaskButton(byId("hunt-start"), "Stop", byId("hunt-share"));
  const summary = byId("hunt-summary");
  const miniatures = new Miniatures(engine);
  /** @type {TryTable | undefined} */
  let shown;
  let huntedHorizon = 0;
  /** So that Identify finds what the table says of a try. */
  const carryHorizon = () => {
    control("horizon").valueAsNumber = huntedHorizon;
  };

  /** @param {import("../shell/task-button.js").TaskOptions} options */
  async function hunt({ signal, onUpdate }) {
    const settings = readSettings();
    const table = new TryTable(miniatures, settings, signal);
    shown = table;
    summary.textContent = "Hunting…";
    const heard = (/** @type {Calls["hunt"]["update"]} */ update) =>
      "rows" in update ? table.add(update.rows) : onUpdate(update);
    try {
      await explorer.idle();
      const hunted = state.universe.value;
      // Read again, since a link that has just opened may have changed the measure.
      const args = { link: hunted.hunt.link, ...Object.assign(settings, readSettings()) };
      byId("tries").dataset.on = args.on;
      huntedHorizon = args.gens;
      const result = await engine.call("hunt", args, { signal, onUpdate: heard });
      await table.complete;
      signal.throwIfAborted();
      summary.textContent = result.summary;
      if (!result.winner) return;
      table.showWinner(result.winner);
      // The visitor may have moved on meanwhile.
      if (currentTab() !== "hunt" || state.universe.value !== hunted || !explorer.settled.value) return;
      byId("hunt-winner").scrollIntoView({ block: "nearest" });
      carryHorizon();
      explorer.navigation.open(result.winner.link);
      if (!reducedMotion.matches && !document.querySelector("dialog[open]")) playback.play();
    } catch (error) {
      summary.textContent = signal.aborted ? `Stopped, with ${written(table.listed)} tries listed.` : "";
      throw error;
    } finally {
      table.allowPictures();
    }
  }

  setUpForm(state);
  onSubmit("hunt-form", () => task.toggle(hunt));
  byId("hunt-results").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) carryHorizon();
  });
  onChange("tries-view", (view) => {
    byId("tries").dataset.view = view;
  });
  onClick("find-winner", () => {
    const [winner] = all("#tries .winner a");
    winner.scrollIntoView({ block: "center" });
    winner.focus({ preventScroll: true });
  });
  state.universe.subscribe(({ link }) => shown?.markCurrent(link));
}
