"""All documents as one JSON object, and back. docs/interfaces.md describes it."""

import json
from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from engine.errors import RecordError
from engine.games import game_named
from engine.moves import parse_move
from engine.record import read_record
from kiosk.settings.player import PlayerSettings
from kiosk.storage.database import FORMAT
from kiosk.storage.documents import Documents
from kiosk.storage.plausibility import check_menu, check_meters, check_tally
from kiosk.storage.player_export import put_in_players, take_out_players
from kiosk.storage.saved_games import SaveSlot, progress_for
from kiosk.storage.schema import (
    AUDITS,
    CLOCK,
    DEVICES,
    FAULTS,
    OPERATOR,
    PACKS,
    PLACE,
    ROSTER,
    SCORES,
    SETTINGS,
    AuditRecord,
    GameHeader,
    OperatorRecord,
    Progress,
    Score,
    Tally,
    scores_key,
    tally_key,
    type_of,
)
from kiosk.storage.unknown import as_json, known_part

MAX_EXPORT = 2**25  # characters

_SINGLES = SETTINGS, AUDITS, OPERATOR  # each stands in an export under its own key
STAYING = CLOCK, DEVICES, FAULTS, PLACE  # they are about one cabinet's own parts
_LATER = "export/"  # before the key of a later release's export, to make that of a document


class _Export(Struct, kw_only=True):
    format: int = FORMAT
    # These say where and when it was made. The caller fills them in, and an import ignores them.
    cabinet: Any = None
    venue: Any = None
    version: Any = None
    time: Any = None
    time_known: Any = None
    faults: Any = None
    fleet_scores: Any = None
    settings: PlayerSettings
    statistics: list[Tally]
    scores: list[Score]
    audits: AuditRecord = AuditRecord()
    credits: int = 0  # it follows from the audits, so an import ignores it
    operator: OperatorRecord = OperatorRecord()
    current: dict[str, Any] | None = None
    progress: Progress | None = None
    undone: list[str] = []  # the moves that Redo would make, in order
    players: list[dict[str, Any]] = []
    documents: dict[str, Any] = {}  # all others, as they are stored


class _Version(Struct):
    format: int = FORMAT


class _AnyRecord(Struct):
    """As much of a record as can be checked without the game's rules."""

    game: str
    options: dict[str, Any] = {}
    moves: list[str] = []


def to_export(documents: Documents) -> dict[str, Any]:
    """It takes the players out of the documents, so hand it a copy."""
    players = take_out_players(documents)
    credits = documents.get(AUDITS, AuditRecord()).credits
    blank = _Export(settings=PlayerSettings(), statistics=[], scores=[], credits=credits)
    export: dict[str, Any] = as_json(blank) | {"players": players}
    slot = SaveSlot(documents)
    elsewhere = {*STAYING, slot.key, *slot.page_keys()}
    for key in (key for key in documents.all_keys() if key not in elsewhere):
        document = documents.json(key)
        if key in _SINGLES:
            export[key] = document
        elif type_of(key) is Tally:
            export["statistics"].append(document)
        elif key.startswith(f"{SCORES}/") and type_of(key):
            export["scores"] += document
        elif key.startswith(_LATER) and key.removeprefix(_LATER) not in export:
            export[key.removeprefix(_LATER)] = document
        else:
            export["documents"][key] = document
    if documents.get(slot.key, None):
        _export_game(slot, documents.json(slot.key), export)
    return export


def _export_game(slot: SaveSlot, header: dict[str, Any], export: dict[str, Any]) -> None:
    moves, made = slot.moves(), header["made"]
    if saved := slot.load():
        if saved.play.game.won(saved.play.position):
            return
        moves, made = [*map(str, saved.play.moves + saved.play.undone[::-1])], len(saved.play.moves)
    export["current"] = header["start"] | {"moves": moves[:made]}
    export["progress"], export["undone"] = header["progress"], moves[made:]
    if unknown := {key: header[key] for key in header if key not in GameHeader.__struct_fields__}:
        export["documents"][slot.key] = unknown


def from_export(text: str) -> Documents:
    """Raises ValueError, naming what is wrong."""
    if len(text) > MAX_EXPORT:
        raise ValueError(f"it is too large: the limit is {MAX_EXPORT} characters")
    try:
        return _documents(msgspec.json.decode(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _documents(given: Any) -> Documents:
    if msgspec.convert(given, _Version).format > FORMAT:
        raise ValueError("it is from a newer version")
    export: _Export = known_part(given, _Export)
    check_meters(export.audits)
    check_menu(export.operator)
    others = {key: each for key, each in export.documents.items() if key not in STAYING}
    if clashing := others.keys() & {*_SINGLES, ROSTER, "", *filter(_is_pack, others)}:
        raise ValueError(f"documents: {min(clashing)!r} does not belong here")
    documents = Documents()
    header = others.pop(SaveSlot(documents).key, {})
    stored = others | {key: given[key] for key in _SINGLES if key in given}
    stored |= {_LATER + key: given[key] for key in given if key not in _Export.__struct_fields__}
    for tally, written in zip(export.statistics, given["statistics"], strict=True):
        check_tally(tally)
        stored[_checked(tally_key(tally.game, tally.options))] = written
    tables = defaultdict(list)
    for row, written in zip(export.scores, given["scores"], strict=True):
        tables[_checked(scores_key(row.game, row.options, row.daily))].append(written)
    for key, document in (stored | tables).items():
        documents.put_json(key, document)
    put_in_players(documents, export.players)
    if export.current is not None:
        _import_game(documents, export, msgspec.convert(header, dict), given.get("progress"))
    return documents


def _is_pack(key: str) -> bool:
    return key.startswith(f"{PACKS}/")


def _checked(key: str) -> str:
    if not type_of(key):
        raise ValueError(f"no game or option has such a name as in {key!r:.60}")
    return key


def _is_later(record: _AnyRecord, start: dict[str, Any], undone: list[str]) -> bool:
    """Whether a record has a game, an option, a field or a kind of move that we do not know."""
    try:
        game_named(record.game, record.options)
        for move in record.moves + undone:
            parse_move(move)
    except RecordError:
        return True
    return not start.keys() <= {"game", "options", "deal", "piles"}


def _import_game(documents: Documents, export: _Export, header: Any, progress: Any) -> None:
    slot, record = SaveSlot(documents), msgspec.convert(export.current, _AnyRecord)
    start = {key: value for key, value in (export.current or {}).items() if key != "moves"}
    if _is_later(record, start, export.undone):  # that release will check the moves itself
        made, undone = len(record.moves), len(export.undone)
        documents.put(slot.key, GameHeader(start, made, undone, 0, Progress(timed=False)))
        slot.save_moves(record.moves + export.undone)
    else:
        play = read_record(json.dumps(export.current))
        for move in export.undone:
            play.make(parse_move(move))
        for _ in export.undone:
            play.undo()
        slot.save(play, progress_for(play), first_new=0)
    header |= documents.json(slot.key)
    documents.put_json(slot.key, header | {"progress": progress or header["progress"]})
