"""The search for a winnable deal, for options that have no list."""

from random import Random

from engine.game import Game
from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.model.play.advice.adviser import Adviser


class DealSearch:
    """Has the solver try one likely deal after another."""

    def __init__(self, game: Game, grade: str, chance: Random) -> None:
        self._game, self._grade, self._chance = game, grade, chance
        self._try_another()

    def _try_another(self) -> None:
        self._play = Play(self._game, deal_lists.candidate(self._game, self._grade, self._chance))
        self._adviser = Adviser(self._play)

    def poll(self) -> Play | None:
        """The deal, once one is found. It never waits."""
        verdict = self._adviser.verdict(0)
        if verdict == "winnable":
            return self._play
        if verdict:
            self._try_another()
        return None

    def pause(self) -> None:
        """Stops the solver, until the next poll."""
        self._adviser.cancel()
