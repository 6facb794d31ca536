"""A file that holds room on the disk, so that money can be booked after all else has filled it."""

from contextlib import suppress
from pathlib import Path

from hw import computer

_FULL, _SLICE = 1 << 20, 32 << 10  # bytes


class Reserve:
    """The room in reserve. It is given up in slices, so that others cannot take it all."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "reserve"
        self.wanted = False  # only a cabinet that takes money keeps one
        self.in_use = False  # some has been given up, and the disk has no room to take it back

    @property
    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size
        return 0

    def top_up(self) -> None:
        """Make the reserve whole, but let it take no more than a quarter of the room there is."""
        if self.wanted and (size := self._size) < _FULL:
            room = size + (computer.free_bytes(self._path.parent) or 0)
            more = min(_FULL, room // 4) - size
            self.in_use &= room - size < _FULL // 4
            if more >= _SLICE or size + more == _FULL:
                with suppress(OSError), self._path.open("ab") as file:
                    file.write(bytes(more))

    def release(self) -> bool:
        """Give a slice back to the disk, and return whether there was one."""
        with suppress(OSError), self._path.open("r+b") as file:
            if size := self._size:
                file.truncate(max(size - _SLICE, 0))
                self.in_use = True
                return True
        return False
