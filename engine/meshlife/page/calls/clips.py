"""Calls that change a clip, which is a universe that plays inside a page of the manual.

Clips have players of their own, so these calls do not disturb the explorer's.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np

from meshlife.page.calls.viewing import ViewingCalls
from meshlife.page.progress import Call
from meshlife.page.written_laws import sliders


class PaintedClip(TypedDict):
    """The drawing is generation 0 of the universe `link`. `state` is what the cells were set to."""

    link: str
    state: int


class TunedClip(TypedDict):
    """`values` are those of all the law's parameters, in order."""

    link: str
    values: list[str]


class ClipCalls(ViewingCalls):
    def paint_clip(
        self, link: str, generation: int, cells: Sequence[int], state: int | None, brush: int = 1
    ) -> Call[PaintedClip]:
        """Put some cells in a state.

        If `state` is None, they take the state `brush`, or are cleared if the first of them has that state already.
        """
        player, field = yield from self._animations.field(link, generation)
        touched = np.array(cells, np.int64)
        if state is None:
            state = 0 if field.at(touched[:1])[0] == brush else brush
        painted = player.universe.with_field(field.with_values(touched, state))
        return PaintedClip(link=painted.link, state=state)

    def tune_clip(self, link: str, values: Sequence[tuple[str, str]]) -> TunedClip:
        """Give new values to some parameters, by name."""
        universe = self._animations.universe(link)
        law = universe.law.with_parameters(**dict(values))
        return TunedClip(
            link=replace(universe, law=law).link, values=[each["value"] for each in sliders(law)]
        )
