"""Reading a game file, and playing and solving whatever one can describe."""

import re
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import KING, SUITS, whole_suit
from engine.errors import RecordError
from engine.games import game_named
from engine.position import Position
from engine.solve import solve
from tests.helpers.game_files import game_files, own
from tests.helpers.records import wander
from tests.helpers.solver import exhaust, polls, wins

BAKERS = 'title = "Mine"\ncolumns = [7, 7, 7, 7, 6, 6, 6, 6]\ncells = 4\nbuild = "suit"\n'
SEEDS = st.integers(1, 2**31 - 1)


@pytest.mark.parametrize(
    "text",
    [
        BAKERS.replace("\n", "\r\n\r\n"),
        "\ufeff" + BAKERS,
        BAKERS.upper() + "TAKE_BACK = FALSE",
        'like = "Bakers"',
        'like = "freecell"\nbuild = "suit"',
        'like = "forecell"\n' + BAKERS + 'filled = 0\nspace = "any"',
    ],
)
def test_a_file_as_people_write_it_gives_the_same_game(text):
    assert own(text).rules == game_named("bakers").rules


def test_the_examples_in_the_manual_are_games():
    page = (Path(__file__).parents[2] / "docs" / "game-files.md").read_text()
    lazy, kind = map(own, re.findall(r"```toml\n(.*?)```", page, re.S))
    assert (lazy.rules.stock_size, kind.rules.space, kind.rules.lift) == (16, "any", "any")


def test_an_empty_list_clears_that_of_the_pattern():
    assert "".join(chain(*own('like = "yukon"\nhidden = []').deal(1).piles.values())).isupper()


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("cells = 1", "columns"),
        ("columns = [30, 30]", "columns"),
        ("columns = []", "columns"),
        (f"columns = {[1] * 19}", "columns"),
        ('columns = [1]\nhome = "card"\npacks = 2', "packs"),
        ('columns = [1]\nhome = "suits"\ntake_back = true', "take_back"),
        ('columns = [1]\nhome = "hole"\nstock = "columns"', "stock"),
        ('columns = [1]\nhome = "hole"\npasses = 0', "passes"),
        ('columns = [1]\nspace = "reserve"', "space"),
        ("columns = [1, 2]\nhidden = [0]", "hidden"),
        ("columns = [1, 2]\nhidden = [0, 2]", "hidden"),
        ("columns = [1]\nfilled = 1", "filled"),
        ("columns = [1]\nreserve = [0]", "reserve"),
        ("columns = [1]\ncels = 1", "cels.*did you mean cells"),
        ("title = Hello", "title: line 1.*quotes"),
        ('like = "yukon"\ncolumns = [9]', "hidden.*from like"),
        ('columns = [1]\nbuild = "down"', "build"),
        ("columns = [1]\npacks = true", "packs"),
        ("columns = [1]\ndraw = 10", "draw"),
        ('like = "pyramid"', "like"),
        ("columns = [1", "line 1"),
        ("columns = " + "[" * 5000, "not TOML"),
        ("columns = [1]".encode("utf-16"), "UTF-8"),
        ("columns = [1]\n" + "#" * 16384, "16 KiB"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_its_key(text, key):
    with pytest.raises(RecordError, match=rf"^mine\.toml: .*{key}"):
        own(text)


def test_only_a_change_of_rules_makes_another_game_of_a_file():
    variant = own(BAKERS).variant
    assert (
        own(BAKERS.replace("Mine", "Yours") + f"passes = 0\ndraw = 3\nhidden = {[0] * 8}").variant
        == variant
    )
    assert own(BAKERS.replace("4", "3")).variant != variant
    with pytest.raises(RecordError, match="other rules"):
        game_named("mine", variant)


@settings(max_examples=150)
@given(game_files(), SEEDS, st.sampled_from([0, 0, 0.2]))
def test_any_game_is_played_with_no_card_lost_and_any_win_of_the_solver_holds(text, seed, cheats):
    game = own(text)
    for play in wander(game, seed, seed, 40, cheats):
        assert Counter(map(str.upper, chain(*play.position.piles.values()))) == Counter(game.pack)
        assert len(set(play.legal)) == len(play.legal)
    answer = solve(game, play.position, polls(5))
    assert wins(game, play.position, answer.solution) == (answer.verdict == "winnable")


def test_a_card_that_keeps_the_reserve_from_being_buried_is_not_safe():
    game = own('columns = [1]\nreserve = [1]\nbuild = "suit"\nspace = "reserve"\nstock = "columns"')
    home = {f"f{n + 1}": whole_suit(SUITS[n])[:size] for n, size in enumerate((10, 12, 13, 13))}
    position = Position({"t1": ("KD",), "r1": ("QC",), **home, "stock": ("JC", "KC")})
    assert game.safe_move(position) is None
    assert solve(game, position, polls(10)).verdict == "winnable"


def endgame(game, chance):
    """A position with few enough cards in play for every line to be tried."""
    piles = {name: [] for name in game.piles}
    suits = [whole_suit(letter) for letter in SUITS * game.rules.packs]
    if game.rules.home == "hole":
        cards = chance.sample(game.pack, len(game.pack))
        cards.sort(key=lambda card: card[0] not in "KA23")
        left, piles["waste"] = cards[:8], cards[:7:-1]
        piles["waste"].append(left.pop())
    elif game.rules.home == "suits":
        left, piles["out"] = [*suits[0]], [card for each in suits[1:] for card in each[::-1]]
        piles["t1"], left = left[:5:-1], left[:6]
    else:
        left, base = [], chance.randrange(KING) * (game.rules.home == "card")
        for name, cards in zip(game.foundations, suits, strict=True):
            cards, height = (
                cards[base:] + cards[:base],
                KING - chance.randint(0, 4 // game.rules.packs),
            )
            piles[name], left = [*cards[:height]], [*left, *cards[height:]]
    places = [*game.columns, *game.columns, *game.reserve, *["stock"] * 2 * ("stock" in piles)]
    for card in chance.sample(left, len(left)):
        piles[chance.choice(places)].append(card)
    position = Position({name: tuple(cards) for name, cards in piles.items()})
    return game.apply(position, legal[0]) if (legal := game.legal(position)) else position


@settings(max_examples=400)
@given(game_files(most_columns=4, most_reserve=2, most_cells=1), SEEDS)
def test_the_solver_and_the_safe_moves_agree_with_trying_every_line(text, seed):
    game = own(text)
    position = endgame(game, Random(seed))
    if truth := exhaust(game, position, 1500):
        assert solve(game, position, polls(500)).verdict == truth
    if truth == "winnable" and (safe := game.safe_move(position)):
        assert exhaust(game, game.apply(position, safe), 1500) != "unwinnable"
