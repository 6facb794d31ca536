"""`cabinet replay` and `cabinet solve` with records as people write them, good and bad."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import RecordError
from engine.games import game_named
from engine.record import MAX_RECORD, read_record
from tests.helpers.commands import run

GOOD = {"game": "pyramid", "options": {"redeals": True}, "deal": 617, "moves": ["turn", "turn"]}
KLONDIKE = {name: list(cards) for name, cards in game_named("klondike").deal(1).piles.items()}
SHIFT = {name: list(cards) for name, cards in game_named("shift").deal(1).piles.items()}


def replies(text, command="replay", *flags):
    done = run(command, *flags, text=text)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


BAD = [
    ({"game": "poker", "deal": 1}, 'unknown game "poker"'),
    ({"game": "astra", "deal": 1, "options": {"draw": 1}}, 'unknown option "draw"'),
    ({"game": "klondike", "deal": 1, "options": {"draw": 2}}, "draw is one of 3, 1, not 2"),
    ({"game": "klondike", "deal": 1, "options": {"draw": True}}, "not true"),
    ({"game": "astra", "deal": 1, "options": {"wrap": 1}}, "false, true, not 1"),
    ({"game": "astra", "deal": 0}, "deal 0 is out of range"),
    ({"game": "astra", "deal": 2**31}, "out of range"),
    ({"game": "astra", "deal": 10**30}, "out of range"),
    ({"game": "astra", "deal": "1"}, "$.deal"),
    ({"game": "astra", "deal": True}, "$.deal"),
    ({"game": "astra"}, 'either "deal" or "piles"'),
    ({"game": "shift", "deal": 1, "piles": SHIFT}, 'either "deal" or "piles"'),
    ({"deal": 1}, "`game`"),
    ({"game": "astra", "deal": 1, "move": []}, "`move`"),
    ({"game": "astra", "deal": 1, "moves": ["turn", "t1 t2"]}, 'move 2, "t1 t2", is illegal'),
    ({"game": "klondike", "deal": 1, "moves": ["t1 t2"]}, "alternating colours"),
    ({"game": "astra", "deal": 1, "moves": ["turn"] * 17}, "The stock is empty"),
    ({"game": "astra", "deal": 1, "moves": ["jump"]}, "A move is turn"),
    ({"game": "astra", "deal": 1, "moves": ["cheat t1 t2 6"]}, "too few cards"),
    ({"game": "klondike", "piles": KLONDIKE | {"t1": ["AS"]}}, 'extra "AS"'),
    ({"game": "klondike", "piles": KLONDIKE | {"t1": []}}, f'missing "{KLONDIKE["t1"][0]}"'),
    ({"game": "klondike", "piles": KLONDIKE | {"t8": []}}, 'extra "t8"'),
    ({"game": "klondike", "piles": KLONDIKE | {"t2": KLONDIKE["t2"][::-1]}}, "face down"),
    ({"game": "shift", "piles": SHIFT | {"t1": SHIFT["t1"] + SHIFT["t2"], "t2": []}}, "one card"),
    ([1, 2], "not a record"),
]


def test_each_bad_record_names_its_cause_and_the_rest_still_run():
    lines = [
        '{"game": "astra", ',
        "hello",
        *(json.dumps(record) for record, _ in BAD),
        json.dumps(GOOD),
    ]
    status, printed = replies("\n".join(lines))
    causes = ["not JSON", "not JSON", *(cause for _, cause in BAD)]
    assert status == 1
    for cause, reply in zip(causes, printed[:-1], strict=True):
        assert cause in reply["error"]
    assert printed[-1]["status"] == "playing"


def test_what_is_too_large_or_too_deep_is_refused_and_the_next_record_still_runs():
    deep = (
        '{"game": "astra", "deal": 1, "options": {"wrap": ' + "[" * 100_000 + "]" * 100_000 + "}}"
    )
    _, printed = replies("\n".join(['"' + "x" * 3 * MAX_RECORD + '"', deep, json.dumps(GOOD)]))
    assert "too large" in printed[0]["error"]
    assert "nested too deeply" in printed[1]["error"]
    assert [reply.get("status") for reply in printed] == [None, None, "playing"]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GOOD, indent=2),
        "\ufeff" + json.dumps(GOOD, indent=2).replace("\n", "\r\n\r\n"),
        "\n\n  " + json.dumps(GOOD) + "\r\n\r\n",
        json.dumps(GOOD).replace(": {", ":\n{"),
        json.dumps(
            GOOD | {"game": "Pyramid", "options": {"Redeals": True}, "moves": ["TURN", " Turn "]}
        ),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(text):
    assert replies(text) == replies(json.dumps(GOOD))


def test_files_with_byte_order_marks_may_be_joined():
    assert replies(f"\ufeff{json.dumps(GOOD)}\n" * 2) == replies(f"{json.dumps(GOOD)}\n" * 2)


def test_a_broken_record_over_many_lines_is_one_error():
    status, printed = replies(json.dumps(GOOD, indent=2).replace("617,", "617"))
    assert (status, [[*reply] for reply in printed]) == (1, [["error"]])


def test_a_file_that_is_missing_or_not_utf8_says_so(tmp_path):
    assert "No such file" in run("replay", tmp_path / "none").stderr
    assert "UTF-8" in replies(json.dumps(GOOD).encode("utf-16"))[1][0]["error"]


_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.sampled_from(["game", "options", "deal", "piles", "moves"]), _json)
def test_any_value_anywhere_either_plays_or_is_a_record_error(key, value):
    try:
        play = read_record(json.dumps(GOOD | {key: value}))
    except RecordError:
        return
    assert play.game.name == "pyramid"


def test_solve_gives_moves_that_win_from_the_end_of_the_record():
    record = {"game": "towers", "deal": 1, "moves": ["t3 c1"]}
    lines = [record, {"game": "elfer", "deal": 2553}, {"game": "poker"}]
    status, (won, lost, bad) = replies("\n".join(map(json.dumps, lines)), "solve", "--seconds", 60)
    assert (status, won["verdict"], lost["verdict"], [*bad]) == (
        1,
        "winnable",
        "unwinnable",
        ["error"],
    )
    finished = record | {"moves": record["moves"] + won["solution"]}
    assert replies(json.dumps(finished))[1][0]["status"] == "won"


@pytest.mark.parametrize("command", ["replay", "solve"])
def test_the_commands_with_no_screen_do_not_import_pygame(command):
    script = "import sys, kiosk.commands.cli as c; c.main(); sys.exit('pygame' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, command],
        input=b'{"game": "astra", "deal": 1}',
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout
