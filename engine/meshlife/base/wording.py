"""Numbers in sentences."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def spans(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run of some rising numbers."""
    found: list[tuple[int, int]] = []
    for number in numbers:
        if found and number == found[-1][1] + 1:
            found[-1] = found[-1][0], number
        else:
            found.append((number, number))
    return found


def numbers_in(row: Iterable[tuple[int, int]]) -> list[int]:
    """The way back from `spans`."""
    return [number for low, high in row for number in range(low, high + 1)]


def listed(numbers: Iterable[int]) -> str:
    """As “0, 2–4”."""
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in spans(numbers)) or "none"
