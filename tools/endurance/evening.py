"""Kills the real cabinet again and again during a paid evening, and balances its books each time.

    python -m tools.endurance.evening [KILLS] [SEED]

Coins come through a serial panel, and games are bought through the control socket. A coin that was
shown as a credit must be in the meters, and so must a game that was dealt. The one coin or game
that a kill overtakes may be there or not, but never half.
"""

import json
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from hw.rig.panels import ScriptedPanel
from kiosk.model import transfer
from kiosk.rig.client import Process
from kiosk.rig.gestures import until

_ENVIRONMENT = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
_PRICE = 2
# A new game is known by its deal, so deals come from the whole range. A list's would repeat.
_CONFIG = f"""
[cabinet]
public = true
games = ["astra"]
setup.deals = "any"
[coins]
per_game = {_PRICE}
"""
_LATEST = 0.06  # seconds from the first coin to the kill: a few coins and a game


class Evening:
    """One cabinet's data, and our own count of what it has been seen to take and to sell."""

    def __init__(self, folder: Path, chance: Random) -> None:
        self._folder, self._chance = folder, chance
        (folder / "cabinet.toml").write_text(_CONFIG)
        self.coins = self.games = 0
        self._under_way = ""

    def _switch_on(self, panel: ScriptedPanel) -> Process:
        flags = "--config", self._folder / "cabinet.toml", "--panel", panel.path
        cabinet = Process(self._folder / "data", *flags, env=_ENVIRONMENT)
        start = cabinet.state["pointer"]
        panel.send(b"HELD\nMOVE 1 0\n")
        state = cabinet.wait(lambda state: state["pointer"] != start)
        assert (state["credits"], state["faults"]) == (self._credits, [])
        cabinet.click("start")
        return cabinet

    @property
    def _credits(self) -> int:
        return self.coins - _PRICE * self.games

    def _take_a_turn(self, cabinet: Process, panel: ScriptedPanel) -> None:
        if self._credits < _PRICE or self._chance.random() < 0.3:
            self._under_way = "coin"
            panel.send(b"HELD coin\nHELD\n")
            cabinet.wait(lambda state: state["credits"] > self._credits)
            self.coins += 1
        else:
            self._under_way = "game"
            cabinet.click("new" if cabinet.screen == "table" else "play")
            if cabinet.screen == "confirm":
                cabinet.click("accept")
            cabinet.wait(lambda state: state["credits"] < self._credits)
            self.games, self._under_way = self.games + 1, ""
            cabinet.click("stock")

    def one_kill(self) -> str:
        """What became of what was under way. Raises AssertionError if the books do not balance."""
        last_game = json.loads(transfer.export(self._folder / "data"))["current"]
        games_before, panel = self.games, ScriptedPanel(self._folder / "panel")
        cabinet = self._switch_on(panel)
        threading.Timer(self._chance.uniform(0, _LATEST), cabinet.process.kill).start()
        with suppress(OSError, json.JSONDecodeError):
            while True:
                self._take_a_turn(cabinet, panel)
        until(lambda: cabinet.process.poll() is not None)
        cabinet.kill()
        panel.unplug()

        export = json.loads(transfer.export(self._folder / "data"))
        meters = Counter(export["audits"]["lifetime"])
        more = meters["coins"] - self.coins, meters["plays"] - self.games
        assert more in ((0, 0), {"coin": (1, 0), "game": (0, 1)}.get(self._under_way))
        self.coins, self.games = meters["coins"], meters["plays"]
        assert (meters["credits_bought"], meters["credits_used"]) == (
            self.coins,
            _PRICE * self.games,
        )
        assert export["credits"] == self._credits >= 0
        assert (export["current"] != last_game) == (self.games > games_before), (
            "paid, and not dealt"
        )
        return f"{self._under_way or 'move'} {'kept' if any(more) else 'under way'}"


def main() -> None:
    kills, seed = [*map(int, sys.argv[1:]), *(1000, 1)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), Random(seed))
        outcomes = Counter(evening.one_kill() for _ in range(kills))
    print(f"{kills} kills; {evening.coins} coins and {evening.games} games balance. At the kills:")
    for outcome, count in outcomes.most_common():
        print(f"{count:4} {outcome}")


if __name__ == "__main__":
    main()
