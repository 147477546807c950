import random
from pathlib import Path

from meshlife.host.picking import choose
from meshlife.host.result_rows import ResultRow, read_results


def cycle(link, period, score, activity=0.1):
    return ResultRow(link, "long cycle", period, 100, score, activity, 0.3, 600)


def test_the_longest_period_comes_first_however_dull_and_the_best_score_second():
    rows = [
        cycle("rival", 300, 0.5),
        cycle("longest", 301, 0),
        cycle("best", 12, 0.9),
        cycle("odd", 12, 0.8, 1),
    ]
    assert [row.link for row in choose(rows, 2)] == ["longest", "best"]


def test_an_unlike_trajectory_beats_a_near_twin_with_a_better_score():
    rows = [
        cycle("a", 400, 0.9),
        cycle("b", 20, 0.8),
        cycle("twin", 20, 0.7, 0.16),
        cycle("unlike", 20, 0.4, 0.6),
    ]
    assert choose(rows, 3)[2].link == "unlike"


def test_a_uniform_sweep_gives_fewer_than_were_asked_for():
    assert choose([cycle(f"m={seed}", 20, seed / 10) for seed in range(5)], 3) == [cycle("m=4", 20, 0.4)]


def test_the_choice_ignores_the_order_of_rows_and_a_spreadsheets_rounding(unbroken):
    Path("a.csv").write_bytes(unbroken.csv)
    rows = list(read_results(Path("a.csv")))
    chosen = [row.link for row in choose(rows, 12)]
    random.Random(1).shuffle(rows)
    rounded = [
        each._replace(**{key: round(getattr(each, key), 9) for key in ("score", "activity", "population")})
        for each in rows
    ]
    assert len(set(chosen)) == 12
    assert [row.link for row in choose(rounded, 12)] == chosen
