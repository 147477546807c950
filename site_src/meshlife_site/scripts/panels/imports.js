// The ways in for a pattern, a saved universe or a link: the file picker, drop and paste.

import { control, takesText } from "../shell/dom.js";
import { showTab, stageIsShown } from "../shell/tabs.js";
import { pickFiles, readFile } from "../shell/transfer.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./playback.js").Playback} playback
 * @param {import("../field/tools.js").Tools} tools
 */
export function setUpImports(explorer, playback, tools) {
  const root = document.documentElement;
  /** @param {string} text */
  function open(text) {
    playback.pause();
    if (!stageIsShown()) showTab("life");
    explorer.navigation.openText(
      text,
      control("keep-settings").checked && explorer.state.universe.value.space.lattice,
    );
  }

  /** @param {DataTransfer | null} transfer */
  function take(transfer, pasted = false) {
    const text = transfer?.getData("text/plain");
    if (transfer?.files[0]) readFile(transfer.files[0], open);
    else if (text && !(pasted && tools.takePaste(text))) open(text);
  }

  pickFiles("choose-file", "pattern-file", open);
  document.addEventListener("paste", (event) => {
    if (!takesText(event.target) && stageIsShown() && !document.querySelector("dialog[open]")) {
      take(event.clipboardData, true);
    }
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
