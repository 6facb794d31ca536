"""A paid cabinet in a guest, and requests to its root helper."""

import json

from tests.vm.machine import AS_CABINET

LONG = 900  # seconds
PAID = '[cabinet]\nvenue = "The Crown"\n{}\n[coins]\nper_game = 1\n'
EXPORT = f"{AS_CABINET} cabinet export --data /var/lib/solitaire-cabinet"
ASK = (
    "python3 -ISc 'import socket, sys; s = socket.socket(socket.AF_UNIX);"
    ' s.connect("/run/cabinet-errand"); s.send(sys.argv[1].encode() + b"\\n");'
    " print(s.makefile().read())' "
)


def flash_with_credits(lab, name="pc", credits=3, config=None):
    config = config or PAID.format("")
    lab.twin.configure(config)
    lab.twin.model.ledger.count(service_credits=credits)
    card = lab.flash(name, shell=True)
    card.write("scores.json", json.dumps(lab.twin.export()))
    card.write("cabinet.toml", config)
    return card


def ask(machine, request):
    """As the game does. Gives the last word."""
    return machine.shell(f"{ASK} '{request}'", LONG).split()[-1]
