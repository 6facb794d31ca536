"""A backup: a ZIP with a cabinet's export, its operator's file, and the files beside that."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from kiosk.model.transfer import MAX_EXPORT, TransferError
from kiosk.settings.editing import with_values
from kiosk.settings.mistakes import OperatorFile

_EXPORT, OPERATORS_FILE = "export.json", "cabinet.toml"
_COMPANION = r"\w[\w .-]*\.(png|pem|crt)"
_NAME = re.compile(rf"{OPERATORS_FILE}|{_COMPANION}|games/\w[\w .-]*\.toml", re.IGNORECASE)
_MOST_BYTES = 16 << 20  # of all files but the export, together


def _own_files(file: OperatorFile, games: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of each file that the operator has given the cabinet.

    A logo or a certificate with an unusual name or place gets a plain one, in the file too.
    """
    for game in sorted(games.glob("*")):
        if _NAME.fullmatch(f"games/{game.name}") and game.is_file():
            yield f"games/{game.name}", game.read_bytes()
    if not (file.path and file.path.is_file()):
        return
    renamed = {}
    for key, given, plain in [
        ("cabinet.logo", file.config.cabinet.logo, "logo.png"),
        ("fleet.ca", file.config.fleet.ca, "broker-ca.pem"),
    ]:
        if (path := Path(given)).is_file():
            if path.parent != file.path.parent or not re.fullmatch(_COMPANION, path.name):
                renamed[key] = plain
            yield renamed.get(key, path.name), path.read_bytes()
    content = file.path.read_bytes()
    with suppress(ValueError):
        if renamed:
            content = with_values(file.path.read_text("utf-8-sig"), renamed).encode()
    yield OPERATORS_FILE, content


def write(stream: BinaryIO, export: str, file: OperatorFile, games: Path) -> None:
    """Write a backup, or raise TransferError if it would be one that `read` refuses."""
    try:
        files = dict(_own_files(file, games))
    except OSError as error:
        raise TransferError(f"cannot read {error.filename}: {error.strerror}") from None
    if sum(map(len, files.values())) > _MOST_BYTES:
        raise TransferError(f"the logo and the games are over {_MOST_BYTES >> 20} MiB")
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, content in {_EXPORT: export.encode(), **files}.items():
            archive.writestr(name, content)


def read(path: Path) -> tuple[bytes, dict[str, bytes]]:
    """Return a backup's export, and its other files by name. Unexpected files are left out."""
    try:
        with ZipFile(path) as archive:
            export = archive.getinfo(_EXPORT)
            others = [each for each in archive.infolist() if _NAME.fullmatch(each.filename)]
            if export.file_size > MAX_EXPORT or sum(e.file_size for e in others) > _MOST_BYTES:
                raise TransferError("it is too large for a backup")
            contents = {}
            for each in export, *others:
                with archive.open(each) as member:
                    contents[each.filename] = member.read(each.file_size)
    except KeyError:
        raise TransferError(f"it holds no {_EXPORT}") from None
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise TransferError("it is damaged") from None
    return contents.pop(_EXPORT), contents
