"""The table's buttons, and the moves and time beside them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import NAVY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import BAR, Button, in_a_row
from kiosk.wording import duration

if TYPE_CHECKING:
    from kiosk.table.screen import Table

_STATUS = Rect(BAR.right - 136, BAR.y + 3, 133, BAR.height - 5)
_BUTTONS = Rect(1, BAR.y + 1, _STATUS.x - 3, BAR.height - 1)


def buttons(table: "Table") -> list[Button]:
    app, play = table.app, table.play
    undo = table.undo if play.moves else None
    row = [
        Button("menu", _("Menu"), app.show_menu, _("The main options. This game waits for you.")),
        Button("new", _("New"), app.deal, _("Shuffle, and deal a new game.")),
        Button("replay", _("Replay"), app.replay, _("Play the same deal again.")),
        Button("undo", _("Undo"), undo, _("Take back the last move.")),
    ]
    return in_a_row(row, _BUTTONS)


def status(table: "Table") -> Iterator[Sprite]:
    room = _STATUS.inflate(-8, 0)
    time = duration(table.session.seconds) if table.app.settings.time_counter else ""
    count = len(table.play.moves)
    moves = _("Moves {}").format(count)
    if text.width(f"{moves} {time}") > room.width:
        moves = str(count)
    yield panels.sunken(_STATUS, NAVY)
    yield text.label(moves, room, WHITE, "midleft")
    yield text.label(time, room, YELLOW, "midright")
