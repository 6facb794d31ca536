"""One SQLite file of JSON documents, each filed under its owner and each with a checksum.

An owner's documents form a section, which one more row seals: the seal gives their number and
the sum of their checksums. A section can therefore be checked without reading any other.
"""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct

from kiosk.storage.files import sync_folder
from kiosk.storage.schema import CABINET, RESIDENTS

FORMAT = 3
Texts = dict[str, bytes]  # one owner's JSON, by key
Changed = Mapping[str, Collection[str] | None]  # keys by owner; None stands for all of an owner's

_APPLICATION = int.from_bytes(b"SOLC")
_SEAL = ""  # the key of a section's seal
_SCHEMA = f"""
    PRAGMA page_size = 1024;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE documents (
        owner TEXT, key TEXT, value TEXT NOT NULL, checksum INTEGER, PRIMARY KEY (owner, key)
    );
"""
_PUT = """INSERT INTO documents VALUES (?, ?, ?, ?)
    ON CONFLICT (owner, key) DO UPDATE SET value = excluded.value, checksum = excluded.checksum"""
_FILE_FAULTS = sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class Condition(Enum):
    """The state in which a file was found."""

    SOUND = auto()
    MISSING = auto()
    DAMAGED = auto()
    UNREADABLE = auto()  # the disk is at fault, and the file may be sound
    NEWER = auto()


class Section(Struct):
    """One owner's documents in one file. If it is not `sound`, `texts` has those that are whole."""

    texts: Texts = {}
    sound: bool = False
    serial: int = 0  # the number of the write that last changed it


class Contents(Struct):
    """What was found in a file. Formats 1 and 2 have no owners, and so a single section."""

    condition: Condition
    sections: dict[str, Section] = {}
    seal: bytes = b""  # the cabinet's, which changes with every write
    format: int = 0  # as the header gives it, which has no checksum
    has_owners: bool = False
    cause: str = ""  # why it is unreadable


def _checksum(owner: str, key: str, text: bytes) -> int:
    return zlib.crc32(text, zlib.crc32((owner + key).encode()))


def _totals(owner: str, texts: Texts) -> dict[str, int]:
    total = sum(_checksum(owner, key, text) for key, text in texts.items())
    return {"documents": len(texts), "sum": total}


def seal_of(owner: str, texts: Texts, serial: int) -> bytes:
    """Return the text of a section's seal."""
    return json.dumps({"format": FORMAT, **_totals(owner, texts), "serial": serial}).encode()


def _connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None)
    database.text_factory = bytes
    return closing(database)


def read(path: Path, owners: Collection[str] | None = None) -> Contents:
    """Read these owners' sections, or else all of the file, with a check of its structure.

    This never raises: the result's condition says what is wrong with the part that was read.
    """
    found = Contents(Condition.DAMAGED)
    try:
        size = path.stat().st_size
        with _connect(path) as database:
            _read(database, found, owners, size)
    except (FileNotFoundError, NotADirectoryError):
        found.condition = Condition.MISSING
    except OSError as error:
        found.condition, found.cause = Condition.UNREADABLE, str(error.strerror)
    except sqlite3.Error as error:
        if not _is_damage(error):
            found.condition, found.cause = Condition.UNREADABLE, str(error)
    except (ValueError, MemoryError):  # SQLite's complaint quotes junk, or a length is absurd
        pass
    for section in found.sections.values():
        section.texts.pop(_SEAL, None)
    return found


def _read(
    database: sqlite3.Connection, found: Contents, owners: Collection[str] | None, size: int
) -> None:
    """Fill in `found` row by row, so that it keeps whatever was read before an error."""
    database.execute("BEGIN")
    application, version, page_size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    found.format = version if application == _APPLICATION else 0
    columns = len(database.execute("SELECT * FROM documents LIMIT 0").description)
    layout = min(columns - 1, FORMAT)  # each format so far has added one column
    found.has_owners = layout == FORMAT
    owners = owners if found.has_owners else None
    spoilt = _read_rows(database, found, owners, layout)
    found.seal = found.sections.get(CABINET, Section()).texts.get(_SEAL, b"")
    for owner, section in found.sections.items():
        _check(owner, section, layout)
    expected = [CABINET] if layout == 2 else RESIDENTS if found.has_owners else []
    whole = all(owner in found.sections for owner in expected if owner in (owners or expected))
    whole &= not spoilt and size % page_size == 0 and found.format == layout
    whole &= all(section.sound for section in found.sections.values())
    if found.seal and json.loads(found.seal)["format"] > FORMAT:
        found.condition = Condition.NEWER
    elif whole and (owners or database.execute("PRAGMA integrity_check").fetchone() == (b"ok",)):
        found.condition = Condition.SOUND


def _read_rows(
    database: sqlite3.Connection, found: Contents, owners: Collection[str] | None, layout: int
) -> bool:
    """Add each row whose checksum is right to `found`. Return whether any row was spoilt.

    A query stops at the first spoilt page. The rows beyond it are then found through the index,
    and asked for one by one.
    """
    owner = "CAST(owner AS BLOB)" if layout == FORMAT else "NULL"
    checksum = "checksum" if layout > 1 else "NULL"
    rows = f"SELECT {owner}, CAST(key AS BLOB), CAST(value AS BLOB), {checksum} FROM documents"
    wanted = f"WHERE owner IN ({', '.join('?' * len(owners))})" if owners else ""
    try:
        return not _take_rows(
            database.execute(f"{rows} {wanted}", [*(owners or ())]), found, layout
        )
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
    index = f"SELECT rowid FROM documents INDEXED BY sqlite_autoindex_documents_1 {wanted}"
    with suppress(sqlite3.DatabaseError):
        for rowid in database.execute(index, [*(owners or ())]):
            with suppress(sqlite3.DatabaseError):
                _take_rows(database.execute(f"{rows} WHERE rowid = ?", rowid), found, layout)
    return True


def _take_rows(rows: sqlite3.Cursor, found: Contents, layout: int) -> bool:
    """Add the rows whose checksums are right to `found`, and return whether all were."""
    all_right = True
    for *names, text, stored in rows:
        owner, key = ((name or b"").decode(errors="replace") for name in names)
        if text and (layout == 1 or stored == _checksum(owner, key, text)):
            found.sections.setdefault(owner, Section()).texts[key] = text
        else:
            all_right = False
    return all_right


def _is_damage(error: sqlite3.Error) -> bool:
    """Return whether an error is the fault of the file, and not of the disk."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _FILE_FAULTS


def is_for_want_of_room(error: Exception) -> bool:
    """Return whether an error is one that SQLite gives when the disk is full."""
    full = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC
    return getattr(error, "sqlite_errorcode", None) in full


def _check(owner: str, section: Section, layout: int) -> None:
    """Take a section's seal out of its texts, and note whether the two agree."""
    seal = json.loads(section.texts.pop(_SEAL, b"{}") if layout > 1 else b"{}")
    section.sound = layout == 1 or _totals(owner, section.texts).items() <= seal.items()
    section.serial = seal.get("serial", 0)


def update(path: Path, texts: Mapping[str, Texts], changed: Changed, serial: int) -> None:
    """Bring the changed documents up to date, all or none, and wait until they are on the disk."""
    with _connect(path) as database:
        _write(database, texts, changed, serial)


def _write(
    database: sqlite3.Connection, texts: Mapping[str, Texts], changed: Changed, serial: int
) -> None:
    """Write the changed documents and their sections' seals, in one transaction."""
    database.execute("PRAGMA synchronous = EXTRA")
    database.execute("PRAGMA secure_delete = ON")  # an erased name or PIN leaves no trace
    database.execute("BEGIN IMMEDIATE")
    for owner, keys in {CABINET: (), **changed}.items():
        if keys is None:
            database.execute("DELETE FROM documents WHERE owner = ?", [owner])
        seal = seal_of(owner, texts[owner], serial) if texts[owner] or owner in RESIDENTS else b""
        wanted = texts[owner] if keys is None else keys
        _write_rows(database, owner, texts[owner] | {_SEAL: seal}, [*wanted, _SEAL])
    database.execute("COMMIT")


def _write_rows(database: sqlite3.Connection, owner: str, rows: Texts, keys: Iterable[str]) -> None:
    """Write an owner's rows for these keys, and delete each one that `rows` lacks."""
    for key in keys:
        if text := rows.get(key):
            database.execute(_PUT, (owner, key, text.decode(), _checksum(owner, key, text)))
        else:
            database.execute("DELETE FROM documents WHERE owner = ? AND key = ?", (owner, key))


def replace(path: Path, texts: Mapping[str, Texts], serial: int) -> None:
    """Write the file anew. A power cut leaves either the old file or the new one."""
    fresh = path.with_name(f"{path.name}.new")
    for stale in fresh, _journal(fresh):
        stale.unlink(missing_ok=True)
    try:
        with _connect(fresh, "rwc") as database:
            database.executescript(_SCHEMA)
            _write(database, texts, dict.fromkeys(texts), serial)
    except sqlite3.Error:
        fresh.unlink(missing_ok=True)  # on a disk that is nearly full, the room is needed
        raise
    _journal(path).unlink(missing_ok=True)  # it would be played back into the new file
    fresh.replace(path)
    sync_folder(path.parent)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
