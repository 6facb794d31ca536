"""`cabinet fleet --set` and `--unset`: giving an order to cabinets, and withdrawing it."""

from collections import defaultdict

from kiosk.commands import CommandError
from kiosk.commands.fleet.orders import order_words, ordered_coins
from kiosk.commands.fleet.printing import say
from kiosk.commands.fleet.summary import ENGLISH, named
from kiosk.links.fleet.messages import ALL
from kiosk.links.fleet.office import Office
from kiosk.model.fleet.snapshot import Report
from kiosk.screens.shared.money_words import price_words


def _for_whom(addressees: list[str]) -> str:
    return "all cabinets" if addressees == [ALL] else ", ".join(addressees)


def _new_prices(orders: dict[str, object], reports: list[Report]) -> dict[str, list[str]]:
    """Return the names of the cabinets by the price that the orders would give them.

    Raise CommandError if the orders make no sense for any cabinet that would get them.
    """
    prices, refusals = defaultdict(list), defaultdict(list)
    for report in reports:
        name = report.venue or report.cabinet or ""
        try:
            if report.coins and report.control:
                prices[price_words(ordered_coins(report.coins, orders), ENGLISH)].append(name)
        except ValueError as error:
            refusals[str(error)].append(name)
    for reason, names in refusals.items():
        raise CommandError(f"nothing is sent, because at {named(names)!r} {reason}")
    return prices if orders.keys() & {"coins.per_game", "coins.tiers"} else {}


def give(
    office: Office, orders: dict[str, object], addressees: list[str], reports: list[Report]
) -> None:
    """Send orders, and say what they will do at the cabinets whose `reports` these are."""
    prices = _new_prices(orders, reports)
    for key, value in orders.items():
        office.order(addressees, key, value)
        say(f"{order_words(key, value)}, for {_for_whom(addressees)}.")
    for price, names in prices.items():
        say(f"Players will see: {price} ({named(names)})")
    if not reports:
        print("No such cabinet has reported yet. The order waits on the broker.")
    elif deaf := sum(not each.control for each in reports):
        print(f"{deaf} of {len(reports)} will not take it, for lack of control = true.")
    print("`cabinet fleet` shows which have taken it.")


def withdraw(office: Office, keys: list[str], addressees: list[str]) -> None:
    """Withdraw the orders for these settings. Raise CommandError if one was never given."""
    live = {place for place, order in office.orders().items() if not order.withdrawn}
    for key in keys:
        holders = sorted(to for to, each in live if each == key)
        if not (concerned := [to for to in addressees if to in holders]):
            others = f"; there is one for {named(holders)}" if holders else ""
            raise CommandError(f"there is no order of {key} for {_for_whom(addressees)}{others}")
        office.order(concerned, key, None, withdrawn=True)
        print(f"The order of {key} for {_for_whom(concerned)} is withdrawn.")
        remaining = [to for to in holders if to not in concerned and ALL in (to, *concerned)]
        if remaining:
            print(f"An order of it still stands for {named(remaining)}.")
