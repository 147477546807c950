"""Indented JSON in which one long value stays on a single line."""

import json
from collections.abc import Mapping


def indented(document: Mapping[str, object], key: str, bulk: object, *, ensure_ascii: bool) -> str:
    """The document as JSON, followed by `bulk` under `key` unless that is empty.

    `bulk` goes on one line, because a line for each of its numbers would bury the rest.
    """
    text = json.dumps(document, indent=2, ensure_ascii=ensure_ascii)
    if not bulk:
        return text + "\n"
    line = json.dumps(bulk, ensure_ascii=ensure_ascii, separators=(",", ":"))
    return f'{text[:-2]},\n  "{key}": {line}\n}}\n'
