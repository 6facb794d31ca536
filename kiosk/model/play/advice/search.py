"""The search for a winnable deal, for options that have no list."""

from random import Random

from engine.game import Game
from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.model.play.advice.adviser import Adviser


class DealSearch:
    """A search in which the solver tries one likely deal after another until one is winnable."""

    def __init__(self, game: Game, grade: str, chance: Random) -> None:
        self._game, self._grade, self._chance = game, grade, chance
        self._try_another()

    def _try_another(self) -> None:
        self._play = Play(self._game, deal_lists.candidate(self._game, self._grade, self._chance))
        self._adviser = Adviser(self._play)

    def poll(self) -> Play | None:
        """Return the winnable deal once one is found, or else None. This never blocks."""
        verdict = self._adviser.verdict(0)
        if verdict == "winnable":
            return self._play
        if verdict:
            self._try_another()
        return None

    def pause(self) -> None:
        """Stop the solver until the next poll."""
        self._adviser.cancel()
