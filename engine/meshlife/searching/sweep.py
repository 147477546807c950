"""A sweep: every combination of some spaces, laws, densities and soups, in a fixed order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby, product
from numbers import Integral, Real
from typing import NamedTuple, cast

from meshlife.base.batches import even_pieces
from meshlife.base.errors import MeshlifeError, quoted, require_kind, require_many, require_whole
from meshlife.base.jobs import Job, finish
from meshlife.base.limits import require_horizon
from meshlife.kernels.circuits import circuit_shape
from meshlife.laws import Law
from meshlife.laws.rule import Rule
from meshlife.measuring.batch import lanes_at_once, measuring_each
from meshlife.measuring.members import Wanted
from meshlife.measuring.score import Measurement
from meshlife.measuring.shares import Shares
from meshlife.searching.columns import FIXED_COLUMNS, share_columns
from meshlife.searching.hunt import require_room_for_numbers
from meshlife.spaces import Space, Voronoi
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

STANDARD_MESHES = ("orchid", "tessera", "quill")
STANDARD_DENSITIES = (180, 280, 380, 500, 620)
MAX_SOUPS = 1_000_000

_BATCH_ROWS = 8192
_LISTS = {
    "spaces": (Space, "Voronoi()"),
    "laws": (Law, "Law.parse('B3/S23')"),
    "densities": (object, "180, 380"),
}


def standard_laws() -> tuple[Law, ...]:
    """The 198 rules of the standard sweep: a run of birth counts and a run of survival counts."""
    births = [range(low, high + 1) for low in range(1, 5) for high in range(low, min(low + 2, 5) + 1)]
    survivals = [range(low, high + 1) for low in range(4) for high in range(low, 6)]
    return tuple(Law((Rule.from_counts(birth, survival, 6),)) for birth in births for survival in survivals)


def exact_number(name: str, value: object) -> Fraction:
    """The fraction that a number spells as a decimal, so that 0.1 is one tenth."""
    if isinstance(value, bool) or not isinstance(value, Real) or not abs(cast(float, value)) < 1e30:
        raise MeshlifeError(f"{name} holds {quoted(value)}, but must hold numbers, such as 0.25.")
    if 0 < abs(float(value)) < 1e-30:
        raise MeshlifeError(f"{name} holds {quoted(value)}, which is too small for a law to spell.")
    return Fraction(int(value)) if isinstance(value, Integral) else Fraction(repr(float(value)))


def number_range(first: Fraction, last: Fraction, step: Fraction, most: int) -> list[Fraction]:
    """The numbers first, first + step, … that do not pass `last`, or an error if there are more than `most`."""
    if last < first or step <= 0:
        raise MeshlifeError("A range goes from a lower number to a higher one, by a step above 0.")
    if (count := (last - first) // step + 1) > most:
        raise MeshlifeError(f"The range has {count:,} values, and the limit is {most:,}.")
    return [first + number * step for number in range(count)]


def varied_laws(law: Law, values: Mapping[str, Iterable[Fraction]]) -> Iterator[Law]:
    """The law with each combination of some parameters' values. The last parameter changes fastest."""
    return (law.with_parameters(**dict(zip(values, each, strict=True))) for each in product(*values.values()))


class _Pair(NamedTuple):
    universe: Universe
    measurement: Measurement


class Row(_Pair):
    """A universe and its measurement. What only some sweeps find is in attributes, so a row unpacks as a pair."""

    counted: Shares | None = None

    @property
    def shares(self) -> dict[str, float]:
        """Each state's shares, as `final_NAME` and `mean_NAME`. It is empty unless the sweep counts them."""
        values = [*self.counted.final, *self.counted.mean] if self.counted else []
        return dict(zip(share_columns(self.universe.law), values, strict=False))

    def cell(self, column: str) -> str | float | None:
        """The row's value in one of the columns that are measured."""
        return getattr(self.measurement, column) if column in FIXED_COLUMNS else self.shares.get(column)


@dataclass(frozen=True)
class Sweep:
    """Every combination of its lists, which it measures as it is iterated.

    Rows go by space, then law, then density, then soup. Every law must fit every space.

    With a `start`, soup k is that start with the seed `<seed>~k`, as in a hunt, and with each density if it has one.
    `shares` says whether rows give each state's share. By default they do if a law is a written one.
    With `travel`, each measurement says how many gliders there were, and the furthest that one went.
    """

    spaces: Sequence[Space]
    laws: Sequence[Law]
    densities: Sequence[int] = STANDARD_DENSITIES
    soups: int = 8
    gens: int = 600
    mix: Sequence[int] = field(default=(), kw_only=True)
    spark: int | str = field(default=0, kw_only=True)  # a state, by number or by each law's name for it
    start: Start | None = field(default=None, kw_only=True)
    shares: bool | None = field(default=None, kw_only=True)
    travel: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        for name, (kind, example) in _LISTS.items():
            object.__setattr__(self, name, require_many(name, getattr(self, name), kind, example))
            if not getattr(self, name):
                raise MeshlifeError(f"A sweep's list of {name} is empty.")
        # A law that does not fit a kind of space is refused now, and not when its rows are reached.
        for space in {(space.counting, space.unbounded): space for space in self.spaces}.values():
            for law in {
                law.as_transitions or (law.reads_places, law.counted_on): law for law in self.laws
            }.values():
                space.adopt(law)
        widest = max(self.laws, key=lambda law: law.reach)
        for space in self.spaces:
            space.adopt(widest)
        object.__setattr__(self, "soups", require_whole("soups", self.soups, 1, MAX_SOUPS))
        object.__setattr__(self, "gens", require_horizon(self.gens))
        object.__setattr__(self, "densities", tuple(Start(density=each).density for each in self.densities))
        object.__setattr__(self, "mix", Start(mix=cast(tuple[int, ...], self.mix)).mix)
        if self.start is not None:
            self._take_start(self.start)
        for law in {law.named_states: law for law in self.laws}.values():
            for space in self.spaces if self.start else self.spaces[:1]:
                self._start_under(law).fitted(space, law)
        if self.shares is None:
            object.__setattr__(self, "shares", any(law.as_transitions for law in self.laws))
        for name in ("shares", "travel"):
            if not isinstance(value := getattr(self, name), bool):
                raise MeshlifeError(f"{name} is {quoted(value)}, but must be true or false, without quotes.")

    def _take_start(self, start: Start) -> None:
        """Checks a start against the other fields. If it has no density to vary, the densities become just one."""
        require_kind("The start", start, Start, "Start(kind='patch:16')")
        require_room_for_numbers(start, self.soups)
        if (self.mix and start.mix) or (self.spark and start.spark):
            raise MeshlifeError("A mix or a spark is given both in the start and beside it. Keep one.")
        if start.flips and (start.uses_seed or len(self.spaces) > 1):
            raise MeshlifeError(
                "The start has a drawing, which can be kept only on one space, and not over a soup."
            )
        if self.mix and not start.uses_seed:
            raise MeshlifeError(f"There is a mix, but the start {quoted(start.kind)} has no soup to mix.")
        if not start.uses_density:
            if self.densities not in {STANDARD_DENSITIES, (start.density,)}:
                raise MeshlifeError(f"There are densities, but the start {quoted(start.kind)} has none.")
            object.__setattr__(self, "densities", (start.density,))

    def _start_under(self, law: Law) -> Start:
        """What the soups of a law have in common: all but their seeds and densities."""
        start = self.start or Start()
        return replace(start, mix=tuple(self.mix) or start.mix, spark=self._spark_under(law) or start.spark)

    def _spark_under(self, law: Law) -> int:
        return law.state_named(self.spark) if isinstance(self.spark, str) else self.spark

    @classmethod
    def standard(cls) -> "Sweep":
        return cls(tuple(map(Voronoi, STANDARD_MESHES)), standard_laws())

    def __len__(self) -> int:
        return len(self.spaces) * self.rows_per_space

    @property
    def rows_per_space(self) -> int:
        return len(self.laws) * len(self.densities) * self.soups

    def soup_seed(self, space: Space, number: int) -> str:
        """The seed of one soup. Without a start, it is the mesh seed's first letter, or q on a grid, and the number."""
        if self.start:
            return f"{self.start.seed}~{number}"
        return f"{space.link_fields().get('m', Start.seed)[0]}{number}"

    def universes(self, rows: Iterable[int]) -> list[Universe]:
        """The universes of some rows, numbered from 0."""
        universes, per_law = [], len(self.densities) * self.soups

        @cache
        def start(common: Start, space: int, number: int) -> Start:
            density, soup = divmod(number, self.soups)
            return replace(
                common, seed=self.soup_seed(self.spaces[space], soup), density=self.densities[density]
            )

        for pair, alike in groupby(rows, lambda row: row // per_law):
            space, law = divmod(pair, len(self.laws))
            universe = Universe(self.spaces[space], self.laws[law])
            common = self._start_under(universe.law)
            universes += universe.with_starts(start(common, space, row % per_law) for row in alike)
        return universes

    @cached_property
    def _law_of_each_shape(self) -> list[Law]:
        return list({circuit_shape(law): law for law in self.laws}.values())

    def rows_at_once(self, space: Space) -> int:
        """The most rows that one batch holds, which bounds the memory in use."""
        return min(_BATCH_ROWS, *(lanes_at_once(space, law, self.gens) for law in self._law_of_each_shape))

    def batches(self) -> Iterator[range]:
        """The rows in pieces that are worth measuring together. They depend on the sweep alone."""
        rows = self.rows_per_space
        for index, space in enumerate(self.spaces):
            pieces = -(-rows // self.rows_at_once(space))
            yield from even_pieces(range(index * rows, (index + 1) * rows), pieces)

    def measuring(self, numbers: Iterable[int], wanted: Wanted | None = None) -> Job[list[Row]]:
        """The rows with these numbers. A caller that needs only part of each can say what is `wanted`."""
        universes = self.universes(numbers)
        found = yield from measuring_each(
            universes, self.gens, wanted or Wanted(shares=bool(self.shares), travel=self.travel)
        )
        rows = [Row(universe, each.measurement) for universe, each in zip(universes, found, strict=True)]
        for row, each in zip(rows, found, strict=True):
            row.counted = each.shares
        return rows

    def __iter__(self) -> Iterator[Row]:
        """Every row, measured a batch at a time."""
        for batch in self.batches():
            yield from finish(self.measuring(batch))
