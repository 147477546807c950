"""The command `link`."""

import click

from meshlife.base.errors import MeshlifeError
from meshlife.cli.source import CommandInput, takes_link
from meshlife.cli.terminal import say
from meshlife.universes.permalink import link_to, look_keys
from meshlife.universes.query import MAX_LINK_LENGTH


@click.command()
@takes_link
def link(source: CommandInput) -> None:
    """Print the link of a pattern, a space or a law in a file, or a link in full."""
    text = link_to(source.universe, *source.shown) + look_keys(source.look)
    if len(text) > MAX_LINK_LENGTH:
        raise MeshlifeError(
            f"The link would have {len(text):,} characters, and the limit is {MAX_LINK_LENGTH:,}. Keep the file."
        )
    say(text)
