"""One game's own page in the chooser: what it is, its options, and Play."""

from collections.abc import Iterator
from functools import lru_cache, partial

from pygame import Rect, Surface, transform

from engine.game import Game
from engine.games import CODED
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.catalogue import ALSO_CALLED, about
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.wording import grade_name
from kiosk.screens.table.layouts import layout_of, title_of
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE, thumbnail
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.form import after
from kiosk.ui.geometry import below, beside, grid, inset, top_of, trimmed
from kiosk.ui.measures import (
    BAR,
    BUTTON_HEIGHT,
    GAP,
    LARGE,
    LINE,
    LINE_PITCH,
    MARGIN,
    RIM,
    SCREEN,
    STAGE,
)
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_TITLE = top_of(STAGE, LARGE * LINE).move(0, MARGIN)
_PICTURE = Rect(4 * MARGIN, _TITLE.bottom + 2 * MARGIN, *(LARGE * each for each in THUMBNAIL_SIZE))
_WORDS = beside(_PICTURE, STAGE.right - _PICTURE.right - 6 * MARGIN, 3 * MARGIN)
_OPTIONS = Rect(0, _PICTURE.bottom + 2 * MARGIN + LINE, STAGE.width, BUTTON_HEIGHT)
_OPTION_WIDTH = 200
_PLAY = below(inset(_OPTIONS, 22 * MARGIN, 0), BUTTON_HEIGHT + 2 * MARGIN, MARGIN)
_PRICE = Rect(0, _PLAY.bottom + GAP, STAGE.width, LINE)


@lru_cache(maxsize=2)
def _enlarged(picture: Surface) -> Surface:
    return transform.scale_by(picture, LARGE)


class GamePage(Screen):
    """A screen that shows a game before any credit is spent on it."""

    name = "game"

    def __init__(self, ui: Toolkit, games: GameControls, setup: PlayerSetup, name: str) -> None:
        super().__init__(ui)
        self._games, self._setup, self.topic = games, setup, name

    @property
    def _game(self) -> Game:
        return self._games.selection.game(self.topic)

    def _step(self, key: str) -> None:
        """Give one of the game's options its next value, in the player's Setup."""
        game = self._game
        changed = type(game)(game.options | {key: after(game.options[key], game.choices[key])})
        self._setup.change(rules=self._setup.settings.rules_with(changed))

    def _option_buttons(self) -> list[Button]:
        _, game = self._, self._game
        buttons = [
            Button(key, _(words.names[game.options[key]]), partial(self._step, key), _(words.help))
            for key, words in layout_of(game.name).options.items()
        ]
        if game.name in CODED:
            words = _("Winnable, the same on every cabinet, and with its own top five.")
            daily = partial(self._games.deal_of_the_day, game.name)
            buttons.append(Button("daily", _("Deal of the day"), daily, words))
        row = _OPTIONS.move_to(width=_OPTION_WIDTH * len(buttons), center=_OPTIONS.center)
        first = _OPTIONS.move_to(left=row.left + GAP // 2, width=_OPTION_WIDTH - GAP)
        return [*map(Button.at, buttons, grid(first, len(buttons), len(buttons) or 1, (GAP, 0)))]

    def _play_buttons(self) -> list[Button]:
        """Return Play, and before it Resume if a deal of this game is unfinished."""
        _, name, games = self._, self.topic, self._games
        waits, deal = games.is_waiting(name), partial(games.new_game, self._game)
        words = _("Shuffle, and deal a new game.")
        play = Button("play", _("Play"), deal, words, _PLAY, leading=not waits, scale=LARGE)
        if not waits:
            return [play]
        words, shift = _("Go on with your last game."), (_PLAY.width + GAP) // 2
        resume = partial(games.return_to, name)
        return [
            Button(
                "resume",
                _("Resume"),
                resume,
                words,
                _PLAY.move(-shift, 0),
                leading=True,
                scale=LARGE,
            ),
            play.at(_PLAY.move(shift, 0)),
        ]

    def buttons(self) -> list[Button]:
        _ = self._
        bar = [help_button(self.ui), Button("back", _("Back"), self.back, _("Choose a game."))]
        return [*self._play_buttons(), *self._option_buttons(), *in_the_bar(bar)]

    def picture(self) -> Iterator[Sprite]:
        _, name = self._, self.topic
        facts, title = about(name), title_of(name, _, STAGE.width // LARGE - GAP)
        title += f" ({_(ALSO_CALLED[name])})" if name in ALSO_CALLED else ""
        length = f"{_('{} min').format(facts.minutes)} • {grade_name(facts.difficulty, _)}"
        room = trimmed(_WORDS, bottom=LINE_PITCH + GAP)
        goal = text.wrap(_(facts.goal), room.width)[: room.height // LINE_PITCH]
        yield panels.block(trimmed(SCREEN, bottom=BAR.height), NAVY)
        yield text.label(title, _TITLE, YELLOW, shadow=BLACK, scale=LARGE)
        yield panels.tray(inset(_PICTURE, -RIM))
        yield _enlarged(thumbnail(name)), _PICTURE.topleft
        yield from text.paragraph(
            "\n".join(text.shorten(line, room.width) for line in goal), room, WHITE
        )
        yield text.label(length, below(room, LINE, GAP), SKY)
        for words, button in zip(
            layout_of(name).options.values(), self._option_buttons(), strict=False
        ):
            yield text.label(_(words.label), top_of(button.rect, LINE).move(0, -LINE_PITCH), SKY)
        yield text.label(self._games.price_words(), _PRICE, YELLOW)
