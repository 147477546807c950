"""Addition on bit planes. A number is a list of planes, lowest first, and each bit position holds its own number."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

Plane = TypeVar("Plane", bound=Any)  # wires, or arrays of words: anything with & | ^


class RunningSum(Generic[Plane]):
    """A sum of bit planes that carries as late as it can, so that each plane added costs one full adder."""

    def __init__(self, most: int) -> None:
        """`most` is the largest total possible; carries beyond it are never made."""
        self._columns: list[list[Plane]] = [[] for _ in range(most.bit_length())]

    def add(self, plane: Plane, weight: int = 0) -> None:
        """Add 2 ** weight wherever the plane is set."""
        column = self._columns[weight]
        column.append(plane)
        if len(column) == 3:
            self._reduce(weight)

    def add_number(self, number: Iterable[Plane]) -> None:
        for weight, plane in enumerate(number):
            self.add(plane, weight)

    def _reduce(self, weight: int) -> None:
        """Replace the two or three planes of one weight by their sum, and pass the carry to the next weight."""
        first, second, *third = self._columns[weight]
        odd = first ^ second
        if weight + 1 < len(self._columns):
            # Where the two differ, the third decides. LLVM makes a choice in this form one instruction.
            carry = first ^ third[0] if third else first & second
            if third:
                carry &= odd
                carry ^= first
            self.add(carry, weight + 1)
        if third:
            odd ^= third[0]
        self._columns[weight] = [odd]

    def planes(self) -> list[Plane]:
        """The total, lowest plane first. Planes that no carry has reached are left out."""
        for weight in range(len(self._columns)):
            if len(self._columns[weight]) == 2:
                self._reduce(weight)
        return [column[0] for column in self._columns if column]


def total(numbers: Iterable[Sequence[Plane]], most: int) -> list[Plane]:
    """The sum of some numbers, which is known not to exceed `most`."""
    tally: RunningSum[Plane] = RunningSum(most)
    for number in numbers:
        tally.add_number(number)
    return tally.planes()
