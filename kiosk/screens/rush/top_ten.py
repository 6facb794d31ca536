"""The picture of a Rush's top ten."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from kiosk.i18n.translator import N_, Translator
from kiosk.model.scores.rush import TOP_TEN, Period, RushScore
from kiosk.screens.shared.medals import place_mark
from kiosk.ui import theme
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, SKY, WHITE
from kiosk.ui.formats import NOTHING, short_date
from kiosk.ui.geometry import left_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, MARGIN

PERIOD_NAMES: dict[Period, str] = {
    "today": N_("Today"),
    "month": N_("This month"),
    "ever": N_("All time"),
}
_PLACE_WIDTH, _DATE_WIDTH = 16, 92


def top_ten(
    room: Rect, rows: Sequence[RushScore], _: Translator, dated: bool, own: RushScore | None = None
) -> Iterator[Sprite]:
    """Draw a top ten inside `room`, with the player's `own` row in gold."""
    if not rows:
        yield from theme.invitation(room, _("Be the first!"), _("Any score puts your name here."))
        return
    for index, line in enumerate(stack(top_of(room, room.height // TOP_TEN), TOP_TEN)):
        if index:
            yield panels.rule_above(line, BLUE)
        yield from place_mark(index + 1, left_of(line, _PLACE_WIDTH), index < len(rows))
        if index < len(rows):
            row, colour = rows[index], GOLD if rows[index] == own else WHITE
            middle = trimmed(line, left=_PLACE_WIDTH + MARGIN, right=_DATE_WIDTH * dated)
            name_room = middle.width - text.width(str(row.points)) - GAP
            yield text.label(
                text.shorten(row.name or NOTHING, name_room), middle, colour, "midleft"
            )
            yield text.label(str(row.points), middle, colour, "midright")
            if dated:
                yield text.label(short_date(row.date, _), line, SKY, "midright")
