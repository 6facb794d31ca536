"""Sample data: winning records, every set of options, and random play."""

import json
import random
from collections import Counter
from itertools import chain, product
from pathlib import Path

from engine.games import CODED, game_named, kind_named, shipped
from engine.moves import Move
from engine.play import Play
from engine.record import read_record

DATA = Path(__file__).parents[1] / "data"
SHARED = Path(__file__).parents[3] / "shared" / "data"  # other people's recordings
GAMES = [*map(kind_named, shipped())]
WINS = [json.loads(line) for line in (DATA / "wins.jsonl").read_text().splitlines()]


# Enough of them for the tests that are slow: the first games, and a table of each template.
SOME_GAMES = *CODED, "canfield", "blackhole", "flowergarden", "fan", "scorpion", "fortythieves"
SOME_WINS = [record for record in WINS if record["game"] in SOME_GAMES]


def win_of(game):
    return next(record for record in WINS if record["game"] == game)


def variant_name(record):
    return "-".join([record["game"], *(f"{k}={v}" for k, v in record["options"].items())])


def flags_for(record):
    options = [f"--option={key}={json.dumps(value)}" for key, value in record["options"].items()]
    return ["--game", record["game"], "--deal", str(record["deal"]), *options]


VARIANTS = [
    kind(dict(zip(kind.choices, values, strict=True)))
    for kind in GAMES
    for values in product(*kind.choices.values())
]


def wander(game, deal, seed, steps, cheats=0.0):
    chance, play = random.Random(seed), Play(game, deal)
    for _ in range(steps):
        cheat = Move("cheat", tuple(chance.sample(game.piles, 2)), chance.choice([1, 1, 2, 5]))
        if chance.random() < cheats and not game.why_not(play.position, cheat):
            play.make(cheat)
        elif play.legal:
            play.make(chance.choice(play.legal))
        yield play


def position(game, rest, options=None, moves=(), **piles):
    """These piles, with all the other cards on `rest`."""
    rules = game_named(game, options)
    piles = {name: piles.get(name, "").split() for name in rules.piles}
    left = Counter(rules.pack) - Counter(map(str.upper, chain(*piles.values())))
    piles[rest] = [*left.elements(), *piles[rest]]
    return read_record(
        json.dumps({"game": game, "options": options or {}, "piles": piles, "moves": moves})
    )


DEAD_KLONDIKE = {
    "game": "klondike",
    "deal": 41,
    "moves": ["t6 t5", "t5 f2", "t3 t7", *["turn"] * 8],
}
