"""Two pages of the service menu: "Games and prices" and "Games offered"."""

from functools import partial

from msgspec.structs import replace

from engine.games import names
from hw.declaration import Setting
from kiosk.model.money.credits import Credits
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.routes import Route
from kiosk.screens.service.amounts import AmountEntry
from kiosk.screens.service.page import ServicePage, SettingsPage
from kiosk.screens.table.layouts import title_of
from kiosk.settings.operator import VENUE_LENGTH
from kiosk.ui.buttons import Action, Button
from kiosk.ui.entry import NameEntry
from kiosk.ui.form import Field, after, custom_field, on_or_off, value_words
from kiosk.ui.formats import NOTHING
from kiosk.ui.toolkit import Toolkit


class OfferedGamesPage(ServicePage):
    """A page that switches each game on or off."""

    name = "offered"
    note_width = 0

    def __init__(self, ui: Toolkit, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self._operator = operator

    def heading(self) -> str:
        return self._("Games offered")

    def fields(self) -> list[Field]:
        _, offered, fields = self._, {*self._operator.games}, []
        # A game that is named but is not here, such as one whose file is bad, stays named.
        absent = [each for each in self._operator.config.cabinet.games if each not in names()]
        for game in (every := names()):
            others = [each for each in every if (each in offered) != (each == game)]
            chosen = others + absent if len(others) < len(every) else []
            switch = partial(self._operator.set, "cabinet", games=chosen) if others else None
            title, words = title_of(game, _), _("At least one game stays on offer.")
            fields.append(Field(game, title, on_or_off(game in offered, _), switch, words))
        return fields


class PricesPage(SettingsPage):
    """A page with the settings for what is offered, what it costs, and attract mode."""

    name = "prices"
    groups = "offer", "price", "attract", "terms", "regulars"

    def __init__(
        self, ui: Toolkit, operator: OperatorSettings, credits: Credits, offer_first_game: Action
    ) -> None:
        super().__init__(ui, operator)
        self._credits, self._offer_first_game = credits, offer_first_game

    def heading(self) -> str:
        return self._("Games and prices")

    def caption(self) -> str:
        return self._("What is set in this menu comes before the operator's file.")

    def field(self, table: str, setting: Setting) -> Field:
        _, to, offered = self._, self.navigator.opener, self.operator.games
        match setting.key:
            case "games":
                count = _("{} of {}").format(len(offered), len(names()))
                return custom_field(setting, count, to(Route.OFFERED_GAMES), _)
            case "first_game":
                return custom_field(
                    setting, title_of(offered[0], _, self.value_width - 8), self._next_first_game, _
                )
            case "setup":
                return custom_field(setting, _("Change"), to(Route.DEFAULT_SETUP), _)
            case "venue":
                return custom_field(setting, _("Change"), self._ask_for_venue, _)
            case "tiers":
                coins = self.operator.config.coins
                tiers = to(Route.TIERS) if coins.values or coins.trains else None
                return custom_field(setting, _("Change"), tiers, _)
            case "free_hours":
                return custom_field(setting, _("Change"), to(Route.FREE_HOURS), _)
            case "venue_share":
                share = value_words(setting, self.operator.config.coins.venue_share, _)
                return custom_field(setting, share, partial(self._ask_for_share, setting), _)
            case "per_game" if self.operator.out_of_order:
                return replace(super().field(table, setting), value=NOTHING)
            case "attract_after":
                delay = value_words(setting, self.operator.config.cabinet.attract_delay, _)
                return replace(super().field(table, setting), value=delay)
        return super().field(table, setting)

    def _next_first_game(self) -> None:
        """Make the next game on offer the one that a new player gets first."""
        offered = self.operator.games
        following = after(offered[0], [game for game in names() if game in offered])
        self.change("cabinet", first_game=following)
        self._offer_first_game()

    def _ask_for_share(self, setting: Setting) -> None:
        def keep(share: int) -> None:
            self.change("coins", venue_share=share)

        words = partial(value_words, setting, _=self._)
        self.navigator.open(
            AmountEntry(self.ui, self._(setting.words.label), words, keep, range(101))
        )

    def _ask_for_venue(self) -> None:
        def keep(name: str) -> None:
            self.change("cabinet", venue=name)

        venue = self.operator.config.cabinet.venue
        self.navigator.open(NameEntry(self.ui, self._("Venue name"), venue, VENUE_LENGTH, keep))

    def actions(self) -> list[Button]:
        give = self._credits.give_service_credit if self._credits.price else None
        words = self._("Add one credit with no coin. The audits count it apart.")
        return [Button("credit", self._("Service credit"), give, words), *super().actions()]
