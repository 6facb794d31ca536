"""What the calibration and mapping screens have taught: a JSON document, by device identity."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from hw.settings import Matrix, Role

MOST_BYTES = 2800


class Lesson(msgspec.Struct, frozen=True, omit_defaults=True):
    matrix: Matrix | None = None
    buttons: dict[str, Role] = {}


def lesson_in(document: object, identity: str) -> Lesson:
    """One that is not valid counts as none."""
    if identity and isinstance(document, dict) and identity in document:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(document[identity], Lesson)
    return Lesson()


def with_lessons(document: object, lessons: Mapping[str, Lesson]) -> dict[str, Any]:
    """A new document. If there is no room, the device that was taught longest ago is forgotten."""
    earlier = document.keys() if isinstance(document, dict) else ()
    every = {each: lesson_in(document, each) for each in earlier if each not in lessons}
    kept = {each: lesson for each, lesson in (every | dict(lessons)).items() if lesson != Lesson()}
    while len(text := msgspec.json.encode(kept)) > MOST_BYTES:
        del kept[next(iter(kept))]
    return msgspec.json.decode(text, type=dict)
