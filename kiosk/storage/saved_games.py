"""Saved games, each in a named slot. Moves are paged, so a long game saves as fast as a short."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, takewhile

from msgspec import Struct

from engine.errors import RecordError
from engine.moves import parse_move
from engine.play import Play
from engine.position import Position
from engine.record import read_record
from kiosk.storage.documents import Documents
from kiosk.storage.schema import GameHeader, Key, Progress, game_key, moves_key

_PAGE = 100


class SavedGame(Struct, frozen=True):
    """A game's deal and moves, with what else is known about it."""

    play: Play
    progress: Progress


def progress_for(play: Play) -> Progress:
    """Return the progress of a game of which only the record is known."""
    line = play.moves + play.undone
    return Progress(timed=not line, assisted=any(move.verb == "cheat" for move in line))


def is_spare(slot: str) -> bool:
    """Return whether a slot is one of those that `SaveSlot.vacate` fills."""
    return slot.rstrip("0123456789") == "kept"


class SaveSlot:
    """The place for one saved game among an owner's documents."""

    def __init__(self, documents: Documents, name: str = "") -> None:
        self._documents, self._name = documents, name
        self.key = game_key(name)

    def load(self) -> SavedGame | None:
        """Return the game, or None if there is none or it cannot be played by today's rules."""
        if header := self._documents.get(self.key, None):
            with suppress(RecordError):
                return SavedGame(_replayed(self.moves(), header), header.progress)
        return None

    def moves(self) -> list[str]:
        """Return the moves that have been made, followed by those that Redo would make."""
        return [move for key in self.page_keys() for move in self._documents.get(key, [""])]

    def page_keys(self, first: int = 0) -> list[Key[list[str]]]:
        """Return the keys of the stored pages of moves, from page `first` on."""
        keys = (moves_key(self._name, page) for page in count(first))
        return [*takewhile(lambda key: self._documents.get(key, None), keys)]

    def save(self, play: Play, progress: Progress, first_new: int | None = None) -> None:
        """Save a game. If its moves have changed, `first_new` numbers the first new one."""
        made, undone = len(play.moves), len(play.undone)
        checksum = _checksum(play.position)
        header = GameHeader(play.start_record(), made, undone, checksum, progress)
        self._documents.put(self.key, header)
        if first_new is not None:
            page = first_new // _PAGE
            self.save_moves([*map(str, play.moves[page * _PAGE :] + play.undone[::-1])], page)

    def save_moves(self, moves: Sequence[str], first_page: int = 0) -> None:
        """Store these moves in the place of all that there are from that page on."""
        pages = [[*moves[start : start + _PAGE]] for start in range(0, len(moves), _PAGE)]
        self._documents.delete(*self.page_keys(first_page + len(pages)))
        for number, page in enumerate(pages, first_page):
            self._documents.put(moves_key(self._name, number), page)

    def vacate(self) -> None:
        """Copy a game that needs a later release or another game file to a spare slot."""
        if self._documents.get(self.key, None) and not self.load():
            slots = (SaveSlot(self._documents, f"kept{number}") for number in count(1))
            free = next(slot for slot in slots if not self._documents.get(slot.key, None))
            self._documents.put_json(free.key, self._documents.json(self.key))
            free.save_moves(self.moves())

    def clear(self) -> None:
        self._documents.delete(self.key, *self.page_keys())


def _checksum(position: Position) -> int:
    return zlib.crc32("/".join(map(" ".join, position.piles.values())).encode())


def _replayed(moves: list[str], header: GameHeader) -> Play:
    """Play a saved game's moves again.

    They were checked when they were made, so they are checked again only if they now lead to
    another position.
    """
    play = read_record(json.dumps(header.start))
    made, undone = moves[: header.made], moves[header.made :][: header.undone]
    with suppress(LookupError, ValueError):
        for move in made:
            play.repeat(parse_move(move))
        if _checksum(play.position) == header.checksum:
            play.undone = [*map(parse_move, reversed(undone))]
            return play
    play = play.again()
    for move in made + undone:
        play.make(parse_move(move))
    while len(play.moves) > header.made:
        play.undo()
    return play
