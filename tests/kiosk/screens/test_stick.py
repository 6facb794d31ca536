"""The game's side of USB sticks and updates."""

import re
from contextlib import closing

import pytest

from kiosk.model.machine.root_helper import Ending
from tests.helpers.errands import Helper
from tests.helpers.playing import coin
from tests.vm.card import BUILD

CONFIG = """[cabinet]
venue = "Café ../Zoë's"
attract_after = 60
[coins]
per_game = 1
[network]
update = "https://updates.example/pi.raucb"
"""


@pytest.fixture
def helper(cabinet):
    with closing(Helper(cabinet)) as helper:
        cabinet.configure(CONFIG)
        yield helper


def test_a_save_is_named_for_the_cabinet_and_the_date(cabinet, helper):
    cabinet.key("service")
    cabinet.click("stick", "save")
    assert helper.request() == f"save Cafe-Zoe-s-{cabinet.model.id}-2027-03-01"
    assert "save" not in cabinet.targets
    helper.say("end saved")
    assert (cabinet.state["faults"], "save" in cabinet.targets) == ([], True)


def test_an_update_from_a_stick_is_chosen_confirmed_and_restarted_into(cabinet, helper):
    cabinet.key("service")
    cabinet.click("stick", "update")
    assert helper.request() == "list updates"
    helper.say("file 1.raucb", "file 2 of May.raucb", "end listed")
    cabinet.click("file-1")
    assert helper.request() == "describe 2 of May.raucb"
    helper.say("file 0.4.0+20270502101500.abc1234", "end described")
    assert "Version: 0.4.0 (2027-05-02, abc1234)" in cabinet.top.narration()
    assert helper.request() is None
    cabinet.click("accept")
    assert helper.request() == "update 2 of May.raucb"
    helper.say("progress 50", "end installed")
    assert helper.request() == "restart"


def test_backups_are_told_apart_and_the_chosen_one_is_confirmed_by_name_and_date(cabinet, helper):
    stem = "Backups of the spring/The-Crown-and-Anchor-Public-House-0123456789ab-2027-03-01"
    cabinet.key("service")
    cabinet.click("stick", "restore")
    assert helper.request() == "list backups"
    helper.say(f"file {stem}-backup.zip", f"file {stem}-2-backup.zip", "end listed")
    assert len({each.name for each in cabinet.top.fields()}) == 2
    cabinet.click("file-2")
    helper.request()
    helper.say("file The Crown, 2027-03-01 18:30", "end described")
    assert "2-backup.zip The Crown, 2027-03-01 18:30" in cabinet.top.narration()
    cabinet.click("accept")
    assert helper.request() == f"restore {stem}-2-backup.zip"


def test_news_that_comes_after_the_start_reaches_the_title(cabinet, helper):
    before = cabinet.pixels()
    (cabinet.data / "news.txt").write_text("The update has been installed.")
    cabinet.pass_time(2)
    assert cabinet.pixels() != before


def test_the_address_is_asked_and_the_restart_made_only_with_nobody_there(cabinet, helper):
    assert helper.request() is None
    coin(cabinet)
    cabinet.pass_time(60)
    assert (cabinet.screen, helper.request()) == ("attract", None)
    cabinet.click("start", "play")
    cabinet.pass_time(180)
    assert helper.request() == "fetch"
    before = cabinet.pixels()
    helper.say("progress 40")
    assert cabinet.pixels() != before
    coin(cabinet)
    helper.say("end installed")
    cabinet.pass_time(60)
    assert (cabinet.screen, helper.request()) == ("attract", None)
    cabinet.click("start", "play")
    if cabinet.screen == "confirm":
        cabinet.click("accept")
    cabinet.pass_time(180)
    assert helper.request() == "restart"


def test_a_refused_update_is_a_fault_until_the_next_look_hours_later(cabinet, helper):
    cabinet.pass_time(60)
    assert helper.request() == "fetch"
    helper.say("end wrong_key")
    assert cabinet.state["faults"] == ["The update is not signed with this cabinet's key."]
    cabinet.pass_time(5 * 3600)
    assert helper.request() is None
    cabinet.pass_time(3600)
    assert helper.request() == "fetch"
    helper.say("end newest")
    assert cabinet.state["faults"] == []


@pytest.mark.parametrize("ending", ["not_fetched", "failed"])
def test_a_look_that_got_no_answer_is_made_again_in_ten_minutes(cabinet, helper, ending):
    cabinet.pass_time(60)
    assert helper.request() == "fetch"
    helper.say(f"end {ending}")
    cabinet.pass_time(540)
    assert helper.request() is None
    cabinet.pass_time(60)
    assert helper.request() == "fetch"


def test_a_helper_that_is_not_there_is_told_and_only_an_image_has_the_page(cabinet, tmp_path):
    cabinet.key("service")
    assert "stick" not in cabinet.targets
    cabinet.helper = tmp_path / "none"
    cabinet.restart()
    cabinet.key("service")
    cabinet.click("stick", "save")
    assert cabinet.model.root_helper.ending is Ending.FAILED


def test_every_word_that_the_script_ends_with_has_a_sentence():
    script = (BUILD.parent / "common/root/usr/local/sbin/cabinet-errand").read_text()
    words = {word.upper() for word in re.findall(r"\bend ([a-z_]+)\b", script)}
    assert words == {*Ending.__members__} - {"NO_FILES", "BAD_FILE"}


def test_good_news_from_the_boot_is_shown_once_and_is_no_fault(cabinet):
    plain = cabinet.pixels()
    (cabinet.data / "news.txt").write_text("The update has been installed.\n")
    cabinet.restart()
    assert (cabinet.pixels() != plain, cabinet.state["faults"]) == (True, [])
    cabinet.restart()
    assert cabinet.pixels() == plain
