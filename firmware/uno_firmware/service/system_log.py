"""The part of the system's log that a bug report holds: this boot's, and the end of the one before.

It is the unit's own lines, what systemd says of its services, and the kernel's warnings. The lines
of NetworkManager and SSH are never read, since they name networks and keys. The card's journal
ends with each boot, so the card keeps a copy in `KEPT`, in the form that `as_stored` gives.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

KEPT = "/data/log"
FAILED_TRIAL = f"{KEPT}/failed-trial.json"
"""The last boot of the latest update, if that was undone."""
VERSION = 1
LINES = 300

_LONGEST_LINE = 400
_PROGRAMS = ("uno-madness", "uno-madness-web", "uno-madness-voice", "uno-madness-card")
_SERVICES = (*_PROGRAMS, "uno-madness-network", "uno-madness-trial", "uno-madness-log")
_WARNING = 4


class Entry(NamedTuple):
    seconds: float
    """Since the boot."""
    source: str
    text: str

    @property
    def is_from_the_system(self) -> bool:
        """Such a line cannot hold anything that a person typed."""
        return self.source in ("kernel", "systemd")


def command(*, boot: int) -> list[str]:
    """`boot` is 0 for this one, and -1 for the one before."""
    return [
        *("journalctl", "--quiet", "--no-pager", f"--boot={boot}", f"--lines={LINES}"),
        *("--output=json", "--output-fields=MESSAGE,SYSLOG_IDENTIFIER"),
        *(f"SYSLOG_IDENTIFIER={name}" for name in _PROGRAMS),
        *("+", "_PID=1", *(f"UNIT={name}.service" for name in _SERVICES)),
        *("+", "_TRANSPORT=kernel", *(f"PRIORITY={level}" for level in range(_WARNING + 1))),
    ]


def parse(output: str) -> list[Entry]:
    """The entries in what `command` printed."""
    entries = []
    for line in output.split("\n"):
        with suppress(ValueError, KeyError):
            fields = json.loads(line)
            seconds = round(int(fields["__MONOTONIC_TIMESTAMP"]) / 1e6, 1)
            source = str(fields.get("SYSLOG_IDENTIFIER"))
            entries.append(Entry(seconds, source, message_of(fields)[:_LONGEST_LINE]))
    return entries


def message_of(fields: dict[str, object]) -> str:
    text = fields.get("MESSAGE") or ""
    # A list of bytes is the journal's form for what is not plain UTF-8.
    return bytes(text).decode(errors="replace") if isinstance(text, list) else str(text)


def as_stored(entries: list[Entry]) -> bytes:
    return json.dumps({"version": VERSION, "entries": entries}).encode()


def read_stored(path: Path) -> list[Entry]:
    return [Entry(*entry) for entry in json.loads(path.read_bytes())["entries"]]


def boot_id(root: Path) -> str:
    with suppress(OSError):
        return (root / "proc/sys/kernel/random/boot_id").read_text().strip()
    return "unknown"


def kept_from_earlier_boots(root: Path) -> list[Path]:
    """The oldest comes first. Each is called NUMBER-BOOT_ID.json."""
    numbered = [
        (int(name[1]), path)
        for path in (root / KEPT.removeprefix("/")).glob("*")
        if (name := re.fullmatch(r"(\d+)-(.+)\.json", path.name)) and name[2] != boot_id(root)
    ]
    return [path for _, path in sorted(numbered)]
