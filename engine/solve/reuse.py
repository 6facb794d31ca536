"""A way back onto a winning line that the player has left, which is quicker than a new search."""

from collections.abc import Sequence
from itertools import accumulate

from engine.game import Game
from engine.moves import TURN, Move
from engine.position import Pile, Position, kind

_MOST_SKIPPED = 8  # moves in a row that cannot be made, after which a plan is given up


def _cards(position: Position, move: Move) -> Pile:
    """Return the cards that a move is about, which say what it means wherever they may lie."""
    if move == TURN:
        return position.piles["stock"][-1:]
    if move.verb == "take":
        return tuple(sorted(position.piles[pile][-1] for pile in move.piles))
    return position.piles[move.source][-move.size :][:1] if move.piles else ()


class Plan:
    """A winning line, which can also be followed from a position that differs a little."""

    def __init__(self, game: Game, start: Position, line: Sequence[Move]) -> None:
        self._game, self.line = game, [*line]
        self.path = [*accumulate(line, game.apply, initial=start)]
        self._places = {each.key: at for at, each in enumerate(self.path)}

    def _rest_from(self, position: Position) -> list[Move] | None:
        """Return the rest of the line if the position lies on it, or else None."""
        at = self._places.get(position.key)
        if at is None or (self._game.limits_redeals and position.redeals > self.path[at].redeals):
            return None
        return self.line[at:]

    def _counterpart(self, position: Position, at: int) -> Move | None:
        """Return a legal move that does what the line's move number `at` does, if there is one.

        Such a move has the same cards, and puts them on the same card or the same kind of place.
        """
        planned, then = self.line[at], self.path[at]
        cards, found = _cards(then, planned), None
        for move in self._game.moves(position):
            if move.verb != planned.verb or _cards(position, move) != cards:
                continue
            if move.verb != "carry" or move.piles == planned.piles:
                return move
            takes_back = kind(move.source) == "f" != kind(planned.source)
            is_alike = kind(move.target) == kind(planned.target) and not takes_back
            is_there = move.target == planned.target
            if is_alike and (is_there or position.top(move.target) == then.top(planned.target)):
                found = move if is_there else found or move
        return found

    def followed_from(self, position: Position, first: int = 0) -> list[Move] | None:
        """Return a win that makes the line's moves from number `first` on, as far as they apply."""
        made: list[Move] = []
        skipped = 0
        for at in range(first, len(self.line)):
            if (rest := self._rest_from(position)) is not None and len(rest) <= len(self.line) - at:
                return made + rest
            if move := self._counterpart(position, at):
                made.append(move)
                position, skipped = self._game.apply(position, move), 0
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                return None
            if self._game.won(position):
                return made
        return None

    def stepped_back_to(self, position: Position) -> list[Move] | None:
        """Return a win that is on the line after one move, such as by taking the last one back."""
        for move in self._game.legal(position):
            if (rest := self._rest_from(self._game.apply(position, move))) is not None:
                return [move, *rest]
        return None
