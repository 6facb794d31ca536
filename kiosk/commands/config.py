"""The operator's file and the owner's games, as the commands read them."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from kiosk import log
from kiosk.commands import CommandError, data_folder
from kiosk.settings.game_folder import GameFolder
from kiosk.settings.mistakes import OperatorFile


def own_games(arguments: Namespace) -> GameFolder:
    """Add the owner's games to the catalogue, before anything names one.

    They are in the folder of --games, or else in `games` beside the operator's file or the data.
    """
    return GameFolder(games_folder(arguments), expected=bool(arguments.games))


def games_folder(arguments: Namespace) -> Path:
    beside: Path = arguments.config.parent if arguments.config else data_folder(arguments.data)
    return arguments.games or beside / "games"


def load(path: Path | None) -> OperatorFile:
    """Read the operator's file, or return the defaults if no path is given."""
    if not path:
        return OperatorFile()
    from kiosk.settings.file import read  # imported late: a desktop usually has no file

    return replace(read(path), path=path)


def load_with_fleet(path: Path | None) -> OperatorFile:
    """Read the operator's file for a command that needs the broker.

    Raise CommandError if the file names no broker, or has a mistake under [fleet], which may have
    lost the CA certificate for TLS. Other mistakes are only logged.
    """
    file = load(path)
    for mistake in file.mistakes:
        if not file.config.fleet.broker or mistake.key.startswith("fleet"):
            raise CommandError(f"{path}: {mistake}")
        log.warn(__name__, f"{path}: {mistake}")
    if not file.config.fleet.broker:
        raise CommandError("it needs --config with a file that has a broker under [fleet]")
    return file
