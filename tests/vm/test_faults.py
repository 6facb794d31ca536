"""Whatever happens, the game comes back."""

import random
import shutil
import time

import pytest

from tests.helpers.records import win_of
from tests.vm.machine import AS_CABINET, until
from tests.vm.player import LOGO, TABLE, Tablet, alike, game_picture

pytestmark = pytest.mark.vm
PYRAMID = win_of("pyramid")
DATA = "/var/lib/solitaire-cabinet"


def expect_notice(player, words):
    player.expect("title", LOGO)
    assert not player.shows(), "the title shows no fault"
    until(lambda: words in player.machine.shell("journalctl -u cabinet -o cat"), "the notice")


def test_a_killed_game_and_a_frozen_one_come_back_with_the_same_table(lab):
    lab.flash(record=PYRAMID, shell=True)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    for signal in "KILL", "STOP":
        player.play(PYRAMID, 2)
        player.machine.shell(f"kill -{signal} $(systemctl show -P MainPID cabinet)")
        lab.twin.restart()
        player.resume()
    assert player.machine.shell("journalctl -u cabinet | grep -c 'Watchdog timeout'") == "1"
    assert player.machine.shell("systemctl show -P NRestarts cabinet") == "2"


def test_it_waits_for_a_late_display(lab):
    lab.flash(shell=True)
    player = lab.switch_on()
    player.expect("title")
    shell = player.machine.shell
    shell("systemctl stop cabinet; echo 1 >/sys/class/graphics/fb0/device/remove; ! ls /dev/fb0")
    shell("systemctl start --no-block cabinet")
    until(lambda: "no display" in shell("journalctl -u cabinet -o cat"), "the complaint")
    assert not player.shows()
    shell("echo 1 >/sys/bus/pci/rescan")
    player.expect("title")


def test_a_full_data_partition(lab):
    lab.flash(record=PYRAMID, shell=True)
    player = lab.switch_on()
    player.expect("title", LOGO)
    player.machine.shell(f"systemctl stop cabinet; {AS_CABINET} cp /dev/zero {DATA}/filler; sync")
    player = lab.switch_on()
    player.take_up(Tablet)
    expect_notice(player, "partition is full")
    player.resume()
    player.play(PYRAMID, 2)
    until(
        lambda: "nothing can be saved" in lab.machine.shell("journalctl -u cabinet -o cat"),
        "the notice",
    )


def test_a_broken_operators_file(lab):
    card = lab.flash(shell=True)
    card.write("cabinet.toml", b'\xef\xbb\xbf[display]\r\nscalling = "fit"\r\nrotation = \xff\r\n')
    expect_notice(lab.switch_on(), "line 3 (rotation)")


def test_a_damaged_data_partition_is_repaired_and_a_ruined_one_made_anew(lab):
    card = lab.flash(record=PYRAMID, shell=True)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    player.play(PYRAMID, 2)
    player.machine.shell("systemctl stop cabinet; umount " + DATA)
    lab.cut_power()
    card.wipe_data(4096)
    player = lab.switch_on()
    player.take_up(Tablet)
    expect_notice(player, "has been repaired")
    player.resume()
    lab.cut_power()
    card.wipe_data()
    player = lab.switch_on()
    expect_notice(player, "made anew")
    assert player.machine.shell(f"findmnt -no SOURCE {DATA}") == "/dev/sda4"


def test_twenty_power_cuts_lose_the_last_move_at_most(lab):
    seed = random.randrange(10**6)
    dice, twin, moves = random.Random(seed), lab.twin, PYRAMID["moves"]
    print(f"seed {seed}")

    def lay_out(count):
        """On an empty store, or the statistics beside the pyramid would count a game given up."""
        arrow = twin.state["pointer"]
        twin.close()
        shutil.rmtree(twin.data)
        twin.restart()
        twin.start(PYRAMID["game"], PYRAMID["deal"], moves[:count])
        twin.point(arrow)
        twin.settle()

    def moves_on_screen(counts):
        seen = game_picture(lab.machine)
        for count in counts:
            lay_out(count)
            if alike(seen, twin.picture(), TABLE):
                return [count]
        return []

    def come_back(shown):
        player = lab.switch_on()
        player.take_up(Tablet)
        player.expect("title", LOGO)
        boot_time = time.monotonic() - player.machine.switched_on
        player.open_menu()
        player.click("resume")
        allowed = range(max(shown - 1, 0), shown + 2)
        (kept,) = until(lambda: moves_on_screen(allowed), f"one of the tables {allowed}", 30)
        print(f"{shown} moves were on the screen, and {kept} are kept")
        return player, boot_time

    lab.flash(record=PYRAMID)
    player, boot_time = come_back(0)
    for _ in range(10):
        player.play(PYRAMID, dice.randint(1, 2))
        made = len(player.moves)
        player.gesture(moves[made])
        time.sleep(dice.uniform(0, 0.6))  # the moment of the cut
        shown = made + len(moves_on_screen([made + 1]))
        lab.switch_on()
        time.sleep(dice.uniform(0.3, 1) * boot_time)  # the kernel has no disk to harm before that
        player, boot_time = come_back(shown)
