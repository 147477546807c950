"""The one object that the page talks to. Each public method is a call; see docs/runtime.md."""

from meshlife.page.calls.clips import ClipCalls
from meshlife.page.calls.comparing import ComparingCalls
from meshlife.page.calls.editing import EditingCalls
from meshlife.page.calls.exporting import ExportingCalls
from meshlife.page.calls.objects import ObjectCalls
from meshlife.page.calls.opening import OpeningCalls
from meshlife.page.calls.replaying import ReplayingCalls
from meshlife.page.calls.studying import StudyingCalls
from meshlife.page.calls.viewing import ViewingCalls


class Session(
    ComparingCalls,
    OpeningCalls,
    ClipCalls,
    ViewingCalls,
    EditingCalls,
    ExportingCalls,
    StudyingCalls,
    ReplayingCalls,
    ObjectCalls,
):
    """It holds only caches: each call names its link and generation, so a new session can take over at any time."""
