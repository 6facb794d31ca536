"""The `players` of an export: each one's entry on the roster, with their documents."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from kiosk.storage.documents import Documents
from kiosk.storage.migration import has_played, upgrade_games
from kiosk.storage.schema import (
    ACCOUNT,
    CABINET,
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


def export_players(cabinet: Documents, fetch: Callable[[str], Documents]) -> list[dict[str, Any]]:
    """Return each player's entry on the roster, with their id and documents added.

    The documents are given as a function that returns them, so that they need not all be in memory.
    """

    def documents(player: str) -> dict[str, Any]:
        own = fetch(player)
        return {key: own.json(key) for key in own.all_keys() if key != ACCOUNT}

    entries = cabinet.json(ROSTER)["players"] if ROSTER in cabinet.entries else {}
    return [entries[each] | {"id": each, "documents": partial(documents, each)} for each in entries]


def import_players(
    owners: dict[str, Documents], players: list[Raw], is_old: bool, charged: bool
) -> dict[str, dict[str, bytes]]:
    """Put the players on the roster in `owners`, and return the texts of each one's documents.

    Raise ValueError, naming what is wrong. Only one player is unpacked at a time, to spare memory.
    An export that `is_old` has games of format 2, which `upgrade_games` needs `charged` for.
    """
    entries, names, texts = {}, set(), dict[str, dict[str, bytes]]()
    for given in map(msgspec.json.decode, players):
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
        player = exported.id if exported.id and exported.id not in texts else new_id()
        entry = {key: given[key] for key in given if key not in _Exported.__struct_fields__}
        entry.setdefault("has_played", has_played(exported.documents))
        texts[player], entries[player] = documents.texts(), entry
    if entries:
        owners[CABINET].put_json(ROSTER, {"players": entries})
    return texts


def _own_documents(given: dict[str, Any]) -> Documents:
    """Return a player's documents from their JSON. Raise ValueError if one cannot be theirs."""
    documents = Documents()
    for key, document in given.items():
        if not key or (type_of(key) and not is_personal(key)):
            raise ValueError(f"{key!r:.40} is not a player's own")
        documents.put_json(key, document)
    return documents
