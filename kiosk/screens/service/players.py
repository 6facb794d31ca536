"""The operator's pages about players: their names, the blocked words, and the Rush scores."""

from functools import partial

from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.rush import RUSH_GAMES
from kiosk.model.players.players import Players
from kiosk.model.players.roster import MOST_PLAYERS, PlayerRoster
from kiosk.model.scores.rush import RushScore, RushScores
from kiosk.screens.players.name_list import NameListPage
from kiosk.screens.players.naming import CheckedNameEntry
from kiosk.screens.routes import Route
from kiosk.screens.shared.pin_entry import ask_for_new_pin
from kiosk.screens.table.layouts import title_of
from kiosk.settings.player import NAME_LENGTH
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import ConfirmDialog, Dialog
from kiosk.ui.ega import text
from kiosk.ui.entry import NameEntry
from kiosk.ui.formats import NOTHING, short_date, titled
from kiosk.ui.list_page import ListPage
from kiosk.ui.toolkit import Toolkit

_WORD_ROOM = 140  # pixels for a word on a button; the operator's file may have words of any length


class PlayersPage(NameListPage):
    """The operator's list of players, where a name opens the dialog that edits that player."""

    name, topic = "players", "service"

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players) -> None:
        super().__init__(ui, roster)
        self._players = players

    def heading(self) -> str:
        count = self._("{} of {}").format(len(self.roster.players), MOST_PLAYERS)
        return titled(self._("Players"), count, self._)

    def caption(self) -> str:
        return self._("Choose a player to rename or delete, or to set their PIN.")

    def choose(self, player: str) -> None:
        self.navigator.open(EditPlayerDialog(self.ui, self.roster, self._players, player))

    def actions(self) -> list[Button]:
        _, to = self._, self.navigator.opener
        return [
            *super().actions(),
            Button("delete-many", _("Delete many"), to(Route.DELETE_PLAYERS)),
            Button("blocked", _("Blocked words"), to(Route.BLOCKED_WORDS)),
            Button("rush-scores", _("Rush scores"), to(Route.RUSH_SCORES)),
        ]


class EditPlayerDialog(Dialog):
    """A dialog that renames or deletes a player, or sets or removes their PIN."""

    name, topic = "player", "service"
    size = 560, 136

    def __init__(self, ui: Toolkit, roster: PlayerRoster, players: Players, player: str) -> None:
        super().__init__(ui)
        self._roster, self._players, self._player = roster, players, player
        self._known = roster.players[player]

    def heading(self) -> str:
        return self._known.name

    def words(self) -> list[str]:
        return [self._("A new name goes onto their high scores too.")]

    def _rename(self) -> None:
        refusal = partial(self._roster.refusal, renaming=self._player)
        rename, heading = partial(self._roster.rename, self._player), self._("Rename")
        self.navigator.close()
        self.navigator.open(CheckedNameEntry(self.ui, heading, self._known.name, refusal, rename))

    def _set_pin(self) -> None:
        self.navigator.close()
        ask_for_new_pin(self.ui, partial(self._roster.set_pin, self._player))

    def _remove_pin(self) -> None:
        self._roster.set_pin(self._player, None)
        self.navigator.close()

    def _delete(self) -> None:
        words = self._("Their statistics and games are erased. Their high scores stay.")
        delete = partial(self._players.delete, self._player)
        self.navigator.close()
        self.navigator.open(ConfirmDialog(self.ui, self._known.name, words, delete))

    def choices(self) -> list[Button]:
        _ = self._
        return [
            Button("cancel", _("Close"), self.navigator.close),
            Button("rename", _("Rename"), self._rename),
            Button("pin", _("Set a PIN"), self._set_pin),
            Button("remove-pin", _("Remove PIN"), self._remove_pin if self._known.pin else None),
            Button("delete", _("Delete"), self._delete),
        ]


class BlockedWordsPage(ListPage):
    """A page that lists and edits the words that no name may contain."""

    name, topic = "blocked", "service"

    def __init__(self, ui: Toolkit, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self._operator = operator

    @property
    def _words(self) -> tuple[str, ...]:
        return self._operator.config.cabinet.blocked_words

    def heading(self) -> str:
        return self._("Blocked words")

    def caption(self) -> str:
        return self._("No new name may contain one. Choose a word to allow it again.")

    def _allow(self, word: str) -> None:
        self._operator.set("cabinet", blocked_words=[each for each in self._words if each != word])

    def _block(self, word: str) -> None:
        if word and word not in self._words:
            self._operator.set("cabinet", blocked_words=[*self._words, word])

    def items(self) -> list[Button]:
        return [
            Button(f"word{number}", text.shorten(word, _WORD_ROOM), partial(self._allow, word))
            for number, word in enumerate(self._words, 1)
        ]

    def _ask(self) -> None:
        """Open the dialog in which a new blocked word is typed."""
        self.navigator.open(NameEntry(self.ui, self._("Add a word"), "", NAME_LENGTH, self._block))

    def actions(self) -> list[Button]:
        return [Button("add", self._("Add a word"), self._ask)]


class RushScoresPage(ListPage):
    """A page that lists every Rush score, the latest first, so that any can be deleted."""

    name, topic = "rush-scores", "service"
    columns = 2

    def __init__(self, ui: Toolkit, scores: RushScores) -> None:
        super().__init__(ui)
        self._scores = scores

    def heading(self) -> str:
        return self._("Rush scores")

    def caption(self) -> str:
        return self._("Choose a score to delete it.")

    def _button(self, number: int, game: str, row: RushScore) -> Button:
        """Return the button for one score, which deletes it after confirmation."""
        _ = self._
        label = f"{row.name or NOTHING} • {row.points} • {title_of(game, _)}"
        delete = partial(self._scores.exchange, game, row)

        def ask() -> None:
            self.navigator.open(ConfirmDialog(self.ui, _("Delete"), label, delete))

        return Button(f"row{number}", label, ask, short_date(row.date, _))

    def items(self) -> list[Button]:
        rows = [(game, row) for game in RUSH_GAMES for row in reversed(self._scores.rows(game))]
        rows.sort(key=lambda each: each[1].date, reverse=True)
        return [self._button(number, *each) for number, each in enumerate(rows, 1)]
