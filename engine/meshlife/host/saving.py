"""Pictures of a universe as files: what `save_picture` and `meshlife run --out` write."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from typing import BinaryIO

from meshlife.base.errors import MeshlifeError, quoted, require_text, require_whole
from meshlife.base.jobs import Job, portion
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.drawing.colouring import Colouring
from meshlife.drawing.framing import Bounds, Framing, box_round
from meshlife.drawing.player import Player, View
from meshlife.drawing.svg import caption, framed_svg
from meshlife.host.files import replacing
from meshlife.host.images import MAX_FILM_PIXELS, Canvas, GifWriter, framing_at, gif_frame, png_of
from meshlife.spaces import Space
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.look import Look, Orientation
from meshlife.universes.permalink import Permalink, read_look
from meshlife.universes.query import write_query

SUFFIXES = (".png", ".svg", ".gif")
MAX_SCALE, MAX_FRAMES, MAX_FPS, MAX_TURN = 1000, 10_000, 50, 36_000

_USUAL_FRAMES = 500
_TURNING_FRAMES = 120  # each of which is a whole picture, and so far heavier
_LONGEST_TURN = 6  # degrees from frame to frame, by default
_PERIOD_HORIZON = 10_000  # generations beyond the one that is shown


@dataclass(frozen=True)
class PictureOptions:
    """How a picture is drawn. `save_picture` describes each option."""

    generation: int = 0
    view: str = "usual"
    scale: int | None = None
    frames: int | None = None
    every: int = 1
    fps: int = 10
    look: str | None = None
    turn: int | None = None

    def __post_init__(self) -> None:
        require_whole("generation", self.generation, 0, MAX_GENERATIONS)
        require_text("view", self.view)
        require_whole("every", self.every, 1, MAX_GENERATIONS)
        require_whole("fps", self.fps, 1, MAX_FPS)
        if self.scale is not None:
            require_whole("scale", self.scale, 1, MAX_SCALE)
        if self.look is not None:
            require_text("look", self.look)
        if self.turn is not None:
            require_whole("turn", self.turn, -MAX_TURN, MAX_TURN)
        if self.frames is not None:
            require_whole("frames", self.frames, 1, MAX_FRAMES)


def view_named(space: Space, name: str) -> View:
    """The view that `name` spells, as a link's `view` would."""
    permalink = Permalink.of(write_query({**space.link_fields(), "view": name}))
    if permalink.view == "damage" and permalink.damage is None:
        raise MeshlifeError("view is “damage”, but a picture needs the cell to flip: damage:CELL@GENERATION.")
    cell, at = permalink.damage or (None, 0)
    return View(name=permalink.view, cell=cell, at=at)


def look_named(space: Space, name: str | None) -> Look | None:
    """The look that `name` spells, as a link's `look` would."""
    return None if name is None else read_look({"look": name}, space)


def period_horizon(generation: int) -> int:
    """How far a picture of this generation looks for each cell's period."""
    return min(generation + _PERIOD_HORIZON, MAX_GENERATIONS)


def colouring_at(player: Player, generation: int, view: str) -> Job[Colouring]:
    """The colours that the page gives to a link's `view`."""
    named = view_named(player.universe.space, view)
    colouring, _ = yield from player.coloured(generation, named, period_horizon(generation))
    if player.identified and player.identified[1].cell_periods is None:
        raise MeshlifeError(
            f"view is “period”, but it does not repeat by generation {player.identified[0]:,}."
        )
    return colouring


def _each_frame(
    player: Player, view: str, generations: range, use: Callable[[Colouring], object]
) -> Job[None]:
    """Pass the colouring of each of these generations to `use`."""
    done = 0.0
    for generation in generations:
        share = generation / (generations[-1] or 1)
        use((yield from portion(colouring_at(player, generation, view), done, share)))
        done = share
        yield done


def _turning(space: Space, framing: Framing, options: PictureOptions, frames: int) -> Iterator[Canvas]:
    """A canvas for each frame, as the sphere turns eastwards. By default it goes once round, unless that would jerk."""
    assert space.globe
    projection, orientation = look_named(space, options.look) or Look("globe")
    longitude, latitude, roll = orientation or space.globe.front
    step = min(360 / frames, _LONGEST_TURN) if options.turn is None else options.turn / frames
    for frame in range(frames):
        look = Look(projection, Orientation(longitude - frame * step, latitude, roll))
        yield Canvas(replace(framing, geometry=space.seen(look)))


def _filming(file: BinaryIO, player: Player, geometry: Geometry, options: PictureOptions) -> Job[None]:
    """Write a GIF. Its frames end at the generation asked for and, by default, go back as far as fits."""
    last, every = options.generation, options.every
    turns = bool(geometry.lights if options.turn is None else options.turn)
    usual = _TURNING_FRAMES if turns else _USUAL_FRAMES
    generations = range(last % every, last + 1, every)[-(options.frames or usual) :]
    bounds, begun = Bounds(geometry), 0.0
    if not geometry.extent:
        # A first pass finds the box round all the frames, so that none of them need be held.
        begun = 0.5
        yield from portion(_each_frame(player, options.view, generations, bounds.take_in), 0, begun)
    framing = framing_at(geometry, bounds.rectangle, options.scale)
    most = MAX_FILM_PIXELS // (framing.width * framing.height)
    if options.frames and len(generations) > most:
        raise MeshlifeError(
            f"At {framing.width:,} × {framing.height:,} pixels a GIF is limited to {most:,} frames. "
            "Ask for fewer frames or a smaller scale."
        )
    generations, gif, space = generations[-most:], GifWriter(file, options.fps), player.universe.space
    canvases = _turning(space, framing, options, len(generations)) if turns else repeat(Canvas(framing))
    frames = _each_frame(
        player, options.view, generations, lambda each: gif.add(gif_frame(next(canvases), each))
    )
    yield from portion(frames, begun, 1)
    gif.close()


def saving_picture(player: Player, path: Path, options: PictureOptions, overwrite: bool) -> Job[None]:
    """Write the picture that the path's extension names. The player is left at its generation."""
    suffix, space = path.suffix.lower(), player.universe.space
    if suffix not in SUFFIXES:
        raise MeshlifeError(f"The path is {quoted(path)}, but must end in {', '.join(SUFFIXES)}.")
    geometry = space.seen(look_named(space, options.look))
    if options.turn and not geometry.true_pitch:
        advice = " Add look=globe." if space.globe else ""
        raise MeshlifeError(
            f"turn is {options.turn}, but only a sphere can turn, and this picture is flat.{advice}"
        )
    if geometry.extent:  # too large a picture is refused before the run, not after it
        framing_at(geometry, box_round(geometry), options.scale)
    with replacing(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        if suffix == ".gif":
            yield from _filming(file, player, geometry, options)
            return
        colouring = yield from colouring_at(player, options.generation, options.view)
        framing = framing_at(geometry, box_round(geometry, colouring), options.scale)
        if suffix == ".png":
            file.write(png_of(framing, colouring))
        else:
            file.write(framed_svg(framing, colouring, caption(space, options.generation)).encode())
