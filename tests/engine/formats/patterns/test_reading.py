import random
import re
import textwrap

import numpy as np
import pytest

from meshlife import Grid, MeshlifeError, Run, Universe
from meshlife.formats.patterns import pattern_universe, read_pattern
from oracles import at_origin, known_answers, picture

EXAMPLES = known_answers("patterns")
SOUND = [case for case in EXAMPLES if "cells" in case]
GLIDER = picture(".O. ..O OOO")
RETYPINGS = {
    "as it is": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\r", "").replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\r", "").replace("\n", "\r"),
    "padded": lambda text: "\n \n" + text.replace("\r", "").replace("\n", " \t\n") + "\n\n",
    "no last line end": str.rstrip,
    "indented": lambda text: textwrap.indent(text, "    "),
    "from a web page": lambda text: text.replace(" ", "\xa0").replace("-", "−").replace("...", "…"),
}


def places(text, onto=None):
    cells = Run(pattern_universe(text, onto and Universe.from_link(onto))).cells
    return sorted(map(tuple, np.argwhere(cells.T).tolist()))


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("case", SOUND, ids=lambda case: case["about"])
def test_each_example_gives_its_cells_however_it_was_saved(case, retyping):
    assert at_origin(read_pattern(RETYPINGS[retyping](case["text"])).picture) == set(
        map(tuple, case["cells"])
    )


@pytest.mark.parametrize(
    "case", [case for case in EXAMPLES if "error" in case], ids=lambda case: case["about"]
)
def test_each_faulty_example_is_refused_with_its_cause(case):
    with pytest.raises(
        MeshlifeError, match=".*".join(re.findall(r"\w+", case["error"].replace(" is ", " ")))
    ):
        read_pattern(case["text"])


@pytest.mark.parametrize(
    "text",
    [
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "x = 3 y = 3,\n b o $ 2\nb o\n#C between the rows\n$3o$$\n!",
        "x = 0, y = 0, rule = Life\n.A$2.A$3A!",
        "#C Wow! x = 9\nbob$2bo$3o!",
        "bo$2bo$\n3o\n!\n",
        ".O\n..O\nOOO",
        "!Name: x = 1\n!\n.*.\n..*\n!between the rows\n***",
        ".o.\n..o\nooo\n",
        "#Life 1.05\n#P 10 -7\n.*\n\n..*\n#P 10 -5\n**\n#P 11 -5\n**\n",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n#D note\n1000000001\t-1\n\n+1000000002 0\n1000000000 1\n1000000001 1\n1000000002 1\n1000000002 1",
    ],
)
def test_a_glider_is_read_in_any_dress(text):
    assert read_pattern(text).picture.tolist() == GLIDER.tolist()


@pytest.mark.parametrize(
    ("head", "world"),
    [
        ("x = 1, y = 1", "g=160x160&rule=B3/S23"),
        ("x = 100, y = 3000, rule = b36s23", "g=200x4096&rule=B36/S23"),
        ("x = 1, y = 1, rule = S23/B36:T30,20", "g=30x20&rule=B36/S23"),
        ("x = 1, y = 1, rule = 34/2H", "g=hex:160x160&rule=B2/S34"),
        ("x = 1, y = 1, rule = B2/Sh:t9", "g=hex:9x9&rule=B2/S"),
        ("#r 23/36\nx = 1, y = 1", "g=160x160&rule=B36/S23"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S", "g=160x160&rule=B2/S"),
        ("#r23/36\nx = 1, y = 1", "g=160x160&rule=B36/S23"),
        ("#R 5 5\nx = 1, y = 1", "g=160x160&rule=B3/S23"),
        ("#Life 1.05\n#R 23/36\n#P 0 0", "g=160x160&rule=B36/S23"),
    ],
)
def test_the_rule_and_torus_of_the_file_apply(head, world):
    assert pattern_universe(f"{head}\no").link.startswith(f"{world}&start=empty&")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = 1, y = 1\no!", [(5, 3)]),
        ("x = 4, y = 3\no!", [(3, 2)]),
        ("x = 1, y = 1\no2bo$$o!", [(3, 2), (3, 4), (6, 2)]),
        ("#CXRLE Pos=-5,3 Gen=12\nx = 2, y = 1\nbo!", [(1, 6)]),
        ("#CXRLE Pos=1004,-700\nx = 2, y = 1\n2o!", [(0, 3), (9, 3)]),
        ("#Life 1.06\n70 70\n72 70", [(4, 3), (6, 3)]),
        ("O...\n....", [(3, 2)]),
    ],
)
def test_a_pattern_is_centred_unless_it_gives_a_position(text, expected):
    assert places(text, "g=10x7") == expected


@pytest.mark.parametrize("size", [(9, 8), (8, 9)])
@pytest.mark.parametrize("head", ["x = 3, y = 3", "x = 4, y = 6", "#CXRLE Pos=1,-4\nx = 3, y = 3"])
def test_a_glider_meets_the_seam_when_it_does_in_golly(golly, head, size):
    text = f"{head}, rule = B3/S23:T{size[0]},{size[1]}\nbo$2bo$3o!\n"
    for generations in (5, 9, 13, 17, 21):
        assert golly(text, generations) == at_origin(Run(pattern_universe(text)).step(generations).cells)


def test_onto_a_universe_its_space_and_law_apply_and_its_soup_goes():
    onto = Universe.from_link("g=hex:20x9&rule=B2/S34&d=500")
    universe = pattern_universe("x = 3, y = 3, rule = B36/S23:T50,50\nbo$2bo$3o!", onto)
    assert (universe.space, universe.law, Run(universe).population) == (Grid(20, 9, True), onto.law, 5)


@pytest.mark.parametrize(("onto", "cause"), [("n=64", "Voronoi mesh"), ("g=3x9", "4 × 1 does not fit")])
def test_a_space_that_cannot_hold_the_pattern_is_refused(onto, cause):
    with pytest.raises(MeshlifeError, match=cause):
        places("4o!", onto)


def test_a_generation_beside_the_position_is_passed_over():
    assert read_pattern("#CXRLE Pos=0,0 Gen=1234\nx = 1, y = 1\no!").position == (0, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "not a known format")
            for text in ["", " \n", "#C only", "hello!", "Oh no", "3o", "[M2] (golly)"]
        ),
        *((text, "not a known format") for text in ["2x!", "boo! it said", "0 1\n1 1", "!"]),
        *(
            (f"x = 1, y = 1, rule = {rule}\no!", f"“{rule}” is not supported")
            for rule in [
                "LifeHistory",
                "B2/S/3",
                "345/2/4",
                "B2-a/S12",
                "B2/S3V",
                "R5,C0,M1,S34..58,B34..45,NM",
            ]
        ),
        *(
            (f"x = 1, y = 1, rule = B3/S23:{topology}\no!", f"“:{topology}” is not supported")
            for topology in ["P30,20", "K30*,20", "C30,20", "S30", "T0,20", "T30,20-1", "T2,9", "T4097,9"]
        ),
        ("x = 1, y = 1, rule = B27/S3H\no!", "above 6"),
        ("x = 1, y = 1, rule = B3/S23:T9,9\n9$o!", "1 × 10 does not fit"),
        ("#CXRLE Pos=4,0\nx = 2, y = 1, rule = B3/S23:T9,9\n2o!", "does not fit its torus"),
        ("#CXRLE Pos=left\nx = 1, y = 1\no!", "Pos must be"),
        ("x = -1, y = 1\no!", "The header is"),
        ("bo$2bo$3o", "RLE without a header"),
        ("x = 3\no!", "The header is"),
        ("x = 3, y = 1\n2o-o!", "“-”"),
        ("x = 3, y = 1\n2o0o!", "at least 1"),
        ("x = 30, y = 1\n2o1", "cut short"),
        ("x = 3, y = 1\nA.B!", "two states"),
        ("x = 1, y = 1\no!\n#N another\nx = 1, y = 1\no!", "more than one pattern"),
        ("x = 1, y = 1, rule = DensityLayers\no!", "missing"),
        ("!meshlife 2 g=9x9\nO", "A newer meshlife"),
        ("OO\n O\n", "a space"),
        (".O\n.X\n", "“X”"),
        ("#Life 1.05\n#P 1\n*", "two whole numbers"),
        ("#Life 1.06\n1 2\n3\n4", "“3”"),
        ("#Life 1.06\n1.5 2", "“1.5 2”"),
        *(
            (text, "over the size limit")
            for text in [
                "x = 99999999999, y = 1\no!",
                "999999999$o!",
                "4096b" * 1000 + "o!",
                "#Life 1.06\n0 0\n0 99999999999",
                "#Life 1.05\n#P 0 0\n*\n#P -99999999 0\n*",
            ]
        ),
    ],
    ids=lambda text: text[:50],
)
def test_a_faulty_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(MeshlifeError, match=re.escape(cause)):
        read_pattern(text)


def test_random_cells_are_read_alike_from_all_four_formats():
    rng = random.Random(1)
    for _ in range(100):
        cells = {(rng.randrange(-20, 20), rng.randrange(-9, 9)) for _ in range(rng.randint(1, 200))}
        rows = ["".join(".*"[(x, y) in cells] for x in range(-20, 20)) for y in range(-9, 9)]
        tags = "$".join(rows).replace(".", "b").replace("*", "o")
        runs = re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", tags)
        texts = [
            "x = 0, y = 0\n" + textwrap.fill(runs + "!", rng.randint(1, 70)),
            "\n".join(row.rstrip(".").replace("*", "O") for row in rows),
            "#Life 1.05\n" + "".join(f"#P -20 {y}\n{row}\n" for y, row in enumerate(rows, -9)),
            "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells),
        ]
        expected = at_origin(np.array([[mark == "*" for mark in row] for row in rows]))
        assert [at_origin(read_pattern(text).picture) for text in texts] == [expected] * 4
