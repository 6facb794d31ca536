"""One SQLite file of JSON documents, each with a checksum, and a seal over them all."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct

FORMAT = 2
Texts = dict[str, bytes]  # JSON, by key

_APPLICATION = int.from_bytes(b"SOLC")
_SEAL = ""  # the key of the row that gives the format, and shows that no other row is missing
_SCHEMA = f"""
    PRAGMA page_size = 1024;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE documents (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER);
"""
_FILE_FAULTS = sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class Condition(Enum):
    SOUND = auto()
    MISSING = auto()
    DAMAGED = auto()
    UNREADABLE = auto()  # the disk is at fault, and the file may be sound
    NEWER = auto()


class Contents(Struct):
    """What was found in a file. Of a damaged one, `texts` has the documents that are whole."""

    condition: Condition
    texts: Texts = {}
    format: int = 0  # as the header gives it, which has no checksum
    cause: str = ""


def _checksum(key: str, text: bytes) -> int:
    return zlib.crc32(text, zlib.crc32(key.encode()))


def _seal(texts: Texts) -> bytes:
    total = sum(map(_checksum, texts, texts.values()))
    return json.dumps({"format": FORMAT, "documents": len(texts), "sum": total}).encode()


def _connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None)
    database.text_factory = bytes
    return closing(database)


def read(path: Path) -> Contents:
    """It never raises."""
    found = Contents(Condition.DAMAGED)
    try:
        path.stat()
        with _connect(path) as database:
            _read(database, found, path)
    except (FileNotFoundError, NotADirectoryError):
        found.condition = Condition.MISSING
    except OSError as error:
        found.condition, found.cause = Condition.UNREADABLE, str(error.strerror)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _FILE_FAULTS:
            found.condition, found.cause = Condition.UNREADABLE, str(error)
    except (ValueError, MemoryError):  # SQLite's complaint quotes junk, or a length is absurd
        pass
    found.texts.pop(_SEAL, None)
    return found


def _read(database: sqlite3.Connection, found: Contents, path: Path) -> None:
    database.execute("BEGIN")
    application, version, page_size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    found.format = version if application == _APPLICATION else 0
    checked, rows = version != 1, 0  # format 1 has no checksums
    columns = f"CAST(key AS BLOB), CAST(value AS BLOB), {'checksum' if checked else 0}"
    for key, text, checksum in database.execute(f"SELECT {columns} FROM documents"):
        name, rows = (key or b"").decode(errors="replace"), rows + 1
        if text and (not checked or checksum == _checksum(name, text)):
            found.texts[name] = text
    seal = found.texts.pop(_SEAL, None)
    whole = database.execute("PRAGMA integrity_check").fetchone() == (b"ok",)
    whole &= path.stat().st_size % page_size == 0
    if seal and json.loads(seal)["format"] > FORMAT:
        found.condition = Condition.NEWER
    elif whole and found.format in (1, FORMAT):
        complete = seal == _seal(found.texts) if checked else not seal and rows == len(found.texts)
        found.condition = Condition.SOUND if complete else Condition.DAMAGED


def update(path: Path, texts: Texts, changed: Iterable[str]) -> None:
    """Brings these keys up to date: all or none, and on the disk before it returns."""
    with _connect(path) as database:
        _write(database, texts, changed)


def _write(database: sqlite3.Connection, texts: Texts, changed: Iterable[str]) -> None:
    rows: Mapping[str, bytes] = texts | {_SEAL: _seal(texts)}
    database.execute("PRAGMA synchronous = EXTRA")
    database.execute("PRAGMA secure_delete = ON")  # an erased name or PIN leaves no trace
    database.execute("BEGIN IMMEDIATE")
    for key in *changed, _SEAL:
        database.execute("DELETE FROM documents WHERE key = ?", [key])
        if text := rows.get(key):
            row = key, text.decode(), _checksum(key, text)
            database.execute("INSERT INTO documents VALUES (?, ?, ?)", row)
    database.execute("COMMIT")


def replace(path: Path, texts: Texts, keep_as: Path | None = None) -> None:
    """Writes the file anew, perhaps keeping the old one. A power cut leaves one or the other."""
    fresh = path.with_name(f"{path.name}.new")
    for stale in fresh, _journal(fresh):
        stale.unlink(missing_ok=True)
    with _connect(fresh, "rwc") as database:
        database.executescript(_SCHEMA)
        _write(database, texts, texts)
    if keep_as:
        with keep_as.open("wb") as kept:
            kept.write(path.read_bytes())
            kept.flush()
            os.fsync(kept.fileno())
        _sync_folder(path.parent)
    _journal(path).unlink(missing_ok=True)  # it would be played back into the new file
    fresh.replace(path)
    _sync_folder(path.parent)


def write_whole(path: Path, data: bytes) -> None:
    """For a small file beside the store. A power cut leaves the old one or the new."""
    fresh = path.with_name(f"{path.name}.new")
    with fresh.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    fresh.replace(path)
    _sync_folder(path.parent)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _sync_folder(folder: Path) -> None:
    with suppress(PermissionError):  # Windows opens no folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
