// The Hunt tab.

import { all, byId, control, element, onChange, onClick, onSubmit, reducedMotion } from "../shell/dom.js";
import { Errand } from "../shell/errand.js";
import { currentTab } from "../shell/tabs.js";

const ROWS_TO_A_BODY = 25;
const BODIES_TO_A_FRAME = 6;

/**
 * @param {any} attempt
 * @param {{roll_rule: boolean, roll_density: boolean}} rolled
 */
function rowOf({ number, link, soup, rule, density, score, kind, period, transient }, rolled) {
  const rolls = [rolled.roll_rule && rule, rolled.roll_density && `${density} ‰`].filter(Boolean).join(" · ");
  const named = element("td", {}, element("a", { href: `?${link}` }, soup));
  if (rolls) named.append(element("small", {}, rolls));
  const cells = [score.toFixed(3), kind, period ?? "–", transient ?? "–"].map((text) =>
    element("td", {}, `${text}`),
  );
  return element(
    "tr",
    { id: `try-${number}` },
    element("th", { scope: "row" }, `${number}`),
    named,
    ...cells,
  );
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 */
export function setUpHunt(engine, explorer, playback) {
  const errand = new Errand(byId("hunt-start"), "Stop", byId("hunt-share"));
  const [table, summary] = [byId("tries"), byId("hunt-summary")];
  // Looking at a try does not change what is hunted, so the same settings give the same hunt.
  let ground = explorer.world;
  const tried = new Set();

  const advise = () => {
    byId("hunt-advice").hidden = !ground.advice || control("hunt-on").value !== "score";
  };
  explorer.on("world", () => {
    if (!tried.has(explorer.world.link)) ground = explorer.world;
    advise();
  });
  /** @type {Record<string, string>} the bar last used on each measure */
  const bars = { period: "12", transient: "300" };
  let measure = control("hunt-on").value;
  const switchMeasure = (/** @type {string} */ next) => {
    bars[measure] = control("hunt-bar").value;
    measure = control("hunt-on").value = next;
    control("hunt-bar").value = bars[next];
    advise();
  };
  onChange("hunt-on", switchMeasure);
  onClick("take-advice", () => {
    if (!ground.advice) return;
    switchMeasure(ground.advice.on);
    control("hunt-bar").valueAsNumber = ground.advice.bar;
    control("hunt-gens").valueAsNumber = ground.advice.gens;
  });

  /** @param {{signal: AbortSignal, onUpdate: (update: any) => void}} options */
  async function hunt({ signal, onUpdate }) {
    const settings = {
      on: measure,
      bar: control("hunt-bar").value === "" ? null : control("hunt-bar").valueAsNumber,
      gens: control("hunt-gens").valueAsNumber,
      tries: control("hunt-tries").valueAsNumber,
      roll_rule: control("hunt-rule").checked,
      roll_density: control("hunt-density").checked,
    };
    for (const body of all("tbody", table)) body.remove();
    summary.textContent = "Hunting…";
    let [listed, listing, worked] = [0, Promise.resolve(), 0];

    /** @param {any[]} attempts */
    async function list(attempts) {
      for (let first = 0; first < attempts.length && !signal.aborted; first += ROWS_TO_A_BODY) {
        const rows = attempts.slice(first, first + ROWS_TO_A_BODY).map((attempt) => rowOf(attempt, settings));
        for (const { link } of attempts.slice(first, first + ROWS_TO_A_BODY)) tried.add(link);
        table.append(element("tbody", {}, ...rows));
        byId("hunt-results").hidden = false;
        listed += rows.length;
        if (++worked % BODIES_TO_A_FRAME === 0 && !document.hidden) await new Promise(requestAnimationFrame);
      }
    }

    const heard = (/** @type {any} */ update) => {
      onUpdate(update);
      if (update.rows) listing = listing.then(() => list(update.rows));
    };
    try {
      await explorer.idle();
      const hunted = ground;
      for (const link of tried) if (link !== explorer.world.link) tried.delete(link);
      const result = await engine.call(
        "hunt",
        { link: ground.link, ...settings },
        { signal, onUpdate: heard },
      );
      await listing;
      signal.throwIfAborted();
      byId(`try-${result.winner.number}`).className = "winner";
      summary.textContent = `${hunted.space.description}. ${result.summary}`;
      // The visitor may have moved on to another universe meanwhile.
      if (currentTab() !== "hunt" || ground !== hunted || explorer.leaving || explorer.stroking) return;
      explorer.open(result.winner.link);
      if (!reducedMotion.matches) playback.play();
    } catch (error) {
      summary.textContent = signal.aborted
        ? `Stopped, with ${listed.toLocaleString("en")} tries listed.`
        : "";
      throw error;
    }
  }

  onSubmit("hunt-form", () => errand.toggle(hunt));
}
