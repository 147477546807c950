"""Writing RLE and plaintext files that read back as the same space, law and cells."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from meshlife.base.arrays import Bytes, Cells
from meshlife.base.errors import MeshlifeError, require_whole
from meshlife.formats.patterns.comments import (
    LAST_GENERATION,
    OTHER_COURSE,
    stand_in_name,
    write_comments,
    write_setting,
)
from meshlife.formats.patterns.golly_rules import golly_rule
from meshlife.formats.patterns.rle_body import write_runs
from meshlife.formats.patterns.run_length import RunLengthCells
from meshlife.formats.patterns.setting import Setting, background_at, backgrounds, require_grid
from meshlife.running.run import Run
from meshlife.spaces import Field, Grid, Plane
from meshlife.universes.universe import Universe, require_universe


def _setting_and_field(
    source: Run | Universe, cells: ArrayLike | Field | None, generation: int
) -> tuple[Setting, Field]:
    """What to write: the source's space and law, with `cells` if they are given and otherwise its own."""
    universe = source.universe if isinstance(source, Run) else source
    require_universe(universe)
    space, law = require_grid(universe.space), universe.law
    if cells is None:
        field = source.field if isinstance(source, Run) else universe.first_field()
    elif isinstance(cells, Field):
        field = cells
    else:
        field = universe.field_of(cells)
        if space.unbounded:
            field = replace(field, background=background_at(law, space.sides, generation))
    seed = universe.start.seed if law.chances else None
    return Setting(space, law, law.reach, field.background, seed=seed), field


def _placed(space: Grid | Plane, field: Field) -> tuple[RunLengthCells, str]:
    """The cells within the box round them, and that box's position as Pos=x,y."""
    if isinstance(space, Grid):
        encoded, box = RunLengthCells.of_picture(field.values.reshape(space.shape)).trimmed()
    else:
        cells, states = field.occupied()
        encoded, box = RunLengthCells.of_cells(*space.lattice.coordinates(cells), states)
    x, y = space.lattice.middle
    return encoded, f"Pos={box.x - x},{box.y - y}"


def _rle(encoded: RunLengthCells, setting: Setting, rule: str | None) -> str:
    """The header and body of an RLE file. If Golly has no `rule` for the law, our comment comes first and spells it."""
    comment = "" if rule else f"#C {write_setting(setting)}\n"
    header = f"x = {encoded.width}, y = {encoded.height}, rule = {rule or stand_in_name(setting.law)}"
    return f"{comment}{header}\n{write_runs(encoded, setting.law.states)}"


def write_fragment(cells: RunLengthCells | Cells | Bytes, universe: Universe | None = None) -> str:
    """The RLE of a selection: its size, dead margins included, and no position.

    It names a rule only if it holds cells in states above 1, which need the `universe` that they come from.
    """
    encoded = cells if isinstance(cells, RunLengthCells) else RunLengthCells.of_picture(cells)
    if encoded.states.max(initial=0) < 2:
        return f"x = {encoded.width}, y = {encoded.height}\n{write_runs(encoded, 2)}"
    if universe is None:
        raise MeshlifeError("Cells in states above 1 can be written only with their universe.")
    grid = require_grid(universe.space)
    # A law that stirs the background cannot be on the plane.
    space = grid if universe.law.stirs(0, grid.sides) else Plane(grid.hexagonal, grid.edges_only)
    return _rle(encoded, Setting(space, universe.law, background=0), golly_rule(space, universe.law))


def write_rle(
    source: Run | Universe,
    cells: ArrayLike | Field | None = None,
    generation: int | None = None,
    comments: str = "",
) -> str:
    """RLE as Golly writes it: the box round the cells, that box's position, and the generation.

    Give a run, or a universe for its start. `cells` and `generation` replace their own.
    `comments` are those of a `Pattern`, or any text.
    """
    if generation is None:
        generation = source.generation if isinstance(source, Run) else 0
    generation = require_whole("The generation", generation, 0, LAST_GENERATION)
    setting, field = _setting_and_field(source, cells, generation)
    space, rule = setting.space, golly_rule(setting.space, setting.law)
    if rule and space.unbounded:
        # Golly knows the background by the generation alone, and a start may be at an odd one.
        if field.background not in backgrounds(setting.law, space.sides)[0]:
            rule = None
        elif field.background != background_at(setting.law, space.sides, generation):
            generation += 1
    elif rule and setting.background_at(generation):
        field = Field(field.values ^ np.uint8(1))
    encoded, position = _placed(space, field)
    caution = f"{OTHER_COURSE}\n" if generation and setting.law.chances else ""
    first_line = f"#CXRLE {position}{f' Gen={generation}' * (generation > 0)}\n"
    return f"{first_line}{write_comments(comments)}{caution}{_rle(encoded, setting, rule)}"


def write_cells(source: Run | Universe, cells: ArrayLike | Field | None = None) -> str:
    """A plaintext file of the whole of a grid or, on the plane, of the box round the cells."""
    setting, field = _setting_and_field(source, cells, 0)
    if setting.law.states > 2:
        lost = " and ".join(state.name for state in setting.law.named_states[2:4]) or "older"
        raise MeshlifeError(f"Plaintext would lose the {lost} cells of {setting.law}. Write RLE.")
    comment = write_setting(setting)
    if isinstance(setting.space, Grid):
        picture = field.values.reshape(setting.space.shape)
    else:
        encoded, position = _placed(setting.space, field)
        # A file without a row would be no picture.
        picture = encoded.picture() if encoded.width else np.zeros((1, 1), np.uint8)
        comment += f" {position}"
    marks = np.full((len(picture), picture.shape[1] + 1), ord("\n"), np.uint8)
    marks[:, :-1] = picture * np.uint8(ord("O") - ord(".")) + np.uint8(ord("."))
    return f"!{comment}\n{marks.tobytes().decode()}"
