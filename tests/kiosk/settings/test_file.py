"""The operator's file, as people write it."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import fields

from hw.settings import DeviceRule, DisplaySettings, InputSettings, PanelSettings
from kiosk.commands.config import load
from kiosk.settings.operator import CabinetSettings, Config
from tests.helpers.records import DATA
from tools.generate.example_config import example

EXAMPLE = (Path(__file__).parents[3] / "docs/cabinet.example.toml").read_text()
UNCOMMENTED = re.sub(r"^# (?=\[|\w+ =| +#)", "", EXAMPLE, flags=re.M)
GOOD = '[cabinet]\npublic = true\n[display]\nscaling = "fit"\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "cabinet.toml"

    def read(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        file = load(path)
        return file.config, [str(mistake) for mistake in file.mistakes]

    return read


def test_the_example_shows_the_defaults(read):
    assert read(EXAMPLE) == (Config(), [])
    assert not any(line.strip() for line in EXAMPLE.splitlines() if not line.startswith("#"))
    with_no_default = "first_game attract_after language rules pin message time_zone currency"
    with_no_default += " values trains tiers free_hours cashless broker user ca wifi update"
    with_no_default += " logo open_hours scan_seconds"
    examples = re.sub(rf"^({with_no_default.replace(' ', '|')}) =.*", "", UNCOMMENTED, flags=re.M)
    assert read(examples.partition("[[device]]\n")[0]) == (Config(), [])


def test_every_example_in_the_docs_works_when_it_is_pasted_under_the_shipped_file(read):
    paths = (Path(__file__).parents[3] / "docs").glob("*.md")
    pages = "".join(path.read_text() for path in paths if path.stem != "game-files")
    blocks = re.findall(r"```toml\n(.*?)```", pages, re.S)
    assert len(blocks) > 1
    for block in blocks:
        assert read(EXAMPLE + block) == (read(block)[0], [])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ('[coins]\nper_game = "1"', "[coins]\nper_game = 1"),
        ("[coins]\nper_game = 1.0", "[coins]\nper_game = 1"),
        ('[cabinet]\npublic = " True "', "[cabinet]\npublic = true"),
        ("[cabinet]\npublic = 1", "[cabinet]\npublic = true"),
        ("[service]\npin = 2580", '[service]\npin = "2580"'),
        ('[display]\nrotation = "90"', "[display]\nrotation = 90"),
        ("[Cabinet]\nvolume = 5\n[cabinet]\npublic = true", "[cabinet]\nvolume = 5\npublic = true"),
        ('[[Panel]]\nport = "a"\n[[panel]]\nport = "b"', 'panel = [{port = "a"}, {port = "b"}]'),
    ],
)
def test_a_value_with_one_meaning_is_taken(read, written, plain):
    assert read(written) == read(plain) != (Config(), [])
    assert not read(written)[1]


def test_a_mistake_has_its_line_among_comments_lists_and_repeated_tables(read):
    text = '# a\n[cabinet]\ngames = [\n"shift",\n]\nvolume = 10\n[[panel]]\nport = "a"\n'
    _, problems = read(
        text + '[[panel]]\nport = "b"\nbaud = 1\n[cabinet.setup]\nrules.astra.wrap = 7'
    )
    assert [each.partition(":")[0] for each in problems] == [
        "line 6 (cabinet.volume)",
        "line 11 (panel[2].baud)",
        "line 13 (cabinet.setup.rules.astra.wrap)",
    ]


def test_a_huge_dotted_key_is_refused(read):
    _, (problem,) = read(GOOD + "a." * 30000 + "a = 1")
    assert "line 5" in problem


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
        (b"[coin]\nper_game = 1", ['"coins"']),
        (b"wallpaper = 'a.png'", ["display.wallpaper): no such key"]),
        (b'backend = "x"', ["it must be one of"]),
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


@pytest.mark.parametrize(
    "lines",
    [
        "margin =",
        'device = "/dev/fb1',
        'scaling = "fill"',
        "[coins\nmargin = 3",
        "hunter2 = hunter2",
    ],
)
@pytest.mark.parametrize("rest", ["", "\n[input]\nspeed = 1.0\n"], ids=["last", "within"])
def test_a_file_that_is_not_toml_has_one_mistake_with_its_line_and_no_secret(read, lines, rest):
    _, (problem,) = read(GOOD + lines + rest)
    assert problem.startswith("line 5")
    assert "hunter2" not in problem


def test_a_word_that_is_like_no_key_gets_no_suggestion(read):
    assert read("[cabinet]\nbadge = 1")[1] == ["line 2 (cabinet.badge): no such key"]


def sample(name):
    return (DATA / "operator-files" / f"{name}.toml").read_bytes()


def test_a_table_on_several_lines_is_taken(read):
    config, problems = read(sample("gpio-on-several-lines"))
    assert (config.gpio[0].pins, problems) == ({"up": 17, "down": 27}, [])


def test_a_pin_that_is_wired_twice_keeps_its_first_job(read):
    config, problems = read(sample("gpio-pin-twice"))
    assert (config.gpio[0].pins, config.gpio[0].lamp_pins) == ({"up": 17, "primary": 24}, {})
    assert [each.rpartition(": ")[2] for each in problems] == [
        "that pin is wired to up already",
        "that pin is wired to primary already",
    ]


@pytest.mark.parametrize(
    "money",
    [
        "values = { coin = 1.00 }\ntiers = { 100 = 1 }",
        'values = { coin = "1.00" }\ntiers = { 100 = 1 }',
        "trains = { 1 = 0.5 }\ntiers = { 100 = 1 }",
        "values = { coin = 50 }\ntiers = { 0.50 = 1 }",
        "values = { coin = 20 }\ntiers = { 1 = 1 }",
        "values = { coin = 1, coin2 = 2 }\ntiers = { 100 = 1 }",
    ],
)
def test_pounds_in_place_of_pence_are_refused(read, money):
    (problem,) = read(f"[coins]\n{money}")[1]
    assert "minor units" in problem


@pytest.mark.parametrize(
    "money",
    [
        "values = { coin = 1, coin2 = 5 }\ntiers = { 1 = 3 }",  # tokens
        "values = { coin = 10 }\ntiers = { 1 = 1 }\nper_game = 50",  # a credit is a penny
        "values = { coin = 100 }\ntiers = { 20 = 1 }",
    ],
)
def test_unusual_prices_that_can_be_meant_are_taken(read, money):
    assert read(f"[coins]\n{money}")[1] == []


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


@pytest.mark.parametrize("value", ["2580.5", '"2580x"', '"2580', "02580"])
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
    assert config == Config(CabinetSettings(public=True))
    assert cause in problem


def test_a_missing_file_is_named_and_makes_the_cabinet_public(tmp_path):
    file = load(tmp_path / "none")
    config, (problem,) = file.config, file.mistakes
    assert config == Config(CabinetSettings(public=True))
    assert "No such file" in str(problem)


@given(st.integers(0, len(UNCOMMENTED)), st.binary(min_size=1, max_size=3))
def test_stray_bytes_anywhere_leave_a_config_or_one_mistake(read, at, stray):
    text = UNCOMMENTED.encode()
    config, problems = read(text[:at] + stray + text[at:])
    assert config.panel or len(problems) == 1


def test_a_wifi_password_or_a_country_that_cannot_work_is_named(read):
    config, mistakes = read('[network]\nwifi = "Crown"\npassword = "short"\ncountry = "1x"\n')
    assert config.network.wifi == "Crown"
    assert mistakes == [
        "line 3 (network.password): it must be 8 to 63 characters, in quotes",
        'line 4 (network.country): it must be two letters, such as "GB"',
    ]
