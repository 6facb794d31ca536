"""The picture of one table of high scores."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.model.scores.tables import TOP, Ranking, Score
from kiosk.screens.shared.medals import place_mark
from kiosk.screens.table.layouts import option_names, title_of
from kiosk.ui import theme
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, duration, short_date
from kiosk.ui.geometry import beside, inset, left_of, stack, top_of
from kiosk.ui.measures import GAP, WIDE_GAP

_TITLE_HEIGHT, _HEAD_HEIGHT, _ROW_HEIGHT = 36, 22, 38
_COLUMNS: tuple[tuple[int, text.Align], ...] = (
    (18, "center"),  # place
    (106, "midleft"),  # name
    (58, "midright"),  # score or time
    (52, "midright"),  # what breaks a tie: time or moves
    (92, "midright"),  # deal
    (92, "midright"),  # date
)


def _head(sheet: Rect) -> Rect:
    """Return the rectangle of the column headings."""
    return top_of(inset(sheet, WIDE_GAP + 2, 0), _HEAD_HEIGHT).move(0, _TITLE_HEIGHT)


def row_rects(sheet: Rect) -> list[Rect]:
    """Return the rectangle of each row of a table that is drawn on `sheet`."""
    return stack(top_of(_head(sheet), _ROW_HEIGHT).move(0, _HEAD_HEIGHT), TOP, gap=1)


def _cells(words: Sequence[str], row: Rect, colour: int) -> Iterator[Sprite]:
    """Draw one row's words, each in its column."""
    cell, spare = left_of(row, 0), row.width - sum(width for width, _ in _COLUMNS)
    for word, (width, align) in zip(words, _COLUMNS, strict=False):
        cell = beside(cell, width + spare // len(_COLUMNS))
        yield text.label(word, cell, colour, align)


def _words(row: Score, _: Translator) -> list[str]:
    """Return the text of each column for one score, apart from its place."""
    time = NOTHING if row.timed is False else duration(row.seconds)
    merit = [time, str(row.moves)] if row.score is None else [str(row.score), time]
    return [row.name or NOTHING, *merit, str(row.deal), short_date(row.date, _)]


def result_of(row: Score) -> str:
    """Return what a row ranks by: its score, or its time if it has none."""
    return duration(row.seconds) if row.score is None else str(row.score)


def table_title(ranking: Ranking, _: Translator) -> str:
    kinds = [_("Deal of the day")] if ranking.daily else option_names(ranking.game, _)
    return " • ".join([title_of(ranking.game.name, _), *kinds])


def score_table(
    sheet: Rect,
    ranking: Ranking,
    rows: Sequence[Score],
    _: Translator,
    own: Score | None = None,
    first_place: int = 1,
) -> Iterator[Sprite]:
    """Draw one page of a high score table, with the player's `own` row in gold."""
    game = ranking.game
    yield text.label(table_title(ranking, _), top_of(sheet, _TITLE_HEIGHT + GAP), YELLOW)
    if not rows:
        how = (
            _("Any score puts your name here.")
            if game.scored
            else _("A win with no help puts your name here.")
        )
        yield from theme.invitation(inset(sheet, 2 * WIDE_GAP), _("Be the first!"), how)
        return
    merit = [_("Score"), _("Time")] if game.scored else [_("Time"), _("Moves")]
    deal = _.pgettext("before its number", "Deal")
    yield from _cells(["", _("Name"), *merit, deal, _("Date")], _head(sheet), SKY)
    for index, rect in enumerate(row_rects(sheet)):
        row = rows[index] if index < len(rows) else None
        words = ["", *(_words(row, _) if row else ())]
        yield panels.rule_above(rect, BLUE)
        yield from place_mark(
            first_place + index, left_of(rect, _COLUMNS[0][0]).move(-2, 0), bool(row)
        )
        yield from _cells(words, rect, GOLD if row and row == own else WHITE)
