"""Options and exit statuses that the subcommands share."""

from pathlib import Path

import click

FAILED_CHECK, BAD_INPUT = 1, 2

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace a different file at --out.")


def conclude(passed: bool) -> None:
    """End a command that checks something."""
    if not passed:
        raise click.exceptions.Exit(FAILED_CHECK)


def was_given(option: str) -> bool:
    """Whether an option was typed, rather than left to its default."""
    return click.get_current_context().get_parameter_source(option) is click.core.ParameterSource.COMMANDLINE
