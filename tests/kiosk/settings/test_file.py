"""The operator's file, as people write it."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import fields

from hw.settings import DeviceRule, DisplaySettings, InputSettings, PanelSettings
from kiosk.commands.config import load
from kiosk.settings.operator import Config
from tools.example_config import example

EXAMPLE = (Path(__file__).parents[3] / "docs/cabinet.example.toml").read_text()
UNCOMMENTED = re.sub(r"^# (?=\[|\w+ =| +#)", "", EXAMPLE, flags=re.M)
GOOD = '[cabinet]\npublic = true\n[display]\nscaling = "fit"\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "cabinet.toml"

    def read(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        config, problems = load(path)
        return config, [str(problem) for problem in problems]

    return read


def test_the_example_shows_the_defaults(read):
    assert read(EXAMPLE) == (Config(), [])


def test_the_example_is_what_the_declarations_give():
    assert example() == EXAMPLE


def test_the_examples_comments_are_right_too_and_no_key_is_missing(read):
    config, problems = read(UNCOMMENTED)
    assert not problems
    assert config.panel[1].pins["coin"] == 9
    tables = [field.type for field in fields(Config)][:3]
    for table in *tables, DisplaySettings, InputSettings, DeviceRule, PanelSettings:
        for name in {field.name for field in fields(table)} - {"layout"}:
            assert re.search(rf"^({name} =|\[\w+\.{name}\])", UNCOMMENTED, re.M), name


def test_it_reads_the_same_from_notepad(read):
    assert read(UNCOMMENTED.replace("\n", "\r\n").encode("utf-8-sig")) == read(UNCOMMENTED)
    assert read(f"# Größe\n{GOOD}".encode("cp1252")) == read(GOOD)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"rotaton = 90", ["display.rotaton", '"rotation"']),
        (b"rotation = 100", ["display.rotation", "value is 90"]),
        (b'backend = "framebufer"', ["display.backend", 'value is "framebuffer"']),
        (b"margin = 50", ["display.margin", "0 to 20"]),
        (b'wait = "yes"', ["display.wait", "true or false"]),
        (b"per_game = 1", ["display.per_game", "[coins]"]),
        (b"margin =", ["line 5", "margin"]),
        (b"\xff\x00", ["line 5"]),
        (b'device = "/dev/fb1', ["line 5", "device"]),
        (b"device = '/dev/fb1", ["line 5", "device"]),
        (b"layout = [1, 2,", ["line 5", "layout"]),
        (b'scaling = "fill"', ["line 5", "scaling"]),
        (b"[coin]\nper_game = 1", ['"coins"']),
        (b"[coins\nmargin = 3", ["line 5"]),
        (b"Scaling = 'fill'", ["display.scaling", "twice"]),
        (b'[cabinet.setup]\nlanguage = "de_DE"', ["setup.language", 'value is "de"']),
        (b"[cabinet.setup]\nowner = 'J\xfcrgen'", ["setup.owner", "UTF-8"]),
        (b'[service]\npin = "123"', ["service.pin", "4 to 8 digits"]),
        (b"[[panel]]\nbaud = 9600", ["panel[1]", "port"]),
        (b'[[device]]\nkind = "ignore"', ["device[1]", "name"]),
    ],
)
@pytest.mark.parametrize("rest", [b"", b"\n[input]\nspeed = 1.0\n"], ids=["last", "within"])
def test_a_mistake_is_named_and_costs_only_itself(read, line, words, rest):
    config, (problem,) = read(GOOD.encode() + line + rest)
    assert config == read(GOOD)[0]
    assert all(word in problem for word in words), problem


def test_the_case_of_keys_and_choices_does_not_matter(read):
    text = '[Cabinet]\nPublic = True\ngames = ["Klondike"]\nvenue = "Joe"\nsetup.language = "DE"'
    assert read(text) == read(text.lower().replace("joe", "Joe"))
    assert read(text)[0].cabinet.public


def test_one_wrong_game_or_rule_leaves_the_others(read):
    config, problems = read(
        '[cabinet]\ngames = ["klondyke", "shift"]\n[cabinet.setup]\nlanguage = "de"\n'
        "rules.klondike = { draw = 2, passes = 1 }\nrules.shift.x = 1"
    )
    setup = config.cabinet.setup
    assert (config.cabinet.games, setup.language) == (("shift",), "de")
    assert setup.game("klondike").variant == {"passes": 1}
    for problem, words in zip(problems, ['is "klondike"', "draw", "shift.x"], strict=True):
        assert words in problem


def test_one_wrong_pin_of_a_panel_leaves_the_others(read):
    config, problems = read('[[panel]]\nport = "x"\npins = { up = 2, dwon = 3, left = 0 }')
    assert config.panel[0].pins == {"up": 2}
    assert '"down"' in problems[0]
    assert "pins.left" in problems[1]


@pytest.mark.parametrize("value", ["2580", '"2580x"', '"2580', "02580"])
def test_a_wrong_pin_is_never_shown(read, value):
    config, (problem,) = read(f"[service]\npin = {value}\n")
    assert config.service.pin is None
    assert "pin" in problem
    assert "2580" not in problem


@pytest.mark.parametrize(
    ("data", "cause"),
    [(GOOD.encode("utf-16"), "UTF-8"), (b"#" * 70000, "longer")],
    ids=["16", "long"],
)
def test_a_file_that_cannot_be_used_says_so_once(read, data, cause):
    config, (problem,) = read(data)
    assert config == Config()
    assert cause in problem


def test_a_missing_file_is_a_problem_and_no_more(tmp_path):
    config, (problem,) = load(tmp_path / "none")
    assert config == Config()
    assert "No such file" in str(problem)


@given(st.integers(0, len(UNCOMMENTED)), st.binary(min_size=1, max_size=3))
def test_stray_bytes_anywhere_leave_a_config(read, at, stray):
    text = UNCOMMENTED.encode()
    assert read(text[:at] + stray + text[at:])[0].panel
