"""Formatting of money. Amounts are always kept in whole minor units, such as pence."""

from functools import cache
from pathlib import Path

import msgspec

from kiosk.i18n.translator import Translator

TABLE = Path(__file__).with_name("currencies.json")  # written by tools.generate.currencies
_SPACE = "\N{NO-BREAK SPACE}"


@cache
def _facts(currency: str) -> tuple[int, str]:
    """Return a currency's decimal places, and its symbol or else its code."""
    table = msgspec.json.decode(TABLE.read_bytes(), type=dict[str, tuple[int, str]])
    digits, symbol = table.get(currency.upper(), (2, ""))
    return digits, symbol or currency.upper()


def decimal(amount: int, currency: str) -> str:
    """Format an amount in major units, as a spreadsheet reads it: 150 pence become 1.50."""
    digits = _facts(currency)[0]
    major, minor = divmod(amount, 10**digits)
    return f"{major}.{minor:0{digits}}" if digits else str(major)


def money(amount: int, currency: str, _: Translator, brief: bool = True) -> str:
    """Format an amount with its currency's symbol or code, as the language writes it.

    The brief form suits prices: 50p and £1. The full form suits a column: £0.50 and £1.00.
    """
    currency, figure = currency.upper(), decimal(amount, currency)
    if brief and currency == "GBP" and amount < 100:
        return f"{amount}p"
    major, _point, minor = figure.partition(".")
    if minor and (not brief or int(minor)):
        major += _.pgettext("decimal point", ".") + minor
    if not (symbol := _facts(currency)[1]):
        return major
    if symbol[0].isalpha() and symbol[-1].isalpha():  # a word follows the amount in every language
        return f"{major}{_SPACE}{symbol}"
    return _("{symbol}{amount}").format(symbol=symbol, amount=major)
