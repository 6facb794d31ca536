"""The table in words, for speech. Only the cards that lie face up on the screen are ever named."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.moves import Move
from engine.position import Position, kind
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.shared.wording import card_name
from kiosk.screens.table.hand import Grip, Hand, SetHand
from kiosk.screens.table.hint_words import describe
from kiosk.screens.table.keys import Keys
from kiosk.screens.table.scene import Scene
from kiosk.screens.table.view import TableView
from kiosk.ui.cards import PlacedCard
from kiosk.ui.reading import sentences

_NAMES = {
    "stock": N_("Stock {}"),
    "waste": N_("Waste {}"),
    "out": N_("Taken {}"),
    "f": N_("Foundation {}"),
    "c": N_("Cell {}"),
    "r": N_("Reserve {}"),
    "t": N_("Column {}"),
}
_MOST_TOLD = 4  # of the moves that one gesture has made


class TableVoice:
    """The words for piles, moves and the whole table, and for what has changed on it."""

    def __init__(self, view: TableView, hand: Hand, keys: Keys, _: Translator) -> None:
        self._view, self._hand, self._play, self._keys, self._ = view, hand, hand.play, keys, _
        self._position, self._made = self._play.position, [*self._play.moves]
        self._chosen: list[Grip] = []
        self._numbered: dict[str, str] = {}  # the tableau's keys, as they were last spoken

    @property
    def _scene(self) -> Scene:
        return self._view.scene

    def _cards(self, position: Position) -> dict[str, list[PlacedCard]]:
        """Return the cards of each pile as the screen shows them, with none of them lifted."""
        piles: dict[str, list[PlacedCard]] = {pile: [] for pile in position.piles}
        for card in self._scene.layout.place(position, []):
            piles[card.pile].append(card)
        return piles

    def place(self, pile: str) -> str:
        """Return a pile's name. One of the tableau is named by the key that chooses it."""
        _, layout = self._, self._scene.layout
        if kind(pile) != "t":
            return _(_NAMES[kind(pile)]).format(pile.removeprefix(kind(pile))).strip()
        key = next(
            (key for key, each in self._keys.tableau(self._scene).items() if each == pile), ""
        )
        if pile not in layout.game.singles:
            return _(_NAMES["t"]).format(key.upper())
        name = _("Card {}").format(key.upper()) if key and self._play.position.piles[pile] else ""
        if self._overlaps:
            return name
        spots = [spot for each, spot in layout.spots.items() if kind(each) == "t"]
        here = layout.spots[pile]
        row = len({spot.y for spot in spots if spot.y <= here.y})
        number = sum(spot.y == here.y and spot.x <= here.x for spot in spots)
        where = _("row {row}, place {number}").format(row=row, number=number)
        return f"{name}, {where}" if name else where.capitalize()

    def _count(self, count: int) -> str:
        return self._.ngettext("{} card", "{} cards", count).format(count)

    def pile(self, grip: Grip, whole: bool = False) -> str:
        """Return a pile's name and the card that a grip lifts, or with `whole` all that show."""
        _, cards = self._, self._cards(self._play.position).get(grip.pile)
        if cards is None:
            return ""
        spot, shown = self._scene.layout.spots[grip.pile], [each for each in cards if each.face_up]
        if not shown:
            words = self._count(len(cards)) if cards else _("empty")
            return f"{self.place(grip.pile)}: {words}"
        is_spread = whole and (spot.down or spot.across)
        parts = [
            card_name(each.card, _)
            for each in (shown[-spot.shows :] if is_spread else shown[-grip.size :][:1])
        ]
        if grip.size > 1:
            parts.append(_("with {} on it").format(self._count(grip.size - 1)))
        if hidden := len(cards) - len(shown):
            parts.insert(0 if whole else len(parts), _("{} face down").format(hidden))
        return f"{self.place(grip.pile)}: {', '.join(parts)}"

    @property
    def _overlaps(self) -> bool:
        """Whether the tableau is of single cards that cover each other, as in Pyramid."""
        game = self._play.game
        return bool(game.hidden(self._play.start)) and "t1" in game.singles

    def table(self) -> str:
        """Return every pile that is in play, with the tableau in the order of its keys."""
        scene, piles = self._scene, self._play.position.piles
        tableau = [pile for pile in piles if kind(pile) == "t"]
        shown = [pile for pile in piles if pile in scene.layout.spots and pile not in tableau]
        rest = [pile for pile in shown if pile != "out" and (piles[pile] or kind(pile) != "f")]
        free = self._keys.tableau(scene).values() if self._overlaps else tableau
        words = [
            self.pile(Grip(pile), whole=True) for pile in [*filter(scene.in_play, free), *rest]
        ]
        left = self._count(sum(len(piles[pile]) for pile in tableau))
        return sentences([*words, self._("{} left").format(left) if self._overlaps else ""])

    def whereabouts(self, move: Move) -> str:
        """Return the names of the piles that a move uses."""
        return (" → " if move.verb == "carry" else " + ").join(map(self.place, move.piles))

    def moves(self, moves: Sequence[Move]) -> str:
        """Return the moves of cards, given the best last, with one of any that sound alike."""
        position = self._play.position
        named = {describe(each, position, self._): each for each in moves if each.piles}
        return sentences(
            sentences([words[0].upper() + words[1:], self.whereabouts(move)])
            for words, move in reversed(named.items())
        )

    def news(self) -> Iterator[str]:
        """Yield the moves, the cards turned up and the choices that are new since the last call."""
        before, made, chosen = self._position, self._made, self._chosen
        self._position, self._made = self._play.position, [*self._play.moves]
        self._chosen = [*self._hand.chosen]
        if self._position is not before:
            yield from self._moves_made(before, made)
            yield from self._turned_up(before)
        elif self._chosen != chosen:
            yield (
                self._choice(self._chosen[-1])
                if len(self._chosen) >= max(len(chosen), 1)
                else self._("Put down.")
            )

    def _moves_made(self, position: Position, made: list[Move]) -> Iterator[str]:
        moves = self._play.moves[len(made) :]
        if not moves:
            yield self._("Taken back.")
            undone = made[len(self._play.moves) :][:1]
            yield from (describe(each, self._position, self._) for each in undone if each.piles)
        for move in moves[:_MOST_TOLD]:
            if move.verb == "redeal":
                yield self._("Dealt again.")
            elif move.piles:
                yield describe(move, position, self._) + "."
            position = self._play.game.apply(position, move)
        if moves[_MOST_TOLD:]:
            yield self._("And more cards follow.")
            now = self._position.piles
            grown = (
                pile for pile in now if kind(pile) == "f" and now[pile] != position.piles[pile]
            )
            yield from map(self.pile, map(Grip, grown))

    def _turned_up(self, before: Position) -> Iterator[str]:
        """Yield the top cards that could not be seen before, and any new card of the waste."""
        old, new = self._cards(before), self._cards(self._position)
        seen = Counter(card.card for cards in old.values() for card in cards if card.face_up)
        fresh = (
            Counter(card.card for cards in new.values() for card in cards if card.face_up) - seen
        )
        renumbered = [*self._renumbered()]
        for pile, cards in new.items():
            is_shown = pile in self._scene.layout.spots and pile not in ("out", *renumbered)
            is_cleared = kind(pile) == "t" and not cards and not self._overlaps
            top = cards[-1] if cards and cards[-1].face_up else None
            if (
                is_shown
                and cards[-1:] != old[pile][-1:]
                and (is_cleared or kind(pile) in ("waste", "r") or (top and top.card in fresh))
            ):
                yield self.pile(Grip(pile))
        yield from map(self.pile, map(Grip, renumbered))
        if old.get("stock") and not new["stock"]:
            yield self._("The stock is empty.")

    def _renumbered(self) -> Iterator[str]:
        """Yield the cards of an overlapping tableau that have got another key."""
        before, self._numbered = self._numbered, self._keys.tableau(self._scene)
        if self._overlaps:
            yield from (pile for key, pile in self._numbered.items() if before.get(key) != pile)

    def _choice(self, grip: Grip) -> str:
        """Return the card that has been picked up, and where it may go."""
        _, position = self._, self._play.position
        card = self._cards(position)[grip.pile][-grip.size]
        picked = _("Picked up {}.").format(card_name(card.card, _) if card.face_up else "")
        if isinstance(self._hand, SetHand):
            return picked
        places = ", ".join(map(self.place, self._hand.moves(grip)))
        return sentences(
            [
                picked,
                _("It can go to {}.").format(places)
                if places
                else _("That card has nowhere to go."),
            ]
        )
