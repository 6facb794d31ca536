"""Reading of export files as the reports of a fleet's cabinets."""

import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kiosk import log
from kiosk.commands.export_file import open_export
from kiosk.model.fleet.reconciling import Card, card_of
from kiosk.model.fleet.snapshot import Report
from kiosk.model.transfer import MAX_EXPORT, TransferError, checked_players

_KINDS = re.compile(r"(\.json|backup.*\.zip)$", re.IGNORECASE)


def _read(name: str) -> Report:
    """Read an export as a report. If it has no cabinet id, the file's name stands for one."""
    with open_export(name)[0] as stream:
        checked_players(text := stream.read(MAX_EXPORT + 1))
    report = msgspec.json.decode(text, type=Report)
    return report if report.cabinet else replace(report, cabinet=Path(name).name[:200])


def _in_folder(folder: Path) -> list[Path]:
    """Return a folder's exports and backups, but no other ZIP that a USB stick may hold."""
    return [each for each in folder.iterdir() if _KINDS.search(each.name)]


def read_exports(names: list[str]) -> tuple[list[Card], bool]:
    """Return what the exports say, and whether all the files could be read.

    A folder stands for the exports and backups in it. An export of version 1 has no cabinet id,
    and goes by the name of its file.
    """
    found = (sorted(_in_folder(Path(n))) if Path(n).is_dir() else [n] for n in names)
    cards, all_read = [], True
    for name in (str(each) for files in found for each in files):
        try:
            cards.append(card_of(_read(name)))
        except (OSError, ValueError, RecursionError, TransferError) as error:
            cause = getattr(error, "strerror", None) or f"it is no export: {error!s:.200}"
            cause = "save it as UTF-8" if isinstance(error, UnicodeError) else cause
            log.warn(__name__, f"{name} is left out: {cause}")
            all_read = False
    return cards, all_read
