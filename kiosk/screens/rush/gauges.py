"""The left of a Rush's bar: the clock, the chain, the points and the score to beat."""

from collections.abc import Iterator

from engine.play import LONGEST_CHAIN
from kiosk.model.play.rush_session import RushSession
from kiosk.ui import theme
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import (
    BLACK,
    BLUE,
    FELT,
    GOLD,
    GREEN,
    MAROON,
    NAVY,
    RED,
    SKY,
    WHITE,
    YELLOW,
)
from kiosk.ui.formats import duration
from kiosk.ui.geometry import beside, bottom_of, grid, inset, left_of, right_of, top_of
from kiosk.ui.measures import BAR, GAP, LARGE, LINE
from kiosk.ui.toolkit import Toolkit

LAST_SECONDS = 10
CLOCK = left_of(BAR, 72)
_CHAIN = beside(CLOCK, 152)
_POINTS = beside(_CHAIN, 92)
RIVAL = beside(_POINTS, 140)
_LINKS = grid(left_of(inset(_CHAIN, 5, 4), 7), LONGEST_CHAIN, LONGEST_CHAIN, (2, 0))
_HEAT = (GREEN,) * 3 + (YELLOW,) * 3 + (GOLD,) * 2 + (RED,) * 2


def alarm_colour(seconds: int) -> int:
    """Return the ground of the clock, which changes once a second near the end."""
    return NAVY if seconds > LAST_SECONDS else MAROON if seconds % 2 else RED


def gauges(rush: RushSession, seconds: int, ui: Toolkit) -> Iterator[Sprite]:
    yield panels.sunken(CLOCK, alarm_colour(seconds))
    yield text.label(duration(seconds), CLOCK, WHITE, shadow=BLACK, scale=LARGE)
    yield from _chain(rush.play.chain)
    yield panels.sunken(_POINTS)
    yield theme.gilded(str(rush.points), inset(_POINTS, GAP, 0))
    yield from _rival(rush, ui)


def _chain(length: int) -> Iterator[Sprite]:
    """Draw a bar for each link of the chain, each taller and hotter than the last."""
    yield panels.sunken(_CHAIN, MAROON if length == LONGEST_CHAIN else NAVY)
    for number, (link, colour) in enumerate(zip(_LINKS, _HEAT, strict=True)):
        yield panels.block(bottom_of(link, 10 + 2 * number), colour if number < length else BLUE)
    words, box = f"\N{MULTIPLICATION SIGN}{max(length, 1)}", right_of(inset(_CHAIN, 2, 0), 54)
    yield text.label(words, box, YELLOW if length > 1 else SKY, shadow=BLACK, scale=LARGE)


def _rival(rush: RushSession, ui: Toolkit) -> Iterator[Sprite]:
    _, rival, room = ui.translator, rush.rival, inset(RIVAL, GAP + 1, 3)
    leads = not rival and rush.has_rivals
    yield panels.sunken(RIVAL, FELT if leads else NAVY)
    if not rival:
        words = _("You lead!") if leads else _("Set the record!")
        yield text.label(words, room, YELLOW, shadow=BLACK)
        return
    turns = [number for number, row in enumerate(rush.state.earlier, 1) if row is rival]
    name = ui.shown_name(rival.name) or (_("Player {}").format(turns[0]) if turns else "")
    yield text.label(_("To beat"), top_of(room, LINE), SKY, "midleft")
    yield text.label(str(rival.points), top_of(room, LINE), YELLOW, "midright")
    yield text.label(text.shorten(name, room.width), bottom_of(room, LINE), WHITE, "midleft")
