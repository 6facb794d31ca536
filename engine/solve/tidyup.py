"""The solver for TidyUp: the plain search on a compact board, with no pruning.

Only the board's form and its rating are special to this game.
"""

from contextlib import suppress
from itertools import pairwise
from math import log

from engine.cards import SUITS
from engine.game import Game
from engine.games.tidyup import PLACES, ROWS, TidyUp
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.search import (
    Expired,
    IrregularError,
    Space,
    UndecidedError,
    depth_first,
    search,
    within,
)
from engine.solve.shorten import shorten

# A board is a byte for each place and one more to close it. A card's code is its place in the goal,
# counted from one.
_GAP = 0
_WIDTH = len(ROWS[0])
_CODE = {card: at % 4 * _WIDTH + at // 4 + 1 for at, card in enumerate(TidyUp.pack)}
_ACES = bytes(_CODE["A" + letter] for letter in SUITS)
_MOVABLE = set(_CODE.values()) - set(_ACES)
_GOAL = (
    bytes(code if code in _CODE.values() else _GAP for code in range(1, len(PLACES) + 1)) + b"\1"
)
_FIRST_POLLS = 1200


def _fits(left: int, right: int) -> list[tuple[bytes, bytes, bytes]]:
    """Return the ways to fill a gap that lies between the codes `left` and `right`.

    Each way is the card that moves, then the bytes of the gap and its neighbour before the move,
    and then the same bytes after the move.
    """
    fits = []
    if left + 1 in _MOVABLE:
        fits.append(([left + 1], [left, _GAP], [left, left + 1]))
    if right - 1 in _MOVABLE:
        fits.append(([right - 1], [_GAP, right], [right - 1, right]))
    return [(bytes(card), bytes(before), bytes(after)) for card, before, after in fits]


def _rate_row(row: bytes) -> tuple[int, float]:
    """Return how many of a row's cards are in order from its ace, and a cost for the row."""
    placed = next(at for at, code in enumerate(row) if code != row[0] + at or at == _WIDTH - 1)
    cost = 0.0
    for at, (left, code) in enumerate(pairwise(row), 1):
        if code:
            cost += 0.3 * abs((code - 1) % _WIDTH - at) - (left + 1 == code)
        else:
            cost += left + 1 not in _MOVABLE  # nothing can follow a king or a gap
    return placed, cost


class _Boards(Space[bytes]):
    """The search over boards, with one step for each legal move."""

    room = 170_000

    def __init__(self) -> None:
        codes = range(len(PLACES))
        self.fits = [[_fits(left, right) for right in codes] for left in codes]
        self.rows: dict[bytes, tuple[int, float, int]] = {}

    def children(self, state: bytes) -> list[bytes]:
        boards, gap, fits = [], 0, self.fits
        for _ in ROWS:
            gap = state.find(_GAP, gap + 1)
            for card, before, after in fits[state[gap - 1]][state[gap + 1]]:
                boards.append(state.replace(card, b"\0").replace(before, after))
        return boards

    def rate(self, state: bytes) -> tuple[int, float]:
        """Rate a board by the cards that are in order from the aces, then by its rows' costs.

        A row costs more each time it is met, which draws the search away from idle moves.
        """
        stage, cost, rows = 0, 0.0, self.rows
        if len(rows) > self.room // 3:
            rows.clear()
        for start in range(0, len(PLACES), _WIDTH):
            row = state[start : start + _WIDTH]
            placed, own, met = rows.get(row) or (*_rate_row(row), 1)
            rows[row] = placed, own, met + 1
            stage += placed
            cost += own + 1.5 * log(met)
        return stage, cost

    def won(self, state: bytes) -> bool:
        return state == _GOAL


def _find(start: bytes, expired: Expired) -> list[bytes] | None:
    """Return the boards from `start` to the goal, or None if there is no win.

    Most wins are found early, so a short rated search goes first. If that fails, the position is
    more likely lost, and a depth-first search is the quickest to run out of boards.
    """
    space = _Boards()
    with suppress(UndecidedError):
        return search(space, start, within(_FIRST_POLLS, expired))
    with suppress(UndecidedError):
        return depth_first(space, start, expired)
    return search(space, start, expired)


def _move(before: bytes, after: bytes) -> Move:
    """Return the move that turns one board into the next."""
    changed = [at for at in range(len(PLACES)) if before[at] != after[at]]
    source, target = sorted(changed, key=after.__getitem__)
    return carry(PLACES[source], PLACES[target])


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a TidyUp position, or None if there is none."""
    start = bytes(_CODE[card] if card else _GAP for card in map(position.top, PLACES))
    if start[::_WIDTH] != _ACES:
        raise IrregularError
    path = _find(start + _GOAL[-1:], expired)
    if path is None:
        return None
    return shorten(game, position, [*map(_move, path, path[1:])], expired)
