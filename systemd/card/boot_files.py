"""The files that a person sees when the card is in their computer, and the report among them.

FAT has no journal, so the partition is read-only except during a write. A file is overwritten where
it lies: a rename that is cut short can damage other files, and leaves a password in free space.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from card import layout
from installer.machine import InstallError, Machine
from uno_firmware.storage.reading import read_bounded

MANIFEST = "backup.json"
_MAX_BYTES = 64 * 1024 * 1024


class BootFiles:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.folder = machine.path(layout.BOOT)

    def matching(self, *patterns: str) -> list[Path]:
        """The files whose names match, in upper or lower case."""
        files = (path for path in self.folder.iterdir() if path.is_file())
        return sorted(path for path in files if any(map(Path(path.name.lower()).match, patterns)))

    def backup_manifests(self) -> list[Path]:
        """Each `backup.json` at the top, or as deep as unpacking a zip puts one."""
        return [path for up in ("", "*/", "*/*/") for path in self.folder.glob(up + MANIFEST)]

    def read(self, name: str) -> bytes:
        try:
            return read_bounded(self.folder / name, _MAX_BYTES)
        except OSError:
            return b""

    def write(self, name: str, data: bytes) -> bool:
        """Write the file and return whether it reads back: a worn card can drop a write."""
        if self.read(name) == data:
            return True
        with self._writable(name):
            _overwrite(self.folder / name, data)
        return self.read(name) == data

    def wipe(self, name: str) -> None:
        with self._writable(name):
            _overwrite(self.folder / name, b"")
            (self.folder / name).unlink()

    def delete(self, name: str) -> None:
        with self._writable(name):
            (self.folder / name).unlink()

    @contextmanager
    def _writable(self, name: str) -> Iterator[None]:
        self._machine.run("mount", "-o", "remount,rw", self.folder, may_fail=True)
        try:
            yield
        except (OSError, InstallError) as error:
            self._machine.say(f"{name} cannot be written: {error}")
        finally:
            self._machine.run("mount", "-o", "remount,ro", self.folder, may_fail=True)


def _overwrite(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o644), "r+b", buffering=0) as file:
        file.write(data.ljust(path.stat().st_size))
        os.fsync(file.fileno())
        file.truncate(len(data))
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)  # Reads go to the card.


def add_news(boot: BootFiles, title: str, sentence: str) -> None:
    """Put it at the top of the report, unless it is there already."""
    news, report = section(title, [sentence]).encode(), boot.read(layout.REPORT)
    if not report.startswith(news):
        boot.write(layout.REPORT, news + report)


def section(title: str, items: list[str]) -> str:
    import textwrap  # Not at the top, where it would slow every boot.

    wrapper = textwrap.TextWrapper(90, "- ", "  ", break_on_hyphens=False, break_long_words=False)
    return "\r\n".join([title, *(line for item in items for line in wrapper.wrap(item)), "", ""])
