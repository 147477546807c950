"""A hunt: try one soup after another until one clears the bar."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Literal, NamedTuple, TypeAlias, get_args

from meshlife.base.batches import growing_pieces
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.base.jobs import Job, finish, next_items
from meshlife.base.limits import require_horizon
from meshlife.base.streams import MAX_SEED_LENGTH
from meshlife.base.wording import counted
from meshlife.laws import rolls
from meshlife.measuring.batch import lanes_at_once, measuring_all
from meshlife.measuring.objects.codes import Species
from meshlife.measuring.objects.found import require_no_chance
from meshlife.measuring.score import Measurement
from meshlife.searching.ashes import measuring_with_objects
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe, require_universe

Ranking: TypeAlias = Literal["score", "period", "transient", "object-period", "rarity", "travel"]
MEASURES: tuple[Ranking, ...] = get_args(Ranking)
USUAL_BAR = 0.35
MAX_TRIES = 1_000_000

_OF_OBJECTS = ("object-period", "rarity")
_FIRST_BATCH_CELLS = 1 << 19  # A winner often comes early, so the first batch is a quick one.


class Try(NamedTuple):
    """One soup of a hunt, and what it came to."""

    number: int
    universe: Universe
    measurement: Measurement
    objects: tuple[Species, ...] | None = None  # what it left, if it settled in a hunt for objects


class HuntResult(NamedTuple):
    tries: list[Try]  # in order, up to the one that cleared the bar
    winner: Try | None  # that one, or else the best; None if no try can be ranked
    cleared: bool


def numbered_soup(start: Start, number: int, density: int) -> Start:
    """The start of one soup of a hunt or a census. It keeps the given start's patch, symmetry, mix and spark."""
    kind = start.kind if start.patch else "soup"
    return replace(start, seed=f"{start.seed}~{number}", density=density, kind=kind, flips=b"")


def require_room_for_numbers(start: Start, count: int) -> None:
    """Refuses a start whose seed would be too long with the number of one of `count` soups added."""
    if len(f"{start.seed}~{count - 1}") > MAX_SEED_LENGTH:
        raise MeshlifeError(
            f"With ~{count - 1} added, the soup seed would pass {MAX_SEED_LENGTH} characters. Use a shorter seed."
        )


def _rarest(tries: list[Try]) -> tuple[Try, Species, int, int]:
    """The first try with the least common object, which that is, how many there were, and of how many in all.

    Among objects that are equally rare, the longest period wins, and then the most cells.
    """
    counts = Counter(species for attempt in tries for species in attempt.objects or ())
    species = min(counts, key=lambda each: (counts[each], -each.period, -each.cells))
    first = next(each for each in tries if species in (each.objects or ()))
    return first, species, counts[species], counts.total()


def _without_objects(tries: list[Try], within: str) -> str:
    """Why no try left an object, and what helps with the commonest reason."""

    def reason(attempt: Try) -> tuple[str, str]:
        if attempt.measurement.reached_rim:
            return "reached the rim", "Start from a small patch, on more tiles."
        if attempt.measurement.period is None:
            return f"did not settle within {within}", "Allow more generations."
        if attempt.objects is None:
            return "left too much to split", "Use a smaller space or patch."
        return "died out", "Try another density or law."

    reasons = Counter(map(reason, tries)).most_common()
    (_, advice), _ = reasons[0]
    return f"No try left an object: {', '.join(f'{count:,} {why}' for (why, _), count in reasons)}. {advice}"


@dataclass(frozen=True)
class Hunt:
    """A search for a soup whose measure reaches a bar. Try k uses the soup `<seed>~k`.

    With `bar=None` every try runs. Under chance, a start that is no soup is kept unless the density is rolled, and
    each try's seed gives it new dice.

    The usual bar is 0.35, on the score. The plane has no score, and there the longest transient wins. A try's
    object-period is that of its slowest object. On rarity, the try with the least common object wins.
    Its travel is the furthest that any of its gliders went, in cells' widths.
    Of a written law, `roll_rule` rolls the parameters that have a range.
    """

    universe: Universe
    bar: float | Literal["usual"] | None = "usual"
    on: Ranking | Literal["usual"] = "usual"
    gens: int = 500
    tries: int = 120
    roll_rule: bool = False
    roll_density: bool = False

    def __post_init__(self) -> None:
        require_universe(self.universe)
        object.__setattr__(self, "gens", require_horizon(self.gens))
        object.__setattr__(self, "tries", require_whole("tries", self.tries, 1, MAX_TRIES))
        unbounded = self.universe.space.unbounded
        if self.on == "usual":
            object.__setattr__(self, "on", "transient" if unbounded else "score")
        if self.bar == "usual":
            object.__setattr__(self, "bar", USUAL_BAR if self.on == "score" else None)
        if unbounded and self.on == "score":
            raise MeshlifeError(
                "The plane has no score, which is made of shares. Hunt on the transient or the period."
            )
        if self.on not in MEASURES:
            raise MeshlifeError(f"The bar is on {quoted(self.on)}, but must be on {', '.join(MEASURES)}.")
        if self.bar is not None and not (isinstance(self.bar, Real) and 0 <= self.bar < inf):
            raise MeshlifeError(f"The bar is {quoted(self.bar)}, but must be a number from 0 up.")
        if self.on != "score" and self._bar is not None and self._bar % 1:
            raise MeshlifeError(
                f"The bar is {self.bar}, but on the {self.on} it must be a whole number, or none."
            )
        if self.on == "rarity" and self.bar is not None:
            raise MeshlifeError(
                "What is rare is known only when every try has run, so this hunt takes no bar."
            )
        if self.on in _OF_OBJECTS:
            require_no_chance(self.universe.law, "Hunt on the score or the transient.")
        if self.on == "period" and self.universe.law.chances:
            raise MeshlifeError(
                "Under a law with chance no run has a period above 1. Hunt on the score or the transient."
            )
        require_room_for_numbers(self.universe.start, self.tries)
        self.candidate(0)  # This refuses a law that cannot be rolled.

    @property
    def _bar(self) -> float | None:
        assert self.bar != "usual"
        return self.bar

    def candidate(self, number: int) -> Universe:
        """The universe of one try."""
        space, law, start = self.universe.space, self.universe.law, self.universe.start
        stream = f"hunt:{start.seed}"
        if self.roll_rule:
            law = law.rolled(stream, number, space.sides)
        if law.chances and not (start.uses_seed or self.roll_density):
            return Universe(space, law, replace(start, seed=f"{start.seed}~{number}"))
        density = rolls.roll_density(stream, number) if self.roll_density else start.density
        return Universe(space, law, numbered_soup(start, number, density))

    def value(self, attempt: Try) -> float:
        """The number by which a try is ranked, and which must reach the bar.

        It is -1 if the try has none: an unsettled one has no period, transient or objects, and one without a glider
        has no travel.
        """
        if self.on in _OF_OBJECTS:
            return max((species.period for species in attempt.objects or ()), default=-1)
        if self.on == "travel":
            return attempt.measurement.travel or -1
        value: float | None = getattr(attempt.measurement, self.on)
        return -1 if value is None else value

    def _measuring(self, batch: range) -> Job[list[Try]]:
        universes = [self.candidate(number) for number in batch]
        if self.on in _OF_OBJECTS:
            found = yield from measuring_with_objects(universes, self.gens)
            return [
                Try(number, universe, *end)
                for number, universe, end in zip(batch, universes, found, strict=True)
            ]
        measurements = yield from measuring_all(universes, self.gens, travel=self.on == "travel")
        return list(map(Try, batch, universes, measurements))

    def _batches(self) -> Iterator[range]:
        space = self.universe.space
        most = lanes_at_once(space, self.universe.law, self.gens)
        first = most if most == 1 else max(64, _FIRST_BATCH_CELLS // space.size // 64 * 64)
        return growing_pieces(range(self.tries), first, most)

    def running(self, on_tries: Callable[[list[Try]], object] = lambda tries: None) -> Job[HuntResult]:
        """The hunt as a job. `on_tries` gets the tries as they become known, in order."""
        tries: list[Try] = []
        for batch in self._batches():
            for attempt in (
                yield from next_items(self._measuring(batch), batch.start, self.tries, len(batch))
            ):
                tries.append(attempt)
                if self._bar is not None and self.value(attempt) >= self._bar:
                    on_tries(tries[batch.start :])
                    return HuntResult(tries, attempt, cleared=True)
            on_tries(tries[batch.start :])
        best = max(tries, key=self.value)
        if self.value(best) < 0:
            return HuntResult(tries, None, cleared=False)
        return HuntResult(tries, _rarest(tries)[0] if self.on == "rarity" else best, cleared=False)

    def summary(self, result: HuntResult) -> str:
        """What the hunt found, in a sentence or two."""
        winner = result.winner
        if winner is None:
            within = counted(self.gens, "generation")
            if self.on in _OF_OBJECTS:
                return _without_objects(result.tries, within)
            if self.on == "travel":
                return (
                    f"No try had a glider within {within}. Try a small patch, another density or another law."
                )
            return f"No try settled within {within}, so none has a {self.on}. Allow more generations."
        value = self.value(winner)
        found = f"{self.on} {value:.3f}" if self.on == "score" else f"{self.on} {value:,}"
        if self.on == "object-period":
            found = f"an object of period {value:,}"
        elif self.on == "travel":
            found = f"a glider that went {value:,} cells’ widths"
        elif self.on == "rarity":
            _, species, count, total = _rarest(result.tries)
            found = f"the rarest object, {species.name or species.code}: {count:,} of {total:,}"
        if result.cleared:
            return f"Try {winner.number} clears the bar with {found}, after {winner.number:,} rejected."
        missed = "" if self.bar is None else "Nothing cleared the bar. "
        return f"{missed}The best of {len(result.tries):,} is try {winner.number}, with {found}."

    def run(self) -> HuntResult:
        return finish(self.running())
