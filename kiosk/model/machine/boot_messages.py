"""The messages that an image's scripts leave in the data folder for the game's next start."""

from contextlib import suppress
from pathlib import Path

NOTICES, NEWS = "notice.txt", "news.txt"  # the files for bad news, and for good
_LONGEST = 4096  # characters


def take_messages(path: Path) -> list[str]:
    """Return a file's distinct lines, and delete it so that they are shown only once."""
    lines = []
    with suppress(OSError):
        with path.open(errors="replace") as messages:
            lines = messages.read(_LONGEST).splitlines()
        path.unlink()
    return [*dict.fromkeys(filter(None, map(str.strip, lines)))]
