"""The table that a sweep writes: its columns, as CSV and as Parquet.

Seeds appear only percent-encoded and after a key, as in a link. So no cell can pass for a formula,
for markup or for a number, and none holds a quote or a line break. A written law's title is made as safe.
"""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from meshlife.formats.indented_json import indented
from meshlife.laws import Law, TableLaw
from meshlife.laws.written.parameters import decimal
from meshlife.searching.columns import FIXED_COLUMNS, parameter_columns, share_columns
from meshlife.searching.sweep import Row, Sweep
from meshlife.spaces.own.family import records_of
from meshlife.universes.links import start_fields
from meshlife.universes.query import write_query
from meshlife.universes.universe import Universe

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetWriter

FORMAT, VERSION = "meshlife-sweep", 3
"""Version 2 adds the columns ash and reached_rim, and one's own spaces in the parameters.

Version 3 adds the columns of parameters, of states' shares and of gliders, and in the parameters a start,
a map's joins and points on the sphere. A new sweep is written in the lowest version from 2 that can hold it.
"""

_RIM_CELLS = {None: ",", False: "false,", True: "true,"}
_ROW_GROUP_BYTES = 4 << 20  # of CSV


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def parameters_beside(path: Path) -> Path:
    """The path of the JSON file that holds a CSV's parameters."""
    return path.with_name(f"{path.name}.parameters.json")


class ResultLayout(NamedTuple):
    """The version of a table of results, and which of the optional columns it has."""

    version: int
    rims: bool
    parameters: tuple[tuple[str, str], ...] = ()  # each one's column and name
    shares: tuple[str, ...] = ()
    travel: bool = False

    @classmethod
    def of(cls, sweep: Sweep) -> "ResultLayout":
        parameters = tuple(parameter_columns(sweep.laws).items())
        shares = dict.fromkeys(column for law in sweep.laws if sweep.shares for column in share_columns(law))
        records = records_of(sweep.spaces).values()
        newer_space = any("joins" in record or record["kind"] == "sphere" for record in records)
        version = 3 if parameters or shares or sweep.start or sweep.travel or newer_space else 2
        return cls(
            version,
            any(space.has_rim for space in sweep.spaces),
            parameters,
            tuple(sorted(shares, key=lambda column: column.startswith("mean_"))),
            sweep.travel,
        )

    def earlier(self, sweep: Sweep) -> list["ResultLayout"]:
        """The layouts in which an earlier release may have begun this sweep. It is then finished in the same one."""
        is_new = sweep.start or sweep.travel or sweep.shares != any(law.as_transitions for law in sweep.laws)
        return [] if is_new else [ResultLayout(1, rims=False), ResultLayout(2, self.rims)]

    def begins(self, lines: Sequence[bytes]) -> bool:
        """Whether the first two lines of a CSV are in this layout."""
        return lines[0] == self.header and lines[1].endswith(f",{self.version}\n".encode())

    @property
    def header(self) -> bytes:
        present = {
            "ash": self.version > 1,
            "reached_rim": self.rims,
            "travel": self.travel,
            "gliders": self.travel,
        }
        after = {"ash": self.shares, "law": [column for column, _ in self.parameters]}
        names = (
            each for name in FIXED_COLUMNS if present.get(name, True) for each in (name, *after.get(name, ()))
        )
        return (",".join(names) + "\n").encode()


def law_names(sweep: Sweep) -> list[str]:
    """The names of the laws as they were given, before any space has put them in its own form."""
    sides = sweep.spaces[0].sides
    return [law.name(sides) if isinstance(law, TableLaw) else str(law) for law in sweep.laws]


def parameters_json(sweep: Sweep, version: int) -> str:
    """Everything that decides a sweep's rows, as JSON."""
    record = {
        "format": FORMAT,
        "version": version,
        "trajectories": len(sweep),
        "gens": sweep.gens,
        "soups": sweep.soups,
        "densities": list(sweep.densities),
        "spaces": [write_query(space.link_fields()) for space in sweep.spaces],
        "laws_counted_on_sides": sweep.spaces[0].sides,
        "laws": law_names(sweep),
    }
    # Each is left out where it is not used, so that a sweep begun by an earlier release has the same record.
    texts = [law.text for law in sweep.laws if law.as_transitions]
    additions: dict[str, object] = {"written_laws": texts, "mix": list(sweep.mix), "spark": sweep.spark}
    if version >= 3:
        start = sweep.start and write_query({"i": sweep.start.seed} | start_fields(sweep.start))
        additions |= {"start": start, "shares": sweep.shares, "travel": sweep.travel}
    record |= {key: value for key, value in additions.items() if value}
    return indented(record, "own_spaces", records_of(sweep.spaces), ensure_ascii=True)


def _quoted_if_needed(text: str) -> str:
    return f'"{text}"' if "," in text else text


def _law_cell(law: Law) -> str:
    return _quoted_if_needed("law: " + re.sub(r'[";|<>]', "", str(law)) if law.as_transitions else str(law))


def _parameter_cells(law: Law, layout: ResultLayout) -> str:
    parameters = law.as_transitions.parameters if law.as_transitions else ()
    values = {each.name: decimal(each.value) for each in parameters}
    return "".join(f",{values.get(name, '')}" for _, name in layout.parameters)


def _share_cells(shares: Mapping[str, float], layout: ResultLayout) -> str:
    return "".join(f"{shares.get(column, '')}," for column in layout.shares)


def csv_lines(sweep: Sweep, numbers: range, rows: Sequence[Row], layout: ResultLayout) -> bytes:
    """The CSV lines of the rows with these numbers. Formatting by hand takes half the time of the csv module."""
    lines = []
    rows_per_law = len(sweep.densities) * sweep.soups
    space_and_law, next_law = "", 0
    has_density = not sweep.start or sweep.start.uses_density
    for number, row in zip(numbers, rows, strict=True):
        universe, result = row
        if number >= next_law:
            next_law = (number // rows_per_law + 1) * rows_per_law
            space_and_law = f"{write_query(universe.space.link_fields())},{_law_cell(universe.law)}"
            space_and_law += _parameter_cells(universe.law, layout)
        cycle = "," if result.period is None else f"{result.period},{result.transient}"
        shares = ",," if result.activity is None else f"{result.score},{result.activity},{result.population}"
        ash = "" if layout.version == 1 else "," if result.ash is None else f"{float(result.ash)},"
        rim = _RIM_CELLS[result.reached_rim] if layout.rims else ""
        states = _share_cells(row.shares, layout) if layout.shares else ""
        gliders = f"{result.travel},{result.gliders}," if layout.travel else ""
        density = universe.start.density if has_density else ""
        lines.append(
            f"{_quoted_if_needed(universe.link)},{result.kind},{cycle},{shares},{ash}{states}{gliders}"
            f"{space_and_law},{density},{number % sweep.soups},{rim}{sweep.gens},{layout.version}\n"
        )
    return "".join(lines).encode()


def is_whole_line(line: bytes, universe: Universe, gens: int, version: int) -> bool:
    """Whether a line is this universe's, with no part cut off or left blank by a power cut."""
    return (
        line.startswith(f"{_quoted_if_needed(universe.link)},".encode())
        and line.endswith(f",{gens},{version}\n".encode())
        and b"\0" not in line
    )


def parquet_writer(
    path: Path, columns: Mapping[str, type], metadata: dict[bytes | str, bytes | str]
) -> "ParquetWriter":
    import pyarrow.parquet

    types: dict[type, pyarrow.DataType] = {
        str: pyarrow.string(),
        int: pyarrow.int64(),
        float: pyarrow.float64(),
        bool: pyarrow.bool_(),
    }
    schema = pyarrow.schema({name: types[kind] for name, kind in columns.items()}, metadata)
    return pyarrow.parquet.ParquetWriter(path, schema, compression="zstd")


def convert_to_parquet(source: Path, target: Path, recorded: str) -> None:
    """Convert a CSV of results, with the `recorded` parameters as metadata.

    It goes a row group at a time. The groups depend only on the CSV's bytes, so the file does too.
    """
    import pyarrow.csv

    with source.open("rb") as lines:
        names = lines.readline()
        columns = {name: FIXED_COLUMNS.get(name, float) for name in names.decode().rstrip().split(",")}
        with parquet_writer(target, columns, {FORMAT: recorded}) as writer:
            typed = pyarrow.csv.ConvertOptions(column_types=writer.schema)
            # Arrow's own streaming reader runs dozens of blocks ahead, which would make memory grow with the file.
            while block := lines.read(_ROW_GROUP_BYTES) + lines.readline():
                writer.write_table(pyarrow.csv.read_csv(io.BytesIO(names + block), convert_options=typed))
