"""The screen of attract mode, which shows a programme above an invitation and later goes dark."""

from collections.abc import Callable, Iterator
from math import inf

from pygame import Rect

from hw.sound.tunes import Tune
from kiosk.model.machine.faults import FaultKind
from kiosk.model.machine.modes import Mode
from kiosk.screens.lobby.demonstration import Shot
from kiosk.screens.lobby.fault_panel import fault_panel
from kiosk.screens.lobby.lobby import Lobby, LobbyScreen
from kiosk.screens.lobby.programme import Programme
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, YELLOW
from kiosk.ui.geometry import inset, left_of, top_of, trimmed
from kiosk.ui.measures import GAP, HELP_ROOM, LARGE, MARGIN, SCREEN, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import FRAME, Toolkit
from kiosk.ui.window import progress_bar

_FOOT = trimmed(SCREEN, top=STAGE.height)
_MERE_NEWS = FaultKind.BOOT_NOTICE, FaultKind.STORE_REPAIRED
_FAULT_SECONDS = 6
_DRIFT = 0.25  # seconds between steps of the invitation, which drifts to prevent burn-in
_DRIFT_STEPS = 100  # steps from one side to the other
_INVITATION_HEIGHT = 32


class AttractScreen(LobbyScreen):
    """A screen that shows each shot of the programme for its time, until a button goes down."""

    name = "attract"
    shows_pointer = False

    def __init__(
        self,
        ui: Toolkit,
        lobby: Lobby,
        programme: Programme,
        updating: Callable[[], int | None],
    ) -> None:
        """Start the programme.

        `updating` returns the progress of a software update, or None if none is under way.
        """
        super().__init__(ui, lobby)
        self._updating = updating
        self.programme, self._shots = programme, programme.shots()
        self._shot, self._until = Shot([], 0), self.clock.now

    @property
    def music(self) -> Tune | None:
        return None if self.modes.dark else self._shot.music

    def narration(self) -> str:
        return self.coin_slot.invitation()

    def covered(self) -> None:
        self.programme.stop()

    @property
    def busy(self) -> bool:
        return not self.modes.dark and self._shot.seconds <= FRAME

    @property
    def due(self) -> float:
        moving = inf if self.modes.dark else min(self._until, self.clock.now + _DRIFT)
        return min(moving, super().due)

    def tick(self) -> None:
        if not self.modes.dark and self.clock.now >= self._until:
            self._shot = next(self._shots)
            self._until = self.clock.now + self._shot.seconds
        super().tick()

    def picture(self) -> Iterator[Sprite]:
        if self.modes.dark:
            return
        yield from self._shot.sprites
        yield from self._one_fault()
        yield panels.block(_FOOT, BLACK)
        if (progress := self._updating()) is not None:
            yield from progress_bar(inset(_FOOT, GAP), progress, self._("Updating"))
            return
        words, price = self.coin_slot.invitation(), self.coin_slot.price_words()
        if not self.coin_slot.shows_price or price == words:
            yield self._drifting(words, _FOOT, YELLOW, LARGE)
        else:
            yield self._drifting(words, top_of(_FOOT, _INVITATION_HEIGHT), YELLOW, LARGE)
            yield self._drifting(price, trimmed(_FOOT, top=_INVITATION_HEIGHT), WHITE, 1)

    def _drifting(self, words: str, line: Rect, colour: int, scale: int) -> Sprite:
        """Return a label that drifts from side to side along `line`.

        Every line moves by the same share of its spare room, so that the lines move together.
        """
        line = inset(line, MARGIN, 0) if scale * text.width(words) < HELP_ROOM - MARGIN else line
        box = left_of(line, scale * text.width(words))
        share = abs(int(self.clock.now / _DRIFT) % (2 * _DRIFT_STEPS) / _DRIFT_STEPS - 1)
        box.x += round(share * max(line.width - box.width, 0))
        return text.label(words, box.clip(line), colour, scale=scale)

    def _one_fault(self) -> Iterator[Sprite]:
        """Draw one of the faults that need somebody's attention, showing each in turn."""
        if faults := [each for each in self.faults.for_players if each.kind not in _MERE_NEWS]:
            turn = int((self.clock.now - self.modes.entered_at) / _FAULT_SECONDS)
            bottom = STAGE.bottom - 3 * GAP - turn % 4 * GAP  # the panel moves to prevent burn-in
            yield from fault_panel([faults[turn % len(faults)]], bottom, self._)

    def press(self, press: Press) -> None:
        """Go to the main options at once, unless the press may become a request for the PIN."""
        super().press(press)
        if not self.held_for_pin:
            self.modes.enter(Mode.MENU)
