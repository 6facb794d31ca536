"""Product information, and the owner's name."""

from functools import partial

from kiosk import COPYRIGHT, NAME, __version__
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.dialog import Dialog
from kiosk.screens.typing import NameEntry
from kiosk.storage.documents import OWNER_LENGTH


class About(Dialog):
    name = "about"
    emblem = "card/AS"
    size = 520, 224

    def heading(self) -> str:
        return _("Product information")

    def words(self) -> list[str]:
        owner = self.app.settings.owner
        return [
            f"{NAME} {__version__}",
            COPYRIGHT,
            _("Free software under the MIT licence, with no warranty."),
            "",
            _("Made with Python and pygame-ce."),
            _("The lettering is based on Terminus Font:"),
            "© Dimitar Toshkov Zhekov, SIL Open Font License 1.1",
            "",
            _("Registered to {}").format(owner) if owner else _("Register puts your name here."),
        ]

    def choices(self) -> list[Button]:
        app = self.app
        entry = NameEntry(app, _("The owner's name"), app.settings.owner, OWNER_LENGTH, self._sign)
        register = partial(app.open, entry) if app.trusted else None
        return [
            Button("register", _("Register"), register, _("It needs only a name.")),
            Button("accept", _("Close"), app.close),
        ]

    def _sign(self, owner: str) -> None:
        self.app.change_settings(owner=owner)
