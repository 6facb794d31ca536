"""A small chart of a player's last games: a bar for each, as high as its points."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.model.scores.statistics import RECENT
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, SKY, WHITE, YELLOW
from kiosk.ui.geometry import below, bottom_of, grid, inset, left_of, top_of, trimmed
from kiosk.ui.measures import GAP, LINE

_KEY_WIDTH, _BETWEEN = 94, 2


def results_chart(
    room: Rect, results: Sequence[tuple[int, bool]], rules: Sequence[str], _: Translator
) -> Iterator[Sprite]:
    """Draw a bar for each result, with the oldest on the left.

    Each result is a game's points and whether it was won. `rules` names the options that the games
    were played with.
    """
    heading = " • ".join([_("Points in your last games"), *rules])
    plot = trimmed(room, left=_KEY_WIDTH, top=LINE + GAP, bottom=1)
    most = max([1, *(points for points, _won in results)])
    yield text.label(text.shorten(heading, room.width), top_of(room, LINE), YELLOW, "midleft")
    yield panels.block(below(plot, 1), BLUE)
    if results:
        key = top_of(left_of(room, _KEY_WIDTH - GAP), LINE).move_to(y=plot.y)
        yield text.label(str(most), key, WHITE, "midright")
        for row, (words, colour) in enumerate([(_("Lost"), SKY), (_("Won"), GOLD)]):
            line = key.move_to(bottom=plot.bottom - row * LINE)
            yield panels.block(inset(left_of(line, LINE), GAP - 1).move(1 - GAP, 0), colour)
            yield text.label(words, trimmed(line, left=LINE - 2), WHITE, "midleft")
    first = left_of(plot, plot.width // RECENT - _BETWEEN)
    for (points, won), bar in zip(
        results, grid(first, RECENT, RECENT, (_BETWEEN, 0)), strict=False
    ):
        yield panels.block(
            bottom_of(bar, max(points * bar.height // most, 1)), GOLD if won else SKY
        )
