"""Sets of cards held as the bits of an integer."""

from collections.abc import Iterator


def each_bit(mask: int) -> Iterator[int]:
    """Yield each set bit of `mask` as an integer of its own, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit
