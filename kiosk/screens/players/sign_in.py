"""The page for signing in, and the dialog of a player who is signed in."""

from collections.abc import Iterator, Sequence
from functools import partial
from zlib import crc32

from msgspec.structs import replace
from pygame import Rect

from engine.cards import PACK
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.screens.players.name_list import NameListPage
from kiosk.screens.players.naming import CheckedNameEntry, after_pin, name_heading, welcome
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.pin_entry import ask_for_new_pin
from kiosk.ui import theme
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK
from kiosk.ui.geometry import bottom_of, centred, grid, inset, trimmed
from kiosk.ui.measures import GAP, HELP_LINE, LINE
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit

_ABREAST, _TILE = 6, (104, 112)
_COURTS = [card for card in PACK if card[0] in "JQK"]


class SignInPage(NameListPage):
    """A page on which choosing a name signs that player in."""

    name, topic = "sign-in", "players"

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players, modes: Modes) -> None:
        super().__init__(ui, roster)
        self._players, self._modes = players, modes
        self.pager.per_page = 2 * _ABREAST

    def ground(self) -> Sprite:
        return theme.scenery("dusk")

    def placed(self, shown: Sequence[Button]) -> list[Button]:
        """Return the names as tiles, in one or two centred rows."""
        rows = [shown[at : at + _ABREAST] for at in range(0, len(shown), _ABREAST)]
        tiles: list[Button] = []
        for number, row in enumerate(rows):
            whole = centred((len(row) * _TILE[0], len(rows) * _TILE[1]), PAGE)
            first = Rect(whole.x, whole.y + number * _TILE[1], *_TILE).inflate(-GAP, -GAP)
            places = grid(first, len(row), _ABREAST, (GAP, 0))
            tiles += (
                replace(each, rect=at, bare=True) for each, at in zip(row, places, strict=True)
            )
        return tiles

    def picture(self) -> Iterator[Sprite]:
        """Draw each player as a court card, which follows from their name."""
        yield from super().picture()
        yield panels.block(HELP_LINE, BLACK)
        for tile in (each for each in self.buttons() if each.bare):
            face, card = self.face_of(tile), _COURTS[crc32(tile.label.encode()) % len(_COURTS)]
            name = bottom_of(inset(tile.rect, GAP), LINE + GAP)
            yield theme.tablet(tile.rect, face)
            yield theme.centred_picture(f"card/{card}", trimmed(tile.rect, bottom=name.height))
            yield text.label(text.shorten(tile.label, name.width), name, face.ink)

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
