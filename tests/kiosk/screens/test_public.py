"""Public mode, attract mode and credits."""

from math import inf

from kiosk.rig.gestures import until
from kiosk.ui import sounds
from tests.helpers.playing import PUBLIC, coin, knock, tallies, win
from tests.helpers.records import win_of


def test_with_no_keys_set_the_desktop_game_shows_none_of_it(cabinet):
    knock(cabinet)
    assert (cabinet.screen, cabinet.app.due, coin(cabinet)) == ("menu", inf, 0)
    cabinet.click("play")
    cabinet.pass_time(86400)
    assert cabinet.screen == "table"


def test_in_public_nothing_quits_or_erases(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.click("start")
    cabinet.key("exit")
    assert cabinet.app.running
    for page in [], ["statistics"], ["accept", "scores"], ["accept", "help", "index", "about"]:
        cabinet.click(*page)
        assert not {"quit", "clear", "register"} & set(cabinet.targets)


def test_a_players_setup_goes_back_to_the_operators_when_the_cabinet_falls_idle(cabinet):
    cabinet.configure(
        PUBLIC.format('first_game = "shift"\n[cabinet.setup]\nlanguage = "de"\nback = 3')
    )
    cabinet.click("start", "setup", "language", "speed", "accept")
    cabinet.choose("astra")
    cabinet.click("play")
    assert (cabinet.model.setup.settings.language, cabinet.model.setup.settings.speed) == ("es", 6)
    cabinet.pass_time(80)
    cabinet.click("start")
    assert (cabinet.model.setup.settings.back, cabinet.model.setup.settings.speed) == (3, 5)
    assert cabinet.top.button("play").label == "Shift spielen"
    cabinet.click("play")
    assert cabinet.state["record"]["game"] == "shift"


def test_attract_wins_a_demonstration_in_silence_that_counts_nowhere(cabinet):
    cabinet.configure(PUBLIC.format('games = ["elfer"]'))
    cabinet.start("elfer", 4, win_of("elfer")["moves"][:2])
    cabinet.pass_time(80)
    before, attract = cabinet.export(), cabinet.top
    until(lambda: attract.programme.question.answers)
    pictures = []
    for _ in range(3):
        pictures.append(cabinet.picture().subsurface(0, 0, 640, 310).copy().get_buffer().raw)
        cabinet.pass_time(8)
    assert cabinet.state["busy"]
    assert len(set(pictures)) == 3
    while cabinet.app.busy:
        cabinet.pass_time(0.02)
    cabinet.point((130, 270), "left")  # where Play is about to be
    assert cabinet.point((130, 270))["screen"] == "menu"
    assert (cabinet.export(), cabinet.sounds, cabinet.music) == (before, [], [])
    cabinet.click("resume")
    assert (len(cabinet.moves), cabinet.session.seconds) == (2, 80)


def test_an_unfinished_game_is_kept_until_the_operators_time_and_then_all_goes_dark(cabinet):
    cabinet.configure(PUBLIC.format("keep_game = 100\ndark_after = 200"))
    cabinet.start("astra", moves=["turn"])
    cabinet.pass_time(80)
    cabinet.pass_time(99)
    assert cabinet.export()["current"]
    cabinet.pass_time(101)
    assert (cabinet.export()["current"], tallies(cabinet)) == (None, [("astra", 1, 0)])
    assert (set(cabinet.pixels()), cabinet.app.due) == ({0}, inf)
    cabinet.point((300, 200))
    assert len(set(cabinet.pixels())) > 1


def test_a_deal_or_a_replay_takes_the_price_and_resuming_is_free(cabinet):
    cabinet.configure("[coins]\nper_game = 2\npulses = 3\n")
    cabinet.click("start", "play")
    assert (cabinet.screen, coin(cabinet, 5)) == ("menu", 1)
    cabinet.restart()
    assert (coin(cabinet, 7), sounds.COIN in cabinet.sounds) == (4, True)
    cabinet.click("start", "play", "new")
    cabinet.key("start")
    assert (cabinet.screen, coin(cabinet, 0)) == ("confirm", 2)
    cabinet.click("cancel", "replay", "accept", "replay", "new", "menu", "resume")
    assert (cabinet.screen, coin(cabinet, 0)) == ("table", 0)
    assert cabinet.export()["audits"]["lifetime"] == {
        "coins": 4, "credits_bought": 4, "credits_used": 4, "credits/pyramid": 4,
        "plays": 2, "plays/pyramid": 2,
    }  # fmt: skip


def test_a_paid_game_that_was_won_is_not_left_for_the_next_player(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    win(cabinet, seconds=1)
    cabinet.click("undo")
    cabinet.pass_time(80)
    cabinet.click("start")
    assert "resume" not in cabinet.targets


def test_nor_is_one_that_was_lost(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    cabinet.start("astra")
    while (session := cabinet.session).status == "playing":
        cabinet.gesture(str(session.play.legal[-1]))
    assert cabinet.settle()["screen"] == "lost"
    cabinet.pass_time(80)
    cabinet.click("start")
    assert "resume" not in cabinet.targets


def test_new_deals_the_game_that_was_resumed_and_the_menu_names_one_on_offer(cabinet):
    cabinet.configure(PUBLIC.format("attract_after = 0"))
    cabinet.start("klondike")
    cabinet.pass_time(80)
    assert (cabinet.screen, cabinet.model.selection.next_game.name) == ("title", "pyramid")
    cabinet.click("start", "resume", "new")
    assert cabinet.state["record"]["game"] == "klondike"
    cabinet.model.operator.set("cabinet", games=["shift"])
    assert cabinet.model.selection.next_game.name == "shift"


def test_the_coin_that_ends_attract_mode_counts(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    cabinet.pass_time(80)
    assert (cabinet.screen, coin(cabinet), cabinet.screen) == ("attract", 1, "menu")


def test_a_credit_buys_so_many_minutes_and_another_buys_more(cabinet):
    cabinet.configure("[coins]\nper_game = 1\nminutes = 3\n")
    coin(cabinet)
    cabinet.click("start", "play", "stock")
    cabinet.pass_time(180)
    cabinet.click("resume", "menu", "resume")
    assert cabinet.screen == "time-up"
    coin(cabinet)
    cabinet.click("resume")
    cabinet.pass_time(179)
    assert (cabinet.screen, cabinet.moves, coin(cabinet, 0)) == ("table", ["turn"], 0)


def test_the_operator_may_withhold_undo_hints_and_cheat(cabinet):
    cabinet.configure("[cabinet]\nundo = false\nhints = false\ncheat = false\n")
    cabinet.start("astra", moves=["turn"])
    for name in "undo", "hint":
        cabinet.key(name)
    assert (cabinet.screen, cabinet.moves) == ("table", ["turn"])
    assert not {"undo", "redo", "hint", "show", "cheat"} & set(cabinet.targets)
