"""The commands `mesh` and `measure`, which report on one universe."""

import click
import numpy as np

from meshlife.base.errors import MeshlifeError
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.base.wording import counted
from meshlife.cli.options import exit_unless, json_option
from meshlife.cli.source import CommandInput, takes_link
from meshlife.cli.terminal import say, say_json, say_table, watch
from meshlife.drawing.glider_reports import GLIDER_HEADINGS, glider_findings, glider_row
from meshlife.drawing.reports import findings
from meshlife.measuring.gliders.finding import Gliders, finding_gliders
from meshlife.measuring.identity import Objects, identifying
from meshlife.spaces.voronoi.space import MeshSpace, RelaxedMesh

_KINDS_SHOWN = 30
_GLIDERS_SHOWN = 10


@click.command()
@takes_link
@json_option
def mesh(source: CommandInput, as_json: bool) -> None:
    """Build a Voronoi mesh and check its ledger."""
    space = source.universe.space
    if not isinstance(space, MeshSpace):
        raise MeshlifeError(
            "This link names another space (g), but this command checks only a Voronoi mesh (m, n, r), "
            "g=sphere or a Goldberg polyhedron."
        )
    watch("Relaxing", space.prepare())
    built = space.mesh
    checks = watch("Checking", space.ledger())
    if as_json:
        say_json(
            {
                "neighbours": [
                    sorted(row.tolist()) for row in np.split(built.neighbours, built.starts[1:-1])
                ],
                "sites": built.sites.tolist(),
                "energy": list(built.energy),
                "ledger": [check._asdict() for check in checks],
            }
        )
    else:
        after = f", after {counted(space.relax, 'Lloyd iteration')}" if isinstance(space, RelaxedMesh) else ""
        say(f"{space.description}{after}\n")
        rows = (
            (name, expected, measured, "ok" if holds else "FAILED")
            for name, expected, measured, holds in checks
        )
        say_table(("check", "expected", "measured", ""), rows)
    exit_unless(all(check.holds for check in checks))


def _say_objects(objects: Objects) -> None:
    counts = list(objects.counts.items())
    rows = (
        (f"{count:,}", each.code, each.name or "", each.kind, each.period, each.cells, each.speed or "")
        for each, count in counts[:_KINDS_SHOWN]
    )
    say("")
    say_table(("count", "code", "name", "kind", "period", "cells", "speed"), rows)
    if len(counts) > _KINDS_SHOWN:
        say(f"… and {counted(len(counts) - _KINDS_SHOWN, 'rarer kind')}, which --json gives too.")


def _say_gliders(gliders: Gliders) -> None:
    say("")
    say_table(GLIDER_HEADINGS, map(glider_row, gliders.found[:_GLIDERS_SHOWN]))
    if gliders.total > _GLIDERS_SHOWN:
        say(f"… and {gliders.total - _GLIDERS_SHOWN:,} more, which went no further.")


@click.command()
@takes_link
@click.option("--gens", type=int, default=600, help="The most generations to run.")
@click.option("--gliders", "wants_gliders", is_flag=True, help="Also find the gliders, which takes longer.")
@json_option
def measure(source: CommandInput, gens: int, wants_gliders: bool, as_json: bool) -> None:
    """Find a trajectory's period, transient, score and objects, and on request its gliders."""
    identity = watch("Measuring", identifying(source.universe, gens))
    gliders = watch("Following", finding_gliders(source.universe, gens)) if wants_gliders else None
    result, ship = identity.measurement, identity.ship
    if as_json:
        travel = ship and {**ship._asdict(), "speed": ship.speed}
        codes = identity.objects and identity.objects.codes
        record = {
            **result.as_dict(),
            "generations": result.generations,
            "spaceship": travel,
            "objects": codes,
        }
        say_json(record | (gliders.as_dict() if gliders else {}))
        return
    sentences = findings(identity) + (glider_findings(gliders) if gliders else [])
    # On a grid, whatever travels is already among the objects, as a spaceship.
    if not (gliders or source.universe.space.lattice) and (result.period is None or result.reached_rim):
        sentences.append("To see whether anything travels, add --gliders.")
    if result.period is None and not identity.growth and gens < MAX_GENERATIONS:
        sentences.append(f"To look further, raise the horizon: --gens {min(10 * gens, MAX_GENERATIONS)}")
    say("\n".join([*sentences, ""]))
    rows = [
        (key, f"{value:.6f}" if isinstance(value, float) else value)
        for key, value in result.as_dict().items()
    ]
    say_table((), rows)
    if gliders and gliders.found:
        _say_gliders(gliders)
    if identity.objects and identity.objects.found:
        _say_objects(identity.objects)
