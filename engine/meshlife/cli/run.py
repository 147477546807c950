"""`run`: step a universe, then print or save its cells."""

from pathlib import Path

import click
import numpy as np

from meshlife.base.arrays import Cells
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.base.jobs import Job, portion
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.cli.options import FILE, json_option, overwrite_option, was_given
from meshlife.cli.terminal import say, say_json, watch
from meshlife.formats.collection import Specimen, read_collection
from meshlife.formats.patterns import pattern_universe, write_cells, write_rle
from meshlife.host.files import read_text, reading, require_writable, write_text
from meshlife.running.history import History
from meshlife.running.run import launch
from meshlife.running.timeline import Timeline
from meshlife.spaces import Grid
from meshlife.universes.permalink import Permalink
from meshlife.universes.universe import Universe

_PATTERNS = (".rle", ".cells")
_PICTURES = (".png", ".svg", ".gif")
_OPTION_FORMATS = {"scale": _PICTURES, "frames": (".gif",), "every": (".gif",), "fps": (".gif",)}


def _chosen(specimens: list[Specimen], name: str | None) -> Specimen:
    matches = [specimen for specimen in specimens if name in {None, specimen.name}]
    if len(matches) != 1:
        names = ", ".join(quoted(specimen.name) for specimen in specimens[:20]) or "none"
        raise MeshlifeError(f"Choose one specimen with --specimen NAME. This collection has {names}.")
    return matches[0]


def _source(link: str | None, pattern: Path | None, name: str | None) -> tuple[Universe, int, str]:
    """The universe, and the generation and the view that its link names."""
    onto, generation, view = (None, 0, "usual") if link is None else Permalink.of(link)[:3]
    if pattern is not None:
        with reading(pattern):
            text = read_text(pattern, "replace")  # comments in old files are in any encoding
            if text.lstrip().startswith("{"):
                if onto is not None:
                    raise MeshlifeError("A collection has its own links. Leave out LINK.")
                return _chosen(read_collection(text), name).permalink[:3]
            if name is None:
                return pattern_universe(text, onto), generation, view
    if name is not None:
        raise MeshlifeError("--specimen needs a collection file as --pattern.")
    if onto is None:
        raise click.UsageError("Give a LINK, a --pattern, or both.")
    return onto, generation, view


def _stepping(universe: Universe, generations: int) -> Job[Cells]:
    stepper, state = yield from portion(launch(universe), 0, 0)
    state = yield from History(stepper, state).state_at(generations)
    return stepper.unpack(state).values.view(bool)


def _pattern_text(universe: Universe, cells: Cells, generation: int, suffix: str) -> str:
    return write_rle(universe, cells, generation) if suffix == ".rle" else write_cells(universe, cells)


def _draw(
    universe: Universe,
    gens: int,
    view: str,
    out: Path,
    overwrite: bool,
    scale: int | None,
    frames: int | None,
    every: int,
    fps: int,
) -> Cells:
    """Write a picture, and return the cells of the last generation."""
    from meshlife.drawing.player import Player
    from meshlife.host.saving import PictureOptions, saving_picture

    options = PictureOptions(gens, view, scale, frames, every, fps)
    player = Player(watch("Preparing", Timeline.opening(universe)))
    watch("Drawing", saving_picture(player, out, options, overwrite))
    return player.cells().ravel()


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
@click.option(
    "--scale", type=click.IntRange(1, 1000), help="Pixels across a cell. By default, about 800 in all."
)
@click.option("--frames", type=click.IntRange(1, 10_000), help="A GIF's most frames. By default, up to 500.")
@click.option("--every", type=click.IntRange(1), default=1, help="Generations between a GIF's frames.")
@click.option("--fps", type=click.IntRange(1, 50), default=10, help="A GIF's frames a second.")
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
    space = universe.space
    if out and suffix in _PICTURES:
        cells = _draw(universe, gens, view, out, overwrite, scale, frames, every, fps)
    else:
        if out:  # what the format cannot hold is refused before the run, not after it
            _pattern_text(universe, np.zeros(space.size, bool), 0, suffix)
        cells = watch("Running", _stepping(universe, gens))
        if out:
            write_text(out, _pattern_text(universe, cells, gens, suffix), overwrite=overwrite)
    if as_json:
        sides = {"width": space.width, "height": space.height} if isinstance(space, Grid) else {}
        say_json({"generation": gens, **sides, "live": np.flatnonzero(cells).tolist()})
    else:
        say(f"{space.description}: {np.count_nonzero(cells):,} alive at generation {gens:,}.")
