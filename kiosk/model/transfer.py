"""Reading and replacing the data of a cabinet from outside, with no game running on it here."""

import csv
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TextIO

import msgspec
from msgspec.structs import replace

from engine.games import CODED
from kiosk import log
from kiosk.model.fleet.scores import best_first
from kiosk.model.fleet.snapshot import Snapshot
from kiosk.model.machine.clock import SYSTEM_CLOCK
from kiosk.model.money.audits import average_seconds, plays_by_way
from kiosk.model.operator.last_file import keep_guards
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.scores.records import mark
from kiosk.settings.mistakes import OperatorFile
from kiosk.storage import ledger_files
from kiosk.storage.documents import Documents
from kiosk.storage.export import STAYING, Imported, as_text, audits_in, from_export, to_export
from kiosk.storage.export_limits import MAX_EXPORT, checked_players
from kiosk.storage.identity import cabinet_id, set_id
from kiosk.storage.inbox import read_inbox
from kiosk.storage.ledger_schema import LedgerRecord
from kiosk.storage.lock import FolderLock, StoreInUseError
from kiosk.storage.mirror import Mirror, NewerStoreError, UnreadableStoreError
from kiosk.storage.readings import BY_DAY
from kiosk.storage.schema import CABINET, DEVICES, ID_PATTERN, LEDGER, PLACE, Place, Score
from kiosk.storage.unknown import as_json

__all__ = ["MAX_EXPORT", "TransferError", "checked_players"]

_ORIGIN = "cabinet", "venue", "version", "time", "time_known", "faults", "coins"
_TOTALS = "coins", "credits_bought", "service_credits", "credits_used", "plays", "wins"


class TransferError(Exception):
    """The data cannot be read or replaced. Nothing has changed."""


def _load(mirror: Mirror, everyone: bool = False) -> dict[str, Documents]:
    """Return the mirror's documents by owner, or raise TransferError if they cannot be read."""
    try:
        return mirror.load(everyone)
    except NewerStoreError:
        raise TransferError(
            f"{mirror.paths[0]} is from a newer version, and is left as it is"
        ) from None
    except UnreadableStoreError as error:
        raise TransferError(f"cannot read {mirror.paths[0]}: {error}") from None


def _read(mirror: Mirror, everyone: bool = False) -> dict[str, Documents]:
    """Return a mirror's documents by owner, with a warning if some are lost."""
    owners = _load(mirror, everyone)
    if mirror.lost or mirror.player_lost:
        log.warn(__name__, f"{mirror.paths[0]} is damaged; this is what could be read")
    return owners


def _snapshot(folder: Path, documents: Documents, file: OperatorFile | None) -> Snapshot:
    cabinet = cabinet_id(folder, documents.get(PLACE, Place()).id)
    return Snapshot(cabinet, documents, file, SYSTEM_CLOCK)


def settings_in_force(folder: Path, file: OperatorFile) -> OperatorSettings:
    """Return the settings that the cabinet of a data folder would have with this file."""
    return Snapshot("", _read(Mirror(folder))[CABINET], file, SYSTEM_CLOCK).operator


def takings(folder: Path, file: OperatorFile | None = None) -> str:
    """Return the part of an export that a report needs, which has no PIN and no player's name."""
    whole = _export(folder, file)
    return as_text({key: whole[key] for key in ("format", *_ORIGIN, "audits", "credits", "ledger")})


def export(folder: Path, file: OperatorFile | None = None) -> str:
    """Return all that a cabinet has stored as JSON, as docs/interfaces.md describes it."""
    return as_text(_export(folder, file))


def _export(folder: Path, file: OperatorFile | None) -> dict[str, Any]:
    owners, inbox = _read(mirror := Mirror(folder), everyone=True), read_inbox(folder)
    report = as_json(_snapshot(folder, owners[CABINET], file).report())
    export = to_export(owners, mirror.unpack) | {key: report[key] for key in _ORIGIN}
    if inbox.deleted:  # the game has yet to carry those out, if it is not running
        rows = zip(export["scores"], msgspec.convert(export["scores"], list[Score]), strict=True)
        ids = ((written, f"{report['cabinet']}-{mark(row.game, row)}") for written, row in rows)
        export["scores"] = [written for written, id_ in ids if id_ not in inbox.deleted]
    return export | {"fleet_scores": as_json(best_first(inbox.scores.values()))}


def calibrations(folder: Path) -> object:
    """Return the devices' stored calibrations, in the form that hw.inputs.calibration reads."""
    return _read(Mirror(folder))[CABINET].get(DEVICES, None)


def _is_of_money(meter: str) -> bool:
    """Return whether a meter is one that the CSV lists only once it has counted something."""
    rare = "counter_tests", "credits_refunded", "credits_cleared"
    return meter in rare or meter.startswith(("money", "cashless", "coins/", "coins_"))


def write_audits(folder: Path, stream: TextIO) -> None:
    """Write a cabinet's meters to a stream as CSV."""
    audits = audits_in(_read(Mirror(folder), everyone=True))
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(["period", "game", "meter", "value"])
    rows.writerow(["now", "", "credits", audits.credits])
    for period, meters in ("lifetime", audits.lifetime), ("since_reset", audits.recent):
        rows.writerows([period, "", name, meters.get(name, 0)] for name in _TOTALS)
        rows.writerows([period, "", *each] for each in meters.items() if _is_of_money(each[0]))
        rows.writerow([period, "", "pulses_expired", meters.get("pulses_expired", 0)])
        rows.writerow([period, "", "average_seconds", average_seconds(meters)])
        rows.writerows([period, "", f"plays_{way}", n] for way, n in plays_by_way(meters).items())
        played = [
            meter.removeprefix("plays/") for meter in audits.lifetime if meter.startswith("plays/")
        ]
        for game in dict.fromkeys([*CODED, *played]):
            for name in "plays", "wins":
                rows.writerow([period, game, name, meters.get(f"{name}/{game}", 0)])
    by_day = [name for name in BY_DAY if "money" not in name or name in audits.lifetime]
    undated = [("undated", audits.undated)] if audits.undated else []
    for day, meters in [*audits.days.items(), *undated]:
        rows.writerows([day, "", name, meters.get(name, 0)] for name in by_day)


def _read_export(stream: TextIO, importer: Callable[[], str]) -> Imported:
    """Read and check an export, or raise TransferError."""
    try:
        return from_export(stream.read(MAX_EXPORT + 1), importer)
    except UnicodeDecodeError:
        raise TransferError("save it as UTF-8") from None
    except ValueError as error:
        raise TransferError(error) from None


def check_importable(text: str) -> None:
    """Raise TransferError if an import would refuse this export."""
    try:
        from_export(text, lambda: "")
    except ValueError as error:
        raise TransferError(
            f"this export could not be imported, as {error}. Keep a copy of the data folder instead"
        ) from None


def origin(stream: TextIO) -> str:
    """Return whose export this is and when it was made, or raise TransferError if it is none."""
    facts = _read_export(stream, lambda: "").origin
    time = str(facts["time"] or "")[:16].replace("T", " ") * (facts["time_known"] is not False)
    parts = (" ".join(str(each or "").split()) for each in (facts["venue"], facts["cabinet"], time))
    return ", ".join(filter(None, parts))


def restore(
    folder: Path, stream: TextIO, take_id: bool = False, with_file: bool = False
) -> tuple[Path, Path | None]:
    """Replace the store with an export, or raise TransferError.

    Return the store's path, and the path at which the old store is kept if there was one. The
    cabinet takes the export's id only if `take_id` is true. It stays public and priced, if its
    file has said so, unless the export comes `with_file` of its own.
    """

    def own_id() -> str:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return cabinet_id(folder, "")

    imported = _read_export(stream, own_id)
    cabinet = imported.origin["cabinet"]
    if take_id and not (isinstance(cabinet, str) and re.match(ID_PATTERN, cabinet)):
        raise TransferError("it has no cabinet's id to take")
    mirror = Mirror(folder)
    try:
        with closing(FolderLock(folder)) as lock:
            lock.hold()
            _install(mirror, imported, with_file)
            if take_id:
                set_id(folder, cabinet)
    except StoreInUseError as error:
        raise TransferError(f"{error}: quit it first") from None
    except (OSError, sqlite3.Error, UnreadableStoreError) as error:
        raise TransferError(f"cannot write {mirror.paths[0]}: {error}") from None
    return mirror.paths[0], mirror.kept


def _install(mirror: Mirror, imported: Imported, with_file: bool) -> None:
    """Replace the store, but keep the cabinet's own devices, clock, faults, place and takings."""
    owners, replaced = imported.owners, _load(mirror, everyone=True)
    old, cabinet = replaced[CABINET], owners[CABINET]
    for key in old.entries.keys() & STAYING:
        cabinet.put_json(key, old.json(key))
    cabinet.put(PLACE, replace(cabinet.get(PLACE, Place()), origin="restored"))
    if not with_file:
        keep_guards(cabinet, old)
    ledger_files.keep_former(owners, replaced)
    cabinet.put(LEDGER, replace(cabinet.get(LEDGER, LedgerRecord()), restored=True))
    mirror.install({owner: own.texts() for owner, own in owners.items()} | imported.players)
