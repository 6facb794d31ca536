"""One connection to the broker: paho's client, run by a reactor."""

import os
import socket
import ssl
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from hw.reactor import Reactor
from kiosk.model.fleet.link_folder import LinkState
from kiosk.settings.operator import FleetSettings

KEEPALIVE = 60  # seconds; the broker sends the will after a silence 1.5 times this long
_LARGEST_PACKET = 2**24  # bytes; the broker does not deliver larger packets
_BAD_LOGIN = 0x86, 0x87  # MQTT's reason codes
_NO_TOPIC = "solitaire/nothing"


class BrokerError(Exception):
    """A failure of the connection to the broker, with the link state that describes it."""

    def __init__(self, state: LinkState, detail: str = "") -> None:
        super().__init__(state.value.format(detail))
        self.state, self.detail = state, detail


def _cause(error: Exception) -> str:
    """Return a short description of a socket or TLS error."""
    words = getattr(error, "verify_message", "") or getattr(error, "strerror", "") or str(error)
    return words.rstrip(".")[:120]


def _properties(packet: int, **values: int) -> Properties:
    """Return MQTT properties with these values, for a packet of this type."""
    properties = Properties(packet)  # type: ignore[no-untyped-call]
    for name, value in values.items():
        setattr(properties, name, value)
    return properties


class Connection:
    """A connection to the broker, which never reconnects.

    After a failure, `error` says why, and the methods do nothing.
    """

    def __init__(
        self,
        settings: FleetSettings,
        reactor: Reactor,
        hear: Callable[[str, bytes, bool], object],
        will: tuple[str, bytes] | None = None,
    ) -> None:
        """Connect to the broker, and set `error` if that fails.

        `hear` is called with each message's topic and payload, and whether it is an old, retained
        message. `will` is the topic and payload that the broker publishes when the connection ends.
        """
        self._reactor, self._hear, self._descriptor = reactor, hear, -1
        self.error: BrokerError | None = None
        self._deferred: deque[Callable[[], object]] = deque()  # to be called once paho has returned
        # Callbacks by the id of the request that they wait for. None is the connection itself.
        self._awaited: dict[int | None, Callable[[], object]] = {}
        # The client id is random, as any account could take a known id and disconnect its holder.
        name = f"solitaire-{os.urandom(6).hex()}"
        client = self._client = Client(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5)
        client.on_connect, client.on_disconnect = self._on_connect, self._on_disconnect
        client.on_message, client.on_publish = self._on_message, self._on_publish
        client.on_unsubscribe = self._on_unsubscribe
        client.max_inflight_messages_set(0)
        if will:
            client.will_set(*will, qos=1, retain=True)
        try:
            self._connect(settings)
        except BrokerError as error:
            self.error = error

    def _connect(self, settings: FleetSettings) -> None:
        """Open the socket and ask to log in. Raise BrokerError if the socket cannot be opened."""
        client, address = self._client, urlsplit(settings.broker)
        secure = address.scheme == "mqtts"
        if settings.user:
            client.username_pw_set(settings.user, settings.password or None)
        try:
            if secure:
                client.tls_set_context(ssl.create_default_context(cafile=settings.ca or None))
        except (OSError, ValueError) as error:
            raise BrokerError(LinkState.NO_CA, _cause(error)) from None
        limit = _properties(PacketTypes.CONNECT, MaximumPacketSize=_LARGEST_PACKET)
        try:
            port = address.port or (8883 if secure else 1883)
            client.connect(address.hostname or "", port, KEEPALIVE, properties=limit)
        except ssl.SSLCertVerificationError as error:
            raise BrokerError(LinkState.BAD_CERTIFICATE, _cause(error)) from None
        except socket.gaierror:
            raise BrokerError(LinkState.UNKNOWN_HOST) from None
        except (OSError, ValueError) as error:
            raise BrokerError(LinkState.UNREACHABLE, _cause(error)) from None
        self._watch()

    def _fail(self, state: LinkState, detail: str = "") -> None:
        """Record a failure, unless an earlier one is recorded."""
        self.error = self.error or BrokerError(state, detail)

    def _on_connect(self, _: Client, __: Any, flags: Any, reason: ReasonCode, more: Any) -> None:
        if reason.value in _BAD_LOGIN:
            self._fail(LinkState.BAD_LOGIN)
        elif reason.is_failure:
            self._fail(LinkState.UNREACHABLE, str(reason))
        elif then := self._awaited.pop(None, None):
            self._deferred.append(then)

    def _on_disconnect(self, *_: Any) -> None:
        self._fail(LinkState.LOST)

    def _on_message(self, _: Client, __: Any, message: MQTTMessage) -> None:
        payload = bytes(message.payload)
        self._deferred.append(partial(self._hear, message.topic, payload, message.retain))

    def _on_publish(self, _: Client, __: Any, mid: int, reason: ReasonCode, more: Any) -> None:
        if reason.is_failure:
            self._fail(LinkState.NOT_ALLOWED)

    def _on_unsubscribe(self, _: Client, __: Any, mid: int, *more: Any) -> None:
        if then := self._awaited.pop(mid, None):
            self._deferred.append(then)

    def _watch(self) -> None:
        """Have the reactor watch the socket, or stop watching if the connection has failed."""
        link = self._client.socket()
        if link and not self.error:
            self._descriptor = link.fileno()
            self._reactor.watch(self._descriptor, self._serve, write=self._client.want_write())
            return
        self._fail(LinkState.LOST)
        if self._descriptor >= 0:
            self._reactor.forget(self._descriptor)
            self._descriptor = -1

    def _serve(self) -> None:
        """Let paho write and read, then run the callbacks that were deferred meanwhile."""
        self._client.loop_write()
        self._client.loop_read()
        while isinstance(link := self._client.socket(), ssl.SSLSocket) and link.pending():
            self._client.loop_read()
        self._watch()
        while self._deferred and not self.error:
            self._deferred.popleft()()

    def tick(self) -> None:
        """Keep the connection alive, and notice a silent broker. Call this every second."""
        if not self.error:
            self._client.loop_misc()
            self._watch()

    def when_accepted(self, then: Callable[[], object]) -> None:
        """Call `then` once the broker has accepted the connection."""
        self._awaited[None] = then

    def subscribe(self, topics: list[str], own_too: bool = True) -> None:
        """Subscribe to topics. If `own_too` is false, leave out this connection's own messages.

        The subscription is at QoS 0, because at QoS 1 Mosquitto silently sends only a thousand
        retained messages.
        """
        if not self.error:
            options = SubscribeOptions(qos=0, noLocal=not own_too)
            self._client.subscribe([(topic, options) for topic in topics])
            self._watch()

    def when_caught_up(self, then: Callable[[], object], leaving: list[str] | None = None) -> None:
        """Call `then` once the broker has answered all earlier requests, retained messages too.

        MQTT has no signal for that, so this sends an unsubscribe request, which the broker answers
        in turn. The request names the topics in `leaving`, or else an unused topic.
        """
        if not self.error:
            self._awaited[self._client.unsubscribe(leaving or _NO_TOPIC)[1]] = then
            self._watch()

    def publish(self, topic: str, payload: bytes, expires: int = 0) -> None:
        """Publish a message that is retained for `expires` seconds, or for ever if that is 0.

        An empty payload clears the topic.
        """
        if not self.error:
            life = _properties(PacketTypes.PUBLISH, MessageExpiryInterval=expires)
            self._client.publish(topic, payload, 1, True, life if expires else None)
            self._watch()

    def call(self, topic: str) -> None:
        """Send an empty message that is not retained. It is no error if the broker refuses it."""
        if not self.error:
            self._client.publish(topic, b"")
            self._watch()

    def close(self) -> None:
        """Close the socket without sending DISCONNECT, so that the broker sends the will."""
        self._fail(LinkState.STOPPED)
        self._watch()
        if link := self._client.socket():
            link.close()
