"""Names for the array types that the engine passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.float64]


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The ranges start, start + 1, … of the given lengths, end to end."""
    ends = np.cumsum(lengths)
    joined: Indices = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
    return joined
