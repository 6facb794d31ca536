"""A Rush, on the model alone."""

import pytest

from engine.errors import IllegalMoveError
from engine.games import game_named
from engine.moves import parse_move
from engine.solve import solve
from kiosk.model.machine.modes import Mode
from kiosk.model.money.audits import plays_by_way
from kiosk.model.play.deal_lists import grade_of
from kiosk.model.play.outcomes import NeedsConfirmation, NeedsCredits, NotOffered, Started
from kiosk.model.play.rush import RUSH_GAMES, Rush
from kiosk.model.scores.rush import RushScore
from tests.helpers.model import deal_of, paid
from tests.helpers.records import win_of

DAY = 86400


def start(machine, game="elfer", turns=1):
    return machine.cabinet.dealer.start(Rush(game_named(game), turns), confirmed=True).session


def win_deal(rush):
    play = rush.play
    for move in solve(play.game, play.position, lambda: False).solution:
        if rush.play is play:
            rush.make(move)
    return play.points


@pytest.mark.parametrize("game", RUSH_GAMES)
def test_wins_add_their_points_and_ever_less_time_and_the_deals_get_harder(machine, game):
    rush, points, clocks, grades = start(machine, game), 0, [], []
    for _ in range(8 if game == "elfer" else 5):
        grades.append(grade_of(rush.game, rush.play.deal))
        points += win_deal(rush)
        clocks.append(rush.seconds_left)
    assert clocks == [210, 235, 255, 270, 280, 285, 285, 285][: len(clocks)]
    assert grades[:5] == ["easy", "easy", "medium", "medium", "hard"]
    assert (rush.points, rush.state.wins) == (points, len(clocks))
    assert machine.cabinet.statistics.of(rush.game).played == 0


def test_a_lost_deal_brings_the_next_and_a_skip_costs_ten_seconds(machine):
    rush = start(machine, "astra")
    first = rush.play
    while rush.play is first:
        rush.make(first.legal[-1])
    assert (first.game.status(first.position), rush.seconds_left) == ("lost", 180)
    rush.skip()
    assert (rush.state.deals, rush.seconds_left, rush.points) == (3, 170, first.points)
    machine.pass_time(161)
    rush.skip()
    assert (rush.state.deals, rush.seconds_left) == (3, 9)


def test_it_ends_on_time_and_takes_no_later_move(machine):
    rush = start(machine)
    rush.make(rush.play.legal[0])
    machine.time += 180
    rush.make(rush.play.legal[0])
    assert (len(rush.play.moves), rush.unfinished, rush.standing) == (1, False, ("ever", 1))
    assert rush.state.result.points == rush.points > 0


def test_a_refused_move_does_not_stop_the_saving(machine):
    rush = start(machine)
    with pytest.raises(IllegalMoveError):
        rush.make(parse_move("take t1"))
    rush.make(rush.play.legal[0])
    assert len(machine.restart().open_games.rush.play.moves) == 1


def test_it_goes_on_where_it_was_and_a_restart_draws_no_other_deals(machine):
    rush = start(machine)
    win_deal(rush)
    machine.pass_time(50)
    rush.make(rush.play.legal[0])
    before = rush.play.record(), rush.points, rush.seconds_left, rush.state
    rush = machine.restart().dealer.resume().session
    assert (rush.play.record(), rush.points, rush.seconds_left, rush.state) == before


def test_each_turn_is_paid_for_and_the_minutes_of_a_credit_do_not_apply(machine):
    cabinet = machine.restart(paid(per_game=2, minutes=1))
    machine.insert(3)
    rush = start(machine, turns=2)
    machine.pass_time(179)
    assert rush.status == "playing"
    machine.pass_time(1)
    assert cabinet.dealer.start(rush.next_turn()) == NeedsCredits(2)
    machine.insert()
    second = cabinet.dealer.start(rush.next_turn()).session
    machine.pass_time(180)
    assert (len(second.results), second.unfinished, cabinet.credits.balance) == (2, False, 0)
    assert plays_by_way(cabinet.audits.record.lifetime) == {"single": 0, "daily": 0, "rush": 2}


def test_a_single_game_waits_for_a_rush_but_a_rush_is_given_up_for_one(machine):
    dealer, elfer = machine.cabinet.dealer, win_of("elfer")
    dealer.start(deal_of(elfer))
    machine.play(elfer, 2)
    assert isinstance(dealer.start(Rush(game_named("elfer"))), Started)
    win_deal(machine.cabinet.open_games.rush)
    assert isinstance(dealer.return_to("elfer"), NeedsConfirmation)
    assert len(dealer.return_to("elfer", confirmed=True).session.play.moves) == 2
    assert len(machine.cabinet.rush_scores.table("elfer", "today")) == 1


def test_the_operator_can_switch_it_off(machine):
    cabinet = machine.restart(paid(0, rush=False))
    assert cabinet.dealer.start(Rush(game_named("elfer"))) == NotOffered()
    assert (cabinet.selection.rush_games, cabinet.modes.current) == ([], Mode.TITLE)


def test_each_period_has_its_own_top_ten_and_the_list_stays_short(machine):
    scores = machine.cabinet.rush_scores
    for day in range(70):  # from the first of March, each weaker than the last
        for turn in range(12):
            scores.enter("astra", RushScore("", 10_000 - 100 * day - turn, 1, 0, scores.today()))
        machine.time += DAY * (day < 69)
    best = [[row.points for row in scores.table("astra", p)] for p in ("today", "month", "ever")]
    assert best == [[*range(top, top - 10, -1)] for top in (3100, 3900, 10_000)]
    assert len(scores.rows("astra")) <= 70
    assert scores.table("elfer", "ever") == []


def test_a_paid_round_outlasts_a_power_cut_between_its_turns(machine):
    machine.restart(paid(public=True, attract_after=900))
    machine.insert()
    start(machine, turns=2)
    machine.pass_time(180)
    rush = machine.restart().open_games.rush
    assert (len(rush.results), rush.unfinished) == (1, True)
