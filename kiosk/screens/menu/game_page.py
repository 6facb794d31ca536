"""One game's own page in the chooser: what it is, its options, and Play."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from engine.game import Game
from engine.games import CODED
from kiosk.i18n.translator import N_
from kiosk.model.play.medals import Medals
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import help_button, with_leading_button
from kiosk.screens.shared.catalogue import ALSO_CALLED, about
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.medals import medals_in_a_row
from kiosk.screens.table.layouts import layout_of, title_of
from kiosk.screens.table.thumbnail import PREVIEW_SIZE, preview
from kiosk.ui import theme
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE
from kiosk.ui.form import after
from kiosk.ui.geometry import beside, bottom_of, centred, grid, inset, top_of, trimmed
from kiosk.ui.measures import (
    BUTTON_HEIGHT,
    GAP,
    LARGE,
    LINE,
    LINE_PITCH,
    MARGIN,
    RIM,
    STAGE,
)
from kiosk.ui.page import PAGE, Page
from kiosk.ui.reading import read, sentences
from kiosk.ui.toolkit import Toolkit

_PICTURE = Rect(PAGE.left + 2 * MARGIN, PAGE.top + MARGIN + RIM, *PREVIEW_SIZE)
_ABOUT = beside(inset(_PICTURE, -RIM), 346, MARGIN)
_OPTIONS = Rect(0, _ABOUT.bottom + MARGIN + LINE, STAGE.width, BUTTON_HEIGHT)
_OPTION_WIDTH = 200
# These are of the game as a whole, so they avoid the words for a deal's grade.
_DIFFICULTIES = {"easy": N_("Gentle"), "medium": N_("Takes thought"), "hard": N_("Tough")}
_MEDALS = centred((230, 74), trimmed(STAGE, top=_OPTIONS.bottom))


class GamePage(Page):
    """A screen that shows a game before any credit is spent on it."""

    name = "game"

    def __init__(
        self, ui: Toolkit, games: GameControls, setup: PlayerSetup, medals: Medals, name: str
    ) -> None:
        super().__init__(ui)
        self._games, self._setup, self.topic = games, setup, name
        self._medals = medals

    def heading(self) -> str:
        _, name = self._, self.topic
        title = title_of(name, _, STAGE.width // LARGE - GAP)
        return f"{title} ({_(ALSO_CALLED[name])})" if name in ALSO_CALLED else title

    def narration(self) -> str:
        return sentences([self.heading(), read(self.picture(), _ABOUT), self.caption()])

    def caption(self) -> str:
        return self._games.price_words()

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
        row = _OPTIONS.move_to(width=_OPTION_WIDTH * len(buttons), center=_OPTIONS.center)
        first = _OPTIONS.move_to(left=row.left + GAP // 2, width=_OPTION_WIDTH - GAP)
        return [*map(Button.at, buttons, grid(first, len(buttons), len(buttons) or 1, (GAP, 0)))]

    def buttons(self) -> list[Button]:
        """Return the buttons. Play is in the bar, where no picture of the chooser was."""
        _, name, games = self._, self.topic, self._games
        deal = partial(games.new_game, self._game)
        bar = [Button("play", _("Play"), deal, _("Shuffle, and deal a new game."))]
        if games.is_waiting(name):
            resume = partial(games.return_to, name)
            bar.insert(0, Button("resume", _("Resume"), resume, _("Go on with your last game.")))
        if name in CODED:
            words = _("Winnable, the same on every cabinet, and with its own top five.")
            daily = partial(games.deal_of_the_day, name)
            bar.append(Button("daily", _("Deal of the day"), daily, words))
        bar += help_button(self.ui), Button("back", _("Back"), self.back, _("Choose a game."))
        return [*with_leading_button(*bar), *self._option_buttons()]

    def picture(self) -> Iterator[Sprite]:
        _, name = self._, self.topic
        facts, room = about(name), inset(_ABOUT, MARGIN + 2)
        minutes = _("About {} min").format(facts.minutes)
        length = f"{minutes} • {_(_DIFFICULTIES[facts.difficulty])}"
        words = trimmed(room, bottom=LINE_PITCH + GAP)
        goal = text.wrap(_(facts.goal), words.width)[: words.height // LINE_PITCH]
        yield from super().picture()
        yield from (theme.panel(inset(_PICTURE, -RIM)), (preview(name), _PICTURE.topleft))
        yield theme.panel(_ABOUT)
        yield from text.paragraph(
            "\n".join(text.shorten(line, words.width) for line in goal),
            words,
            WHITE,
            large=self.large,
        )
        yield text.label(length, bottom_of(room, LINE), SKY)
        for option, button in zip(
            layout_of(name).options.values(), self._option_buttons(), strict=True
        ):
            yield text.label(
                _(option.label), top_of(button.rect, LINE).move(0, -LINE_PITCH), WHITE, shadow=BLACK
            )
        yield panels.strip(_MEDALS)
        yield from medals_in_a_row(self._medals.of(name), _MEDALS, _)
