"""The command `hunt`."""

import click

from meshlife.base.errors import MeshlifeError
from meshlife.cli.options import json_option
from meshlife.cli.source import CommandInput, takes_link
from meshlife.cli.terminal import say, say_json, watch
from meshlife.searching.hunt import MEASURES, USUAL_BAR, Hunt, Ranking, Try

# Tries are printed as they come, so the columns cannot be fitted to them.
_LINE = "{:>6}  {:<10}  {:>7}  {:>9}  {:>6}  {:>7}  {}"


def _say_tries(tries: list[Try]) -> None:
    lines, ranking = [], "score" if tries[0].measurement.travel is None else "travel"
    if tries[0].number == 0:
        lines.append(_LINE.format("try", "kind", "period", "transient", ranking, "density", "law"))
    for number, universe, result, _ in tries:
        cycle = ("-", "-") if result.period is None else (result.period, result.transient)
        score = "-" if result.score is None else f"{result.score:.4f}"
        value = score if result.travel is None else result.travel
        lines.append(_LINE.format(number, result.kind, *cycle, value, universe.start.density, universe.law))
    say("\n".join(lines))


def _as_json(attempt: Try) -> dict[str, object]:
    return {"try": attempt.number, "link": attempt.universe.link, **attempt.measurement.as_dict()}


@click.command()
@takes_link
@click.option(
    "--on",
    type=click.Choice(MEASURES),
    help="What is hunted for. By default the score, or on the plane the transient.",
)
@click.option(
    "--bar", type=float, help=f"Stop at the first try that reaches this. For the score, {USUAL_BAR}."
)
@click.option("--no-bar", is_flag=True, help="Run every try, and take the best.")
@click.option("--gens", type=int, default=Hunt.gens, help="The most generations for each try.")
@click.option("--tries", type=int, default=Hunt.tries, help="The most tries.")
@click.option("--roll-rule", is_flag=True, help="Give each try a rule, or parameters, of its own.")
@click.option("--roll-density", is_flag=True, help="Give each try a density of its own.")
@json_option
def hunt(
    source: CommandInput,
    on: Ranking | None,
    bar: float | None,
    no_bar: bool,
    gens: int,
    tries: int,
    roll_rule: bool,
    roll_density: bool,
    as_json: bool,
) -> None:
    """Try soups until one is good enough.

    This prints every try, and the winner's link on the last line.
    """
    if no_bar and bar is not None:
        raise MeshlifeError("Give --bar or --no-bar, not both.")
    search = Hunt(
        source.soups,
        bar="usual" if bar is None and not no_bar else bar,
        on=on or "usual",
        gens=gens,
        tries=tries,
        roll_rule=roll_rule,
        roll_density=roll_density,
    )
    result = watch("Hunting", search.running() if as_json else search.running(_say_tries))
    if as_json:
        records = list(map(_as_json, result.tries))
        say_json(
            {"tries": records, "cleared": result.cleared, "winner": result.winner and _as_json(result.winner)}
        )
    else:
        say(f"\n{search.summary(result)}")
        if result.winner:
            say(result.winner.universe.link)
