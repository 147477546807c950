"""Reading the values of a link's keys. Every error names the key, the value and what is allowed."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from meshlife.base.errors import MeshlifeError, quoted

Keys: TypeAlias = Mapping[str, str]

MESH_KEYS = ("m", "n", "r")
SPACE_KEYS = ("g", *MESH_KEYS)


def refusal(keys: Keys, key: str, allowed: str) -> MeshlifeError:
    """The error to raise for a key whose value is not what is `allowed`."""
    return MeshlifeError(f"{key} is {quoted(keys[key])}, but must be {allowed}.")


def whole_numbers(keys: Keys, key: str, shape: str, allowed: str) -> list[int]:
    """The numbers in a value. `shape` is a regular expression in which # stands for a number."""
    match = re.fullmatch(shape.replace("#", "([0-9]{1,16})"), keys[key], re.IGNORECASE)
    if match is None:
        raise refusal(keys, key, allowed)
    return [int(number) for number in match.groups()]


def whole_number(keys: Keys, key: str, default: int, lowest: int, highest: int) -> int:
    """One number within limits, or the default where the key is absent."""
    if key not in keys:
        return default
    allowed = f"a whole number from {lowest:,} to {highest:,}"
    (number,) = whole_numbers(keys, key, "#", allowed)
    if not lowest <= number <= highest:
        raise refusal(keys, key, allowed)
    return number


def refuse_together(keys: Keys, key: str, others: tuple[str, ...], reason: str) -> None:
    """Raises an error if any of the `others` is present, since they cannot be used with `key`."""
    for other in others:
        if other in keys:
            raise MeshlifeError(
                f"{key} is {quoted(keys[key])} and {other} is {quoted(keys[other])}, but {reason}. Remove one."
            )
