"""Backups on the boot partition, which carry a unit's scores and settings to a new card.

The unit remembers each backup that it has made or seen, and restores only one that is new to it.
So one that is left on the card never undoes later games, even if it is unpacked or renamed there.
After a start with no backup on the card it forgets them, since one that is copied back is meant.
The firmware's backup code is imported inside the functions, because most boots need none of it.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from card import layout
from card.boot_files import MANIFEST, BootFiles
from card.outcome import Outcome
from installer.layout import CONFIG, STATE
from installer.machine import Machine
from uno_firmware.config import load_config
from uno_firmware.errors import InputError
from uno_firmware.scores.errors import SheetError
from uno_firmware.storage.reading import read_bounded, stamp

if TYPE_CHECKING:
    from uno_firmware.backup.forms import Backup

_UNDO = "uno-madness-before-restore.undo"


def restore_new(machine: Machine, boot: BootFiles, outcome: Outcome) -> None:
    known, paths = set(_known(machine)), _candidates(boot)
    # With no set-up file, the partition may have failed to mount, and its backups are still there.
    if known and not paths and boot.read(layout.SETUP):
        machine.remove(layout.KNOWN_BACKUPS)
    found: dict[bytes, tuple[str, Backup]] = {}
    for path in paths:
        from uno_firmware.backup.forms import read_backup_at

        name = path.relative_to(boot.folder).as_posix() if path != boot.folder else MANIFEST
        try:
            backup = read_backup_at(path)
        except InputError as error:
            mark = _digest(repr((name, stamp(path)[1:])).encode())  # FAT has no lasting inodes.
            if mark not in known and (path.is_dir() or name.lower().startswith("uno-madness")):
                outcome.mistakes.append(f"{name} was not restored. {error}")
                _remember(machine, mark)
            continue
        if _identity(backup) not in known and _file_digest(path) in known:
            known.add(_remember(machine, _identity(backup)))
        found.setdefault(_identity(backup), (name, backup))
    new = [found[identity] for identity in found if identity not in known]
    if len(new) > 1:
        names = " and ".join(name for name, _ in new)
        outcome.mistakes.append(f"{names} are all new to the unit. Leave only the one to restore.")
    elif new:
        _restore(machine, boot, outcome, *new[0])


def make(machine: Machine, boot: BootFiles, outcome: Outcome) -> None:
    from uno_firmware.backup.forms import make_backup, read_backup

    try:
        data = make_backup(machine.path(CONFIG), machine.path(STATE))
    except (InputError, SheetError) as error:
        outcome.mistakes.append(f"No backup was made. {error}")
        return
    _remember(machine, _identity(read_backup(data)))
    if boot.write(layout.BACKUP, data):
        outcome.done.append(f"The scores and settings are in {layout.BACKUP}.")
    else:
        outcome.mistakes.append(f"{layout.BACKUP} could not be written. The card may be worn out.")


def _candidates(boot: BootFiles) -> list[Path]:
    """Files of any name, since Finder calls a zip `Archive.zip`, and unpacked backups' folders."""
    wrapped = list(filter(_is_wrapped, boot.matching("*.json", "*.json.txt")))
    folders = (path.parent for path in boot.backup_manifests() if not _is_wrapped(path))
    paths = list(dict.fromkeys([*boot.matching("*.zip", "uno-madness*.json"), *wrapped, *folders]))
    hidden = (".", "$", "__MACOSX")  # The waste baskets of macOS and Windows are among them.
    return [
        path
        for path in paths
        if not any(part.startswith(hidden) for part in path.relative_to(boot.folder).parts)
    ]


def _is_wrapped(path: Path) -> bool:
    """Whether it is the page's JSON form, whatever it has been renamed to."""
    from uno_firmware.backup.forms import is_backup

    with suppress(OSError), path.open("rb") as file:
        return is_backup(file.read(200))
    return False


def _restore(
    machine: Machine, boot: BootFiles, outcome: Outcome, name: str, backup: "Backup"
) -> None:
    from uno_firmware.backup import forms, restoring

    config_path, state_dir = machine.path(CONFIG), machine.path(STATE)
    try:
        plan = restoring.plan_restore(backup, load_config(config_path, warn=machine.say))
        earlier = restoring.kept_numbers(state_dir)
        restoring.restore(plan, config_path, state_dir)
    except (InputError, SheetError) as error:
        outcome.mistakes.append(f"{name} was not restored. {error}")
    else:
        outcome.done += [f"The scores and settings in {name} are restored.", *plan.notes]
        for number in set(restoring.kept_numbers(state_dir)) - set(earlier):
            with suppress(InputError):
                kept = restoring.read_kept(state_dir, number)
                zipped = forms.as_zip(kept.scores, kept.config or b"", kept.race_record)
                if boot.write(_UNDO, zipped):
                    outcome.done.append(f"To undo that, rename {_UNDO} so that it ends in .zip.")
    _remember(machine, _identity(backup))


def _identity(backup: "Backup") -> bytes:
    return _digest(backup.manifest + backup.scores + (backup.config or b""))


def _file_digest(path: Path) -> bytes:
    """How the first releases remembered a zip. Their list is still on upgraded units."""
    from uno_firmware.backup.forms import MAX_BYTES

    with suppress(OSError):
        return _digest(read_bounded(path, MAX_BYTES))
    return b""


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _known(machine: Machine) -> list[bytes]:
    return (machine.read(layout.KNOWN_BACKUPS) or b"").split()


def _remember(machine: Machine, mark: bytes) -> bytes:
    machine.write(layout.KNOWN_BACKUPS, b"\n".join([*_known(machine), mark]))
    return mark
