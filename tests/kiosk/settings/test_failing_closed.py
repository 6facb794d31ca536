"""No slip in the operator's file gives a free game or Quit."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.commands.config import load
from kiosk.settings.mistakes import Doubt
from tests.helpers.commands import run
from tests.helpers.playing import coin
from tests.helpers.records import DATA

PAID = """# The bar
[cabinet]
public = true
venue = "The Corner"  # on the title
games = ["astra", "elfer"]

[cabinet.setup]
language = "en"

[coins]
pulses = 1
per_game = 1

[service]
pin = "2580"
"""
LINES = PAID.splitlines(keepends=True)
SLIPS = sorted(each for each in (DATA / "operator-files").iterdir() if "gpio" not in each.name)

_character = st.sampled_from("#[]=.\"' \n\t,-_{}\\01a") | st.characters(codec="utf-8")
_at, _line = st.integers(0, len(PAID)), st.integers(0, len(LINES) - 1)
_garbage = st.text(st.characters(codec="utf-8", exclude_characters="=["), max_size=12)


def with_lines(at, cut, *new):
    return "".join([*LINES[:at], *new, *LINES[at + cut :]])


mutations = st.one_of(
    st.builds(
        lambda at, new, cut: PAID[:at] + new + PAID[at + cut :], _at, _character, st.booleans()
    ),
    st.builds(lambda at: PAID[:at] + PAID[at + 1 :], _at),
    st.builds(with_lines, _line, st.just(1)),
    st.builds(with_lines, _line, st.just(0), st.sampled_from(LINES)),
    st.builds(with_lines, _line, st.booleans(), _garbage, st.just("\n")),
    st.builds(lambda at: with_lines(at, 2, *LINES[at : at + 2][::-1]), _line),
)


def means_it(text):
    """Whether a faultless file really leaves the cabinet open, by the parser alone."""
    document = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n").lower())
    public, price = (
        document.get("cabinet", {}).get("public"),
        document.get("coins", {}).get("per_game"),
    )
    return not public or not price


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "cabinet.toml"
    return lambda text: path.write_bytes(text.encode()) and load(path)


def stands_open(file):
    free = not file.config.coins.per_game and Doubt.PRICE not in file.doubts
    return free or not file.config.cabinet.public


@settings(max_examples=1500)
@given(mutations)
def test_a_slip_of_one_character_or_line_never_opens_the_cabinet(read, text):
    file = read(text)
    assert not stands_open(file) or (not file.mistakes and means_it(text))


def test_nor_does_any_slip_of_one_common_character(read):
    for at in range(len(PAID)):
        for new, cut in [("", 1), *((each, cut) for each in '#[]=." \nx0' for cut in (0, 1))]:
            text = PAID[:at] + new + PAID[at + cut :]
            file = read(text)
            assert not stands_open(file) or (not file.mistakes and means_it(text)), text


@pytest.mark.parametrize("stray", ["]", "[", "[[", "[x", "'", '"', '"a"', "],", "{", "x"])
def test_nor_does_a_stray_mark_in_place_of_any_line(read, stray):
    for at in range(len(LINES)):
        assert not stands_open(read(with_lines(at, 1, stray, "\n"))), at


@pytest.mark.parametrize("slip", SLIPS, ids=lambda path: path.stem)
def test_the_sample_slips_give_no_game_and_no_quit(cabinet, slip):
    cabinet.file = load(slip)
    cabinet.restart()
    cabinet.click("start", "play")
    cabinet.key("exit")
    assert (cabinet.screen, "quit" in cabinet.targets, cabinet.app.running) == ("menu", False, True)


@pytest.mark.parametrize(
    "text",
    [
        "[display]\nrotation = 100",
        "[display]\nscalling = 'fit'",
        "[display]\nmargin =",
        "[display\nmargin = 3",
        "[display]\nmargin = 3\n[display]\nwait = true",
        "[cabinet]\ncolour = 'red'",
        "[cabinet]\nvenue = 'The Public Coin",
        "[cabinet]\ngames = [\n'astra'\n'elfer',\n]",
        "[cabinet]\nkeep_gam = 5\nfirst_gme = 'astra'",
        "[coins]\npulses = 0",
        "[input]\nspiner_counts = 3",
        "[[panel]]\nport = 'x'\npins = { coin = 0 }",
        "[[device]]\nbuttons = { coin = 296 }",
    ],
)
def test_a_mistake_that_plainly_concerns_something_else_costs_only_its_key(read, text):
    file = read(text)
    assert file.mistakes
    assert (file.doubts, file.config.cabinet.public) == (Doubt.NONE, False)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("[coins]\nprice = 1", Doubt.PRICE),
        ("[coins]\ncredits_per_game = 1", Doubt.PRICE),
        ("[cabinet]\nper-game = 1", Doubt.PRICE),
        ("coins = 1", Doubt.PRICE),
        ("[coins]\nper_game = 0\nper_game = 1", Doubt.PRICE),
        ("public = true", Doubt.PUBLIC),
        ("[cabinet]\npublik = true", Doubt.PUBLIC),
        ("[service]\npassword = '2580'", Doubt.PIN),
        ("one coin a game please", Doubt.ALL),
    ],
)
def test_a_mistake_puts_in_doubt_what_it_may_have_hidden(read, text, doubt):
    assert read(text).doubts == doubt


BROKEN = '[cabinet]\npublic = true\n[coins]\nper_game = "one"'


def price_taken(cabinet):
    before = coin(cabinet, 9)
    cabinet.click("start", "play")
    return before - coin(cabinet, 0) if cabinet.screen == "table" else None


def test_with_no_price_known_it_is_out_of_order_and_says_why_and_keeps_the_coins(cabinet):
    cabinet.configure(BROKEN, faulty=True)
    assert cabinet.top.coin_slot.invitation() == "Out of order"
    assert (price_taken(cabinet), cabinet.state["credits"]) == (None, 9)
    mistake, price = cabinet.state["faults"]
    assert ("line 4 (coins.per_game)" in mistake, "price" in price) == (True, True)


def test_the_last_price_above_zero_stands_and_the_menus_before_that(cabinet):
    for price in 3, 2, 0:
        cabinet.configure(f"[coins]\nper_game = {price}")
    assert cabinet.state["faults"] == []
    cabinet.configure(BROKEN, faulty=True)
    assert price_taken(cabinet) == 2
    cabinet.model.operator.set("coins", per_game=0)
    cabinet.restart()
    assert price_taken(cabinet) == 0


def test_a_missing_file_is_a_mistake_and_no_file_is_none(launch, tmp_path):
    cabinet = launch("--config", tmp_path / "none.toml", "--windowed")
    cabinet.click("start", "play")
    assert (cabinet.screen, "quit" in cabinet.targets) == ("menu", False)
    cabinet.kill()
    assert launch().state["faults"] == []


def test_the_doctor_gives_the_line_and_the_cause_and_fails(tmp_path):
    (path := tmp_path / "cabinet.toml").write_text(BROKEN + '\n[input]\ndevices = "none"')
    done = run("doctor", "--config", path)
    assert done.returncode == 1
    assert "line 4 (coins.per_game): it must be a whole number" in done.stdout
    assert "out of order" in done.stdout
    path.write_text('[input]\ndevices = "none"')
    assert run("doctor", "--config", path).returncode == 0


@pytest.mark.parametrize(
    "slip",
    [
        "",
        "[coins]\npro_spiel = 2\n",
        "[Münzen]\nPreis = 2\n",
        "[coin]\nper_game = 2\npulses = 4\nminutes = 5\n",
        "[coins]\nper_game = 2\npulses = 4x\nminutes = 5 min\n",
    ],
)
def test_after_a_slip_a_coin_buys_what_it_bought_before(cabinet, read, slip):
    cabinet.configure("[cabinet]\npublic = true\n[coins]\nper_game = 2\npulses = 4\nminutes = 5")
    cabinet.file = read(f"[cabinet]\npublic = true\n{slip}" if slip else "\n")
    cabinet.restart()
    config = cabinet.model.operator.config
    assert (config.coins.per_game, config.coins.pulses, config.coins.minutes) == (2, 4, 5)
    assert config.cabinet.public
    assert cabinet.state["faults"]


def settings_with(cabinet, read, text):
    cabinet.file = read(text)
    cabinet.restart()
    return cabinet.model.operator.config


def test_a_file_that_is_cut_off_at_any_line_keeps_its_price_and_public_mode(cabinet, read):
    for kept in range(len(LINES)):
        settings_with(cabinet, read, PAID)
        for _restart in range(2):
            config = settings_with(cabinet, read, "".join(LINES[:kept]) + "\n")
            assert (config.coins.per_game, config.cabinet.public) == (1, True)
        assert bool(cabinet.state["faults"]) == ("per_game = 1\n" not in LINES[:kept])


def test_only_saying_so_ends_a_price_or_public_mode_and_no_file_is_not_affected(cabinet, read):
    def guards(text):
        config = settings_with(cabinet, read, text)
        return config.coins.per_game, config.cabinet.public

    guards(PAID)
    cabinet.file = load(None)
    cabinet.restart()
    assert (cabinet.model.operator.charges, cabinet.state["faults"]) == (False, [])
    assert guards("[coins]\nper_game = 0") == (0, True)
    assert guards("[cabinet]\npublic = false") == guards("# nothing") == (0, False)
    guards(PAID), guards("# nothing")
    cabinet.model.factory_reset()
    assert guards("# nothing") == (1, True)
    cabinet.model.operator.set("coins", per_game=0)
    cabinet.model.operator.set("cabinet", public=False)
    assert (guards("# nothing"), cabinet.state["faults"]) == ((0, False), [])


def test_the_last_faultless_file_stands_in_for_one_that_is_not_toml(cabinet, read):
    good = PAID + '[fleet]\nuser = "bar"\npassword = "open-sesame"\n'
    before = settings_with(cabinet, read, good)
    after = settings_with(cabinet, read, good.replace('"open-sesame"', "open-sesame"))
    assert (after.cabinet, after.coins) == (before.cabinet, before.coins)
    (fault,) = cabinet.state["faults"]
    assert "line 18 (password): Invalid value" in fault
    assert (cabinet.model.pin.required, cabinet.model.pin.check("")) == (True, False)
    stored = str(cabinet.whole_export())
    assert "sesame" not in fault + stored
    assert "'2580'" not in stored


def test_a_slip_at_home_leaves_the_cabinet_as_it_was(cabinet, read):
    before = settings_with(cabinet, read, "[display]\nmargin = 3")
    assert settings_with(cabinet, read, "[display]\nmargin = 4 px") == before


def test_the_doctor_says_the_price_as_a_player_sees_it_and_checks_the_fleet(tmp_path):
    def doctor(text):
        (path := tmp_path / "cabinet.toml").write_text(f'[input]\ndevices = "none"\n{text}')
        done = run("doctor", "--config", path)
        return done.returncode, done.stdout

    status, said = doctor(
        '[coins]\ncurrency = "GBP"\nvalues.coin = 50\ntiers = { 50 = 1, 100 = 3 }'
    )
    assert (status, "Players will see: 1 game 50p • 3 games £1" in said) == (0, True)
    (tmp_path / "junk.pem").write_text("junk")
    for name, cause in ("none.pem", "No such file"), ("junk.pem", "no certificate"):
        status, said = doctor(f'[fleet]\nbroker = "mqtts://a.example"\nca = "{name}"')
        assert (status, cause in said) == (1, True)
    assert doctor('[fleet]\nuser = "bar"')[0] == 1


def test_the_doctor_sees_a_lost_price_when_it_is_shown_the_cabinets_data(cabinet, tmp_path):
    cabinet.configure(PAID)
    cabinet.export()
    (path := tmp_path / "cut.toml").write_text('[input]\ndevices = "none"')
    assert "lost its price" in run("doctor", "--config", path, "--data", cabinet.data).stdout
