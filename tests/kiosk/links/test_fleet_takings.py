"""Takings, faults and orders, over a real Mosquitto with TLS and the shipped access list."""

import signal
import subprocess
import sys
from datetime import timedelta

import pytest

from kiosk.links.fleet.messages import LONGEST
from kiosk.model.fleet.link_folder import LinkState
from kiosk.model.machine.modes import Mode
from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until
from tests.helpers.commands import run
from tests.helpers.playing import coin
from tools.harness.broker import PREPARE

PAID = "[coins]\nper_game = 1\n"
CONTROL = "solitaire/main/control"


def coins_of(fleet):
    return {name: each["audits"]["lifetime"].get("coins") for name, each in fleet.report().items()}


def price(site):
    return site.model.operator.config.coins.per_game


def test_no_coin_is_lost_or_doubled_by_weeks_offline_and_a_broker_that_lost_everything(fleet):
    crown, anchor = fleet.add("crown", PAID), fleet.add("anchor", PAID)
    coin(crown, 3), coin(anchor, 1)
    fleet.until(lambda: coins_of(fleet) == {"The Crown": 3, "The Anchor": 1})
    fleet.broker.stop(lose_everything=True)
    fleet.until(lambda: crown.link.state is LinkState.UNREACHABLE)
    assert "cannot be reached" in fleet.office().stderr
    for _ in range(3):
        crown.date += timedelta(weeks=1)
        coin(crown, 2)
        crown.connect()
    fleet.broker.start()
    fleet.until(lambda: coins_of(fleet) == {"The Crown": 9, "The Anchor": 1})
    assert fleet.report()["The Crown"]["audits"] == crown.export()["audits"]


def test_an_old_report_that_comes_again_lowers_nothing(fleet):
    crown = fleet.add("crown", PAID)
    coin(crown)
    fleet.until(lambda: coins_of(fleet) == {"The Crown": 1})
    (old,) = fleet.retained("operator", f"{crown.root}/state").values()
    coin(crown, 4)
    fleet.until(lambda: coins_of(fleet) == {"The Crown": 5})
    fleet.publish("crown", f"{crown.root}/state", old)
    assert coins_of(fleet) == {"The Crown": 5}


def test_the_will_makes_a_cabinet_silent_and_its_totals_stay(fleet):
    crown = fleet.add("crown", PAID)
    coin(crown, 2)
    fleet.until(lambda: coins_of(fleet) == {"The Crown": 2})
    assert fleet.report()["The Crown"]["online"] is True
    crown.disconnect()
    until(lambda: fleet.report()["The Crown"]["online"] is False)
    assert "Silent" in fleet.office().stdout
    assert coins_of(fleet) == {"The Crown": 2}
    fleet.office("--forget", crown.model.id)
    assert fleet.report() == {}


def test_a_cabinet_cannot_write_anothers_topics_or_give_orders_or_read_takings(fleet):
    crown = fleet.add("crown", PAID)
    before = fleet.until(fleet.report)
    (state,) = fleet.retained("operator", f"{crown.root}/state").values()
    state["audits"]["lifetime"]["coins"] = 999
    order = {"v": 1, "id": "a", "value": 0, "time": 2e9}
    for topic, message in (f"{crown.root}/state", state), (f"{CONTROL}/all/coins.per_game", order):
        assert "Not authorized" in fleet.publish("anchor", topic, message)
    assert fleet.report() == before
    assert fleet.retained("anchor", "#") == {}


def test_orders_reach_one_cabinet_or_all_and_the_later_of_them_and_the_menu_stands(fleet):
    crown, anchor = fleet.add("crown", PAID), fleet.add("anchor", PAID)
    fleet.office("--set", "coins.per_game=3", "--set", "cabinet.message=Quiz at 8")
    assert fleet.report()["The Crown"]["orders"]["coins.per_game"] == "waiting"
    fleet.until(lambda: (price(crown), price(anchor)) == (3, 3))
    assert anchor.model.operator.config.cabinet.message == "Quiz at 8"
    fleet.office("--set", "coins.per_game=2", "--cabinet", crown.model.id)
    fleet.until(lambda: price(crown) == 2)
    anchor.model.operator.set("coins", per_game=5)
    anchor.restart(), anchor.connect()

    def standing():
        return [each["orders"]["coins.per_game"] for each in fleet.report().values()]

    fleet.until(lambda: standing() == ["overruled", "taken"])
    assert (price(crown), price(anchor)) == (2, 5)


def test_a_cabinet_without_control_ignores_orders(fleet):
    crown, anchor = fleet.add("crown", PAID), fleet.add("anchor", PAID)
    anchor.set_up(f'[cabinet]\nvenue = "Deaf"\n{PAID}', ("control = true", ""))
    fleet.until(lambda: "Deaf" in fleet.report())
    assert "1 of 2 will not take it" in fleet.office("--set", "coins.per_game=0").stdout
    fleet.until(lambda: price(crown) == 0)
    assert (price(anchor), fleet.report()["Deaf"]["orders"]) == (1, {"coins.per_game": "ignored"})


def test_what_is_malformed_oversized_newer_or_forbidden_is_dropped_with_a_line(fleet, caplog):
    crown = fleet.add("crown", PAID + '[service]\npin = "2580"')
    order, before = {"v": 1, "id": "a", "value": 0, "time": 2e9}, crown.model.operator.config
    bad = [
        ("coins.per_game", b"\xff{", "malformed"),
        ("coins.per_game", b'{"v":1,"value":' + b"[" * 30000, "dropped"),
        ("coins.per_game", order | {"more": "x" * LONGEST}, "over 65536 bytes"),
        ("coins.per_game", order | {"v": 2}, "newer version"),
        ("coins.per_game", order | {"value": -1}, ">= 0"),
        ("service.pin", order | {"value": "0000"}, "may not set"),
        ("cabinet.public", order | {"value": False}, "may not set"),
        ("credits", order | {"value": 9}, "may not set"),
    ]
    for key, message, cause in bad:
        caplog.clear()
        fleet.publish("operator", f"{CONTROL}/all/{key}", message)
        fleet.until(lambda cause=cause: cause in caplog.text)
    assert (crown.model.operator.config, crown.state["credits"]) == (before, 0)
    assert crown.link.state is LinkState.CONNECTED
    assert fleet.office("--set", "service.pin=1111").returncode == 1


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (('password = "', 'password = "x'), LinkState.BAD_LOGIN),
        (('ca = "broker-ca.pem"', ""), LinkState.BAD_CERTIFICATE),
        (('"broker-ca.pem"', '"other/broker-ca.pem"'), LinkState.BAD_CERTIFICATE),
        (("127.0.0.1", "localhost"), LinkState.BAD_CERTIFICATE),
        (("broker-ca.pem", "missing.pem"), LinkState.NO_CA),
    ],
)
def test_the_service_menu_says_why_the_link_is_down(fleet, change, state):
    subprocess.run([PREPARE, fleet.broker.folder / "other", "127.0.0.1"], capture_output=True)
    crown = fleet.add("crown")
    crown.set_up("", change)
    fleet.until(lambda: crown.model.fleet.link_state()[0] is state)
    crown.model.modes.enter(Mode.SERVICE)
    crown.click("fleet")
    assert crown.screen == "fleet"
    crown.disconnect()
    assert crown.model.fleet.link_state()[0] is LinkState.STOPPED


def test_the_real_command_reports_with_no_game_running_and_never_shows_its_password(fleet):
    crown = fleet.add("crown", PAID)
    crown.disconnect()
    coin(crown, 2)
    crown.close()
    flags = "--config", crown.config, "--data", crown.data
    link = subprocess.Popen([COMMAND, "link", *flags], stderr=subprocess.PIPE, text=True)
    until(lambda: coins_of(fleet) == {"The Crown": 2})
    assert "Its game is not running." in fleet.office().stdout
    crown.restart()
    until(lambda: "not running" not in fleet.office().stdout)
    assert run("link", *flags).returncode == 1
    link.send_signal(signal.SIGTERM)
    said = [link.communicate()[1], run("export", *flags).stdout, run("doctor", *flags).stdout]
    password = crown.file.config.fleet.password
    crown.config.write_text(crown.config.read_text().replace(f'"{password}"', password + "z"))
    said += [run(command, *flags).stderr for command in ("link", "export", "doctor")]
    said += [path.read_text("latin-1") for path in crown.data.rglob("*") if path.is_file()]
    assert link.returncode == 0
    assert not [each for each in said if password in each]


def test_a_cabinet_with_no_fleet_opens_no_socket_and_imports_none_of_this(launch, tmp_path):
    spy = """import sys
from kiosk.commands.cli import main
def note(event, details):
    if event == "import" or event == "socket.__new__" and details[1] in (2, 10):
        print("SPY", event, details[0], file=sys.stderr)
sys.addaudithook(note)
main()"""
    cabinet = launch(command=[sys.executable, "-c", spy])
    cabinet.click("start", "today")
    seen = [line for line in cabinet.stderr.splitlines() if line.startswith("SPY")]
    assert any("kiosk.screens.menu.today" in line for line in seen)
    assert not [line for line in seen if any(map(line.count, ("fleet", "paho", "socket.__")))]
