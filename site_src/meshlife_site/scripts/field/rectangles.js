// Rectangles of the drawing.

/** @param {Viewport} view @returns {Rectangle} */
export const rectangleOf = ({ left, top, width, height, scale }) => ({
  left,
  top,
  width: width / scale,
  height: height / scale,
});

/** Whether a rectangle, or a point, reaches into a view. @type {(view: Viewport, what: Rectangle | Point) => boolean} */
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
