"""The operator's connection to the broker, to read the fleet's reports and to leave orders."""

import os
import time
from collections import defaultdict
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import RecordError
from hw.reactor import Reactor
from kiosk import log
from kiosk.links.fleet import messages
from kiosk.links.fleet.connection import BrokerError, Connection
from kiosk.links.fleet.messages import Deletion, OrderMessage, Presence, ScoreMessage, Topics
from kiosk.model.fleet.link_folder import LinkState
from kiosk.model.fleet.scores import FleetScore, check
from kiosk.model.fleet.snapshot import Report
from kiosk.settings.operator import ORDERABLE, FleetSettings

_PATIENCE = 10  # seconds of silence from the broker before giving up
_BATCH = 200  # reports at a time, as a broker drops what it cannot send at once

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

    def reports(self) -> list[tuple[Report, bool]]:
        """Return each cabinet's latest report, and whether the cabinet is online."""
        present = self._fetch([self._topics.every("online")], Presence)
        states = [topic.removesuffix("online") + "state" for topic in self._heard]
        claims = defaultdict(list)
        for first in range(0, len(states), _BATCH):
            for topic, report in self._fetch(states[first : first + _BATCH], Report).items():
                _, account, cabinet, _ = messages.levels(topic)
                presence = present.get(topic.removesuffix("state") + "online", Presence(False))
                claims[cabinet].append((replace(report, cabinet=cabinet), presence.online, account))
        return [*map(_choose_report, claims.values())]

    def orders(self) -> dict[tuple[str, str], OrderMessage]:
        """Return the orders on the broker, by addressee (a cabinet's id or "all") and key."""
        found = self._fetch([self._topics.control("+", key) for key in ORDERABLE], OrderMessage)
        return {(to, key): found[each] for each in found for _, to, key in [messages.levels(each)]}

    def scores(self) -> list[FleetScore]:
        """Return the fleet's scores that a replay confirms and that have not been deleted."""
        deletions = self._fetch([self._topics.control(messages.DELETED, "+")], Deletion)
        deleted, scores = {messages.levels(topic)[2] for topic in deletions}, []
        found = self._fetch([self._topics.every("scores", "+")], ScoreMessage)
        for topic, message in found.items():
            try:
                check(message.score, message.records)
                scores.append(message.score)
            except RecordError as error:
                log.warn(__name__, messages.dropped(topic, error))
        return [score for score in scores if score.id not in deleted]

    def order(self, cabinet: str, key: str, value: object) -> None:
        """Leave an order to set `key` to `value`, for one cabinet or for "all"."""
        message = OrderMessage(os.urandom(6).hex(), value, time.time())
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


def _choose_report(claims: list[tuple[Report, bool, str]]) -> tuple[Report, bool]:
    """Choose one of a cabinet's reports, and return it with whether it is online.

    Each claim is a report, whether its sender is online, and the sender's account. There are
    several if the cabinet has had two accounts or another poses as it, but it must count once. An
    online claim wins, then the latest, and a fault is added that lists the accounts.
    """
    report, online, _ = max(claims, key=lambda c: (c[1], c[0].time.timestamp() if c[0].time else 0))
    if len(claims) > 1:
        accounts = ", ".join(sorted(account for _, _, account in claims))
        report = replace(
            report, faults=[*report.faults, f"Several accounts report it: {accounts}."]
        )
    return report, online
