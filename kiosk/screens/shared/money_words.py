"""Prices, takings and statements in words. The screens and the command line share these."""

from datetime import datetime

from kiosk.i18n.money import money
from kiosk.i18n.translator import N_, Translator
from kiosk.model.money.cash_box import Collection, Entry
from kiosk.model.money.takings import COINS, TAPS, Sums, Takings
from kiosk.settings.operator import CoinSettings
from kiosk.ui.formats import NOTHING, percent, short_date

Row = tuple[str, str]  # a name and a figure

_MOST_TIERS = 3  # how many price tiers are shown
_WIDTH = 56  # of a statement, in characters
_SHARE = N_("Venue's share")
_ENTRIES = {
    "money_refunded": N_("Cash refunds"),
    "coins_refunded": N_("Cash refunds"),
    "credits_refunded": N_("Credits refunded"),
    "credits_cleared": N_("Credits cleared"),
}


def price_words(coins: CoinSettings, _: Translator) -> str:
    """Return the price list as one line, in games if every tier buys a whole number of them."""
    if not (price := coins.per_game):
        return _("Free play")
    tiers, parts = sorted(coins.tiers.items()), []
    in_games = tiers and not any(credits % price for _cost, credits in tiers)
    if not in_games:
        parts.append(_.ngettext("{} credit a game", "{} credits a game", price).format(price))
    for cost, credits in tiers[:_MOST_TIERS]:
        count = credits // price if in_games else credits
        games = _.ngettext("{} game {}", "{} games {}", count)
        words = games if in_games else _.ngettext("{} credit {}", "{} credits {}", count)
        parts.append(words.format(count, money(cost, coins.currency, _)))
    return " • ".join(parts)


def amount_words(amount: int, unit: str, _: Translator) -> str:
    """Return an amount of money, or a number of payments whose value is not known."""
    size = abs(amount)
    if unit == COINS:
        words = _.ngettext("{} coin", "{} coins", size).format(size)
    elif unit == TAPS:
        words = _.ngettext("{} tap", "{} taps", size).format(size)
    else:
        words = money(size, unit, _, brief=False)
    return "-" * (amount < 0) + words


def sums_words(sums: Sums, _: Translator) -> str:
    """Return sums in several units side by side, as in £10.00 + €1.00, or a dash for none."""
    return " + ".join(amount_words(n, unit, _) for unit, n in sums.items()) or NOTHING


def moment_words(time: datetime | None, _: Translator) -> str:
    return f"{short_date(time.date(), _)} {time:%H:%M}" if time else _("no date")


def coin_rows(takings: Takings, _: Translator) -> list[Row]:
    """Return a row for each value of coin, with how many came and what they are worth."""
    return [
        (f"{count} x {money(value, currency, _)}", amount_words(count * value, currency, _))
        for (currency, value), count in sorted((+takings.by_value).items())
    ]


def cash_rows(takings: Takings, _: Translator) -> list[Row]:
    """Return the rows that lead to the cash that should be in the box."""
    return [
        (_("Cash taken"), sums_words(takings.cash, _)),
        (_("Cash refunds"), sums_words(takings.refunded, _)),
        (_("Cash in the box"), sums_words(takings.in_the_box, _)),
    ]


def count_rows(collection: Collection, _: Translator) -> list[Row]:
    """Return the rows for what the operator has counted, if they have."""
    if (counted := collection.counted) is None:
        return []
    unit = collection.unit
    over = counted - Takings(collection.takings.items()).in_the_box.get(unit, 0)
    return [
        (_("Counted"), amount_words(counted, unit, _)),
        (_("Difference"), "+" * (over > 0) + amount_words(over, unit, _)),
    ]


def settlement_rows(takings: Takings, share: int, _: Translator) -> list[Row]:
    """Return the rows of card takings, the venue's `share` in per cent, and credits given away."""
    rows = [
        (_("Card takings"), sums_words(takings.cashless, _)),
        (_("Net takings"), sums_words(takings.net, _)),
        (
            f"{_(_SHARE)}, {percent(share / 100, _)}",
            sums_words(takings.share(share) if share else {}, _),
        ),
        (_("Service credits"), str(takings.meters["service_credits"])),
    ]
    rare = {name: _ENTRIES[name] for name in ("credits_refunded", "credits_cleared")}
    rare["pulses_expired"] = N_("Pulses dropped")
    return rows + [(_(rare[name]), str(n)) for name in rare if (n := takings.meters[name])]


def entry_row(entry: Entry, _: Translator) -> Row:
    """Return the row for one refund, or one clearing of credits."""
    unit = {"money_refunded": entry.currency, "coins_refunded": COINS}.get(entry.kind)
    figure = str(entry.amount) if unit is None else amount_words(entry.amount, unit, _)
    return f"{moment_words(entry.time, _)}  {_(_ENTRIES[entry.kind])}", figure


def as_lines(rows: list[Row]) -> list[str]:
    """Return rows as lines of plain text, with their figures aligned on the right."""
    return [f"{name}  {figure.rjust(_WIDTH - len(name) - 2)}" for name, figure in rows]


def statement(collection: Collection, cabinet: str, _: Translator) -> str:
    """Return a collection as a plain text, to print or to send to the venue."""
    takings = Takings(collection.takings.items())
    head = [
        (_("Collection {}").format(collection.number), collection.venue),
        (_("Cabinet"), cabinet),
        (_("From"), moment_words(collection.since, _) if collection.number > 1 else NOTHING),
        (_("Until"), moment_words(collection.time, _)),
    ]
    parts = (
        head,
        [*coin_rows(takings, _), *cash_rows(takings, _), *count_rows(collection, _)],
        settlement_rows(takings, collection.share, _),
        [entry_row(entry, _) for entry in collection.entries],
    )
    return "\n\n".join("\n".join(as_lines(rows)) for rows in parts if rows) + "\n"
