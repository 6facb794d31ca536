"""The grade that `deals = "auto"` gives in each game."""

from engine.game import Game
from kiosk.model.events import EventBus, GameEnded
from kiosk.settings.player import GRADES, Grade
from kiosk.storage.schema import LADDER, Rung
from kiosk.storage.store import Store

_IN_A_ROW = 2


def _after(rung: Rung, won: bool) -> Rung:
    run = max(rung.run, 0) + 1 if won else min(rung.run, 0) - 1
    if abs(run) < _IN_A_ROW:
        return Rung(rung.level, run)
    return Rung(min(max(rung.level + (1 if won else -1), 0), len(GRADES) - 1))


class Ladder:
    """Easy at first, a grade up after two wins in a row, and down after two losses."""

    def __init__(self, store: Store, events: EventBus) -> None:
        self._store = store
        events.listen(GameEnded, self._on_end)

    @property
    def _rungs(self) -> dict[str, Rung]:
        return self._store.get(LADDER, dict[str, Rung]())

    def grade(self, game: Game, after_a_loss: bool = False) -> Grade:
        """`after_a_loss` allows for a game that is counted only once the next has been dealt."""
        rung = self._rungs.get(game.name, Rung())
        return GRADES[(_after(rung, won=False) if after_a_loss else rung).level]

    def _on_end(self, ended: GameEnded) -> None:
        if ended.won or ended.first_end:
            rung = _after(self._rungs.get(ended.game.name, Rung()), ended.won)
            self._store.put(LADDER, self._rungs | {ended.game.name: rung})

    def forget(self) -> None:
        self._store.delete(LADDER)
