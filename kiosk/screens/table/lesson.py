"""A lesson at the table: a line of text, and a hand that points at the next card."""

from collections.abc import Iterator
from functools import cache

from pygame import Rect, Surface, transform

from engine.moves import Move
from engine.position import Position, kind
from kiosk.i18n.translator import Translator
from kiosk.model.visit.lessons import LESSON_MOVES, Lessons
from kiosk.screens.table.hand import Hand
from kiosk.screens.table.hint_words import describe
from kiosk.screens.table.scene import Scene
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import YELLOW
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import HELP_ROOM, INDEX_HEIGHT, STAGE

_FINGERTIP, _TOUCH = 8, 2  # how far in the fingertip is, and how far it reaches over a card's edge
_INDEX = 32, INDEX_HEIGHT + 2  # the corner of a card that has its rank and suit


class TableLesson:
    """A lesson that suggests one move at a time. Any other move counts just as well."""

    def __init__(self, lessons: Lessons, hand: Hand, _: Translator) -> None:
        self._lessons, self._hand, self._play, self._ = lessons, hand, hand.play, _
        self._known: tuple[Position, Move | None] | None = None
        lessons.offer(self._play)

    def refresh(self) -> None:
        """Forget the cached move, as the player may have just asked for the lesson."""
        self._known = None

    def note_move(self) -> None:
        """Count one move towards the end of the lesson."""
        self._lessons.note_move(self._play.game.name)

    @property
    def move(self) -> Move | None:
        """The move that the lesson suggests now, or None if there is none or Cheat is on."""
        if not self._known or self._known[0] is not self._play.position:
            self._known = self._play.position, self._lessons.next_move(self._play)
        return None if self._hand.cheating else self._known[1]

    def words(self, scene: Scene) -> str:
        """Return the help line for the suggested move, with its reason if that fits."""
        if not (move := self.move):
            return ""
        _, step = self._, f"{self._lessons.made[self._play.game.name] + 1}/{LESSON_MOVES}"
        words = _("Lesson {step}: {move}").format(
            step=step, move=describe(move, self._play.position, _)
        )
        to = "out" if move.verb == "take" else kind(move.target) if move.piles else ""
        why = scene.layout.lessons.get(to)
        longer = f"{words} ({_(why)})" if why else words
        return longer if text.width(longer) <= HELP_ROOM else words

    def sprites(self, scene: Scene, dragging: bool) -> Iterator[Sprite]:
        """Draw the pointing hand on the first of the move's places that is not yet chosen."""
        move, chosen = self.move, {grip.pile for grip in self._hand.chosen}
        if move and chosen <= {*move.piles}:
            held = chosen | {*move.piles[:dragging]}
            places = scene.involved_in(move)
            left = (at for pile, at in zip(move.piles, places, strict=False) if pile not in held)
            place = next(left, places[-1])
            yield panels.outline(place, YELLOW)
            yield _hand_at(place, scene)


@cache
def _hand(degrees: int) -> Surface:
    return transform.rotate(picture("hand"), degrees)


def _hand_at(place: Rect, scene: Scene) -> Sprite:
    """Return the hand, pointing at a place from a side on which it covers no rank."""
    is_large = scene.layout.settings.large
    faces = [card.rect for card in scene.cards if card.face_up]
    ranks = faces if is_large else [face.move_to(size=_INDEX) for face in faces]
    width, height = picture("hand").size
    x, y = place.centerx - _FINGERTIP, place.top + _FINGERTIP
    poses = [
        (_hand(0), (x, place.bottom - _TOUCH)),
        (_hand(0), (x, place.centery)),
        (_hand(90), (place.right - _TOUCH, y - width + 2 * _FINGERTIP)),
        (_hand(-90), (place.left + _TOUCH - height, y)),
        (_hand(180), (place.centerx - width + _FINGERTIP, place.top - height)),
    ]

    def covers(pose: Sprite) -> int:
        rect = Rect(pose[1], pose[0].size)
        hidden = (rect.clip(each.inflate(-2 * _TOUCH, -2 * _TOUCH)) for each in ranks)
        return sum(each.width * each.height for each in hidden) + (not STAGE.contains(rect))

    return min(poses, key=covers)
