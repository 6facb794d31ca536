"""The dialog that shows product information and the owner's name."""

from hw.computer import image_version
from kiosk import COPYRIGHT, NAME, __version__
from kiosk.model.visit.setup import PlayerSetup
from kiosk.settings.player import OWNER_LENGTH
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.entry import NameEntry
from kiosk.ui.formats import version_words
from kiosk.ui.toolkit import Toolkit


class AboutDialog(Dialog):
    """A dialog with the version and the licences. Register puts the owner's name under them."""

    name = "about"
    emblem = "card/AS"
    size = 520, 236

    def __init__(self, ui: Toolkit, setup: PlayerSetup, may_register: bool) -> None:
        super().__init__(ui)
        self._setup, self._may_register = setup, may_register

    def heading(self) -> str:
        return self._("Product information")

    def words(self) -> list[str]:
        _, owner = self._, self._setup.registered_to
        return [
            f"{NAME} {version_words(image_version() or __version__)}",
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
        _, register = self._, self._ask_for_name if self._may_register else None
        return [
            Button("register", _("Register"), register, _("It needs only a name.")),
            Button("accept", _("Close"), self.navigator.close),
        ]

    def _ask_for_name(self) -> None:
        heading, owner = self._("The owner's name"), self._setup.registered_to
        self.navigator.open(NameEntry(self.ui, heading, owner, OWNER_LENGTH, self._register))

    def _register(self, owner: str) -> None:
        self._setup.register(owner)
