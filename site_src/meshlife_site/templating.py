"""The Jinja templates. Whatever they are given is escaped, unless it is markup already."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from meshlife.base.wording import counted
from meshlife.drawing.markup import Markup


def written(value: object) -> str:
    """A measured value as a reader sees it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


_environment = Environment(
    loader=PackageLoader("meshlife_site"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_environment.filters.update(written=written, counted=counted)


def render(template: str, **context: object) -> Markup:
    return Markup(_environment.get_template(template).render(context))
