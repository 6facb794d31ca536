"""The lessons that lead a player through the first moves of each game."""

from engine.moves import Move
from engine.play import Play
from kiosk.storage.schema import TAUGHT
from kiosk.storage.store import Store

LESSON_MOVES = 3


class Lessons:
    """Remembers the games that this player has been led through, and chooses the moves.

    A lesson's move is a guess from the cards in sight, and not the solver's, so it bars no score.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def _taught(self) -> list[str]:
        return self._store.get(TAUGHT, list[str]())

    def next_move(self, play: Play) -> Move | None:
        """The move to lead to now, if a lesson is under way."""
        if play.game.name in self._taught or len(play.moves) >= LESSON_MOVES or not play.deal:
            return None
        from engine.solve.guessing import guess  # late, for a quick start

        been = (play.position_after(count).piles for count in range(len(play.moves)))
        return guess(play.game, play.position, [tuple(piles.values()) for piles in been])

    def note_move(self, play: Play) -> None:
        """Ends the game's lesson once enough moves have been made."""
        if len(play.moves) >= LESSON_MOVES and play.game.name not in self._taught:
            self._store.put(TAUGHT, [*self._taught, play.game.name])

    def repeat(self, game: str) -> None:
        self._store.put(TAUGHT, [each for each in self._taught if each != game])

    def forget(self) -> None:
        self._store.delete(TAUGHT)
