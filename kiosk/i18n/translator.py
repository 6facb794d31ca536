"""Translation of English texts, by gettext's catalogues."""

import gettext

from kiosk.i18n.languages import DOMAIN, FOLDER, languages, system_language


def N_(text: str) -> str:  # noqa: N802 - gettext's customary name
    """Marks a text for the catalogues, where it is translated only later."""
    return text


class Translator:
    """Puts texts into the chosen language. Whatever shows words is handed one, and calls it `_`."""

    def __init__(self, language: str | None = None) -> None:
        self.choose(language)

    def choose(self, language: str | None) -> None:
        """None, or a language that we lack, is the system's."""
        self.language = language if language and language in languages() else system_language()
        self._catalogue = gettext.translation(DOMAIN, FOLDER, [self.language], fallback=True)

    @property
    def own_name(self) -> str:
        return self.pgettext("this language's own name", "English")

    def __call__(self, text: str) -> str:
        return self._catalogue.gettext(text) if text else ""

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        """The form that the language has for this number."""
        return self._catalogue.ngettext(singular, plural, number)

    def pgettext(self, context: str, text: str) -> str:
        """For an English text that has more than one meaning."""
        return self._catalogue.pgettext(context, text)
