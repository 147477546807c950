// The visitor's own finds. What is stored is a collection file, which only the engine reads or writes.

import { byId, control, element, onClick, onSubmit } from "../shell/dom.js";
import { clearProblem, remark, report, showProblem } from "../shell/notices.js";
import { currentTab, onTab } from "../shell/tabs.js";
import { download, pickFiles } from "../shell/transfer.js";

const KEY = "meshlife-shelf";

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 */
export function setUpShelf(engine, explorer) {
  /** @type {string | null} the shelf, while the browser will not store it */
  let unstored = null;
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();

  function stored() {
    try {
      return unstored ?? localStorage.getItem(KEY);
    } catch {
      return null;
    }
  }

  /** @param {string} text */
  function store(text) {
    try {
      localStorage.setItem(KEY, text);
      unstored = null;
    } catch {
      unstored = text;
      const message =
        "This browser will not store your shelf, so it lasts only until you leave. Export it to keep it.";
      showProblem(message, { label: "Export", run: exportShelf });
    }
  }

  /** @param {{entry: any, query: string, space: string}} item */
  function rowOf({ entry, query, space }) {
    const name = element("a", { href: `?${query}` }, entry.name);
    const details = element("span", { className: "hint" }, [space, entry.kind].filter(Boolean).join(" · "));
    const remove = element("button", { className: "quiet", ariaLabel: `Remove ${entry.name}` }, "Remove");
    remove.addEventListener("click", async () => {
      const shelf = await update({ remove: entry });
      if (!shelf) return;
      const run = () => update({ add: shelf.removed }).then(clearProblem);
      showProblem(`“${entry.name}” is off your shelf.`, { label: "Put it back", run });
      byId("problem-action").focus();
    });
    return element("li", {}, element("div", {}, name, details), remove);
  }

  /** Storage is read afresh each time, since another tab may have written to it. @param {object} [change] */
  function update(change) {
    const done = turn.then(async () => {
      const shelf = await engine.call("shelf", { stored: stored(), ...change });
      if (change) store(shelf.text);
      byId("shelf").replaceChildren(...shelf.entries.map(rowOf));
      return shelf;
    });
    turn = done.catch(report);
    return /** @type {Promise<any>} */ (turn);
  }

  async function exportShelf() {
    await turn;
    const text = stored();
    if (text) download("meshlife-shelf.json", text);
    else remark("Your shelf is empty. Keep a universe from the Share panel first.");
  }

  onSubmit("shelve-form", async () => {
    const args = { name: control("shelve-name").value, at_generation: control("share-at").checked };
    const add = await explorer.ask("shelf_entry", args).catch(report);
    if (add && (await update({ add }))) remark("It is on your shelf, under Specimens.");
  });
  onClick("export-shelf", exportShelf);
  pickFiles("import-shelf", "shelf-file", async (add) => {
    const shelf = await update({ add });
    if (shelf) remark(`Added to your shelf: ${shelf.added}.`);
  });
  onTab(() => currentTab() === "specimens" && stored() && update());
  addEventListener("storage", ({ key }) => key === KEY && update());
}
