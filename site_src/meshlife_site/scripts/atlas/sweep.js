// The sweep that the build measured. Python has worked out every mark and both halves of every link.

/**
 * @typedef {object} Mark
 * @property {string} text
 * @property {string} shade
 * @property {string} spoken
 *
 * @typedef {object} Sweep rows go by space, then law, then density, then soup
 * @property {number} gens
 * @property {string[]} laws
 * @property {string[]} spaces
 * @property {string[]} densities
 * @property {number} soups
 * @property {string[]} link_heads by space and law
 * @property {string[]} starts by space, density and soup
 * @property {string[]} seeds by space and soup
 * @property {Mark[]} marks
 * @property {Record<string, ArrayLike<number>>} squares
 * @property {number} bestLaw
 * @property {string[]} kindNames
 * @property {ArrayLike<number>} kinds
 * @property {ArrayLike<number>} periods 0 for an unsettled trajectory
 * @property {ArrayLike<number>} transients
 * @property {ArrayLike<number>} scores
 *
 * @typedef {object} Filter 0 stands for all, and k for the kth alone
 * @property {number} space
 * @property {number} density
 *
 * @typedef {object} Outcome
 * @property {string} kind
 * @property {number | null} period
 * @property {number | null} transient
 * @property {number} score
 *
 * @typedef {Outcome & {name: string, link: string}} Trajectory
 */

/** Baked scores have 32 bits. */
const SCORE_TOLERANCE = 1e-6;

/** @param {Sweep} sweep @param {string} shading @param {Filter} filter @param {number} law */
export function markOf(sweep, shading, { space, density }, law) {
  const view = space * (sweep.densities.length + 1) + density;
  return sweep.marks[sweep.squares[shading][view * sweep.laws.length + law]];
}

/** @param {string[]} all @param {number} choice */
const chosen = (all, choice) => (choice ? [choice - 1] : [...all.keys()]);

/**
 * The trajectories of one square.
 * @param {Sweep} sweep @param {Filter} filter @param {number} law
 * @returns {Trajectory[]}
 */
export function trajectoriesOf(sweep, filter, law) {
  const startsPerSpace = sweep.densities.length * sweep.soups;
  const trajectories = [];
  for (const space of chosen(sweep.spaces, filter.space)) {
    const head = space * sweep.laws.length + law;
    for (const density of chosen(sweep.densities, filter.density)) {
      for (let soup = 0; soup < sweep.soups; soup++) {
        const start = density * sweep.soups + soup;
        const row = head * startsPerSpace + start;
        const seed = sweep.seeds[space * sweep.soups + soup];
        trajectories.push({
          name: `${sweep.spaces[space]} · ${sweep.densities[density]} · ${seed}`,
          link: `${sweep.link_heads[head]}&${sweep.starts[space * startsPerSpace + start]}`,
          kind: sweep.kindNames[sweep.kinds[row]],
          period: sweep.periods[row] || null,
          transient: sweep.periods[row] ? sweep.transients[row] : null,
          score: sweep.scores[row],
        });
      }
    }
  }
  return trajectories;
}

/** @param {Outcome} baked @param {Outcome} measured */
export function agree(baked, measured) {
  return (
    baked.kind === measured.kind &&
    baked.period === measured.period &&
    baked.transient === measured.transient &&
    Math.abs(baked.score - measured.score) < SCORE_TOLERANCE
  );
}
