"""The solver for King'n'Ace.

Counting the piles that the cards need (see `room`) shows most losses. A search that tidies one suit
at each step (see `tidying`) finds most wins. Only if that search runs out of states is every move
tried. Once a win is known, any time that is left goes to finding a shorter one. The piles are
interchangeable, so they are kept sorted.
"""

from contextlib import suppress
from itertools import pairwise

from engine.cards import PACK, SUITS, rank, suit, whole_suit
from engine.game import Game
from engine.games.kingnace import FOUNDATIONS, PILES
from engine.moves import Move
from engine.position import Position
from engine.solve.kingnace.room import STRIDE, is_jammed, tally
from engine.solve.kingnace.spaces import EveryMove, State, Thrifty, Tidy
from engine.solve.kingnace.tidying import Suit
from engine.solve.plain import retrace
from engine.solve.search import Expired, IrregularError, UndecidedError, search, within
from engine.solve.shorten import shorten

_CODE = {card: STRIDE * SUITS.index(suit(card)) + rank(card) for card in PACK}
_THRIFTY_POLLS = 1500


def _codes(position: Position, *piles: str) -> bytes:
    """Return the codes of the cards in these piles, each pile from the bottom up."""
    return bytes(_CODE[card] for pile in piles for card in position.piles[pile])


def _state(position: Position) -> State:
    piles = [cards for pile in PILES if (cards := position.piles[pile])]
    tops = [rank(card) for _, card in position.tops(FOUNDATIONS)]
    suits: list[Suit] = []
    for letter, up, down in zip(SUITS, tops, tops[len(SUITS) :], strict=False):
        own = sorted(bytes(map(rank, cards)) for cards in piles if suit(cards[0]) == letter)
        suits.append((up, down, tuple(own), 0))
    return len(position.piles["stock"]), _codes(position, "waste"), tuple(suits)


def _require_regular_piles(position: Position) -> None:
    """Raise IrregularError unless every foundation and pile is built as the rules require."""
    orders = [whole_suit(letter)[::step] for step in (1, -1) for letter in SUITS]
    for foundation, order in zip(FOUNDATIONS, orders, strict=True):
        if not (cards := position.piles[foundation]) or cards != order[: len(cards)]:
            raise IrregularError
    if any(abs(a - b) != 1 for pile in PILES for a, b in pairwise(_codes(position, pile))):
        raise IrregularError


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a King'n'Ace position, or None if there is none."""
    _require_regular_piles(position)
    start, stock = _state(position), _codes(position, "stock")
    if is_jammed(tally(_codes(position, *PILES, *FOUNDATIONS)), stock, start[1]):
        return None
    for space in Tidy(stock), EveryMove(stock):
        if path := search(space, start, expired):
            states = [*space.filled_in(path)]
            with suppress(UndecidedError):
                thrifty = Thrifty(stock)
                if path := search(thrifty, start, within(_THRIFTY_POLLS, expired)):
                    states = min(states, [*thrifty.filled_in(path)], key=len)
            line = retrace(game, position, states, _state)
            return shorten(game, position, line, expired)
    return None
