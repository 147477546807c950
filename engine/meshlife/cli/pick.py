"""`pick`."""

from pathlib import Path

import click

from meshlife.base.errors import MeshlifeError
from meshlife.base.wording import counted
from meshlife.cli.options import FAILED_CHECK, FILE
from meshlife.cli.terminal import complain, say, say_table, watch
from meshlife.formats.collection import write_collection
from meshlife.host.files import require_folder, write_text


def _save(text: str, out: Path, overwrite: bool) -> None:
    if not overwrite and out.exists() and out.stat().st_size and out.read_bytes() != text.encode():
        raise MeshlifeError(
            f"{out} exists and differs. Choose another --out, or add --overwrite to replace it."
        )
    write_text(out, text)


@click.command()
@click.argument("results", type=FILE)
@click.option("--count", type=click.IntRange(1, 1000), default=12, help="The most specimens to choose.")
@click.option("--out", type=FILE, help="The collection file to write. By default it is printed.")
@click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")
def pick(results: Path, count: int, out: Path | None, overwrite: bool) -> None:
    """Choose a varied collection from a sweep's RESULTS."""
    from meshlife.host.findings import read_findings
    from meshlife.host.picking import DisagreementError, choose, remeasuring
    from meshlife.host.sweep_output import unfinished_folder

    if not results.exists() and unfinished_folder(results).exists():
        raise MeshlifeError(f"{results} is not finished. Run its sweep again to continue it.")
    if out:
        require_folder(out)
    chosen = choose(read_findings(results), count)
    if not chosen:
        raise MeshlifeError(f"{results} has no rows.")
    try:
        specimens = watch("Measuring", remeasuring(chosen))
    except DisagreementError as error:
        complain(f"{results}: {error}")
        raise click.exceptions.Exit(FAILED_CHECK) from None
    if out is None:
        click.echo(write_collection(specimens).encode(), nl=False)
        return
    _save(write_collection(specimens), out, overwrite)
    say_table(
        ("name", "transient", "score", "link"),
        (
            (each.name, each.claims["transient"], f"{each.claims['score']:.4f}", each.link)
            for each in specimens
        ),
    )
    say(f"\nWrote {counted(len(specimens), 'specimen')} to {out}.")
