"""Reading and replacing the data of a cabinet from outside, with no game running on it here."""

import csv
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TextIO

from engine.games import GAMES
from kiosk import log
from kiosk.model.audits import BY_DAY, average_seconds
from kiosk.storage import database
from kiosk.storage.database import DamagedStoreError, NewerStoreError, StoreInUseError
from kiosk.storage.documents import Documents
from kiosk.storage.export import MAX_EXPORT, from_export, to_export
from kiosk.storage.schema import AUDITS, DEVICES, AuditRecord

_TOTALS = "coins", "credits_bought", "service_credits", "credits_used", "plays", "wins"


class TransferError(Exception):
    """The data cannot be read or replaced. Nothing has changed."""


def _read(folder: Path) -> Documents:
    path = folder / database.FILE_NAME
    try:
        return database.read(path)
    except DamagedStoreError:
        log.warn(__name__, f"{path} is damaged; this is what could be read")
        return database.salvage(path)
    except NewerStoreError:
        raise TransferError(f"{path} is from a newer version") from None
    except sqlite3.Error as error:
        raise TransferError(f"cannot read {path}: {error}") from None


def export(folder: Path) -> dict[str, Any]:
    return to_export(_read(folder))


def calibrations(folder: Path) -> object:
    return _read(folder).get(DEVICES, None)


def write_audits(folder: Path, stream: TextIO) -> None:
    """As CSV."""
    audits = _read(folder).get(AUDITS, AuditRecord())
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(["period", "game", "meter", "value"])
    rows.writerow(["now", "", "credits", audits.credits])
    for period, meters in ("lifetime", audits.lifetime), ("since_reset", audits.recent):
        rows.writerows([period, "", name, meters.get(name, 0)] for name in _TOTALS)
        rows.writerow([period, "", "average_seconds", average_seconds(meters)])
        for game in GAMES:
            for name in "plays", "wins":
                rows.writerow([period, game.name, name, meters.get(f"{name}/{game.name}", 0)])
    for day, meters in sorted(audits.days.items()):
        rows.writerows([day, "", name, meters.get(name, 0)] for name in BY_DAY)


def import_export(folder: Path, stream: TextIO) -> tuple[Path, Path | None]:
    """Puts an export in the store's place. Returns the store, and where the old one is kept."""
    try:
        documents = from_export(stream.read(MAX_EXPORT + 1))
    except UnicodeDecodeError:
        raise TransferError("save it as UTF-8") from None
    except ValueError as error:
        raise TransferError(error) from None
    path = folder / database.FILE_NAME
    try:
        with closing(database.lock(folder)):
            return path, _install(path, documents)
    except StoreInUseError as error:
        raise TransferError(f"{error}: quit it first") from None
    except NewerStoreError:
        raise TransferError(f"{path} is from a newer version, and is left as it is") from None
    except sqlite3.Error as error:
        raise TransferError(f"cannot write {path}: {error}") from None


def _install(path: Path, documents: Documents) -> Path | None:
    if not path.exists():
        database.create(path, documents)
        return None
    with suppress(DamagedStoreError):
        # What this cabinet knows of its own screen and buttons stays with it.
        documents.put(DEVICES, database.read(path).get(DEVICES, None))
    return database.set_aside(path, documents)
