"""The game on the table as documents. Moves are paged, so a long game saves as fast as a short."""

import json
import zlib
from contextlib import suppress
from itertools import chain, islice

from msgspec.structs import replace

from engine.errors import RecordError
from engine.moves import Move, parse_move
from engine.play import Play
from engine.position import Position
from engine.record import read_record
from kiosk.storage.database import Documents
from kiosk.storage.documents import CURRENT, MOVES, Current, Progress

_PAGE = 100


def _page_key(page: int) -> str:
    return f"{MOVES}/{page}"


def progress_for(play: Play) -> Progress:
    """For a game of which only the record is known."""
    line = play.moves + play.undone
    return Progress(timed=not line, assisted=any(move.verb == "cheat" for move in line))


def to_documents(play: Play, progress: Progress, stored: Documents, first: int | None) -> Documents:
    """What must change in `stored`. `first` is the first move that differs, if any does."""
    made, undone = len(play.moves), len(play.undone)
    changes: Documents = {
        CURRENT: Current(
            play.start_record(), made, undone, _checksum(play.position), replace(progress)
        )
    }
    if first is None:
        return changes
    page = first // _PAGE
    while (start := page * _PAGE) < made + undone or _page_key(page) in stored:
        numbers = range(start, min(start + _PAGE, made + undone))
        moves = [play.moves[n] if n < made else play.undone[made - n - 1] for n in numbers]
        changes[_page_key(page)] = [str(move) for move in moves] or None
        page += 1
    return changes


def from_documents(stored: Documents) -> tuple[Play, Progress] | None:
    """The game as far as its moves can be read, or None if there is none."""
    current: Current | None = stored.get(CURRENT)
    if current is None:
        return None
    try:
        play = read_record(json.dumps(current.start))
    except RecordError:
        return None
    pages: list[list[str]] = []
    while page := stored.get(_page_key(len(pages))):
        pages.append(page)
    line: list[Move] = []
    with suppress(RecordError):
        line.extend(map(parse_move, islice(chain(*pages), current.made + current.undone)))
    return _replayed(play, line, current), replace(current.progress)


def _checksum(position: Position) -> int:
    return zlib.crc32("/".join(map(" ".join, position.piles.values())).encode())


def _replayed(play: Play, line: list[Move], current: Current) -> Play:
    """The moves were checked when they were made, and again only if they now lead elsewhere."""
    with suppress(LookupError, ValueError):
        for move in line[: current.made]:
            play.repeat(move)
        if _checksum(play.position) == current.checksum:
            play.undone = line[current.made :][::-1]
            return play
    play = play.again()
    with suppress(RecordError):
        for move in line[: current.made]:
            play.make(move)
    return play
