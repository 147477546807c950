// The address follows the screen, and the screen follows the address: Back, Forward and links in the page.

import { batch, effect, untracked } from "@preact/signals";
import { horizonAt } from "../panels/subject.js";
import { byId, onClick, opensElsewhere, reducedMotion } from "./dom.js";
import { currentEntry, EntryWriter, flushWrites, writeEntry } from "./history.js";
import { addressAt, addressedText, bareAddress, currentPlace, suffixFor } from "./place.js";
import { currentTab, reveal, revisit, showTab, stageIsShown } from "./tabs.js";

/** @import { Entry } from "./history.js" */

// How many milliseconds an entry may lag behind the screen. A large drawing is slow to store.
const LAG = { paused: 0, playing: 500 };
const LAG_WITH_LARGE_DRAWING = { paused: 1000, playing: 10_000 };

/** A link's keys. Only those that the page itself acts on are read here. @param {string} text a query or a fragment */
const shellKeys = (text) => new URLSearchParams(text.replace(/&amp;/g, "&").replace(/^[?#]+|#/g, "&"));

/** The tab that a link opens on, if it says. One that compares spaces need not name that tab. @param {string} text */
function tabOf(text) {
  const keys = shellKeys(text);
  return keys.get("tab") ?? (keys.has("compare") || keys.has("experiment") ? "compare" : "");
}

/**
 * The link's keys for the generation on screen, and for how it is seen.
 * @param {import("../explorer/state.js").State} state
 */
function screenKeys({ frame, look }) {
  const { generation, view } = frame.value.keys;
  return generation + view + look.value;
}

/** All that an entry says is on screen, as a link. @param {Entry} entry */
const linkOf = ({ link, comparison, keys }) => link + comparison + keys;

/**
 * The place that names the tab that shows. The Life tab needs none, unless the link would open on Compare.
 * @param {string} comparison the link's keys for that tab
 */
const tabPlace = (comparison) => (currentTab() === "life" && !comparison ? "" : currentTab());

/** @param {Event} event */
const anchorOf = ({ target }) => (target instanceof Element ? target.closest("a") : null);

/**
 * A link that is about to be copied, or opened in another tab, takes the form that any host accepts.
 * @param {Event} event
 */
function prepareToLeave(event) {
  const anchor = anchorOf(event);
  const suffix = suffixFor(anchor?.getAttribute("href")?.match(/^\?([^#]*)$/)?.[1] ?? "");
  // Without the "?" it would inherit this page's query, which counts for more than a fragment.
  if (suffix.startsWith("#")) anchor?.setAttribute("href", `?${suffix}`);
}

function showAddressedTab() {
  revisit(currentPlace() || tabOf(addressedText()));
}

export class Address {
  #explorer;
  #playback;
  #first;
  /** "1" or "paused" in the compact view for an iframe. */
  #embedded = shellKeys(addressedText())
    .get("embed")
    ?.match(/^(1|paused)$/)?.[0];
  #writer = new EntryWriter();
  /**
   * The current entry's universe, with the keys of its comparison. It is null if the address has not opened.
   * @type {string | null}
   */
  #link = null;
  /** @type {string | null} the keys for the generation and the colouring that the address amounts to */
  #keys = "";
  #text = addressedText();
  /** Whether the current entry was pushed for a link on another tab, and still awaits its universe. */
  #changedTab = false;

  /**
   * @param {import("../explorer/explorer.js").Explorer} explorer
   * @param {import("../panels/playback.js").Playback} playback
   */
  constructor(explorer, playback) {
    this.#explorer = explorer;
    this.#playback = playback;
    this.#first = explorer.state.position.link;
  }

  /** Opens what the address names, and from then on keeps the address and the screen in step. */
  follow() {
    const { state, settled, undoStack } = this.#explorer;
    history.scrollRestoration = "manual";
    document.documentElement.classList.toggle("embedded", Boolean(this.#embedded));
    showAddressedTab();
    state.universe.subscribe(({ link }) => {
      if (state.origin !== "address") this.#link ??= "";
      else {
        this.#link = link + state.comparison.peek();
        this.#keys = screenKeys(state);
      }
    });

    const entry = currentEntry();
    const isFirst = entry ? linkOf(entry) === this.#first : ["", `?${this.#first}`].includes(this.#text);
    // The first universe only stood in for the one that was asked for, so Undo does not return to it.
    if (isFirst) this.#restore(entry);
    else this.#openEntry().then(() => undoStack.clear());
    // A permalink waits at its generation; the home page and an embedded view start playing.
    if ((entry?.playing ?? (this.#embedded === "1" || !this.#text)) && !reducedMotion.matches)
      this.#playback.play();

    effect(() => {
      const screen = this.#screenEntry();
      if (settled.value) untracked(() => this.#record(screen));
    });
    onClick("problem-dismiss", () => settled.value && this.#record(this.#screenEntry()));
    addEventListener("popstate", () => this.#showEntry());
    document.addEventListener("click", (event) => this.#followLink(event));
    for (const name of ["pointerdown", "focusin"]) document.addEventListener(name, prepareToLeave);
    this.#offerWholePage();
  }

  /** Restores what an entry knows of its universe besides the link. @param {Entry | null} entry */
  #restore(entry) {
    const { state } = this.#explorer;
    if (entry?.savedAt || entry?.comments)
      state.file.value = { link: entry.link, generation: entry.savedAt, comments: entry.comments };
    state.carried.value = entry?.horizon ? { link: entry.link, horizon: entry.horizon } : null;
  }

  #openEntry() {
    const entry = currentEntry();
    this.#link = null;
    this.#text = addressedText();
    // Without the batch, the new horizon would cause the universe that is being left to be written into this entry.
    return batch(() => {
      this.#restore(entry);
      return this.#explorer.navigation.openAddress(entry ? linkOf(entry) : location.href, this.#first);
    });
  }

  /** Shows the entry that Back or Forward has reached. */
  #showEntry() {
    this.#changedTab = false;
    showAddressedTab();
    const entry = currentEntry();
    const { state, settled } = this.#explorer;
    // Between two tabs of one universe, a run goes on.
    const running = entry?.playing && this.#playback.playing.value;
    const onScreen = entry
      ? settled.value &&
        entry.link + entry.comparison === this.#link &&
        (running || entry.keys === screenKeys(state))
      : addressedText() === this.#text;
    this.#text = addressedText();
    if (!onScreen) this.#openEntry();
    if (entry?.playing) this.#playback.play();
    else if (entry) this.#playback.pause();
  }

  /** An entry for what is on screen. An effect that asks runs again when that changes. @returns {Entry} */
  #screenEntry() {
    const { state } = this.#explorer;
    return {
      link: state.universe.value.link,
      keys: screenKeys(state),
      comparison: state.comparison.value,
      playing: this.#playback.playing.value,
      savedAt: state.savedAt,
      comments: state.comments,
      horizon: state.horizon(),
    };
  }

  /**
   * Writes the screen into the history: as a new entry for another universe, and otherwise into the current one.
   * @param {Entry} entry
   */
  #record(entry) {
    // A bad address stays while its error does, so that it can be mended.
    if (this.#link === null && !byId("problem").hidden) return;
    const { state } = this.#explorer;
    const { link, comparison, playing } = entry;
    const { address } = state.universe.value;
    const named = link + comparison;
    // No generation would stay true of a running universe.
    const shownKeys = playing ? state.frame.value.keys.view + state.look.value : entry.keys;
    const embedKey = this.#embedded ? `&embed=${this.#embedded}` : "";
    const at = (/** @type {string} */ place) =>
      bareAddress() + suffixFor(address + comparison + shownKeys + embedKey, place);
    const write = (/** @type {"pushState" | "replaceState"} */ how, /** @type {string} */ url) => {
      // Other parts of the page may keep their own state in the entry.
      writeEntry(how, how === "pushState" ? entry : { ...history.state, ...entry }, url);
      this.#text = addressedText();
      this.#keys = shownKeys;
      this.#offerWholePage();
    };
    // Revisions come too fast for an entry each. Clearing the keys makes the current entry's address be rewritten.
    if (named !== this.#link && state.origin === "revision") [this.#link, this.#keys] = [named, null];
    if (named !== this.#link || this.#changedTab) {
      flushWrites();
      const place = (this.#changedTab && currentPlace()) || tabPlace(comparison);
      const how = this.#embedded || this.#changedTab ? "replaceState" : "pushState";
      [this.#link, this.#changedTab] = [named, false];
      return write(how, at(place));
    }
    // An address that is still true stays as it was typed.
    const url = () => (shownKeys === this.#keys ? location.href : at(currentPlace() || tabPlace(comparison)));
    const lag = link === address ? LAG : LAG_WITH_LARGE_DRAWING;
    const delay = playing && shownKeys === this.#keys ? lag.playing : lag.paused;
    this.#writer.request(() => write("replaceState", url()), delay);
  }

  /** Follows a link within the site, without loading the page again. @param {MouseEvent} event */
  #followLink(event) {
    const anchor = anchorOf(event);
    const href = anchor?.getAttribute("href") ?? "";
    if (!/^[?#]/.test(href) || opensElsewhere(event)) return;
    event.preventDefault();
    flushWrites();
    if (href.startsWith("#")) return this.#goTo(anchor?.hash.slice(1) ?? "");
    const tab = tabOf(href);
    this.#changedTab = Boolean(tab) || !stageIsShown();
    // The entry is pushed at once, or Back would skip the tab that is left until the engine had answered.
    if (this.#changedTab) history.pushState(null, "", bareAddress() + href);
    this.#text = addressedText();
    if (tab) reveal(tab);
    else if (this.#changedTab) showTab("life");
    if (this.#changedTab) byId("overlay").focus({ preventScroll: true });
    byId("field").scrollIntoView({ block: "nearest" });
    this.#explorer.navigation.open(href, anchor ? horizonAt(anchor) : undefined);
    if (!reducedMotion.matches) this.#playback.play();
  }

  /** @param {string} place percent-encoded */
  #goTo(place) {
    if (place !== currentPlace()) writeEntry("pushState", currentEntry(), addressAt(place));
    reveal(place);
  }

  /** Points the embedded view's link at the same universe in the full page. */
  #offerWholePage() {
    const href = location.href.replace(/\bembed=(1|paused)/, "").replace(/&(?=#|$)/, "");
    byId("open-explorer").setAttribute("href", href);
  }
}
