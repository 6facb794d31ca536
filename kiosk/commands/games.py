"""`cabinet games`: list every game, and name each game file that cannot be read."""

import json
from argparse import Namespace

from engine.games import names
from kiosk import log
from kiosk.commands.config import own_games
from kiosk.screens.shared.catalogue import about


def run(arguments: Namespace) -> int:
    faults = own_games(arguments).faults()
    for name in names():
        title, family = about(name).title, about(name).family
        if arguments.json:
            print(json.dumps({"game": name, "title": title, "family": family}))
        else:
            print(f"{name:18} {family:9} {''.join(c if c.isprintable() else ' ' for c in title)}")
    for fault in faults:
        log.warn(__name__, fault)
    return 0
