"""The moves that earned each high score, by which other cabinets can check it."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from engine.play import Play
from kiosk.storage.documents import Documents
from kiosk.storage.schema import RECORDS, RUSH, SCORES, Key, PlayedDeal, RushScore, Score

MOST_MOVES = 2000  # the longest record that is kept, counting all of a score's deals
Row = Score | RushScore


def played(play: Play) -> PlayedDeal:
    """Return a game in its stored form: the deal's number, and the moves joined by commas."""
    return play.deal or 0, ",".join(map(str, play.moves))


def moves_of(deal: PlayedDeal) -> list[str]:
    """Return the moves of a stored deal as a list."""
    return deal[1].split(",") if deal[1] else []


def mark(game: str, row: Row) -> str:
    """Return a short hash that identifies a row, and stays the same when the row is signed."""
    text = msgspec.json.encode([game, replace(row, name="", by=UNSET)], order="sorted")
    return f"{zlib.crc32(text):08x}"


def _key(game: str, row: Row) -> Key[list[PlayedDeal]]:
    return Key(f"{RECORDS}/{mark(game, row)}")


class Records:
    """The stored moves of the high scores. A record is kept as long as its row is in a table."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Yield the game's name and the row, for every row of every table."""
        for key in map(Key[list[Score]], self._documents.keys_in(SCORES)):
            yield from ((row.game, row) for row in self._documents.get(key, ()))
        for rush in map(Key[list[RushScore]], self._documents.keys_in(RUSH)):
            yield from ((rush.partition("/")[2], row) for row in self._documents.get(rush, ()))

    def of(self, game: str, row: Row) -> list[PlayedDeal]:
        """Return the deals that earned a row, or an empty list if it has no record."""
        return self._documents.get(_key(game, row), list[PlayedDeal]())

    def keep(self, game: str, row: Row, deals: list[PlayedDeal]) -> None:
        """Store the deals of a row that has just been entered, unless they have too many moves."""
        if sum(len(moves_of(deal)) for deal in deals) <= MOST_MOVES:
            self._documents.put(_key(game, row), deals)
        self.prune()

    def prune(self) -> None:
        """Delete the records whose rows are no longer in any table."""
        wanted: set[str] = {_key(game, row) for game, row in self.rows()}
        self._documents.delete(*set(self._documents.keys_in(RECORDS)) - wanted)
