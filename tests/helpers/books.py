"""Cabinets that take money, and the report on them, with no screen and no subprocess."""

import json
from collections import Counter
from datetime import UTC, datetime
from io import StringIO

import msgspec

from kiosk.commands.fleet.summary import Line
from kiosk.model import transfer
from kiosk.model.fleet.reconciling import card_of, reconcile
from kiosk.model.fleet.snapshot import Report
from kiosk.settings.file import read
from tests.helpers.model import Machine

SWITCHES = {"coin": 20, "coin2": 50, "coin3": 100, "coin4": 200}  # the last is a card reader's


def priced(folder, venue="The Crown", currency="GBP", tiers="100 = 3", more=""):
    """The operator's file of a cabinet with three coins and a card reader."""
    values = ", ".join(f"{switch} = {value}" for switch, value in SWITCHES.items())
    (path := folder.with_suffix(".toml")).write_text(f"""
        [cabinet]
        venue = "{venue}"
        [coins]
        currency = "{currency}"
        values = {{ {values} }}
        tiers = {{ {tiers} }}
        cashless = ["coin4"]
        venue_share = 40
        {more}""")
    file = read(path)
    assert not file.mistakes
    return file


class Till(Machine):
    def __init__(self, folder, **terms):
        super().__init__(folder, priced(folder, **terms))

    def change(self, **terms):
        self.restart(priced(self.folder, **terms))

    def pay(self, *switches):
        for switch in switches:
            self.cabinet.insert_coin(switch)
        self.pass_time(0)
        return self.cabinet.credits.balance

    def pounds(self, count):
        return self.pay(*["coin3"] * count)

    def export(self):
        self.pass_time(0)
        return json.loads(transfer.export(self.folder))


def restore(folder, export, take_id=False):
    transfer.restore(folder, StringIO(json.dumps(export)), take_id)


def lines_of(cards):
    return [Line(member, {}) for member in reconcile(cards, datetime.now(UTC))]


def report(*exports):
    return lines_of([card_of(msgspec.convert(each, Report, str_keys=True)) for each in exports])


def by_venue(lines, figure=lambda line: line.lifetime.gross):
    """Fails if a venue has two rows."""
    found = {line.name: figure(line) for line in lines}
    assert len(found) == len(lines)
    return found


def in_all(lines):
    return dict(sum((Counter(line.lifetime.gross) for line in lines), Counter()))
