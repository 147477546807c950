// Which panel shows. The address's fragment names a panel, or anything inside one.

import { all, byId } from "./dom.js";

const tabs = all("[role=tab]");
const root = document.documentElement;
/** @type {Map<string, number>} where the reader was in each of the long tabs */
const scrolled = new Map();

export const currentTab = () => root.dataset.tab ?? "life";
export const stageIsShown = () => ["life", "hunt", "anatomy"].includes(currentTab());

/** @param {string} name */
export function showTab(name) {
  const changed = name !== currentTab();
  if (!stageIsShown()) scrolled.set(currentTab(), root.scrollTop);
  root.dataset.tab = name;
  for (const tab of tabs) {
    const panel = byId(tab.getAttribute("aria-controls") ?? "");
    panel.classList.toggle("current", panel.id === name);
    tab.setAttribute("aria-selected", String(panel.id === name));
    tab.tabIndex = panel.id === name ? 0 : -1;
  }
  if (!changed) return;
  root.scrollTop = scrolled.get(name) ?? 0;
  all(".side")[0].scrollTop = 0;
  document.dispatchEvent(new Event("tab"));
}

/** @param {() => unknown} action runs now, and whenever the tab changes */
export function onTab(action) {
  document.addEventListener("tab", action);
  action();
}

/** @param {string} fragment */
function decoded(fragment) {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Shows the panel that holds an element, and the element. @param {string} fragment its id, perhaps percent-encoded */
export function reveal(fragment) {
  const target = document.getElementById(fragment) ?? document.getElementById(decoded(fragment));
  const panel = target?.closest("[role=tabpanel]");
  showTab(panel?.id ?? "life");
  if (panel && panel !== target) target?.scrollIntoView();
}

tabs.forEach((tab, index) => {
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1, " ": index }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(next % tabs.length)?.focus();
    tabs.at(next % tabs.length)?.click();
  });
});
