"""Ways to colour a field. Each sorts the cells into classes and says what the classes mean.

The colours are for a dark ground, and those that must be told apart differ in lightness or along
blue–yellow, which colour-blind people see too.
"""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Indices, Words
from meshlife.kernels import State, Stepper
from meshlife.kernels.adders import total
from meshlife.kernels.stepper import words_of
from meshlife.running.timeline import Timeline

GROUND = "#0a0d14"
DEAD = "#181e2b"
LEVEL_COLOURS = ("#4c9aff", "#f0e442", "#d55e00")

_JUST_DIED = "#252c42"
_QUIET = "#39425a"
_PLAIN = "#c9ced9"
_AGES = {1: "#fff3c4", 2: "#ffcd5e", 4: "#f99550", 8: "#e2607a", 16: "#a259c4", 17: "#5a62cf"}
_HEAT = ("#2b3070", "#6a3fa0", "#b8508c", "#f0805a", "#ffc75e", "#fff3c4")
_DISTINCT = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#d55e00", "#3a6fe0", "#ffffff")
_SIDES = ("#7a5cff", "#3a6fe0", "#56b4e9", "#59637a", "#e69f00", "#d55e00", "#cc79a7", "#ffffff")
_FEWEST_SIDES, _MOST_SIDES = 3, 10


class Swatch(NamedTuple):
    label: str  # empty for a class that the legend leaves out
    colour: str


class Colouring(NamedTuple):
    classes: Bytes  # for each cell, a place in `legend`
    legend: Sequence[Swatch]


def _blend(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex()


def _number(stepper: Stepper, planes: Sequence[Words]) -> Bytes:
    """Bit planes, lowest first, as a number for each cell."""
    number = stepper.unpack(planes[-1].tobytes())
    for plane in planes[-2::-1]:
        number += number
        number += stepper.unpack(plane.tobytes())
    return number


def by_age(timeline: Timeline) -> Colouring:
    """How many generations running each cell has been alive."""
    alive = words_of(timeline.state)
    nobody = np.zeros_like(alive)
    older_than = dict.fromkeys(list(_AGES)[:-1], nobody)
    unbroken = alive
    for age, state in enumerate(islice(reversed(timeline.recent), 1, max(_AGES)), 1):
        unbroken = unbroken & words_of(state)
        if age in older_than:
            older_than[age] = unbroken
    died = words_of(timeline.previous or timeline.state) & ~alive
    planes = total([[died, alive], *([plane] for plane in older_than.values())], len(_AGES) + 1)
    labels = ("age 1", "2", "3–4", "5–8", "9–16", "older")
    legend = [Swatch("", DEAD), Swatch("", _JUST_DIED), *map(Swatch, labels, _AGES.values())]
    return Colouring(_number(timeline.stepper, planes), legend)


def by_level(timeline: Timeline) -> Colouring:
    """Which level's rule made each living cell, in the last step."""
    alive = words_of(timeline.state)
    legend = [Swatch("", DEAD), Swatch("initial life", _PLAIN)]
    legend += [
        Swatch(f"level {level + 1}", LEVEL_COLOURS[level])
        for level in range(len(timeline.universe.law.rules))
    ]
    if timeline.previous is None:
        return Colouring(timeline.stepper.unpack(timeline.state), legend)
    passed = [[words_of(gate) & alive] for gate in timeline.stepper.gates(timeline.previous)]
    planes = total([[np.zeros_like(alive), alive], *passed], 2 + len(passed))
    return Colouring(_number(timeline.stepper, planes), legend)


def by_change(timeline: Timeline) -> Colouring:
    """How often each cell changed in the generations that the timeline remembers."""
    steps = len(timeline.recent) - 1
    alive = words_of(timeline.state)
    changes = total(([words_of(a) ^ words_of(b)] for a, b in pairwise(timeline.recent)), steps)
    legend = [Swatch("", DEAD), Swatch("alive, unchanged", _blend(DEAD, _PLAIN, 0.25))]
    for count in range(1, steps + 1):
        place, share = divmod((len(_HEAT) - 1) * count / steps, 1)
        colour = _blend(_HEAT[int(place)], _HEAT[min(int(place) + 1, len(_HEAT) - 1)], share)
        label = f"{count} of the last {steps}" if count in {1, steps // 2, steps} else ""
        legend += [Swatch(label, colour), Swatch("", colour)]
    return Colouring(_number(timeline.stepper, [alive, *changes]), legend)


def side_groups(degrees: Indices) -> Colouring:
    """Cells by their number of neighbours, alive or not."""
    groups = np.clip(degrees.astype(np.uint8), _FEWEST_SIDES, _MOST_SIDES) - np.uint8(_FEWEST_SIDES)
    legend = [
        Swatch(f"{sides}{'+' * (sides == _MOST_SIDES)} sides" if (groups == group).any() else "", colour)
        for group, (sides, colour) in enumerate(enumerate(_SIDES, _FEWEST_SIDES))
    ]
    return Colouring(groups, legend)


def period_groups(cell_periods: Indices) -> Colouring:
    """Cells by their own period in the final cycle. Where there are too many, the longest share a colour."""
    colours = [*_DISTINCT, *(_blend(colour, "#ffffff", 0.6) for colour in _DISTINCT[:-1])]
    periods = np.unique(cell_periods[cell_periods > 1])
    labels = list(map(str, periods[: len(colours)]))
    if len(periods) > len(colours):
        labels[-1] += " or more"
    groups = np.searchsorted(periods[: len(colours)], cell_periods, side="right").astype(np.uint8)
    return Colouring(groups, [Swatch("period 1", _QUIET), *map(Swatch, labels, colours)])


def lit(timeline: Timeline, groups: Colouring) -> Colouring:
    """Groups that do not change, dimmed where the cell is dead."""
    legend = [
        each for swatch in groups.legend for each in (Swatch("", _blend(swatch.colour, DEAD, 0.66)), swatch)
    ]
    return Colouring(groups.classes + groups.classes + timeline.stepper.unpack(timeline.state), legend)


def by_damage(timeline: Timeline, twin: State) -> Colouring:
    """Where a disturbed copy of the universe differs from it."""
    legend = [
        Swatch("", DEAD),
        Swatch("alive only without the flip", _DISTINCT[0]),
        Swatch("alive only with it", _DISTINCT[1]),
        Swatch("alive in both", _QUIET),
    ]
    return Colouring(_number(timeline.stepper, [words_of(timeline.state), words_of(twin)]), legend)


def usual_colouring(timeline: Timeline) -> Colouring:
    """By level for a layered law, and otherwise by age."""
    return by_level(timeline) if timeline.universe.law.gates else by_age(timeline)
