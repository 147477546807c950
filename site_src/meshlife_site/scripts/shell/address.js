// The address follows the universe, and the universe follows the address: Back, Forward and links in the page.

import { byId, reducedMotion } from "./dom.js";
import { currentTab, reveal, showTab, stageIsShown } from "./tabs.js";

/** The page's own address, without query or fragment. */
export const pageAddress = () => location.href.replace(/[?#].*/s, "");

/** The part of the address that may name a universe. What it names is for the engine to say. */
const addressedText = () => location.search + (location.hash.includes("=") ? location.hash : "");

/** @param {string} text a query or a fragment */
const shellKeys = (text) => new URLSearchParams(text.replace(/&amp;/g, "&").replace(/^[?#]+|#/g, "&"));

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 */
export function followAddress(explorer, playback) {
  history.scrollRestoration = "manual";
  const opening = explorer.world.link;
  // What the present entry of the history stands for. It holds the whole link, however large the drawing.
  /** @type {{text: string, link: string | null}} the link is null until the address has been opened */
  let entry = { text: addressedText(), link: opening };
  let [changedTab, arriving] = [false, false];

  function offerWholePage() {
    byId("open-explorer").setAttribute(
      "href",
      location.href.replace(/\bembed=1/, "").replace(/&(?=#|$)/, ""),
    );
  }

  function showAddressedTab() {
    reveal(location.hash.slice(1) || (shellKeys(addressedText()).get("tab") ?? ""));
  }

  function openAddressed() {
    entry = { text: addressedText(), link: null };
    explorer.open(history.state?.link ?? (entry.text ? location.href : opening), { origin: "address" });
  }

  /** @param {string} query */
  function push(query) {
    const fragment = currentTab() === "life" ? "" : `#${currentTab()}`;
    const embedded = document.documentElement.classList.contains("embedded");
    const { link, address } = explorer.world;
    const state = link === address ? null : { link };
    history[embedded ? "replaceState" : "pushState"](
      state,
      "",
      `?${query}${embedded ? "&embed=1" : ""}${fragment}`,
    );
    entry = { text: addressedText(), link };
  }

  explorer.on("world", () => {
    entry.link = explorer.origin === "address" ? explorer.world.link : (entry.link ?? "");
    // The first universe only stood in for the one that was asked for: it is nothing to go back to.
    if (arriving && explorer.origin === "address") explorer.undoable.past = [];
    arriving = false;
  });

  explorer.on("settled", () => {
    // A bad address stays while its error does, so that it can be mended.
    if (entry.link === null && !byId("problem").hidden) return;
    if (explorer.world.link !== entry.link || changedTab) push(explorer.world.address);
    changedTab = false;
    offerWholePage();
  });

  addEventListener("popstate", () => {
    showAddressedTab();
    if (addressedText() !== entry.text || (history.state && history.state.link !== entry.link))
      openAddressed();
  });

  document.addEventListener("click", (event) => {
    const anchor = event.target instanceof Element ? event.target.closest("a") : null;
    const href = anchor?.getAttribute("href") ?? "";
    if (!/^[?#]/.test(href) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (href.startsWith("#")) {
      // A link that came in the fragment moves to the query, to make room.
      const named = explorer.leaving
        ? location.search || `?${location.hash.slice(1)}`
        : `?${explorer.world.address}`;
      const query = location.hash.includes("=") ? named : location.search;
      if (href !== location.hash) history.pushState(history.state, "", query + href);
      entry.text = addressedText();
      return reveal(href.slice(1));
    }
    const tab = shellKeys(href).get("tab");
    changedTab = Boolean(tab) || !stageIsShown();
    if (tab) reveal(tab);
    else if (changedTab) showTab("life");
    if (changedTab) byId("overlay").focus({ preventScroll: true });
    byId("field").scrollIntoView({ block: "nearest" });
    explorer.open(href);
    if (!reducedMotion.matches) playback.play();
  });

  const embedded = shellKeys(entry.text).get("embed") === "1";
  document.documentElement.classList.toggle("embedded", embedded);
  showAddressedTab();
  offerWholePage();
  arriving = Boolean(entry.text) && entry.text !== `?${opening}`;
  if (arriving) openAddressed();
  // A permalink waits at its generation; the front door and an embedded view are there to be watched.
  if ((embedded || !entry.text) && !reducedMotion.matches) playback.play();
}
