"""Pyramid's table: the pyramid, the pairs, and the Card Count, where a chosen card waits."""

from collections.abc import Iterator

from pygame import Rect

from engine.cards import KING, Card, rank
from engine.games.pyramid import PLACES, ROWS, is_free
from engine.moves import Move, take
from engine.position import Position
from hw.declaration import Words
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import Grip, SetHand
from kiosk.screens.table.layout import STOCK, WASTE, Layout, View
from kiosk.screens.table.spot import FAN, Spot
from kiosk.ui import theme
from kiosk.ui.cards import PlacedCard
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE, YELLOW
from kiosk.ui.geometry import below, grid, inset, left_of, top_of
from kiosk.ui.measures import CARD_WIDTH, GAP, LINE, MARGIN, PLATE_HEIGHT, RIM

_COUNT = "count"  # a place on the screen, not a pile of the game

_APEX_X, _APEX_Y = 180, 2
_ACROSS, _DOWN = CARD_WIDTH + 3, 37  # from card to card in the pyramid
# The coordinates of the four places beside the pyramid.
_NEAR_X, _FAR_X, _UPPER_Y, _LOWER_Y = 432, 560, 129, 224
_LEGEND = Rect(420, 6, 216, 96)
_COUNT_PLATE = Rect(422, _UPPER_Y - PLATE_HEIGHT - 2, 112, PLATE_HEIGHT)
_PAIRS = [(low, KING - low) for low in range(1, 7)]


class CardCountHand(SetHand):
    """Pyramid's hand: a clicked card waits at the Card Count, and a second one is tried with it."""

    shows_chosen_cards = True

    def places(self, grip: Grip) -> list[str]:
        return super().places(grip) if grip.pile == "stock" else [*super().places(grip), _COUNT]

    def drop(self, grip: Grip, place: str) -> Move | None:
        return self.click(grip) if place == _COUNT else super().drop(grip, place)

    def click(self, grip: Grip, plays: bool = True) -> Move | None:
        waiting = self.chosen[0] if self.chosen else None
        again = waiting == grip
        left = len(self.play.position.piles.get(grip.pile, ())) - again
        if waiting and self.cheating and not again and grip.pile != _COUNT:
            return super().drop(waiting, grip.pile)
        if grip.pile == "out" or left < 1:
            self.chosen = []
            return None
        if take(grip.pile) in self.legal and not waiting:
            self.chosen = [grip]
            return take(grip.pile)
        self.chosen.append(grip)
        return take(waiting.pile, grip.pile) if waiting else None


class PyramidLayout(Layout):
    lessons = {"out": N_("that makes 13")}
    hand = CardCountHand
    options = {
        "redeals": Words(
            N_("Allow redeals"),
            N_("Pyramid: Relaxed lets you go through the stock again, for fewer points."),
            names={False: N_("Standard"), True: N_("Relaxed")},
        )
    }
    pile_help = {
        **Layout.pile_help,
        _COUNT: N_("The Card Count: a card waits here for its partner. Choose it to send it back."),
    }

    def arrange(self) -> dict[str, Spot]:
        pyramid = {
            place: Spot(_APEX_X + _ACROSS * (2 * column - row) // 2, _APEX_Y + _DOWN * row, None)
            for row, places in enumerate(ROWS)
            for column, place in enumerate(places)
        }
        pair = CARD_WIDTH + FAN
        return pyramid | {
            _COUNT: Spot(_NEAR_X, _UPPER_Y, width=pair),
            "out": Spot(_FAR_X, _UPPER_Y),
            "waste": Spot(_NEAR_X, _LOWER_Y, label=WASTE, across=FAN, shows=2, width=pair),
            "stock": Spot(_FAR_X, _LOWER_Y, "spent", STOCK),
        }

    def shows_faces(self, position: Position, pile: str) -> bool:
        if pile in PLACES:
            return self.settings.face_up or is_free(position, pile)
        return pile != "stock"

    def lift(self, card: PlacedCard, order: int) -> PlacedCard:
        count = self.spots[_COUNT]
        return PlacedCard(card.card, _COUNT, order, (count.x + order * FAN, count.y), face_up=True)

    def in_play(self, position: Position, pile: str) -> bool:
        return pile not in PLACES or (bool(position.piles[pile]) and is_free(position, pile))

    def needs(self, cards: list[Card]) -> list[int]:
        return [KING - rank(cards[0])] if len(cards) == 1 and rank(cards[0]) < KING else []

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        count = sum(rank(card.card) for card in view.cards if card.pile == _COUNT)
        plate = self.sided(_COUNT_PLATE)
        yield panels.plate(plate)
        yield text.label(_("Card Count"), inset(plate, GAP, 0), WHITE, "midleft")
        yield text.label(str(count), inset(plate, GAP, 0), YELLOW, "midright")
        yield from self._legend(_)

    def _legend(self, _: Translator) -> Iterator[Sprite]:
        """Draw the panel with the ranks that make 13."""
        panel = self.sided(_LEGEND)
        head = top_of(inset(panel, 2 * RIM, MARGIN + 3), LINE)
        cells = grid(left_of(below(head, LINE, GAP), head.width // 3), len(_PAIRS), 3, (0, 3))
        yield theme.panel(panel)
        yield text.label(_("These make 13"), head, YELLOW, shadow=BLACK)
        for pair, cell in zip(_PAIRS, cells, strict=True):
            yield text.label(" + ".join(map(self.settings.sign, pair)), cell, WHITE)
        yield text.label(_("A king goes alone."), head.move_to(y=cells[-1].bottom + GAP), SKY)
