"""The operator's file, as the commands that take `--config` read it."""

from pathlib import Path

from kiosk import log
from kiosk.commands import CommandError
from kiosk.settings.mistakes import OperatorFile


def load(path: Path | None) -> OperatorFile:
    """Read the operator's file, or return the defaults if no path is given."""
    if not path:
        return OperatorFile()
    from kiosk.settings.file import read  # imported late: a desktop usually has no file

    return read(path)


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
