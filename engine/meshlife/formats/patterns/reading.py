"""Reading a pattern file in any format. The formats are told apart by their content."""

import re

from meshlife.base.arrays import Indices
from meshlife.base.errors import MeshlifeError, quoted, require_content
from meshlife.formats.file_text import MAX_CHARACTERS, unpacked
from meshlife.formats.patterns.apgcodes import read_apgcode
from meshlife.formats.patterns.comments import (
    kept_comments,
    plaintext_comments,
    position_and_generation,
    read_setting,
    text_after_tag,
)
from meshlife.formats.patterns.life_1 import BLOCK, read_blocks, read_places
from meshlife.formats.patterns.macrocell import read_macrocell
from meshlife.formats.patterns.mcell import read_mcell
from meshlife.formats.patterns.pattern import Pattern
from meshlife.formats.patterns.plaintext import read_picture
from meshlife.formats.patterns.rle import read_rle
from meshlife.formats.patterns.run_length import RunLengthCells
from meshlife.formats.patterns.setting import Setting
from meshlife.laws import Law
from meshlife.universes.links import written_law_in
from meshlife.universes.query import read_query
from meshlife.universes.universe import Universe

# Editors, word processors and web pages put these in place of plain characters.
_RETYPED = {
    "\r": "\n",
    "\t": " ",
    "\xa0": " ",
    "\ufeff": "",
    "\u200b": "",
    "\ufe0f": "",
    "\x1a": "",
    "…": "...",
    "−": "-",
}
# A paste from Markdown or a forum may begin with one of these fences. Each is paired with what closes it.
_FENCES = {
    r"`{3,}+(?: *+(?![box]+\n)[a-z]++ *+\n)?|`": "`",
    r"~{3,}+.*+": "~~~",
    r"(?i:\[code\])": r"(?i:\[/code\])",
}
_OTHER_FORMATS = {
    r"(?:#.*+\s*+)*+(?:@RULE|@TABLE|@TREE|n_states *:|num_states *=)": "a rule table, which is not supported",
    r"PK\x03\x04": "a zip archive. Unpack it, and open a pattern from it",
    r".{0,2}(?:[^\0]\0){4}": "UTF-16 text. Save it as UTF-8",
}


class UnknownFormatError(MeshlifeError):
    """The text is no pattern file at all, as opposed to a faulty one."""


def pattern_text(content: bytes) -> str:
    """The text of a file, which may be compressed with gzip.

    Old files have comments in any encoding, so bytes that are not UTF-8 are replaced, not refused.
    """
    return unpacked(content).decode("utf-8-sig", "replace")


def _tidied(text: str) -> str:
    """The text with plain characters in place of retyped ones, and without any code fence round it."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    for typed, plain in _RETYPED.items():
        if typed in text:
            text = text.replace(typed, plain)
    for opening, closing in _FENCES.items():
        if fence := re.match(rf"\s*+(?:{opening})", text):
            # A comment may hold a backtick of its own.
            end = re.compile(rf"^(?! *+(?:#[A-Za-z]|!.*[A-Za-z])).*?({closing})", re.MULTILINE)
            found = end.search(inside := text[fence.end() :])
            return inside[: found.start(1)] if found else inside
    return text


def _at_coordinates(x: Indices, y: Indices, setting: Setting, comments: str = "") -> Pattern:
    encoded, box = RunLengthCells.of_cells(x, y)
    return Pattern(encoded, setting, origin=(box.x, box.y), comments=comments)


def _unknown_format_error(text: str) -> MeshlifeError:
    first = re.search(r"^ *+([^#!\n].{0,99})", text, re.MULTILINE)
    if first and "$" in first[1]:
        return UnknownFormatError(
            "This is not a known format. RLE without a header holds only counts, b, o and $, and ends in !."
        )
    cause = f"It starts with {quoted(first[1])}" if first else "It holds no cells"
    return UnknownFormatError(
        "This is not a known format: RLE, plaintext (.cells), Life 1.05, Life 1.06, MCell, macrocell "
        f"or an apgcode. {cause}."
    )


def read_pattern(text: str, written: Law | None = None) -> Pattern:
    """Read RLE, plaintext, Life 1.0x, MCell, macrocell or an apgcode. A `written` law stands in for a rule table."""
    if len(require_content(text)) > MAX_CHARACTERS:
        raise MeshlifeError(f"A pattern file is limited to {MAX_CHARACTERS:,} characters.")
    text = _tidied(text)
    for start, name in _OTHER_FORMATS.items():
        if re.match(rf"\s*+(?:{start})", text):
            raise MeshlifeError(f"This is {name}.")
    if pattern := read_macrocell(text, written) or read_mcell(text, written) or read_rle(text, written):
        return pattern
    if code := read_apgcode(text):
        x, y, rule = code
        return _at_coordinates(x, y, read_setting(rule, "", written))
    version = text_after_tag(text, "(?i:#Life)")[:4]
    if version in {"1.05", "1.06"} or BLOCK.search(text):
        read = read_places if version == "1.06" else read_blocks
        # Here #N means the normal rule, and is no name.
        comments = kept_comments(re.sub(r"(?m)^ *#N *$", "", text))
        rule = text_after_tag(text, "#[Rr]")
        return _at_coordinates(*read(text), read_setting(rule, text, written), comments)
    if picture := read_picture(text):
        encoded, comments = picture
        setting, kept = read_setting("", comments), plaintext_comments(comments)
        return Pattern(encoded, setting, *position_and_generation(comments), comments=kept)
    raise _unknown_format_error(text)


def pattern_universe(text: str, onto: Universe | str | None = None) -> Universe:
    """A file's cells in its own space under its own rule.

    A universe as `onto` replaces both. A link, such as "g=300x300", replaces only what it names.
    """
    if isinstance(onto, str):
        keys = read_query(onto)
        return read_pattern(text, written_law_in(keys)).universe_with(keys)
    written = onto.law.as_transitions if isinstance(onto, Universe) else None
    return read_pattern(text, written).universe(onto)
