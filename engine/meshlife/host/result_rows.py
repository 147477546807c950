"""Reading a sweep's results back, a row at a time, also after a spreadsheet has sorted and saved them."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar, get_args

from meshlife.base.errors import MeshlifeError, quoted, require_version
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.host.files import read_text, reading
from meshlife.host.results import FORMAT, VERSION, is_parquet, parameters_beside
from meshlife.measuring.score import Kind
from meshlife.searching.columns import FIXED_COLUMNS
from meshlife.spaces import Space
from meshlife.spaces.own.family import spaces_of

_KINDS = get_args(Kind)
_NOTHING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_HEADER = re.compile(r'(?:^|([,;\t|]))[" ]*link[" ]*(?:([,;\t|])|$)', re.IGNORECASE)
_ON_PLANE = re.compile(r"\bg=(?:hex:)?plane")
_LINES_ABOVE_HEADER = 20
_COUNT = re.compile(r"([0-9]{1,10}|[1-9][0-9]{0,2}(?:[,. '\u00a0\u202f][0-9]{3}){1,3})(?:[.,]00?)?")

RowTexts: TypeAlias = Mapping[str, str]
"""A row's texts, by their columns' names."""

Item = TypeVar("Item")


class ResultRow(NamedTuple):
    """The columns that name a trajectory and say how it was measured."""

    link: str
    kind: str
    period: int | None
    transient: int | None
    score: float | None  # the three shares are None on the plane
    activity: float | None
    population: float | None
    gens: int
    travel: int | None = None  # if the sweep looked for gliders


def _count(row: Mapping[str, str], column: str) -> int:
    """The whole number in a column. Spreadsheets and pandas write 1024 as 1,024 or 1024.0."""
    text = row[column].strip()
    match = _COUNT.fullmatch(text)
    if match and (number := int(text if text.isdigit() else re.sub(r"\D", "", match[1]))) <= MAX_GENERATIONS:
        return number
    raise MeshlifeError(f"{column} is {quoted(text)}, but must be a whole number up to {MAX_GENERATIONS:,}.")


def _share(row: Mapping[str, str], column: str) -> float:
    """The share or percentage in a column. No share reaches a thousand, so a comma can only be the decimal mark."""
    text = row[column].strip()
    try:
        share = float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise MeshlifeError(f"{column} is {quoted(text)}, but must be a number from 0 to 1.")
    return share


def number_in(row: RowTexts, column: str, is_share: bool) -> float | None:
    """The share or other number from 0 up in a column, or None if it is empty."""
    if (text := row[column].strip()).lower() in _NOTHING:
        return None
    if is_share:
        return _share(row, column)
    # Where the row's shares have a decimal point, a comma stands between thousands.
    has_point = any("." in row[each] for each in ("score", "activity", "population"))
    if not re.fullmatch(
        r"[0-9]{1,12}(\.[0-9]+)?([eE]-[0-9]+)?", text if has_point else text.replace(",", ".")
    ):
        raise MeshlifeError(
            f"{column} is {quoted(text)}, but must be a number without marks between thousands."
        )
    return float(text.replace(",", "."))


def _result_row(row: Mapping[str, str]) -> ResultRow:
    if "version" in row:
        require_version(_count(row, "version"), VERSION)
    link, kind = row["link"].strip(), " ".join(row["kind"].lower().split())
    if not link:
        raise MeshlifeError("link is empty.")
    if kind not in _KINDS:
        raise MeshlifeError(f"kind is {quoted(row['kind'])}, but must be one of {', '.join(_KINDS)}.")
    period, transient = (
        None if kind == "unsettled" and row[column].strip().lower() in _NOTHING else _count(row, column)
        for column in ("period", "transient")
    )
    on_plane = _ON_PLANE.search(link)
    score, activity, population = (
        None if on_plane else _share(row, column) for column in ("score", "activity", "population")
    )
    travel = _count(row, "travel") if "travel" in row else None
    return ResultRow(link, kind, period, transient, score, activity, population, _count(row, "gens"), travel)


def _require_columns(names: list[str]) -> None:
    for name in ResultRow._fields:
        if names.count(name) != 1 and (name in names or name not in ResultRow._field_defaults):
            raise MeshlifeError(
                f"The results of a sweep have one column named {name}, but this file has {names.count(name)}."
            )


def _csv_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's texts, paired with words for where it is, such as “line 7”."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        for above, line in enumerate(islice(file, _LINES_ABOVE_HEADER), 1):  # noqa: B007
            if header := _HEADER.search(line.rstrip("\r\n")):
                break
        else:
            raise MeshlifeError("These are not the results of a sweep: no header names a column “link”.")
        delimiter = header[1] or header[2] or ","
        table = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
        try:
            heading = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            # A state's name keeps its case, by which it may differ from another.
            names = [
                name.lower() if name.lower() in FIXED_COLUMNS else name for name in map(str.strip, heading)
            ]
            _require_columns(names)
            while not names[-1]:
                names.pop()
            for cells in table:
                position = f"line {above + table.line_num}"
                if not "".join(cells).strip():
                    continue
                if len(cells) < len(names) or "".join(cells[len(names) :]).strip():
                    raise MeshlifeError(
                        f"{position} has {len(cells)} cells, but the header has {len(names)}."
                    )
                yield position, dict(zip(names, cells, strict=False))
        except csv.Error as error:
            raise MeshlifeError(f"line {above + table.line_num}: {error}.") from None


def _parquet_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    import pyarrow
    import pyarrow.parquet

    try:
        with path.open("rb") as file:
            table = pyarrow.parquet.ParquetFile(file)
            _require_columns(table.schema_arrow.names)
            batches = table.iter_batches(4096)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield f"row {number}", {name: str(value) for name, value in row.items()}
    except pyarrow.ArrowException as error:
        raise MeshlifeError(f"This is not a whole Parquet file: {error}") from None


def read_rows_as(path: Path, make: Callable[[ResultRow, RowTexts], Item]) -> Iterator[Item]:
    """What `make` gives for each row of a CSV or Parquet file. An error names the file, the line and the column."""
    with reading(path):
        for position, row in _parquet_rows(path) if is_parquet(path) else _csv_rows(path):
            try:
                yield make(_result_row(row), row)
            except MeshlifeError as error:
                raise MeshlifeError(f"{position}: {error}") from None


def read_results(path: Path) -> Iterator[ResultRow]:
    return read_rows_as(path, lambda row, cells: row)


def read_own_spaces(path: Path) -> Sequence[Space]:
    """The spaces of one's own that a sweep's results carry. Their links open for as long as they are held."""
    source = path if is_parquet(path) else parameters_beside(path)
    with reading(source):
        if is_parquet(path):
            import pyarrow.parquet

            text = (pyarrow.parquet.read_schema(path).metadata or {}).get(FORMAT.encode(), b"{}").decode()
        else:
            text = read_text(source)
        try:
            record = dict(json.loads(text))
        except (TypeError, ValueError):
            raise MeshlifeError("These are not the parameters of a sweep.") from None
        require_version(record.get("version", VERSION), VERSION)
        return spaces_of(record.get("own_spaces", {}))
