import numpy as np
import pytest

from geometries import FINITE, PLANES, on_plane, plane
from meshlife import Grid

OPEN = """const legend = [["", "#000010"], ["alive", "#ff0000"]];
const frame = (cells) => ({ classes: new Uint8Array(cells?.length ?? 99).fill(1), legend, cells });
const field = new Field(tiling, frame(first));
await drawn();
const inked = (id, test) => {
  const canvas = document.getElementById(id), { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const found = [];
  for (let at = 0; at < width * height; at++)
    if (test(...data.subarray(4 * at, 4 * at + 4)))
      found.push([(at % width + 0.5) / width, (Math.floor(at / width) + 0.5) / height]);
  return found;
};"""


def holds(view, points):
    pixels = (points - (view["left"], view["top"])) * view["scale"]
    return bool(((pixels > 0) & (pixels < (view["width"], view["height"]))).all())


@pytest.mark.parametrize("name", PLANES)
def test_the_plane_opens_on_its_pattern_and_zooms_from_millions_of_cells_to_one(script, name):
    geometry, cells = PLANES[name](), on_plane((-2_000_000, 5), (3_000_000, 900_000))
    body = """const [opened, lit] = [field.viewport, inked("cells", (red) => red > 128).length];
      for (let step = 0; step < 40; step++) field.zoom(2, tiling.centreOf(first[1]));
      await drawn();
      const [closest, near] = [field.viewport, inked("cells", (red) => red > 128).length];
      for (let step = 0; step < 60; step++) field.zoom(0.5);
      return [opened, lit, closest, near, field.viewport]"""
    opened, lit, closest, near, widest = script(geometry, OPEN + body, first=cells)
    centres = geometry.centres_of(cells)
    assert holds(opened, centres)
    assert np.ptp(centres[:, 0]) * opened["scale"] > 0.9 * 400
    assert lit == 2
    assert closest["scale"] * geometry.pitch == pytest.approx(160, rel=1e-5)
    assert holds(closest, centres[1:])
    assert near > 60**2
    assert widest["width"] / widest["scale"] > 2**26


def test_a_followed_pattern_stays_in_sight_with_few_moves_until_the_view_is_moved_by_hand(script):
    frames = [on_plane((step, -step), (step + 2 + min(step, 300 - step), 1 - step)) for step in range(301)]
    body = """field.following = true;
      const views = frames.map((cells) => (field.show(tiling, frame(cells)), field.viewport));
      let ended = 0;
      field.onFollowing = (following) => (ended += !following);
      field.pan(1000, 0);
      const panned = field.viewport;
      field.show(tiling, frame(first));
      return [views, ended, panned, field.viewport]"""
    views, ended, panned, after = script(plane(), OPEN + body, first=frames[0], frames=frames)
    assert all(holds(view, plane().centres_of(cells)) for view, cells in zip(views, frames, strict=True))
    assert len({view["left"] for view in views}) < 40
    assert views[-1]["scale"] > 2 * views[150]["scale"]
    assert (ended, after) == (1, panned)


@pytest.mark.parametrize(("name", "is_free"), [("islands", False), ("motif", True)])
def test_only_a_torus_can_be_panned_away_from_and_has_a_veil(script, name, is_free):
    body = """field.pan(5000, 0);
      await drawn();
      return [field.camera.centre.x, inked("overlay", (...rgba) => rgba[3]).length]"""
    x, veiled = script(FINITE[name](), OPEN + body, first=None)
    assert (x < 0, veiled > 0) == (is_free, is_free)


@pytest.mark.parametrize("name", PLANES)
def test_marks_lie_on_their_cell_far_out_on_the_plane(script, name):
    body = """field.mark({ cell: first[0] });
      await drawn();
      return [inked("cells", (red) => red > 128), inked("overlay", (red) => red > 128)]"""
    cell, mark = map(np.array, script(PLANES[name](), OPEN + body, first=on_plane((-9_000_001, 20_000_003))))
    assert cell.mean(axis=0) == pytest.approx((0.5, 0.5), abs=0.003)
    assert mark.mean(axis=0) == pytest.approx((0.5, 0.5), abs=0.003)
    assert np.ptp(mark, axis=0) == pytest.approx(np.ptp(cell, axis=0), abs=0.015)


@pytest.mark.parametrize(
    ("marks", "colour", "box"),
    [
        ("{ box: { x: 3, y: 5, width: 4, height: 2 } }", (126, 240, 200), (3, 5, 7, 7)),
        ("{ cell: 65, rings: [[64, 66], [44, 45, 64, 66]] }", (255, 255, 255), (5, 3, 6, 4)),
        ("{ cell: 65, rings: [[64, 66], [44, 45, 64, 66]] }", (126, 240, 200), (4, 3, 7, 4)),
        ("{ cell: 65, rings: [[64], [44, 45, 64, 66]] }", (255, 159, 224), (4, 2, 7, 4)),
        ("{ ink: new Map([[65, true], [130, false]]) }", (255, 255, 255), (5, 3, 6, 4)),
    ],
)
def test_each_mark_has_its_own_colour_and_place(script, marks, colour, box):
    body = f"""field.mark({marks});
      await drawn();
      return inked("overlay", (...rgba) => colour.every((level, channel) => level === rgba[channel]))"""
    points = np.array(script(Grid(20, 15).geometry, OPEN + body, first=None, colour=colour)) * (20, 15)
    assert [*points.min(axis=0), *points.max(axis=0)] == pytest.approx(box, abs=0.1)
