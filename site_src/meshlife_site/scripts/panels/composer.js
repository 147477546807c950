// The Law drawer: one rule in counts, or three with their gates.

import { all, byId, choose, onChange, onClick, showMarkup } from "../shell/dom.js";
import { freshSeed, onSettings } from "./settings.js";

/** The `data-part` elements inside one, by name. @param {string} id */
const partsOf = (id) =>
  Object.fromEntries(all("[data-part]", byId(id)).map((part) => [part.dataset.part, part]));

/** @param {import("../explorer/explorer.js").Explorer} explorer */
export function setUpComposer(explorer) {
  onChange("law-kind", (kind) => explorer.change("layered", { layered: kind === "layered" }));
  onClick("roll-law", () => explorer.change("roll_law", { seed: freshSeed() }));
  for (const button of all("[data-borrow]")) {
    button.addEventListener("click", () => explorer.change("borrow", { link: button.dataset.borrow }));
  }

  const gates = [0, 1].map((gate) => {
    const parts = partsOf(`gate-${gate}`);
    const { radius, threshold, fraction } = parts;
    radius.addEventListener("change", () =>
      explorer.change("radius", { gate, radius: Number(radius.value) }),
    );
    threshold.addEventListener("input", () => {
      fraction.textContent = `${threshold.value} / ${threshold.max}`;
    });
    threshold.addEventListener("change", () => {
      explorer.change("threshold", { gate, threshold: threshold.valueAsNumber });
    });
    return parts;
  });

  const levels = [0, 1, 2].map((level) => {
    const parts = partsOf(`level-${level}`);
    parts.notation.addEventListener("change", () =>
      explorer.change("rule", { level, text: parts.notation.value }),
    );
    const rows = all(".counts", byId(`level-${level}`)).map((row) => all("button", row));
    rows.forEach((buttons, row) => {
      buttons.forEach((button, count) => {
        button.addEventListener("click", () => explorer.change("toggle", { level, row, count }));
      });
    });
    return { parts, rows };
  });

  let unfolded = "";
  onSettings(explorer, ({ law, space }, fill) => {
    const kind = law.gates.length ? "layered" : "plain";
    choose("law-kind", kind);
    byId("law-summary").textContent = law.levels.map(({ notation }) => notation).join(" · ");
    showMarkup(byId("composition"), law.composition);
    for (const button of all("[data-borrow]")) button.hidden = Number(button.dataset.sides) !== space.sides;

    law.gates.forEach(({ radius, threshold, size, sentence }, gate) => {
      const parts = gates[gate];
      parts.threshold.max = String(size);
      fill(parts.threshold, threshold);
      fill(parts.radius, radius);
      parts.fraction.textContent = `${parts.threshold.value} / ${size}`;
      parts.sentence.textContent = sentence;
    });

    law.levels.forEach((rule, level) => {
      const { parts, rows } = levels[level];
      parts.name.textContent = law.gates.length ? `Level ${level + 1}` : "Rule";
      parts.notation.setAttribute("aria-label", `${parts.name.textContent} as text`);
      fill(parts.notation, rule.notation);
      parts.warning.textContent = rule.warning;
      showMarkup(parts.meaning, rule.meaning);
      // On a mesh the shares are the point; elsewhere they are a footnote.
      if (unfolded !== kind + space.kind)
        parts.details.toggleAttribute("open", kind + space.kind === "plainvoronoi");
      rows.forEach((buttons, row) => {
        buttons.forEach((button, count) => {
          const unreachable = !rule.reachable.includes(count);
          button.hidden = count > space.sides;
          button.setAttribute("aria-pressed", String(rule.rows[row].includes(count)));
          button.classList.toggle("unreachable", unreachable);
          button.title = unreachable ? "The gates never send a cell with this count to this level" : "";
        });
      });
    });
    unfolded = kind + space.kind;
  });

  explorer.on("frame", () => {
    const { frame, world } = explorer;
    levels.forEach(({ parts }, level) => {
      const share = (100 * frame.levels[level]) / world.space.size;
      parts.share.textContent = frame.levels.length ? `${share.toFixed(1)}% of cells` : "";
    });
  });
}
