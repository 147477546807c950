// The Space and Start drawers.

import { all, byId, choose, control, onChange, onClick } from "../shell/dom.js";

/** A fresh name for a stream. The engine makes everything else from it. */
export const freshSeed = () => Math.random().toString(36).slice(2, 7);

/**
 * Calls `show` whenever the controls may disagree with the universe, but not in the middle of a run of changes.
 * `fill` sets a field, unless the visitor is typing something else into it.
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {(world: World, fill: (input: HTMLInputElement, value: string | number) => void) => void} show
 */
export function onSettings(explorer, show) {
  /** @type {WeakSet<EventTarget>} */
  const unfinished = new WeakSet();
  document.addEventListener("input", ({ target }) => target && unfinished.add(target));
  for (const name of ["change", "focusout"]) {
    document.addEventListener(name, ({ target }) => target && unfinished.delete(target));
  }
  const update = () =>
    show(explorer.world, (input, value) => {
      if (!unfinished.has(input)) input.value = String(value);
    });
  explorer.on("settled", update);
  update();
}

/** @param {import("../explorer/explorer.js").Explorer} explorer */
export function setUpSettings(explorer) {
  const value = (/** @type {string} */ id) => control(id).value;
  onChange("space-kind", (kind) => explorer.change("space", { kind }));
  for (const [id, key] of Object.entries({ "mesh-seed": "m", sites: "n", relax: "r" })) {
    onChange(id, (text) => explorer.change("mesh", { [key]: text }));
  }
  for (const id of ["width", "height"]) {
    onChange(id, () => explorer.change("grid", { width: value("width"), height: value("height") }));
  }
  onChange("start-kind", (kind) => explorer.change("start", { kind }));
  onChange("soup-seed", (i) => explorer.change("soup", { i }));
  onChange("density", (d) => explorer.change("soup", { d }));
  onClick("roll-mesh", () => explorer.change("mesh", { m: freshSeed() }));
  onClick("roll-soup", () => explorer.change("soup", { i: freshSeed() }));

  onSettings(explorer, ({ space, law, start }, fill) => {
    const [onMesh, layered] = [space.kind === "voronoi", law.gates.length > 0];
    /** @type {Record<string, boolean>} */
    const applies = { mesh: onMesh, grid: !onMesh, layered };
    for (const part of all("[data-only]")) part.hidden = !applies[part.dataset.only ?? ""];
    byId("preset-voronoi").setAttribute("aria-current", String(onMesh && !layered));
    byId("preset-layers").setAttribute("aria-current", String(layered));

    choose("space-kind", space.kind);
    const { m, n, r } = space.fields;
    const fields = onMesh
      ? { "mesh-seed": m, sites: n, relax: r }
      : { width: space.shape[1], height: space.shape[0] };
    const values = { ...fields, "start-kind": start.kind, "soup-seed": start.seed, density: start.density };
    for (const [id, each] of Object.entries(values)) fill(control(id), each ?? "");

    const title = all("option:checked", byId("start-kind"))[0].textContent;
    const details = start.kind === "soup" ? ` “${start.seed}”, ${start.density / 10}% alive` : "";
    byId("start-summary").textContent = `${title}${details}${start.painted ? ", painted" : ""}`;
    byId("space-summary").textContent = space.description;
  });
}
