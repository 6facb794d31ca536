"""Pyramid's table: the pyramid, the statistics, and the Card Count, where a chosen card waits."""

from collections.abc import Iterator

from pygame import Rect

from engine.cards import KING, Card, rank
from engine.games.pyramid import PLACES, ROWS, is_free
from engine.moves import Move, take
from engine.position import Position
from hw.declaration import Words
from kiosk.i18n.translator import N_, Translator
from kiosk.model.scores.statistics import Tally
from kiosk.screens.shared.wording import tally_lines
from kiosk.screens.table.hand import Grip, SetHand
from kiosk.screens.table.layout import STOCK, WASTE, Layout, View
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.spot import FAN, Spot
from kiosk.ui.cards import PlacedCard
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, GREY, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.formats import titled
from kiosk.ui.geometry import beside, inset, top_of
from kiosk.ui.measures import CARD_WIDTH, GAP, LINE, LINE_PITCH, MARGIN, PLATE_HEIGHT, RIM, WIDE_GAP

_COUNT = "count"  # a place on the screen, not a pile of the game

_APEX_X, _APEX_Y = 180, 2
_ACROSS, _DOWN = CARD_WIDTH + 3, 37  # from card to card in the pyramid
# The coordinates of the four places beside the pyramid.
_NEAR_X, _FAR_X, _UPPER_Y, _LOWER_Y = 432, 560, 129, 224
_STATISTICS = Rect(420, 3, 216, 105)
_COUNT_PLATE = Rect(422, _STATISTICS.bottom + GAP, 112, PLATE_HEIGHT)
_SCORE_PLATE = beside(_COUNT_PLATE, 94, WIDE_GAP)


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
        yield from self._plate(_COUNT_PLATE, _("Card Count"), count)
        if view.tally:
            yield from self._plate(_SCORE_PLATE, _("Score"), view.position.score)
            yield from self._statistics(view.tally, _)

    def _plate(self, rect: Rect, name: str, number: int) -> Iterator[Sprite]:
        """Draw a plate with a name on the left and a number on the right."""
        plate = self.sided(rect)
        yield panels.plate(plate)
        yield text.label(name, inset(plate, GAP, 0), GREY, "midleft")
        yield text.label(str(number), inset(plate, GAP, 0), YELLOW, "midright")

    def _statistics(self, tally: Tally, _: Translator) -> Iterator[Sprite]:
        """Draw the panel with the rules in force and the player's statistics."""
        panel = self.sided(_STATISTICS)
        line = top_of(inset(panel, 2 * RIM, MARGIN), LINE)
        rules = self.options["redeals"].names[self.game.options["redeals"]]
        yield panels.tray(panel, NAVY)
        yield text.label(
            titled(title_of(self.game.name, _), _(rules), _), line, YELLOW, shadow=BLACK
        )
        for row, (name, value) in enumerate(tally_lines(self.game, tally, _), 1):
            yield text.label(name, line.move(0, LINE_PITCH * row), SKY, "midleft")
            yield text.label(value, line.move(0, LINE_PITCH * row), WHITE, "midright")
