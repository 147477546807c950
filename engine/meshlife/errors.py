"""The one error that input can cause, and the checks that most inputs share."""

import re
from numbers import Integral

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class MeshlifeError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a person."""


def printable(text: str) -> str:
    """With a stand-in for each character that a terminal would obey, or that XML or UTF-8 cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    text = str(value)
    return f"“{printable(text if len(text) <= 60 else text[:57] + '…')}”"


def require_text(name: str, value: object) -> str:
    """`value`, if it is text that can be saved."""
    if not isinstance(value, str):
        raise MeshlifeError(f"{name} is {quoted(value)}, but must be text.")
    if re.search(r"[\ud800-\udfff]", value):
        raise MeshlifeError(f"{name} is {quoted(value)}, which holds half of a character. Type it again.")
    return value


def require_whole(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as an int, or an error that names it and its range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise MeshlifeError(
            f"{name} is {quoted(value)}, but must be a whole number from {lowest:,} to {highest:,}."
        )
    return int(value)
