"""Formatting of money. Amounts are always kept in whole minor units, such as pence."""

from kiosk.i18n.translator import Translator

_SYMBOLS = {"GBP": "£", "EUR": "€", "JPY": "¥", "USD": "$", "CAD": "$", "AUD": "$", "NZD": "$"}
_AFTER = dict.fromkeys(["SEK", "NOK", "DKK", "ISK"], "kr")  # follows the amount in every language
_DIGITS = dict.fromkeys(["JPY", "KRW", "ISK", "CLP", "VND"], 0) | dict.fromkeys(
    ["BHD", "JOD", "KWD", "OMR", "TND"], 3
)
_SPACE = "\N{NO-BREAK SPACE}"


def decimal(amount: int, currency: str) -> str:
    """Format an amount in major units, as a spreadsheet reads it: 150 pence become 1.50."""
    digits = _DIGITS.get(currency.upper(), 2)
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
    if symbol := _SYMBOLS.get(currency):
        return _("{symbol}{amount}").format(symbol=symbol, amount=major)
    return f"{major}{_SPACE}{_AFTER.get(currency, currency)}" if currency else major
