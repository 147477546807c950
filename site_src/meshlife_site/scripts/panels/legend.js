// What the colours of a picture mean.

import { element } from "../shell/dom.js";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills a list with a legend's labelled colours, unless it shows them already.
 * @param {Element} list
 * @param {ColouredCells["legend"]} legend
 */
export function showSwatches(list, legend) {
  if (shown.get(list) === String(legend)) return;
  shown.set(list, String(legend));
  const items = legend
    .filter(([label]) => label)
    .map(([label, colour]) => {
      const swatch = element("i");
      swatch.style.background = colour;
      return element("li", {}, swatch, label);
    });
  list.replaceChildren(...items);
}
