"""A fleet's figures, as each form of the report needs them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from kiosk.i18n.translator import Translator
from kiosk.model.fleet.reconciling import Member
from kiosk.model.fleet.snapshot import Report
from kiosk.model.money.audits import DAYS, Meters
from kiosk.model.money.cash_box import Collection
from kiosk.model.money.takings import Sums, Takings, uncollected
from kiosk.screens.shared.money_words import price_words, sums_words

ENGLISH = Translator("en")
_WEEK = 7
_Parts = list[tuple[str, Meters]]  # meters, each with its currency


class Period(NamedTuple):
    """A run of days. Both the first and the last are in it."""

    first: date
    last: date

    def __str__(self) -> str:
        return f"from {self.first} to {self.last}"

    def has(self, day: date | None) -> bool:
        return day is not None and self.first <= day <= self.last

    def months(self) -> list[str]:
        """Return the months that the period touches, such as 2027-03."""
        first, last = (12 * day.year + day.month - 1 for day in self)
        return [f"{n // 12:04}-{n % 12 + 1:02}" for n in range(first, last + 1)]


class Standing(NamedTuple):
    """An order for one cabinet: its value, and what became of it."""

    value: object
    outcome: str


def words(sums: Sums) -> str:
    return sums_words(sums, ENGLISH)


def last_days(reports: Iterable[Report], today: date, count: int = DAYS) -> Period:
    """Return the days up to the latest on which any cabinet has reported."""
    reports = [*reports]
    days = [each.time.date() for each in reports if each.time and each.time_known]
    days += [day for each in reports for day in each.audits.days]
    possible = [day for day in days if day <= today + timedelta(1)]  # a clock may be far ahead
    last = max(max(possible or days, default=today), date(2000, 1, 1))
    return Period(last - timedelta(count - 1), last)


class Line:
    """One cabinet in a report."""

    def __init__(self, member: Member, orders: dict[str, Standing]) -> None:
        self.report, self.online, self.replaced = member.report, member.online, member.replaced
        self.orders, self._books = orders, member.books
        currencies = {series.id: series.currency for series in member.books.series}
        self.days: dict[date | None, _Parts] = defaultdict(list)
        for page in member.books.pages:
            self.days[page.day].append((currencies[page.series], page.meters))
        self.lifetime = Takings((each.currency, each.meters) for each in member.books.series)
        self.uncollected = Takings(uncollected(member.books.series).items())
        self.undated = Takings(self.days.get(None, ()))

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
    def price(self) -> str:
        """The price as a player sees it, outside any free hours."""
        return price_words(self.report.coins, ENGLISH) if self.report.coins else "not known"

    @property
    def share(self) -> int:
        """The venue's share, in per cent."""
        return self.report.coins.venue_share if self.report.coins else 0

    @property
    def last_collection(self) -> Collection | None:
        return max(self._books.collections, key=lambda each: each.number, default=None)

    def within(self, period: Period) -> Takings:
        return Takings(part for day in self.days if period.has(day) for part in self.days[day])

    def by_terms(self, period: Period) -> dict[tuple[str, int], Takings]:
        """Return a period's takings by the venue and the share that held when they came."""
        series, parts = {each.id: each for each in self._books.series}, defaultdict(list)
        for page in (page for page in self._books.pages if period.has(page.day)):
            source = series[page.series]
            share = source.share if source.number else self.share  # an earlier release kept none
            parts[source.venue or self.name, share].append((source.currency, page.meters))
        found = {terms: Takings(each) for terms, each in parts.items()}
        return found or {(self.name, self.share): Takings()}

    def may_lack_days(self, period: Period) -> bool:
        """Return whether some of its takings are on no page here, and may be of that period."""
        paged = Takings(part for parts in self.days.values() for part in parts)
        reaches_back = any(day and day <= period.first for day in self.days)
        return paged.gross != self.lifetime.gross and not reaches_back


def total(takings: Iterable[Sums]) -> str:
    """Return the sum of these takings as text, with each unit apart."""
    sums = Counter[str]()
    for each in takings:
        sums.update(each)
    units = sorted(unit for unit in sums if sums[unit])
    return words({unit: sums[unit] for unit in units}) if units else "nothing"


class Summary:
    """A fleet's figures, for the days that were `asked` for, or else for the latest."""

    def __init__(self, lines: list[Line], today: date, asked: Period | None = None) -> None:
        self.lines = sorted(lines, key=lambda line: (line.name.casefold(), line.report.cabinet))
        self.week = last_days((line.report for line in lines), today, _WEEK)
        self.month = Period(self.week.last - timedelta(DAYS - 1), self.week.last)
        self.asked = asked
        self.periods = {"Period": asked} if asked else {"7 days": self.week, "30 days": self.month}

    def total(self, period: Period | None) -> str:
        """Return the takings of a period, or of all time for None, as text."""
        return total((m.within(period) if period else m.lifetime).gross for m in self.lines)

    @property
    def uncollected(self) -> str:
        return total(line.uncollected.gross for line in self.lines)

    def caveats(self) -> list[str]:
        """Return a sentence for each reason why the figures may be short, or over."""
        sentences = []
        if any(line.undated.gross for line in self.lines):
            undated = total(line.undated.gross for line in self.lines)
            sentences.append(f"Undated, and so in no period: {undated}.")
        if short := [m.name for m in self.lines if self.asked and m.may_lack_days(self.asked)]:
            sentences.append(f"The earliest of these days may be missing for {named(short)}.")
        nameless = [
            m.name for m in self.lines if not (m.report.version or m.report.time or m.report.venue)
        ]
        if nameless and len(nameless) < len(self.lines):
            sentences.append(
                f"With no id, and so counted twice if upgraded since: {named(nameless)}."
            )
        return sentences

    def troubles(self, line: Line) -> list[str]:
        """Return the reasons why somebody should go and look at this cabinet."""
        report, reasons = line.report, []
        is_old = report.time and report.time_known and report.time.date() < self.week.first
        is_used = line.within(self.week).meters or line.undated.meters
        if line.online is False:
            reasons.append(f"Silent. Last heard: {line.heard}.")
        elif not report.running:
            reasons.append("Its game is not running.")
        elif is_old and line.online is None:
            reasons.append(f"Silent. Its latest export is of {line.heard}.")
        elif report.time and report.time_known and line.lifetime.meters["plays"] and not is_used:
            reasons.append("Nobody has played it for a week.")
        if not report.time_known and not any("undated" in fault for fault in report.faults):
            reasons.append("It does not know the date, so its takings are undated.")
        return reasons + report.faults

    def games(self) -> list[tuple[str, int, int, int]]:
        """Return each game's name and all-time credits spent, plays and wins, best earner first."""
        sums = Counter[str]()
        for line in self.lines:
            sums.update(line.lifetime.meters)
        names = (meter.removeprefix("plays/") for meter in sums if meter.startswith("plays/"))
        rows = [(n, sums[f"credits/{n}"], sums[f"plays/{n}"], sums[f"wins/{n}"]) for n in names]
        return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))


def named(names: list[str], most: int = 8) -> str:
    """Return a list of names as text, cut short after so many."""
    return ", ".join(names[:most]) + ", …" * (len(names) > most)
