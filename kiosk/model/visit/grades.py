"""The grade of the deals that a person gets in each game, when Setup leaves that to the cabinet."""

from engine.game import Game
from kiosk.model.visit.visit import Visit
from kiosk.settings.player import GRADES, Grade
from kiosk.storage.schema import LADDER, Rung

_IN_A_ROW = 2


def _after(rung: Rung, won: bool) -> Rung:
    """Return where a player stands after one more win or loss."""
    run = max(rung.run, 0) + 1 if won else min(rung.run, 0) - 1
    if abs(run) < _IN_A_ROW:
        return Rung(rung.level, run)
    return Rung(min(max(rung.level + (1 if won else -1), 0), len(GRADES) - 1))


class Ladder:
    """A person's grades: easy at first, one up after two wins in a row, down after two losses."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    @property
    def _rungs(self) -> dict[str, Rung]:
        return self._visit.profile.get(LADDER, dict[str, Rung]())

    def grade(self, game: Game, after_a_loss: bool = False) -> Grade:
        """Return the grade of this person's next deal.

        `after_a_loss` allows for a game that is counted only once the next has been dealt.
        """
        rung = self._rungs.get(game.name, Rung())
        return GRADES[(_after(rung, won=False) if after_a_loss else rung).level]

    def count(self, game: Game, won: bool) -> None:
        """Move this person up or down for one result."""
        rung = _after(self._rungs.get(game.name, Rung()), won)
        self._visit.profile.put(LADDER, self._rungs | {game.name: rung})
