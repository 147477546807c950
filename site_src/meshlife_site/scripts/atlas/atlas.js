// The map of the laws: colouring it, filtering it, and choosing a square by pointer or arrow keys.

import { baked } from "../engine/baked.js";
import { Listing } from "./listing.js";
import { markOf, trajectoriesOf } from "./sweep.js";

/** @type {Record<string, [number, number]>} rows down, columns across */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {import("../engine/client.js").Engine} engine */
export function setUpAtlas(engine) {
  /** @type {import("./sweep.js").Sweep | null} */
  const sweep = baked.atlas;
  if (!sweep) return;
  const map = /** @type {HTMLTableElement} */ (document.getElementById("atlas-map"));
  const [shading, space, density] = ["shading", "space", "density"].map(
    (name) => /** @type {HTMLSelectElement} */ (document.getElementById(`atlas-${name}`)),
  );
  const squares = [...map.querySelectorAll("button")];
  const listing = new Listing(engine, sweep.gens);
  let law = sweep.bestLaw;

  const show = () => {
    const filter = { space: space.selectedIndex, density: density.selectedIndex };
    for (const square of squares) {
      const own = Number(square.dataset.law);
      const mark = markOf(sweep, shading.value, filter, own);
      square.textContent = mark.text;
      square.dataset.shade = mark.shade;
      square.ariaLabel = `${sweep.laws[own]}: ${mark.spoken}`;
      square.ariaPressed = String(own === law);
      square.tabIndex = own === law ? 0 : -1;
    }
    for (const legend of document.querySelectorAll("[data-legend]")) {
      legend.toggleAttribute("hidden", legend.getAttribute("data-legend") !== shading.value);
    }
    listing.show(
      sweep.laws[law],
      trajectoriesOf(sweep, filter, law),
      shading.value === "period" ? "period" : "score",
    );
  };

  /** @param {HTMLButtonElement} square */
  const choose = (square) => {
    law = Number(square.dataset.law);
    show();
    square.focus();
  };

  for (const select of [shading, space, density]) select.addEventListener("change", show);
  for (const square of squares) {
    square.addEventListener("click", () => {
      choose(square);
      // On a short screen, the answer to the click would otherwise be out of sight.
      document.querySelector(".atlas-square-head")?.scrollIntoView({ block: "nearest" });
    });
    square.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      choose(nextSquare(map, square, ARROWS[event.key]));
    });
  }
  show();
}

/**
 * The nearest square in a direction, across any gaps; at the map's edge, the same one.
 * @param {HTMLTableElement} map @param {HTMLButtonElement} square @param {[number, number]} direction
 */
function nextSquare(map, square, [down, across]) {
  /** @type {HTMLTableCellElement | undefined} */
  let cell = /** @type {HTMLTableCellElement} */ (square.parentElement);
  while (cell) {
    const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    cell = map.rows[row.rowIndex + down]?.cells[cell.cellIndex + across];
    const found = cell?.querySelector("button");
    if (found) return found;
  }
  return square;
}
