"""Translation of English texts, by gettext's catalogues."""

import gettext

from kiosk.i18n.languages import DOMAIN, FOLDER, languages, system_language


def N_(text: str) -> str:  # noqa: N802 - gettext's customary name
    """Mark a text for extraction into the catalogues, and return it to be translated later."""
    return text


class Translator:
    """A callable that translates English texts into the chosen language.

    Code that shows text is given a translator, and names it `_`.
    """

    def __init__(self, language: str | None = None) -> None:
        self.choose(language)

    def choose(self, language: str | None) -> None:
        """Switch to a language, or to the system's if `language` is None or unavailable."""
        self.language = language if language and language in languages() else system_language()
        self._catalogue = gettext.translation(DOMAIN, FOLDER, [self.language], fallback=True)

    def __call__(self, text: str) -> str:
        return self._catalogue.gettext(text) if text else ""

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        """Translate a text into the singular or plural form that this number takes."""
        return self._catalogue.ngettext(singular, plural, number)

    def pgettext(self, context: str, text: str) -> str:
        """Translate an English text that has several meanings, of which `context` picks one."""
        return self._catalogue.pgettext(context, text)
