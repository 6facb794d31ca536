"""The tunes, and how loud they are played."""

from collections.abc import Callable

from hw.sound.tunes import Tune
from kiosk.settings.player import PlayerSettings

_LOUDEST = 9  # the maximum of both the player's volume and the operator's

READY: Tune = (523, 70), (659, 70), (784, 70), (1047, 140)
BUTTON: Tune = ((1320, 12),)
PICK: Tune = (880, 14), (1175, 14)
MOVE: Tune = (660, 14), (440, 16)
BUILD: Tune = (988, 35), (1319, 60)
DEAL: Tune = ((1800, 4), (0, 41), (1400, 4), (0, 41)) * 6
WARNING: Tune = (147, 70), (0, 20), (110, 110)
LOST: Tune = (392, 160), (370, 160), (349, 160), (330, 380)
WON: Tune = (
    *((523, 100), (659, 100), (784, 100), (1047, 220), (0, 40), (784, 100), (1047, 220), (0, 60)),
    *((880, 100), (1047, 100), (1175, 100), (1319, 200), (1175, 100), (1568, 420)),
)
TICK: Tune = ((1976, 45),)
COIN: Tune = (1319, 60), (1760, 220)
_SCALE = 523, 587, 659, 698, 784, 880, 988, 1047, 1175, 1319  # C major, a note per chain length


def climbing(chain: int) -> Tune:
    """Return the tune for a move that gains points. A longer chain gives a higher pitch."""
    note = _SCALE[chain - 1]
    return (note, 35), (note * 3 // 2, 60)


class Sounds:
    """The tune player, which follows the player's settings up to the operator's volume."""

    def __init__(
        self,
        speaker: Callable[[Tune, float], None],
        settings: Callable[[], PlayerSettings],
        operator_volume: Callable[[], int],
    ) -> None:
        self._speaker, self._settings, self._operator_volume = speaker, settings, operator_volume

    def play(self, tune: Tune, settings: PlayerSettings | None = None) -> None:
        """Play a tune, unless the player has switched that kind of sound off.

        `settings` replaces the player's settings, so that a change can be heard before it is kept.
        """
        settings = settings or self._settings()
        if settings.warning_beep if tune is WARNING else settings.sound:
            volume = (settings.volume / _LOUDEST) ** 2 * self._operator_volume() / _LOUDEST
            self._speaker(tune, volume)
