"""Makes sure that the config loads, and loses nothing of one that a newer version wrote.

A config that is refused gets a stand-in, with the settings of it that this program understands. The
boot partition has a copy of the config that last ran, which tells two cases apart.

- The copy loads, so the refused file has a mistake. The stand-in has the copy's wiring, and the
  refused file never comes back, even if a later version would accept it.
- The copy is refused too, as when the updates partition is ruined and the built-in program meets a
  newer one's config. The refused file is set aside in `layout.SET_ASIDE`. It comes back once a
  program can read it, with whatever has been changed in the stand-in meanwhile.

Each step is safe to do again after a power cut.
"""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from card import layout
from card.boot_files import BootFiles
from installer.layout import CONFIG
from installer.machine import Machine
from uno_firmware.config import load_config
from uno_firmware.config.loader import parse_config
from uno_firmware.config.mending import made_whole, stand_in_for, understood, upgraded
from uno_firmware.config.schema import SETTINGS, values_of
from uno_firmware.errors import InputError
from uno_firmware.setting import Value
from uno_firmware.text.files import text_of

_VERSION = 1
_MOST_SET_ASIDE = 20


class _SetAside(NamedTuple):
    whole: bytes
    stand_in: bytes
    """As it was first written."""


def ensure(machine: Machine, boot: BootFiles) -> str | None:
    """Replace a config that does not load, and return its fault. It is kept as NAME.faulty."""
    own, trouble = machine.read(CONFIG), None
    if own is not None:
        try:
            load_config(machine.path(CONFIG))
        except InputError as error:
            trouble = str(error)
            machine.write(f"{CONFIG}.faulty", own)
    if own is None or trouble:
        _replace(machine, boot, own or b"")
    _bring_back(machine)
    return trouble


def keep_a_copy(machine: Machine, boot: BootFiles) -> None:
    """With its data partition ruined, a solenoid unit must not fall back to the default servo.

    A copy that says all that the config does, and more for a newer version, stays.
    """
    config = machine.path(CONFIG).read_bytes()
    if _SetAside(boot.read(layout.CONFIG_COPY), config) not in _read(machine):
        boot.write(layout.CONFIG_COPY, config)


def _replace(machine: Machine, boot: BootFiles, own: bytes) -> None:
    copy = upgraded(boot.read(layout.CONFIG_COPY))[0]
    copy = dict(_read(machine)).get(copy, copy)  # If it has a stand-in, that is what last ran.
    values = understood(copy) | understood(own)
    if _loads(copy):
        # So `own` never ran as it stands. Half of a mistyped rewiring is nobody's choice.
        ran = values_of(parse_config(text_of(copy)))
        values |= {key: value for key, value in ran.items() if SETTINGS[key].guarded}
        machine.write(CONFIG, stand_in_for(values, copy))
        return
    factory = machine.path(layout.FACTORY_CONFIG).read_bytes()
    if values.get("actuator.kind") != "servo":  # A coil stays held off, whatever cannot be read.
        values = (values or understood(factory)) | _coil(boot)
    stand_in = stand_in_for(values, factory)
    whole = own if understood(own) else copy
    if understood(whole):
        others = [one for one in _read(machine) if one.whole != whole]
        _write(machine, [*others, _SetAside(whole, stand_in)])
    machine.write(CONFIG, stand_in)


def _coil(boot: BootFiles) -> dict[str, Value]:
    """The solenoid that the boot settings hold off. A buzzer is held only on pins that none has."""
    for pin in map(int, re.findall(rb"gpio=(\d+)=op,dl", boot.read(layout.BOOT_SETTINGS))):
        if pin in SETTINGS["pins.solenoid"].allowed.choices:
            return {"actuator.kind": "solenoid", "pins.solenoid": pin}
    return {}


def _bring_back(machine: Machine) -> None:
    for one in reversed(_read(machine)):
        if _loads(one.whole):
            machine.write(CONFIG, made_whole(*one, now=machine.path(CONFIG).read_bytes()))
            _write(machine, [other for other in _read(machine) if other != one])


def _loads(data: bytes) -> bool:
    try:
        parse_config(text_of(data))
    except InputError:
        return False
    return bool(data)


def _read(machine: Machine) -> list[_SetAside]:
    """The oldest comes first. Latin-1 carries any bytes through JSON."""
    with suppress(ValueError, KeyError, TypeError):
        pairs = json.loads(machine.read(layout.SET_ASIDE) or b"")["configs"]
        return [_SetAside(*(text.encode("latin-1") for text in pair)) for pair in pairs]
    return []


def _write(machine: Machine, configs: list[_SetAside]) -> None:
    pairs = [[data.decode("latin-1") for data in one] for one in configs[-_MOST_SET_ASIDE:]]
    machine.write(layout.SET_ASIDE, json.dumps({"version": _VERSION, "configs": pairs}).encode())
