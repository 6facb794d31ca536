"""The engine against the reference games, and the properties that every game must have."""

import json
from collections import Counter
from itertools import chain, combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import LAST_DEAL, PACK, rank, shuffle
from engine.errors import IllegalMoveError
from engine.games import game_named
from engine.moves import REDEAL, TURN, Move, carry, parse_move, take
from engine.play import Play
from engine.record import read_record
from tests.helpers.commands import run
from tests.helpers.records import DATA, GAMES, VARIANTS, WINS, position, variant_name, wander

every_variant = pytest.mark.parametrize(
    "game", VARIANTS, ids=lambda game: variant_name({"game": game.name, "options": game.variant})
)
deals, seeds = st.integers(1, LAST_DEAL), st.integers(0, 2**32)


def conceivable_moves(game):
    yield from (TURN, REDEAL, take("waste", "waste"), carry("t1", "t99"))
    for count in 1, 2, 3:
        yield from (take(*piles) for piles in combinations(game.piles[-18:], count))
    sizes = range(1, 14) if game.name in ("klondike", "towers", "freecell", "spider") else (1, 2)
    yield from (carry(*each) for each in product(game.piles, game.piles, sizes))


@pytest.mark.parametrize("name", ["playthroughs.jsonl", "game-file-playthroughs.jsonl"])
def test_replay_agrees_with_every_reference_playthrough(name):
    lines = [json.loads(line) for line in (DATA / name).read_text().splitlines()]
    done = run("replay", text="\n".join(json.dumps(line["record"]) for line in lines))
    assert done.returncode == 0
    for line, printed in zip(lines, map(json.loads, done.stdout.splitlines()), strict=True):
        for outcome in printed, line["replay"]:
            outcome["legal"].sort()
        if "points" not in line["replay"]:  # the first games' points have examples of their own
            del printed["points"]
        assert printed == line["replay"]


def test_every_game_has_a_winning_record_for_the_tests_that_play_it_to_the_end():
    assert {record["game"] for record in WINS} == {kind.name for kind in GAMES}


def test_deal_one_is_that_of_microsoft_freecell():
    assert " ".join(shuffle(PACK, 1)[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"


@every_variant
@settings(max_examples=10)
@given(deals, seeds, st.sampled_from([0, 0.3]))
def test_no_card_is_lost_or_doubled_and_every_listed_move_plays(game, deal, seed, cheats):
    for play in wander(game, deal, seed, 60, cheats):
        piles = play.position.piles
        assert Counter(map(str.upper, chain(*piles.values()))) == Counter(game.pack)
        assert all(len(piles[place]) <= 1 for place in game.singles)
        assert len(set(play.legal)) == len(play.legal)
        for move in play.legal:
            assert parse_move(str(move)) == move
            game.play(play.position, move)
    assert game.status(play.position) != "playing" or play.legal


@every_variant
@settings(max_examples=3)
@given(deals, seeds, st.integers(1, 80))
def test_every_other_move_is_refused_with_a_reason(game, deal, seed, steps):
    *_, play = wander(game, deal, seed, steps)
    for move in set(conceivable_moves(game)) - set(play.legal):
        with pytest.raises(IllegalMoveError, match=r"\w+ .*\.$"):
            game.play(play.position, move)


@every_variant
@settings(max_examples=4)
@given(deals, seeds)
def test_a_record_undo_and_redo_all_give_the_very_same_cards(game, deal, seed):
    positions = {0: game.deal(deal)}
    for play in wander(game, deal, seed, 90, cheats=0.1):
        positions[len(play.moves)] = play.position
    assert read_record(json.dumps(play.record())).position == play.position
    from_piles = read_record(json.dumps(Play(game, play.position).record()))
    assert from_piles.position.piles == play.position.piles
    while play.moves:
        play.undo()
        assert play.position == positions[len(play.moves)]
    while play.undone:
        play.make(play.undone[-1])
        assert play.position == positions[len(play.moves)]
    assert len(play.moves) == max(positions)


@pytest.mark.parametrize("record", WINS, ids=variant_name)
def test_a_won_game_has_no_move_not_even_a_cheat(record):
    play = read_record(json.dumps(record))
    assert (play.game.status(play.position), play.legal) == ("won", [])
    full, other = max(play.game.piles, key=lambda pile: len(play.position.piles[pile])), "t2"
    with pytest.raises(IllegalMoveError, match="already won"):
        play.make(Move("cheat", (full, other)))


@given(deals)
def test_shift_deals_an_even_permutation(deal):
    cards = [*chain(*game_named("shift").deal(deal).piles.values())]
    assert sum(rank(one) > rank(later) for one, later in combinations(cards, 2)) % 2 == 0


def test_pyramid_points_fall_with_each_redeal_down_to_two():
    scores = [
        position(
            "pyramid",
            "out",
            {"redeals": True},
            ["turn", "redeal"] * n + ["take t1"],
            t1="KS",
            stock="2C",
        ).position.score
        for n in range(7)
    ]
    assert scores == [10, 8, 6, 4, 2, 2, 2]


def test_take_is_accepted_in_any_order_and_written_in_one():
    assert str(parse_move("TAKE  waste t22")) == "take t22 waste"
    assert str(parse_move("take t22 t9")) == "take t9 t22"


def test_towers_with_only_a_move_to_a_cell_is_not_lost():
    play = position("towers", "t1", t1="9C", **{f"t{n}": f"{r}H" for n, r in enumerate("3579J", 2)})
    assert {move.target[0] for move in play.legal} == {"c"}
    assert play.game.status(play.position) == "playing"


def test_klondike_with_a_dead_stock_is_lost_at_the_end_of_it():
    statuses = [
        (
            play := position("klondike", "t1", moves=["turn"] * n, t1="9C", stock="3H 5H 7H JS")
        ).game.status(play.position)
        for n in range(3)
    ]
    assert statuses == ["playing", "playing", "lost"]


def test_a_cheat_onto_a_place_for_one_card_swaps_the_two():
    play = Play(game_named("towers"), 1)
    before = play.position
    play.make(parse_move("cheat t1 c2"))
    assert play.position.piles["c2"] == before.piles["t1"][-1:]
    assert play.position.piles["t1"] == before.piles["t1"][:-1] + before.piles["c2"]
