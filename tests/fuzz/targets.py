"""What must hold of each parser for any text: it raises MeshlifeError, or what it read survives being written."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from meshlife import MeshlifeError, Rule, Run, Universe
from meshlife.formats.collection import read_collection, write_collection
from meshlife.formats.patterns import read_pattern, write_cells, write_fragment, write_rle

_TESTS = Path(__file__).parents[1]
_STORED = _TESTS / "engine/stored"
_LARGEST_REWRITTEN = 200 * 200  # keeps each attempt quick


def links(text):
    universe = Universe.from_link(text)
    return lambda: Universe.from_link(universe.link.encode("ascii").decode()) == universe


def rules(text):
    sides = 6 + len(text) % 2 * 2
    rule = Rule.parse(text, sides)
    return lambda: Rule.parse(rule.notation(sides), sides) == rule


def patterns(text):
    pattern = read_pattern(text)
    shape, (space, law, *_) = pattern.shape, pattern.setting
    if shape.lengths.sum() > _LARGEST_REWRITTEN or (not space.unbounded and space.size > _LARGEST_REWRITTEN):
        return lambda: True
    universe = pattern.universe()

    def survives():
        fragment = read_pattern(write_fragment(shape, universe)).shape
        files = [write_rle(universe, generation=pattern.generation)]
        if law.states == 2 and max(shape.width, shape.height) <= 200:
            files.append(write_cells(universe))
        return np.array_equal(fragment.cells(), shape.cells()) and all(
            read_pattern(file).universe() == universe for file in files
        )

    return survives


def collections(text):
    specimens = read_collection(text)
    return lambda: read_collection(write_collection(specimens).encode().decode()) == specimens


PARSERS = {parser.__name__: parser for parser in (links, rules, patterns, collections)}


def check(parser, text):
    """Whether the text was accepted. Any exception is a finding."""
    survives = None
    with suppress(MeshlifeError):
        survives = PARSERS[parser](text)
    assert survives is None or survives(), f"{text!r} changed on being written and read again"
    return survives is not None


def samples(parser):
    """Sound input to mutate."""
    if parser == "rules":
        return ["B3/S23", "b36s23", "S23/B3", "23/3", "B2/S"]
    if parser == "links":
        stored = [
            json.loads(line)["link"] for line in (_STORED / "links.jsonl").read_text("utf-8").splitlines()
        ]
        return [*stored, "<https://example.org/a/?m=a&amp;n=64&utm=1#tab=hunt>"]
    if parser == "collections":
        document = json.loads((_STORED / "collection-1.json").read_text("utf-8"))
        return [json.dumps({**document, "specimens": [entry]}) for entry in document["specimens"]]
    examples = (_TESTS / "conformance/patterns.jsonl").read_text("utf-8").splitlines()
    layered = Universe.from_link("g=hex:7x9&rule=B2/S34,B2/S,B3/S1&rings=1,2&t=2,5")
    return [
        *(json.loads(line)["text"] for line in examples),
        "#CXRLE Pos=-2,1 Gen=9\n#r 23/36\nx = 3, y = 2\nobo$2o!",
        "#CXRLE Gen=3\nx = 3, y = 2, rule = B013/S2V:T9,8\nobo$2o!",
        "x = 5, y = 2, rule = 34/2/60H\nA.2pB$qC!",
        "x = 2, y = 1, rule = R2,C3,M1,S3..5,B2..4,NN\nAB!",
        "!meshlife 2 g=plane&rule=B02/S3/R2 Background=1 Pos=-4,9\nO.O",
        *(write(layered, Run(layered).cells) for write in (write_rle, write_cells)),
    ]
