// The share panel's link and embed code. They follow the screen, and need no engine.

import { effect } from "@preact/signals";
import { baked } from "../engine/baked.js";
import { byId, control, element, onChange, onClick } from "../shell/dom.js";
import { bareAddress, suffixFor } from "../shell/place.js";
import { copy } from "../shell/transfer.js";

/** @import { Subject } from "./subject.js" */

/** Where others can open this page, if anywhere. A file's address would show the visitor's folders. */
function publicAddress() {
  return location.protocol.startsWith("http")
    ? bareAddress()
    : (document.documentElement.dataset.publicUrl ?? "");
}

/**
 * The HTML of an iframe that shows a link.
 * @param {string} link
 * @param {string} title
 * @param {boolean} paused
 * @param {boolean} isWide whether it holds several fields
 */
function embedCode(link, title, paused, isWide) {
  // The attributes serve where a host strips styles.
  const src = `${link}&embed=${paused ? "paused" : 1}`;
  const frame = element("iframe", { src, title, width: "100%", height: "560" });
  const size = isWide
    ? "max-width:960px;height:640px"
    : "max-width:640px;height:auto;min-height:440px;aspect-ratio:8/9";
  frame.setAttribute("style", `border:0;${size}`);
  frame.setAttribute("allow", "fullscreen");
  return frame.outerHTML;
}

/** Whether a digest names a space that this site does not bring with it. @param {string | null} digest */
const isVisitorsOwn = (digest) =>
  digest !== null && !baked.space_digests.includes(digest) && !baked.collection.includes(digest);

/** The subject's link. It is empty while the subject opens, and if its drawing is too large. @param {Subject} subject */
function linkOf(subject) {
  const state = subject.explorer.value?.state;
  if (!state || state.awaited.value) return "";
  const [{ link, address }, { keys }] = [state.universe.value, state.frame.value];
  if (link !== address) return "";
  const comparison = subject.compared.value ? state.comparison.value : "";
  const generation = control("share-at").checked ? keys.generation : "";
  return publicAddress() + suffixFor(link + comparison + generation + keys.view + state.look.value);
}

/** Fills in the link and the embed code, and says what keeps others from opening them. @param {Subject} subject */
function showLinks(subject) {
  const link = linkOf(subject);
  control("share-link").value = control("share-embed").value = link;
  const universe = subject.explorer.value?.state.universe.value;
  if (!universe) return;
  const compared = subject.compared.value;
  const isPublic = Boolean(publicAddress());
  const tooLarge = universe.link !== universe.address;
  const needsFile = [universe.space.digest, ...(compared ?? [])].some(isVisitorsOwn);
  byId("share-compared-own").hidden = !compared || !needsFile;
  byId("share-links").hidden = tooLarge;
  byId("share-embed-row").hidden = byId("share-paused-row").hidden = !isPublic || needsFile;
  byId("share-query-only").hidden = isPublic || needsFile;
  byId("share-own").hidden = tooLarge || !needsFile;
  byId("share-too-large").hidden = !tooLarge;
  control("copy-link").disabled = control("copy-embed").disabled = !link;
  if (!link) return;
  const title = compared ? subject.name.value : universe.space.description;
  control("share-embed").value = embedCode(link, title, control("share-paused").checked, Boolean(compared));
}

/**
 * @param {Subject} subject
 * @param {import("@preact/signals").Signal<boolean>} open whether the panel is
 */
export function setUpLinks(subject, open) {
  effect(() => {
    if (open.value) showLinks(subject);
  });
  for (const id of ["share-at", "share-paused"]) onChange(id, () => showLinks(subject));
  onClick("copy-link", () => copy(control("share-link").value, "Link"));
  onClick("copy-embed", () => copy(control("share-embed").value, "Embed code"));
}
