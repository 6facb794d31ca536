"""Attract mode: the title, scores and a demonstration, round and round; and then the dark."""

from collections.abc import Iterator
from itertools import cycle
from math import inf
from random import choice
from typing import TYPE_CHECKING

from pygame import Rect

from engine.game import Game
from engine.play import Play
from hw.speaker import Tune
from kiosk import sounds
from kiosk.advice import deals
from kiosk.advice.question import Question
from kiosk.arcade.demo import demonstration
from kiosk.arcade.door import Lobby
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, NAVY, SCREEN, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import FRAME, STAGE, Press
from kiosk.screens.books import variants
from kiosk.screens.score_table import score_table
from kiosk.screens.title import banner, venue
from kiosk.storage.results import scores_of

if TYPE_CHECKING:
    from kiosk.app import App

Shot = tuple[list[Sprite], float]  # a picture, and the seconds that it stands

_STILL = 8
_FOOT = Rect(0, STAGE.bottom, SCREEN.width, SCREEN.height - STAGE.bottom)
_DRIFT = 0.25  # seconds between the steps of the invitation


class Attract(Lobby):
    name = "attract"
    shows_pointer = False

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._began = app.now
        self._question: Question | None = None
        self._programme = self._shots()
        self._shot: Shot = [], 0
        self._until = app.now

    def _shots(self) -> Iterator[Shot]:
        app = self.app
        for turn, kind in enumerate(cycle(app.operator.games)):
            play = self._prepare(kind())
            self._sound(sounds.READY)
            yield [(picture("title"), (0, 0)), *venue(app)], _STILL
            yield [*self._scores(turn, play.game)], _STILL
            answer = self._question and self._question.answer
            if answer and answer.verdict == "winnable":
                yield from demonstration(play, answer.moves, app.settings, self._sound)

    def _scores(self, turn: int, otherwise: Game) -> Iterator[Sprite]:
        operator = self.app.operator
        every = [(game, None) for kind in operator.games for game in variants(kind)]
        daily = [(kind(), operator.now().date()) for kind in operator.games]
        filled = [each for each in [*every, *daily] if scores_of(self.app.store, *each)]
        game, day = filled[turn % len(filled)] if filled else (otherwise, None)
        sheet = Rect(60, 14, 520, 282).move(turn % 5 * 16 - 32, 0)
        yield from (panels.felt(), panels.tray(sheet, NAVY))
        rows = scores_of(self.app.store, game, day)
        yield from score_table(sheet.inflate(-8, -8), game, rows, bool(day))
        if not rows:
            yield from banner(_("Be the first!"), sheet.centery + 46)

    def _prepare(self, game: Game) -> Play:
        """The solver works out the next demonstration while the still pictures are shown."""
        self.covered()
        play = Play(game, choice(deals.listed(game, "easy") or [deals.playable(game)]))
        self._question = Question(play, 0)
        return play

    def _sound(self, tune: Tune) -> None:
        if self.app.config.cabinet.attract_sound:
            self.app.sound(tune)

    def covered(self) -> None:
        if self._question:
            self._question.cancel()

    @property
    def _dark(self) -> bool:
        after = self.app.config.cabinet.dark_after
        return bool(after) and self.app.now >= max(self._began, self.app.idle.since) + after

    @property
    def _forget_at(self) -> float:
        keep = self.app.config.cabinet.keep_game
        return self._began + keep if keep and self.app.session else inf

    @property
    def busy(self) -> bool:
        return not self._dark and self._shot[1] <= FRAME

    @property
    def due(self) -> float:
        moving = inf if self._dark else min(self._until, self.app.now + _DRIFT)
        return min(moving, self._forget_at, super().due)

    def tick(self) -> None:
        if self.app.now >= self._forget_at:
            self.app.dealer.forget_game()
        if not self._dark and self.app.now >= self._until:
            self._shot = next(self._programme)
            self._until = self.app.now + self._shot[1]
        super().tick()

    def picture(self) -> Iterator[Sprite]:
        if self._dark:
            return
        yield from self._shot[0]
        yield panels.block(_FOOT, BLACK)
        words = self.invitation(_("Press any button"))
        room = max(_FOOT.width - 2 * text.width(words), 1)
        x = abs(int(self.app.now / _DRIFT) * 4 % (2 * room) - room)
        box = _FOOT.move_to(x=x, width=2 * text.width(words)).clip(_FOOT)
        yield text.label(words, box, YELLOW, scale=2)

    def press(self, press: Press) -> None:
        super().press(press)
        if not self.at_the_door:
            self.app.show_menu()
