// Rectangles of the drawing.

/** The part of the drawing that a view shows. @param {Viewport} view @returns {Rectangle} */
export const rectangleOf = ({ left, top, width, height, scale }) => ({
  left,
  top,
  width: width / scale,
  height: height / scale,
});

/** Where a point of the drawing lies in a view's pixels. @type {(view: Viewport, point: Point) => Point} */
export const inPixels = ({ left, top, scale }, { x, y }) => ({ x: (x - left) * scale, y: (y - top) * scale });

/** The smallest rectangle that holds both. @type {(a: Rectangle, b: Rectangle) => Rectangle} */
export const union = (a, b) => combined(a, b, Math.min, Math.max);

/** The part that two overlapping rectangles share. @type {(a: Rectangle, b: Rectangle) => Rectangle} */
export const intersection = (a, b) => combined(a, b, Math.max, Math.min);

/** @type {(a: Rectangle, b: Rectangle, start: typeof Math.min, end: typeof Math.min) => Rectangle} */
function combined(a, b, start, end) {
  const [left, top] = [start(a.left, b.left), start(a.top, b.top)];
  const [right, bottom] = [end(a.left + a.width, b.left + b.width), end(a.top + a.height, b.top + b.height)];
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * Whether a rectangle, or a point, reaches into a view.
 * @type {(view: Viewport, what: Rectangle | Point) => boolean}
 */
export function shows(view, what) {
  const seen = rectangleOf(view);
  const { left, top, width, height } =
    "x" in what ? { left: what.x, top: what.y, width: 0, height: 0 } : what;
  return (
    left < seen.left + seen.width &&
    top < seen.top + seen.height &&
    seen.left < left + width &&
    seen.top < top + height
  );
}
