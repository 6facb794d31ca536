"""Setup: the player's settings, on tabs for the table, the games and the aids."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from engine.games import CODED, kind_named
from hw.declaration import Setting, settings_of
from hw.events import LEFT
from kiosk.i18n.languages import languages, own_name
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.setup.aids import speech_problem
from kiosk.screens.setup.backs import BacksDialog
from kiosk.screens.shared.buttons import AssistWarning, help_button
from kiosk.screens.table.layouts import layout_of, title_of
from kiosk.settings.player import BACKS, PlayerSettings
from kiosk.ui import sounds, theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.cards import card_sprites, cloth_colour, loose_card
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.form import Field, Form, after, custom_field, stepping_field
from kiosk.ui.formats import titled
from kiosk.ui.geometry import bottom_of, inset, right_of, stack, top_of, trimmed
from kiosk.ui.measures import CARD_HEIGHT, CARD_SIZE, CARD_WIDTH, GAP, LINE, RIM
from kiosk.ui.mouse import Press
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit

_SAMPLES = "QH", "7C"
_SIDE = right_of(PAGE, CARD_WIDTH + 2 * (RIM + GAP))
_BACK = top_of(_SIDE, CARD_HEIGHT + LINE + 2 * GAP + 1)  # the card back is its own button
_CLOTH = trimmed(_SIDE, top=_BACK.height + 1)
_VALUE_WIDTHS = {"table": 84, "games": 100, "aids": 100}


class SetupScreen(Form):
    """A form that edits a draft of the settings, which Accept hands to `keep`.

    A change of language is shown at once.
    """

    name = topic = "setup"

    def __init__(
        self,
        ui: Toolkit,
        settings: PlayerSettings,
        keep: Callable[[PlayerSettings], None],
        operator: OperatorSettings,
        device_buttons: Callable[[], list[Button]],
        service: Action | None = None,
    ) -> None:
        """Open the first tab. `service` leads to the service menu, where that is allowed."""
        super().__init__(ui)
        self._service = service
        self.draft, self._keep, self._operator = settings, keep, operator
        self._device_buttons = device_buttons
        self._language_before = self._.language
        self._open_tab("table")

    def _open_tab(self, group: str) -> None:
        self._group = group
        self.pager.show(0)
        self.value_width = _VALUE_WIDTHS[group]
        self.room = trimmed(PAGE, right=_SIDE.width if group == "table" else 0)

    def heading(self) -> str:
        _ = self._
        return {"table": _("Setup: table"), "games": _("Setup: games"), "aids": _("Setup: aids")}[
            self._group
        ]

    def announcement(self) -> str:
        return speech_problem(self.draft, self._)

    def caption(self) -> str:
        if self._group != "games":
            return self._("Choose a setting to change it. Accept keeps your changes.")
        return self._("A change of rules takes effect at the next deal.")

    def _change(self, **changes: Any) -> None:
        """Change the draft, and let the player see a new language or hear a new sound at once."""
        self.draft = replace(self.draft, **changes)
        self._.choose(self.draft.language)
        if changes.keys() & {"sound", "volume"}:
            self.sounds.play(sounds.BUILD, self.draft)
        elif "warning_beep" in changes:
            self.sounds.play(sounds.WARNING, self.draft)

    def fields(self) -> list[Field]:
        withheld = ["back"] + ["lamp"] * (not self._operator.config.cabinet.hints)
        withheld += ["scoring"] * ("klondike" not in self._operator.games)
        settings = settings_of(PlayerSettings).values()
        shown = (each for each in settings if each.words.group == self._group)
        fields = [self._field(each) for each in shown if each.key not in withheld]
        return [*fields, *self._rule_fields()] if self._group == "games" else fields

    def _field(self, setting: Setting) -> Field:
        _, draft = self._, self.draft
        if setting.key == "language":
            step = partial(self._change, language=after(_.language, languages()))
            return custom_field(setting, own_name(_.language), step, _)
        if setting.key == "scoring" and self._operator.charges:
            steps = [each for each in setting.steps if each != "vegas"]
            setting = replace(setting, words=replace(setting.words, steps=steps))
            draft = draft if draft.scoring in steps else replace(draft, scoring="points")
        change = self._warn_of_lamp if setting.key == "lamp" and not draft.lamp else self._change
        return stepping_field(setting, getattr(draft, setting.key), change, _)

    def _choose_back(self) -> None:
        self.navigator.open(BacksDialog(self.ui, self.draft.back, lambda n: self._change(back=n)))

    def _warn_of_lamp(self, **changes: Any) -> None:
        """Make the changes that switch the lamp on, after a warning that it bars high scores."""
        words = self._("While the lamp is on, no game can reach a high score.")
        self.navigator.open(AssistWarning(self.ui, words, partial(self._change, **changes)))

    def _rule_fields(self) -> Iterator[Field]:
        """Yield a field for each rule option of each game on offer."""
        for kind in map(kind_named, filter(self._operator.games.__contains__, CODED)):
            options = self.draft.game(kind.name).options
            for key, words in layout_of(kind.name).options.items():
                choices = kind.choices[key]
                setting = Setting(key, int, choices[0], replace(words, steps=choices))
                change = partial(self._change_rule, kind.name)
                field = stepping_field(setting, options[key], change, self._)
                yield replace(field, name=titled(title_of(kind.name, self._), field.name, self._))

    def _change_rule(self, name: str, /, **option: int) -> None:
        """Change one rule option of the game called `name` in the draft."""
        game = self.draft.game(name)
        self._change(rules=self.draft.rules_with(type(game)(game.options | option)))

    def _tab(self, group: str, label: str, words: str) -> Button:
        return Button(group, label, partial(self._open_tab, group), words, lit=group == self._group)

    def bar(self) -> list[Button]:
        _ = self._
        words = _("The date, backups, updates and switching off.")
        service = Button("service", _("Service"), self._go_to_service, words)
        return [
            self._tab("table", _("Table"), _("How the cards look, move and sound.")),
            self._tab("games", _("Games"), _("The rules of the games.")),
            self._tab("aids", _("Aids"), _("Speech, a simple table, and the scanning pace.")),
            *self._device_buttons(),
            *[service] * bool(self._service),
            help_button(self.ui),
            Button("cancel", _("Cancel"), self._cancel, _("Forget these changes.")),
            Button("accept", _("Accept"), self.back, _("Keep these settings."), leading=True),
        ]

    def _back_button(self) -> Button:
        words, label = settings_of(PlayerSettings)["back"].words, f"{self.draft.back + 1}/{BACKS}"
        purpose = titled(self._(words.label), self._(words.help), self._)
        return Button("back", label, self._choose_back, purpose, _BACK, bare=True)

    def buttons(self) -> list[Button]:
        return super().buttons() + [self._back_button()] * (self._group == "table")

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self._group == "table":
            back, room = self._back_button(), inset(_BACK, GAP)
            first = Rect(inset(_CLOTH, RIM + GAP, RIM + 2).topleft, CARD_SIZE)
            places = (place.topleft for place in stack(first, len(_SAMPLES), GAP))
            yield theme.tablet(_BACK, self.face_of(back))
            yield theme.centred_picture(f"back/{self.draft.back}", trimmed(room, bottom=LINE))
            yield text.label(f"{back.label} →", bottom_of(room, LINE), WHITE)
            yield panels.tray(_CLOTH, cloth_colour(self.draft))
            yield from card_sprites(map(loose_card, _SAMPLES, places), self.draft)

    def _go_to_service(self) -> None:
        assert self._service
        self.back()
        self._service()

    def _cancel(self) -> None:
        """Close without keeping the draft, and go back to the earlier language."""
        self._.choose(self._language_before)
        self.navigator.close()

    def click(self, press: Press) -> None:
        """Let Esc cancel, as it does in other programs."""
        if press.keyed and press.button != LEFT:
            self._cancel()
        else:
            super().click(press)

    def back(self) -> None:
        """Keep the draft and close, so that going back is the same as Accept."""
        self._keep(self.draft)
        self.navigator.close()
