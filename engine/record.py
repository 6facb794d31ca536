"""Reading of records, which are JSON objects that each hold a whole game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TextIO

import msgspec

from engine.errors import RecordError, quote
from engine.game import Game
from engine.games import game_named
from engine.moves import parse_move
from engine.play import Play
from engine.position import Pile, Position

MAX_RECORD = 2**20  # characters: room for 50,000 moves however they are laid out


class _Record(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any] = {}
    deal: int | None = None
    piles: dict[str, list[str]] | None = None
    moves: list[str] = []


def read_record(text: str) -> Play:
    """Replay a record and return the play, or raise a RecordError that names the cause."""
    record = _decode(text)
    game = game_named(record.game, record.options)
    if record.piles is not None and record.deal is None:
        play = Play(game, _position(game, record.piles))
    elif record.deal is not None and record.piles is None:
        play = Play(game, record.deal)
    else:
        raise RecordError('a record has either "deal" or "piles"')
    for number, move in enumerate(record.moves, 1):
        try:
            play.make(parse_move(move))
        except RecordError as error:
            raise type(error)(f"move {number}, {quote(move)}, is illegal. {error}") from None
    return play


def _decode(text: str) -> _Record:
    if len(text) > MAX_RECORD:
        raise RecordError(f"record too large: the limit is {MAX_RECORD} characters")
    try:
        return msgspec.json.decode(text, type=_Record)
    except msgspec.ValidationError as error:
        raise RecordError(f"not a record: {error!s:.200}") from None
    except msgspec.DecodeError as error:
        raise RecordError(f"not JSON in UTF-8: {error}") from None
    except RecursionError:
        raise RecordError("not a record: nested too deeply") from None


def _position(game: Game, given: dict[str, list[str]]) -> Position:
    """Return the starting position that a record's piles describe, or raise RecordError."""
    piles = {name.lower(): cards for name, cards in given.items()}
    if len(piles) < len(given):
        raise RecordError("piles: a pile is named twice")
    _compare(f"the piles of {game.name}", piles.keys(), game.piles)
    _compare(f"the cards of {game.name}", map(str.upper, chain(*piles.values())), game.pack)
    return Position({name: _pile(game, name, piles[name]) for name in game.piles})


def _compare(what: str, given: Iterable[str], wanted: Iterable[str]) -> None:
    """Raise a RecordError that lists what is missing or extra, unless `given` matches `wanted`."""
    have, want = Counter(given), Counter(wanted)
    faults = [
        f"{fault} {quote(' '.join(names))}"
        for fault, names in (("missing", want - have), ("extra", have - want))
        if names
    ]
    if faults:
        raise RecordError(f"piles: these are not {what}: {', '.join(faults)}")


def _pile(game: Game, name: str, cards: list[str]) -> Pile:
    """Check one pile of a record, and return it with only its face-down cards in lower case."""
    if name in game.singles and len(cards) > 1:
        raise RecordError(f"piles: {name} holds one card at most")
    hidden = sum(card.islower() for card in cards) if name in game.hiding else 0
    if hidden and (hidden == len(cards) or not all(map(str.islower, cards[:hidden]))):
        raise RecordError(f"piles: in {name}, lower case is face down and lies under face-up cards")
    return (*cards[:hidden], *map(str.upper, cards[hidden:]))


def split_records(stream: TextIO) -> Iterator[str]:
    """Yield the text of each record in a stream.

    The stream holds either one record on each line, or a single record spread over many lines.
    """
    lines = _lines(stream)
    head = [next(lines, "")]
    if head[0].lstrip().startswith("{") and not _is_json(head[0]):
        size = len(head[0])
        while size <= MAX_RECORD and (line := next(lines, "")):
            head.append(line)
            size += len(line)
        # A broken first record must not swallow the records on the lines after it.
        more_records = any(line.lstrip().startswith("{") for line in head[1:])
        if len(head) > 1 and (not more_records or _is_json("".join(head))):
            yield "".join(head)
            return
    yield from filter(None, chain(head, lines))


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield the lines that are not blank, without any leading byte order mark.

    A line that is too long is cut to just over the limit, so that it is still refused as too large.
    """
    while line := stream.readline(MAX_RECORD + 1):
        # Files that were joined together may each begin with a byte order mark.
        if (text := line.lstrip("\N{BYTE ORDER MARK}")).strip():
            yield text
        while len(line) > MAX_RECORD and not line.endswith("\n"):
            line = stream.readline(MAX_RECORD + 1)


def _is_json(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
