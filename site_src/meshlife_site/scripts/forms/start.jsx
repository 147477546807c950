// The Start drawer's choice of generation 0.

import { control } from "../shell/dom.js";
import { Die, freshSeed, NumberField, Options, TextField } from "./controls.jsx";
import { useDraft } from "./draft.js";

/** @param {{explorer: import("../explorer/explorer.js").Explorer}} props */
export function StartForm({ explorer: { state, navigation } }) {
  const { kind, kinds, patterns, seed, density } = state.universe.value.start;
  const keep = () => control("keep-settings").checked && Boolean(state.universe.value.space.lattice);
  const { field } = useDraft(kind, (chosen) => navigation.change("start", { kind: chosen, keep: keep() }));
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
      <div class="row">
        <TextField control={seed} apply={apply(seed)} />
        <NumberField control={density} apply={apply(density)} />
        <Die label="Roll a soup" shortcut="N" roll={() => apply(seed)(freshSeed())} />
      </div>
    </>
  );
}
