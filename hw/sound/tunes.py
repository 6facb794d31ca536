"""Tunes as a PC speaker plays them: one square wave at a time."""

from array import array
from functools import cache

Tune = tuple[tuple[int, int], ...]  # hertz (0 is a rest) and milliseconds

RATE = 22050
_LOUDEST = 9000


@cache
def square_wave(tune: Tune) -> bytes:
    """Render a tune as signed 16-bit mono samples."""
    samples = array("h")
    for hertz, milliseconds in tune:
        level = _LOUDEST if hertz else 0
        count = RATE * milliseconds // 1000
        samples.extend(-level if 2 * hertz * n // RATE % 2 else level for n in range(count))
    return samples.tobytes()
