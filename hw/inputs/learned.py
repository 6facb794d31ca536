"""What the calibration and mapping screens have taught, by each device's identity."""

from contextlib import suppress
from typing import Any

import msgspec

from hw.settings import Matrix, Role

MOST_BYTES = 2800


class Lesson(msgspec.Struct, frozen=True, omit_defaults=True):
    matrix: Matrix | None = None
    buttons: dict[str, Role] = {}


class Learned:
    def __init__(self, document: object = None) -> None:
        """Whatever part of the document is not valid is left out."""
        self._lessons: dict[str, Lesson] = {}
        for identity, lesson in document.items() if isinstance(document, dict) else ():
            with suppress(msgspec.ValidationError):
                self._lessons[identity] = msgspec.convert(lesson, Lesson)

    def of(self, identity: str) -> Lesson:
        return self._lessons.get(identity) or Lesson()

    def teach(self, identity: str, **changes: Any) -> None:
        """When there is no more room, the device that was taught longest ago is forgotten."""
        lesson = msgspec.structs.replace(self._lessons.pop(identity, Lesson()), **changes)
        if lesson != Lesson():
            self._lessons[identity] = lesson
        while len(msgspec.json.encode(self._lessons)) > MOST_BYTES:
            del self._lessons[next(iter(self._lessons))]

    def document(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self._lessons), type=dict)
