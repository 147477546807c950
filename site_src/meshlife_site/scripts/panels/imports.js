// The ways in for a pattern, a space, a law, a saved universe or a link: the file picker, drop and paste.

import { effect } from "@preact/signals";
import { baked, deferredBaked } from "../engine/baked.js";
import { otherSources } from "../engine/own-spaces.js";
import { keepTable } from "../engine/tables.js";
import { revealLaw } from "../forms/forms.jsx";
import { keepsSettings } from "../forms/start.jsx";
import { byId, control, isDialogOpen, onClick, takesText } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { showTab, stageIsShown } from "../shell/tabs.js";
import { base64Of, isSmallEnough, pickFiles } from "../shell/transfer.js";
import { ColumnsDialog } from "./columns.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 * @param {import("../field/tools.js").Tools} tools
 * @param {import("../explorer/law-text.js").LawText} lawText
 */
export function setUpImports(explorer, playback, tools, lawText) {
  const root = document.documentElement;
  const columnsDialog = new ColumnsDialog();
  otherSources.push(
    () => baked.collection,
    async (digest) =>
      baked.space_digests.includes(digest) ? JSON.stringify({ spaces: (await deferredBaked()).spaces }) : "",
  );

  /** @param {string} text or a file's bytes, in base64 */
  async function open(text, isFile = false) {
    columnsDialog.close();
    playback.pause();
    if (!stageIsShown()) showTab("life");
    /** @param {string | null} columns @param {boolean} goesOnto whether it goes onto the universe on screen */
    async function read(columns, goesOnto) {
      const found = await explorer.navigation.openText(text, goesOnto, isFile, columns);
      if (found && "properties" in found) for (const table of found.properties) keepTable(table);
      return found;
    }
    const found = await read(null, keepsSettings(explorer.state));
    if (found && "law" in found) {
      await lawText.open(found.law);
      revealLaw();
    }
    if (found && "table" in found)
      columnsDialog.ask(found.table, async (columns, areCells) => Boolean(await read(columns, areCells)));
  }

  const openFile = (/** @type {File} */ file) => base64Of(file).then((bytes) => open(bytes, true), report);

  /** Opens the file or text that was dropped or pasted. @param {DataTransfer | null} transfer */
  function take(transfer, pasted = false) {
    const text = transfer?.getData("text/plain");
    const file = transfer?.files[0];
    if (file && isSmallEnough(file)) openFile(file);
    else if (!file && text && !(pasted && tools.takePaste(text))) open(text);
  }

  effect(() => {
    const text = explorer.state.comments?.text ?? "";
    byId("file-comments").hidden = !text;
    byId("file-comments-text").textContent = text;
  });

  pickFiles("choose-file", "pattern-file", openFile);
  onClick("choose-space", () => control("pattern-file").click());
  document.addEventListener("paste", (event) => {
    if (!takesText(event.target) && stageIsShown() && !isDialogOpen()) take(event.clipboardData, true);
  });
  document.addEventListener("dragover", (event) => {
    if (takesText(event.target) && !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    if (takesText(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
