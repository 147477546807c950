"""How a soup's lifetime and ash depend on the density that it starts with."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from meshlife.base.jobs import Job
from meshlife.measuring.batch import measuring_all
from meshlife.searching.hunt import numbered_soup
from meshlife.universes.universe import Universe


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error of the mean

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)) / sqrt(len(values)))


class DensityStudy(NamedTuple):
    """By density. One with fewer than two soups to go by is left out."""

    lifetimes: dict[int, Estimate]
    ashes: dict[int, Estimate]
    left_out: int  # soups that did not settle, or reached a rim


def studying(universe: Universe, densities: Sequence[int], soups: int, gens: int) -> Job[DensityStudy]:
    """With a hunt's soups. Each density has seeds of its own, so that the errors are independent."""
    starts = (
        numbered_soup(universe.start, number, densities[number // soups])
        for number in range(len(densities) * soups)
    )
    results = yield from measuring_all(
        [Universe(universe.space, universe.law, start) for start in starts], gens
    )
    study = DensityStudy({}, {}, 0)
    for index, density in enumerate(densities):
        ended = [
            (each.transient, each.ash)
            for each in results[index * soups : (index + 1) * soups]
            if each.transient is not None and each.ash is not None and not each.reached_rim
        ]
        study = study._replace(left_out=study.left_out + soups - len(ended))
        if len(ended) > 1:
            study.lifetimes[density], study.ashes[density] = map(Estimate.of, zip(*ended, strict=True))
    return study
