"""The operator's connection to the broker, to read the fleet's reports and to leave orders."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import RecordError
from hw.reactor import Reactor
from kiosk import log
from kiosk.links.fleet import messages
from kiosk.links.fleet.connection import BrokerError, Connection
from kiosk.links.fleet.ledger_feed import DAYS, LEDGER, UNDATED
from kiosk.links.fleet.messages import Deletion, OrderMessage, Presence, ScoreMessage, Topics
from kiosk.model.fleet.link_folder import LinkState
from kiosk.model.fleet.reconciling import Books, Card, card_of, merged
from kiosk.model.fleet.scores import FleetScore, check
from kiosk.model.fleet.snapshot import Report
from kiosk.settings.operator import ORDERABLE, FleetSettings

_PATIENCE = 10  # seconds of silence from the broker before giving up
_BATCH = 200  # topic filters at a time, as a broker drops what it cannot send at once
_SILENCE = timedelta(minutes=30)  # a link reports twice in this time
_CALL_PATIENCE = 3  # seconds in which a link that is called must answer

_T = TypeVar("_T")


class Office:
    """The operator's client. Each request waits for the broker's answer, or raises BrokerError."""

    def __init__(self, settings: FleetSettings, reactor: Reactor) -> None:
        self._reactor, self._topics = reactor, Topics(settings.name)
        self._heard: dict[str, bytes] = {}
        self._answered = False
        self._connection = Connection(settings, reactor, self._hear)
        self._connection.when_accepted(self._note_answer)
        self._wait()

    def _hear(self, topic: str, payload: bytes, old: bool) -> None:
        self._heard[topic] = payload

    def _note_answer(self) -> None:
        self._answered = True

    def _wait(self) -> None:
        """Run the reactor until the broker answers. Raise BrokerError on failure or timeout."""
        self._answered = False
        while not self._answered:
            if self._connection.error:
                raise self._connection.error
            if not self._reactor.wait(_PATIENCE):
                raise BrokerError(LinkState.UNREACHABLE, "it does not answer")

    def _retained(self, topics: list[str]) -> dict[str, bytes]:
        """Return the retained payloads that match these topic filters, by topic."""
        self._heard = {}
        self._connection.subscribe(topics)
        self._connection.when_caught_up(self._note_answer, leaving=topics)
        self._wait()
        return {topic: payload for topic, payload in self._heard.items() if payload}

    def _fetch(self, topics: list[str], kind: type[_T]) -> dict[str, _T]:
        """Return the matching retained messages, decoded, by topic. Log and skip invalid ones."""
        found = {}
        for topic, payload in self._retained(topics).items():
            try:
                found[topic] = messages.decode(payload, kind)
            except ValueError as error:
                log.warn(__name__, messages.dropped(topic, error))
        return found

    def _publish(self, topic: str, message: Struct | None) -> None:
        """Publish a retained message, or clear the topic for None, and wait for the broker."""
        self._connection.publish(topic, messages.encode(message) if message else b"")
        self._connection.when_caught_up(self._note_answer)
        self._wait()

    def _fetch_many(self, topics: list[str], kind: type[_T]) -> dict[str, _T]:
        """Do as `_fetch` does, for any number of topic filters."""
        batches = (topics[first : first + _BATCH] for first in range(0, len(topics), _BATCH))
        return {
            topic: each for batch in batches for topic, each in self._fetch(batch, kind).items()
        }

    def cards(self) -> list[Card]:
        """Return what each cabinet has last reported, with its series but not its months."""
        present = self._fetch([self._topics.every("online")], Presence)
        roots = [
            topic.removesuffix("/online") for topic in present
        ]  # each begins a cabinet's topics
        states = self._fetch_many([f"{root}/state" for root in roots], Report)
        reports = {topic.removesuffix("/state"): report for topic, report in states.items()}
        online = {root for root in reports if present[f"{root}/online"].online}
        online -= self._silent({root for root in online if _is_stale(reports[root])})
        ledgers = self._ledgers([f"{root}/{LEDGER}/+" for root in roots])
        cards, accounts = [], defaultdict(list)
        for root, report in reports.items():
            _, account, cabinet = messages.levels(root)
            ledger = merged(report.ledger, *ledgers[account, cabinet]) if report.ledger else None
            cards.append(card_of(replace(report, cabinet=cabinet, ledger=ledger), root in online))
            accounts[cabinet].append(account)
        return [_with_rivals(card, accounts[card.report.cabinet or ""]) for card in cards]

    def with_days(self, cards: list[Card], months: Sequence[str]) -> list[Card]:
        """Return the cards with the pages of these months, such as 2027-03, and undated ones."""
        ids = sorted({card.report.cabinet or "" for card in cards})
        filters = [
            self._topics.cabinet("+", cabinet, DAYS, month, "+")
            for cabinet in ids
            for month in (*months, UNDATED)
        ]
        pages = defaultdict(list)
        for page in (
            p for parts in self._ledgers(filters).values() for b in parts for p in b.pages
        ):
            pages[page.series].append(page)

        def with_pages(books: Books) -> Books:
            return merged(books, *(Books(pages=pages[series.id]) for series in books.series))

        return [replace(card, books=with_pages(card.books)) for card in cards]

    def _ledgers(self, topics: list[str]) -> dict[tuple[str, ...], list[Books]]:
        """Return the parts of ledgers that match these topic filters, by account and id."""
        parts = defaultdict(list)
        for topic, books in self._fetch_many(topics, Books).items():
            parts[tuple(messages.levels(topic)[1:3])].append(books)
        return parts

    def _silent(self, roots: set[str]) -> set[str]:
        """Call the cabinets whose topics begin so, and return those that do not answer.

        A broker that was down when a cabinet died still has it as online. Its report's time shows
        that, but a wrong clock looks the same, and only a call tells the two apart.
        """
        if not roots:
            return roots
        topics = [f"{root}/online" for root in roots]
        self._connection.subscribe(topics)
        self._connection.when_caught_up(self._note_answer)
        self._wait()
        self._heard = {}
        for root in roots:
            self._connection.call(self._topics.control(messages.CALL, messages.levels(root)[2]))
        end = time.monotonic() + _CALL_PATIENCE
        while len(self._heard) < len(topics) and (left := end - time.monotonic()) > 0:
            self._reactor.wait(left)
        self._connection.when_caught_up(self._note_answer, leaving=topics)  # unsubscribe again
        self._wait()
        answer = messages.encode(Presence(True))  # and not a last will, which may come meanwhile
        return {root for root in roots if self._heard.get(f"{root}/online") != answer}

    def orders(self) -> dict[tuple[str, str], OrderMessage]:
        """Return the orders on the broker, by addressee (a cabinet's id or "all") and key."""
        found = self._fetch([self._topics.control("+", key) for key in ORDERABLE], OrderMessage)
        return {(to, key): found[each] for each in found for _, to, key in [messages.levels(each)]}

    def scores(self) -> list[FleetScore]:
        """Return the fleet's scores that a replay confirms and that have not been deleted."""
        deletions = self._fetch([self._topics.control(messages.DELETED, "+")], Deletion)
        deleted = {messages.levels(topic)[2] for topic in deletions if deletions[topic].deleted}
        scores = []
        found = self._fetch([self._topics.every("scores", "+")], ScoreMessage)
        for topic, message in found.items():
            try:
                check(message.score, message.records)
                scores.append(message.score)
            except RecordError as error:
                log.warn(__name__, messages.dropped(topic, error))
        return [score for score in scores if score.id not in deleted]

    def order(self, cabinets: list[str], key: str, value: object, withdrawn: bool = False) -> None:
        """Leave an order to set `key` to `value`, or a withdrawal, for these cabinets or "all"."""
        earlier = (order.number for (_, each), order in self.orders().items() if each == key)
        number = 1 + max(earlier, default=0)
        for cabinet in cabinets:
            message = OrderMessage(os.urandom(6).hex(), value, time.time(), number, withdrawn)
            self._publish(self._topics.control(cabinet, key), message)

    def delete_score(self, score: str) -> None:
        self._publish(self._topics.control(messages.DELETED, score), Deletion(True))

    def forget(self, cabinet: str) -> int:
        """Clear a cabinet's messages and its orders from the broker, and return their number."""
        own = self._topics.cabinet("+", cabinet, "#"), self._topics.control(cabinet, "+")
        topics = self._retained([*own])
        for topic in topics:
            self._publish(topic, None)
        return len(topics)

    def close(self) -> None:
        self._connection.close()


def _is_stale(report: Report) -> bool:
    """Return whether a report's time fails to show that it was sent in the last half hour."""
    now = datetime.now(UTC)
    return not (report.time and report.time_known and abs(now - report.time) < _SILENCE)


def _with_rivals(card: Card, accounts: list[str]) -> Card:
    """Add a fault to a card if several accounts report its id. It still counts only once."""
    if len(accounts) == 1:
        return card
    fault = f"Several accounts report it: {', '.join(sorted(accounts))}."
    return replace(card, report=replace(card.report, faults=[*card.report.faults, fault]))
