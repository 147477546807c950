"""One universe on the unbounded plane, at a cost that follows what is alive and changing.

Only tiles that hold something are kept. Time goes in rounds of a few generations: each band of a tile that is awake
takes a border from those beside it, runs, and is compared with what it was. A band whose cells and border are as they
were a round ago would only repeat that round, so it sleeps until a change nearby wakes it.
"""

from collections.abc import Sequence
from functools import cache, partial, reduce
from operator import or_

import numpy as np

from meshlife.base.arrays import Bytes, Indices, Words, distinct, run_starts, set_bits
from meshlife.base.errors import MeshlifeError
from meshlife.kernels.cell_sets import CellSet
from meshlife.kernels.circuits import has_circuit
from meshlife.kernels.lattice_logic import LatticeLogic
from meshlife.kernels.region import Region
from meshlife.kernels.stepper import Leap, Outgrown, SparseStepper, State
from meshlife.kernels.tiles import COLUMN_SHIFT, ChangedBands, TileShape, room_to_grow
from meshlife.laws import Law
from meshlife.spaces import Field, Space
from meshlife.spaces.field import bit_planes
from meshlife.spaces.lattice import PLANE_SIDE

MAX_TILES = 50_000

_FILMED_UP_TO = 100  # tiles; for so few, a whole round costs little more than one generation
_FEWEST_TILES = 256  # in a region
_ROUNDS_TO_A_PLAY = 64  # After so many, it checks whether everything is asleep.


def _with_slack(count: int) -> int:
    """How much to allocate for a count that may grow."""
    return count + min(count, 10_000 + count // 8)


def _backgrounds(law: Law, sides: int, first: int, generations: int) -> tuple[int, ...]:
    """The background's state at the start, and after each of some generations."""
    backgrounds = [first]
    for _ in range(generations):
        backgrounds.append(law.background_after(backgrounds[-1], sides))
    return tuple(backgrounds)


class PlaneStepper(SparseStepper):
    """Its pieces are tiles. It keeps the `Region` that it last stepped, so that the next call can resume there."""

    def __init__(self, space: Space, law: Law) -> None:
        super().__init__(space, law)
        assert space.lattice
        self._shape = shape = TileShape.of(law)
        self._words_to_a_key, self.round = shape.rows, shape.generations
        self._logic = LatticeLogic(space.lattice, [law])
        self._backgrounds = cache(partial(_backgrounds, law, space.sides))
        # Regions are keyed by how many generations they keep, and 0 is the one that finds levels.
        self._regions: dict[int, Region] = {}
        # For each region, this has the state that it holds and the backgrounds of the round that led there.
        self._reached: dict[int, tuple[State, tuple[int, ...]]] = {}

    @classmethod
    def supports(cls, space: Space, law: Law) -> bool:
        """Under chance, a band that has not changed may yet do so, and none could sleep."""
        return space.unbounded and not law.chances and has_circuit(space, law)

    def pace(self, state: State) -> int:
        """Enough rounds for resting tiles to fall asleep."""
        return self._shape.generations * max(8, 3_000_000 // (len(state) + 30_000) // self.law.reach)

    # From cells to tiles and back

    def pack(self, field: Field) -> State:
        shape, (cells, values) = self._shape, field.occupied()
        # The cells are sorted, so those of one word lie together.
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
        octet, shift = word << 3 | bit >> 3, (bit & 7).astype(np.uint8)
        return np.stack([plane[tile, row].view(np.uint8)[octet] >> shift & 1 for plane in planes]), cells

    def _state(self, background: int, keys: Indices, tiles: Words) -> State:
        """The state that some tiles hold. Empty tiles are dropped, so that equal fields are equal bytes."""
        used = np.bitwise_or.reduce(tiles, axis=(0, 2)) != 0
        return self._joined(background, keys[used], tiles.compress(used, axis=1))

    # Limits

    @property
    def _too_many_tiles(self) -> str:
        columns, rows = self._shape.columns, self._shape.rows
        return (
            f"On the plane a pattern is limited to {MAX_TILES:,} occupied tiles of {columns} × {rows} cells."
        )

    def _may_exceed_a_limit(self, keys: Indices) -> bool:
        """Whether these tiles could exceed a limit if they were full."""
        room = len(keys) * self._shape.rows * self._shape.columns
        return len(keys) > MAX_TILES or bool(self._limit_exceeded(room, self._corners(keys)))

    def _limit_exceeded_by_tiles(self, keys: Indices, tiles: Words) -> str | None:
        """The message for a limit that the tiles exceed, or None.

        It is checked at each call and whenever a region needs more room, so a pattern can pass a limit by a few tiles.
        """
        if len(keys) > MAX_TILES:
            return self._too_many_tiles
        if not self._may_exceed_a_limit(keys):
            return None
        occupied, outermost = reduce(or_, tiles), self._corners(keys)
        if self._limit_exceeded(0, outermost):  # a tile's corner may be too far though its cells are not
            outermost = self._bits([occupied], keys)[1]
        return self._limit_exceeded(int(np.bitwise_count(occupied).sum()), outermost)

    def _require_limits(self, state: State, done: int) -> None:
        if limit := self._limit_exceeded_by_tiles(*self._split(state)[1:]):
            raise Outgrown(limit, state, done)

    # Rounds

    def _laid_out(
        self, kept: int, keys: Indices, tiles: Words, changes: ChangedBands, bands: int = 0
    ) -> Region:
        """A region that holds some tiles, with empty ones round the changes and room to load `bands` bands.

        `tiles` is (generations, planes, keys, rows). The last region is reused if it is large enough.
        """
        wanted = distinct(np.concatenate([keys, room_to_grow(changes)]))
        count, region = max(len(wanted), _FEWEST_TILES), self._regions.pop(kept, None)
        bands = max(bands, min(5 * len(changes.keys), count * self._shape.bands), 4 * _FEWEST_TILES)
        if not (region and count <= region.most_tiles and bands <= region.most_bands):
            if region:  # It may have been short of only one of the two.
                count, bands = max(count, region.most_tiles // 2), max(bands, region.most_bands // 2)
            del region  # Its memory is freed before the next is allocated.
            region = Region(
                self._logic, self.law, kept or self.law.levels, _with_slack(count), _with_slack(bands)
            )
        region.lay_out(wanted, changes)
        region.is_near_a_limit = self._may_exceed_a_limit(wanted)
        region.tiles[-len(tiles) :, :, wanted.searchsorted(keys)] = tiles
        self._regions[kept] = region
        return region

    def _loaded(self, state: State, kept: int) -> Region:
        """A region that holds a state, with every band awake."""
        _, keys, tiles = self._split(state)
        changes = self._shape.all_changed(keys, tiles)
        return self._laid_out(kept, keys, tiles[None], changes)

    def _enlarged(self, kept: int) -> Region:
        """A halted region laid out again with more room. Empty tiles are dropped, and what slept sleeps on."""
        tiles, changes = self._regions[kept].tiles, self._regions[kept].changes()
        used, bands = np.bitwise_or.reduce(tiles, axis=(0, 1, 3)) != 0, self._regions[kept].wanted_bands
        keys, tiles = self._regions[kept].keys[used], tiles.compress(used, axis=2)
        return self._laid_out(kept, keys, tiles, changes, bands)

    def _after_rounds(
        self, state: State, backgrounds: tuple[int, ...], rounds: int, kept: int, done: int
    ) -> State:
        """The state after some rounds that all go through the same backgrounds.

        `done` is how many generations the call has already made, which `Outgrown` reports.
        """
        # A band can be trusted to repeat the last round only if this one is like it.
        is_resumed = self._reached.pop(kept, None) == (state, backgrounds)
        if not is_resumed or self._regions[kept].is_near_a_limit:
            self._require_limits(state, done)
        region, played = self._regions[kept] if is_resumed else self._loaded(state, kept), 0
        while played < rounds and not region.is_asleep:
            wanted = min(rounds - played, _ROUNDS_TO_A_PLAY)
            played += (completed := region.play(backgrounds, wanted))
            if completed < wanted:
                if region.is_near_a_limit:
                    halted = self._state(backgrounds[0], region.keys, region.tiles[-1])
                    self._require_limits(halted, done + played * self.round)
                del region
                region = self._enlarged(kept)
        state = self._state(backgrounds[-1], region.keys, region.tiles[-1])
        self._reached[kept] = state, backgrounds
        return state

    def _advanced(self, state: State, generations: int, kept: int) -> State:
        """`advance`, leaving the last `kept` generations in a region. For that, any short round comes first."""
        done = 0
        while done < generations:
            length = (generations - done - 1) % self.round + 1
            backgrounds = self._backgrounds(self.background(state), length)
            repeats = length == self.round and backgrounds[0] == backgrounds[-1]
            rounds = (generations - done) // length if repeats else 1
            state = self._after_rounds(state, backgrounds, rounds, kept, done)
            done += rounds * length
        return state

    def advance(self, state: State, generations: int = 1) -> State:
        return self._advanced(state, generations, 1)

    def leap(self, state: State, generations: int) -> Leap:
        if min(generations, self.round) == 1:
            return super().leap(state, generations)
        return Leap(self._advanced(state, generations, 2), *self._regions[2].counts())

    def film(self, state: State, generations: int) -> list[State]:
        if generations == 1 or len(state) > 8 * _FILMED_UP_TO * self._planes * self._shape.rows:
            return [self.advance(state)]
        last, region = self._advanced(state, self.round, self.round), self._regions[self.round]
        earlier = zip(self._backgrounds(self.background(state), self.round)[1:-1], region.tiles, strict=False)
        return [*(self._state(background, region.keys, tiles) for background, tiles in earlier), last]

    def risen(self, state: State) -> list[CellSet]:
        if self.law.levels == 1:
            return []
        region = self._loaded(state, 0)
        while not region.find_levels(self.background(state)):
            region = self._enlarged(0)
        return [CellSet(planes[0].copy(), region.keys) for planes in region.tiles[:-1]]
