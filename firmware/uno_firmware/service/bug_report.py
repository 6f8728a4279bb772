"""The one file to send when something fails. The command, the page and the card all make it here.

It is meant to be posted in public. So it never opens a file that holds a password, a key or a
Wi-Fi name, it gives the config as values and not as typed, and every line that could repeat what a
person typed goes through `own_words`. It needs no running firmware, and a part that cannot be
read costs only that part.
"""

import json
import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import metadata
from itertools import groupby
from pathlib import Path

from uno_firmware import __version__
from uno_firmware.config import Config, document
from uno_firmware.config.mending import read_leniently
from uno_firmware.config.schema import SETTINGS, as_yaml, values_of
from uno_firmware.errors import InputError
from uno_firmware.guided import last_selftest
from uno_firmware.scores import image
from uno_firmware.scores.errors import SheetError
from uno_firmware.scores.files import SheetFiles, readable_bytes
from uno_firmware.service import card, system_log
from uno_firmware.service.own_words import BLANK, only_own_words, public_log
from uno_firmware.service.system import run_command
from uno_firmware.storage.reading import read_bounded
from uno_hal.errors import HardwareError

FILE_NAME = "uno-madness-bug-report.txt"

_TITLE = "UNO Madness bug report"
_HEADING = (
    f"{_TITLE}, format 1",
    f"It has no password, key, Wi-Fi name or player's name. {BLANK} stands for text left out.",
)
_UNDONE = "End of the log of the update that was undone"
_LIBRARIES = ("gpiozero", "lgpio", "tornado", "pillow")
_POWER_FILES = {
    "Throttling flags, in hex": "sys/devices/platform/soc*/*firmware/get_throttled",
    "Under-voltage alarm": "sys/devices/platform/soc*/*firmware/*/hwmon/*/in0_lcrit_alarm",
    "Temperature, in thousandths of a degree C": "sys/class/thermal/thermal_zone0/temp",
}


def make(
    config_path: Path, state_dir: Path, *, recent: Sequence[str] = (), root: Path = Path("/")
) -> bytes:
    """`recent` is the log of a unit that has no journal. Tests move the system to a `root`."""
    names = _player_names(state_dir)
    without_names = partial(only_own_words, names=names)

    def shown(entries: list[system_log.Entry]) -> list[str]:
        lines = []
        for source, run in groupby(entries, key=lambda one: one.source):
            rows = [(one, line) for one in run for line in one.text.splitlines()]
            scrubbed = public_log((line for _, line in rows), names)
            lines += [
                f"{one.seconds:8.1f} {source}: {line if one.is_from_the_system else public}"
                for (one, line), public in zip(rows, scrubbed, strict=True)
            ]
        return lines

    parts: dict[str, Callable[[], Iterator[str] | list[str]]] = {
        "Versions": lambda: _versions(root),
        "Power and heat": lambda: _power(root),
        "Network": lambda: _network(root),
        "Last self-test": lambda: map(without_names, last_selftest.lines(state_dir)),
        "Config": lambda: _config(config_path),
        "End of the previous boot's log": lambda: shown(_previous_log(root)),
        "Log, in seconds since the boot": lambda: shown(_journal(0)) or public_log(recent, names),
    }
    with suppress(OSError):
        if (trial := root / system_log.FAILED_TRIAL.removeprefix("/")).is_file():
            parts[_UNDONE] = lambda: shown(system_log.read_stored(trial))
    lines = [*_HEADING]
    for title, read in parts.items():
        lines += ["", f"== {title} ==", *_whatever_reads(read)]
    return "\r\n".join([*lines, ""]).encode(errors="replace")


def may_replace(file: Path) -> bool:
    """Whether it is empty or an earlier report, so that a slip cannot overwrite the scores."""
    with file.open("rb") as opened:
        return opened.read(len(_TITLE)) in (b"", _TITLE.encode())


def _whatever_reads(read: Callable[[], Iterator[str] | list[str]]) -> list[str]:
    lines = []
    try:
        for line in read():
            lines.append(line)
    except Exception as error:  # A report is wanted most in a state that nobody foresaw.
        lines.append(f"This part cannot be read: {type(error).__name__}.")
    return lines or ["There is none."]


def _versions(root: Path) -> Iterator[str]:
    yield f"UNO Madness: {__version__}"
    yield f"Model: {_text(root / 'proc/device-tree/model') or 'not a Raspberry Pi'}"
    yield f"System: {platform.system()} {platform.release()} {platform.machine()}"
    with suppress(OSError):
        yield f"Distribution: {platform.freedesktop_os_release()['PRETTY_NAME']}"
    yield f"Python: {platform.python_version()}"
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield f"{name}: {metadata.version(name)}"
    if build := _card_news(root, card.BUILD_FILE):
        yield f"Card: {', '.join(f'{key} {value}' for key, value in json.loads(build).items())}"
    if notice := _card_news(root, card.NOTICE_FILE):
        yield f"Card's trouble: {card.Notice(notice)}"


def _power(root: Path) -> Iterator[str]:
    for label, pattern in _POWER_FILES.items():
        yield from (f"{label}: {_text(path)}" for path in root.glob(pattern))
    with suppress(HardwareError):  # The page's sandbox denies it, and has the files above.
        yield run_command("vcgencmd", "get_throttled", patience_seconds=3).strip()


def _network(root: Path) -> Iterator[str]:
    # A USB adapter's name ends with its hardware address, so only the start is given.
    for state in sorted(root.glob("sys/class/net/*/operstate")):
        if state.parent.name != "lo":
            yield f"{state.parent.name[:6]}: {_text(state)}"
    if _card_news(root, card.BUILD_FILE):
        not_yet = "The network has not started yet. The previous boot's log says how it went then."
        yield _card_news(root, card.NETWORK_FILE) or not_yet


def _config(path: Path) -> Iterator[str]:
    """Only values that a setting accepts. Of a faulty line it gives the number, not the text."""
    if not path.exists():
        yield "There is no config file, so these are the defaults."
    data = read_bounded(path, document.MAX_BYTES) if path.exists() else b""
    reading = read_leniently(data, Config())
    for fault in reading.faults:
        keys = ", ".join(key for key in fault.keys if key in SETTINGS)
        yield f"Line {fault.line} has a fault{f', in {keys}' if keys else ''}."
    defaults = values_of(Config())
    for key, value in values_of(reading.config).items():
        shown = only_own_words(value) if isinstance(value, str) else as_yaml(value, key)
        yield f"{key}: {shown}{'' if value == defaults[key] else '  # changed'}"


def _previous_log(root: Path) -> list[system_log.Entry]:
    kept = system_log.kept_from_earlier_boots(root)
    return system_log.read_stored(kept[-1]) if kept else _journal(-1)


def _journal(boot: int) -> list[system_log.Entry]:
    with suppress(HardwareError):
        return system_log.parse(run_command(*system_log.command(boot=boot), patience_seconds=20))
    return []


def _player_names(state_dir: Path) -> list[str]:
    """From the file's bytes, since a `ScoreStore` would mend the damage that is to be reported."""
    with suppress(OSError, SheetError, InputError):
        sheet = image.parse(readable_bytes(SheetFiles(state_dir).path))
        return [person.name for person in sheet.people.values()]
    return []


def _card_news(root: Path, name: str) -> str:
    return _text(root / card.FOLDER.relative_to("/") / name)


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace").strip("\0\n ")
    return ""
