// The share panel's buttons that save the subject as a picture or a file.

import { tableOf } from "../engine/tables.js";
import { byId, control, onChange, onClick } from "../shell/dom.js";
import { stageIsShown } from "../shell/tabs.js";
import { TaskButton } from "../shell/task-button.js";
import { copy, download } from "../shell/transfer.js";
import { gif, png } from "./image-export.js";

/**
 * @import { Explorer } from "../explorer/explorer.js"
 * @import { TaskOptions } from "../shell/task-button.js"
 */

/** A number field's value. If that is invalid, the browser says why and this throws. @param {string} id */
function validNumber(id) {
  if (!control(id).reportValidity()) throw new DOMException("The browser has said why.", "AbortError");
  return control(id).valueAsNumber;
}

/**
 * The text of a pattern file of the generation on screen.
 * @param {Explorer} explorer
 * @param {"rle" | "cells"} kind
 * @param {TaskOptions} [options]
 */
function patternOf(explorer, kind, options) {
  const args = (/** @type {Frame} */ { generation }) => ({
    generation,
    kind,
    saved_at: explorer.state.savedAt,
    comments: explorer.state.comments?.lines,
  });
  return explorer.ask("pattern_file", args, options);
}

/**
 * The text of a file of the cells on screen, with their properties if those are at hand.
 * @param {Explorer} explorer
 * @param {"geojson" | "csv"} kind
 * @param {TaskOptions} options
 */
async function cellsOf(explorer, kind, options) {
  const table = await tableOf(explorer.state.universe.value.space.digest);
  return explorer.ask("cell_file", ({ generation }) => ({ generation, kind, table: table?.text }), options);
}

/**
 * The text of a collection that holds an explorer's universe under the name that is typed, with claims if it has
 * been identified.
 * @param {Explorer} explorer
 * @param {boolean} atGeneration
 * @param {TaskOptions} [options]
 */
export function collectionOf(explorer, atGeneration, options) {
  const [{ state }, name] = [explorer, control("shelve-name").value];
  const args = (/** @type {Frame} */ { generation }) => ({
    name,
    generation: atGeneration ? generation : 0,
    horizon: state.identified?.link === state.position.link ? state.identified.horizon : null,
  });
  return explorer.ask("collection", args, options);
}

/**
 * @param {import("./subject.js").Subject} subject
 * @param {import("./playback.js").Playback} playback
 * @param {import("../field/field.js").Field} field
 */
export function setUpFiles(subject, playback, field) {
  // The buttons are disabled while there is none.
  const current = () => /** @type {Explorer} */ (subject.explorer.value);
  const framing = () => ({
    width: validNumber("picture-width"),
    part: control("picture-part").checked && stageIsShown() ? field.partInView : null,
  });

  /**
   * Makes a button save what `make` returns as a file.
   * @param {string} id of the button
   * @param {string} extension
   * @param {(explorer: Explorer, options: TaskOptions) => Promise<BlobPart>} make
   */
  function addSaveButton(id, extension, make) {
    const task = new TaskButton(byId(id), "Cancel", byId("share-progress"));
    onClick(id, () =>
      task.toggle(async (options) => {
        const explorer = current();
        await explorer.idle();
        const name = `meshlife-${explorer.state.position.generation}.${extension}`;
        const content = await make(explorer, options);
        // Cancel may have come after the last step that heeds it.
        options.signal.throwIfAborted();
        download(name, content);
      }),
    );
    byId("share-dialog").addEventListener("close", () => task.stop());
    onChange("share-which", () => task.stop());
  }

  addSaveButton("save-png", "png", ({ state }, options) => png(state, framing(), options));
  addSaveButton("save-gif", "gif", (explorer, options) => {
    const settings = {
      ...framing(),
      frames: validNumber("animation-frames"),
      speed: playback.speed,
      turns: control("picture-turns").checked,
    };
    return gif(explorer, settings, options);
  });
  addSaveButton("save-svg", "svg", (explorer, options) => {
    const settings = { ...framing(), horizon: explorer.state.horizon(), look: explorer.state.look.value };
    return explorer.ask("svg", ({ generation, view }) => ({ generation, view, ...settings }), options);
  });
  for (const id of ["save-json", "save-own"])
    addSaveButton(id, "json", (explorer, options) => collectionOf(explorer, true, options));
  addSaveButton("save-csv", "csv", (explorer, options) =>
    explorer.ask("series_csv", ({ reached }) => ({ last: reached }), options),
  );
  addSaveButton("save-cells-geojson", "geojson", (explorer, options) =>
    cellsOf(explorer, "geojson", options),
  );
  addSaveButton("save-cells-csv", "cells.csv", (explorer, options) => cellsOf(explorer, "csv", options));
  addSaveButton("save-rle", "rle", (explorer, options) => patternOf(explorer, "rle", options));
  addSaveButton("save-cells", "cells", (explorer, options) => patternOf(explorer, "cells", options));
  onClick("copy-rle", () => copy(patternOf(current(), "rle"), "RLE"));
}
