// What a visitor is told when the engine cannot run.

export const UNSUPPORTED =
  "This browser cannot run the engine. Use a current Firefox, Chrome, Edge or Safari, with WebAssembly allowed.";

export const OUT_OF_MEMORY = "The engine ran out of memory. Close other tabs, then try again.";

const FETCH_AGAIN = "Reload the page. If this is a saved copy of the site, copy or build all of it again.";

/** @param {string} name */
export const missing = (name) =>
  `A file of the engine (${name}) could not be loaded. Check your connection. ${FETCH_AGAIN}`;

/** @param {string} name */
export const damaged = (name) => `A file of the engine (${name}) is damaged or incomplete. ${FETCH_AGAIN}`;

/** @param {unknown} cause */
export function crashed(cause) {
  // A Python traceback ends with its cause.
  const detail = String(cause).trim().split("\n").at(-1) ?? "";
  if (/out of memory|MemoryError|allocat|\bOOM\b/i.test(detail)) return OUT_OF_MEMORY;
  return `The engine stopped unexpectedly (${detail.slice(0, 200)}). Try again, or reload the page.`;
}
