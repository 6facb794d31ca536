"""Easier play: all the aids on one page, each of which takes effect at once."""

from collections.abc import Iterator

from pygame import Rect

from hw.declaration import settings_of
from hw.sound import speech
from kiosk.i18n.translator import Translator
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import help_button
from kiosk.settings.player import PlayerSettings
from kiosk.ui.buttons import Button
from kiosk.ui.cards import card_sprites, cloth_colour, loose_card
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.form import Field, Form, stepping_field
from kiosk.ui.geometry import bottom_of, centred, grid, trimmed
from kiosk.ui.measures import CARD_HEIGHT, CARD_SIZE, CARD_WIDTH, GAP, MARGIN, RIM
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit

_KEYS = (
    "large",
    "contrast",
    "four_colours",
    "simple",
    "speech",
    "speech_rate",
    "steady",
    "scan_seconds",
)
_SAMPLES = "AS", "7H", "TC", "QD"
_CLOTH = centred((330, CARD_HEIGHT + 2 * (RIM + GAP)), bottom_of(PAGE, CARD_HEIGHT + 5 * MARGIN))


def speech_problem(settings: PlayerSettings, _: Translator) -> str:
    """Return what to install, if speech is switched on and cannot be heard."""
    is_missing = settings.speech and not speech.is_installed()
    return _("To hear speech, install the program {}.").format(speech.PROGRAM) if is_missing else ""


class AidsScreen(Form):
    """A form of the aids, above some cards as they would look."""

    name = topic = "aids"
    value_width = 96
    room = trimmed(PAGE, bottom=_CLOTH.height)

    def __init__(self, ui: Toolkit, setup: PlayerSetup) -> None:
        super().__init__(ui)
        self._setup = setup

    def heading(self) -> str:
        return self._("Easier play")

    def announcement(self) -> str:
        return speech_problem(self._setup.settings, self._)

    def fields(self) -> list[Field]:
        declared, now = settings_of(PlayerSettings), self._setup.settings
        return [
            stepping_field(declared[key], getattr(now, key), self._setup.change, self._)
            for key in _KEYS
        ]

    def bar(self) -> list[Button]:
        back = Button("back", self._("Back"), self.back, self._("The main options."), leading=True)
        return [help_button(self.ui), back]

    def picture(self) -> Iterator[Sprite]:
        settings, count = self._setup.settings, len(_SAMPLES)
        row = centred((count * (CARD_WIDTH + 2 * MARGIN) - 2 * MARGIN, CARD_HEIGHT), _CLOTH)
        places = grid(Rect(row.topleft, CARD_SIZE), count, count, (2 * MARGIN, 0))
        yield from super().picture()
        yield panels.tray(_CLOTH, cloth_colour(settings))
        yield from card_sprites(
            map(loose_card, _SAMPLES, (each.topleft for each in places)), settings
        )
