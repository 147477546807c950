"""Files that read back as the same space, law and cells."""

import numpy as np

from meshlife.base.arrays import Cells
from meshlife.formats.patterns.pattern import bounds, require_grid
from meshlife.formats.patterns.runs import write_runs
from meshlife.formats.patterns.settings import LAYERED, golly_rule, setting_comment
from meshlife.universes.universe import Universe


def _rle(picture: Cells, *more_header: str) -> str:
    height, width = picture.shape
    return ", ".join([f"x = {width}", f"y = {height}", *more_header]) + "\n" + write_runs(picture)


def write_fragment(picture: Cells) -> str:
    """The RLE of a selection: its size, dead margins included, and no rule or position."""
    return _rle(picture)


def write_rle(universe: Universe, cells: Cells, generation: int = 0) -> str:
    """RLE as Golly writes it: the box round the living cells, and that box's position."""
    grid, law = require_grid(universe.space), universe.law
    cells = universe.field_of(cells).values.view(bool).reshape(grid.shape)
    rows, columns = bounds(cells)
    extras = f"#CXRLE Pos={columns.start - grid.width // 2},{rows.start - grid.height // 2}"
    extras += f" Gen={generation}\n" if generation else "\n"
    if law.levels > 1:
        return f"{extras}#C {setting_comment(grid, law)}\n" + _rle(cells[rows, columns], f"rule = {LAYERED}")
    return extras + _rle(cells[rows, columns], f"rule = {golly_rule(grid, law)}")


def write_cells(universe: Universe, cells: Cells) -> str:
    """Plaintext. The format has no positions, so the whole torus is drawn."""
    grid = require_grid(universe.space)
    marks = np.full((grid.height, grid.width + 1), ord("\n"), np.uint8)
    marks[:, :-1] = np.where(
        universe.field_of(cells).values.reshape(grid.shape), np.uint8(ord("O")), np.uint8(ord("."))
    )
    return f"!{setting_comment(grid, universe.law)}\n{marks.tobytes().decode()}"
