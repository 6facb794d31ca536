"""The screens, sounds and notices with which the application answers the model's events."""

from kiosk.model.events import (
    CoinTaken,
    CreditsAdded,
    EventBus,
    GameStarted,
    LeftWithScore,
    MoveMade,
    RushDealt,
    SettingsChanged,
    VisitorChanged,
)
from kiosk.model.machine.modes import Mode, ModeEntered
from kiosk.model.money.credits import Credits
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.routes import Route
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.screens.shared.wording import credit_count
from kiosk.screens.table.card_screen import CardScreen
from kiosk.ui import sounds
from kiosk.ui.toolkit import Toolkit

FIRST_SCREENS = {
    Mode.CLOSED: Route.CLOSED,
    Mode.TITLE: Route.TITLE,
    Mode.ATTRACT: Route.ATTRACT,
    Mode.MENU: Route.MENU,
    Mode.GAME: Route.TABLE,
    Mode.SERVICE: Route.SERVICE,
}


def react_to_events(
    events: EventBus, ui: Toolkit, setup: PlayerSetup, credits: Credits, slot: CoinSlot
) -> None:
    """Register the listeners that turn the model's events into screens, sounds and notices."""
    _ = ui.translator

    def show_mode(entered: ModeEntered) -> None:
        _.choose(setup.settings.language)  # drop a language that was only tried out in Setup
        if entered.mode in (Mode.TITLE, Mode.ATTRACT):
            ui.notice.show("")
        ui.navigator.show(FIRST_SCREENS[entered.mode])

    def deal_cards(started: GameStarted) -> None:
        if started.dealt and isinstance(table := ui.navigator.top, CardScreen):
            table.begin()

    def deal_on(dealt: RushDealt) -> None:
        from kiosk.screens.rush.table import RushTableScreen  # late, for a quick start

        ui.navigator.show(Route.TABLE)
        if isinstance(table := ui.navigator.top, RushTableScreen):
            table.view.deal()
            table.greet(dealt)

    def sound_move(made: MoveMade) -> None:
        ui.sounds.play(sounds.climbing(made.chain) if made.chain else sounds.MOVE)

    def show_credits(added: CreditsAdded) -> None:
        ui.sounds.play(sounds.COIN)
        ui.notice.show(credit_count(added.balance, _))

    def ask_for_more(coin: CoinTaken) -> None:
        if credits.short_of:
            ui.sounds.play(sounds.PICK)
            ui.notice.show(slot.request())

    def point_to_scores(left: LeftWithScore) -> None:
        ui.notice.show(_("That game is a high score. You can sign it under Scores."))

    events.listen(ModeEntered, show_mode)
    events.listen(GameStarted, deal_cards)
    events.listen(RushDealt, deal_on)
    events.listen(MoveMade, sound_move)
    events.listen(CoinTaken, ask_for_more)
    events.listen(CreditsAdded, show_credits)
    events.listen(LeftWithScore, point_to_scores)
    events.listen(VisitorChanged, lambda changed: _.choose(setup.settings.language))
    events.listen(SettingsChanged, lambda changed: _.choose(changed.after.language))
