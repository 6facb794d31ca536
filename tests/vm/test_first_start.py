"""A new owner's card, from its first start to its replacement."""

import json
from contextlib import closing, suppress
from subprocess import CalledProcessError

import pytest

from tests.helpers.errands import Helper, new_card
from tests.helpers.records import DATA
from tests.vm.bundles import Stick, radios
from tests.vm.card import BUILD, call
from tests.vm.errands import ASK, EXPORT, LONG, PAID, ask, flash_with_credits
from tests.vm.machine import MOUNT_DISK, until
from tests.vm.player import LOGO, Touchscreen

pytestmark = pytest.mark.vm
HOT_SPOT = "iwctl device wlan1 set-property Mode ap; iwctl ap wlan1 start Crown abcabcab"
GAME = (BUILD.parents[1] / "engine/games/files/yukon.toml").read_text()


def test_it_is_set_up_by_touch_joins_wifi_and_stays_locked_without_its_data(lab, tmp_path):
    def start_hot_spot():
        until(lambda: "wlan1" in shell("iwctl device list || true"), "the radios")
        until(lambda: not shell(f"{HOT_SPOT} || true"), "a hot spot")

    def is_written(body):
        with suppress(CalledProcessError):  # the guest may be in the middle of writing it
            return card.read("cabinet.toml") == body

    card = lab.flash(shell=True, asks=True)
    with closing(Helper(lab.twin)) as helper:
        new_card(lab.twin)
        player = lab.switch_on(*radios(tmp_path))
        shell = lab.machine.shell
        shell(f"{MOUNT_DISK} && modprobe mac80211 && insmod /mnt/radios.ko")
        shell("cabinet-network scan", 120)  # it starts iwd, which makes the hot spot too
        start_hot_spot()
        player.take_up(Touchscreen)
        player.click((100, 140))
        player.expect("question")
        pin = [f"key-{digit}" for digit in "2580"] + ["accept"]
        player.click(
            "language-en", "accept", "coins", *pin, *pin, "Europe", "Europe/Berlin", "accept"
        )
        helper.request()
        helper.say("file psk Crown", "end listed")
        until(player.shows, "the list of networks")
        player.click("wifi-Crown", *(f"key-{each}" for each in "abcabcab"), "accept")
        helper.configure()
    until(lambda: is_written(helper.body), "the operator's file")
    until(lambda: shell("ls /var/lib/iwd | grep -c Crown.psk || true") == "1", "the new network")
    shell('until [ -z "$(systemctl list-jobs --no-legend)" ]; do sleep 1; done', 120)
    start_hot_spot()
    until(lambda: "Connected network" in shell("iwctl station wlan0 show"), "the connection")
    assert shell("systemctl is-active systemd-timesyncd") == "active"
    assert "abcabcab" not in shell(f"journalctl -o cat -u 'cabinet*'; {EXPORT}", 200)
    lab.cut_power()
    card.wipe_data()
    player = lab.switch_on()
    player.take_up(Touchscreen)
    player.open_menu()
    assert {"quit", "setup", "skip"}.isdisjoint(player.targets)
    assert (
        json.loads(lab.machine.shell(f"{EXPORT} --config /boot/firmware/cabinet.toml"))["coins"][
            "per_game"
        ]
        == 1
    )


def test_a_backup_on_a_macs_stick_restores_everything_to_a_new_card(lab, tmp_path):
    fleet = '[fleet]\nbroker = "mqtts://broker.invalid"\nca = "ca.pem"\n'
    files = {"cabinet.toml": (PAID.format('public = true\nlogo = "logo.png"') + fleet).encode()}
    files |= {"logo.png": (DATA / "logo.png").read_bytes(), "ca.pem": b"A certificate"}
    files |= {"games/mine.toml": GAME.encode()}
    card, stick = flash_with_credits(lab), Stick(tmp_path / "stick", by_a_mac=True)
    card.make_folder("games")
    for name, content in files.items():
        card.write(name, content)
    lab.switch_on(*stick.hardware)
    assert [ask(lab.machine, "backup crown") for _ in range(2)] == ["saved"] * 2
    assert sorted(stick.names()) == ["crown-2-backup.zip", "crown-backup.zip"]
    lab.cut_power()
    stick.move_into_folder("crown-backup.zip", "Spring")
    card = lab.flash(shell=True, asks=True)
    lab.switch_on(*stick.hardware)
    assert "file Spring/crown-backup.zip" in lab.machine.shell(f"{ASK} 'list backups'", LONG)
    assert "file The Crown, " in lab.machine.shell(
        f"{ASK} 'describe Spring/crown-backup.zip'", LONG
    )
    assert ask(lab.machine, "restore Spring/crown-backup.zip") == "restored"
    assert {name: card.read(name) for name in files} == files
    assert json.loads(lab.machine.shell(EXPORT, 200))["credits"] == 3


def test_a_stick_with_ntfs_is_written_and_imagers_customisation_does_no_harm(lab, tmp_path):
    call("truncate", "-s", "64M", stick := tmp_path / "stick")
    call("mkntfs", "-qQF", stick)
    card = lab.flash(shell=True)
    words = b"systemd.run=/boot/firstrun.sh systemd.unit=kernel-command-line.target console=tty1"
    card.write("grub.cfg", card.read("grub.cfg").replace(b"console=tty1", words))
    drive = "-drive", f"if=none,id=stick,format=raw,file={stick}"
    lab.switch_on(*drive, "-device", "usb-storage,drive=stick").expect("title", LOGO)
    assert ask(lab.machine, "save takings") == "saved"
    assert call("ntfscat", stick, "takings.csv").startswith(b"period,")
