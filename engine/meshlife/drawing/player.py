"""A timeline and the ways of colouring it. The page starts with this module, so measuring is imported only on use."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from meshlife.base.jobs import Job, portion, quietly
from meshlife.drawing import colouring
from meshlife.drawing.colouring import Colouring
from meshlife.running.timeline import Timeline
from meshlife.spaces import Field

if TYPE_CHECKING:
    from meshlife.measuring.identity import Identity


class View(TypedDict):
    """The name of a colouring. The damage view also names the `cell` to flip, and the generation `at` which to."""

    name: str
    cell: int | None
    at: int


USUAL_VIEW = View(name="usual", cell=None, at=0)

_PLAIN_VIEWS = {
    "age": colouring.by_age,
    "level": colouring.by_level,
    "change": colouring.by_change,
    "trails": colouring.by_trail,
}


class Player:
    """Colours any generation of a timeline, and caches what the slower colourings need."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.universe = timeline.universe
        self.identified: tuple[int, Identity] | None = None  # with its horizon
        self._periods: Colouring | None = None
        self._twin: tuple[tuple[int, int], Timeline] | None = None

    @cached_property
    def _sides(self) -> Colouring:
        space = self.universe.space
        if space.unbounded:  # Every cell of the plane is in one group, which must be class 0.
            _, legend, _ = colouring.side_groups(np.array([space.sides]))
            return Colouring(
                np.zeros(0, np.uint8), [each for each in legend if each.label], np.zeros(0, np.int64)
            )
        return colouring.side_groups(space.degrees())

    def field(self) -> Field:
        """The field at the timeline's present generation."""
        return self.timeline.stepper.unpack(self.timeline.state)

    def redrawn(self, field: Field) -> "Player":
        """A player whose generation 0 is this field."""
        stepper, universe = self.timeline.stepper, self.universe.with_field(field)
        start = replace(field, dice=universe.start.dice(universe.law))
        return Player(Timeline(universe, stepper, stepper.pack(start)))

    def identify(self, gens: int) -> Job["Identity"]:
        from meshlife.measuring.identity import identifying

        if self.identified is None or self.identified[0] != gens:
            self.identified = gens, (yield from identifying(self.universe, gens))
        return self.identified[1]

    def _disturbed(self, cell: int, flipped_at: int) -> Job[Timeline]:
        """The timeline of a copy in which one cell was flipped. Its generation 0 is that of the flip."""
        if self._twin is None or self._twin[0] != (cell, flipped_at):
            yield from self.timeline.seek(flipped_at)
            stepper = self.timeline.stepper
            twin = Timeline(self.universe, stepper, stepper.pack(self.field().flipped(cell)))
            self._twin = (cell, flipped_at), twin
        return self._twin[1]

    def _by_damage(self, generation: int, cell: int, flipped_at: int) -> Job[tuple[Colouring, str]]:
        timeline = self.timeline
        twin = yield from quietly(self._disturbed(cell, flipped_at))
        yield from portion(timeline.seek(generation), 0, 0.5)
        yield from portion(twin.seek(max(0, generation - flipped_at)), 0.5, 1)
        other = twin.state if generation >= flipped_at else timeline.state
        differing = len(timeline.stepper.differing(other, timeline.state))
        remark = f"Cells that differ since the flip at generation {flipped_at:,}: {differing:,}"
        return colouring.tinted(timeline, colouring.by_damage(timeline, other)), remark

    def _by_period(self, generation: int, horizon: int) -> Job[tuple[Colouring, str]]:
        """If no periods are found within the horizon, it gives the usual colours, and the remark says why."""
        from meshlife.drawing import reports

        timeline, (gens, known) = self.timeline, self.identified or (0, None)
        is_enough = known is not None and (known.measurement.period is not None or gens >= horizon)
        identity = yield from self.identify(gens if is_enough else horizon)
        yield from timeline.seek(generation)
        if identity.cell_periods is not None:
            if self._periods is None:
                self._periods = colouring.period_groups(identity.cell_periods, identity.cells)
            return colouring.dimmed_where_dead(timeline, self._periods), reports.outcome(identity)
        why = "So cells have no period yet; Identify can look further."
        if identity.by_chance:
            why = "Under a law with chance, cells have no period."
        elif identity.objects:
            why = "Its spaceships never return, so cells have no period."
        return colouring.usual_colouring(timeline), f"{reports.outcome(identity)} {why}"

    def coloured(
        self, generation: int, view: View = USUAL_VIEW, horizon: int = 1
    ) -> Job[tuple[Colouring, str]]:
        """Go to a generation, and give its colouring and a remark. The period view looks as far as `horizon`."""
        timeline, name = self.timeline, view["name"]
        if name == "damage":
            assert view["cell"] is not None
            return (yield from self._by_damage(generation, view["cell"], view["at"]))
        if name == "period":
            return (yield from self._by_period(generation, horizon))
        yield from timeline.seek(generation)
        if name == "sides":
            return colouring.dimmed_where_dead(timeline, self._sides), ""
        if name == "level" and self.universe.law.as_transitions:
            return colouring.usual_colouring(timeline), "A written law has no levels."
        if name == "usual":
            return colouring.usual_colouring(timeline), ""
        return colouring.tinted(timeline, _PLAIN_VIEWS[name](timeline)), ""
