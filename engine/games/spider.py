"""Spider: build whole suits down from the king, in ten columns."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from engine.cards import ABOVE, KING, PACK, Card, follows, rank, suit
from engine.game import Deal, Game, rule
from engine.games.common import across, run_length, stock, turned_up
from engine.moves import TURN, Move, carry
from engine.position import Pile, Position, numbered

COLUMNS = numbered("t", 10)
_SUITS = {1: "S", 2: "HS", 4: "CDHS"}
_CARDS, _DEALT = 104, 54


def _in_suit(card: Card, under: Card) -> bool:
    """Return whether `card` continues a run down in suit from `under`."""
    return follows(under, card)


class Spider(Game):
    name = "spider"
    piles = (*COLUMNS, "stock", "out")
    choices = {"suits": (1, 2, 4)}
    hiding = COLUMNS
    alike = (COLUMNS,)
    reasons = {
        "from stock": rule("The stock deals a card onto each column."),
        "from out": rule("A finished suit stays out."),
        "to out": rule("A suit goes out by itself, once it runs from king to ace."),
        "to empty t": rule("Any card or run in suit goes here, but not a whole column."),
        "run to t": rule("Only a run in one suit moves together, onto a card one rank higher."),
        "to t": rule("A card goes onto one that is one rank higher, of any suit."),
        "turn": rule("Fill every column before you deal from the stock."),
    }
    loss = rule("The stock is used up, and no card can move.")

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        one = tuple(card for card in PACK if suit(card) in _SUITS[self.options["suits"]])
        self.pack = one * (_CARDS // len(one))

    def lay_out(self, cards: list[Card]) -> Deal:
        columns = across(COLUMNS, cards[:_DEALT]).items()
        hidden = {name: [*map(str.lower, each[:-1]), each[-1]] for name, each in columns}
        return {**hidden, **stock(cards[_DEALT:])}

    def run(self, position: Position, pile: str) -> int:
        if pile not in COLUMNS:
            return super().run(position, pile)
        return run_length(position.piles[pile], _in_suit)

    def moves(self, position: Position) -> Iterator[Move]:
        tops, spaces = position.tops(COLUMNS), position.empty(COLUMNS)
        for source, lowest in tops:
            run = self.run(position, source)
            for target, top in tops:
                if 0 < (size := rank(top) - rank(lowest)) <= run:
                    yield carry(source, target, size)
            for size in range(1, min(run + 1, len(position.piles[source]))) if spaces else ():
                yield from (carry(source, space, size) for space in spaces)
        if position.piles["stock"] and (not spaces or position.cards_in(COLUMNS) < len(COLUMNS)):
            yield TURN

    def stages(self, position: Position, move: Move) -> Iterator[Position]:
        """Yield the position once the cards have landed, then after each finished suit goes out."""
        if move == TURN:
            cards = position.piles["stock"]
            row = zip(COLUMNS, reversed(cards), strict=False)
            dealt = {column: (*position.piles[column], card) for column, card in row}
            position = position.with_piles(dealt | {"stock": cards[: -len(COLUMNS)]})
        else:
            position = turned_up(super().apply(position, move), move)
        yield position
        for column in COLUMNS if move == TURN else filter(move.piles.__contains__, COLUMNS):
            while len(position.piles[column]) >= KING and self.run(position, column) == KING:
                out = carry(column, "out", KING)
                position = turned_up(super().apply(position, out), out)
                yield position

    def apply(self, position: Position, move: Move) -> Position:
        *_, after = self.stages(position, move)
        return after

    def progress(self, position: Position) -> int:
        """Return the number of cards that are out or joined in suit, less those face down.

        A card is joined in suit when it lies on the next higher card of its suit.
        """
        total = len(position.piles["out"])
        for column in COLUMNS:
            cards = position.piles[column]
            total += sum(ABOVE.get(card) == under for under, card in pairwise(cards))
            total -= sum(map(str.islower, cards))
        return total

    def sorted_piles(self, piles: Mapping[str, Pile]) -> tuple[Pile, ...]:
        """Return the piles in the game's order, sorting the columns only if the stock is empty.

        The stock deals a particular card to each column, so until then their order matters.
        """
        return (
            tuple(map(piles.__getitem__, self.piles))
            if piles["stock"]
            else super().sorted_piles(piles)
        )

    def won(self, position: Position) -> bool:
        return len(position.piles["out"]) == _CARDS

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return a move that joins a whole run to its own suit, once every card is in sight."""
        piles = position.piles
        if piles["stock"] or any(
            piles[column][0].islower() for column, _ in position.tops(COLUMNS)
        ):
            return None
        whole = (move for move in legal if move.size == self.run(position, move.source))
        joins = (
            move
            for move in whole
            if _in_suit(piles[move.source][-move.size], position.top(move.target) or "")
        )
        return next(joins, None)
