const MOST_STEPS = 500;
const MOST_CHARACTERS = 32 << 20;

/** @typedef {{link: string, generation: number}} Moment */

/** The universes left behind. A link holds its drawing, so these are all that Undo and Redo need. */
export class Moments {
  /** @type {Moment[]} */
  past = [];
  /** @type {Moment[]} */
  future = [];

  /** @param {Moment} moment */
  leave(moment) {
    this.past.push(moment);
    this.future = [];
    const characters = () => this.past.reduce((sum, { link }) => sum + link.length, 0);
    while (this.past.length > MOST_STEPS || characters() > MOST_CHARACTERS) this.past.shift();
  }

  /**
   * @param {"past" | "future"} direction whose latest moment is now on screen
   * @param {Moment} left
   */
  arrived(direction, left) {
    this[direction].pop();
    this[direction === "past" ? "future" : "past"].push(left);
  }
}
