"""Keeping a pasted list on disk until it is an army."""

from contextlib import suppress
from pathlib import Path

from core.errors import Refused
from saves.armies.drafts.draft import Pasted
from saves.armies.drafts.store import DraftFile


class PastedDraft:
    def __init__(self, own_folder: Path) -> None:
        self._file = DraftFile(own_folder)
        self._on_disk: Pasted | None = None
        self.is_kept = False
        self.unkept = ""  # This is why the list is not on disk.

    def resumed(self, path: Path) -> Pasted:
        self.is_kept = True
        return self._file.read_pasted(path)

    def keep(self, pasted: Pasted, is_on_disk: bool = False) -> None:
        """A list needs no draft while it is as its file has it. A full disk stops nothing."""
        try:
            if not is_on_disk and pasted != self._on_disk:
                if pasted.size:
                    self._file.keep(pasted)
                else:
                    self._file.discard()
                self.is_kept = bool(pasted.size)
            self._on_disk, self.unkept = pasted, ""
        except Refused as refusal:
            self.is_kept, self.unkept = False, str(refusal)

    def discard(self) -> None:
        with suppress(Refused):  # The army is safe, and a draft left over does no harm.
            self._file.discard()

    def alarm(self) -> list[str]:
        return [f"! This list is NOT being kept: {self.unkept}"] if self.unkept else []
