"""The USB stick page of a cabinet that runs the system image: save, restore and update."""

from collections.abc import Callable, Iterator
from functools import partial

from kiosk.model.machine.root_helper import Ending, RootHelper
from kiosk.screens.service.page import ServicePage
from kiosk.ui.buttons import Action
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREEN, MAROON, NAVY, WHITE
from kiosk.ui.form import Field
from kiosk.ui.geometry import bottom_of, inset, trimmed
from kiosk.ui.measures import GAP, MARGIN
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import progress_bar

_STATE = bottom_of(PAGE, 56)
_NAME_WIDTH = 310


class StickPage(ServicePage):
    """A page that asks the root helper to save, restore or update, and shows how that goes.

    While a file is being chosen, the stick's files are listed in place of the tasks.
    """

    name = "stick"
    columns, note_width, value_width = 1, 0, 120
    room = trimmed(PAGE, bottom=_STATE.height + GAP)

    def __init__(self, ui: Toolkit, errands: RootHelper, file_name: str) -> None:
        super().__init__(ui)
        self._errands, self._file_name = errands, file_name
        # While a file is to be chosen, this returns the action for a file's name.
        self._take: Callable[[str], Action] | None = None

    def heading(self) -> str:
        return self._("USB stick and updates")

    def _ask(self, request: str, take: Callable[[str], Action] | None = None) -> None:
        """Send a request to the root helper.

        If the request lists files, `take` returns the action that choosing one of them runs.
        """
        self._take = take
        self._errands.ask(request)

    def _restore(self, file: str) -> Action:
        """Return the action that restores from `file`, after confirmation."""
        words = self._("The file takes the place of all scores, players, audits and settings.")
        return self.confirmed(self._("Restore"), words, partial(self._ask, f"restore {file}"))

    def _update(self, file: str) -> Action:
        """Return the action that installs the update in `file`, after confirmation."""
        words = self._("The cabinet restarts afterwards. Scores and credits are kept.")
        return self.confirmed(self._("Update"), words, partial(self._ask, f"update {file}"))

    @property
    def _choosing(self) -> bool:
        """Whether the stick's files are listed for the operator to choose from."""
        return bool(self._take) and self._errands.ending is Ending.LISTED

    def fields(self) -> list[Field]:
        _, errands = self._, self._errands
        if self._take and self._choosing:
            return [
                Field(f"file-{at}", text.shorten(file, _NAME_WIDTH), _("Choose"), action, "")
                for at, file in enumerate(sorted(errands.files, reverse=True), 1)
                for action in [self._take(file)]
            ]
        save = partial(self._ask, f"save {self._file_name}")
        secrets = _(
            "A backup holds secrets: the players' names, and every PIN in coded form. Keep it safe."
        )
        backup = self.confirmed(
            _("Backup"), secrets, partial(self._ask, f"backup {self._file_name}")
        )
        restore = partial(self._ask, "list json", self._restore)
        update = partial(self._ask, "list raucb", self._update)
        rows: list[tuple[str, str, str, Action]] = [
            ("save", _("The takings, to the stick"), _("Save"), save),
            ("backup", _("A whole backup, to the stick"), _("Backup"), backup),
            ("restore", _("A backup, from the stick"), _("Restore"), restore),
            ("update", _("A new version, from the stick"), _("Update"), update),
        ]
        if errands.has_address:
            fetch = partial(self._ask, "fetch asked")
            rows.append(("fetch", _("A new version, from the network"), _("Update"), fetch))
        return [Field(*row[:3], None if errands.busy else row[3], "") for row in rows]

    def back(self) -> None:
        """Leave the list of files if it is showing, and otherwise leave the page."""
        if self._choosing:
            self._take = self._errands.ending = None
        else:
            super().back()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        _, errands, ending = self._, self._errands, self._errands.ending
        if errands.progress is not None:
            yield from progress_bar(_STATE, errands.progress, _("Updating"))
            return
        waiting = _("Working…") if errands.busy else _("Plug in a USB stick.")
        yield panels.sunken(_STATE, NAVY if not ending else GREEN if ending.is_good else MAROON)
        words = _(ending.value) if ending else waiting
        yield from text.paragraph(words, inset(_STATE, MARGIN, GAP), WHITE)
