"""Plays tunes, on the desktop's sound or on the best of a board's outputs."""

import os
import threading
import time
from array import array
from collections.abc import Callable
from math import inf
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import pygame

from hw.settings import SoundOutput
from hw.sound.tunes import RATE, Tune, square_wave

if TYPE_CHECKING:
    from hw.sound.cards import Cards, Output

_RETRY = 30  # seconds, after a device has failed to open and nothing has been plugged in
_FIRST_TRIES, _FIRST_PAUSE = 20, 0.4  # a board's first tune may come before its sound card
_LINGER = 1.5  # after a tune; an open device wakes the CPU forty times a second, even in silence
# A television takes a while to find a new stream, and some mute a stream of zeroes. So HDMI is
# kept open for longer, with a hum too soft to hear, and a tune waits for it after it is opened.
_HDMI_LINGER, HDMI_WAKING = 600, 1.0
_HUM = array("h", [1] * 200 + [-1] * 200)


def open_device(output: "Output | None" = None) -> str | None:
    """Returns why not, if there is none to be had."""
    import pygame.mixer  # late, to keep it out of the start

    if output:
        os.environ["AUDIODEV"] = output.device  # SDL takes only the names that it has listed
    try:
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    except pygame.error as error:
        return str(error)
    return None


def is_chosen_outside() -> bool:
    """Whether the environment names the sound card, which then stands."""
    return "ALSA_CARD" in os.environ or "AUDIODEV" in os.environ


class Speaker:
    """A thread plays, as opening a device can take longer than a frame. With none, it is silent."""

    def __init__(self, wait: Callable[[float], None] = time.sleep) -> None:
        self.output: Output | None = None  # None leaves the choice to the system
        self._tunes: SimpleQueue[tuple[Tune, float] | None] = SimpleQueue()
        self._next_try, self._linger, self._wait = -inf, 0.0, wait
        self._routing: tuple[Cards, Callable[[], SoundOutput]] | None = None
        self._chosen_for: object = None
        self._tries = 0  # that are left for the first tune
        self._player = threading.Thread(target=self._keep_playing, daemon=True)
        self._player.start()

    def route(self, cards: "Cards", wanted: Callable[[], SoundOutput]) -> None:
        """From now on, each tune goes to the output that is best at that moment."""
        self._routing, self._tries = (cards, wanted), _FIRST_TRIES

    def play(self, tune: Tune, volume: float) -> None:
        self._tunes.put((tune, volume))

    def _keep_playing(self) -> None:
        wanted = self._tunes.get()
        while wanted:
            self._start(*wanted)
            wanted = self._next_tune()

    def _start(self, tune: Tune, volume: float) -> None:
        import pygame.mixer  # late, to keep it out of the start; the methods below rely on it

        self._follow_plugging()
        if pygame.mixer.get_init() or self._open():
            sound = pygame.mixer.Sound(buffer=square_wave(tune))
            channel = pygame.mixer.Channel(0)
            channel.play(sound)
            channel.set_volume(volume)
            self._linger = sound.get_length() + (_HDMI_LINGER if self._is_hdmi else _LINGER)
            self._tries = 0
        elif self._tries and self._tunes.empty():
            self._tries -= 1
            self.play(tune, volume)
            self._wait(_FIRST_PAUSE)

    def _next_tune(self) -> tuple[Tune, float] | None:
        """The device is closed if none comes soon. None is the end."""
        try:
            return self._tunes.get(timeout=self._linger if pygame.mixer.get_init() else None)
        except Empty:
            pygame.mixer.quit()
            return self._tunes.get()

    @property
    def _is_hdmi(self) -> bool:
        return bool(self.output and self.output.kind == "hdmi")

    def _follow_plugging(self) -> None:
        if not self._routing:
            return
        from hw.sound.cards import open_up

        cards, kind = self._routing[0], self._routing[1]()
        if (now := (cards.fingerprint(), kind)) != self._chosen_for:
            pygame.mixer.quit()
            self._chosen_for, self._next_try, self.output = now, -inf, cards.choose(kind)
            if self.output:
                open_up(self.output)

    def _open(self) -> bool:
        if time.monotonic() < self._next_try:
            return False
        if open_device(self.output):
            self._next_try = time.monotonic() + _RETRY
            return False
        if self._is_hdmi:
            pygame.mixer.Channel(1).play(pygame.mixer.Sound(buffer=_HUM), loops=-1)
            self._wait(HDMI_WAKING)
        return True

    def close(self) -> None:
        self._tunes.put(None)
        self._player.join(0.5)
