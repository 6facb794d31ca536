"""`cabinet export`: all that is stored, as JSON. It only reads, so the game may be running."""

import json
import sqlite3
import sys
from argparse import Namespace

import msgspec

from kiosk.commands import CommandError, data_folder
from kiosk.storage import database
from kiosk.storage.audits import write_csv
from kiosk.storage.transfer import to_export


def run(arguments: Namespace) -> int:
    path = data_folder(arguments.data) / database.FILE_NAME
    try:
        documents = database.read(path)
    except database.DamagedStoreError:
        print(f"cabinet: {path} is damaged; this is what could be read", file=sys.stderr)
        documents = database.salvage(path)
    except database.NewerStoreError:
        raise CommandError(f"{path} is from a newer version") from None
    except sqlite3.Error as error:
        raise CommandError(f"cannot read {path}: {error}") from None
    export = to_export(documents)
    if arguments.csv:
        write_csv(export.audits, sys.stdout)
    else:
        print(json.dumps(msgspec.to_builtins(export)))
    return 0
