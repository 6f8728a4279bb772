"""Makes a usable config out of a file that would be refused.

There are three ways, and all work on bytes and leave the disk to their callers.

- `upgraded` is for a file that an earlier version stored. Format 1 accepted some ambiguous lines,
  such as `buzzer: #22`. They are rewritten to the value that they had, so that the unit plays on.
- `read_leniently` is for a file with mistakes. Whatever is wrong takes its last good value, so
  that the page can show a form and a backup's scores can be restored.
- `stand_in_for` is for a file that a newer version stored. It takes each setting that this version
  understands, and `made_whole` is the way back.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from uno_firmware.config.document import MAX_BYTES, DocumentError, Node, parse
from uno_firmware.config.model import Config
from uno_firmware.config.reading import ConfigText, Fault, conflicts, main_key, read_value, sentence
from uno_firmware.config.rewriting import commented_out, rewritten
from uno_firmware.config.schema import (
    SECTIONS,
    SETTINGS,
    as_yaml,
    config_with,
    key_name,
    value_of,
    values_of,
)
from uno_firmware.setting import Value
from uno_firmware.text.files import quoted, text_of, undecoded_line
from uno_firmware.text.spelling import plain

_MOST_BAD_LINES = 10
"""Each bad line costs another parse, so a file with more counts as unreadable."""
_FORMAT_1_ENCODINGS = ("cp1252", "utf-32", "utf-16-le", "utf-16-be")
"""What format 1 allowed besides UTF-8 and UTF-16 with a byte order mark."""


class Reading(NamedTuple):
    config: Config
    """Always valid. Whatever is wrong in the file has its last good value."""
    faults: list[Fault]
    data: bytes
    """The file, with the lines that cannot be read commented out."""
    given: dict[str, Value]
    """The values in `data` that are each fine alone. They may still conflict."""
    stand_ins: dict[str, Value]
    """The last good values of the settings that could not be read."""


class Restored(NamedTuple):
    data: bytes
    config: Config
    notes: list[str]
    """A sentence for the user on each line that was changed."""


def config_from_backup(data: bytes, current: Config) -> Restored:
    """A config file that loads, from a backup's. What is wrong in it stays as in `current`."""
    data, notes = upgraded(data)
    reading = read_leniently(data, current)
    if not reading.faults:
        return Restored(data, reading.config, notes)
    notes += [fault.located("The backup's settings") for fault in reading.faults]
    notes.append("The settings that could not be read stay as they were on this unit.")
    changes = reading.stand_ins | _differences(reading.config, reading.given | reading.stand_ins)
    return Restored(_with_values(reading.data, reading.given, changes), reading.config, notes)


def upgraded(data: bytes) -> tuple[bytes, list[str]]:
    """A file of format 1 as format 2, and a sentence on each change."""
    notes: list[str] = []
    if len(data) > MAX_BYTES:
        return data, notes
    for encoding in _FORMAT_1_ENCODINGS if undecoded_line(text_of(data)) else ():
        with suppress(UnicodeError, DocumentError):
            ConfigText(text := data.decode(encoding))
            data, notes = text.encode(), ["The settings are now saved as UTF-8."]
            break
    try:
        file = ConfigText(text_of(data))
    except DocumentError:  # It did not load before either.
        return data, notes
    changes = {}
    for key, value in file.formerly.items():
        fault = file.faults[key]
        if (main := main_key(key)) and main not in file.entries:
            key, value = main, SETTINGS[main].default
        changes[key] = value
        notes.append(
            f"Line {fault.line} of the settings was rewritten as `{key}: {as_yaml(value, key)}`,"
            f" since this version refuses it as it stood: {fault.message}"
        )
    return _with_values(data, file.values, changes), notes


def read_leniently(data: bytes, last_good: Config) -> Reading:
    data, file, bad_lines = _without_bad_lines(data)
    # A line that cannot be read may have set anything that the other lines do not.
    missing = _differences(last_good, file.values) if bad_lines else {}
    unread = [*file.faults, *(key for key in missing if key not in file.values)]
    stand_ins = {key: value_of(last_good, key) for key in unread}
    values = file.values | stand_ins
    faults = [*bad_lines, *file.faults.values(), *file.conflicts_in(config_with(values))]
    return Reading(_without_conflicts(values, last_good), faults, data, file.values, stand_ins)


def understood(data: bytes) -> dict[str, Value]:
    """The values that this version accepts, among however many that it does not."""

    def under(prefix: str, section: Node) -> Iterator[tuple[str, Value]]:
        for name, node in section.pairs() if section.kind == "mapping" else ():
            if (key := prefix + key_name(name.text)) in SETTINGS:
                with suppress(ValueError):
                    yield key, read_value(key, node)
            else:
                yield from under(f"{key}.", node)

    with suppress(DocumentError):
        return dict(under("", parse(plain(text_of(data[:MAX_BYTES])))))
    return {}


def stand_in_for(values: dict[str, Value], sound: bytes) -> bytes:
    """`sound`, a file that loads, rewritten to these values as far as they go together."""
    base = read_leniently(sound, Config())
    wanted = _without_conflicts(values, base.config) if values else base.config
    data = _with_values(sound, base.given, _differences(wanted, base.given))
    return config_from_backup(data, wanted).data


def made_whole(whole: bytes, stand_in: bytes, now: bytes) -> bytes:
    """`whole`, which loads, with the changes that have turned its `stand_in` into `now`."""
    current = read_leniently(now, Config()).config
    changes = _differences(current, understood(stand_in))
    return config_from_backup(_with_values(whole, understood(whole), changes), current).data


def _without_bad_lines(data: bytes) -> tuple[bytes, ConfigText, list[Fault]]:
    """Comment out lines until the only faults left are single values, which a form can replace."""
    faults: list[Fault] = []
    while len(faults) <= _MOST_BAD_LINES and len(data) <= MAX_BYTES:
        try:
            file = ConfigText(text_of(data))
            for key, fault in file.faults.items():
                if key in SECTIONS or file.entries[key][1].kind != "text":
                    raise DocumentError(fault.line, fault.message.removesuffix("."))
        except DocumentError as error:
            words = f"Line {error.culprit} of the settings file cannot be read"
            with suppress(UnicodeError):
                data, line = commented_out(data, error.culprit)
                words += f": {quoted(line)}"
            faults.append(Fault((), error.line, sentence(error), sentence(words)))
        else:
            return data, file, faults
    first = faults[0] if faults else Fault((), 1, "the file is too large.", "")
    return b"", ConfigText(""), [first._replace(for_form="The settings file cannot be read.")]


def _without_conflicts(values: dict[str, Value], last_good: Config) -> Config:
    """Putting one setting back can start another conflict, as when pins were swapped."""
    while conflict := next(conflicts(config := config_with(values)), None):
        back = _differences(last_good, values)
        if not (back := {key: value for key, value in back.items() if conflict.covers(key)}):
            return last_good
        values = values | back
    return config


def _differences(wanted: Config, values: Mapping[str, Value]) -> dict[str, Value]:
    """What to lay over `values` to get `wanted`."""
    now = values_of(config_with(values))
    return {key: value for key, value in values_of(wanted).items() if value != now[key]}


def _with_values(data: bytes, given: dict[str, Value], changes: dict[str, Value]) -> bytes:
    """A file that cannot be edited in place, such as one with YAML aliases, is written afresh."""
    settings = {key: value for key, value in changes.items() if key in SETTINGS}
    with suppress(ValueError, DocumentError):
        return rewritten(data, changes, expected=given | settings) if changes else data
    return rewritten(b"", given | settings, expected=given | settings)
