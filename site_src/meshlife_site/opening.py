"""What the page shows before Python has loaded, baked by the same code that then takes over."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from math import floor, log2
from typing import TypedDict, TypeVar

import numpy as np

from meshlife.base.jobs import finish
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.colouring import GROUND, LEVEL_COLOURS, LINE
from meshlife.drawing.player import Player, View
from meshlife.drawing.svg import field_svg
from meshlife.drawing.tiling import TilingData, tiling_of
from meshlife.formats.patterns import write_fragment
from meshlife.host.saving import period_horizon, view_named
from meshlife.page.description import Description, describe, pattern_groups
from meshlife.page.frames import ColouredCells, CountedColouring, Frame, counted_colouring, frame_of, plots_of
from meshlife.page.hunts import MAX_PAGE_TRIES
from meshlife.running.timeline import Timeline
from meshlife.searching.hunt import Hunt
from meshlife.spaces import offered_families
from meshlife.spaces.look import Look
from meshlife.universes.classics import classic
from meshlife.universes.permalink import look_keys
from meshlife.universes.universe import Universe
from meshlife_site.memory import remembered
from meshlife_site.space_gallery import space_gallery
from meshlife_site.starts import StartPicture, starts
from meshlife_site.thumbnails import Album

_CARD_FRAMES, _OPENING_FRAMES = 24, 96
_CARD_BYTES, _OPENING_BYTES = 24_000, 70_000
_STEPS_ACROSS_A_CLIP = 2048
_STEPS_TO_A_RADIUS = np.float32(4096)
_FEWEST_ROUNDED_POLYGONS = 100
_FRAMES_TO_A_PLOT = 4

_Frame = TypeVar("_Frame", bound=ColouredCells)


class BakedOpening(TypedDict):
    universe: Description
    tiling: TilingData
    frames: list[Frame]


class BakedExplorer(TypedDict):
    """What the explorer shows first. `families` has the name and title of each family of spaces."""

    opening: BakedOpening
    families: list[tuple[str, str]]
    ground: str
    line: str


class BakedClip(TypedDict):
    """The frames from `generation` on. The engine needs `view` and `horizon` to colour later ones alike."""

    link: str
    tiling: str
    generation: int
    view: View
    horizon: int
    look: Look | None
    look_keys: str
    frames: list[CountedColouring]


class BakedClips(TypedDict):
    tilings: dict[str, TilingData]
    clips: dict[str, BakedClip]


def _first_few(frames: Iterable[_Frame], most: int, room: int) -> Iterator[_Frame]:
    """The first frames that fit in `room` bytes, but at least two and at most `most`."""
    size = 0
    for number, frame in enumerate(islice(frames, most)):
        size += sum(array.nbytes for array in (frame["classes"], frame["cells"]) if array is not None)
        if number >= 2 and size > room:
            return
        yield frame


@remembered
def _clip_frames(link: str, first: int, view: View, horizon: int) -> list[CountedColouring]:
    player = Player(Timeline.at(Universe.from_link(link)))
    frames = (finish(counted_colouring(player, generation, view, horizon)) for generation in count(first))
    return list(_first_few(frames, _CARD_FRAMES, _CARD_BYTES))


def _coarse(tiling: TilingData) -> TilingData:
    """The tiling rounded to about a pixel of a small picture. Multiples of a power of two compress a third better."""
    if globe := tiling["globe"]:
        corners, centres = (
            np.rint(globe[name] * _STEPS_TO_A_RADIUS) / _STEPS_TO_A_RADIUS for name in ("corners", "centres")
        )
        return {**tiling, "globe": {**globe, "corners": corners, "centres": centres}}
    if tiling["extent"] is None or len(tiling["starts"]) < _FEWEST_ROUNDED_POLYGONS:
        return tiling
    step = 2.0 ** floor(log2(max(tiling["extent"]) / _STEPS_ACROSS_A_CLIP))
    corners, centres = (
        np.rint(points / step) * np.float32(step) for points in (tiling["corners"], tiling["centres"])
    )
    return {**tiling, "corners": corners, "centres": centres}


class Clips:
    """A few seconds of frames for each moving picture. Pictures of one space share its tiling."""

    def __init__(self) -> None:
        self._tilings: dict[str, TilingData] = {}
        self._clips: dict[str, BakedClip] = {}
        self._keys: dict[tuple[Universe, int, str, Look | None], str] = {}

    def _tiling_key(self, universe: Universe) -> str:
        key = repr(universe.space)
        if key not in self._tilings:
            self._tilings[key] = _coarse(tiling_of(universe.space))
        return key

    def add(
        self, universe: Universe, generation: int = 0, view: str = "usual", look: Look | None = None
    ) -> str:
        """Bake a clip, and return the key for its element's `data-clip`. `view` is spelled as in a link."""
        key = self._keys.setdefault((universe, generation, view, look), str(len(self._keys)))
        if key not in self._clips:
            named, horizon = view_named(universe.space, view), period_horizon(generation)
            self._clips[key] = {
                "link": universe.link,
                "tiling": self._tiling_key(universe),
                "generation": generation,
                "view": named,
                "horizon": horizon,
                "look": look,
                "look_keys": look_keys(look),
                "frames": _clip_frames(universe.link, generation, named, horizon),
            }
        return key

    def baked(self) -> BakedClips:
        return {"tilings": self._tilings, "clips": self._clips}


class Opening:
    """The first universe, for index.html and for the scripts."""

    def __init__(self, universe: Universe, album: Album, laws: Sequence[StartPicture] = ()) -> None:
        self.tiling = tiling_of(universe.space)
        self.universe = describe(universe)
        self.picture = field_svg(universe)
        self.anatomy = finish(anatomy(universe))
        player = Player(Timeline.at(universe))
        self.frames = []
        frames = (finish(frame_of(player, generation)) for generation in count())
        for frame in _first_few(frames, _OPENING_FRAMES, _OPENING_BYTES):
            if not frame["generation"] % _FRAMES_TO_A_PLOT:
                frame["plots"] = plots_of(player)
            self.frames.append(frame)
        self.laws, self.starts = laws, starts(album, laws)
        levels = (f"--level-{level}:{colour}" for level, colour in enumerate(LEVEL_COLOURS, 1))
        self.colours = ";".join([f"--ground:{GROUND}", *levels])
        self.stamps = {
            home: {title: write_fragment(classic(name)) for name, title in patterns}
            for home, patterns in pattern_groups().items()
        }
        self.spaces = space_gallery(album)
        self.hunt = Hunt(universe)
        self.limits = {"generations": MAX_GENERATIONS, "tries": MAX_PAGE_TRIES}

    def baked(self) -> BakedExplorer:
        return BakedExplorer(
            opening=BakedOpening(universe=self.universe, tiling=self.tiling, frames=self.frames),
            families=[(family.name, family.title) for family in offered_families().values()],
            ground=GROUND,
            line=LINE,
        )
