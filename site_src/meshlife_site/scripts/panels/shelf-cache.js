// What the engine last said of the shelf, and the pictures that it drew, so that the shelf shows before it has loaded.
// None of it is the visitor's data: whatever is missing, or cannot be stored, the engine makes again.

import { resultOf, storeNamed } from "../engine/database.js";

const withStore = storeNamed("shelf");
const LISTING = "listing";

/** @type {Map<string, string>} this tab's, by an entry's key */
const pictures = new Map();

/**
 * Stores the listing of a shelf's text, and drops the pictures of entries that have gone.
 * @param {string} stored
 * @param {ShelfEntry[]} entries
 */
export function keepListing(stored, entries) {
  const wanted = new Set([LISTING, ...entries.map(({ key }) => key)]);
  withStore(async (store) => {
    store.put({ stored, entries }, LISTING);
    for (const key of await resultOf(store.getAllKeys())) if (!wanted.has(String(key))) store.delete(key);
  }).catch(() => {});
}

/**
 * The entries of a stored shelf. Where the engine has not listed this very text, they are bare names and links.
 * @param {string} stored
 * @returns {Promise<ShelfEntry[]>}
 */
export async function recallListing(stored) {
  const listing = await withStore((store) => resultOf(store.get(LISTING))).catch(() => undefined);
  if (listing?.stored === stored) return listing.entries;
  try {
    const bare = { facts: [], key: "", generation: 0, gens: null, text: "" };
    return JSON.parse(stored).specimens.map((/** @type {Record<string, string>} */ { name, link }) => ({
      ...bare,
      name: String(name),
      // A link in any other form, such as a whole address, waits for the engine to read it.
      query: /^\w+=\S*$/.test(link) ? link : "",
    }));
  } catch {
    return []; // The engine will say what is wrong with it.
  }
}

/** @param {string} key @param {string} url */
export function keepPicture(key, url) {
  pictures.set(key, url);
  withStore((store) => resultOf(store.put({ url }, key))).catch(() => {});
}

/**
 * Loads the stored pictures of some entries, and returns all that are known.
 * @param {string[]} keys
 * @returns {Promise<ReadonlyMap<string, string>>}
 */
export async function recallPictures(keys) {
  const missing = keys.filter((key) => key && !pictures.has(key));
  if (!missing.length) return pictures;
  await withStore((store) =>
    Promise.all(
      missing.map(async (key) => {
        const kept = await resultOf(store.get(key));
        if (kept) pictures.set(key, kept.url);
      }),
    ),
  ).catch(() => {});
  return pictures;
}
