"""Ids, time zones, and the report that `cabinet fleet` makes from exports."""

import csv
import html
import json
import re
import subprocess
from datetime import UTC, date, datetime

import pytest

from tests.helpers.books import Till
from tests.helpers.commands import needs, run
from tests.helpers.model import NOON
from tests.helpers.playing import coin
from tests.helpers.records import DATA

NASTY = "=1+1<script>document.title=1</script>"


def export_of(folder, name, venue, day, money, cabinet="0123456789ab", faults=()):
    meters = {"money": money, "coins": money // 50, "plays": 4, "plays/pyramid": 4}
    audits = {"currency": "GBP", "lifetime": meters, "days": {f"2026-12-{day}": meters}}
    time = f"2026-12-{day}T22:00:00Z"
    export = {"cabinet": cabinet, "venue": venue, "time": time, "audits": audits, "faults": faults}
    (folder / name).write_text(json.dumps(export), encoding="utf-8-sig")
    return folder / name


def id_in(folder):
    return json.loads(run("export", "--data", folder).stdout)["cabinet"]


def test_each_cabinet_has_its_own_id_which_an_import_takes_only_if_asked(cabinet, tmp_path):
    export, other = cabinet.whole_export(), tmp_path / "other"
    assert re.fullmatch("[0-9a-f]{12}", export["cabinet"])
    assert {"venue", "version", "time", "faults"} <= export.keys()
    cabinet.model.factory_reset()
    assert cabinet.whole_export()["cabinet"] == export["cabinet"]
    (tmp_path / "e.json").write_text(json.dumps(export))
    run("import", tmp_path / "e.json", "--data", other)
    assert id_in(other) == id_in(other) != export["cabinet"]
    run("import", tmp_path / "e.json", "--data", other, "--take-id")
    assert id_in(other) == export["cabinet"]


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", 2), ("america/new_york", 1)])
def test_days_are_counted_in_the_time_zone(cabinet, zone, day):
    cabinet.date = datetime(2027, 3, 1, 20, tzinfo=UTC).astimezone().replace(tzinfo=None)
    cabinet.configure(f'[cabinet]\ntime_zone = "{zone}"\n[coins]\nper_game = 1')
    coin(cabinet)
    days = cabinet.whole_export()["audits"]["days"]
    assert [each for each in days if days[each].get("coins")] == [str(date(2027, 3, day))]


def test_an_unknown_time_zone_is_a_fault_that_the_export_carries(cabinet):
    cabinet.configure('[cabinet]\ntime_zone = "../../etc/passwd"', faulty=True)
    assert "must be a time zone" in " ".join(cabinet.whole_export()["faults"])


def test_a_later_export_replaces_an_earlier_whatever_their_order(tmp_path):
    early = export_of(tmp_path, "b.json", "Old name", 20, 500)
    late = export_of(tmp_path, "a.json", "The Crown", 21, 750)
    other = export_of(tmp_path, "c.json", "The Anchor", 10, 100, "ba9876543210", ["No sound."])
    said = run("fleet", early, late, other).stdout
    assert said == run("fleet", other, late, early, late).stdout == run("fleet", tmp_path).stdout
    assert "In all: £8.50." in said
    assert re.search(r"The Anchor +Silent.*\n.*The Anchor +No sound", said)
    assert "Old name" not in said


def test_a_first_release_export_counts_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "broken.json").write_text("[" * 100_000)
    done = run("fleet", "--json", DATA / "format-1.json", tmp_path / "broken.json")
    old = json.loads((DATA / "format-1.json").read_text())
    assert json.loads(done.stdout)["audits"]["lifetime"] == old["audits"]["lifetime"]
    assert (done.returncode, "broken.json is left out" in done.stderr) == (1, True)


def test_a_venue_stays_text_in_a_spreadsheet_and_a_terminal(tmp_path):
    export = export_of(tmp_path, "a.json", NASTY + "\x1b[2J", 21, 750)
    (row,) = csv.DictReader(run("fleet", "--csv", export).stdout.splitlines())
    assert (row["venue"], row["money"]) == (f"'{NASTY} [2J", "7.5")
    assert "\x1b" not in run("fleet", export).stdout


def test_the_page_fits_a_phone_in_a_real_browser_and_runs_nothing(tmp_path):
    needs("chromium")
    export_of(tmp_path, "a.json", NASTY, 21, 750, faults=["<img src=x>" + "W" * 90])
    export_of(tmp_path, "b.json", "The Anchor", 20, 250, "ba9876543210")
    run("fleet", tmp_path, "--html", tmp_path / "report.html")
    (tmp_path / "phone.html").write_text("""<iframe src="report.html" width="360"></iframe>
        <script>onload = () => {
            const page = frames[0].document, all = name => [...page.querySelectorAll(name)];
            document.body.textContent = JSON.stringify({
                spare: page.documentElement.clientWidth - page.documentElement.scrollWidth,
                foreign: all("script, img, link").length,
                names: all("h3 bdi").map(each => each.textContent),
                days: all(".days i").slice(-2).map(each => each.offsetHeight),
            })}</script>""")
    flags = "--headless --no-sandbox --allow-file-access-from-files --disable-background-networking"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path}/browser"
    command = ["chromium", *flags.split(), *offline, "--dump-dom", tmp_path / "phone.html"]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom)[1]))
    assert (seen["spare"], seen["foreign"], seen["names"]) == (0, 0, [NASTY, "The Anchor"])
    assert seen["days"][1] == pytest.approx(3 * seen["days"][0], abs=3)
    assert seen["days"][0] > 20


@pytest.fixture
def route(tmp_path):
    """Takings from two cabinets at The Crown, which took £1 and a £2 tap on each of four days."""
    (stick := tmp_path / "stick").mkdir()
    for name in "bar", "lounge":
        till = Till(tmp_path / name)
        till.wall_error = (datetime(2026, 3, 1, 12) - NOON).total_seconds()
        for day in range(4):
            till.pay("coin3", "coin4")
            till.pass_time(86400)
            if day == 0:
                till.cabinet.cash_box.collect()
        till.cabinet.close()
        (stick / f"{name}.json").write_text(
            run("export", "--data", till.folder, "--takings").stdout
        )
    return stick


def test_any_days_are_reported_with_both_ends_included(route):
    days = "--from", "2026-03-02", "--to", "2026-03-03"
    assert "Taken from 2026-03-02 to 2026-03-03: £12.00." in run("fleet", route, *days).stdout
    line = json.loads(run("fleet", route, *days, "--json").stdout.splitlines()[0])
    assert [*line["audits"]["days"]] == ["2026-03-02", "2026-03-03"]
    figures = line["period"], line["since_collection"], line["audits"]["lifetime"]
    assert [(each["money"], each["money_cashless"], each["coins"]) for each in figures] == [
        (600, 400, 2), (900, 600, 3), (1200, 800, 4),
    ]  # fmt: skip
    rows = csv.DictReader(run("fleet", route, *days, "--csv").stdout.splitlines())
    assert [(row["money_period"], row["price"]) for row in rows] == [("6.0", "3 games £1")] * 2
    for wrong in ("--from", "1/3/26"), ("--from", "2026-03-02", "--to", "2026-03-01"):
        assert run("fleet", route, *wrong).returncode == 1


def test_a_venue_has_one_statement_for_all_its_cabinets(route):
    said = run("fleet", route, "--statements", "--cabinet", "the crown").stdout
    assert said.count("The Crown, since the last collection") == 1
    assert re.search(r"Net takings in all +£18.00\nVenue's share in all +£7.20", said)


def test_check_prints_only_what_is_wrong_and_json_has_the_same(tmp_path):
    well = export_of(tmp_path, "a.json", "The Crown", 21, 750)
    silent = export_of(tmp_path, "b.json", "The Anchor", 10, 100, "ba9876543210")
    good, bad = run("fleet", well, "--check"), run("fleet", well, silent, "--check")
    assert (good.returncode, good.stdout, bad.returncode) == (0, "", 1)
    (fault,) = json.loads(run("fleet", well, silent, "--json").stdout.splitlines()[0])["faults"]
    assert bad.stdout == f"The Anchor: {fault}\n"
