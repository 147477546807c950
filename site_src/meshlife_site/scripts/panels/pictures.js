// PNG and GIF files of the whole torus, drawn as the stage draws it.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { EngineError } from "../engine/client.js";
import { Raster } from "../field/raster.js";
import { breathe, element } from "../shell/dom.js";

const LONGEST_SIDE = { png: 8192, gif: 2048 };
const BAND_PIXELS = 400_000;
const FRAMES_AT_ONCE = 4;
const FASTEST_GIF = 50; // frames a second; browsers slow down anything faster

/**
 * @typedef {{signal: AbortSignal, onUpdate: (update: {share: number}) => void}} Options
 * @typedef {import("../explorer/explorer.js").Explorer} Explorer
 */

/**
 * @param {import("../field/tilings.js").Tiling} tiling
 * @param {number} width
 * @param {"png" | "gif"} format
 * @returns {Viewport}
 */
function wholeTorus(tiling, width, format) {
  const scale = width / tiling.width;
  const height = Math.max(1, Math.round(tiling.height * scale));
  if (!Number.isInteger(width) || width < 1 || Math.max(width, height) > LONGEST_SIDE[format]) {
    const limit = `The sides of a ${format.toUpperCase()} are whole numbers up to ${LONGEST_SIDE[format]}`;
    throw new EngineError(`${limit}, and this one would be ${width} × ${height} pixels. Change the width.`);
  }
  return { left: 0, top: 0, width, height, scale };
}

/**
 * @param {Explorer} explorer
 * @param {number} width
 * @param {Options} options
 * @returns {Promise<Blob>}
 */
export async function png({ tiling, frame }, width, { signal, onUpdate }) {
  const view = wholeTorus(tiling, width, "png");
  const canvas = element("canvas", { width, height: view.height });
  const rows = Math.ceil(BAND_PIXELS / width);
  for (let row = 0; row < view.height; row += rows) {
    const band = new Raster(tiling, {
      ...view,
      top: row / view.scale,
      height: Math.min(rows, view.height - row),
    });
    band.mapFor();
    canvas.getContext("2d")?.putImageData(band.coloured(frame), 0, row);
    onUpdate({ share: row / view.height });
    await breathe();
    signal.throwIfAborted();
  }
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new EngineError("This browser cannot make so large a picture. Choose a smaller width.");
  return blob;
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {Explorer} explorer
 * @param {{width: number, frames: number, speed: number}} settings
 * @param {Options} options
 */
export async function gif(
  engine,
  { tiling, frame, world, view },
  { width, frames, speed },
  { signal, onUpdate },
) {
  const raster = new Raster(tiling, wholeTorus(tiling, width, "gif"));
  raster.mapFor();
  const [encoder, delay] = [GIFEncoder(), 1000 / Math.min(speed, FASTEST_GIF)];
  for (let done = 0; done < frames; done += FRAMES_AT_ONCE) {
    const count = Math.min(FRAMES_AT_ONCE, frames - done);
    const args = { link: world.link, generation: frame.generation + done, count, view };
    for (const colouring of await engine.call("film", args, { signal })) {
      const { data, height } = raster.coloured(colouring);
      const palette = quantize(data, 256);
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
      await breathe();
    }
    onUpdate({ share: done / frames });
  }
  encoder.finish();
  return encoder.bytes();
}
