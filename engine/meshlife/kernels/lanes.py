"""Stepping many universes of one space at once: each bit of a word belongs to another universe."""

import numpy as np

from meshlife.base.arrays import Indices, Words
from meshlife.kernels.circuit import Tape, play

_FOLDS = (33, 31)  # coprime, and 64 in all


class Lanes:
    """`field` is (cells, words), and its row r is cell `order[r]`. Lane 64·w + b is bit b of word w."""

    tape: Tape

    def __init__(self, order: Indices, words: int) -> None:
        self.order = order
        # The dead rows at the end are what padding reads, and round the field up for folding.
        self._padded: Words = np.zeros((len(order) + max(_FOLDS), words), np.uint64)
        self.field = self._padded[: len(order)]
        self._folded = [
            self._padded[: -(-len(order) // rows) * rows].reshape(-1, rows, words) for rows in _FOLDS
        ]

    def step(self) -> None:
        play(self.tape)

    def fingerprint(self, out: Words) -> None:
        """Fill (64, words) with the parities of 64 sets of cells, in every lane. An empty field gives zeros."""
        np.bitwise_xor.reduce(self._folded[0], axis=0, out=out[: _FOLDS[0]])
        np.bitwise_xor.reduce(self._folded[1], axis=0, out=out[_FOLDS[0] :])
