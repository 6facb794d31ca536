"""The command line. A command's module has `run(arguments) -> int`, and is imported when run."""

import sys
from pathlib import Path
from typing import TextIO


class CommandError(Exception):
    """Ends the command with this message, and exit status 1."""


def open_text(name: str, errors: str = "replace") -> TextIO:
    """A file, or standard input for `-`."""
    source = sys.stdin.fileno() if name == "-" else name
    return open(source, encoding="utf-8-sig", errors=errors)  # noqa: PTH123


def data_folder(given: Path | None) -> Path:
    if given:
        return given
    import platformdirs

    return platformdirs.user_data_path("solitaire-cabinet", appauthor=False)
