// PNG and GIF files of the whole field or of a part, drawn as the stage draws it.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { EngineError } from "../engine/errors.js";
import { Raster } from "../field/raster.js";
import { union } from "../field/rectangles.js";
import { element, wait } from "../shell/dom.js";

const LONGEST_SIDE = { png: 8192, gif: 2048 };
const BAND_PIXELS = 400_000;
const FRAMES_AT_ONCE = 4;
const LONGEST_TURN = 6; // degrees from frame to frame
const FASTEST_GIF = 50; // frames a second; browsers slow down anything faster

/**
 * @typedef {import("../shell/task-button.js").TaskOptions} Options
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 * @typedef {{width: number, part: Rectangle | null}} Framing without a part, the picture shows every cell
 */

/**
 * The view for a picture of some width. It throws if the picture would be too large.
 * @param {Rectangle} bounds
 * @param {number} width
 * @param {"png" | "gif"} format
 * @returns {Viewport}
 */
function viewportOf(bounds, width, format) {
  const scale = width / bounds.width;
  const height = Math.max(1, Math.round(bounds.height * scale));
  if (!Number.isInteger(width) || width < 1 || Math.max(width, height) > LONGEST_SIDE[format]) {
    const limit = `The sides of a ${format.toUpperCase()} are whole numbers up to ${LONGEST_SIDE[format]}`;
    throw new EngineError(`${limit}, and this one would be ${width} × ${height} pixels. Change the width.`);
  }
  return { left: bounds.left, top: bounds.top, width, height, scale };
}

/**
 * Draws the frame on screen, a band at a time so that the page stays responsive.
 * @param {import("../explorer/state.js").State} state
 * @param {Framing} framing
 * @param {Options} options
 * @returns {Promise<Blob>}
 */
export async function png(state, { width, part }, { signal, onUpdate }) {
  const [tiling, frame] = [state.tiling.value, state.frame.value];
  const view = viewportOf(part ?? tiling.bounds(frame.cells), width, "png");
  const canvas = element("canvas", { width, height: view.height });
  const rows = Math.ceil(BAND_PIXELS / width);
  for (let row = 0; row < view.height; row += rows) {
    const band = new Raster(tiling, {
      ...view,
      top: view.top + row / view.scale,
      height: Math.min(rows, view.height - row),
    });
    band.mapFor();
    canvas.getContext("2d")?.putImageData(band.coloured(frame), 0, row);
    onUpdate({ share: row / view.height });
    await wait();
    signal.throwIfAborted();
  }
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new EngineError("This browser cannot make so large a picture. Choose a smaller width.");
  return blob;
}

/**
 * The bytes of an animation that starts at the generation on screen.
 * @param {Explorer} explorer
 * @param {Framing & {frames: number, speed: number, turns: boolean}} settings
 * @param {Options} options
 */
export async function gif({ state, caller }, { width, part, frames, speed, turns }, { signal, onUpdate }) {
  const [universe, tiling, { generation, view }] = [
    state.universe.value,
    state.tiling.value,
    state.frame.value,
  ];
  const passes = tiling.isUnbounded && !part ? 2 : 1;
  let done = 0;

  async function* colourings() {
    for (let first = 0; first < frames; first += FRAMES_AT_ONCE) {
      const count = Math.min(FRAMES_AT_ONCE, frames - first);
      const args = { generation: generation + first, count, view, horizon: state.horizon() };
      yield* await caller.about(universe, "colourings", args, { signal });
      done += count;
      onUpdate({ share: done / (passes * frames) });
    }
  }

  // On the plane, a first pass finds the box round all the frames, so that none of them need be held.
  const bounds = part ?? (tiling.isUnbounded ? await boundsOfAll(tiling, colourings()) : tiling.bounds());
  const viewport = viewportOf(bounds, width, "gif");
  const step = turns && tiling.orientation ? Math.min(360 / frames, LONGEST_TURN) : 0;
  let [raster, turned] = [new Raster(tiling, viewport), 0];
  const [encoder, delay] = [GIFEncoder(), 1000 / Math.min(speed, FASTEST_GIF)];
  for await (const colouring of colourings()) {
    if (step) raster = turnedEastwards(tiling, viewport, step * turned++);
    raster.mapFor();
    const { data, height } = raster.coloured(colouring);
    const palette = quantize(data, 256);
    encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    await wait();
  }
  encoder.finish();
  return encoder.bytes();
}

/**
 * A raster of a sphere that has turned about its poles by so many degrees. The sphere itself is left as it was.
 * @param {import("../field/tilings.js").Tiling} tiling
 * @param {Viewport} view
 * @param {number} degrees
 */
function turnedEastwards(tiling, view, degrees) {
  const orientation = /** @type {Orientation} */ (tiling.orientation);
  tiling.face([orientation[0] - degrees, orientation[1], orientation[2]]);
  const raster = new Raster(tiling, view);
  tiling.face(orientation);
  return raster;
}

/**
 * The rectangle that holds the plane's pattern in every frame.
 * @param {import("../field/tilings.js").Tiling} tiling
 * @param {AsyncIterable<ColouredCells>} colourings
 */
async function boundsOfAll(tiling, colourings) {
  let bounds;
  for await (const { cells } of colourings) {
    if (!cells?.length) continue;
    const own = tiling.bounds(cells);
    bounds = union(bounds ?? own, own);
  }
  return bounds ?? tiling.bounds();
}
