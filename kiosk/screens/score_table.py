"""Draws one table of high scores."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from engine.game import Game
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, GOLD, SKY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.books import option_names
from kiosk.storage.documents import Score
from kiosk.storage.results import TOP
from kiosk.table.layouts import layout_of
from kiosk.wording import NOTHING, duration, short_date

_TITLE, _HEAD, _ROW = 36, 22, 40
_COLUMNS: tuple[tuple[int, text.Align], ...] = (
    (30, "center"),
    (116, "midleft"),
    (76, "midright"),
    (66, "midright"),
    (102, "midright"),
    (100, "midright"),
)


def row_rect(sheet: Rect, place: int) -> Rect:
    return Rect(sheet.x + 6, sheet.y + _TITLE + _HEAD + place * _ROW, sheet.width - 12, _ROW - 1)


def _cells(words: Sequence[str], row: Rect, colour: int) -> Iterator[Sprite]:
    x = row.x
    for word, (width, align) in zip(words, _COLUMNS, strict=False):
        yield text.label(word, Rect(x, row.y, width, row.height), colour, align)
        x += width


def _words(row: Score) -> list[str]:
    merit = duration(row.seconds) if row.score is None else str(row.score)
    return [row.name or NOTHING, merit, str(row.moves), str(row.deal), short_date(row.date)]


def score_table(
    sheet: Rect, game: Game, rows: list[Score], daily: bool, own: Score | None = None
) -> Iterator[Sprite]:
    kinds = [_("Deal of the day")] if daily else option_names(game)
    title = " • ".join([_(layout_of(game.name).title), *kinds])
    yield text.label(title, sheet.move_to(height=_TITLE + 4), YELLOW)
    names = [
        "",
        _("Name"),
        _("Score") if game.scored else _("Time"),
        _("Moves"),
        _("Deal"),
        _("Date"),
    ]
    yield from _cells(names, row_rect(sheet, 0).move(0, -_HEAD).move_to(height=_HEAD), SKY)
    for place in range(TOP):
        rect, row = row_rect(sheet, place), rows[place] if place < len(rows) else None
        yield panels.block(rect.move_to(height=1).move(0, -1), BLUE)
        colour = GOLD if row and row == own else WHITE
        yield from _cells([str(place + 1), *(_words(row) if row else ())], rect, colour)
