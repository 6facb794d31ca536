"""Values that the cabinet writes into the operator's file."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.settings.editing import with_values
from kiosk.settings.syntax import parse

LAYOUTS = [
    "",
    "# [network]\n# wifi = 'example'",
    "[ Network ] # ours\nWIFI = 'old'\n[coins]\nper_game = 1",
    "network.wifi = 'old'\n",
    "[coins]\n# [network]\nper_game = 1",
    "[network]\ncountry = 'GB'\n[[panel]]\nport = 'a'",
]


@given(st.sampled_from(LAYOUTS), st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_any_name_is_read_back_as_it_was_given_and_the_other_lines_stay(text, name):
    edited = with_values(text, {"network.wifi": name})
    (table,) = (value for key, value in parse(edited).items() if key.lower() == "network")
    assert {key.lower(): value for key, value in table.items()}["wifi"] == name
    assert {line for line in text.split("\n") if not re.search(r"old|^# \[", line)} <= {
        *edited.split("\n")
    }


@pytest.mark.parametrize("text", ["[network", "network = {country = 'GB'}"])
def test_a_file_that_a_line_cannot_change_is_refused(text):
    with pytest.raises(ValueError, match="cannot take"):
        with_values(text, {"network.wifi": "new"})


def test_the_example_files_advice_still_holds_after_values_have_been_written():
    example = (Path(__file__).parents[3] / "docs/cabinet.example.toml").read_text()
    text = with_values(example, {"cabinet.time_zone": "UTC", "network.wifi": "Home"})
    text = text.replace("# [cabinet]\n", "[cabinet]\n").replace("# first_game", "first_game")
    assert parse(text) == {
        "cabinet": {"time_zone": "UTC", "first_game": "pyramid"},
        "network": {"wifi": "Home"},
    }


def test_a_heading_behind_a_hash_does_not_take_another_tables_keys():
    text = with_values("[coins]\n# [network]\nper_game = 1", {"network.wifi": "Home"})
    assert parse(text) == {"coins": {"per_game": 1}, "network": {"wifi": "Home"}}
