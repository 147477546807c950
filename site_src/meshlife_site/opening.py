"""What the page shows before Python has loaded, baked by the same code that then takes over."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from meshlife.base.jobs import finish
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.colouring import GROUND, LEVEL_COLOURS
from meshlife.drawing.player import Player
from meshlife.drawing.svg import field_svg
from meshlife.drawing.tiling import tiling_of
from meshlife.formats.patterns import write_fragment
from meshlife.laws.law import MAX_RADIUS
from meshlife.page.hunts import MAX_PAGE_TRIES
from meshlife.page.settings import DENSITY_LAYERS
from meshlife.page.world import describe
from meshlife.running.timeline import Timeline
from meshlife.searching.hunt import Hunt
from meshlife.spaces import grid
from meshlife.spaces.voronoi import space as voronoi
from meshlife.universes.classics import CLASSICS, classic
from meshlife.universes.start import KINDS
from meshlife.universes.universe import Universe

_CARD_FRAMES, _OPENING_FRAMES = 24, 96
_CELLS_IN_A_REEL = 70_000
_FRAMES_TO_A_PLOT = 4


def _frames(player: Player, first: int, most: int) -> Iterator[dict[str, Any]]:
    count = max(2, min(most, _CELLS_IN_A_REEL // player.universe.space.size))
    return (finish(player.frame(generation, {"name": "usual"})) for generation in range(first, first + count))


class Reels:
    """A few seconds of frames for each moving picture. Pictures of one space share its tiling."""

    def __init__(self) -> None:
        self._tilings: dict[str, object] = {}
        self._reels: dict[str, object] = {}
        self._keys: dict[tuple[Universe, int], str] = {}

    def tiling_key(self, universe: Universe) -> str:
        key = repr(universe.space)
        self._tilings[key] = tiling_of(universe.space)
        return key

    def add(self, universe: Universe, generation: int = 0) -> str:
        """The key for an element's `data-reel`."""
        key = self._keys.setdefault((universe, generation), str(len(self._keys)))
        if key not in self._reels:
            frames = list(_frames(Player(Timeline.at(universe)), generation, _CARD_FRAMES))
            self._reels[key] = {
                "link": universe.link,
                "tiling": self.tiling_key(universe),
                "cells": universe.space.size,
                "generation": generation,
                "legend": frames[0]["legend"],
                "frames": np.concatenate([frame["classes"] for frame in frames]),
            }
        return key

    def baked(self) -> dict[str, object]:
        return {"tilings": self._tilings, "reels": self._reels}


class Opening:
    """The first universe, for index.html and for the scripts."""

    def __init__(self, universe: Universe, reels: Reels) -> None:
        reels.tiling_key(universe)
        self.world = describe(universe)
        self.picture = field_svg(universe)
        self.anatomy = finish(anatomy(universe))
        player = Player(Timeline.at(universe))
        self.frames = [
            frame | {"plots": None if frame["generation"] % _FRAMES_TO_A_PLOT else player.plots()}
            for frame in _frames(player, 0, _OPENING_FRAMES)
        ]
        self.presets = {"voronoi": Universe.from_link("").link, "layers": DENSITY_LAYERS.link}
        levels = (f"--level-{level}:{colour}" for level, colour in enumerate(LEVEL_COLOURS, 1))
        self.colours = ";".join([f"--ground:{GROUND}", *levels])
        self.starts = KINDS
        self.stamps = {title: write_fragment(classic(name)) for name, (title, *_) in CLASSICS.items()}
        self.classics = list(CLASSICS)
        self.hunt = Hunt(universe)
        self.limits = {
            "sites": (voronoi.MIN_SITES, voronoi.MAX_SITES),
            "relax": voronoi.MAX_RELAX,
            "side": (grid.MIN_SIDE, grid.MAX_SIDE),
            "radius": MAX_RADIUS,
            "generations": MAX_GENERATIONS,
            "tries": MAX_PAGE_TRIES,
        }

    def baked(self) -> dict[str, object]:
        return {"opening": {"world": self.world, "frames": self.frames}, "ground": GROUND}
