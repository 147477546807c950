// Keyboard shortcuts. The list that visitors read is in templates/explorer/dialogs.html.

import { freshSeed } from "../forms/controls.jsx";
import { shiftColouring } from "../panels/colouring.js";
import { ARROWS, all, byId, dialog, isDialogOpen, onClick, takesText } from "./dom.js";
import { currentTab, stageIsShown } from "./tabs.js";

/** @type {Record<string, string>} a key, and the button that it presses */
const BUTTONS = {
  p: "play",
  s: "step",
  b: "step-back",
  r: "reset",
  i: "identify",
  t: "piece-rotate",
  x: "piece-mirror",
  y: "piece-flip",
  l: "follow",
  m: "other-view",
  f: "full-screen",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "zoom-fit",
  "?": "show-keys",
};

/** @param {EventTarget | null} target */
const isInMenu = (target) => target instanceof Element && Boolean(target.closest("select"));

/** What a key does in the Compare tab, whose buttons name their own keys. @param {KeyboardEvent} event */
function actionInCompare({ key, target, ctrlKey, metaKey, altKey }) {
  if (currentTab() !== "compare" || ctrlKey || metaKey || altKey || isInMenu(target)) return undefined;
  const button = all("[data-key]", byId("side-by-side")).find(
    ({ dataset }) => dataset.key === key.toUpperCase(),
  );
  return button && (() => button.click());
}

/** Returns the focus to the field after a pointer has used one of its menus, which would otherwise swallow the keys. */
function leaveMenusAfterPointer() {
  const stage = byId("stage");
  let byPointer = false;
  for (const name of ["pointerdown", "keydown"]) {
    stage.addEventListener(name, () => {
      byPointer = name === "pointerdown";
    });
  }
  stage.addEventListener("change", ({ target }) => {
    if (byPointer && target === document.activeElement && isInMenu(target))
      byId("overlay").focus({ preventScroll: true });
  });
}

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../field/tools.js").Tools} tools
 */
export function setUpKeys(explorer, tools) {
  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function actionFor(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const onField = event.target === byId("overlay");
    if (event.ctrlKey || event.metaKey) {
      if (key === "z") return () => byId(event.shiftKey ? "redo" : "undo").click();
      if (key === "y") return () => byId("redo").click();
      if (!tools.selection.box || getSelection()?.toString()) return undefined;
      return { c: () => tools.copy(), x: () => tools.cut() }[key];
    }
    // In a menu, letters and digits choose an entry.
    if (isInMenu(event.target)) return undefined;
    // Arrows belong to sliders, tabs, radio buttons and scrolling boxes when those have the focus.
    const free = onField || (event.target instanceof Element && event.target.matches("body, button"));
    if (key in ARROWS && (event.altKey ? onField && tools.selection.box : free)) {
      return () => tools.arrow(ARROWS[key], event);
    }
    if (event.altKey) return undefined;
    if (key === "Enter" && (onField || event.target === document.body)) return () => tools.enter();
    if (key === " " && onField) return () => byId("play").click();
    if (key === "Delete" || (key === "Backspace" && (onField || tools.selection.box)))
      return () => tools.clear();
    if (key === "c") return () => shiftColouring(event.shiftKey ? -1 : 1);
    if (key === "g") return () => byId("go-to").focus();
    if (key === "n") return () => explorer.navigation.change("soup", { key: "i", text: freshSeed() });
    if (key === "Escape") return () => tools.deselect() || byId("identity-close").click();
    if (/^[1-7]$/.test(key)) return () => all("input", byId("tool"))[Number(key) - 1].click();
    return key in BUTTONS ? () => byId(BUTTONS[key]).click() : undefined;
  }

  leaveMenusAfterPointer();
  onClick("show-keys", () => dialog("keys-dialog").showModal());
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || takesText(event.target) || isDialogOpen()) return;
    const action = stageIsShown() || event.key === "?" ? actionFor(event) : actionInCompare(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
