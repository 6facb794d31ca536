"""The searches of King'n'Ace: two tidy a whole suit in a step, and one makes single moves.

A suit's "room" is the number of piles that it may use. Its "hand" is a card from the stock or the
waste that is about to be placed.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from engine.cards import KING
from engine.games.kingnace import PILES, KingNAce
from engine.solve.kingnace.room import STRIDE
from engine.solve.kingnace.tidying import Suit, moves, piles_needed, tidy
from engine.solve.search import Space

State = tuple[int, bytes, tuple[Suit, ...]]  # the size of the stock, the waste, and the suits
# A suit's number, its arrangements move by move starting with the present one, and the size of the
# stock and the waste afterwards.
_Change = tuple[int, tuple[Suit, ...], int, bytes]


def _rooms(suits: tuple[Suit, ...]) -> list[int]:
    """Return how many piles each suit may use: its own, and all the empty ones."""
    empty = len(PILES) - sum([len(suit[2]) for suit in suits])
    return [empty + len(suit[2]) for suit in suits]


class _Tables(Space[State]):
    """The base of the searches. A subclass supplies the `changes` that a state allows."""

    def __init__(self, stock: bytes) -> None:
        self.stock = stock
        self.waste_cost = lru_cache(20_000)(self._waste_cost)

    def _waste_cost(self, waste: bytes) -> float:
        """Return the cost of the cards in the waste.

        The sooner a card is wanted, the more it costs. Of two copies, one is wanted late.
        """
        if not waste:
            return 0
        card, under = waste[-1], waste[:-1]
        early, late = sorted((card % STRIDE - 1, KING - card % STRIDE))
        return self.waste_cost(under) + 8 - (early if card in under else late) / 2

    def rate(self, state: State) -> tuple[int, float]:
        size, waste, suits = state
        stage = -size if size else len(KingNAce.pack) - len(waste)
        return stage, self.waste_cost(waste) + 2 * sum(map(piles_needed, suits))

    def won(self, state: State) -> bool:
        return not (state[0] or state[1] or any(suit[2] for suit in state[2]))

    def offers(self, state: State) -> Iterator[tuple[int, Suit, int, bytes]]:
        """Yield the ways to take the top card of the stock or the waste into its suit's hand.

        Each way is the suit's number, the suit with the card in hand, and the size of the stock and
        the waste afterwards.
        """
        size, waste, suits = state
        for pile, after in (self.stock[:size], (size - 1, waste)), (waste, (size, waste[:-1])):
            if pile:
                at, rank = divmod(pile[-1], STRIDE)
                yield at, (*suits[at][:3], rank), *after

    def turn(self, state: State) -> list[_Change]:
        """Return the change that turns the stock, or no change if the stock is empty.

        Every change names a suit, so this one has a single step that leaves the first suit as it
        is.
        """
        size, waste, suits = state
        return [(0, suits[:1] * 2, size - 1, waste + self.stock[size - 1 : size])] if size else []

    @abstractmethod
    def changes(self, state: State) -> Iterable[_Change]:
        """Return the changes to try from a state. Each leads to one child."""

    def children(self, state: State) -> Iterator[State]:
        suits = state[2]
        for at, steps, size, waste in self.changes(state):
            yield size, waste, (*suits[:at], steps[-1], *suits[at + 1 :])

    def filled_in(self, path: list[State]) -> Iterator[State]:
        """Yield the state after each single move along a path."""
        for before, after in pairwise(path):
            changes = dict(zip(self.children(before), self.changes(before), strict=True))
            at, steps, *_ = changes[after]
            for up, down, piles, hand in steps[1:]:
                size, waste, suits = before if hand else after
                yield size, waste, (*suits[:at], (up, down, piles, 0), *suits[at + 1 :])


class Tidy(_Tables):
    """The search that tidies suits to keep two piles spare, and only chooses which card to take.

    This search finds wins, but it leaves out moves and so cannot prove a loss.
    """

    def changes(self, state: State) -> Iterator[_Change]:
        size, waste, suits = state
        rooms = _rooms(suits)
        spare = 2 if size or waste else len(PILES)
        for at, suit in enumerate(suits):
            if len((steps := tidy(suit, rooms[at], rooms[at] - spare))[-1][2]) < len(suit[2]):
                yield at, steps, size, waste
                return
        yield from self.turn(state)
        for at, suit, size, waste in self.offers(state):
            if steps := tidy(suit, rooms[at], rooms[at] - spare):
                yield at, steps, size, waste


class Thrifty(Tidy):
    """The search for a short win, which tidies only by choice and counts every move as a cost.

    This search is slower than `Tidy`, and fails more often.
    """

    def __init__(self, stock: bytes) -> None:
        super().__init__(stock)
        self._made: dict[State, int] = {}  # the number of moves that first reached each state

    def changes(self, state: State) -> Iterator[_Change]:
        size, waste, suits = state
        if not size and not waste:
            yield from super().changes(state)
            return
        rooms = _rooms(suits)
        yield from self.turn(state)
        for at, suit in enumerate(suits):
            for enough in rooms[at], len(suit[2]) - 1:  # only build, or also free a pile
                if len(steps := tidy(suit, rooms[at], enough)) > 1:
                    yield at, steps, size, waste
        for at, suit, size, waste in self.offers(state):
            if steps := tidy(suit, rooms[at], rooms[at]):
                yield at, steps, size, waste

    def children(self, state: State) -> Iterator[State]:
        suits, made = state[2], self._made.get(state, 0)
        for at, steps, size, waste in self.changes(state):
            child = size, waste, (*suits[:at], steps[-1], *suits[at + 1 :])
            self._made.setdefault(child, made + len(steps) - 1)
            yield child

    def rate(self, state: State) -> tuple[int, float]:
        """Add half a point for each move made, each card that must move again, and each pile."""
        stage, cost = super().rate(state)
        piles = [pile for suit in state[2] for pile in suit[2]]
        waiting = sum(map(len, piles)) + len(state[1])
        return stage, cost + (self._made.get(state, 0) + waiting + len(piles)) / 2


class EveryMove(_Tables):
    """The search that tries every legal move, so that running out of states proves a loss."""

    def changes(self, state: State) -> Iterator[_Change]:
        size, waste, suits = state
        rooms = _rooms(suits)
        for at, suit in enumerate(suits):
            yield from ((at, (suit, after), size, waste) for after in moves(suit, rooms[at]))
        yield from self.turn(state)
        for at, suit, size, waste in self.offers(state):
            placed = (after for after in moves(suit, rooms[at]) if not after[3])
            yield from ((at, (suit, after), size, waste) for after in placed)
