"""The watch for a dead end in the game on the table."""

from collections.abc import Generator
from itertools import islice

from engine import dead_end
from engine.moves import Move
from engine.play import Play
from engine.position import Position

_SLICES = 16  # slices of the search in one step, which then takes about 5 ms on a desktop


class DeadEndWatch:
    """A search of each new position for a dead end, in small steps so that no input waits."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._position: Position | None = None  # the last position that `step` has seen
        self._search: Generator[None, None, None] | None = None
        self._proved_after: list[Move] | None = None

    @property
    def stuck(self) -> bool:
        """Whether the game is proved to be at a dead end. No later move but a cheat undoes that."""
        line, moves = self._proved_after, self._play.moves
        if line is None or moves[: len(line)] != line:
            return False
        return all(move.verb != "cheat" for move in moves[len(line) :])

    @property
    def has_work(self) -> bool:
        """Whether a search is under way, or the position has changed since the last one began."""
        return self._search is not None or self._position is not self._play.position

    def step(self) -> None:
        """Search a little further, starting afresh if the position has changed."""
        play = self._play
        if self._position is not play.position:
            self._position = play.position
            self._search = self._prove() if dead_end.all_seen(play) and not self.stuck else None
        if self._search and len([*islice(self._search, _SLICES)]) < _SLICES:
            self._search = None

    def _prove(self) -> Generator[None, None, None]:
        if (yield from dead_end.search(self._play)):
            self._proved_after = [*self._play.moves]
