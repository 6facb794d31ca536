"""The still pictures of attract mode that say what the games are, and how one is played."""

from collections.abc import Iterator, Sequence

from kiosk.i18n.translator import Translator
from kiosk.screens.help.illustration import illustration
from kiosk.screens.help.rules_page import page_on
from kiosk.screens.shared.catalogue import about
from kiosk.screens.table.game_tile import TILE, game_tile
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE
from kiosk.settings.player import PlayerSettings
from kiosk.ui import theme
from kiosk.ui.buttons import Button
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, YELLOW
from kiosk.ui.geometry import centred, grid, inset, left_of, right_of, rows_for, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN
from kiosk.ui.page import HEADING, PAGE
from kiosk.ui.window import price_tag

_ABREAST, _SHOWN = 4, 8
_EXAMPLE = right_of(inset(PAGE, MARGIN, 0), 196).move(0, GAP)
_WORDS = left_of(_EXAMPLE.move_to(left=PAGE.left + MARGIN), 404)


def games_poster(offered: Sequence[str], turn: int, price: str, _: Translator) -> Iterator[Sprite]:
    """Draw some of the games on offer, different ones each turn, above any price."""
    count = len(offered)
    names = [offered[(turn * _SHOWN + n) % count] for n in range(min(_SHOWN, count))]
    rows = rows_for(len(names), _ABREAST)
    size = min(len(names), _ABREAST) * (TILE.width + MARGIN) - MARGIN, rows * (TILE.height + MARGIN)
    first = TILE.move_to(topleft=centred(size, trimmed(PAGE, bottom=44)).topleft)
    heading = _.ngettext("{} game of patience", "{} games of patience", count).format(count)
    yield theme.scenery("dusk")
    yield from theme.winged(heading, HEADING.move(0, MARGIN))
    for name, place in zip(names, grid(first, len(names), _ABREAST, (MARGIN, MARGIN)), strict=True):
        tile = Button(name, title_of(name, _, THUMBNAIL_SIZE[0]), None, rect=place)
        yield from game_tile(tile, theme.Face.PLAIN)
    if price:
        yield from price_tag(price, PAGE.bottom - MARGIN)


def lesson_poster(name: str, settings: PlayerSettings, _: Translator) -> Iterator[Sprite]:
    """Draw a game's goal and an example of a move, before that game is demonstrated."""
    topic, room = page_on(name, _), inset(_WORDS, 2 * MARGIN)
    body = trimmed(room, top=LINE + MARGIN, bottom=LINE + MARGIN)
    pitch = LARGE * LINE_PITCH
    lines = text.wrap(_(about(name).goal), body.width // LARGE)[: body.height // pitch]
    first = top_of(centred((body.width, len(lines) * pitch), body), pitch)
    yield theme.scenery("night")
    yield from theme.winged(title_of(name, _, PAGE.width // LARGE), HEADING)
    yield theme.panel(_WORDS)
    yield text.label(_("How to play"), top_of(room, LINE), YELLOW)
    for number, line in enumerate(lines):
        words = text.shorten(line, body.width // LARGE)
        yield text.label(words, first.move(0, number * pitch), WHITE, shadow=BLACK, scale=LARGE)
    yield text.label(_("Now watch a game."), top_of(room, LINE).move_to(bottom=room.bottom), YELLOW)
    yield from illustration(name, topic.picture, topic.caption, _EXAMPLE, settings)
