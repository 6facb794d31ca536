"""What surrounds the game: locks, switches and the package."""

import json
import re

import pygame
import pytest

from tests.helpers.records import win_of
from tests.vm.bundles import network
from tests.vm.machine import AS_CABINET, until
from tests.vm.player import LOGO, Keyboard, Tablet

pytestmark = pytest.mark.vm
ELFER = win_of("elfer")
HOLD_AT_THE_END = "-no-reboot", "-no-shutdown"


def type_in(machine, *keys):
    for key in keys:
        machine.ask("send-key", keys=[{"type": "qcode", "data": each} for each in key.split("+")])


def expect_a_clean_end(lab, reason):
    end = until(lambda: lab.machine.happened("SHUTDOWN"), "the end", 90)
    assert end["data"]["reason"] == f"guest-{reason}"
    assert lab.card.data_was_unmounted()


def test_it_is_locked_down_but_for_the_power_button(lab):
    lab.flash(shell=True)
    player = lab.switch_on(*HOLD_AT_THE_END, *network(lab.folder))
    player.take_up(Keyboard)
    player.expect("title")
    shell = player.machine.shell
    assert shell("systemctl is-system-running --wait") == "running"
    assert "Traceback" not in shell("journalctl -b")
    assert shell("findmnt -no OPTIONS /; findmnt -no OPTIONS /boot/firmware").count("ro,") == 2
    assert shell("cut -d: -f2 /etc/shadow | tr -d '!*\\n'") == ""
    assert shell("tail -qn+2 /proc/net/{tcp,udp}{,6}; ls /sys/class/net") == "lo"
    assert shell("journalctl --header | grep -c ' /var/' || true") == "0"
    assert "active" in shell("cat /sys/class/watchdog/*/state").split()
    assert shell("stat -c%U /proc/$(systemctl show -P MainPID cabinet)") == "cabinet"
    for refused in "stop cabinet", "halt":
        answer = shell(f"! {AS_CABINET} systemctl --no-ask-password {refused}")
        assert re.search("denied|authentication", answer)

    # With the game stopped, nothing holds the keyboard.
    shell("systemctl stop cabinet")
    type_in(
        player.machine, "ctrl+alt+delete", "alt+sysrq+b", "ctrl+alt+f2", "alt+left", "caps_lock"
    )
    until(lambda: shell("cat /sys/class/leds/*capslock/brightness") == "1", "the last key", 30)
    assert shell("cat /sys/class/tty/tty0/active") == "tty1"
    assert shell("grep -lx -e agetty -e login /proc/[0-9]*/comm || true") == ""
    assert shell("systemctl is-system-running") == "running"

    shell("systemctl start cabinet")
    player.machine.ask("system_powerdown")
    expect_a_clean_end(lab, "shutdown")


def test_once_it_has_started_all_services_have_the_same_share_of_the_cpu(lab):
    lab.flash(shell=True)
    player = lab.switch_on()
    player.expect("title")
    shell = player.machine.shell
    assert shell("systemctl is-system-running --wait") == "running"
    weights = "find /sys/fs/cgroup -path '*.service/cpu.weight' -exec cat {} + | sort -u"
    until(lambda: shell(weights) == "100", "equal weights", 30)


def test_a_driver_that_hangs_does_not_keep_the_game_from_starting(lab, tmp_path):
    card, path = lab.flash(), "/usr/local/sbin/cabinet-drivers"
    (stuck := tmp_path / "stuck").write_text("#!/bin/sh\ntrap '' TERM\nsleep 9999\n")
    stuck.chmod(0o755)
    card.in_slot(f"rm {path}", write=True)
    card.in_slot(f"write {stuck} {path}", write=True)
    assert card.in_slot(f"cat {path}") == stuck.read_bytes()
    lab.switch_on().expect("title", LOGO)


def test_it_stops_promptly_and_its_scores_go_to_the_boot_partition(lab):
    card = lab.flash(record=ELFER, shell=True)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    player.play(ELFER, 2)
    player.machine.shell("systemctl stop cabinet")
    times = "systemctl show -P ActiveExitTimestampMonotonic -P ExecMainExitTimestampMonotonic"
    first, second = map(int, player.machine.shell(f"{times} cabinet").split())
    print(f"it stopped in {abs(second - first) / 1e6:.2f} s")
    assert abs(second - first) < 1e6
    assert player.machine.shell("systemctl show -P Result cabinet") == "success"
    lab.cut_power()
    card.write("Export.txt.txt")
    lab.switch_on().expect("title", LOGO)
    lab.cut_power()
    assert json.loads(card.read("scores.json"))["current"]["moves"] == ELFER["moves"][:2]
    assert "Export.txt.txt" not in card.names()


@pytest.mark.parametrize(("verb", "reason"), [("reboot", "reset"), ("poweroff", "shutdown")])
def test_the_game_may_restart_the_machine_and_shut_it_down(lab, verb, reason):
    lab.flash(shell=True)
    player = lab.switch_on(*HOLD_AT_THE_END)
    player.expect("title")
    # A copy of the game's unit, so that the request comes from inside its sandbox.
    player.machine.shell(
        "sed -E '/^(Type|Conflicts|TTY|Standard|Restart=|Watchdog)/d;"
        f" s/^ExecStart=.*/ExecStart=systemctl {verb}/' /lib/systemd/system/cabinet.service"
        " >/run/systemd/system/ask.service; systemctl start ask"
    )
    expect_a_clean_end(lab, reason)


def test_a_file_on_the_boot_partition_gives_the_owner_a_shell(lab):
    lab.flash(shell=True).write("shell-tty1.txt")
    player = lab.switch_on()
    player.take_up(Keyboard)
    shell = player.machine.shell

    def obeys():
        type_in(player.machine, *"cd", "spc", "slash", *"run", "ret", *"mkdir", "spc", "z", "ret")
        return shell("stat -c%U /run/z || true") == "root"

    until(obeys, "the shell on the screen")
    assert shell("systemctl show -P ActiveState cabinet") == "inactive"
    corner = player.machine.screen().subsurface(0, 0, 400, 100)
    assert pygame.mask.from_threshold(corner, "#aaaaaa", (9, 9, 9)).count()


def test_removing_the_package_gives_the_login_back_and_keeps_the_scores(lab):
    lab.flash(record=ELFER, shell=True)
    player = lab.switch_on()
    player.expect("title", LOGO)
    shell = player.machine.shell
    shell("mount -o remount,rw /; systemctl unmask getty@.service; systemctl enable getty@tty1")
    shell("dpkg --purge solitaire-cabinet")
    until(lambda: "login:" in shell("cat /dev/vcs1"), "the login")
    shell("cabinet-splash console")
    until(lambda: not player.shows(LOGO), "the console")
    assert pygame.mask.from_threshold(player.machine.screen(), "#aaaaaa", (9, 9, 9)).count()
    shell("test -s /var/lib/solitaire-cabinet/cabinet.sqlite -a ! -e /usr/lib/solitaire-cabinet")


def test_under_the_package_ctrl_alt_f2_reaches_another_console_and_comes_back(lab):
    lab.flash(shell=True)
    player = lab.switch_on()
    player.take_up(Keyboard)
    player.expect("title")
    shell = player.machine.shell
    shell(
        "cd /run/systemd/system && mkdir cabinet.service.d && printf '[Service]\\nUnsetEnvironment="
        "CABINET_IMAGE' >cabinet.service.d/z.conf && cabinet-splash console &&"
        " systemctl daemon-reload && systemctl restart cabinet"
    )
    for key, console in ("f2", "tty2"), ("f1", "tty1"):

        def is_in_front(key=key, console=console):
            type_in(player.machine, f"ctrl+alt+{key}")
            return shell("cat /sys/class/tty/tty0/active") == console

        until(is_in_front, console, 60)
    player.expect("title", LOGO)
