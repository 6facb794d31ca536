"""The sound effects, and how loud they and the music are played."""

from collections.abc import Callable
from typing import Protocol

from hw.sound.speech import Utterance
from hw.sound.tunes import Tune, Voice
from kiosk.settings.player import PlayerSettings

_LOUDEST = 9  # the maximum of both the player's volume and the operator's
_SLOWEST, _FASTER_BY = 100, 25  # words a minute, at the rate of 1 and for each step
# The scale is pentatonic, so that any two of its notes agree.
_SCALE = "C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6", "G6", "A6", "C7"
_BRIGHT_CHAIN = 5  # from this length on, a chain's notes gain a second voice


def _tune(step: int, *voices: Voice) -> Tune:
    return Tune(step, voices)


def _flick(notes: str, level: int = 22) -> Voice:
    """Return the rustle of a card."""
    return Voice("noise", level, 14, notes)


# The sounds of the cards are heard all the time, so they are soft, short and low.
BUTTON = _tune(18, Voice("triangle", 44, 14, "E5 -"), _flick("C7", 8))
PICK = _tune(22, _flick("G6 C7", 14), Voice("triangle", 30, 25, ". A4 -"))
MOVE = _tune(24, _flick("C7 G5 -"), Voice("triangle", 60, 24, ". G3 - -"))
DEAL = _tune(42, _flick("C7 G6 " * 6), Voice("triangle", 30, 14, "G3 . A3 . " * 3))
BUILD = _tune(50, Voice("triangle", 70, 90, "G5 C6 - -"), _flick("C7"))
WARNING = _tune(
    60, Voice("triangle", 80, 160, "Eb3 - C3 - -"), Voice("pulse", 14, 90, "Eb3 - C3 - -")
)
TICK = _tune(30, Voice("square", 36, 30, "B5 -"), _flick("C8", 14))
COIN = _tune(
    55, Voice("pulse", 44, 260, "E6 G#6 B6 - - - -"), Voice("triangle", 44, 300, "E5 - - - - - -")
)
READY = _tune(
    75, Voice("pulse", 40, 260, "D5 F#5 A5 D6 - - -"), Voice("triangle", 56, 500, "D3 - - D4 - - -")
)
COUNT = _tune(60, Voice("square", 36, 150, "A4 - -"), Voice("triangle", 56, 150, "A3 - -"))
GO = _tune(
    60,
    Voice("square", 34, 400, "A5 - - - - - -"),
    Voice("pulse", 24, 400, "E5 - - - - - -"),
    Voice("triangle", 46, 400, "A3 - - - - - -"),
    Voice("noise", 20, 120, "C8 - - - -"),
)
TALLY = _tune(50, Voice("pulse", 30, 30, " ".join(f"{note} {note}" for note in _SCALE)))
FLOURISH = _tune(
    42,
    Voice("pulse", 40, 140, "C5 E5 G5 C6 E6 G6 C7 - - -"),
    Voice("square", 18, 140, ". . C5 E5 G5 C6 E6 - - -"),
    Voice("triangle", 44, 300, "C3 - - - - - C4 - - -"),
    Voice("noise", 18, 150, ". . . . . . C8 - - -"),
)
LOST = _tune(
    170,
    Voice("triangle", 64, 600, "A4 G4 F#4 Eb4 D4 - - -"),
    Voice("pulse", 16, 500, "D4 - C4 - A3 - - -"),
    Voice("triangle", 40, 900, "D3 - - - D2 - - -"),
)
WON = _tune(
    105,
    Voice("pulse", 42, 500, "D5 F#5 A5 D6 - A5 D6 - B5 - C#6 - D6 - - - - - -"),
    Voice("square", 20, 500, "A4 D5 F#5 A5 - F#5 A5 - G5 - E5 - F#5 - - - - - -"),
    Voice("triangle", 44, 600, "D3 - - D3 - A2 D3 - G2 - A2 - D3 - - - - - -"),
    Voice("noise", 18, 110, "C6 . . C7 . C6 C7 . C6 C6 C6 C6 C8 - - - - - -"),
)
CHAMPION = _tune(
    100,
    Voice(
        "pulse",
        42,
        600,
        "A5 A5 A5 D6 - - A5 - D6 - E6 - F#6 - - - "
        "G6 G6 G6 F#6 - - E6 - Bb5 - C6 - D6 - - - - - - -",
    ),
    Voice(
        "square",
        20,
        600,
        "F#5 F#5 F#5 A5 - - F#5 - A5 - C#6 - D6 - - - "
        "B5 B5 B5 A5 - - G5 - F5 - G5 - A5 - - - - - - -",
    ),
    Voice(
        "triangle",
        44,
        700,
        "D3 - - D3 - - D3 - F#3 - A3 - D3 - - - G3 - - D3 - - A2 - Bb2 - C3 - D3 - - - - - - -",
    ),
    Voice("noise", 18, 110, "C6 C6 C6 C8 - - C6 . C6 . C6 C6 C8 - - - " * 2),
)


def climbing(chain: int) -> Tune:
    """Return the sound of a move that gains points. A longer chain is higher and brighter."""
    note, above = _SCALE[chain - 1 : chain + 1]
    voices = Voice("triangle", 62, 80, f"{note} - - -"), _flick("C7")
    sparkle = Voice("pulse", 2 * chain, 60, f". {above} - -")
    return Tune(40, (*voices, sparkle) if chain >= _BRIGHT_CHAIN else voices)


class Loudspeaker(Protocol):
    """Whatever plays the tunes."""

    @property
    def card_name(self) -> str:
        """The name of the sound card last played on, or "" if the system chooses the card."""

    def play(self, tune: Tune, volume: float) -> None: ...
    def accompany(self, tune: Tune | None, volume: float) -> None: ...
    def say(self, utterance: Utterance, volume: float) -> None: ...


class Sounds:
    """The tune player, which follows the player's settings up to the operator's volume."""

    def __init__(
        self,
        speaker: Loudspeaker,
        settings: Callable[[], PlayerSettings],
        operator_volume: Callable[[], int],
    ) -> None:
        self._speaker, self._settings, self._operator_volume = speaker, settings, operator_volume
        self.music: Tune | None = None  # the music that has been started last

    def _volume(self, settings: PlayerSettings) -> float:
        return (settings.volume / _LOUDEST) ** 2 * self._operator_volume() / _LOUDEST

    def play(self, tune: Tune, settings: PlayerSettings | None = None) -> None:
        """Play an effect, unless the player has switched that kind of sound off.

        `settings` replaces the player's settings, so that a change can be heard before it is kept.
        """
        settings = settings or self._settings()
        if settings.warning_beep if tune is WARNING else settings.sound:
            self._speaker.play(tune, self._volume(settings))

    def accompany(self, tune: Tune | None) -> None:
        """Have this music play, or none. Speech has none, so that it can be understood."""
        settings = self._settings() if tune else None
        tune = (
            tune if settings and settings.sound and settings.music and not settings.speech else None
        )
        if tune != self.music:
            self.music = tune
            self._speaker.accompany(tune, self._volume(settings) if settings else 0)

    def say(self, words: str, language: str) -> None:
        """Speak these words, whether or not the other sounds are on."""
        settings = self._settings()
        rate = _SLOWEST + _FASTER_BY * (settings.speech_rate - 1)
        self._speaker.say(Utterance(words, language, rate), self._volume(settings))
