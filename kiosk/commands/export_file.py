"""Opening of an export, whether it is a file of its own or part of a backup."""

from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TextIO
from zipfile import is_zipfile

from kiosk.commands import open_text
from kiosk.model import backup


def open_export(name: str) -> tuple[TextIO, dict[str, bytes]]:
    """Return an export's text, with the other files if it is part of a backup."""
    if not (Path(name).is_file() and is_zipfile(name)):
        return open_text(name, "strict"), {}
    export, files = backup.read(Path(name))
    return TextIOWrapper(BytesIO(export), "utf-8-sig"), files
