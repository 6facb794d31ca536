"""The table of any game that a game file describes."""

from collections.abc import Iterator

from engine.cards import KING, SUITS, suit
from engine.described import DescribedGame
from engine.moves import Move
from engine.position import Position, kind
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.layout import ALTERNATES, BUILDS_UP, ONE_RANK, PARKS, Layout, View
from kiosk.screens.table.layouts.templates import arranged
from kiosk.screens.table.spot import Bundles, Spot
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BROWN, GOLD
from kiosk.ui.geometry import inset
from kiosk.ui.measures import SCREEN

_BUILDING = {
    "alternate": ALTERNATES,
    "colour": N_("down in the same colour"),
    "suit": N_("down in suit"),
    "rank": N_("down, in any suit"),
}
_SPACE_MARKS = {"king": "K", "none": "spent"}
_RESERVE_EDGE, _HOLE_EDGE = 2, 3
_LONG_COLUMN = 7  # cards, as dealt


class DescribedHand(Hand):
    """A hand whose click takes the first of two equal foundations, and prefers the same suit."""

    def best(self, grip: Grip) -> list[Move]:
        game, position, moves = self.play.game, self.play.position, super().best(grip)
        assert isinstance(game, DescribedGame)
        if home := [move for move in moves if move.builds or move.piles[1:] == ("waste",)]:
            return home[:1]
        own = suit(position.piles[grip.pile][-grip.size])
        joins = [m for m in moves if m.piles and suit(position.top(m.target) or "--") == own]
        if joins and game.rules.home == "suits":
            return [max(joins, key=lambda move: game.run(position, move.target))]
        return moves


class DescribedLayout(Layout):
    """A table whose places, marks and words all follow from the game's rules."""

    game: DescribedGame
    hand = DescribedHand

    def arrange(self) -> dict[str, Spot]:
        game, rules = self.game, self.game.rules
        self._choose_words()
        home = game.foundations or ("out" if rules.home == "suits" else "waste",)
        talon = ["stock"] * (rules.stock_size > 0) + ["waste"] * rules.has_waste
        hand = [*talon, *game.reserve, *game.singles]
        is_long = max(rules.columns) >= _LONG_COLUMN or not hand
        tall = rules.lift == "any" or rules.home == "suits" or (is_long and len(hand) < 2)
        places = arranged(game.columns, hand, home, rules.draw if rules.has_waste else 1, tall)
        return {pile: self._marked(pile, spot) for pile, spot in places.items()}

    def _choose_words(self) -> None:
        rules = self.game.rules
        self.lessons = {"t": _BUILDING.get(rules.build, ""), "c": PARKS, "waste": ONE_RANK}
        self.lessons["f"] = N_("up in suit") if rules.home == "card" else BUILDS_UP
        self.pile_help = {"out": N_("The suits that you have finished.")}
        if rules.stock == "columns":
            self.pile_help |= {"stock": N_("The stock: choose it to deal a card onto each column.")}

    def _marked(self, pile: str, spot: Spot) -> Spot:
        """Return a pile's spot with the picture on its empty place, and any count of its cards."""
        rules = self.game.rules
        match kind(pile):
            case "t":
                return spot._replace(mark=_SPACE_MARKS.get(rules.space, "plain"))
            case "f":
                return spot._replace(mark=SUITS[self.game.foundations.index(pile) % 4])
            case "c":
                return spot._replace(mark="cell")
            case "r":
                return spot._replace(mark=None, counted=rules.reserve[int(pile[1:]) - 1] > 1)
            case "stock":
                return spot._replace(mark="spent", counted=True)
            case "out":
                return spot._replace(counted=True, bundles=Bundles(KING))
        return spot

    def mirrored(self) -> dict[str, Spot]:
        """Return the spots for a left-handed player. The columns still read from the left."""
        block = super().mirrored()
        return {
            pile: block[pile] if spot.down else spot._replace(x=SCREEN.width - spot.x - spot.width)
            for pile, spot in self.spots.items()
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        """Set the reserve and the hole apart from the columns."""
        rules = self.game.rules
        for pile in filter(view.position.top, self.game.reserve):
            yield panels.block(inset(self.spots[pile].rect, -_RESERVE_EDGE), BROWN)
        if rules.home == "hole":
            yield panels.block(inset(self.spots["waste"].rect, -_HOLE_EDGE), GOLD)

    @property
    def turns_stock(self) -> bool:
        return True

    def in_play(self, position: Position, pile: str) -> bool:
        return kind(pile) != "r" or bool(position.piles[pile])

    def gives(self, pile: str) -> bool:
        return pile != "waste" or self.game.rules.has_waste
