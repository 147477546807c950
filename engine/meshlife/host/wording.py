"""Results as sentences."""

import json

from meshlife.collection import Comparison


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def discrepancy(comparison: Comparison) -> str:
    claim, claimed, measured = comparison
    return f"{claim} is claimed to be {json.dumps(claimed)}, but is measured as {json.dumps(measured)}"
