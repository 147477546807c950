"""Generation 0: a soup, an empty field or a classic pattern, with any drawing over it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from math import gcd

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Bytes, Indices, distinct, positions
from meshlife.base.errors import KeyedError, MeshlifeError, quoted, require_many, require_text, require_whole
from meshlife.laws import Law
from meshlife.laws.chance import first_dice
from meshlife.laws.rule import MAX_STATES
from meshlife.spaces import Field, Space
from meshlife.spaces.field import bit_planes, dying_of, planes_for, states_of
from meshlife.spaces.grid import MAX_SIDE
from meshlife.spaces.space import STIRRED_PLANE
from meshlife.universes.classics import CLASSICS, classic
from meshlife.universes.flips import Flips, read_flips, write_flips
from meshlife.universes.soups import DRAWS_AT_ONCE, middle_cell, mixed, patch_cells, soups, three_densities
from meshlife.universes.symmetry import made_symmetric, require_symmetry

MAX_WEIGHT = 1_000_000
USUAL_PATCH = "patch:16"
KINDS = {"soup": "Soup", USUAL_PATCH: "Patch of soup", "empty": "Empty", "three": "Three densities"} | {
    name: pattern.title for name, pattern in CLASSICS.items()
}


def usual_background(space: Space, law: Law) -> int:
    """The background's first state. As in Golly, the plane starts alive if it would come alive and stay so."""
    return int(
        space.unbounded and law.background_after(0, space.sides) == law.background_after(1, space.sides) == 1
    )


@dataclass(frozen=True)
class Start:
    """How generation 0 is made. By default it is a soup, in which about `density` cells in a thousand are alive."""

    seed: str = "q0"
    density: int = 180
    kind: str = "soup"
    flips: bytes = field(default=b"", repr=False)  # as flips.py lays them out
    _: KW_ONLY
    mix: tuple[int, ...] = ()  # the weights of states 1, 2, … among a soup's cells
    spark: int = 0  # the state of the cell in the middle, unless 0
    symmetry: str = ""  # of a soup or a patch: one of its space's `point_groups`

    def __post_init__(self) -> None:
        streams.require_seed("i (the soup seed)", self.seed)
        density = require_whole("d (the density in per-mille)", self.density, 0, 1000)
        if require_text("start", self.kind) not in KINDS:
            patch = re.fullmatch(r"patch:([0-9]{1,12})", self.kind)
            if patch is None:
                raise MeshlifeError(f"start is {quoted(self.kind)}, but must be one of {', '.join(KINDS)}.")
            side = require_whole("The side of the patch in start", int(patch[1]), 1, MAX_SIDE)
            object.__setattr__(self, "kind", f"patch:{side}")
        # What a kind does not use takes its default, so that equal starts compare equal.
        object.__setattr__(self, "density", density if self.uses_density else Start.density)
        object.__setattr__(self, "mix", _reduced(self.mix) if self.mix != () and self.uses_seed else ())
        object.__setattr__(self, "spark", require_whole("The spark's state", self.spark, 0, MAX_STATES - 1))
        is_plain = require_text("The symmetry", self.symmetry).upper() == "C1" or not self.uses_density
        object.__setattr__(self, "symmetry", "" if is_plain else self.symmetry)
        object.__setattr__(self, "flips", self.flips.rstrip(b"\0"))

    @property
    def patch(self) -> int | None:
        """The side of its patch, if it is one."""
        return int(self.kind.removeprefix("patch:")) if self.kind.startswith("patch:") else None

    @property
    def uses_density(self) -> bool:
        return self.kind == "soup" or self.patch is not None

    @property
    def uses_seed(self) -> bool:
        """Whether its cells depend on the seed. A law with chance uses the seed of any start for its dice."""
        return self.uses_density or self.kind == "three"

    def fitted(self, space: Space, law: Law) -> "Start":
        """The start in its canonical form for a space and a law. One that does not fit is refused with the reason."""
        if (self.mix or self.spark) and (highest := max(len(self.mix), self.spark)) >= law.states:
            raise MeshlifeError(
                f"The start has cells in state {highest}, but the law has only the states 0 to {law.states - 1}."
            )
        if self.seed != Start.seed and not (self.uses_seed or law.chances):
            return replace(self, seed=Start.seed).fitted(space, law)
        if self.kind != "soup":
            self._require_room(space)
        elif space.unbounded:
            return replace(self, kind=USUAL_PATCH).fitted(space, law)
        if self.symmetry and (name := require_symmetry(space, self.symmetry, self.patch)) != self.symmetry:
            return replace(self, symmetry=name).fitted(space, law)
        if self.flips:
            self._require_drawing_fits(space, law)
        return self

    def _require_drawing_fits(self, space: Space, law: Law) -> None:
        planes, cells, background = read_flips(self.flips, space, law.states)
        highest = background or 0
        if len(planes) > 1:
            # Flips give a state only together with the cell under them, if that can be more than dead or alive.
            if self.mix or self.spark > 1:
                planes, beneath, _ = _aligned(planes, cells, self._unpainted(space), law)
                planes ^= beneath
            highest = max(highest, int(dying_of(planes).max(initial=0)) + 1)
        if highest >= law.states:
            raise MeshlifeError(
                f"flip paints state {highest}, but the last state of this law is {law.states - 1}."
            )
        if background is not None and law.stirs(background, space.sides):
            raise MeshlifeError(STIRRED_PLANE)

    def _require_room(self, space: Space) -> None:
        lattice, needs = space.lattice, None
        if self.kind == "three" and space.unbounded:
            needs = "a space with a width, and the plane has none"
        elif self.patch and not lattice:
            needs = f"a space of at least {self.patch**2:,} cells" if self.patch**2 > space.size else None
        elif self.patch or self.kind in CLASSICS:
            height, width = (self.patch, self.patch) if self.patch else classic(self.kind).shape
            if not lattice or height > lattice.rows or width > lattice.columns:
                needs = f"a grid (g) of at least {width} × {height}"
        if needs:
            title = f"a patch {self.patch} wide" if self.patch else quoted(KINDS[self.kind])
            raise KeyedError(
                f"start is {quoted(self.kind)}, which needs {needs}.",
                f"The start, {title}, needs {needs.replace(' (g)', '')}.",
            )

    def field(self, space: Space, law: Law) -> Field:
        """The cells at generation 0, with the drawing applied."""
        under = self._unpainted(space)
        background, dice = usual_background(space, law), self.dice(law)
        if not self.flips:
            return replace(under, background=background, dice=dice)
        planes, cells, drawn_background = read_flips(self.flips, space, law.states)
        planes, beneath, cells = _aligned(planes, cells, under, law)
        background = background if drawn_background is None else drawn_background
        return Field(states_of(planes ^ beneath), cells, background, dice)

    def dice(self, law: Law) -> int:
        return first_dice(self.seed) if law.chances else 0

    def painted(self, space: Space, law: Law, wanted: Field) -> "Start":
        """The start that gives exactly this field: this one with flips, or an empty one if that takes fewer flips."""
        planes = bit_planes(wanted.values, planes_for(law.states))
        planes, beneath, cells = _aligned(planes, wanted.cells, self._unpainted(space), law)
        base = Start(self.seed if law.chances else Start.seed, kind="empty")
        if np.count_nonzero(flipped := planes ^ beneath) < np.count_nonzero(planes):
            base, planes = self, flipped
        background = None if wanted.background == usual_background(space, law) else wanted.background
        return replace(base, flips=write_flips(Flips(planes, cells, background)))

    def _soup(self, space: Space, densities: Indices) -> Bytes:
        """A state for each cell of the space, or of the patch."""
        size = self.patch**2 if self.patch else space.size
        occupied = soups([self.seed], densities.reshape(1, -1), size).ravel().view(np.uint8)
        states = occupied * mixed(self.seed, self.mix, size) if self.mix else occupied
        return made_symmetric(states, space, self.symmetry, self.patch)

    def _unpainted(self, space: Space) -> Field:
        field = self._without_spark(space)
        return field.with_values(self._spark_cells(space), self.spark) if self.spark else field

    def _spark_cells(self, space: Space) -> Indices:
        """The middle cell, and its images under the symmetry."""
        middle = middle_cell(space)
        return distinct(space.images(space.point_groups[self.symmetry], middle)) if self.symmetry else middle

    def _without_spark(self, space: Space) -> Field:
        if self.kind in {"soup", "three"}:
            densities = np.array(self.density) if self.kind == "soup" else three_densities(space)
            return Field(self._soup(space, densities))
        living: Indices = np.zeros(0, np.int64)
        if self.patch:
            states = self._soup(space, np.array(self.density))
            return space.field_of(patch_cells(space, self.patch)[states > 0], states[states > 0])
        if self.kind in CLASSICS and space.lattice:
            picture = classic(self.kind)
            living = space.lattice.cells_in(space.lattice.centred(*picture.shape[::-1]))[picture]
        return space.field_of(living, 1)


def _reduced(mix: Sequence[int]) -> tuple[int, ...]:
    """The mix's weights in lowest terms, without trailing zeros. A mix of state 1 alone is the empty tuple."""
    weights = [
        require_whole("A weight in the mix", each, 0, MAX_WEIGHT)
        for each in require_many("mix", mix, object, "1, 1")
    ]
    if len(weights) >= MAX_STATES or (weights and not any(weights)):
        raise MeshlifeError(f"A mix has up to {MAX_STATES - 1} weights, and one of them must be above 0.")
    while weights and not weights[-1]:
        weights.pop()
    divisor = gcd(*weights)
    return tuple(weight // divisor for weight in weights) if len(weights) > 1 else ()


def _aligned(
    planes: Bytes, cells: Indices | None, under: Field, law: Law
) -> tuple[Bytes, Bytes, Indices | None]:
    """Lines up a drawing's bit planes with those of the field under it. Gives both, and the cells that they cover.

    On the plane, those are the cells that either of them lists. Elsewhere they are all cells, which is given as None.
    """
    if cells is not None and under.cells is not None and len(under.cells):
        both = distinct(np.concatenate([cells, under.cells]))
        planes, cells = np.pad(planes, ((0, 0), (0, 1)))[:, positions(cells, both)], both
    count = max(len(planes), planes_for(law.states))
    beneath = bit_planes(under.values if cells is None else under.at(cells), count)
    return np.pad(planes, ((0, count - len(planes)), (0, 0))), beneath, cells


def states_of_each(starts: Sequence[Start], space: Space, law: Law) -> Iterator[Bytes]:
    """A row of states for each start on a finite space, a few rows at a time. Small soups are drawn together."""
    at_once = max(1, DRAWS_AT_ONCE // space.size)
    for first in range(0, len(starts), at_once):
        group = starts[first : first + at_once]
        like = group[0]
        usual = "soup", like.symmetry, b"", (), like.spark
        if all((each.kind, each.symmetry, each.flips, each.mix, each.spark) == usual for each in group):
            densities = np.array([[start.density] for start in group])
            states = soups([start.seed for start in group], densities, space.size).view(np.uint8)
            states = made_symmetric(states, space, like.symmetry, None)
            if like.spark:
                states[:, like._spark_cells(space)] = like.spark
            yield states
        else:
            yield np.array([start.field(space, law).values for start in group])
