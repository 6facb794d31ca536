"""The operator's file, as the commands that take `--config` read it."""

from pathlib import Path

from kiosk.settings.mistakes import OperatorFile


def load(path: Path | None) -> OperatorFile:
    if not path:
        return OperatorFile()
    from kiosk.settings.file import read  # late: a desktop's start has no file

    return read(path)
