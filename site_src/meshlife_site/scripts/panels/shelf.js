// The visitor's own finds: keeping, removing and putting back, and the ways in and out.

import { otherSources } from "../engine/own-spaces.js";
import { all, byId, control, element, ignoreSecondClick, onClick, onSubmit } from "../shell/dom.js";
import { clearProblem, remark, report, showProblem } from "../shell/notices.js";
import { currentTab, onTab } from "../shell/tabs.js";
import { download, pickFiles } from "../shell/transfer.js";
import { collectionOfScreen } from "./share.js";
import { KEY, ShelfStorage, storedText } from "./shelf-storage.js";

/** @import { Change, Entry, Shelf } from "./shelf-storage.js" */

const UNSTORED =
  "This browser will not store your shelf, so its latest changes last only until you leave. Export it to keep them.";

/**
 * The second click of a double click is ignored, since another row has moved under the pointer by then.
 * @param {string} label
 * @param {string} ariaLabel
 * @param {() => unknown} action
 */
function rowButton(label, ariaLabel, action) {
  const button = element("button", { className: "quiet", ariaLabel }, label);
  ignoreSecondClick(button);
  button.addEventListener("click", () => action());
  return button;
}

/**
 * @param {Entry} entry
 * @param {HTMLElement} button
 */
function row({ name, query, details }, button) {
  const link = element("a", { href: `?${query}` }, name);
  return element("li", {}, element("div", {}, link, element("span", { className: "hint" }, details)), button);
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 */
export function setUpShelf(engine, explorer) {
  const storage = new ShelfStorage((stored, changes) => engine.call("shelf", { stored, changes }));
  otherSources.push(() => storage.unstoredText ?? storedText());
  /** @type {Map<string, {entry: Entry, position: number}>} by the entry's text, oldest first */
  const removed = new Map();

  /** @param {Entry} entry @param {number} position */
  function keptRow(entry, position) {
    const remove = async () => {
      removed.set(entry.text, { entry, position });
      if (!(await update({ remove: entry.text }))) return;
      remark(`“${entry.name}” is off your shelf. You can put it back until you leave this page.`);
      all("#shelf-removed button")[0]?.focus({ preventScroll: true });
    };
    return row(entry, rowButton("Remove", `Remove ${entry.name}`, remove));
  }

  /** @param {{entry: Entry, position: number}} removal */
  function removedRow({ entry, position }) {
    const putBack = async () => {
      if (!(await update({ add: entry.text, position }))) return;
      removed.delete(entry.text);
      remark(`“${entry.name}” is back on your shelf.`);
      (all("#shelf a")[position] ?? all("#shelf a").at(-1))?.focus({ preventScroll: true });
    };
    return row(entry, rowButton("Put it back", `Put it back: ${entry.name}`, putBack));
  }

  /** @param {Shelf} shelf */
  function show({ entries, damage }) {
    const kept = new Set(entries.map(({ text }) => text));
    const gone = [...removed.values()].filter(({ entry }) => !kept.has(entry.text)).reverse();
    byId("shelf").replaceChildren(...entries.map(keptRow));
    byId("shelf-removed").replaceChildren(...gone.map(removedRow));
    byId("shelf-removals").hidden = !gone.length;
    if (damage) offerRepair(damage, entries.length);
    else if (storage.unstoredText) showProblem(UNSTORED, { label: "Export", run: exportShelf });
    else if (byId("problem-text").textContent === UNSTORED) clearProblem();
  }

  /** @param {Change[]} changes */
  const update = (...changes) => storage.update(...changes).then(shown, report);

  /** Gives the shelf back only if it is safely stored. @param {Shelf} shelf */
  function shown(shelf) {
    show(shelf);
    return shelf.damage || storage.unstoredText ? undefined : shelf;
  }

  /** @param {string} add a collection */
  async function keep(add) {
    const shelf = await update({ add });
    // Browsers clear storage that they were not asked to keep. Over plain HTTP there is no way to ask.
    if (shelf) navigator.storage?.persist().catch(console.warn);
    return shelf;
  }

  /**
   * In two steps, since a page cannot tell whether a download was saved.
   * @param {string} damage
   * @param {number} readable
   */
  function offerRepair(damage, readable) {
    const damaged = storedText() ?? "";
    const repair = async () => {
      clearProblem();
      if (await storage.repair(damaged).then(shown, report)) remark("Your shelf is repaired.");
    };
    const save = () => {
      download("meshlife-shelf-damaged.json", damaged);
      const message = `Once the copy is saved, repair the shelf. It will keep the universes that can be read: ${readable}.`;
      showProblem(message, { label: "Repair the shelf", run: repair });
    };
    const message = `Your shelf cannot be read, and is left as it is. ${damage} Save a copy; then it can be repaired.`;
    showProblem(message, { label: "Save a copy", run: save });
  }

  async function exportShelf() {
    // What is stored can be handed over without the engine. What is not must first take in other tabs' finds.
    if (storage.unstoredText) await update();
    const text = storage.unstoredText ?? storedText();
    if (text) download("meshlife-shelf.json", text);
    else remark("Your shelf is empty. Keep a universe from the Share panel first.");
  }

  const refresh = () => currentTab() === "specimens" && update();

  onSubmit("shelve-form", async () => {
    const [name, atGeneration] = [control("shelve-name").value, control("share-at").checked];
    const add = await collectionOfScreen(explorer, name, atGeneration).catch(report);
    if (add && (await keep(add))) remark("It is on your shelf, under Specimens.");
  });
  onClick("export-shelf", exportShelf);
  pickFiles("import-shelf", "shelf-file", async (file) => {
    const shelf = await file.text().then(keep, report);
    if (shelf) remark(`Added to your shelf: ${shelf.added}.`);
  });
  onTab(refresh);
  // The key is null when the whole storage is cleared. A page that Back restores has missed the events.
  addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("beforeunload", (event) => storage.unstoredText && event.preventDefault());
  return keep;
}
