"""All documents as one JSON object, and back. docs/interfaces.md describes it."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.errors import RecordError
from engine.games import game_named
from engine.moves import parse_move
from engine.record import read_record
from kiosk.settings.player import PlayerSettings
from kiosk.storage import ledger_files
from kiosk.storage.database import FORMAT
from kiosk.storage.documents import Documents
from kiosk.storage.export_limits import checked_players
from kiosk.storage.ledger_schema import AuditRecord, Books, Series, Till
from kiosk.storage.migration import till_part, upgrade_games, upgrade_operator
from kiosk.storage.plausibility import check_menu, check_meters, check_numbers, check_tally
from kiosk.storage.player_export import export_players, import_players
from kiosk.storage.readings import beyond, books_from_totals, own_audits
from kiosk.storage.saved_games import SaveSlot, progress_for
from kiosk.storage.schema import (
    ADVISED,
    AUDITS,
    CABINET,
    CLOCK,
    CURRENT_VISIT,
    DEVICES,
    FAULTS,
    GUEST,
    ID_PATTERN,
    IS_NEW,
    LEDGER,
    OPERATOR,
    PAGES,
    PLACE,
    REGISTERED,
    ROSTER,
    SCORES,
    SERIES,
    SETTINGS,
    STATISTICS,
    VISIT,
    WINDOW,
    GameHeader,
    OperatorRecord,
    Progress,
    Score,
    Tally,
    game_key,
    is_personal,
    new_id,
    scores_key,
    series_key,
    tally_key,
    type_of,
)
from kiosk.storage.unknown import as_json, known_part

_SINGLES = AUDITS, OPERATOR  # each stands in an export under its own key
_NOT_LISTED = ROSTER, REGISTERED, CURRENT_VISIT  # these are elsewhere in an export, or end with it
STAYING = CLOCK, DEVICES, FAULTS, IS_NEW, PLACE, WINDOW  # they belong to one card, not to an export
_OF_LEDGER = LEDGER, SERIES, PAGES  # the families of documents that stand under `ledger`
_LATER = "export/"  # an export's key that only a later release knows is stored under this prefix
_GUESTS = "guest/"  # in `documents`, before a key of the guest's that only a later release knows


class _Export(Struct, kw_only=True):
    """The keys of an export. Those of one person, such as `settings`, are the guest's."""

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
    ledger: Books | None = None
    coins: Any = None  # the prices in force, for a report
    credits: int = 0  # it follows from the audits, so an import ignores it
    operator: OperatorRecord = OperatorRecord()
    current: dict[str, Any] | None = None
    progress: dict[str, Any] | None = None
    undone: list[str] = []  # the moves that Redo would make, in order
    players: list[dict[str, Any]] = []
    documents: dict[str, Any] = {}  # all the cabinet's others and the guest's, as they are stored


class Imported(Struct):
    """An export that has been checked, and is ready to be stored."""

    owners: dict[str, Documents]  # all but the players
    players: dict[str, dict[str, bytes]]  # the texts of each player's documents
    origin: dict[str, Any]  # the export's `cabinet`, `venue`, `time` and `time_known`


class _Version(Struct):
    format: int = FORMAT


class _AnyRecord(Struct):
    """The part of a record that can be checked without the game's rules."""

    game: str
    options: dict[str, Any] = {}
    moves: list[str] = []


def audits_in(owners: dict[str, Documents]) -> AuditRecord:
    """Return the cabinet's meters, as they follow from the ledger that these owners hold."""
    return own_audits(owners[CABINET].get(AUDITS, Till()), ledger_files.books_in(*owners.values()))


def as_text(export: dict[str, Any]) -> str:
    """Return the JSON of what `to_export` gave. Each player's documents are fetched in turn."""
    return json.dumps(export, default=lambda documents: documents())


def to_export(owners: dict[str, Documents], fetch: Callable[[str], Documents]) -> dict[str, Any]:
    """Return all documents as one export, but for the visit's. `fetch` gives a player's."""
    cabinet, guest = owners[CABINET], owners[GUEST]
    audits = audits_in(owners)
    blank = _Export(settings=PlayerSettings(), statistics=[], scores=[], credits=audits.credits)
    export: dict[str, Any] = as_json(blank) | {"players": export_players(cabinet, fetch)}
    _export_cabinet(cabinet, export)
    _export_guest(guest, export)
    export["audits"] |= as_json(audits)
    export["ledger"] = ledger_files.exported(owners)
    if SETTINGS in owners[VISIT].entries:  # in public, the guest's Setup is the visit's
        export["settings"] = owners[VISIT].json(SETTINGS)
    export["settings"]["owner"] = cabinet.get(REGISTERED, "")
    return export


def _export_cabinet(cabinet: Documents, export: dict[str, Any]) -> None:
    """Add the cabinet's own documents to an export, each in its proper place."""
    elsewhere = {*STAYING, *_NOT_LISTED, *cabinet.keys_in(*_OF_LEDGER)}
    for key in (key for key in cabinet.all_keys() if key not in elsewhere):
        document = cabinet.json(key)
        if key in _SINGLES:
            export[key] = document
        elif key.startswith(f"{SCORES}/") and type_of(key):
            export["scores"] += document
        elif key.startswith(_LATER) and key.removeprefix(_LATER) not in export:
            export[key.removeprefix(_LATER)] = document
        else:
            export["documents"][key] = document


def _export_guest(guest: Documents, export: dict[str, Any]) -> None:
    """Add the guest's Setup, statistics, games and other documents to an export."""
    slot = SaveSlot(guest)
    on_the_table = {slot.key, *slot.page_keys()}
    for key in (key for key in guest.all_keys() if key not in on_the_table):
        if key == SETTINGS:
            export[key] = guest.json(key)
        elif key.startswith(f"{STATISTICS}/") and type_of(key):
            export["statistics"].append(guest.json(key))
        else:
            export["documents"][key if is_personal(key) else _GUESTS + key] = guest.json(key)
    if guest.get(slot.key, None):
        _export_game(slot, guest.json(slot.key), export)


def _export_game(slot: SaveSlot, header: dict[str, Any], export: dict[str, Any]) -> None:
    """Add the guest's game on the table to an export, as a record, unless it is won."""
    moves, made = slot.moves(), header["made"]
    if saved := slot.load():
        if saved.play.game.won(saved.play.position):
            return
        moves, made = [*map(str, saved.play.moves + saved.play.undone[::-1])], len(saved.play.moves)
    export["current"] = header["start"] | {"moves": moves[:made]}
    export["progress"], export["undone"] = header["progress"], moves[made:]
    if unknown := {key: header[key] for key in header if key not in GameHeader.__struct_fields__}:
        export["documents"][slot.key] = unknown


def from_export(text: str, importer: Callable[[], str]) -> Imported:
    """Check an export and return its documents. Raise ValueError, naming what is wrong.

    `importer` gives the id of the cabinet that takes it, for the meters of an export with no id.
    """
    try:
        players = checked_players(text)
        parts = msgspec.json.decode(text, type=dict[str, Raw])
        given = {key: msgspec.json.decode(parts[key]) for key in parts if key != "players"}
        return _imported(given, players, importer)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _imported(given: dict[str, Any], players: list[Raw], importer: Callable[[], str]) -> Imported:
    """Check a decoded export, upgrade it if it is old, and return its documents."""
    if (version := msgspec.convert(given, _Version).format) > FORMAT:
        raise ValueError("it is from a newer version")
    if "ledger" in given and SETTINGS not in given:
        raise ValueError("it holds only takings, for a report, and is no backup")
    export: _Export = known_part(given, _Export)
    check_meters(export.audits)
    check_menu(export.operator)
    check_numbers(export.ledger or Books())
    clashing = export.documents.keys() & {*_SINGLES, *_NOT_LISTED, SETTINGS, "", _GUESTS}
    clashing |= {key for key in export.documents if key.partition("/")[0] in _OF_LEDGER}
    if clashing:
        raise ValueError(f"documents: {min(clashing)!r} does not belong here")
    guest = _guests_part(export, given)
    is_old, charged = version < FORMAT, bool(export.audits.lifetime.get("credits_used"))
    if is_old:
        guest.pop(ADVISED, None)  # it was the visit's, which an export ends
        upgrade_operator(given.get(OPERATOR, {}))  # its clock correction is another board's
        upgrade_games(guest, charged)
    owners = {CABINET: Documents(), GUEST: Documents(), VISIT: Documents()}
    for owner, documents in (CABINET, _cabinets_part(export, given)), (GUEST, guest):
        for key, document in documents.items():
            owners[owner].put_json(key, document)
    texts = import_players(owners, players, is_old, charged)
    is_id = isinstance(export.cabinet, str) and re.match(ID_PATTERN, export.cabinet)
    _import_ledger(
        owners, export, given.get("ledger") or {}, export.cabinet if is_id else importer()
    )
    origin = {key: getattr(export, key) for key in ("cabinet", "venue", "time", "time_known")}
    return Imported(owners, texts, origin)


def _import_ledger(
    owners: dict[str, Documents], export: _Export, ledger: dict[str, Any], cabinet: str
) -> None:
    """File an export's ledger. If it has none, make one from its meters.

    Meters that somebody has raised by hand in the export become a series of their own.
    """
    audits = export.audits
    if not ledger.get("series"):
        ledger = as_json(books_from_totals(audits, cabinet, str(export.venue or "")))
    ledger_files.file_away(owners, ledger)
    booked = audits_in(owners).lifetime
    for meter in beyond(booked, audits.lifetime):
        raise ValueError(f"audits: {meter!r:.40} is lower than the ledger makes it")
    if more := beyond(audits.lifetime, booked):
        series = Series(new_id(), cabinet, currency=audits.currency, meters=more)
        owners[CABINET].put(series_key(series), series)
    check_meters(audits_in(owners))


def _is_guests(key: str) -> bool:
    return is_personal(key) or key.startswith(_GUESTS)


def _cabinets_part(export: _Export, given: dict[str, Any]) -> dict[str, Any]:
    """Return the JSON of the cabinet's documents in an export, by key."""
    others = export.documents
    stored = {key: others[key] for key in others if key not in STAYING and not _is_guests(key)}
    stored |= {key: given[key] for key in _SINGLES if key in given}
    if AUDITS in stored:
        stored[AUDITS] = till_part(stored[AUDITS], stored.get(OPERATOR, {}))
    stored |= {_LATER + key: given[key] for key in given if key not in _Export.__struct_fields__}
    if export.settings.owner:
        stored[REGISTERED] = export.settings.owner
    tables = defaultdict(list)
    for row, written in zip(export.scores, given["scores"], strict=True):
        tables[_checked(scores_key(row.game, row.options, row.daily))].append(written)
    return stored | tables


def _guests_part(export: _Export, given: dict[str, Any]) -> dict[str, Any]:
    """Return the JSON of the guest's documents in an export, by key."""
    others = export.documents
    stored = {key.removeprefix(_GUESTS): others[key] for key in others if _is_guests(key)}
    unknown_fields = msgspec.convert(stored.pop(key := game_key(""), {}), dict)
    stored[SETTINGS] = given[SETTINGS]
    for tally, written in zip(export.statistics, given["statistics"], strict=True):
        check_tally(tally)
        stored[_checked(tally_key(tally.game, tally.options))] = written
    if export.current is not None:
        game = _saved_game(export)
        stored |= {each: game.json(each) for each in game.all_keys()}
        progress = given.get("progress") or stored[key]["progress"]
        stored[key] = unknown_fields | stored[key] | {"progress": progress}
    return stored


def _checked(key: str) -> str:
    """Return a key unchanged, or raise ValueError if no known document could have it."""
    if not type_of(key):
        raise ValueError(f"no game or option has such a name as in {key!r:.60}")
    return key


def _is_later(record: _AnyRecord, start: dict[str, Any], undone: list[str]) -> bool:
    """Return whether a record has a game, option, field or move that this release does not know."""
    try:
        game_named(record.game, record.options)
        for move in record.moves + undone:
            parse_move(move)
    except RecordError:
        return True
    return not start.keys() <= {"game", "options", "deal", "piles"}


def _saved_game(export: _Export) -> Documents:
    """Check the moves of an export's `current`, and return the documents that save that game."""
    documents = Documents()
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
    return documents
