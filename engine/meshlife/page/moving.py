"""Moves a universe to another space, or makes a first one there."""

from dataclasses import replace

from meshlife.laws import Law
from meshlife.page.carrying import keeping_symmetry, same_cells, start_under, with_drawing
from meshlife.page.grids import lattice_of
from meshlife.page.memory import Memory, habitat, law_slot
from meshlife.page.start_kinds import suits
from meshlife.spaces import Box, Grid, Space, family_of
from meshlife.spaces.grid import MAX_SIDE
from meshlife.universes.start import USUAL_PATCH, Start
from meshlife.universes.universe import Universe

_LIVELY_DENSITY = 300  # at which the starting rules of the tilings were found


def starting_law(space: Space, layered: bool) -> Law:
    """The Density Layers, or the one rule, that the space's family offers first."""
    if layered:
        return space.adopt(family_of(space).starting_layers(space))
    return space.adopt(Law.parse(family_of(space).starting_rule(space), space.sides))


def first_universe(space: Space) -> Universe:
    """A soup under which a space that has just been opened looks alive."""
    return Universe(space, starting_law(space, layered=False), Start(density=_LIVELY_DENSITY))


def _with_room(torus: Grid, drawn: Universe) -> Grid:
    """The torus or, if a drawing on the plane would not fit it, one that is twice the size of the drawing."""
    cells, _ = drawn.first_field().occupied()
    box = Box.round(*lattice_of(drawn.space).coordinates(cells))
    if box.width <= torus.width and box.height <= torus.height:
        return torus
    width, height = max(torus.width, 2 * box.width), max(torus.height, 2 * box.height)
    return replace(torus, width=min(width, MAX_SIDE), height=min(height, MAX_SIDE))


def _law_on(space: Space, universe: Universe, memory: Memory) -> Law:
    """The universe's law if it carries over to the space. Otherwise the last one used there, or the starting one."""
    law = universe.law
    if law.as_transitions or habitat(space) == habitat(universe.space):
        return law
    earlier = memory.recall(law_slot(space, law.levels))
    return earlier.law if earlier else starting_law(space, layered=law.levels > 1)


def _start_on(space: Space, universe: Universe, memory: Memory) -> Start:
    """The universe's start without its drawing, or a soup if the space cannot have that kind of start."""
    old, start = universe.space, replace(universe.start, flips=b"")
    # On the plane a patch stands in for a start that fills the space.
    finite = memory.recall("finite") if old.unbounded and start.kind == USUAL_PATCH else None
    if finite and not suits(finite.start.kind, old):
        start = memory.start(finite.start.kind)
    return start if suits(start.kind, space) else memory.start("soup")


def _keeps_drawing(old: Space, new: Space, start: Start) -> bool:
    """Whether a drawing goes along to the new space, where it is laid over `start`."""
    if same_cells(new, old):
        return True
    # Otherwise only columns and rows say where a drawn cell belongs.
    if not (old.lattice and new.lattice):
        return False
    same_size = (old.lattice.columns, old.lattice.rows) == (new.lattice.columns, new.lattice.rows)
    return same_size or not start.uses_seed or new.unbounded or old.unbounded


def moved_to(universe: Universe, space: Space, memory: Memory) -> Universe:
    """The universe's law and start on another space, as far as they carry over."""
    old, is_drawn = universe.space, bool(universe.start.flips)
    if space == old:
        return universe
    if is_drawn and old.unbounded and isinstance(space, Grid):
        space = _with_room(space, universe)
    law, start = _law_on(space, universe, memory), _start_on(space, universe, memory)
    moved = keeping_symmetry(space, law, start_under(start, universe.law, law))
    # A grid whose width or height was changed keeps that shape, and the soup gives up its symmetry.
    if moved.space != space and space.lattice:
        moved = Universe(space, law, replace(moved.start, symmetry=""))
    return with_drawing(moved, universe) if is_drawn and _keeps_drawing(old, moved.space, start) else moved
