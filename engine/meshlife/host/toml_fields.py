"""Checking the fields of a TOML file, for sweeps and sites. Every error names the field."""

import tomllib
from collections.abc import Sequence
from typing import Any, TypeAlias

from meshlife.base.errors import MeshlifeError, blaming, quoted, require_version, require_whole

TomlTable: TypeAlias = dict[str, Any]


def parse_toml(text: str, version: int) -> TomlTable:
    """Parse a document, which must name no version later than this one."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise MeshlifeError(f"This is not valid TOML: {error}.") from None
    require_version(document.get("version", version), version)
    return document


def require_fields(
    table: TomlTable, required: Sequence[str], optional: Sequence[str] = (), *, top: Sequence[str] = ()
) -> None:
    """Refuse a table that lacks a required field or has an unknown one.

    `top` are the document's own fields, which fall into a table when they are written below it.
    """
    for key in table:
        if key not in (*required, *optional):
            advice = f" Put {key} above the first table." if key in top else ""
            raise MeshlifeError(
                f"{quoted(key)} is not a field here. The fields are {', '.join([*required, *optional])}.{advice}"
            )
    for key in required:
        if key not in table:
            raise MeshlifeError(f"{key} is missing.")


def require_text_fields(table: TomlTable, keys: Sequence[str]) -> None:
    """Refuse a table in which one of these fields holds anything but text."""
    for key in keys:
        if not isinstance(table.get(key, ""), str):
            raise MeshlifeError(f"{key} is {quoted(table[key])}, but must be text in quotes.")


def listed(name: str, value: object) -> list[Any]:
    """A field's value as a list that is not empty. A single value stands for a list of one."""
    if value == []:
        raise MeshlifeError(f"{name} is an empty list.")
    return value if isinstance(value, list) else [value]


def texts(name: str, value: object) -> list[str]:
    """The same, for a field that must hold text."""
    for text in listed(name, value):
        if not isinstance(text, str):
            raise MeshlifeError(f"{name} holds {quoted(text)}, but must hold text in quotes.")
    return listed(name, value)


def numbers(name: str, value: object, lowest: int, highest: int) -> Sequence[int]:
    """The whole numbers of a field, which is one number, a list, or a range such as {from = 1, to = 9, step = 2}."""
    if not isinstance(value, dict):
        return tuple(
            dict.fromkeys(require_whole(name, each, lowest, highest) for each in listed(name, value))
        )
    with blaming(name):
        require_fields(value, ("from", "to"), ("step",))
        first = require_whole("from", value["from"], lowest, highest)
        last = require_whole("to", value["to"], first, highest)
        return range(first, last + 1, require_whole("step", value.get("step", 1), 1, highest))
