"""Brings each language's .po file up to date with the English, and compiles it.

python -m tools.generate.translations [LANGUAGE]    a language, such as fr, starts a new one
"""

import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine.games import shipped
from hw.declaration import settings_of
from kiosk.i18n.languages import DOMAIN, FOLDER
from kiosk.model.fleet.link_folder import LinkState
from kiosk.model.machine.faults import FaultKind
from kiosk.model.machine.root_helper import Ending
from kiosk.screens.help.topics import topics
from kiosk.screens.shared.catalogue import about
from kiosk.settings.mistakes import Cause
from kiosk.settings.operator import MENU_TABLES, Config
from kiosk.settings.player import PlayerSettings

_ROOT = Path(__file__).parents[2]
_SCRIPTS = sorted((_ROOT / "images/common/root/usr/local/sbin").iterdir())
_HEADER = """msgid ""
msgstr ""
"Language: {}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {}\\n"

"""
_MARKERS: Any = dict.fromkeys(["_", "N_", "rule"]) | {"ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


class Text(NamedTuple):
    english: str | tuple[str, ...]  # a pair is a singular and its plural
    context: str | None = None


def _declared() -> Iterator[str]:
    """The words of the settings that a screen shows."""
    for table in PlayerSettings, *(settings_of(Config)[name].type for name in MENU_TABLES):
        for setting in settings_of(table).values():
            yield from (setting.words.label, setting.words.help, *setting.words.names.values())


def texts() -> list[Text]:
    """All that a player or an operator can be shown."""
    marked = [
        Text(english, context)
        for package in ("engine", "kiosk")
        for _, _, english, _, context in extract_from_dir(_ROOT / package, keywords=_MARKERS)
    ]
    others = [
        *_declared(),
        *(
            " ".join(each.split())
            for name in shipped()
            for each in (about(name).goal, about(name).strategy)
        ),
        *(kind.value for kind in FaultKind if kind is not FaultKind.BOOT_NOTICE),
        *(each.value for each in (*Cause, *LinkState, *Ending)),
        *re.findall(r'(?:notice|news) "(.+)"', "".join(map(Path.read_text, _SCRIPTS))),
        *(text for topic in topics().values() for text in topic.texts()),
    ]
    return [*dict.fromkeys(marked + [Text(each) for each in others if re.search("[a-z]{2}", each)])]


def source_of(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    if not source_of(language).exists():
        return Catalog(language)
    with source_of(language).open("rb") as source:
        return read_po(source)


def translations(catalog: Catalog) -> dict[Text, Any]:
    """Those that are whole: a string, or one for each plural form."""
    return {
        Text(each.id if isinstance(each.id, str) else tuple(each.id), each.context): each.string
        for each in catalog
        if each.id and each.string and all(each.string)
    }


def compiled(catalog: Catalog) -> bytes:
    catalog.creation_date = datetime(2026, 1, 1, tzinfo=UTC)  # or no two runs would agree
    write_mo(binary := BytesIO(), catalog)
    return binary.getvalue()


def update(language: str) -> None:
    known, catalog = translations(read(language)), Catalog(language)
    for text in texts():
        catalog.add(text.english, known.get(text), context=text.context).flags.clear()
    source = source_of(language)
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as file:
        file.write(_HEADER.format(language, catalog.plural_forms).encode())
        write_po(file, catalog, width=100, no_location=True, omit_header=True)
    source.with_suffix(".mo").write_bytes(compiled(read(language)))
    if not (name := FOLDER / language / "name").exists():
        name.write_text(f"{str(Locale(language).display_name).capitalize()}\n", "utf-8")
    missing = len(catalog) - len(translations(catalog))
    print(f"{language}: {missing} of {len(catalog)} texts are not translated")


if __name__ == "__main__":
    for name in sys.argv[1:] or [folder.name for folder in FOLDER.iterdir()]:
        update(name)
