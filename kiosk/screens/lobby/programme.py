"""What attract mode shows: the title, a table of scores and a demonstration, round and round."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from engine.games import game_named
from hw.sound.tunes import Tune
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.advice.question import Question
from kiosk.model.play.ways import Demonstration
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.lobby.demonstration import Shot, demonstration
from kiosk.screens.lobby.lobby import Lobby
from kiosk.screens.lobby.posters import games_poster, lesson_poster
from kiosk.screens.lobby.score_sheets import ScoreSheets
from kiosk.ui import music
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.measures import GAP, MARGIN, STAGE
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import price_tag

_STILL = 8  # seconds for which a still picture is shown
_MESSAGE_BOTTOM = STAGE.bottom - MARGIN


class Programme:
    """The shots of attract mode, with a demonstration of each game on offer in turn."""

    def __init__(
        self,
        ui: Toolkit,
        operator: OperatorSettings,
        sheets: ScoreSheets,
        setup: PlayerSetup,
        chance: Random,
        lobby: Lobby,
    ) -> None:
        self._lobby = lobby
        self._, self._sounds = ui.translator, ui.sounds
        self._operator, self._sheets, self._setup, self._chance = operator, sheets, setup, chance
        self.question: Question | None = None  # the solver's search for the next demonstration

    def shots(self) -> Iterator[Shot]:
        """Yield shots for ever: the title, the games, any scores, and a lesson and demonstration.

        The solver works out the demonstration while the still pictures are shown. The demonstration
        is left out if no win has been found by then.
        """
        for turn, name in enumerate(cycle(self._operator.games)):
            play = Demonstration(game_named(name)).deal(self._chance)
            self.stop()
            self.question = Question(play, 0)
            tune = music.TITLE if self._operator.config.cabinet.attract_sound else None
            yield Shot([*self._title(turn)], _STILL, tune)
            slot = self._lobby.coin_slot
            price = slot.price_words() if slot.shows_price else ""
            poster = games_poster(self._operator.games, turn, price, self._)
            yield Shot([*poster], _STILL, tune)
            yield from (Shot(each, _STILL) for each in self._sheets.pictures(turn))
            answer = next(iter(self.question.answers), None)
            if answer and answer.verdict == "winnable":
                yield Shot([*lesson_poster(name, self._setup.settings, self._)], _STILL)
                yield from demonstration(
                    play, answer.moves, self._setup.settings, self._, self._sound
                )

    def stop(self) -> None:
        """Cancel the solver's search, if there is one."""
        if self.question:
            self.question.cancel()

    def _title(self, turn: int) -> Iterator[Sprite]:
        """Draw the title picture with the operator's message, which moves a little each turn."""
        cabinet = self._operator.config.cabinet
        yield from self._lobby.title.sprites()
        if cabinet.message:
            words = text.shorten(cabinet.message, STAGE.width - 2 * MARGIN)
            yield from price_tag(words, _MESSAGE_BOTTOM - turn % 4 * GAP)

    def _sound(self, tune: Tune) -> None:
        """Play a tune, if the operator allows sound in attract mode."""
        if self._operator.config.cabinet.attract_sound:
            self._sounds.play(tune)
