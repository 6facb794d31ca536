"""The score tables of a whole fleet, which have a venue beside each name."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, duration
from kiosk.ui.geometry import inset, left_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, LINE, MARGIN, RIM

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import FleetScore

_PLACE_WIDTH, _ON_A_SHEET = 16, 10


def reach_button(everywhere: bool, switch: Action, _: Translator) -> Button:
    """Return the button that switches between this cabinet's scores and the fleet's.

    The button is labelled with the table that it leads to, not the one on show.
    """
    if everywhere:
        return Button("here", _("Here"), switch, _("Show this cabinet's scores."))
    words = _("The scores of all cabinets. Moves are checked, but times cannot be.")
    return Button("everywhere", _("Everywhere"), switch, words)


def _result(row: "FleetScore") -> str:
    """Return a row's score as text, or its time if it has no score."""
    return duration(row.seconds) if row.score is None else str(row.score)


def venue_table(lines: Sequence[Rect], rows: Sequence["FleetScore"]) -> Iterator[Sprite]:
    """Draw one score on each of `lines`. The venues get the room that names and results leave."""
    rows = rows[: len(lines)]
    results = max((text.width(_result(row)) for row in rows), default=0) + MARGIN
    names = max((text.width(row.name or NOTHING) for row in rows), default=0) + MARGIN
    for index, line in enumerate(lines):
        if index:
            yield panels.rule_above(line, BLUE)
        yield text.label(str(index + 1), left_of(line, _PLACE_WIDTH), SKY, "midright")
        for row in rows[index : index + 1]:
            room = trimmed(line, left=_PLACE_WIDTH + MARGIN, right=results)
            venue = trimmed(room, left=names)
            yield text.label(row.name or NOTHING, room, WHITE, "midleft")
            yield text.label(text.shorten(row.venue, venue.width), venue, SKY, "midleft")
            yield text.label(_result(row), line, WHITE, "midright")


def venue_sheet(
    sheet: Rect, names: Sequence[str], rows: Sequence["FleetScore"], _: Translator
) -> Iterator[Sprite]:
    """Draw a fleet's table on a tray for attract mode, with `names` in its heading."""
    room = inset(sheet, RIM + 2 * MARGIN, RIM + GAP)
    yield theme.panel(sheet)
    yield text.label(" • ".join([_("Everywhere"), *names]), top_of(room, LINE), YELLOW)
    room = trimmed(room, top=LINE + MARGIN)
    yield from venue_table(stack(top_of(room, room.height // _ON_A_SHEET), _ON_A_SHEET), rows)
