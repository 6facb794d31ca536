"""The dialogs in which a player's name is typed."""

from collections.abc import Callable
from functools import partial

from kiosk.i18n.translator import N_, Translator
from kiosk.model.players.names import NameRefusal
from kiosk.model.players.roster import MOST_PLAYERS, PlayerRoster
from kiosk.model.players.signing import Signing
from kiosk.screens.shared.pin_entry import PinCheck
from kiosk.settings.player import NAME_LENGTH
from kiosk.ui.buttons import Action, Button
from kiosk.ui.entry import NameEntry
from kiosk.ui.toolkit import Toolkit

_REFUSALS = {
    NameRefusal.BLOCKED: N_("That name is not allowed here."),
    NameRefusal.TAKEN: N_("A player has that name already."),
    NameRefusal.ADVISED: N_("You have had advice on this deal, so it can reach no high score."),
    NameRefusal.FULL: N_("This cabinet has {} players, and no room for more."),
}


def after_pin(ui: Toolkit, roster: PlayerRoster, player: str, go_on: Action) -> None:
    """Call `go_on` once the player's PIN has been entered, or at once if they have none."""
    _, known = ui.translator, roster.players[player]
    if known.pin:
        check, wait = partial(roster.check, player), partial(roster.wait, player)
        ui.navigator.open(PinCheck(ui, _("PIN of {}").format(known.name), check, wait, go_on))
    else:
        go_on()


def welcome(ui: Toolkit, roster: PlayerRoster) -> None:
    """Greet a new player. In public, tell them that this visit is their chance to set a PIN."""
    _ = ui.translator
    if roster.guards_names:
        words = _("To guard the name {}, choose it on the main options now and set a PIN.")
    else:
        words = _("You are signed in as {}.")
    ui.notice.show(words.format(roster.present_name))


def name_heading(roster: PlayerRoster, _: Translator) -> str:
    """Return the heading over a player's name, which says so if others will see the name."""
    return (
        _("Your name, which other venues will see too") if roster.shares_names else _("Your name")
    )


class CheckedNameEntry(NameEntry):
    """A name dialog that does not accept a refused name, and says why while it is typed."""

    def __init__(
        self,
        ui: Toolkit,
        heading: str,
        offered: str,
        refusal: Callable[[str], NameRefusal | None],
        take: Callable[[str], object],
    ) -> None:
        super().__init__(ui, heading, offered, NAME_LENGTH, take)
        self._refusal = refusal

    def announcement(self) -> str:
        refusal = self._refusal(self.tidied)
        return self._(_REFUSALS[refusal]).format(MOST_PLAYERS) if refusal else ""

    def complete(self) -> bool:
        return bool(self.tidied) and not self._refusal(self.tidied)


class SignScoreEntry(CheckedNameEntry):
    """The dialog that signs a high score. Its Keep name button also makes the name a player's."""

    size = 600, 234

    def __init__(self, ui: Toolkit, signing: Signing, roster: PlayerRoster) -> None:
        heading = name_heading(roster, ui.translator)
        self._signing, self._roster, self._keeps = signing, roster, False
        super().__init__(ui, heading, signing.offered_name, self._why_not, self._sign)

    def _why_not(self, name: str) -> NameRefusal | None:
        return self._signing.refusal(name, self._keeps)

    def complete(self) -> bool:
        """Return whether the entry may be accepted. An empty one may, unless Keep name is on."""
        return super().complete() or not (self.tidied or self._keeps)

    def _toggle(self) -> None:
        """Switch Keep name on or off."""
        self._keeps = not self._keeps

    def caption(self) -> str:
        words = self._("With Keep name, you have your own statistics, games and Setup.")
        return words if self._signing.may_keep else ""

    def choices(self) -> list[Button]:
        label = ("[x] " if self._keeps else "[  ] ") + self._("Keep name")
        keep = Button("keep", label, self._toggle, lit=self._keeps)
        *others, accept = super().choices()
        return [*others, keep, accept] if self._signing.may_keep else [*others, accept]

    def _sign(self, name: str) -> None:
        """Sign the score, after asking for the PIN if the name is another player's and has one."""
        sign = partial(self._signing.sign, name, self._keeps)
        if guardian := self._signing.guardian(name):
            after_pin(self.ui, self._roster, guardian, sign)
        else:
            sign()
            self.navigator.top.shown()
            if self._keeps:
                welcome(self.ui, self._roster)
