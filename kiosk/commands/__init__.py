"""The command line. A command's module has `run(arguments) -> int`, and is imported when run."""

import sys
from pathlib import Path
from typing import TextIO


class CommandError(Exception):
    """An error that ends the command with its message and exit status 1."""


def open_text(name: str, errors: str = "replace") -> TextIO:
    """Open a UTF-8 file for reading, or standard input if the name is `-`."""
    source = sys.stdin.fileno() if name == "-" else name
    return open(source, encoding="utf-8-sig", errors=errors)  # noqa: PTH123


def data_folder(given: Path | None) -> Path:
    """Return the given data folder, or else the user's default one."""
    if given:
        return given
    import platformdirs

    return platformdirs.user_data_path("solitaire-cabinet", appauthor=False)
