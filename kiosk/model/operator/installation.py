"""The settings that an image writes into its own operator's file.

They say where and how the cabinet stands. They go into that file, on the boot partition, because
they must outlive the store, and because the store must hold no password.
"""

from collections.abc import Mapping

from kiosk.model.machine.root_helper import Ending, RootHelper
from kiosk.model.operator.pin import ServicePin
from kiosk.model.operator.settings import OperatorSettings
from kiosk.storage.documents import Documents
from kiosk.storage.schema import IS_NEW, OPERATOR, OperatorRecord


class Installation:
    """The keeper of the answers to the first start's questions, and of later changes to them."""

    def __init__(
        self, store: Documents, operator: OperatorSettings, pin: ServicePin, helper: RootHelper
    ) -> None:
        self._store, self._pin = store, pin
        self.operator, self.helper = operator, helper
        self._before: OperatorRecord | None = None

    @property
    def is_pending(self) -> bool:
        """Whether to ask the questions, which is only on a card that nobody has set up in any way.

        A store that was made anew counts as having a PIN, since the lost one may have had one.
        """
        file, cabinet = self.operator.file, self.operator.config.cabinet
        is_guarded = cabinet.public or self.operator.charges or self._pin.required
        return self._store.get(IS_NEW, False) and not (file.stated or file.mistakes or is_guarded)

    def skip(self) -> None:
        self._store.delete(IS_NEW)

    def save(self, answers: Mapping[str, object]) -> None:
        """Have the helper write values, by their paths, into the file and start the game again.

        Whatever the service menu has set for the same keys is changed too, as it comes first.
        """
        from kiosk.settings.editing import with_values  # late, as a start seldom needs it

        try:
            assert self.operator.file.path
            text = with_values(self.operator.file.path.read_text("utf-8-sig"), answers)
        except (OSError, ValueError):
            self.helper.ending = Ending.BAD_FILE
            return
        self._before = self._store.get(OPERATOR, OperatorRecord())
        for path, value in answers.items():
            table, _, key = path.rpartition(".")
            if path == "service.pin" and self._pin.source == "menu":
                self._pin.set(str(value))
            elif table in ("cabinet", "coins") and self.operator.source(path) in ("menu", "fleet"):
                self.operator.set(table, **{key: value})
        body = text.replace("\n", "\r\n").encode()  # the line ends that every Notepad shows
        self.helper.ask(f"configure {len(body)}", body)

    def tick(self) -> None:
        """Put the service menu's values back, if the file could not be written."""
        if self._before and (ending := self.helper.ending):
            if not ending.is_good:
                self._store.put(OPERATOR, self._before)
                self.operator.reload()
            self._before = None
