"""Rows of scores with as much of each name as the operator allows."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from kiosk.model.scores.rush import RushScore
from kiosk.model.scores.tables import Score
from kiosk.ui.toolkit import Toolkit

_Row = TypeVar("_Row", bound=Score | RushScore)


def discreet(ui: Toolkit, rows: Iterable[_Row]) -> list[_Row]:
    return [replace(row, name=ui.shown_name(row.name)) for row in rows]
