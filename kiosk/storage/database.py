"""The SQLite file: one table of JSON documents, and what is done when it is damaged."""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from kiosk.storage.documents import DELETED, Documents

FORMAT = 1
FILE_NAME = "cabinet.sqlite"

_APPLICATION = int.from_bytes(b"SOLC")
_KINDS = "settings|audits|operator|devices|faults|current|moves|statistics|scores"
_ROW = rf"(?:{_KINDS})(?:/[\w/=]+)?(?=[\[{{])"


class NewerStoreError(Exception):
    """A later release wrote this store."""


class DamagedStoreError(Exception):
    """The file is not as it was written."""


class StoreInUseError(Exception):
    """Another process has the data folder."""


def lock(folder: Path) -> sqlite3.Connection:
    """Holds the folder until closed. On every system, SQLite's lock ends with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    holder = sqlite3.connect(folder / "lock", timeout=0.5, isolation_level=None)
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            holder.close()
            raise StoreInUseError(f"another copy is already running on {folder}") from None
    return holder


def _connect(path: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(path, isolation_level=None)
    database.text_factory = bytes
    return closing(database)


def read(path: Path) -> Documents:
    """Every document. sqlite3.OperationalError means that the disk is at fault, not the file."""
    documents = Documents()
    if not path.exists():
        return documents
    try:
        with _connect(path) as database:
            database.execute("BEGIN")
            application, version, tables = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "schema_version")
            )
            if version > FORMAT and application == _APPLICATION:
                raise NewerStoreError
            if not tables:
                return documents
            (verdict,) = database.execute("PRAGMA integrity_check").fetchone()
            if version != FORMAT or verdict != b"ok":
                raise DamagedStoreError
            for key, value in _rows(database):
                documents.put_json(key, msgspec.json.decode(value))
            return documents
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # such as a table that is gone
            raise DamagedStoreError from error
        raise
    except (sqlite3.DatabaseError, ValueError) as error:
        raise DamagedStoreError from error


def _rows(database: sqlite3.Connection) -> Iterator[tuple[str, bytes]]:
    query = "SELECT CAST(ifnull(key, '') AS TEXT), CAST(ifnull(value, '') AS TEXT) FROM documents"
    return ((key.decode(), value) for key, value in database.execute(query))


def write(path: Path, changes: Mapping[str, Any]) -> None:
    """All of them or none, on the disk before it returns."""
    with _connect(path) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA secure_delete = ON")  # so that `salvage` finds no stale rows
        database.execute("BEGIN IMMEDIATE")
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            database.execute(f"PRAGMA application_id = {_APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            database.execute("CREATE TABLE documents (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        for key, document in changes.items():
            database.execute("DELETE FROM documents WHERE key = ?", [key])
            if document is not DELETED:
                text = msgspec.json.encode(document).decode()
                database.execute("INSERT INTO documents VALUES (?, ?)", [key, text])
        database.execute("COMMIT")


def create(path: Path, documents: Documents) -> None:
    write(path, {key: documents.json(key) for key in documents.all_keys()})


def salvage(path: Path) -> Documents:
    """Every document that is still whole.

    SQLite gives up at a bad header or a missing page, but a row's key and value lie side by side in
    the file as plain text, so they are looked for there. What SQLite does read has the last word.
    """
    rows = {}
    raw = path.read_bytes().decode("latin-1")
    for match in re.finditer(_ROW, raw, re.ASCII):
        with suppress(ValueError, RecursionError):
            _, end = json.JSONDecoder().raw_decode(raw, match.end())
            rows[match[0]] = raw[match.end() : end].encode("latin-1")
    with suppress(sqlite3.Error, ValueError), _connect(path) as database:
        rows.update(_rows(database))
    documents = Documents()
    for key, value in rows.items():
        with suppress(ValueError):
            documents.put_json(key, msgspec.json.decode(value))
    return documents


def set_aside(path: Path, documents: Documents) -> Path:
    """Keeps a copy of the file and puts these in its place. A power cut leaves one or the other."""
    names = (path.with_name(f"{path.name}.old-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    fresh = path.with_name(f"{path.name}.new")
    fresh.unlink(missing_ok=True)
    create(fresh, documents)
    kept.write_bytes(path.read_bytes())
    fresh.replace(path)
    return kept
