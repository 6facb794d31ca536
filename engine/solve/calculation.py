"""The solver for Calculation, which promises each card a place on a foundation as it is dealt.

A "place" is one of the thirteen steps in a foundation's count. Every win gives each card some
place, and once the places are fixed it can only help to play a card as soon as its place is next.
The search therefore chooses just a place and a pile for each card in turn.

One card "waits" for another if it lies under that card or follows it on a foundation. A choice is
dropped when it closes a cycle of waiting cards, since none of them could ever be played.

Each place is one bit of an integer, and each foundation has a range of consecutive bits.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from engine.cards import KING, rank
from engine.game import Game
from engine.games.calculation import COUNTS, PILES
from engine.moves import Move, carry
from engine.position import Position
from engine.solve import plain
from engine.solve.bits import each_bit
from engine.solve.search import Expired, IrregularError, Space, UndecidedError, search, within

_RUN = KING + 1  # bits for each foundation: its places, and an unused bit to separate them
_FOUNDATION = {1 << _RUN * row + at: pile for row, pile in enumerate(COUNTS) for at in range(KING)}
_RANK = dict(zip(_FOUNDATION, (each for count in COUNTS.values() for each in count), strict=True))
_OF_RANK = [sum(bit for bit in _RANK if _RANK[bit] == each) for each in range(KING + 1)]
# For each place, the set of that place and all later ones on its foundation.
_ONWARD = {
    bit: sum(later for later in _RANK if later >= bit and _FOUNDATION[later] == _FOUNDATION[bit])
    for bit in _RANK
}
_ALL = sum(_RANK)
_TRIAL_POLLS = 500
_FEW_CARDS = 4

# A pile: for each card, its place, and the places that have to wait for it (with its own).
_Pile = tuple[tuple[int, int], ...]
# The places not yet promised, those not yet filled, and the piles.
_State = tuple[int, int, tuple[_Pile, ...]]


class _Promises(Space[_State]):
    """The search in which each step gives the next card a place and a pile."""

    room = 60_000

    def __init__(self, position: Position, unfilled: int) -> None:
        # The cards that lie on the piles are given places first, as if they were dealt there.
        piles = [position.piles[pile] for pile in PILES]
        self.cards = [(rank(card), [at]) for at, pile in enumerate(piles) for card in pile]
        self.cards += [(rank(card), []) for card in reversed(position.piles["stock"])]
        self.start: _State = unfilled, unfilled, ((),) * len(PILES)

    def steps(self, state: _State) -> Iterator[tuple[_State, int, int]]:
        """Yield each next state, with the place and the index of the pile that were chosen."""
        open_, unfilled, piles = state
        each, fixed = self.cards[-open_.bit_count()]
        choices = fixed or [at for at, pile in enumerate(piles) if piles.index(pile) == at]
        for place in each_bit(open_ & _OF_RANK[each]):
            waiting = _ONWARD[place]
            for pile in piles:
                for other, behind in pile:
                    if other & waiting:
                        waiting |= behind
            direct = not fixed and not place >> 1 & unfilled
            for at in choices[:1] if direct else choices:
                under = piles[at][-1][1] if piles[at] and not direct else 0
                if not place & under:
                    yield self._put(state, place, at, waiting | under), place, at

    def _put(self, state: _State, place: int, at: int, waiting: int) -> _State:
        """Return the state after the next card is promised `place` and put on the pile `at`.

        `waiting` is the set of places that must wait for the card. Once the cards that began on the
        piles all have places, every top card whose place is next is played.
        """
        open_, unfilled, piles = state
        open_ ^= place
        after = [*piles]
        after[at] += ((place, waiting),)
        playing = not open_ or not self.cards[-open_.bit_count()][1]
        while playing:
            playing = False
            for index, pile in enumerate(after):
                if pile and not pile[-1][0] >> 1 & unfilled:
                    unfilled ^= pile[-1][0]
                    after[index], playing = pile[:-1], True
        if place & unfilled:
            for index, pile in enumerate(after):
                if pile and pile[-1][1] & place:
                    after[index] = tuple([(p, b | waiting if b & place else b) for p, b in pile])
        return open_, unfilled, tuple(after)

    def children(self, state: _State) -> list[_State]:
        return [step[0] for step in self.steps(state)]

    def rate(self, state: _State) -> tuple[int, float]:
        """Rate a state by the cards dealt, preferring few blocked and few unfilled places."""
        open_, unfilled, piles = state
        barred = sum([(pile[-1][1] & open_).bit_count() for pile in piles if pile])
        return -open_.bit_count(), barred + unfilled.bit_count()

    def won(self, state: _State) -> bool:
        return not state[1]


class _AnyOrder(Space[tuple[int, ...]]):
    """The search of an easier game, in which any card of the stock may be played at any time.

    A position that is lost in the easier game is lost in the real one. A state is the set of places
    not yet filled, followed by the height of each pile.
    """

    def __init__(self, position: Position) -> None:
        self.piles = [bytes(map(rank, position.piles[pile])) for pile in PILES]

    def children(self, state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        unfilled, *heights = state
        piles = [pile[:height] for pile, height in zip(self.piles, heights, strict=True)]
        for place in each_bit(unfilled & ~(unfilled << 1)):
            each = _RANK[place]
            if (unfilled & _OF_RANK[each]).bit_count() > b"".join(piles).count(each):
                yield unfilled ^ place, *heights
            for at, pile in enumerate(piles):
                if pile and pile[-1] == each:
                    yield unfilled ^ place, *heights[:at], heights[at] - 1, *heights[at + 1 :]

    def rate(self, state: tuple[int, ...]) -> tuple[int, float]:
        return 0, sum(state[1:])

    def won(self, state: tuple[int, ...]) -> bool:
        return not any(state[1:])


def _moves(space: _Promises, path: list[_State]) -> Iterator[Move]:
    """Yield the moves that play out a winning path of states."""
    piles: list[list[int]] = [[] for _ in PILES]
    for (before, after), (_, fixed) in zip(pairwise(path), space.cards, strict=True):
        place, at = next(step[1:] for step in space.steps(before) if step[0] == after)
        unfilled = before[1]
        if fixed or place >> 1 & unfilled:
            piles[at].append(place)
            if not fixed:
                yield carry("stock", PILES[at])
        else:
            unfilled ^= place
            yield carry("stock", _FOUNDATION[place])
        while unfilled != after[1]:
            at = next(at for at, pile in enumerate(piles) if pile and not pile[-1] >> 1 & unfilled)
            unfilled ^= (place := piles[at].pop())
            yield carry(PILES[at], _FOUNDATION[place])


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Calculation position, or None if there is none."""
    unfilled = _ALL
    for row, (foundation, count) in enumerate(COUNTS.items()):
        ranks = [*map(rank, position.piles[foundation])]
        if ranks != count[: len(ranks)]:
            raise IrregularError
        unfilled ^= (1 << len(ranks)) - 1 << _RUN * row
    # Cards already on the piles can be promised in very many ways, so first try two shortcuts.
    with suppress(UndecidedError):
        start = unfilled, *(len(position.piles[pile]) for pile in PILES)
        if search(_AnyOrder(position), start, within(_TRIAL_POLLS, expired)) is None:
            return None
    if len(position.piles["stock"]) <= _FEW_CARDS:
        with suppress(UndecidedError):
            return plain.solve(game, position, within(_TRIAL_POLLS, expired))
    space = _Promises(position, unfilled)
    path = search(space, space.start, expired)
    return None if path is None else list(_moves(space, path))
