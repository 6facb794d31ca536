"""Golden pictures of every screen, compared pixel for pixel.

After a change that is meant to be seen, look at the pictures that a failing test leaves, and
take them over with `GOLDEN=update pytest -k golden`.
"""

import os
import shutil
from contextlib import closing
from datetime import datetime

import pygame
import pytest

from engine import games
from engine.solve import solve
from hw import computer
from hw.computer import TimeSource
from hw.inputs import codes
from hw.inputs.description import Description
from hw.rig import parts
from kiosk.model.scores.rush import RushScore
from kiosk.rig.gestures import until
from kiosk.screens.devices.calibration import CROSSES
from kiosk.storage.identity import set_id
from kiosk.storage.inbox import FleetScore, Inbox, LinkState, Order, write_inbox
from kiosk.storage.lock import FolderLock
from tests.helpers.books import priced
from tests.helpers.errands import Helper, new_card
from tests.helpers.model import NOON
from tests.helpers.playing import coin, elfer_wins, keep_name, win, win_deal
from tests.helpers.records import DATA, DEAD_KLONDIKE, win_of
from tests.helpers.wired import Wired

GOLDEN = DATA / "golden"
GAME_FILES = "canfield", "blackhole", "flowergarden", "yukon"  # one for each template
NOWHERE = 2, 290
PAID = """
[cabinet]
public = true
venue = "The Corner Arcade"
attract_after = 600
[coins]
per_game = 1
minutes = 3
[service]
pin = "2580"
"""
FREE_KIOSK = """
[cabinet]
public = true
venue = "Elm Street Library"
logo = "logo.png"
open_hours = ["Mon-Fri 09:00-17:00"]
attract_after = 600
[coins]
minutes = 1
"""


def visits(cabinet, *steps):
    """Each step is a picture's name and the targets that lead to it."""
    for step in steps:
        name, *way = step.split()
        cabinet.click(*way)
        yield name


def main_options(cabinet):
    yield "title"
    yield from visits(
        cabinet,
        "menu start",
        "games games",
        "games-family family-open",
        "game back klondike",
        "setup back back setup",
        "backs back next",
        "setup-changed accept four_colours speed",
        "setup-games games draw",
        "lamp-warning lamp",
        "statistics-empty cancel cancel statistics klondike",
        "scores-empty accept scores",
        "help accept help",
        "help-index index",
        "help-klondike topic-klondike",
        "help-second-page next",
        "about index about",
        "register register key-J key-O",
    )
    cabinet.click("accept", "accept", "accept", "games")
    cabinet.point("klondike")
    yield "games-pointed-at"
    yield from visits(cabinet, "help-yukon family-klondike yukon help")


def tables(cabinet):
    for left_handed in False, True:
        cabinet.model.setup.change(left_handed=left_handed, four_colours=left_handed)
        for name in games.shipped():
            record = win_of(name)
            cabinet.start(name, record["deal"], record["moves"][:12], options=record["options"])
            cabinet.point(NOWHERE)
            cabinet.pass_time(83)
            yield name + "-left-handed" * left_handed


def aids(cabinet):
    cabinet.click("start")
    for name in "klondike", "elfer":
        cabinet.start(name, 3)
        cabinet.point(NOWHERE)
        yield f"lesson-{name}"
    cabinet.click("t1")
    cabinet.settle()
    yield "needs"
    cabinet.start(**DEAD_KLONDIKE)
    cabinet.wait(lambda state: state["stuck"])
    cabinet.point(NOWHERE)
    yield "dead-end"
    cabinet.start("scrooge", 1, ["cheat t1 t8 4", "cheat t2 t8 3", "cheat t3 t4"])
    cabinet.point("t8")
    yield "spread"
    yield from visits(cabinet, "aids menu aids", "aids-large large", "menu-large back")
    cabinet.choose("astra")
    cabinet.click("play")
    yield from visits(cabinet, "games-with-a-deal-waiting menu games")
    cabinet.model.setup.change(contrast=True, four_colours=True)
    for name in "klondike", "tidyup":
        record = win_of(name)
        cabinet.start(name, record["deal"], record["moves"][:12], options=record["options"])
        cabinet.point(NOWHERE)
        yield f"large-{name}"
    yield from visits(cabinet, "more-large more", "help-large help")
    cabinet.model.setup.change(contrast=False, four_colours=False, simple=True)
    cabinet.start("klondike", 3)
    cabinet.point(NOWHERE)
    yield "simple"


def free_kiosk(cabinet):
    shutil.copy(DATA / "logo.png", cabinet.data.with_name("logo.png"))
    cabinet.configure(FREE_KIOSK + cabinet.speaks)
    yield "title-with-a-logo"
    cabinet.click("start", "play")
    cabinet.start("klondike", 4)
    switch = cabinet.plug(Description("One switch", {codes.BTN_0}))
    switch.tap(codes.BTN_0)
    cabinet.pass_time(1.5)
    yield "scanning"
    switch.unplug()
    cabinet.pass_time(60)
    yield "time-called"
    cabinet.date = datetime(2027, 3, 5, 17, 30)
    cabinet.click("accept")
    yield "closed"


def playing(cabinet):
    cabinet.click("start", "play")
    cabinet.start("klondike", 3)
    cabinet.click("replay")
    cabinet.pass_time(0.3)
    yield "dealing"
    cabinet.settle()
    cabinet.point("t3", "left")
    cabinet.point((300, 200), "left")
    yield "dragging"
    cabinet.point((300, 200))
    cabinet.settle()
    yield "refusal"
    cabinet.click("stock")
    cabinet.settle()
    yield from visits(
        cabinet,
        "confirm new",
        "pause cancel pause",
        "deal-number resume deal",
        "deal-number-typed key-6 key-1",
        "assist cancel hint",
    )
    cabinet.click("cancel", "cheat", "t7")
    cabinet.settle()
    yield "cheating"
    cabinet.click(NOWHERE, button="right")
    yield "leave"
    cabinet.start("pyramid", win_of("pyramid")["deal"])
    cabinet.click("t22")
    cabinet.settle()
    cabinet.point("count")
    yield "card-count"
    cabinet.model.setup.change(lamp=True)
    cabinet.begin(win_of("elfer"))
    cabinet.click("hint")
    cabinet.think()
    yield "hint-and-lamp"
    cabinet.model.setup.change(lamp=False, deals="easy", rules={"klondike": {"passes": 3}})
    cabinet.click("menu")
    cabinet.choose("klondike")
    cabinet.click("play")
    yield "searching"


def endings(cabinet):
    win(cabinet, win_of("pyramid"), 95)
    cabinet.pass_time(1.5)
    yield "celebration"
    cabinet.pass_time(5)
    yield "won"
    cabinet.click("name")
    cabinet.type("Jörg")
    yield "name"
    yield from visits(
        cabinet,
        "won-signed accept",
        "menu-after-a-game menu",
        "statistics statistics",
        "statistics-cleared clear",
        "scores clear accept scores",
    )
    cabinet.point("row1")
    yield "scores-pointed-at"
    cabinet.click("clear")
    yield "scores-cleared"
    cabinet.configure("[cabinet]\nattract_after = 60\n" + cabinet.speaks)
    for seconds in 60, 8, 8:
        cabinet.pass_time(seconds)
    yield "attract-scores"
    cabinet.start("astra")
    cabinet.click(*["stock"] * 16)
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.session.play.legal[0]))
    cabinet.pass_time(2)
    yield "lost"


def rush(cabinet):
    yield from visits(cabinet, "rush start rush pyramid turns")
    cabinet.click("play")
    yield "rush-count-in"
    cabinet.settle()
    play = cabinet.session.play
    for move in solve(play.game, play.position, lambda: False).solution[:9]:
        cabinet.gesture(str(move))
    cabinet.pass_time(0.3)
    yield "rush-table"
    yield from visits(cabinet, "rush-pause pause")
    cabinet.click("resume")
    win_deal(cabinet)
    cabinet.pass_time(0.3)
    yield "rush-next-deal"
    cabinet.pass_time(cabinet.state["rush"]["seconds"] - 6)
    yield "rush-last-seconds"
    cabinet.pass_time(6)
    cabinet.click("name")
    cabinet.type("Ann")
    yield from visits(cabinet, "rush-next-player accept")
    cabinet.click("new")
    cabinet.settle()
    yield "rush-to-beat"
    for seconds in 180, 1.2, 1.3:
        cabinet.pass_time(seconds)
    yield "rush-side-by-side"
    yield from visits(cabinet, "rush-top-ten scores ever", "rush-tripeaks tripeaks")
    cabinet.click("play")
    win_deal(cabinet)
    for seconds in 300, 1.2, 1.3:
        cabinet.pass_time(seconds)
    yield "rush-result"
    cabinet.configure("[cabinet]\nattract_after = 60\n" + cabinet.speaks)
    for seconds in 60, 8, 8:
        cabinet.pass_time(seconds)
    yield "attract-rush"


def players(cabinet):
    cabinet.date = datetime(2027, 3, 17, 12)
    cabinet.click("start", "today", "play")
    win_deal(cabinet)
    cabinet.settle()
    cabinet.pass_time(2)
    yield "won-today"
    keep_name(cabinet, "Ann")
    cabinet.click("menu", "today", "day15")
    win_deal(cabinet)
    cabinet.settle()
    yield from visits(
        cabinet,
        "menu-signed-in menu",
        "today today",
        "player back player",
        "sign-in sign-out player",
    )
    cabinet.click("new-player")
    cabinet.type("ann")
    yield "name-taken"
    cabinet.click("cancel", "player-Ann")
    for record in elfer_wins(9):
        cabinet.start("elfer", record["deal"], record["moves"][: record["deal"] % 9 + 2])
        win(cabinet, record)
    cabinet.settle()
    yield from visits(cabinet, "games-with-medals menu games", "statistics-chart back statistics")
    cabinet.model.rush_scores.enter("astra", RushScore("Ann", 4200, 3, 1, NOON.date()))
    cabinet.key("service")
    yield from visits(
        cabinet,
        "players players",
        "edit-player player-Ann",
        "blocked-words cancel blocked add key-X key-Y accept",
        "rush-scores back rush-scores",
        "audits-ways back back audits more-games",
    )
    cabinet.time_source = TimeSource.NONE
    cabinet.restart()
    yield from visits(cabinet, "today-no-date start today")


def arcade(cabinet):
    cabinet.configure(PAID + cabinet.speaks)
    yield "title-waking"
    cabinet.plug(parts.ENCODER)
    yield "title-insert-coin"
    cabinet.click("start", "play")
    yield "needs-credits"
    coin(cabinet, 3)
    yield "credits"
    cabinet.start("astra", 1)
    cabinet.click("replay")
    yield "confirm-paid"
    cabinet.click("accept")
    cabinet.pass_time(20)
    yield "paid-minutes"
    yield from visits(cabinet, "more more", "menu-with-a-paid-game menu", "menu-more more")
    cabinet.click("back", "resume")
    cabinet.pass_time(160)
    yield "time-up"
    cabinet.click("menu")
    cabinet.chance.seed(1)
    cabinet.pass_time(600)
    yield "attract-title"
    until(lambda: cabinet.top.programme.question.answers)
    cabinet.pass_time(8)
    yield "attract-games"
    cabinet.pass_time(8)
    yield "attract-lesson"
    cabinet.pass_time(8)
    for _ in range(50):
        cabinet.pass_time(0.02)
    yield "attract-demonstration"
    cabinet.point((4, 4), "left")
    cabinet.pass_time(3)
    cabinet.point((4, 4))
    cabinet.type("11")
    yield "pin"
    cabinet.type("11\n")
    yield "pin-wrong"
    cabinet.configure(PAID.replace("minutes = 3", "") + cabinet.speaks)
    cabinet.start("tripeaks", 1)
    cabinet.pass_time(603)
    yield "still-there"


def money(cabinet):
    prices = 'currency = "GBP"\nvalues = { coin = 20, coin2 = 100 }\ntiers = { 50 = 1, 100 = 3 }'
    cabinet.configure(PAID.replace("per_game = 1", prices) + cabinet.speaks)
    cabinet.wire_gpio()
    cabinet.pass_time(600)
    yield "attract-prices"
    cabinet.pulse("coin")
    cabinet.point(NOWHERE)
    yield "menu-prices"
    cabinet.pulse("coin2")
    until(lambda: cabinet.model.saved)
    cabinet.key("service")
    yield from visits(cabinet, "lamp-test switches lamps win", "takings accept accept audits")


def collecting(cabinet):
    cabinet.file = priced(cabinet.data, tiers="50 = 1, 100 = 3", more=cabinet.speaks)
    cabinet.restart()
    cabinet.wire_gpio()
    yield "title-with-a-card-reader"
    for switch in ["coin"] * 7 + ["coin2"] * 12 + ["coin3"] * 31 + ["coin4"] * 9:
        cabinet.key(switch)
    until(lambda: cabinet.model.saved)
    cabinet.key("service")
    yield from visits(cabinet, "refund collect refunds cash key-1 key-0 key-0")
    yield from visits(cabinet, "refund-sure accept", "refunds accept")
    cabinet.click("accept", "count")
    cabinet.type("3720\n")
    yield "collect"
    yield from visits(
        cabinet,
        "collection collect accept save",
        "collections accept past",
        "prices-terms back accept prices next",
        "tiers tiers",
        "new-hours back free_hours add",
        "free-hours accept",
    )


def fleet(cabinet):
    table = '[fleet]\nbroker = "mqtts://broker.example"\nuser = "bar-3"\ncontrol = true\n'
    cabinet.configure(PAID + table + cabinet.speaks)
    game, today = cabinet.model.selection.next_game.name, cabinet.date.date()
    places = ("Ann", "The Crown"), ("Bartholomew", "The Anchor and Hope, Deal"), ("", "Pier 9")
    scores = [
        FleetScore(
            game,
            {},
            name,
            900 - 70 * n,
            99,
            9,
            1,
            today,
            not rush,
            rush=rush,
            id=f"-{n}",
            venue=venue,
        )
        for rush in (False, True)
        for n, (name, venue) in enumerate(places)
    ]
    order = Order("a", "cabinet.message", "Quiz night on Thursday")
    with closing(FolderLock(cabinet.data / "link")) as link:
        link.hold()
        by_topic = {str(n): score for n, score in enumerate(scores)}
        inbox = Inbox(LinkState.UNREACHABLE, "Connection refused", by_topic, {"a": order})
        write_inbox(cabinet.data, inbox)
        cabinet.pass_time(1)
        yield from visits(
            cabinet,
            "today-everywhere start today everywhere",
            "rush-everywhere back rush pyramid everywhere",
        )
        cabinet.pass_time(600)
        yield "attract-message"
        for _ in range(2):
            cabinet.pass_time(8)
        yield "attract-everywhere"
        cabinet.key("service")
        yield "service-with-a-fleet"
        yield from visits(cabinet, "fleet fleet")


def first_start(cabinet):
    with closing(Helper(cabinet)) as helper:
        new_card(cabinet)
        yield from visits(cabinet, "welcome start", "way-up language-en", "use accept")
        yield from visits(cabinet, "region home", "city Australia", "date Australia/Perth")
        cabinet.click("accept")
        helper.request()
        helper.say("file psk Crown Office", "file open Library guests", "end listed")
        yield "wifi"
        cabinet.click("wifi-Crown Office", "key-a", "key-b")
        yield "password"
        yield from visits(cabinet, "saving cancel none")
        helper.configure()
        yield from visits(cabinet, "shut-down start quit", "place cancel setup service place")


def stick(cabinet):
    with closing(Helper(cabinet)) as helper:
        (cabinet.data / "news.txt").write_text("The update has been installed.")
        cabinet.configure(f'{PAID}[network]\nupdate = "http://a.example/b"\n{cabinet.speaks}')
        yield "title-with-news"
        cabinet.key("service")
        yield from visits(cabinet, "stick-errands stick")
        cabinet.click("update")
        helper.request()
        helper.say("file solitaire-cabinet-pi.raucb", "file older.raucb", "end listed")
        yield "stick-files"
        cabinet.click("file-1")
        helper.request()
        helper.say("file 0.4.0+20270502101500.abc1234", "end described")
        yield "stick-confirm"
        cabinet.click("accept")
        helper.request()
        helper.say("progress 60")
        yield "stick-updating"
        helper.say("end other_board")
        yield "stick-refused"
        cabinet.pass_time(600)
        cabinet.pass_time(600)
        helper.request()
        helper.say("progress 25")
        yield "attract-updating"
        helper.say("end newest")


def letters(cabinet):
    for name, game, large in (
        ("vdr", "elfer", False),
        ("kndk", "towers", True),
        ("bdk", "shift", False),
    ):
        cabinet.model.setup.change(letters=name, large=large)
        cabinet.start(game, 3)
        cabinet.settle()
        yield f"letters-{name}"


def service(cabinet):
    cabinet.configure(PAID + cabinet.speaks)
    coin(cabinet, 3)
    win(cabinet, win_of("elfer"), 60)
    cabinet.key("service")
    yield "service"
    yield from visits(
        cabinet,
        "switches-none switches",
        "controls-none accept controls",
        "picture accept picture",
        "picture-on-trial rotation margin",
        "pattern pattern",
        "prices back accept prices per_game",
        "offered games shift",
        "default-setup accept setup",
        "venue cancel venue",
        "use-the-file cancel file",
        "audits cancel accept audits",
        "system accept system",
        "calendar calendar key-2 key-0",
        "new-pin cancel pin",
        "factory-reset cancel factory",
        "delete-scores cancel scores",
    )


def faults(cabinet):
    slips = "[cabinet]\npublic = yes\nvolume = 11\n[coin]\nper_game = 1\n"
    cabinet.configure(slips + cabinet.speaks, faulty=True)
    yield "out-of-order"
    cabinet.pass_time(60)
    yield "attract-with-a-fault"


def devices(cabinet):
    (cabinet.data / "notice.txt").write_text("The data partition was made anew.\n")
    cabinet.restart()
    touch = cabinet.plug(parts.TOUCHSCREEN)
    yield "title-with-a-fault"
    encoder = cabinet.plug(parts.ENCODER)
    cabinet.key("service")
    yield from visits(cabinet, "system-with-a-fault system", "controls accept controls")
    cabinet.click("calibration")
    for number, cross in enumerate(CROSSES):
        if number == 2:
            yield "calibration"
        touch.touch(*cross)
        touch.lift()
    yield "calibration-on-trial"
    cabinet.click("cancel", "mapping")
    encoder.tap(codes.BTN_TOP)
    cabinet.click("skip")
    yield "mapping"
    cabinet.click(*["skip"] * 9)
    yield "mapping-done"
    cabinet.click("cancel", "accept", "switches")
    encoder.key(codes.BTN_BASE3 - 1, True)
    yield "switches"
    encoder.key(codes.BTN_BASE3 - 1, False)
    cabinet.start("towers")
    encoder.axis(codes.ABS_X, 255)
    yield "stick"


TOURS = (
    main_options,
    tables,
    aids,
    free_kiosk,
    playing,
    endings,
    rush,
    players,
    arcade,
    money,
    collecting,
    fleet,
    first_start,
    stick,
    letters,
    service,
    faults,
    devices,
)


@pytest.fixture(autouse=True)
def fixed_catalogue(tmp_path, monkeypatch):
    """The same few game files, so that no picture changes when a game is added."""
    (folder := tmp_path / "files").mkdir()
    for name in GAME_FILES:
        shutil.copy(games._FILES / f"{name}.toml", folder)
    monkeypatch.setattr(games, "_FILES", folder)
    games.shipped.cache_clear()
    yield
    games.shipped.cache_clear()


@pytest.mark.parametrize(
    ("tour", "language"),
    [
        *((tour, "en") for tour in TOURS),
        (main_options, "de"),
        (rush, "de"),
        (players, "de"),
        (aids, "de"),
        (endings, "de"),
        (money, "de"),
        (collecting, "de"),
        (service, "de"),
        (faults, "de"),
    ],
)
def test_each_screen_is_its_golden_picture(tmp_path, monkeypatch, tour, language):
    monkeypatch.setattr(computer, "temperature", lambda: 47.0)
    monkeypatch.setattr(computer, "free_bytes", lambda folder: 900 * 10**6)
    (tmp_path / "data").mkdir()
    set_id(tmp_path / "data", "0123456789ab")
    cabinet = Wired(tmp_path / "data")
    cabinet.speaks = f'[cabinet.setup]\nlanguage = "{language}"\n'
    cabinet.configure(cabinet.speaks)
    differing = []
    for name in tour(cabinet):
        golden, picture = GOLDEN / f"{name}.{language}.png", cabinet.picture()
        if os.environ.get("GOLDEN") == "update":
            pygame.image.save(picture, golden)
        if pygame.image.load(golden).get_buffer().raw != picture.get_buffer().raw:
            pygame.image.save(picture, tmp_path / golden.name)
            differing.append(str(tmp_path / golden.name))
    cabinet.close()
    assert not differing
