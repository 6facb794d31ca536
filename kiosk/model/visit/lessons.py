"""The lessons that lead a player through the first moves of each game."""

from engine.moves import Move
from engine.play import Play
from kiosk.model.events import EventBus, PlayerChanged
from kiosk.storage.schema import TAUGHT
from kiosk.storage.store import Store

LESSON_MOVES = 3


class Lessons:
    """Remembers the games that this player has been led through, and chooses the moves.

    A lesson's move is a guess from the cards in sight, and not the solver's, so it bars no score.
    """

    def __init__(self, store: Store, events: EventBus) -> None:
        self._store = store
        self.made: dict[str, int] = {}  # the moves of each lesson that is under way, by its game
        events.listen(PlayerChanged, lambda changed: self.made.clear())

    @property
    def _taught(self) -> list[str]:
        return self._store.get(TAUGHT, list[str]())

    def offer(self, play: Play) -> None:
        """Begins the game's lesson on a deal that is new to a player who has not had it."""
        if play.deal and not play.moves and play.game.name not in self._taught:
            self.begin(play.game.name)

    def begin(self, game: str) -> None:
        self.made[game] = 0

    def next_move(self, play: Play) -> Move | None:
        """The move to lead to now, if a lesson is under way."""
        if play.game.name not in self.made:
            return None
        from engine.solve.guessing import guess  # late, for a quick start

        been = (play.position_after(count).piles for count in range(len(play.moves)))
        return guess(play.game, play.position, [tuple(piles.values()) for piles in been])

    def note_move(self, game: str) -> None:
        """For each of the player's gestures, however many cards then move by themselves."""
        if game in self.made:
            self.made[game] += 1
            if self.made[game] == LESSON_MOVES:
                del self.made[game]
                self._store.put(TAUGHT, [*dict.fromkeys([*self._taught, game])])

    def forget(self) -> None:
        self.made.clear()
        self._store.delete(TAUGHT)
