"""The one law type. A plain rule is a law of one level; Density Layers has three, and two gates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.laws.rule import Rule

MAX_RADIUS = 5

Size = TypeVar("Size", int, Indices)


def usual_size(radius: int, sides: int) -> int:
    """How many cells lie within `radius` steps, where every cell has `sides` neighbours."""
    return sides * radius * (radius + 1) // 2


class Gate(NamedTuple):
    """Passed when more than `threshold` cells are alive within `radius` steps, in proportion."""

    radius: int
    threshold: int

    def needed(self, size: Size, sides: int) -> Size:
        """The fewest living cells that pass the gate in a neighbourhood of `size` cells."""
        return self.threshold * size // usual_size(self.radius, sides) + 1


@dataclass(frozen=True)
class Law:
    """A rule for each level, and the gates between levels. Levels are numbered from 0 in code."""

    rules: tuple[Rule, ...]
    gates: tuple[Gate, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", tuple(self.rules))
        object.__setattr__(self, "gates", tuple(Gate(*gate) for gate in self.gates))
        if (len(self.rules), len(self.gates)) not in {(1, 0), (3, 2)}:
            raise MeshlifeError(
                "A law has one rule, or three rules with two radii and two thresholds; "
                f"this has {len(self.rules)} rules and {len(self.gates)} gates."
            )
        for radius in self.radii:
            require_whole("A radius in rings", radius, 1, MAX_RADIUS)
        if self.gates and self.radii[0] >= self.radii[1]:
            raise MeshlifeError(
                f"rings is {quoted(','.join(map(str, self.radii)))}, but the first radius must be the smaller."
            )

    @classmethod
    def parse(
        cls, rules: str, sides: int, rings: Sequence[int] = (), thresholds: Sequence[int] = ()
    ) -> "Law":
        """One rule such as "B3/S23", or three with commas, for a space whose cells have `sides` sides."""
        if len(rings) != len(thresholds):
            raise MeshlifeError(f"There are {len(rings)} radii but {len(thresholds)} thresholds.")
        levels = tuple(Rule.parse(text, sides) for text in rules.split(","))
        return cls(levels, tuple(map(Gate, rings, thresholds)))

    @property
    def radii(self) -> tuple[int, ...]:
        return tuple(gate.radius for gate in self.gates)

    @property
    def reach(self) -> int:
        """How many steps away the furthest cell is that a cell's next state depends on."""
        return max(self.radii, default=1)

    @property
    def keeps_empty(self) -> bool:
        """Whether an empty field stays empty."""
        return all(low > 0 for low, _ in self.rules[0].birth)

    @property
    def is_one_band_each(self) -> bool:
        """Whether the law is a plain rule with one birth band and one survival band."""
        return not self.gates and len(self.rules[0].birth) == len(self.rules[0].survival) == 1

    def notation(self, sides: int) -> str:
        return ",".join(rule.notation(sides) for rule in self.rules)

    def table(self, degree: int) -> Cells:
        """`table[level, alive, count]`: whether a cell with `degree` neighbours lives next."""
        return _table(self.rules, degree)


@lru_cache(maxsize=8192)
def _table(rules: tuple[Rule, ...], degree: int) -> Cells:
    table = np.array(
        [[[count in row for count in range(degree + 1)] for row in rule.counts(degree)] for rule in rules]
    )
    table.flags.writeable = False
    return table
