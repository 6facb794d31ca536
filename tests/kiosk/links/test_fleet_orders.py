"""Orders, prices, silence and secrets on a real Mosquitto, whatever the clocks say."""

import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

from kiosk.links.fleet.connection import Connection
from kiosk.storage import witness
from kiosk.storage.files import FILE_NAMES
from tests.helpers.books import restore
from tests.helpers.playing import coin, keep_name, win
from tests.helpers.records import win_of
from tools.harness.broker import PREPARE

MONEY = '[coins]\ncurrency = "GBP"\nvalues = { coin = 20 }\ntiers = { 20 = 1 }\n'
ORDER = "solitaire/main/control/all/coins.per_game"


def price(site):
    return site.model.operator.config.coins.per_game


def standing(fleet):
    return fleet.report()["The Crown"]["orders"]


def test_a_clock_that_was_once_ahead_holds_up_no_later_order(fleet):
    crown = fleet.add("crown", MONEY)
    crown.date += timedelta(3650)
    crown.model.operator.set("coins", per_game=5)
    fleet.publish("operator", ORDER, {"v": 1, "id": "early", "value": 4, "time": 4e9})
    fleet.until(lambda: price(crown) == 4)
    crown.date -= timedelta(3650)
    crown.disconnect()
    fleet.office("--set", "coins.per_game=2", "--cabinet", "the crown")
    crown.connect()
    fleet.until(lambda: standing(fleet) == {"coins.per_game": "taken"})
    assert (price(crown), fleet.report()["The Crown"]["order_values"]) == (2, {"coins.per_game": 2})


def test_a_withdrawn_order_gives_way_to_the_one_for_all_and_then_to_the_menu(fleet):
    crown = fleet.add("crown", MONEY)
    crown.model.operator.set("coins", per_game=5)
    fleet.office("--set", "coins.per_game=2")
    fleet.office("--set", "coins.per_game=3", "--cabinet", crown.model.id)
    fleet.until(lambda: price(crown) == 3)
    fleet.office("--unset", "coins.per_game", "--cabinet", "The Crown")
    fleet.until(lambda: price(crown) == 2)
    crown.disconnect()
    assert "withdrawn" in fleet.office("--unset", "coins.per_game").stdout
    crown.restart(), crown.connect()
    fleet.until(lambda: price(crown) == 5)
    assert standing(fleet) == {}
    assert "there is no order" in fleet.office("--unset", "coins.per_game").stderr
    assert (
        "no cabinet's id or venue"
        in fleet.office("--unset", "coins.tiers", "--cabinet", "X").stderr
    )


def test_an_order_says_the_new_price_and_is_refused_if_it_cannot_be_meant(fleet):
    crown = fleet.add("crown", MONEY)
    fleet.until(fleet.report)
    refused = fleet.office("--set", "coins.tiers={1=1}")
    assert (refused.returncode, "minor units" in refused.stderr) == (1, True)
    order = {"v": 1, "id": "a", "value": {"1": 1}, "time": 2e9}
    fleet.publish("operator", ORDER.replace("per_game", "tiers"), order)
    fleet.until(lambda: crown.link_folder.inbox.standing_orders)
    assert (coin(crown), standing(fleet)) == (1, {"coins.tiers": "overruled"})
    assert "1 game 40p • 3 games £1" in fleet.office("--set", "coins.tiers={40=1,100=3}").stdout
    fleet.until(lambda: fleet.report()["The Crown"]["price"] == "1 game 40p • 3 games £1")


def test_a_cabinet_that_died_unseen_is_silent_and_one_whose_clock_is_behind_is_not(fleet):
    crown = fleet.add("crown", MONEY)
    crown.date = datetime.now() - timedelta(minutes=31)
    coin(crown)
    fleet.until(lambda: fleet.report()["The Crown"]["audits"]["lifetime"])
    checked = fleet.office("--check")
    assert (checked.returncode, checked.stdout) == (0, "")
    crown.disconnect()
    fleet.until(lambda: fleet.report()["The Crown"]["online"] is False)
    fleet.publish("crown", f"{crown.root}/online", {"v": 1, "online": True})  # no will was sent
    checked = fleet.office("--check")
    assert (checked.returncode, checked.stdout.startswith("The Crown: Silent.")) == (1, True)


def test_no_name_leaves_a_cabinet_that_does_not_share_and_those_that_left_are_called_back(fleet):
    crown = fleet.add("crown")
    win(crown, win_of("elfer"))
    keep_name(crown, "Annabel")
    fleet.until(lambda: "Annabel" in str(fleet.retained("operator", "#")))
    crown.set_up("", ("share_scores = true", ""))
    fleet.until(lambda: "Annabel" not in str(fleet.retained("operator", "#")))


def test_the_viewer_reads_all_and_writes_nothing(fleet):
    crown = fleet.add("crown", MONEY)
    fleet.broker.add("viewer")
    fleet.until(lambda: f"{crown.root}/state" in fleet.retained("viewer", "#"))
    own = "solitaire/main/cabinets/viewer/0123456789ab/online"
    assert "Not authorized" in fleet.publish("viewer", own, {"v": 1, "online": True})


def test_the_certificates_hold_whatever_a_boards_clock_says_even_in_an_old_folder(tmp_path):
    def openssl(words):
        return subprocess.run(["openssl", *words.split()], cwd=tmp_path, capture_output=True)

    def holds_in(year, authority):
        time = int(datetime(year, 1, 2, tzinfo=UTC).timestamp())
        return not openssl(
            f"verify -x509_strict -attime {time} -CAfile {authority} server.pem"
        ).returncode

    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 10950"
    authority = [*new.split(), "-subj", "/CN=Fleet CA", "-addext", "keyUsage=critical,keyCertSign"]
    subprocess.run(
        ["openssl", *authority, "-keyout", "broker-ca.key", "-out", "old.pem"],
        cwd=tmp_path,
        capture_output=True,
    )
    names = "subjectAltName=DNS:broker.example,IP:127.0.0.1"
    signer = "-CA old.pem -CAkey broker-ca.key"
    openssl(f"{new} -subj /CN=broker {signer} -addext {names} -keyout server.key -out server.pem")
    assert not holds_in(1970, "old.pem")
    subprocess.run([PREPARE, tmp_path, "broker.example"], check=True, capture_output=True)
    assert holds_in(1970, "broker-ca.pem")
    assert holds_in(2199, "broker-ca.pem")
    assert holds_in(datetime.now().year + 1, "old.pem")


def test_what_a_link_sends_does_not_grow_with_the_years(fleet, monkeypatch):
    crown, sent, publish = fleet.add("crown", MONEY), [], Connection.publish

    def counted(connection, topic, payload, expires=0):
        sent.append(len(topic) + len(payload))
        publish(connection, topic, payload, expires)

    def bytes_for(action):
        sent.clear()
        action()
        taken = crown.model.audits.record.lifetime["money"]
        fleet.until(lambda: fleet.report()["The Crown"]["audits"]["lifetime"].get("money") == taken)
        return sum(sent)

    def after_years(years):
        crown.disconnect()
        for _ in range(365 * years):
            crown.date += timedelta(1)
            crown.model.insert_coin()
        return bytes_for(crown.connect), bytes_for(lambda: coin(crown))

    monkeypatch.setattr(Connection, "publish", counted)
    early, late = after_years(2), after_years(8)
    assert all(after < 1.2 * before for before, after in zip(early, late, strict=True))
    last = crown.date.date()
    said = fleet.office("--from", last - timedelta(199), "--to", last - timedelta(100)).stdout
    assert ("£20.00." in said, "may be missing" in said) == (True, False)
    assert "may be missing" in fleet.office("--from", last - timedelta(999), "--to", last).stdout


def test_an_order_that_came_along_in_a_backup_is_shown_and_can_be_withdrawn(fleet):
    crown = fleet.add("crown", MONEY)
    coin(crown)
    fleet.until(fleet.report)
    fleet.office("--set", "coins.per_game=0", "--cabinet", "The Crown")
    fleet.until(lambda: price(crown) == 0)
    crown.disconnect()
    restore(card := fleet.folder / "new card", crown.whole_export())
    crown.data = card
    crown.restart(), crown.connect()
    fleet.until(lambda: fleet.report()["The Crown"]["cabinet"] == crown.model.id)
    assert standing(fleet) == {"coins.per_game": "taken"}
    fleet.office("--unset", "coins.per_game", "--cabinet", "The Crown")
    fleet.until(lambda: price(crown) == 1)


def test_the_broker_tells_a_card_that_was_put_back_unnoticed_to_begin_a_new_series(
    fleet, monkeypatch
):
    def coins():
        return (
            fleet.report().get("The Crown", {}).get("audits", {}).get("lifetime", {}).get("coins")
        )

    crown = fleet.add("crown", MONEY)
    coin(crown, 5)
    image = shutil.copytree(crown.data, fleet.folder / "image")
    coin(crown, 3)
    fleet.until(lambda: coins() == 8)
    crown.disconnect(), crown.close()
    for name in FILE_NAMES:
        shutil.copy(image / name, crown.data)
    monkeypatch.setattr(witness, "confirms", lambda folder, texts: True)  # as in a card's image
    crown.restart(), crown.connect()
    fleet.until(lambda: len(crown.model.ledger.books.series) == 2)
    coin(crown)
    fleet.until(lambda: coins() == 9)


def test_exports_and_the_broker_are_read_together(fleet):
    crown = fleet.add("crown", MONEY)
    coin(crown)
    fleet.until(fleet.report)
    crown.disconnect()
    coin(crown, 2)
    (path := fleet.folder / "later.json").write_text(json.dumps(crown.whole_export()))
    fleet.add("anchor", MONEY)
    lines = fleet.until(
        lambda: len(each := fleet.office(path, "--json").stdout.splitlines()) == 2 and each
    )
    assert [json.loads(line)["audits"]["lifetime"].get("money") for line in lines] == [None, 60]
