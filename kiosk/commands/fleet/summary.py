"""A fleet's figures, as each form of the report needs them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from msgspec import Struct

from kiosk.i18n.money import money
from kiosk.i18n.translator import Translator
from kiosk.model.fleet.snapshot import Report
from kiosk.model.money.audits import DAYS, Meters

WEEK = 7
COINS = "coins"  # the unit of a cabinet whose coins have no values

_ENGLISH = Translator("en")


def amount(number: int, unit: str) -> str:
    """Format takings in English, as a number of coins or as money in the currency `unit`."""
    if unit == COINS:
        return f"{number} coin" + "s" * (number != 1)
    return money(number, unit, _ENGLISH, brief=False)


class Member(Struct, frozen=True):
    """One cabinet in a report."""

    report: Report
    online: bool | None = None  # None for an export, which does not say
    orders: dict[str, str] = {}  # what became of each order, by its setting's key

    @property
    def name(self) -> str:
        return self.report.venue or self.report.cabinet or ""

    @property
    def state(self) -> str:
        return {True: "online", False: "offline", None: "export"}[self.online]

    @property
    def heard(self) -> str:
        """The time of the report by the cabinet's own clock, as text, or "unknown"."""
        time = self.report.time
        return f"{time:%Y-%m-%d %H:%M}" if time and self.report.time_known else "unknown"

    @property
    def unit(self) -> str:
        """The unit of this cabinet's takings: a currency, or COINS."""
        return self.report.audits.currency if "money" in self.lifetime else COINS

    @property
    def lifetime(self) -> Meters:
        return self.report.audits.lifetime

    def on(self, days: Iterable[date]) -> Counter[str]:
        """Return the cabinet's meters summed over these days."""
        total = Counter[str]()
        for day in days:
            total.update(self.report.audits.days.get(day, {}))
        return total

    def takings(self, meters: Meters) -> int:
        """Return the takings that these meters show, in this cabinet's unit."""
        return meters.get(COINS if self.unit == COINS else "money", 0)


class Summary:
    """A fleet's figures, up to the latest day on which any cabinet has reported."""

    def __init__(self, members: list[Member], today: date) -> None:
        self.members = sorted(members, key=lambda m: (m.name.casefold(), m.report.cabinet))
        days = [m.report.time.date() for m in members if m.report.time and m.report.time_known]
        days = days or [day for m in members for day in m.report.audits.days]
        possible = [day for day in days if day <= today + timedelta(1)]  # a clock may be far ahead
        last = max(max(possible or days, default=today), date(2000, 1, 1))
        self.month = [last - timedelta(back) for back in reversed(range(DAYS))]
        self.week = self.month[-WEEK:]

    def by_unit(self) -> dict[str, list[Member]]:
        """Group the cabinets by unit, so that sums in different currencies are never added."""
        groups = defaultdict(list)
        for member in self.members:
            groups[member.unit].append(member)
        return dict(sorted(groups.items()))

    def total(self, days: list[date] | None) -> str:
        """Return the takings of these days, or of all time for None, as text: a sum per unit."""
        sums = {
            unit: sum(m.takings(m.lifetime if days is None else m.on(days)) for m in members)
            for unit, members in self.by_unit().items()
        }
        return " + ".join(amount(n, unit) for unit, n in sums.items() if n) or "nothing"

    def troubles(self, member: Member) -> list[str]:
        """Return the reasons why somebody should go and look at this cabinet."""
        report, words = member.report, []
        is_old = report.time and report.time_known and report.time.date() < self.week[0]
        if member.online is False:
            words.append(f"Silent. Last heard: {member.heard}.")
        elif not report.running:
            words.append("Its game is not running.")
        elif is_old and member.online is None:
            words.append(f"Silent. Its latest export is of {member.heard}.")
        elif report.time_known and member.lifetime.get("plays") and not member.on(self.week):
            words.append("Nobody has played it for a week.")
        if not report.time_known:
            words.append("It does not know the date, so its days are wrong.")
        return words + report.faults

    def games(self) -> list[tuple[str, int, int, int]]:
        """Return each game's name and all-time credits spent, plays and wins, best earner first."""
        total = Counter[str]()
        for member in self.members:
            total.update(member.lifetime)
        names = (meter.removeprefix("plays/") for meter in total if meter.startswith("plays/"))
        rows = [(n, total[f"credits/{n}"], total[f"plays/{n}"], total[f"wins/{n}"]) for n in names]
        return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))

    def orders(self) -> list[tuple[str, str, list[Member]]]:
        """Return each ordered key and outcome, with the cabinets on which it had that outcome."""
        groups = defaultdict(list)
        for member in self.members:
            for key, word in member.orders.items():
                groups[key, word].append(member)
        return [(key, word, members) for (key, word), members in sorted(groups.items())]
