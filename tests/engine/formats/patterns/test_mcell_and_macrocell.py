"""MCell's and Golly's macrocell files, and the comments that files keep."""

import gzip
import random
import re

import pytest

from golly_files import golly_macrocell, moved_to_origin, rle_states
from meshlife import MeshlifeError, Run, Universe, pattern_universe, read_pattern, write_rle
from meshlife.formats.patterns import pattern_text

GLIDER = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x10\n#WRAP 0\n#D A glider.\n#L .A$..A\n#L $3A\n"
TREE = "[M2] (golly 3.3)\n#R B36/S23\n#G 12\n#C A glider.\n.*$..*$***$\n4 0 0 0 1\n"


def cells_of(text):
    return moved_to_origin(rle_states(text))


def doubled(levels, quarters="{0} {0} {0} {0}"):
    """A macrocell file with one cell in its leaf, which each further line repeats."""
    return "[M2]\n*$\n" + "".join(f"{4 + k} {quarters.format(k + 1)}\n" for k in range(levels))


def test_an_mcell_file_gives_its_board_rule_and_description():
    rle = "#CXRLE Pos=-1,-1\n#C A glider.\nx = 3, y = 3, rule = B3/S23:P20,10\nbo$2bo$3o!\n"
    for text in (GLIDER, GLIDER.replace("\n", "\r\n"), GLIDER.replace("3A", "ABC"), f"```\n{GLIDER}```"):
        pattern = read_pattern(text)
        assert write_rle(pattern.universe(), comments=pattern.comments) == rle
    assert not pattern_universe(GLIDER.replace("WRAP 0", "WRAP 1")).space.bounded
    assert pattern_universe("#MCell\n#L 3A").space.unbounded


def test_a_macrocell_file_gives_its_place_rule_generation_and_comments():
    pattern = read_pattern(pattern_text(gzip.compress(TREE.encode())))
    assert write_rle(pattern.universe(), generation=pattern.generation, comments=pattern.comments) == (
        "#CXRLE Pos=0,1 Gen=12\n#C A glider.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
    )
    assert Run(pattern_universe("[M2] (golly 3.3)\n#R B3/S23\n")).population == 0


@pytest.mark.parametrize("wrap", [0, 1])
@pytest.mark.parametrize(
    ("family", "rule", "letters"),
    [
        ("Life", "125/36", ["A", "C"]),
        ("Generations", "345/2/4", ["A", "A", "B", "C"]),
        ("Generations", "23/34/60", ["A", "A", "A", "X", "aA", "bK"]),
        ("Larger than Life", "R3,C0,M1,S10..28,B12..20,NM", ["A", "B"]),
        ("Larger than Life", "R2,C5,M0,S2..6,B3..4,NN", ["A", "A", "D"]),
    ],
)
def test_an_mcell_file_evolves_as_it_does_in_golly(golly_file, family, rule, letters, wrap):
    rng = random.Random(f"{rule}{wrap}")
    for _ in range(4):
        width, height = rng.randint(8, 11), rng.randint(7, 10)
        rows = ["".join(rng.choices([*letters, ".", "."], k=width)) for _ in range(height)]
        board = f"#BOARD {rng.randint(14, 17)}x{rng.randint(13, 16)}\n#WRAP {wrap}"
        text = f"#MCell 4.20\n#GAME {family}\n#RULE {rule}\n{board}\n#L " + "$\n#L ".join(rows) + "\n"
        assert cells_of(write_rle(Run(pattern_universe(text)).step(9))) == cells_of(golly_file(text, 9)), text


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2-i34q", "B2/S34H", "B36/S125:P50,41", "B36/S125:T50,41"])
def test_a_macrocell_file_that_golly_wrote_has_the_cells_where_they_were(golly_file, tmp_path, rule):
    rng = random.Random(rule)
    for far in (9, 9 if ":" in rule else 10**7):
        rows = "$".join("".join(rng.choices("bo", k=30)) for _ in range(21))
        place = f"{rng.randint(-far - 9, far - 15)},{rng.randint(-far - 9, far - 15)}"
        text = f"#CXRLE Pos={place}\nx = 30, y = 21, rule = {rule}\n{rows}!\n"
        assert pattern_universe(golly_macrocell(tmp_path, text)) == pattern_universe(text)


def test_a_square_that_is_written_once_is_expanded_wherever_it_is_used():
    x, y, _ = read_pattern(doubled(3)).cells.expanded()
    assert sorted(zip(x.tolist(), y.tolist(), strict=True)) == [
        (8 * i, 8 * j) for i in range(8) for j in range(8)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (doubled(13), "16,777,216 cells that are not dead"),
        (doubled(59), "16,777,216 cells that are not dead"),
        (doubled(23, "{0} 0 0 {0}"), "over the size limit of 66,000,001 each way"),
        (doubled(40, "{0} 0 0 0"), "33,000,000 columns and rows from the origin"),
        (doubled(70, "{0} 0 0 0"), "2^73 cells wide"),
        ("[M2]\n*$\n4 1 0 0 2\n", "four earlier nodes"),
        ("[M2]\n*$\n5 1 0 0 0\n", "of the level below"),
        ("[M2]\n*$\n4 1 0 0 0\n**$\n", "cut short"),
        ("[M2]\n*$\n4 1 0", "“4 1 0” is no node"),
        ("[M2]\n*********$\n", "is no node"),
        ("[M2]\n$$$$$$$$*$\n", "is no node"),
        ("[M2]\n#R 345/2/4\n1 0 3 1 0\n", "more than two states"),
        ("[M2]\n#R JvN29\n1 0 3 1 0\n", "rule table"),
        ("[M2]\n#G soon\n*$\n", "#G is “soon”"),
        ("[M2]\n#FRAMES 2 0 8^0\n*$\n", "timelines"),
        ("[M1]\n*$\n", "only [M2]"),
        (GLIDER.replace("Life", "Cyclic CA"), "family “Cyclic CA” is not supported"),
        (GLIDER.replace("#RULE", "#GOLLY WireWorld\n#RULE"), "rule table"),
        ("#MCell\n#GAME Generations\n#L A", "no #RULE"),
        (GLIDER + "#DIV #SYSTEM,act=1\n", "diversities"),
        (GLIDER + "#RULE 23/36\n", "#RULE twice"),
        (GLIDER + "3A\n", "lacks the keyword"),
        (GLIDER + "#L 3o\n", "hold “o”"),
        (GLIDER + "#L 30A\n", "does not fit a bounded plane of 20 × 10"),
        (GLIDER.replace("20x10", "20"), "#BOARD is “20”"),
        (GLIDER.replace("WRAP 0", "WRAP yes"), "#WRAP is “yes”"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_opened_whole_is_refused_by_name(text, cause):
    with pytest.raises(MeshlifeError, match=re.escape(cause)):
        read_pattern(text)


def test_an_rle_keeps_its_comments_however_often_it_is_saved():
    comments = "#N Blinker\n#O John Conway\n#C <b>Period</b> 2! x = 5\n#C\n#C After the cells.\n"
    text = comments.replace("#C After", "#CXRLE Gen=4\nx = 3, y = 1\n3o!\n#C After")
    for _ in range(2):
        pattern = read_pattern(text)
        assert pattern.comments == comments
        text = write_rle(pattern.universe(), comments=pattern.comments)
    assert read_pattern("#N One\nx = 1, y = 1\no!\n#N Two\nx = 2, y = 1\n2o!").comments == "#N One\n"


def test_comments_cannot_change_what_a_file_means():
    run = Run(Universe.from_link("g=9x9&rule=states: a, b; a -> b if chance(0.1)")).step()
    text = write_rle(run, comments="x = 1, y = 1\r#CXRLE Gen=7\n#r B2/S\nmeshlife 1 g=5x5")
    pattern = read_pattern(text)
    assert pattern.comments == "#C x = 1, y = 1\n#C #CXRLE Gen=7\n#C #r B2/S\n"
    assert (pattern.universe(), pattern.generation) == (pattern_universe(write_rle(run)), 1)


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("!Name: Blinker\n!Author: Conway\n!\n!Period 2\nOOO", "#N Blinker\n#O Conway\n#C\n#C Period 2\n"),
        ("!meshlife 1 g=5x5&rule=B3/S23\nOOO", ""),
        ("#Life 1.05\n#D A blinker\n#N\n#P -1 0\n***", "#D A blinker\n"),
        ("#Life 1.06\n#D A cell\n0 0", "#D A cell\n"),
    ],
)
def test_the_comments_of_older_formats_are_kept_for_an_rle(text, comments):
    assert read_pattern(text).comments == comments


@pytest.mark.parametrize("top", [40, 70])
def test_a_tree_that_is_too_large_is_sent_to_hashlife(top):
    nodes = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, top))
    with pytest.raises(MeshlifeError, match=r"size limit.*HashLife"):
        read_pattern(f"[M2]\n*$\n{nodes}")


def test_a_tree_that_is_far_too_spread_out_is_refused_as_it_is_read():
    def lone_cells(doublings):
        """A square of cells that are 64 apart, with 2^doublings on each side."""
        apart = "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n"
        return apart + "".join(f"{7 + k}{f' {4 + k}' * 4}\n" for k in range(doublings))

    assert Run(pattern_universe(lone_cells(7))).population == 128**2
    for doublings in (9, 12):
        with pytest.raises(MeshlifeError, match=r"50,000 occupied tiles.*HashLife"):
            read_pattern(lone_cells(doublings))
