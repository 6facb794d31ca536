"""The celebrations of a win, in which the cards dance in one of five ways, and fireworks."""

from collections.abc import Callable, Iterator
from math import cos, inf, sin, tau
from zlib import crc32

from pygame import Rect

from kiosk.settings.player import PlayerSettings
from kiosk.ui import theme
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
from kiosk.ui.measures import CARD_HEIGHT, HELP_LINE, STAGE

SECONDS = 5.0

_DANCERS, _ENTRANCE = 16, 0.7
_RING = 258, 114
_SKY = Rect(20, 20, 600, 250)  # where rockets burst
_REACH, _FALL = 62, 14  # pixels that a spark flies out and falls in its first second
_SPARKS, BURN, _BURSTS_A_SECOND = 18, 1.4, 7
_FADES = (YELLOW, GOLD, BROWN), (WHITE, SKY, BLUE), (GOLD, RED, MAROON), (YELLOW, GREEN, FELT)


_FLOOR = STAGE.bottom - CARD_HEIGHT // 2
_Middle = tuple[float, float]
_Dance = Callable[[PlacedCard, float, float], Iterator[_Middle]]


def _ring(card: PlacedCard, share: float, time: float) -> Iterator[_Middle]:
    """Glide from the pile to a turning ring, and back at the end."""
    angle = tau * share + time * 0.9
    ring = STAGE.centerx + _RING[0] * cos(angle), STAGE.centery + _RING[1] * sin(angle)
    away = min(time, SECONDS - time, _ENTRANCE) / _ENTRANCE
    (x, y), (to_x, to_y) = card.rect.center, ring
    yield x + (to_x - x) * away, y + (to_y - y) * away


def _cascade(card: PlacedCard, share: float, time: float) -> Iterator[_Middle]:
    """Bounce across the table, one card after another, each with a trail."""
    way = 1 if int(share * _DANCERS) % 2 else -1
    for lag in reversed(range(5)):
        if 0 <= (age := time - 3 * share - lag / 30) < 2:
            height = (_FLOOR - 40) * abs(cos(age * (4 + share))) * 0.55**age
            yield STAGE.centerx + way * (age * 350 - 330), _FLOOR - height


def _fountain(card: PlacedCard, share: float, time: float) -> Iterator[_Middle]:
    """Spring up from the middle, and fall to either side."""
    if (age := time - 1.8 * share) >= 0:
        age, spread = age % 1.8, (share * _DANCERS * 0.618 % 1 - 0.5) * 400
        yield STAGE.centerx + spread * age, STAGE.bottom + 40 - 660 * age + 367 * age**2


def _parade(card: PlacedCard, share: float, time: float) -> Iterator[_Middle]:
    """Cross the sky in a wave."""
    x = (time * 190 - share * 720) % 720 - 40
    if time * 190 >= share * 720:
        yield x, STAGE.centery + 90 * sin(x / 70 + time * 1.5)


def _whirl(card: PlacedCard, share: float, time: float) -> Iterator[_Middle]:
    """Wind outwards from the middle, in two arms."""
    reach = min(time / 1.5, 1) * (0.2 + 0.8 * share)
    angle = 0.5 * tau * share * _DANCERS + 4 * share - time * 1.6
    yield STAGE.centerx + 280 * reach * cos(angle), STAGE.centery + 112 * reach * sin(angle)


# Each dance has its backdrop. There are fireworks at night.
_DANCES: list[tuple[_Dance, str]] = [
    (_ring, "night"),
    (_cascade, "dusk"),
    (_fountain, "night"),
    (_parade, "dusk"),
    (_whirl, "night"),
]


def kind_for(game: str, wins: int) -> int:
    """Return which celebration a win has, so that two wins in a row of one game never share one."""
    return (crc32(game.encode()) + wins) % len(_DANCES)


def frame(
    kind: int, time: float, cards: list[PlacedCard], settings: PlayerSettings
) -> Iterator[Sprite]:
    """Draw a celebration as it looks `time` seconds after it began."""
    dance, scenery = _DANCES[kind]
    dancers = sorted(cards, key=lambda card: card.card[0] not in "JQKA")[:_DANCERS]
    places = (
        card._replace(at=card.rect.move_to(center=middle).topleft, face_up=True)
        for index, card in enumerate(dancers)
        for middle in dance(card, index / len(dancers), time)
    )
    yield theme.scenery(scenery)
    yield from fireworks(time) if scenery == "night" else ()
    yield from card_sprites(places, settings)
    yield panels.block(HELP_LINE, BLACK)


def fireworks(time: float, lasting: float = inf) -> Iterator[Sprite]:
    """Draw rockets that burst all over the sky, for so many seconds from the start."""
    latest = int(min(time, lasting) * _BURSTS_A_SECOND)
    for number in range(max(latest - int(BURN * _BURSTS_A_SECOND), 0), latest + 1):
        # Irrational steps scatter the bursts evenly, with no state to keep.
        x, y = _SKY.x + number * 0.618 % 1 * _SKY.width, _SKY.y + number * 0.414 % 1 * _SKY.height
        yield from burst(number, time - number / _BURSTS_A_SECOND, (x, y))


def burst(number: int, age: float, centre: _Middle) -> Iterator[Sprite]:
    """Draw the sparks of one firework, `age` seconds after it burst."""
    if not 0 <= age < BURN:
        return
    x, y = centre
    fade = _FADES[number % len(_FADES)]
    colour = fade[min(int(age / BURN * len(fade)), len(fade) - 1)]
    for spark in range(_SPARKS):
        for trail, size in (1, 3), (0.8, 2), (0.55, 2):
            radius, angle = _REACH * trail * age**0.5, tau * spark / _SPARKS + number
            at = x + radius * cos(angle), y + radius * sin(angle) + _FALL * age**2
            rect = Rect(at, (size, size))
            if STAGE.contains(rect):
                yield panels.block(rect, colour)
