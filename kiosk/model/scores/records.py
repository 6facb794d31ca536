"""The moves that earned each high score, by which other cabinets can check it."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from engine.play import Play
from kiosk.storage.documents import Documents
from kiosk.storage.schema import RECORDS, RUSH, SCORES, Key, PlayedDeal, RushScore, Score

MOST_MOVES = 2000  # of one score, with all its deals
Row = Score | RushScore


def played(play: Play) -> PlayedDeal:
    return play.deal or 0, ",".join(map(str, play.moves))


def moves_of(deal: PlayedDeal) -> list[str]:
    return deal[1].split(",") if deal[1] else []


def mark(game: str, row: Row) -> str:
    """Tells a row from the others, whatever name it is given."""
    text = msgspec.json.encode([game, replace(row, name="", by=UNSET)], order="sorted")
    return f"{zlib.crc32(text):08x}"


def _key(game: str, row: Row) -> Key[list[PlayedDeal]]:
    return Key(f"{RECORDS}/{mark(game, row)}")


class Records:
    """Keeps a record for as long as its row is in a table."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Of every table, each with its game."""
        for key in map(Key[list[Score]], self._documents.keys_in(SCORES)):
            yield from ((row.game, row) for row in self._documents.get(key, ()))
        for rush in map(Key[list[RushScore]], self._documents.keys_in(RUSH)):
            yield from ((rush.partition("/")[2], row) for row in self._documents.get(rush, ()))

    def of(self, game: str, row: Row) -> list[PlayedDeal]:
        """Empty for a row that has none."""
        return self._documents.get(_key(game, row), list[PlayedDeal]())

    def keep(self, game: str, row: Row, deals: list[PlayedDeal]) -> None:
        """For a row that has just been entered."""
        if sum(len(moves_of(deal)) for deal in deals) <= MOST_MOVES:
            self._documents.put(_key(game, row), deals)
        self.prune()

    def prune(self) -> None:
        wanted: set[str] = {_key(game, row) for game, row in self.rows()}
        self._documents.delete(*set(self._documents.keys_in(RECORDS)) - wanted)
