"""The topics of a fleet, and the messages on them. All but a call are retained JSON."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from kiosk.model.fleet.scores import FleetScore

VERSION = 1  # raise this only for a change that an older cabinet would misread
LONGEST = 65536  # bytes in a payload
ALL, DELETED, CALL = "all", "deleted", "call"  # in place of a cabinet's id, under `control`
CABINET_ID = r"^[0-9a-f]{12}\Z"
SCORE_ID = r"^[0-9a-f]{12}-[0-9a-f]{8}\Z"

_T = TypeVar("_T")


class Topics:
    """The builder of one fleet's topic names."""

    def __init__(self, fleet: str) -> None:
        self._root = f"solitaire/{fleet}"

    def cabinet(self, account: str, cabinet: str, *rest: str) -> str:
        """Return the topic `rest` of one cabinet.

        The account comes before the cabinet's id, because a broker's access list can go only by the
        account.
        """
        return "/".join([self._root, "cabinets", account or "-", cabinet, *rest])

    def every(self, *rest: str) -> str:
        """Return a filter that matches the topic `rest` of every cabinet."""
        return self.cabinet("+", "+", *rest)

    def control(self, to: str, key: str) -> str:
        """Return the topic of an order, a deletion or a call. `to` is an id, or else the kind."""
        return f"{self._root}/control/{to}/{key}"


def levels(topic: str) -> list[str]:
    """Return the levels of a topic that follow the fleet's name."""
    return topic.split("/")[2:]


class Presence(Struct):
    """A message that says whether a cabinet's link is connected."""

    online: bool


class ScoreMessage(Struct):
    """A high score, with the game records by which others can check it."""

    score: FleetScore
    records: list[dict[str, Any]]


class OrderMessage(Struct):
    """The operator's order to change a setting. The topic names the setting."""

    id: Annotated[str, Meta(max_length=40)]
    value: Any
    time: Annotated[float, Meta(ge=0, lt=2**37)]  # only an earlier release goes by it
    number: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # above that of each earlier order for the key
    withdrawn: bool = False


class Deletion(Struct):
    """The operator's order to delete a high score. The topic names the score."""

    deleted: bool


class _Versioned(Struct):
    v: int


def encode(message: Struct) -> bytes:
    """Return a message as JSON, with the protocol's version added."""
    return msgspec.json.encode({"v": VERSION, **msgspec.to_builtins(message)})


def decode(payload: bytes, kind: type[_T]) -> _T:
    """Decode a payload as a `kind`. Raise ValueError, with the reason, if it is invalid."""
    if len(payload) > LONGEST:
        raise ValueError(f"it is over {LONGEST} bytes")
    try:
        if msgspec.json.decode(payload, type=_Versioned).v > VERSION:
            raise ValueError("it is from a newer version")
        return msgspec.json.decode(payload, type=kind)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def dropped(topic: str, cause: object) -> str:
    """Return the log line for a dropped message.

    The topic and the cause may contain anything, so both are shortened and escaped.
    """
    return f"dropped a message on {topic[:160]!r}: {repr(str(cause)[:160])[1:-1]}"
