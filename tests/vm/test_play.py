"""Screens, sound and inputs."""

import pytest
from pygame import Rect

from tests.helpers.records import win_of
from tests.vm.player import Keyboard, Mouse, Panel, Tablet

pytestmark = pytest.mark.vm
ELFER = win_of("elfer")


def test_one_game_is_won_by_four_devices_plugged_in_by_turns(lab):
    lab.flash(record=ELFER).write("cabinet.toml", Panel.CONFIG)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    for device in Mouse, Keyboard:
        player.play(ELFER, 2)
        player.device.unplug()
        player.take_up(device)
    player.play(ELFER, 2)
    player.device.unplug()
    player.take_up(Panel)
    player.play(ELFER, 2)
    player.take_up(Tablet)
    player.play(ELFER, len(ELFER["moves"]) - len(player.moves) - 1)
    player.gesture(ELFER["moves"][-1])
    lab.twin.wait(lambda state: state["screen"] == "won")
    player.expect("won", Rect(player.targets["replay"]))


def test_an_owners_game_on_the_boot_partition_is_played(lab):
    keys, record = 'like = "bakers"\r\n', win_of("bakers") | {"game": "mine"}
    lab.twin.add_games({"mine": keys})
    card = lab.flash(record=record)
    card.make_folder("Games")
    card.write("Games/Mine.toml", keys)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    player.play(record, 2)


def test_a_card_goes_back_when_its_mouse_is_unplugged_in_mid_drag(lab):
    record = win_of("towers")
    lab.flash(record=record)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    source, target = record["moves"][0].split()
    goal = player.middle(target)
    player.point(source, "left")
    player.point(goal, "left")
    player.expect("table")
    player.device.unplug()
    lab.twin.ask({"pointer": goal, "cancel": True})
    assert not player.moves
    player.expect("table")
    player.take_up(Mouse)
    player.play(record, 1)


def test_kms_shows_the_same_picture(lab):
    card = lab.flash("pc-kms", ELFER, shell=True)
    card.write("cabinet.toml", '[display]\nbackend = "kms"\n')
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    player.play(ELFER, 1)
    files = player.machine.shell("ls -l /proc/$(systemctl show -P MainPID cabinet)/fd")
    assert "/dev/dri/card" in files
    assert "/dev/fb" not in files


def test_the_pi_reaches_the_title_and_plays(lab):
    lab.flash("pi", ELFER)
    player = lab.switch_on()
    player.take_up(Tablet)
    player.resume()
    player.play(ELFER, 2)
