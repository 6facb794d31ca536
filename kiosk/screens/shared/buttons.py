"""Buttons and dialogs that several screens have."""

from msgspec.structs import replace

from kiosk.screens.routes import Route
from kiosk.ui.buttons import Action, Button, in_a_row
from kiosk.ui.dialog import ConfirmDialog
from kiosk.ui.geometry import left_of, right_of, trimmed
from kiosk.ui.measures import BAR, LARGE
from kiosk.ui.toolkit import Toolkit

_LEADING = left_of(BAR, 200)


def with_leading_button(leading: Button, *others: Button) -> list[Button]:
    """Lay out a bar that begins with one big green button."""
    big = replace(leading, rect=_LEADING, leading=True, scale=LARGE)
    return [big, *in_a_row(others, trimmed(BAR, left=_LEADING.width))]


def with_closing_button(closing: Button, *others: Button) -> list[Button]:
    """Lay out a bar that ends with one big green button."""
    big = replace(closing, rect=right_of(BAR, _LEADING.width), leading=True, scale=LARGE)
    return [big, *in_a_row(others, trimmed(BAR, right=_LEADING.width))]


def help_button(ui: Toolkit, words: str = "") -> Button:
    _ = ui.translator
    words = words or _("Help on this screen.")
    return Button("help", _("Help"), ui.navigator.opener(Route.HELP), words)


def name_buttons(ui: Toolkit, last_name: str) -> list[Button]:
    """Return the button for signing a high score, or none if the tables show no names.

    It is lit while there is no name to sign with.
    """
    _, sign = ui.translator, ui.navigator.opener(Route.SIGN_SCORE)
    label, words = _("Your name"), _("Put your name to your high score.")
    button = Button("name", label, sign, words, lit=not last_name, spoken=label)
    return [button] if ui.shown_name(label) else []


class AssistWarning(ConfirmDialog):
    """A dialog that warns, before any advice is given, that advice bars a high score.

    The hint button accepts the warning.
    """

    name = "assist"
    topic = "hints"

    def __init__(self, ui: Toolkit, words: str, action: Action) -> None:
        _ = ui.translator
        super().__init__(ui, _("No high score"), words, action)

    def choices(self) -> list[Button]:
        return [replace(each, leading=each.id == "accept") for each in super().choices()]

    def button_for(self, name: str) -> Button | None:
        return super().button_for("accept" if name == "hint" else name)
