// What stays the same in a view while the sphere turns: the point under each pixel, and the light that falls on it.

import { baked } from "../engine/baked.js";

/** The width in pixels of the line of ground that smooths the sphere's outline. */
const RIM = 2;

export class Lens {
  #projection;
  #lights;
  #view;
  /** @type {Float32Array | undefined} */
  #points;
  /** @type {Uint32Array | undefined} for each pixel, the colour to add, and in the top byte the share to keep */
  #veil;

  /**
   * @param {import("./projections.js").Projection} projection
   * @param {LightData[]} lights
   * @param {Viewport} view measured from the middle of the picture
   */
  constructor(projection, lights, view) {
    this.#projection = projection;
    this.#lights = lights;
    this.#view = view;
  }

  /** For each pixel, x, y and z in the viewer's coordinates, or NaN off the sphere. */
  get points() {
    if (this.#points) return this.#points;
    const [{ left, top, width, height, scale }, projection] = [this.#view, this.#projection];
    const points = new Float32Array(3 * width * height).fill(Number.NaN);
    for (let row = 0; row < height; row++) {
      const y = top + (row + 0.5) / scale;
      const half = projection.radii.x * Math.sqrt(1 - (y / projection.radii.y) ** 2);
      const end = Math.min(width, (half - left) * scale - 0.5);
      for (let column = Math.max(0, Math.ceil((-half - left) * scale - 0.5)); column < end; column++) {
        const point = projection.pointAt(left + (column + 0.5) / scale, y);
        for (let axis = 0; axis < 3; axis++) points[3 * (row * width + column) + axis] = point[axis];
      }
    }
    this.#points = points;
    return points;
  }

  /** Lays the lights over a picture. @param {Uint32Array} pixels */
  light(pixels) {
    this.#veil ??= this.#paintVeil();
    const veil = this.#veil;
    for (let pixel = 0; pixel < veil.length; pixel++) {
      const kept = (veil[pixel] >>> 24) + 1;
      pixels[pixel] = 0xff000000 | (scaled(pixels[pixel], kept) + veil[pixel]);
    }
  }

  /** Draws the rim and the lights, and returns them in the form of `#veil`. */
  #paintVeil() {
    const [{ left, top, width, height, scale }, { radii }] = [this.#view, this.#projection];
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) return new Uint32Array();
    context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    context.ellipse(0, 0, radii.x, radii.y, 0, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: baked.ground, lineWidth: RIM / scale }).stroke();
    for (const { x, y, radius, colour, stops } of this.#lights) {
      const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
      for (const [share, opacity] of stops) {
        const alpha = Math.round(255 * opacity).toString(16);
        gradient.addColorStop(share, colour + alpha.padStart(2, "0"));
      }
      context.fillStyle = gradient;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    const veil = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    for (let pixel = 0; pixel < veil.length; pixel++) {
      const opacity = veil[pixel] >>> 24;
      veil[pixel] = ((255 - opacity) << 24) | scaled(veil[pixel], opacity);
    }
    return veil;
  }
}

/**
 * A pixel's red, green and blue at so many 256ths of their strength.
 * @type {(pixel: number, share: number) => number}
 */
const scaled = (pixel, share) =>
  ((Math.imul(pixel & 0xff00ff, share) >>> 8) & 0xff00ff) |
  ((Math.imul(pixel & 0xff00, share) >>> 8) & 0xff00);
