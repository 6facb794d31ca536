"""The statistics of each game and set of options."""

from msgspec.structs import replace

from engine.game import Game
from engine.play import Play
from kiosk.storage.schema import STATISTICS, Tally, tally_key
from kiosk.storage.store import Store

__all__ = ["RECENT", "Statistics", "Tally", "blank_tally"]

RECENT = 30  # games, whose points are kept for the chart


class Statistics:
    """Games played and won, streaks and best times."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, game: Game) -> Tally:
        return self._store.get(tally_key(game.name, game.variant), blank_tally(game))

    def count(self, before: Tally, won: bool, seconds: float | None, play: Play) -> None:
        """Stores that tally with one more game. `seconds` is None where the time is not fair."""
        times = [
            each for each in (before.best_seconds, seconds if won else None) if each is not None
        ]
        after = replace(
            before,
            played=before.played + 1,
            won=before.won + won,
            streak=before.streak + 1 if won else 0,
            best_seconds=min(times, default=None),
            points=before.points + play.position.score,
            recent=[*before.recent, (play.points, won)][-RECENT:],
        )
        self._store.put(tally_key(before.game, before.options), after)

    def erase(self) -> None:
        with self._store.transaction():
            self._store.delete(*self._store.keys_in(STATISTICS))


def blank_tally(game: Game) -> Tally:
    """That of a game that was never played."""
    return Tally(game.name, {**game.variant})
