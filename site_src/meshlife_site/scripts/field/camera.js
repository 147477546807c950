// Which part of the plane is in view. The plane repeats the torus without end, so there is no edge to reach.

const WIDEST = 0.4; // zoom
const MOST_PIXELS_TO_A_CELL = 160;

export class Camera {
  /** @param {import("./tilings.js").Tiling} tiling */
  constructor(tiling) {
    this.tiling = tiling;
    this.centre = { x: tiling.width / 2, y: tiling.height / 2 };
    /** At 1, the whole torus just fits. */
    this.zoom = 1;
  }

  /**
   * @param {number} width in pixels
   * @param {number} height
   * @returns {Viewport}
   */
  viewport(width, height) {
    const scale = this.zoom * Math.min(width / this.tiling.width, height / this.tiling.height);
    return {
      left: this.centre.x - width / scale / 2,
      top: this.centre.y - height / scale / 2,
      width,
      height,
      scale,
    };
  }

  /**
   * @param {number} dx in the plane's units
   * @param {number} dy
   */
  move(dx, dy) {
    this.centre = { x: this.centre.x + dx, y: this.centre.y + dy };
  }

  /**
   * @param {number} factor
   * @param {Point} fixed the point of the plane that stays where it is
   * @param {number} scale the present pixels to a unit
   */
  magnify(factor, fixed, scale) {
    const closest = Math.max(2, (this.zoom * MOST_PIXELS_TO_A_CELL) / (scale * this.tiling.pitch));
    const zoom = Math.min(closest, Math.max(WIDEST, this.zoom * factor));
    const share = 1 - this.zoom / zoom;
    this.move((fixed.x - this.centre.x) * share, (fixed.y - this.centre.y) * share);
    this.zoom = zoom;
  }
}
