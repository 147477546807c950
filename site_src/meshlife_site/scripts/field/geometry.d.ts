// Positions in the drawing, whose unit is the geometry's own. Y runs downwards.

interface Point {
  x: number;
  y: number;
}

/** A cell, with the centre of one of its copies. */
interface LocatedCell extends Point {
  cell: number;
}

interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A rectangle of pixels: its top left corner in the drawing, its size in pixels, and pixels to a unit. */
interface Viewport {
  left: number;
  top: number;
  width: number;
  height: number;
  scale: number;
}
