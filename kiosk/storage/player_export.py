"""The `players` of an export: each one's entry on the roster, with their documents."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from kiosk.storage.documents import Documents
from kiosk.storage.migration import has_played, upgrade_games
from kiosk.storage.schema import (
    ACCOUNT,
    CABINET,
    MOST_PLAYERS,
    ROSTER,
    Player,
    is_personal,
    new_id,
    type_of,
)


class _Exported(Struct):
    """What an export has of a player besides their entry on the roster."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")] | None = None  # format 2 has none
    documents: dict[str, Any] = {}


def export_players(owners: dict[str, Documents]) -> list[dict[str, Any]]:
    """Return each player's entry on the roster, with their id and documents added."""
    cabinet = owners[CABINET]
    entries = cabinet.json(ROSTER)["players"] if ROSTER in cabinet.entries else {}
    players = []
    for player, entry in entries.items():
        own = owners.get(player, Documents())
        documents = {key: own.json(key) for key in own.all_keys() if key != ACCOUNT}
        players.append(entry | {"id": player, "documents": documents})
    return players


def import_players(
    owners: dict[str, Documents], players: list[dict[str, Any]], is_old: bool, charged: bool
) -> None:
    """Add the players to `owners` and to its roster. Raise ValueError, naming what is wrong.

    An export that `is_old` has games of format 2, which `upgrade_games` needs `charged` for.
    """
    if len(players) > MOST_PLAYERS:
        raise ValueError(f"players: there are more than {MOST_PLAYERS}")
    entries, names = {}, set()
    for given in players:
        try:
            account, exported = msgspec.convert(given, Player), msgspec.convert(given, _Exported)
            if is_old:
                upgrade_games(exported.documents, charged)
            documents = _own_documents(exported.documents)
        except ValueError as error:
            raise ValueError(f"players: {given.get('name')!r:.20}: {error}") from None
        if account.name.casefold() in names:
            raise ValueError(f"players: two are called {account.name!r}")
        names.add(account.name.casefold())
        documents.put(ACCOUNT, account)
        player = exported.id if exported.id and exported.id not in owners else new_id()
        entry = {key: given[key] for key in given if key not in _Exported.__struct_fields__}
        entry.setdefault("has_played", has_played(exported.documents))
        owners[player], entries[player] = documents, entry
    if entries:
        owners[CABINET].put_json(ROSTER, {"players": entries})


def _own_documents(given: dict[str, Any]) -> Documents:
    """Return a player's documents from their JSON. Raise ValueError if one cannot be theirs."""
    documents = Documents()
    for key, document in given.items():
        if not key or (type_of(key) and not is_personal(key)):
            raise ValueError(f"{key!r:.40} is not a player's own")
        documents.put_json(key, document)
    return documents
