"""The line above the buttons: a notice, or else a word on what is under the pointer."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from kiosk.model.machine.faults import Faults
from kiosk.model.money.credits import Credits
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.wording import credit_count, fault_words
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, GOLD, MAROON, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.geometry import bottom_of, inset, right_of, trimmed
from kiosk.ui.measures import GAP, HELP_LINE, MEDIUM
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_ROOM = inset(HELP_LINE, GAP, 0).move(0, -1)


class HelpLine:
    """The help line, which chooses and draws its own words and the figure at its end."""

    def __init__(
        self,
        ui: Toolkit,
        faults: Faults,
        credits: Credits,
        setup: PlayerSetup,
        alarm: Callable[[], str],
    ) -> None:
        """Set the line up. Any words that `alarm` returns come before all others."""
        self._alarm = alarm
        self._, self._notice, self._mouse = ui.translator, ui.notice, ui.mouse
        self._faults, self._credits, self._setup = faults, credits, setup

    def dismiss(self) -> None:
        """Take away the notice or fault that is showing, as it has been read."""
        if self._notice.words:
            self._notice.show("")
        elif self._faults.unread:
            self._faults.unread.popleft()

    def _words(self, screen: Screen) -> tuple[str, int, int] | None:
        """Return the line's text, its colour and its background, or None if it is hidden."""
        if alarm := self._alarm():
            return alarm, YELLOW, MAROON
        if self._notice.words:
            return self._notice.words, YELLOW, MAROON if self._notice.warns else BLUE
        if unread := self._faults.unread:
            return text.shorten(fault_words(unread[0], self._), _ROOM.width), YELLOW, MAROON
        if announcement := screen.announcement():
            return announcement, YELLOW, NAVY
        if not self._setup.settings.help_bar:
            return None
        target = screen.target_at(self._mouse.at)
        words = screen.help_on(target) if target and self._mouse.is_over(target.rect) else ""
        return words or screen.caption(), WHITE, BLACK

    def draw(self, screen: Screen) -> Iterator[Sprite]:
        """Draw the line, which grows upwards for words that need more than one row."""
        line = self._words(screen)
        credits = credit_count(self._credits.balance, self._) if self._credits.price else ""
        figure = credits or screen.counter()
        scale = MEDIUM if self._setup.settings.large else 1
        strip = bottom_of(HELP_LINE, text.height(scale))
        plate = right_of(strip, text.width(figure, scale) + 2 * GAP)
        if line:
            words, ink, ground = line
            is_crowding = ground == BLACK  # plain help gets no second row, which would cover things
            fits = text.width(words, scale) <= _ROOM.width or not is_crowding
            *upper, last = _rows(words, size := scale if fits else 1)
            figure = figure if text.width(last, size) + plate.width <= _ROOM.width else ""
            room = inset(strip, GAP, 0).move(0, -1)
            yield panels.block(trimmed(strip, top=-strip.height * len(upper)), ground)
            for number, row in enumerate(upper, -len(upper)):
                yield text.label(row, room.move(0, strip.height * number), ink, scale=size)
            yield text.label(
                last, trimmed(room, right=plate.width if figure else 0), ink, scale=size
            )
        if figure:
            yield panels.block(plate, GOLD if credits else NAVY)
            yield text.label(figure, plate.move(0, -1), BLACK if credits else SKY, scale=scale)


@lru_cache(maxsize=8)
def _rows(words: str, scale: float) -> list[str]:
    """Return the rows of a text, whose own lines share one row if they fit."""
    joined = words.replace("\n", " ")
    return (
        [joined]
        if text.width(joined, scale) <= _ROOM.width
        else text.wrap(words, _ROOM.width, scale)
    )
