"""Values that the cabinet writes into the operator's file."""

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
    "[network]\ncountry = 'GB'\n[[panel]]\nport = 'a'",
]


@given(st.sampled_from(LAYOUTS), st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_any_name_is_read_back_as_it_was_given_and_the_other_lines_stay(text, name):
    edited = with_values(text, {"network.wifi": name})
    (table,) = (value for key, value in parse(edited).items() if key.lower() == "network")
    assert {key.lower(): value for key, value in table.items()}["wifi"] == name
    assert {line for line in text.split("\n") if "old" not in line} <= {*edited.split("\n")}


@pytest.mark.parametrize("text", ["[network", "network = {country = 'GB'}"])
def test_a_file_that_a_line_cannot_change_is_refused(text):
    with pytest.raises(ValueError, match="cannot take"):
        with_values(text, {"network.wifi": "new"})
