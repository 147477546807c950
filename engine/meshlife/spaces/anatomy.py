"""The facts that a family reports about one of its spaces. `drawing/anatomy.py` lays them out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Indices


class Check(NamedTuple):
    """One line of a ledger: what theory expects, what was measured, and whether they agree."""

    name: str
    expected: str
    measured: str
    holds: bool

    @classmethod
    def equal(cls, name: str, expected: int, measured: int) -> "Check":
        return cls(name, f"{expected:,}", f"{measured:,}", expected == measured)


class Ledger(NamedTuple):
    checks: Sequence[Check]


class Histogram(NamedTuple):
    label: str
    counts: Mapping[int, int]

    @classmethod
    def of(cls, label: str, values: Indices) -> "Histogram":
        return cls(label, {value: count for value, count in enumerate(np.bincount(values).tolist()) if count})


class Trend(NamedTuple):
    """A series of values, with a floor below which they cannot fall."""

    label: str
    values: Sequence[float]
    floor: float
    axis: str


class Section(NamedTuple):
    title: str
    explanation: str
    content: Ledger | Histogram | Trend
