"""`cabinet import`: replace the store with an export or a backup, and keep the old store."""

from argparse import Namespace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TextIO
from zipfile import is_zipfile

from kiosk.commands import CommandError, data_folder, open_text
from kiosk.model import backup, transfer


def run(arguments: Namespace) -> int:
    try:
        stream, files = _open(arguments.file)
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


def _open(name: str) -> tuple[TextIO, dict[str, bytes]]:
    """Return an export's text, with the other files if it is part of a backup."""
    if not (Path(name).is_file() and is_zipfile(name)):
        return open_text(name, "strict"), {}
    export, files = backup.read(Path(name))
    return TextIOWrapper(BytesIO(export), "utf-8-sig"), files
