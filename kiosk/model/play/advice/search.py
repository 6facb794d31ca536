"""The search for a winnable deal, for options that have no list."""

from random import Random

from engine.game import Game
from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.model.play.advice.adviser import Adviser

_PATIENCE = 60  # deals that are proved lost, which is quick
_COST_OF_UNKNOWN = 10  # an undecided one takes all the solver's time


class DealSearch:
    """A search in which the solver tries one likely deal after another until one is winnable.

    An owner's game may have no such deal, so the search ends after a number of tries. `gave_up`
    then says that its deal is not known to be winnable.
    """

    def __init__(self, game: Game, grade: str, chance: Random) -> None:
        self._game, self._grade, self._chance = game, grade, chance
        self._patience, self.gave_up = _PATIENCE, False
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
            self._patience -= _COST_OF_UNKNOWN if verdict == "unknown" else 1
            self.gave_up = self._patience <= 0
            self._try_another()
        return self._play if self.gave_up else None

    def pause(self) -> None:
        """Stop the solver until the next poll."""
        self._adviser.cancel()
