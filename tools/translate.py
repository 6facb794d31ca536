"""Brings each language's .po file up to date with the English, and compiles it.

python -m tools.translate [LANGUAGE]    a language, such as fr, starts a new one
"""

import re
import sys
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from kiosk.help.topics import topics
from kiosk.language import DOMAIN, FOLDER

_ROOT = Path(__file__).parents[1]
_BOOT_SCRIPT = _ROOT / "images/common/root/usr/local/sbin/cabinet-storage"
_HEADER = """msgid ""
msgstr ""
"Language: {}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
_MARKERS = dict.fromkeys(["_", "N_", "rule"])


def english() -> list[str]:
    """Every text that a player or an operator can be shown."""
    found = [
        str(message[2])
        for package in ("engine", "kiosk")
        for message in extract_from_dir(_ROOT / package, keywords=_MARKERS)
    ]
    found += re.findall(r'notice "(.+)"', _BOOT_SCRIPT.read_text())
    return [*dict.fromkeys(found + [text for topic in topics().values() for text in topic.texts()])]


def source_of(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    if not source_of(language).exists():
        return Catalog(language)
    with source_of(language).open("rb") as source:
        return read_po(source)


def compiled(catalog: Catalog) -> bytes:
    catalog.creation_date = datetime(2026, 1, 1, tzinfo=UTC)  # or no two runs would agree
    write_mo(binary := BytesIO(), catalog)
    return binary.getvalue()


def update(language: str) -> None:
    catalog = read(language)
    known = {message.id: message.string for message in catalog if message.id}
    for text in known:
        catalog.delete(text)
    for text in english():
        catalog.add(text, known.get(text) or "").flags.clear()
    source = source_of(language)
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as file:
        file.write(_HEADER.format(language).encode())
        write_po(file, catalog, width=100, no_location=True, omit_header=True)
    source.with_suffix(".mo").write_bytes(compiled(read(language)))
    missing = [message for message in catalog if message.id and not message.string]
    print(f"{language}: {len(missing)} of {len(catalog)} texts are not translated")


if __name__ == "__main__":
    for name in sys.argv[1:] or [folder.name for folder in FOLDER.iterdir()]:
        update(name)
