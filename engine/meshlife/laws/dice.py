"""Laws rolled from a stream: for hunts, sampled sweeps and the composer's die."""

from collections.abc import Sequence

from meshlife.base import streams
from meshlife.laws.law import Gate, Law, usual_size
from meshlife.laws.rule import Rule

DRAWS = 32
"""Draws for each roll, used or not, so that roll k never depends on the rolls before it."""

_DRAWS_PER_RULE = 8
_DENSITIES = range(100, 701, 10)


def _pick(draw: float, choices: Sequence[int]) -> int:
    return choices[int(draw * len(choices))]


def _rule(draws: Sequence[float], sides: int) -> Rule:
    """A run of birth counts and a run of survival counts, each sometimes with one count more."""
    born = _pick(draws[0], range(2, 5))
    stays = _pick(draws[1], range(4))
    birth = set(range(born, born + _pick(draws[2], (1, 1, 2, 3))))
    survival = set(range(stays, _pick(draws[3], range(stays, 6)) + 1))
    if draws[4] < 1 / 3:
        birth.add(_pick(draws[5], range(born, sides + 1)))
    if draws[6] < 1 / 3:
        survival.add(_pick(draws[7], range(sides + 1)))
    return Rule.from_counts(birth, survival, sides)


def roll_law(stream: str, roll: int, sides: int, radii: Sequence[int] = ()) -> Law:
    """Roll number `roll` of a stream: a plain rule, or with two radii, three rules and two thresholds."""
    draws = streams.fractions(stream, DRAWS, roll * DRAWS).tolist()
    rules = tuple(_rule(draws[3 + level * _DRAWS_PER_RULE :], sides) for level in range(len(radii) + 1))
    # Thresholds near either end would leave a level almost unused.
    gates = tuple(
        Gate(radius, int((0.15 + 0.5 * draw) * usual_size(radius, sides)))
        for radius, draw in zip(radii, draws[1:], strict=False)
    )
    return Law(rules, gates)


def roll_density(stream: str, roll: int) -> int:
    """The density, in per-mille, of roll number `roll`."""
    return _pick(streams.fractions(stream, 1, roll * DRAWS)[0], _DENSITIES)
