"""A game that plays itself. It has no session, so it counts nowhere."""

from collections.abc import Callable, Iterator
from itertools import count

from pygame import Rect, Vector2

from engine.moves import Move
from engine.play import Play
from hw.speaker import Tune
from kiosk import sounds
from kiosk.ega.canvas import Sprite
from kiosk.ega.sheet import picture
from kiosk.screens import celebration
from kiosk.screens.base import FRAME, STAGE
from kiosk.storage.documents import Settings, Tally
from kiosk.table.layouts import layout_of
from kiosk.table.motion import Motion
from kiosk.table.scene import Scene, card_sprites

Shots = Iterator[tuple[list[Sprite], float]]

_GLIDE = 14  # frames from one card to the next


def demonstration(
    play: Play, moves: list[Move], settings: Settings, sound: Callable[[Tune], None]
) -> Shots:
    game, position = play.game, play.position
    layout, tally = layout_of(game.name)(game, settings), Tally(game.name, game.variant)
    motion, frames = Motion(Scene(layout, position, [], tally)), count()
    pointer = Vector2(STAGE.center)

    def glide(to: Rect) -> Shots:
        start = pointer.copy()
        for step in range(1, _GLIDE + 1):
            now = next(frames) * FRAME
            motion.advance(now)
            pointer.update(start.smoothstep(to.center, step / _GLIDE))
            arrow = picture("pointer"), (round(pointer.x), round(pointer.y))
            yield [*motion.scene.backdrop, *card_sprites(motion.cards(now), settings), arrow], FRAME

    for move in moves:
        places = motion.scene.involved_in(move)
        for place in places if move.verb == "take" else places[:1]:
            yield from glide(place)
        position, now = game.apply(position, move), next(frames) * FRAME
        motion.follow(motion.cards(now), [(Scene(layout, position, [], tally), 1)], now)
        sound(sounds.MOVE)
        yield from glide(places[-1])
    sound(sounds.WON)
    for frame in range(int(celebration.SECONDS / FRAME)):
        yield [*celebration.frame(frame * FRAME, motion.scene.cards, settings)], FRAME
