"""The topics of a fleet, and the messages on them. All are retained, and all are JSON."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from kiosk.model.fleet.scores import FleetScore

VERSION = 1  # it goes up only for a change that an earlier cabinet would misread
LONGEST = 65536  # bytes
ALL, DELETED = "all", "deleted"  # in place of a cabinet's id, under `control`
CABINET_ID = r"^[0-9a-f]{12}\Z"
SCORE_ID = r"^[0-9a-f]{12}-[0-9a-f]{8}\Z"

_T = TypeVar("_T")


class Topics:
    def __init__(self, fleet: str) -> None:
        self._root = f"solitaire/{fleet}"

    def cabinet(self, account: str, cabinet: str, *rest: str) -> str:
        """The account comes first, as that is all that a broker's access list can go by."""
        return "/".join([self._root, "cabinets", account or "-", cabinet, *rest])

    def every(self, *rest: str) -> str:
        return self.cabinet("+", "+", *rest)

    def control(self, to: str, key: str) -> str:
        return f"{self._root}/control/{to}/{key}"


def levels(topic: str) -> list[str]:
    """Those below the fleet's name."""
    return topic.split("/")[2:]


class Presence(Struct):
    online: bool


class ScoreMessage(Struct):
    score: FleetScore
    records: list[dict[str, Any]]


class OrderMessage(Struct):
    id: Annotated[str, Meta(max_length=40)]
    value: Any
    time: Annotated[float, Meta(ge=0, lt=2**37)]


class Deletion(Struct):
    deleted: bool


class _Versioned(Struct):
    v: int


def encode(message: Struct) -> bytes:
    return msgspec.json.encode({"v": VERSION, **msgspec.to_builtins(message)})


def decode(payload: bytes, kind: type[_T]) -> _T:
    """Raises ValueError, with the reason."""
    if len(payload) > LONGEST:
        raise ValueError(f"it is over {LONGEST} bytes")
    try:
        if msgspec.json.decode(payload, type=_Versioned).v > VERSION:
            raise ValueError("it is from a newer version")
        return msgspec.json.decode(payload, type=kind)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def dropped(topic: str, cause: object) -> str:
    """A line for the log. Both parts may have anything in them."""
    return f"dropped a message on {topic[:160]!r}: {repr(str(cause)[:160])[1:-1]}"
