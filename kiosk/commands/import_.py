"""`cabinet import`: replace the store with an export or a backup, and keep the old store."""

from argparse import Namespace

from kiosk.commands import CommandError, data_folder
from kiosk.commands.export_file import open_export
from kiosk.model import backup, transfer


def run(arguments: Namespace) -> int:
    try:
        stream, files = open_export(arguments.file)
        with stream:
            if arguments.check:
                print(transfer.origin(stream))
                return 0
            with_file = bool(arguments.files) and backup.OPERATORS_FILE in files
            folder = data_folder(arguments.data)
            path, kept = transfer.restore(folder, stream, arguments.take_id, with_file)
    except transfer.TransferError as error:
        raise CommandError(f"cannot import {arguments.file}: {error}") from None
    print(f"Imported into {path}." + (f" What it held is now {kept.name}." if kept else ""))
    if arguments.files:
        for name, content in files.items():
            (arguments.files / name).parent.mkdir(parents=True, exist_ok=True)
            (arguments.files / name).write_bytes(content)
    elif files:
        print(f"To unpack {', '.join(files)} too, give --files and the operator's file's folder.")
    return 0
