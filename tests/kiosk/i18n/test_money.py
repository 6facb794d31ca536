"""Money in each currency's own form."""

import pytest

from kiosk.i18n.money import TABLE, money
from kiosk.i18n.translator import Translator
from tools.generate.currencies import table


@pytest.mark.parametrize(
    ("currency", "words"),
    [
        ("GBP", "£1.50"),
        ("brl", "R$1.50"),
        ("JPY", "¥150"),
        ("SEK", "1.50 kr"),
        ("HUF", "1.50 Ft"),
        ("XOF", "150 F CFA"),
        ("KWD", "0.150 KWD"),
        ("ABC", "1.50 ABC"),
        ("", "1.50"),
    ],
)
def test_150_minor_units(currency, words):
    assert money(150, currency, Translator("en")).split() == words.split()


def test_the_table_is_what_its_program_writes():
    assert TABLE.read_text("utf-8") == table()
