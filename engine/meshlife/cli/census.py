"""The command `census`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from meshlife.base.wording import counted
from meshlife.cli.options import (
    FILE,
    json_option,
    overwrite_option,
    require_one_pool,
    require_suffix,
    worker_options,
)
from meshlife.cli.source import CommandInput, takes_link
from meshlife.cli.terminal import complain, progress, say, say_json, say_table
from meshlife.drawing.glider_reports import gliders_that
from meshlife.searching.census import Census, Tally

_KINDS_SHOWN = 30
_SOUP_RANGES_SHOWN = 5
_FAILURES = {
    "unsettled": "did not settle",
    "reached_rim": "reached the rim",
    "too_large": "left too much to split",
}


def _count(
    plan: Census, tally: Tally, jobs: int | None, scheduler: str | None, on_batch: Callable[[Tally], object]
) -> None:
    """Count the soups that the tally lacks, and add them to it. `on_batch` is given each batch's tally first."""
    from meshlife.host.workers import Task, results_in_order

    first = tally.soups

    def tasks(workers: int) -> Iterator[Task[Tally]]:
        return (Task(len(batch), Census.counting, (plan, batch)) for batch in plan.batches(first, workers))

    with (
        progress("Counting", plan.soups, first) as report,
        closing(results_in_order(tasks, first, jobs, scheduler, report)) as results,
    ):
        for batch in results:
            on_batch(batch)
            tally.add(batch)


def _count_into(
    plan: Census, tally: Tally, jobs: int | None, scheduler: str | None, out: Path, overwrite: bool
) -> None:
    """Count with a journal, from which a stopped census continues, and write the results to `out`."""
    from meshlife.host.census_journal import Journal
    from meshlife.host.census_results import SUFFIXES, write_census
    from meshlife.host.files import require_writable, writing
    from meshlife.host.locks import beside, exclusive

    require_suffix(out, SUFFIXES)
    require_writable(out)
    # The journal's name lacks the suffix, so that work done for one format can be written in another.
    path = beside(out.with_suffix(""), ".unfinished-census")
    with exclusive(path, out, "census"):
        advice = "The same command continues from the soups that it holds."
        with writing(path, advice), path.open("a+b") as file:
            journal = Journal(plan, file, path, overwrite)
            for batch in journal.saved_batches():
                tally.add(batch)
            if journal.damaged:
                complain(f"{path} is damaged from soup {tally.soups:,} on, so those are counted again.")
            if journal.unchecked:
                complain(
                    f"An earlier release counted {counted(journal.unchecked, 'soup')} in {path}, with no checksums "
                    "and at times two codes for one object. To count them again, stop and delete that file."
                )
            if tally.soups and journal.lacks_gliders:
                complain(
                    f"An earlier release began {path}, and counted no gliders, nor any soup whose gliders left by "
                    "the rim. To count those too, stop and delete that file."
                )
            if tally.soups:
                complain(f"Continuing after the {counted(tally.soups, 'soup')} that {path} holds.")
            _count(plan, tally, jobs, scheduler, journal.add)
        write_census(plan, tally, out, overwrite)
        path.unlink()


def _say_tally(plan: Census, tally: Tally) -> None:
    total = sum(entry.count for entry in tally.objects)
    gliders = sum(each.count for each in tally.gliders.values())
    left = f"{counted(gliders, 'glider')}, and " * bool(gliders) + counted(total, "object")
    say(f"{counted(plan.soups, 'soup')} left {left} of {counted(len(tally.entries), 'kind')}.\n")
    rows = (
        (
            f"{count:,}",
            f"{count / total:.2%}",
            species.code,
            species.name or "",
            species.kind,
            species.period,
            species.cells,
            soup,
        )
        for species, count, soup, *_ in tally.objects[:_KINDS_SHOWN]
    )
    if total:
        say_table(("count", "share", "code", "name", "kind", "period", "cells", "first soup"), rows)
    if len(tally.entries) > _KINDS_SHOWN:
        say(
            f"… and {counted(len(tally.entries) - _KINDS_SHOWN, 'rarer kind')}, which --json and --out give too."
        )
    for fate, (count, soup) in tally.gliders.items():
        say(f"{gliders_that(fate, count)}, the first in soup {soup:,}.")
    for failure, runs in tally.failures.items():
        if runs:
            numbers = ", ".join(
                str(run.start) if len(run) == 1 else f"{run.start}–{run[-1]}"
                for run in runs[:_SOUP_RANGES_SHOWN]
            )
            more = " and more" * (len(runs) > _SOUP_RANGES_SHOWN)
            say(f"{counted(tally.failed(failure), 'soup')} {_FAILURES[failure]}: {numbers}{more}.")
    say(f"\nSoup 0 is {plan.soup(0).link}")


@click.command()
@takes_link
@click.option("--soups", type=int, default=Census.soups, help="How many soups to run.")
@click.option("--gens", type=int, default=Census.gens, help="The most generations for each.")
@click.option("--out", type=FILE, help="Write a .csv or .parquet file, or a collection as .json.")
@worker_options
@overwrite_option
@json_option
def census(
    source: CommandInput,
    soups: int,
    gens: int,
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Count the objects and gliders that many soups leave.

    If one with --out is stopped, the same command continues it.
    """
    from meshlife.host.census_results import uncounted

    require_one_pool(jobs, scheduler)
    plan, tally = Census(source.soups, soups, gens), Tally()
    if out:
        _count_into(plan, tally, jobs, scheduler, out, overwrite)
    else:
        _count(plan, tally, jobs, scheduler, lambda batch: None)
    if not as_json:
        _say_tally(plan, tally)
        return
    say_json(
        {
            "soups": tally.soups,
            **{str(failure): tally.failed(failure) for failure in tally.failures},
            "objects": list(map(plan.record, tally.objects)),
            "gliders": plan.glider_records(tally),
            "uncounted": [{"why": failure, "link": link} for failure, link in uncounted(plan, tally)],
        }
    )
