"""Keeps the end of each boot's log on the data partition, for a later boot's bug report.

The card's journal is in memory, and most boots end with a pulled plug. So the end of the log is
copied twice a minute, whole or not at all, and only if it has changed: an idle unit writes nothing.
The last boot of an update that was undone is kept apart, until another update passes or fails.
"""

from collections.abc import Callable
from contextlib import suppress

from installer.machine import Machine
from uno_firmware.service import system_log

EVERY_SECONDS = 30
BOOTS_KEPT = 2


def keep(machine: Machine, sleep: Callable[[float], object]) -> None:
    """Runs until `sleep` raises, as it does at a shutdown, and then makes one last copy."""
    name = _file_for_this_boot(machine)
    try:
        while True:
            _copy(machine, name)
            sleep(EVERY_SECONDS)
    finally:
        _copy(machine, name)


def copy_now(machine: Machine) -> None:
    with suppress(OSError):  # A full partition must not stand in the way back from an update.
        _copy(machine, _file_for_this_boot(machine))


def keep_failed_trial(machine: Machine) -> None:
    """Call it in the boot that goes back, when the newest log is still the trial's."""
    with suppress(OSError):
        if earlier := system_log.kept_from_earlier_boots(machine.path("/")):
            machine.write(system_log.FAILED_TRIAL, earlier[-1].read_bytes())


def forget_failed_trial(machine: Machine) -> None:
    machine.remove(system_log.FAILED_TRIAL)


def _file_for_this_boot(machine: Machine) -> str:
    """The files are numbered, because a Pi with no network does not know the date."""
    root = machine.path("/")
    earlier = system_log.kept_from_earlier_boots(root)[-(BOOTS_KEPT - 1) :]
    number = int(earlier[-1].name.partition("-")[0]) + 1 if earlier else 1
    name = f"{system_log.KEPT}/{number}-{system_log.boot_id(root)}.json"
    for path in machine.path(system_log.KEPT).glob("*"):
        if path not in (*earlier, machine.path(name), machine.path(system_log.FAILED_TRIAL)):
            path.unlink()
    return name


def _copy(machine: Machine, name: str) -> None:
    if entries := system_log.parse(machine.ask(*system_log.command(boot=0)).stdout):
        machine.write(name, system_log.as_stored(entries))
