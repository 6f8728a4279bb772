"""The first job of each boot: mount the card, choose the program, and install a waiting update.

This always runs from the program that the card was built with, so no update can break the way back
from it. It hands over to the chosen program's own `prepare`, but only if something that that reads
has changed. The chime waits for all of this, so whatever a usual boot does not need is imported
where it is used.
"""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from card import layout, programs, storage, trial
from card.boot_files import BootFiles, add_news
from installer.layout import CONFIG
from installer.machine import InstallError, Machine
from uno_firmware.errors import InputError
from uno_firmware.service.card import Notice, UpdateNews

_UNDONE = (
    "The new version did not start, so the unit went back to the one before it, with the scores and"
    " settings that it had. Tell whoever made the update."
)
_LOST = (
    "The part of this card that holds updates is ruined, so the unit runs the version that the card"
    " was made with. Install the newest update again."
)


def start(machine: Machine) -> bool:
    """Returns whether the unit must reboot."""
    # If this crashes, the game starts anyway and must warn that its scores are not kept.
    machine.write(layout.NOTICE, Notice.STORAGE_RUINED.encode())
    boot, device = BootFiles(machine), storage.partition(machine, layout.BOOT_PARTITION)
    machine.run("mount", "-t", "vfat", "-o", "ro,utf8", device, boot.folder, may_fail=True)
    trouble = storage.mount(machine, may_renew=lambda: _asks_for_new_storage(boot))
    has_updates = programs.mount(machine)
    on_trial = trial.resume(machine)
    if went_back := trial.has_failed(machine):
        trial.go_back(machine)
    storage.bind(machine)
    storage.clear_traps(machine)
    if (_try if on_trial else _run)(machine, on_trial or programs.chosen(machine), trouble):
        return True
    if went_back:  # No update is tried in this boot, in case its file could not be deleted.
        _tell(machine, _UNDONE, failed=True)
        trial.end(machine)
    elif not on_trial and trouble is not Notice.STORAGE_RUINED:
        return _update(machine, boot, trouble, has_updates=has_updates)
    return False


def _update(
    machine: Machine, boot: BootFiles, trouble: Notice | None, *, has_updates: bool
) -> bool:
    """Put a waiting update in charge, or say why not. Returns whether to reboot."""
    new, refusals = _install_waiting(machine, boot, has_updates=has_updates)
    if not new:
        # As one piece of news, which the report then has already at the next boot.
        if news := " ".join(refusals if has_updates else [*refusals, _LOST]):
            _tell(machine, news, failed=True)
        return False
    notice = machine.read(layout.NOTICE)
    must_reboot = _try(machine, new, trouble)
    if notice:  # The new program has not met that mistake, because the old one has cleared it.
        machine.write(layout.NOTICE, notice)
    return must_reboot


def finish_trial(machine: Machine, sleep: Callable[[float], object]) -> bool:
    """Watch the game start. Returns whether the unit must reboot, to go back."""
    if not trial.watch(machine, sleep):
        return True
    version = json.loads(machine.path(layout.RUNNING_BUILD).read_bytes())["version"]
    _tell(machine, f"The unit has been updated to version {version}.", failed=False)
    return False


def _try(machine: Machine, program: str | None, trouble: Notice | None) -> bool:
    """As `_run`, for a program on trial, whose own log keeper may never get to run."""
    must_reboot = _run(machine, program, trouble, is_on_trial=True)
    trial.save_log(machine)
    return must_reboot


def _run(
    machine: Machine, program: str | None, trouble: Notice | None, *, is_on_trial: bool = False
) -> bool:
    """Put this program in charge, and have it prepare the card. Returns whether to reboot."""
    programs.use(machine, program)
    if trouble or machine.read(layout.PREPARED) != _fingerprint(machine, program):
        machine.remove(layout.PREPARED)
        try:
            if _prepare(machine, program, trouble):
                return True
        except (InstallError, InputError, OSError) as error:
            machine.say(str(error))
            if is_on_trial:
                trial.fail(machine)
                return True
        else:
            if machine.read(layout.NOTICE) is None:
                with suppress(OSError):  # On a full partition, the next boot prepares again.
                    machine.write(layout.PREPARED, _fingerprint(machine, program))
    else:
        machine.remove(layout.NOTICE)
    if (profiles := machine.path(layout.KEPT_PROFILES)).is_dir():
        shutil.copytree(profiles, machine.path(layout.PROFILES), dirs_exist_ok=True)
    return False


def _prepare(machine: Machine, program: str | None, trouble: Notice | None) -> bool:
    if program is None:
        from card.prepare import prepare

        return prepare(machine, trouble)
    done = machine.ask(f"{layout.CODE}/run", "prepare", *([trouble] if trouble else []))
    machine.say(done.stdout.rstrip())
    if done.returncode not in (0, layout.WANTS_A_REBOOT):
        raise InstallError(f"The updated program could not prepare the card:\n{done.stderr}")
    return done.returncode == layout.WANTS_A_REBOOT


def _fingerprint(machine: Machine, program: str | None) -> bytes:
    """It changes when anything does that `prepare` reads, or keeps up to date.

    It is not hashed, because loading OpenSSL would delay the chime. So it holds the passwords.
    """
    boot = BootFiles(machine)
    listed = sorted({*boot.folder.iterdir(), *boot.backup_manifests()})
    facts: list[object] = [(path, path.stat().st_size, path.stat().st_mtime) for path in listed]
    facts += map(boot.read, (layout.SETUP, layout.BOOT_SETTINGS, layout.CONFIG_COPY))
    facts += [program, machine.read(CONFIG), machine.read(layout.ACCESS)]
    facts += [machine.path(layout.KEPT_PROFILES).is_dir(), storage.owners(machine)]
    return repr(facts).encode()


def _asks_for_new_storage(boot: BootFiles) -> bool:
    from card import setup, setup_file

    return setup.is_yes(setup_file.read_all(boot).values, "new_storage")


def _install_waiting(
    machine: Machine, boot: BootFiles, *, has_updates: bool
) -> tuple[str | None, list[str]]:
    """Begin the trial of the page's upload, or of a file on the boot partition.

    Returns the new program's folder, if there is one, and why any other file was refused.
    A file is deleted once its trial has begun. One on the boot partition that is refused stays
    there, and is reported at each boot, as a mistake in the set-up file is.
    """
    upload = machine.path(layout.UPLOAD)
    files = [upload] if upload.exists() else []
    dropped = boot.matching("*.update", "*.update.*")
    files += [file for file in reversed(dropped) if not file.name.startswith(".")]
    refusals: list[str] = []
    for file in files:
        from uno_firmware.update import AlreadyInstalledError

        program = None
        try:
            program = _install(machine, file, has_updates=has_updates)
        except AlreadyInstalledError:
            pass
        except (InputError, InstallError, OSError) as error:
            refusals.append(f"{file.name} was not installed. {error}")
            if file != upload:
                continue
        if file == upload:
            machine.remove(layout.UPLOAD)
        else:
            boot.delete(file.name)
        if program:
            return program, refusals
    return None, refusals


def _install(machine: Machine, file: Path, *, has_updates: bool) -> str:
    from uno_firmware.update import Build, check

    running = Build(**json.loads(machine.path(layout.RUNNING_BUILD).read_bytes()))
    build = check(file, machine.path(layout.SIGNERS), running)
    machine.say(f"Installing version {build.version}.")
    if not has_updates:
        programs.renew(machine)
    program = programs.add(machine, file, f"{build.version}-{build.committed}")
    trial.begin(machine, program)
    return program


def _tell(machine: Machine, news: str, *, failed: bool) -> None:
    """Say what became of an update: in the log, to the page, and in the card's report."""
    machine.say(news)
    machine.write(layout.UPDATE_NEWS, json.dumps(UpdateNews(news, failed)._asdict()).encode())
    add_news(BootFiles(machine), "Update", news)
    if failed and machine.read(layout.NOTICE) is None:
        machine.write(layout.NOTICE, Notice.UPDATE_FAILED.encode())
