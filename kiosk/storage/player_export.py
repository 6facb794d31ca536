"""The `players` of an export. Everything else in an export is the guest's, or the cabinet's."""

from typing import Any

import msgspec
from msgspec import Struct

from kiosk.storage.belongings import EMPTY_PACK, opened, packed, unpack
from kiosk.storage.documents import Documents
from kiosk.storage.schema import (
    GUEST,
    MOST_PLAYERS,
    PACKS,
    ROSTER,
    Key,
    Player,
    Roster,
    new_player_id,
    pack_key,
)


class _Belongings(Struct):
    documents: dict[str, Any] = {}


def gather_packs(documents: Documents, lockers: Documents) -> None:
    """Copies in the packs that only the second store has."""
    for key in map(Key[str], lockers.keys_in(PACKS)):
        documents.put(key, documents.get(key, lockers.get(key, EMPTY_PACK)))


def take_out_players(documents: Documents) -> list[dict[str, Any]]:
    """Leaves the documents as if there had only ever been the guest."""
    roster = documents.get(ROSTER, Roster())
    if roster.present:
        documents.put(pack_key(roster.present), packed(documents))
        unpack(documents, opened(documents.get(pack_key(GUEST), EMPTY_PACK)))
    entries = documents.json(ROSTER)["players"] if roster.players else {}
    players = [
        entries[each]
        | {"documents": msgspec.json.decode(documents.get(pack_key(each), EMPTY_PACK))}
        for each in roster.players
    ]
    documents.delete(ROSTER, *documents.keys_in(PACKS))
    return players


def put_in_players(documents: Documents, players: list[dict[str, Any]]) -> None:
    """Raises ValueError, naming what is wrong."""
    if len(players) > MOST_PLAYERS:
        raise ValueError(f"players: there are more than {MOST_PLAYERS}")
    entries, names = {}, set()
    for given in players:
        try:
            name = msgspec.convert(given, Player).name
            pack = msgspec.json.encode(msgspec.convert(given, _Belongings).documents).decode()
            opened(pack)
        except ValueError as error:
            raise ValueError(f"players: {given.get('name')!r:.20}: {error}") from None
        if name.casefold() in names:
            raise ValueError(f"players: two are called {name!r}")
        names.add(name.casefold())
        entries[each := new_player_id()] = {k: given[k] for k in given if k != "documents"}
        documents.put(pack_key(each), pack)
    if entries:
        documents.put_json(ROSTER, {"players": entries})
