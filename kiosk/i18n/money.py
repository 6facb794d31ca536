"""Sums of money in words. They are always kept in whole minor units, such as pence."""

from kiosk.i18n.translator import Translator

_SYMBOLS = {"GBP": "£", "EUR": "€", "JPY": "¥", "USD": "$", "CAD": "$", "AUD": "$", "NZD": "$"}
_AFTER = dict.fromkeys(["SEK", "NOK", "DKK", "ISK"], "kr")  # in any language
_DIGITS = dict.fromkeys(["JPY", "KRW", "ISK", "CLP", "VND"], 0) | dict.fromkeys(
    ["BHD", "JOD", "KWD", "OMR", "TND"], 3
)
_SPACE = "\N{NO-BREAK SPACE}"


def decimal(amount: int, currency: str) -> str:
    """In major units, as a spreadsheet reads it: 150 pence are 1.50."""
    digits = _DIGITS.get(currency.upper(), 2)
    major, minor = divmod(amount, 10**digits)
    return f"{major}.{minor:0{digits}}" if digits else str(major)


def money(amount: int, currency: str, _: Translator, brief: bool = True) -> str:
    """`brief` is for prices, as 50p and £1. Otherwise they are £0.50 and £1.00, for a column."""
    currency, figure = currency.upper(), decimal(amount, currency)
    if brief and currency == "GBP" and amount < 100:
        return f"{amount}p"
    major, _point, minor = figure.partition(".")
    if minor and (not brief or int(minor)):
        major += _.pgettext("decimal point", ".") + minor
    if symbol := _SYMBOLS.get(currency):
        return _("{symbol}{amount}").format(symbol=symbol, amount=major)
    return f"{major}{_SPACE}{_AFTER.get(currency, currency)}" if currency else major
