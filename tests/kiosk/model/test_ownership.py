"""No player's game, score, statistics or advice becomes another's."""

import pytest

from engine.games import game_named
from engine.moves import parse_move
from engine.solve import solve
from kiosk.model.play import deal_lists
from kiosk.model.play.outcomes import NeedsConfirmation, Started
from kiosk.model.play.results import Target
from kiosk.model.play.rush import Rush
from kiosk.model.play.session import Follow
from kiosk.model.players.names import NameRefusal
from kiosk.model.scores.tables import Ranking
from kiosk.settings.operator import CabinetSettings, CoinSettings, Config
from tests.helpers.model import deal_of, paid
from tests.helpers.records import win_of

ELFER, PYRAMID, ASTRA = map(win_of, ("elfer", "pyramid", "astra"))
AWAY = 180  # a minute of idleness, and the two for which a paid game waits


@pytest.fixture
def pub(machine):
    """A public cabinet with a price, and nine credits on it."""
    machine.restart(paid(public=True))
    machine.insert(9)
    return machine


def play(machine, record, moves=None):
    session = machine.cabinet.dealer.start(deal_of(record), confirmed=True).session
    machine.play(record, moves)
    return session


def rows(cabinet, game, daily=False):
    return cabinet.scores.table(Ranking(game_named(game), daily))


def sign_in(cabinet, name):
    cabinet.players.sign_out()
    if player := cabinet.roster.named(name):
        cabinet.players.sign_in(player)
    else:
        cabinet.players.enrol(name)


def use_for(machine, seconds):
    machine.time += seconds
    machine.cabinet.modes.note_activity()


def deal_today(machine):
    cabinet = machine.cabinet
    return cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer"), confirmed=True).session


def win(machine, session, seconds=30):
    use_for(machine, seconds)
    for move in solve(session.game, session.play.position, lambda: False).solution:
        if session.unfinished:
            session.make(move)


def score_in_a_rush(cabinet):
    rush = cabinet.dealer.start(Rush(game_named("elfer"))).session
    rush.make(rush.play.legal[0])
    return rush


# Scores


@pytest.mark.parametrize("restart", [False, True])
def test_a_stranger_who_resumes_and_scores_gets_a_new_row(pub, restart):
    first = play(pub, PYRAMID, 12).play.position.score
    pub.cabinet.dealer.leave()
    pub.cabinet.signing.sign("Ann")
    pub.restart() if restart else pub.pass_time(AWAY)
    session = pub.cabinet.dealer.resume().session
    assert not session.signable
    pub.play(PYRAMID, 6)
    pub.cabinet.dealer.leave()
    pub.cabinet.signing.sign("Eve")
    expected = [("Eve", session.play.position.score), ("Ann", first)]
    assert [(row.name, row.score) for row in rows(pub.cabinet, "pyramid")] == expected


def test_at_home_too_a_later_visit_leaves_the_earlier_row(machine):
    play(machine, PYRAMID, 12)
    machine.cabinet.dealer.leave()
    machine.cabinet.signing.sign("Mum")
    sign_in(machine.cabinet, "Ann")
    machine.cabinet.players.sign_out()
    machine.cabinet.dealer.resume()
    machine.play(PYRAMID, 6)
    machine.cabinet.dealer.leave()
    machine.cabinet.signing.sign("Kid")
    assert [row.name for row in rows(machine.cabinet, "pyramid")] == ["Kid", "Mum"]


def test_renaming_a_player_leaves_a_strangers_row_of_the_same_name(pub):
    play(pub, ELFER)
    pub.cabinet.signing.sign("Ann")
    pub.pass_time(AWAY)
    sign_in(pub.cabinet, "Ann")
    play(pub, ELFER)
    pub.cabinet.roster.rename(pub.cabinet.roster.present, "Anne")
    assert [row.name for row in rows(pub.cabinet, "elfer")] == ["Ann", "Anne"]


def test_a_guest_who_wins_the_daily_deal_before_and_after_making_their_name_has_one_row(pub):
    win(pub, deal_today(pub), 30)
    pub.cabinet.signing.sign("Ann")
    pub.cabinet.players.enrol("Ann")
    win(pub, deal_today(pub), 20)
    assert [(row.name, row.seconds) for row in rows(pub.cabinet, "elfer", True)] == [("Ann", 20)]


def test_beating_somebodys_deal_leaves_their_row(pub):
    for name, seconds in ("Ann", 50), ("Eve", 20):
        session = pub.cabinet.dealer.start(deal_of(ELFER)).session
        win(pub, session, seconds)
        pub.cabinet.signing.sign(name)
        pub.pass_time(AWAY)
    assert [row.name for row in rows(pub.cabinet, "elfer")] == ["Eve", "Ann"]


@pytest.mark.parametrize("how", ["idling", "a restart, then idling", "signing in"])
def test_a_guests_rush_ends_with_their_visit(pub, how):
    sign_in(pub.cabinet, "Ann")
    pub.cabinet.players.sign_out()
    points = score_in_a_rush(pub.cabinet).points
    if how == "signing in":
        sign_in(pub.cabinet, "Ann")
        pub.cabinet.players.sign_out()
    else:
        pub.restart() if "restart" in how else None
        pub.pass_time(AWAY)
    cabinet = pub.cabinet
    assert (cabinet.open_games.current, cabinet.open_games.scorer) == (None, None)
    assert [row.points for row in cabinet.rush_scores.rows("elfer")] == [points]


def test_a_power_cut_alone_does_not_end_a_guests_paid_rush(pub):
    score_in_a_rush(pub.cabinet)
    pub.restart()
    rush = pub.restart().dealer.resume().session
    use_for(pub, 180)
    pub.pass_time(0)
    assert (rush.is_over, rush.signable) == (True, True)


def test_a_player_who_wins_the_daily_deal_twice_has_one_row_and_pushes_nobody_off(machine):
    for place, name in enumerate(["Ann", "Bob", "Cy", "Di", "Ed"]):
        sign_in(machine.cabinet, name)
        win(machine, deal_today(machine), 30 + place)
    sign_in(machine.cabinet, "Ann")
    for seconds in 10, 20:
        win(machine, deal_today(machine), seconds)
    table = [(row.name, row.seconds) for row in rows(machine.cabinet, "elfer", daily=True)]
    assert table == [("Ann", 10), ("Bob", 31), ("Cy", 32), ("Di", 33), ("Ed", 34)]


def test_pyramids_wins_rank_by_time_and_the_target_is_a_time(machine):
    for seconds in 90, 80, 70, 60, 50, 40, 95:
        sign_in(machine.cabinet, f"P{seconds}")
        session = machine.cabinet.dealer.start(deal_of(PYRAMID)).session
        use_for(machine, seconds)
        machine.play(PYRAMID)
    table = rows(machine.cabinet, "pyramid")
    assert [(row.score, row.seconds) for row in table] == [(520, s) for s in (40, 50, 60, 70, 80)]
    assert session.target == Target(5, session.game.perfect_score, 80)


def test_a_win_with_no_fair_time_loses_the_tie_and_a_time_of_nothing_is_no_target(machine):
    machine.cabinet.setup.change(time_counter=False)
    play(machine, PYRAMID)
    machine.cabinet.setup.change(time_counter=True)
    for name in "Ann", "Bob":
        sign_in(machine.cabinet, name)
        session = play(machine, PYRAMID)
    assert [row.name for row in rows(machine.cabinet, "pyramid")] == ["Ann", "Bob", ""]
    assert session.target is None


# Statistics


def test_a_kept_name_brings_none_of_the_strangers_statistics(pub):
    for _ in range(3):
        play(pub, ELFER)
        pub.pass_time(AWAY)
    cabinet = pub.cabinet
    play(pub, ELFER, 2)
    cabinet.dealer.leave()
    play(pub, ASTRA)
    cabinet.signing.sign("Ann", keep=True)
    session = cabinet.dealer.return_to("elfer").session
    pub.play(ELFER)
    own = cabinet.statistics.of(session.game)
    assert (own.played, own.won) == (1, 1)


def test_a_game_that_a_stranger_left_does_not_count_against_the_newcomers_grade(pub):
    play(pub, ELFER, 2)
    pub.pass_time(AWAY)
    play(pub, ASTRA)
    assert pub.cabinet.visits.current.profile.json("ladder").keys() == {"astra"}


# Advice


def test_advice_bars_a_player_for_good_and_nobody_else(pub):
    sign_in(pub.cabinet, "Ann")
    deal_today(pub).mark_advised()
    sign_in(pub.cabinet, "Bob")
    win(pub, deal_today(pub))
    pub.pass_time(AWAY)
    win(pub, deal_today(pub))
    sign_in(pub.restart(), "Ann")
    win(pub, deal_today(pub))
    assert [row.name for row in rows(pub.cabinet, "elfer", daily=True)] == ["Bob", ""]


def test_advice_bars_a_guest_until_the_visit_ends_and_follows_them_into_a_new_name(pub):
    deal_today(pub).mark_advised()
    pub.restart()
    assert deal_today(pub).progress.assisted
    pub.pass_time(AWAY)
    (session := deal_today(pub)).set_in_view(False)
    assert not session.progress.assisted
    session.mark_advised()
    pub.cabinet.players.enrol("Ann")
    assert deal_today(pub).progress.assisted


def test_a_barred_player_cannot_win_the_deal_as_a_guest_and_sign_it(pub):
    sign_in(pub.cabinet, "Ann")
    deal_today(pub).mark_advised()
    pub.cabinet.players.sign_out()
    win(pub, deal_today(pub))
    assert pub.cabinet.signing.refusal("ann", keep=False) is NameRefusal.ADVISED


def test_play_does_not_deal_what_the_player_has_had_advice_on(machine):
    cabinet, game = machine.cabinet, game_named("elfer")
    *spoilt, last = deal_lists.listed(game, "easy")
    cabinet.visits.current.advice.put_json("advised/elfer", spoilt)
    assert cabinet.dealer.start(cabinet.selection.shuffled(game)).session.play.deal == last


# Paid games


@pytest.mark.parametrize("chosen", ["pyramid", "elfer"])
def test_a_guest_who_comes_back_and_picks_one_of_their_paid_games_has_them_all(pub, chosen):
    for record in PYRAMID, ELFER:
        play(pub, record, 2)
    pub.pass_time(AWAY)
    dealer = pub.cabinet.dealer
    assert dealer.is_waiting(chosen)
    assert len(dealer.return_to(chosen).session.play.moves) == 2
    assert [each.is_own for each in pub.cabinet.open_games.all()] == [True, True]
    assert pub.cabinet.audits.record.credits == 7


def test_a_game_that_was_paid_for_is_kept_and_asked_about_in_free_hours(machine):
    coins = CoinSettings(1, free_hours=("13:00-14:00",))
    cabinet = machine.restart(Config(CabinetSettings(), coins))
    machine.insert()
    sign_in(cabinet, "Ann")
    play(machine, PYRAMID, 2)
    cabinet.dealer.leave()
    machine.pass_time(3600)
    assert cabinet.credits.price == 0
    assert isinstance(cabinet.dealer.start(deal_of(ELFER)), Started)
    assert cabinet.dealer.start(deal_of(PYRAMID)) == NeedsConfirmation("pyramid", 0)


def test_the_question_names_both_games_if_two_would_be_lost(pub):
    play(pub, PYRAMID, 2)
    score_in_a_rush(pub.cabinet)
    assert pub.cabinet.dealer.start(deal_of(PYRAMID)) == NeedsConfirmation("elfer", 1, "pyramid")


def test_picking_a_free_game_that_was_left_with_a_paid_one_drops_neither(pub):
    pub.cabinet.operator.set("coins", per_game=0)
    play(pub, PYRAMID, 2)
    pub.cabinet.operator.set("coins", per_game=1)
    play(pub, ELFER, 2)
    pub.pass_time(AWAY)
    assert pub.cabinet.dealer.is_waiting("pyramid")


def test_a_restart_between_the_turns_of_a_rush_costs_no_game_that_waits(pub):
    play(pub, PYRAMID, 2)
    pub.cabinet.dealer.start(Rush(game_named("elfer"), turns=2))
    use_for(pub, 180)
    pub.pass_time(0)
    pub.restart().dealer.resume()
    assert pub.cabinet.dealer.start(deal_of(PYRAMID)) == NeedsConfirmation("pyramid", 1)


def test_a_new_player_in_public_takes_the_visits_paid_games_along(pub):
    play(pub, PYRAMID, 2)
    pub.cabinet.players.enrol("Ann")
    pub.pass_time(AWAY)
    assert pub.cabinet.open_games.all() == []
    sign_in(pub.cabinet, "Ann")
    assert len(pub.cabinet.dealer.resume().session.play.moves) == 2


def test_after_a_restart_undo_takes_back_a_move_with_all_that_followed_it(machine):
    session = machine.cabinet.dealer.start(deal_of(win_of("freecell") | {"deal": 1})).session
    for move in "t6 c1", "t6 c2":
        session.make(parse_move(move), follow=Follow.SAFE)
    assert len(session.play.moves) > 3
    session = machine.restart().dealer.resume().session
    session.undo()
    assert [*map(str, session.play.moves)] == ["t6 c1"]
