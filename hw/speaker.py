"""A PC speaker: one square wave at a time."""

import threading
import time
from array import array
from functools import cache
from math import inf
from queue import Empty, SimpleQueue

import pygame

Tune = tuple[tuple[int, int], ...]  # hertz (0 is a rest) and milliseconds

_RATE = 22050
_LOUDEST = 9000
_RETRY = 30  # seconds; a USB sound card may come late
_LINGER = 8  # seconds; an open device wakes the CPU forty times a second, even in silence


@cache
def square_wave(tune: Tune) -> bytes:
    """Signed 16-bit mono samples."""
    samples = array("h")
    for hertz, milliseconds in tune:
        level = _LOUDEST if hertz else 0
        count = _RATE * milliseconds // 1000
        samples.extend(-level if 2 * hertz * n // _RATE % 2 else level for n in range(count))
    return samples.tobytes()


def open_device() -> str | None:
    """Returns why not, if there is none to be had."""
    try:
        pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
    except pygame.error as error:
        return str(error)
    return None


class Speaker:
    """A thread plays, as opening a device can take longer than a frame. With none, it is silent."""

    def __init__(self) -> None:
        self._tunes: SimpleQueue[tuple[Tune, float] | None] = SimpleQueue()
        self._next_try = -inf
        self._player = threading.Thread(target=self._keep_playing, daemon=True)
        self._player.start()

    def play(self, tune: Tune, volume: float) -> None:
        self._tunes.put((tune, volume))

    def _keep_playing(self) -> None:
        while True:
            try:
                wanted = self._tunes.get(timeout=_LINGER if pygame.mixer.get_init() else None)
            except Empty:
                pygame.mixer.quit()
                continue
            if wanted is None:
                return
            if self._open():
                channel = pygame.mixer.Channel(0)
                channel.play(pygame.mixer.Sound(buffer=square_wave(wanted[0])))
                channel.set_volume(wanted[1])

    def _open(self) -> bool:
        if time.monotonic() >= self._next_try and open_device():
            self._next_try = time.monotonic() + _RETRY
        return bool(pygame.mixer.get_init())

    def close(self) -> None:
        self._tunes.put(None)
        self._player.join(0.5)
