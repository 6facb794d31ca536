"""Kills the real cabinet at random moments of a game, and checks what the next start finds.

python -m tools.endurance.kills [KILLS] [SEED]
"""

import json
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engine.games import game_named
from engine.solve import solve
from kiosk.rig.client import COMMAND, Process
from kiosk.rig.gestures import Json

_ENVIRONMENT = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
_LATEST = 0.004  # seconds from the start of the last gesture: about a gesture and its save


def _winnable_game(chance: random.Random) -> Json:
    game = game_named("astra", {"wrap": True})
    while True:
        deal = chance.randint(1, 10**6)
        if line := solve(game, game.deal(deal), lambda: False).solution:
            return {"deal": deal, "moves": [str(move) for move in line]}


def _play_until_killed(data: Path, record: Json, chance: random.Random) -> tuple[int, int]:
    """The moves that it was seen to have made, and those that were begun."""
    flags = "--game", "astra", "--option", "wrap=true", "--deal", str(record["deal"])
    cabinet = Process(data, *flags, env=_ENVIRONMENT)
    moves = record["moves"]
    # One kill in three is aimed at the win, where the most is written at once.
    fatal = len(moves) - 1 if chance.random() < 1 / 3 else chance.randrange(2, len(moves))
    killer = threading.Timer(chance.uniform(0, _LATEST), cabinet.process.kill)
    seen = begun = 0
    with suppress(ConnectionError, json.JSONDecodeError):
        while seen < len(moves):
            if seen == fatal:
                killer.start()
            begun += 1
            cabinet.gesture(moves[seen])
            seen = len(cabinet.moves)
            if seen > begun:  # it finished itself
                seen, begun = begun, len(moves)
                break
    if killer.is_alive():
        killer.join()
    cabinet.kill()
    return seen, begun


def one_kill(data: Path, chance: random.Random) -> str:
    """What was found, in a few words. Raises AssertionError if anything was lost."""
    record = _winnable_game(chance)
    seen, begun = _play_until_killed(data, record, chance)
    export = json.loads(subprocess.check_output([COMMAND, "export", "--data", data]))
    wins = sum(tally["won"] for tally in export["statistics"])
    assert wins == len(export["scores"]) == (export["current"] is None), "half a win"
    cabinet = Process(data, env=_ENVIRONMENT)
    try:
        cabinet.click("start")
        assert not cabinet.stderr, cabinet.stderr
        assert ("resume" in cabinet.targets) == (not wins)
        if wins:
            return "won, and stored once"
        cabinet.click("resume")
        found = cabinet.moves
    finally:
        cabinet.kill()
    assert found == record["moves"][: len(found)]
    assert seen - 1 <= len(found) <= begun, f"{len(found)} moves are left of {seen}"
    return "short of the last move" if len(found) < seen else "nothing lost"


def main() -> None:
    kills, seed = [*map(int, sys.argv[1:]), *(200, 1)[len(sys.argv) - 1 :]]
    chance, outcomes = random.Random(seed), Counter[str]()
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as data:
            outcomes[one_kill(Path(data), chance)] += 1
    for outcome, count in outcomes.most_common():
        print(f"{count:4} {outcome}")


if __name__ == "__main__":
    main()
