"""Results as sentences."""

from meshlife.identity import Ship
from meshlife.score import Measurement


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def fate(result: Measurement) -> str:
    if result.period is None:
        return f"It has not repeated after {counted(result.generations, 'generation')}."
    if result.kind == "extinct":
        return f"It is empty from generation {result.transient:,} on."
    if result.kind == "still":
        return f"It is still from generation {result.transient:,} on."
    return f"From generation {result.transient:,} on, it repeats every {result.period:,} generations."


def motion(ship: Ship) -> str:
    return (
        f"From generation {ship.transient:,} on, it is a spaceship of speed {ship.speed}: "
        f"it moves by ({ship.dx}, {ship.dy}) every {counted(ship.period, 'generation')}."
    )
