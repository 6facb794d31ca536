"""The solver for Pyramid, which searches for a pairing of the cards and derives the moves from it.

Taking a card away never stops another pair from being taken. That has three consequences. Kings,
which need no partner, are left out of the search. A pair that is the last of its ranks is taken at
once. And a pairing that can be played in some order can be played by taking each pair as soon as it
is free.

The "deck" is the waste and the stock together. A card's "kin" are all the cards of its own rank and
of the rank that pairs with it; each such set is one "kind" of pair. A card's "partners" are the
cards that total 13 with it, and neither cover it nor are covered by it.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise, product

from engine.cards import KING, Card, rank
from engine.game import Game
from engine.games.pyramid import PLACES, ROWS
from engine.moves import Move
from engine.position import Position
from engine.solve.bits import each_bit
from engine.solve.search import Expired, IrregularError, Space, search

_Pairs = list[tuple[int, int]]
_State = tuple[int, int]
_FULL_DECK = 24


class _Cards:
    """The cards of a position as bits, with tables of how they cover and pair with each other.

    Every card but the kings has a bit. The pyramid's come first, then the waste's, then the
    stock's.
    """

    def __init__(self, position: Position) -> None:
        pyramid = [card for _, card in position.tops(PLACES) if rank(card) != KING]
        waste, stock = (
            [card for card in position.piles[pile] if rank(card) != KING]
            for pile in ("waste", "stock")
        )
        self.card = {1 << at: card for at, card in enumerate(pyramid + waste + stock[::-1])}
        self.rank = {bit: rank(card) for bit, card in self.card.items()}
        self.pyramid = (1 << len(pyramid)) - 1
        self.deck = sum(self.card) - self.pyramid
        self.turned = (1 << len(pyramid) + len(waste)) - 1
        on_kings = {card for low, card in pairwise(position.piles["waste"]) if rank(low) == KING}
        self.on_king = sum(bit for bit, card in self.card.items() if card in on_kings)
        self.of_rank = [sum(b for b in self.card if self.rank[b] == each) for each in range(KING)]
        self.covers = self._covers(position)
        self.partners = {
            bit: sum(
                other
                for other in each_bit(self.of_rank[KING - each])
                if not self.covers.get(bit, 0) & other and not self.covers.get(other, 0) & bit
            )
            for bit, each in self.rank.items()
        }
        self.kin = {bit: self.of_rank[r] | self.of_rank[KING - r] for bit, r in self.rank.items()}
        self.free = cache(self._free)
        self.pairable = cache(self._pairable)

    def _covers(self, position: Position) -> dict[int, int]:
        """Return, for each card of the pyramid, the set of all cards that must go before it."""
        bit_of: dict[Card | None, int] = {card: bit for bit, card in self.card.items()}
        covers, below = {}, [0] * (len(ROWS) + 1)
        for row in reversed(ROWS):
            for column, card in enumerate(map(position.top, row)):
                bit, over = bit_of.get(card, 0), below[column] | below[column + 1]
                below[column] = bit | over if card else 0
                if bit:
                    covers[bit] = over
        return covers

    def _free(self, pyramid: int) -> tuple[list[int], _Pairs]:
        """Return the uncovered cards of what is left of the pyramid, and the pairs among them."""
        free = [bit for bit in each_bit(pyramid) if not self.covers[bit] & pyramid]
        return free, [pair for pair in combinations(free, 2) if self.partners[pair[0]] & pair[1]]

    def _pairable(self, kin: int) -> bool:
        """Return whether these cards can all be paired with partners, as any win requires."""
        first = kin & -kin
        return not kin or any(
            self.pairable(kin ^ first ^ other) for other in each_bit(self.partners[first] & kin)
        )


class _OnePass(Space[_State]):
    """The search of the game without redeals.

    A state is the set of cards left, and the set of those that are on the waste. Turning the stock
    is not a step of its own, but part of the take that needs it. A state with the same cards and a
    shorter waste is no worse, since turning the stock leads from it to the other.
    """

    def __init__(self, cards: _Cards) -> None:
        self.cards = cards
        self.shortest: dict[int, int] = {}

    def children(self, state: _State) -> Iterator[_State]:
        cards, shortest = self.cards, self.shortest
        left, waste = state
        if len(shortest) > self.room:
            shortest.clear()
        if shortest.get(left, waste) < waste:
            return
        free, pairs = cards.free(left & cards.pyramid)
        takes = [(one, other, waste) for one, other in pairs]
        top = 1 << waste.bit_length() >> 1
        under = 1 << (waste ^ top).bit_length() >> 1
        open_, pile = sum(free), waste
        showing = left & cards.deck & ~waste | top
        for top in each_bit(showing):
            pile |= top
            if top & cards.on_king:  # a king that was left in the waste lies between the two
                under = 0
            if partners := cards.partners[top] & (open_ | under):
                takes += [(top, other, pile) for other in each_bit(partners)]
            under = top
        for one, other, pile in takes:
            if pile == waste and left & cards.kin[one] == one | other:
                takes = [(one, other, pile)]
                break
        for one, other, pile in takes:
            rest = left ^ one ^ other
            pile &= rest
            if pile < shortest.get(rest, pile + 1) and cards.pairable(rest & cards.kin[one]):
                shortest[rest] = pile
                yield rest, pile

    def rate(self, state: _State) -> tuple[int, float]:
        return 0, state[1].bit_count()

    def won(self, state: _State) -> bool:
        return not state[0]


def _one_pass(cards: _Cards, expired: Expired) -> _Pairs | None:
    """Return the pairs that win without redeals, or None if there is no win.

    Most losses show in just a few of the ranks, even with all other cards removed. The search
    therefore starts with every combination of two kinds of pair, and keeps adding one kind to the
    combination that took the most work, until all the cards are included.
    """
    kinds = set(cards.kin.values())
    parts = [sum(two) for two in combinations(kinds, 2)] or [sum(kinds)]
    while parts:
        effort = {}
        for part in parts:
            space = _OnePass(cards)
            path = search(space, (part, part & cards.deck & cards.turned), expired)
            if path is None:
                return None
            effort[part] = len(space.shortest)
        hardest = max(parts, key=effort.__getitem__)
        parts = [hardest | kind for kind in kinds if not hardest & kind]
    assert path
    taken = (before ^ after for (before, _), (after, _) in pairwise(path))
    return [(pair & -pair, pair & pair - 1) for pair in taken]


class _Redeals(Space[_State]):
    """The search of the game with redeals.

    A state is the set of cards left in the pyramid, and a "tally" of the deck: its count of each
    rank, in three bits a rank. With redeals any card of the deck can be reached at any time, so
    until the pyramid is gone only their ranks matter. The cards that are left over must then pair
    off as neighbours, which is to say that the pairs nest like brackets.
    """

    def __init__(self, cards: _Cards) -> None:
        self.cards = cards
        self.unit = {bit: 8**each for bit, each in cards.rank.items()}
        self.nestings = cache(self._nestings)

    def _nestings(self, deck: int) -> dict[int, _Pairs]:
        """Return, for each tally that nested pairs of these cards can have, one such pairing."""
        if not deck:
            return {0: []}
        first = deck & -deck
        found = dict(self.nestings(deck ^ first))
        for other in each_bit(self.cards.partners[first] & deck):
            inside, after = deck & other - 1 ^ first, deck & -2 * other
            for (one, inner), (two, later) in product(
                self.nestings(inside).items(), self.nestings(after).items()
            ):
                if (tally := self.unit[first] + self.unit[other] + one + two) not in found:
                    found[tally] = [(first, other), *inner, *later]
        return found

    def children(self, state: _State) -> Iterator[_State]:
        pyramid, tally = state
        free, pairs = self.cards.free(pyramid)
        for one, other in pairs:
            yield pyramid ^ one ^ other, tally
        for bit in free:
            unit = 8 ** (KING - self.cards.rank[bit])
            if tally & 7 * unit:
                yield pyramid ^ bit, tally - unit

    def rate(self, state: _State) -> tuple[int, float]:
        return 0, state[0].bit_count()

    def won(self, state: _State) -> bool:
        return not state[0] and state[1] in self.nestings(self.cards.deck)


def _with_redeals(cards: _Cards, expired: Expired) -> _Pairs | None:
    """Return the pairs that may be taken to win with redeals, or None if there is no win."""
    if cards.deck.bit_count() > _FULL_DECK:
        raise IrregularError
    space = _Redeals(cards)
    tally = sum(space.unit[bit] for bit in each_bit(cards.deck))
    path = search(space, (cards.pyramid, tally), expired)
    if path is None:
        return None
    pairs = list(space.nestings(cards.deck)[path[-1][1]])
    spare = cards.deck - sum(map(sum, pairs))
    for (before, _), (after, _) in pairwise(path):
        one, *other = each_bit(before ^ after)
        pairs += product([one], other or each_bit(cards.partners[one] & spare))
    return pairs


def _play_out(game: Game, position: Position, pairs: Iterable[set[Card]]) -> list[Move]:
    """Return the moves that win by taking kings and these pairs as soon as they are free.

    Whenever none is free, the line goes on through the stock.
    """
    allowed, line = set(map(frozenset, pairs)), []
    while not game.won(position):
        for move in game.moves(position):
            after = game.apply(position, move)
            if len(move.piles) < 2 or frozenset(after.piles["out"][-2:]) in allowed:
                break
        line.append(move)
        position = after
    return line


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Pyramid position, or None if there is none."""
    cards = _Cards(position)
    if not all(map(cards.pairable, cards.kin.values())):
        return None
    pairs = (_with_redeals if game.options["redeals"] else _one_pass)(cards, expired)
    if pairs is None:
        return None
    return _play_out(game, position, ({cards.card[bit] for bit in pair} for pair in pairs))
