"""Writes kiosk/i18n/currencies.json from the Unicode CLDR, as Babel has it.

python -m tools.generate.currencies
"""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_currency_precision, get_territory_currencies

from kiosk.i18n.money import TABLE
from kiosk.ui.ega.sheet import has_picture

_DAY = date(2026, 1, 1)  # the currencies in use on this day are listed
# The CLDR writes these with no decimals, but they have a minor unit, and the ledger counts in it.
_IN_HUNDREDTHS = "AFN ALL COP HUF IDR IQD IRR KPW LAK LBP MGA MMK SOS SYP YER"


def _at_home() -> Iterator[tuple[str, Locale]]:
    """Yield each country's currencies, with the locale of its main language."""
    for country in sorted(get_global("territory_currencies")):
        with suppress(UnknownLocaleError, ValueError):
            locale = Locale.parse(f"und_{country}")
            yield from ((code, locale) for code in get_territory_currencies(country, _DAY))


def table() -> str:
    """Return the file's text: each currency's decimal places, and its symbol or "".

    A symbol is kept only if the font can draw it, and only if it is a sign such as $, or a word
    that follows the amount, such as kr.
    """
    rows = {}
    for code, locale in sorted(_at_home(), key=lambda each: each[1].territory == each[0][:2]):
        symbol = locale.currency_symbols.get(code, "")
        symbol = unicodedata.normalize("NFKC", symbol).rstrip(".")
        is_sign = any(unicodedata.category(each) == "Sc" for each in symbol)
        follows = locale.currency_formats["standard"].pattern.partition(";")[0].endswith("¤")
        is_drawn = all(has_picture(f"font/{each}") for each in symbol)
        digits = 2 if code in _IN_HUNDREDTHS.split() else get_currency_precision(code)
        rows[code] = digits, symbol * (is_drawn and (is_sign or follows))
    lines = (f'"{code}": {json.dumps(rows[code], ensure_ascii=False)}' for code in sorted(rows))
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    TABLE.write_text(table(), "utf-8")
