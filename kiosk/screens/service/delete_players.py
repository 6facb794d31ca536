"""The operator's page for deleting many players at once."""

from collections.abc import Iterable
from functools import partial

from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.screens.players.name_list import NameListPage
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import ConfirmDialog
from kiosk.ui.ega import text
from kiosk.ui.formats import titled
from kiosk.ui.toolkit import Toolkit

_NAMES_WIDTH = 320  # in the dialog that asks before they are deleted


class DeletePlayersPage(NameListPage):
    """A list in which names are marked, one by one or in groups, and then deleted together."""

    name, topic = "delete-players", "service"

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players) -> None:
        super().__init__(ui, roster)
        self._players, self._marked = players, set[str]()

    def heading(self) -> str:
        count = self._("{} of {}").format(len(self._marked), len(self.roster.players))
        return titled(self._("Delete many"), count, self._)

    def caption(self) -> str:
        return self._("Mark the players to delete.")

    def choose(self, player: str) -> None:
        self._marked ^= {player}

    def is_lit(self, player: str) -> bool:
        return player in self._marked

    def _mark(self, players: Iterable[str]) -> None:
        """Mark those of these players that are listed, or clear their marks if all have one."""
        group = self.found.keys() & players
        self._marked = self._marked - group if group <= self._marked else self._marked | group

    def _ask(self) -> None:
        words = self._("Their statistics and games are erased. Their high scores stay.")
        names = sorted(self.roster.players[each].name for each in self._marked)
        words = f"{text.shorten(', '.join(names), _NAMES_WIDTH)}\n{words}"
        self.navigator.open(ConfirmDialog(self.ui, self.heading(), words, self._delete))

    def _delete(self) -> None:
        self._players.delete(*self._marked)
        self.navigator.close()

    def actions(self) -> list[Button]:
        _, mark = self._, self._mark
        unused = _("Mark every name that has never played.")
        return [
            *super().actions(),
            Button(
                "all", _("All"), partial(mark, self.roster.players), _("Mark every name listed.")
            ),
            Button("unused", _("Unused"), lambda: mark(self.roster.unused), unused),
            Button("delete", _("Delete"), self._ask if self._marked else None),
        ]
