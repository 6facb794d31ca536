"""The greeting of a player who has signed in, with their streak, medals and waiting games."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.model.play.rewards import Rewards
from kiosk.screens.shared.wording import streak_words
from kiosk.settings.player import GRADES
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, YELLOW
from kiosk.ui.geometry import beside, bottom_of, inset, left_of, top_of
from kiosk.ui.measures import LINE, MARGIN, SCREEN

_HEIGHT, _COIN = 48, 16


def greeting(
    name: str, rewards: Rewards, waiting: int, top: int, _: Translator
) -> Iterator[Sprite]:
    """Draw a panel that is centred across the screen."""
    streak = rewards.today.streak
    parts = [streak_words(streak, _) if streak else _("Start a streak!")]
    parts += [_.ngettext("{} game waits", "{} games wait", waiting).format(waiting)] * bool(waiting)
    hello, news = _("Hello, {}!").format(name), " • ".join([*parts, ""])
    counts = [(grade, f"{rewards.medals.count(grade)} ") for grade in reversed(GRADES)]
    width = text.width(news) + sum(_COIN + text.width(count) for _grade, count in counts)
    panel = Rect(0, top, max(width, text.width(hello)) + 4 * MARGIN, _HEIGHT)
    room = inset(panel := panel.move_to(centerx=SCREEN.centerx), MARGIN)
    cell = left_of(bottom_of(room, LINE).move((room.width - width) // 2, -1), text.width(news))
    yield theme.panel(panel)
    yield text.label(hello, top_of(room, LINE), YELLOW, shadow=BLACK)
    yield text.label(news, cell, WHITE)
    for grade, count in counts:
        yield theme.centred_picture(f"coin/{grade}", cell := beside(cell, _COIN))
        yield text.label(count, cell := beside(cell, text.width(count)), WHITE)
