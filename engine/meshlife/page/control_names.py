"""The controls of the page's forms, and errors worded for them: under the control's label, without a link's keys."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from meshlife.base.controls import Control
from meshlife.base.errors import KeyedError, MeshlifeError
from meshlife.laws import IsotropicLaw, Law, TableLaw
from meshlife.spaces import family_of
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

_LABELS = {
    "family": "Kind of space",
    "move": "Gallery of spaces",
    "layered": "Kind of law",
    "written": "Kind of law",
    "write": "Law",
    "even_mix": "Mix",
    "roll_law": "Roll a law",
    "borrow": "Gallery of compositions",
    "start": "Initial condition",
    "start_from": "States from a property",
    "clear": "Clear",
}


def soup_controls(start: Start, law: Law) -> list[Control]:
    """The controls for the seed and the density. One that the start does not use has an empty value."""
    seed = start.seed if start.uses_seed or law.chances else ""
    return [
        Control("i", "Soup and dice seed" if law.chances else "Soup seed", "seed", seed),
        Control("d", "Density, ‰", "number", str(start.density) if start.uses_density else "", 0, 1000),
    ]


def spark_controls(universe: Universe) -> list[Control]:
    law, spark = universe.law, universe.start.spark
    if not (law.lists_states or spark):
        return []
    names = {0: "None"} | {state.stages[0]: state.name for state in law.named_states[1:]}
    names.setdefault(spark, f"state {spark}")
    choices = tuple((str(state), name) for state, name in names.items())
    return [Control("spark", "Spark in the middle", "choice", str(spark), choices=choices)]


def symmetry_controls(universe: Universe) -> list[Control]:
    groups, start = universe.space.point_groups, universe.start
    if not (groups and start.uses_density):
        return []
    choices = (("C1", "None"), *((name, f"{name}: {group.title}") for name, group in groups.items()))
    return [Control("symmetry", "Symmetry", "choice", start.symmetry or "C1", choices=choices)]


def _form_of(universe: Universe, change: str) -> list[Control]:
    """The controls that ask for the change `space`, `law`, `soup`, `symmetry` or `spark`. Any other has none."""
    space, law = universe.space, universe.law
    match change:
        case "space":
            return family_of(space).controls(space)
        case "law":
            return law.controls(space.counting)
        case "soup":
            return soup_controls(universe.start, law)
        case "symmetry":
            return symmetry_controls(universe)
    return spark_controls(universe) if change == "spark" else []


def control_behind(universe: Universe, change: str, values: Mapping[str, object]) -> str:
    """The label of the control that called this method of `UniverseChanges` with these values."""
    if change in _LABELS:
        return _LABELS[change]
    if change in {"parameter", "share"}:
        return str(values["key"])
    if "row" in values:
        return "Survival" if values["row"] else "Birth"
    if isinstance(level := values.get("level"), int):
        return f"Level {level + 1}" if universe.law.levels > 1 else "Rule"
    controls = _form_of(universe, change)
    return next((each.label for each in controls if each.key == values["key"]), change.capitalize())


def control_value(universe: Universe, change: str, values: Mapping[str, object]) -> object:
    """What the control behind a change shows for a universe, or None if it has no value to go back to."""
    law, space = universe.law, universe.space
    if "key" in values:
        return next((each.value for each in _form_of(universe, change) if each.key == values["key"]), None)
    if "level" in values and isinstance(law, TableLaw):
        return law.notation(space.sides)
    if "level" in values and isinstance(law, IsotropicLaw):
        return str(law)
    if change == "layered" and not law.as_transitions:
        return law.levels
    return family_of(space).name if change == "family" else None


def form_message(error: MeshlifeError) -> str:
    """An error's message for someone who used a form, and so typed none of a link's keys."""
    return error.without_keys if isinstance(error, KeyedError) else str(error)


@contextmanager
def naming(control: str) -> Iterator[None]:
    """Begin the message of any error inside with a control's label, unless it begins so already."""
    try:
        yield
    except MeshlifeError as error:
        if type(error) not in {MeshlifeError, KeyedError}:
            raise  # the page acts on the other kinds
        message = form_message(error)
        is_named = message.lower().removeprefix("the ").startswith(control.lower())
        raise MeshlifeError(message if is_named else f"{control}: {message}") from None
