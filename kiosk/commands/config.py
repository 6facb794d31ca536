"""The operator's file, as the commands that take `--config` read it."""

from pathlib import Path

from kiosk import log
from kiosk.commands import CommandError
from kiosk.settings.mistakes import OperatorFile

_OF_A_FLEET = "fleet", "user", "password", "ca"  # a line that is no TOML has no table


def load(path: Path | None) -> OperatorFile:
    if not path:
        return OperatorFile()
    from kiosk.settings.file import read  # late: a desktop's start has no file

    return read(path)


def load_with_fleet(path: Path | None) -> OperatorFile:
    """For a command that needs the broker. A mistake under [fleet] may have cost it TLS's CA."""
    file = load(path)
    for mistake in file.mistakes:
        if not file.config.fleet.broker or mistake.key.lower().partition(".")[0] in _OF_A_FLEET:
            raise CommandError(f"{path}: {mistake}")
        log.warn(__name__, f"{path}: {mistake}")
    if not file.config.fleet.broker:
        raise CommandError("it needs --config with a file that has a broker under [fleet]")
    return file
