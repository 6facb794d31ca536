from collections.abc import Iterator

from pygame import Rect

from engine.cards import rank
from engine.games.pyramid import PLACES, ROWS, is_free
from engine.position import Position
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GREY, NAVY, SKY, WHITE, YELLOW
from kiosk.language import N_, _
from kiosk.table.hand import COUNT, CountHand
from kiosk.table.layout import STOCK, WASTE, Layout, View
from kiosk.table.spot import Placed, Spot
from kiosk.wording import tally_lines

_FAN = 31


class Table(Layout):
    title = N_("Pyramid")
    goal = N_("Take kings, and pairs that total 13, until no card is left.")
    hand = CountHand
    options = {
        "redeals": (
            N_("Allow redeals"),
            N_("Pyramid: Relaxed lets you go through the stock again, for fewer points."),
            {False: N_("Standard"), True: N_("Relaxed")},
        )
    }

    def arrange(self) -> dict[str, Spot]:
        pyramid = {
            place: Spot(180 - 29 * row + 58 * column, 5 + 38 * row, mark=None)
            for row, places in enumerate(ROWS)
            for column, place in enumerate(places)
        }
        return pyramid | {
            COUNT: Spot(432, 131, width=55 + _FAN),
            "out": Spot(560, 131),
            "waste": Spot(432, 231, label=WASTE, across=_FAN, shows=2, width=55 + _FAN),
            "stock": Spot(560, 231, "spent", STOCK),
        }

    def shows_faces(self, position: Position, pile: str) -> bool:
        if pile in PLACES:
            return self.settings.face_up or is_free(position, pile)
        return pile != "stock"

    def lift(self, card: Placed, order: int) -> Placed:
        count = self.spots[COUNT]
        return Placed(card.card, COUNT, order, (count.x + order * _FAN, count.y), face_up=True)

    def in_play(self, position: Position, pile: str) -> bool:
        return pile not in PLACES or (bool(position.piles[pile]) and is_free(position, pile))

    def decorate(self, view: View) -> Iterator[Sprite]:
        count = sum(rank(card.card) for card in view.cards if card.pile == COUNT)
        for box, name, number in (
            (Rect(422, 112, 112, 16), _("Card Count"), count),
            (Rect(540, 112, 94, 16), _("Score"), view.position.score),
        ):
            box = self.sided(box)
            yield panels.plate(box)
            yield text.label(name, box.inflate(-8, 0), GREY, "midleft")
            yield text.label(str(number), box.inflate(-8, 0), YELLOW, "midright")
        panel = self.sided(Rect(420, 3, 216, 105))
        yield panels.tray(panel, NAVY)
        line = Rect(panel.x + 12, panel.y + 8, panel.width - 24, text.LINE)
        rules = self.options["redeals"][2][self.game.options["redeals"]]
        yield text.label(f"{_(self.title)}: {_(rules)}", line, YELLOW, shadow=BLACK)
        for row, (name, value) in enumerate(tally_lines(view.tally), 1):
            yield text.label(name, line.move(0, 15 * row), SKY, "midleft")
            yield text.label(value, line.move(0, 15 * row), WHITE, "midright")
