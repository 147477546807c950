"""One universe on the unbounded plane, at a cost that follows what is alive and changing.

Only tiles that hold something are kept. Time goes in rounds of a few generations: each band of a tile that is awake
takes a border from those beside it, runs, and is compared with what it was. A band whose cells and border are as they
were a round ago would only repeat that round, so it sleeps until a change nearby wakes it.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Indices, Words, distinct, run_starts, set_bits
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job
from meshlife.kernels.cell_sets import CellSet
from meshlife.kernels.stepper import Outgrown, SparseStepper, State
from meshlife.kernels.tile_circuit import TileCircuit
from meshlife.kernels.tiles import COLUMN_SHIFT, Awake, Region, TileShape
from meshlife.laws import Law, TableLaw
from meshlife.spaces import Field, Space
from meshlife.spaces.field import bit_planes
from meshlife.spaces.lattice import PLANE_SIDE

MAX_TILES = 50_000

_LOOKED_AHEAD_UP_TO = 100  # tiles
_REMEMBERED_STATES = 64
_ROUNDS_BETWEEN_CHECKS = 16


class _Progress(NamedTuple):
    region: Region
    last_round: list[int] | None  # its backgrounds


class PlaneStepper(SparseStepper):
    def __init__(self, space: Space, law: Law) -> None:
        super().__init__(space, law)
        assert space.lattice
        self._shape = shape = TileShape.of(law)
        self._words_to_a_key = shape.rows
        self._circuit = TileCircuit(space.lattice, law, shape)
        self._background_after = cache(partial(law.background_after, sides=space.sides))
        self._following: dict[State, State] = {}
        # After one single step, more are likely. Two trajectories may take turns.
        self._stepped_to: deque[State] = deque(maxlen=2)
        self._last: _Progress | None = None

    @classmethod
    def supports(cls, space: Space, law: Law) -> bool:
        return isinstance(law, TableLaw) and space.unbounded

    def pace(self, state: State) -> int:
        """Enough rounds for resting tiles to fall asleep."""
        return self._shape.generations * max(8, 3_000_000 // (len(state) + 30_000) // self.law.reach)

    # From cells to tiles and back

    def pack(self, field: Field) -> State:
        shape, (cells, values) = self._shape, field.occupied()
        # Cells are in rising order, so those of one word lie together.
        y = cells // PLANE_SIDE
        x = cells - y * PLANE_SIDE
        column = x // shape.columns
        firsts = np.flatnonzero(run_starts(column << COLUMN_SHIFT | y))
        bit = (x - column * shape.columns + shape.border).astype(np.uint64)
        words = np.bitwise_or.reduceat(
            bit_planes(values, self._planes).astype(np.uint64) << bit, firsts, axis=1
        )
        tile_row, row = np.divmod(y[firsts], shape.rows)
        key_of_word = column[firsts] << COLUMN_SHIFT | tile_row
        keys = distinct(key_of_word)
        if len(keys) > MAX_TILES:
            raise MeshlifeError(self._too_many_tiles)
        tiles = np.zeros((self._planes, len(keys), shape.rows), np.uint64)
        tiles[:, keys.searchsorted(key_of_word), row] = words
        return self._joined(field.background, keys, tiles)

    def _corners(self, keys: Indices) -> Indices:
        corners: Indices = (keys & (1 << COLUMN_SHIFT) - 1) * (self._shape.rows * PLANE_SIDE)
        return corners + (keys >> COLUMN_SHIFT) * self._shape.columns

    def _bits(self, planes: Sequence[Words], keys: Indices | None) -> tuple[Bytes, Indices]:
        assert keys is not None
        used = reduce(or_, planes)
        tile, row = used.nonzero()
        firsts = self._corners(keys)[tile] + row.astype(np.int64) * PLANE_SIDE - self._shape.border
        order = np.argsort(firsts)
        tile, row, firsts = tile[order], row[order], firsts[order]
        word, bit = set_bits(used[tile, row])
        cells = firsts[word] + bit
        if len(planes) == 1:
            return np.ones((1, len(word)), np.uint8), cells
        octet, shift = word << 3 | bit >> 3, (bit & 7).astype(np.uint8)
        return np.stack([plane[tile, row].view(np.uint8)[octet] >> shift & 1 for plane in planes]), cells

    # Rounds

    def _swap(self, planes: Words, background: int) -> None:
        """Exchanges the dead and the background, as `Field` does."""
        if background:
            bits = bit_planes(np.array([background], np.uint8), self._planes).ravel().tolist()
            alike = reduce(and_, (plane if bit else ~plane for plane, bit in zip(planes, bits, strict=True)))
            either = alike | ~reduce(or_, planes)
            planes[np.flatnonzero(bits)] ^= either

    def _loaded(self, region: Region, awake: Awake, background: int) -> Iterator[tuple[slice, int]]:
        """Fills the circuit with one block of bands after another. Gives those inside its border, and its length."""
        circuit, count = self._circuit, len(awake.bands)
        for first in range(0, count - 2, circuit.capacity - 2):
            bands = awake.bands[first : first + circuit.capacity]
            bordered = circuit.bands(len(bands))
            region.load(bands, bordered, circuit.spare(len(bands)))
            self._swap(bordered, background)
            yield slice(first + 1, first + len(bands) - 1), len(bands)

    def _backgrounds(self, first: int, generations: int) -> list[int]:
        """Through a round, from its beginning."""
        backgrounds = [first]
        for _ in range(generations):
            backgrounds.append(self._background_after(backgrounds[-1]))
        return backgrounds

    def _round(self, region: Region, backgrounds: Sequence[int]) -> None:
        awake, news = region.woken(), []
        for inside, count in self._loaded(region, awake, backgrounds[0]):
            bordered = self._circuit.run(count, len(backgrounds) - 1)[:, 1:-1]
            self._swap(bordered, backgrounds[-1])
            block = Awake(awake.bands[inside], awake.inner[inside])
            news.append(region.compared(block, bordered, self._circuit.spare(count - 2)[0]))
        region.update(news)

    def _state(self, background: int, keys: Indices, tiles: Words) -> State:
        used = np.bitwise_or.reduce(tiles, axis=(0, 2)) != 0
        return self._joined(background, keys[used], tiles.compress(used, axis=1))

    @property
    def _too_many_tiles(self) -> str:
        columns, rows = self._shape.columns, self._shape.rows
        return (
            f"On the plane a pattern is limited to {MAX_TILES:,} occupied tiles of {columns} × {rows} cells."
        )

    def _passed_limit(self, keys: Indices, tiles: Words) -> str | None:
        """Checked every few rounds, so a pattern can pass a limit by the growth of those."""
        room = len(keys) * self._shape.rows * self._shape.columns
        if len(keys) <= MAX_TILES and not self._excess(room, self._corners(keys)):
            return None
        occupied = reduce(or_, tiles)
        if np.count_nonzero(occupied.any(axis=1)) > MAX_TILES:
            return self._too_many_tiles
        outermost = self._corners(keys)
        if self._excess(0, outermost):  # a tile's corner may be too far though its cells are not
            outermost = self._bits([occupied], keys)[1]
        return self._excess(int(np.bitwise_count(occupied).sum()), outermost)

    def _resumed(self, keys: Indices, tiles: Words) -> _Progress:
        """Where the last advance stopped, if these tiles fit there. What slept then can stay asleep."""
        last, self._last = self._last, None
        if last and last.region.replace(keys, tiles):
            return last
        return _Progress(Region(self._shape, keys, tiles), None)

    def _rounds(self, state: State, generations: int) -> State:
        background, keys, tiles = self._split(state)
        region, last_round = self._resumed(keys, tiles)
        for number, done in enumerate(range(0, generations, self._shape.generations)):
            limit = number % _ROUNDS_BETWEEN_CHECKS == 0 and self._passed_limit(region.keys, region.tiles)
            if limit:
                raise Outgrown(limit, self._state(background, region.keys, region.tiles), done)
            backgrounds = self._backgrounds(background, min(self._shape.generations, generations - done))
            # No band can be trusted to repeat a round that was unlike this one.
            if last_round and backgrounds != last_round:
                region.wake_all()
            background, last_round = backgrounds[-1], backgrounds
            if len(region.changes.bands):
                self._round(region, backgrounds)
        self._last = _Progress(region, last_round)
        return self._state(background, region.keys, region.tiles)

    def _all_awake(self, state: State) -> tuple[int, Region, Awake]:
        """The background, and every band that a round can change."""
        background, keys, tiles = self._split(state)
        region = Region(self._shape, keys, tiles)
        return background, region, region.woken()

    def _each_generation(self, state: State, generations: int) -> tuple[list[int], Indices, Words]:
        """Of up to one round: the backgrounds, the keys, and (generations, planes, keys, rows)."""
        if limit := self._passed_limit(*self._split(state)[1:]):
            raise Outgrown(limit, state, 0)
        first, region, awake = self._all_awake(state)
        backgrounds = self._backgrounds(first, generations)
        results = np.empty((generations, self._planes, len(awake.bands), self._shape.border), np.uint64)
        for inside, count in self._loaded(region, awake, first):
            for done, result in enumerate(results[:, :, inside]):
                result[:] = self._circuit.run(count, 1, done % 2)[:, 1:-1]
                self._swap(result, backgrounds[done + 1])
        return backgrounds[1:], region.keys, region.scattered(awake, results)

    def _look_ahead(self, state: State) -> None:
        """Notes each state of the next round, since for a few tiles a round costs little more than a generation."""
        if len(self._following) > _REMEMBERED_STATES:
            self._following.clear()
        backgrounds, keys, results = self._each_generation(state, self._shape.generations)
        for background, result, used in zip(
            backgrounds, results, np.bitwise_or.reduce(results, axis=(1, 3)) != 0, strict=True
        ):
            later = self._joined(background, keys[used], result.compress(used, axis=1))
            self._following[state], state = later, later

    def advance(self, state: State, generations: int = 1) -> State:
        if generations != 1 or len(state) > 8 * _LOOKED_AHEAD_UP_TO * self._planes * self._shape.rows:
            return self._rounds(state, generations)
        if state not in self._following and state in self._stepped_to:
            self._look_ahead(state)
        self._stepped_to.append(self._following.get(state) or self._rounds(state, 1))
        return self._stepped_to[-1]

    def visiting(self, state: State, generations: int) -> Job[CellSet]:
        ever = self.occupied(state)
        for done in range(0, generations, self._shape.generations):
            count = min(self._shape.generations, generations - done)
            backgrounds, keys, results = self._each_generation(state, count)
            ever |= CellSet(np.bitwise_or.reduce(results, axis=(0, 1)), keys)
            if done + count < generations:
                state = self._state(backgrounds[-1], keys, results[-1])
            yield done / generations
        return ever

    def risen(self, state: State) -> list[CellSet]:
        if self.law.levels == 1:
            return []
        background, region, awake = self._all_awake(state)
        results = np.empty((self.law.levels - 1, len(awake.bands), self._shape.border), np.uint64)
        for inside, count in self._loaded(region, awake, background):
            results[:, inside] = self._circuit.risen(count)[:, 1:-1]
        return [CellSet(level, region.keys) for level in region.scattered(awake, results)]
