"""The lessons that lead a person through the first moves of each game."""

from engine.advice.guessing import guess
from engine.moves import Move
from engine.play import Play
from kiosk.model.visit.visit import Visit
from kiosk.storage.schema import TAUGHT

LESSON_MOVES = 3


class _MovesMade(dict[str, int]):
    """The number of moves so far in each lesson that is under way, by its game."""


class Lessons:
    """A person's lessons: the games that they have been led through, and the moves to lead to.

    A lesson's move is a guess from the cards in sight, and not the solver's, so it bars no score.
    """

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.made: dict[str, int] = visit.holding(_MovesMade)

    @property
    def _taught(self) -> list[str]:
        return self._visit.profile.get(TAUGHT, list[str]())

    def offer(self, play: Play) -> None:
        """Begin the game's lesson if the deal is untouched and this person has not had it."""
        if play.deal and not play.moves and play.game.name not in self._taught:
            self.begin(play.game.name)

    def begin(self, game: str) -> None:
        """Begin a game's lesson, whether it has been given before or not."""
        self.made[game] = 0

    def next_move(self, play: Play) -> Move | None:
        """Return the move to lead to now, if a lesson is under way."""
        if play.game.name not in self.made:
            return None
        been = (play.position_after(count).piles for count in range(len(play.moves)))
        return guess(play.game, play.position, [tuple(piles.values()) for piles in been])

    def note_move(self, game: str) -> None:
        """Count one gesture towards the lesson, however many cards then move by themselves."""
        if game in self.made:
            self.made[game] += 1
            if self.made[game] == LESSON_MOVES:
                del self.made[game]
                self._visit.profile.put(TAUGHT, [*dict.fromkeys([*self._taught, game])])
