"""Games and prices."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.games import GAMES
from kiosk.language import _
from kiosk.operator_config import VENUE_LENGTH
from kiosk.screens.base import Button
from kiosk.screens.form import Field, after, on_or_off
from kiosk.screens.setup import Setup
from kiosk.screens.typing import NameEntry
from kiosk.service.page import ServicePage
from kiosk.storage.documents import Settings
from kiosk.table.layouts import layout_of
from kiosk.wording import duration


def _or_never(seconds: float) -> str:
    return duration(seconds) if seconds else _("Never")


class OfferedGames(ServicePage):
    name = "offered"
    note_width = 0

    def heading(self) -> str:
        return _("Games offered")

    def fields(self) -> list[Field]:
        offered = self.app.operator.games
        fields = []
        for game in GAMES:
            names = [each.name for each in GAMES if (each in offered) != (each is game)]
            switch = partial(self.change, "cabinet", games=names) if names else None
            title, words = _(layout_of(game.name).title), _("At least one game stays on offer.")
            fields.append(Field(game.name, title, on_or_off(game in offered), switch, words))
        return fields


class Prices(ServicePage):
    name = "prices"

    def heading(self) -> str:
        return _("Games and prices")

    def caption(self) -> str:
        return _("What is set in this menu comes before the operator's file.")

    def fields(self) -> list[Field]:
        return [*self._games(), *self._money(), *self._idling()]

    def _games(self) -> Iterator[Field]:
        app = self.app
        names = [game.name for game in app.operator.games]
        following = after(names[0], [game.name for game in GAMES if game.name in names])
        venue = NameEntry(
            app,
            _("Venue name"),
            app.config.cabinet.venue,
            VENUE_LENGTH,
            lambda name: self.change("cabinet", venue=name),
        )
        yield Field(
            "games",
            _("Games offered"),
            _("{} of {}").format(len(names), len(GAMES)),
            app.opener(OfferedGames),
            _("Choose which games the players see."),
            "cabinet.games",
        )
        yield Field(
            "first_game",
            _("First game"),
            _(layout_of(names[0]).title),
            partial(self._put_first, following),
            _("The game that Play deals to a new player."),
            "cabinet.first_game",
        )
        yield Field(
            "setup",
            _("Default setup"),
            _("Change"),
            lambda: app.open(Setup(app, app.config.cabinet.setup, self._keep_setup)),
            _("The setup that a public cabinet goes back to for each new player."),
            "cabinet.setup",
        )
        words = _("Shown on the title screen.")
        yield Field(
            "venue",
            _("Venue name"),
            _("Change"),
            partial(app.open, venue),
            words,
            "cabinet.venue",
        )
        words = _("Whether players may take moves back.")
        yield self.setting("cabinet.undo", _("Undo move"), words)
        yield self.setting(
            "cabinet.hints", _("Hints"), _("Hint, Show me, the lamp and the way back.")
        )
        yield self.setting("cabinet.cheat", _("Cheat"), _("Whether players may break the rules."))

    def _money(self) -> Iterator[Field]:
        yield self.setting(
            "coins.per_game",
            _("Price"),
            _("The credits that a new deal or a replay takes. Each coin is one credit."),
            range(6),
            lambda price: str(price or _("Free play")),
        )
        yield self.setting(
            "coins.minutes",
            _("Minutes"),
            _("The playing time that one credit buys."),
            (0, 3, 5, 10, 15, 20, 30, 60),
            lambda minutes: str(minutes or _("No limit")),
        )
        words = _("Closures of the coin switch that make one coin.")
        yield self.setting("coins.pulses", _("Pulses"), words, range(1, 11), str)

    def _idling(self) -> Iterator[Field]:
        delay = self.app.config.cabinet.attract_delay
        yield self.setting(
            "cabinet.attract_after",
            _("Attract after"),
            _("The time without input before the demonstrations begin."),
            (30, 60, 120, 300, 600, 0),
            lambda _seconds: _or_never(delay),
        )
        yield self.setting(
            "cabinet.attract_sound", _("Attract sound"), _("Whether attract mode is heard.")
        )
        yield self.setting(
            "cabinet.keep_game",
            _("Drop game"),
            _("How long into attract mode an unfinished game is kept for its player."),
            (0, 60, 300, 900, 3600),
            _or_never,
        )
        yield self.setting(
            "cabinet.dark_after",
            _("Dark after"),
            _("How long attract mode runs before the screen goes dark."),
            (0, 300, 900, 1800, 3600, 7200),
            _or_never,
        )

    def _put_first(self, name: str) -> None:
        self.change("cabinet", first_game=name)
        self.app.dealer.forget_player()

    def _keep_setup(self, settings: Settings) -> None:
        self.change("cabinet", setup=replace(settings, name="", owner=""))
        self.app.adopt(
            replace(settings, name=self.app.settings.name, owner=self.app.settings.owner)
        )

    def bar(self) -> list[Button]:
        give = partial(self.app.till.count, service_credits=1)
        words = _("Add one credit with no coin. The audits count it apart.")
        return [
            Button("credit", _("Service credit"), give if self.app.till.price else None, words),
            *super().bar(),
        ]
