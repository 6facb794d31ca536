"""The celebration of a win: fireworks, and the cards dancing in a ring."""

from collections.abc import Iterator
from math import cos, sin, tau

from pygame import Rect

from kiosk.settings.player import PlayerSettings
from kiosk.ui.cards import PlacedCard, card_sprites
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import (
    BLACK,
    BLUE,
    BROWN,
    FELT,
    GOLD,
    GREEN,
    MAROON,
    RED,
    SKY,
    WHITE,
    YELLOW,
)
from kiosk.ui.measures import STAGE

SECONDS = 5.0

_DANCERS, _ENTRANCE = 16, 0.7
_RING = 258, 114
_SKY = Rect(20, 20, 600, 250)  # where rockets burst
_REACH, _FALL = 62, 14  # pixels that a spark flies out and falls in its first second
_SPARKS, _BURN, _BURSTS_A_SECOND = 18, 1.4, 7
_FADES = (YELLOW, GOLD, BROWN), (WHITE, SKY, BLUE), (GOLD, RED, MAROON), (YELLOW, GREEN, FELT)


def frame(time: float, cards: list[PlacedCard], settings: PlayerSettings) -> Iterator[Sprite]:
    """Draw the celebration as it looks `time` seconds after it began."""
    yield panels.block(STAGE, BLACK)
    latest = int(time * _BURSTS_A_SECOND)
    for burst in range(latest - int(_BURN * _BURSTS_A_SECOND), latest + 1):
        yield from _burst(burst, time - burst / _BURSTS_A_SECOND)
    dancers = sorted(cards, key=lambda card: card.card[0] not in "JQKA")[:_DANCERS]
    ring = (_dancing(card, index / len(dancers), time) for index, card in enumerate(dancers))
    yield from card_sprites(ring, settings)


def _dancing(card: PlacedCard, share: float, time: float) -> PlacedCard:
    """Return a card at its place in the dance. `share` is how far round the ring it is, 0 to 1.

    The card glides from its pile to the ring at the start, and back at the end.
    """
    angle = tau * share + time * 0.9
    ring = STAGE.centerx + _RING[0] * cos(angle), STAGE.centery + _RING[1] * sin(angle)
    away = min(time, SECONDS - time, _ENTRANCE) / _ENTRANCE
    x, y = (
        home + (there - home) * away for home, there in zip(card.rect.center, ring, strict=True)
    )
    return card._replace(at=card.rect.move_to(center=(x, y)).topleft, face_up=True)


def _burst(number: int, age: float) -> Iterator[Sprite]:
    """Draw the sparks of one firework, `age` seconds after it burst."""
    # Irrational steps scatter the bursts evenly, with no state to keep.
    x, y = _SKY.x + number * 0.618 % 1 * _SKY.width, _SKY.y + number * 0.414 % 1 * _SKY.height
    fade = _FADES[number % len(_FADES)]
    colour = fade[min(int(age / _BURN * len(fade)), len(fade) - 1)]
    for spark in range(_SPARKS):
        for trail, size in (1, 3), (0.8, 2), (0.55, 2):
            radius, angle = _REACH * trail * age**0.5, tau * spark / _SPARKS + number
            at = x + radius * cos(angle), y + radius * sin(angle) + _FALL * age**2
            rect = Rect(at, (size, size))
            if STAGE.contains(rect):
                yield panels.block(rect, colour)
