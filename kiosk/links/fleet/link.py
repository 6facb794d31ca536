"""The link between one cabinet's data folder and its fleet's broker."""

import re
from functools import partial
from math import inf
from random import Random

from msgspec.structs import replace

from hw.reactor import Reactor
from kiosk import log
from kiosk.links.fleet import messages
from kiosk.links.fleet.allowance import Allowance
from kiosk.links.fleet.connection import BrokerError, Connection
from kiosk.links.fleet.exchange import Exchange
from kiosk.links.fleet.ledger_feed import DAYS, LEDGER, LedgerFeed
from kiosk.links.fleet.messages import Deletion, OrderMessage, Presence, Topics, decode, encode
from kiosk.model.fleet.link_folder import LinkFolder, LinkState, Order, UnreadableStoreError
from kiosk.model.fleet.snapshot import Report, same_but_for_time
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.operator.settings import ordered_value
from kiosk.settings.operator import ORDERABLE, FleetSettings

TICK = 0.5  # seconds between the calls of `tick`
SECONDS_PER_REPORT = 90  # the least average interval between reports, once a burst is over
_FIRST_RETRY, _LAST_RETRY = 1, 60  # seconds before reconnecting; the wait doubles each time
_RETRY_WHEN_REFUSED = 300  # each try costs a handshake, and only a person can mend the cause
_REFUSALS = LinkState.BAD_CERTIFICATE, LinkState.BAD_LOGIN, LinkState.NOT_ALLOWED
_STEADY = 60  # seconds for which a connection must last before the retries are quick again
_HEARTBEAT = 900  # seconds after which a report is sent even if nothing has changed
# A link waits up to this many seconds before it sends its scores, so that links that connect
# together hear of each other's scores first.
_BACKLOG_SPREAD = 2
_CONFIRM_WITHIN = 2 * _LAST_RETRY  # seconds for the other links to send their scores again
_MOST_DELETED = 5000


class Link:
    """One cabinet's link to its fleet, which sends reports and scores and receives orders.

    Reports hold totals and never increments, so a lost or repeated message does no harm.
    """

    def __init__(
        self,
        settings: FleetSettings,
        link_folder: LinkFolder,
        reactor: Reactor,
        clock: MonotonicClock,
    ) -> None:
        self._settings, self._link_folder, self._reactor = settings, link_folder, reactor
        self._clock, self._chance = clock, Random()
        self._topics, self._cabinet = Topics(settings.name), link_folder.snapshot.cabinet
        self._own = partial(self._topics.cabinet, settings.user, self._cabinet)
        self._exchange = Exchange(partial(self._own, "scores"), link_folder.inbox.scores)
        self._feed = LedgerFeed(self._own)
        self._retained_orders: dict[str, OrderMessage] = {}  # by topic, while connecting
        self._connection: Connection | None = None
        self._retry_at, self._retry_after, self._up_since = -inf, _FIRST_RETRY, inf
        self._reports, self._complaints = Allowance(60, SECONDS_PER_REPORT), Allowance(100, 10)
        self._sent: Report | None = None
        self._sent_at, self._share_at, self._trouble = -inf, inf, ""
        self._may_report = False  # the rate limit has allowed a report that is yet to be sent
        self._set_state(LinkState.CONNECTING)

    @property
    def state(self) -> LinkState:
        return self._link_folder.inbox.state

    def _change(self, **changes: object) -> None:
        """Change these fields of the inbox, which the link writes for the game to read."""
        self._link_folder.inbox = replace(self._link_folder.inbox, **changes)

    def _set_state(self, state: LinkState, detail: str = "") -> None:
        """Record and log the connection's state, if it has changed."""
        if (state, detail) != (self.state, self._link_folder.inbox.detail):
            self._change(state=state, detail=detail)
            log.warn(__name__, state.value.format(detail))

    def tick(self) -> None:
        """Do whatever is due: update the data folder, connect, report or share scores."""
        self._sync_folder()
        now, connection = self._clock(), self._connection
        if not connection:
            if now >= self._retry_at:
                self._connect()
            return
        connection.tick()
        if connection.error:
            self._lose(connection.error)
        elif now >= self._up_since:
            self._report(connection)
            if now >= self._up_since + _CONFIRM_WITHIN:
                self._exchange.forget_unconfirmed()
            if now >= self._share_at:
                self._share_at = now + _HEARTBEAT
                self._share_scores(connection)

    def _share_scores(self, connection: Connection) -> None:
        """Publish this cabinet's best scores if the operator allows it, and withdraw any others."""
        snapshot, deleted = self._link_folder.snapshot, self._link_folder.inbox.deleted
        scores = snapshot.scores() if self._settings.share_scores else {}
        own = {score: deals for score, deals in scores.items() if score.id not in deleted}
        self._exchange.send(connection, own, snapshot.today)

    def _sync_folder(self) -> None:
        """Reread the store if it has changed, and save the inbox.

        If the disk fails, the broker keeps the last totals that were read whole.
        """
        if self._exchange.others != self._link_folder.inbox.scores:
            self._change(scores=self._exchange.others)
            self._share_soon()
        try:
            if self._link_folder.refresh():
                self._share_soon()
            self._link_folder.save()
            self._trouble = ""
        except (OSError, UnreadableStoreError) as error:
            if self._trouble != (trouble := f"The link cannot use the data folder: {error}"):
                self._trouble = trouble
                log.warn(__name__, trouble)

    def _share_soon(self) -> None:
        """Schedule the sending of scores for the next tick, or just after a new connection."""
        if self._clock() >= self._up_since + _BACKLOG_SPREAD:
            self._share_at = -inf
        else:
            self._share_at = min(self._share_at, self._up_since + _BACKLOG_SPREAD)

    # The connection

    def _connect(self) -> None:
        will = self._own("online"), encode(Presence(False))
        connection = self._connection = Connection(self._settings, self._reactor, self._hear, will)
        connection.when_accepted(partial(self._subscribe, connection))
        if connection.error:
            self._lose(connection.error)

    def _subscribe(self, connection: Connection) -> None:
        """Subscribe to the fleet's topics, and announce that this cabinet is online."""
        self._exchange.begin()
        self._feed.begin()
        self._retained_orders = {}
        addressees = [messages.DELETED, *[messages.ALL, self._cabinet] * self._settings.control]
        connection.subscribe([self._topics.control(to, "+") for to in addressees])
        connection.subscribe([self._topics.control(messages.CALL, self._cabinet)])
        connection.subscribe([self._topics.every("scores", "+")])
        connection.subscribe([self._own("online"), self._own("state")], own_too=False)
        connection.publish(self._own("online"), encode(Presence(True)))
        connection.when_caught_up(partial(self._come_up, connection))

    def _come_up(self, connection: Connection) -> None:
        """Start reporting, now that the broker has sent all its retained messages."""
        self._up_since, self._sent = self._clock(), None
        self._share_at = self._up_since + self._chance.uniform(0, _BACKLOG_SPREAD)
        self._take_retained_orders()
        self._set_state(LinkState.CONNECTED)
        self._report(connection)

    def _lose(self, error: BrokerError) -> None:
        """Close a failed connection, and schedule a retry with randomised exponential backoff."""
        self.close()
        if self._clock() >= self._up_since + _STEADY:
            self._retry_after = _FIRST_RETRY
        longest = _RETRY_WHEN_REFUSED if error.state in _REFUSALS else _LAST_RETRY
        wait = min(self._retry_after, longest)
        self._retry_at = self._clock() + self._chance.uniform(wait / 2, wait)
        self._retry_after, self._up_since = 2 * wait, inf
        self._set_state(error.state, error.detail)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _report(self, connection: Connection) -> None:
        """Publish the ledger and then the report, if that has changed or is stale.

        A rate limit applies.
        """
        now, report = self._clock(), self._link_folder.snapshot.report()
        report = replace(report, running=self._link_folder.game_is_running)
        if self._trouble:
            report = replace(report, faults=[*report.faults, self._trouble])
        stale = not self._sent or now >= self._sent_at + _HEARTBEAT
        changed = self._sent and not same_but_for_time(report, self._sent)
        self._may_report = self._may_report or bool((stale or changed) and self._reports.take(now))
        if self._may_report and self._feed.send(connection, self._link_folder.books):
            self._sent, self._sent_at, self._may_report = report, now, False
            self._change(overtaken=self._feed.overtaken)
            connection.publish(self._own("online"), encode(Presence(True)))
            connection.publish(self._own("state"), encode(report))

    # What comes in

    def _hear(self, topic: str, payload: bytes, old: bool) -> None:
        """Handle a message from the broker, and drop it if it is invalid. `old` means retained."""
        try:
            match messages.levels(topic):
                case ["cabinets", _, _, "scores", _]:
                    today, deleted = (
                        self._link_folder.snapshot.today,
                        self._link_folder.inbox.deleted,
                    )
                    self._exchange.hear(topic, payload, today, deleted)
                case ["cabinets", _, _, part, *_] if part in (LEDGER, DAYS):
                    self._feed.hear(topic, payload)
                case ["control", messages.CALL, _] if self._connection:
                    self._connection.publish(self._own("online"), encode(Presence(True)))
                case ["cabinets", *_] if not old:  # such as the will of our last connection
                    self._sent = None
                    decode(payload, Presence if topic == self._own("online") else Report)
                case ["control", messages.DELETED, score] if payload:
                    self._hear_deletion(score, decode(payload, Deletion))
                case ["control", _, key] if payload:
                    self._hear_order(topic, key, decode(payload, OrderMessage))
        except ValueError as error:
            if self._complaints.take(self._clock()):
                log.warn(__name__, messages.dropped(topic, error))

    def _hear_deletion(self, score: str, message: Deletion) -> None:
        """Record that the fleet's operator has deleted the score with this id."""
        deleted = self._link_folder.inbox.deleted
        if message.deleted and re.match(messages.SCORE_ID, score) and score not in deleted:
            self._change(deleted=[*deleted, score][-_MOST_DELETED:])
            self._exchange.drop([score])
            self._share_soon()

    def _hear_order(self, topic: str, key: str, message: OrderMessage) -> None:
        """Take an order, or hold it until all have come if the link is still connecting.

        Raise ValueError if a fleet may not give this order.
        """
        if not message.withdrawn:
            ordered_value(key, message.value)
        elif key not in ORDERABLE:
            raise ValueError("a fleet may not set that")
        if self._up_since == inf:
            self._retained_orders[topic] = message
        else:
            self._take_order(topic, message)

    def _take_retained_orders(self) -> None:
        """Take the orders that the broker had waiting, in the order of their numbers.

        An earlier release's orders have no numbers. Of those, one that was obeyed stays the last.
        """
        obeyed = {id_ for id_, _ in self._link_folder.snapshot.operator.orders.values()}
        waiting = self._retained_orders
        for topic in sorted(waiting, key=lambda t: (waiting[t].number, waiting[t].id in obeyed)):
            self._take_order(topic, waiting[topic])

    def _take_order(self, topic: str, message: OrderMessage) -> None:
        """Put an order last in the inbox, unless it is there already."""
        orders = {**self._link_folder.inbox.standing_orders}
        held = orders.pop(topic, None)
        if not held or held.id != message.id:
            order = Order(message.id, messages.levels(topic)[2], message.value, message.withdrawn)
            self._change(standing_orders=orders | {topic: order})
