"""The table's buttons, and beside them the deal number, moves and time."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, NAVY, SKY, WHITE, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import BAR, Button, in_a_row
from kiosk.screens.pause import Pause
from kiosk.screens.typing import DealEntry
from kiosk.wording import NOTHING, duration

if TYPE_CHECKING:
    from kiosk.table.screen import Table

_STATUS = BAR.move_to(width=132).move_to(right=BAR.right)
_LAMP = _STATUS.move_to(width=18).move_to(right=_STATUS.x)
_BUTTONS = Rect(1, BAR.y + 1, _STATUS.x - 2, BAR.height - 1)


def _deal_button(table: "Table") -> Button:
    words = _("Type in the number of a deal to play.")
    return Button("deal", "", table.app.opener(DealEntry), words, _STATUS, bare=True)


def _history(table: "Table") -> list[Button]:
    undo, redo = table.undo if table.play.moves else None, table.redo if table.play.undone else None
    return [
        Button("undo", _("Undo"), undo, _("Take back the last move.")),
        Button("redo", _("Redo"), redo, _("Make the move again that you took back.")),
    ]


def _advice(table: "Table") -> list[Button]:
    coach, playing = table.coach, table.session.status == "playing"
    hint = Button("hint", _("Hint"), coach.hint if playing else None, _("Show a good move."))
    if coach.verdict == "unwinnable":
        words = _("Go back to the last position that is known to be winnable.")
        return [hint, Button("rewind", _("Rewind"), coach.rewind, words)]
    words = _("The machine plays the win out, until you press a button.")
    return [
        hint,
        Button("show", _("Show me"), coach.show if playing else None, words, lit=coach.showing),
    ]


def _cheat(table: "Table") -> Button:
    words = _("Lets a card go where the rules forbid. The game then reaches no high score.")
    return Button("cheat", _("Cheat"), table.toggle_cheat, words, lit=table.hand.cheating)


def buttons(table: "Table") -> list[Button]:
    app, offered = table.app, table.app.config.cabinet
    row = [
        Button("menu", _("Menu"), app.show_menu, _("The main options. This game waits for you.")),
        Button("new", _("New"), app.dealer.deal, _("Shuffle, and deal a new game.")),
        Button("replay", _("Replay"), app.dealer.replay, _("Play the same deal again.")),
        *(_history(table) if offered.undo else ()),
        *(_advice(table) if offered.hints else ()),
        *([_cheat(table)] if offered.cheat else ()),
        Button("pause", _("Pause"), app.opener(Pause), _("Hide the cards, and stop the clock.")),
        Button("help", _("Help"), app.show_help, _("How to play this game.")),
    ]
    room = _BUTTONS.move_to(width=_BUTTONS.width - _LAMP.width * table.coach.lamp_lit)
    return [*in_a_row(row, room), _deal_button(table)]


def _lamp(verdict: str | None) -> Iterator[Sprite]:
    """It has a sign as well as a colour, for those who cannot tell red from green."""
    yield panels.block(_LAMP, NAVY)
    yield picture(f"lamp/{verdict or 'unknown'}"), (_LAMP.x + 2, _LAMP.centery - 8)


def status(table: "Table") -> Iterator[Sprite]:
    upper = Rect(_STATUS.x + 4, _STATUS.y - 1, _STATUS.width - 7, text.LINE)
    lower = upper.move(0, 12)
    time = duration(table.session.seconds) if table.app.settings.time_counter else ""
    if (left := table.session.seconds_left) is not None:
        time = f"-{duration(ceil(left))}"
    if table.coach.lamp_lit:
        yield from _lamp(table.coach.verdict)
    moves = _("Moves {}").format(len(table.play.moves))
    if text.width(f"{moves} {time}") > lower.width:
        moves = str(len(table.play.moves))
    yield panels.block(_STATUS, BLUE if table.pointed_at(_deal_button(table)) else NAVY)
    yield text.label(_("Deal"), upper, SKY, "midleft")
    yield text.label(str(table.play.deal or NOTHING), upper, WHITE, "midright")
    yield text.label(moves, lower, SKY, "midleft")
    yield text.label(time, lower, YELLOW, "midright")
