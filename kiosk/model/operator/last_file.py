"""What a cabinet remembers of its operator's file, and how that stands in for a faulty one.

Neither the PIN nor any password is remembered, since the store goes into backups.
"""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import CoinSettings, Config, NetworkSettings, ServiceSettings
from kiosk.storage.documents import Documents
from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.unknown import as_json, known_part


def _differences(settings: Struct, usual: Struct) -> dict[str, Any]:
    """Return the JSON of those settings that differ from the usual ones, table by table."""
    pairs = {key: (value, getattr(usual, key)) for key, value in asdict(settings).items()}
    return {
        key: _differences(value, other) if isinstance(value, Struct) else as_json(value)
        for key, (value, other) in pairs.items()
        if value != other
    }


def last_config(store: Documents) -> Config:
    """Return the settings of the last file that had no mistake, or else the defaults."""
    with suppress(msgspec.ValidationError):
        config: Config = known_part(store.get(OPERATOR, OperatorRecord()).last_file, Config)
        return config
    return Config()


def in_force(store: Documents, file: OperatorFile) -> OperatorFile:
    """Return the file as the cabinet goes by it, and remember it if it has no mistake."""
    if file.given:
        file = _with_guards_kept(store, file)
        if file.mistakes:
            file = _mended(store, file)
        else:
            _remember(store, file.config)
    return replace(file, config=file.flags.applied_to(file.config))


def keep_guards(imported: Documents, replaced: Documents) -> None:
    """Have an imported store remember that this card's file has had a price, or been public."""
    new, old = (each.get(OPERATOR, OperatorRecord()) for each in (imported, replaced))
    if old.priced and not new.priced:
        new = replace(new, priced=True, last_price=old.last_price, last_file=old.last_file)
    if old.priced or old.public:
        imported.put(OPERATOR, replace(new, public=new.public or old.public))


def _with_guards_kept(store: Documents, file: OperatorFile) -> OperatorFile:
    """Count it as a mistake if a price or public mode has gone from the file without a word.

    A file that is cut off between two lines is still valid, and would give games away.
    """
    record, config = store.get(OPERATOR, OperatorRecord()), file.config
    ended_price = file.states_price or record.menu.get("coins", {}).get("per_game") == 0
    ended_public = "cabinet.public" in file.stated or (
        record.menu.get("cabinet", {}).get("public") is False
    )
    priced = bool(config.coins.per_game) or (record.priced and not ended_price)
    meant_public = config.cabinet.public and Doubt.PUBLIC not in file.doubts
    public = meant_public or (record.public and not ended_public)
    store.put(OPERATOR, replace(record, priced=priced, public=public))
    causes, doubts = [], file.doubts
    if priced and not config.coins.per_game and Doubt.PRICE not in doubts:
        causes, doubts = [Cause.PRICE_GONE], doubts | Doubt.PRICE
    if public and not config.cabinet.public:
        causes, doubts = [*causes, Cause.PUBLIC_GONE], doubts | Doubt.PUBLIC
    if causes and not config.service.pin:
        doubts |= Doubt.PIN  # it may have been cut off too
    mistakes = (*file.mistakes, *map(Mistake, causes)) if file.usable else file.mistakes
    return replace(file, mistakes=mistakes, doubts=doubts)


def _mended(store: Documents, file: OperatorFile) -> OperatorFile:
    """Fill a faulty file's gaps from the last good one, so that a coin buys what it did.

    All of the last file stands in for one that is not TOML. A guard that is in doubt is on.
    """
    last = last_config(store)
    if file.usable:
        config = replace(file.config, coins=_coins_with_gaps_filled(file, last.coins))
        if Doubt.PRICE not in file.doubts and not any(
            key.startswith("coins") for key in file.refused
        ):
            _remember(store, replace(last, coins=config.coins))  # the mistake is somewhere else
    else:
        config = last
        if last.coins.per_game:  # the last price is whole, whatever this file meant coins to be
            file = replace(file, refused=frozenset())
    public = config.cabinet.public or Doubt.PUBLIC in file.doubts
    return replace(file, config=replace(config, cabinet=replace(config.cabinet, public=public)))


def _coins_with_gaps_filled(file: OperatorFile, last: CoinSettings) -> CoinSettings:
    """Return the file's [coins], with the last value of each key that it does not state.

    No gap is filled with free hours.
    """
    keys = _differences(last, CoinSettings()).keys() - {"free_hours"}
    gaps = {key: getattr(last, key) for key in keys if f"coins.{key}" not in file.stated}
    return replace(file.config.coins, **gaps)


def _remember(store: Documents, config: Config) -> None:
    """Store settings as those of the last good file, without their secrets."""
    fleet = replace(config.fleet, password="")
    plain = replace(config, service=ServiceSettings(), fleet=fleet, network=NetworkSettings())
    record = store.get(OPERATOR, OperatorRecord())
    store.put(OPERATOR, replace(record, last_file=_differences(plain, Config())))
