"""The one object that the page talks to. Each public method is a call; see docs/architecture.md."""

from meshlife.page.calls_on_links import LinkCalls
from meshlife.page.calls_on_screen import ScreenCalls


class Session(ScreenCalls, LinkCalls):
    """It holds nothing that the page cannot give it again, so a new one can take over after a crash."""

    def __init__(self) -> None:
        ScreenCalls.__init__(self)
        LinkCalls.__init__(self)
