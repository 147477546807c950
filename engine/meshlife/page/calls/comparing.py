"""The Compare tab's calls. A comparison is named by a universe's link, followed by the comparison's keys."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, suppress
from math import inf
from time import perf_counter
from typing import Literal, TypedDict

from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, next_items, reporting, with_every_share
from meshlife.drawing.baked_experiment import baking_figure
from meshlife.drawing.curve_figure import curve_figure, mean_text
from meshlife.drawing.player import Player
from meshlife.formats.experiments import points_csv, sweep_file_text
from meshlife.page import side_by_side
from meshlife.page.experiments import (
    ExperimentForm,
    changed_plan,
    curves_with,
    experiment_form,
    experiment_of,
)
from meshlife.page.frames import ColouredCells, colouring_data
from meshlife.page.players import Players
from meshlife.page.progress import Call, going_to, with_progress
from meshlife.page.side_by_side import SharesPlot, SideBySide, SpaceChanges, read_comparison
from meshlife.searching.curves import Curves
from meshlife.searching.experiment_links import Plan
from meshlife.universes.comparison import MOST_CELLS, MOST_SPACES, spell_spaces
from meshlife.universes.permalink import comparison_keys, page_keys

_SECONDS_BETWEEN_UPDATES = 0.2


class ComparedSpaces(SideBySide):
    """`link` is the universe's link followed by `keys`, which name every space, even if the given link did not.

    `keys_of_spaces` leave out the experiment. `keys_for_life` open a link in the Life tab, while the Compare tab
    keeps these spaces and this experiment.
    """

    link: str
    keys: str
    keys_of_spaces: str
    keys_for_life: str
    experiment: ExperimentForm


class FieldInStep(ColouredCells):
    """One space's colouring. `share` is the share of its cells that are in the plotted state."""

    share: float


class FrameInStep(TypedDict):
    """The compared spaces at one generation. A space that does not play has a null field.

    Adding `keys` to a link opens it at this generation.
    """

    generation: int
    keys: str
    fields: list[FieldInStep | None]
    plots: SharesPlot | None


class ExperimentSoFar(TypedDict):
    """The page keeps the `points` of each curve, and sends them back for the figure and the files.

    `runs` says how many runs each point of a curve has.
    """

    share: float
    points: Sequence[Sequence[object]]
    runs: list[int]


class PointRun(TypedDict):
    """One run of an experiment. `value` is what was measured, as text, in following it up to `generation`."""

    link: str
    generation: int
    value: str
    ending: str


def _so_far(share: float, curves: Curves) -> ExperimentSoFar:
    points = [curve.points for curve in curves.curves]
    return ExperimentSoFar(share=share, points=points, runs=[each[0].runs for each in points])


def _run_value_text(curves: Curves, value: float | None) -> str:
    if curves.measure.name == "extinct":
        return "Dies out" if value else "Lives on"
    return "Unsettled" if value is None else mean_text(curves, value, 3 if curves.measure.is_share else 9)


def _fields_at(
    players: Sequence[Player | None], generation: int, state: int
) -> Job[list[FieldInStep | None]]:
    fields: list[FieldInStep | None] = []
    for place, player in enumerate(players):
        if player is None:
            fields.append(None)
            continue
        colouring = player.coloured(generation)
        drawn, _ = yield from next_items(colouring, place, len(players))
        share = side_by_side.share_in(state, player, player.timeline.sample())
        fields.append(FieldInStep(**colouring_data(drawn), share=share))
    return fields


class ComparingCalls:
    def __init__(self) -> None:
        super().__init__()
        # There is room for two comparisons, such as two figures of one page.
        self._in_step = Players(
            2 * MOST_SPACES, history_bytes=1 << 22, state_bytes=8 * MOST_SPACES * MOST_CELLS
        )

    def comparison(self, link: str) -> ComparedSpaces:
        """All that the Compare tab's forms and headings show for a link."""
        keys, universe, spaces = read_comparison(link)
        return ComparedSpaces(
            **side_by_side.side_by_side(universe, spaces),
            link=universe.link + comparison_keys(keys),
            keys=comparison_keys(keys),
            keys_of_spaces=comparison_keys({"compare": keys["compare"]}),
            keys_for_life=comparison_keys(keys) + "&tab=life",
            experiment=experiment_form(keys, universe, len(spaces)),
        )

    def change_spaces(self, link: str, name: str, values: Mapping[str, object]) -> str:
        """The comparison's new keys. `name` and `values` are a method of `SpaceChanges` and its arguments."""
        keys, universe, spaces = read_comparison(link)
        changed = getattr(SpaceChanges(spaces), name)(**values)
        if "experiment" in keys:
            with suppress(MeshlifeError):  # the form says what is wrong with such a plan
                keys["experiment"] = Plan.read(keys, universe).moved(spaces, changed).spelling
        return comparison_keys(keys | {"compare": spell_spaces(changed)})

    def change_experiment(self, link: str, key: str = "", text: str = "") -> str:
        """The comparison's keys after a change to the experiment's form. They ask for the experiment to be run."""
        keys, universe, _ = read_comparison(link)
        return comparison_keys(keys | {"experiment": changed_plan(keys, universe, key, text).spelling})

    def frame_in_step(
        self, links: Sequence[str], generation: int, state: int, plots: bool = True, reset: bool = False
    ) -> Call[FrameInStep]:
        """Some universes at one generation. An empty link stands for a space that does not play.

        `state` is the index of the named state to plot. With `reset`, the timelines are cleared first.
        """
        with ExitStack() as borrowed:
            players = {}
            # All calls borrow in one order, so that no two wait for each other.
            for link in sorted(set(links) - {""}):
                if reset:
                    yield from self._in_step.reset(link)
                players[link] = borrowed.enter_context((yield from self._in_step.borrow(link)))
            in_order = list(map(players.get, links))
            fields = yield from going_to(generation, _fields_at(in_order, generation, state))
            plot = side_by_side.shares_plot(in_order, state) if plots else None
            return FrameInStep(generation=generation, keys=page_keys(generation), fields=fields, plots=plot)

    def experiment(self, link: str) -> Generator[ExperimentSoFar | None, None, ExperimentSoFar]:
        """Run the link's experiment. Its points are sent as runs are added, at most a few times a second."""
        experiment, _ = experiment_of(link)
        unsent: list[Curves] = []
        sent_at = -inf

        def report(share: float) -> ExperimentSoFar | None:
            nonlocal sent_at
            if not unsent or perf_counter() - sent_at < _SECONDS_BETWEEN_UPDATES:
                return None
            sent_at, latest = perf_counter(), unsent[-1]
            unsent.clear()
            return _so_far(share, latest)

        curves = yield from reporting(with_every_share(experiment.running(unsent.append)), report)
        return _so_far(1, curves)

    def experiment_figure(self, link: str, points: Sequence[Sequence[object]], width: int) -> str:
        experiment, marks = experiment_of(link)
        return curve_figure(curves_with(experiment, points), marks, width, targets=True)

    def baked_experiment(self, link: str) -> Call[str]:
        """Run the link's experiment and draw its figure as the site's builder does, so the two can be compared."""
        return with_progress(baking_figure(link))

    def experiment_file(
        self, link: str, points: Sequence[Sequence[object]], kind: Literal["csv", "svg", "toml"]
    ) -> str:
        """The text of a file. The CSV and the SVG show the `points` so far, and the TOML describes the whole sweep."""
        experiment, marks = experiment_of(link)
        if kind == "toml":
            return sweep_file_text(experiment)
        curves = curves_with(experiment, points)
        return points_csv(curves) if kind == "csv" else curve_figure(curves, marks, alone=True)

    def experiment_runs(
        self, link: str, curve: int, point: int, first: int, last: int
    ) -> Call[list[PointRun]]:
        """The runs of one point of one curve, from number `first` up to but not including `last`."""
        experiment, _ = experiment_of(link)
        outcomes = yield from with_progress(experiment.outcomes(curve, point, range(first, last)))
        blank = experiment.blank
        return [
            PointRun(
                link=universe.link,
                generation=generation,
                value=_run_value_text(blank, value),
                ending=f"{kind.capitalize()} at generation {generation:,}",
            )
            for universe, value, generation, kind in outcomes
        ]
