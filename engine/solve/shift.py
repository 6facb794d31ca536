"""The solver for Shift, which weighs the moves made against an estimate of those to come.

Read the cards along the top row and back along the bottom. A sideways slide keeps that order, and a
slide up or down carries a card past an even number of others. The count of pairs out of order
therefore stays odd or even for ever, and a position of the wrong parity is lost. Nothing else is
pruned.

A board is one byte for each place: the rank of its card, or 0 for the gap.
"""

from collections.abc import Iterator
from itertools import combinations

from engine.cards import rank
from engine.game import Game
from engine.games.shift import PLACES
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.search import Expired, Space, UndecidedError, search

_WIDTH = len(PLACES) // 2
_GOAL = bytes([*range(1, len(PLACES)), 0])
_NEIGHBOURS = [
    [(at + _WIDTH) % len(PLACES)]
    + [at + step for step in (-1, 1) if 0 <= at % _WIDTH + step < _WIDTH]
    for at in range(len(PLACES))
]
_SWAPS = [bytes.maketrans(bytes([0, card]), bytes([card, 0])) for card in range(len(PLACES))]
_OTHER = 255  # stands for any card outside a group
_GROUPS = ((1, 2, 8), (3, 9, 10), (4, 5, 11), (6, 12, 13), (7,))  # ranks adjacent in the goal
_MOVE_COST = 1.5  # a higher cost gives shorter solutions, but a slower search
_Distances = tuple[bytes, dict[bytes, int]]
_tables: list[_Distances] = []  # one for each group, made on first use


def _parity(board: bytes) -> int:
    """Return 1 if an odd number of pairs of cards are out of order, or else 0."""
    cards = [card for card in board[:_WIDTH] + board[: _WIDTH - 1 : -1] if card]
    return sum(first > later for first, later in combinations(cards, 2)) % 2


def _distances(cards: tuple[int, ...], expired: Expired) -> _Distances:
    """Build the pattern database for one group of cards.

    Return a translation table that makes all other cards look alike, and for each board so
    translated, the fewest slides that bring the group's cards to their final places.
    """
    blur = bytes(card if card in (0, *cards) else _OTHER for card in range(256))
    boards = [_GOAL.translate(blur)]
    distance = {boards[0]: 0}
    for done, board in enumerate(boards):
        if not done % 1000 and expired():
            raise UndecidedError
        gap = board.index(0)
        for at in _NEIGHBOURS[gap]:
            after = bytearray(board)
            after[gap], after[at] = board[at], 0
            if (key := bytes(after)) not in distance:
                distance[key] = distance[board] + 1
                boards.append(key)
    return blur, distance


class _Boards(Space[bytes]):
    """The search over boards, rated by the slides made plus an estimate of those to come."""

    def __init__(self, start: bytes) -> None:
        self.depth = {start: 0}

    def children(self, state: bytes) -> Iterator[bytes]:
        if len(self.depth) > 2 * self.room:
            raise UndecidedError
        for at in _NEIGHBOURS[state.index(0)]:
            child = state.translate(_SWAPS[state[at]])
            self.depth.setdefault(child, self.depth[state] + 1)
            yield child

    def rate(self, state: bytes) -> tuple[int, float]:
        to_come = sum([distance[state.translate(blur)] for blur, distance in _tables])
        return 0, _MOVE_COST * self.depth[state] + to_come

    def won(self, state: bytes) -> bool:
        return state == _GOAL


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Shift position, or None if there is none."""
    start = bytes(rank(card) if card else 0 for card in map(position.top, PLACES))
    if _parity(start) != _parity(_GOAL):
        return None
    for cards in _GROUPS[len(_tables) :]:
        _tables.append(_distances(cards, expired))
    path = search(_Boards(start), start, expired)
    assert path
    gaps = [PLACES[board.index(0)] for board in path]
    return [*map(carry, gaps[1:], gaps)]
