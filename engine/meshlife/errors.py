"""The one error that input can cause, and the checks that most inputs share."""

from numbers import Integral


class MeshlifeError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a person."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    text = str(value)
    return f"“{text if len(text) <= 60 else text[:57] + '…'}”"


def require_whole(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as an int, or an error that names it and its range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise MeshlifeError(
            f"{name} is {quoted(value)}, but must be a whole number from {lowest:,} to {highest:,}."
        )
    return int(value)
