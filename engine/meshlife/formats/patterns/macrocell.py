"""Golly's macrocell files (.mc) of two states: a quadtree in which equal squares are written once.

Each line is a node, numbered from 1, and the last is the root. A leaf draws 8 × 8 cells. Any other node gives its
level, which makes it 2^level cells wide, and then the numbers of its four quarters, with 0 for an empty one.
A few lines can stand for trillions of cells, so the tree is measured and held to the limits before it is expanded.
"""

import re

import numpy as np

from meshlife.base.arrays import Cells, Indices, starts_of
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.limits import MAX_PLANE_CELLS
from meshlife.formats.patterns.comments import COMMENT_LINE, kept_comments, text_after_tag
from meshlife.formats.patterns.golly_rules import read_golly_rule
from meshlife.formats.patterns.pattern import Pattern
from meshlife.formats.patterns.run_length import RunLengthCells, require_extent, require_few_cells
from meshlife.kernels.plane_stepper import MAX_TILES
from meshlife.laws import Law
from meshlife.spaces import Box, Rows
from meshlife.spaces.lattice import require_near

MAX_MACROCELL_LINES = 1_000_000

_LEAF_LEVEL, _HIGHEST_LEVEL = 3, 62  # coordinates have 64 bits
_BLOCK_LEVEL = 6  # a block is 64 cells wide, and none of the plane's tiles is larger
_NOWHERE = 1 << _HIGHEST_LEVEL  # the corner of an empty node's box
_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.int64)

_HASHLIFE = "Golly runs such patterns with HashLife, which meshlife lacks."

_START = re.compile(r"\s*+\[M([0-9])\].*")
_LEAF = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?+"
_NOT_A_NODE = re.compile(rf"^(?!(?:[0-9]{{1,9}}+(?: ++[0-9]{{1,9}}+){{4}}|{_LEAF})$).+", re.MULTILINE)


def _leaf_cells(leaves: list[str]) -> tuple[Indices, Indices]:
    """How many living cells each leaf has, and the x and y of each such cell within its leaf, as (cells, 2)."""
    text = "\n".join(["", *leaves]).encode()
    require_few_cells(text.count(b"*"))
    marks = np.frombuffer(text, np.uint8)
    living, breaks = np.flatnonzero(marks == ord("*")), np.flatnonzero(marks < ord("*"))
    # A row follows each $ and each new line. These are the numbers of the rows that begin a leaf.
    first_rows = np.flatnonzero(marks[breaks] == ord("\n"))
    in_row = np.diff(living.searchsorted(breaks), append=len(living))
    y = np.arange(len(breaks)) - first_rows.repeat(np.diff(first_rows, append=len(breaks)))
    places = np.empty((len(living), 2), np.int8)
    places[:, 0], places[:, 1] = living - (breaks + 1).repeat(in_row), y.repeat(in_row)
    return np.diff(living.searchsorted(breaks[first_rows]), append=len(living)), places


class _Tree:
    """A file's nodes, checked and measured. Each array has a row for each node, and row 0 is the empty node."""

    def __init__(self, lines: list[str]) -> None:
        is_leaf = np.array([False, *(line[0] in ".*$" for line in lines)])
        numbers = " ".join(line for line in lines if line[0] not in ".*$")
        table = np.zeros((len(is_leaf), 5), np.int64)
        table[np.flatnonzero(~is_leaf)[1:]] = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 5)
        self._levels, self._children = np.where(is_leaf, _LEAF_LEVEL, table[:, 0]), table[:, 1:]
        self._require_sound(is_leaf, lines)
        self._populations = np.zeros(len(table), np.int64)
        self._populations[is_leaf], self._places = _leaf_cells([line for line in lines if line[0] in ".*$"])
        self._starts = starts_of(self._populations).astype(np.intp)
        # These are the lowest and highest x and y of each node's living cells, counted from the node's corner.
        self._low, self._high = (np.full((len(table), 2), end, np.int64) for end in (_NOWHERE, -_NOWHERE))
        self._blocks = np.zeros(len(table), np.int64)  # how many of each node's blocks hold a living cell
        self._measure()

    def _require_sound(self, is_leaf: Cells, lines: list[str]) -> None:
        levels, children = self._levels, self._children
        if (levels == 1).any():
            raise MeshlifeError(
                "This is a macrocell file for more than two states, which is not supported. Golly can save it as RLE."
            )
        is_earlier = children < np.arange(len(levels))[:, None]
        fits = (children == 0) | (is_earlier & (levels[children * is_earlier] == levels[:, None] - 1))
        is_sound = is_leaf | ((levels > _LEAF_LEVEL) & fits.all(axis=1))
        if not is_sound[1:].all():
            raise MeshlifeError(
                f"The node {quoted(lines[is_sound[1:].argmin()])} must give a level of at least 4, "
                "and then four earlier nodes of the level below."
            )
        if levels[:-1].max() >= levels[-1]:
            raise MeshlifeError("The last node does not hold all the others. The file may be cut short.")
        if levels[-1] > _HIGHEST_LEVEL:
            raise MeshlifeError(
                f"This tree is 2^{levels[-1]} cells wide, which is over the size limit of 2^{_HIGHEST_LEVEL}. "
                + _HASHLIFE
            )

    def _measure(self) -> None:
        """Fill in each node's population, blocks and box, from the leaves up."""
        drawn = np.flatnonzero(self._populations)
        self._low[drawn] = np.minimum.reduceat(self._places, self._starts[drawn])
        self._high[drawn] = np.maximum.reduceat(self._places, self._starts[drawn])
        for level in range(_LEAF_LEVEL + 1, self._levels[-1] + 1):
            nodes = np.flatnonzero(self._levels == level)
            children, corners = self._children[nodes], _QUARTERS << (level - 1)
            populations = self._populations[children]
            # Counting stops just past the limit, so that it cannot overflow.
            self._populations[nodes] = np.minimum(populations.sum(axis=1), MAX_PLANE_CELLS + 1)
            blocks = self._blocks[children].sum(axis=1) if level > _BLOCK_LEVEL else 1
            self._blocks[nodes] = np.minimum(blocks, self._populations[nodes])
            is_empty = populations[..., None] == 0
            self._low[nodes] = np.where(is_empty, _NOWHERE, self._low[children] + corners).min(axis=1)
            self._high[nodes] = np.where(is_empty, -_NOWHERE, self._high[children] + corners).max(axis=1)

    def box(self) -> Box:
        """The box round the living cells, which are refused if they pass a limit.

        Golly puts the root's middle at (0, 1).
        """
        if not self._populations[-1]:
            return Box(0, 0, 0, 0)
        half = 1 << int(self._levels[-1] - 1)
        (left, top), (right, bottom) = (end[-1] - (half, half - 1) for end in (self._low, self._high))
        box = Box(int(left), int(top), int(right - left) + 1, int(bottom - top) + 1)
        try:
            require_few_cells(int(self._populations[-1]))
            require_extent(box.width, box.height)
            require_near(max(-left, -top, right, bottom))
            # A tile overlaps four blocks at most. The exact number of tiles depends on the law, and is checked later.
            if self._blocks[-1] > 4 * MAX_TILES:
                raise MeshlifeError(
                    f"This pattern is spread over more than the limit of {MAX_TILES:,} occupied tiles."
                )
        except MeshlifeError as error:
            raise MeshlifeError(f"{error} {_HASHLIFE}") from None
        return box

    def cells(self) -> Indices:
        """The x and y of every living cell, as (cells, 2), counted from the corner of `box`."""
        # Each copy of a node is placed by the corner of its own box. That lies in the root's, so 32 bits hold it.
        nodes, places = np.array([len(self._levels) - 1], np.int32), np.zeros((1, 2), np.int32)
        is_occupied = self._populations[self._children] > 0
        parents, quarters = np.nonzero(is_occupied)
        children, starts = self._children[is_occupied].astype(np.int32), starts_of(is_occupied.sum(axis=1))
        corners = _QUARTERS[quarters] << (self._levels[parents, None] - 1)
        steps = (corners + self._low[children] - self._low[parents]).astype(np.int32)
        for _ in range(_LEAF_LEVEL, self._levels[-1]):
            below = Rows.picked(starts, np.arange(len(children), dtype=np.int32), nodes)
            nodes, places = children[below.cells], places.repeat(below.lengths, axis=0) + steps[below.cells]
        drawn = Rows.picked(self._starts, self._places, nodes)
        places -= self._low.astype(np.int32)[nodes]
        cells: Indices = places.repeat(drawn.lengths, axis=0) + drawn.cells
        return cells


def _generation(comments: str) -> int:
    stated = text_after_tag(comments, "#G") or "0"
    if not re.fullmatch(r"[0-9]{1,30}", stated):
        raise MeshlifeError(f"#G is {quoted(stated)}, but must be a generation of up to 30 digits.")
    return int(stated)


def read_macrocell(text: str, written: Law | None = None) -> Pattern | None:
    """The pattern in a macrocell file, or None if the text is in another format."""
    if (start := _START.match(text)) is None:
        return None
    if start[1] != "2":
        raise MeshlifeError(f"This macrocell file starts with [M{start[1]}], but only [M2] is supported.")
    if text.count("\n") > MAX_MACROCELL_LINES:
        raise MeshlifeError(f"A macrocell file is limited to {MAX_MACROCELL_LINES:,} lines.")
    comments = "\n".join(COMMENT_LINE.findall(text))
    if re.search(r"^ *#FRAMES", comments, re.MULTILINE):
        raise MeshlifeError(
            "This is one of Golly's timelines, which are not supported. Save one frame of it."
        )
    setting = read_golly_rule(text_after_tag(comments, "#R"), written)
    lines = [line for line in map(str.strip, text[start.end() :].split("\n")) if line and line[0] != "#"]
    if stray := _NOT_A_NODE.search("\n".join(lines)):
        raise MeshlifeError(
            f"The line {quoted(stray[0])} is no node: neither five numbers, nor up to 8 × 8 cells in ., * and $."
        )
    tree = _Tree(lines or ["$"])
    box = tree.box()
    encoded, _ = RunLengthCells.of_cells(*tree.cells().T)
    return Pattern(encoded, setting, (box.x, box.y), _generation(comments), comments=kept_comments(comments))
