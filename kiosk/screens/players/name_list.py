"""A page of the players' names, with a way to find one among hundreds."""

from functools import partial

from kiosk.model.players.roster import PlayerRoster
from kiosk.settings.player import NAME_LENGTH
from kiosk.ui.buttons import Button
from kiosk.ui.entry import NameEntry
from kiosk.ui.list_page import ListPage
from kiosk.ui.toolkit import Toolkit


class NameListPage(ListPage):
    """A page that lists the players, with those who signed in most recently first."""

    def __init__(self, ui: Toolkit, roster: PlayerRoster) -> None:
        super().__init__(ui)
        self.roster, self._sought = roster, ""

    def choose(self, player: str) -> None:
        """Act on the player whose name was pressed."""
        raise NotImplementedError

    @property
    def found(self) -> dict[str, str]:
        """The names that the search leaves in the list, by their players' ids."""
        sought, players = self._sought.casefold(), self.roster.players
        return {each: p.name for each, p in players.items() if sought in p.name.casefold()}

    def is_lit(self, player: str) -> bool:
        """Return whether a player's name stands out in the list."""
        return False

    def items(self) -> list[Button]:
        return [
            Button(f"player-{name}", name, partial(self.choose, player), lit=self.is_lit(player))
            for player, name in self.found.items()
        ]

    def _seek(self, letters: str) -> None:
        """List only the names that contain these letters, starting from the first page."""
        self._sought = letters
        self.pager.show(0)

    def actions(self) -> list[Button]:
        """Return the Find button, if the names overflow one page or a search is in force."""
        if len(self.roster.players) <= self.pager.per_page and not self._sought:
            return []
        _ = self._

        def ask() -> None:
            heading = _("Some letters of the name")
            self.navigator.open(NameEntry(self.ui, heading, "", NAME_LENGTH, self._seek))

        return [Button("find", _("Find"), ask, lit=bool(self._sought))]
