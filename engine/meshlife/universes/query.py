"""The text of a link: keys and values, however it was typed, pasted or wrapped."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote_plus, unquote_plus

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.laws.written.links import is_law_text

LAW_KEYS = ("rule", "b", "s", "rings", "t")
UNIVERSE_KEYS = ("m", "n", "r", "g", "b", "s", "rule", "rings", "t", "start", "i", "d", "flip")
COMPARISON_KEYS = ("compare", "experiment")
PAGE_KEYS = ("at", "tab", "view", "look", "embed", *COMPARISON_KEYS)
MAX_LINK_LENGTH = 4_000_000  # room for any drawing on the largest grid

_KEYS = (*UNIVERSE_KEYS, *PAGE_KEYS)
_SHORTEST_GUESSED = 4  # A shorter key is not suggested, since a tracker's key may well be one typo from it.
_QUOTES = "'\"`‘’“”<>()[]"
_SEED_KEYS = {"m", "i"}
_WRAPPERS = {"<>", '""', "''", "“”", "``", "()"}
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://|[^=]*\.html?$|[^=]*/$", re.IGNORECASE)
_PLAIN_LAW = re.compile(r"((?:^|[?&#;])rule=)([^&]{1,10000})", re.IGNORECASE)
_PLACE = re.compile(r"[^=&]+&(?:amp;)*(?=.*=)", re.IGNORECASE)


def _is_typo(typed: str, key: str) -> bool:
    """Whether one letter added, dropped, changed or swapped turns a text into a key."""
    same = next(
        (at for at, (one, other) in enumerate(zip(typed, key, strict=False)) if one != other),
        min(len(typed), len(key)),
    )
    typed, key = typed[same:], key[same:]
    changed, dropped, added = key[1:] == typed[1:], key[1:] == typed, key == typed[1:]
    return changed or dropped or added or key == typed[1::-1] + typed[2:]


def _refuse_if_mistyped(pair: str, key: str) -> None:
    """Refuses an unknown key that looks like a mistake for one of ours. Others, such as a tracker's, are ignored."""
    if key.partition("=")[0] in _KEYS and "=" in key:
        raise MeshlifeError(f"The link has {quoted(pair)}, which is escaped twice. Write {quoted(key)}.")
    if "=" in pair and key not in _KEYS:
        if (bare := key.strip(_QUOTES)) in _KEYS:
            raise MeshlifeError(
                f"The link has {quoted(pair)}, with a stray mark beside the key {bare}. "
                "In Windows’ Command Prompt, put a link in double quotes."
            )
        for known in _KEYS:
            if len(known) >= _SHORTEST_GUESSED and _is_typo(key, known):
                raise MeshlifeError(
                    f"The link has {quoted(pair)}, but {quoted(key)} is no key. Write {known}."
                )


def _known_fields(query: str, unknown: Callable[[str], object]) -> dict[str, str] | None:
    """The known keys of a query with their values, or None if it has none. `unknown` gets a message for each other."""
    fields: dict[str, str] = {}
    any_known = False
    for pair in dict.fromkeys(re.split(r"&(?:amp;)*", query, flags=re.IGNORECASE)):
        key, equals, encoded = pair.partition("=")
        key = unquote_plus(key).strip().lstrip("?").lower()
        if key not in _KEYS or not equals:
            _refuse_if_mistyped(pair, key)
            if "=" in query and pair.strip():
                unknown(f"The link has {quoted(pair)}, but its keys can only be {', '.join(_KEYS)}.")
            continue
        any_known = True
        try:
            value = unquote_plus(encoded, errors="strict")
        except UnicodeError:
            raise MeshlifeError(
                f"{key} is {quoted(encoded)}, which is not percent-encoded UTF-8. The link may be cut short."
            ) from None
        if key not in _SEED_KEYS and not (key == "rule" and is_law_text(value)):
            # A space between two digits stays, so that two numbers are never read as one.
            value = re.sub(r" (?:(?<![0-9] )|(?![0-9]))", "", " ".join(value.split()))
        if value and fields.setdefault(key, value) != value:
            raise MeshlifeError(
                f"{key} is given twice, as {quoted(fields[key])} and {quoted(value)}. Keep one."
            )
    return fields if any_known else None


def _refuse(message: str) -> None:
    raise MeshlifeError(message)


def _escaped_law(match: re.Match[str]) -> str:
    """Escapes the line breaks, # and + of a law that was typed into a link as plain text.

    Such a law is recognised by its spaces, which an escaped one would have as +.
    """
    is_typed = is_law_text(unquote_plus(match[2])) and re.search(r"\s|%20", match[2])
    return (
        match[1] + re.sub(r"[#+\n\t]", lambda mark: quote_plus(mark[0]), match[2]) if is_typed else match[0]
    )


def read_query(
    link: str, strict: bool = False, own_address: bool = False, warn: Callable[[str], object] = lambda _: None
) -> dict[str, str]:
    """The known keys of a bare query, a query after ? or #, or a whole URL, without empty values.

    Each unknown key is reported to `warn` or, if `strict`, refused. A link without any known key is refused, unless it
    is the page's `own_address`.
    """
    if not isinstance(link, str):
        raise MeshlifeError(f"The link is {quoted(link)}, but must be text, such as 'm=quill&n=700&i=q0'.")
    if len(link) > MAX_LINK_LENGTH:
        raise MeshlifeError(f"This link has {len(link):,} characters; the limit is {MAX_LINK_LENGTH:,}.")
    link = _PLAIN_LAW.sub(_escaped_law, link)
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
    # What follows # may be a place in the page, or keys, or a place and then keys.
    if place := _PLACE.match(fragment):
        fragment = fragment[place.end() :]
    unknown = _refuse if strict else warn
    fields = _known_fields(query, unknown)
    after = _known_fields(fragment, unknown) if not fields else None
    if fields is None and after is None and not own_address:
        raise MeshlifeError(
            f"{quoted(link)} is not a link to a universe. A link looks like m=quill&n=700&i=q0."
        )
    return fields or after or {}


def _escaped(key: str, value: str) -> str:
    """A seed or a law in plain text is escaped as by a browser's URLSearchParams. Other values need no escape."""
    is_free_text = key in _SEED_KEYS or (key == "rule" and is_law_text(value))
    return quote_plus(value, safe="*").replace("~", "%7E") if is_free_text else value


def write_query(fields: Mapping[str, str]) -> str:
    """The query for these keys, which `read_query` takes back."""
    return "&".join(f"{key}={_escaped(key, value)}" for key, value in fields.items())
