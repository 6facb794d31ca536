"""`cabinet fleet --set` and `--unset`: giving an order to cabinets, and withdrawing it."""

from collections import defaultdict

from kiosk.commands import CommandError
from kiosk.commands.fleet.orders import order_words, ordered_coins, standing
from kiosk.commands.fleet.printing import say
from kiosk.commands.fleet.summary import ENGLISH, named
from kiosk.links.fleet.messages import ALL
from kiosk.links.fleet.office import Office
from kiosk.model.fleet.reconciling import Member
from kiosk.screens.shared.money_words import price_words


def _for_whom(addressees: list[str]) -> str:
    return "all cabinets" if addressees == [ALL] else ", ".join(addressees)


def _new_prices(
    office: Office, orders: dict[str, object], members: list[Member]
) -> dict[str, list[str]]:
    """Return the names of the cabinets by the price that the orders would give them.

    Raise CommandError if the orders make no sense for any cabinet that would get them.
    """
    prices, refusals = defaultdict(list), defaultdict(list)
    given = office.orders()
    for member in members:
        report, earlier = member.report, standing(member, given)
        name = report.venue or report.cabinet or ""
        waiting = {key: each.value for key, each in earlier.items() if each.outcome == "waiting"}
        try:
            if report.coins and report.control:
                coins = ordered_coins(report.coins, waiting | orders)
                prices[price_words(coins, ENGLISH)].append(name)
        except ValueError as error:
            refusals[str(error)].append(name)
    for reason, names in refusals.items():
        raise CommandError(f"nothing is sent, because at {named(names)!r} {reason}")
    return prices if orders.keys() & {"coins.per_game", "coins.tiers"} else {}


def give(
    office: Office, orders: dict[str, object], addressees: list[str], members: list[Member]
) -> None:
    """Send orders, and say what they will do at the cabinets that they are for."""
    prices, reports = _new_prices(office, orders, members), [each.report for each in members]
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


def _own_orders(member: Member, key: str, live: dict[tuple[str, str], str]) -> list[str]:
    """Return the ids to send a withdrawal to, if a cabinet has an order of its own for a key.

    Its order may be addressed to a card that it has replaced, or the broker may have lost it.
    """
    cabinet, (obeyed, in_force) = (
        member.report.cabinet or "",
        member.report.orders.get(key, ("", False)),
    )
    addressed = [to for to in (cabinet, *member.replaced) if (to, key) in live]
    has_one = addressed or (in_force and obeyed != live.get((ALL, key)))
    return [*dict.fromkeys([cabinet, *addressed])] if has_one else []


def withdraw(office: Office, keys: list[str], addressees: list[str], members: list[Member]) -> None:
    """Withdraw the orders for these settings. Raise CommandError if one was never given."""
    live = {place: order.id for place, order in office.orders().items() if not order.withdrawn}
    for key in keys:
        holders = sorted(to for to, each in live if each == key)
        concerned = [to for to in addressees if to in holders]
        if addressees != [ALL] and members:
            concerned = [to for member in members for to in _own_orders(member, key, live)]
        if not concerned:
            others = f"; there is one for {named(holders)}" if holders else ""
            raise CommandError(f"there is no order of {key} for {_for_whom(addressees)}{others}")
        office.order(concerned, key, None, withdrawn=True)
        print(f"The order of {key} for {_for_whom(concerned)} is withdrawn.")
        remaining = [to for to in holders if to not in concerned and ALL in (to, *concerned)]
        if remaining:
            print(f"An order of it still stands for {named(remaining)}.")
