"""Statistics and high scores: how a result changes them."""

from datetime import date

from msgspec.structs import replace

from engine.game import Game
from kiosk.storage.documents import STATISTICS, Score, Tally, key_for, scores_key
from kiosk.storage.store import Store

TOP = 5


def tally_of(store: Store, game: Game) -> Tally:
    tally: Tally = store.documents.get(key_for(STATISTICS, game), Tally(game.name, game.variant))
    return tally


def scores_of(store: Store, game: Game, day: date | None = None) -> list[Score]:
    """With a day, those for its deal of the day."""
    rows: list[Score] = store.documents.get(scores_key(game, daily=bool(day)), [])
    return [row for row in rows if row.date == day] if day else rows


def counted(tally: Tally, won: bool, seconds: float | None, points: int) -> Tally:
    """With one more game. `seconds` is None where the time is not a fair one."""
    times = [time for time in (tally.best_seconds, seconds if won else None) if time is not None]
    return replace(
        tally,
        played=tally.played + 1,
        won=tally.won + won,
        streak=tally.streak + 1 if won else 0,
        best_seconds=min(times, default=None),
        points=tally.points + points,
    )


def ranked(rows: list[Score], unsigned: Score | None = None) -> list[Score]:
    """The best five; of equals, the earlier. A deal holds one row, and the day's one for each name.

    A row that may yet be signed with another name displaces none of that name.
    """
    best: dict[object, Score] = {}
    for row in sorted(rows, key=_merit):
        best.setdefault((row.name, row is unsigned) if row.daily else row.deal, row)
    return list(best.values())[:TOP]


def _merit(row: Score) -> tuple[int, int]:
    return (int(row.seconds), row.moves) if row.score is None else (-row.score, 0)
