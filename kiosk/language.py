"""The player's language. Each one besides English is a folder in locale/, and needs no code."""

import gettext
import locale
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("locale")
DOMAIN = "cabinet"
ENGLISH = "en"

_chosen = ENGLISH


@cache
def languages() -> list[str]:
    catalogues = FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return [ENGLISH, *sorted(catalogue.parents[1].name for catalogue in catalogues)]


def _system_language() -> str:
    variables = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    # Windows sets none of them, and names its languages in full, as in German_Germany.
    wishes = next(variables, None) or locale.getlocale()[0] or ENGLISH
    codes = (locale.normalize(wish).partition("_")[0] for wish in wishes.split(":"))
    return next((code for code in codes if code in languages()), ENGLISH)


def choose(language: str | None) -> None:
    """None, or one that we lack, is the system's language."""
    global _chosen
    _chosen = language if language in languages() else _system_language()


def chosen() -> str:
    return _chosen


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


def _(text: str) -> str:
    return _catalogue(_chosen).gettext(text) if text else ""


def N_(text: str) -> str:  # noqa: N802 - gettext's customary name
    """Marks text that is translated later, when it is shown."""
    return text


class Message(NamedTuple):
    """Text with perhaps one `{}` in it, put into the language of the moment when it is shown."""

    text: str
    detail: str = ""

    def __str__(self) -> str:
        return _(self.text).format(self.detail)
