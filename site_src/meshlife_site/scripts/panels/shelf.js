// The visitor's own finds: keeping, renaming, removing and putting back, and the ways in and out.

import { otherSources } from "../engine/own-spaces.js";
import { all, byId, control, onClick, onSubmit } from "../shell/dom.js";
import { clearProblem, remark, report, showProblem } from "../shell/notices.js";
import { currentTab, onTab } from "../shell/tabs.js";
import { base64Of, download, isSmallEnough, pickFiles } from "../shell/transfer.js";
import { Miniatures } from "./miniatures.js";
import { collectionOf } from "./share-files.js";
import { keepListing, keepPicture, recallListing } from "./shelf-cache.js";
import { Cards, card, cardButton, pictureRequestOf, startRenaming } from "./shelf-cards.js";
import { KEY, ShelfStorage, storedText } from "./shelf-storage.js";

const UNSTORED =
  "This browser will not store your shelf, so its latest changes last only until you leave. Export it to keep them.";

/**
 * Files dropped on the shelf go onto it, and are not opened as they are elsewhere.
 * @param {(files: File[]) => unknown} take
 */
function takeDrops(take) {
  const zone = byId("shelf-section");
  /** @param {DragEvent} event */
  function handleDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.documentElement.classList.remove("dropping");
    zone.classList.toggle("taking", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files].filter(isSmallEnough));
  }
  zone.addEventListener("dragover", handleDrag);
  zone.addEventListener("drop", handleDrag);
  zone.addEventListener("dragleave", () => zone.classList.remove("taking"));
}

/**
 * Returns the function that adds a collection to the shelf.
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("./subject.js").Subject} subject
 */
export function setUpShelf(engine, subject) {
  const storage = new ShelfStorage((stored, changes) => engine.call("shelf", { stored, changes }));
  otherSources.push(() => storage.unstoredText ?? storedText());
  const miniatures = new Miniatures(engine);
  const keptCards = new Cards(byId("shelf"), miniatures, keptCard);
  const removedCards = new Cards(byId("shelf-removed"), miniatures, removedCard);
  /** @type {Map<string, {entry: ShelfEntry, position: number}>} by the entry's text, oldest first */
  const removed = new Map();
  let isListed = false;
  /** @type {Promise<unknown>} resolves when the changes that were asked for are made */
  let changing = Promise.resolve();

  /**
   * Makes an export wait for a change, and returns that change.
   * @type {<Result>(change: Promise<Result>) => Promise<Result>}
   */
  function beforeExport(change) {
    changing = Promise.allSettled([changing, change]);
    return change;
  }

  /** @param {ShelfEntry} entry */
  function keptCard(entry) {
    const position = () => [...byId("shelf").children].indexOf(made);
    const remove = async () => {
      removed.set(entry.text, { entry, position: position() });
      if (!(await update({ remove: entry.text }))) return;
      remark(`“${entry.name}” is off your shelf. You can put it back until you leave this page.`);
      all("#shelf-removed button")[0]?.focus({ preventScroll: true });
    };
    /** @param {string} name */
    const rename = async (name) => {
      const index = position();
      if (await update({ rename: entry.text, name })) remark(`“${entry.name}” is now “${name}”.`);
      // The card that had the focus has been replaced.
      if (document.activeElement === document.body) all("#shelf a")[index]?.focus({ preventScroll: true });
    };
    /** @type {HTMLElement} */
    const made = card(
      entry,
      cardButton("Rename", `Rename ${entry.name}`, () => startRenaming(made, entry.name, rename)),
      cardButton("Remove", `Remove ${entry.name}`, remove),
    );
    return made;
  }

  /** @param {ShelfEntry} entry */
  function removedCard(entry) {
    const putBack = async () => {
      const position = removed.get(entry.text)?.position ?? 0;
      if (!(await update({ add: entry.text, position }))) return;
      removed.delete(entry.text);
      remark(`“${entry.name}” is back on your shelf.`);
      (all("#shelf a")[position] ?? all("#shelf a").at(-1))?.focus({ preventScroll: true });
    };
    return card(entry, cardButton("Put it back", `Put it back: ${entry.name}`, putBack));
  }

  /** Shows a shelf, and returns it only if it is safely stored. @param {Shelf} shelf */
  function showAndCheck(shelf) {
    const { entries, damage } = shelf;
    const kept = new Set(entries.map(({ text }) => text));
    const gone = [...removed.values()].map(({ entry }) => entry).filter(({ text }) => !kept.has(text));
    isListed = true;
    keptCards.show(entries);
    removedCards.show(gone.reverse());
    byId("shelf-removals").hidden = !gone.length;
    if (damage) offerRepair(damage, entries.length);
    else if (storage.unstoredText) showProblem(UNSTORED, { label: "Export", run: exportShelf });
    else {
      keepListing(storedText() ?? "", entries);
      if (byId("problem-text").textContent === UNSTORED) clearProblem();
      return shelf;
    }
  }

  const list = () => storage.update().then(showAndCheck, report);
  /** @param {ShelfChange} change */
  const update = (change) => beforeExport(storage.update(change).then(showAndCheck, report));

  /** @param {string} add a collection */
  async function keep(add) {
    const shelf = await update({ add });
    // Browsers clear storage that they were not asked to keep. Over plain HTTP there is no way to ask.
    if (shelf) navigator.storage?.persist().catch(console.warn);
    // A single find is drawn at once, so that the next visit has its picture before the engine.
    const find = shelf?.added === 1 ? shelf.entries.at(-1) : undefined;
    if (find)
      engine
        .call("miniature", pictureRequestOf(find))
        .then(({ url }) => keepPicture(find.key, url), console.warn);
    return shelf;
  }

  /** Adds files to the shelf. One that cannot be read does not stop the others. @param {File[]} files */
  async function importFiles(files) {
    /** @type {number[]} */
    const counts = [];
    for (const file of files) {
      const shelf = await base64Of(file)
        .then((content) => engine.call("collection_of_file", { content, name: file.name }))
        .then(keep, report);
      if (shelf) counts.push(shelf.added);
    }
    if (counts.length) remark(`Added to your shelf: ${counts.reduce((sum, count) => sum + count)}.`);
  }

  /**
   * Offers to save a copy of a damaged shelf, and then to repair it. These are two steps, since a page cannot tell
   * whether a download was saved.
   * @param {string} damage
   * @param {number} readable
   */
  function offerRepair(damage, readable) {
    const damaged = storedText() ?? "";
    const repair = async () => {
      clearProblem();
      if (await storage.repair(damaged).then(showAndCheck, report)) remark("Your shelf is repaired.");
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
    // The click on Export may itself have ended a renaming.
    await changing;
    // What is stored can be handed over without the engine. What is not must first take in other tabs' finds.
    if (storage.unstoredText) await list();
    const text = storage.unstoredText ?? storedText();
    if (text) download("meshlife-shelf.json", text);
    else remark("Your shelf is empty. Keep a universe from the Share panel first.");
  }

  async function refresh() {
    if (currentTab() !== "specimens") return;
    list();
    const stored = storedText();
    const entries = stored && !isListed && (await recallListing(stored));
    if (entries && !isListed) keptCards.show(entries);
  }

  /** @param {import("../explorer/explorer.js").Explorer | null} explorer */
  async function shelve(explorer) {
    const add = explorer && (await collectionOf(explorer, control("share-at").checked).catch(report));
    const shelf = add && (await keep(add));
    if (!shelf) return;
    const { name } = shelf.entries[shelf.entries.length - 1];
    remark(shelf.added ? `“${name}” is on your shelf, under Specimens.` : "It is on your shelf already.");
  }

  onSubmit("shelve-form", () => beforeExport(shelve(subject.explorer.value)));
  onClick("export-shelf", exportShelf);
  pickFiles("import-shelf", "shelf-file", (file) => beforeExport(importFiles([file])));
  takeDrops((files) => beforeExport(importFiles(files)));
  onTab(refresh);
  // The key is null when the whole storage is cleared. A page that Back restores has missed the events.
  addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("beforeunload", (event) => storage.unstoredText && event.preventDefault());
  return keep;
}
