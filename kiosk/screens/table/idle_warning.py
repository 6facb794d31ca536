"""The question that is asked before a game under way is left for attract mode."""

from collections.abc import Callable
from math import ceil, inf

from kiosk.screens.table.card_screen import CardScreen
from kiosk.screens.table.placard import placard
from kiosk.ui import sounds
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.formats import duration
from kiosk.ui.toolkit import Toolkit

_MOMENT = 0.1  # seconds


class IdleWarning:
    """The countdown for an idle player, beside the cards. It takes no input, as any ends it."""

    def __init__(self, ui: Toolkit, times: Callable[[], tuple[float, float]]) -> None:
        """Follow `times`, which returns when the warning begins and ends."""
        self._ui, self._times = ui, times
        self.seconds: int | None = None  # those that are left, while the warning is up
        self._placard: list[Sprite] = []
        self._last_up = -inf

    @property
    def due(self) -> float:
        begins, ends = self._times()
        return ends - (self.seconds - 1) if self.seconds else begins if begins < ends else inf

    @property
    def was_just_answered(self) -> bool:
        """Whether the warning was up a moment ago, so that a press is only the answer to it."""
        return self._ui.clock.now - self._last_up < _MOMENT

    def tick(self) -> None:
        (begins, ends), ui, _ = self._times(), self._ui, self._ui.translator
        seconds = ceil(ends - ui.clock.now) if begins <= ui.clock.now < ends else None
        self._last_up = ui.clock.now if seconds else self._last_up
        if seconds == self.seconds:
            return
        if not self.seconds:
            ui.sounds.play(sounds.READY)
        self.seconds, self._placard = seconds, []
        if seconds and isinstance(table := ui.navigator.top, CardScreen):
            self._placard = placard(_("Still there?"), [duration(seconds)], table.view.scene)

    def words(self) -> str:
        """Return the warning for the help line, or "" if there is none."""
        if not self.seconds:
            return ""
        _ = self._ui.translator
        return _("Still there? Touch or press anything to play on. {}").format(
            duration(self.seconds)
        )

    def sprites(self) -> list[Sprite]:
        return self._placard
