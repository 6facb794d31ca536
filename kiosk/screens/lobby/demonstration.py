"""The pictures of a game that plays itself, with a pointer that glides from card to card."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from pygame import Rect, Vector2

from engine.moves import Move
from engine.play import Play
from hw.sound.tunes import Tune
from kiosk.i18n.translator import Translator
from kiosk.screens.table import celebration
from kiosk.screens.table.layouts import layout_of
from kiosk.screens.table.motion import Motion
from kiosk.screens.table.scene import Scene
from kiosk.settings.player import PlayerSettings
from kiosk.ui import sounds
from kiosk.ui.cards import card_sprites
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import STAGE
from kiosk.ui.toolkit import FRAME

_GLIDE = 14  # frames that the pointer takes from one card to the next


class Shot(NamedTuple):
    """One picture of attract mode, and how long it is shown."""

    sprites: list[Sprite]
    seconds: float = FRAME
    music: Tune | None = None


def demonstration(
    play: Play,
    moves: list[Move],
    settings: PlayerSettings,
    _: Translator,
    sound: Callable[[Tune], None],
) -> Iterator[Shot]:
    """Yield the frames of `moves` being played out, and then those of the celebration."""
    game, position = play.game, play.position
    layout = layout_of(game.name)(game, settings)
    motion, frames = Motion(Scene(layout, position, [], _)), count()
    scenes, pointer = [motion.scene], Vector2(STAGE.center)

    def glide(to: Rect) -> Iterator[Shot]:
        """Yield the frames in which the pointer glides to `to`, while any cards fly on."""
        start = pointer.copy()
        for step in range(1, _GLIDE + 1):
            now = next(frames) * FRAME
            motion.advance(now)
            pointer.update(start.smoothstep(to.center, step / _GLIDE))
            arrow = picture("pointer"), (round(pointer.x), round(pointer.y))
            cards = card_sprites(motion.cards(now), settings)
            yield Shot([*motion.scene.backdrop, *cards, arrow])

    for move in moves:
        places = scenes[-1].involved_in(move)
        for place in places if move.verb == "take" else places[:1]:
            yield from glide(place)
        stages, now = [*game.stages(position, move)], next(frames) * FRAME
        scenes, position = [Scene(layout, each, [], _) for each in stages], stages[-1]
        motion.follow(motion.cards(now), [(scene, 1) for scene in scenes], now)
        sound(sounds.MOVE)
        yield from glide(places[-1])
    sound(sounds.WON)
    kind = celebration.kind_for(game.name, play.deal or 0)
    for frame in range(int(celebration.SECONDS / FRAME)):
        yield Shot([*celebration.frame(kind, frame * FRAME, motion.scene.cards, settings)])
