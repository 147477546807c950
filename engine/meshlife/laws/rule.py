"""One rule: the shares of living neighbours at which a cell is born, and at which it survives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from meshlife.base.errors import MeshlifeError, quoted, require_whole

Band: TypeAlias = tuple[int, int]
"""The lowest and highest share of living neighbours, in per-mille, both included."""

_SPELLINGS = (
    re.compile(r"B(?P<birth>[0-9]*)[/_]?S(?P<survival>[0-9]*)", re.IGNORECASE),
    re.compile(r"S(?P<survival>[0-9]*)[/_]?B(?P<birth>[0-9]*)", re.IGNORECASE),
    re.compile(r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)"),
)


def band_of_count(count: int, sides: int) -> Band:
    """The band that a count stands for: half a neighbour to either side, rounded half up."""
    low, high = ((1000 * (2 * count + half) + sides) // (2 * sides) for half in (-1, 1))
    return max(low, 0), min(high, 1000)


@lru_cache(maxsize=4096)
def counts_within(bands: tuple[Band, ...], degree: int) -> tuple[int, ...]:
    """The numbers of living neighbours that put a cell with `degree` neighbours in a band."""
    return tuple(
        count
        for count in range(degree + 1)
        if any(low * degree <= 1000 * count <= high * degree for low, high in bands)
    )


def _merged(bands: Sequence[Band]) -> tuple[Band, ...]:
    if isinstance(bands, str) or any(isinstance(band, int) for band in bands):
        raise MeshlifeError(f"{quoted(bands)} is not a list of bands, such as [(417, 917)].")
    merged: list[Band] = []
    for low, high in sorted(bands):
        low = require_whole("A band's lower end", low, 0, 1000)
        high = require_whole("A band's upper end", high, low, 1000)
        if merged and low <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], high))
        else:
            merged.append((low, high))
    return tuple(merged)


@dataclass(frozen=True)
class Rule:
    """Birth bands and survival bands. Bands that touch are merged, so equal rules compare equal."""

    birth: tuple[Band, ...]
    survival: tuple[Band, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "birth", _merged(self.birth))
        object.__setattr__(self, "survival", _merged(self.survival))

    @classmethod
    def from_counts(cls, birth: Iterable[int], survival: Iterable[int], sides: int) -> "Rule":
        """The rule that has these counts on a cell with `sides` neighbours."""

        def bands(counts: Iterable[int]) -> tuple[Band, ...]:
            return tuple(band_of_count(require_whole("A count", count, 0, sides), sides) for count in counts)

        return cls(bands(birth), bands(survival))

    @classmethod
    def parse(cls, text: str, sides: int) -> "Rule":
        """Read B3/S23, b3s23, S23/B3 or 23/3 as counts on a cell with `sides` neighbours."""
        compact = "".join(text.split())
        match = next(filter(None, (spelling.fullmatch(compact) for spelling in _SPELLINGS)), None)
        if match is None:
            raise MeshlifeError(
                f"{quoted(text)} is not a rule. Write birth and survival counts, as in B3/S23."
            )
        birth, survival = (set(map(int, match[row])) for row in ("birth", "survival"))
        highest = max(birth | survival, default=0)
        if highest > sides:
            raise MeshlifeError(
                f"The rule {quoted(text)} counts {highest} neighbours, which is above {sides}, "
                "the most that a rule can count on this space."
            )
        return cls.from_counts(birth, survival, sides)

    def counts(self, degree: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The birth counts and survival counts of a cell with `degree` neighbours."""
        return counts_within(self.birth, degree), counts_within(self.survival, degree)

    def in_counts(self, sides: int) -> "Rule":
        """The rule of whole counts that agrees with this one on cells with `sides` neighbours."""
        return Rule.from_counts(*self.counts(sides), sides)

    def notation(self, sides: int) -> str:
        """As B3/S23, on a cell with `sides` neighbours."""
        birth, survival = ("".join(map(str, counts)) for counts in self.counts(sides))
        return f"B{birth}/S{survival}"
