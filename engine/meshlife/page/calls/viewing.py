"""Calls that show a universe at some generation."""

from meshlife.base.jobs import Job
from meshlife.drawing.player import USUAL_VIEW, Player, View
from meshlife.kernels.stepper import Outgrown
from meshlife.page.frames import CountedColouring, Frame, cell_report, counted_colouring, frame_of, plots_of
from meshlife.page.players import Players, UsesPlayers
from meshlife.page.progress import Call, going_to, with_progress


def _within_limits(player: Player, generation: int, view: View, horizon: int) -> Job[Frame]:
    """The frame of a generation or, if the run outgrows the plane's limits first, the last frame within them.

    A leap of many generations notices a limit late, so the second attempt may stop earlier still.
    """
    stopped = ""
    while True:
        try:
            frame = yield from frame_of(player, generation, view, horizon)
        except Outgrown as limit:
            last = player.timeline.generation + limit.done
            if last >= generation:
                raise
            generation, stopped = last, f"The run stops at generation {last:,}. {limit}"
        else:
            frame["stopped"] = stopped
            return frame


class ViewingCalls(UsesPlayers):
    def __init__(self) -> None:
        super().__init__()
        # Many animations run at once, and only forwards, so they have players of their own with little history.
        self._animations = Players(most=100, history_bytes=1 << 16)

    def frame(
        self,
        link: str,
        generation: int,
        view: View = USUAL_VIEW,
        horizon: int = 1,
        cell: int | None = None,
        plots: bool = True,
        reset: bool = False,
    ) -> Call[Frame]:
        """One generation, with a report on `cell` if one is given. With `reset`, the timeline is cleared first."""
        if reset:
            yield from self._players.reset(link)
        with (yield from self._players.borrow(link)) as player:
            frame = yield from going_to(generation, _within_limits(player, generation, view, horizon))
            frame["plots"] = plots_of(player) if plots else None
            frame["inspection"] = None if cell is None else cell_report(player, cell)
            return frame

    def colourings(
        self, link: str, generation: int, count: int, view: View = USUAL_VIEW, horizon: int = 1
    ) -> Call[list[CountedColouring]]:
        """The frames of an animation: `count` consecutive generations, beginning at `generation`."""
        colourings = []
        with (yield from self._animations.borrow(link)) as player:
            for each in range(generation, generation + count):
                colourings.append((yield from with_progress(counted_colouring(player, each, view, horizon))))
                yield None
        return colourings
