"""The bands above and below the game on a monitor that is turned on its side."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import Rect, Surface

from kiosk.model.machine.modes import Modes
from kiosk.model.play.selection import GameSelection
from kiosk.model.scores.tables import HighScores
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.screens.table.layouts import title_of
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, blank
from kiosk.ui.formats import duration
from kiosk.ui.geometry import bottom_of, inset, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN, RIM, SCREEN
from kiosk.ui.toolkit import Toolkit

_HEADING = LARGE * LINE + MARGIN
_STRIP = LARGE * LINE + 2 * (RIM + GAP)


class Marquee:
    """The two bands that fill an upright monitor.

    The upper band has the title picture and the price. The lower band has the rules of the game
    last played, and today's best result in it.
    """

    def __init__(
        self,
        ui: Toolkit,
        slot: CoinSlot,
        selection: GameSelection,
        scores: HighScores,
        modes: Modes,
    ) -> None:
        self._, self._slot, self._shown_name = ui.translator, slot, ui.shown_name
        self._selection, self._scores, self._modes = selection, scores, modes

    def pictures(self, height: int) -> tuple[Surface, Surface]:
        """Return the upper and the lower band, each `height` pixels high.

        The same Surface objects are returned for as long as their contents stay the same.
        """
        if self._modes.dark:
            return _dark(height), _dark(height)
        from kiosk.screens.help.rules_page import page_on  # imported late, for a quick start

        _, name = self._, self._selection.last_played.name
        rules = tuple(page_on(name, _).section(_("Rules")))
        above = _above(height, self._slot.price_words())
        return above, _below(height, title_of(name, _), rules, self._best())

    def _best(self) -> str:
        """Return the line about today's best result in the game last played."""
        _, best = self._, self._scores.best_today(self._selection.last_played)
        if not best:
            return _("Today's best: be the first!")
        merit = duration(best.seconds) if best.score is None else best.score
        return _("Today's best: {}").format(f"{merit} {self._shown_name(best.name)}".strip())


@lru_cache(maxsize=1)
def _dark(height: int) -> Surface:
    return blank((SCREEN.width, height), BLACK)


def _strip(words: str, box: Rect) -> Iterator[Sprite]:
    """Draw one line of text on a tray, in large letters if they fit."""
    yield from (theme.panel(box), theme.gilded(words, inset(box, RIM + GAP)))


@lru_cache(maxsize=1)
def _above(height: int, price: str) -> Surface:
    """Return the upper band: the title picture and the price."""
    band = blank((SCREEN.width, height), BLACK)
    band.blit(*theme.scenery("title"))
    band.fblits([*_strip(price, bottom_of(band.get_rect(), _STRIP))])
    return band


@lru_cache(maxsize=1)
def _below(height: int, title: str, rules: tuple[str, ...], best: str) -> Surface:
    """Return the lower band: today's best, the game's title, and as many rules as fit."""
    band = blank((SCREEN.width, height), BLACK)
    sheet = trimmed(band.get_rect(), top=_STRIP + 2 * GAP)
    room = inset(sheet, 3 * MARGIN, RIM + GAP)
    body = trimmed(room, top=_HEADING)
    closer = ("\n".join(rules[:count]) for count in range(len(rules), -1, -1))
    settings = (text.wrap(words, body.width) for words in ["\n\n".join(rules), *closer])
    lines = next((each for each in settings if len(each) * LINE_PITCH <= body.height), [])
    band.fblits(
        [
            *_strip(best, top_of(band.get_rect(), _STRIP).move(0, GAP)),
            theme.panel(sheet),
            *theme.winged(title, top_of(room, _HEADING)),
            *text.paragraph("\n".join(lines), body, WHITE),
        ]
    )
    return band
