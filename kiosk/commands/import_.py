"""`cabinet import`: an export takes the place of the store, which is kept beside it."""

import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from kiosk.commands import CommandError, data_folder, open_text
from kiosk.storage import database
from kiosk.storage.database import Documents
from kiosk.storage.documents import DEVICES
from kiosk.storage.store import StoreInUseError, lock
from kiosk.storage.transfer import MAX_EXPORT, from_export


def run(arguments: Namespace) -> int:
    with open_text(arguments.file, "strict") as stream:
        try:
            documents = from_export(stream.read(MAX_EXPORT + 1))
        except UnicodeDecodeError:
            raise CommandError(f"cannot import {arguments.file}: save it as UTF-8") from None
        except ValueError as error:
            raise CommandError(f"cannot import {arguments.file}: {error}") from None
    path = data_folder(arguments.data) / database.FILE_NAME
    try:
        with closing(lock(path.parent)):
            print(_install(path, documents))
    except StoreInUseError as error:
        raise CommandError(f"{error}: quit it first") from None
    except database.NewerStoreError:
        raise CommandError(f"{path} is from a newer version, and is left as it is") from None
    except sqlite3.Error as error:
        raise CommandError(f"cannot write {path}: {error}") from None
    return 0


def _install(path: Path, documents: Documents) -> str:
    if not path.exists():
        database.write(path, documents)
        return f"Imported into {path}."
    with suppress(database.DamagedStoreError):
        # What this cabinet has learnt about its own screen and buttons stays with it.
        documents = documents | {DEVICES: database.read(path).get(DEVICES)}
    return f"Imported into {path}. What it held is now {database.set_aside(path, documents).name}."
