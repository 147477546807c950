"""The command `run`, which steps a universe and then prints, saves or draws its cells."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import numpy as np

from meshlife.base.errors import MeshlifeError, require_whole
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.cli.options import FILE, json_option, overwrite_option, require_suffix, was_given
from meshlife.cli.source import CommandInput, takes_link
from meshlife.cli.terminal import complain, say, say_json, watch
from meshlife.formats.series import series_csv
from meshlife.host.files import real_path, require_writable, write_text
from meshlife.running.run import MAX_BOX_CELLS, Run
from meshlife.running.timeline import Timeline
from meshlife.spaces.own.space import OwnSpace
from meshlife.universes.universe import Universe

if TYPE_CHECKING:
    from meshlife.formats.cell_files.writing import Format
    from meshlife.host.saving import PictureOptions

_PATTERNS = (".rle", ".cells")
_CELL_FILES: dict[str, "Format"] = {".geojson": "geojson", ".csv": "csv"}
_PICTURES = (".png", ".svg", ".gif")
_SUFFIXES_FOR_OPTION = {
    "scale": _PICTURES,
    "frames": (".gif",),
    "every": (".gif",),
    "fps": (".gif",),
    "turn": (".gif",),
}


def _require_savable(universe: Universe, suffix: str, gens: int) -> None:
    """Refuse, before the first step, a universe that a file with this extension cannot hold."""
    if suffix in _PATTERNS:
        from meshlife.formats.patterns import write_cells
        from meshlife.formats.patterns.setting import require_grid

        require_grid(universe.space)
        if gens and suffix == ".cells":
            write_cells(universe)  # This refuses more than two states, and too large a box.
    elif suffix in _CELL_FILES and not universe.space.unbounded:
        from meshlife.formats.cell_files.writing import require_room_for

        require_room_for(_CELL_FILES[suffix], universe.space.size)


def _save_pattern(source: CommandInput, run: Run, out: Path, overwrite: bool) -> None:
    from meshlife.formats.patterns import write_cells, write_rle

    generation = (source.first_generation or 0) + run.generation
    is_rle = out.suffix.lower() == ".rle"
    text = write_rle(run, generation=generation, comments=source.comments) if is_rle else write_cells(run)
    write_text(out, text, overwrite=overwrite)


def _save_cell_file(source: CommandInput, run: Run, out: Path, overwrite: bool) -> None:
    from meshlife.formats.cell_files.writing import writing_cells

    job = writing_cells(source.universe, run.field, source.table, _CELL_FILES[out.suffix.lower()])
    write_text(out, watch("Writing", job), overwrite=overwrite)
    if isinstance(source.universe.space, OwnSpace) and not source.table:
        complain(f"{out} has no properties: they come with the space’s own file, given as --space.")


def _save_cells(source: CommandInput, run: Run, out: Path, overwrite: bool) -> None:
    """Write a run's cells in the format that the extension names."""
    save = _save_pattern if out.suffix.lower() in _PATTERNS else _save_cell_file
    save(source, run, out, overwrite)
    if run.generation and source.universe.law.chances:
        complain(
            f"A run from {out} throws the dice of generation 0 again, so it takes another course than this one."
        )


def _save_counts(universe: Universe, gens: int, path: Path, overwrite: bool) -> None:
    run = watch("Preparing", Run.opening(universe))
    write_text(path, watch("Counting", series_csv(run, gens)), overwrite=overwrite)


def _draw(universe: Universe, out: Path, overwrite: bool, options: "PictureOptions") -> Run:
    """Write a picture, and return the run at the last generation in it."""
    from meshlife.drawing.player import Player
    from meshlife.host.saving import saving_picture

    timeline = watch("Preparing", Timeline.opening(universe))
    watch("Drawing", saving_picture(Player(timeline), out, options, overwrite))
    run = Run(universe, (timeline.stepper, timeline.state))
    run.generation = timeline.generation
    return run


def _as_json(run: Run, as_coordinates: bool) -> dict[str, object]:
    """What --json prints. On the plane, cells are numbered within the box round the pattern."""
    space, law, field = run.universe.space, run.universe.law, run.field
    record: dict[str, object] = {"generation": run.generation}
    if space.lattice:
        box = run.box
        record |= {"width": box.width, "height": box.height}
        if space.unbounded:
            record |= {"left": box.x, "top": box.y, "background": field.background}
    cells, states = field.occupied()
    if as_coordinates:
        assert space.lattice
        cells = np.stack(space.lattice.coordinates(cells), axis=1)
    elif space.unbounded:
        if box.width * box.height > MAX_BOX_CELLS:
            raise MeshlifeError(
                f"The box round this pattern is {box.width:,} × {box.height:,}, and cells are numbered only in "
                f"one of up to {MAX_BOX_CELLS:,}. Add --coordinates for their x and y."
            )
        cells = np.flatnonzero(run.states)
    record["live"] = cells[states <= law.alive[-1]].tolist()
    if law.lists_states:
        record["counts"] = run.counts
    if law.as_transitions:
        record |= {"occupied": cells.tolist(), "occupied_states": states.tolist()}
    elif law.states > 2:
        record |= {"dying": cells[states > 1].tolist(), "dying_states": states[states > 1].tolist()}
    return record


def _checked_suffix(out: Path | None) -> str:
    """The extension of --out, or "" without one. It is refused unless it suits the other options."""
    suffix = out.suffix.lower() if out else ""
    if out:
        require_suffix(out, (*_PATTERNS, *_CELL_FILES, *_PICTURES))
        require_writable(out)
    for option, suffixes in _SUFFIXES_FOR_OPTION.items():
        if was_given(option) and suffix not in suffixes:
            raise MeshlifeError(f"--{option} needs an --out that ends in {', '.join(suffixes)}.")
    return suffix


def _require_distinct_files(
    source: CommandInput, out: Path | None, counts: Path | None, overwrite: bool
) -> None:
    """Refuse to write one file twice, or over a file that was read."""
    if out and counts and real_path(out) == real_path(counts):
        raise MeshlifeError(f"--out and --counts are both {out}. Give them a file each.")
    for writer, written in (("--out", out), ("--counts", counts)):
        for reader, path in source.files.items():
            if written and not overwrite and written.exists() and written.samefile(path):
                raise MeshlifeError(
                    f"{written} is the file that {reader} reads. Choose another {writer}, or add --overwrite to "
                    "replace it."
                )


@click.command()
@takes_link
@click.option("--gens", type=int, help="How many generations to step. By default the link's at, or 0.")
@click.option(
    "--out",
    type=FILE,
    help="Write the cells as .rle, .cells, .geojson or .csv, or draw a .png, .svg or .gif.",
)
@click.option("--counts", type=FILE, help="Write a CSV with each generation's counts.")
@overwrite_option
@click.option("--scale", type=int, help="Pixels across a cell. By default, about 800 in all.")
@click.option("--frames", type=int, help="A GIF's most frames. By default, up to 500.")
@click.option("--every", type=int, default=1, help="Generations between a GIF's frames.")
@click.option("--fps", type=int, default=10, help="A GIF's frames a second.")
@click.option(
    "--turn", type=int, help="Degrees that a sphere turns during a GIF. By default a globe goes round."
)
@json_option
@click.option("--coordinates", is_flag=True, help="With --json on a grid, give each cell as x and y.")
def run(
    source: CommandInput,
    gens: int | None,
    out: Path | None,
    counts: Path | None,
    overwrite: bool,
    scale: int | None,
    frames: int | None,
    every: int,
    fps: int,
    turn: int | None,
    as_json: bool,
    coordinates: bool,
) -> None:
    """Step a universe, and print, save or draw its cells."""
    suffix = _checked_suffix(out)
    if counts:
        require_writable(counts)
    universe, (opens_at, view) = source.universe, source.shown
    _require_distinct_files(source, out, counts, overwrite)
    if coordinates and not (as_json and universe.space.lattice):
        raise MeshlifeError("--coordinates needs --json, and a square or hexagonal grid.")
    gens = require_whole("--gens", opens_at if gens is None else gens, 0, MAX_GENERATIONS)
    _require_savable(universe, suffix, gens)
    if counts:
        _save_counts(universe, gens, counts, overwrite)
    if out and suffix in _PICTURES:
        from meshlife.host.saving import PictureOptions

        options = PictureOptions(gens, view, scale, frames, every, fps, source.look, turn)
        result = _draw(universe, out, overwrite, options)
    else:
        result = watch("Preparing", Run.opening(universe))
        watch("Running", result.stepping(gens))
        if out:
            _save_cells(source, result, out, overwrite)
    if as_json:
        say_json(_as_json(result, coordinates))
    else:
        totals = result.counts if universe.law.as_transitions else {"alive": result.population}
        listed = ", ".join(f"{count:,} {name}" for name, count in totals.items())
        say(f"{universe.space.description}: {listed} at generation {gens:,}.")
