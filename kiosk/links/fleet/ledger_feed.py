"""One link's part in keeping its cabinet's ledger on the broker.

Each series has a topic, and so has each month of its pages. Only what has changed is sent, so the
traffic does not grow with the years. Before it writes to a topic, the link reads what is there, so
that a restored card never overwrites the higher reading of the card that it replaces.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from kiosk.links.fleet.connection import Connection
from kiosk.links.fleet.messages import decode, encode
from kiosk.model.fleet.reconciling import Books, Page, merged

LEDGER, DAYS, UNDATED = "ledger", "days", "undated"  # levels of topics


def _parts(books: Books) -> dict[tuple[str, ...], Books]:
    """Split a ledger into its messages, by the last levels of their topics.

    A series' latest page goes with the series, so that a coin changes one small message.
    """
    books = merged(books)
    latest = {page.series: page for page in sorted(books.pages, key=lambda page: page.number)}
    months: dict[tuple[str, ...], list[Page]] = defaultdict(list)
    for page in books.pages:
        if page is not latest[page.series]:
            months[DAYS, page.day.isoformat()[:7] if page.day else UNDATED, page.series].append(
                page
            )
    parts = {levels: Books(pages=pages) for levels, pages in months.items()}
    for series in books.series:
        pages = [latest[series.id]] if series.id in latest else []
        parts[LEDGER, series.id] = Books([replace(series, at_reset={}, former=False)], pages)
    return parts


class LedgerFeed:
    """The sender of one cabinet's ledger, which knows what the broker has of it."""

    def __init__(self, topic_of: Callable[..., str]) -> None:
        """`topic_of` makes one of this cabinet's topics from its last levels."""
        self._topic_of = topic_of
        self._on_broker: dict[str, Books] = {}  # by topic, for those that have been asked about
        self._unconfirmed: set[str] = set()
        self._asking = False
        self.overtaken = ""  # this card's latest series, if the broker has a higher reading of it

    def begin(self) -> None:
        """Start on a new connection. The series are asked about again, but not the old months."""
        self._asking = False
        self._on_broker = {
            topic: books
            for topic, books in self._on_broker.items()
            if self._is_month(topic) and topic not in self._unconfirmed
        }

    def _is_month(self, topic: str) -> bool:
        return topic.startswith(self._topic_of(DAYS))

    def hear(self, topic: str, payload: bytes) -> None:
        """Note what the broker has on a topic. Raise ValueError if that is malformed."""
        if payload:
            self._on_broker[topic] = merged(decode(payload, Books))

    def send(self, connection: Connection, books: Books) -> bool:
        """Publish whatever the broker lacks, and return True; or else ask it, and return False."""
        parts = {self._topic_of(*levels): part for levels, part in _parts(books).items()}
        if unknown := [topic for topic in parts if topic not in self._on_broker]:
            self._ask(connection, unknown)
        if self._asking:
            return False
        latest = max(books.series, key=lambda series: series.number, default=None)
        for topic, ours in parts.items():
            theirs = self._on_broker[topic]
            both = merged(ours, theirs)
            if ours.series and both.series[0].meters == ours.series[0].meters:
                both = replace(both, pages=ours.pages)  # any other page is in its month by now
            elif latest and topic == self._topic_of(LEDGER, latest.id):
                self.overtaken = latest.id
            if merged(theirs, both) != theirs:
                self._publish(connection, topic, both)
        self._on_broker = {topic: self._on_broker[topic] for topic in parts}
        return True

    def _ask(self, connection: Connection, topics: list[str]) -> None:
        """Ask the broker for its messages on these topics."""
        self._on_broker |= dict.fromkeys(topics, Books())
        self._unconfirmed.update(topics)
        self._asking = True
        connection.subscribe(topics)
        connection.when_caught_up(partial(self._answered, topics), leaving=topics)

    def _answered(self, topics: list[str]) -> None:
        """Note that the broker has sent what it has on these topics.

        A broker that has none of our series has lost its data, so the months must be sent again.
        """
        self._asking = False
        self._unconfirmed.difference_update(topics)
        if not any(books.series for books in self._on_broker.values()):
            self._on_broker = dict.fromkeys(self._on_broker, Books())

    def _publish(self, connection: Connection, topic: str, books: Books) -> None:
        self._on_broker[topic] = books
        connection.publish(topic, encode(books))
        if self._is_month(topic):
            self._unconfirmed.add(topic)
            connection.when_caught_up(partial(self._unconfirmed.discard, topic))
