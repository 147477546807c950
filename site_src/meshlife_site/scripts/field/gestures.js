// Pointers on the field. One finger, pen or button uses the tool; two fingers, the wheel and the middle
// button move the view.

const TAP_PIXELS = 6;
const WHEEL_UNITS = [1, 16, 400]; // pixels to a pixel, a line and a page

/**
 * What a press does. Without `drag`, dragging pans; `tap` is a press that did not move.
 * @typedef {object} Press
 * @property {(point: Point) => void} [drag]
 * @property {() => void} [tap]
 * @property {() => void} [end]
 */

/**
 * @param {import("./field.js").Field} field
 * @param {{press: (point: Point) => Press, hover: (point: Point | null) => void}} tool
 */
export function listenToPointers(field, tool) {
  const { overlay } = field;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {{press?: Press, from: PointerEvent, moved: boolean} | undefined} */
  let single;

  const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  overlay.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    overlay.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    single?.press?.end?.();
    single = pointers.size === 1 ? { from: event, moved: false } : undefined;
    // A finger may be the first of two, so it does nothing until it moves or lifts.
    if (single && event.button === 1) single.press = {};
    else if (single && event.pointerType !== "touch") single.press = tool.press(field.pointAt(event));
  });

  overlay.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return tool.hover(field.pointAt(event));
    const other = [...pointers.values()].find((each) => each !== before);
    if (single) {
      single.moved ||= distance(event, single.from) > TAP_PIXELS;
      if (single.moved) single.press ??= tool.press(field.pointAt(single.from));
      if (!single.moved && !single.press?.drag) return;
    }
    pointers.set(event.pointerId, event);
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (other) {
      field.pan(dx / 2, dy / 2);
      const middle = {
        clientX: (event.clientX + other.clientX) / 2,
        clientY: (event.clientY + other.clientY) / 2,
      };
      field.zoom(distance(event, other) / Math.max(1, distance(before, other)), field.pointAt(middle));
    } else if (single?.press?.drag) {
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
        single.press.drag(field.pointAt(each));
    } else field.pan(dx, dy);
  });

  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    overlay.addEventListener(name, (event) => {
      if (!pointers.delete(event.pointerId) || !single) return;
      if (name === "pointerup" && !single.moved) {
        single.press ??= tool.press(field.pointAt(single.from));
        single.press.tap?.();
      }
      single.press?.end?.();
      single = undefined;
    });
  }

  overlay.addEventListener("pointerleave", () => tool.hover(null));

  overlay.addEventListener(
    "wheel",
    (event) => {
      // In someone else's page, the wheel is theirs until the field is chosen.
      if (window.self !== window.top && !event.ctrlKey && document.activeElement !== overlay) return;
      event.preventDefault();
      // A touchpad's pinch arrives as a gentle wheel with Ctrl held.
      const rate = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 0.01 : 0.002;
      field.zoom(Math.exp(-event.deltaY * WHEEL_UNITS[event.deltaMode] * rate), field.pointAt(event));
    },
    { passive: false },
  );
}
