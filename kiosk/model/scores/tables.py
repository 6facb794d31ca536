"""The tables of high scores."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from math import inf

from msgspec import UNSET, Struct
from msgspec.structs import replace

from engine.game import Game
from engine.games import CODED, kind_named
from kiosk.model.events import EventBus, PlayerRenamed
from kiosk.model.machine.calendar import Calendar
from kiosk.model.scores.records import Records
from kiosk.storage.schema import BEST_TODAY, SCORES, Key, Score, scores_key
from kiosk.storage.store import Store

__all__ = ["TOP", "HighScores", "Ranking", "Score", "merit", "rankings", "variants"]

TOP = 5
_OTHER_DAYS = 7


class Ranking(Struct, frozen=True):
    """The identity of one table: that of a game with its options, or of its deal of the day."""

    game: Game
    daily: bool = False

    @property
    def key(self) -> Key[list[Score]]:
        return scores_key(self.game.name, self.game.variant, self.daily)


def variants(kind: type[Game]) -> list[Game]:
    """Return the game once with each possible set of options."""
    sets = product(*kind.choices.values())
    return [kind(dict(zip(kind.choices, values, strict=True))) for values in sets]


def rankings(names: Iterable[str]) -> list[Ranking]:
    """Return all the tables of these games, with a daily one for each that has such deals."""
    return [
        ranking
        for kind in map(kind_named, names)
        for ranking in (*map(Ranking, variants(kind)), Ranking(kind(), daily=True))
        if kind.name in CODED or not ranking.daily
    ]


def _key(row: Score) -> Key[list[Score]]:
    return scores_key(row.game, row.options, row.daily)


def merit(row: Score) -> tuple[float, float]:
    """Return what a table is sorted by: time and then moves, or else score and then time."""
    if row.score is None:
        return int(row.seconds), row.moves
    return -row.score, inf if row.timed is False else int(row.seconds)


def _ranked(rows: list[Score], unsigned: Score | None = None) -> list[Score]:
    """Sort rows with the best first, and keep only each earner's best row for each deal.

    Of equal rows, the earlier comes first. Friends may share a visit, so in a daily table each of
    an earner's names keeps a row. An `unsigned` row is likely to be given another name, and so
    displaces none there.
    """
    best: dict[object, Score] = {}
    for row in sorted(rows, key=merit):
        best.setdefault((row.by, (row.name, row is unsigned) if row.daily else row.deal), row)
    return list(best.values())


class HighScores:
    """The tables of high scores. Each holds the top five, or more if it was stored with more."""

    def __init__(self, store: Store, calendar: Calendar, events: EventBus) -> None:
        self._store, self._calendar, self.records = store, calendar, Records(store)
        events.listen(PlayerRenamed, self._on_rename)

    def table(self, ranking: Ranking) -> list[Score]:
        """Return a table's rows, best first. A daily table shows only today's rows."""
        rows = sorted(self._store.get(ranking.key, list[Score]()), key=merit)
        return [row for row in rows if not ranking.daily or row.date == self._calendar.today()]

    def best_today(self, game: Game) -> Score | None:
        """Return today's best result in a game, or None if there is none.

        The candidates are the game's table, its daily table, and the results that missed the
        tables.
        """
        rows = self.table(Ranking(game)) + self.table(Ranking(game, daily=True))
        rows += [row for row in self._missed if _key(row) == Ranking(game).key]
        today = self._calendar.today()
        return min((row for row in rows if row.date == today), key=merit, default=None)

    def _rivals(self, row: Score) -> list[Score]:
        """Return the rows of the table that this row belongs in, best first."""
        rows = sorted(self._store.get(_key(row), list[Score]()), key=merit)
        return [each for each in rows if not row.daily or each.date == row.date]

    def place(self, row: Score) -> int | None:
        """Return a row's place in its table, from 1, or None if it is not there.

        A row that is in the table more than once has the last of those places.
        """
        places = (place for place, each in enumerate(self._rivals(row), 1) if each == row)
        return max(places, default=None)

    def submit(self, row: Score, instead_of: Score | None, by_player: bool = False) -> bool:
        """Enter a row if it is good enough, and return whether it got in.

        A row that gets in replaces `instead_of`, the row that the same game earned earlier. A
        row `by_player` has the right name already, while a guest's has only the last one given.
        """
        rivals = self._rivals(row)
        length = max(TOP, len(rivals))
        if instead_of in rivals:
            rivals.remove(instead_of)
        rows = _ranked([*rivals, row], unsigned=None if by_player else row)[:length]
        if entered := any(each is row for each in rows):
            if instead_of:
                self._remove(instead_of)  # it may be in the table of a day that is over
            self._keep(row, rows)
        elif not row.daily:
            self._note_miss(replace(row, name="", by=UNSET))
        return entered

    @property
    def _missed(self) -> list[Score]:
        """The best result that missed each table, on the latest day that had a miss."""
        return self._store.get(BEST_TODAY, list[Score]())

    def _note_miss(self, row: Score) -> None:
        """Keep a row that missed its table, if it is the day's best to have done so.

        A day's best result may be too weak for a table that has had years to fill.
        """
        today = [each for each in self._missed if each.date == row.date]
        best = {_key(each): each for each in sorted([row, *today], key=merit, reverse=True)}
        self._store.put(BEST_TODAY, [*best.values()])

    def sign(self, row: Score, name: str, signature: str) -> Score:
        """Put a name to a row, in its table too if it is there, and return the signed row."""
        signed = replace(row, name=name, by=signature)
        if place := self.place(row):
            rows = self._rivals(row)
            rows[place - 1] = signed
            self._keep(row, _ranked(rows))
        return signed

    def _keep(self, row: Score, table: list[Score]) -> None:
        """Store `table` as the table that `row` belongs in.

        A daily table keeps the rows of a few other days too, since the date may have been wrong.
        """
        stored = self._store.get(_key(row), list[Score]()) if row.daily else []
        days = [*dict.fromkeys(each.date for each in stored if each.date != row.date)]
        others = [each for each in stored if each.date in days[-_OTHER_DAYS:]]
        self._store.put(_key(row), others + table)

    def _remove(self, row: Score) -> None:
        rows = [*self._store.get(_key(row), ())]
        if row in rows:
            rows.remove(row)
            self._store.put(_key(row), rows)

    def delete(self, rows: Iterable[Score] = (), tables: Iterable[Ranking] = ()) -> None:
        """Delete single rows and whole tables, together with their records."""
        with self._store.transaction():
            for row in rows:
                self._remove(row)
            self._store.delete(*(ranking.key for ranking in tables))
            self.records.prune()

    def erase(self) -> None:
        """Empty every table but those of Rush, and delete the records of their rows."""
        with self._store.transaction():
            self._store.delete(BEST_TODAY, *self._store.keys_in(SCORES))
            self.records.prune()

    def _on_rename(self, renamed: PlayerRenamed) -> None:
        for key in map(Key[list[Score]], self._store.keys_in(SCORES)):
            if rows := self._store.get(key, None):
                theirs = partial(replace, name=renamed.after)
                self._store.put(
                    key, [theirs(r) if renamed.concerns(r.name, r.by) else r for r in rows]
                )
