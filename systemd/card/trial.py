"""A new program's trial: it must chime and keep running, or the old one comes back.

Before the new program first sees the scores and settings, which it may migrate, they are copied
into the trial's folder. A failed trial puts the copies back. The folder appears and goes by a
rename, so after a power cut the trial is either under way or over. The phone page waits until it is
over, so that nobody can enter a score that going back would lose.

The folder's file `program` names what is on trial, and a folder without it is a failed trial. So
failing only deletes a file, which works even if the new program has filled the partition.
"""

from collections.abc import Callable
from contextlib import suppress

from card import layout, programs
from installer.layout import NAME
from installer.machine import InstallError, Machine
from uno_firmware.service.card import CHIMED
from uno_firmware.storage.durable import rename

MOST_BOOTS = 5
"""A power cut is no failure, but a program that reboots again and again is."""
PATIENCE_SECONDS = 300
STEADY_SECONDS = 12
"""Longer than the service's watchdog, so that a program that hangs after its chime fails too."""

_LOOK_SECONDS = 2
_SPARE = f"{layout.TRIAL}.spare"
_PROGRAM, _BOOTS = f"{layout.TRIAL}/program", f"{layout.TRIAL}/boots"
_KEPT = ("config", "state", "card")


def begin(machine: Machine, program: str) -> None:
    data, spare = machine.path(layout.DATA), machine.path(_SPARE)
    machine.remove(_SPARE)
    machine.write(f"{_SPARE}/program", program.encode())
    try:
        for name in _KEPT:
            (spare / name).mkdir(mode=(data / name).stat().st_mode)
            if files := [f for f in (data / name).iterdir() if f.name != layout.RECORDINGS]:
                machine.run("cp", "--archive", *files, spare / name)
        machine.run("sync", "--file-system", spare)
        rename(spare, machine.path(layout.TRIAL))
    finally:
        machine.remove(_SPARE)


def resume(machine: Machine) -> str | None:
    """At a boot: the program that is still on trial. If it has failed, this returns None."""
    if not machine.path(layout.TRIAL).exists():
        return None
    machine.remove(layout.UPLOAD)  # It is the one on trial, if a power cut has left it.
    program = (machine.read(_PROGRAM) or b"").decode()
    if program == programs.chosen(machine):  # The power went just after it had passed.
        _end_as_passed(machine)
        return None
    boots = (machine.read(_BOOTS) or b"") + b"."
    if program and machine.path(program).is_dir() and len(boots) < MOST_BOOTS:
        with suppress(OSError):
            machine.write(_BOOTS, boots)
            return program
    fail(machine)
    return None


def fail(machine: Machine) -> None:
    """The next boot goes back."""
    machine.remove(_PROGRAM)


def has_failed(machine: Machine) -> bool:
    return machine.path(layout.TRIAL).exists() and not machine.path(_PROGRAM).exists()


def go_back(machine: Machine) -> None:
    """Put the copies back. Call it before anything has the data's folders open or mounted.

    Each copy is put back only once. Call `end` when the owner has been told.
    """
    from card import log_keeper

    for name in _KEPT:
        if (copy := machine.path(f"{layout.TRIAL}/{name}")).exists():
            machine.remove(f"{layout.DATA}/{name}")
            rename(copy, machine.path(f"{layout.DATA}/{name}"))
    machine.remove(layout.PREPARED)  # So that `prepare` hands the folders to the game's user.
    log_keeper.keep_failed_trial(machine)


def watch(machine: Machine, sleep: Callable[[float], object]) -> bool:
    """Wait for the game's verdict, and record it. Returns whether the new program passed."""
    steady = 0
    for _ in range(PATIENCE_SECONDS // _LOOK_SECONDS):
        shown = machine.ask("systemctl", "show", "-pActiveState,NRestarts,StatusText", NAME).stdout
        game = dict(line.partition("=")[::2] for line in shown.splitlines())
        if game.get("ActiveState") == "failed" or int(game.get("NRestarts", 0)) > 1:
            break
        is_well = (game.get("ActiveState"), game.get("StatusText")) == ("active", CHIMED)
        steady = steady + _LOOK_SECONDS if is_well else 0
        if steady > STEADY_SECONDS:
            try:
                programs.choose(machine, machine.path(_PROGRAM).read_text())
            except (InstallError, OSError) as error:
                # Go back now. Some evenings later, going back would lose their scores.
                machine.say(str(error))
                if programs.chosen(machine) != machine.path(_PROGRAM).read_text():
                    break
            _end_as_passed(machine)
            return True
        sleep(_LOOK_SECONDS)
    save_log(machine)
    fail(machine)
    return False


def save_log(machine: Machine) -> None:
    from card import log_keeper  # Not at the top, where it would slow every boot.

    log_keeper.copy_now(machine)


def _end_as_passed(machine: Machine) -> None:
    from card import log_keeper

    log_keeper.forget_failed_trial(machine)
    end(machine)


def end(machine: Machine) -> None:
    machine.remove(_SPARE)
    rename(machine.path(layout.TRIAL), machine.path(_SPARE))
    machine.remove(_SPARE)
