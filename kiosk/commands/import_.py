"""`cabinet import`: replace the store with an export, and keep the old store beside it."""

from argparse import Namespace

from kiosk.commands import CommandError, data_folder, open_text
from kiosk.model import transfer


def run(arguments: Namespace) -> int:
    with open_text(arguments.file, "strict") as stream:
        try:
            path, kept = transfer.restore(data_folder(arguments.data), stream, arguments.take_id)
        except transfer.TransferError as error:
            raise CommandError(f"cannot import {arguments.file}: {error}") from None
    print(f"Imported into {path}." + (f" What it held is now {kept.name}." if kept else ""))
    return 0
