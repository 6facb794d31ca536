"""The cabinet's id. It is a file beside the store, so that no import or reset can change it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from kiosk.storage.files import write_whole
from kiosk.storage.schema import ID_PATTERN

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
