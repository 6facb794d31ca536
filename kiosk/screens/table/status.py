"""The right end of the table's bar: the deal's grade and number, points and time, and the lamp."""

from collections.abc import Iterator
from math import ceil

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.model.play import deal_lists
from kiosk.model.play.session import Session
from kiosk.screens.shared.wording import grade_name
from kiosk.screens.table.figure import Figure
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.ega.sheet import picture
from kiosk.ui.formats import NOTHING, duration
from kiosk.ui.geometry import inset, right_of, top_of, trimmed
from kiosk.ui.measures import BAR, GAP, LARGE, LINE, WIDE_GAP

STATUS = right_of(BAR, 132)
_LAMP = right_of(trimmed(BAR, right=STATUS.width), 18)
_LAMP_AT = _LAMP.x + 2, _LAMP.centery - 8
_UPPER_LINE = top_of(trimmed(STATUS, left=GAP, top=3, right=GAP), LINE)
_LOWER_LINE = _UPPER_LINE.move(0, LINE + 1)


def room_for_buttons(lamp: bool) -> Rect:
    """Return the part of the bar that the status and the lamp leave free."""
    return trimmed(BAR, right=STATUS.width + (_LAMP.width if lamp else 0))


def lamp_sprites(verdict: str | None) -> Iterator[Sprite]:
    """Draw the lamp that says whether the game can still be won.

    The lamp has a sign as well as a colour, for players who cannot tell red from green.
    """
    yield picture(f"lamp/{verdict or 'unknown'}"), _LAMP_AT


def public_status(session: Session, figure: Figure, _: Translator) -> Iterator[Sprite]:
    """Draw the one figure that a stranger watches, with any paid time that is left."""
    left, room = session.seconds_left, inset(STATUS, WIDE_GAP, 0)
    time = "" if left is None else _("{} left").format(duration(ceil(left)))
    name = figure.name
    yield panels.sunken(STATUS)
    yield text.label(name, _UPPER_LINE.move(2, 0 if time else 8), SKY, "midleft")
    yield text.label(time, _LOWER_LINE.move(2, 0), WHITE, "midleft")
    value, spare = str(figure.value), room.width - max(text.width(name), text.width(time)) - GAP
    scale = LARGE if LARGE * text.width(value) <= spare else 1
    yield text.label(value, room, YELLOW, "midright", BLACK, scale)


def status_sprites(
    session: Session, figure: Figure, timed: bool, lit: bool, _: Translator
) -> Iterator[Sprite]:
    """Draw the deal's grade and number, the points, and the time taken or the paid time left."""
    play = session.play
    time = duration(session.seconds) if timed else ""
    if (left := session.seconds_left) is not None:
        time = f"-{duration(ceil(left))}"
    points = figure.words()
    if text.width(f"{points} {time}") > _LOWER_LINE.width:
        points = str(figure.value)
    yield panels.sunken(STATUS, BLUE if lit else NAVY)
    grade = deal_lists.grade_of(play.game, play.deal or 0)
    kind = grade_name(grade, _) if grade else _.pgettext("before its number", "Deal")
    kind = _("Today") if session.progress.day and not session.progress.late else kind
    yield text.label(kind, _UPPER_LINE, SKY, "midleft")
    number = f"#{play.deal}" if grade else str(play.deal or NOTHING)
    yield text.label(number, _UPPER_LINE, WHITE, "midright")
    yield text.label(points, _LOWER_LINE, SKY, "midleft")
    yield text.label(time, _LOWER_LINE, YELLOW, "midright")
