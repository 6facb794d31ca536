"""The books stay right through changes of price, dead cards, copies, resets and wrong clocks."""

import json
import shutil
from datetime import date

import pytest

from kiosk.commands.fleet.statements import statements
from kiosk.commands.fleet.summary import Period, Summary
from kiosk.model import transfer
from kiosk.model.machine.faults import FaultKind
from kiosk.model.money.takings import Takings
from kiosk.settings.file import read
from kiosk.storage.files import FILE_NAMES
from tests.helpers.books import Till, by_venue, in_all, report, restore
from tests.helpers.model import paid
from tests.helpers.records import DATA

DAY = 86400


@pytest.fixture
def open_till(tmp_path):
    tills = []

    def opened(name, **terms):
        tills.append(Till(tmp_path / name, **terms))
        return tills[-1]

    yield opened
    for till in tills:
        till.cabinet.close()


@pytest.fixture
def crown(open_till):
    return open_till("crown")


def due(till):
    return Takings(till.cabinet.cash_box.due().takings.items())


def test_a_new_price_does_not_reprice_the_money_that_has_bought_its_credits(crown):
    assert crown.pounds(1) == 3
    crown.cabinet.operator.set("coins", tiers={100: 1})
    assert crown.pounds(2) == 5


def test_money_that_is_short_of_a_credit_counts_at_the_new_price(crown):
    assert crown.pay("coin3", "coin2") == 3
    crown.change(tiers="70 = 1")
    assert (crown.cabinet.credits.short_of, crown.pay("coin")) == (20, 4)


def test_currencies_and_coins_of_unknown_value_are_kept_apart(crown):
    crown.pounds(10)
    crown.restart(paid())
    crown.insert(4)
    crown.change(currency="EUR")
    crown.pounds(1)
    export = crown.export()
    lifetime = export["audits"]["lifetime"]
    assert (lifetime["money"], lifetime["coins/100"], lifetime["coins"]) == (100, 1, 15)
    assert in_all(report(export)) == due(crown).gross == {"EUR": 100, "GBP": 1000, "coins": 4}
    crown.change(currency="GBP")
    assert crown.export()["audits"]["lifetime"]["money"] == 1000


def test_a_tap_is_money_but_no_coin_and_is_not_in_the_box(crown):
    assert crown.pay("coin4", "coin3") == 9
    lifetime = crown.export()["audits"]["lifetime"]
    assert [lifetime.get(n) for n in ("money", "money_cashless", "coins", "coins/200")] == [
        300,
        200,
        1,
        None,
    ]
    assert (due(crown).in_the_box, due(crown).cashless) == ({"GBP": 100}, {"GBP": 200})


@pytest.mark.parametrize("take_id", [False, True])
def test_a_card_restored_from_an_older_export_is_one_row_with_all_the_money(
    crown, open_till, tmp_path, take_id
):
    crown.pounds(5)
    first = crown.export()
    crown.pounds(3)
    second = crown.export()
    restore(tmp_path / "new", first, take_id)
    new = open_till("new")
    new.pounds(1)
    exports = first, second, new.export()
    for order in exports, exports[::-1]:
        (line,) = report(*order)
        assert (line.report.audits.lifetime["money"], line.report.cabinet) == (900, new.cabinet.id)
        assert line.uncollected.gross == {"GBP": 900}
    new.cabinet.cash_box.collect()
    (line,) = report(second, new.export())
    assert (line.uncollected.gross, line.lifetime.gross) == ({}, {"GBP": 900})


def test_an_older_export_restored_on_the_same_card_loses_no_takings(crown):
    crown.pounds(5)
    first = crown.export()
    crown.pounds(3)
    crown.cabinet.close()
    restore(crown.folder, first)
    crown.switch_on(crown.config)
    assert crown.pounds(1) == 18
    last = crown.export()
    assert last["audits"]["lifetime"]["money"] == 600
    assert in_all(report(last)) == due(crown).gross == {"GBP": 900}
    restore(crown.folder.with_name("again"), last)


@pytest.mark.parametrize("whole_folder", [False, True])
def test_files_that_are_copied_back_in_place_begin_a_new_series(crown, tmp_path, whole_folder):
    crown.pounds(5)
    shutil.copytree(crown.folder, tmp_path / "copy")
    crown.pounds(3)
    before = crown.export()
    crown.cabinet.close()
    if whole_folder:
        shutil.rmtree(crown.folder)
        shutil.copytree(tmp_path / "copy", crown.folder)
    for name in FILE_NAMES:
        shutil.copy2(tmp_path / "copy" / name, crown.folder)
    crown.switch_on(crown.config)
    crown.pounds(1)
    assert by_venue(report(before, crown.export())) == {"The Crown": {"GBP": 900}}


def test_a_restart_goes_on_with_the_same_series(crown):
    for _ in range(3):
        crown.pounds(1)
        crown.restart()
    assert len(crown.export()["ledger"]["series"]) == 1


def test_a_factory_reset_zeroes_the_meters_but_not_the_report_or_the_box(crown):
    for _ in range(70):  # so that some days are in the archive
        crown.pounds(1)
        crown.pass_time(DAY)
    crown.cabinet.factory_reset()
    crown.restart()
    assert crown.pounds(1) == 3
    export = crown.export()
    (line,) = report(export)
    assert export["audits"]["lifetime"]["money"] == 100
    assert line.lifetime.gross == line.within(Period(date.min, date.max)).gross == {"GBP": 7100}
    assert due(crown).gross == {"GBP": 7100}


@pytest.mark.parametrize("venue", ["The Anchor", "The Crown"])
def test_a_copied_card_is_a_second_cabinet(crown, open_till, tmp_path, venue):
    crown.pounds(5)
    shutil.copytree(crown.folder, tmp_path / "copy")
    copy = open_till("copy", venue=venue)
    crown.pounds(3), copy.pounds(1)
    lines = report(crown.export(), copy.export())
    takings = {line.report.cabinet: line.lifetime.gross["GBP"] for line in lines}
    assert takings == {crown.cabinet.id: 800, copy.cabinet.id: 100}
    assert len(takings) == 2


def test_a_card_that_is_moved_to_another_board_is_the_same_cabinet(crown, open_till, tmp_path):
    crown.pounds(5)
    before = crown.export()
    shutil.copytree(crown.folder, tmp_path / "moved")
    moved = open_till("moved")
    moved.pounds(1)
    assert by_venue(report(before, moved.export())) == {"The Crown": {"GBP": 600}}


@pytest.mark.parametrize("pounds", [0, 3])
def test_an_export_of_a_wrong_year_wins_over_no_later_one(crown, pounds):
    crown.pounds(5)
    early = crown.export() | {"time": "2099-01-01T00:00:00Z", "faults": ["Mended since."]}
    crown.pounds(pounds)
    (line,) = report(early, crown.export())
    assert (line.lifetime.gross, line.report.faults) == ({"GBP": 500 + 100 * pounds}, [])


def test_takings_with_no_date_are_undated_and_that_is_a_fault_for_the_operator_alone(crown):
    crown.pounds(1)
    faults = crown.lose_the_date().faults
    for _ in range(3):
        crown.pounds(1)
        crown.pass_time(DAY)
    audits = crown.export()["audits"]
    assert ([*audits["days"]], audits["undated"]["money"]) == (["2027-03-01"], 300)
    assert (faults.holds(FaultKind.UNDATED), faults.for_players) == (True, [])
    assert "undated" in " ".join(crown.export()["faults"])


def test_a_coin_on_a_switch_with_no_value_is_a_fault_until_it_has_one(machine, tmp_path):
    def with_values(values):
        (path := tmp_path / "file.toml").write_text(
            f"[coins]\nvalues = {values}\ntiers = {{ 50 = 1 }}"
        )
        return machine.restart(read(path))

    with_values("{ coin = 50 }").insert_coin("coin2")
    assert "coin2" in str(with_values("{ coin = 50 }").faults.holding[0])
    assert not with_values("{ coin = 50, coin2 = 100 }").faults.holding


def test_a_collection_has_the_cash_the_cards_the_refunds_and_the_share_and_is_kept(crown):
    box = crown.cabinet.cash_box
    assert crown.pay("coin3", "coin3", "coin2", "coin4") == 12
    box.refund_cash(50), box.refund_credits(2), crown.cabinet.credits.give_service_credit()
    assert crown.pay() == 15
    box.clear_credits()
    assert (crown.pay(), crown.cabinet.credits.short_of) == (0, 0)
    made = box.collect(counted=190)
    crown.pay("coin")
    crown.change(currency="EUR", tiers="50 = 1")
    (kept,) = crown.cabinet.cash_box.collections()
    takings = Takings(kept.takings.items())
    assert (kept, kept.counted) == (made, 190)
    assert +takings.by_value == {("GBP", 100): 2, ("GBP", 50): 1}
    assert [takings.in_the_box, takings.net, takings.share(kept.share)] == [
        {"GBP": n} for n in (200, 400, 160)
    ]
    assert [(each.kind, each.amount) for each in kept.entries] == [
        ("money_refunded", 50), ("credits_refunded", 2), ("credits_cleared", 15),
    ]  # fmt: skip
    assert due(crown).gross == {"GBP": 20}


def test_ten_years_of_days_are_kept_and_a_start_reads_no_more_than_after_three_months(
    crown, tmp_path
):
    def read_at_a_start():
        return len(crown.restart().ledger.books.pages)

    for day in range(3660):
        crown.cabinet.insert_coin("coin3")
        crown.time += DAY
        if day % 600 == 0:
            crown.cabinet.cash_box.collect()
    assert read_at_a_start() <= 62
    export = crown.export()
    assert len(export["audits"]["days"]) == 3660
    (line,) = report(export)
    assert line.within(Period(date(2028, 2, 1), date(2028, 2, 29))).gross == {"GBP": 2900}
    restore(tmp_path / "new", export)
    again = json.loads(transfer.export(tmp_path / "new"))
    assert (again["ledger"], again["audits"]) == (export["ledger"], export["audits"])


def test_an_earlier_releases_export_and_its_upgraded_card_count_once(open_till, tmp_path):
    old = json.loads((DATA / "0b60133/export.json").read_text())
    shutil.copytree(DATA / "0b60133", tmp_path / "old")
    till = open_till("old", venue=old["venue"])
    till.pounds(1)
    (line,) = report(old, till.export())
    assert line.lifetime.gross == {"GBP": 100, "coins": 20}


def test_an_import_takes_meters_raised_by_hand_and_refuses_lowered_ones(crown, tmp_path):
    crown.pounds(1)
    export = crown.export()
    export["audits"]["lifetime"]["service_credits"] = 4
    restore(tmp_path / "new", export)
    assert json.loads(transfer.export(tmp_path / "new"))["credits"] == 7
    export["audits"] = {}
    with pytest.raises(transfer.TransferError, match="lower than the ledger"):
        restore(tmp_path / "new", export)


def test_the_takings_hold_no_name_and_no_pin_and_are_no_backup(crown, tmp_path):
    crown.cabinet.pin.set("2580")
    crown.cabinet.players.enrol("Annabel")
    crown.pounds(2)
    whole, takings = crown.export(), json.loads(transfer.takings(crown.folder))
    for secret in "Annabel", *whole["operator"]["pin"]:
        assert (secret in str(whole), secret in str(takings)) == (True, False)
    assert in_all(report(takings)) == {"GBP": 200}
    with pytest.raises(transfer.TransferError, match="no backup"):
        restore(tmp_path / "new", takings)


def test_a_copy_at_another_venue_has_none_of_the_originals_money_even_alone(
    crown, open_till, tmp_path
):
    crown.pounds(5)
    shutil.copytree(crown.folder, tmp_path / "copy")
    copy = open_till("copy", venue="The Anchor")
    copy.pounds(1)
    assert due(copy).gross == {"GBP": 100}
    assert by_venue(report(copy.export())) == {
        "The Crown": {"GBP": 500},
        "The Anchor": {"GBP": 100},
    }


def test_cards_that_an_earlier_release_has_copied_are_two_venues(open_till, tmp_path):
    exports = []
    for venue, pounds in ("Crown", 3), ("Anchor", 1):
        shutil.copytree(DATA / "0b60133", tmp_path / venue)
        till = open_till(venue, venue=venue)
        till.pounds(pounds)
        exports.append(till.export())
    assert by_venue(report(*exports), lambda line: line.lifetime.gross["GBP"]) == {
        "Crown": 300,
        "Anchor": 100,
    }


def test_a_second_cabinet_set_up_from_a_backup_is_told_apart_once_both_are_in_use(
    crown, open_till, tmp_path
):
    crown.pounds(5)
    restore(tmp_path / "second", crown.export())
    second = open_till("second")
    second.cabinet.cash_box.collect()
    for till in [crown, second] * 3:
        till.pass_time(DAY)
        till.pounds(1)
    lines = report(crown.export(), second.export())
    assert sorted(line.uncollected.gross["GBP"] for line in lines) == [300, 800]


def test_an_export_with_no_id_counts_once_however_often_it_is_imported(tmp_path):
    old = json.loads((DATA / "a804c44/export.json").read_text())
    shutil.copytree(DATA / "a804c44", tmp_path / "data")
    for _ in range(2):
        restore(tmp_path / "data", old)
    assert in_all(report(json.loads(transfer.export(tmp_path / "data")))) == {"coins": 22}


def test_a_move_to_another_venue_and_share_leaves_the_past_statement_as_it_was(crown):
    crown.pounds(10)
    crown.pass_time(DAY)
    crown.cabinet.operator.set("cabinet", venue="The Anchor")
    crown.cabinet.operator.set("coins", venue_share=10)
    crown.pounds(1)
    first = date(2027, 3, 1)
    ((heading, (rows,)),) = statements(Summary(report(crown.export()), first, Period(first, first)))
    assert (heading.startswith("The Crown"), ("Venue's share, 40%", "£4.00") in rows) == (
        True,
        True,
    )


def test_an_older_backup_does_not_make_a_card_forget_that_it_has_had_a_price(
    crown, open_till, tmp_path
):
    crown.cabinet.close()
    restore(crown.folder, json.loads((DATA / "0b60133/export.json").read_text()) | {"operator": {}})
    (path := tmp_path / "cut.toml").write_text("[cabinet]")
    crown.switch_on(read(path))
    assert (crown.cabinet.credits.price, crown.cabinet.pin.required) == (1, True)


def test_a_mistake_elsewhere_in_the_file_does_not_keep_the_price_from_an_export(machine, tmp_path):
    (path := tmp_path / "file.toml").write_text("[display]\nmargin = 99\n[coins]\nper_game = 2")
    machine.restart(read(path))
    machine.pass_time(0)
    assert json.loads(transfer.takings(machine.folder))["coins"]["per_game"] == 2
