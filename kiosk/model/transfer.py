"""Reading and replacing the data of a cabinet from outside, with no game running on it here."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, TextIO

import msgspec

from engine.games import GAMES
from kiosk import log
from kiosk.model.audits import BY_DAY, average_seconds, plays_by_way
from kiosk.storage import lockers
from kiosk.storage.documents import Documents
from kiosk.storage.export import MAX_EXPORT, STAYING, from_export, to_export
from kiosk.storage.lock import FolderLock, StoreInUseError
from kiosk.storage.mirror import Mirror, NewerStoreError, UnreadableStoreError
from kiosk.storage.player_export import gather_packs
from kiosk.storage.schema import AUDITS, DEVICES, AuditRecord

_TOTALS = "coins", "credits_bought", "service_credits", "credits_used", "plays", "wins"


class TransferError(Exception):
    """The data cannot be read or replaced. Nothing has changed."""


def _load(mirror: Mirror) -> Documents:
    try:
        return mirror.load()
    except NewerStoreError:
        raise TransferError(
            f"{mirror.paths[0]} is from a newer version, and is left as it is"
        ) from None
    except UnreadableStoreError as error:
        raise TransferError(f"cannot read {mirror.paths[0]}: {error}") from None


def _read(folder: Path) -> Documents:
    documents = _load(mirror := Mirror(folder))
    if mirror.lost:
        log.warn(__name__, f"{mirror.paths[0]} is damaged; this is what could be read")
    return documents


def export(folder: Path) -> dict[str, Any]:
    documents = _read(folder)
    gather_packs(documents, _read(folder / lockers.FOLDER))
    return to_export(documents)


def calibrations(folder: Path) -> object:
    return _read(folder).get(DEVICES, None)


def _is_of_money(meter: str) -> bool:
    return meter in ("money", "counter_tests") or meter.startswith("coins/")


def write_audits(folder: Path, stream: TextIO) -> None:
    """As CSV."""
    audits = _read(folder).get(AUDITS, AuditRecord())
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(["period", "game", "meter", "value"])
    rows.writerow(["now", "", "credits", audits.credits])
    for period, meters in ("lifetime", audits.lifetime), ("since_reset", audits.recent):
        rows.writerows([period, "", name, meters.get(name, 0)] for name in _TOTALS)
        rows.writerows([period, "", *each] for each in meters.items() if _is_of_money(each[0]))
        rows.writerow([period, "", "pulses_expired", meters.get("pulses_expired", 0)])
        rows.writerow([period, "", "average_seconds", average_seconds(meters)])
        rows.writerows([period, "", f"plays_{way}", n] for way, n in plays_by_way(meters).items())
        for game in GAMES:
            for name in "plays", "wins":
                rows.writerow([period, game.name, name, meters.get(f"{name}/{game.name}", 0)])
    by_day = [name for name in BY_DAY if name != "money" or name in audits.lifetime]
    for day, meters in sorted(audits.days.items()):
        rows.writerows([day, "", name, meters.get(name, 0)] for name in by_day)


def restore(folder: Path, stream: TextIO) -> tuple[Path, Path | None]:
    """Puts an export in the store's place. Returns the store, and where the old one is kept."""
    try:
        documents = from_export(stream.read(MAX_EXPORT + 1))
    except UnicodeDecodeError:
        raise TransferError("save it as UTF-8") from None
    except ValueError as error:
        raise TransferError(error) from None
    mirror = Mirror(folder)
    try:
        with closing(FolderLock(folder)) as lock:
            lock.hold()
            _install(mirror, documents)
    except StoreInUseError as error:
        raise TransferError(f"{error}: quit it first") from None
    except sqlite3.Error as error:
        raise TransferError(f"cannot write {mirror.paths[0]}: {error}") from None
    return mirror.paths[0], mirror.kept


def _install(mirror: Mirror, documents: Documents) -> None:
    # What this cabinet knows of its own screen, buttons, clock and coin switches stays with it.
    old, (first, second) = _load(mirror), mirror.paths
    for key in (key for key in old.all_keys() if key in STAYING):
        documents.put_json(key, old.json(key))
    before = set(old.all_keys())
    gather_packs(old, _read(first.parent / lockers.FOLDER))
    packs = {key: msgspec.json.encode(old.json(key)) for key in set(old.all_keys()) - before}
    if mirror.harmed or packs:  # so that the file that is kept is a whole one
        mirror.texts |= packs
        mirror.write(packs)
    mirror.texts = {key: msgspec.json.encode(documents.json(key)) for key in documents.all_keys()}
    mirror.replace(first, keep=first.exists())
    mirror.replace(second, keep=False)
