"""One rule: the living neighbours with which a cell is born, and with which it survives."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TypeAlias

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.base.errors import MeshlifeError, quoted, require_text, require_whole
from meshlife.base.wording import numbers_in, spans
from meshlife.laws.spelling import Span, Spelling, read_spelling

Band: TypeAlias = Span
"""The lowest and highest share of living neighbours, in per-mille, both included."""

MAX_STATES = 256
MAX_RULE_RADIUS = 10
MAX_COUNT = 999_999

_GRIDS_NAMED = {
    4: "A rule that ends in V or NN needs four neighbours: add :edges to g",
    6: "A rule that ends in H needs six neighbours: put hex: before the size in g",
    8: "Larger than Life with no N or with NM needs more than four neighbours",
}


def usual_size(radius: int, sides: int) -> int:
    """How many cells lie within `radius` steps, where every cell has `sides` neighbours."""
    return sides * radius * (radius + 1) // 2


def band_of_count(count: int, size: int) -> Band:
    """The band that a count among `size` cells stands for: half a cell to either side, rounded half up."""
    low, high = ((1000 * (2 * count + half) + size) // (2 * size) for half in (-1, 1))
    return max(low, 0), min(high, 1000)


def _merged(row: Iterable[Span], gap: int) -> tuple[Span, ...]:
    """The spans sorted, and joined where one begins within `gap` of another's end."""
    merged: list[Span] = []
    for low, high in sorted(row):
        if merged and low <= merged[-1][1] + gap:
            merged[-1] = (merged[-1][0], max(merged[-1][1], high))
        else:
            merged.append((low, high))
    return tuple(merged)


def _checked(row: Iterable[Span], highest: int) -> list[Span]:
    """A caller's spans as pairs of whole numbers from 0 to `highest`, the lower first."""
    try:
        pairs = [(low, high) for low, high in row]
    except (TypeError, ValueError):
        raise MeshlifeError(f"{quoted(row)} is not a list of bands, such as [(417, 917)].") from None
    return [
        (
            require_whole("A band's lower end", low, 0, highest),
            require_whole("Its upper end", high, low, highest),
        )
        for low, high in pairs
    ]


def _required_radius(radius: int) -> int:
    return require_whole("The rule's radius (/R)", radius, 1, MAX_RULE_RADIUS)


@dataclass(frozen=True)
class Rule:
    """Birth and survival are bands of shares or, if `exact`, spans of counts, among the cells within `radius`.

    With more than two `states`, a cell that does not survive passes through the others before it is dead.
    Bands that touch are merged, so equal rules compare equal.
    """

    birth: tuple[Band, ...]
    survival: tuple[Band, ...]
    _: KW_ONLY
    states: int = 2
    radius: int = 1
    exact: bool = False
    sides: int | None = field(default=None, compare=False, repr=False)  # for which its counts were given

    def __post_init__(self) -> None:
        for row in ("birth", "survival"):
            checked = _checked(getattr(self, row), MAX_COUNT if self.exact else 1000)
            object.__setattr__(self, row, _merged(checked, gap=int(self.exact)))
        states = require_whole("The number of states (/C)", self.states, 2, MAX_STATES)
        object.__setattr__(self, "states", states)
        object.__setattr__(self, "radius", _required_radius(self.radius))

    @classmethod
    def from_spelling(cls, spelling: Spelling, sides: int | None) -> "Rule":
        """The rule with a spelling's counts on a cell with `sides` neighbours or, without `sides`, on every cell."""
        birth, survival, states, radius, exact, named, _ = spelling
        if sides is None:
            return cls(birth, survival, states=states, radius=radius, exact=True)
        sides = require_whole("sides", sides, 1, 1000)
        if named and not (sides > 4 if named == 8 else sides == named):
            raise MeshlifeError(f"{_GRIDS_NAMED[named]}. This space has {sides}.")
        if not exact:
            size = usual_size(_required_radius(radius), sides)
            highest = max((high for _, high in birth + survival), default=0)
            if highest > size:
                raise MeshlifeError(
                    f"The rule {quoted(spelling)} counts {highest} neighbours, which is above {size}, "
                    "the most that it can count on this space."
                )
            birth, survival = (
                tuple((band_of_count(low, size)[0], band_of_count(high, size)[1]) for low, high in row)
                for row in (birth, survival)
            )
        return cls(birth, survival, states=states, radius=radius, exact=exact, sides=sides)

    @classmethod
    def from_counts(cls, birth: Iterable[int], survival: Iterable[int], sides: int | None = None) -> "Rule":
        """The rule that has these counts on a cell with `sides` neighbours or, without `sides`, on every cell."""
        return cls((), (), exact=sides is None).with_counts(birth, survival, sides)

    @classmethod
    def parse(cls, text: str, sides: int | None = None) -> "Rule":
        """Read a spelling such as B3/S23, 23/3 or B2/S/C4."""
        return cls.from_spelling(read_spelling(require_text("The rule", text)), sides)

    def with_counts(self, birth: Iterable[int], survival: Iterable[int], sides: int | None) -> "Rule":
        """A rule of the same states, radius and exactness, with other counts."""

        def row(counts: Iterable[int]) -> tuple[Span, ...]:
            return tuple(spans(sorted(require_whole("A count", each, 0, MAX_COUNT) for each in set(counts))))

        return Rule.from_spelling(
            Spelling(row(birth), row(survival), self.states, self.radius, self.exact), sides
        )

    def holds(self, surviving: bool, alive: Indices, sizes: Indices) -> Cells:
        """For each cell, whether `alive` of `sizes` neighbours lets it survive or, if not `surviving`, be born."""
        found = np.zeros(alive.shape, bool)
        # A cell without neighbours has a share of 0, so its size is taken as 1.
        share = alive if self.exact else 1000 * alive.astype(np.int64)
        whole = 1 if self.exact else np.maximum(sizes, 1, dtype=np.int64)
        for low, high in self.survival if surviving else self.birth:
            found |= (low * whole <= share) & (share <= high * whole)
        return found

    def spans(self, size: int) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        """The spans of counts for birth and for survival, on a cell that counts `size` others."""

        def counted(row: Sequence[Span]) -> tuple[Span, ...]:
            if not self.exact:
                row = [(-(-low * max(size, 1) // 1000), high * size // 1000) for low, high in row]
            return _merged(((low, min(high, size)) for low, high in row if low <= min(high, size)), gap=1)

        return counted(self.birth), counted(self.survival)

    def counts(self, size: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Every count for birth and for survival, on a cell that counts `size` others."""
        birth, survival = (tuple(numbers_in(row)) for row in self.spans(size))
        return birth, survival

    def spelling(self, sides: int) -> Spelling:
        """The rule in counts on a cell with `sides` neighbours. It ends in /exact only where counts could be shares."""
        rows = (self.birth, self.survival) if self.exact else self.spans(usual_size(self.radius, sides))
        return Spelling(*rows, self.states, self.radius, self.exact and self.sides is not None)

    def notation(self, sides: int) -> str:
        return str(self.spelling(sides))

    @property
    def in_bands(self) -> str:
        """The rule as text in bands, such as "b=417-917 s=83-750"."""
        birth, survival = (
            ".".join(f"{low}-{high}" for low, high in row) for row in (self.birth, self.survival)
        )
        return f"b={birth} s={survival}{self.spelling(1).endings}"

    def in_counts(self, sides: int) -> "Rule":
        """The rule of whole counts that agrees with this one on cells with `sides` neighbours."""
        return Rule.from_spelling(self.spelling(sides)._replace(exact=self.exact), sides)

    def fitted(self, sides: int, meaning: str) -> "Rule":
        """The rule in its canonical form on a space with this `Counting`."""
        if not self.exact and self.sides not in {None, sides}:
            raise MeshlifeError(
                f"The rule {self.notation(self.sides or sides)} was given in counts for {self.sides} sides, but cells "
                f"here have {sides}. Parse it with the space's sides, or without sides for exact counts."
            )
        if meaning == "regular":
            return Rule.from_spelling(self.spelling(sides)._replace(exact=False), sides)
        if meaning == "exact" and (self.exact or self.sides):
            return Rule.from_spelling(self.spelling(sides), None)
        return replace(self, sides=sides) if self.exact else self

    @property
    def is_one_band_each(self) -> bool:
        """Whether a link's b and s can name it."""
        plain = (self.states, self.radius, self.exact) == (2, 1, False)
        return plain and len(self.birth) == len(self.survival) == 1
