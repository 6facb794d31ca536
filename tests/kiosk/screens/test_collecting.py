"""The operator's week at the cabinet: collecting, refunds, prices and the card reader."""

from contextlib import closing

import pytest

from kiosk.model.machine.faults import FaultKind
from tests.helpers.books import priced
from tests.helpers.errands import Helper
from tests.helpers.playing import win
from tests.helpers.records import win_of


@pytest.fixture
def pub(cabinet):
    cabinet.file = priced(cabinet.data)
    cabinet.restart()
    for switch in "coin3", "coin3", "coin2", "coin4":
        cabinet.key(switch)
    cabinet.key("service")
    return cabinet


def figures(statement):
    rows = (line.rpartition("  ") for line in statement.splitlines() if line)
    return {name.strip(): figure for name, _, figure in rows}


def test_a_collection_is_counted_booked_seen_again_after_a_restart_and_saved(pub):
    pub.click("collect", "refunds", "cash")
    pub.type("50\n")
    pub.click("accept", "accept", "count")
    pub.type("190\n")
    pub.click("collect", "accept")
    assert (pub.screen, pub.model.cash_box.due().takings) == ("collection", {})
    pub.restart()
    pub.key("service")
    pub.click("collect", "past", "collection1", "save")
    (path,) = (pub.data / "statements").iterdir()
    assert path.name == f"The-Crown-{pub.model.id}-collection-1.txt"
    assert figures(path.read_text()).items() >= {
        "2 x £1": "£2.00", "1 x 50p": "£0.50", "Cash in the box": "£2.00", "Counted": "£1.90",
        "Difference": "-£0.10", "Card takings": "£2.00", "Venue's share, 40%": "£1.60",
        "2027-03-01 12:00  Cash refunds": "£0.50",
    }.items()  # fmt: skip


def test_on_an_image_a_statement_and_a_backup_go_to_the_stick(pub):
    with closing(Helper(pub)) as helper:
        pub.restart()
        pub.key("service")
        pub.click("collect", "collect", "accept", "save")
        assert helper.request() == f"statement The-Crown-{pub.model.id}-collection-1.txt"
        helper.say("end no_stick")
        assert "no USB stick" in pub.top.announcement()
        pub.click("accept", "accept", "stick", "backup")
        assert ("secrets" in pub.top.words()[0], helper.request()) == (True, None)
        pub.click("accept")
        assert helper.request().startswith("backup The-Crown-")


def test_credits_are_refunded_and_cleared(pub):
    pub.click("collect", "refunds", "credits")
    pub.type("2\n")
    pub.wait(lambda state: pub.export() and state["credits"] == 14)
    pub.click("clear", "accept")
    pub.wait(lambda state: pub.export() and state["credits"] == 0)
    assert "clear" not in pub.targets


def test_tiers_are_added_and_deleted_but_not_made_nonsense_of(pub):
    def tiers_after(*clicks, typed=""):
        pub.click(*clicks)
        pub.type(typed)
        return pub.model.operator.config.coins.tiers

    assert tiers_after("prices", "next", "tiers", "add", typed="50\n1\n") == {50: 1, 100: 3}
    assert tiers_after("add", typed="1\n1\n") == {50: 1, 100: 3}
    assert "minor units" in pub.app.ui.notice.words
    assert tiers_after("row2", "accept") == tiers_after("row1", "accept") == {50: 1}


def test_free_hours_are_added_and_deleted(pub):
    pub.click("prices", "next", "free_hours", "add", "day3", "day7", "from")
    pub.type("1130\n")
    pub.click("accept")
    assert pub.model.operator.config.coins.free_hours == ("Mon-Tue,Thu-Fri,Sun 11:30-19:00",)
    assert pub.model.credits.price == 0
    pub.click("row1", "accept")
    assert pub.model.credits.price == 1


def test_a_card_reader_is_invited_and_leaves_the_coin_counter_alone(wired):
    wired.file = priced(wired.data)
    wired.restart()
    wired.wire_gpio()
    assert wired.app.coin_slot.invitation() == "Tap or insert coin"
    steps = []
    wired.app.outputs.count_coin = lambda: steps.append(1)
    wired.key("coin4"), wired.key("coin3")
    assert (len(steps), wired.export()["audits"]["lifetime"]["money"]) == (1, 300)


def test_no_coin_switch_is_a_fault_in_the_export_until_one_is_there(wired):
    wired.configure("[coins]\nper_game = 1")
    assert wired.state["faults"] == []
    wired.pass_time(wired.app.coin_slot.due - wired.time)
    assert (
        wired.whole_export()["faults"] == wired.state["faults"] == [FaultKind.NO_COIN_SWITCH.value]
    )
    wired.wire_gpio()
    assert wired.state["faults"] == []


@pytest.mark.parametrize("shares", [False, True])
def test_the_name_screen_says_if_names_go_to_other_cabinets(cabinet, shares):
    cabinet.configure(f'[fleet]\nbroker = "mqtt://a.example"\nshare_scores = {shares}')
    win(cabinet, win_of("elfer"))
    cabinet.click("name")
    assert ("other venues" in cabinet.top.heading()) == shares
