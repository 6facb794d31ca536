"""The results of the calibration and mapping screens: a JSON document keyed by device identity."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

import msgspec

from hw.settings import Matrix, Role

MOST_BYTES = 2800
_ROLES = get_args(Role)


class DeviceCalibration(msgspec.Struct, frozen=True, omit_defaults=True):
    """One device's touch matrix, or the role of each of its switches."""

    matrix: Matrix | None = None
    buttons: dict[str, str] = {}


def _stored(document: object, identity: str) -> DeviceCalibration | None:
    """Return a device's entry in the document, or None if it is missing or invalid."""
    if identity and isinstance(document, dict) and identity in document:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(document[identity], DeviceCalibration)
    return None


def calibration_in(document: object, identity: str) -> DeviceCalibration:
    """Return a device's calibration, or an empty one if its entry is missing or invalid.

    Roles that this release does not know, because a later one added them, are left out.
    """
    if not (stored := _stored(document, identity)):
        return DeviceCalibration()
    buttons = {switch: role for switch, role in stored.buttons.items() if role in _ROLES}
    return DeviceCalibration(stored.matrix, buttons)


def with_calibrations(document: object, new: Mapping[str, DeviceCalibration]) -> dict[str, Any]:
    """Return a copy of the document with the `new` calibrations in it.

    An empty calibration removes its device's entry. While the document is larger than MOST_BYTES,
    the device that was set up longest ago is forgotten.
    """
    earlier = document if isinstance(document, dict) else {}
    kept = {each: earlier[each] for each in earlier if each not in new and _stored(earlier, each)}
    kept |= {each: found for each, found in new.items() if found != DeviceCalibration()}
    while len(text := msgspec.json.encode(kept)) > MOST_BYTES:
        del kept[next(iter(kept))]
    return msgspec.json.decode(text, type=dict)
