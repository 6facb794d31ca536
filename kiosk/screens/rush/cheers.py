"""The words and sparks over a Rush's table: the count-in, and a cleared peak or deal."""

from collections.abc import Iterator
from math import ceil, inf

from kiosk.screens.table import celebration
from kiosk.ui import sounds, theme
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.geometry import centred
from kiosk.ui.measures import LARGE, STAGE
from kiosk.ui.toolkit import FRAME, Toolkit
from kiosk.ui.window import banner

_BEAT, _BEATS = 0.7, 3  # the length of each number of the count-in in seconds, and how many
_WORDS_SECONDS, _WORDS_BOTTOM = 1, 56
_ROCKETS_FOR = 0.6  # seconds
_NUMBER = centred((200, 124), STAGE)


class Cheers:
    """What is shown over the cards for a moment. Play waits for nothing but the count-in."""

    def __init__(self, ui: Toolkit, moving: bool) -> None:
        self._ui, self._clock, self._moving = ui, ui.clock, moving
        self._starts_at, self._beat, self._player = -inf, 0, ""
        self._words, self._words_until = "", -inf
        self._sparks: tuple[float, Point | None] = -inf, None  # when and where, or all over the sky

    @property
    def counting(self) -> bool:
        return self._beat > 0

    def count_in(self, player: str) -> None:
        """Begin the count, under these words."""
        self._starts_at, self._player = self._clock.now + _BEAT * _BEATS, player
        self.tick()

    def start_now(self) -> None:
        self._starts_at = -inf
        self.tick()

    def tick(self) -> None:
        beat = ceil(round(max(self._starts_at - self._clock.now, 0) / _BEAT, 6))
        if beat != self._beat:
            self._beat = beat
            self._ui.sounds.play(sounds.COUNT if beat else sounds.GO)
            if not beat:
                _ = self._ui.translator
                self.say(_("Go!"))

    def say(self, words: str) -> None:
        self._words, self._words_until = words, self._clock.now + _WORDS_SECONDS

    def sparkle(self, at: Point | None = None) -> None:
        """Set off one firework at a place, or several all over the sky."""
        self._ui.sounds.play(sounds.FLOURISH)
        if self._moving:
            self._sparks = self._clock.now, at

    @property
    def _sparkles(self) -> bool:
        return self._clock.now < self._sparks[0] + celebration.BURN + _ROCKETS_FOR

    @property
    def due(self) -> float:
        if self.counting:
            return self._starts_at - _BEAT * (self._beat - 1)
        if self._sparkles:
            return self._clock.now + 2 * FRAME
        return self._words_until if self._clock.now < self._words_until else inf

    def sprites(self) -> Iterator[Sprite]:
        if self.counting:
            yield theme.panel(_NUMBER)
            yield theme.gilded(self._player, _NUMBER.move_to(height=54).inflate(-16, 0))
            yield theme.gilded(str(self._beat), _NUMBER.move(0, 18), 2 * LARGE)
            return
        if self._sparkles:
            age, at = self._clock.now - self._sparks[0], self._sparks[1]
            yield from (
                celebration.burst(0, age, at) if at else celebration.fireworks(age, _ROCKETS_FOR)
            )
        if self._clock.now < self._words_until:
            yield from banner(self._words, _WORDS_BOTTOM)
