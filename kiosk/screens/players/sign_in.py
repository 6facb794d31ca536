"""The page for signing in, and the dialog of a player who is signed in."""

from functools import partial

from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.screens.players.name_list import NameListPage
from kiosk.screens.players.naming import CheckedNameEntry, after_pin, name_heading, welcome
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.pin_entry import ask_for_new_pin
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.toolkit import Toolkit


class SignInPage(NameListPage):
    """A page on which choosing a name signs that player in."""

    name, topic = "sign-in", "players"

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players, modes: Modes) -> None:
        super().__init__(ui, roster)
        self._players, self._modes = players, modes

    def heading(self) -> str:
        return self._("Who is playing?")

    def caption(self) -> str:
        return self._("Each player has their own statistics, games and Setup.")

    def choose(self, player: str) -> None:
        after_pin(self.ui, self.roster, player, partial(self._sign_in, player))

    def _sign_in(self, player: str) -> None:
        if self._players.sign_in(player):
            self._modes.enter(Mode.MENU)
        else:
            self.notice.warn(self._("That player's things cannot be read just now."))

    def _enrol(self, name: str) -> None:
        """Create a player with this name, and go to the main options."""
        self._players.enrol(name)
        self._modes.enter(Mode.MENU)
        welcome(self.ui, self.roster)

    def _ask_for_name(self) -> None:
        heading, refusal = name_heading(self.roster, self._), self.roster.refusal
        self.navigator.open(CheckedNameEntry(self.ui, heading, "", refusal, self._enrol))

    def actions(self) -> list[Button]:
        new = Button("new-player", self._("New player"), self._ask_for_name)
        return [*super().actions(), new, help_button(self.ui)]


class PlayerDialog(Dialog):
    """A dialog in which a player signs out, or sets, changes or removes their PIN."""

    name, topic = "player", "players"
    size = 460, 136

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players, modes: Modes) -> None:
        super().__init__(ui)
        assert roster.present
        self._roster, self._player, self._players = roster, roster.present, players
        self._modes, self._name = modes, roster.present_name or ""

    def heading(self) -> str:
        return self._name

    @property
    def _has_pin(self) -> bool:
        return bool(self._roster.players[self._player].pin)

    def words(self) -> list[str]:
        if self._has_pin:
            return [self._("Your PIN guards your name.")]
        words = [self._("Without a PIN, anybody can sign in under your name.")]
        if not self._roster.may_choose_pin:
            words.append(self._("The operator can set one for you."))
        return words

    def _sign_out(self) -> None:
        self._players.sign_out()
        self._modes.enter(Mode.MENU)

    def choices(self) -> list[Button]:
        _, roster, player = self._, self._roster, self._player
        keep = partial(roster.set_pin, player)

        def change() -> None:
            after_pin(self.ui, roster, player, lambda: ask_for_new_pin(self.ui, keep))

        def remove() -> None:
            after_pin(self.ui, roster, player, lambda: keep(None))

        if self._has_pin:
            pin = [
                Button("pin", _("Change PIN"), change),
                Button("remove-pin", _("Remove PIN"), remove),
            ]
        else:
            pin = [Button("pin", _("Set a PIN"), change)] if roster.may_choose_pin else []
        close = Button("cancel", _("Close"), self.navigator.close)
        return [close, *pin, Button("sign-out", _("Sign out"), self._sign_out)]
