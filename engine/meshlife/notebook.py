"""A `Universe` or a `Run` at the end of a notebook's cell draws itself.

Drawing lies downstream of both, so their hooks are attached here, and import it only when called.
"""

from meshlife.running.run import Run
from meshlife.universes.universe import Universe

_LARGEST_SVG = 30_000  # cells; more would make a notebook heavy


def _shown(subject: Universe | Run) -> Universe:
    return subject.universe.with_cells(subject.cells) if isinstance(subject, Run) else subject


def _is_small(subject: Universe | Run) -> bool:
    return (
        subject.universe if isinstance(subject, Run) else subject
    ).space.geometry.cell_count <= _LARGEST_SVG


def _svg(subject: Universe | Run) -> str | None:
    from meshlife.drawing.svg import field_svg

    return str(field_svg(_shown(subject))) if _is_small(subject) else None


def _png(subject: Universe | Run) -> bytes | None:
    from meshlife.drawing.colouring import usual_colouring
    from meshlife.host.images import usual_png
    from meshlife.running.timeline import Timeline

    if _is_small(subject):
        return None
    universe = _shown(subject)
    return usual_png(universe.space.geometry, usual_colouring(Timeline.at(universe)))


def attach_hooks() -> None:
    for kind in (Universe, Run):
        for name, hook in (("_repr_svg_", _svg), ("_repr_png_", _png)):
            setattr(kind, name, hook)
