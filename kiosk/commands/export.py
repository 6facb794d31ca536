"""`cabinet export`: print the store as JSON. It only reads, so the game may be running."""

import json
import sys
from argparse import Namespace

from kiosk import log
from kiosk.commands import CommandError, data_folder
from kiosk.commands.config import load, own_games
from kiosk.model import transfer


def run(arguments: Namespace) -> int:
    folder = data_folder(arguments.data)
    if not folder.is_dir():
        log.warn(__name__, f"there is no folder {folder}, so this is an empty cabinet")
    try:
        if arguments.csv:
            transfer.write_audits(folder, sys.stdout)
        else:
            own_games(arguments)
            file = load(arguments.config) if arguments.config else None
            print(
                json.dumps(
                    (transfer.takings if arguments.takings else transfer.export)(folder, file)
                )
            )
    except transfer.TransferError as error:
        raise CommandError(error) from None
    return 0
