"""`run`: step a universe, then print or save its cells."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import numpy as np

from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.cli.options import FILE, json_option, overwrite_option, was_given
from meshlife.cli.terminal import say, say_json, watch
from meshlife.formats.collection import Specimen, read_collection
from meshlife.formats.patterns import pattern_universe, write_cells, write_rle
from meshlife.host.files import read_text, reading, require_writable, write_text
from meshlife.running.run import Run
from meshlife.running.timeline import Timeline
from meshlife.universes.permalink import Permalink
from meshlife.universes.query import read_query
from meshlife.universes.universe import Universe

if TYPE_CHECKING:
    from meshlife.host.saving import PictureOptions

_PATTERNS = (".rle", ".cells")
_PICTURES = (".png", ".svg", ".gif")
_OPTION_FORMATS = {"scale": _PICTURES, "frames": (".gif",), "every": (".gif",), "fps": (".gif",)}


def _chosen(specimens: list[Specimen], name: str | None) -> Specimen:
    matches = [specimen for specimen in specimens if name in {None, specimen.name}]
    if len(matches) != 1:
        names = ", ".join(quoted(specimen.name) for specimen in specimens[:20]) or "none"
        raise MeshlifeError(f"Choose one specimen with --specimen NAME. This collection has {names}.")
    return matches[0]


def _shown(permalink: Permalink) -> tuple[Universe, int, str]:
    """The view is as the link spells it, which for damage includes the flipped cell."""
    return (
        permalink.universe,
        permalink.generation,
        read_query(permalink.query, own_address=True).get("view", "usual"),
    )


def _source(link: str | None, pattern: Path | None, name: str | None) -> tuple[Universe, int, str]:
    """The universe, and the generation and the view that its link names."""
    onto, generation, view = (None, 0, "usual") if link is None else _shown(Permalink.of(link))
    if pattern is not None:
        with reading(pattern):
            text = read_text(pattern, "replace")  # comments in old files are in any encoding
            if text.lstrip().startswith("{"):
                if onto is not None:
                    raise MeshlifeError("A collection has its own links. Leave out LINK.")
                return _shown(_chosen(read_collection(text), name).permalink)
            if name is None:
                return pattern_universe(text, onto), generation, view
    if name is not None:
        raise MeshlifeError("--specimen needs a collection file as --pattern.")
    if onto is None:
        raise click.UsageError("Give a LINK, a --pattern, or both.")
    return onto, generation, view


def _pattern_text(run: Run, suffix: str) -> str:
    if run.universe.law.states > 2:
        raise MeshlifeError(
            f"A {suffix} file would lose this law's dying cells. Save a picture, or keep the link."
        )
    if suffix == ".rle":
        return write_rle(run.universe, run.cells, run.generation)
    return write_cells(run.universe, run.cells)


def _draw(universe: Universe, out: Path, overwrite: bool, options: "PictureOptions") -> Run:
    """Write a picture, and return the run at the last generation in it."""
    from meshlife.drawing.player import Player
    from meshlife.host.saving import saving_picture

    timeline = watch("Preparing", Timeline.opening(universe))
    watch("Drawing", saving_picture(Player(timeline), out, options, overwrite))
    run = Run(universe, (timeline.stepper, timeline.state))
    run.generation = timeline.generation
    return run


def _as_json(run: Run) -> dict[str, object]:
    """On the plane, cells are numbered within the box round the pattern."""
    space, record = run.universe.space, {"generation": run.generation}
    if space.lattice:
        box = run.box
        record |= {"width": box.width, "height": box.height}
        if space.unbounded:
            record |= {"left": box.x, "top": box.y}
    return {**record, "live": np.flatnonzero(run.cells).tolist()}


def _require_usable(out: Path | None) -> str:
    """The output's extension, once it is known to suit the other options."""
    suffix = out.suffix.lower() if out else ""
    if out:
        if suffix not in _PATTERNS + _PICTURES:
            raise MeshlifeError(
                f"--out is {quoted(out)}, but must end in {', '.join(_PATTERNS + _PICTURES)}."
            )
        require_writable(out)
    for option, suffixes in _OPTION_FORMATS.items():
        if was_given(option) and suffix not in suffixes:
            raise MeshlifeError(f"--{option} needs an --out that ends in {', '.join(suffixes)}.")
    return suffix


@click.command()
@click.argument("link", required=False)
@click.option("--pattern", type=FILE, help="Start from a pattern file, or from a collection file.")
@click.option("--specimen", metavar="NAME", help="Which one, if the collection has several.")
@click.option("--gens", type=int, help="The generation to stop at. By default the link's at, or 0.")
@click.option("--out", type=FILE, help="Write a .rle, .cells, .png, .svg or .gif file.")
@overwrite_option
@click.option("--scale", type=int, help="Pixels across a cell. By default, about 800 in all.")
@click.option("--frames", type=int, help="A GIF's most frames. By default, up to 500.")
@click.option("--every", type=int, default=1, help="Generations between a GIF's frames.")
@click.option("--fps", type=int, default=10, help="A GIF's frames a second.")
@json_option
def run(
    link: str | None,
    pattern: Path | None,
    specimen: str | None,
    gens: int | None,
    out: Path | None,
    overwrite: bool,
    scale: int | None,
    frames: int | None,
    every: int,
    fps: int,
    as_json: bool,
) -> None:
    """Step a universe, and print, save or draw its cells.

    With both LINK and --pattern, the pattern is placed on the link's space, under the link's law.
    """
    suffix = _require_usable(out)
    universe, opens_at, view = _source(link, pattern, specimen)
    if out and pattern and not overwrite and out.exists() and out.samefile(pattern):
        raise MeshlifeError(
            f"{out} is the file that --pattern reads. Choose another --out, or add --overwrite to replace it."
        )
    gens = require_whole("--gens", opens_at if gens is None else gens, 0, MAX_GENERATIONS)
    if out and suffix in _PICTURES:
        from meshlife.host.saving import PictureOptions

        result = _draw(universe, out, overwrite, PictureOptions(gens, view, scale, frames, every, fps))
    else:
        result = watch("Preparing", Run.opening(universe))
        if out:  # what the format cannot hold is refused before the run, not after it
            _pattern_text(result, suffix)
        watch("Running", result.stepping(gens))
        if out:
            write_text(out, _pattern_text(result, suffix), overwrite=overwrite)
    if as_json:
        say_json(_as_json(result))
    else:
        say(f"{universe.space.description}: {result.population:,} alive at generation {gens:,}.")
