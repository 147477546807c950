// The line of text that says how to use the tool in hand.

/** @type {Record<string, string>} */
const HINTS = {
  flip: "Click a cell to flip it. Drag to pan.",
  paint: "Drag to bring cells to life.",
  erase: "Drag to clear cells.",
  inspect: "Choose a cell to see its next step.",
  select: "Drag out a box, then drag it.",
  stamp: "Click to set it down.",
  pan: "Drag to pan. The wheel or two fingers zoom.",
};

/** On a sphere, these replace the hints about panning. @type {Record<string, string>} */
const TURNING_HINTS = {
  flip: "Drag to turn it.",
  pan: "Drag to turn it. The wheel or two fingers zoom.",
  other: "Drag from outside to turn it.",
};

/**
 * @param {string} tool
 * @param {string | undefined} state the name of the state to paint, if the law names its states
 * @param {boolean} isSphere
 */
export function hintFor(tool, state, isSphere) {
  /** @type {Record<string, string>} */
  const hints = state
    ? { ...HINTS, flip: `Click a cell to make it ${state}. Drag to pan.`, paint: `Drag to paint ${state}.` }
    : HINTS;
  if (!isSphere) return hints[tool];
  return `${hints[tool].replace(/Drag to pan.*/, "")} ${TURNING_HINTS[tool] ?? TURNING_HINTS.other}`.trim();
}
