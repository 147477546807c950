"""A law and a surface as Golly spells them in a header, such as B2/S34H:T160,160."""

import re

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.formats.patterns.setting import Setting
from meshlife.laws import IsotropicLaw, Law, Rule, TableLaw
from meshlife.laws.arrangements import written_row
from meshlife.laws.isotropic import SQUARES
from meshlife.laws.rule import MAX_RULE_RADIUS, usual_size
from meshlife.laws.spelling import Spelling, read_spelling
from meshlife.spaces import Grid, Plane
from meshlife.spaces.grid import MAX_SIDE, MIN_SIDE

# For each way to spell a rule, this is the widest radius at which birth on zero gives a torus a living background.
# Golly 3 gave Larger than Life none, and nor do the files that we wrote in its spelling.
_BACKGROUND_REACHES = {"counts": 1, "ranges": 0, "lists": MAX_RULE_RADIUS}

_LETTERED = r"[0-9cekainyqjrtwzomp-]*+"
_TABLE = "the name of a rule table. Give a written law with the same states, in the same order, in its place"
_UNSUPPORTED_RULES = {
    rf"(?=.*[0-9]-?[cekainyqjrtwzomp])[BS]?{_LETTERED}[/_]?[BS]?{_LETTERED}(/[CG]?[0-9]+)?[HV]": (
        "non-totalistic on another grid than the square one with eight neighbours"
    ),
    r"MAP.{20,}": "a MAP rule. Of the non-totalistic rules, those in Hensel's notation run, such as B3/S2-i34q",
    r"W[0-9]+": "one of Wolfram's one-dimensional rules",
    r"[BS][0-9XYZ]*+/?[BS][0-9XYZ]*+L[EVIO]?": "for Golly's triangular grid",
    r"(?!Life\Z|[BS][0-9/_]|[BS]{1,2}[HV]?\Z|(BS|SB|R)[0-9])[A-Z].*": _TABLE,
}
_UNSUPPORTED_SURFACES = {
    "K": "a Klein bottle",
    "C": "a cross-surface",
    "S": "a sphere",
}


def _surface(text: str, hexagonal: bool, edges_only: bool) -> Grid | Plane:
    """The space that the text after a rule's colon names, such as T160,160."""
    if re.fullmatch(r"([TP]0*(,0*)?)?", text, re.IGNORECASE):
        return Plane(hexagonal, edges_only)
    side = r"([0-9]{1,9})([-+][0-9]{1,9})?"
    grid, bounded = re.fullmatch(rf"[TP]{side}(?:,{side})?", text, re.IGNORECASE), text[0] in "Pp"
    name = "bounded plane" if bounded else "torus"
    if grid is None:
        what = _UNSUPPORTED_SURFACES.get(text[0].upper(), "no surface that Golly has")
    else:
        width, height = int(grid[1]), int(grid[3] or grid[1])
        if int(grid[2] or 0) or int(grid[4] or 0):
            what = f"a shifted {name}"
        elif not (width and height):
            what = "an endless strip" if bounded else "an endless tube"
        elif MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE:
            return Grid(width, height, hexagonal, edges_only, bounded)
        else:
            what = f"a {name} of {width:,} × {height:,}"
    raise MeshlifeError(
        f"The topology {quoted(':' + text)} is not supported: it is {what}. Leave it out for the unbounded plane, "
        f"or name a plain torus such as :T160,160 or a bounded plane such as :P160,160, "
        f"with sides from {MIN_SIDE} to {MAX_SIDE:,}."
    )


def _wakes_gollys_rim(space: Grid | Plane, law: Law) -> bool:
    """Whether Golly would bring the cells beyond the rim to life.

    It keeps them in the background's state, which birth on zero makes alive.
    """
    return space.has_rim and law.states == 2 and law.background_after(0, space.sides) != 0


def read_golly_rule(text: str, written: Law | None = None) -> Setting:
    """The space and law that a header's rule names.

    A `written` law stands in for a rule table, of which a file holds only the name.
    """
    given, _, surface = "".join(text.split()).partition(":")
    rule = re.sub(r"(?i)(?<=.)History\Z", "", given)
    history = rule != given
    for kind, what in _UNSUPPORTED_RULES.items():
        if re.fullmatch(kind, rule, re.IGNORECASE):
            if written and what == _TABLE:
                return Setting(_surface(surface, hexagonal=False, edges_only=False), written)
            raise MeshlifeError(f"The rule {quoted(given)} is not supported: it is {what}.")
    if law := IsotropicLaw.read({"rule": rule}, SQUARES):
        space, form = _surface(surface, hexagonal=False, edges_only=False), "counts"
    else:
        spelling = read_spelling(rule or "Life")
        space, form = _surface(surface, spelling.sides == 6, spelling.sides == 4), spelling.form
        law = Law((Rule.from_spelling(spelling, space.sides),))
    if history and law.states > 2:
        raise MeshlifeError(f"The rule {quoted(given)} is not supported: History needs a rule of two states.")
    law, background_reach = space.adopt(law), _BACKGROUND_REACHES[form]
    if law.reach <= background_reach and _wakes_gollys_rim(space, law):
        raise MeshlifeError(
            f"The rule {quoted(given)} is not supported on {quoted(':' + surface)}: under birth on zero, Golly brings "
            "the cells beyond the rim to life, and here they stay dead. Use a torus (:T) or the unbounded plane."
        )
    return Setting(space, law, background_reach, history=history)


def _with_ranges(spelling: Spelling, sides: int) -> str:
    """A rule in the older spelling of Larger than Life.

    There a cell counts itself, so a dead one never reaches the full count, and birth on that count means no birth.
    """
    everyone = usual_size(spelling.radius, sides) + 1
    (lowest, highest), (least, most) = (*spelling.birth, (everyone, everyone))[0], spelling.survival[0]
    states, shape = spelling.states * (spelling.states > 2), "N" if sides == 4 else "M"
    return f"R{spelling.radius},C{states},M1,S{least + 1}..{most + 1},B{lowest}..{highest},N{shape}"


def _with_lists(spelling: Spelling, sides: int) -> str:
    """A rule in the spelling that Golly 4 added for Larger than Life, such as R5,C2,S33-57,B34-45."""
    birth, survival = (
        ",".join(str(low) if low == high else f"{low}-{high}" for low, high in row) for row in spelling[:2]
    )
    shape = {8: "", 6: ",NH", 4: ",NN"}[sides]
    return f"R{spelling.radius},C{spelling.states},S{survival},B{birth}{shape}"


def _rule_name(space: Grid | Plane, rule: Rule) -> str | None:
    """Golly's name for a totalistic rule, or None if it has birth on zero and dying states, which Golly lacks."""
    spelling = rule.spelling(space.sides)
    birth, survival, states, radius = spelling[:4]
    born_on_zero = bool(birth) and birth[0][0] == 0
    grid = "H" * space.hexagonal + "V" * space.edges_only
    if born_on_zero and states > 2:
        return None
    if radius == 1 and states == 2:
        return f"{spelling}{grid}"
    if radius == 1:
        born, surviving = ("".join(map(str, row)) for row in rule.counts(space.sides))
        return f"{surviving}/{born}/{states}{grid}"
    # Golly 3 reads only the older spelling, so that is written wherever later releases run it in the same way.
    if len(birth) <= 1 and len(survival) == 1 and not (born_on_zero or space.hexagonal):
        return _with_ranges(spelling, space.sides)
    return _with_lists(spelling, space.sides)


def _isotropic_name(law: IsotropicLaw) -> str | None:
    """The same for a non-totalistic rule."""
    if law.states == 2:
        return str(law)
    birth, survival = map(written_row, law.rows)
    return None if "0" in law.rows[0] else f"{survival}/{birth}/{law.states}"


def golly_rule(space: Grid | Plane, law: Law) -> str | None:
    """The rule for a header, with its surface.

    It is None for a law that Golly lacks, or runs otherwise on this space.
    """
    if isinstance(law, IsotropicLaw):
        name = _isotropic_name(law)
    else:
        name = _rule_name(space, law.rules[0]) if isinstance(law, TableLaw) and law.levels == 1 else None
    if name is None or _wakes_gollys_rim(space, law):
        return None
    if isinstance(space, Plane):
        return name
    return f"{name}:{'P' if space.bounded else 'T'}{space.width},{space.height}"
