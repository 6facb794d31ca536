"""A PC speaker: one square wave at a time."""

import time
from array import array
from functools import cache
from math import inf

import pygame

Tune = tuple[tuple[int, int], ...]  # hertz (0 is a rest) and milliseconds

_RATE = 22050
_LOUDEST = 9000
_RETRY = 30  # seconds; a USB sound card may come late


def square_wave(tune: Tune) -> bytes:
    """Signed 16-bit mono samples."""
    samples = array("h")
    for hertz, milliseconds in tune:
        level = _LOUDEST if hertz else 0
        count = _RATE * milliseconds // 1000
        samples.extend(-level if 2 * hertz * n // _RATE % 2 else level for n in range(count))
    return samples.tobytes()


@cache
def _sound(tune: Tune) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=square_wave(tune))


class Speaker:
    """With no sound device it is silent, `fault` says why, and now and then it looks again."""

    def __init__(self) -> None:
        self.fault: str | None = None
        self._next_try = -inf

    def play(self, tune: Tune, volume: float) -> None:
        if self.open():
            channel = pygame.mixer.Channel(0)
            channel.play(_sound(tune))
            channel.set_volume(volume)

    def open(self) -> bool:
        if not pygame.mixer.get_init() and time.monotonic() >= self._next_try:
            self.fault, self._next_try = None, time.monotonic() + _RETRY
            try:
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            except pygame.error as error:
                self.fault = str(error)
        return not self.fault
