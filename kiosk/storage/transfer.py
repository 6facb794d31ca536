"""The whole store as one JSON object, and back."""

import json
from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from engine.moves import parse_move
from engine.record import read_record
from kiosk.storage import saved_game
from kiosk.storage.audits import credits_in
from kiosk.storage.database import FORMAT, Documents
from kiosk.storage.documents import (
    AUDITS,
    OPERATOR,
    SCORES,
    SETTINGS,
    STATISTICS,
    Audits,
    OperatorDocument,
    Progress,
    Score,
    Settings,
    Tally,
    key_for,
    shelf,
)
from kiosk.storage.results import ranked

MAX_EXPORT = 2**22  # characters


class Export(Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    settings: Settings
    statistics: list[Tally]
    scores: list[Score]
    audits: Audits = Audits()
    credits: int = 0  # it follows from the audits, so an import ignores it
    operator: OperatorDocument = OperatorDocument()
    current: dict[str, Any] | None = None
    progress: Progress | None = None
    undone: list[str] = []  # the moves that Redo would make, in order


def to_export(documents: Documents) -> Export:
    export = Export(
        settings=documents.get(SETTINGS, Settings()),
        audits=(audits := documents.get(AUDITS, Audits())),
        credits=credits_in(audits),
        operator=documents.get(OPERATOR, OperatorDocument()),
        statistics=[*shelf(documents, STATISTICS).values()],
        scores=[row for rows in shelf(documents, SCORES).values() for row in rows],
    )
    if saved := saved_game.from_documents(documents):
        play, progress = saved
        if not play.game.won(play.position):
            export.current, export.progress = play.record(), progress
            export.undone = [str(move) for move in reversed(play.undone)]
    return export


def from_export(text: str) -> Documents:
    """Raises ValueError, naming what is wrong."""
    if len(text) > MAX_EXPORT:
        raise ValueError(f"it is too large: the limit is {MAX_EXPORT} characters")
    try:
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise ValueError("it is from a newer version")
        export = msgspec.json.decode(text, type=Export)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    tables = defaultdict(list)
    for row in export.scores:
        tables[row.key].append(row)
    return {
        SETTINGS: export.settings,
        AUDITS: export.audits,
        OPERATOR: export.operator,
        **{key_for(STATISTICS, tally.rules()): tally for tally in export.statistics},
        **{key: ranked(rows, unsigned=rows[-1]) for key, rows in tables.items()},
        **_game_documents(export),
    }


class _Versioned(Struct):
    format: int = FORMAT


def _game_documents(export: Export) -> Documents:
    if export.current is None:
        return {}
    play = read_record(json.dumps(export.current))
    for move in export.undone:
        play.make(parse_move(move))
    for _ in export.undone:
        play.undo()
    progress = export.progress or saved_game.progress_for(play)
    return saved_game.to_documents(play, progress, {}, first=0)
