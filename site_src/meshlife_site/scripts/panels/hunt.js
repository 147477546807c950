// The Hunt tab. It hunts the universe on screen, with the settings that its form shows.

import { effect } from "@preact/signals";
import {
  all,
  byId,
  control,
  isDialogOpen,
  onChange,
  onClick,
  onSubmit,
  reducedMotion,
} from "../shell/dom.js";
import { currentTab } from "../shell/tabs.js";
import { TaskButton } from "../shell/task-button.js";
import { counted, withCommas } from "../shell/wording.js";
import { TryTable } from "./hunt-table.js";
import { Miniatures } from "./miniatures.js";
import { aboutUniverse, showSubject } from "./subject-card.js";

const SAME_START = "No soup: the same start, with new dice";

/** The form's values. They are read afresh at each use, since the browser may refill a form without saying so. */
const readSettings = () => ({
  on: /** @type {Calls["hunt"]["args"]["on"]} */ (control("hunt-on").value),
  bar: control("hunt-bar").value === "" ? null : control("hunt-bar").valueAsNumber,
  gens: control("hunt-gens").valueAsNumber,
  tries: control("hunt-tries").valueAsNumber,
  roll_rule: control("hunt-rule").checked && !control("hunt-rule").disabled,
  roll_density: control("hunt-density").checked,
});

/**
 * Describes in words what a hunt will try.
 * @param {Description} universe
 * @param {{roll_rule: boolean, roll_density: boolean}} settings
 */
const factsOf = ({ space, law, hunt }, { roll_rule, roll_density }) => ({
  space: space.description,
  law: roll_rule ? `${law.written ? "Parameters rolled" : "Rolled"} for each try` : law.name,
  soups: `“${hunt.seed}~0”, “${hunt.seed}~1” and so on`,
  density: roll_density ? "Rolled for each try" : hunt.only_dice ? SAME_START : `${hunt.density} ‰`,
});

/**
 * Heads the table with what was hunted, since the table outlasts the universe on screen and the form's values.
 * @param {import("../explorer/state.js").State} state
 * @param {ReturnType<typeof readSettings>} settings
 */
function showHunted(state, settings) {
  const { space, law, soups, density } = factsOf(state.universe.value, settings);
  const rolled = state.universe.value.law.written ? "rolled parameters" : "rolled rules";
  const tried = [space, settings.roll_rule ? rolled : law];
  const [measure] = all(`[value=${settings.on}]`, byId("hunt-on"));
  showSubject(
    "hunt-subject",
    aboutUniverse(state, { name: `Soups ${soups}`, settings: tried }),
    settings.roll_density ? "Rolled densities" : density === SAME_START ? density : `Density ${density}`,
    `${measure.textContent}, in up to ${counted(settings.gens, "generation")}`,
  );
}

/** @param {import("../explorer/state.js").State} state */
function setUpForm(state) {
  /** @type {Record<string, string>} the bar last typed for each measure */
  const bars = {
    score: control("hunt-bar").defaultValue,
    period: "12",
    transient: "300",
    "object-period": "3",
    rarity: "",
    travel: "",
  };

  function takeAdvice() {
    const { advice } = state.universe.value.hunt;
    if (!advice) return;
    control("hunt-on").value = advice.on;
    control("hunt-bar").value = bars[advice.on] = String(advice.bar);
    control("hunt-gens").valueAsNumber = advice.gens;
  }

  /** Disables what the law rules out. Only parameters with a range can be rolled, and chance leaves no periods. */
  function suitLaw() {
    const { law } = state.universe.value;
    byId("hunt-rule-label").textContent = `Roll the ${law.written ? "parameters" : "rule"} too`;
    control("hunt-rule").disabled = law.written?.rolls === false;
    byId("hunt-chance").hidden = !law.has_chance;
    for (const option of all("[value$=period], [value=rarity]", byId("hunt-on"))) {
      option.disabled = law.has_chance;
      if (!law.has_chance || control("hunt-on").value !== option.value) continue;
      control("hunt-on").value = "transient";
      control("hunt-bar").value = bars.transient;
    }
  }

  function show() {
    suitLaw();
    // The plane has no score.
    const [score] = all("[value=score]", byId("hunt-on"));
    score.disabled = state.tiling.value.isUnbounded;
    if (score.disabled && control("hunt-on").value === "score") takeAdvice();
    const [universe, settings] = [state.universe.value, readSettings()];
    const [{ hunt }, { on }] = [universe, settings];
    for (const [name, text] of Object.entries(factsOf(universe, settings))) {
      byId(`hunted-${name}`).textContent = state.awaited.value ? "–" : text;
    }
    byId("hunt-advice").hidden = state.awaited.value || !hunt.advice || on !== "score";
    byId("hunt-rim").hidden = !hunt.fills_to_rim || !["object-period", "rarity"].includes(on);
    byId("hunt-travel").hidden = on !== "travel";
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

  /** @param {import("../shell/task-button.js").TaskOptions} options */
  async function hunt({ signal, onUpdate }) {
    const settings = readSettings();
    const table = new TryTable(miniatures, settings, signal);
    shown = table;
    summary.textContent = "Hunting…";
    const handleUpdate = (/** @type {Calls["hunt"]["update"]} */ update) =>
      "rows" in update ? table.add(update.rows) : onUpdate(update);
    try {
      await explorer.idle();
      const hunted = state.universe.value;
      // Read again, since a link that has just opened may have changed the measure.
      const args = { link: hunted.hunt.link, ...Object.assign(settings, readSettings()) };
      byId("tries").dataset.on = args.on;
      byId("hunt-results").dataset.gens = String(args.gens);
      showHunted(state, args);
      const result = await engine.call("hunt", args, { signal, onUpdate: handleUpdate });
      await table.complete;
      signal.throwIfAborted();
      summary.textContent = result.summary;
      if (!result.winner) return;
      table.showWinner(result.winner);
      // The visitor may have moved on meanwhile.
      if (currentTab() !== "hunt" || state.universe.value !== hunted || !explorer.settled.value) return;
      byId("hunt-winner").scrollIntoView({ block: "nearest" });
      explorer.navigation.open(result.winner.link, args.gens);
      if (!reducedMotion.matches && !isDialogOpen()) playback.play();
    } catch (error) {
      summary.textContent = signal.aborted ? `Stopped, with ${withCommas(table.listed)} tries listed.` : "";
      throw error;
    } finally {
      table.allowPictures();
    }
  }

  setUpForm(state);
  onSubmit("hunt-form", () => task.toggle(hunt));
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
