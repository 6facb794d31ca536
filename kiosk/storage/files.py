"""The names of the store's files, and ways to write files that a power cut cannot spoil."""

import os
from contextlib import suppress
from pathlib import Path

FILE_NAMES = "cabinet.sqlite", "cabinet.copy.sqlite"
OLD_PLAYERS = "players"  # the folder in which format 2 had a second store
Stamp = tuple[int, int, int]

# The limits on the old copies of each of the two files. An image has 128 MiB for all its data.
_MOST_KEPT, _MOST_KEPT_BYTES = 20, 8 << 20


def stamp(path: Path) -> Stamp | None:
    """Return a value that differs once the file has changed, or None if there is no file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a power cut leaves either the old one or the new."""
    fresh = path.with_name(f"{path.name}.new")
    with fresh.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    fresh.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Wait until the folder's list of names is on the disk."""
    with suppress(PermissionError):  # Windows opens no folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _old_copies(path: Path) -> dict[int, Path]:
    """Return the copies of a file that have been set aside, by their numbers."""
    copies = (
        (each.name.rpartition("-")[2], each) for each in path.parent.glob(f"{path.name}.old-*")
    )
    return {int(number): each for number, each in copies if number.isdecimal()}


def keep_old_copy(path: Path) -> Path:
    """Copy a file that is about to be replaced to `NAME.old-N`, and return that path.

    A file that cannot be read is moved there instead.
    """
    kept = path.with_name(f"{path.name}.old-{max(_old_copies(path), default=0) + 1}")
    try:
        data = path.read_bytes()
    except OSError:
        return path.replace(kept)
    prune_old_copies(path, len(data))
    write_whole(kept, data)
    return kept


def prune_old_copies(path: Path, coming: int = 0) -> None:
    """Delete the oldest copies of a file until the rest, with `coming` more bytes, fit the limits.

    With nothing coming, the latest copy stays whatever its size.
    """
    total = coming
    latest_first = sorted(_old_copies(path).items(), reverse=True)
    for newer, (_number, copy) in enumerate(latest_first, bool(coming)):
        total += copy.stat().st_size
        if newer and (newer >= _MOST_KEPT or total > _MOST_KEPT_BYTES):
            copy.unlink()


def retire_old_players(folder: Path, keep: bool) -> None:
    """Delete format 2's second store. With `keep`, set it aside as `players.old` instead."""
    import shutil  # late, as a start does not need it

    aside = folder / f"{OLD_PLAYERS}.old"
    shutil.rmtree(aside, ignore_errors=True)
    with suppress(FileNotFoundError):
        (folder / OLD_PLAYERS).replace(aside)
    if not keep:
        shutil.rmtree(aside, ignore_errors=True)


def remove_old_data(folder: Path) -> None:
    """Delete every old or half-written copy of the store, since these hold names and PINs too."""
    retire_old_players(folder, keep=False)
    for name in FILE_NAMES:
        for copy in folder.glob(f"{name}.*"):
            copy.unlink()
