"""Whatever befalls a fleet, the report is the money that went in, by exports or by a broker."""

import shutil
import tempfile
from collections import Counter
from datetime import date
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from hw.computer import TimeSource
from kiosk.commands.config import load
from kiosk.commands.fleet.summary import Period
from kiosk.links.fleet.link import SECONDS_PER_REPORT, Link
from kiosk.links.fleet.office import Office
from kiosk.model.fleet.link_folder import LinkFolder, LinkState
from kiosk.model.machine.clock import SYSTEM_CLOCK
from kiosk.model.money.takings import Takings
from kiosk.rig.gestures import until
from tests.helpers.books import SWITCHES, Till, by_venue, lines_of, report, restore

YEAR = 365 * 86400
EVER = Period(date.min, date.max)
_numbers = count()
_which = st.integers(0, 3)


class Venue:
    """One cabinet with its link, and the test's own count of its money."""

    def __init__(self, fleet, settings, name):
        self.fleet, self.settings, self.name = fleet, settings, name
        self.terms, self.backups, self.link_time = {"venue": name}, [], 0
        self.taken, self.by_card, self.refunded = Counter(), Counter(), Counter()
        self.uncollected, self.months = Counter(), set()
        self.restored = False

    def switch_on(self, folder):
        self.till = Till(folder, **self.terms)
        self.till.pass_time(0)
        self.folder = LinkFolder(folder, self.till.config, SYSTEM_CLOCK)
        self.link = Link(self.settings, self.folder, self.fleet.reactor, lambda: self.link_time)

    def switch_off(self):
        self.link.close(), self.folder.close(), self.till.cabinet.close()

    def turn(self):
        self.till.pass_time(0)
        self.link_time += SECONDS_PER_REPORT / 10
        self.link.tick()

    @property
    def currency(self):
        return self.terms.get("currency", "GBP")


class Route(RuleBasedStateMachine):
    def __init__(self, fleet):
        super().__init__()
        self._top, self.fleet, name = tempfile.TemporaryDirectory(), fleet, str(next(_numbers))
        self.settings = replace(load(fleet.broker.file_of("crown")).config.fleet, name=name)
        operator = replace(load(fleet.broker.file_of("operator")).config.fleet, name=name)
        self.office, self.venues, self.exports = Office(operator, fleet.reactor), [], []
        for _ in range(2):
            self._add(self._new_card())

    def teardown(self):
        for venue in self.venues:
            venue.switch_off()
        self.office.close()
        self._top.cleanup()

    def _new_card(self):
        return Path(self._top.name) / f"card{next(_numbers)}"

    def _add(self, folder):
        self.venues.append(venue := Venue(self.fleet, self.settings, f"Bar {len(self.venues)}"))
        venue.switch_on(folder)
        self._pay(venue, ["coin"])  # a card that has counted nothing has no past to be known by

    def _at(self, which):
        return self.venues[which % len(self.venues)]

    def _pay(self, venue, switches):
        venue.till.pay(*switches)
        venue.months.add(str(venue.till.cabinet.calendar.today())[:7])
        for switch in switches:
            venue.taken[venue.currency] += SWITCHES[switch]
            venue.uncollected[venue.currency] += SWITCHES[switch]
            venue.by_card[venue.currency] += SWITCHES[switch] * (switch == "coin4")

    @rule(which=_which, switches=st.lists(st.sampled_from([*SWITCHES]), min_size=1, max_size=3))
    def pay(self, which, switches):
        self._pay(self._at(which), switches)

    @rule(which=_which, tiers=st.sampled_from([{100: 1}, {50: 1, 100: 3}, {20: 1}]))
    def change_the_price(self, which, tiers):
        self._at(which).till.cabinet.operator.set("coins", tiers=tiers)

    @rule(which=_which, currency=st.sampled_from(["GBP", "EUR"]))
    def change_the_currency(self, which, currency):
        (venue := self._at(which)).terms["currency"] = currency
        venue.till.change(**venue.terms)

    @rule(which=_which, cash=st.sampled_from([20, 100]))
    def refund(self, which, cash):
        box = (venue := self._at(which)).till.cabinet.cash_box
        box.refund_cash(cash), box.refund_credits(1)
        venue.refunded[venue.currency] += cash

    @rule(which=_which)
    def clear_credits(self, which):
        self._at(which).till.cabinet.cash_box.clear_credits()

    @rule(which=_which)
    def collect(self, which):
        (venue := self._at(which)).till.cabinet.cash_box.collect()
        venue.uncollected.clear()

    @rule(which=_which, in_a_save=st.booleans())
    def cut_the_power(self, which, in_a_save):
        """A cut in the middle of a save leaves the store ahead of the file that vouches for it."""
        (till := self._at(which).till).cabinet.close()
        if in_a_save:
            (till.folder / "witness").write_text("earlier")
        till.switch_on(till.config)

    @rule(which=_which)
    def reset(self, which):
        self._at(which).till.cabinet.factory_reset()

    @rule(which=_which, error=st.sampled_from([None, 86400, 40 * 86400, -YEAR, 30 * YEAR]))
    def upset_the_clock(self, which, error):
        till = self._at(which).till
        if error is None:
            till.lose_the_date()
        else:
            till.source, till.wall_error = TimeSource.SYSTEM, error

    @rule(which=_which, backup=st.integers(0, 20), how=st.sampled_from(["new", "id", "same"]))
    def restore_a_backup(self, which, backup, how):
        (venue := self._at(which)).switch_off()
        folder = venue.till.folder if how == "same" else self._new_card()
        restore(folder, venue.backups[backup % len(venue.backups)], take_id=how == "id")
        venue.restored = True
        venue.switch_on(folder)
        self._pay(venue, ["coin2"])

    @precondition(lambda self: len(self.venues) < 4)
    @rule(which=_which)
    def copy_a_card_for_another_venue(self, which):
        self._add(shutil.copytree(self._at(which).till.folder, self._new_card()))

    def _figures(self, lines):
        def figures(line):
            paged = Counter(line.within(EVER).gross) + Counter(line.undated.gross)
            lifetime = line.lifetime
            return (
                lifetime.gross,
                paged,
                lifetime.cashless,
                lifetime.refunded,
                line.uncollected.gross,
            )

        return by_venue(lines, figures)

    @property
    def _truth(self):
        return {
            v.name: (v.taken, v.taken, +v.by_card, v.refunded, v.uncollected) for v in self.venues
        }

    @invariant()
    def each_collect_page_has_its_own_box(self):
        """A restored card cannot know what happened after its backup."""
        for venue in self.venues:
            due = Takings(venue.till.cabinet.cash_box.due().takings.items()).gross
            assert Counter(due) == venue.uncollected or venue.restored

    @invariant()
    def the_exports_add_up(self):
        for venue in self.venues:
            venue.backups.append(venue.till.export())
            self.exports.append(venue.backups[-1])
        assert self._figures(report(*self.exports)) == self._truth

    @invariant()
    def the_broker_adds_up(self):
        months = sorted({month for venue in self.venues for month in venue.months})

        def has_come():
            for venue in self.venues:
                venue.turn()
            while self.fleet.reactor.wait(0.001):
                pass
            if any(venue.link.state is not LinkState.CONNECTED for venue in self.venues):
                return False
            lines = lines_of(self.office.with_days(self.office.cards(), months))
            return len(lines) == len(self.venues) and self._figures(lines) == self._truth

        until(has_come, seconds=20)


def test_the_report_is_always_the_money_that_went_in(fleet):
    limits = settings(max_examples=5, stateful_step_count=20)
    run_state_machine_as_test(lambda: Route(fleet), settings=limits)
