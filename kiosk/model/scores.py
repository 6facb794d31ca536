"""The tables of high scores."""

from collections.abc import Iterable
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Game
from kiosk.model.calendar import Calendar
from kiosk.storage.schema import SCORES, Key, Score, scores_key
from kiosk.storage.store import Store

__all__ = ["TOP", "HighScores", "Ranking", "Score", "rankings", "variants"]

TOP = 5


class Ranking(Struct, frozen=True):
    """Names one table: that of a game with its options, or of its deal of the day."""

    game: Game
    daily: bool = False

    @property
    def name(self) -> str:
        return scores_key(self.game.name, self.game.variant, self.daily)


def variants(kind: type[Game]) -> list[Game]:
    """The game with each set of options."""
    sets = product(*kind.choices.values())
    return [kind(dict(zip(kind.choices, values, strict=True))) for values in sets]


def rankings(kinds: Iterable[type[Game]]) -> list[Ranking]:
    """All the tables of these games."""
    return [
        ranking
        for kind in kinds
        for ranking in (*map(Ranking, variants(kind)), Ranking(kind(), daily=True))
    ]


def _key(row: Score) -> Key[list[Score]]:
    return scores_key(row.game, row.options, row.daily)


def _merit(row: Score) -> tuple[int, int]:
    return (int(row.seconds), row.moves) if row.score is None else (-row.score, 0)


def _ranked(rows: list[Score], unsigned: Score | None = None) -> list[Score]:
    """The best first; of equals, the earlier. A deal has one row, and the day's one a name.

    A row that may yet be signed with another name displaces none of that name.
    """
    best: dict[object, Score] = {}
    for row in sorted(rows, key=_merit):
        best.setdefault((row.name, row is unsigned) if row.daily else row.deal, row)
    return list(best.values())


class HighScores:
    """Reads and changes the tables. Each holds the top five, or more if it came with more."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar

    def table(self, ranking: Ranking) -> list[Score]:
        """The best first. A deal of the day has only today's rows."""
        rows = sorted(self._store.get(Key[list[Score]](ranking.name), list[Score]()), key=_merit)
        return [row for row in rows if not ranking.daily or row.date == self._calendar.today()]

    def _rivals(self, row: Score) -> list[Score]:
        """The table that a row belongs in."""
        rows = sorted(self._store.get(_key(row), list[Score]()), key=_merit)
        return [each for each in rows if not row.daily or each.date == row.date]

    def place(self, row: Score) -> int | None:
        """From 1, if the row is in its table. Of equal rows, it has the last place."""
        places = (place for place, each in enumerate(self._rivals(row), 1) if each == row)
        return max(places, default=None)

    def submit(self, row: Score, instead_of: Score | None) -> bool:
        """Enters a row if it is good enough, and then takes out the game's earlier one."""
        rivals = self._rivals(row)
        rows = _ranked([*(each for each in rivals if each != instead_of), row], unsigned=row)
        rows = rows[: max(TOP, len(rivals))]
        if entered := any(each is row for each in rows):
            self._store.put(_key(row), rows)
        return entered

    def sign(self, row: Score, name: str) -> Score:
        """Puts a name to a row that is in its table, and returns the row as it then is."""
        signed = replace(row, name=name)
        if place := self.place(row):
            rows = self._rivals(row)
            rows[place - 1] = signed
            self._store.put(_key(row), _ranked(rows))
        return signed

    def delete(self, rows: Iterable[Score] = (), tables: Iterable[Ranking] = ()) -> None:
        """Erases single rows, and whole tables."""
        with self._store.transaction():
            for row in rows:
                kept = [each for each in self._store.get(_key(row), ()) if each is not row]
                self._store.put(_key(row), kept)
            self._store.delete(*(ranking.name for ranking in tables))

    def erase(self) -> None:
        with self._store.transaction():
            self._store.delete(*self._store.keys_in(SCORES))
