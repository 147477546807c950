"""One universe on the unbounded plane, at a cost that follows what is alive and changing.

Only tiles that hold something are kept. Time goes in rounds of a few generations: each tile that is awake takes a
border from the eight round it, runs alone, and is compared with what it was. A tile whose cells and border are as
they were a round ago would only repeat that round, so it sleeps until a change near an edge wakes it. Waking a tile
that does not exist is how the pattern grows.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from operator import and_, or_

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices, Words, distinct, positions, run_starts, set_bits
from meshlife.base.errors import MeshlifeError
from meshlife.base.limits import MAX_PLANE_CELLS
from meshlife.kernels.cell_sets import CellSet
from meshlife.kernels.stepper import Outgrown, SparseStepper, State
from meshlife.kernels.tile_circuit import TileCircuit, TileShape
from meshlife.laws import Law, TableLaw
from meshlife.spaces import Field, Space
from meshlife.spaces.field import bit_planes
from meshlife.spaces.lattice import PLANE_SIDE

MAX_TILES = 50_000

# A tile's key is its row, shifted, plus its column. These are added to it for the nine round it, row by row.
_ROW_SHIFT = 32
_AROUND = ((np.arange(-1, 2, dtype=np.int64)[:, None] << _ROW_SHIFT) + np.arange(-1, 2)).ravel()
_LOOKED_AHEAD_UP_TO = 100  # tiles
_REMEMBERED_STATES = 64
_ROUNDS_BETWEEN_CHECKS = 16


class PlaneStepper(SparseStepper):
    def __init__(self, space: Space, law: Law) -> None:
        super().__init__(space, law)
        assert space.lattice
        self._shape = shape = TileShape.of(law)
        self._words_to_a_key = shape.rows
        self._circuit = TileCircuit(space.lattice, law, shape)
        self._background_after = cache(partial(law.background_after, sides=space.sides))
        self._following: dict[State, State] = {}
        self._own = np.array(shape.mask(0, shape.columns), np.uint64)
        self._across = np.array(shape.columns, np.uint64)
        edges = (0, shape.border), (0, shape.columns), (shape.columns - shape.border, shape.border)
        self._edge_columns = np.array([shape.mask(*edge) for edge in edges], np.uint64)
        self._edge_rows = np.array([0, shape.border, shape.rows - shape.border])
        # In bands as high as the border: which row of tiles each band of a bordered tile is from, and which band of it.
        self._bands = bands = shape.rows // shape.border
        self._band_tiles = np.array([0, *[3] * bands, 6]) + np.arange(3)[:, None]
        self._band_numbers = np.arange(-1, bands + 1) % bands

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
        firsts = np.flatnonzero(run_starts(y << _ROW_SHIFT | column))
        bit = (x - column * shape.columns + shape.border).astype(np.uint64)
        words = np.bitwise_or.reduceat(
            bit_planes(values, self._planes).astype(np.uint64) << bit, firsts, axis=1
        )
        tile_row, row = np.divmod(y[firsts], shape.rows)
        key_of_word = tile_row << _ROW_SHIFT | column[firsts]
        keys = distinct(key_of_word)
        if len(keys) > MAX_TILES:
            raise MeshlifeError(self._too_many_tiles)
        tiles = np.zeros((self._planes, len(keys), shape.rows), np.uint64)
        tiles[:, keys.searchsorted(key_of_word), row] = words
        return self._joined(field.background, keys, tiles)

    def _corners(self, keys: Indices) -> Indices:
        corners: Indices = (keys >> _ROW_SHIFT) * (self._shape.rows * PLANE_SIDE)
        return corners + (keys & (1 << _ROW_SHIFT) - 1) * self._shape.columns

    def _bits(self, planes: Sequence[Words], keys: Indices | None) -> tuple[Bytes, Indices]:
        assert keys is not None
        used = reduce(or_, planes)
        tile, row = used.nonzero()
        firsts = self._corners(keys)[tile] + row.astype(np.int64) * PLANE_SIDE - self._shape.border
        order = np.argsort(firsts)
        tile, row, firsts = tile[order], row[order], firsts[order]
        word, bit = set_bits(used[tile, row])
        if len(planes) == 1:
            return np.ones((1, len(word)), np.uint8), firsts[word] + bit
        octet, shift = word << 3 | bit >> 3, (bit & 7).astype(np.uint8)
        return np.stack([plane[tile, row].view(np.uint8)[octet] >> shift & 1 for plane in planes]), firsts[
            word
        ] + bit

    # Rounds

    def _swap(self, planes: Words, background: int) -> None:
        """Exchanges the dead and the background, as `Field` does."""
        if background:
            bits = bit_planes(np.array([background], np.uint8), self._planes).ravel().tolist()
            alike = reduce(and_, (plane if bit else ~plane for plane, bit in zip(planes, bits, strict=True)))
            either = alike | ~reduce(or_, planes)
            planes[np.flatnonzero(bits)] ^= either

    def _loaded(self, tiles: Words, around: Indices, background: int) -> Iterator[slice]:
        """Fills the circuit with one block of bordered tiles after another. `tiles` ends with an empty one."""
        bands = tiles.reshape(self._planes, -1, self._shape.border)
        sources = around[:, self._band_tiles].swapaxes(0, 1) * self._bands + self._band_numbers
        blocks = -(-len(around) // self._circuit.capacity)
        for number in range(blocks):
            block = slice(len(around) * number // blocks, len(around) * (number + 1) // blocks)
            bordered = self._circuit.tiles(block.stop - block.start)
            left, middle, right = (
                bands.take(sources[:, block], axis=1).swapaxes(0, 1).reshape(3, *bordered.shape)
            )
            left >>= self._across
            right <<= self._across
            left |= right
            np.bitwise_or(left, middle, bordered)
            self._swap(bordered, background)
            yield block

    def _backgrounds(self, first: int, generations: int) -> list[int]:
        """Through a round, from its beginning."""
        backgrounds = [first]
        for _ in range(generations):
            backgrounds.append(self._background_after(backgrounds[-1]))
        return backgrounds

    def _round(self, tiles: Words, around: Indices, backgrounds: Sequence[int], kept: int = 1) -> Words:
        """(kept, planes, tiles, rows): what some tiles are in the last generations of a round."""
        border, generations = self._shape.border, len(backgrounds) - 1
        results = np.empty((kept, self._planes, len(around), self._shape.rows), np.uint64)
        for block in self._loaded(tiles, around, backgrounds[0]):
            for place, bordered in enumerate(
                self._circuit.run(block.stop - block.start, generations), kept - generations
            ):
                if place >= 0:
                    results[place, :, block] = bordered[..., border:-border]
        for result, background in zip(results, backgrounds[-kept:], strict=True):
            self._swap(result, background)
        results &= self._own
        return results

    def _felt(self, changes: Words) -> Cells:
        """(tiles, 9): which of the tiles round each can feel (planes, tiles, rows) of changes within a round."""
        near = np.bitwise_or.reduceat(reduce(or_, changes), self._edge_rows, axis=1)
        near[:, 1] |= near[:, 0] | near[:, 2]
        felt: Cells = (near[..., None] & self._edge_columns).reshape(len(near), 9) != 0
        return felt

    def _woken(self, keys: Indices, changes: Words) -> Indices:
        return distinct((keys[:, None] + _AROUND)[self._felt(changes)])

    def _with_empty_tile(self, tiles: Words) -> Words:
        return np.concatenate([tiles, np.zeros((self._planes, 1, self._shape.rows), np.uint64)], axis=1)

    def _state(self, background: int, keys: Indices, tiles: Words) -> State:
        used = tiles[:, : len(keys)].any(axis=(0, 2))
        return self._joined(background, keys[used], tiles.compress(used, axis=1))

    @property
    def _too_many_tiles(self) -> str:
        columns, rows = self._shape.columns, self._shape.rows
        return (
            f"On the plane a pattern is limited to {MAX_TILES:,} occupied tiles of {columns} × {rows} cells."
        )

    def _passed_limit(self, keys: Indices, tiles: Words) -> str | None:
        """Checked every few rounds, so a pattern can pass a limit by the growth of those."""
        shape = self._shape
        if len(keys) * shape.rows * shape.columns <= MAX_PLANE_CELLS:
            return self._excess(0, self._corners(keys))
        occupied = reduce(or_, tiles)
        if np.count_nonzero(occupied.any(axis=1)) > MAX_TILES:
            return self._too_many_tiles
        return self._excess(int(np.bitwise_count(occupied).sum()), self._corners(keys))

    def _rearranged(
        self, keys: Indices, tiles: Words, awake: Indices
    ) -> tuple[Indices, Words, Indices, Indices]:
        """Without the tiles that are empty and far from any that is awake, and with room for a while round those.

        That is their keys and cells, the indices of the nine round each, and the indices of those that are awake.
        """
        used = keys[tiles[:, :-1].any(axis=(0, 2))]
        wanted = distinct(np.concatenate([used, (awake[:, None] + _AROUND).ravel()]))
        tiles = tiles.take(np.append(positions(keys, wanted), len(keys)), axis=1)
        return (
            wanted,
            tiles,
            positions(wanted, wanted + _AROUND[:, None]).T.copy(),
            wanted.searchsorted(awake),
        )

    def _rounds(self, state: State, generations: int) -> State:
        background, keys, tiles = self._split(state)
        tiles, last_round = self._with_empty_tile(tiles), None
        for number, done in enumerate(range(0, generations, self._shape.generations)):
            if number % _ROUNDS_BETWEEN_CHECKS == 0 and (limit := self._passed_limit(keys, tiles)):
                raise Outgrown(limit, self._state(background, keys, tiles), done)
            backgrounds = self._backgrounds(background, min(self._shape.generations, generations - done))
            if backgrounds != last_round:  # no tile can be trusted to repeat a round that was unlike this one
                keys, tiles, around, awake = self._rearranged(keys, tiles, self._woken(keys, tiles[:, :-1]))
            background, last_round = backgrounds[-1], backgrounds
            if not len(awake):
                continue
            nearby = around[awake]
            (fresh,) = self._round(tiles, nearby, backgrounds)
            changes = tiles.take(awake, axis=1)
            changes ^= fresh
            tiles[:, awake] = fresh
            woken = np.zeros(len(keys) + 1, bool)
            woken[nearby[self._felt(changes)]] = True
            if woken[-1]:  # a tile that is not there yet
                keys, tiles, around, awake = self._rearranged(keys, tiles, self._woken(keys[awake], changes))
            else:
                (awake,) = woken.nonzero()
        return self._state(background, keys, tiles)

    def _everything(self, state: State) -> tuple[int, Indices, Words, Indices]:
        """The background, every tile that a round can change, and what `_loaded` needs for those."""
        background, keys, tiles = self._split(state)
        awake = self._woken(keys, tiles)
        return background, awake, self._with_empty_tile(tiles), positions(keys, awake[:, None] + _AROUND)

    def _look_ahead(self, state: State) -> None:
        """Notes each state of the next round, since for a few tiles a round costs little more than a generation."""
        if limit := self._passed_limit(*self._split(state)[1:]):
            raise Outgrown(limit, state, 0)
        if len(self._following) > _REMEMBERED_STATES:
            self._following.clear()
        first, keys, tiles, around = self._everything(state)
        backgrounds = self._backgrounds(first, self._shape.generations)
        results = self._round(tiles, around, backgrounds, kept=self._shape.generations)
        for background, result, used in zip(
            backgrounds[1:], results, np.bitwise_or.reduce(results, axis=(1, 3)) != 0, strict=True
        ):
            later = self._joined(background, keys[used], result.compress(used, axis=1))
            self._following[state], state = later, later

    def advance(self, state: State, generations: int = 1) -> State:
        if generations > 1 or len(state) > 8 * _LOOKED_AHEAD_UP_TO * self._planes * self._shape.rows:
            return self._rounds(state, generations)
        if generations and state not in self._following:
            self._look_ahead(state)
        return self._following[state] if generations else state

    def risen(self, state: State) -> list[CellSet]:
        if self.law.levels == 1:
            return []
        background, keys, tiles, around = self._everything(state)
        border = self._shape.border
        results = np.empty((self.law.levels - 1, len(keys), self._shape.rows), np.uint64)
        for block in self._loaded(tiles, around, background):
            results[:, block] = self._circuit.risen(block.stop - block.start)[..., border:-border] & self._own
        return [CellSet(level, keys) for level in results]
