"""The store's two files. Each holds everything, so damage to one of them loses nothing."""

import sqlite3
from collections.abc import Collection
from pathlib import Path

import msgspec

from kiosk.storage import database, files
from kiosk.storage.database import FORMAT, Changed, Condition, Contents, Section, Texts
from kiosk.storage.documents import Documents
from kiosk.storage.files import FILE_NAMES, Stamp, stamp
from kiosk.storage.identity import cabinet_id
from kiosk.storage.recovery import best_copy, decoded, listed_players, recovered_roster
from kiosk.storage.reserve import Reserve
from kiosk.storage.schema import ARCHIVE, CABINET, PLACE, RESIDENTS, ROSTER, Place


class UnreadableStoreError(Exception):
    """The files cannot be read from the disk. They may be sound, so they must be left alone."""


class NewerStoreError(UnreadableStoreError):
    """A later release has written the files in a new format."""


def _is_newer(one: Contents, other: Contents) -> bool:
    """Return whether `one` is in a later format, and has not just a flipped bit in its header."""
    flipped = (one.format ^ other.format).bit_count() == 1 and other.condition is Condition.SOUND
    return one.condition is Condition.NEWER or (one.format > FORMAT and not flipped)


def _is_player(owner: str) -> bool:
    return owner not in RESIDENTS and not owner.startswith(ARCHIVE)


def _any_sound(found: list[Contents]) -> bool:
    return any(each.condition is Condition.SOUND for each in found)


def _read_pair(folder: Path, owners: Collection[str] | None) -> list[Contents]:
    """Read both files. Raise UnreadableStoreError if the only sound one may be out of reach."""
    found = [database.read(folder / name, owners) for name in FILE_NAMES]
    causes = [each.cause for each in found if each.condition is Condition.UNREADABLE]
    if causes and not _any_sound(found):
        raise UnreadableStoreError(causes[0])
    return found


class Mirror:
    """The store's two files, which are read one owner at a time and kept in step with `texts`.

    The first file is always written first, so it is never behind, and it is believed if it is
    sound. An owner who is not in `texts` has not been read, and is left as the files have them.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.paths = folder, [folder / name for name in FILE_NAMES]
        self.texts: dict[str, Texts] = {owner: {} for owner in RESIDENTS}
        self.reserve = Reserve(folder)
        self.harmed = False  # a file was found damaged or gone
        self.lost = False  # both files were damaged or gone, so documents may be missing
        self.player_lost = False  # a player on the roster has no whole section in either file
        self.kept: Path | None = None  # the latest file to have been set aside
        self._stamps: dict[Path, Stamp | None] = {}  # of the files that are known to be right
        self._serial, self._seal = 0, b""  # those of the latest write
        self._unread: set[Path] = set()  # files that the disk has refused, which may be sound
        self._keeps_old_players = False  # format 2's second store could not be taken over whole
        self._erasing = False  # the next write is to leave nothing of what the files hold

    # Reading

    def load(self, everyone: bool = False) -> dict[str, Documents]:
        """Return the residents' documents by owner, and with `everyone` the archive's too.

        With `everyone` the players' documents are read as well, but they stay packed until `unpack`
        is called. This changes neither file. It raises UnreadableStoreError.
        """
        found = _read_pair(self.folder, None if everyone else RESIDENTS)
        first, second = found
        if _is_newer(first, second) or _is_newer(second, first):
            raise NewerStoreError
        if first.condition is second.condition is Condition.MISSING:
            self._stamps = dict.fromkeys(self.paths)
            return {owner: Documents() for owner in RESIDENTS}
        if not (everyone or _any_sound(found)):
            found = _read_pair(self.folder, None)  # the players may be needed, to make a roster
        copies = self._choose_copies(found)
        owners = {*RESIDENTS, *(each for copy in copies for each in copy.sections if everyone)}
        held = ((owner, self._hold(owner, copies)) for owner in owners)
        loaded = {owner: documents for owner, documents in held if not _is_player(owner)}
        if self.lost and ROSTER not in loaded[CABINET].entries:
            self._recover_roster(loaded[CABINET])
        if everyone or not any(each.has_owners for each in found):  # all of it has been read
            self.player_lost |= not listed_players(self.texts[CABINET]) <= self.texts.keys()
        self._note_soundness(found)
        return loaded

    def _choose_copies(self, found: list[Contents]) -> list[Contents]:
        """Decide which file to believe, and return the contents that agree with it, in format 3."""
        lead = max(found, key=lambda each: (each.condition is Condition.SOUND, bool(each.sections)))
        alike = [each for each in found if each.has_owners == lead.has_owners]
        if lead.sections and not lead.has_owners:
            return [self._migrate([lead] if lead.condition is Condition.SOUND else alike)]
        self._seal, self._serial = lead.seal, lead.sections.get(CABINET, Section()).serial
        return self._up_to_date(alike)

    def _up_to_date(self, found: list[Contents]) -> list[Contents]:
        """Leave out a file that has missed the latest write, unless it is needed for salvage."""
        latest = [each for each in found if each.seal == self._seal]
        return latest if _any_sound(latest) else [each for each in found if each.has_owners]

    def _migrate(self, found: list[Contents]) -> Contents:
        """Take over a store in format 1 or 2, with the second store that format 2 has."""
        from kiosk.storage.migration import migrated  # late, as it is needed only once

        main = best_copy(found, CABINET)
        packs = best_copy(_read_pair(self.folder / files.OLD_PLAYERS, None), CABINET)
        place = decoded(Section({PLACE: main.texts.get(PLACE, b"{}")})).get(PLACE, Place())
        self.texts, whole = migrated(main, packs.texts, cabinet_id(self.folder, place.id))
        self.lost, self._keeps_old_players = not whole, not (whole and packs.sound)
        sections = {owner: Section(texts, sound=True) for owner, texts in self.texts.items()}
        return Contents(Condition.SOUND, sections, has_owners=True)

    def _hold(self, owner: str, copies: list[Contents]) -> Documents:
        """Put the best copy of an owner's documents into `texts`, and return it decoded."""
        for copy in sorted(copies, key=lambda each: -each.sections.get(owner, Section()).serial):
            section = copy.sections.get(owner, Section())
            documents = decoded(section)
            if section.sound:
                break
            copy.condition = Condition.DAMAGED
        else:
            documents = decoded(section := best_copy(copies, owner))
            self.lost |= not _is_player(owner)
            self.player_lost |= _is_player(owner)
        self.texts[owner] = section.texts
        return documents

    def _recover_roster(self, cabinet: Documents) -> None:
        """Rebuild a lost roster from the players' own documents, if there are any."""
        if (roster := recovered_roster(self.everything())).players:
            cabinet.put(ROSTER, roster)
            self.texts[CABINET][ROSTER] = msgspec.json.encode(roster)

    def _note_soundness(self, found: list[Contents]) -> None:
        """Note which files need no repair, and whether either was found damaged or gone."""
        for path, contents in zip(self.paths, found, strict=True):
            if self._is_right(contents, self.texts):
                self._stamps[path] = stamp(path)
            elif contents.condition is Condition.UNREADABLE:
                self._unread.add(path)
        # The second is missing or behind after an upgrade, or a power cut between the two.
        first, second = (each.condition for each in found)
        self.harmed = first is not Condition.SOUND or second not in (first, Condition.MISSING)

    def _is_right(self, contents: Contents, wanted: dict[str, Texts]) -> bool:
        """Return whether a file is sound, has had the latest write, and holds these texts."""
        held = {owner: each.texts for owner, each in contents.sections.items() if each.texts}
        sound = contents.condition is Condition.SOUND and contents.has_owners
        return sound and contents.seal == self._seal and held == _without_empty(wanted)

    def unpack(self, owner: str) -> Documents:
        """Return the documents that have been read for an owner, without touching the files."""
        return decoded(Section(self.texts.get(owner, {})))

    def fetch(self, owner: str, expected: bool = True) -> Documents:
        """Return an owner's documents, from the files unless they have been read already.

        Unless they are `expected`, it is no fault if there are none. This raises
        UnreadableStoreError. A file in which they are spoilt is marked for repair.
        """
        if owner in self.texts:
            return self.unpack(owner)
        found = _read_pair(self.folder, (CABINET, owner))
        causes = [each.cause for each in found if each.condition is Condition.UNREADABLE]
        if not (expected or causes or any(owner in each.sections for each in found)):
            return Documents()
        if causes and not best_copy(found, owner).sound:
            raise UnreadableStoreError(causes[0])
        documents = self._hold(owner, self._up_to_date(found))
        for path, contents in zip(self.paths, found, strict=True):
            section = contents.sections.get(owner, Section())
            if not section.sound or section.texts != self.texts[owner]:
                self._condemn(path)
        return documents

    def everything(self, found: list[Contents] | None = None) -> dict[str, Texts]:
        """Return every owner's texts: from memory if they are there, or else from the files."""
        copies = self._up_to_date(found or _read_pair(self.folder, None))
        unread = {owner for copy in copies for owner in copy.sections} - self.texts.keys()
        unread = {owner for owner in unread if not self._erasing or owner.startswith(ARCHIVE)}
        sections = {owner: best_copy(copies, owner) for owner in unread}
        listed = listed_players(self.texts[CABINET]) - self.texts.keys()
        self.player_lost |= not all(sections.get(each, Section()).sound for each in listed)
        return {owner: section.texts for owner, section in sections.items()} | self.texts

    def inspect(self, thoroughly: bool = False) -> None:
        """Mark for repair any file that something else has changed.

        Files are read through only if their size or date has changed, or with `thoroughly`.
        """
        if any(stamp(path) != was or (thoroughly and was) for path, was in self._stamps.items()):
            wanted = self.everything(found := _read_pair(self.folder, None))
            for path, contents in zip(self.paths, found, strict=True):
                if self._is_right(contents, wanted):
                    self._stamps[path] = stamp(path)
                else:
                    self._condemn(path)

    def _condemn(self, path: Path) -> None:
        """Mark a file to be made anew at the next write."""
        self.harmed |= bool(self._stamps.pop(path, None))

    # Writing

    def write(self, changed: Changed) -> None:
        """Store the changed documents of `texts`, and write anew any file that is not right.

        If this raises, each file that it has not brought up to date is made anew the next time.
        """
        self._serial += bool(changed)
        trusted, self._stamps, whole = self._stamps, {}, None
        if self._erasing:
            files.remove_old_data(self.folder)
        for path in self.paths:
            if path in trusted and not changed:
                self._stamps[path] = trusted[path]
                continue
            if not trusted.get(path) or not self._update(path, changed):
                whole = whole or self.everything()
                keep = not self._erasing and (path in self._unread or _is_suspect(path))
                self._replace(path, whole, keep)
            self._stamps[path] = stamp(path)
            self._seal = database.seal_of(CABINET, self.texts[CABINET], self._serial)
        self._erasing = False
        if (self.folder / files.OLD_PLAYERS).exists():
            files.retire_old_players(self.folder, self._keeps_old_players)

    def distrust(self) -> None:
        """Have the next write make both files anew, because they have missed a change."""
        self._stamps.clear()

    def erase_players(self) -> None:
        """Have the next write leave out every player so far, and delete the files' old copies."""
        self.texts = {owner: texts for owner, texts in self.texts.items() if not _is_player(owner)}
        self._erasing = True
        self.distrust()

    def _update(self, path: Path, changed: Changed) -> bool:
        """Write the changes into a file in place, and return whether that worked.

        If the disk is full, the reserve makes room.
        """
        while True:
            try:
                database.update(path, self.texts, changed, self._serial)
            except (sqlite3.Error, ValueError, MemoryError) as error:
                if not (database.is_for_want_of_room(error) and self.reserve.release()):
                    return False
            else:
                return True

    def _replace(self, path: Path, texts: dict[str, Texts], keep: bool) -> None:
        """Write a file anew. If `keep` is true, set a copy of the old one aside first."""
        if keep:
            self.kept = files.keep_old_copy(path)
        self._unread.discard(path)
        files.prune_old_copies(path)
        database.replace(path, texts, self._serial)

    def install(self, texts: dict[str, Texts]) -> None:
        """Put other documents in the place of all that were loaded, and keep the old first file."""
        first, second = self.paths
        if first.exists() or second.exists():
            self.write({})  # so that the file that is kept is whole, and has the players
        self.texts, self._serial = texts, self._serial + 1
        self._replace(first, texts, keep=first.exists())
        self._replace(second, texts, keep=False)


def _without_empty(texts: dict[str, Texts]) -> dict[str, Texts]:
    return {owner: each for owner, each in texts.items() if each}


def _is_suspect(path: Path) -> bool:
    """Return whether a file is spoilt or unreadable, or has a document that is not of its type."""
    found = database.read(path)
    sections = [found.sections[owner] for owner in RESIDENTS if owner in found.sections]
    for section in sections if found.has_owners else ():
        decoded(section)
    spoilt = found.condition in (Condition.DAMAGED, Condition.UNREADABLE)
    return spoilt or not all(each.sound for each in sections)
