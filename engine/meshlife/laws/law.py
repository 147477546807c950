"""What every law offers: its states, its inputs, its spelling, and why a cell does what it does."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

import numpy as np

from meshlife.base.arrays import Bytes, Cells
from meshlife.base.controls import Control
from meshlife.base.errors import MeshlifeError, quoted, require_text
from meshlife.base.keys import Keys
from meshlife.laws.inputs import Input, Readings, Seen, gathered
from meshlife.laws.rule import Rule, usual_size
from meshlife.laws.spelling import split_rules
from meshlife.laws.states import NamedState, usual_states

MAX_RADIUS = 5
"""The largest radius of a gate, and of a rule on any space but a grid."""


class Counting(NamedTuple):
    """What a rule's counts of neighbours mean on some space."""

    sides: int  # the usual number of neighbours
    # On a regular space every cell has that many. Elsewhere a count stands for a share of them, or is exact.
    meaning: Literal["regular", "shares", "exact"]


NO_SPACE = Counting(0, "exact")
"""How a law is read or written apart from any space."""

KINDS: dict[str, type["Law"]] = {}
"""The kinds of law, by name. The one that was added last is the first to be offered a link."""


class Law:
    """What decides each cell's next state. `Law.parse` reads one, and `Law(rules, gates)` makes one from rules.

    State 0 is the background, and the second of `named_states` is the one that is called alive. A new kind of law is
    an immutable subclass with `next_states` and `link_fields`, listed in `KINDS`.
    """

    levels: ClassVar[int] = 1
    """How many rules it chooses among."""

    def __init_subclass__(cls) -> None:
        # A circuit is a promise about `next_states`, so a class that changes that does not inherit one.
        for offer in ("as_tables", "as_transitions", "as_arrangements"):
            if "next_states" in vars(cls) and offer not in vars(cls):
                setattr(cls, offer, None)

    def __new__(cls, *parts: Any, **named: Any) -> Self:
        return cast(Self, object.__new__(_kind_with(*parts, **named) if cls is Law else cls))

    @staticmethod
    def parse(
        rules: str, sides: int | None = None, rings: Iterable[int] = (), thresholds: Iterable[int] = ()
    ) -> "Law":
        """Read a written law, one rule such as "B3/S23" or "B3/S2-i34q", or three rules with commas between them.

        Three rules need two `rings` and two `thresholds`. Without `sides`, a rule's counts are exact on any space.
        """
        rings, thresholds = tuple(rings), tuple(thresholds)
        keys = {"rule": require_text("The rule", rules)}
        keys |= {key: str(numbers) for key, numbers in (("rings", rings), ("t", thresholds)) if numbers}
        counting = NO_SPACE if sides is None else Counting(sides, "regular")
        if other := KINDS["written"].read(keys, counting) or KINDS["isotropic"].read(keys, counting):
            return other
        if len(rings) != len(thresholds):
            raise MeshlifeError(f"There are {len(rings)} radii but {len(thresholds)} thresholds.")
        levels = tuple(Rule.parse(text, sides) for text in split_rules(rules))
        return Law(levels, tuple(zip(rings, thresholds, strict=True)))

    # What it does

    @property
    def states(self) -> int:
        """The number of states, counting each stage as one."""
        return 2

    @property
    def named_states(self) -> tuple[NamedState, ...]:
        return usual_states(self.states)

    @property
    def alive(self) -> range:
        return self.named_states[1].stages

    @property
    def noticed(self) -> range:
        """The states that other cells may tell from the background."""
        return self.alive

    def state_named(self, name: str) -> int:
        """The number of a named state's first stage."""
        numbers = {state.name: state.stages[0] for state in self.named_states}
        if name not in numbers:
            raise MeshlifeError(f"The law has no state {quoted(name)}. It has {', '.join(numbers)}.")
        return numbers[name]

    @property
    def lists_states(self) -> bool:
        """Whether reports give each state's count. For a rule of two states, the population says it all."""
        return bool(self.as_transitions) or self.states > 2

    @property
    def inputs(self) -> tuple[Input, ...]:
        """The counts that it reads."""
        return (Input(),)

    @property
    def reads_places(self) -> bool:
        """Whether it asks which neighbours are alive, and not only how many."""
        return any(each.by_place for each in self.inputs)

    @property
    def chances(self) -> int:
        """How many throws it reads in each cell. With any, a state does not fix its future."""
        return 0

    @property
    def counted(self) -> tuple[int, ...]:
        """The distinct radii of its inputs."""
        return tuple(dict.fromkeys(each.radius for each in self.inputs))

    @property
    def reach(self) -> int:
        """How many steps away the furthest cell is that a cell's next state depends on."""
        return max(1, *self.counted)

    def next_states(self, own: Bytes, readings: Readings) -> Bytes:
        """The next state of each of some cells, from its `own` and what it reads. This is the law's definition."""
        raise NotImplementedError

    def could_change(self, own: Bytes, readings: Readings) -> Cells:
        """Whether any throws would change each cell."""
        changes: Cells = self.next_states(own, readings) != own
        return changes

    def levels_of(self, readings: Readings) -> Bytes:
        """The level, from 0, whose rule each cell follows."""
        return np.zeros(len(readings.counts[self.inputs[0]].found), np.uint8)

    def uniform(self, state: int, sides: int) -> tuple[Bytes, Readings]:
        """The arguments of `next_states` for one cell of a grid whose cells are all in one state."""
        nobody, nothing = np.zeros(0, np.intp), np.zeros(0, np.uint8)
        seen = {
            each: Seen(nobody, nothing, np.array([usual_size(each or 1, sides)]), state, nobody)
            for each in self.counted
        }
        throws = [np.zeros(1, np.uint32)] * self.chances
        return np.array([state], np.uint8), gathered(self.inputs, seen, throws)

    def background_after(self, state: int, sides: int) -> int:
        """The next state of a grid whose cells are all in one state."""
        return int(self.next_states(*self.uniform(state, sides))[0])

    def stirs(self, background: int, sides: int) -> bool:
        """Whether chance could ever make the cells differ, in a grid that starts with all of them in one state."""
        return False

    def explain(self, own: int, readings: Readings) -> list[tuple[str, str]]:
        """Why one cell does what it does, as pairs of a label and a fact for the inspector."""
        return [
            (f"Within radius {radius}" if radius else "Immediate neighbours", f"{found[0]} / {sizes[0]}")
            for (radius, *_), (found, sizes) in readings.counts.items()
        ]

    # The forms in which the fast kernels can make a circuit of it. A law need offer none.

    @property
    def as_tables(self) -> Any:
        """Itself as a `TableLaw`, or None."""
        return None

    @property
    def as_transitions(self) -> Any:
        """Itself as a `WrittenLaw`, or None."""
        return None

    @property
    def as_arrangements(self) -> Any:
        """Itself as an `IsotropicLaw`, or None."""
        return None

    # How it is written

    @classmethod
    def read(cls, keys: Keys, counting: Counting) -> "Law | None":
        """The law that a link names, or None if it is not of this kind."""
        return None

    def link_fields(self, counting: Counting) -> dict[str, str]:
        """The keys and values that name this law in a link, which `read` takes back."""
        raise NotImplementedError

    def fitted(self, counting: Counting) -> "Law":
        """The law in its canonical form on a space. If it cannot run there, the error says why."""
        if counting.meaning != "regular" and self.reach > MAX_RADIUS:
            raise MeshlifeError(
                f"The rule's radius is {self.reach}, but off a grid the limit is {MAX_RADIUS}."
            )
        return self

    @property
    def text(self) -> str:
        """The text of a written law that gives the same results."""
        raise MeshlifeError(f"The law {quoted(self)} has no written form.")

    @property
    def counted_on(self) -> int | None:
        """The number of sides for which its counts were given, or None if they were not tied to one."""
        return None

    def __str__(self) -> str:
        return self.link_fields(NO_SPACE)["rule"]

    # How it is changed

    def with_parameters(self, /, **values: object) -> "Law":
        """The same law, with other values for some of its parameters."""
        for name in values:
            raise MeshlifeError(
                f"The law has no parameter {quoted(name)}. Only a written law has parameters."
            )
        return self

    def controls(self, counting: Counting) -> list[Control]:
        """The sliders and switches with which the page edits it."""
        return []

    def adjusted(self, key: str, text: str, counting: Counting) -> "Law":
        """The law after `text` was typed into one of its controls."""
        raise NotImplementedError

    def rolled(self, stream: str, roll: int, sides: int) -> "Law":
        """A random law of this kind with the same states and radii, which depends only on the stream and the roll."""
        raise MeshlifeError(f"The law {quoted(self)} cannot be rolled.")


def _kind_with(rules: Sequence[Rule], gates: Sequence[object] = ()) -> type[Law]:
    """The subclass that `Law(rules, gates)` makes."""
    if not isinstance(rules, tuple | list) or not all(isinstance(rule, Rule) for rule in rules):
        raise MeshlifeError(f"{quoted(rules)} is not a list of rules. For text, use Law.parse('B3/S23').")
    names = {1: "plain", 3: "layers"}
    if len(rules) not in names or len(gates) != len(rules) - 1:
        raise MeshlifeError(
            "A law has one rule, or three rules with two radii and two thresholds; "
            f"this has {len(rules)} rules and {len(gates)} gates."
        )
    return KINDS[names[len(rules)]]
