"""Telling the formats apart by their content, and reading what stands round the cells."""

import re

from meshlife.base.errors import MeshlifeError, quoted, require_content
from meshlife.formats.patterns.pattern import Pattern
from meshlife.formats.patterns.plaintext import read_blocks, read_places, read_plaintext, without_comments
from meshlife.formats.patterns.runs import read_runs
from meshlife.formats.patterns.settings import read_setting
from meshlife.universes.universe import Universe

MAX_CHARACTERS = 64_000_000

# What editors, word processors and web pages put in place of plain characters.
_RETYPED = {
    "\r\n": "\n",
    "\r": "\n",
    "\t": " ",
    "\xa0": " ",
    "\ufeff": "",
    "\u200b": "",
    "\x1a": "",
    "…": "...",
    "−": "-",
}
_HEADER_START = re.compile(r"^ *x *=", re.IGNORECASE | re.MULTILINE)
_HEADER = re.compile(
    r"x *= *([0-9]{1,15})[ ,]*+y *= *([0-9]{1,15})[ ,]*+(?:rule *=(.*))?", re.IGNORECASE | re.ASCII
)


def _tagged(text: str, tag: str) -> str:
    """The rest of the first line that starts with a tag."""
    line = re.search(rf"^ *{tag}(?![a-z])(.*)", text, re.MULTILINE)
    return line[1].strip() if line else ""


def _position(text: str) -> tuple[int, int] | None:
    """The position on the #CXRLE line."""
    line = _tagged(text, "#CXRLE")
    position = re.search(r"Pos *= *([-+]?[0-9]{1,15}) *, *([-+]?[0-9]{1,15})\b", line)
    if "Pos" in line and position is None:
        raise MeshlifeError(f"#CXRLE has {quoted(line)}, but Pos must be two whole numbers, as in Pos=-1,-1.")
    return position and (int(position[1]), int(position[2]))


def _read_rle(text: str, content: str) -> Pattern:
    width, height, rule = "0", "0", ""
    if _HEADER_START.match(content):
        line, _, content = content.partition("\n")
        header = _HEADER.fullmatch(line.strip())
        if header is None:
            raise MeshlifeError(
                f"The header is {quoted(line)}, but must be a line such as “x = 3, y = 3, rule = B3/S23”."
            )
        width, height, rule = header.groups("")
    setting = read_setting(rule.strip(", ") or _tagged(text, "#r"), text)
    body, _, after = content.partition("!")
    if _HEADER_START.search(after):
        raise MeshlifeError("This file holds more than one pattern. Open them one at a time.")
    picture = read_runs(body.replace("\n", "").replace(" ", ""), int(width), int(height))
    return Pattern(picture, setting, _position(text))


def read_pattern(text: str) -> Pattern:
    """Read RLE, plaintext, Life 1.05 or Life 1.06."""
    if len(require_content(text)) > MAX_CHARACTERS:
        raise MeshlifeError(f"A pattern file is limited to {MAX_CHARACTERS:,} characters.")
    for typed, plain in _RETYPED.items():
        text = text.replace(typed, plain)
    content = without_comments(text, "#").lstrip()
    if _HEADER_START.match(content) or re.fullmatch(r"[0-9bo$ \n]++!\s*+", content):
        return _read_rle(text, content)

    version = _tagged(text, "(?i:#Life)")[:4]
    if version == "1.06":
        return Pattern(read_places(text), read_setting(_tagged(text, "#[Rr]"), text))
    if version == "1.05" or _tagged(text, "#P"):
        return Pattern(read_blocks(text), read_setting(_tagged(text, "#[Rr]"), text))
    drawing = without_comments(content, "!").lstrip()
    if re.match(r"[.*]|[Oo][.Oo* ]*+$", drawing, re.MULTILINE):
        return Pattern(read_plaintext(text), read_setting("", text))
    first_line = drawing[:100].partition("\n")[0]
    if "$" in first_line:
        raise MeshlifeError(
            "This is not a known format. RLE without a header holds only counts, b, o and $, and ends in !."
        )
    cause = f"It starts with {quoted(first_line)}" if drawing else "It holds no cells"
    raise MeshlifeError(
        f"This is not a known format: RLE, plaintext (.cells), Life 1.05 or Life 1.06. {cause}."
    )


def pattern_universe(text: str, onto: Universe | None = None) -> Universe:
    """A file's cells under its own rule on its own torus, or else in the space and law of `onto`."""
    return read_pattern(text).universe(onto)
