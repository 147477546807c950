"""Results as sentences."""

import json

from meshlife.collection import Comparison
from meshlife.identity import Ship


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def discrepancy(comparison: Comparison) -> str:
    claim, claimed, measured = comparison
    return f"{claim} is claimed to be {json.dumps(claimed)}, but is measured as {json.dumps(measured)}"


def motion(ship: Ship) -> str:
    return (
        f"From generation {ship.transient:,} on, it is a spaceship of speed {ship.speed}: "
        f"it moves by ({ship.dx}, {ship.dy}) every {counted(ship.period, 'generation')}."
    )
