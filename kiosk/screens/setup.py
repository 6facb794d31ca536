"""Setup: a draft of the settings, which Accept keeps."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from pygame import Rect

from engine.games import GAMES
from kiosk import language, sounds
from kiosk.advice.dialogs import Barred
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import CARD_HEIGHT
from kiosk.language import _
from kiosk.screens.backs import Backs
from kiosk.screens.base import Button, in_the_bar
from kiosk.screens.form import PAGE, Field, Form, after, on_or_off
from kiosk.storage.documents import BACKS, Settings
from kiosk.table.layouts import layout_of
from kiosk.table.scene import card_sprites
from kiosk.table.spot import Placed

if TYPE_CHECKING:
    from kiosk.app import App

_SAMPLES = "KS", "QH", "JC", "TD", "7C", "AS"


class Setup(Form):
    name = topic = "setup"

    def __init__(
        self,
        app: "App",
        draft: Settings | None = None,
        keep: Callable[[Settings], None] | None = None,
    ) -> None:
        super().__init__(app)
        self.draft = draft or app.settings
        self._keep = keep or app.adopt
        self._on_rules = False

    def heading(self) -> str:
        return _("Setup: games") if self._on_rules else _("Setup: table")

    def caption(self) -> str:
        if self._on_rules:
            return _("A change of rules takes effect at the next deal.")
        return _("Click a setting to change it. Accept keeps your changes.")

    def _change(self, **changes: Any) -> None:
        self.draft = replace(self.draft, **changes)
        language.choose(self.draft.language)
        if changes.keys() & {"sound", "volume"}:
            self.app.sound(sounds.BUILD, self.draft)
        elif "warning_beep" in changes:
            self.app.sound(sounds.WARNING, self.draft)

    def _field(
        self,
        key: str,
        name: str,
        words: str,
        values: Sequence[object] = (False, True),
        shown: Callable[[Any], str] = on_or_off,
    ) -> Field:
        value = getattr(self.draft, key)
        step = partial(self._change, **{key: after(value, values)})
        return Field(key, name, shown(value), step, words)

    def fields(self) -> list[Field]:
        return self._game_fields() if self._on_rules else self._table_fields()

    def _table_fields(self) -> list[Field]:
        field, draft = self._field, self.draft
        backs = Backs(self.app, draft.back, lambda back: self._change(back=back))
        next_language = after(language.chosen(), language.languages())
        return [
            Field(
                "back",
                _("Card back"),
                _("{} of {}").format(draft.back + 1, BACKS),
                partial(self.app.open, backs),
                _("Look through the nine card backs."),
            ),
            field("four_colours", _("Four-colour suits"), _("Clubs are green, diamonds blue.")),
            field("left_handed", _("Left-handed"), _("Puts the stock on the left.")),
            field("movement", _("Card movement"), _("Off means no animation at all.")),
            field(
                "speed", _("Playing speed"), _("0 is the fastest, 9 the slowest."), range(10), str
            ),
            field(
                "single_click",
                _("Single click plays"),
                _("Off needs a double click. The stock always takes single clicks."),
            ),
            field("sound", _("Sound"), _("The sounds of the cards, and the tunes.")),
            field("warning_beep", _("Warning beep"), _("Sounds when a move is refused.")),
            field("volume", _("Volume"), _("1 is the softest, 9 the loudest."), range(1, 10), str),
            field("help_bar", _("Help bar"), _("This line: what you point at, or why not.")),
            field(
                "time_counter", _("Time counter"), _("Off means no high score where time ranks.")
            ),
            Field(
                "language",
                _("Language"),
                _("English"),  # each translation puts its own name here
                partial(self._change, language=next_language),
                _("The language changes at once."),
            ),
        ]

    def _game_fields(self) -> list[Field]:
        dealt = self._field(
            "face_up",
            _("Cards dealt"),
            _("Pyramid: whether the covered cards lie face up."),
            shown=lambda up: _("Face up") if up else _("Face down"),
        )
        grades = {"any": _("Any"), "easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
        words = _("Easy, medium and hard deals can all be won.")
        fields = [self._field("deals", _("Deals"), words, [*grades], grades.__getitem__)]
        if self.app.config.cabinet.hints:
            fields.append(self._lamp())
        return [*fields, dealt._replace(name=f"{_('Pyramid')}: {dealt.name}"), *self._rule_fields()]

    def _lamp(self) -> Field:
        lamp = self._field("lamp", _("Lamp"), _("Shows after each move whether you can still win."))
        if self.draft.lamp or not lamp.step:
            return lamp
        warning = Barred(
            self.app, _("While the lamp is on, no game can reach a high score."), lamp.step
        )
        return lamp._replace(step=partial(self.app.open, warning))

    def _rule_fields(self) -> Iterator[Field]:
        for kind in filter(self.app.operator.games.__contains__, GAMES):
            title = _(layout_of(kind.name).title)
            options = self.draft.game(kind.name).options
            for key, (name, words, values) in layout_of(kind.name).options.items():
                game = kind(options | {key: after(options[key], kind.choices[key])})
                step = partial(self._change, rules=self.draft.rules | {kind.name: game.variant})
                yield Field(key, f"{title}: {_(name)}", _(values[options[key]]), step, _(words))

    def _turn(self, on_rules: bool) -> None:
        self._on_rules = on_rules
        self.columns, self.value_width = (1, 200) if on_rules else (Form.columns, Form.value_width)

    def buttons(self) -> list[Button]:
        def tab(name: str, label: str, on_rules: bool, words: str) -> Button:
            return Button(
                name, label, partial(self._turn, on_rules), words, lit=self._on_rules == on_rules
            )

        bar = [
            tab("table", _("Table"), False, _("How the cards look, move and sound.")),
            tab("games", _("Games"), True, _("The rules of the games.")),
            *self.app.offered_device_screens(),
            self.help_button(),
            Button("cancel", _("Cancel"), self._cancel, _("Forget these changes.")),
            Button("accept", _("Accept"), self.back, _("Keep these settings.")),
        ]
        return super().buttons() + in_the_bar(bar)

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self._on_rules:
            return
        cloth = Rect(0, 0, 478, CARD_HEIGHT + 26).move_to(midbottom=PAGE.midbottom)
        yield panels.tray(cloth)
        cards = (
            Placed(card, "", 0, (cloth.x + 20 + 64 * index, cloth.y + 13), face_up=index > 0)
            for index, card in enumerate(("", *_SAMPLES))
        )
        yield from card_sprites(cards, self.draft)

    def _cancel(self) -> None:
        language.choose(self.app.settings.language)
        self.app.close()

    def back(self) -> None:
        self._keep(self.draft)
        self.app.close()
