"""Elfer's table: three rows of four in a tray, beside a list of the sets and the stock."""

from collections.abc import Iterator

from pygame import Rect

from engine.cards import JACK, KING, Card, rank
from engine.games.elfer import PLACES
from engine.position import Position
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import SetHand
from kiosk.screens.table.layout import STOCK, Layout, View
from kiosk.screens.table.spot import Spot, block
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, YELLOW
from kiosk.ui.geometry import below, inset, stack, top_of
from kiosk.ui.measures import LINE, MARGIN, RIM

_SETS = *((rank, 11 - rank) for rank in range(1, 6)), range(JACK, KING + 1)
_PANEL = Rect(404, 10, 200, 170)
_FOOT_Y = 208


class ElferLayout(Layout):
    lessons = {"out": N_("that is a set")}
    hand = SetHand

    def arrange(self) -> dict[str, Spot]:
        return block(PLACES, Spot(x=56, y=22), columns=4, gap=(21, 17)) | {
            "out": Spot(x=424, y=_FOOT_Y, label=N_("Taken {}")),
            "stock": Spot(x=528, y=_FOOT_Y, mark="spent", label=STOCK),
        }

    def in_play(self, position: Position, pile: str) -> bool:
        return pile in PLACES

    def needs(self, cards: list[Card]) -> list[int]:
        ranks = [*map(rank, cards)]
        if all(each >= JACK for each in ranks):
            return [each for each in range(JACK, KING + 1) if each not in ranks]
        return [11 - ranks[0]] if len(ranks) == 1 else []

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        panel = self.sided(_PANEL)
        head = top_of(inset(panel, MARGIN, LINE), LINE)
        lines = stack(below(head, LINE, gap=LINE // 2), len(_SETS), gap=3)
        yield self.tray(inset(self.around("t"), -3 * RIM))
        yield theme.panel(panel)
        yield text.label(_("Sets to take"), head, YELLOW, shadow=BLACK)
        for ranks, line in zip(_SETS, lines, strict=True):
            yield text.label(" + ".join(map(self.settings.sign, ranks)), line, WHITE)
        yield text.label(_("Use up the stock to win."), below(lines[-1], LINE, gap=MARGIN), YELLOW)
