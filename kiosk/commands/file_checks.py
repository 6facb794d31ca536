"""What `cabinet doctor` says of the operator's file: its mistakes, its price and its fleet."""

import ssl
from collections.abc import Iterator
from pathlib import Path

from kiosk.i18n.money import money
from kiosk.i18n.translator import Translator
from kiosk.screens.shared.money_words import price_words
from kiosk.settings.mistakes import Doubt, OperatorFile
from kiosk.settings.operator import CoinSettings, FleetSettings

_CONSEQUENCES = {
    Doubt.PUBLIC: "This may hide `public`, so the cabinet will be public.",
    Doubt.PRICE: "This may hide the price. With none stored, it will be out of order.",
    Doubt.PIN: "This may hide the PIN. Unless one is set in the menu, no PIN will open it.",
}


def file_lines(file: OperatorFile, path: Path | None) -> Iterator[str]:
    """Yield the report's lines on the operator's file: its mistakes and their consequences."""
    yield from (f"problem: {mistake}" for mistake in file.mistakes)
    yield from (words for doubt, words in _CONSEQUENCES.items() if doubt in file.doubts)
    if not file.mistakes:
        yield f"ok: {path}" if path else "none given"


def price_lines(coins: CoinSettings, file: OperatorFile) -> Iterator[str]:
    """Yield the price as a player will see it, and what each coin switch is worth."""
    english = Translator("en")
    if (
        Doubt.PRICE in file.doubts
        or any(key.startswith("coins.") for key in file.refused)
        or coins.lacks
    ):
        yield "It is not certain until the file is mended."
        return
    yield f"Players will see: {price_words(coins, english)}"
    if coins.counts_money and not coins.currency:
        yield 'The sums have no sign. Name the currency, as in currency = "GBP".'
    worth = {str(switch): value for switch, value in coins.values.items()}
    worth |= {f"coin, a train of {length}": value for length, value in coins.trains.items()}
    for switch, value in worth.items():
        means = ", by card" * (switch.partition(",")[0] in coins.cashless)
        yield f"{switch}: {money(value, coins.currency, english)}{means}"
    if coins.free_hours:
        yield f"Free: {', '.join(coins.free_hours)}"


def fleet_problems(fleet: FleetSettings) -> Iterator[str]:
    """Yield whatever would keep the link from connecting, as far as the file shows it."""
    if not fleet.broker and fleet != FleetSettings():
        yield "problem: [fleet] has no broker."
    if fleet.password and not fleet.user:
        yield "problem: [fleet] has a password, but no user."
    if fleet.ca and fleet.broker.lower().startswith("mqtt:"):
        yield "problem: ca is not used, as mqtt:// is without TLS. Write mqtts://."
    try:
        if fleet.ca:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(fleet.ca)
    except (ssl.SSLError, ValueError):
        yield f"problem: ca: {fleet.ca} is no certificate. Copy broker-ca.pem there again."
    except OSError as error:
        yield f"problem: ca: {fleet.ca}: {error.strerror}. Copy broker-ca.pem beside the file."
