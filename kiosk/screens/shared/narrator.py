"""What is spoken: each new screen, whatever has just happened, and the target under the pointer."""

from collections.abc import Callable, Iterator

from kiosk.ui.reading import sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit


class Narrator:
    """The part that watches the top screen while speech is on, and says what has changed."""

    def __init__(self, ui: Toolkit, alarm: Callable[[], bool]) -> None:
        """Watch the screens. `alarm` says whether an idle player is being warned."""
        self._ui, self._, self._alarm = ui, ui.translator, alarm
        self.spoken: str | None = None  # the last words, or None while speech is off
        self._screen: Screen | None = None
        self._narration = self._target = ""
        self._notices, self._input, self._alarmed = ui.notice.count, 0, False
        self._pointer = ui.mouse.pointer
        self._pointed: str | None = None

    def tick(self) -> None:
        """Say whatever is new. While speech is off, this costs almost nothing."""
        _, was_on = self._, self.spoken is not None
        if self._ui.settings().speech:
            greeting = [] if was_on else [_("Speech is on."), self._first_steps()]
            self.spoken = self._say([*greeting, *self._news()]) or self.spoken or ""
            return
        if was_on and self._screen is self._ui.navigator.top:
            self._say([_("Speech is off.")])
        self.spoken, self._screen, self._notices = None, None, self._ui.notice.count

    def _say(self, parts: list[str]) -> str:
        """Speak the parts as one utterance, and return its words."""
        if words := self._speakable(sentences(parts)):
            self._ui.sounds.say(words, self._.language)
        return words

    def _first_steps(self) -> str:
        """Return how to go on with the device that has switched speech on."""
        if self._ui.mouse.pointer.hidden and not self._ui.mouse.pointer.stepped:
            return self._("Slide a finger to hear what is there, and tap twice to choose.")
        return "" if self._ui.scans() else self._("Step left or right, and press to choose.")

    def _speakable(self, words: str) -> str:
        """Return words with the screen's signs spelt out."""
        return words.replace("→", self._.pgettext("a card goes to a place", "to")).replace(
            " •", ","
        )

    def _news(self) -> Iterator[str]:
        ui, _ = self._ui, self._
        screen, is_new = ui.navigator.top, ui.navigator.top is not self._screen
        was_used, self._input = ui.clock.inputs != self._input, ui.clock.inputs
        self._screen = screen
        if is_new or (was_used and not screen.shows_game):
            before, self._narration = self._narration, screen.narration()
            if is_new or before != self._narration:
                yield self._narration
        if self._notices != (count := ui.notice.count):
            self._notices = count
            yield ui.notice.words
        yield from (news := [*filter(None, screen.news())])
        if self._alarmed != (alarm := self._alarm()):
            self._alarmed = alarm
            yield _("Still there?") if alarm else ""
        if is_new or was_used:
            yield self._pointed_words(screen, is_new, bool(news))

    def _pointed_words(self, screen: Screen, is_new: bool, has_news: bool) -> str:
        """Return the name of the target under the pointer, if it has come there or has changed."""
        before, pointer = self._pointer, self._ui.mouse.pointer
        target, self._pointer = screen.target_at(self._ui.mouse.at), pointer
        last, self._pointed = self._pointed, target.id if target else None
        said, self._target = self._target, screen.name_of(target) if target else ""
        if is_new:
            return self._target if pointer.stepped else ""
        arrives = pointer[:2] != before[:2] and self._pointed != last
        lands = pointer.hidden and pointer.buttons > before.buttons and not self._ui.mouse.press
        is_stuck = pointer == before and pointer.stepped and not has_news  # at an edge, say
        stays = self._pointed == last and not (screen.shows_game or screen.takes_text)
        repeats = stays and (said != self._target or is_stuck)
        return self._target if arrives or lands or repeats else ""
