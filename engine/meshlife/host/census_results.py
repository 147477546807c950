"""A census as a table or a collection. After the objects, each soup that was not counted has a row of its own.

Version 2 has rows of the kind "glider" between those, one for each fate. A census without gliders is of version 1.
"""

import csv
import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from meshlife.base.errors import MeshlifeError
from meshlife.base.wording import counted
from meshlife.drawing.glider_reports import gliders_that
from meshlife.formats.collection import MAX_SPECIMENS, Specimen, write_collection
from meshlife.host.census_journal import FORMAT, parameters
from meshlife.host.files import replacing, write_text
from meshlife.host.results import is_parquet, parameters_beside, parquet_writer
from meshlife.searching.census import Census, Tally
from meshlife.spaces.own.family import records_of

SUFFIXES = (".csv", ".parquet", ".json")
COLUMNS = {
    "code": str,
    "name": str,
    "kind": str,
    "period": int,
    "cells": int,
    "speed": str,
    "count": int,
    "link": str,
    "alone": str,
    "soups": int,
    "gens": int,
    "version": int,
}

_ROWS_TO_A_GROUP = 20_000


def uncounted(census: Census, tally: Tally) -> Iterator[tuple[str, str]]:
    """For each soup that was not counted, the reason and its link."""
    for failure, runs in tally.failures.items():
        for number in chain.from_iterable(runs):
            yield failure, census.soup(number).link


def _version(tally: Tally) -> int:
    return 2 if tally.gliders else 1


def _rows(census: Census, tally: Tally) -> Iterator[dict[str, Any]]:
    soups = ({"kind": failure, "count": 1, "link": link} for failure, link in uncounted(census, tally))
    gliders = (
        {"name": each["fate"], "kind": "glider", "count": each["count"], "link": each["link"]}
        for each in census.glider_records(tally)
    )
    for row in chain(map(census.record, tally.objects), gliders, soups):
        yield row | {"soups": census.soups, "gens": census.gens, "version": _version(tally)}


def _specimens(census: Census, tally: Tally) -> Iterator[Specimen]:
    size = len(tally.entries) + len(tally.gliders) + sum(map(tally.failed, tally.failures))
    if size > MAX_SPECIMENS:
        raise MeshlifeError(
            f"A collection is limited to {MAX_SPECIMENS:,} specimens, and this census has {size:,}. "
            "Its work is kept: run it again with an --out of the same name that ends in .csv."
        )
    for entry in tally.objects:
        species = entry.species
        seen = f"{counted(entry.count, species.kind)} of this kind in {counted(census.soups, 'soup')}"
        description = f"{seen}, the first in {census.soup(entry.soup).link}"
        claims = {"objects": {species.code: 1}}
        yield Specimen(
            species.name or species.code, census.alone(entry).link, description, census.gens, claims
        )
    for fate, (count, soup) in tally.gliders.items():
        seen = f"{gliders_that(fate, count)}, in {counted(census.soups, 'soup')}. This is the first soup with one."
        yield Specimen(f"Glider: {fate}", census.soup(soup).link, seen, census.gens)
    for failure, link in uncounted(census, tally):
        yield Specimen(f"Not counted: {failure.replace('_', ' ')}", link)


def _write_parquet(draft: Path, rows: Iterator[dict[str, Any]], recorded: str) -> None:
    import pyarrow

    with parquet_writer(draft, COLUMNS, {FORMAT: recorded}) as writer:
        while group := list(islice(rows, _ROWS_TO_A_GROUP)):
            writer.write_table(pyarrow.Table.from_pylist(group, writer.schema))


def write_census(census: Census, tally: Tally, path: Path, overwrite: bool) -> None:
    """Write a census in the format that the path's extension names.

    One's own space travels in the collection, in Parquet's metadata, or in a file next to the CSV.
    """
    if path.suffix.lower() == ".json":
        write_text(path, write_collection(_specimens(census, tally)), overwrite=overwrite)
        return
    spaces = records_of([census.universe.space])
    recorded = json.dumps(parameters(census, _version(tally)) | {"spaces": spaces}) + "\n"
    with replacing(path, overwrite=overwrite) as draft:
        if is_parquet(path):
            _write_parquet(draft, _rows(census, tally), recorded)
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                table = csv.DictWriter(file, COLUMNS, lineterminator="\n")
                table.writeheader()
                table.writerows(_rows(census, tally))
    if spaces and not is_parquet(path):
        write_text(parameters_beside(path), recorded)
