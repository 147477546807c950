// The Census tab: its form, and the gallery that fills in as the soups are run.

import { effect } from "@preact/signals";
import { all, byId, control, element, onChange, onSubmit } from "../shell/dom.js";
import { TaskButton } from "../shell/task-button.js";
import { counted, written } from "../shell/wording.js";
import { Gallery } from "./gallery.js";
import { Totals } from "./totals.js";

/** @typedef {{link: string, setting: string, density: number, patch: number | null, soups?: number, gens?: number}} Subject */

const CARDS_TO_A_PAGE = 42;
const SOUPS_TO_LIST = 100;
const MILLISECONDS_TO_A_REFRESH = 400;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

/**
 * @param {import("../explorer/state.js").State} state
 * @returns {() => Calls["census"]["args"]} what the form says
 */
function setUpForm(state) {
  const choice = control("census-of");
  /** @type {Subject} */
  let onScreen;
  /** @type {Set<string>} a look at what a census found does not change what it is of */
  const visited = new Set();
  /** @returns {Subject} */
  const subject = () => (choice.value ? JSON.parse(choice.value) : onScreen);

  function describe() {
    byId("census-setting").textContent = state.awaited.value && !choice.value ? "–" : subject().setting;
  }
  function fill() {
    const { setting, link, ...numbers } = subject();
    for (const [name, value] of Object.entries(numbers))
      control(`census-${name}`).value = String(value ?? "");
    describe();
  }

  state.universe.subscribe(({ link: shown, hunt: { link, setting, density, patch } }) => {
    if (visited.has(shown) || link === onScreen?.link) return;
    onScreen = { link, setting, density, patch };
    // A chapter that was chosen while the address was opening stays chosen.
    if (!state.awaited.value) choice.value = "";
    if (!choice.value) fill();
  });
  effect(describe);
  onChange("census-of", fill);
  byId("census-results").addEventListener("click", ({ target }) => {
    const href = target instanceof Element && target.closest("a")?.getAttribute("href");
    if (href) visited.add(href.slice(1));
  });

  return () => {
    const [soups, gens, density, patch] = ["soups", "gens", "density", "patch"].map(
      (name) => control(`census-${name}`).valueAsNumber,
    );
    return { link: subject().link, soups, gens, density, patch: Number.isNaN(patch) ? null : patch };
  };
}

/**
 * Lists the soups that added no objects, a hundred at a time.
 * @param {HTMLElement} details
 * @param {LostSoup[]} soups
 */
function showLost(details, soups, most = SOUPS_TO_LIST) {
  const [count, list, more] = all("b, ul, button", details);
  details.hidden = !soups.length;
  count.textContent = counted(soups.length, "soup");
  if (!soups.length) list.replaceChildren();
  for (const { link, seed } of soups.slice(list.childElementCount, most))
    list.append(element("li", {}, element("a", { href: `?${link}` }, seed)));
  more.hidden = list.childElementCount === soups.length;
  more.onclick = () => showLost(details, soups, list.childElementCount + SOUPS_TO_LIST);
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 */
export function setUpCensus(engine, explorer) {
  const settings = setUpForm(explorer.state);
  const task = new TaskButton(byId("census-start"), "Stop", byId("census-share"));
  /** @type {AbortSignal} of the census that was started last */
  let latest;
  const results = byId("census-results");
  let [totals, refreshing] = [new Totals(), 0];
  const gallery = new Gallery(engine, results, CARDS_TO_A_PAGE, (card, { count }) => {
    const [mark, number, share] = all("mark, .tally > *", card);
    mark.hidden = count !== totals.fewest;
    number.textContent = written(count);
    share.textContent = percent.format(count / totals.objects);
  });

  /** @param {number} [first] of the cards to show */
  function refresh(first) {
    clearTimeout(refreshing);
    refreshing = 0;
    const { soups, objects, kinds, lost } = totals;
    const listed = totals.listed(control("census-order").value, control("census-kind").value);
    results.hidden = !soups;
    byId("census-totals").textContent =
      `${counted(soups, "soup")} left ${counted(objects, "object")} of ${counted(kinds.size, "kind")}.`;
    byId("census-unsettled").hidden = 2 * lost.unsettled.length <= soups;
    byId("census-none").hidden = listed.length > 0 || !kinds.size;
    for (const [failure, each] of Object.entries(lost))
      showLost(all(`[data-lost=${failure}]`, results)[0], each);
    gallery.show(listed, first);
  }

  /** @param {import("../shell/task-button.js").TaskOptions} options */
  async function run({ signal, onUpdate }) {
    const summary = byId("census-summary");
    latest = signal;
    summary.textContent = "Counting…";
    await explorer.idle();
    const [args, counting] = [settings(), new Totals()];
    const setting = byId("census-setting").textContent;

    /** @param {Calls["census"]["update"]} update */
    function heard(update) {
      if ("share" in update) return onUpdate(update);
      // The last census stays until this one has something to show.
      if (totals !== counting) {
        totals = counting;
        results.dataset.gens = String(args.gens);
        byId("census-counted").textContent = setting;
        refresh(0);
      }
      counting.add(update);
      onUpdate({ share: update.soups / args.soups });
      refreshing ||= window.setTimeout(refresh, results.hidden ? 0 : MILLISECONDS_TO_A_REFRESH);
    }

    let outcome = "";
    try {
      await engine.call("census", args, { signal, onUpdate: heard });
      outcome = `Finished all ${counted(args.soups, "soup")}.`;
    } finally {
      if (signal.aborted)
        outcome = `Stopped after ${written(counting.soups)} of ${counted(args.soups, "soup")}.`;
      if (signal === latest) summary.textContent = outcome;
      refresh();
    }
  }

  onSubmit("census-form", () => task.toggle(run));
  onChange("census-order", () => refresh(0));
  onChange("census-kind", () => refresh(0));
  for (const button of all("[data-census]")) {
    button.addEventListener("click", () => {
      const choice = control("census-of");
      choice.value = all("option", choice)[Number(button.dataset.census)].value;
      choice.dispatchEvent(new Event("change"));
      byId("census").scrollIntoView();
      byId("census-start").focus({ preventScroll: true });
      task.stop();
      task.toggle(run);
    });
  }
}
