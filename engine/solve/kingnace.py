"""King'n'Ace. A hasty search looks for a win, and only one that tries every move proves a loss.

The tableau piles are interchangeable, so they are kept sorted.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from engine.cards import KING, PACK, SUITS, rank, suit
from engine.game import Game
from engine.games.kingnace import FOUNDATIONS, PILES, KingNAce
from engine.moves import Move
from engine.position import Position
from engine.solve.general import retrace
from engine.solve.search import Expired, IrregularError, Space, search
from engine.solve.shorten import shorten

_CODE = {card: 16 * SUITS.index(suit(card)) + rank(card) for card in PACK}
_BYTE = [bytes([code]) for code in range(64)]
_STEPS = (1, 1, 1, 1, -1, -1, -1, -1)
_BASES = bytes(_CODE[base + letter] for base in "AK" for letter in SUITS)
_ENDS = _BASES[4:] + _BASES[:4]

# The size of the stock, the foundations' top cards, the waste, and the piles that are not empty.
_State = tuple[int, bytes, bytes, tuple[bytes, ...]]


def _codes(position: Position, pile: str) -> bytes:
    return bytes(_CODE[card] for card in position.piles[pile])


def _state(position: Position) -> _State:
    piles = sorted(_codes(position, pile) for pile in PILES if position.piles[pile])
    tops = bytes(_CODE[card] for _, card in position.tops(FOUNDATIONS))
    return len(position.piles["stock"]), tops, _codes(position, "waste"), tuple(piles)


def _wanted(tops: bytes) -> dict[int, list[bytes]]:
    """For each card that a foundation takes, the foundations' tops afterwards."""
    wanted: dict[int, list[bytes]] = {}
    for at, (top, step) in enumerate(zip(tops, _STEPS, strict=True)):
        wanted.setdefault(top + step, []).append(tops[:at] + _BYTE[top + step] + tops[at + 1 :])
    return wanted


class _Tables(Space[_State]):
    def __init__(self, stock: bytes) -> None:
        self.stock = stock
        self.wanted = lru_cache(2000)(_wanted)
        self.burial = lru_cache(20_000)(self._burial)

    def _burial(self, waste: bytes) -> float:
        """The sooner a card is wanted, the more it costs. Of two copies, one is wanted late."""
        if not waste:
            return 0
        card, under = waste[-1], waste[:-1]
        early, late = sorted((card % 16 - 1, KING - card % 16))
        return self.burial(under) + 8 - (early if card in under else late) / 2

    def returns(self, tops: bytes) -> list[tuple[int, bytes]]:
        """Each card that may leave a foundation, with the tops afterwards."""
        return [
            (top, tops[:at] + _BYTE[top - step] + tops[at + 1 :])
            for at, (top, step) in enumerate(zip(tops, _STEPS, strict=True))
            if top % 16 not in (1, KING)
        ]

    def children(self, state: _State) -> Iterator[_State]:
        size, tops, waste, piles = state
        wanted = self.wanted(tops)
        lifted = [(card, size, rest, waste, piles) for card, rest in self.returns(tops)]
        returned = len(lifted)
        for at, pile in enumerate(piles):
            others = piles[:at] + piles[at + 1 :]
            lifted.append(
                (pile[-1], size, tops, waste, (*others, pile[:-1]) if pile[1:] else others)
            )
        if waste:
            lifted.append((waste[-1], size, tops, waste[:-1], piles))
        if size:
            card = self.stock[size - 1]
            lifted.append((card, size - 1, tops, waste, piles))
            yield size - 1, tops, waste + _BYTE[card], piles
        showing = {pile[-1] for pile in piles}
        room = len(piles) < len(PILES)
        for index, (card, size, tops, waste, rest) in enumerate(lifted):
            if index >= returned and card in wanted:
                for built in wanted[card]:
                    yield size, built, waste, tuple(sorted(rest))
            if card + 1 in showing or card - 1 in showing:
                for at, pile in enumerate(rest):
                    if pile[-1] - card in (1, -1):
                        grown = [*rest[:at], pile + _BYTE[card], *rest[at + 1 :]]
                        yield size, tops, waste, tuple(sorted(grown))
            if room:
                yield size, tops, waste, tuple(sorted((*rest, _BYTE[card])))

    def rate(self, state: _State) -> tuple[int, float]:
        size, _, waste, piles = state
        stage = -size if size else len(KingNAce.pack) - len(waste)
        return stage, self.burial(waste) + 2 * len(piles) + sum(map(len, piles)) / 2

    def won(self, state: _State) -> bool:
        return state[1] == _ENDS


class _Hasty(_Tables):
    """Builds whenever it can, and never takes a card back. It finds wins, but proves nothing."""

    def returns(self, tops: bytes) -> list[tuple[int, bytes]]:
        return []

    def builds(self, state: _State) -> list[_State]:
        """This state, and the one after each card that can now go to a foundation."""
        states = [state]
        size, tops, waste, piles = state
        while True:
            wanted = self.wanted(tops)
            if waste and waste[-1] in wanted:
                card, waste = waste[-1], waste[:-1]
            else:
                for at, pile in enumerate(piles):
                    if (card := pile[-1]) in wanted:
                        piles = piles[:at] + piles[at + 1 :]
                        if len(pile) > 1:
                            piles = tuple(sorted((*piles, pile[:-1])))
                        break
                else:
                    if not size or (card := self.stock[size - 1]) not in wanted:
                        return states
                    size -= 1
            tops = wanted[card][0]
            states.append((size, tops, waste, piles))

    def children(self, state: _State) -> Iterator[_State]:
        for child in super().children(state):
            yield self.builds(child)[-1]

    def filled_in(self, path: list[_State]) -> Iterator[_State]:
        for before, after in pairwise(path):
            runs = map(self.builds, super().children(before))
            run = next(run for run in runs if run[-1] == after)
            yield from run[1:] if run[0] == before else run


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    for foundation, base, step in zip(FOUNDATIONS, _BASES, _STEPS, strict=True):
        codes = _codes(position, foundation)
        if not codes or list(codes) != list(range(base, base + step * len(codes), step)):
            raise IrregularError
    start, stock = _state(position), _codes(position, "stock")
    hasty = _Hasty(stock)
    if path := search(hasty, start, expired):
        path = [start, *hasty.filled_in(path)]
    else:
        path = search(_Tables(stock), start, expired)
    if path is None:
        return None
    return shorten(game, position, retrace(game, position, path[1:], _state), expired)
