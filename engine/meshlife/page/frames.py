"""One generation as the page shows it. The builder bakes the first frames with this code too."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from meshlife.base.jobs import Job
from meshlife.drawing import colouring, plots
from meshlife.drawing.player import USUAL_VIEW, Player, View
from meshlife.running.inspection import inspect
from meshlife.running.timeline import Sample
from meshlife.spaces import Space
from meshlife.universes.permalink import Damage, page_keys
from meshlife.universes.universe import Universe

_SHORTEST_SPAN = 100


class ColouredCells(TypedDict):
    """Each cell's index into the legend. On the plane these are for the listed `cells`, and all others have 0."""

    classes: NDArray[np.uint8]
    cells: NDArray[np.float64] | None
    legend: Sequence[colouring.Swatch]


class CountedColouring(ColouredCells):
    """A frame of an animation. Adding `keys` to its link opens it at this generation and in this colouring."""

    population: int
    keys: str


class Plots(TypedDict):
    """Two plots as SVG, both from generation 0 to `span`."""

    span: int
    series: str
    levels: str


class CellReport(TypedDict):
    """What the inspector says of a cell. `rings` are the neighbourhoods that its law reads."""

    cell: int
    html: str
    rings: list[NDArray[np.float64]]


class FrameKeys(TypedDict):
    """What to add to the universe's link, so that it opens at this generation and in this colouring."""

    generation: str
    view: str


class Frame(ColouredCells):
    """`reached` is the last generation on the timeline. `stopped` says why a later one cannot be shown.

    `counts` has the number of cells for each entry of the law's palette, with null for the plane's background.
    """

    generation: int
    reached: int
    view: View
    keys: FrameKeys
    population: int
    changed: int
    levels: Sequence[int]
    counts: list[int | None]
    remark: str
    stopped: str
    plots: Plots | None
    inspection: CellReport | None


def timeline_span(reached: int) -> int:
    """The first of 100, 200, 500, 1,000 … that is at least `reached`. Dragging to the end thus keeps the scale."""
    decade = _SHORTEST_SPAN
    while 5 * decade < reached:
        decade *= 10
    return next(step * decade for step in (1, 2, 5) if step * decade >= reached)


def state_counts(space: Space, sample: Sample) -> list[int | None]:
    """The number of cells in each named state. The plane's background is endless, so its count is None."""
    counts = sample.counts or (sample.population,)
    return [None if space.unbounded else space.size - sum(counts), *counts]


def _palette_counts(universe: Universe, sample: Sample) -> list[int | None]:
    """A count for each entry of the law's palette, which is empty if cells are only alive or dead."""
    return state_counts(universe.space, sample) if universe.law.lists_states else []


def _state_lines(universe: Universe, samples: Sequence[Sample]) -> list[plots.Line]:
    """A line for each state. A background with no colour is left out, since its count would flatten the others."""
    rows = (_palette_counts(universe, sample) for sample in samples)
    colours = colouring.state_colours(universe.law)
    return [
        plots.Line([count or 0 for count in counts], colouring.on_ground(colour))
        for state, (counts, colour) in enumerate(zip(zip(*rows, strict=True), colours, strict=False))
        if state or (counts[0] is not None and universe.law.named_states[0].colour)
    ]


def plots_of(player: Player) -> Plots:
    samples, span = player.timeline.samples, timeline_span(player.timeline.furthest)
    levels = plots.levels_plot(samples, span) if samples[0].levels else ""
    return Plots(
        span=span,
        series=plots.series_plot(samples, span, _state_lines(player.universe, samples)),
        levels=levels,
    )


def colouring_data(drawn: colouring.Colouring) -> ColouredCells:
    # The plane's cell numbers are too large for 32 bits, and exact as floats.
    cells = None if drawn.cells is None else drawn.cells.astype(np.float64)
    return ColouredCells(classes=drawn.classes, cells=cells, legend=drawn.legend)


def _page_keys(generation: int, view: View) -> str:
    damage = None if view["cell"] is None else Damage(view["cell"], view["at"])
    return page_keys(generation, view["name"], damage)


def counted_colouring(player: Player, generation: int, view: View, horizon: int) -> Job[CountedColouring]:
    """One frame of an animation."""
    drawn, _ = yield from player.coloured(generation, view, horizon)
    population = player.timeline.sample().population
    return CountedColouring(**colouring_data(drawn), population=population, keys=_page_keys(generation, view))


def _background_remark(player: Player) -> str:
    """Says which state fills the plane under birth on zero, since cells that are drawn as dead may be alive."""
    timeline, space = player.timeline, player.universe.space
    if not (space.unbounded and player.universe.law.background_after(0, space.sides)):
        return ""
    state = timeline.stepper.background(timeline.state)
    name = next(each.name for each in player.universe.law.named_states if state in each.stages)
    return f"Shown and counted are the cells that differ from the background, which is {name}."


def frame_of(player: Player, generation: int, view: View = USUAL_VIEW, horizon: int = 1) -> Job[Frame]:
    """A generation's frame, without plots or inspection, which most frames do not need."""
    drawn, remark = yield from player.coloured(generation, view, horizon)
    sample = player.timeline.sample()
    return Frame(
        **colouring_data(drawn),
        generation=generation,
        reached=player.timeline.furthest,
        view=view,
        keys=FrameKeys(generation=page_keys(generation), view=_page_keys(0, view)),
        population=sample.population,
        changed=sample.changed,
        levels=sample.levels,
        counts=_palette_counts(player.universe, sample),
        remark=" ".join(filter(None, [remark, _background_remark(player)])),
        stopped="",
        plots=None,
        inspection=None,
    )


def cell_report(player: Player, cell: int) -> CellReport:
    from meshlife.drawing import reports  # Imported late, so that the page starts sooner.

    universe, timeline = player.universe, player.timeline
    now, before = (
        inspect(universe.space, universe.law, timeline.stepper.unpack(state), cell) if state else None
        for state in (timeline.state, timeline.previous)
    )
    assert now
    rings = [ring.astype(np.float64) for ring in now.neighbourhoods]
    return CellReport(cell=cell, html=reports.inspection_report(universe, cell, now, before), rings=rings)
