"""Updates, USB sticks, and the network."""

import json
import random
import time

import pytest

from tests.compat.support import lacking
from tests.helpers.commands import run, stored_part
from tests.helpers.errands import Helper
from tests.helpers.records import DATA
from tests.vm import bundles
from tests.vm.bundles import HOST, NEWER, Stick
from tests.vm.card import GOOD, TRIAL, call
from tests.vm.errands import ASK, EXPORT, LONG, PAID, ask, flash_with_credits
from tests.vm.machine import UEFI, until
from tests.vm.player import LOGO, Panel, Tablet
from tools.harness.broker import Broker

pytestmark = pytest.mark.vm
# It leaves a store of a later format, and then fails.
BROKEN_GAME = """#!/usr/bin/python3
import sqlite3
for name in "cabinet", "cabinet.copy":
    store = sqlite3.connect(f"/var/lib/solitaire-cabinet/{name}.sqlite")
    store.executescript("DROP TABLE IF EXISTS documents; PRAGMA user_version = 99")
raise SystemExit(1)
"""
# It brings the store to this release's format as the game would, and then fails.
MIGRATING_GAME = """#!/usr/bin/python3
import pathlib, sys
sys.path.insert(0, "/usr/lib/solitaire-cabinet")
from kiosk.storage.store import Store
Store(pathlib.Path("/var/lib/solitaire-cabinet")).close()
raise SystemExit(1)
"""
GAME = "/usr/lib/solitaire-cabinet/cabinet"
PLAYERS_FOLDER = "ls /var/lib/solitaire-cabinet | grep -c players || true"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return bundles.newer(tmp_path_factory.mktemp("good"))


def restart(lab, *hardware):
    """Waits for the guest to restart itself. The emulated Pi can only be switched off and on."""
    until(lambda: lab.machine.happened("RESET"), "the restart", LONG)
    return lab.switch_on(*hardware)


def stored(machine):
    return stored_part(json.loads(machine.shell(EXPORT, 200)))


def test_the_service_menu_saves_to_a_stick_and_updates_from_it(lab, bundle, tmp_path, request):
    card = flash_with_credits(lab, config=PAID.format("") + Panel.CONFIG)
    stick, twins_helper = Stick(tmp_path / "stick", bundle), Helper(lab.twin)
    request.addfinalizer(twins_helper.close)
    player = lab.switch_on(*stick.hardware)
    player.take_up(Tablet)
    player.open_menu()
    before, file = stored(lab.machine), card.read("cabinet.toml")
    for held in True, False:
        Panel(lab.machine).switch("service", held)
    lab.twin.key("service")
    player.expect("service")

    def expect_after(*lines):
        twins_helper.request()
        twins_helper.say(*lines)
        until(player.shows, f"the page after {lines}", 300)

    player.click("stick", "save")
    expect_after("end saved")
    name = next(each for each in stick.names() if each.endswith(".json"))
    assert name.startswith("The-Crown-")
    assert json.loads(stick.read(name))["credits"] == 3
    assert stick.read(name.replace("json", "csv")).startswith(b"period,")
    assert "players" not in json.loads(stick.read(name))
    statements = "/var/lib/solitaire-cabinet/statements"
    lab.machine.shell(f"mkdir {statements} && echo Collection >{statements}/one.txt")
    assert [ask(lab.machine, each) for each in ("backup all", "statement one.txt")] == ["saved"] * 2
    assert stick.read("one.txt") == b"Collection\n"
    assert "all-backup.zip" in stick.names()
    player.click("update")
    expect_after("file update.raucb", "end listed")
    player.click("file-1")
    expect_after(f"file {NEWER}", "end described")
    player.click("accept")
    ends_of_the_bar, half_green = [(400, 550), (1200, 550)], [(0, 170, 0), (0, 0, 85)]
    until(
        lambda: [lab.machine.screen().get_at(at)[:3] for at in ends_of_the_bar] == half_green,
        "the progress bar",
    )
    until(lambda: card.state(GOOD) == {"good": "B"}, "the new slot to be good", LONG)
    assert lab.machine.shell("cat /etc/cabinet-version") == NEWER
    assert (stored(lab.machine), card.read("cabinet.toml")) == (before, file)
    player = lab.switch_on()
    player.expect("title", LOGO)
    assert lab.machine.shell("findmnt -no SOURCE /") == "/dev/sda3"
    assert json.loads(lab.machine.shell(EXPORT))["faults"] == []


def test_an_update_whose_game_cannot_start_rolls_back_and_says_so(lab, tmp_path):
    game = {GAME: BROKEN_GAME}
    stick = Stick(tmp_path / "stick", bundles.newer(tmp_path, files=game))
    card = flash_with_credits(lab)
    lab.switch_on("-bios", UEFI, *stick.hardware).expect("title", LOGO)
    before = stored(lab.machine)
    assert ask(lab.machine, "update update.raucb") == "installed"
    assert card.state(TRIAL) == {"trial": "B"}
    lab.switch_on("-bios", UEFI)
    assert lab.machine.shell("cat /etc/cabinet-version") == NEWER
    restart(lab).expect("title", LOGO)
    assert lab.machine.shell("cat /etc/cabinet-version") != NEWER
    assert json.loads(lab.machine.shell(EXPORT))["faults"] == [
        "The update did not start, so the version before it is back."
    ]
    assert stored(lab.machine) == before


def test_an_update_from_0b60133_leaves_it_everything_if_it_fails_and_has_it_all_if_not(
    lab, bundle, tmp_path
):
    failing = bundles.newer(tmp_path, files={GAME: MIGRATING_GAME})
    stick = Stick(tmp_path / "stick", bundle, failing.rename(tmp_path / "failing.raucb"))
    card = lab.flash("0b60133", shell=True)
    card.write("scores.json", (DATA / "0b60133/export.json").read_text())
    lab.switch_on(*stick.hardware)
    until(lambda: lab.machine.shell(PLAYERS_FOLDER) == "1", "the players to be filed")
    before = stored(lab.machine)
    assert (before["format"], before["credits"], len(before["players"])) == (2, 9, 3)
    assert ask(lab.machine, "update failing.raucb") == "installed"
    lab.switch_on(*stick.hardware)
    assert lab.machine.shell("cat /etc/cabinet-version") == NEWER
    until(lambda: lab.machine.shell(PLAYERS_FOLDER) == "0", "the store to be migrated")
    restart(lab, *stick.hardware)
    until(lambda: lab.machine.shell("systemctl is-active cabinet || true") == "active", "the game")
    assert json.loads(lab.machine.shell(EXPORT, 200))["faults"] == [
        "The update did not start, so the version before it is back."
    ]
    assert stored(lab.machine) == before
    assert ask(lab.machine, "update update.raucb") == "installed"
    lab.switch_on()
    until(lambda: card.state(GOOD) == {"good": "B"}, "the new slot to be good", LONG)
    after = stored(lab.machine)
    assert (after["format"], lacking(after["audits"], before["audits"])) == (3, [])
    for old, new in zip(before["players"], after["players"], strict=True):
        assert (new["name"], new["pin"]) == (old["name"], old["pin"])
        assert new["documents"].keys() >= old["documents"].keys()


def test_a_bad_bundle_is_refused_with_the_reason_and_a_stick_restores(lab, tmp_path):
    (content := tmp_path / "content").mkdir()
    (content / "root.ext4").write_bytes(random.Random(1).randbytes(1 << 20))
    new_key = "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Another"
    call("openssl", "req", *new_key, "-keyout", "key.pem", "-out", "certificate.pem", cwd=tmp_path)
    whole = bundles.sign(content, tmp_path / "other_board.raucb", "pi").read_bytes()
    damaged = bytearray(bundles.sign(content, tmp_path / "not_installed.raucb").read_bytes())
    damaged[500_000] ^= 1
    bundles.sign(content, tmp_path / "wrong_key.raucb", keys=tmp_path)
    call("mksquashfs", content, tmp_path / "unsigned.raucb")
    (tmp_path / "not_installed.raucb").write_bytes(damaged)
    (tmp_path / "cut_short.raucb").write_bytes(whole[:700_000])
    (tmp_path / "no_bundle.raucb").write_text("<html>")
    files = [*tmp_path.glob("*.raucb")]
    card = lab.flash(shell=True)
    lab.switch_on().expect("title")
    assert ask(lab.machine, "list backups") == "no_stick"
    stick = Stick(tmp_path / "stick", *files, DATA / "a804c44/export.json")
    player = lab.switch_on(*stick.hardware)
    player.expect("title")
    assert [ask(lab.machine, f"update {each.name}") for each in files] == [f.stem for f in files]
    assert (card.state(GOOD), card.state(TRIAL)) == ({"good": "A"}, {})
    assert ask(lab.machine, "restore no_bundle.raucb") == "no_export"
    assert ask(lab.machine, "restore ../../etc/shadow") == "failed"
    assert ask(lab.machine, "restore export.json") == "restored"
    until(lambda: lab.machine.shell("systemctl is-active cabinet || true") == "active", "the game")
    assert stored(lab.machine)["scores"] == json.loads(stick.read("export.json"))["scores"] != []


def test_a_card_of_the_first_release_moves_over_by_its_scores_json(lab):
    old, card = (DATA / "a804c44/export.json").read_text(), lab.flash(shell=True)
    card.write("scores.json", old)
    card.write("export-of-monday.csv", "mine")
    lab.switch_on()
    until(lambda: lab.machine.shell("systemctl is-active cabinet || true") == "active", "the game")
    new = json.loads(lab.machine.shell(EXPORT))
    for key in "scores", "credits", "current":
        assert new[key] == json.loads(old)[key]
    assert (new["faults"], card.read("export-of-monday.csv")) == ([], b"mine")


def test_twenty_cuts_spread_over_an_update_each_leave_a_cabinet_with_its_credits(
    lab, bundle, tmp_path
):
    card, stick = flash_with_credits(lab), Stick(tmp_path / "stick", bundle)

    def come_up():
        lab.switch_on(*stick.hardware).expect("title", LOGO)
        assert stored(lab.machine)["credits"] == 3
        slot = lab.machine.shell("cabinet-slots get-current")
        until(lambda: (card.state(GOOD), card.state(TRIAL)) == ({"good": slot}, {}), "the verdict")
        return slot

    def begin():
        lab.machine.shell(f"({ASK} 'update update.raucb' && systemctl reboot) >/dev/null & true")
        return time.monotonic()

    come_up()
    began = begin()
    until(lambda: card.state(TRIAL).get("trial"), "the end of the writing", LONG)
    writing = time.monotonic() - began
    until(lambda: not card.state(TRIAL), "the verdict", LONG)
    trying, slot, dice = time.monotonic() - began - writing, "B", random.Random(1)
    for cut in range(20):
        begin()
        if cut < 12:
            time.sleep(writing * (cut + dice.random()) / 12)  # the moment of the cut
        else:
            until(lambda: card.state(TRIAL).get("trial"), "the end of the writing", LONG)
            time.sleep(trying * (cut - 12 + dice.random() * (cut > 12)) / 7)
        before, slot = slot, come_up()
        print(f"cut {cut + 1}: the {'old' if slot == before else 'new'} slot came up")
    print(f"an update takes {writing:.0f} s, and its trial {trying:.0f} s")


def test_an_address_is_asked_only_in_attract_mode_with_no_credit(lab, bundle, tmp_path):
    with bundles.serving(bundle) as (port, requests):
        config = PAID.format("attract_after = 1\ndark_after = 1")
        config += f'[network]\nupdate = "http://{HOST}:{port}/update.raucb"\n'
        flash_with_credits(lab, config=config)
        lab.switch_on("-m", "256", *bundles.network(tmp_path, port))
        until(lambda: "10.0.2.15" in lab.machine.shell("networkctl status || true"), "an address")
        assert lab.machine.shell("systemctl show -P NAccepted cabinet-errand.socket") == "0"
        assert not requests
        lab.cut_power()
        card = lab.flash(shell=True)
        card.write("cabinet.toml", config)
        lab.switch_on("-m", "256", *bundles.network(tmp_path, port))
        until(lambda: card.state(GOOD) == {"good": "B"}, "the new slot to be good", LONG)
        print(f"{len(requests)} requests")
        until(lambda: ask(lab.machine, "fetch") == "newest", "the same address again")


def test_a_guest_reports_to_a_broker_sets_its_clock_and_listens_for_nothing(lab, tmp_path):
    broker = Broker(tmp_path / "broker", "crown", host=HOST)
    try:
        table = broker.file_of("crown").read_text() + '[network]\ntime_server = "127.0.0.1"\n'
        card = flash_with_credits(lab)
        card.write("cabinet.toml", PAID.format("") + table)
        card.write("broker-ca.pem", (broker.folder / "broker-ca.pem").read_text())
        lab.switch_on(*bundles.network(tmp_path, broker.port)).expect("title", LOGO)
        office = broker.file_of("operator")
        office.write_text(office.read_text().replace(HOST, "127.0.0.1"))
        report = json.loads(until(lambda: run("fleet", "--config", office, "--json").stdout, "it"))
        assert (report["venue"], report["online"]) == ("The Crown", True)
        run("fleet", "--config", office, "--set", "coins.per_game=2")
        until(lambda: "taken: 1" in run("fleet", "--config", office).stdout, "the order")
    finally:
        broker.stop()
    shell = lab.machine.shell
    assert shell("cat /proc/net/tcp{,6} | grep -c ' 0A ' || true") == "0"
    ports = shell("tail -qn+2 /proc/net/udp{,6} | tr -s ' ' | cut -d' ' -f3 | cut -d: -f2").split()
    assert all(int(port, 16) in (68, 546) or int(port, 16) > 32767 for port in ports)
    shell(f"python3 -c '{TIME_SERVER}' >/dev/null 2>&1 & systemctl restart systemd-timesyncd")
    until(lambda: shell("date +%Y") == "2033", "the clock to be set")
    shell("test -e /run/systemd/timesync/synchronized")


TIME_SERVER = (
    'import socket; s = socket.socket(2, 2); s.bind(("127.0.0.1", 123));'
    " now = (4200000000 << 32).to_bytes(8); [s.sendto(bytes([36, 1, 4, 236, *[0] * 12]) + now"
    " + asked[40:48] + now + now, who) for asked, who in iter(lambda: s.recvfrom(99), 0)]"
)


def test_the_pi_installs_a_bundle_tries_a_slot_once_and_keeps_one_whose_game_is_up(lab, tmp_path):
    """Its bundle is an empty system, as the emulated Pi would take very long over a whole one."""
    (content := tmp_path / "content").mkdir()
    (files := tmp_path / "files").mkdir()
    (files / "noise").write_bytes(random.Random(1).randbytes(1 << 20))
    call("mke2fs", "-q", "-t", "ext4", "-d", files, content / "root.ext4", "8M")
    stick = Stick(tmp_path / "stick", bundles.sign(content, tmp_path / "empty.raucb", "pi"))
    card = lab.flash("pi", shell=True)
    lab.switch_on(*stick.hardware).expect("title", LOGO)
    until(lambda: ask(lab.machine, "list updates") == "listed", "the stick")
    assert ask(lab.machine, "update empty.raucb") == "installed"
    assert card.state(TRIAL) == {"trial": "B"}
    lab.switch_on()
    until(lambda: not card.state(TRIAL), "U-Boot to end the trial")
    assert lab.machine.shell("findmnt -no SOURCE /")[-2:] == "p2"
    assert "did not start" in until(
        lambda: lab.machine.shell("journalctl -u cabinet -o cat | grep update || true"), "the word"
    )
    lab.cut_power()
    card.copy_slot()
    card.set_state(TRIAL, trial="B")
    lab.switch_on()
    until(lambda: card.state(GOOD) == {"good": "B"}, "the verdict", LONG)
    assert lab.machine.shell("findmnt -no SOURCE /")[-2:] == "p3"
