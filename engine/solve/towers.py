"""The solver for Towers.

The search remembers only which cards still lie where they were dealt, and which kings "hold" a
column by lying at its foot. Nothing else is needed. A card goes to its foundation as soon as it
can, because only the card below it in suit could have used it.

Any other card that has been moved is "loose". A loose card lies on the next card up in its suit if
that card is open, and otherwise in a cell. Moving it from a cell onto that card can be undone at
once, so it loses nothing. The loose cards that lie on a card are its "riders".

Cards are bits, with each suit's king lowest: `bit >> 1` is the card that `bit` may lie on.
"""

from collections.abc import Iterator
from itertools import pairwise

from engine.cards import KING, PACK, SUITS, rank, suit
from engine.common_rules import FOUNDATION_OF
from engine.game import Game
from engine.games.towers import CELLS, COLUMNS
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.bits import each_bit
from engine.solve.regular import require_suits_in_order
from engine.solve.search import Expired, Space, search

_BIT = {card: 1 << 32 * SUITS.index(suit(card)) + KING - rank(card) for card in PACK}
_HOME = {bit: FOUNDATION_OF[suit(card)] for card, bit in _BIT.items()}
_ALL = sum(_BIT.values())
_KINGS = sum(_BIT["K" + letter] for letter in SUITS)
_ACES = _KINGS << KING - 1

# Five sets of cards: those still as dealt, the topmost of those in each column, the loose cards,
# the kings that hold a column, and the loose cards that are in cells.
_State = tuple[int, int, int, int, int]


class _Columns(Space[_State]):
    """The search in which each step moves a column's top dealt card, or a king."""

    def __init__(self, piles: dict[str, list[int]]) -> None:
        # For each top card: the cards that come loose when it moves, and the column's next top.
        self.lifted: dict[int, tuple[int, int]] = {}
        dealt = tops = held = 0
        for column in COLUMNS:
            top = run = previous = 0
            held |= sum(piles[column][:1]) & _KINGS
            for bit in piles[column]:
                if bit == previous << 1 or bit & held:
                    run |= bit
                else:
                    self.lifted[bit] = bit | run, top
                    dealt |= bit | run
                    top, run = bit, 0
                previous = bit
            tops |= top
        self.start = self._settle(dealt, tops, held)

    def _settle(self, dealt: int, tops: int, held: int) -> _State:
        """Return the state after every possible play to the foundations.

        The state includes which cards are loose, and which of those must lie in cells.
        """
        while True:
            left = dealt | dealt >> 1  # every card from the lowest dealt one of its suit upwards
            left |= left >> 2
            left |= left >> 4
            left = (left | left >> 8) & _ALL
            ready = tops & ~(left >> 1)
            if not ready:
                break
            ready &= -ready
            freed, top = self.lifted[ready]
            dealt, tops = dealt ^ freed, tops ^ ready | top
        loose = left ^ dealt
        return dealt, tops, loose, held & left, loose & loose + ((tops << 1 | held) & loose)

    def steps(self, state: _State) -> Iterator[tuple[_State, int, bool]]:
        """Yield each next state, the card that moves, and whether it goes to an empty column."""
        dealt, tops, loose, held, celled = state
        free = len(CELLS) - celled.bit_count()
        heads = tops | held & loose
        empty = len(COLUMNS) - heads.bit_count()
        open_ = tops | loose ^ celled
        for bit in each_bit(heads):
            riders = (loose & ~(loose + (bit << 1))).bit_count()
            if riders > free:
                continue
            if bit & held:
                if riders < free and not empty:  # giving up a column can wait until none is empty
                    yield self._settle(dealt, tops, held ^ bit), bit, False
                continue
            freed, top = self.lifted[bit]
            if bit & _KINGS and empty:
                yield self._settle(dealt ^ freed, tops ^ bit | top, held | bit), bit, True
            elif riders < free or bit >> 1 & open_:
                yield self._settle(dealt ^ freed, tops ^ bit | top, held), bit, False
        if empty:
            for bit in each_bit(celled & _KINGS):
                yield self._settle(dealt, tops, held | bit), bit, True

    def children(self, state: _State) -> list[_State]:
        return [step[0] for step in self.steps(state)]

    def rate(self, state: _State) -> tuple[int, float]:
        dealt, _, loose, _, celled = state
        return 0, 2 * dealt.bit_count() + loose.bit_count() + 8 * celled.bit_count()

    def won(self, state: _State) -> bool:
        return not state[0]


class _Table:
    """The real piles, on which steps of the search are played out as the moves in `line`."""

    def __init__(self, piles: dict[str, list[int]]) -> None:
        self.piles = piles
        self.place = {bit: name for name, bits in piles.items() for bit in bits}
        self.line: list[Move] = []

    def _carry(self, source: str, target: str, size: int = 1) -> None:
        for bit in self.piles[source][-size:]:
            self.piles[target].append(bit)
            self.place[bit] = target
        del self.piles[source][-size:]
        self.line.append(carry(source, target, size))

    def _empty(self, names: tuple[str, ...]) -> str:
        """Return the first of these piles that is empty."""
        return next(name for name in names if not self.piles[name])

    def _host(self, bit: int) -> str | None:
        """Return the column whose top card this card could go onto, or None."""
        name = self.place.get(bit >> 1, "")
        return name if name in COLUMNS and self.piles[name][-1] == bit >> 1 else None

    def build(self) -> None:
        """Play cards to the foundations until no more can go."""
        made = -1
        while made < len(self.line):
            made = len(self.line)
            for ace in each_bit(_ACES):
                home = self.piles[_HOME[ace]]
                while (name := self.place.get(bit := ace >> len(home))) and (
                    self.piles[name][-1] == bit
                ):
                    self._carry(name, _HOME[ace])

    def move(self, bit: int, to_empty_column: bool) -> None:
        """Move a card and its riders to a column if there is one for it, or else to the cells.

        First, each card in a cell that fits on a column other than this card's is moved there.
        """
        source = self.place[bit]
        for celled in sorted(card for cell in CELLS for card in self.piles[cell]):
            if (host := self._host(celled)) and host != source:
                self._carry(self.place[celled], host)
        size = len(self.piles[source]) - self.piles[source].index(bit)
        if target := self._empty(COLUMNS) if to_empty_column else self._host(bit):
            self._carry(source, target, size)
        else:
            for _ in range(size):
                self._carry(source, self._empty(CELLS))


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Towers position, or None if there is none."""
    require_suits_in_order(position)
    piles = {name: [_BIT[card] for card in cards] for name, cards in position.piles.items()}
    space = _Columns(piles)
    path = search(space, space.start, expired)
    if path is None:
        return None
    table = _Table(piles)
    table.build()
    for before, after in pairwise(path):
        table.move(*next(step[1:] for step in space.steps(before) if step[0] == after))
        table.build()
    return table.line
