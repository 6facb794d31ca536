"""The document that holds calibrations and button mappings."""

import json

import pytest

from hw.inputs import codes as c
from hw.inputs.calibration import DeviceCalibration, calibration_in, with_calibrations
from kiosk.screens.devices.mapping import ROLES

BUTTONS = dict(zip(ROLES, range(c.BTN_BASE6, 0, -1), strict=False))


@pytest.mark.parametrize(
    "document", [7, [], {"a": 1}, {"a": {"matrix": [1]}}, {"a": {"buttons": {"x": 7}}}]
)
def test_a_damaged_document_counts_as_none(document):
    assert calibration_in(document, "a") == DeviceCalibration()
    assert [*with_calibrations(document, {"b": DeviceCalibration(buttons={"key 1": "up"})})] == [
        "b"
    ]


def test_a_role_of_a_later_release_counts_as_none_and_is_kept():
    document = {"a": {"buttons": {"x": "y"}, "lamps": 3}}
    assert calibration_in(document, "a") == DeviceCalibration()
    later = with_calibrations(document, {"b": DeviceCalibration(buttons={"key 1": "up"})})
    assert later["a"] == document["a"]


def test_the_document_stays_small_by_forgetting_the_oldest():
    document, mapping = (
        None,
        DeviceCalibration(buttons={f"key {code}": role for role, code in BUTTONS.items()}),
    )
    for number in range(40):
        document = with_calibrations(document, {f"device {number}": mapping})
    assert len(json.dumps(document, separators=",:")) < 3000
    assert calibration_in(document, "device 39") == mapping
