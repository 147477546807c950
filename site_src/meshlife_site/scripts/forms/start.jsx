// The Start drawer's choice of generation 0.

import { control } from "../shell/dom.js";
import { Die, freshSeed, MenuField, NumberField, Options, TextField } from "./controls.jsx";
import { useDraft } from "./draft.js";
import { PropertyMenu } from "./properties.jsx";
import { Slider } from "./slider.jsx";

const MOST_SHARES_SHOWN = 4; // more are folded away

/** Whether a pattern is to go onto the grid and law on screen. @param {import("../explorer/state.js").State} state */
export const keepsSettings = (state) =>
  control("keep-settings").checked && Boolean(state.universe.value.space.lattice);

/** @param {{explorer: import("../explorer/explorer.js").Explorer}} props */
export function StartForm({ explorer }) {
  const { state, navigation } = explorer;
  const { kind, kinds, patterns, seed, density, shares, spark, symmetry } = state.universe.value.start;
  const rolled = state.universe.value.law.has_chance && !density.value ? "the dice" : "a soup";
  const { field } = useDraft(kind, (chosen) =>
    navigation.change("start", { kind: chosen, keep: keepsSettings(state) }),
  );
  const apply =
    (/** @type {FormControl} */ { key }) =>
    (/** @type {string} */ text) =>
      navigation.change("soup", { key, text });
  return (
    <>
      <label>
        Initial condition
        <select autocomplete="off" {...field}>
          <Options choices={kinds} />
          {Object.entries(patterns).map(([home, choices]) => (
            <optgroup key={home} label={home}>
              <Options choices={choices} />
            </optgroup>
          ))}
        </select>
      </label>
      <PropertyMenu explorer={explorer} />
      <div class="row">
        <TextField control={seed} apply={apply(seed)} />
        <NumberField control={density} apply={apply(density)} />
        <Die label={`Roll ${rolled}`} shortcut="N" roll={() => apply(seed)(freshSeed())} />
      </div>
      {symmetry && (
        <MenuField
          control={symmetry}
          apply={(text) => navigation.change("symmetry", { key: symmetry.key, text })}
        />
      )}
      {spark && (
        <MenuField control={spark} apply={(text) => navigation.change("spark", { key: spark.key, text })} />
      )}
      {shares.length > 0 && (
        <details class="mix" open={shares.length <= MOST_SHARES_SHOWN}>
          <summary>Mix of the soup’s cells</summary>
          <div class="sliders">
            {shares.map((share) => (
              <Slider
                key={share.name}
                slider={{ ...share, name: `share of ${share.name}` }}
                unit="%"
                apply={(text, gesture) => navigation.change("share", { key: share.name, text }, gesture)}
              />
            ))}
          </div>
          <button type="button" onClick={() => navigation.change("even_mix", {})}>
            Mix all stages evenly
          </button>
        </details>
      )}
    </>
  );
}
