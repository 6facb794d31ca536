"""`cabinet export`: print the store as JSON. It only reads, so the game may be running."""

import sys
from argparse import Namespace

from kiosk import log
from kiosk.commands import CommandError, data_folder
from kiosk.commands.config import games_folder, load, own_games
from kiosk.model import backup, transfer


def run(arguments: Namespace) -> int:
    folder = data_folder(arguments.data)
    if arguments.backup and (arguments.takings or arguments.csv or sys.stdout.isatty()):
        raise CommandError("it is used alone, as in: cabinet export --backup > backup.zip")
    if arguments.backup and not folder.is_dir():
        raise CommandError(f"there is no folder {folder} to back up; name yours with --data")
    if arguments.backup and not arguments.config:
        log.warn(__name__, "this backup has no operator's file; to add one, give --config")
    if not folder.is_dir():
        log.warn(__name__, f"there is no folder {folder}, so this is an empty cabinet")
    try:
        if arguments.csv:
            transfer.write_audits(folder, sys.stdout)
            return 0
        own_games(arguments)
        file = load(arguments.config) if arguments.config else None
        export = (transfer.takings if arguments.takings else transfer.export)(folder, file)
        if arguments.backup:
            backup.write(sys.stdout.buffer, export, file or load(None), games_folder(arguments))
        else:
            print(export)
        if not arguments.takings:  # afterwards, since even such an export is better than none
            transfer.check_importable(export)
    except transfer.TransferError as error:
        raise CommandError(error) from None
    return 0
