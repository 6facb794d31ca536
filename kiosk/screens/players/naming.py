"""The dialogs in which a player's name is typed."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from kiosk.i18n.translator import N_, Translator
from kiosk.model.players.names import NameRefusal
from kiosk.model.players.roster import MOST_PLAYERS, PlayerRoster
from kiosk.model.players.signing import Signing
from kiosk.screens.shared.pin_entry import PinCheck
from kiosk.settings.player import NAME_LENGTH
from kiosk.ui.buttons import Action, Button, in_a_row
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import YELLOW
from kiosk.ui.entry import NameEntry
from kiosk.ui.formats import titled
from kiosk.ui.geometry import bottom_of, right_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_ANSWERS = 180  # the width of Yes and No together
_REFUSALS = {
    NameRefusal.BLOCKED: N_("That name is not allowed here."),
    NameRefusal.TAKEN: N_("A player has that name already."),
    NameRefusal.ADVISED: N_("You have had hints on this deal, so it can reach no high score."),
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
        _("Your name, which other venues will see too")
        if roster.shares_names
        else _("What is your name?")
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
    """The dialog that signs a high score. It also asks whether to make the name a player's."""

    def __init__(self, ui: Toolkit, signing: Signing, roster: PlayerRoster) -> None:
        _, heading = ui.translator, name_heading(roster, ui.translator)
        if signing.turn:
            heading = titled(_("Player {}").format(signing.turn), heading, _)
        self._signing, self._roster, self._keeps = signing, roster, False
        self.extra_height = (BUTTON_HEIGHT + GAP) * signing.may_keep
        super().__init__(ui, heading, signing.offered_name, self._why_not, self._sign)

    def _why_not(self, name: str) -> NameRefusal | None:
        return self._signing.refusal(name, self._keeps)

    def complete(self) -> bool:
        """Return whether the entry may be accepted. An empty one may, unless it is to be kept."""
        return super().complete() or not (self.tidied or self._keeps)

    def _answer(self, keeps: bool) -> None:
        self._keeps = keeps

    def caption(self) -> str:
        words = self._("With Yes, you have your own medals, statistics and games.")
        return words if self._signing.may_keep else ""

    @property
    def _question(self) -> Rect:
        return bottom_of(self.room, BUTTON_HEIGHT)

    def buttons(self) -> list[Button]:
        if not self._signing.may_keep:
            return super().buttons()
        _, keeps = self._, self._keeps
        answers = [
            Button("keep", _("Yes"), partial(self._answer, True), lit=keeps),
            Button("forget", _("No"), partial(self._answer, False), lit=not keeps),
        ]
        question = _("Remember you next time?")
        answers = [
            replace(each, spoken=sentences([question, each.label, _("Chosen") * each.lit]))
            for each in answers
        ]
        return [*super().buttons(), *in_a_row(answers, right_of(self._question, _ANSWERS), GAP)]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self._signing.may_keep:
            words, room = (
                self._("Remember you next time?"),
                trimmed(self._question, right=_ANSWERS + MARGIN),
            )
            yield text.label(words, room, YELLOW, "midright")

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
