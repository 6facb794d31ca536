"""The cabinet's id, and the signs by which a data folder knows that it has been copied.

The id is a file beside the store, so that no import or reset can change it.
"""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from hw import computer
from kiosk.storage.files import write_whole
from kiosk.storage.schema import ID_PATTERN, Place

_FILE = "id"


def _read(folder: Path) -> str:
    """Return the id in the folder's file, or "" if the file is missing or holds no valid id."""
    with suppress(OSError), (folder / _FILE).open(encoding="utf-8-sig", errors="replace") as file:
        if re.match(ID_PATTERN, written := file.read(80).strip().lower()):
            return written
    return ""


def cabinet_id(folder: Path, remembered: str) -> str:
    """Return the cabinet's id, and write its file if there is no valid one.

    The id is drawn at random when first asked for, unless the store has `remembered` one, so every
    card that is flashed from one image has its own. The result is empty if there is no id and none
    can be kept.
    """
    if not _read(folder):
        with suppress(OSError):
            wanted = remembered or os.urandom(6).hex()
            try:  # the game and the link may start together, and only one may draw it
                with (folder / _FILE).open("x") as file:
                    file.write(f"{wanted}\n")
                    file.flush()
                    os.fsync(file.fileno())
            except FileExistsError:
                set_id(folder, _read(folder) or wanted)
    return _read(folder) or remembered


def set_id(folder: Path, cabinet: str) -> None:
    write_whole(folder / _FILE, f"{cabinet}\n".encode())


def _digest(text: str) -> str:
    """Return twelve hexadecimal digits that stand for a text."""
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]) & 0xFFFF:04x}"


def home_of(folder: Path) -> str:
    """Return a text that stands for this folder on this board.

    A PC does not tell an ordinary user its serial number, so there the disk's stands in for it.
    """
    return _digest(f"{computer.board_serial() or computer.disk_serial(folder)} {folder.resolve()}")


def id_here(folder: Path, last: Place) -> str:
    """Return the id to run under, which is a new one if the game `last` ran in another home.

    The original may still be running, and two cabinets must not share an id. The new one is worked
    out and not drawn, so that the game and the link agree on it whichever starts first.
    """
    stored, home = cabinet_id(folder, last.id), home_of(folder)
    has_moved = stored == last.id and last.home not in ("", home)
    return _digest(stored + home) if has_moved else stored


def fingerprint(folder: Path) -> str:
    """Return a text that differs in any copy of the folder, even one put back in the same place."""
    with suppress(OSError):
        made = (folder / _FILE).stat().st_ctime_ns  # no copying program can set this time
        return f"{home_of(folder)} {_digest(computer.disk_serial(folder))} {made}"
    return os.urandom(6).hex()
