"""Where a command's universe comes from: a link, a pattern file, a collection, a space's file or a law's."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.jobs import finish
from meshlife.base.keys import MESH_KEYS, Keys, refuse_together
from meshlife.cli.options import FILE
from meshlife.cli.terminal import complain
from meshlife.formats.collection import FORMAT, Specimen, read_collection
from meshlife.formats.file_text import file_text
from meshlife.host.files import read_bytes, reading
from meshlife.host.law_files import read_law_at
from meshlife.laws import Law
from meshlife.laws.written.links import packed
from meshlife.spaces.own.space import OwnSpace
from meshlife.spaces.own.table import Table
from meshlife.universes.links import read_start, written_law_in
from meshlife.universes.permalink import Permalink, read_look
from meshlife.universes.query import LAW_KEYS, PAGE_KEYS, read_query, write_query
from meshlife.universes.universe import Universe

_NO_COLLECTION = "--specimen needs a collection file as --pattern."
_DATA_ADVICE = "Give a map, points or edges as --space. To read starting states from data, add --states NAME."


class CommandInput(NamedTuple):
    """A command's universe, and what else came with it."""

    universe: Universe
    keys: Keys  # the link's, as it was given
    files: dict[str, Path]  # those that were read, by their options
    first_generation: int | None = None  # a pattern file's Gen=, or None if no file gave the cells
    table: Table | None = None  # the properties that came with the space
    comments: str = ""  # those of a pattern file

    @property
    def shown(self) -> tuple[int, str]:
        """The link's generation, and its view as it is spelled, which for damage includes the flipped cell."""
        shown = {key: self.keys[key] for key in PAGE_KEYS if key in self.keys}
        permalink = Permalink.of(write_query(self.universe.space.link_fields() | shown))
        return permalink.generation, self.keys.get("view", permalink.view)

    @property
    def look(self) -> str | None:
        """How a sphere is to be seen, spelled as in a link, or None if the link does not say."""
        return str(read_look(self.keys, self.universe.space)) if "look" in self.keys else None

    @property
    def soups(self) -> Universe:
        """The universe for commands that draw soups. A file gives it only its space and law, and never its cells."""
        if self.first_generation is None:
            return self.universe
        space, law = self.universe.space, self.universe.law
        return Universe(space, law, read_start(self.keys, space, law))


def _specimen_named(specimens: list[Specimen], name: str | None) -> Specimen:
    """The specimen with this name or, without a name, the only one."""
    matches = [specimen for specimen in specimens if name in {None, specimen.name}]
    if len(matches) != 1:
        names = ", ".join(quoted(specimen.name) for specimen in specimens[:20]) or "none"
        raise MeshlifeError(f"Choose one specimen with --specimen NAME. This collection has {names}.")
    return matches[0]


def _keys_on_space(keys: Keys, space: OwnSpace, path: Path) -> Keys:
    """The link's keys, with a `g` for the space that --space gave. A link that names another space is refused."""
    own, readings = space.link_fields()["g"], {each.link_fields()["g"]: each for each in space.readings}
    if (named := keys.get("g", own).lower().removesuffix(":edges")) not in readings:
        raise MeshlifeError(f"g is {quoted(keys['g'])}, but {path} is the space {own}. Leave out g.")
    if named != own:
        complain(readings[named].report)
    refuse_together({**keys, "--space": str(path)}, "--space", MESH_KEYS, "they name two spaces")
    return {"g": own, **keys}


def _parameter_values(settings: Sequence[str]) -> dict[str, str]:
    """The value that the --set options give to each name."""
    values: dict[str, str] = {}
    for setting in settings:
        name, equals, value = map(str.strip, setting.partition("="))
        if not (name and equals):
            raise MeshlifeError(f"--set is {quoted(setting)}, but must be NAME=VALUE, as in growth=0.02.")
        if values.setdefault(name, value) != value:
            raise MeshlifeError(f"--set gives {name} twice, as {quoted(values[name])} and {quoted(value)}.")
    return values


class _LawOptions(NamedTuple):
    """What --law and --set give."""

    law: Law | None
    values: dict[str, str]

    def applied(self, keys: Keys, of_file: Law | None = None) -> Keys:
        """The keys with that law and those values. The law `of_file` is used if nothing else names one."""
        if not (self.law or self.values):
            return keys
        law = self.law or (written_law_in(keys) if keys.keys() & LAW_KEYS else of_file)
        if not (law and law.as_transitions):
            raise MeshlifeError(
                "--set needs a written law, from --law or in the link. A rule has no parameters."
            )
        others = {key: value for key, value in keys.items() if key not in LAW_KEYS}
        return others | {"rule": packed(law.with_parameters(**self.values).text)}


class _Arguments(NamedTuple):
    """LINK and the options that go with it, as they were typed."""

    link: str | None
    pattern: Path | None
    specimen: str | None
    space: Path | None
    columns: str | None
    surface: str | None
    states: str | None
    law: Path | None
    settings: Sequence[str]

    @property
    def files(self) -> dict[str, Path]:
        paths = {"--pattern": self.pattern, "--space": self.space, "--law": self.law}
        return {option: path for option, path in paths.items() if path}

    def require_complete(self) -> None:
        """Refuse an option that lacks the one it belongs to."""
        if self.columns is not None and not self.space:
            raise MeshlifeError("--columns needs a table as --space.")
        if self.surface is not None and not self.space:
            raise MeshlifeError(
                "--surface needs points as --space. For a mesh of random sites, use g=sphere."
            )
        if self.specimen is not None and not self.pattern:
            raise MeshlifeError(_NO_COLLECTION)
        if self.link is None and not self.files:
            raise click.UsageError("Give a LINK, a --pattern, a --space or a --law.")


def _from_cell_file(content: bytes, given: _Arguments, keys: Keys, laws: _LawOptions) -> CommandInput:
    from meshlife.formats.cell_files.reading import STATE, CellFile

    file = CellFile(content)
    if not (file.stamp or given.space or given.link is not None):
        raise MeshlifeError(
            "Nothing says which space these states are for. If this file holds the space too, give it as --space. "
            "Otherwise add a LINK or a --space."
        )
    keys = laws.applied(finish(file.finding_keys(keys)))
    universe = file.onto(Universe.from_fields(keys), STATE if given.states is None else given.states)
    return CommandInput(universe, keys, given.files, 0, file.table_for(universe.space))


def _from_collection(text: str, given: _Arguments, laws: _LawOptions) -> CommandInput:
    if FORMAT not in text and '"Feature' in text:
        raise MeshlifeError(f"This is GeoJSON that meshlife did not write. {_DATA_ADVICE}")
    if given.link is not None or given.space:
        raise MeshlifeError("A collection has its own links. Leave out LINK and --space.")
    keys = laws.applied(read_query(_specimen_named(read_collection(text), given.specimen).link))
    return CommandInput(Universe.from_fields(keys), keys, given.files)


def _from_pattern_option(content: bytes, given: _Arguments, keys: Keys, laws: _LawOptions) -> CommandInput:
    """--pattern takes a file of cells, a collection or a pattern file, which are told apart by their content."""
    from meshlife.formats.patterns.reading import UnknownFormatError, pattern_text, read_pattern
    from meshlife.formats.space_files.stamp import stamp_of

    text = pattern_text(content)
    if given.specimen is None and (given.states is not None or stamp_of(text)):
        return _from_cell_file(content, given, keys, laws)
    if text.lstrip().startswith("{"):
        return _from_collection(file_text(content), given, laws)
    if given.specimen is not None:
        raise MeshlifeError(_NO_COLLECTION)
    try:
        pattern = read_pattern(text, laws.law or written_law_in(keys))
    except UnknownFormatError as error:
        may_be_table = any(delimiter in text for delimiter in ",;\t")
        raise MeshlifeError(f"{error} {_DATA_ADVICE}" if may_be_table else str(error)) from None
    keys = laws.applied(keys, pattern.setting.law)
    return CommandInput(
        pattern.universe_with(keys), keys, given.files, pattern.generation, comments=pattern.comments
    )


def _read(given: _Arguments) -> CommandInput:
    given.require_complete()
    keys: Keys = {}
    if given.link is not None:
        keys = read_query(given.link, warn=lambda note: complain(f"{note} It is ignored."))
    laws = _LawOptions(read_law_at(given.law) if given.law else None, _parameter_values(given.settings))
    table = None
    if given.space:
        from meshlife.host.own_spaces import read_space_at

        # The keys name this space by its digest, so they open only while it is held here.
        space = read_space_at(given.space, given.columns, given.surface, with_table=True)
        keys, table = _keys_on_space(keys, space, given.space), space.table
    if given.pattern:
        with reading(given.pattern):
            source = _from_pattern_option(read_bytes(given.pattern), given, keys, laws)
        return source._replace(table=table or source.table)
    universe = Universe.from_fields(keys := laws.applied(keys))
    if given.states is None:
        return CommandInput(universe, keys, given.files, table=table)
    if not (given.space and table and table.headings):
        raise MeshlifeError(
            "--states needs a map or a table of points as --space, or a table with a row for each cell as --pattern."
        )
    with reading(given.space):
        return CommandInput(universe.with_table(table, given.states), keys, given.files, 0, table)


def takes_link(command: Callable[..., None]) -> Callable[..., None]:
    """Add LINK and the options that go with it to a command, whose first argument becomes a `CommandInput`."""

    @click.argument("link", required=False)
    @click.option(
        "--pattern",
        type=FILE,
        help="A pattern file, a file of cells or a collection. LINK changes only what it names.",
    )
    @click.option("--specimen", metavar="NAME", help="Which one, if the collection has several.")
    @click.option("--space", type=FILE, help="A space of your own: GeoJSON, a CSV of points or an edge list.")
    @click.option(
        "--columns",
        metavar="CHOICE",
        help="What the columns of --space are, by heading or by number from 1: x=NAME,y=NAME or "
        "source=NAME,target=NAME.",
    )
    @click.option(
        "--surface",
        type=click.Choice(["flat", "sphere"]),
        help="Where the points of --space get their mesh. On the sphere they are longitudes and latitudes.",
    )
    @click.option(
        "--states",
        metavar="NAME",
        help="The property or column of --pattern or --space that gives the starting states.",
    )
    @click.option("--law", type=FILE, help="A written law, in place of the link's.")
    @click.option(
        "--set", "settings", metavar="NAME=VALUE", multiple=True, help="Change a parameter of a written law."
    )
    @wraps(command)
    def with_source(**options: Any) -> None:
        given = _Arguments(*(options.pop(name) for name in _Arguments._fields))
        command(_read(given), **options)

    return with_source
