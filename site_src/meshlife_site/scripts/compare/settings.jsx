// The Compare tab's controls. The law and the start are the Life tab's, so they are changed in the same way.

import { Controls, Icon, Options } from "../forms/controls.jsx";
import { useDraft } from "../forms/draft.js";
import { Parameters } from "../forms/editor.jsx";
import { revealLaw } from "../forms/forms.jsx";
import { Slider } from "../forms/slider.jsx";
import { StartForm } from "../forms/start.jsx";
import { all, byId } from "../shell/dom.js";

/**
 * @import { Explorer } from "../explorer/explorer.js"
 * @typedef {<Name extends keyof SpaceChanges>(name: Name, values: SpaceChanges[Name]) => Promise<void>} ChangeSpaces
 */

/**
 * The links of one of the Life tab's galleries, as a menu's choices.
 * @param {string} selector
 * @param {ParentNode} within
 */
const choicesIn = (selector, within) =>
  all(selector, within).map(
    (anchor) => /** @type {[string, string]} */ ([anchor.getAttribute("href") ?? "", anchor.textContent]),
  );

/**
 * The menu over a field.
 * @param {object} props
 * @param {ComparedSpace} props.space
 * @param {number} props.place
 * @param {boolean} props.removable
 * @param {Description[]} props.visited universes of the Life tab, whose spaces can be taken as they are
 * @param {ChangeSpaces} props.change
 */
export function SpaceMenu({ space, place, removable, visited, change }) {
  const { field } = useDraft("", (link) =>
    change("choose", { place, link, as_it_is: visited.some(({ address }) => address === link) }),
  );
  return (
    <>
      <select aria-label={`Space ${place + 1}`} title={space.description} autocomplete="off" {...field}>
        <option value="">{space.title}</option>
        <optgroup label="From the Life tab">
          <Options choices={visited.map(({ address, space }) => [address, space.description])} />
        </optgroup>
        {all(":scope > div", byId("spaces")).map((group) => (
          <optgroup key={group} label={all("h3", group)[0].textContent}>
            <Options choices={choicesIn("a:not([data-exhibit=plane])", group)} />
          </optgroup>
        ))}
      </select>
      {removable && (
        <button
          type="button"
          class="quiet square"
          aria-label={`Remove ${space.title}`}
          title="Remove"
          // After the first click of a double click, another field's button lies here.
          onClick={({ detail }) => detail < 2 && change("remove", { place })}
        >
          <Icon name="close" />
        </button>
      )}
    </>
  );
}

/** @param {{comparison: ComparedSpaces, change: ChangeSpaces}} props */
export const AddSpace = ({ comparison, change }) => (
  <button
    type="button"
    class="add-space"
    disabled={!comparison.can_add}
    onClick={({ detail }) => detail < 2 && change("add", {})}
  >
    <Icon name="plus" /> Add a space
  </button>
);

/** Opens the Law drawer. It goes through the tab's link, so that Back returns here. */
function editLaw() {
  byId("life-tab").click();
  revealLaw();
}

/** @param {{explorer: Explorer, comparison: ComparedSpaces}} props */
function LawSettings({ explorer, comparison }) {
  const [{ name }, { navigation }] = [explorer.state.universe.value.law, explorer];
  const { field } = useDraft("", (link) => navigation.open(link + comparison.keys_of_spaces));
  return (
    <>
      <div class="row">
        <label>
          Law
          <select autocomplete="off" {...field}>
            <option value="">{name}</option>
            <optgroup label="Gallery of laws">
              <Options choices={choicesIn("#laws a", document)} />
            </optgroup>
          </select>
        </label>
        <button type="button" aria-label="Edit the law" onClick={editLaw}>
          Edit
        </button>
      </div>
      <Parameters explorer={explorer} />
    </>
  );
}

/** @param {{explorer: Explorer, comparison: ComparedSpaces, change: ChangeSpaces}} props */
export function Settings({ explorer, comparison, change }) {
  const { start } = explorer.state.universe.value;
  const { density } = start;
  return (
    <>
      <LawSettings explorer={explorer} comparison={comparison} />
      {density.value && (
        <div class="sliders">
          <Slider
            slider={{
              name: "density",
              value: density.value,
              low: "0",
              high: "1000",
              step: "1",
              has_range: true,
            }}
            unit="‰"
            apply={(text, gesture) => explorer.navigation.change("soup", { key: density.key, text }, gesture)}
          />
        </div>
      )}
      <Controls controls={comparison.controls} apply={(key, text) => change("adjust", { key, text })} />
      <AddSpace comparison={comparison} change={change} />
      <details class="drawer">
        <summary>
          <span class="drawer-title">Start</span> <span class="drawer-value">{start.description}</span>
        </summary>
        <div class="drawer-body">
          <StartForm explorer={explorer} />
        </div>
      </details>
    </>
  );
}
