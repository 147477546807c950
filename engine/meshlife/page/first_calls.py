"""What the worker starts with: the calls that show a universe. The others are imported at the first need of one."""

from functools import cached_property

from meshlife.page.calls.opening import OpeningCalls
from meshlife.page.calls.viewing import ViewingCalls


class FirstCalls(OpeningCalls, ViewingCalls):
    """It answers every call that a `Session` does, and shares its caches with the one that it passes calls to."""

    @cached_property
    def _session(self) -> object:
        from meshlife.page.session import Session

        session = Session()
        vars(session).update(vars(self))
        return session

    def __getattr__(self, call: str) -> object:
        return getattr(self._session, call)
