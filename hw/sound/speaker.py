"""Plays tunes and speech, on the desktop's sound or on the best of a board's outputs."""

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
from hw.sound.speech import Synthesiser, Utterance
from hw.sound.tunes import RATE, Tune, render

if TYPE_CHECKING:
    from hw.sound.cards import Cards, Output

_RETRY = 30  # seconds, after a device has failed to open and nothing has been plugged in
_FIRST_TRIES, _FIRST_PAUSE = 20, 0.4  # a board's first tune may come before its sound card
# Seconds that the device stays open after a tune. An open device wakes the CPU forty times a
# second, even in silence.
_LINGER = 1.5
# A television takes a while to find a new stream, and some mute a stream of zeroes. So HDMI is
# kept open for longer, with a hum too soft to hear, and a tune waits for it after it is opened.
_HDMI_LINGER, HDMI_WAKING = 600, 1.0
_EFFECTS, _HUMMING, _MUSIC, _SPEECH = range(4)  # the mixer's channels
_Playable = Tune | bytes | None  # a tune, samples, or silence
_Request = tuple[int, _Playable, float]  # with its channel and its volume
_HUM = array("h", [1] * 200 + [-1] * 200)


def open_device(output: "Output | None" = None) -> str | None:
    """Open the mixer on an output, or on the default one. Return the reason if that fails."""
    import pygame.mixer  # imported late to speed start-up

    if output:
        os.environ["AUDIODEV"] = output.device  # SDL takes only the names that it has listed
    try:
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    except pygame.error as error:
        return str(error)
    return None


def is_chosen_outside() -> bool:
    """Return whether the environment names a sound card, which the game must then use."""
    return "ALSA_CARD" in os.environ or "AUDIODEV" in os.environ


class Speaker:
    """A player of tunes, which stays silent if there is no sound device.

    Tunes are played from a thread, because opening a device can take longer than a frame.
    """

    def __init__(self, wait: Callable[[float], None] = time.sleep) -> None:
        self.output: Output | None = None  # None leaves the choice to the system
        self._tunes: SimpleQueue[_Request | None] = SimpleQueue()
        self._next_try, self._wait = -inf, wait
        self._outputs: list[Output | None] = []
        self._unmuted: set[Output] = set()
        self._synthesiser = Synthesiser()
        self._looping: _Request | None = None  # music to start again on another output
        self._ends: dict[int, float] = {}  # when each channel falls silent
        self._routing: tuple[Cards, Callable[[], SoundOutput]] | None = None
        self._chosen_for: object = None
        self._tries = 0  # the retries that are left for the first tune
        self._player = threading.Thread(target=self._keep_playing, daemon=True)
        self._player.start()

    @property
    def card_name(self) -> str:
        """The name of the sound card last played on, or "" if the system chooses the card."""
        return self.output.name if self.output else ""

    def route(self, cards: "Cards", wanted: Callable[[], SoundOutput]) -> None:
        """Send each tune from now on to whichever output is best when it is played."""
        self._routing, self._tries = (cards, wanted), _FIRST_TRIES

    def play(self, tune: Tune, volume: float) -> None:
        """Queue an effect without blocking. It cuts off any effect that is still playing."""
        self._tunes.put((_EFFECTS, tune, volume))

    def accompany(self, tune: Tune | None, volume: float) -> None:
        """Change the music that plays under the effects, or with None stop it."""
        self._tunes.put((_MUSIC, tune, volume))

    def say(self, utterance: Utterance, volume: float) -> None:
        """Stop any speech at once, and speak these words as soon as they are ready."""
        self._synthesiser.cancel()
        self._tunes.put((_SPEECH, None, 0))
        self._synthesiser.speak(utterance, lambda wav: self._tunes.put((_SPEECH, wav, volume)))

    def _keep_playing(self) -> None:
        """Play the queued tunes, in the thread, until the speaker is closed."""
        wanted = self._tunes.get()
        while wanted:
            self._start(*wanted)
            wanted = self._next_tune()

    def _start(self, channel: int, tune: _Playable, volume: float) -> None:
        """Start a tune, opening the device if necessary.

        If no device opens for the first tune after `route`, that tune is queued again a limited
        number of times, because the sound card may not have appeared yet.
        """
        import pygame.mixer  # imported late to speed start-up; the methods below rely on it

        loops = isinstance(tune, Tune) and tune.loops
        if channel == _MUSIC:
            self._looping = (channel, tune, volume) if loops else None
        self._ends[channel] = time.monotonic()
        if not tune:
            if pygame.mixer.get_init():
                pygame.mixer.Channel(channel).stop()
            return
        self._update_output()
        if pygame.mixer.get_init() or self._open():
            sound = pygame.mixer.Sound(buffer=tune if isinstance(tune, bytes) else render(tune))
            sound.set_volume(volume)
            pygame.mixer.Channel(channel).play(sound, loops=-loops)
            self._ends[channel] = inf if loops else time.monotonic() + sound.get_length()
            self._tries = 0
            if self._looping and not pygame.mixer.Channel(_MUSIC).get_busy():
                self._tunes.put(self._looping)
        elif self._tries and self._tunes.empty():
            self._tries -= 1
            self._tunes.put((channel, tune, volume))
            self._wait(_FIRST_PAUSE)

    def _next_tune(self) -> _Request | None:
        """Wait for the next request, or return None when the speaker is closed.

        The device is closed if it has been silent for a while.
        """
        playing = max(self._ends.values()) - time.monotonic()
        linger = max(playing, 0) + (_HDMI_LINGER if self._is_hdmi else _LINGER)
        try:
            return self._tunes.get(
                timeout=linger if pygame.mixer.get_init() and linger < inf else None
            )
        except Empty:
            pygame.mixer.quit()
            return self._tunes.get()

    @property
    def _is_hdmi(self) -> bool:
        return bool(self.output and self.output.kind == "hdmi")

    def _update_output(self) -> None:
        """List the outputs again, if the hardware or the wanted kind has changed."""
        if not self._routing:
            return
        cards, kind = self._routing[0], self._routing[1]()
        if (now := (cards.fingerprint(), kind)) != self._chosen_for:
            pygame.mixer.quit()
            self._ends = dict.fromkeys(self._ends, -inf)
            self._chosen_for, self._next_try, self._outputs = now, -inf, [*cards.in_order(kind)]
            self._unmuted.clear()

    def _open(self) -> bool:
        """Open the first output that will, unless all failed lately. Return whether one has."""
        if time.monotonic() < self._next_try:
            return False
        for output in self._outputs or [None]:
            self.output = output
            if self.output and self.output not in self._unmuted:
                from hw.sound.cards import unmute

                unmute(self.output)
                self._unmuted.add(self.output)
            if not open_device(self.output):
                break
        else:
            self._next_try = time.monotonic() + _RETRY
            return False
        if self._is_hdmi:
            pygame.mixer.Channel(_HUMMING).play(pygame.mixer.Sound(buffer=_HUM), loops=-1)
            self._wait(HDMI_WAKING)
        return True

    def close(self) -> None:
        self._synthesiser.cancel()
        self._tunes.put(None)
        self._player.join(0.5)
