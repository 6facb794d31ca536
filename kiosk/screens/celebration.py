"""Fireworks, and the cards dancing in a ring."""

from collections.abc import Iterator
from math import cos, sin, tau

from pygame import Rect

from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, BLUE, BROWN, FELT, GOLD, GREEN, MAROON, RED, SKY, WHITE, YELLOW
from kiosk.screens.base import STAGE
from kiosk.storage.documents import Settings
from kiosk.table.scene import card_sprites
from kiosk.table.spot import Placed

SECONDS = 5.0

_DANCERS, _ENTRANCE = 16, 0.7
_RING = 258, 114
_SPARKS, _BURN, _BURSTS_A_SECOND = 18, 1.4, 7
_FADES = (YELLOW, GOLD, BROWN), (WHITE, SKY, BLUE), (GOLD, RED, MAROON), (YELLOW, GREEN, FELT)


def frame(time: float, cards: list[Placed], settings: Settings) -> Iterator[Sprite]:
    yield panels.block(STAGE, BLACK)
    latest = int(time * _BURSTS_A_SECOND)
    for burst in range(latest - int(_BURN * _BURSTS_A_SECOND), latest + 1):
        yield from _burst(burst, time - burst / _BURSTS_A_SECOND)
    dancers = sorted(cards, key=lambda card: card.card[0] not in "JQKA")[:_DANCERS]
    ring = (_dancing(card, index / len(dancers), time) for index, card in enumerate(dancers))
    yield from card_sprites(ring, settings)


def _dancing(card: Placed, share: float, time: float) -> Placed:
    angle = tau * share + time * 0.9
    ring = STAGE.centerx + _RING[0] * cos(angle), STAGE.centery + _RING[1] * sin(angle)
    away = min(time, SECONDS - time, _ENTRANCE) / _ENTRANCE
    x, y = (
        home + (there - home) * away for home, there in zip(card.rect.center, ring, strict=True)
    )
    return card._replace(at=card.rect.move_to(center=(x, y)).topleft, face_up=True)


def _burst(number: int, age: float) -> Iterator[Sprite]:
    # Irrational steps scatter the bursts evenly, with no state to keep.
    x, y = 20 + number * 0.618 % 1 * 600, 20 + number * 0.414 % 1 * 250
    fade = _FADES[number % len(_FADES)]
    colour = fade[min(int(age / _BURN * len(fade)), len(fade) - 1)]
    for spark in range(_SPARKS):
        for trail, size in (1, 3), (0.8, 2), (0.55, 2):
            radius, angle = 62 * trail * age**0.5, tau * spark / _SPARKS + number
            rect = Rect(x + radius * cos(angle), y + radius * sin(angle) + 14 * age**2, size, size)
            if STAGE.contains(rect):
                yield panels.block(rect, colour)
