"""The file that tells whether the ledger is just as this card last left it.

If it is not, the store has been restored or copied, and somewhere there may be a higher reading of
its last series. The cabinet then begins a new series. A power cut in the middle of a save can have
the same effect, which does no harm.
"""

import zlib
from contextlib import suppress
from pathlib import Path

from kiosk.storage.database import Texts
from kiosk.storage.files import write_whole
from kiosk.storage.identity import fingerprint
from kiosk.storage.schema import SERIES

_FILE = "witness"


def _testimony(folder: Path, cabinet: Texts) -> bytes:
    """Return what the file should hold: the folder's fingerprint, and a sum of the series."""
    series = (text for key, text in cabinet.items() if key.startswith(f"{SERIES}/"))
    return f"{fingerprint(folder)} {sum(map(zlib.crc32, series))}\n".encode()


def confirms(folder: Path, cabinet: Texts) -> bool:
    """Return whether the series among the cabinet's texts were last saved in this very folder."""
    with suppress(OSError), (folder / _FILE).open("rb") as file:
        return file.read(200) == _testimony(folder, cabinet)
    return False


def record(folder: Path, cabinet: Texts) -> None:
    """Note the series that have just been saved. If that fails, the next start has a doubt."""
    try:
        write_whole(folder / _FILE, _testimony(folder, cabinet))
    except OSError:
        with suppress(OSError):
            (folder / _FILE).unlink()
