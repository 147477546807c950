"""The text of a link: keys and values, however it was typed, pasted or wrapped."""

import re
from collections.abc import Mapping
from urllib.parse import quote_plus, unquote_plus

from meshlife.base.errors import MeshlifeError, quoted

UNIVERSE_KEYS = ("m", "n", "r", "g", "b", "s", "rule", "rings", "t", "start", "i", "d", "flip")
PAGE_KEYS = ("at", "tab", "view", "embed")
MAX_LINK_LENGTH = 4_000_000  # room for any drawing on the largest grid

_KEYS = {*UNIVERSE_KEYS, *PAGE_KEYS}
_SEED_KEYS = {"m", "i"}
_WRAPPERS = {"<>", '""', "''", "“”", "``", "()"}
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://|[^=]*\.html?$|[^=]*/$", re.IGNORECASE)


def _known_fields(query: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    for pair in re.split(r"&(?:amp;)*", query):
        key, _, encoded = pair.partition("=")
        key = unquote_plus(key).strip().lstrip("?")
        if key not in _KEYS:
            if key.partition("=")[0] in _KEYS:
                raise MeshlifeError(
                    f"The link has {quoted(pair)}, which is escaped twice. Write {quoted(key)}."
                )
            continue
        try:
            value = unquote_plus(encoded, errors="strict")
        except UnicodeError:
            raise MeshlifeError(
                f"{key} is {quoted(encoded)}, which is not percent-encoded UTF-8. The link may be cut short."
            ) from None
        if key not in _SEED_KEYS:
            # A space between two digits stays, so that two numbers are never read as one.
            value = re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(value.split()))
        if value and fields.setdefault(key, value) != value:
            raise MeshlifeError(
                f"{key} is given twice, as {quoted(fields[key])} and {quoted(value)}. Keep one."
            )
    return fields


def read_query(link: str) -> dict[str, str]:
    """The known keys of a bare query, a query after ? or #, or a whole URL, without empty values."""
    if len(link) > MAX_LINK_LENGTH:
        raise MeshlifeError(f"This link has {len(link):,} characters; the limit is {MAX_LINK_LENGTH:,}.")
    # Browsers drop tabs and line breaks from an address too.
    text = re.sub(r"[\t\r\n\u200b\ufeff]", "", link).strip()
    if text[:1] + text[-1:] in _WRAPPERS:
        text = text[1:-1].strip()
    if in_markdown := re.fullmatch(r"\[[^\]]*\]\((.*)\)", text):
        text = in_markdown[1]
    text = re.sub(r"&#(?:0*38|x0*26);", "&", text)
    before, _, fragment = text.partition("#")
    address, mark, query = before.partition("?")
    if not _ADDRESS.match(address) and (not mark or "=" in address):
        query = before
        if query and "=" not in text:
            raise MeshlifeError(f"{quoted(link)} is not a link. A link looks like m=quill&n=700&i=q0.")
    return _known_fields(query) or _known_fields(fragment.removeprefix("?"))


def write_query(fields: Mapping[str, str]) -> str:
    """Seeds are escaped as a browser's URLSearchParams escapes them; other values need no escape."""
    return "&".join(
        f"{key}={quote_plus(value, safe='*').replace('~', '%7E') if key in _SEED_KEYS else value}"
        for key, value in fields.items()
    )


def whole_numbers(fields: Mapping[str, str], key: str, shape: str, allowed: str) -> list[int]:
    """The numbers in a value. `shape` is a regular expression in which # stands for a number."""
    match = re.fullmatch(shape.replace("#", "([0-9]{1,12})"), fields[key], re.IGNORECASE)
    if match is None:
        raise MeshlifeError(f"{key} is {quoted(fields[key])}, but must be {allowed}.")
    return [int(number) for number in match.groups()]


def whole_number(fields: Mapping[str, str], key: str, default: int, lowest: int, highest: int) -> int:
    """One number within limits, or the default where the key is absent."""
    if key not in fields:
        return default
    allowed = f"a whole number from {lowest:,} to {highest:,}"
    (number,) = whole_numbers(fields, key, "#", allowed)
    if not lowest <= number <= highest:
        raise MeshlifeError(f"{key} is {quoted(fields[key])}, but must be {allowed}.")
    return number
