"""What every law offers: its states, what it counts, its spelling, and why a cell does what it does."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias, cast

import numpy as np

from meshlife.base.arrays import Bytes, Indices
from meshlife.base.controls import Control
from meshlife.base.errors import MeshlifeError, quoted, require_text
from meshlife.base.keys import Keys
from meshlife.laws.rule import Rule, usual_size
from meshlife.laws.spelling import split_rules

NEIGHBOURS = 0
"""In place of a radius: a cell's neighbours, where one that shares two edges with it counts twice."""

MAX_RADIUS = 5
"""Of a gate, and of a rule on any space but a grid."""


class Counting(NamedTuple):
    """What a count means on some space."""

    sides: int  # the usual number of neighbours
    # Every cell has that many; or they differ, and a count stands for a share; or for itself.
    meaning: Literal["regular", "shares", "exact"]


class Count(NamedTuple):
    """For each of some cells, how many in one of its neighbourhoods are alive, and of how many."""

    alive: Indices
    sizes: Indices


Counts: TypeAlias = Mapping[int, Count]
"""By radius."""

_KINDS_BY_RULES: dict[int, type["Law"]] = {}


class Law:
    """A new kind is an immutable subclass with `next_states` and `link_fields`; the rest has defaults.

    State 0 is dead and state 1 alive.
    """

    kinds: ClassVar[list[type["Law"]]] = []
    """Every subclass, in the order in which they are offered a link."""

    levels: ClassVar[int] = 1
    """How many rules it chooses among."""

    def __init_subclass__(cls, rules: int = 0) -> None:
        """A kind that is made of so many `rules` says so, and is then what `Law(rules, gates)` gives."""
        Law.kinds.insert(0, cls)
        if rules:
            cls.levels, _KINDS_BY_RULES[rules] = rules, cls

    def __new__(cls, *parts: Any, **named: Any) -> Self:
        return cast(Self, object.__new__(_kind_with(*parts, **named) if cls is Law else cls))

    @staticmethod
    def parse(
        rules: str, sides: int | None = None, rings: Iterable[int] = (), thresholds: Iterable[int] = ()
    ) -> "Law":
        """One rule such as "B3/S23", or three with commas. Without `sides`, its counts are exact on any space."""
        rings, thresholds = tuple(rings), tuple(thresholds)
        if len(rings) != len(thresholds):
            raise MeshlifeError(f"There are {len(rings)} radii but {len(thresholds)} thresholds.")
        levels = tuple(Rule.parse(text, sides) for text in split_rules(require_text("The rule", rules)))
        return Law(levels, tuple(zip(rings, thresholds, strict=True)))

    # What it does

    @property
    def states(self) -> int:
        return 2

    @property
    def counted(self) -> tuple[int, ...]:
        """The radii of the neighbourhoods whose living cells it counts."""
        return (NEIGHBOURS,)

    @property
    def reach(self) -> int:
        """How many steps away the furthest cell is that a cell's next state depends on."""
        return max(1, *self.counted)

    def next_states(self, own: Bytes, counts: Counts) -> Bytes:
        """The definition of the law: what some cells become."""
        raise NotImplementedError

    def levels_of(self, counts: Counts) -> Bytes:
        """The level, from 0, whose rule each cell follows."""
        return np.zeros(len(counts[self.counted[0]].alive), np.uint8)

    def background_after(self, state: int, sides: int) -> int:
        """What a grid becomes whose cells are all in one state."""
        sizes = {radius: np.array([usual_size(radius or 1, sides)]) for radius in self.counted}
        counts = {radius: Count(size * (state == 1), size) for radius, size in sizes.items()}
        return int(self.next_states(np.array([state], np.uint8), counts)[0])

    def explain(self, own: int, counts: Counts) -> list[tuple[str, str]]:
        """Why one cell does what it does, as labelled facts."""
        return [
            (f"Within radius {radius}" if radius else "Immediate neighbours", f"{alive[0]} / {sizes[0]}")
            for radius, (alive, sizes) in counts.items()
        ]

    # How it is written

    @classmethod
    def read(cls, keys: Keys, counting: Counting) -> "Law | None":
        """The law that a link names, or None if it is not of this kind."""
        return None

    def link_fields(self, counting: Counting) -> dict[str, str]:
        raise NotImplementedError

    def fitted(self, counting: Counting) -> "Law":
        """The law in the one form that it takes on a space, or an error that says why it does not fit."""
        return self

    @property
    def counted_on(self) -> int | None:
        """The number of sides for which it was given in counts, if it was."""
        return None

    def __str__(self) -> str:
        return self.link_fields(Counting(0, "exact"))["rule"]

    # How it is changed

    def controls(self, counting: Counting) -> list[Control]:
        return []

    def adjusted(self, key: str, text: str, counting: Counting) -> "Law":
        """The law after `text` was typed into one of its controls."""
        raise NotImplementedError

    def rolled(self, stream: str, roll: int, sides: int) -> "Law":
        """Roll number `roll` of a stream: another law of this kind, with the same states and radii."""
        raise MeshlifeError(f"The law {quoted(self)} cannot be rolled.")


def _kind_with(rules: Sequence[Rule], gates: Sequence[object] = ()) -> type[Law]:
    if not isinstance(rules, tuple | list) or not all(isinstance(rule, Rule) for rule in rules):
        raise MeshlifeError(f"{quoted(rules)} is not a list of rules. For text, use Law.parse('B3/S23').")
    if len(rules) not in _KINDS_BY_RULES or len(gates) != len(rules) - 1:
        raise MeshlifeError(
            "A law has one rule, or three rules with two radii and two thresholds; "
            f"this has {len(rules)} rules and {len(gates)} gates."
        )
    return _KINDS_BY_RULES[len(rules)]
