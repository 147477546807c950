"""What an experiment is saved as: a table of its points, and the sweep file that repeats it."""

import csv
import io
import json
import re
from collections.abc import Iterable
from fractions import Fraction

from meshlife.laws import Counting, DensityLayers
from meshlife.laws.written.parameters import decimal
from meshlife.searching.curves import Curves
from meshlife.searching.experiment import Experiment
from meshlife.spaces import Space, Voronoi
from meshlife.spaces.own.family import records_of
from meshlife.universes.links import start_fields
from meshlife.universes.query import write_query

SWEEP_FILE_VERSION = 2
"""Version 2 adds start, seed, flip, shares and travel, a space's links, records and surface, and a law's text and
parameters.
"""


def points_csv(curves: Curves) -> str:
    """A CSV with a row for each point of the curves that has runs.

    A label that a spreadsheet could take for a formula gets an apostrophe.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    heads = ["measure", "mean", "standard_error", "counted", "runs", "unsettled", "reached_rim"]
    vary = f"{curves.vary} (parameter)" if curves.vary.lower() in ("curve", *heads) else curves.vary
    writer.writerow(["curve", vary, *heads])
    for label, points in curves.curves:
        safe = re.sub(r"^(?=\s*[-=+@])", "'", label)
        writer.writerows(
            [safe, f"{value:.15g}", curves.measure.name, *rest] for value, *rest in points if rest[3]
        )
    return text.getvalue()


def _toml_string(text: str) -> str:
    """JSON's escapes are TOML's too, but TOML also forbids a bare delete character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _toml_multiline(text: str) -> str:
    return '"""\n' + "\n".join(_toml_string(line)[1:-1] for line in text.split("\n")) + '"""'


def _toml_numbers(values: Iterable[Fraction]) -> str:
    """The values as a range if they are evenly spaced, and otherwise as a list."""
    first, *others = values
    steps = {later - earlier for earlier, later in zip([first, *others], others, strict=False)}
    if len(others) > 1 and len(steps) == 1:
        return f"{{ from = {decimal(first)}, to = {decimal(others[-1])}, step = {decimal(*steps)} }}"
    return f"[{', '.join(map(decimal, [first, *others]))}]"


def _space_table(space: Space) -> list[str]:
    """The lines of a space's [[spaces]] table."""
    fields = space.link_fields()
    if isinstance(space, Voronoi):
        return [f"meshes = {_toml_string(space.seed)}", f"sites = {space.sites}", f"relax = {space.relax}"]
    lines = [
        f"grids = {_toml_string(fields['g'])}"
        if len(fields) == 1
        else f"links = {_toml_string(write_query(fields))}"
    ]
    if records := records_of([space]):
        lines.append(f"records = {_toml_string(json.dumps(records, separators=(',', ':')))}")
    return lines


def _law_table(experiment: Experiment) -> list[str]:
    """The lines of the experiment's [[laws]] table."""
    law = experiment.law
    if law.as_transitions:
        lines = [f"text = {_toml_multiline(law.text)}"]
        if name := experiment.parameter:
            key = name if name.isascii() else _toml_string(name)
            lines.append(f"parameters = {{ {key} = {_toml_numbers(experiment.values)} }}")
        return lines
    if law.as_arrangements:
        return [f"rules = {_toml_string(str(law))}"]
    if not (law.as_tables.exact or law.counted_on):
        return [
            f"{key} = {_toml_string(band)}" for key, band in law.link_fields(Counting(0, "shares")).items()
        ]
    rules = (rule.spelling(law.counted_on or 0)._replace(exact=rule.exact) for rule in law.as_tables.rules)
    lines = [f"rules = {_toml_string(','.join(map(str, rules)))}"]
    if isinstance(law, DensityLayers):
        rings, thresholds = map(list, zip(*law.gates, strict=True))
        lines += [f"rings = {rings}", f"thresholds = {thresholds}"]
    return lines


def sweep_file_text(experiment: Experiment) -> str:
    """The sweep file that repeats an experiment. It needs no other file, and its results give the same points."""
    sweep, start = experiment.sweep, start_fields(experiment.start)
    vary = experiment.vary if experiment.parameter in {None, experiment.vary} else f'"{experiment.vary}"'
    lines = [
        "# meshlife sweep experiment.toml --out experiment.csv",
        f"# meshlife plot experiment.csv --vary {vary} --measure {experiment.measure} --out experiment.svg",
        f"version = {SWEEP_FILE_VERSION}",
        f"soups = {sweep.soups}",
        f"gens = {sweep.gens}",
        f"start = {_toml_string(start.get('start', 'soup'))}",
        f"seed = {_toml_string(experiment.start.seed)}",
    ]
    if experiment.start.uses_density:
        lines.append(f"densities = {_toml_numbers(map(Fraction, sweep.densities))}")
    if "flip" in start:
        lines.append(f"flip = {_toml_string(start['flip'])}")
    if sweep.shares and not experiment.law.as_transitions:
        lines.append("shares = true")
    if sweep.travel:
        lines.append("travel = true")
    lines += ["", "[[laws]]", *_law_table(experiment)]
    for space in experiment.spaces:
        lines += ["", "[[spaces]]", *_space_table(space)]
    return "\n".join(lines) + "\n"
